"""Who may give orders, that they count once, and what is answered."""

import re
import sys
from email.message import EmailMessage
from hashlib import sha256

import pytest

from pbem.mail.replies.exchange import MOST_ANSWERS, MOST_WARNINGS
from pbem.mail.replies.players import PlayersMail
from tests.mail.support import HOST, block, files, html, no_pictures, prose, reply, text
from tests.support import run

BARE = {"Subject": "orders", "In_Reply_To": None, "References": None}


@pytest.fixture
def office(office):
    office.start(scenario="sixth-fleet/4", options=["logistics"])
    return office


def token(office, side):
    game = office.game()
    return game.keys.code(side, len(game.match.ledger.reports[side]))


@pytest.mark.pictures
def test_reports_are_numbered_threaded_and_illustrated(office):
    first = office.latest["us"]
    assert re.match(
        r"\[med\] Turn 1, Strategic Air: report 1, your orders are due", first["Subject"]
    )
    assert files(first)["map.png"].startswith(b"\x89PNG")
    picture = next(part for part in first.walk() if part.get_filename() == "map.png")
    assert f'src="cid:{picture["Content-ID"][1:-1]}"' in html(first)
    assert files(first)["med-us-roster-1.pdf"].startswith(b"%PDF")
    (receipt,) = office.say("us", "pass")
    assert "report 2" in receipt["Subject"]
    assert receipt["References"] == first["Message-ID"] != receipt["Message-ID"]
    assert list(files(receipt)) == ["map.png"]
    assert not any(part.defects for part in first.walk())


def test_the_roster_comes_exactly_when_it_changed(office):
    def boxes():
        match = office.game().match
        roster = match.game.roster(match.state, "us")
        return roster.sections + roster.listings

    came = []
    for _ in range(7):
        before = boxes()
        for report in [message for message in office.move() if message["To"] == "us@example.org"]:
            came.append(len(files(report)) == 2)
            assert came[-1] == (boxes() != before)
    assert set(came) == {True, False}


@pytest.mark.parametrize("kept", ["Subject", "In_Reply_To", "References", "quote"])
def test_any_one_carrier_of_the_key_will_do(office, kept):
    headers = {name: value for name, value in BARE.items() if name != kept}
    office.post(reply(office.latest["us"], block("pass"), kept == "quote", **headers))
    assert office.sealed() == ["pass"]


def test_a_from_line_alone_is_not_enough_but_the_player_is_told_how(office):
    (answer,) = office.post(reply(office.latest["us"], block("resign"), False, **BARE))
    assert office.sealed() == []
    assert answer["To"] == "us@example.org"
    office.post(reply(answer, block("pass")))
    assert office.sealed() == ["pass"]


def test_forgeries_change_nothing_and_learn_nothing(office):
    us, soviet, length = office.latest["us"], office.latest["soviet"], office.length()
    guessed = reply(us, block("resign"), Reply_To="thief@example.net").as_bytes()
    forgeries = [
        guessed.replace(token(office, "us").encode(), b"0" * 20),
        reply(us, block("resign"), From="thief@example.net"),
        reply(us, block("resign"), From='"us@example.org" <thief@example.net>'),
        reply(us, block("resign"), From="us@example.org, thief@example.net"),
        reply(soviet, block("resign"), From="us@example.org"),
        reply(soviet, block("resign"), From="us@example.org")
        .as_bytes()
        .replace(b".soviet.", b".us."),
    ]
    news = [message for forgery in forgeries for message in office.post(forgery)]
    assert office.length() == length
    assert [m["To"] for m in news].count("us@example.org") == MOST_WARNINGS
    for message in news:
        other = {"us@example.org": "soviet", "soviet@example.org": "us"}[message["To"]]
        assert token(office, other) not in text(message)
    assert office.say("us", "status")


def test_strangers_chat_and_pbems_own_mail_are_left_alone(office):
    report = office.latest["us"]
    stranger = reply(report, block("pass"), False, From="someone@example.net", **BARE)
    chat = reply(report, "Lunch on Friday?", False, **BARE)
    for message in (stranger, chat, report, b"", b"\xff\xfe not mail"):
        assert office.post(message) == []
        assert office.outcome == "ignored"


@pytest.mark.parametrize(
    "sign",
    [{"Auto_Submitted": "auto-replied"}, {"Return_Path": "<>"}, {"Subject": "Automatic reply: x"}],
)
def test_an_auto_reply_is_neither_obeyed_nor_answered(office, sign):
    assert office.post(reply(office.latest["us"], block("pass"), **sign)) == []
    assert office.sealed() == []


def test_a_hard_bounce_alerts_the_host_once_and_a_delay_does_not(office):
    def bounce(action, status):
        return (
            "From: MAILER-DAEMON@example.org\nSubject: Mail status\n\n"
            f"Action: {action}\nStatus: {status}\n\n"
            f"Message-ID: {office.latest['us']['Message-ID']}\n"
        ).encode()

    assert office.post(bounce("delayed", "4.4.1")) == []
    (alert,) = office.post(bounce("failed", "5.1.1"))
    assert alert["To"] == HOST
    assert "us@example.org (us in med) cannot be delivered: Status: 5.1.1" in prose(alert)
    assert token(office, "us").encode() not in alert.as_bytes()
    assert office.post(bounce("failed", "5.1.1")) == []


def test_the_key_reaches_neither_press_nor_the_log(office):
    report, secret = office.latest["us"], token(office, "us")
    lines = block("pass", f"press {report['Subject']} {secret.upper()}", f"# {secret}")
    office.post(reply(report, lines, Message_ID=f"<re.{report['Message-ID'][1:]}"))
    office.say("soviet", "resign")
    assert office.game().match.over
    public = office.game().export() + office.game().papers.log("us").encode()
    assert b"key removed" in public
    assert secret.encode() not in (public + text(office.latest["soviet"]).encode()).lower()


@pytest.mark.parametrize("id", ["<once@player.example>", None])
@pytest.mark.parametrize("line", ["pass", "press hello", "status", "nonsense"])
def test_a_repeated_message_is_harmless(office, id, line):
    raw = reply(office.latest["us"], block(line), Message_ID=id).as_bytes()
    assert office.post(raw)
    length = office.length()
    assert office.post(b"Received: by another way\n" + raw.replace(b"\r\n", b"\n")) == []
    assert office.length() == length


def test_a_message_that_comes_again_after_a_crash_is_passed_over(office, monkeypatch):
    raw = reply(office.latest["us"], block("pass")).as_bytes()
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(PlayersMail, "_accepted", lambda *_: sys.exit())
        office.post(raw)
    (receipt,) = office.post(raw)
    assert (office.outcome, office.sealed()) == ("repeated", ["pass"])
    assert "report 2" in receipt["Subject"]


def test_the_hosts_controls_need_the_hosts_key_and_address(office):
    (digest,) = office.run()
    length, seize = office.length(), block("replace med soviet us@example.org")
    office.post(reply(digest, seize, From="us@example.org"))
    office.post(reply(office.latest["us"], seize, From=HOST))
    office.post(reply(digest, seize, False, **BARE))
    assert office.length() == length
    office.post(reply(digest, seize))
    assert office.game().keys.seats["soviet"].address == "us@example.org"


def test_a_message_id_is_the_senders_own(office):
    for side, line in [("us", "pass"), ("soviet", "pass"), ("us", "press again")]:
        news = office.post(reply(office.latest[side], block(line), Message_ID="<same@example.org>"))
    assert office.sealed() == ["pass", "pass"]
    assert "already been carried out" in prose(news[0])


def test_sealed_orders_are_replaced_by_replying_to_the_same_report(office):
    first, enemy = office.latest["us"], office.latest["soviet"]
    office.post(reply(first, block("mission P3 reconnaissance AT")))
    office.post(reply(enemy, block("press Take your time.")))
    office.post(reply(first, block("mission P3 reconnaissance WM")))
    office.post(reply(enemy, block("pass")))
    assert office.outcome == "accepted"
    answers = [e.lines for e in office.game().match.events if e.topic == "answered/1"]
    assert any("P3 reconnaissance WM" in line for lines in answers for line in lines)
    assert not any("P3 reconnaissance AT" in line for lines in answers for line in lines)


def test_stale_orders_are_refused_with_the_current_report(office):
    old = dict(office.latest)
    office.move()
    office.move()
    side, length = office.owing(), office.length()
    current = office.latest[side]
    (refusal,) = office.post(reply(old[side], block("pass")))
    assert office.length() == length
    assert "out of date" in prose(refusal)
    assert text(current).partition("WHAT HAPPENED")[2] in text(refusal)
    for line, outcome in [("status", "answered"), ("press hi", "accepted")]:
        office.post(reply(old[side], block(line)))
        assert office.outcome == outcome
    office.post(reply(refusal, block("pass")))
    assert office.outcome == "accepted"


def test_a_refusal_shows_what_was_read_with_the_same_line_numbers(office):
    typed = "Dear pbem,\n\n" + block("# plan A", "", "mission Zzz reconnaissance AT")
    (refusal,) = office.post(reply(office.latest["us"], typed, Message_ID="<mine@example.org>"))
    assert 'line 3, "mission Zzz' in text(refusal)
    assert " 3| mission Zzz" in text(refusal)
    assert refusal["In-Reply-To"] == "<mine@example.org>"
    office.post(reply(refusal, block("pass"), quote=False))
    assert office.sealed() == ["pass"]


@pytest.mark.pictures
def test_resend_gives_the_same_content(office):
    office.move()
    office.move()
    original, length = office.latest["us"], office.length()
    (again,) = office.say("us", "Resend")
    assert files(again) == files(original)
    assert re.sub(r"WHAT WAS READ\n.*\n\n", "", text(again)) == text(original)
    assert again["Message-ID"] != original["Message-ID"]
    assert office.length() == length


def test_a_truncated_message_changes_nothing_and_its_whole_copy_counts(office):
    message = reply(office.latest["us"], block("press one", "pass"))
    plain = message.as_bytes()
    message.add_attachment(b"x" * 999, "image", "png")
    for raw in (plain[: plain.index(b"pass")], message.as_bytes()[:-500]):
        (answer,) = office.post(raw)
        assert "cut short" in prose(answer)
    assert office.sealed() == []
    office.post(message)
    digest = sha256(b"x" * 999).hexdigest()
    assert office.sealed() == [f"press one\npass\nfile image.png 999 sha256:{digest}"]


def nested(message, depth):
    for _ in range(depth):
        outer = EmailMessage()
        outer.make_mixed()
        outer.attach(message)
        message = outer
    return message


def test_the_limits(office):
    report = office.latest["us"]
    large = reply(report, block("pass"))
    large.add_attachment(bytes(7_500_000), "image", "png")
    cases = [(large, "10 MB"), (reply(report, block(*["#"] * 2000, "pass")), "2,000 lines")]
    for depth in (21, 20):
        deep = nested(reply(report, block("pass")), depth)
        deep["From"], deep["Subject"] = report["To"], report["Subject"]
        cases.append((deep, "limit of 20"))
    for message, limit in cases[:-1]:
        (answer,) = office.post(message)
        assert limit in prose(answer)
    assert office.sealed() == []
    office.post(cases[-1][0])
    office.post(reply(report, block(*["#"] * 1999, "pass")))
    assert len(office.sealed()) == 2


def test_answers_are_capped_but_orders_never_are(office):
    report = office.latest["us"]
    news = [m for _ in range(MOST_ANSWERS + 5) for m in office.post(reply(report, "orders", False))]
    assert len(news) == MOST_ANSWERS
    assert "only orders that are accepted" in prose(news[-1])
    assert office.say("soviet", "pending")
    assert office.say("us", "pass")
    assert office.say("us", "pending")


def test_what_players_write_stays_text(office):
    for message in office.say("us", "press <script>x</script> & co") + office.say("us", "<script>"):
        assert "&lt;script&gt;" in html(message)
        assert "<script>" not in html(message)


def test_press_cannot_command_the_reader_s_terminal(office):
    line = "press a\x1b[2J\x9b2J\N{NO-BREAK SPACE}b"
    office.say("us", line)
    run(office.home, "submit", "med", "--as", "us", "-", input=line)
    assert office.game().papers.log().count("US says: a[2J2J b") == 2


def test_one_broken_game_stops_no_other(office):
    report = office.latest["us"]
    office.host.store.set_alarm(office.host.store.alarms()[0]._replace(wake="", note=None))
    with office.host.store.database.datastore.transaction(commit=True) as cursor:
        row = ["med", office.length() + 1, "no.such/1", bytes(50)]
        cursor.execute("INSERT INTO stored_events VALUES (?, ?, ?, ?)", row)
    news = office.post(reply(report, block("pass")))
    assert [message["To"] for message in news] == [HOST, "us@example.org"]
    assert "the host has been told" in prose(news[1])
    office.start("other")
    office.move("other")
    assert "other" in text(office.run(hours=1)[-1])


def test_ingest_exit_codes(office, tmp_path):
    raw = reply(office.latest["us"], block("pass")).as_bytes()
    (tmp_path / "a.eml").write_bytes(reply(office.latest["us"], block("oops")).as_bytes())
    assert run(tmp_path / "no home", "mail", "ingest", input=raw).exit_code == 75
    assert run(office.home, "mail", "ingest", tmp_path / "missing.eml").exit_code == 2
    assert run(office.home, "mail", "ingest", tmp_path / "a.eml").exit_code == 0
    assert run(office.home, "mail", "ingest", input=raw).exit_code == 0
    assert office.sealed() == ["pass"]
    assert len(office.news()) == 2


@pytest.mark.soak
@pytest.mark.pictures
def test_the_demo_can_be_run_again_and_sends_nothing(tmp_path):
    (tmp_path / "mail.toml").write_text('[smtp]\nserver = "127.0.0.1"\nport = 1', encoding="utf-8")
    with no_pictures():
        first = run(tmp_path, "demo")
    second = run(tmp_path, "demo")
    assert first.exit_code == 0
    assert first.output == second.output
    assert "Verified" in first.output
    assert b"data:image/png;base64," in (tmp_path / "demo" / "report.html").read_bytes()
    assert (tmp_path / "demo" / "roster.pdf").read_bytes().startswith(b"%PDF")


def test_orders_with_no_key_are_explained_in_a_game_that_took_over_a_name(office):
    players = {"us": "new@example.org", "soviet": "soviet@example.org"}
    office.start(players=players, supersede=True)
    (answer,) = office.post(reply(office.latest["new"], block("pass"), False, **BARE))
    assert answer["To"] == "new@example.org" and "without a valid reply key" in prose(answer)
    assert office.post(reply(office.latest["us"], block("pass"), False, **BARE)) == []
