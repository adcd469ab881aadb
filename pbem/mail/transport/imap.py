"""Reading a mailbox. Mail that is not for pbem stays where it is, unread."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from functools import cached_property
from pathlib import Path

from imapclient import DELETED, SEEN, IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from pbem.mail.settings import Mailbox, MailTrouble
from pbem.mail.transport.login import TIMEOUT, Login, credentials, tls

MOST_LISTED = 50_000  # by one search, as imaplib takes no line of over a million bytes


class Declined(MailTrouble):
    """The server would not do one thing. The connection is still good."""


class Inbox:
    def __init__(self, client: IMAPClient, settings: Mailbox) -> None:
        self.client, self.settings = client, settings
        with _troubles(settings, f"open the folder {settings.folder} on"):
            status = client.select_folder(self._on_server(settings.folder))
            self.size: int = status.get(b"EXISTS", 0)
            # The highest UID given out so far. RFC 3501, 6.3.1, lets a server omit UIDNEXT.
            self.last: int = (status.get(b"UIDNEXT") or self._newest() + 1) - 1
        # Numbers mean something only in this mailbox, while its UIDVALIDITY lasts.
        validity = status.get(b"UIDVALIDITY", 0)
        self.identity = f"{settings.user} {settings.server} {settings.folder} {validity}"

    def after(self, uid: int, since: date | None = None) -> list[int]:
        """The later UIDs. Mail from before `since` is left out, unless its subject names pbem."""
        recent = ["OR", "SINCE", since, "SUBJECT", "pbem"] if since else []
        step = MOST_LISTED if self.size > MOST_LISTED else max(self.last, 1)
        found: list[int] = []
        with _troubles(self.settings):
            # The ranges are closed, as one that ends in * always holds the newest message.
            for first in range(uid + 1, self.last + 1, step):
                span = f"{first}:{min(first + step - 1, self.last)}"
                found += self.client.search(["UID", span, "UNDELETED", *recent])
        return sorted(found)

    def fetch(self, uid: int, most: int) -> bytes:
        """The first bytes of a message. Raises `Declined` if the server gives none."""
        with _troubles(self.settings, f"fetch message {uid} from"):
            items = self.client.fetch([uid], [f"BODY.PEEK[]<0.{most}>"]).get(uid, {})
            body: bytes | None = items.get(b"BODY[]<0>") or items.get(b"BODY[]")
            if not body:
                raise IMAPClientError("the server lists it, but sent nothing")
        return body

    def put_away(self, uid: int) -> None:
        client, done = self.client, self.done
        with _troubles(self.settings, f"move mail to the folder {done} on"):
            client.add_flags([uid], [SEEN], silent=True)
            if client.has_capability("MOVE"):
                client.move([uid], done)
                return
            client.copy([uid], done)
            client.add_flags([uid], [DELETED], silent=True)
            if client.has_capability("UIDPLUS"):  # a plain EXPUNGE would remove others' mail too
                client.uid_expunge([uid])

    @cached_property
    def done(self) -> str:
        """The server's name for the folder of handled mail, which is made if it is missing."""
        with _troubles(self.settings, f"make the folder {self.settings.done} on"):
            name = self._on_server(self.settings.done)
            if not self.client.folder_exists(name):
                self.client.create_folder(name)
                with suppress(IMAPClientError):
                    self.client.subscribe_folder(name)
        return name

    def _on_server(self, name: str) -> str:
        """Some servers keep every folder under `INBOX.`, and part them with dots (RFC 2342)."""
        client = self.client
        if name.upper() == "INBOX" or client.folder_exists(name):
            return name
        personal = client.namespace().personal if client.has_capability("NAMESPACE") else None
        prefix, separator = personal[0] if personal else ("", None)
        name = name.replace("/", separator or "/")
        return name if name.startswith(prefix) else prefix + name

    def _newest(self) -> int:
        return int(max(self.client.search("*"), default=0)) if self.size else 0


@contextmanager
def connect(home: Path, settings: Mailbox) -> Iterator[Inbox]:
    context = None if settings.security == "none" else tls(home, settings)
    with _troubles(settings):
        client = IMAPClient(
            settings.server,
            settings.port,
            ssl=settings.security == "tls",
            ssl_context=context,
            timeout=TIMEOUT,
        )
    try:
        with _troubles(settings, "log in to"):
            if settings.security == "starttls":
                client.starttls(context)
            _log_in(client, credentials(home, settings, "IMAP"))
        yield Inbox(client, settings)
        with suppress(OSError, IMAPClientError):
            client.logout()
    finally:
        with suppress(OSError):
            client.shutdown()


def _log_in(client: IMAPClient, login: Login) -> None:
    if login.mechanism != "PLAIN" or client.has_capability("AUTH=PLAIN"):
        responses = iter([login.response.encode()])  # XOAUTH2 wants its refusal answered too
        client.sasl_login(login.mechanism, lambda challenge: next(responses, b""))
    elif login.response.isascii():
        client.login(f'"{login.user}"', login.secret)
    else:
        raise IMAPClientError(
            "it offers only LOGIN, which takes only ASCII; choose a user name and a password "
            "with no accents or other such letters"
        )


@contextmanager
def _troubles(settings: Mailbox, doing: str = "read") -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, IMAPClientError) as error:
        # imaplib shows the server's words as Python's bytes.
        reason = re.sub(r"""\[?\bb(['"])(.*?)\1\]?""", r"\2", str(error))
        lost = isinstance(error, OSError | IMAPClientAbortError)
        raise (MailTrouble if lost else Declined)(
            f"cannot {doing} {settings.server}:{settings.port}: {reason:.400}"
        ) from error
