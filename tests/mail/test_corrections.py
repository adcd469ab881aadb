"""A refused order set is corrected by the numbers of its lines, and the audit follows it."""

from datetime import timedelta
from email.utils import format_datetime

import pytest
from msgspec.structs import replace

from pbem.mail import saved
from pbem.referee import audit
from pbem.referee.audit.mail import check_sent
from pbem.referee.audit.verdict import Fault, Verdict
from tests.mail.support import block, prose, reply

FAULTY = "mission P3 recon CM", "", "press Good luck", "cap Kirvo", "standing cap engage at 9"
MENDED = "line 4: delete", "line 5: standing cap engage at 2"


@pytest.fixture
def write(office, tmp_path):
    """Sends a reply, and keeps a copy in the folder `sent`."""
    office.start()
    (tmp_path / "sent").mkdir()

    def send(*lines, to=None, **headers):
        office.now += timedelta(minutes=1)
        date = format_datetime(office.now)
        mail = reply(to or office.latest["us"], block(*lines), Date=date, **headers)
        (tmp_path / "sent" / f"{office.now:%M}.eml").write_bytes(mail.as_bytes())
        office.post(mail)
        return office.latest["us"]

    return send


def carried_out(office):
    match = office.game().match
    plan = match.ledger.plan("us")
    press = [event.text for event in match.events if type(event).__name__ == "Press"]
    return [line.text for line in plan.lines], list(plan.standing), press


def test_a_refusal_shows_what_its_sound_sentences_mean_and_is_still_corrected(office, write):
    said = " ".join(prose(write("The Orion searches the Central Med", "cap Kirvo")).split())
    assert "taken to mean: 1 = mission P3 recon CM Reply" in said
    write("line 2: delete")
    assert office.outcome == "accepted"


def test_only_the_lines_that_change_are_sent_again(office, write):
    assert "line 4: WHAT IT SHOULD SAY" in prose(write(*FAULTY))
    write(*MENDED, "detect Kirov")
    assert office.outcome == "accepted"
    lines = ["mission P3 recon CM", "detect Kirov"]
    assert carried_out(office) == (lines, ["cap engage at 2"], ["Good luck"])


def test_a_faulty_correction_can_be_corrected(office, write):
    write(*FAULTY)
    assert "5| standing cap engage at 8" in prose(write("line 5: standing cap engage at 8"))
    write(*MENDED, "line 3: press Fair winds")
    assert carried_out(office)[1:] == (["cap engage at 2"], ["Fair winds"])


@pytest.mark.parametrize(
    ("lines", "headers", "fault"),
    [
        (["pass", *MENDED], {}, "late correction"),
        ([*MENDED, "line 6: pass"], {}, "no such line"),
        (MENDED, {"References": None}, "nothing to correct"),
    ],
)
def test_a_correction_that_may_mean_something_else_is_refused(office, write, lines, headers, fault):
    write(*FAULTY)
    write(*lines, **headers)
    assert (office.outcome, office.sealed()) == (f"refused: {fault}", [])


def test_there_is_nothing_to_correct_before_a_refusal(office, write):
    write(*MENDED)
    assert (office.outcome, office.sealed()) == ("refused: nothing to correct", [])


def test_a_reply_to_a_later_report_does_not_correct_an_earlier_one(office, write):
    refusal = write(*FAULTY)
    office.say("soviet", "press Your move")
    write(*MENDED, References=refusal["Message-ID"] + " " + refusal["In-Reply-To"])
    assert office.outcome == "refused: nothing to correct"


def test_a_reply_to_an_older_refusal_does_not_correct_a_newer_one(office, write):
    older = write(*FAULTY)
    write("resign", *FAULTY[1:])
    write(*MENDED, to=older)
    assert (office.outcome, office.sealed()) == ("refused: nothing to correct", [])


def test_a_line_that_may_be_wrong_only_because_of_another_is_named_too(office, write):
    refusal = prose(write("mision none", "activate Deyo", "ssm Kirov"))
    assert 'unless your changes mend them: line 3, "ssm Kirov"' in refusal


WRAPPED = "press Good luck with the convoy, and thanks for the quick reply", FAULTY[0]


def test_a_doubt_about_wrapping_hides_no_error_and_is_settled_by_number(office, write, tmp_path):
    refusal = write(*WRAPPED, "", "cap Kirvo")
    assert f"line 2: {FAULTY[0]}" in prose(refusal) and 'line 4, "cap Kirvo"' in prose(refusal)
    write("line 4: delete")
    assert (office.outcome, office.sealed()) == ("refused: still in doubt", [])
    write(f"line 2: {FAULTY[0]}", "line 4: delete", to=refusal)
    assert carried_out(office) == ([FAULTY[0]], [], [WRAPPED[0].removeprefix("press ")])
    assert audited(office, tmp_path).matched == 1


def audited(office, folder, forge=lambda text: text):
    events = [
        replace(event, text=forge(event.text)) if event.topic == "orders.sealed/1" else event
        for event in office.game().match.events
    ]
    verdict = Verdict(0, created=events[0])
    copy = audit.read(office.game().export("us"))
    check_sent(copy, events, saved.read([folder / "sent"], "med"), verdict)
    return verdict


def test_the_audit_finds_corrected_orders_in_the_player_s_mails(office, write, tmp_path):
    write(*FAULTY)
    write("line 5: standing cap engage at 8")
    write(*MENDED, "line 3: press Fair winds")
    verdict = audited(office, tmp_path)
    assert verdict.matched == 1
    assert verdict.levels.get("orders") != "unchecked"
    assert office.game().verify().ok


@pytest.mark.parametrize(
    ("old", "new"),
    [("recon CM", "recon EM"), ("at 2", "at 3"), ("CM\n\n", "CM\n"), ("luck\n", "luck\n\n")],
)
def test_a_host_cannot_alter_or_renumber_the_lines(office, write, tmp_path, old, new):
    write(*FAULTY)
    write(*MENDED)
    with pytest.raises(Fault, match="these are not the orders"):
        audited(office, tmp_path, lambda text: text.replace(old, new))


def test_a_host_cannot_correct_orders_that_were_given_up(office, write, tmp_path):
    write("mission P3 recon EM", *FAULTY[1:])
    write(*FAULTY)
    write(*MENDED)
    verdict = audited(office, tmp_path, lambda text: text.replace("recon CM", "recon EM"))
    assert verdict.levels["orders"] == "unchecked"


def test_a_refusal_under_an_older_key_does_not_revive_orders(office, write, tmp_path):
    refusal = write("press A", "cap Kirvo")
    office.say("soviet", "press Your move")
    office.now += timedelta(minutes=1)
    meant = reply(office.latest["us"], block("press B", "cap Kirvo"))
    meant["Date"] = format_datetime(office.now)
    (tmp_path / "sent" / "meant.eml").write_bytes(meant.as_bytes())
    write("line 2: delete", to=refusal)
    assert office.outcome == "accepted"
    assert audited(office, tmp_path).levels["orders"] == "unchecked"


def test_a_refusal_under_a_newer_key_does_not_put_a_check_in_its_place(office, write, tmp_path):
    write("cap Kirvo", "press B")
    office.say("soviet", "press Your move")
    write("check", "cap Kirvo")
    write("line 1: press C", "line 2: delete")
    assert office.outcome == "accepted"
    assert audited(office, tmp_path).levels["orders"] == "unchecked"


def test_a_check_can_be_corrected_when_an_older_refusal_is_settled(office, write, tmp_path):
    write("press A", "cap Kirvo")
    write("press A")
    write("check", "cap Kirvo")
    write("line 1: press C", "line 2: delete")
    verdict = audited(office, tmp_path)
    assert verdict.matched == 2 and verdict.levels.get("orders") != "unchecked"


def test_the_audit_finds_the_lines_that_a_refusal_shortens_or_sets_in_bold(office, write, tmp_path):
    long = "press " + "Ahoy `there` & <here>. " * 20
    refusal = write("cap Kirvo", long, "resend", *[f"# {n}" for n in range(210)], "pass", "")
    (tmp_path / "sent" / "refusal.eml").write_bytes(refusal.as_bytes())
    write("line 1: delete")
    verdict = audited(office, tmp_path)
    assert verdict.matched == 1 and verdict.levels.get("orders") != "unchecked"
