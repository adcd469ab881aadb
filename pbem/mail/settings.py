"""The host's `mail.toml`. With none, mail is written to the `outbox` folder."""

import os
import ssl
import subprocess
import tomllib
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from pbem.core.errors import Refused
from pbem.referee.keys import checked_address
from pbem.referee.texts import read_text

FILE = "mail.toml"
TIMEOUT = 60  # seconds; also what ends a connection that died while the computer slept


class MailTrouble(Refused):
    """A mail server cannot be used just now. Nothing is lost."""


class Server(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    server: str
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]
    security: Literal["tls", "starttls", "none"] = "tls"
    user: str = ""
    password_file: str = ""  # like `ca_file`, relative to the home
    token_command: list[str] = []  # prints an OAuth access token
    ca_file: str = ""  # for a server with a certificate of its own making

    def tls(self, home: Path) -> "ssl.SSLContext":
        return ssl.create_default_context(cafile=home / self.ca_file if self.ca_file else None)

    def password(self, home: Path, protocol: str) -> str:
        names = f"PBEM_{protocol}_PASSWORD", "PBEM_MAIL_PASSWORD"
        if found := next(filter(None, map(os.environ.get, names)), None):
            return found
        if not self.password_file:
            raise MailTrouble(f"no {protocol} password; set {names[1]} or run `pbem mail setup`")
        path = home / Path(self.password_file).expanduser()
        if os.name == "posix" and path.stat().st_mode & 0o077:
            raise MailTrouble(f"others can read {path}; run `chmod 600` on it")
        return read_text(path).strip("\r\n")

    def credentials(self, home: Path, protocol: str) -> tuple[str, str]:
        """A SASL mechanism and its one response: XOAUTH2, or PLAIN of RFC 4616."""
        if self.security == "none" and self.server not in ("localhost", "127.0.0.1", "::1"):
            raise MailTrouble(f"no password is sent to {self.server} without TLS")
        if not self.token_command:
            return "PLAIN", f"\0{self.user}\0{self.password(home, protocol)}"
        try:
            printed = subprocess.run(
                self.token_command, capture_output=True, check=True, timeout=TIMEOUT
            )
        except (OSError, subprocess.SubprocessError) as error:
            raise MailTrouble(f"the token command {self.token_command[0]} failed") from error
        token = printed.stdout.decode("utf-8", "replace").strip()
        return "XOAUTH2", f"user={self.user}\1auth=Bearer {token}\1\1"


class Mailbox(Server, forbid_unknown_fields=True, omit_defaults=True):
    folder: Annotated[str, msgspec.Meta(pattern=r"^[ !#-\[\]-~]+\Z")] = "INBOX"
    done: Annotated[str, msgspec.Meta(pattern=r"^[ !#-\[\]-~]+\Z")] = "pbem"  # for handled mail


class Settings(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    address: str = "pbem@localhost"  # pbem's own
    host: str = ""  # where alerts and the digest go
    outage_hours: Annotated[float, msgspec.Meta(gt=0, le=10_000)] = 6
    smtp: Server | None = None
    imap: Mailbox | None = None


def load(home: Path) -> Settings:
    path = home / FILE
    if not path.exists():
        return Settings()
    try:
        settings = msgspec.convert(tomllib.loads(read_text(path)), Settings)
        for address in filter(None, [settings.address or " ", settings.host]):
            checked_address(address)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, Refused) as error:
        raise Refused(f"{path}: {error}") from error
    if settings.imap and not settings.host:
        settings.host = settings.address
    return settings


def save(home: Path, settings: Settings) -> None:
    def table(values: dict[str, object]) -> str:
        # JSON's strings, numbers and arrays are TOML's too.
        return "".join(f"{k} = {msgspec.json.encode(v).decode()}\n" for k, v in values.items())

    values = msgspec.to_builtins(settings)
    servers = {name: values.pop(name) for name in ("smtp", "imap") if name in values}
    sections = [table(values), *(f"[{name}]\n{table(rows)}" for name, rows in servers.items())]
    write_private(home / FILE, "\n".join(sections))


def write_private(path: Path, text: str) -> None:
    path.touch(mode=0o600)
    path.chmod(0o600)
    path.write_text(text, encoding="utf-8")


def files(home: Path) -> list[Path]:
    """`mail.toml`, and the files that it names."""
    try:
        settings = load(home)
    except Refused:  # a mistake in it must not stop a backup
        settings = Settings()
    servers = filter(None, [settings.smtp, settings.imap])
    named = [name for server in servers for name in (server.password_file, server.ca_file) if name]
    return [home / Path(name).expanduser() for name in [FILE, *named]]
