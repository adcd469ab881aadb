"""The postal round: fetch, adjudicate, apply deadlines, send."""

from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING

from pbem.mail import post
from pbem.mail.settings import Mailbox, MailTrouble, Settings
from pbem.referee.host import Host
from pbem.referee.schedule import clockwork
from pbem.store.store import Change

if TYPE_CHECKING:
    from pbem.mail.imap import Inbox


def deliver(host: Host, settings: Settings) -> int:
    """What follows any change: built-in players answer, and the outbox is sent."""
    if host.store.secret("working") is None:  # so that time before the first round is an outage
        clockwork.note_working(host, timedelta())
    clockwork.tend(host)
    return post.send(host, settings)


def run(host: Host, settings: Settings, log: Callable[[str], None] = lambda line: None) -> None:
    """One round. Raises `MailTrouble` after doing all that can be done without that server."""
    failure = None
    try:
        if settings.imap:
            _collect(host, settings, settings.imap, log)
    except MailTrouble as error:
        failure = error
    sent = deliver(host, settings)
    if not failure:  # nobody is late while mail may be waiting unread
        clockwork.note_working(host, timedelta(hours=settings.outage_hours))
        clockwork.tend(host, deadlines=True)
        if settings.host:
            clockwork.send_digest(host)
        sent += post.send(host, settings)
    if sent:
        log(f"sent {sent}")
    if failure:
        raise failure


def last_read(host: Host, inbox: "Inbox") -> int | None:
    found = host.store.secret(f"read/{inbox.identity}")
    return int(found) if found else None


def note_read(host: Host, inbox: "Inbox", uid: int) -> None:
    host.store.commit(Change(vault={f"read/{inbox.identity}": b"%d" % uid}))


def _collect(host: Host, settings: Settings, mailbox: Mailbox, log: Callable[[str], None]) -> None:
    from pbem.mail import imap

    with host.store.exclusive("inbox") as ours:
        if not ours:
            raise MailTrouble("another pbem is still reading the mailbox")
        with imap.connect(host.home, mailbox) as inbox:
            for uid in inbox.after(last_read(host, inbox) or 0):
                from pbem.mail.desk import IGNORED, handle

                raw = inbox.fetch(uid)
                outcome = handle(host, settings, raw) if raw else IGNORED
                if outcome != IGNORED:
                    log(f"message {uid}: {outcome}")
                    inbox.put_away(uid)
                note_read(host, inbox, uid)
