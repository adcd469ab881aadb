"""Handing messages to an SMTP server."""

import base64
import re
import smtplib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from pbem.mail.settings import MailTrouble, Server
from pbem.mail.transport.login import TIMEOUT, Login, credentials, tls

# RFC 5321, 4.5.3.2.6. To give up sooner on a server that has the message would send it twice.
PATIENCE = 600  # seconds

CLOSING = 421  # RFC 5321, 3.8: the server is shutting the connection
NOT_LOGGED_IN = 530
TOO_LARGE = 552

_STATUS = r"[45]\.(\d+\.\d+)\b"
# RFC 3463: X.1 is about an address and X.2 about its mailbox, but 1.0, 1.7 and 1.8 can mean ours.
_RECIPIENTS_STATUS = r"1\.([1-6]|10)|2\.[0-4]"
_RECIPIENTS_CODES = (450, 452, 550, 551, 552, 553)
# Google's and Microsoft's words for a sending limit, and for a sender who is not the account.
_ACCOUNT = r"^5\.4\.5 |^5\.2\.252 |SendAsDenied|SubmissionQuotaExceeded"
_ABOUT_THE_SENDER = re.compile(r"relay|sender|sending|authenticat|\brate\b|limit", re.IGNORECASE)


class Rejection(NamedTuple):
    """Why a message did not go to one address.

    Servers word a daily limit or a barred sender much as they word a fault in one message. So
    whatever is not plainly about the address or the size is `unclear`.
    """

    code: int
    text: str
    about: Literal["address", "size", "unclear"]

    @property
    def permanent(self) -> bool:
        return self.code >= 500

    def __str__(self) -> str:
        return f"{self.code} {self.text}"


class Courier:
    def __init__(self, client: smtplib.SMTP, server: Server, sender: str) -> None:
        self.client, self.server, self.sender = client, server, sender

    def send(self, to: Sequence[str], message: bytes) -> dict[str, Rejection]:
        """Gives the addresses that did not get it. Raises `MailTrouble` if no mail can go."""
        with _troubles(self.server):
            try:
                refused = self.client.sendmail(self.sender, to, message)
            except smtplib.SMTPRecipientsRefused as error:
                refused = error.recipients
            except (smtplib.SMTPDataError, smtplib.SMTPSenderRefused) as error:
                code, text = _reply(error.smtp_code, error.smtp_error)
                if code == TOO_LARGE and not text.startswith(("5.2.2", "5.7")):
                    return dict.fromkeys(to, Rejection(code, text, "size"))
                if isinstance(error, smtplib.SMTPSenderRefused):
                    raise
                return dict.fromkeys(to, Rejection(code, text, "unclear"))
            return {address: _of_recipient(*_reply(*why)) for address, why in refused.items()}

    def trouble(self, why: Rejection) -> MailTrouble:
        """A rejection that has turned out to hold for all mail."""
        return _trouble(self.server, str(why), why.permanent)


def _reply(code: int, text: bytes | str) -> tuple[int, str]:
    """Raises if the reply is known to hold for all mail."""
    if code in (CLOSING, NOT_LOGGED_IN) or re.search(_ACCOUNT, _plain(text)):
        raise smtplib.SMTPResponseException(code, text)
    return code, _plain(text)


def _plain(text: bytes | str) -> str:
    words = text.decode("utf-8", "replace") if isinstance(text, bytes) else text
    return " ".join(words.split())[:300]


def _of_recipient(code: int, text: str) -> Rejection:
    if status := re.match(_STATUS, text):
        theirs = bool(re.fullmatch(_RECIPIENTS_STATUS, status[1]))
    else:
        theirs = code in _RECIPIENTS_CODES and not _ABOUT_THE_SENDER.search(text)
    return Rejection(code, text, "address" if theirs else "unclear")


@contextmanager
def connect(home: Path, server: Server, sender: str) -> Iterator[Courier]:
    with _troubles(server):
        # Left to itself, smtplib looks up this computer's name, which can take seconds.
        address = server.server, server.port, server.helo or sender.rpartition("@")[2]
        if server.security == "tls":
            client: smtplib.SMTP = smtplib.SMTP_SSL(
                *address, timeout=TIMEOUT, context=tls(home, server)
            )
        else:
            client = smtplib.SMTP(*address, timeout=TIMEOUT)
    with closing(client):
        with _troubles(server):
            if server.security == "starttls":
                client.starttls(context=tls(home, server))
            client.ehlo_or_helo_if_needed()
            if server.user:
                _log_in(client, credentials(home, server, "SMTP"))
            assert client.sock
            client.sock.settimeout(PATIENCE)
        yield Courier(client, server, sender)
        with suppress(OSError):
            client.quit()


def _log_in(client: smtplib.SMTP, login: Login) -> None:
    """By hand, as smtplib's own takes only ASCII passwords."""

    def encoded(text: str) -> str:
        return base64.b64encode(text.encode()).decode()

    if login.mechanism == "PLAIN" and "PLAIN" not in client.esmtp_features.get("auth", "").upper():
        command, responses = "LOGIN", [login.user, login.secret]
    else:
        command, responses = login.mechanism, [login.response]
    # RFC 4954, 4: a response as long as Microsoft's tokens may not share the command's line.
    if len(whole := f"{command} {encoded(responses[0])}") <= 500:
        command, responses = whole, responses[1:]
    code, text = client.docmd("AUTH", command)
    for response in [*responses, ""]:  # XOAUTH2 gives its reason first, and wants an empty line
        if code == 334:
            code, text = client.docmd(encoded(response))
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, text)


def _trouble(server: Server, reason: str, lasting: bool = False) -> MailTrouble:
    return MailTrouble(f"cannot send through {server.server}:{server.port}: {reason}", lasting)


@contextmanager
def _troubles(server: Server) -> Iterator[None]:
    try:
        yield
    except smtplib.SMTPResponseException as error:
        reply = f"{error.smtp_code} {_plain(error.smtp_error)}"
        raise _trouble(server, reply, error.smtp_code >= 500) from error
    except (OSError, UnicodeError) as error:  # smtplib's and ssl's errors are OSErrors
        raise _trouble(server, str(error)) from error
