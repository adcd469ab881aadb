"""A host that gives a player's true mail another meaning, by what it puts into its own letters."""

import re
from unittest.mock import patch

import pytest

from pbem.referee import host as hosting
from pbem.referee.decide import inputs
from pbem.referee.transaction import transact
from tests.audit.test_own_mail import Victim
from tests.mail.support import block, no_pictures, parse, reply, text

SEAL = r"\d+-[0-9a-f]{64}-[0-9a-f]{128}"


class Misled(Victim):
    """The host may alter its letters to this player, or hold one back."""

    alter = None

    def keep(self, message):
        if self.alter and "X-Pbem" in message and not self.alter(message):
            return message
        return super().keep(message)

    def hears(self, alter, *lines, file=None):
        """The US writes, and the Soviet report of it is altered."""
        self.alter, message = alter, reply(self.latest["us"], block(*lines))
        if file:
            message.add_attachment(file, "application", "octet-stream", filename="t1.vlog")
        self.post(message)
        self.alter = None

    def is_told(self, words):
        verdict = self.verify()
        return verdict.outcome == "unchecked" and words in str(verdict.remarks)


@pytest.fixture
def victim(tmp_path):
    with no_pictures():
        victim = Misled(tmp_path)
        with victim.host:
            victim.begin()
            victim.send("pass")
            yield victim


def rewritten(pattern, new, *headers):
    def alter(message):
        for name in headers:
            message.replace_header(name, re.sub(pattern, new, message[name]))
        for kind in ("plain", "html"):
            part = message.get_body((kind,))
            part.set_content(re.sub(pattern, new, part.get_content()), kind)
        return True

    return alter


def attaching(data, name):
    def alter(message):
        message.add_attachment(data, "application", "octet-stream", filename=name)
        return True

    return alter


def test_a_key_of_no_report_does_not_let_a_proposal_be_swapped(victim):
    no_report = rewritten(r"soviet\.3\.", "soviet.0.", "Subject", "Message-ID")
    victim.hears(no_report, "amend Kirov defense 9 because I miscounted")
    consent = victim.write("rule accept")
    victim.say("us", "amend Kirov defense 1 because I say so")
    transact(victim.game(), inputs.Orders("soviet", "rule accept", str(consent["Message-ID"])))
    assert victim.is_told("has the reply key of no report")


@pytest.mark.parametrize("planted", [True, False])
def test_a_block_below_an_unmarked_quote_must_not_be_the_host_s(victim, planted):
    orders = f"\n{block('resign')}\n"
    victim.hears(rewritten(r"\Z", orders * planted), "press your move")
    letter = victim.latest["soviet"]
    typed = f"Thanks\n\n-----Original Message-----\n{text(letter)}{orders * (not planted)}"
    victim.post(victim.keep(reply(letter, typed, quote=False)))
    assert victim.game().match.over
    assert victim.is_told("from the host's letter") if planted else victim.verify().ok


def test_a_block_in_a_file_that_comes_back_is_not_the_player_s(victim):
    planted = attaching(block("resign").encode(), "notes.txt")
    victim.hears(planted, "press your move")
    thanks = reply(victim.latest["soviet"], "Thanks")
    planted(thanks)
    victim.post(victim.keep(thanks))
    assert victim.game().match.over and victim.is_told("from the host's letter")


@pytest.mark.parametrize("logged", ["note F14 #1 goes", "note F14  #1 goes"])
def test_the_host_cannot_add_a_space(victim, logged):
    """In a full game, a second space before `#1` makes a comment of the rest of the line."""
    victim.log(logged, victim.write("note F14 #1 goes")["Message-ID"])
    assert victim.is_told("is spaced otherwise") if "  " in logged else victim.verify().ok


def test_a_resignation_in_another_game_does_not_count_in_this_one(victim):
    key = re.search(r"pbem\.med\.[\w.]+", victim.latest["soviet"]["Subject"])[0]
    victim.alter = lambda message: False
    victim.start("casual")
    victim.alter, letter = None, victim.latest["soviet"]
    letter.replace_header("Message-ID", letter["Message-ID"].replace("@", f".{key}@"))
    rewritten("Seal:", f"Last seal: {victim.game().seal()}\nSeal:")(letter)
    victim.keep(letter)
    victim.log("resign", victim.write("resign")["Message-ID"])
    assert victim.is_told("a reply key of another game too")


def test_a_file_is_looked_for_when_one_report_tells_of_two(victim):
    victim.hears(lambda message: False, "note I move", file=b"the true move")
    victim.hears(attaching(b"a better move", "t1.vlog"), "press over to you")
    assert victim.is_told("your mail lacks the t1.vlog")


def test_the_true_file_under_another_name_is_pointed_out(victim):
    def swap(message):
        *_, true = message.iter_attachments()
        true.replace_header("Content-Disposition", 'attachment; filename="logo.png"')
        return attaching(b"a better move", "T1.vlog")(message)

    victim.hears(swap, "note I move", file=b"the true move")
    assert "the true t1.vlog is named logo.png" in str(victim.verify().remarks)


def test_an_old_seal_does_not_hide_the_end_of_the_game(victim):
    export = victim.game().export("soviet")
    victim.hears(rewritten(SEAL, victim.game().seal()), "resign")
    verdict = victim.verify(export)
    assert not verdict.ok and "this log ends before it" in str(verdict.remarks)


def test_a_seal_that_follows_under_the_same_message_id_was_not_seen(victim):
    whole = []

    def strip(message):
        whole.append(parse(message.as_bytes(policy=message.policy.clone(max_line_length=998))))
        return rewritten(rf"{SEAL}|pbem\.med\.[\w.]+", "", "Subject", "In-Reply-To", "References")(
            message
        )

    victim.hears(strip, "press your move")
    victim.send("roll d6 for luck")
    victim.keep(whole[0])
    assert "did not yet hold the seal of report 3" in str(victim.verify().remarks)


def test_a_reply_is_missed_although_the_host_wrote_to_its_own_address_too(victim):
    def readdress(message):
        message.replace_header("To", "soviet@example.org, dice@example.org")
        message["Reply-To"] = "dice@example.org"
        return True

    victim.hears(readdress, "press your move")
    victim.write("sink Deyo", From="alias@example.org", To="dice@example.org")
    assert victim.verify().missing


@pytest.mark.parametrize(
    ("table", "true", "spelt", "listed"),
    [
        ("units", "US,Drum,SN,", "US,Drum,sn,", "type: SN becomes sn"),
        ("hexes", "0101,land,", "0101,Land,", "terrain: land becomes Land"),
    ],
)
def test_a_cell_that_is_only_spelt_otherwise_is_declared(victim, table, true, spelt, listed):
    """The rules take a submarine of the type `sn` for a ship, and `Land` for water."""

    def rigged(*arguments, pinned=hosting.pinned):
        tables = pinned(*arguments)
        return tables | {table: tables[table].replace(true, spelt)}

    with patch.object(hosting, "pinned", rigged):
        victim.start("rigged", "sixth-fleet/1")
    (change,) = victim.game("rigged").verify().changed
    assert change.endswith(listed)


@pytest.mark.parametrize(
    ("orders", "check", "change", "taken"),
    [
        ("sink Nobody\nnote my move", "check\nsink Kirov", "line 1: sink Deyo", 1),
        ("sink Kirov\nsink Nobody", "check\nsink Nobody", "line 2: sink Deyo", 0),
    ],
)
def test_a_correction_is_not_moved_between_orders_and_a_check(victim, orders, check, change, taken):
    """The host would carry out what the player only asked about, or had given up."""
    victim.send(orders, Date="Sat, 20 Mar 2027 13:00:00 +0000")
    victim.send(check, Date="Sat, 20 Mar 2027 14:00:00 +0000")
    correction = victim.write(change, Date="Sat, 20 Mar 2027 15:00:00 +0000")
    victim.log(f"{(orders, check)[taken]}\n{change}", correction["Message-ID"])
    verdict = victim.verify()
    assert verdict.outcome == "unchecked" and "was applied to" in str(verdict.remarks)


FAULTY, CHANGE = "spend Kirov 1 ssm\ndamage Nobody", "line 2: damage Deyo"


def at(hour):
    return {"Date": f"Sat, 20 Mar 2027 {hour}:00:00 +0000"}


@pytest.mark.parametrize("later", ["sink Kirov\ncheck", "status\npending", "sink Kirov\nsink Nemo"])
@pytest.mark.parametrize("honest", [True, False])
def test_a_refusal_that_is_held_back_does_not_correct_a_later_mail(victim, later, honest):
    meant = victim.write(FAULTY, **at(13))
    victim.send("press Hello", **at(14))
    victim.send(later, **at(15))
    meant.replace_header("In-Reply-To", victim.latest["soviet"]["Message-ID"])
    victim.post(meant)
    correction = victim.write(CHANGE, **at(16))
    victim.log(f"{FAULTY if honest else later}\n{CHANGE}", correction["Message-ID"])
    assert victim.is_told("lists those lines") != honest


def test_a_feigned_refusal_of_logged_orders_does_not_revive_older_ones(victim):
    older = "sink Kirov\nsink Nemo"
    victim.send(older, **at(13))
    meant = victim.write("note one\nnote two", **at(14))
    victim.post(reply(victim.latest["soviet"], block("note one\nnote")))
    correction = victim.write(CHANGE, **at(15))
    report = len(victim.game().match.ledger.reports["soviet"])
    for orders, mail in ("note one\nnote two", meant), (f"{older}\n{CHANGE}", correction):
        sent = inputs.Orders("soviet", orders, str(mail["Message-ID"]), report=report)
        transact(victim.game(), sent)
    assert victim.is_told("lists those lines")


def test_a_correction_is_not_carried_out_without_its_files(victim):
    victim.send(FAULTY)
    correction = reply(victim.latest["soviet"], block(CHANGE))
    correction.add_attachment(b"my move", "application", "octet-stream", filename="t1.vlog")
    victim.log(f"{FAULTY}\n{CHANGE}", victim.keep(correction)["Message-ID"])
    assert victim.is_told("files that came with those orders")


def test_an_empty_line_does_not_move_a_correction_within_one_mail(victim):
    orders = f"note one\ndamage Kirov\n{CHANGE}"
    victim.log(f"\n{orders}", victim.write(orders)["Message-ID"])
    assert victim.is_told("corrects a line of its own")
