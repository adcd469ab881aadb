"""A ruling that sets one unit right."""

import pytest

from pbem.core.errors import OrderError
from pbem.core.events import Ruling
from tests.sixth_fleet.harness import GAME, LOGISTICS, play

FIVE = ("Nimtz", "Texas", "Deyo", "Kidd", "Bobo")


def position():
    ships = "US 0626 Texas* Deyo! Kidd Bobo Nimtz F14 F14"
    us = f"mission F14-1 recon CM; taskforce {' '.join(FIVE)}; cap F14-2"
    return play(ships, turn=1, us=us, options=LOGISTICS).state


def corrected(*texts):
    state = position()
    for text in texts:
        GAME.correct(
            state, Ruling("correct", text, "why", correction=GAME.read_correction(state, text))
        )
    return state


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("F14 damaged", "F14 is not one unit"),
        ("TF1 damaged", "TF1 is not one unit"),
        ("F14-1 at 0627", "only a vessel"),
        ("Texas spent 1 TORP", "Texas has no TORP boxes"),
        ("Texas spent 5 SSM", "Texas has only 4 SSM boxes"),
        ("Bobo damaged", "no damaged side"),
        ("Bobo undamaged", "no damaged side"),
        ("Texas sunk twice", "twice"),
    ],
)
def test_a_correction_that_cannot_be_is_told_why(text, cause):
    with pytest.raises(OrderError, match=cause):
        GAME.read_correction(position(), text)


def test_each_correction_has_its_opposite():
    state = corrected("Deyo undamaged", "Texas undetected", "Kidd sunk", "Kidd afloat")
    deyo, texas, kidd = map(state.units.get, ("Deyo", "Texas", "Kidd"))
    assert (deyo.damaged, texas.detected, kidd.gone, kidd.gone_turn) == (False, False, "", 0)


def test_the_boxes_spent_are_set_and_may_be_all():
    assert corrected("Texas spent 1 SSM", "Texas spent 4 SSM").left("Texas", "SSM") == 0


def test_a_carrier_is_moved_with_her_aircraft_and_out_of_her_task_force():
    state = corrected("Nimtz at 0630")
    assert ({plane.hex for plane in state.aboard("Nimtz")}, state.groups) == ({630}, {1: FIVE[1:]})


def test_a_carrier_is_sunk_with_her_aircraft_wherever_they_are():
    state = corrected("Nimtz sunk")
    assert [state.units[id].gone for id in ("Nimtz", "F14-1", "F14-2")] == [
        "sunk",
        "destroyed",
        "destroyed",
    ]
    assert (state.missions, state.patrols, state.groups) == ({}, {}, {1: FIVE[1:]})


def test_a_task_force_goes_with_its_last_ship():
    assert corrected(*(f"{ship} sunk" for ship in FIVE)).groups == {}


@pytest.mark.parametrize("base", ["0626 Nimtz", "1126"])
def test_a_lost_air_unit_can_come_back_to_its_carrier_or_its_base(base):
    state = play(f"US {base} F14", units={"F14": {"gone": "destroyed"}}).state
    assert GAME.read_correction(state, "F14 afloat").unit == "F14"


def test_a_ship_that_is_ruled_sunk_is_lost_in_this_turn_and_loses_her_marker():
    texas = corrected("Texas sunk").units["Texas"]
    assert (texas.gone, texas.gone_turn, texas.detected) == ("sunk", 1, False)


def test_only_a_move_or_a_sinking_takes_a_ship_out_of_her_task_force():
    state = corrected("Kidd damaged", "Kidd detected")
    assert (state.units["Kidd"].damaged, state.units["Kidd"].detected) == (True, True)
    assert state.groups == {1: FIVE}


def test_an_air_unit_with_no_home_cannot_come_back():
    state = play("US 1126 F14", units={"F14": {"gone": "destroyed", "base": 0}}).state
    with pytest.raises(OrderError, match="no base or carrier"):
        GAME.read_correction(state, "F14 afloat")


def test_a_ship_is_not_placed_on_land():
    state = position()
    land = next(hex for hex in state.map.terrain if not state.map.is_water(hex))
    with pytest.raises(OrderError, match="only on water"):
        GAME.read_correction(state, f"Texas at {land:04d}")


def test_a_ship_that_is_placed_is_on_the_first_coast_of_her_hex():
    assert corrected("Texas at 0630").units["Texas"].berth == (630, 0)
