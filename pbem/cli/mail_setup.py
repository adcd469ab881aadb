"""The guided set-up of a mailbox."""

import shlex
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeVar

import click
from msgspec.structs import replace

from pbem.core.errors import Refused
from pbem.mail import fetching, settings
from pbem.mail.sending.writer import trial_message
from pbem.mail.settings import Mailbox, MailTrouble, Server, Settings
from pbem.mail.transport import imap, providers, smtp
from pbem.mail.transport.providers import Provider
from pbem.referee.host import Host
from pbem.referee.keys import checked_address

PASSWORD_FILE = "mail-password"
# These keep the answers until they work, so that `mail.toml` is never left broken.
DRAFT, DRAFT_PASSWORD = "setup.toml", "setup-password"
NONE = "none"

S = TypeVar("S", bound=Server)

INTRODUCTION = """\
pbem needs a mailbox with IMAP and SMTP. Give it a separate one if you can.
Your own also works: pbem leaves alone all mail that is not meant for it.
"""


def interview(host: Host) -> None:
    home = host.home
    click.echo(INTRODUCTION)
    chosen = _ask(home, _earlier(home))
    assert chosen.imap and chosen.smtp
    settings.save(home, chosen, DRAFT)
    try:
        try_servers(host, chosen, skip_old_mail=True)
    except Refused as error:
        again = "Your answers are kept. Run `pbem mail setup` again, and change what is wrong."
        raise Refused(f"{error}\n{again}") from error
    if chosen.imap.password_file == DRAFT_PASSWORD:
        (home / DRAFT_PASSWORD).replace(home / PASSWORD_FILE)
        chosen.imap.password_file = chosen.smtp.password_file = PASSWORD_FILE
    settings.save(home, chosen)
    for name in (DRAFT, DRAFT_PASSWORD):
        (home / name).unlink(missing_ok=True)
    click.echo(f"Saved {home / settings.FILE}. Start a game, then leave `pbem mail serve` on.")


def try_servers(host: Host, chosen: Settings, skip_old_mail: bool = False) -> None:
    if not (chosen.imap or chosen.smtp):
        raise Refused("no mail server is set; run `pbem mail setup`")
    if chosen.imap:
        with imap.connect(host.home, chosen.imap) as inbox:
            folder = inbox.done
            # With no game yet, nothing in the mailbox can be for pbem.
            if skip_old_mail and not any(game.game != "demo" for game in host.games()):
                fetching.skip_old_mail(host, inbox)
        click.echo(f"Reading from {chosen.imap.server} works. Handled mail goes to {folder}.")
    if chosen.smtp:
        to = chosen.host or chosen.address
        with smtp.connect(host.home, chosen.smtp, chosen.address) as courier:
            refused = courier.send([to], trial_message(host, chosen.address, to))
        if refused:
            raise MailTrouble(f"{chosen.smtp.server} refused a mail to {to}: {refused[to]}")
        click.echo(f"Sending through {chosen.smtp.server} works. Look for a mail to {to}.")


def _earlier(home: Path) -> Settings:
    """The answers that last failed, or else those in use."""
    with suppress(Refused):
        return settings.load(home, DRAFT if (home / DRAFT).exists() else settings.FILE)
    return Settings()


def _ask(home: Path, old: Settings) -> Settings:
    known = old.address if old.smtp or old.imap else None
    address = click.prompt("The mailbox's address", known, value_proc=_address)
    own = click.prompt("Your own address, for alerts", old.host or address, value_proc=_address)
    if address != old.address:
        old = Settings(outage_hours=old.outage_hours)
    provider = providers.of_address(address)
    _advise(provider)
    reading = _server("IMAP", old.imap or Mailbox(provider.imap, 993))
    if (other := providers.of_server(reading.server)) and other.imap != provider.imap:
        _advise(provider := other)
    offer = Server(provider.smtp, provider.smtp_port, _usual_security(provider.smtp_port))
    sending = _server("SMTP", old.smtp or offer)

    reading.user = sending.user = click.prompt("User name", sending.user or address).strip()
    if provider.short_imap_user:
        usual = old.imap.user if old.imap else sending.user.partition("@")[0]
        reading.user = click.prompt("User name for IMAP", usual).strip()
    before = old.imap or old.smtp or reading
    ca_file = _optional("Certificate file, only if the server made its own", before.ca_file)
    if ca_file and Path(ca_file).exists():  # it was typed from here, but is read from the home
        ca_file = str(Path(ca_file).absolute())
    command = _token_command(provider, before.token_command)
    password_file = "" if command else _password(home, provider, before.password_file)
    for server in (reading, sending):
        server.ca_file, server.token_command, server.password_file = ca_file, command, password_file
    return Settings(address, own, old.outage_hours, sending, reading)


def _advise(provider: Provider) -> None:
    if provider.advice:
        click.echo(f"\n{provider.advice}\n")


def _address(text: str) -> str:
    try:
        return checked_address(text.strip())
    except Refused as error:
        raise click.BadParameter(str(error)) from None


def _server(protocol: str, offer: S) -> S:
    name = click.prompt(f"{protocol} server", offer.server).strip()
    port = click.prompt(f"{protocol} port", offer.port, type=click.IntRange(1, 65535))
    usual = offer.security if port == offer.port else _usual_security(port)
    choices = click.Choice(list(dict.fromkeys(["tls", "starttls", usual])))
    security = click.prompt("Security", usual, type=choices)
    return replace(offer, server=name, port=port, security=security)


def _usual_security(port: int) -> Literal["tls", "starttls"]:
    return "starttls" if port in (25, 143, 587) else "tls"


def _token_command(provider: Provider, before: list[str]) -> list[str]:
    question, offer = "Command that prints an OAuth token", shlex.join(before)
    while True:
        if provider.oauth_only:
            typed = click.prompt(question, offer or None)
        else:
            typed = _optional(f"{question}, if you use one", offer)
        words = shlex.shlex(typed, posix=True)
        words.whitespace_split, words.commenters = True, ""
        words.escape = ""  # a backslash is part of a Windows path
        try:
            return list(words)
        except ValueError as error:
            click.echo(f"Error: {error}")


def _password(home: Path, provider: Provider, before: str) -> str:
    """Gives the name of the file that holds it."""
    otherwise = "to keep the one given before" if before else "to use PBEM_MAIL_PASSWORD"
    typed = click.prompt(f"Password (empty {otherwise})", "", hide_input=True, show_default=False)
    if not typed:
        return before
    settings.write_private(home / DRAFT_PASSWORD, provider.password(typed))
    return DRAFT_PASSWORD


def _optional(question: str, before: str) -> str:
    hint = f" (or {NONE})" if before else ""
    typed: str = click.prompt(question + hint, before, show_default=bool(before)).strip()
    return "" if typed == NONE else typed
