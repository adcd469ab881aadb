"""Orders in sequence, in a tiny game: `pick N` chooses a ship, and `sail N` moves it up to 3."""

from types import SimpleNamespace

import msgspec
import pytest
from msgspec.structs import replace

from pbem.core.errors import Illegal, NoGround
from pbem.core.events import Plan
from pbem.core.language import NEWS, OFFERING_BACK, SKIPPED, Habit, Language, Verb
from pbem.core.lines import Guard, Line
from pbem.core.orders.limits import MOST_EFFORT
from pbem.core.orders.planner import Planner
from pbem.core.play.adjudication import Planned
from pbem.core.play.rehearsal import Critic, Doubt
from pbem.core.questions import Routine
from pbem.core.step import Wait
from tests.core.test_steps import FIRE, LANGUAGE, Salvo, State

COUNT = LANGUAGE.verbs["fire"].parse


class Sail(Salvo):
    kind, verbs, lapses = "sail", ("sail",), True

    def default(self):
        return 0

    def read(self, order):
        if order > 3:
            raise (NoGround if order == 9 else Illegal)("too far")
        return order

    def bend(self, order, error):
        return [order - 1]

    def spell(self, answer):
        return (f"{self.kind} {answer}",)


class Pick(Sail):
    kind, verbs = "pick", ("pick",)

    def sequel(self, answer):
        return Sail(self.state, self.side)


SHIPS = Language(
    {"pick": Verb(COUNT, (), 2), "sail": Verb(COUNT, (), 3), "fire": Verb(COUNT, (), 0, True)},
    [Pick, Sail, Salvo],
    LANGUAGE.conditions,
)


def plan(orders, **flags):
    """It is day. `?` puts a line under `if night`, and `~` marks a heading that was left out."""
    lines = [
        Line(
            number,
            text.strip("?~").split()[0],
            text.strip("?~"),
            sent=1,
            guards=(Guard(1, "night", True),) * text.startswith("?"),
            implied=text.startswith("~"),
        )
        for number, text in enumerate(filter(None, orders.split("; ")), 1)
    ]
    return Plan("us", tuple(lines), **flags)


def ask(planner, question):
    return planner.answer(question(State(), "us"), 1)


@pytest.mark.parametrize(
    ("question", "orders", "answer", "fates", "left"),
    [
        (Pick, "", 0, "", 0),
        (Pick, "pick 1; sail 2", 1, "done", 1),
        (Pick, "sail 2; pick 1", 1, "skipped done", 0),
        (Pick, "pick 5; sail 2; stop; pick 1", None, "skipped dropped stopped dropped", 0),
        (Pick, "pick 5; stop; sail 2; pick 1", 1, "skipped dropped dropped done", 0),
        (Pick, "pick 1; sail 5; pick 2", 2, "skipped skipped done", 0),
        (Pick, "pick 1; sail 5; sail 2", 1, "done", 2),
        (Pick, "pick 1; sail 0; sail 5", 1, "done", 2),
        (Pick, "pick 1; stop; sail 5", 1, "done", 2),
        (Pick, "pick 1; ?sail 5", 1, "done", 1),
        (Pick, "~pick 1; ?sail 2; pick 2", 2, "unneeded done", 0),
        (Pick, "~pick 1; ?sail 2; sail 1", 1, "done", 2),
        (Pick, "~pick 1", 1, "done", 0),
        (Pick, "?stop; pick 1", 1, "done", 0),
        (Pick, "?pick 1; pick 2", 2, "unneeded done", 0),
        (Sail, "sail 4", 3, "done changed", 0),
        (Sail, "pick 1; sail 2", 0, "", 2),
        (Sail, "stop; pick 1", 0, "", 2),
        (Sail, "stop", None, "stopped", 0),
    ],
)
def test_what_becomes_of_each_line(question, orders, answer, fates, left):
    planner = Planner(SHIPS, plan(orders))
    assert ask(planner, question) == answer
    assert ([note.fate for note in planner.notes], len(planner.lines)) == (fates.split(), left)


@pytest.mark.parametrize(
    ("orders", "flags", "answer"),
    [
        ("sail 5", {}, 0),
        ("sail 5", {"stale": True}, None),
        ("sail 5", {"stale": True, "offered": True}, 0),
        ("sail 5; pick 1", {"stale": True}, 0),
        ("", {"stale": True}, 0),
        ("", {"held": True}, None),
    ],
)
def test_a_last_line_that_the_enemy_has_spoilt_is_offered_back_once(orders, flags, answer):
    assert ask(Planner(SHIPS, plan(orders, **flags)), Sail) == answer


@pytest.mark.parametrize(("spent", "answer"), [(MOST_EFFORT - 1, 1), (MOST_EFFORT, None)])
def test_orders_past_the_limit_of_a_message_stop_and_are_refused_if_foreseen(spent, answer):
    critic = Critic(SHIPS, plan("sail 1"), sent=1)
    critic.effort = spent
    assert (ask(critic, Sail), len(critic.errors)) == (answer, 0 if answer else 1)


@pytest.mark.parametrize(
    ("orders", "doubt", "refused", "warning"),
    [
        ("sail 4", Doubt.ENEMY, [1], "would not be carried out"),
        ("sail 4", Doubt.ALL, [], "so it became `sail 3`"),
        ("sail 5", Doubt.ALL, [], "would not be carried out"),
        ("sail 9", Doubt.NONE, [1], "would not be carried out"),
        ("sail 9", Doubt.ENEMY, [], "would not be carried out"),
        ("sail 5; sail 5", Doubt.NONE, [1, 2], "would not be carried out"),
        ("sail 5; sail 9", Doubt.NONE, [1], "would not be carried out"),
        ("?sail 5", Doubt.NONE, [], "not tried"),
    ],
)
def test_a_line_is_refused_only_if_nothing_could_mend_it(orders, doubt, refused, warning):
    critic = Critic(SHIPS, plan(orders), sent=1)
    critic.doubt = doubt
    ask(critic, Sail)
    assert [error.line for error in critic.errors] == refused
    assert warning in critic.readings[1].warnings[0]


def test_a_line_of_an_earlier_set_does_not_refuse_a_new_one():
    critic = Critic(SHIPS, plan("sail 5"), sent=2)
    assert (ask(critic, Sail), critic.errors) == (0, [])


@pytest.mark.parametrize(("question", "answer"), [(Pick, 0), (Salvo, None)])
def test_a_lasting_pass_leaves_a_reaction_to_its_player(question, answer):
    lasting = Plan("us", (Line(1, "pass", "pass", until="5"),), held=True)
    assert ask(Planner(SHIPS, lasting), question) == answer


@pytest.mark.parametrize(("seen", "answer"), [(("a contact",), 0), ((), None)])
def test_only_news_that_its_player_had_not_seen_ends_a_pass(seen, answer):
    language = replace(SHIPS, news=lambda state, side: ["a contact"])
    lasting = Plan("us", (Line(1, "pass", "pass", until=NEWS, seen=seen),), held=True)
    assert ask(Planner(language, lasting), Pick) == answer


class Patrol(Pick):
    """`standing patrol N` picks ship N in each turn. Ship 3 has arrived, and ends its patrol."""

    habit = "patrol"

    def routine(self, units, policy):
        return Routine(becomes="") if policy == 3 else Routine([(f"pick {policy}",)])


PATROLS = replace(SHIPS, habits={"patrol": Habit(lambda *read: ((), COUNT(*read)), ())})


@pytest.mark.parametrize(
    ("orders", "flags", "answers"),
    [
        ("", {}, [2, 0, 0]),
        ("pick 1", {}, [1, 2, 0]),
        ("pick 0", {}, [2, 0, 0]),
        ("", {"held": True}, [None, None, None]),
    ],
)
def test_a_habit_acts_once_a_turn_after_the_orders_and_before_their_end(orders, flags, answers):
    planner = Planner(PATROLS, plan(orders, standing=("patrol 2", "patrol 3"), **flags))
    assert [ask(planner, Patrol) for _ in answers] == answers
    assert ("patrol 3" in planner.standing) == bool(flags)


def test_no_habit_acts_when_standing_orders_are_off_or_the_message_is_used_up():
    strict, tired = (Planner(PATROLS, plan("", standing=("patrol 2",)), s) for s in (True, False))
    tired.effort = MOST_EFFORT
    assert (ask(strict, Patrol), ask(tired, Patrol)) == (0, 0)


def step_with(us, soviet=()):
    plans = us, Plan("soviet", soviet, held=True)
    game = SimpleNamespace(language=SHIPS, turn=lambda state: 1)
    return Planned(game, State(), {each.side: Planner(SHIPS, each) for each in plans}, 0)


def pending(step, side="us"):
    return [line.text for line in step.planners[side].lines]


def test_a_sealed_answer_is_not_used_up_while_the_other_side_owes_its_own():
    step = step_with(plan("pick 1"))
    with pytest.raises(Wait) as wait:
        step.ask_all([Pick(step.state, side) for side in ("us", "soviet")])
    assert (wait.value.owed, pending(step)) == ({"soviet": "pick"}, ["pick 1"])


@pytest.mark.parametrize(("orders", "stale"), [("pick 1", True), ("pick 0", False)])
def test_only_an_action_ends_the_quiet_and_only_for_the_enemy(orders, stale):
    step = step_with(plan(f"fire 1; {orders}"))
    step.ask(Pick(step.state, "us"))
    assert [planner.stale for planner in step.planners.values()] == [False, stale]
    assert not pending(step)  # The reaction that nothing asked for is gone too.


@pytest.mark.parametrize(("logged", "left"), [([], ["fire 1"]), ([FIRE], ["fire 1", "pick 1"])])
def test_a_sequence_expires_once_and_not_again_when_its_step_is_resumed(logged, left):
    step = step_with(plan("fire 1; pick 1", held=True))
    step.tail.extend(logged)
    step.expire("the segment is over")
    step.acted("soviet")
    planner = step.planners["us"]
    assert (pending(step), planner.held, planner.stale) == (left, bool(logged), not logged)


def test_only_routine_orders_for_now_lapse_and_only_above_the_next_heading():
    lines = [
        Line(1, "fire", "fire 1"),
        Line(2, "fire", "fire 2", repeat=True),
        Line(3, "fire", "fire 3", turn=2),
        Line(4, "pick", "pick 1"),
        Line(5, "fire", "fire 4"),
    ]
    step = step_with(Plan("us", tuple(lines)))
    step.lapse("the phase is over", until=["pick"])
    assert step.planners["us"].lines == lines[1:]


@pytest.mark.parametrize(("sent", "first"), [(0, "soviet"), (1, "us"), (2, "us")])
def test_of_two_sides_that_may_act_the_one_that_ordered_first_does(sent, first):
    step = step_with(plan("pick 1"), (Line(1, "pick", "pick 2", sent),))
    choices = [[Pick(step.state, side)] for side in ("us", "soviet")]
    assert step.ask_any(choices) == [{"us": 1, "soviet": 2}[first]]


@pytest.mark.parametrize(
    ("policy", "orders", "answer"),
    [
        ("auto", "pick 1; sail 5", None),
        ("auto", "pick 1; sail 5; stage 1", 0),
        ("ask", "pick 1; sail 5; stage 1", None),
        ("never", "pick 1; sail 5", 0),
        ("ask", "", 0),
    ],
)
def test_a_standing_order_says_when_a_skipped_force_is_offered_back(policy, orders, answer):
    language = replace(
        SHIPS,
        verbs={**SHIPS.verbs, "stage": Verb(COUNT, (), 1)},
        habits={SKIPPED: OFFERING_BACK},
    )
    planner = Planner(language, plan(orders, standing=(f"skipped {policy}",), stale=True))
    assert (ask(planner, Patrol), planner.held) == (answer, answer is None)


class Idle(Pick):
    def idle(self):
        return True


@pytest.mark.parametrize("flags", [{"held": True}, {"stale": True}])
def test_nobody_is_asked_a_question_that_leaves_no_choice(flags):
    planner = Planner(SHIPS, plan("pick 5", **flags))
    assert (ask(planner, Idle), planner.offered, planner.notes[0].fate) == (0, False, "skipped")


def test_a_line_with_no_heading_is_not_offered_back():
    planner = Planner(SHIPS, plan("sail 1", stale=True))
    assert (ask(planner, Pick), planner.notes[0].reason) == (0, SHIPS.orphaned)


def test_a_heading_is_not_tried_ahead_once_the_message_is_used_up():
    planner = Planner(SHIPS, plan("pick 1; sail 5"))
    planner.effort = MOST_EFFORT - 1
    assert (ask(planner, Pick), len(planner.lines)) == (1, 1)


@pytest.mark.parametrize(
    ("orders", "effort"), [("sail 1", 1 + 2), ("sail 4", 1 + 2 + 20 + 2), ("?sail 1", 1 + 6)]
)
def test_questions_words_failures_and_conditions_count_against_the_limit(orders, effort):
    ask(planner := Planner(SHIPS, plan(orders)), Sail)
    assert planner.effort == effort


def test_a_condition_that_no_longer_reads_is_false():
    assert not Planner(SHIPS, plan("")).holds("dusk", Sail(State(), "us"))


class Volley(Sail):
    kind, verbs, several, lapses = "fire", ("fire",), True, False


@pytest.mark.parametrize(
    ("several", "reaction", "left"), [(True, False, 0), (True, True, 1), (False, False, 1)]
)
def test_only_the_routine_orders_for_a_phase_with_no_choice_fail_at_once(several, reaction, left):
    language = replace(SHIPS, verbs={"fire": Verb(COUNT, (), 0, reaction)})
    planner, question = Planner(language, plan("fire 5")), Volley(State(), "us")
    question.several = several
    planner.pass_over(question, 1)
    assert len(planner.lines) == left


def test_a_repeating_order_outlives_its_failure():
    planner = Planner(SHIPS, Plan("us", (Line(1, "fire", "fire 5", repeat=True),)))
    assert (ask(planner, Volley), len(planner.lines)) == (None, 1)


@pytest.mark.parametrize(
    ("question", "orders", "unsure", "refused"),
    [
        (Pick, "sail 1", False, [1]),
        (Pick, "sail 1", True, []),
        (Sail, "sail 5", True, [1]),
        (Sail, "sail 9", True, []),
        (Volley, "fire 5", True, []),
        (Volley, "fire 5; fire 5", False, [1, 2]),
    ],
)
def test_a_line_that_may_be_wrong_only_because_of_another_is_not_refused(
    question, orders, unsure, refused
):
    lines = tuple(msgspec.structs.replace(line, unsure=unsure) for line in plan(orders).lines)
    ask(critic := Critic(SHIPS, Plan("us", lines), sent=1), question)
    assert [error.line for error in critic.errors] == refused


def test_a_failed_routine_order_excuses_a_later_phase_and_a_new_force_starts_clean():
    critic = Critic(SHIPS, plan("fire 5; sail 1"), sent=1)
    assert ([ask(critic, Volley), ask(critic, Pick)], len(critic.errors)) == ([None, 0], 1)
    critic = Critic(SHIPS, plan("sail 5; pick 1; sail 1; sail 9"), sent=1)
    assert [ask(critic, question) for question in (Sail, Pick, Sail, Sail)] == [0, 1, 1, 0]
    assert [error.line for error in critic.errors] == [1, 4]


@pytest.mark.parametrize("resumed", ["tail", "carried"])
def test_no_order_lapses_while_play_is_gone_over_again(resumed):
    step = step_with(plan("fire 1"))
    getattr(step, resumed).append(FIRE)
    step.lapse("the phase is over", until=())
    assert pending(step) == ["fire 1"]
