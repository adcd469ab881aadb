"""What is left of an order that play has overtaken (docs/orders.md), case by case."""

import pytest

from pbem.core.errors import Illegal, OrderError
from pbem.rules.fleet.action import bending
from pbem.rules.sixth_fleet.action.force import Activate, Force
from pbem.rules.sixth_fleet.action.segments import Act
from tests.sixth_fleet.harness import GAME, SUNK, position

TOO_FAR, CLOSED = Illegal("too far", "5.1"), Illegal("closed", "5.2")


def acting(force, *hexes, **setting):
    state = position(*hexes, **setting).state
    return Act(state, "us", Force.alone(state, state.living([force])))


def read(question, line):
    return line and GAME.language.parse(line, question.state, "us")


def activating(kind, *hexes, **setting):
    state = position(*hexes, **setting).state
    state.moving = kind
    return Activate(state, "us")


@pytest.mark.parametrize(
    ("order", "tried"),
    [
        ("move path 0626 0627 0628 0629 0630", [("path", 628), ("path", 627), ("path", 626)]),
        ("move to 0631 via 0627 0628 0629", [("toward", 631), ("toward", 628), ("toward", 627)]),
        ("move within 2 of 0631", [("toward", 631)]),
    ],
)
def test_a_slowed_ship_tries_ever_less_of_its_way(order, tried):
    act = acting("Deyo", "US 0626 Deyo", counters={"Deyo": {"move": 2}})
    courses = list(bending.shorter(act.force, read(act, order), TOO_FAR))
    assert [(course.how, course.goal) for course in courses] == tried
    assert not any(course.within for course in courses)


@pytest.mark.parametrize(
    ("unit", "order", "error", "bends"),
    [
        ("Deyo", "move to 0631", CLOSED, True),
        ("Deyo", "move to 0632", CLOSED, False),
        ("Deyo", "move to 0630", Illegal("barred", "5.5"), False),
        ("Deyo", "move to Kirov", CLOSED, False),
        ("A6", "move to 0630", CLOSED, False),
        ("A6", "move to 0649", TOO_FAR, False),
    ],
)
def test_a_ship_goes_near_a_closed_hex_within_her_reach_and_a_flight_never_bends(
    unit, order, error, bends
):
    act = acting(unit, "US 0626 Deyo Nimtz A6", "SO 0629 Kirov")
    assert bool(list(act.loosen(read(act, order), error))) == bends


@pytest.mark.parametrize(
    ("unit", "attack", "move", "pursuit"),
    [
        ("Drum", "torpedo Kirov", None, "move within 1 of Kirov"),
        ("Drum", "torpedo Kirov", "move to 0625", "move within 1 of Kirov"),
        ("Drum", "torpedo Kirov", "move to 0628", ""),
        ("Drum", "torpedo Kirov", "move to 0630", "move within 1 of Kirov"),
        ("Drum", "torpedo Kirov", "move toward 0625", ""),
        ("Drum", "torpedo Kirov", "move within 3 of Kirov", ""),
        ("Drum", "torpedo Kirov", "move to 0625 unless enemy within 1", ""),
        ("Drum", "ssm Kirov", "move to 0625", ""),
        ("Drum", "ssm Kirov", None, "move within 2 of Kirov"),
        ("Deyo", "ssm Kirov", None, ""),
        ("Deyo", "gunnery Benghazi", None, ""),
        ("Drum", "torpedo 0629", None, ""),
        ("Drum", "move to 0627", None, ""),
        ("A6", "bomb Kirov", None, ""),
        ("Bobo", "gunnery Kirov", None, ""),
    ],
)
def test_when_a_vessel_closes_on_a_target_that_has_drawn_away(unit, attack, move, pursuit):
    act = acting(unit, "US 0626 Drum Deyo Bobo Nimtz A6", "SO 0629 Kirov*")
    assert act.pursuit(read(act, attack), read(act, move)) == pursuit


@pytest.mark.parametrize(
    ("order", "clauses"),
    [
        ("ssm Kirov with Deyo Kidd intensive Kidd", [{"with"}]),
        ("ssm Kirov intensive", [{"intensive"}]),
        ("ssm Kirov with Kidd", []),
        ("ssm 0629", []),
    ],
)
def test_a_clause_is_lost_with_all_the_firers_that_it_names(order, clauses):
    act = acting("Deyo", "US 0626 Deyo Kidd", "SO 0629 Kirov*", units={"Kidd": SUNK})
    assert [set(o.clauses) for o in bending.retargeted(act.force, read(act, order))] == clauses


@pytest.mark.parametrize(
    ("kind", "order", "implied", "lines"),
    [
        ("submarine", "Drum Omaha", False, ["Drum", "Omaha"]),
        ("submarine", "Drum Omaha from 0626", False, []),
        ("surface", "Deyo Kidd Voge", True, ["Deyo Kidd", "Voge"]),
        ("surface", "Deyo Kidd Voge", False, []),
        ("air", "A6-1 A6-2 A6-3 A6-4 A6-5", True, ["A6-1 A6-2 A6-3 A6-4", "A6-5"]),
        ("air", "A6-1 A6-2 A6-3 A6-4 F14", True, []),
    ],
)
def test_an_activation_is_divided_among_the_forces_that_can_act(kind, order, implied, lines):
    question = activating(
        kind, "US 0626 Drum Omaha Deyo Kidd Nimtz F14" + " A6" * 5, "US 0620 Voge"
    )
    divided = question.divide(read(question, f"activate {order}"), implied)
    assert list(divided) == [f"activate {line}" for line in lines]


@pytest.mark.parametrize(
    ("order", "kept"),
    [
        ("F16 A6 A7", ["A6", "A7"]),
        ("F18 as escort A6 A7", ["A6", "A7"]),
        ("F16 as strike A6 A7", ["F16", "A6"]),
        ("A6 A6 A6", ["A6", "A6"]),
    ],
)
def test_14_1_a_damaged_carrier_sends_its_armed_units_first(order, kept):
    question = activating("air", "US 0626 Nimtz! F16 F18 A7 A6 A6 A6")
    [bent] = question.bend(read(question, f"activate {order}"), TOO_FAR)
    assert [name.typed for name in bent.names] == kept


def test_a_stack_with_a_task_force_in_it_is_offered_by_the_force_s_name():
    groups = {1: ("Deyo", "Kidd", "Merrl", "Voge")}
    question = activating(
        "surface",
        "US 0626 Deyo Kidd Merrl Voge!",
        state={"groups": groups},
        counters={"Voge": {"damaged_move": 1}},
    )
    assert [(offer.text, offer.whole) for offer in question.offers()][:2] == [
        ("activate TF1", False),
        ("activate Deyo Kidd Merrl", False),
    ]


@pytest.mark.parametrize(
    ("order", "ways"),
    [
        ("move path 0627 0628 0629 0630", [(627, 628), (627,), ()]),
        ("move to 0631 via 0627 0628 0629", [(627, 628, 629), (627,), ()]),
    ],
)
def test_a_slowed_ship_keeps_to_the_hexes_that_were_written(order, ways):
    act = acting("Deyo", "US 0626 Deyo", counters={"Deyo": {"move": 2}})
    assert [tuple(c.via) for c in bending.shorter(act.force, read(act, order), TOO_FAR)] == ways


@pytest.mark.parametrize(("order", "via"), [("path 0627 0628", ()), ("to 0628 via 0627", (627,))])
def test_a_path_to_a_closed_hex_is_given_up_and_a_via_is_kept(order, via):
    act = acting("Deyo", "US 0626 Deyo")
    [course] = bending.nearby(act.force, read(act, f"move {order}"), CLOSED)
    assert (course.how, course.goal, tuple(course.via)) == ("toward", 628, via)


@pytest.mark.parametrize(
    ("aims", "bent"),
    [
        ("Kirov 1, Slava 3, Lisa 4", [[25, 0], [0, 0, 0]]),
        ("Kirov 1, Slava 199", [[1, 0], [0, 0]]),
        ("Kirov 5, Slava", [[0, 0]]),
        ("Benghazi 8", [[0]]),
    ],
)
def test_a_split_attack_falls_in_proportion_on_those_left_and_then_on_any(aims, bent):
    act = acting("Deyo", "US 0626 Deyo", "SO 0629 Kirov* Slava* Lisa*", units={"Lisa": SUNK})
    _, *orders = bending.retargeted(act.force, read(act, f"ssm {aims}"))
    assert [[aim.points for aim in order.aims] for order in orders] == bent


@pytest.mark.parametrize(
    ("names", "cause"), [("Deyo", "Deyo is sunk"), ("Deyo Kidd", "Deyo and Kidd are lost")]
)
def test_11_2_an_activation_of_lost_ships_names_them_all(names, cause):
    question = activating("surface", "US 0626 Deyo Kidd", units={"Deyo": SUNK, "Kidd": SUNK})
    with pytest.raises(OrderError, match=cause):
        question.read(read(question, f"activate {names}"))
