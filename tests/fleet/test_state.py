"""A side's fleet is looked up often and so is kept, but never past a change."""

from random import Random

from pbem.core.state import clone
from tests.sixth_fleet.harness import position


def vessels(state, side, hex=None):
    return [unit.id for unit in state.vessels(side, hex)]


def afloat():
    state = position("US 0626 Deyo Towrs", "SO 0630 Kirov").state
    assert (vessels(state, "us", 626), vessels(state, "soviet")) == (["Deyo", "Towrs"], ["Kirov"])
    return state


def test_a_ship_that_has_moved_is_found_only_in_its_new_hex():
    state = afloat()
    state.change(["Deyo"], hex=627)
    assert (vessels(state, "us", 626), vessels(state, "us", 627)) == (["Towrs"], ["Deyo"])


def test_a_ship_that_changes_sides_leaves_one_fleet_and_joins_the_other():
    state = afloat()
    state.change(["Deyo"], side="soviet")
    assert (vessels(state, "us"), vessels(state, "soviet")) == (["Towrs"], ["Deyo", "Kirov"])


def test_a_new_set_of_units_makes_a_new_fleet():
    state = afloat()
    state.units = {id: unit for id, unit in state.units.items() if id != "Deyo"}
    assert vessels(state, "us") == ["Towrs"]


def test_a_move_in_a_copy_leaves_the_original_as_it_was():
    state = afloat()
    copy = clone(state)
    copy.change(["Deyo"], hex=627)
    assert (vessels(state, "us", 627), vessels(copy, "us", 627)) == ([], ["Deyo"])


def test_a_kept_fleet_is_always_the_one_that_would_be_found_afresh():
    state, rng = position("US 0626 Deyo Towrs Nimtz A6", "SO 0630 Kirov Slava").state, Random(1)
    choices = {"hex": [626, 627, 630], "detected": [True, False], "gone": ["", "", "sunk"]}
    for _ in range(200):
        field = rng.choice(["hex", *choices])
        state.change(rng.sample(list(state.units), 2), **{field: rng.choice(choices[field])})
        for side in state.sides:
            kept, fresh = state.fleet(side), clone(state).fleet(side)
            assert (kept.units, kept.standing) == (fresh.units, fresh.standing)
