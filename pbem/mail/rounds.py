"""The postal round: fetch, adjudicate, apply deadlines, send."""

from collections.abc import Callable
from datetime import timedelta

from pbem.mail.replies.dispatch import IGNORED, handle
from pbem.mail.sending import outbox
from pbem.mail.settings import Mailbox, MailTrouble, Settings
from pbem.mail.transport import imap
from pbem.mail.transport.imap import Inbox
from pbem.referee import slots
from pbem.referee.host import Host
from pbem.referee.schedule import overview, timers
from pbem.store.slots import Slot
from pbem.store.store import Writes


def deliver(host: Host, settings: Settings) -> int:
    """What follows any change: built-in players answer, and the outbox is sent."""
    if host.store.get(slots.HEARTBEAT) is None:  # so that time before the first round is an outage
        timers.note_working(host, timedelta())
    timers.tend(host)
    return outbox.send(host, settings)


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
        timers.note_working(host, timedelta(hours=settings.outage_hours))
        timers.tend(host, deadlines=True)
        if settings.host:
            overview.send_digest(host)
        sent += outbox.send(host, settings)
    if sent:
        log(f"sent {sent}")
    if failure:
        raise failure


def _cursor(inbox: "Inbox") -> Slot[int]:
    """The UID of the last message read from this mailbox."""
    return Slot(f"read/{inbox.identity}", int)


def note_read(host: Host, inbox: "Inbox", uid: int) -> None:
    host.store.commit(Writes(entries=[_cursor(inbox).holding(uid)]))


def _collect(host: Host, settings: Settings, mailbox: Mailbox, log: Callable[[str], None]) -> None:
    with host.store.exclusive("inbox") as ours:
        if not ours:
            raise MailTrouble("another pbem is still reading the mailbox")
        with imap.connect(host.home, mailbox) as inbox:
            for uid in inbox.after(host.store.get(_cursor(inbox)) or 0):
                raw = inbox.fetch(uid)
                outcome = handle(host, settings, raw) if raw else IGNORED
                if outcome != IGNORED:
                    log(f"message {uid}: {outcome}")
                    inbox.put_away(uid)
                note_read(host, inbox, uid)
