"""Whom and what each of the referee's refusals applies to, and the neighbour that it lets by."""

from contextlib import nullcontext

import pytest

from pbem import Refused
from pbem.core import events as e
from pbem.core.errors import OrderError
from pbem.referee.decide import inputs, limits, playing_host, rulings, spans
from pbem.referee.decide.orders import OutOfDate, is_stale
from pbem.referee.keys import INVITED, new_keys
from tests.audit.in_memory import Game
from tests.audit.logs import NEUTRAL, NOON, PLAYING, TABLE, after, arranged, arrival, end, ledger_of
from tests.audit.test_controls import BEGUN

ACCEPT = "soviet: rule accept"
SHARE = "address us us@example.org, pal@example.org"
ME, YOU = "me@example.org", "you@example.org"


def refusal(cause):
    """With no cause, nothing may be refused."""
    return pytest.raises((Refused, OrderError), match=cause) if cause else nullcontext()


def seated(*addresses):
    return new_keys(dict(zip(("us", "soviet"), addresses, strict=False)), None)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["extend us 365 days", "extend soviet 365 days"], ""),
        (["extend us 364 days", "soviet: deadline +1 day"], ""),
        (["extend us 364 days", "soviet: deadline +25h"], "a year at most"),
        (["us: pass", "extend soviet 1 day"], ""),
        (["pause", "resume"], ""),
        (["pause", "us: pause"], "already paused"),
        (["us: pause", "us: pause"], "already paused"),
        (["us: pause", "soviet: resume"], ""),
        (["us: vacation 1 day", "us: resume"], "not paused"),
        (["us: vacation 1 day", "soviet: pause"], ""),
        (["allowance none", "pause"], ""),
        (["vacation us 365 days"], ""),
        (["allowance 1h", "away us 2h"], "0 days and 1 hours"),
        (["allowance 1h", "us: pause", "away soviet 1h"], "the game is paused"),
        (["allowance 1h", "us: pause", "soviet: vacation off"], ""),
        ([SHARE, "us: replace built-in"], "only the host can give a shared seat"),
        ([SHARE, "soviet: replace built-in"], ""),
        ([SHARE, "replace us built-in"], ""),
        (["us: address a@example.org, b@example.org"], "to one other"),
        (["us: address built-in-easy"], "that is not an address"),
        (["watch a@example.org\nwatch b@example.org", "watch b@example.org"], "already watching"),
        (["watch a@example.org\nwatch b@example.org", "unwatch B@example.org"], ""),
        (["watch us@example.org"], ""),
        ([*(f"us: address a{n}@example.org" for n in range(3)), f"soviet: address {ME}"], ""),
        (["us: " + "export\n" * 10], ""),
        (["us: " + "pending\n" * 10 + "export"], ""),
        ([*BEGUN, "us: " + "audit 1\n" * 10 + "export"], "can ask for 10 files"),
        (["us: " + "paper a4\n" * 26 + "pending\n" * 25], "can hold 50"),
        (["us: # nothing yet"], "there are no orders"),
        ([f"us: file {'a' * 60} {'9' * 9} sha256:{0:064}"], ""),
        ([f"us: file {'a' * 61} 1 sha256:{0:064}"], "writes this line itself"),
        ([f"us: file a {'9' * 10} sha256:{0:064}"], "writes this line itself"),
        (["us: press Hello\nrule move because x"], ""),
        (["us: rule move because ."], "reason is missing"),
        (["us: rule move because x", "us: rule decline"], ""),
        (["us: rule move because x", "replace soviet built-in", "us: rule accept"], ""),
        (["us: rule move because x", *BEGUN, ACCEPT], "lapsed when play went on"),
        (["soviet: rule move because x", "us: rule accept\nstanding all ask"], "no orders beside"),
        (["soviet: rule move because x", "us: rule decline\npass"], ""),
        (["soviet: rule move because x", "us: rule accept\npress Agreed"], ""),
        (["replace us built-in", "us: draw"], ""),
        (["us: resign", "us: rule move because x"], "the game is over"),
        (["us: resign", "us: standing all ask"], "duel is over"),
        (["us: resign", "us: press Well played"], ""),
    ],
    ids=lambda value: str(value)[-60:],
)
def test_the_last_of_these_lines_is_refused_only_for_its_cause(game, lines, cause):
    game.hear(*lines[:-1])
    with refusal(cause):
        game.hear(lines[-1])


@pytest.mark.parametrize(
    ("hours", "line", "cause"),
    [
        (1.99, "soviet: resume", ""),
        (1.99, "soviet: pause", "already paused"),
        (2, "soviet: resume", "not paused"),
        (2, "soviet: pause", ""),
        (2, "soviet: vacation 2h", ""),
        (2, "us: pause", "no allowance"),
        (2, "away us 1h", "0 days and 0 hours"),
    ],
)
def test_a_timed_pause_ends_by_itself_and_spends_only_its_side_s_allowance(
    game, hours, line, cause
):
    game.hear("allowance 2h", "us: pause").now = after(hours)
    with refusal(cause):
        game.hear(line)


def test_only_the_side_whose_own_time_has_run_out_is_silent_and_a_player_may_resume(game):
    game.hear("deadline 1h\ngrace 1h\nextend us 1h").now = after(2)
    with refusal("time of us has not run out"):
        game.take(inputs.Silence("us"))
    assert game.take(inputs.Silence("soviet")).hear("us: resume").last(e.Arranged).what == "resume"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0h", "from an hour to a year"),
        ("1h", ""),
        ("8760h", ""),
        ("8761h", "from an hour to a year"),
        ("53 weeks", "from an hour to a year"),
        ("3 days or so", "not a length of time"),
        ("-3 days", "not a length of time"),
    ],
)
def test_a_length_of_time_is_from_an_hour_to_a_year(text, cause):
    with refusal(cause):
        spans.hours_in(text)


def test_a_vacation_that_cannot_be_read_is_told_its_own_forms():
    with refusal("cannot read '3 days or so'"):
        spans.end_of("3 days or so", NOON)


@pytest.mark.parametrize(
    "lines",
    [
        "deadline 1h\ngrace 1h\nsilence pause\nallowance 1h\nextend us 1h\npause\nresume",
        f"vacation us 1h\ntimezone us UTC\npaper soviet a4\nhandover off\nwatch {ME}",
        f"address us {ME}\nreplace soviet {YOU}\nreplace us built-in\nend\narchive",
        "forfeit us",
    ],
)
def test_every_control_of_the_host_s_can_be_taken_from_the_log(session, lines):
    def controls(game):
        return [event for event in game.match.events if isinstance(event, e.Arranged)]

    logged = controls(Game(session).hear(lines))
    assert controls(Game(session).take(inputs.Controls(tuple(logged)))) == logged


@pytest.mark.parametrize("what", ["key", "invite", "board", "stand-in", "silent", "defaulted"])
def test_what_a_player_or_the_clock_arranges_is_no_control_of_the_host_s(game, what):
    with refusal("no control of the host's"):
        game.take(inputs.Controls((arranged(what, side="us"),)))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("us: press Hi", "passed the limit"),
        ("us: pass\npress Hi", "passed the limit"),
        ("us: resign\npress " + "x" * 1000, "passed the limit"),
        ("us: press Farewell\nresign", ""),
        ("soviet: press " + "x" * 1000, ""),
    ],
    ids=lambda value: value[:30],
)
def test_a_side_past_its_share_of_the_log_can_only_move_or_resign(game, monkeypatch, line, cause):
    monkeypatch.setattr(limits, "SHARE", 4)
    game.hear("us: press Hello")
    with refusal(cause):
        game.hear(line)


def test_a_side_that_has_talked_its_fill_can_still_move_and_talk_again_after_play(
    game, monkeypatch
):
    monkeypatch.setattr(limits, "MOST_TALK", 1)
    game.mail("us", "press One")
    with refusal("limit is 1 messages"):
        game.mail("us", "press Two")
    game.hear("us: press Typed at the terminal").mail("us", "pass").mail("soviet", "pass")
    assert game.mail("us", "press Three").last(e.Press).text == "Three"


def test_at_a_table_each_side_s_messages_count_apart_and_play_clears_none(table, monkeypatch):
    monkeypatch.setattr(limits, "MOST_AT_A_TABLE", 2)
    game = Game(table).mail("us", "note One").mail("soviet", "note Two").mail("us", "note Three")
    with refusal("limit is 2 messages from one side"):
        game.mail("us", "note Four")
    assert game.mail("us", "press Farewell\nresign").match.over


def test_at_a_table_a_side_cannot_go_back_behind_a_report_that_it_has_answered(table):
    game = Game(table).mail("us", "note One").mail("us", "note Two", report=2)
    with pytest.raises(OutOfDate):
        game.mail("us", "note Three", report=1)
    game.mail("us", "note Three", report=2).mail("soviet", "note Four", report=1)


@pytest.mark.parametrize(
    ("text", "final"),
    [
        ("resign", True),
        ("press Farewell\nresign", True),
        ("draw", True),
        ("rule move because y", True),
        (f"address {ME}", True),
        ("draw off", False),
        ("rule decline", False),
        ("pause", False),
        ("address", False),
    ],
)
@pytest.mark.parametrize("off", [-1, 1])
def test_only_what_cannot_be_undone_needs_the_latest_report(game, text, final, off):
    latest = len(game.hear("us: draw", "soviet: rule move because x").match.ledger.reports["us"])
    with refusal("latest report" if final else ""):
        game.mail("us", text, report=latest + off)


def test_the_latest_report_is_counted_for_the_side_that_writes(game):
    assert game.hear("soviet: standing all ask").mail("us", "resign", report=1).match.over


def test_a_report_is_stale_once_play_has_been_made_void(game):
    assert not is_stale(game.match, "us", 1)
    game.match.append(e.Voided(len(game.match.events), "by that ruling"))
    assert is_stale(game.match, "us", 1)


@pytest.mark.parametrize(
    ("side", "report", "cause"), [("us", 1, ""), ("us", 2, "changed"), ("soviet", 1, "changed")]
)
def test_a_reply_key_is_good_for_one_report_to_one_side(game, side, report, cause):
    with refusal(cause):
        game.take(inputs.Orders("us", "pass", report=1, code=game.keys.code(side, report)))


def test_a_check_logs_not_even_its_press(game):
    before = list(game.match.events)
    assert game.hear("us: check\npress Hello").match.events == before


@pytest.mark.parametrize(
    ("text", "message_id", "cause"),
    [
        ("word high  tide", "<2@a>", "already rolled dice"),
        ("pass", "high tide", "already rolled dice"),
        ("word low tide", "high tide", ""),
    ],
)
def test_a_word_that_has_rolled_dice_is_not_taken_again(game, text, message_id, cause):
    game.hear("us: pass\nword high tide", "soviet: pass")
    with refusal(cause):
        game.take(inputs.Orders("us", text, message_id))


@pytest.mark.parametrize("lines", [("rules",), ("press rule accept",)])
def test_a_line_that_only_looks_like_a_ruling_is_not_typed_in_another_s_name(game, lines):
    with refusal("only a ruling in another's name"):
        game.take(inputs.Requests("us", lines))


def test_a_correction_that_has_been_made_void_or_another_ruling_bars_no_replay(game):
    game.hear(*BEGUN, "us: rule correct Kirov damaged because x", ACCEPT)
    game.match.append(e.Voided(max(game.match.ledger.rulings), "by that ruling"))
    game.hear("us: rule uphold 1 because x", ACCEPT, "us: rule replay 1 because x")
    assert game.last(e.Proposed).ruling.what == "replay"


def test_a_side_that_faces_a_playing_host_may_propose_but_the_referee_may_not(session):
    game = Game(session, host_plays="us")
    assert rulings.rule(game.match, game.keys, "soviet", "move because x")
    with refusal("a ruling needs both players"):
        rulings.rule(game.match, game.keys, None, "move because x")


def test_one_who_shares_a_seat_moves_only_the_address_that_wrote(game):
    game.hear(SHARE)
    with refusal("only your own address"):
        game.take(inputs.Orders("us", f"address {ME}", address=YOU))
    game.take(inputs.Orders("us", f"address {ME}", address="Pal@example.org"))
    assert game.take(inputs.Confirm("us")).keys.seats["us"].addresses == ["us@example.org", ME]


def test_only_the_latest_invitation_to_that_seat_is_confirmed(game):
    first = game.hear(f"us: address {YOU}").keys.code(INVITED + "us", 0)
    game.hear(f"us: address {ME}")
    for side, code, cause in [
        ("soviet", "", "no change of address is waiting"),
        ("us", first, "another address has been named"),
        ("us", game.keys.code("us", 0), "another address has been named"),
        ("us", game.keys.code(INVITED + "us", 0), ""),
    ]:
        with refusal(cause):
            game.take(inputs.Confirm(side, code))
    assert game.keys.seats["us"].address == ME


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"address us {ME}", ""),
        (f"replace us {ME}", ""),
        ("address soviet soviet@example.org", ""),
        ("address soviet soviet@example.org, me@example.org", "only soviet can move"),
        ("replace soviet soviet@example.org", "only soviet can move"),
        (f"soviet: replace {YOU}", ""),
        ("soviet: replace built-in", "cannot move for the other side"),
        ("extend soviet 1h", ""),
    ],
)
def test_under_a_playing_host_only_its_opponent_moves_that_seat(session, line, cause):
    with refusal(cause):
        Game(session, host_plays="us").hear(line)


@pytest.mark.parametrize(
    ("created", "old", "new", "cause"),
    [
        (NEUTRAL, ["a@b", YOU], [ME, YOU], "the host would play us"),
        (NEUTRAL, None, [YOU, ME], "the host would play soviet"),
        (NEUTRAL, [ME, YOU], [YOU, ME], "the host would play soviet"),
        (NEUTRAL, [ME, ME], [ME, YOU], "the host would play us"),
        (NEUTRAL, [ME, "built-in"], [ME, YOU], "the host would play us"),
        (NEUTRAL, None, [f"a@b, {ME}", YOU], "the host would play us"),
        (PLAYING, None, [YOU, ME], "the host would play soviet"),
        (PLAYING, None, [ME, YOU], ""),
        (NEUTRAL, [ME, YOU], [ME, "a@b"], ""),
        (NEUTRAL, None, [ME, ME], ""),
        (NEUTRAL, None, [ME, "built-in"], ""),
        (NEUTRAL, None, [ME], ""),
    ],
)
def test_a_host_cannot_come_to_play_against_a_person(created, old, new, cause):
    with refusal(cause):
        playing_host.check_seats(
            ledger_of(created), old and seated(*old), seated(*new), ["c@d", ME]
        )


@pytest.mark.parametrize(("lines", "cause"), [([], "the host would play us"), (["end"], "")])
def test_a_player_takes_over_as_host_only_of_a_finished_game(game, lines, cause):
    game.hear(*lines).take(inputs.Depart())
    with refusal(cause):
        game.take(inputs.Arrive(("us@example.org",)))


def test_a_host_cannot_join_a_game_by_a_control_or_an_invitation(session):
    with refusal("the host would play us"):
        Game(session).take(inputs.Controls((f"replace us {ME}",), (ME,)))
    with refusal("the host would play us"):
        Game(session).hear(f"us: address {ME}").take(inputs.Confirm("us", own=(ME,)))


@pytest.mark.parametrize(
    ("players", "named", "cause"),
    [
        ([ME, YOU], "soviet", "us is at the host's address"),
        ([ME, ME], "soviet", ""),
        (["built-in", YOU], "us", ""),
        ([YOU, "built-in-easy"], "us", "cannot guard the dice"),
    ],
)
def test_the_side_that_a_host_may_name_as_its_own(players, named, cause):
    with refusal(cause):
        assert playing_host.seat_of(seated(*players), named, [ME], "") == named


@pytest.mark.parametrize(
    ("created", "owing", "orders", "cause"),
    [
        (PLAYING, "us", True, ""),
        (PLAYING, "soviet", True, "only when they are due"),
        (PLAYING, "soviet", False, ""),
        (NEUTRAL, "soviet", True, ""),
    ],
)
def test_only_a_playing_host_s_orders_must_wait_their_turn(created, owing, orders, cause):
    ledger = ledger_of(created, arrival("us"), end(owing))
    with refusal(cause):
        assert playing_host.admit(ledger, "us", orders, 0) == orders


@pytest.mark.parametrize(("owing", "cause"), [([], ""), (["soviet"], "only when they are due")])
def test_at_a_table_a_playing_host_may_order_while_nobody_is_waited_for(owing, cause):
    with refusal(cause):
        assert playing_host.admit(ledger_of(TABLE, arrival("us"), end(*owing)), "us", True, 0)
