"""What a log folds to, and how it is stored."""

import pytest
from msgspec import Struct
from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.errors import Refused
from pbem.core.lines import Guard, Line
from pbem.core.log.chain import FORMAT, GENESIS, NO_SALT, Codec, require_format
from pbem.core.log.match import carried_over, voided
from pbem.core.log.plans import packed, unpacked
from pbem.core.state import carry_over, clone
from pbem.referee.decide.playing_host import word_due
from tests.audit.logs import (
    CHAIN,
    DRAND,
    NEUTRAL,
    PLAYING,
    STEP,
    TABLE,
    answer,
    arranged,
    arrival,
    end,
    key,
    ledger_of,
    roll,
)

OFFER, UPHOLD = arranged("draw", "us"), e.Ruling("uphold", "roll 1", "why", 1)
PROPOSAL, DISPUTE = e.Proposed("us", UPHOLD), e.Disputed("us", 2, "why")
INVITE, DRAWN = arranged("invite", "us", "us"), e.Conceded(None, "Drawn")
WORDS = arrival("us", "a"), arrival("soviet", "b")
LATE = arranged("stand-in", side="us")
ROBOT = arranged("replace", side="us", value="built-in")


@pytest.mark.parametrize(
    ("events", "field", "value"),
    [
        ([OFFER, answer(), roll(1), end()], "draw", "us"),
        ([OFFER, end(), answer()], "draw", ""),
        ([OFFER, end(), roll(1)], "draw", ""),
        ([OFFER, end(), arrival("soviet")], "draw", "us"),
        ([OFFER, end(), arrival("soviet", "b")], "draw", ""),
        ([OFFER, arranged("no draw", "us")], "draw", ""),
        ([PROPOSAL, end(), roll(1)], "lapsed", PROPOSAL),
        ([PROPOSAL, end(), roll(1), PROPOSAL], "lapsed", None),
        ([PROPOSAL, end(), roll(1), e.Declined("us")], "lapsed", None),
        ([PROPOSAL, e.Ruled((), UPHOLD)], "proposal", None),
        ([replace(DISPUTE, roll=1), DISPUTE, e.Ruled((), UPHOLD)], "disputes", {2: DISPUTE}),
        ([e.Ruled((), UPHOLD)], "reopened", False),
        ([e.Ruled((), replace(UPHOLD, first=2)), end()], "reopened", False),
        ([roll(2), roll(1, kept=True)], "rolls", 2),
        ([*WORDS, answer("us")], "worded", {"soviet"}),
        ([*WORDS, roll(1)], "worded", set()),
        ([*WORDS, CHAIN], "words", {}),
        ([*WORDS, key(1)], "spent_words", {"a", "b"}),
        ([CHAIN, key(1), CHAIN], "depth", 0),
        ([arrival("us", quoted=9), arrival("us", quoted=4)], "answered", {"us": 9}),
        ([e.OrdersSealed("us", "abc"), e.Press("us", "\xe9")], "written", {"us": 5}),
        ([e.GameEnded(None, ""), e.Voided(2, "")], "ending", None),
        ([DRAWN, e.Voided(2, "")], "ending", DRAWN),
        ([e.Departed(), CHAIN], "departed", False),
        ([LATE, end()], "standing_in", {"us"}),
        ([LATE, answer()], "standing_in", set()),
        ([INVITE, arranged("address", "us", "us")], "invitations", {}),
        ([ROBOT], "built_in", {"us"}),
        ([ROBOT, arranged("address", side="us")], "built_in", set()),
        ([ROBOT, e.RulesChanged(2, 2, ("soviet",))], "built_in", {"soviet"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_ledger(events, field, value):
    assert getattr(ledger_of(NEUTRAL, *events), field) == value


@pytest.mark.parametrize(
    ("created", "events", "sides"),
    [
        (NEUTRAL, WORDS[:1], ["soviet"]),
        (NEUTRAL, [*WORDS, e.Ruled((), UPHOLD), end()], []),
        (replace(NEUTRAL, one_address=True), [], ["us", "soviet"]),
        (replace(NEUTRAL, one_address=True), WORDS[:1], []),
        (PLAYING, [*WORDS, end()], []),
        (PLAYING, WORDS[::-1], ["soviet"]),
        (PLAYING, [*WORDS, e.Ruled((), UPHOLD)], ["soviet"]),
        (TABLE, [*WORDS, end()], ["soviet"]),
        (replace(PLAYING, sides=("us",)), [], []),
        (replace(DRAND, sides=("us",)), [], ["us"]),
    ],
)
def test_whose_word_the_dice_wait_for(created, events, sides):
    assert ledger_of(created, *events).wordless == sides


@pytest.mark.parametrize(
    ("created", "events", "side", "quoted", "due"),
    [
        (NEUTRAL, [], "us", 0, True),
        (NEUTRAL, [*WORDS, end("us")], "us", 0, False),
        (NEUTRAL, [*WORDS, roll(1), end("us")], "us", 0, True),
        (NEUTRAL, [*WORDS, roll(1), end("us")], "soviet", 0, False),
        (replace(NEUTRAL, free=True), [*WORDS, roll(1), end()], "soviet", 0, True),
        (PLAYING, [end("us", "soviet")], "us", 2, False),
        (PLAYING, [end("us", "soviet")], "soviet", 2, True),
        (PLAYING, [end("us")], "soviet", 2, False),
        (TABLE, [arrival("us"), end()], "soviet", 2, True),
        (TABLE, [arrival("us"), end()], "soviet", 1, False),
        (replace(DRAND, free=True), [end()], "soviet", 2, False),
    ],
)
def test_when_orders_give_a_word(created, events, side, quoted, due):
    assert word_due(ledger_of(created, *events), side, quoted) == due


def test_a_late_player_s_own_reply_keeps_its_word():
    ledger = ledger_of(NEUTRAL, roll(1), LATE)
    assert [ledger.built_in_word("us", quoted) for quoted in (0, 2)] == ["built-in 1", ""]
    assert not ledger_of(replace(NEUTRAL, referee=1), LATE).built_in_word("us", 0)


def test_reports_are_numbered_from_one():
    ledger = ledger_of(NEUTRAL, end("us"), end("soviet"), end("us"))
    assert [ledger.end_of_report("us", number) for number in range(4)] == [0, 2, 4, 0]


def test_a_scripted_die_wraps_round_to_a_face_that_it_has():
    ledger = ledger_of(replace(NEUTRAL, scripted_dice=(7, 10)))
    assert (ledger.face(1, 6, 1), ledger.face(2, 10, 0)) == (1, 0)


def test_a_void_takes_play_and_corrections_and_carries_over_only_what_still_counted():
    correct, amend = (e.Ruled((), e.Ruling(what, "", "")) for what in ("correct", "amend"))
    first = [NEUTRAL, STEP, roll(1), STEP, roll(2), correct, amend, e.Voided(4, "", fresh=True)]
    second = [*first, STEP, answer(), roll(3), e.Voided(2, ""), STEP]
    assert (voided(first), voided(second)) == ({4, 5, 6}, {2, 3, 4, 5, 6, 9, 10, 11})
    assert carried_over(first, ledger_of(NEUTRAL)) == []
    assert carried_over(second, ledger_of(NEUTRAL)) == [roll(1), answer(), roll(3)]


def test_an_event_of_the_wrong_form_is_not_written():
    with pytest.raises(TypeError, match="would not be read back"):
        Codec().encode(e.Answered("us", "segment", ["pass"]), GENESIS)


def test_only_a_secret_is_salted_so_that_it_cannot_be_guessed():
    one, other = (Codec().encode(e.Plan("us"), GENESIS) for _ in range(2))
    assert one.head != other.head and Codec().encode(STEP, GENESIS).salt == NO_SALT


def test_a_large_plan_is_stored_as_what_has_changed():
    outer, inner = Guard(1, "night", True), Guard(2, "quiet", True)
    lines = [Line(n, "move", "x" * 50) for n in range(50)]
    earlier, new = e.Plan("us", tuple(lines)), Line(99, "halt", "halt", guards=(outer,))
    nested = [replace(line, guards=(outer, inner)) for line in lines[5:7]]
    plan = e.Plan("us", (*lines[1:5], *nested, new, *lines[7:20], *lines[21:]))
    stored = packed(plan, earlier)
    assert (len(stored.lines), len(stored.kept), len(stored.scopes)) == (1, 3, 2)
    assert unpacked(stored, earlier) == plan
    assert unpacked(packed(plan, e.Plan("us")), e.Plan("us")) == plan
    assert packed(small := e.Plan("us", tuple(lines[:40])), earlier) == small


class Held(Struct):
    value: object


@pytest.mark.parametrize(
    ("now", "before", "after", "merged"),
    [
        (1, 1, 2, 2),
        (3, 1, 2, 3),
        (None, Held(1), Held(2), None),
        (Held({"a": 3, "b": 1}), Held({"a": 1, "b": 1}), Held({"a": 2, "b": 2}),
         Held({"a": 3, "b": 2})),
        ({"cut": 1, "own": 1}, {"cut": 1, "lost": 1}, {"lost": 2, "new": 2}, {"own": 1, "new": 2}),
    ],
)  # fmt: skip
def test_an_amendment_changes_only_what_play_has_not(now, before, after, merged):
    carry_over(state := Held(now), Held(before), Held(after))
    assert state.value == merged


@pytest.mark.parametrize("kind", [list, set, dict.fromkeys])
def test_a_copy_of_a_state_shares_no_container(kind):
    clone(state := Held(kind("a"))).value.clear()
    assert state.value == kind("a")


def test_only_a_later_format_and_an_unknown_topic_are_refused():
    require_format(FORMAT, "it")
    with pytest.raises(Refused, match="upgrade pbem"):
        require_format(FORMAT + 1, "it")
    with pytest.raises(Refused, match="unknown kind of event 'os:system'"):
        Codec().decode("os:system", b"{}")


@pytest.mark.parametrize(
    ("created", "events", "its_turn"),
    [
        (PLAYING, [end("us")], True),
        (PLAYING, [end("us", "soviet")], False),
        (PLAYING, [end()], False),
        (TABLE, [end()], True),
        (replace(DRAND, free=True), [e.BeaconNamed(9), end()], False),
    ],
)
def test_a_playing_host_has_its_turn_when_nothing_waits_for_another(created, events, its_turn):
    assert ledger_of(created, *events).hosts_turn == its_turn


def test_a_playing_host_s_orders_decline_a_draw_and_set_aside_a_drand_round():
    ledger = ledger_of(DRAND, arranged("draw", "soviet"), e.BeaconNamed(9), end(), arrival("us"))
    assert (ledger.draw, ledger.beacon, ledger.barrier) == ("", 0, 5)


@pytest.mark.parametrize(("used", "left"), [(True, {}), (False, {"us": "halt"})])
def test_an_allowed_order_lasts_until_it_is_used(used, left):
    ruled = e.Ruled((), e.Ruling("allow", "halt", "why", side="us"))
    assert ledger_of(NEUTRAL, ruled, answer(allowed=used)).allowed == left


def test_a_roll_gets_only_the_modifiers_that_were_ruled_for_it():
    rulings = UPHOLD, replace(UPHOLD, modifier=2), replace(UPHOLD, roll=2, modifier=3)
    ledger = ledger_of(NEUTRAL, *(e.Ruled((), ruling) for ruling in rulings))
    assert [modifier.value for modifier in ledger.corrections(1)] == [2]
