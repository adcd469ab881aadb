"""Each thing that an `if` can test, where it holds and where it just fails."""

import pytest

from tests.sixth_fleet.harness import LOGISTICS, SUNK, play

HEXES = (
    "US 0626 Texas Merrl!",
    "US 0620 Voge",
    "SO 0629 Kirov*",
    "SO 0627 Skory Slava",
    "SO 0431 T22",
)
SETTING = {
    "options": LOGISTICS,
    "spent": {"Texas": {"SSM": 2}},
    "units": {"Skory": SUNK, "Slava": {"hex": 640}, "T22": {"gone": "destroyed"}},
}


def holds(condition, **setting):
    g = play(*HEXES, **SETTING | setting).wait_for("us")
    return (
        g.us(f"activate Texas; if {condition}; move to 0625; else; halt; endif")["Texas"].hex == 625
    )


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("Kirov detected", "Slava detected"),
        ("Merrl damaged", "Texas damaged"),
        ("Skory sunk", "Kirov sunk"),
        ("T22 sunk", "T22 afloat"),
        ("Kirov afloat", "Skory afloat"),
        ("Kirov within 3 of Texas", "Kirov within 2 of Texas"),
        ("Kirov within 1 hex of 0630", "Kirov within 1 of 0631"),
        ("enemy within 3 of Texas", "enemy within 2 of Texas"),
        ("Merrl within 0 of Texas", "Skory within 5 of Texas"),
        ("Texas has 2 SSM left", "Texas has 3 SSM left"),
        ("Kirov in range", "Slava in range"),
        ("Kirov in range of Texas", "Kirov in range of Merrl"),
        ("armed", "escorted"),
        ("first", "night"),
    ],
)
def test_a_condition(true, false):
    assert (holds(true), holds(false)) == (True, False)


@pytest.mark.parametrize(
    ("condition", "setting", "expected"),
    [
        ("night", {"turn": 3}, True),
        ("initiative", {}, True),
        ("initiative", {"first": "soviet"}, False),
        ("first", {"first": "soviet"}, False),
        ("nuclear", {}, False),
        ("nuclear", {"state": {"first_user": "soviet"}}, True),
        ("Texas has SSM left", {"spent": {"Texas": {"SSM": 3}}}, True),
        ("Texas has SSM left", {"spent": {"Texas": {"SSM": 4}}}, False),
    ],
)
def test_a_condition_follows_the_position(condition, setting, expected):
    assert holds(condition, **setting) == expected


@pytest.mark.parametrize(("damage", "expected"), [({}, True), (SUNK, False)])
def test_nothing_is_in_range_of_a_lost_ship(damage, expected):
    units = SETTING["units"] | {"Voge": {"hex": 628} | damage}
    counters = {"Voge": {"ssm": 4, "ssm_range": 2}}
    assert holds("Kirov in range of Voge", units=units, counters=counters) == expected


@pytest.mark.parametrize(
    ("condition", "expected"),
    [("Kirov in range", True), ("Slava in range", False), ("armed", False), ("escorted", False)],
)
def test_before_an_activation_any_unit_may_be_in_range_and_none_is_armed(condition, expected):
    g = play(*HEXES, **SETTING).wait_for("us")
    g.us(f"segment surface; if {condition}; activate Voge; move to 0621; endif")
    assert (g["Voge"].hex == 621) == expected


def test_in_range_asks_only_of_the_active_force():
    g = play(*HEXES, **SETTING).wait_for("us")
    assert g.us("activate Voge; if Kirov in range; move to 0621; endif; halt")["Voge"].hex == 620
