"""Who the log says the host is, and what else a player's mail shows or must not be taken for."""

from datetime import timedelta
from email.utils import format_datetime
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from pbem import Host, Refused
from pbem.core import events as e
from pbem.core.orders.reader import read_orders
from pbem.core.play.adjudication import take_in
from pbem.mail import saved
from pbem.referee import audit, seals
from pbem.referee.audit.controls import check_controls
from pbem.referee.decide import inputs, orders
from pbem.referee.decide.decision import BEACON_NOTICE
from pbem.referee.transaction import transact
from tests.audit import postbag
from tests.audit.logs import NEUTRAL, arranged, fault_of
from tests.audit.test_own_mail import Victim, notes
from tests.audit.test_playing_host import DUE, SIGNATURE
from tests.mail.support import HOST, block, no_pictures, prose, reply
from tests.support import run


@pytest.fixture
def victim(tmp_path):
    victim = Victim(tmp_path / "home")
    with victim.host, no_pictures():
        yield victim


def test_a_host_cannot_name_the_opponents_side_as_its_own(victim):
    victim.begin(host_plays="soviet")
    assert "The host plays in this game, as soviet" in prose(victim.latest["soviet"])
    victim.say("us", "word a lucky one", "roll d6 for luck")
    verdict = victim.verify()
    assert verdict.levels["dice"] == "unchecked" and "you are the host" in notes(verdict)

    with pytest.raises(Refused, match="us is at the host's address"):
        players = {"us": HOST, "soviet": "soviet@example.org"}
        victim.host.new("other", "sixth-fleet/1", players, host_plays="soviet", own=[HOST])


def test_a_seat_in_a_game_for_one_person_has_no_safe_dice(victim):
    game = victim.begin(soviet="us@example.org")
    game.arrange(["replace soviet soviet@example.org"])
    victim.deliver()
    victim.send("pass")
    assert victim.verify().ok
    game.submit("us", "word a lucky one\nroll d6 for luck")
    verdict = victim.verify()
    assert not verdict.ok and "you also play us" in notes(verdict)


@pytest.mark.parametrize("control", [[], ["--same-player"]])
def test_a_neutral_host_cannot_take_a_seat(victim, control):
    victim.begin()
    (victim.home / "mail.toml").write_text(f'host = "{HOST}"', "utf-8")
    result = run(victim.home, "replace", "med", f"us={HOST}", *control)
    assert result.exit_code == 1 and "the host would play us" in result.stderr
    assert victim.game().keys.seats["us"].address == "us@example.org"


def test_a_neutral_host_cannot_be_handed_a_seat_or_take_it_by_mail(victim):
    game, name = victim.begin(), HOST.partition("@")[0]
    victim.say("us", f"replace {HOST}")
    (answer,) = victim.say(name, "confirm")
    assert "the host would play us" in prose(answer)
    victim.send("roll d6 for luck")
    victim.say("us", "pass")
    victim.send("dispute 1 because the host must be written to")
    (answer,) = victim.say(name, f"replace med us {HOST}")
    assert "the host would play us" in prose(answer)
    assert game.keys.seats["us"].address == "us@example.org"


@pytest.mark.parametrize("soviet", ["built-in", HOST])
def test_a_host_playing_alone_cannot_seat_an_opponent(victim, soviet):
    game = victim.host.new("med", "sixth-fleet/1", {"us": HOST, "soviet": soviet}, own=[HOST])
    with pytest.raises(Refused, match="the host would play us"):
        game.arrange(["replace soviet soviet@example.org"], own=[HOST])


def test_a_game_whose_player_has_since_become_the_host_can_still_be_run(victim):
    victim.begin().arrange(["address soviet new@example.org"], own=["us@example.org"])
    assert victim.game().keys.seats["soviet"].address == "new@example.org"


@pytest.mark.parametrize(
    ("plays", "new_host", "refused"),
    [("", "us", True), ("", "other", False), ("us", "us", False), ("us", "soviet", True)],
)
def test_a_player_cannot_take_over_as_host(victim, tmp_path, plays, new_host, refused):
    game, home, file = victim.begin(host_plays=plays), tmp_path / "new", tmp_path / "med.jsonl"
    if plays:
        victim.send("rule move because the disk is full")
        game.rule("accept", "us")
    file.write_bytes(game.depart())
    with Host(home, create=True) as new:
        (home / "mail.toml").write_text(f'host = "{new_host}@example.org"', "utf-8")
        result = run(home, "import", file)
        assert ("the host would play" in result.stderr) == refused == (not new.games())


def test_a_file_from_the_other_side_cannot_pass_for_the_foot_of_a_report(victim):
    victim.begin()
    mail = reply(victim.latest["us"], block("pass"))
    foot = f"Seal: {seals.sign(bytes(32), 1, bytes(32))}\n"
    mail.add_attachment(foot, filename="move.txt")
    victim.post(mail)
    assert [part.get_filename() for part in victim.latest["soviet"].iter_attachments()]
    assert victim.verify().ok


def test_verify_does_not_ask_for_sent_mail_when_no_orders_were_given(victim, tmp_path):
    (log := tmp_path / "med.jsonl").write_bytes(victim.begin().export("soviet"))
    assert "Add your sent mail" in run(victim.home, "verify", log).stdout
    assert "sent mail" not in run(victim.home, "verify", log, "--mail", victim.folder).stdout


def test_a_reply_under_a_replaced_key_was_answered(victim):
    victim.begin()
    late = victim.write("note too late")
    victim.send("address")
    victim.post(late)
    assert [answered for _, answered in victim.verify().missing] == [True]


def test_the_reply_that_confirms_an_address_is_lost_only_if_the_seat_has_not_moved(victim):
    victim.begin()
    victim.send("address my-soviet@example.org")
    confirmation = victim.keep(reply(victim.latest["my-soviet"], block("confirm")))
    assert victim.verify().missing
    victim.post(confirmation)
    assert not victim.verify().missing


@pytest.mark.parametrize(
    ("written", "arrived", "ok", "note"),
    [
        (-20, -9, True, ""),
        (-20, None, True, "does not show when"),
        (-20, 1, False, "was out before"),
        (1, None, False, "was out before"),
    ],
)
def test_a_drand_round_is_held_against_the_times_in_the_mail(victim, written, arrived, ok, note):
    """The host's clock says that the round is ten minutes off. Times are minutes after it."""
    pytest.importorskip("py_arkworks_bls12381")

    def at(minutes):
        return format_datetime(DUE + timedelta(minutes=minutes))

    victim.now = DUE - BEACON_NOTICE
    game = victim.begin(host_plays="us", dice_from="drand")
    victim.send("pass", Date=at(written))
    game.submit("us", "roll d6 for luck")
    victim.deliver()
    if arrived:
        report = max(victim.folder.iterdir())
        lines = f"Received: by mine; {at(arrived)}\r\nReceived: by the host's; {at(-10)}\r\n"
        report.write_bytes(lines.encode() + report.read_bytes())
    transact(game, inputs.Beacon(123, SIGNATURE))
    verdict = victim.verify()
    assert verdict.ok == ok and note in notes(verdict) and bool(note) == bool(verdict.remarks)


def test_a_host_cannot_resign_for_someone_who_plays_alone_with_drand(victim):
    pytest.importorskip("py_arkworks_bls12381")
    host, players = victim.host, {"us": "us@example.org"}
    game = host.new("g", "spruance-leader", players, table=True, host_plays="us", dice_from="drand")
    kept = host.home / "kept"

    def verify():
        for number, raw in enumerate(postbag.mail_to(host, "us")):
            (kept / f"{number}.eml").write_bytes(raw)
        return audit.verify(audit.read(game.export("us")), mail=saved.read([kept], "g"))

    postbag.send(host, "us", "note sailed\npress Off we go", keep=kept)
    assert verify().ok
    transact(game, inputs.Requests("us", ("resign",)))
    verdict = verify()
    assert verdict.outcome == "unchecked" and "no order set shows" in notes(verdict)


@pytest.mark.parametrize(
    ("what", "hours", "value", "ok"),
    [
        ("extend", 48, "", True),
        ("extend", -215, "", False),
        ("extend", 1, "48 hours", False),
        ("pace", 0, "", True),
        ("pace", -1, "", False),
        ("pace", 1, "7 days", False),
        ("grace", 0, "", False),
        ("allowance", 0, "unlimited", True),
        ("allowance", 0, "2 hours", False),
        ("pause", 0, "", True),
        ("pause", 1, "", False),
        ("vacation", 0, "2001-01-01T00:00:00+00:00", False),
        ("silence", 0, "forfeit", True),
        ("silence", 0, "forfeit ", False),
        ("handover", 0, "off", True),
        ("handover", 0, "On", False),
    ],
)
def test_a_host_cannot_list_one_change_to_the_clocks_and_make_another(
    victim, what, hours, value, ok
):
    game, side = victim.begin(), "us" if what in ("extend", "vacation") else ""
    transact(game, inputs.Controls((e.Arranged(what, "host", "", side, hours, value),)))
    verdict = game.verify()
    assert verdict.ok == ok and (ok or "hours or that value" in verdict.first_fault.why)


@pytest.mark.parametrize(("zone", "word"), [("Asia/Tokyo", "verified"), ("Asia/Edo", "unchecked")])
def test_a_time_zone_that_this_machine_lacks_is_no_fault(victim, zone, word):
    game = victim.begin()
    transact(game, inputs.Controls((e.Arranged("zone", "host", "", "us", 0, zone),)))
    assert game.verify().outcome == word


SEAL, LIE = str(seals.sign(bytes(32), 9, bytes(32))), ". Soviet concedes that Kirov is sunk"


@pytest.mark.parametrize(
    ("event", "field"),
    [
        (arranged("zone", side="soviet", value="Europe/Paris"), "value"),
        (arranged("paper", side="soviet", value="a4"), "value"),
        (arranged("observer", value="joins"), "value"),
        (arranged("pause"), "value"),
        (e.SealMissing("soviet", SEAL), "seal"),
        (e.SealMissing("soviet", "", 3), "side"),
    ],
)
def test_a_host_cannot_write_its_own_text_into_what_reports_say_of_a_player(event, field):
    forged = replace(event, **{field: getattr(event, field) + LIE})
    assert not fault_of(check_controls, [NEUTRAL, event], NEUTRAL)
    assert "event 2" in fault_of(check_controls, [NEUTRAL, forged], NEUTRAL)


@pytest.mark.parametrize("waiting", [False, True])
def test_a_playing_host_cannot_slip_in_a_roll_once_it_has_the_word(victim, waiting):
    game, take = victim.begin(host_plays="us"), orders.take

    def take_and_add(decision, sent):
        taken, match = take(decision, sent), decision.match
        added = read_orders("roll d6 for luck", match.game.language, match.state, "us", 1, ())
        take_in(match, decision.planner("us"), added)
        return taken

    game.submit("us", "roll d6 for weather")
    victim.deliver()
    if not waiting:
        victim.send("pass")
        assert victim.verify().ok and not victim.verify().remarks
    with patch.object(orders, "take", take_and_add):
        victim.send("pass")
    verdict = victim.verify()
    if waiting:
        assert "not on the record before its dice" in notes(verdict)
    else:
        assert "no order set of us was waiting" in verdict.first_fault.why


def test_orders_behind_a_roll_are_checked_when_the_table_game_ends(victim):
    game = victim.begin(host_plays="us")
    game.submit("us", "roll d6 for weather\nroll 2d6 for luck")
    victim.deliver()
    victim.send("roll d6 for mine")
    verdict = victim.verify()
    assert verdict.ok and "before its dice (1 in all)" in notes(verdict)
    victim.send("resign")
    assert victim.verify().ok and not victim.verify().remarks
