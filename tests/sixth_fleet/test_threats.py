"""The threats that a report names. A vessel may move and then attack (4.4)."""

import pytest

from pbem.rules.sixth_fleet.game import GAME
from tests.sixth_fleet.harness import position

COUNTERS = {"Kirov": {"move": 4, "ssm_range": 2, "asw": 3}, "Deyo": {"ssm": 0, "asw": 0}}


@pytest.mark.parametrize(
    ("target", "threat"),
    [
        ("0627 Deyo*", "Deyo (0627) with SSM; they are 1 hex apart."),
        ("0632 Deyo*", "Deyo (0632) with SSM; they are 6 hexes apart."),
        ("0633 Deyo*", None),
        ("0627 Deyo", None),
        ("0631 Drum*", "Drum (0631) with ASW; they are 5 hexes apart."),
        ("0632 Drum*", None),
    ],
)
def test_a_detected_vessel_within_a_move_and_a_weapons_range_is_threatened(target, threat):
    g = position("SO 0626 Kirov", f"US {target}", counters=COUNTERS)
    found = [each.text for each in GAME.position(g.state).threats if each.side == "us"]
    assert found == ([f"Kirov (0626) can reach {threat}"] if threat else [])


@pytest.mark.parametrize(("hex", "threats"), [(1726, 0), (1725, 1)])
def test_10_3_no_torpedo_threatens_a_ship_in_a_base(hex, threats):
    g = position("SO 1723 Nezhn", f"US {hex} Nimtz*", counters={"Nezhn": {"ssm": 0}})
    assert sum(each.side == "us" for each in GAME.position(g.state).threats) == threats
