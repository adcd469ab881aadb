"""Arguments and helpers that the commands share."""

import json
from functools import partial
from pathlib import Path
from typing import IO, Any

import click

from pbem.cli import JSON_OWED, completion
from pbem.core.errors import Refused
from pbem.mail.reply_keys import scrub
from pbem.referee.host import Host
from pbem.referee.session import Session
from pbem.referee.texts import LARGEST_FILE, decoded

_HOST = "pbem.host"  # in `Context.meta`, so that a command opens its home once

game_argument = click.argument("game", shell_complete=completion.games)
side_option = partial(click.option, "--as", "side", metavar="SIDE", shell_complete=completion.sides)
as_side = side_option(required=True, help="The side to act as.")
as_viewer = side_option(help="Add what this side may see.")
at_event = click.option("--at", type=int, metavar="EVENT", help="As it stood after this event.")
output_file = click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path)
)


def _owe_json(ctx: click.Context, param: click.Parameter, wanted: bool) -> bool:
    if wanted:
        ctx.meta[JSON_OWED] = {}
    return wanted


json_flag = click.option(
    "--json", "as_json", is_flag=True, callback=_owe_json, help="Print one JSON value."
)


def open_host(create: bool = False) -> "Host":
    ctx = click.get_current_context()
    if _HOST not in ctx.meta:
        ctx.meta[_HOST] = ctx.with_resource(Host(ctx.find_root().obj, create))
    host: Host = ctx.meta[_HOST]
    return host


def open_game(game: str) -> "Session":
    session = open_host().open(game)
    if side := click.get_current_context().params.get("side"):
        session.require_view(side)
    return session


def read_orders(file: IO[bytes]) -> str:
    """A pasted mail may hold a reply key, which must not reach the log."""
    return scrub(decoded(file.read(LARGEST_FILE + 1), getattr(file, "name", "the orders")))


def echo_json(value: Any) -> None:
    click.get_current_context().meta.pop(JSON_OWED, None)
    click.echo(json.dumps(value))


def deliver(host: "Host") -> None:
    """Send what is in the outbox. The command's own work is done, so failure only warns."""
    from pbem.mail import delivery, settings  # Commands that only look need no mail.

    try:
        delivery.deliver(host, settings.load(host.home))
    except (Refused, OSError) as error:
        click.echo(f"Warning: {error}. The mail waits for `pbem mail run`.", err=True)
