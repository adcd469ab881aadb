"""Reading a mailbox. Mail that is not for pbem stays where it is, unread."""

import imaplib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pbem.mail.reading.incoming import LARGEST
from pbem.mail.settings import TIMEOUT, Mailbox, MailTrouble


class Inbox:
    def __init__(self, client: imaplib.IMAP4, settings: Mailbox) -> None:
        self.client, self.settings = client, settings
        with _troubles(settings):
            # A server names most of what it can do only after the login.
            self.can = _ok(client.capability())[-1].decode("ascii", "replace").upper().split()
            _ok(client.select(f'"{settings.folder}"'))
            validity = int(client.response("UIDVALIDITY")[1][-1] or 0)
        # Numbers mean something only in this mailbox, while its UIDVALIDITY lasts.
        self.identity = f"{settings.user} {settings.server} {settings.folder} {validity}"

    def after(self, uid: int) -> list[int]:
        with _troubles(self.settings):
            found = _ok(self.client.uid("SEARCH", "UID", f"{uid + 1}:*", "UNDELETED"))
        # RFC 3501, 6.4.8: a range that ends in * always holds the newest message.
        return sorted(n for line in found for n in map(int, (line or b"").split()) if n > uid)

    def fetch(self, uid: int) -> bytes | None:
        """Just over the limit at most. None if someone has removed it."""
        with _troubles(self.settings):
            found = _ok(self.client.uid("FETCH", str(uid), f"(BODY.PEEK[]<0.{LARGEST + 1}>)"))
        return next((item[1] for item in found if isinstance(item, tuple)), None)

    def put_away(self, uid: int) -> None:
        client, done = self.client, f'"{self.settings.done}"'
        verb = "MOVE" if "MOVE" in self.can else "COPY"
        with _troubles(self.settings):
            _ok(client.uid("STORE", str(uid), "+FLAGS.SILENT", r"(\Seen)"))
            if client.uid(verb, str(uid), done)[0] != "OK":
                client.create(done)
                client.subscribe(done)
                _ok(client.uid(verb, str(uid), done))
            if verb == "COPY":
                _ok(client.uid("STORE", str(uid), "+FLAGS.SILENT", r"(\Deleted)"))
                if "UIDPLUS" in self.can:  # a plain EXPUNGE would remove others' mail too
                    _ok(client.uid("EXPUNGE", str(uid)))


@contextmanager
def connect(home: Path, settings: Mailbox) -> Iterator[Inbox]:
    address = settings.server, settings.port
    with _troubles(settings):
        if settings.security == "tls":
            client: imaplib.IMAP4 = imaplib.IMAP4_SSL(
                *address, ssl_context=settings.tls(home), timeout=TIMEOUT
            )
        else:
            client = imaplib.IMAP4(*address, timeout=TIMEOUT)
    try:
        with _troubles(settings):
            if settings.security == "starttls":
                client.starttls(settings.tls(home))
            mechanism, response = settings.credentials(home, "IMAP")
            if mechanism == "PLAIN" and "AUTH=PLAIN" not in client.capabilities:
                _, user, password = response.split("\0")
                client.login(f'"{user}"', password)
            else:
                responses = iter([response.encode()])
                client.authenticate(mechanism, lambda challenge: next(responses, b""))
        yield Inbox(client, settings)
        with suppress(OSError, imaplib.IMAP4.error):
            client.logout()
    finally:
        with suppress(OSError):
            client.shutdown()


def _ok(response: tuple[str, list[Any]]) -> list[Any]:
    status, data = response
    if status != "OK":
        raise imaplib.IMAP4.error(data[-1])
    return data


@contextmanager
def _troubles(settings: Mailbox) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError, imaplib.IMAP4.error) as error:
        raise MailTrouble(f"cannot read {settings.server}:{settings.port}: {error}") from error
