"""What both protocols need before any mail moves: a checked connection, and a secret."""

import os
import shutil
import ssl
import subprocess
from pathlib import Path
from typing import Literal, NamedTuple

import truststore

from pbem.mail.settings import MailTrouble, Server
from pbem.mail.transport import providers
from pbem.referee.texts import read_text

TIMEOUT = 60  # seconds; also what ends a connection that died while the computer slept
LOOPBACK = ("localhost", "127.0.0.1", "::1")

Protocol = Literal["IMAP", "SMTP"]


class Login(NamedTuple):
    mechanism: Literal["PLAIN", "XOAUTH2"]
    user: str
    secret: str

    @property
    def response(self) -> str:
        """The one SASL response that the mechanism takes. PLAIN is that of RFC 4616."""
        if self.mechanism == "PLAIN":
            return f"\0{self.user}\0{self.secret}"
        return f"user={self.user}\1auth=Bearer {self.secret}\1\1"


def tls(home: Path, server: Server) -> ssl.SSLContext:
    """Trusts the server's `ca_file` if it has one, and otherwise what the system trusts."""
    if not server.ca_file:
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # The default context of Python 3.13 would refuse what plain `openssl req -x509` makes.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    path = home / Path(server.ca_file).expanduser()
    try:
        context.load_verify_locations(path)
    except OSError as error:
        raise MailTrouble(f"cannot read a certificate from {path}: {error.strerror}") from error
    return context


def credentials(home: Path, server: Server, protocol: Protocol) -> Login:
    if server.security == "none" and server.server not in LOOPBACK:
        raise MailTrouble(f"no password is sent to {server.server} without TLS")
    if server.token_command:
        return Login("XOAUTH2", server.user, _token(server.token_command))
    password = _password(home, server, protocol)
    if provider := providers.of_server(server.server):
        password = provider.password(password)
    return Login("PLAIN", server.user, password)


def _password(home: Path, server: Server, protocol: Protocol) -> str:
    names = f"PBEM_{protocol}_PASSWORD", "PBEM_MAIL_PASSWORD"
    if found := next(filter(None, map(os.environ.get, names)), None):
        return found
    if not server.password_file:
        raise MailTrouble(f"no {protocol} password; set {names[1]} or run `pbem mail setup`")
    path = home / Path(server.password_file).expanduser()
    if os.name == "posix" and path.stat().st_mode & 0o077:
        raise MailTrouble(f"others can read {path}; run `chmod 600` on it")
    return read_text(path).strip("\r\n")


def _token(command: list[str]) -> str:
    name = f"the token command {command[0]}"
    # On Windows, only this look-up finds `token.cmd` under the name `token`.
    program = shutil.which(os.path.expanduser(command[0]))
    if program is None:
        raise MailTrouble(f"{name} was not found, or is not a program; give its full path")
    try:
        done = subprocess.run(
            [program, *command[1:]],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT,
            text=True,
            errors="replace",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except subprocess.TimeoutExpired as error:
        raise MailTrouble(f"{name} gave no token in {TIMEOUT} seconds") from error
    except OSError as error:
        raise MailTrouble(f"{name} cannot be run: {error.strerror}") from error
    if done.returncode:
        reason = done.stderr.strip().rpartition("\n")[2] or "it gave no reason"
        raise MailTrouble(f"{name} failed with status {done.returncode}: {reason:.300}")
    if len(done.stdout.split()) != 1:
        raise MailTrouble(f"{name} must print the token and nothing else")
    return done.stdout.strip()
