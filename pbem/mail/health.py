"""What `doctor` checks of the mail."""

from collections.abc import Iterator
from datetime import timedelta

from pbem.mail import fetching, settings
from pbem.mail.sending import waiting
from pbem.mail.settings import MailTrouble
from pbem.mail.transport import imap, smtp
from pbem.referee import slots
from pbem.referee.host import Host


def mail(host: Host) -> Iterator[str]:
    """Logs in to each server, and sends nothing."""
    chosen = settings.load(host.home)
    try:
        if chosen.imap:
            with imap.connect(host.home, chosen.imap) as inbox:
                backlog = fetching.backlog(host, inbox)
            for uid, failure in backlog.unread.items():
                yield f"message {uid} is unread since {failure.since:%F %R %Z}: {failure.reason}"
            if backlog.unfiled:
                yield f"handled messages that are still in the inbox: {len(backlog.unfiled)}"
    except MailTrouble as error:
        yield str(error)
    try:
        if chosen.smtp:
            with smtp.connect(host.home, chosen.smtp, chosen.address):
                pass
    except MailTrouble as error:
        yield str(error)
    yield from waiting.faults(host)
    if chosen.imap and (last := host.store.get(slots.HEARTBEAT)):
        gap = host.clock() - last
        if gap > timedelta(hours=chosen.outage_hours):
            yield f"no round has worked since {last:%F %R %Z}; is `pbem mail serve` running?"
