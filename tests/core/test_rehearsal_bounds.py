"""Where a rehearsal stops and what it holds against an order, in games written as a script."""

from random import Random
from types import SimpleNamespace

import pytest
from msgspec import Struct
from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.errors import Illegal, NoGround, Refused, Unable, forbid, waiving
from pbem.core.language import Language, Verb
from pbem.core.lines import Line
from pbem.core.log.match import Match
from pbem.core.orders.planner import Planner
from pbem.core.play.choices import choices
from pbem.core.play.composer import compose
from pbem.core.play.rehearsal import Critic, Doubt, Rehearsal
from pbem.core.play.what_if import what_if
from pbem.core.step import Diverged, Step, Wait
from tests.audit.logs import NEUTRAL
from tests.core.test_sequence import COUNT, Sail
from tests.core.test_steps import FIRE, HIT, Salvo, shell


class Clock(Struct):
    turn: int = 1


class Segment(Sail):
    kind, verbs = "segment", ("segment",)


class EmptySegment(Segment):
    def idle(self):
        return True


class Mission(Salvo):
    kind, verbs = "mission", ("mission",)

    def spell(self, answer):
        return (f"mission {answer}",)


LANGUAGE = Language(
    {
        "segment": Verb(COUNT, (), 1),
        "sail": Verb(COUNT, (), 2),
        "mission": Verb(COUNT, ()),
        "fire": Verb(COUNT, (), reaction=True),
    },
    [Segment, Sail, Mission, Salvo],
)


def dawn(step):
    step.state.turn += 1


def card(step):
    """What follows depends on a card that is not yet drawn."""
    step.unsettle()


def scripted(*script, tail=(), **created):
    """A match whose one step does these things, and puts each question to the US."""

    def step(step):
        for each in script:
            step.ask(each(step.state, "us")) if isinstance(each, type) else each(step)
        raise Wait({})

    game = SimpleNamespace(
        language=LANGUAGE,
        step=step,
        turn=lambda state: state.turn,
        start=lambda created: Clock(),
        synonyms={"nato": "us"},
        scripted=False,
        odds=None,
    )
    return Match(game, [replace(NEUTRAL, **created), e.StepBegan(1), *tail])


def in_sight(match, given=""):
    return " ".join(choice.kind for choice in choices(match, "us", given, depth=0))


@pytest.mark.parametrize(
    ("script", "given", "kinds"),
    [
        ([Mission, Segment], "", "mission segment"),
        ([Mission, card, Segment], "", "mission"),
        ([Mission, card, Segment, Sail], "segment 1", "mission sail"),
        ([Segment, card, Sail], "segment 1", ""),
        ([Sail, card, Sail], "sail 1", "sail"),
        ([Mission, EmptySegment, Sail], "", "mission sail"),
        ([Mission, EmptySegment, dawn, Sail], "", "mission"),
        ([Mission, dawn, EmptySegment, Sail], "", "mission sail"),
        ([Mission, dawn, Sail], "", "mission sail"),
    ],
)
def test_the_choices_end_at_a_card_or_at_the_turn_after_an_empty_segment(script, given, kinds):
    assert in_sight(scripted(*script), given) == kinds


def test_a_card_that_the_log_already_holds_hides_no_choice():
    assert in_sight(scripted(card, shell, Segment, tail=[HIT])) == "segment"


def wish(question, rng, memo):
    return [f"{question.verbs[0]} 2"]


@pytest.mark.parametrize(
    ("script", "manner", "orders"),
    [
        ([Segment, Salvo, Sail], {"strict": True}, "segment 2; sail 2"),
        ([Segment, Mission, Sail], {"strict": True}, "segment 2"),
        ([Segment, Mission, Sail], {}, "segment 2; mission 2; sail 2"),
        ([Salvo, Sail], {}, "fire 2"),
        ([Segment, Sail, dawn, Segment], {"ahead": True}, "segment 2; sail 2"),
        ([dawn, Segment, Sail], {"ahead": True}, "turn 2; segment 2"),
    ],
)
def test_where_a_built_in_player_s_orders_end(script, manner, orders):
    lines = compose(scripted(*script), "us", wish, Random(1), **manner)
    assert "; ".join(map(str.strip, lines)) == orders


@pytest.mark.parametrize(
    ("free", "dice", "refused"), [(True, 300, False), (True, 301, True), (False, 301, False)]
)
def test_only_a_table_has_a_limit_of_300_dice(free, dice, refused):
    rehearsal = Rehearsal(scripted(*[shell] * dice, free=free), e.Plan("us"), 1)
    if refused:
        with pytest.raises(Refused, match="300 dice"):
            rehearsal.run()
    else:
        assert not rehearsal.run().errors


def critic_of(*lines):
    """The newest order set is number 2."""
    return Critic(LANGUAGE, e.Plan("us", lines), 2)


def order(verb, number=1, sent=2, **more):
    return Line(number, verb, f"{verb} 1", sent, **more)


@pytest.mark.parametrize(
    ("error", "doubt", "line", "found"),
    [
        (Illegal, Doubt.ENEMY, order("sail"), "error"),
        (Illegal, Doubt.ALL, order("sail"), ""),
        (Illegal, Doubt.NONE, order("sail", sent=1), ""),
        (Illegal, Doubt.NONE, order("sail", loose=True), "error"),
        (Illegal, Doubt.NONE, order("sail", unsure=True), "error"),
        (Illegal, Doubt.NONE, order("mission", unsure=True), ""),
        (Unable, Doubt.NONE, order("sail"), "error"),
        (Unable, Doubt.NONE, order("sail", loose=True), ""),
        (NoGround, Doubt.NONE, order("sail"), "error"),
        (NoGround, Doubt.ENEMY, order("sail"), ""),
        (NoGround, Doubt.NONE, order("sail", unsure=True), "suspect"),
        (NoGround, Doubt.ENEMY, order("sail", unsure=True), ""),
        (NoGround, Doubt.NONE, order("sail", sent=1, unsure=True), ""),
    ],
)
def test_only_a_certain_fault_of_the_newest_set_is_held_against_it(error, doubt, line, found):
    critic = critic_of(line)
    critic.doubt = doubt
    critic.fail(line, error("no"))
    assert "error" * len(critic.errors) + "suspect" * len(critic.suspects) == found


def test_each_typed_line_gets_one_error():
    lines = order("sail", 2), order("sail", 1), order("sail", 2), order("sail", 3)
    critic = critic_of(*lines)
    for line in lines:
        critic.fail(line, Illegal("no"))
    assert [error.line for error in critic.errors] == [2, 1, 3]


@pytest.mark.parametrize(
    ("verb", "fate", "errors"),
    [("fire", "dropped", 1), ("fire", "unneeded", 0), ("fire", "done", 0), ("sail", "dropped", 0)],
)
def test_a_reaction_that_nothing_asks_for_is_an_error(verb, fate, errors):
    critic = critic_of(line := order(verb))
    critic.note(fate, line)
    assert len(critic.errors) == errors


@pytest.mark.parametrize("unsure", [False, True])
def test_table_talk_that_does_nothing_is_refused_unless_another_line_may_be_the_cause(unsure):
    critic = critic_of(line := order("sail", loose=True, unsure=unsure))
    critic.fail(line, Unable("too far"))
    critic.conclude()
    assert bool(critic.errors) != unsure


def test_a_limit_is_waived_only_while_a_ruling_allows_it():
    with waiving(True):
        forbid(Illegal("no"))
        with waiving(False), pytest.raises(Illegal):
            forbid(Illegal("no"))
    with pytest.raises(Illegal):
        forbid(Illegal("no"))


def test_with_no_order_for_any_of_several_questions_nobody_is_waited_for():
    step = Step(scripted().game, Clock())
    step.carried.append(HIT)
    with pytest.raises(Wait) as caught:
        step.ask_any([[Salvo(step.state, "us")]])
    assert caught.value.owed == {}


@pytest.mark.parametrize("text", ["fire 01", "fire 1 "])
def test_a_void_answer_that_is_now_spelled_otherwise_is_asked_again(text):
    step = Step(scripted().game, Clock())
    step.carried.append(replace(FIRE, lines=(text,)))
    with pytest.raises(Wait):
        step.ask(Salvo(step.state, "us"))


def test_an_answer_in_the_log_must_be_spelled_as_the_rules_spell_it():
    with pytest.raises(Diverged, match="the rules give Answered"):
        Step(scripted(Salvo).game, Clock()).follow(Clock(), [replace(FIRE, lines=("fire 01",))])


def test_a_game_can_be_seen_after_each_of_its_events_and_no_other():
    match = scripted(tail=[FIRE])
    assert [len(match.at(number).events) for number in (1, 2, 3, None)] == [1, 2, 3, 3]
    for number in (-1, 0, 4):
        with pytest.raises(Refused, match="has events 1 to 3"):
            match.at(number)


def test_a_side_is_named_in_any_letter_case_or_by_a_synonym():
    assert [*map(scripted().side, ("US", "Nato", "soviet"))] == ["us", "us", "soviet"]
    with pytest.raises(Refused, match="no side 'NATO' in g; the sides are soviet"):
        scripted(sides=("soviet",)).side("NATO")


def test_a_what_if_needs_a_game_that_has_odds():
    with pytest.raises(Illegal, match="no what-if odds"):
        what_if(scripted(), "us", "fire 1")


@pytest.mark.parametrize(
    ("text", "closes", "implied", "fate"),
    [
        ("sail 9", True, False, "changed"),
        ("sail 9", False, False, "skipped"),
        ("sail 9", True, True, "skipped"),
        ("sail 5", True, False, "skipped"),
    ],
)
def test_only_an_attack_out_of_reach_waits_for_a_written_move(text, closes, implied, fate):
    lines = Line(1, "sail", text, closes=closes), order("sail", 2, implied=implied)
    planner = Planner(LANGUAGE, e.Plan("us", lines))
    assert planner.answer(Sail(Clock(), "us"), 1) == 1
    assert (planner.notes[0].fate, len(planner.lines)) == (fate, int(fate == "changed"))
