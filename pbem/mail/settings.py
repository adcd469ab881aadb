"""The host's `mail.toml`. With none, mail is written to the `outbox` folder."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from pbem.core.errors import Refused
from pbem.referee.keys import checked_address
from pbem.referee.texts import read_text

FILE = "mail.toml"


class MailTrouble(Refused):
    """A mail server cannot be used just now. Nothing is lost."""

    def __init__(self, reason: str, lasting: bool = False) -> None:
        super().__init__(reason)
        self.lasting = lasting  # the server has said that trying again soon will not help


class Server(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    server: str
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]
    security: Literal["tls", "starttls", "none"] = "tls"
    user: str = ""
    password_file: str = ""  # like `ca_file`, relative to the home
    token_command: list[str] = []  # prints an OAuth access token
    ca_file: str = ""  # for a server with a certificate of its own making
    helo: Annotated[str, msgspec.Meta(pattern=r"^[!-~]*\Z")] = ""  # the name given to SMTP's EHLO


class Mailbox(Server, forbid_unknown_fields=True, omit_defaults=True):
    folder: str = "INBOX"
    done: str = "pbem"  # for handled mail

    def __post_init__(self) -> None:
        if not all(name.strip() and name.isprintable() for name in (self.folder, self.done)):
            raise ValueError("`folder` and `done` must each be the name of a folder")


class Settings(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    address: str = "pbem@localhost"  # pbem's own
    host: str = ""  # where alerts and the digest go
    outage_hours: Annotated[float, msgspec.Meta(gt=0, le=10_000)] = 6
    smtp: Server | None = None
    imap: Mailbox | None = None

    @property
    def own(self) -> list[str]:
        """The host's own addresses. A player at one of them is the host."""
        return [self.address, self.host]


def load(home: Path, name: str = FILE) -> Settings:
    path = home / name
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


def save(home: Path, settings: Settings, name: str = FILE) -> None:
    def table(values: dict[str, object]) -> str:
        # JSON's strings, numbers and arrays are TOML's too.
        return "".join(f"{k} = {msgspec.json.encode(v).decode()}\n" for k, v in values.items())

    values = msgspec.to_builtins(settings)
    servers = {key: values.pop(key) for key in ("smtp", "imap") if key in values}
    sections = [table(values), *(f"[{key}]\n{table(rows)}" for key, rows in servers.items())]
    write_private(home / name, "\n".join(sections))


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
