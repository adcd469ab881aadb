"""A host with a fake clock, and players who read the `outbox` folder."""

import email
import email.policy
import itertools
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

from pbem import Host
from pbem.mail import delivery, rounds
from pbem.mail.demo import reply_to
from pbem.mail.replies.dispatch import handle
from pbem.mail.settings import Settings
from tests.support import start

HOST = "host@example.org"
_ids = itertools.count(1)


def parse(raw):
    return email.message_from_bytes(raw, policy=email.policy.default)


def text(message):
    return message.get_body(("plain",)).get_content().replace("\r\n", "\n")


def prose(message):
    return " ".join(text(message).split())


def html(message):
    return message.get_body(("html",)).get_content()


def files(message):
    return {
        part.get_filename(): part.get_content() for part in message.walk() if part.get_filename()
    }


def block(*lines):
    return "\n".join(["orders", *lines, "end"])


def reply(message, typed, quote=True, **headers):
    """Press Reply. A header of None is left out."""
    answer = reply_to(message.as_bytes(policy=email.policy.SMTP.clone(refold_source="none")), typed)
    if not quote:
        answer.set_content(typed)
    for name, value in {"Message_ID": f"<{next(_ids)}@player.example>", **headers}.items():
        del answer[name.replace("_", "-")]
        if value is not None:
            answer[name.replace("_", "-")] = value
    return answer


@contextmanager
def no_pictures():
    """Drawing is most of what a report costs. Maps and rosters are still worked out and sent."""
    with (
        patch("pbem.reports.pictures.draw", return_value=b"a map"),
        patch("pbem.reports.roster.pdf", return_value=b"a roster"),
    ):
        yield


@contextmanager
def open_office(home):
    """Commands that run in this process keep its time too, so today's date changes nothing."""
    office = Office(home)
    with office.host, patch("pbem.referee.home.datetime", now=lambda zone: office.now):
        yield office


class Office:
    def __init__(self, home):
        self.now = datetime(2027, 3, 20, 12, tzinfo=UTC)
        self.host = Host(home, create=True, clock=lambda: self.now)
        self.settings = Settings("pbem@example.org", HOST)
        self.home, self.seen, self.latest = home, set(), {}

    def start(self, name="med", scenario="sixth-fleet/3", players=None, **more):
        if players:
            self.host.new(name, scenario, players, seed=1, **more)
        else:
            start(self.host, scenario, name, mail=True, **more)
        return self.deliver()

    def game(self, name="med"):
        return self.host.open(name)

    def length(self, name="med"):
        return self.host.store.length(name)

    def deliver(self):
        delivery.deliver(self.host, self.settings)
        return self.news()

    def run(self, **wait):
        self.now += timedelta(**wait)
        rounds.run(self.host, self.settings)
        return self.news()

    def news(self):
        """The mail written since the last look."""
        fresh = sorted(set((self.home / "outbox").glob("*.eml")) - self.seen)
        self.seen.update(fresh)
        messages = [parse(file.read_bytes()) for file in fresh]
        for message in messages:
            for address in message["To"].addresses:
                self.latest[address.username] = message
        return messages

    def post(self, message):
        raw = message if isinstance(message, bytes) else message.as_bytes()
        self.outcome = handle(self.host, self.settings, raw)
        return self.deliver()

    def say(self, who, *lines):
        return self.post(reply(self.latest[who], block(*lines)))

    def owing(self, name="med"):
        return next(iter(self.game(name).match.ledger.waiting))

    def move(self, name="med"):
        side = self.owing(name)
        news = self.say(side, self.game(name).suggest(side))
        assert self.outcome == "accepted"
        return news

    def sealed(self, name="med"):
        """Every order set in the log."""
        return [e.text for e in self.game(name).match.events if e.topic == "orders.sealed/1"]
