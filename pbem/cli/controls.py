"""The host's controls over time and seats."""

import re
from collections.abc import Sequence

import click

from pbem.cli.common import deliver, game_argument, open_game, open_host
from pbem.mail import settings
from pbem.referee.answers import deadlines
from pbem.referee.notices import say
from pbem.referee.session import Session


def _arrange(game: str, lines: Sequence[str]) -> "Session":
    session = open_game(game)
    if lines:
        session.arrange(lines, own=settings.load(session.host.home).own)
        deliver(open_host())
    return session


@click.command()
@game_argument
@click.argument("span", nargs=-1)
@click.option("--grace", metavar="SPAN", help="From the deadline to the default; 2 days.")
@click.option(
    "--silence", type=click.Choice(["pause", "built-in", "forfeit"]), help="The default; pause."
)
@click.option("--allowance", metavar="SPAN|none|unlimited", help="Of pauses and vacation.")
@click.option("--extend", multiple=True, metavar="SIDE=SPAN", help="More time for this answer.")
@click.option("--timezone", multiple=True, metavar="SIDE=ZONE")
@click.option("--vacation", multiple=True, metavar="SIDE=DATE|SPAN|off")
def deadline(
    game: str,
    span: Sequence[str],
    grace: str | None,
    silence: str | None,
    allowance: str | None,
    **sides: Sequence[str],
) -> None:
    """Show the deadlines, or set the time for each answer: `3 days`, `36h` or `off`.

    \b
    pbem deadline med
    pbem deadline med 3 days --grace 1d
    pbem deadline med --extend us=2d
    """
    terms = {"deadline": " ".join(span), "grace": grace, "silence": silence, "allowance": allowance}
    lines = [f"{word} {value}" for word, value in terms.items() if value]
    for word in ("timezone", "extend", "vacation"):
        lines += [f"{word} {pair.replace('=', ' ', 1)}" for pair in sides[word]]
    click.echo(deadlines(_arrange(game, lines)))


@click.command()
@game_argument
@click.option("--resume", "--off", is_flag=True, help="Start them again.")
def pause(game: str, resume: bool) -> None:
    """Stop a game's clocks. Orders are still accepted.

    \b
    pbem pause med
    pbem pause med --resume
    """
    session = _arrange(game, ["resume" if resume else "pause"])
    click.echo(f"{session.name} {'goes on' if resume else 'is paused'}.")


@click.command()
@game_argument
@click.argument("seat", nargs=-1, required=True, metavar="SIDE=ADDRESS")
@click.option("--same-player", is_flag=True, help="Only a new address or reply key.")
def replace(game: str, seat: Sequence[str], same_player: bool) -> None:
    """Give a seat to a new player, or to `built-in`. The old reply key stops working.

    \b
    pbem replace med us=cy@example.org
    """
    side, _, address = re.sub(r"\s*=\s*|\s+", " ", " ".join(seat), count=1).partition(" ")
    session = _arrange(game, [f"{'address' if same_player else 'replace'} {side} {address}"])
    side = session.match.side(side)
    click.echo(f"{side} in {session.name} is now {session.keys.seats[side].address}.")


@click.command()
@game_argument
@click.argument("address", required=False)
@click.option("--remove", is_flag=True, help="Stop sending it there.")
def watch(game: str, address: str | None, remove: bool) -> None:
    """Send an observer the public view once a turn, and list the observers.

    \b
    pbem watch med fan@example.org
    """
    lines = [f"{'unwatch' if remove else 'watch'} {address}"] if address else []
    observers = _arrange(game, lines).keys.observers.values()
    click.echo("\n".join(seat.address for seat in observers) or "Nobody is watching.")


@click.command()
@game_argument
def seats(game: str) -> None:
    """Show who holds each seat, and who is watching.

    \b
    pbem seats med
    """
    session = open_game(game)
    click.echo(say(session.host, "seats", session.keys))


@click.command()
@game_argument
@click.option("--forfeit", "side", metavar="SIDE", help="That side loses.")
def end(game: str, side: str | None) -> None:
    """End a game as the referee: with no result, or by a forfeit.

    \b
    pbem end med --forfeit us
    """
    ending = _arrange(game, [f"forfeit {side}" if side else "end"]).match.ledger.ending
    click.echo(f"{ending and ending.result}.")


@click.command()
@game_argument
def archive(game: str) -> None:
    """Take a finished game off the list. It can still be looked at and verified.

    \b
    pbem archive med
    """
    click.echo(f"{_arrange(game, ['archive']).name} is archived; `pbem games --all` lists it.")
