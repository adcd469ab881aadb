"""No player can make pbem send mail without end, to the other side, the host or a stranger."""

from datetime import timedelta

import pytest

from pbem.referee.decide import limits
from tests.mail.support import HOST, block, prose, reply


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    monkeypatch.setattr(limits, "MOST_TALK", 3)
    monkeypatch.setattr(limits, "MOST_AT_A_TABLE", 4)


def to(who, news):
    return [message for message in news if message["To"] == f"{who}@example.org"]


def test_press_and_the_like_are_limited_but_orders_are_not(office):
    office.start(scenario="sixth-fleet/4")
    lines = ["press one", "standing all ask", "pause", "draw", "press four", "resume"]
    news = [message for line in lines for message in office.say("us", line)]
    assert len(to("soviet", news)) == 3
    assert "The limit is 3 messages to the other side in 24 hours" in prose(news[-1])
    assert to("us", office.say("soviet", "press my count is my own"))
    office.say("us", "pass")
    assert office.outcome == "accepted"


@pytest.mark.parametrize("relief", ["a day", "play"])
def test_the_count_starts_again(office, relief):
    office.start(scenario="sixth-fleet/4")
    for _ in range(3):
        office.say("us", "press hello")
    office.now += timedelta(hours=23)
    assert not to("soviet", office.say("us", "press hello"))
    if relief == "play":
        office.move()
        office.move()
    else:
        office.now += timedelta(hours=1)
    assert to("soviet", office.say("us", "press hello"))


def test_at_a_table_every_message_counts_and_a_side_can_always_resign(office):
    office.start(table=True)
    news = [message for n in range(6) for message in office.say("us", f"note number {n}")]
    assert len(to("soviet", news)) == 4
    assert "The limit is 4 messages" in prose(news[-1])
    office.say("us", "resign")
    assert office.game().match.over


def test_many_disputes_in_one_message_are_one_letter_to_the_host(office):
    office.start(table=True)
    office.say("soviet", "pass")
    office.say("us", "roll d6 for luck")
    news = office.say("soviet", "dispute 1 because of this", "dispute 1 because of that")
    (alert,) = [message for message in news if message["To"] == HOST]
    assert "because of this" in prose(alert) and "because of that" in prose(alert)


@pytest.mark.parametrize("word", ["address", "replace"])
def test_a_player_cannot_add_a_stranger_to_the_seat(office, word):
    office.start(players={"us": "us@example.org", "soviet": "a@example.org,b@example.org"})
    (refusal,) = office.say("us", f"{word} us@example.org, stranger@example.net")
    assert refusal["To"] == "us@example.org"
    assert "only the host can add people" in prose(refusal)
    office.post(reply(office.latest["a"], block(f"{word} c@example.org")))
    office.say("c", "confirm")
    assert office.game().keys.seats["soviet"].addresses == ["b@example.org", "c@example.org"]


def test_costly_requests_are_counted_before_any_is_tried(office):
    office.start()
    (refusal,) = office.say("us", *["amend Kirvo defense 9 because x"] * 51)
    assert "can hold 50 questions and requests" in prose(refusal)
    office.say("us", *["press a long letter"] * 51)
    assert office.outcome == "accepted"
