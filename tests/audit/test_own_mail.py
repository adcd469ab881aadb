"""A player's own mail against a host that cheats as it goes, so that all its seals fit its log."""

import shutil
from contextlib import nullcontext
from email.message import EmailMessage
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from pbem import Refused
from pbem.core import events as e
from pbem.core.errors import OrderError
from pbem.core.log.chain import hidden
from pbem.core.log.ledger import Ledger
from pbem.core.log.letter import HOST
from pbem.mail import saved
from pbem.referee import audit
from pbem.referee.audit import exports
from pbem.referee.decide import inputs
from pbem.referee.keys import Keys
from pbem.referee.stored import StoredGame
from pbem.referee.transaction import transact
from tests.audit.conftest import DUEL
from tests.audit.forgery import verdict_on
from tests.mail.support import Office, block, no_pictures, reply
from tests.support import run

EARLY, LATE = "Sat, 20 Mar 2027 12:00:00 +0000", "Sat, 20 Mar 2027 13:00:00 +0000"


class Victim(Office):
    """The Soviet player, who keeps every mail in one folder."""

    def __init__(self, home):
        super().__init__(home)
        self.folder = home / "kept"
        self.folder.mkdir()

    def begin(self, scenario="sixth-fleet/3", table=True, soviet="soviet@example.org", **more):
        players = {"us": "us@example.org", "soviet": soviet}
        self.host.new("med", scenario, players, table=table, **more)
        self.deliver()
        return self.game()

    def keep(self, message):
        (self.folder / f"{len([*self.folder.iterdir()]):03}.eml").write_bytes(message.as_bytes())
        return message

    def news(self):
        messages = super().news()
        for message in messages:
            if "soviet@" in message["To"]:
                self.keep(message)
        return messages

    def write(self, *lines, **more):
        return self.keep(reply(self.latest["soviet"], block(*lines), **more))

    def send(self, *lines, **more):
        self.post(self.write(*lines, **more))

    def log(self, text, message_id):
        """The host logs these orders as the answer to the latest report."""
        report = len(self.game().match.ledger.reports["soviet"])
        transact(self.game(), inputs.Orders("soviet", text, str(message_id), report=report))

    def verify(self, export=None):
        self.deliver()
        copy = audit.read(export or self.game().export("soviet"))
        return audit.verify(copy, mail=saved.read([self.folder], "med"))


@pytest.fixture
def victim(tmp_path):
    victim = Victim(tmp_path / "home")
    with victim.host, no_pictures():
        yield victim


def notes(verdict):
    return " ".join(text for _, text in verdict.remarks)


def test_a_copy_cannot_hide_the_holders_own_plans(victim):
    game = victim.begin()
    victim.send("pass")
    copy = audit.read(game.export("soviet"))
    copy.header.side = None
    copy.records = [
        hidden(record) if record.topic == e.Plan.topic else record for record in copy.records
    ]
    assert victim.verify().ok
    assert "hides orders of soviet" in victim.verify(exports.encode(copy)).first_fault.why


@pytest.mark.parametrize("keyed_for", ["", "nobody", "us"])
def test_a_copy_cannot_hide_the_plans_of_a_side_that_has_not_written(victim, keyed_for):
    """The host could make that side's choices. It writes the key that a reply carries back."""
    game = victim.begin()
    assert victim.verify().ok
    if keyed_for:
        message = reply(victim.latest["soviet"], block("export"))
        answered = message["In-Reply-To"].replace(".soviet.", f".{keyed_for}.")
        message.replace_header("In-Reply-To", answered)
        victim.keep(message)
    verdict = victim.verify(game.export("us"))
    assert verdict.outcome == "unchecked" and "soviet, whose orders this copy" in notes(verdict)


def test_replies_of_no_side_are_not_vouched_for_by_the_reports(victim):
    victim.begin()
    message = reply(victim.latest["soviet"], block("export"))
    message.replace_header("In-Reply-To", message["In-Reply-To"].replace(".soviet.", ".nobody."))
    victim.keep(message)
    verdict = victim.verify()
    assert verdict.outcome == "unchecked" and "name no side" in notes(verdict)


def test_one_person_at_both_seats_may_answer_the_reports_of_both(victim):
    players = dict.fromkeys(("us", "soviet"), "soviet@example.org")
    victim.host.new("med", "sixth-fleet/3", players, table=True)
    for report in victim.deliver():
        victim.post(victim.keep(reply(report, block("roll d6 for luck"))))
    verdict = victim.verify()
    assert verdict.ok and verdict.matched == 2


@pytest.mark.parametrize("stale", [True, False])
def test_a_playing_host_cannot_leave_its_orders_out_of_the_seal(victim, stale):
    """It could write them once it had the word."""
    game = victim.begin(host_plays="us")
    before = game.seal()
    game.submit("us", "roll d6 for luck")
    with patch.object(StoredGame, "seal", return_value=before if stale else ""):
        victim.host._last = None  # It has the true seals at hand.
        victim.deliver()
    victim.send("pass")
    verdict = victim.verify()
    assert verdict.outcome == "unchecked" and "no seal of report 2" in notes(verdict)
    victim.send("resend 2")
    assert "did not yet hold the seal" in notes(victim.verify())


def test_an_honest_playing_host_gives_no_cause_for_a_note(victim):
    game = victim.begin(host_plays="us")
    game.submit("us", "roll d6 for luck")
    victim.deliver()
    victim.send("nonsense", quote=False, Date=EARLY)
    victim.send("pass", quote=False, Date=LATE)
    victim.send("roll d6 for more luck", Date=LATE)
    verdict = victim.verify()
    assert verdict.ok and verdict.matched == 2 and not verdict.remarks


@pytest.mark.parametrize("mark", ["", "Delivered_To", "Return_Path"])
def test_a_consent_cannot_be_got_under_the_key_of_a_report_that_is_yet_to_come(victim, mark):
    game = victim.begin(host_plays="us")
    game.rule("amend Deyo defense 2 because it is printed so", "us")
    victim.deliver()
    key = f"pbem.med.soviet.3.{game.keys.code('soviet', 3)}"
    reminder = EmailMessage()
    reminder.set_content("Please answer my proposal.")
    for name in ("From", "To", "X-Pbem"):
        reminder[name] = victim.latest["soviet"][name]
    reminder["Subject"], reminder["Message-ID"] = f"A reminder ({key})", f"<{key}.1@example.org>"
    consent = victim.keep(reply(victim.keep(reminder), block("rule accept"), Date=LATE))
    game.rule("amend Kirov defense 1 because I say so", "us")
    if mark:  # The host plants an earlier reply that quotes the seal.
        victim.deliver()
        victim.write("status", Date=EARLY, **{mark: "soviet@example.org"})
    victim.post(consent)
    verdict = victim.verify()
    assert "Kirov CG defense to 1" in notes(verdict)
    assert verdict.outcome == "unchecked" and "that you had seen it" in notes(verdict)


def test_orders_in_reply_to_a_reminder_are_noted_and_a_later_consent_stands(victim):
    game = victim.begin(table=False)
    for _ in range(25):
        victim.run(hours=6)
    victim.send("pass")
    game.rule("correct Deyo sunk because it ran aground", "us")
    victim.deliver()
    victim.send("rule accept")
    verdict = victim.verify()
    assert verdict.ok and notes(verdict).count("did not yet hold the seal of report 1;") == 1


def test_a_mail_cannot_be_refused_and_then_carried_out_beside_its_second_copy(victim):
    victim.begin(host_plays="us")
    first = victim.write("damage Kirov")
    victim.post(reply(victim.latest["soviet"], block("nonsense"), Message_ID=first["Message-ID"]))
    second = victim.write("damage Kirov")
    victim.log("damage Kirov", first["Message-ID"])
    victim.post(second)
    verdict = victim.verify()
    assert verdict.matched == 2
    assert verdict.outcome == "unchecked" and "as if it had not been carried out" in notes(verdict)


def test_an_honest_answer_to_mail_that_was_carried_out_is_no_refusal(victim):
    victim.begin()
    victim.send("note I move", "resend")
    for text in ("note I move on", "note I move again"):
        victim.send(text, Message_ID="<twice@example.org>")
    verdict = victim.verify()
    assert verdict.ok and (verdict.matched, len(verdict.missing)) == (2, 1)


def test_a_host_cannot_drop_a_players_word_by_calling_that_seat_built_in(victim):
    """With both words fixed, it could pick a dice chain that suits it."""
    with patch.object(Keys, "built_in", ("soviet", "us")):
        game = victim.begin(table=False)
    victim.send("word red fox", "pass")
    assert game.match.ledger.words["soviet"] == "built-in 0"
    verdict = victim.verify()
    assert verdict.unproved and not verdict.ok


def test_spaces_in_a_word_give_the_host_no_choice_of_dice(victim):
    game = victim.begin(host_plays="us")
    mail = victim.write("word red fox", "roll d6 for luck")
    victim.log("word red    fox\nroll d6 for luck", mail["Message-ID"])
    assert game.match.ledger.spent_words == {"red fox"}


def test_mail_from_the_host_is_not_taken_for_the_players_own(victim):
    victim.begin(host_plays="us")
    victim.send("pass")
    planted = victim.write("resign", From="pbem@example.org", To="soviet@example.org")
    victim.log("resign", planted["Message-ID"])
    assert "none of the mail" in victim.verify().first_fault.why


@pytest.mark.parametrize(("mark", "ok"), [("Delivered_To", False), ("Return_Path", True)])
def test_mail_in_the_players_name_that_was_delivered_to_them_is_noted(victim, mark, ok):
    """A sender's own copy can have a Return-Path too."""
    victim.begin(host_plays="us")
    real = victim.write("roll d6 for luck")
    victim.write("resign", Message_ID=real["Message-ID"], **{mark: "soviet@example.org"})
    victim.log("resign", real["Message-ID"])
    verdict = victim.verify()
    assert "delivered to you" in notes(verdict) and len(verdict.missing) == 1
    assert verdict.ok == ok and not verdict.faults


@pytest.mark.parametrize(
    ("own", "line", "word", "proved"),
    [
        ("<1@prod.outlook.com>", "pass", "<1@prod.outlook.com>", True),
        ("<1@prod.outlook.com>", "pass", " <1@prod.outlook.com>", False),
        (None, "pass", " ", False),
        (None, "# word ahoy", "ahoy", False),
        (None, "word ahoy  there # my own", "", True),
    ],
)
def test_a_host_has_no_choice_among_spellings_of_a_word(victim, own, line, word, proved):
    victim.begin(host_plays="us")
    orders = f"{line}\nroll d6 for luck"
    victim.write(orders, Message_ID=own)
    victim.log(orders, word)
    verdict = victim.verify()
    assert not verdict.faults and verdict.ok == proved == (not verdict.unproved)


def last_line(victim):
    victim.deliver()
    (file := victim.folder.parent / "med.jsonl").write_bytes(victim.game().export("soviet"))
    return run(victim.folder, "verify", file, "--mail", victim.folder).stdout.splitlines()[-1]


def test_orders_typed_for_a_player_who_has_sent_none_are_not_called_verified(victim):
    game = victim.begin()
    assert last_line(victim) == "Verified."
    game.submit("soviet", "sink Kirov")
    assert "does not show all that was done in your name" in last_line(victim)


def test_consent_that_the_host_entered_for_the_player_is_not_called_verified(victim):
    game = victim.begin()
    victim.send("pass")
    game.rule("amend Kirov defense 1 because I say so", "us")
    assert last_line(victim) == "Verified."
    game.rule("accept", "soviet")
    assert "does not show all that was done in your name" in last_line(victim)


@pytest.mark.parametrize("stale", [True, False])
def test_a_neutral_host_cannot_stop_sealing_its_reports(victim, stale):
    game = victim.begin()
    before = game.seal()
    game.submit("us", "note I open")
    with patch.object(StoredGame, "seal", return_value=before if stale else ""):
        victim.host._last = None
        victim.deliver()
    assert "no seal of report 2" in notes(victim.verify()) and not victim.verify().ok
    victim.send("pass")
    assert victim.verify().ok != stale  # A reply to a report with an old seal stays in doubt.


def with_another_key(report, other):
    """The report as a host would send it, to have `verify` take it for another game's."""
    decoy = EmailMessage()
    decoy.set_content(report.get_body("plain").get_content().replace("pbem.med.", other))
    for name in ("From", "To", "Subject", "Message-ID", "X-Pbem"):
        decoy[name] = report[name].replace("pbem.med.", other)
    return decoy


@pytest.mark.parametrize("other", ["pbem.rned.", "pbem.-.", "pbem med."])
def test_a_spoiled_reply_key_does_not_hide_a_reply_that_the_host_dropped(victim, other):
    victim.begin()
    victim.send("pass")
    decoy = victim.keep(with_another_key(victim.latest["soviet"], other))
    assert last_line(victim) == "Verified."
    victim.keep(reply(decoy, block("roll d6 for luck")))
    assert "some of your mail is not in the log" in last_line(victim)


def test_a_spoiled_reply_key_does_not_free_the_host_from_its_seal(victim):
    game = victim.begin()
    before = game.export("soviet")
    game.submit("us", "note I open")
    with patch.object(victim, "keep"):
        victim.deliver()
    victim.keep(with_another_key(victim.latest["soviet"], "pbem.rned."))
    verdict = audit.verify(audit.read(before), mail=saved.read([victim.folder], "med"))
    assert "the host has sealed" in verdict.first_fault.why


@pytest.mark.parametrize("table", [True, False])
def test_verify_says_that_it_cannot_see_the_table(victim, table):
    (file := victim.home / "med.jsonl").write_bytes(victim.begin(table=table).export("soviet"))
    text = run(victim.folder, "verify", file, "--mail", victim.folder).stdout
    assert ("Not shown: that what the players typed is true" in text) == table


@pytest.fixture
def namesake(tmp_path):
    """The same player's mail of another game that is called med."""
    namesake = Victim(tmp_path / "elsewhere")
    with namesake.host, no_pictures():
        namesake.begin()
        yield namesake


@pytest.mark.parametrize("quote", [True, False])
def test_orders_for_another_game_of_this_name_prove_nothing(victim, namesake, quote):
    victim.begin()
    victim.log("resign", victim.keep(namesake.write("resign", quote=quote))["Message-ID"])
    verdict = victim.verify()
    assert verdict.outcome == "unchecked" and "another game of this name" in notes(verdict)


def test_the_mail_of_another_game_of_this_name_is_no_fault_of_the_host(victim, namesake):
    namesake.send("resign")
    victim.begin().submit("us", f"press Seal: {namesake.game().seal()}")
    victim.deliver()
    victim.send("pass")
    assert "did not sign" in namesake.verify(victim.game().export("soviet")).first_fault.why
    shutil.copytree(namesake.folder, victim.folder / "old")
    verdict = victim.verify()
    assert verdict.outcome == "unchecked" and "leave those out" in notes(verdict)
    assert (verdict.matched, verdict.missing) == (1, [])


@pytest.mark.parametrize("late", [True, False])
@pytest.mark.parametrize("word", ["", "a lucky word"])
def test_the_host_cannot_pick_the_dice_by_the_built_in_players_word(victim, late, word):
    game = victim.begin(table=False, terms=["silence built-in"])
    victim.send("pass")
    with patch.object(Ledger, "built_in_word", return_value=word) if word else nullcontext():
        if late:
            for _ in range(40):
                victim.run(hours=6)
        else:
            game.arrange(["replace us built-in"])
            victim.run()
    given = victim.game().match.ledger.words["us"]
    assert given == word if word else given.startswith("built-in ")
    verdict = victim.verify()
    assert "has picked another" in verdict.first_fault.why if word else verdict.ok


def test_mail_that_was_logged_out_of_order_is_noted(victim):
    victim.begin(host_plays="us")
    first = victim.write("roll d6 for the attack", Date=EARLY)
    victim.send("roll d6 for the weather", Date=LATE)
    victim.post(first)
    assert "which you wrote later" in notes(victim.verify())


def with_file(victim, *lines):
    message = reply(victim.latest["soviet"], block(*lines) if lines else "")
    message.add_attachment(b"a move", "application", "octet-stream", filename="turn.vlog")
    return victim.keep(message)


def test_a_file_cannot_be_left_out_of_the_orders_that_it_came_with(victim):
    victim.begin(host_plays="us")
    victim.post(with_file(victim, "note I move"))
    assert victim.verify().ok
    victim.log("roll d6 for luck", with_file(victim, "roll d6 for luck")["Message-ID"])
    assert "not the orders" in victim.verify().first_fault.why


def test_every_kind_of_file_is_found_in_the_report_that_brought_it(victim):
    victim.begin()
    message = reply(victim.latest["us"], block("note I move"))
    names = "ход 1.vlog", "turn.txt", "turn.txt", "table.png", "chart.pdf"
    for number, name in enumerate(names, 1):
        data = b"a move\r\n\xff\n" * number
        message.add_attachment(data, "application", "octet-stream", filename=name)
    victim.post(message)
    verdict = victim.verify()
    assert verdict.ok and notes(verdict).count("SHA-256") == 5


def test_a_mail_of_files_alone_is_listed_until_it_arrives(victim):
    victim.begin()
    mail = with_file(victim)
    assert len(victim.verify().missing) == 1
    victim.post(mail)
    verdict = victim.verify()
    assert verdict.ok and (verdict.matched, verdict.missing) == (1, [])


@pytest.mark.parametrize(
    ("what", "value", "plays"),
    [
        ("address", "x@example.org", ""),
        ("address", "built-in", ""),
        ("replace", "Built-In", "us"),
        ("replace", "", "us"),
    ],
)
def test_the_host_cannot_take_a_seat_by_a_control_that_no_line_gives(victim, what, value, plays):
    game = victim.begin(host_plays=plays)
    *_, end = game.match.events
    taken = e.Arranged(what, HOST, end.at, "soviet", value=value)
    events = [*game.match.events, taken, e.Plan("us"), e.Plan("soviet"), end]
    why = verdict_on(game, events).first_fault.why
    assert ("that value" if value else "would have refused") in why


def test_a_game_cannot_begin_with_an_upgrade_that_unseats_a_player(victim):
    game = victim.begin()
    created, *middle, us, soviet, end = game.match.events
    upgrade = e.RulesChanged(created.rules, created.referee, ("soviet",))
    events = [replace(created, referee=1), middle[0], upgrade, *middle[1:], us, soviet, end]
    assert verdict_on(game, events).first_fault.event == 3


def test_a_playing_host_cannot_accept_its_own_rewind_of_a_finished_game(victim):
    game = victim.begin(DUEL, table=False, host_plays="us")
    while not game.match.over:
        side = victim.owing()
        victim.deliver()
        victim.send("pass") if side == "soviet" else game.submit("us", "pass")
    game.rule("rewind to roll 1 because I did not win", "us")
    with pytest.raises((Refused, OrderError), match="cannot act as soviet"):
        game.rule("accept", "soviet")
    victim.deliver()
    victim.send("rule accept")
    assert not game.match.over and victim.verify().ok


def test_a_seat_is_checked_only_for_the_times_when_the_player_held_it(victim):
    game = victim.begin(soviet="other@example.org")
    for holder, heir in [("other", "soviet"), ("soviet", "other"), ("other", "soviet")]:
        victim.send("note mine") if holder == "soviet" else victim.say(holder, "note theirs")
        game.arrange([f"replace soviet {heir}@example.org"])
        victim.deliver()
    victim.send("note mine again")
    victim.send("resend 1")
    verdict = victim.verify()
    assert verdict.ok and verdict.matched == 2
    assert notes(verdict).count("someone else gave orders for soviet") == 2


def test_orders_given_while_the_host_had_lent_out_the_seat_are_noted(victim):
    game = victim.begin()
    victim.send("note mine")
    game.arrange(["replace soviet other@example.org"])
    victim.deliver()
    assert "someone else" not in notes(victim.verify())
    victim.say("other", "resign")
    assert "someone else gave orders for soviet" in notes(victim.verify())


def test_a_ruling_that_cancels_a_drand_round_is_noted(victim):
    pytest.importorskip("py_arkworks_bls12381")
    game = victim.begin(host_plays="us", dice_from="drand")
    game.submit("us", "roll d6 for luck")
    victim.deliver()
    victim.send("amend Kirov defense 9 because it is printed so")
    game.rule("accept", "us")
    verdict = victim.verify()
    assert verdict.ok and "cancelled a drand round" in notes(verdict)


def test_a_roll_that_crossed_the_hosts_consent_to_a_ruling_is_noted(victim):
    game = victim.begin(host_plays="us")
    victim.send("amend Kirov defense 9 because it is printed so")
    roll = victim.write("roll d6 for luck")
    game.rule("accept", "us")
    victim.post(roll)
    assert "crossed the host's: a possible reroll" in notes(victim.verify())


def test_an_empty_line_does_not_move_a_correction_of_the_correcting_mail(victim):
    victim.begin()
    victim.send("note a", "sink Kirvo")
    mail = victim.write("line 2: note b", "damage Deyo", "sink Wnwrt", "line 5: note c")
    moved = "note a\nsink Kirvo\nline 2: note b\n\ndamage Deyo\nsink Wnwrt\nline 5: note c"
    victim.log(moved, mail["Message-ID"])
    assert "not the orders" in victim.verify().first_fault.why
