"""The host's controls and the players' requests, decided in memory. Both sides owe an answer."""

import pytest
from msgspec.structs import replace

from pbem import Refused
from pbem.core import events as e
from pbem.core.errors import OrderError
from pbem.referee import audit
from pbem.referee.decide import inputs, limits, rulings
from pbem.referee.decide.orders import OutOfDate, is_stale
from pbem.referee.decide.timetable import timetable
from pbem.referee.keys import INVITED
from tests.audit.forgery import resigned, verdict_on
from tests.audit.in_memory import Game
from tests.audit.logs import after, arranged, arrival

BEGUN = "us: pass", "soviet: pass"  # Roll 1 gives the US the move.
FILE = f"file a.vlog 1 sha256:{0:064}"
AMEND = "us: amend Kirov defense 9 because x"
CROWD = ", ".join(f"p{n}@example.org" for n in range(8))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["archive"], "duel is not over"),
        (["end", "pause"], "duel is over"),
        (["end\npause"], "duel is over"),
        (["us: resign\npause"], "duel is over"),
        (["us: resign\nresign"], "the game is over"),
        (["soviet: draw", "us: draw\nresign"], "the game is over"),
        (["soviet: draw", "us: resign\ndraw"], "duel is over"),
        (["us: draw\nresign", "soviet: draw"], "duel is over"),
        (["end", "us: pass"], "duel is over"),
        (["end now"], "cannot read 'now'"),
        (["forfeit us now"], "cannot read 'now'"),
        (["end", "archive now"], "cannot read 'now'"),
        (["silence pause now"], "cannot read 'now'"),
        (["handover off now"], "cannot read 'now'"),
        (["us: pause now"], "cannot read 'now'"),
        (["pause", "resume now"], "cannot read 'now'"),
        (["us: paper a4 now"], "cannot read 'now'"),
        (["us: resign now"], "cannot read 'now'"),
        (["us: draw now"], "cannot read 'now'"),
        (["us: status now"], "cannot read 'now'"),
        (["us: check now"], "cannot read 'now'"),
        (["us: export now"], "cannot read 'now'"),
        (["us: board off now"], "cannot read 'now'"),
        (["us: rule accept now"], "cannot read 'now'"),
        ([*BEGUN, "us: audit 1 now"], "cannot read 'now'"),
        ([*BEGUN, "us: audit 0"], "from 1"),
        ([*BEGUN, "us: dispute 1 now because x"], "cannot read 'now'"),
        ([*BEGUN, "us: rule uphold 1 now because x"], "cannot read 'now'"),
        ([*BEGUN, "us: rule replay 1 now because x"], "cannot read 'now'"),
        ([*BEGUN, "us: rule rewind roll 1 now because x"], "cannot read 'now'"),
        ([*BEGUN, "us: rule modify 1 +1 now because x"], "cannot read 'now'"),
        (["us: amend option logistics on now because x"], "cannot read 'now'"),
        (["us: amend hexside 0626 W closed now because x"], "cannot read 'now'"),
        (["us: pass", "extend us 1 day"], "us owes nothing now"),
        (["extend us 365 days", "extend us 1h"], "a year at most"),
        (["pause", "pause"], "already paused"),
        (["us: pause", "soviet: pause"], "already paused"),
        (["allowance 2 days", "us: pause", "soviet: pause"], "already paused"),
        (["allowance none", "us: pause"], "no allowance"),
        (["resume"], "not paused"),
        (["pause", "us: resume"], "only the host can resume"),
        (["us: pause", "pause", "us: resume"], "only the host can resume"),
        (["us: vacation 1441 hours"], "next 60 days"),
        (["away us 61 days"], "next 60 days"),
        (["us: vacation until 2027-01-03"], "next 60 days"),
        (["vacation us until 2028-01-04"], "next 365 days"),
        (["allowance 2 days", "us: pause", "soviet: vacation 1 day"], "the game is paused"),
        (["allowance 50 hours", "us: vacation 51 hours"], "2 days and 2 hours of allowance"),
        (["address us built-in"], "that is not an address"),
        (["address us nobody"], "not an e-mail address"),
        ([f"address us {CROWD}, p8@example.org"], "at most 8 people"),
        (["handover off", "us: replace a@example.org"], "only the host can move a seat"),
        (["handover off", "us: replace built-in"], "only the host can move a seat"),
        ([f"address us {CROWD}", "us: address a@example.org"], "only your own address"),
        (["watch a@example.org", "watch A@example.org"], "already watching"),
        (["watch a@example.org", "unwatch b@example.org"], "b@example.org is not watching"),
        (["watch nobody"], "not an e-mail address"),
        (["us: " + "status\n" * 51], "can hold 50 questions"),
        (["us: amend option logistics off because x"], "logistics is already off"),
        ([AMEND, "soviet: rule accept", AMEND], "already so"),
        (["us: amend hexside 9090 W closed because x"], "not on the map"),
        (["us: amend units US defense 9 because x"], "that could be"),
        (["us: amend units P3 defense 9 because x"], "could be `units .. P3.*` or `units .. P3"),
        (["us: amend Kirov source owner because x"], "names no cell"),
        (["us: rule move because " + "x" * 501], "at most 500 characters"),
        (["us: rule allow frobnicate because x"], "no order 'frobnicate'"),
    ],
    ids=lambda value: str(value)[:60],
)
def test_the_last_of_these_lines_is_refused(game, lines, cause):
    game.hear(*lines[:-1]).refuses(lines[-1], cause)


@pytest.mark.parametrize(
    ("lines", "what", "hours", "value"),
    [
        (["deadline Off"], "pace", 0, ""),
        (["deadline none"], "pace", 0, ""),
        (["grace 2 days"], "grace", 48, ""),
        (["allowance 0"], "allowance", 0, ""),
        (["allowance Unlimited"], "allowance", 0, "unlimited"),
        (["end\narchive"], "archive", 0, ""),
        (["extend us 365 days"], "extend", 8760, ""),
        (["allowance 1h", "us: pause"], "pause", 1, ""),
        (["allowance 1h", "pause"], "pause", 0, ""),
        (["allowance 1h", "us: pause", "soviet: resume"], "resume", 0, ""),
        (["us: vacation for 60 days"], "vacation", 0, after(1440).isoformat()),
        (["allowance 5h", "us: vacation 5h"], "vacation", 0, after(5).isoformat()),
        (["allowance 1h", "us: pause", "vacation us 61d"], "vacation", 0, after(1464).isoformat()),
        (["us: vacation over"], "vacation", 0, ""),
        (["timezone us Tokyo", "us: vacation 1h"], "vacation", 0, "2027-01-04T22:00:00+09:00"),
        (["us: paper Letter"], "paper", 0, "letter"),
        (["handover off", "us: address"], "key", 0, ""),
        (["handover off", f"address us {CROWD}"], "address", 0, ""),
        (["handover off", "handover on", "us: replace <a@example.org>"], "invite", 0, "replace"),
        (["us: replace built-in"], "replace", 0, "built-in"),
        (["us: draw", "us: draw off"], "no draw", 0, ""),
    ],
    ids=lambda value: str(value)[:60],
)
def test_the_last_of_these_lines_is_logged(game, lines, what, hours, value):
    event = game.hear(*lines).last(e.Arranged)
    assert (event.what, event.hours, event.value) == (what, hours, value)


@pytest.mark.parametrize(
    ("lines", "winner"),
    [(["forfeit us"], "soviet"), (["soviet: resign"], "us"), (["end"], None)],
)
def test_a_game_is_ended_off_the_board(game, lines, winner):
    assert game.hear(*lines).match.ledger.ending.winner == winner


def test_fifty_questions_are_answered_and_press_is_not_among_them(game):
    game.hear("us: " + "pending\n" * 50 + "press Hello")
    assert [query.word for query in game.decision.queries].count("pending") == 50


def test_the_observers_are_limited_and_bring_no_report(game):
    game.hear("\n".join(f"watch fan{n}@example.org" for n in range(50)))
    assert (len(game.keys.observers), game.decision.reported) == (50, set())
    game.refuses("watch late@example.org", "limit is 50 observers")
    assert not game.hear("end", "archive").decision.reported


@pytest.mark.parametrize("logged", [arranged("draw"), arranged("paper", side="allies")])
def test_a_logged_control_must_be_one_that_the_host_has(game, logged):
    with pytest.raises(OrderError, match="no control of the host's"):
        game.take(inputs.Controls((logged,)))


def test_only_those_who_leave_a_seat_are_told_so(game):
    game.hear("address us us@example.org, pal@example.org", "address us PAL@example.org")
    assert game.letters() == [("us", "us@example.org")]


@pytest.mark.parametrize("input", [inputs.Restore(), inputs.Controls(("address us",))])
def test_new_reply_keys_end_an_invitation(game, input):
    game.hear("us: address a@example.org")
    assert game.letters() == [(INVITED + "us", "")]
    with pytest.raises(Refused, match="no change of address is waiting"):
        game.take(input).take(inputs.Confirm("us"))


def test_a_playing_host_can_renew_the_opponent_s_key_but_not_its_address(session):
    game = Game(session, host_plays="us")
    game.refuses("address soviet me@example.org", "only soviet can move that seat")
    assert game.hear("address soviet").keys.code("soviet", 1) != session.keys.code("soviet", 1)


@pytest.mark.parametrize("lines", [("resign",), ("rule decline", "resign"), ()])
def test_the_host_can_only_rule_in_another_s_name(game, lines):
    with pytest.raises(Refused, match="only a ruling in another's name"):
        game.take(inputs.Requests("us", lines))


def test_a_playing_host_cannot_switch_off_standing_orders(session):
    with pytest.raises(Refused, match="cannot switch off standing orders"):
        Game(session, host_plays="us").take(inputs.Orders("us", "pass", strict=True))


@pytest.mark.parametrize(("plays", "letters"), [("", [("host", "")]), ("us", [])])
def test_only_a_neutral_host_is_sent_a_dispute(session, plays, letters):
    game = Game(session, host_plays=plays).hear("us: pass\npress Your move").mail("soviet", "pass")
    assert game.mail("soviet", "dispute 1 because it looked odd").letters() == letters


@pytest.mark.parametrize(
    ("policy", "what"), [("pause", "silent"), ("built-in", "stand-in"), ("forfeit", "defaulted")]
)
def test_silence_has_its_effect_only_when_the_grace_has_run_out(game, policy, what):
    game.hear(f"deadline 10h\ngrace 5h\nsilence {policy}").now = after(14.99)
    with pytest.raises(Refused, match="has not run out"):
        game.take(inputs.Silence("us"))
    game.now = after(15)
    assert game.take(inputs.Silence("us")).last(e.Arranged).what == what
    assert getattr(game.match.ledger.ending, "winner", "") == "soviet" * (policy == "forfeit")


@pytest.mark.parametrize(("lines", "pace"), [([], 168), (["replace us built-in"], 0)])
def test_only_a_game_of_two_people_has_a_deadline_unasked(game, lines, pace):
    assert timetable(game.hear(*lines).match, game.keys).pace == pace


def test_a_restore_starts_every_clock_again(game):
    game.now, game.keys = after(30), replace(game.keys, restored=True)
    game.take(inputs.Restore())
    assert timetable(game.match, game.keys).times("us").late == after(30 + 168)


@pytest.mark.parametrize("text", ["pass", "word mine", "frobnicate", "standing all ask"])
def test_a_move_needs_a_report_since_which_nothing_was_played(game, text):
    with pytest.raises(OutOfDate):
        game.hear(*BEGUN).mail("us", text, report=1)


def test_a_check_or_press_needs_no_fresh_report(game):
    length = len(game.hear(*BEGUN).match.events)
    assert len(game.mail("us", "check\npass", report=1).match.events) == length
    assert game.mail("us", "press Hello", report=1).last(e.Press).text == "Hello"
    assert is_stale(game.match, "us", 99) and is_stale(game.match, "us", 0)


@pytest.mark.parametrize("text", ["rule accept", "replace built-in"])
def test_consent_and_a_handover_need_the_latest_report(game, text):
    with pytest.raises(OutOfDate, match="latest report"):
        game.hear("soviet: rule move because x").mail("us", text, report=1)


@pytest.mark.parametrize(
    "text", ["press Hi", "paper a4", "dispute 1 because x", "rule move because x", FILE]
)
def test_every_kind_of_talk_counts_for_a_day(game, monkeypatch, text):
    monkeypatch.setattr(limits, "MOST_TALK", 1)
    game.hear(*BEGUN).mail("soviet", "standing all ask").mail("us", text).mail("soviet", text)
    game.now = after(23.99)
    with pytest.raises(Refused, match="limit is 1 messages"):
        game.mail("soviet", "press Again")
    game.now = after(24)
    assert game.mail("soviet", "press Again").last(e.Press).text == "Again"


def test_the_rulings_of_a_game_are_limited(game, monkeypatch):
    monkeypatch.setattr(rulings, "MOST_RULINGS", 1)
    game.hear("us: rule move because " + "x" * 500, "soviet: rule accept")
    game.refuses("us: rule move because x", "limit is 1 rulings")


def test_a_void_roll_takes_no_ruling(game):
    game.hear(*BEGUN, "us: rule rewind roll 1 because x", "soviet: rule accept")
    game.refuses("us: rule uphold 1 because x", "roll 1 is already void")


def test_after_a_resignation_a_roll_can_be_upheld_but_not_undone(game):
    game.hear(*BEGUN, "us: resign").refuses("us: rule rewind roll 1 because x", "game is over")
    assert game.hear("us: rule uphold 1 because x").last(e.Proposed).ruling.roll == 1


def test_a_game_that_was_resigned_beside_a_rewind_keeps_no_secret(game, session):
    game.hear(*BEGUN, "us: rule rewind roll 1 because x", "soviet: resign\nrule accept")
    assert game.match.over
    copy = audit.read(resigned(session, game.match.events, "soviet"))
    assert "is no secret" in audit.verify(copy).first_fault.why


@pytest.mark.parametrize("named", ["", "Soviet: "])
def test_an_allowed_order_is_the_proposer_s_unless_a_side_is_named(game, named):
    ruling = rulings.read(game.match, "us", f"allow {named}halt, BECAUSE it  is so.")
    assert ruling == e.Ruling("allow", "halt", "it is so", side="soviet" if named else "us")


def test_a_ruling_that_the_rules_cannot_go_on_from_is_refused(game, monkeypatch):
    monkeypatch.setattr(rulings._Trial, "run", lambda trial: {}["lost"])
    game.refuses("us: rule correct Kirov sunk because x", "play could not go on")


def test_a_game_of_newer_rules_is_not_played_on(session):
    Game(session, rules=session.match.game.rules + 1).refuses("us: pass", "a newer pbem")


def test_a_side_with_no_deadline_cannot_be_defaulted(game):
    game.hear("deadline off").now = after(9999)
    with pytest.raises(Refused, match="has not run out"):
        game.take(inputs.Silence("us"))


def test_an_option_that_is_on_cannot_be_switched_on(session):
    game = Game(session, options=("logistics",))
    game.refuses("us: amend option logistics on because x", "logistics is already on")


@pytest.mark.parametrize("text", ["Kirov Defense to 9", "units so kirov defense +9"])
def test_an_amendment_says_what_it_changes(game, text):
    ruling = rulings.read(game.match, "us", f"amend {text} because x")
    assert ruling.text.startswith("units SO Kirov CG defense to 9 (was ")
    assert {cell.column for cell in ruling.cells} == {"defense", "source"}


def test_secret_orders_bring_a_report_only_to_their_sender_and_a_question_none(game):
    assert game.hear("us: standing all ask").decision.reported == {"us"}
    assert game.hear("us: status").decision.reported == set()


@pytest.mark.parametrize(
    ("acts", "cause"),
    [
        ([arrival("us"), e.OrdersSealed("us", "status")], "no order or control leads to it"),
        ([arranged("vacation", side="us", value="?")], "those hours or that value"),
        ([arranged("pause", side="us")], "that is no control of the host's"),
        ([arranged("vacation")], "that is no control of the host's"),
    ],
)
def test_an_adjudication_that_the_referee_would_not_make_fails(session, acts, cause):
    *_, us, soviet, end = events = session.match.events
    fault = verdict_on(session, [*events, *acts, us, soviet, end]).first_fault
    assert fault.event == len(events) + 1 and cause in fault.why


def test_an_adjudication_that_breaks_the_referee_fails(session):
    *_, us, soviet, end = events = session.match.events
    timeless = replace(end, at="?")
    fault = verdict_on(session, [*events, arranged("pause"), us, soviet, timeless]).first_fault
    assert fault.event == len(events) + 1 and "the rules cannot run here" in fault.why


def test_what_comes_before_a_break_in_the_chain_is_checked_but_not_passed(session):
    copy = audit.read(session.export() + b"a garbled line")
    assert audit.verify(copy).levels == {"chain": "failed"} | dict.fromkeys(
        ("dice", "rules", "orders"), "unchecked"
    )


def test_only_an_event_that_the_game_has_can_be_looked_at(game):
    for number in (0, len(game.match.events) + 1):
        with pytest.raises(Refused, match=f"no event {number}"):
            game.match.at(number)
    assert len(game.match.at(1).events) == 1


@pytest.mark.parametrize("lines", [(), ("us: address",)])
def test_a_host_cannot_take_a_seat_by_an_invitation_that_was_cancelled(session, game, lines):
    invitations = game.hear("us: replace a@example.org").keys.invitations
    game.hear(*lines).keys.invitations = invitations
    fault = verdict_on(session, game.take(inputs.Confirm("us")).match.events).first_fault
    assert "no change of address is waiting" in fault.why if lines else not fault
