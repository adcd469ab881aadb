"""What `doctor` checks of the mail."""

from collections.abc import Iterator
from datetime import timedelta

from pbem.mail import settings
from pbem.mail.settings import MailTrouble
from pbem.mail.transport import imap, smtp
from pbem.referee import slots
from pbem.referee.host import Host


def mail(host: Host) -> Iterator[str]:
    """Logs in to each server, and sends nothing."""
    chosen = settings.load(host.home)
    logins = [
        imap.connect(host.home, chosen.imap) if chosen.imap else None,
        smtp.connect(host.home, chosen.smtp) if chosen.smtp else None,
    ]
    for login in filter(None, logins):
        try:
            with login:
                pass
        except MailTrouble as error:
            yield str(error)
    if stuck := sum(bool(letter.failures) for _, letter in host.store.letters()):
        yield f"letters that failed, and wait for another try: {stuck}"
    if chosen.imap and (last := host.store.get(slots.HEARTBEAT)):
        gap = host.clock() - last
        if gap > timedelta(hours=chosen.outage_hours):
            yield f"no round has worked since {last:%F %R %Z}; is `pbem mail serve` running?"
