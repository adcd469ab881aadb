"""How an order set is read and joins a plan, in the duel with the US to move in turn 2."""

import pytest

from pbem import Refused
from pbem.core.errors import OrderError
from pbem.core.events import Plan
from pbem.core.lines import Guard, Line, Note
from pbem.core.orders import limits
from pbem.core.orders.intake import receive
from pbem.core.orders.planner import Planner
from pbem.core.orders.reader import read_orders
from tests.sixth_fleet.harness import play


@pytest.fixture(scope="module")
def match():
    """Shared: only to be looked at."""
    return play("US 0626 Deyo Wnwrt Nimtz F14", "SO 0630 Kirov").match


def read(match, text):
    return read_orders(text, match.game.language, match.state, "us", 2, ["press"])


def planned(match, *texts, owed=True):
    planner = Planner(match.game.language, Plan("us"))
    for sent, text in enumerate(texts, 1):
        orders = read(match, text)
        assert not orders.errors
        receive(planner, orders, match.state, match.questions["us"], owed, sent)
    return planner


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("if night\nstanding all ask\nendif", "`standing` takes effect at once"),
        ("if night\nwithdraw\nendif", "`withdraw` takes effect at once"),
        ("if night\npress Hello\nendif", "`press` takes effect at once"),
        ("withdraw if night", "takes effect at once"),
        ("repeat segment surface", "`segment` cannot repeat"),
        ("repeat engage", "`engage` cannot repeat"),
        ("turn 1", "turn 1 is past"),
        ("turn 4\nturn 3", "turn 3 is past"),
        ("if night\nelse\nelse\nendif", "already has an `else`"),
        ("else", "`else` has no `if`"),
        ("endif", "`endif` has no `if`"),
        ("if frobnicated\npass\nendif", "is not a condition"),
        ("if " + " or ".join(["night"] * 13) + ": pass", "the limit of 12"),
        ("if " + "not " * 49 + "night: pass", "limit of 200 characters"),
        ("move" + " 0626" * 200, "limit of 1000 characters"),
        ("pass until turn 2", "from 3"),
        ("pass 0 turns", "from 1"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_line_is_the_only_error(match, text, cause):
    (error,) = read(match, text).errors
    assert cause in str(error)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("orders\npass\nend\norders\npass\nend", 'line 4, "orders": unreadable: a second block'),
        (("pass" + " " * 996 + "\n") * 64, "64,064 bytes of orders"),
        (("#" * 1000 + "\n") * 16 + "#", "16,001 bytes of press"),
        (("press " + "\xe9" * 900 + "\n") * 9, "16,245 bytes of press"),
        ("pass; pass; pass\n" * 667, "2,001 orders"),
        ("standing all ask\n" * 201, "201 standing orders"),
        ("endif\n" * 99, "and 1 more$"),
    ],
    ids=lambda value: value[:20],
)
def test_a_set_past_a_limit_is_refused_whole(match, text, cause):
    with pytest.raises(Refused, match=cause):
        read(match, text)


@pytest.mark.parametrize(
    "text",
    [
        "orders\n" + "\n" * 1999 + "pass\nend",
        "pass".ljust(2000),
        "pass\nend\n# a comment",
        "if night\n" * 10 + "pass\n" + "end if\n" * 10,
        "if " + " or ".join(["night"] * 12) + ": pass",
    ],
    ids=lambda value: value[:20],
)
def test_a_set_may_reach_the_limits(match, text):
    orders = read(match, text)
    assert ([line.text for line in orders.lines], orders.errors) == (["pass"], [])


@pytest.mark.parametrize(
    ("text", "turn", "until"),
    [
        ("pass this segment please", 0, ""),
        ("pass the rest of my turn", 0, "3"),
        ("pass until next turn", 0, "3"),
        ("pass for the rest of the game", 0, "999"),
        ("pass till turn 3", 0, "3"),
        ("pass for 2 turns", 0, "4"),
        ("pass until Attacked", 0, "something happens"),
        ("pass until night", 0, "night"),
        ("turn 2 PM orders\npass", 2, ""),
        ("next turn\nnext turn: pass turn", 4, "5"),
        ("1) pass", 0, ""),
    ],
)
def test_when_a_pass_begins_and_ends(match, text, turn, until):
    assert [(line.turn, line.until) for line in read(match, text).lines] == [(turn, until)]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("not not quiet", True),
        ("quiet and not quiet", False),
        ("not quiet or quiet", True),
        ("quiet or quiet and not quiet", True),
        ("not quiet and quiet or not quiet", False),
    ],
)
def test_and_binds_more_tightly_than_or(match, condition, holds):
    assert match.game.language.condition(condition, match.state, "us")(None) == holds


@pytest.mark.parametrize(("lines", "cause"), [(["halt"], "does not answer"), ([], "no answer")])
def test_a_logged_answer_must_be_to_its_question(match, lines, cause):
    with pytest.raises(OrderError, match=cause):
        match.game.language.answer(match.questions["us"], lines)


@pytest.mark.parametrize(
    ("lines", "standing", "cause"),
    [
        ([Line(1, "halt", "")] * 2001, (), "2,001 orders pending"),
        ([Line(1, "pass", "x" * 64_000, seen=("x",))], (), "64,001 characters pending"),
        ([Line(1, "", "", guards=(Guard(1, "x" * 8001, True),))] * 2, (), "8,001 characters of c"),
        ([], ("x",) * 201, "201 standing orders"),
        ([], ("x" * 8001,), "8,001 characters of standing"),
    ],
)
def test_what_a_side_has_on_order_is_limited(lines, standing, cause):
    limits.check_pending([Line(1, "halt", "x" * 32)] * 2000, ("x" * 40,) * 200)
    with pytest.raises(Refused, match=cause):
        limits.check_pending(lines, standing)


AIR, SURFACE, CAP = "segment air", "segment surface", "cap F14"


@pytest.mark.parametrize(
    ("sets", "owed", "pending"),
    [
        ([f"{CAP}\n{AIR}", SURFACE], True, [CAP, SURFACE]),
        ([f"{CAP}\n{AIR}", SURFACE], False, [SURFACE]),
        ([f"repeat {CAP}\n{AIR}", SURFACE], False, [CAP, SURFACE]),
        ([f"{CAP}\n{AIR}", "standing all ask"], False, [CAP, AIR]),
        ([f"{CAP}\n{AIR}", "cap none"], True, [AIR, "cap none"]),
        ([f"repeat {CAP}", "cap none"], True, [CAP, "cap none"]),
        ([f"{CAP}\n{AIR}", "withdraw cap"], True, [AIR]),
        ([f"{CAP}\n{AIR}", "withdraw move"], True, [CAP]),
        ([f"repeat {CAP}\n{AIR}", "withdraw"], True, []),
    ],
)
def test_new_orders_replace_only_those_of_their_kind(match, sets, owed, pending):
    assert [line.text for line in planned(match, *sets, owed=owed).lines] == pending


@pytest.mark.parametrize(
    ("sets", "held"),
    [
        ([AIR, "withdraw"], True),
        ([AIR, "withdraw cap"], False),
        ([CAP, "withdraw"], False),
        ([AIR, "withdraw", SURFACE], False),
    ],
)
def test_withdrawing_a_segment_s_orders_keeps_it_open(match, sets, held):
    assert planned(match, *sets).held == held


def test_the_conditions_of_two_sets_are_tested_apart(match):
    one, other = planned(match, f"if night: {CAP}", f"if night: {AIR}").lines
    assert one.guards != other.guards


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("cap ask", "cap never", False),
        ("cap ask if night", "cap never", False),
        ("cap ask if night", "cap never if night", False),
        ("cap ask", "all auto", False),
        ("cap ask", "cap never if night", True),
        ("cap ask if night", "cap never unless night", True),
        ("cap ask", "restack ask", True),
        ("all ask", "cap never", True),
        ("restack Deyo ask", "restack auto", True),
        ("skipped never", "all ask", True),
    ],
)
def test_a_standing_order_replaces_only_those_that_it_always_overrules(match, old, new, kept):
    standing = planned(match, f"standing {old}", f"standing {new}").standing
    assert standing == ((old, new) if kept else (new,))


@pytest.mark.parametrize(("skipped", "last"), [(200, "halt"), (203, "3 more")])
def test_a_report_lists_all_that_was_done_but_not_all_that_was_not(match, skipped, last):
    notes = (*[Note("skipped", "move")] * skipped, Note("done", "halt"))
    listed = Planner(match.game.language, Plan("us", notes=notes)).plan().notes
    assert (listed[200].fate, listed[-1].text) == ("done", last)


@pytest.mark.parametrize(
    "text",
    [
        ("pass".ljust(999) + "\n") * 64,
        ("#" * 1000 + "\n") * 16,
        "pass; pass\n" * 1000,
        "standing all ask\n" * 200,
        "if " + "not " * 48 + "is night: pass",
        "move" + " 0626" * 198 + "  0626",
    ],
    ids=["bytes", "free text", "orders", "standing orders", "a condition", "one order"],
)
def test_a_set_may_reach_each_limit_of_size(match, text):
    assert not read(match, text).errors


@pytest.mark.parametrize(
    ("text", "cause"),
    [("pass".ljust(2001), "line 1 is longer"), ("\ufeff" + "\n" * 2003, "have 2,003 lines")],
    ids=["a line", "lines"],
)
def test_one_character_or_line_too_many_is_refused(match, text, cause):
    with pytest.raises(Refused, match=cause):
        read(match, text)


def test_forty_faulty_lines_do_not_end_the_reading(match):
    assert len(read(match, "endif\n" * 40 + "pass").lines) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("withdraw cap zzqx", "zzqx"),
        ("stop zzqx", "zzqx"),
        ("turn 3 zzqx", "zzqx"),
        ("next zzqx", "zzqx"),
        ("turn 0", "from 1"),
        ("pass until turn 4 zzqx", "zzqx"),
        ("pass until zzqx", "not a condition"),
        ("pass the zzqx", "cannot read"),
        ("if night zzqx: pass", "zzqx"),
        ("standing all ask zzqx", "zzqx"),
        ("standing all never", "not ask or auto"),
        ("standing all ask if zzqx", "not a condition"),
        ("standing skipped ask zzqx", "write `standing skipped ask|auto|never`"),
        ("if zzqx\npass", "not a condition"),
        ("if night\n" * 11 + "endif\n" * 10, "limit of 10"),
        ("if night: halt\nelse halt\nelse halt", "`else` has no `if`"),
        ("activate Deyo\nhalt\nelse halt", "`else` has no `if`"),
        ("activate Deyo\nhalt if night halt", "the order before it, or for the one after"),
        ("satellite Kirov", "which this game lacks"),
    ],
    ids=lambda value: value[:30],
)
def test_no_word_of_a_line_is_passed_over(match, text, cause):
    (error,) = read(match, text).errors
    assert cause in str(error)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("if zzqx\npass\nendif\npass turn", ["pass until turn 3"]),
        ("segment surface\nactivate Zzqx\nhalt\ncap F14", ["segment surface", "cap F14"]),
        ("segment zzqx\nactivate Deyo\nsegment air", ["segment air"]),
        ("segment surface\nzzqx\nhalt\nactivate Deyo", ["segment surface", "activate Deyo"]),
        ("pass # for now; cap F14", ["pass"]),
        ("satellite none", ["satellite none"]),
    ],
)
def test_what_rests_on_a_faulty_line_or_stands_in_a_comment_is_set_aside(match, text, kept):
    assert [line.text for line in read(match, text).lines] == kept


@pytest.mark.parametrize(("faulty", "unsure"), [("cap Zzqx", True), ("activate Zzqx", False)])
def test_the_other_lines_may_rest_on_a_faulty_routine_order(match, faulty, unsure):
    assert read(match, f"segment air\n{faulty}").lines[0].unsure == unsure


@pytest.mark.parametrize("scope", ["all Kirov", "restack Deyo Kirov"])
def test_a_standing_order_that_can_act_for_some_of_its_units_is_taken(match, scope):
    assert read(match, f"standing {scope} ask").standing == [f"{scope} ask"]


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("pass", True),
        (f"{CAP}\npass", True),
        ("if night: pass", False),
        ("turn 3\npass", False),
        ("pass until night", False),
        (f"{AIR}\npass", False),
    ],
)
def test_only_a_plain_pass_before_any_answer_stands_for_the_default(match, text, spelled):
    assert (planned(match, text).lines[-1].verb == "segment") == spelled


@pytest.mark.parametrize(
    ("text", "flags", "later_kept"),
    [
        ("activate Deyo", {"held": True, "offered": True}, True),
        ("activate Deyo", {"held": True}, False),
        ("activate Deyo", {"offered": True}, False),
        (f"{SURFACE}\nactivate Deyo", {"held": True, "offered": True}, False),
        ("turn 3\nactivate Deyo", {"held": True, "offered": True}, False),
        ("activate Deyo\npass", {"held": True, "offered": True}, False),
    ],
)
def test_only_a_mere_amendment_of_offered_lines_keeps_the_later_segments(text, flags, later_kept):
    match = play("US 0626 Deyo", "SO 0630 Kirov", us=f"{SURFACE}; stop").match
    later = Line(1, "segment", AIR)
    planner = Planner(match.game.language, Plan("us", (later,), stale=True, **flags))
    receive(planner, read(match, text), match.state, match.questions["us"], True, 2)
    assert (planner.lines[-1] == later, planner.held, planner.stale) == (later_kept, False, False)


def test_the_held_back_part_of_an_order_outlives_new_orders_and_goes_without_a_note(match):
    rider = Line(1, "targets", "targets Kirov", rider=True)
    planner = Planner(match.game.language, Plan("us", (rider,)))
    receive(planner, read(match, CAP), match.state, None, False, 2)
    assert planner.lines[0] == rider
    receive(planner, read(match, "withdraw"), match.state, None, False, 3)
    assert (planner.lines, [note.text for note in planner.notes]) == ([], [CAP])


def test_orders_that_are_added_to_the_pending_ones_count_with_them(match):
    planner = Planner(match.game.language, Plan("us", (Line(1, "halt", "halt"),) * 2000))
    with pytest.raises(Refused, match="2,001 orders pending"):
        receive(planner, read(match, CAP), match.state, None, True, 2)
