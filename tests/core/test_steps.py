"""A step of a tiny game is run again from its log: a gunner fires, and each shell is rolled for."""

from contextlib import suppress
from fractions import Fraction
from types import SimpleNamespace

import pytest
from msgspec import Struct
from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.events import Plan
from pbem.core.language import Language, Verb
from pbem.core.lines import Guard, Line
from pbem.core.odds import chances
from pbem.core.orders.limits import MOST_EFFORT
from pbem.core.orders.planner import Planner
from pbem.core.questions import Question
from pbem.core.step import Cell, Diverged, Step, Wait


class State(Struct):
    night: bool = False


class Salvo(Question):
    kind, rule, verbs = "salvo", "1", ("fire",)

    def prompt(self):
        return "How many shells?"

    def default(self):
        return 1

    def read(self, order):
        return order

    def spell(self, answer):
        return (f"fire {answer}",)


def shell(step, **more):
    return step.roll("a shell", "us", "2", lambda n: Cell(n > 4, f"{n}"), quiet=False, **more)


def salvo(step):
    for _ in range(step.ask(Salvo(step.state, "us"))):
        shell(step)


LANGUAGE = Language(
    {"fire": Verb(lambda words, state, side: words.number("a count"), ("fire N",))},
    [Salvo],
    {"night": lambda words, state, side: lambda question: question.state.night},
)
GAME = SimpleNamespace(language=LANGUAGE, step=salvo)
FIRE = e.Answered("us", "salvo", ("fire 1",))
HIT = e.Rolled("a shell", "us", "2", 6, 1, tuple("123456"), 1, 6)


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ([HIT], "the rules ask us for salvo"),
        ([replace(FIRE, side="soviet")], "the rules ask us for salvo"),
        ([replace(FIRE, kind="retreat")], "the rules ask us for salvo"),
        ([replace(FIRE, lines=("fire all",))], "is not a count"),
        ([FIRE, FIRE], "the rules roll for a shell"),
        ([FIRE, replace(HIT, purpose="a mine")], "the rules roll for a shell"),
        ([FIRE, replace(HIT, sides=10)], "the rules roll for a shell"),
        ([FIRE, replace(HIT, value=0)], "the rules roll for a shell"),
        ([FIRE, replace(HIT, value=7)], "the rules roll for a shell"),
        ([FIRE, replace(HIT, rule="3")], "the rules give Rolled"),
        ([FIRE, HIT, HIT], "the rules end the step before it"),
    ],
)
def test_a_log_that_the_rules_would_not_write_is_noticed(log, cause):
    with pytest.raises(Diverged, match=cause):
        Step(GAME, State()).follow(State(), log)


def test_a_question_of_several_is_not_answered_by_a_roll():
    step = Step(GAME, State())
    step.tail.append(HIT)
    with pytest.raises(Diverged, match="the rules ask for an order"):
        step.ask_any([[Salvo(step.state, "us")]])


@pytest.mark.parametrize(
    ("log", "written"),
    [
        ([FIRE, replace(HIT, rule="3")], [FIRE, replace(HIT, kept=True)]),
        ([FIRE, replace(HIT, purpose="a mine"), HIT], [FIRE]),
        ([replace(FIRE, lines=("fire 01",)), HIT], []),
    ],
)
def test_a_step_that_now_runs_differently_keeps_all_up_to_the_first_difference(log, written):
    step, found = Step(GAME, State()), []
    step.write = found.append
    with suppress(Wait):
        step.resume(State(), log)
    assert (found, list(step.carried)) == (written, [])


@pytest.mark.parametrize("lasting", [True, False])
def test_only_an_amendment_outlives_the_restart_of_its_step(lasting):
    step, dusk = Step(GAME, State()), e.Change(lambda s: setattr(s, "night", True), lasting)
    step.resume(State(), [dusk, FIRE, replace(HIT, rule="3")])
    assert step.state.night == lasting


def test_odds_count_every_face_with_its_modifiers():
    def two_shells(step):
        plus_one = [e.Modifier(1, "radar", "2")]
        return shell(step, modifiers=plus_one) + shell(step, sides=10, lowest=0)

    quarter = Fraction(1, 4)
    assert chances(Step(GAME, State()), two_shells) == {0: quarter, 1: 2 * quarter, 2: quarter}


def fire(count, **more):
    return Line(count, "fire", f"fire {count}", **more)


BY_NIGHT, BY_DAY = (Guard(1, "night", True),), (Guard(1, "night", False),)


def passing(until="", **more):
    return Line(9, "pass", "pass", until=until, **more)


@pytest.mark.parametrize(
    ("lines", "answer", "left"),
    [
        ([fire(2), fire(3)], 2, 1),
        ([fire(2, repeat=True), fire(3)], 3, 1),
        ([fire(2, repeat=True, turn=1)], 2, 1),
        ([fire(2, turn=1)], None, 0),
        ([fire(2, turn=2)], 2, 0),
        ([fire(2, turn=3)], None, 1),
        ([fire(2, guards=BY_DAY), fire(3, guards=BY_NIGHT)], 3, 0),
        ([fire(2, guards=BY_DAY, repeat=True)], None, 1),
        ([passing()], 1, 0),
        ([passing(turn=3)], None, 1),
        ([passing(guards=BY_DAY)], None, 1),
        ([passing("3", turn=1)], 1, 1),
        ([passing("2")], None, 0),
        ([passing("not night")], 1, 1),
        ([passing("night")], None, 0),
    ],
)
def test_which_order_answers_in_the_night_of_turn_2(lines, answer, left):
    planner = Planner(LANGUAGE, Plan("us", tuple(lines)))
    assert (planner.answer(Salvo(State(True), "us"), 2), len(planner.lines)) == (answer, left)


@pytest.mark.parametrize(
    ("standing", "answer"),
    [
        (["salvo auto"], 1),
        (["salvo auto", "all ask"], None),
        (["salvo auto", "all auto"], None),
        (["all ask", "salvo auto"], 1),
        (["salvo auto if night"], 1),
        (["salvo auto unless night"], None),
        (["salvo auto", "salvo ask unless night"], 1),
    ],
)
def test_the_latest_standing_order_that_applies_answers(standing, answer):
    plan, question = Plan("us", standing=tuple(standing)), Salvo(State(True), "us")
    assert Planner(LANGUAGE, plan).answer(question, 1) == answer
    assert Planner(LANGUAGE, plan, strict=True).answer(question, 1) is None


@pytest.mark.parametrize(
    "plan", [Plan("us", (fire(1),)), Plan("us", standing=("salvo auto if night",))]
)
@pytest.mark.parametrize(("spent", "answer"), [(MOST_EFFORT - 1, 1), (MOST_EFFORT, None)])
def test_a_side_that_has_used_up_its_message_is_asked(plan, spent, answer):
    planner = Planner(LANGUAGE, plan)
    planner.effort = spent
    assert planner.answer(Salvo(State(True), "us"), 1) == answer
