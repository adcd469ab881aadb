"""Handing messages to an SMTP server."""

import base64
import smtplib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pbem.mail.settings import TIMEOUT, MailTrouble, Server

CLOSING = 421  # RFC 5321, 3.8: the server is shutting the connection
NOT_LOGGED_IN = 530
TOO_LARGE = 552


class Rejection(NamedTuple):
    """Of one message; others may still go."""

    permanent: bool
    reason: str
    partly: bool = False  # some of those who share the seat have it


class Courier:
    def __init__(self, client: smtplib.SMTP, server: Server) -> None:
        self.client, self.server = client, server

    def send(self, sender: str, to: Sequence[str], message: bytes) -> Rejection | None:
        """Raises `MailTrouble` if no mail can go."""
        with _troubles(self.server):
            try:
                refused, partly = self.client.sendmail(sender, to, message), True
            except smtplib.SMTPRecipientsRefused as error:
                refused, partly = error.recipients, False
            except (smtplib.SMTPDataError, smtplib.SMTPSenderRefused) as error:
                if isinstance(error, smtplib.SMTPSenderRefused) and error.smtp_code != TOO_LARGE:
                    raise
                assert isinstance(error.smtp_error, bytes)
                refused, partly = {"": (error.smtp_code, error.smtp_error)}, False
            if not refused:
                return None
            code, text = min(refused.values())
            if code in (CLOSING, NOT_LOGGED_IN):
                raise smtplib.SMTPResponseException(code, text)
            return Rejection(code >= 500, f"{code} {text.decode('utf-8', 'replace'):.300}", partly)


@contextmanager
def connect(home: Path, server: Server) -> Iterator[Courier]:
    with _troubles(server):
        # Left to itself, smtplib looks up this computer's name, which can take seconds.
        address = server.server, server.port, "[127.0.0.1]"
        if server.security == "tls":
            client: smtplib.SMTP = smtplib.SMTP_SSL(
                *address, timeout=TIMEOUT, context=server.tls(home)
            )
        else:
            client = smtplib.SMTP(*address, timeout=TIMEOUT)
    with closing(client):
        with _troubles(server):
            if server.security == "starttls":
                client.starttls(context=server.tls(home))
            client.ehlo_or_helo_if_needed()
            if server.user:
                _log_in(client, *server.credentials(home, "SMTP"))
        yield Courier(client, server)
        with suppress(OSError):
            client.quit()


def _log_in(client: smtplib.SMTP, mechanism: str, response: str) -> None:
    """By hand, as smtplib's own takes only ASCII passwords."""

    def encoded(text: str) -> str:
        return base64.b64encode(text.encode()).decode()

    if mechanism == "PLAIN" and "PLAIN" not in client.esmtp_features.get("auth", "").upper():
        _, user, password = response.split("\0")
        code, text = client.docmd("AUTH", f"LOGIN {encoded(user)}")
        if code == 334:
            code, text = client.docmd(encoded(password))
    else:
        code, text = client.docmd("AUTH", f"{mechanism} {encoded(response)}")
    if code == 334:  # XOAUTH2 gives its reason first, and wants an empty line
        code, text = client.docmd("")
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, text)


@contextmanager
def _troubles(server: Server) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:  # smtplib's and ssl's errors are OSErrors
        raise MailTrouble(f"cannot send through {server.server}:{server.port}: {error}") from error
