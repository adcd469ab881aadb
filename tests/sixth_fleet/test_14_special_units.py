"""14.0 Special Units."""

import pytest

from pbem.core.errors import Refused
from tests.sixth_fleet.harness import Battle, play, position

HIT = "US 0626 Nimtz! F14 F14 F18 F18 A6 A7"


@pytest.mark.parametrize(
    "deck", ["SO 0626 Minsk Y36 Y36", "US 0626 Nimtz F14 F14 F18 F18 A6 A7 S3 E2 EA6"]
)
def test_14_1_no_more_aircraft_than_a_carrier_holds(deck):
    with pytest.raises(Refused, match="holds"):
        position(deck, counters={"Minsk": {"capacity": 1}, "Nimtz": {"capacity": 8}})


def test_14_1_and_14_0_a_damaged_carrier():
    g = position(HIT, turn=1)
    g.us.refused("cap F14 F14 F18", "14.1")
    g.us.refused("mission F14 recon CM; mission F18 interception CM", "14.1")
    g.begin()
    g.us.refused("activate F18 F18 A6", "14.1")
    g.us.refused("activate F18; activate F18; activate A6", "14.1")
    g = play(HIT, turn=1, us="mission A7 recon CM; cap F14 F14")
    assert g.us("activate F18 F18; move to 0630").events("Moved")[0].units == ("F18-1", "F18-2")


def test_14_3_aew_adds_only_its_own_value_over_a_base():
    g = play("US 1126 F14 E2", "SO 0431 T22", us="cap F14 E2", first="soviet")
    assert g.soviet("activate T22; bomb Sigonella").totals[0] == 9 + 1


def test_14_3_one_aew_to_a_patrol():
    position("US 0626 Nimtz E2 Kendy E2").us.refused("cap E2 E2", "14.3")
    g = play("US 0626 Nimtz E2", "US 0627 Kendy E2", "SO 0640 Kirov", us="cap E2 E2")
    assert sorted(g.us("activate Kendy; move to 0626").state.patrols.values()) == [False, True]


def test_14_4_limits_on_ew():
    g = position("US 0626 Nimtz EA6 EA6 A6", turn=1)
    g.us.refused("cap EA6", "8.1")
    for mission in ("interception", "recon", "coordination", "mining"):
        g.us.refused(f"mission EA6 {mission} CM", "7.1")
    g.begin().us.refused("activate A6 EA6 EA6", "14.4")


def test_14_4_ew_cuts_a_patrol_by_two_before_the_fraction():
    us = "cap F14 F14 E2; standing cap engage at 3"
    g = play("US 0638 Nimtz F14 F14 E2", "SO 0431 T22 T16/EW", us=us, first="soviet")
    assert g.soviet("activate T22 T16; move to 0636").totals[0] == 9  # (19 - 2) / 2


@pytest.mark.parametrize("attack", ["ssm", "bomb"])
@pytest.mark.parametrize(("target", "total"), [("Lazo", 5 + 4 + 2), ("Benghazi", 6 - 1)])
def test_14_4_ew_cuts_area_aa_and_a_bases_close_aa(attack, target, total):
    hexes = ("US 0626 Nimtz A6 EA6", "SO 0828 Kirov* Minsk* Lazo*")
    g = play(*hexes, soviet="standing restack order Kirov Minsk Lazo")
    assert g.us(f"activate A6 EA6; {attack} {target}").totals == [total]


@pytest.mark.parametrize(("hex", "ship"), [("0626", "Deyo"), ("0627", "Nimtz")])
def test_14_1_aircraft_start_with_a_ship_that_can_carry_them(hex, ship):
    text = position("US 0626 Nimtz Deyo").match.created.scenario_text
    text += f'[[deploy]]\nside = "us"\nnation = "US"\nhex = "{hex}"\nunits = ["F14"]\n'
    with pytest.raises(Refused, match=f"F14 is on {ship}"):
        Battle(f'{text}carrier = "{ship}"')


def test_14_1_a_damaged_carrier_s_limit_counts_only_her_own_aircraft():
    g = play("US 0626 Kendy F14 F14 Nimtz! F18 F18", us="cap F14 F14 F18 F18")
    assert len(g.state.patrols) == 4


def test_14_4_ew_does_not_cut_the_fire_of_ships_overflown_or_of_a_sheltering_base():
    g = play("US 0626 Nimtz A6 EA6", "SO 0627 Kirov", "SO 0431 Lazo*")
    assert g.us("activate A6 EA6; move path 0627; bomb Lazo").totals == [2 + 6 + 6]


def test_14_4_jamming_takes_no_area_aa_below_0():
    g = play("US 0626 Nimtz A6 EA6", "SO 0630 Lisa*").us("activate A6 EA6; bomb Lisa")
    assert g.totals == [1]


def test_14_1_an_assault_ship_s_harrier_sinks_with_her():
    units = {"AV8": {"carrier": "Saipn", "base": 0, "hex": 626}}
    hexes = ("US 0626 Saipn*", "US 1126 AV8", "SO 0627 Kirov")
    g = play(*hexes, units=units, first="soviet", result=9).soviet("activate Kirov; ssm Saipn")
    assert g.hurt == {"Saipn": "sunk", "AV8": "destroyed"}
