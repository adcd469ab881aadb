"""Order words that the Fleet games share, and why each is refused."""

import pytest

from pbem.core.errors import OrderError
from tests.sixth_fleet.harness import GAME, play, position


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ssm", "the target is missing"),
        ("ssm with Texas", "the target is missing"),
        ("targets", "a target is missing"),
        ("activate Texsa", "no unit Texsa"),
        ("return F14 to Sigonela", "not a hex or a base"),
        ("return F14", "the base is missing"),
    ],
)
def test_a_line_that_lacks_a_part_or_misspells_it(line, cause):
    state = play("US 0626 Texas Nimtz F14", "SO 0628 Kirov*").state
    with pytest.raises(OrderError, match=cause):
        GAME.language.parse(line, state, "us")


def test_5_4_aircraft_keep_no_course():
    g = play("US 0626 Texas Nimtz F14")
    g.us.refused("standing course Texas F14 to 0630", "5.4", "only vessels")


def test_7_1_a_ship_flies_no_cap():
    position("US 0626 Texas Nimtz F14").us.refused("cap Texas", "7.1", "not an air unit")


def test_a_cautious_move_is_not_made_with_an_enemy_just_that_near_its_end():
    g = play("US 0626 Texas", "SO 0630 Kirov")
    g.us.refused("activate Texas; move to 0628 unless enemy within 2", "", "Kirov in 0630")
    assert g.us("activate Texas; move to 0628 unless enemy within 1")["Texas"].hex == 628


@pytest.mark.parametrize(
    "order",
    ["cap F14 from 0630", "mission F14 from 0630 recon CM", "mission F14 recon CM from 0630"],
)
def test_from_chooses_between_air_units_of_one_name(order):
    g = position("US 0626 Nimtz F14", "US 0630 Kendy F14", turn=1).begin(order)
    assert [g[id].carrier for id in (*g.state.patrols, *g.state.missions)] == ["Kendy"]
