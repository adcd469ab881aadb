"""The right sender gets in, later orders stand, and every answer says what is true."""

import pytest

from pbem.mail.replies.exchange import MOST_IDLE
from pbem.mail.replies.senders import same_mailbox
from tests.mail.support import HOST, block, prose, reply, text

FULL = "press I have a lot on at work just now, so tell me if you would like me to"


@pytest.fixture
def table(office):
    """A table game, which draws no map."""
    office.start(table=True, players={"us": "us+pbem@example.org", "soviet": "soviet@example.org"})
    office.latest["us"] = office.latest["us+pbem"]
    return office


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("us+pbem@example.org", "US@example.org", True),
        ("ann.lee@gmail.com", "annlee+x@googlemail.com", True),
        ("ann@me.com", "ann@icloud.com", True),
        ("ann.lee@example.org", "annlee@example.org", False),
        ("club+ann@example.org", "club+bob@example.org", False),
        ("us@example.org", "us@example.net", False),
    ],
)
def test_addresses_of_one_mailbox(one, other, same):
    assert same_mailbox(one, other) == same_mailbox(other, one) == same


def test_another_address_counts_once_it_has_sent_back_the_code(table):
    def send(answered, line, sender):
        return table.post(reply(answered, block(line), From=sender))

    report = table.latest["us"]
    send(report, "note one", "us@example.org")
    (warning,) = send(report, "note two", "ann@work.example")
    assert warning["To"] == "us+pbem@example.org" and "ann@work.example" in prose(warning)
    send(report, "note three", "ann@work.example")
    send(warning, "note four", "thief@example.net")
    assert table.sealed() == ["note one"]
    news = send(warning, "note five", "ann@work.example")
    assert any("ann@work.example now count as yours" in prose(each) for each in news)
    assert {each["To"] for each in news} == {"us+pbem@example.org", "soviet@example.org"}
    send(table.latest["us+pbem"], "note six", "ann@work.example")
    send(table.latest["us+pbem"], "address", "us@example.org")
    send(table.latest["us+pbem"], "note seven", "ann@work.example")
    assert table.sealed() == ["note one", "note five", "note six", "address"]


def test_a_player_who_lost_the_mailbox_reaches_the_host(table):
    asked = reply(table.latest["us"], block("address new@example.net"), From="new@example.net")
    (alert,) = [message for message in table.post(asked) if message["To"] == HOST]
    assert table.game().keys.seats["us"].address == "us+pbem@example.org"
    assert "address med us new@example.net" in text(alert)


def dated(report, line, minute):
    return reply(report, block(line), Date=f"Sat, 20 Mar 2027 12:{minute:02}:00 +0000")


def test_overtaken_orders_do_not_replace_their_correction(office):
    office.start()
    report = office.latest["us"]
    office.post(dated(report, "mission P3 recon EM", 5))
    (refusal,) = office.post(dated(report, "mission P3 recon CM", 1))
    assert "These orders were not used" in prose(refusal)
    office.post(dated(report, "press Good luck", 2))
    assert office.sealed() == ["mission P3 recon EM", "press Good luck"]
    office.post(dated(refusal, "mission P3 recon CM", 0))
    assert office.outcome == "accepted"


def test_at_a_table_only_a_secret_can_be_overtaken(table):
    for line, minute in [("secret east", 5), ("note west", 1), ("secret north", 2)]:
        table.post(dated(table.latest["us"], line, minute))
    assert table.sealed() == ["secret east", "note west"]


def test_an_earlier_report_is_sent_again(table):
    for line in ("note the first move", "note the second move"):
        table.say("soviet", line)
    (again,) = table.say("soviet", "resend 2")
    assert "report 2, sent again" in again["Subject"]
    assert "the first move" in text(again) and "the second move" not in text(again)
    for lines in (["resend 4"], ["resend 1", "resend 2"]):
        assert "numbered from 1 to 3" in prose(table.say("soviet", *lines)[0])
    assert any("report 1, sent" in m["Subject"] for m in table.say("soviet", "pass", "resend 1"))


def test_an_absence_notice_gets_few_answers_and_mistakes_are_still_answered(table):
    report = table.latest["soviet"]
    news = [m for n in range(10) for m in table.post(reply(report, f"Away until the {n}th."))]
    assert len(news) == MOST_IDLE
    assert "No orders were found" in prose(news[0]) and "sample" not in prose(news[0])
    assert "no line `orders`" in prose(table.post(reply(report, "roll 2d6"))[0])
    assert "no order 'rol'" in prose(table.say("soviet", "rol 2d6")[0])


def test_both_readings_are_shown_to_the_sender_alone(table):
    (refusal,) = table.say("soviet", FULL, "pause")
    assert f"two lines:\n\n  | {FULL}\n  | pause\n\nOr one:\n\n  | {FULL} pause\n" in text(refusal)
    assert refusal["To"] == "soviet@example.org" and table.sealed() == []


def test_press_cannot_get_the_quoted_reply_refused(table):
    table.say("soviet", "press " + "multipart/ " * 60, "press " + "-- <b> " * 250)
    table.say("us+pbem", "note received")
    assert table.outcome == "accepted"


def test_a_part_that_was_not_read_is_named(table):
    message = reply(table.latest["soviet"], "", quote=False)
    message.add_attachment(b"x", "application", "ms-tnef", filename="winmail.dat")
    (refusal,) = table.post(message)
    assert "its part 'winmail.dat'" in prose(refusal) and "Rich Text" in prose(refusal)


def test_the_hosts_control_may_hold_a_linked_address(table):
    (digest,) = [message for message in table.run() if message["To"] == HOST]
    table.post(reply(digest, block("watch med fan@example.org<mailto:fan@example.org>")))
    assert [seat.address for seat in table.game().keys.observers.values()] == ["fan@example.org"]
