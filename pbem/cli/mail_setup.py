"""The guided set-up of a mailbox."""

import shlex
from typing import Any

import click

from pbem.core.errors import Refused
from pbem.mail import rounds, settings
from pbem.mail.settings import Mailbox, Server, Settings
from pbem.mail.transport import imap, smtp
from pbem.referee.host import Host
from pbem.referee.keys import checked_address

PASSWORD_FILE = "mail-password"

INTRODUCTION = """\
pbem needs a mailbox with IMAP and SMTP. Give it a separate one if you can.
Your own also works: pbem leaves alone all mail that is not meant for it.
"""
GMAIL = """
Gmail needs an app password, not your usual one:
  1. Turn on 2-Step Verification at https://myaccount.google.com/security
  2. Make an app password at https://myaccount.google.com/apppasswords
  3. Give its 16 letters below.
"""
_GOOGLE = ("gmail.com", "googlemail.com")


def interview(host: Host) -> None:
    click.echo(INTRODUCTION)
    address = click.prompt("The mailbox's address", value_proc=_address)
    own = click.prompt("Your own address, for alerts", address, value_proc=_address)
    domain = address.rpartition("@")[2].casefold()
    if google := domain in _GOOGLE:
        click.echo(GMAIL)
        domain = _GOOGLE[0]
    reading, sending = (
        _server("IMAP", f"imap.{domain}", 993),
        _server("SMTP", f"smtp.{domain}", 465),
    )
    login: dict[str, Any] = {"user": click.prompt("User name", address)}
    login["ca_file"] = _optional("Certificate file, only if the server made its own")
    trial = host.home / f"{PASSWORD_FILE}.new"
    try:
        if command := _optional("Command that prints an OAuth token, if you use one"):
            login["token_command"] = _split(command)
        elif password := _optional("Password (empty to use PBEM_MAIL_PASSWORD)", hide_input=True):
            settings.write_private(trial, password.replace(" ", "") if google else password)
            login["password_file"] = trial.name
        chosen = Settings(address, own, settings.load(host.home).outage_hours)
        chosen.imap, chosen.smtp = Mailbox(**reading, **login), Server(**sending, **login)
        try_servers(host, chosen, skip_old_mail=True)
        if "password_file" in login:
            trial.replace(host.home / PASSWORD_FILE)
            chosen.imap.password_file = chosen.smtp.password_file = PASSWORD_FILE
    finally:
        trial.unlink(missing_ok=True)
    settings.save(host.home, chosen)
    click.echo(f"Saved {host.home / settings.FILE}. Start a game, then leave `pbem mail serve` on.")


def try_servers(host: Host, chosen: Settings, skip_old_mail: bool = False) -> None:
    if not (chosen.imap or chosen.smtp):
        raise Refused("no mail server is set; run `pbem mail setup`")
    if chosen.imap:
        with imap.connect(host.home, chosen.imap) as inbox:
            # With no game yet, nothing in the mailbox can be for pbem.
            if skip_old_mail and not any(game.game != "demo" for game in host.games()):
                rounds.note_read(host, inbox, max(inbox.after(0), default=0))
        click.echo(f"Reading from {chosen.imap.server} works.")
    if chosen.smtp:
        with smtp.connect(host.home, chosen.smtp):
            click.echo(f"Logging in to {chosen.smtp.server} to send works.")


def _address(text: str) -> str:
    try:
        return checked_address(text.strip())
    except Refused as error:
        raise click.BadParameter(str(error)) from None


def _server(protocol: str, name: str, port: int) -> dict[str, Any]:
    name = click.prompt(f"{protocol} server", name).strip()
    port = click.prompt(f"{protocol} port", port, type=click.IntRange(1, 65535))
    usual = "starttls" if port in (25, 143, 587) else "tls"
    security = click.prompt("Security", usual, type=click.Choice(["tls", "starttls"]))
    return {"server": name, "port": port, "security": security}


def _optional(question: str, hide_input: bool = False) -> str:
    return str(click.prompt(question, "", hide_input, show_default=False))


def _split(command: str) -> list[str]:
    try:  # a backslash is part of a Windows path, not an escape
        return shlex.split(command.replace("\\", "\\\\"))
    except ValueError as error:
        raise Refused(f"cannot read the command: {error}") from None
