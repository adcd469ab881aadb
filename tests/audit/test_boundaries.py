"""Each limit and condition of the referee's, from both sides of its edge. Decided in memory."""

import pytest
from msgspec.structs import replace

from pbem import Refused
from pbem.core import events as e
from pbem.core.errors import OrderError
from pbem.core.play.what_if import what_if
from pbem.referee.decide import amending, inputs, limits, playing_host, rulings
from pbem.referee.decide.orders import OutOfDate
from pbem.referee.decide.requests import SOMEONE
from pbem.referee.keys import new_keys
from tests.audit.in_memory import Game
from tests.audit.logs import DRAND, NEUTRAL, PLAYING, after, arranged, arrival, end, ledger_of
from tests.audit.test_controls import BEGUN

ACCEPT = "soviet: rule accept"
CORRECT = "us: rule correct Kirov damaged because x", ACCEPT


@pytest.mark.parametrize(
    "text",
    [
        "Kirov defense",
        "defense 9",
        "Kirov name Frunz",
        "Kirov SO defense 9",
        "rosters Kirov defense 9",
    ],
)
def test_an_amendment_names_a_row_and_a_column_that_is_not_its_key(game, text):
    with pytest.raises(OrderError, match="names no cell"):
        amending.read(game.match, text, "x")


@pytest.mark.parametrize("text", ["hexside 0101 W closed", "hexside 0101 SE open"])
def test_the_edge_of_the_map_is_no_hexside(game, text):
    with pytest.raises(OrderError, match="not on the map"):
        amending.read(game.match, text, "x")


def test_a_hexside_is_closed_from_both_its_hexes_and_a_cell_can_be_emptied(game):
    cells = amending.read(game.match, "hexside 0626 W closed", "x").cells
    assert [cell.value for cell in cells if cell.column == "closed"] == ["E", "W"]
    assert "gunnery to blank" in amending.read(game.match, "Kirov gunnery Blank", "x").text


def test_a_fault_that_the_tables_had_before_stops_no_amendment(session):
    tables = session.match.created.components
    lines = [line for line in tables["combat"].splitlines() if not line.startswith("attack,4,")]
    game = Game(session, components={**tables, "combat": "\n".join(lines)})
    assert amending.read(game.match, "Kirov defense 9", "x").cells


@pytest.mark.parametrize(
    "sign", [{"table": "combat"}, {"modifiers": (e.Modifier(1, "x", "1"),)}, {"scores": (0,) * 6}]
)
def test_any_roll_but_a_plain_toss_takes_a_modifier_of_up_to_20(game, sign):
    events = game.hear(*BEGUN).match.events
    at = rulings.roll_event(game.match, 1) - 1
    events[at] = replace(events[at], **sign)
    for modifier in (-20, -1, 1, 20):
        assert rulings.read(game.match, "us", f"modify 1 {modifier} because x").modifier == modifier


def test_a_rewind_can_name_the_last_event_and_no_later_one(game):
    last = len(game.match.events)
    assert rulings.read(game.match, "us", f"rewind event {last} because x").first
    game.refuses(f"us: rule rewind event {last + 1} because x", f"no event {last + 1}")


def test_a_rewind_to_void_play_goes_to_the_step_before_it(game):
    game.hear(*BEGUN, "us: rule rewind roll 1 because x", ACCEPT)
    void = game.last(e.Voided).first
    assert rulings.read(game.match, "us", f"rewind event {void} because x").first < void


def test_a_proposal_for_play_that_has_since_become_void_is_not_accepted(game):
    first = game.hear(*BEGUN, "us: rule rewind roll 1 because x").last(e.Proposed).ruling.first
    game.match.append(e.Voided(first, "the rules now run this step differently"))
    game.refuses(ACCEPT, "already void")


def test_only_a_correction_since_the_roll_bars_its_replay(session):
    replay = "us: rule replay 1 because x"
    Game(session).hear(*BEGUN, *CORRECT).refuses(replay, "corrected since")
    assert Game(session).hear(*CORRECT, *BEGUN, replay).match.ledger.proposal


def test_a_reason_holds_no_control_character():
    with pytest.raises(OrderError, match="plain text"):
        rulings.reasoned("uphold 1 because \x1b[2J")


def test_a_game_need_not_offer_corrections_or_what_ifs(game):
    game.match.game = replace(game.match.game, read_correction=None, odds=None)
    game.refuses(CORRECT[0], "cannot correct a unit")
    with pytest.raises(OrderError, match="no what-if odds"):
        what_if(game.match, "us", "ssm Kirov")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("us: odds ssm Kirov with Deyo zzqx", "zzqx"),
        ("us: board sometimes", "not `always` or `off`"),
        (f"us: file a.vlog 1 sha256:{0:065}", "pbem writes this line itself"),
        (f"us: file a/b.vlog 1 sha256:{0:064}", "pbem writes this line itself"),
        ("us: address a@example.org\nreplace b@example.org", "one new address"),
        ("us: " + "board\n" * 5 + "replay\n" * 3 + "tables\n" * 3, "can ask for 10 files"),
        ("us: rule move because x\nrule decline", "one ruling at a time"),
    ],
    ids=lambda value: value[:40],
)
def test_a_faulty_request_changes_nothing(game, line, cause):
    game.refuses(line, cause)


@pytest.mark.parametrize("first", ["accept", "decline"])
def test_the_answer_to_a_proposal_is_the_message_s_one_ruling(game, first):
    game.hear("us: rule move because x")
    game.refuses(f"soviet: rule {first}\nrule move because y", "one ruling at a time")


def test_a_proposal_may_go_with_orders_and_the_latest_roll_can_be_audited(game):
    game.hear("us: pass\nrule move because x", "soviet: pass", "us: audit roll 1")
    assert ("audit", 1) in game.decision.queries
    game.refuses("us: audit 2", "no roll 2")


def test_only_public_acts_are_logged_as_requests_and_without_an_address(game):
    game.hear("us: status\naddress a@example.org\npress Hello")
    assert game.last(e.Requested).lines == (f"address {SOMEONE}", "press Hello")


def test_three_invitations_count_for_30_days(game):
    game.hear(*(f"us: address a{n}@example.org" for n in range(3))).now = after(30 * 24 - 0.01)
    game.refuses("us: address b@example.org", "limit is 3 unanswered")
    game.now = after(30 * 24)
    assert game.hear("us: address b@example.org").keys.invitations["us"].address == "b@example.org"


def test_the_log_must_show_the_invitation_that_is_confirmed(game):
    game.keys = Game(game.session).hear("us: address a@example.org").keys
    with pytest.raises(Refused, match="no change of address is waiting"):
        game.take(inputs.Confirm("us"))


@pytest.mark.parametrize(
    "logged",
    [arranged("address", side="us", value="built-in"), arranged("replace", side="us", value="x")],
)
def test_a_logged_control_gives_a_seat_only_as_the_host_could(game, logged):
    with pytest.raises(OrderError, match="no seat is given in that way"):
        game.take(inputs.Controls((logged,)))


def test_less_than_an_hour_of_allowance_gives_no_pause(game):
    game.hear("allowance 2h", "us: vacation 2h").now = after(1.01)
    game.hear("us: vacation off").refuses("us: pause", "no allowance")


def test_the_host_s_pause_takes_the_place_of_a_timed_one_and_a_vacation_must_last(game):
    assert game.hear("allowance 2h", "us: pause", "pause").last(e.Arranged).by == "host"
    game.now = after(11 + 59 / 60)
    game.refuses("vacation us until 2027-01-04", "must end within")


def test_a_side_s_share_of_the_log_is_used_only_once_it_is_passed(game, monkeypatch):
    monkeypatch.setattr(limits, "SHARE", 4)
    game.hear("us: pass", "us: press Hello", "us: " + "pass".ljust(1000))
    game.refuses("us: " + "pass".ljust(1001), "passed the limit")


def test_only_a_side_s_talk_since_the_last_play_counts_against_it(game, monkeypatch):
    monkeypatch.setattr(limits, "MOST_TALK", 1)
    game.hear("soviet: rule move because x").mail("us", "rule decline")
    with pytest.raises(Refused, match="limit is 1 messages"):
        game.mail("us", "press Hello")
    assert game.mail("us", "resign").match.over


def test_at_a_table_mail_may_cross_but_two_turns_cannot_pass_at_once(table):
    game = Game(table).mail("soviet", "next turn")
    with pytest.raises(OutOfDate):
        game.mail("us", "next turn", report=1)
    assert game.mail("us", "note crossed", report=1).last(e.OrdersSealed).text == "note crossed"


def test_a_table_message_may_hold_300_orders_and_300_dice(table):
    for text in ("note x\n" * 300, "roll 20d6 for luck\n" * 15):
        assert Game(table).hear(f"us: check\n{text}").decision.queries[0].word == "check"


def test_press_gives_no_word_for_the_dice_and_a_word_loses_its_spacing(game):
    assert not game.hear("us: press Hello").last(e.OrdersArrived).word
    assert game.hear("us: word high   tide").last(e.OrdersArrived).word == "high tide"


def test_a_playing_host_cannot_type_for_its_opponent_and_its_talk_seals_nothing(session):
    game = Game(session, host_plays="us")
    with pytest.raises(Refused, match="cannot act as soviet"):
        game.take(inputs.Requests("soviet", ("rule move because x",)))
    game.take(inputs.Requests("us", ("press Hello",))).hear("us: press Again")
    assert not game.last(e.Requested).by_host
    assert not any(isinstance(event, e.OrdersArrived) for event in game.match.events)


@pytest.mark.parametrize(
    ("created", "owing", "orders", "quoted", "admitted"),
    [
        (PLAYING, "soviet", True, 2, True),
        (PLAYING, "soviet", True, 1, False),
        (PLAYING, "soviet", False, 1, True),
        (PLAYING, "us", True, 1, True),
        (DRAND, "soviet", True, 1, False),
    ],
)
def test_only_orders_that_are_due_must_quote_the_host_s_seal(
    created, owing, orders, quoted, admitted
):
    ledger = ledger_of(created, arrival("us"), end(owing))
    if admitted:
        assert playing_host.admit(ledger, "soviet", orders, quoted)
    else:
        with pytest.raises(Refused, match="latest seal"):
            playing_host.admit(ledger, "soviet", orders, quoted)


@pytest.mark.parametrize("line", ["forfeit us", "replace us built-in", "silence pause"])
def test_a_playing_host_may_arrange_what_harms_only_itself(session, line):
    assert Game(session, host_plays="us").hear(line).last(e.Arranged).what == line.split()[0]


def test_a_playing_host_cannot_give_the_opponent_s_seat_away_by_any_logged_control():
    for what, value in [("address", "built-in"), ("replace", "")]:
        event = arranged(what, side="soviet", value=value)
        playing_host.check_arrangement(ledger_of(NEUTRAL), event)
        with pytest.raises(OrderError, match="the host plays"):
            playing_host.check_arrangement(ledger_of(PLAYING), event)


@pytest.mark.parametrize(
    ("lines", "free"),
    [
        (["us: resign"], True),
        (["us: rule correct Kirov sunk because x", ACCEPT], False),
        (["us: rule move because x", ACCEPT, "us: pass"], False),
    ],
)
def test_a_playing_host_moves_a_game_that_is_over_or_just_after_consent(session, lines, free):
    game = Game(session, host_plays="us")
    game.match.ledger.waiting = {"us": "mission"}
    if free:
        assert game.hear(*lines).take(inputs.Depart()).match.ledger.departed
    else:
        with pytest.raises(Refused, match="first agree"):
            game.hear(*lines).take(inputs.Depart())


def test_dice_from_drand_are_refused_without_the_means_to_check_them(monkeypatch):
    monkeypatch.setattr(playing_host, "find_spec", lambda name: None)
    keys = new_keys({"us": "a@example.org", "soviet": "b@example.org"}, None)
    assert playing_host.seat_of(keys, "us", (), "") == "us"
    with pytest.raises(Refused, match="need an extra"):
        playing_host.seat_of(keys, "us", (), "drand")


def test_a_game_that_has_left_takes_no_orders(game):
    game.take(inputs.Depart()).refuses("us: pass", "hosted elsewhere")


def test_a_ruling_allows_only_the_first_line_that_it_names(game):
    game.hear(*BEGUN, "us: rule allow halt because x", ACCEPT)
    game.hear("us: turn 3\nsegment surface\nactivate Deyo\nHalt\nactivate Wnwrt\nhalt")
    allowed = [line.allowed for line in game.match.ledger.plan("us").lines]
    assert allowed == [False, False, True, False, False]


FAR = "activate Deyo\nmove to 0633"
ALLOW_FAR = "us: rule allow move to 0633 because x", ACCEPT


def with_leave(game):
    return [(line.text, line.turn) for line in game.match.ledger.plan("us").lines if line.allowed]


@pytest.mark.parametrize(
    ("second", "left"),
    [
        ("us halt", []),
        ("us Move to 0633", [("move to 0633", 3)]),
        ("soviet halt", [("move to 0633", 3)]),
    ],
)
def test_a_pending_order_loses_its_leave_when_another_is_allowed_in_its_place(game, second, left):
    game.hear(*BEGUN, *ALLOW_FAR, f"us: turn 3\nsegment surface\n{FAR}")
    game.hear(f"us: rule allow {second} because x", ACCEPT)
    assert with_leave(game) == left


def test_an_allowed_order_that_is_sent_again_has_the_only_leave(game):
    game.hear("us: rule correct Wnwrt at 0625 because x", ACCEPT, *ALLOW_FAR)
    ahead = "turn 2\nsegment surface\nactivate Wnwrt\nmove to 0633"
    game.hear(f"us: pass\nstanding skipped ask\nWnwrt fires missiles at Kirov\n{ahead}")
    game.hear("us: rule correct Kirov at 0640 because x", ACCEPT, "soviet: pass")
    assert with_leave(game) == [("move to 0633", 2)]
    game.hear(f"us: {FAR}")
    assert game.match.ledger.plan("us").lines and not with_leave(game)
