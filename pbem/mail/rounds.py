"""The postal round: fetch, adjudicate, apply deadlines, send."""

from collections.abc import Callable
from datetime import timedelta

from pbem.mail import failures, fetching
from pbem.mail.delivery import deliver
from pbem.mail.sending import outbox
from pbem.mail.settings import MailTrouble, Settings
from pbem.referee.host import Host
from pbem.referee.schedule import overview, stops, timers


def run(host: Host, settings: Settings, log: Callable[[str], None] = lambda line: None) -> None:
    """One round. Raises `MailTrouble` after doing all that can be done without that server."""
    cannot_read = cannot_send = None
    all_read, sent = True, 0
    try:
        if settings.imap:
            all_read = fetching.collect(host, settings, settings.imap, log)
        failures.worked(host, "read")
        stops.note_working(host, timedelta(hours=settings.outage_hours))
    except MailTrouble as error:
        failures.failed(host, "read", error)
        cannot_read = error
    try:
        sent += deliver(host, settings)
    except MailTrouble as error:
        cannot_send = error
    if not cannot_read:  # nobody is late while mail may be waiting unread
        timers.tend(host, deadlines=all_read)
        if cannot_send:
            outbox.hold(host)
        else:
            if settings.host:
                overview.send_digest(host)
            sent += outbox.send(host, settings)
    if sent:
        log(f"sent {sent}")
    if troubles := [str(error) for error in (cannot_read, cannot_send) if error]:
        raise MailTrouble("; ".join(troubles))
