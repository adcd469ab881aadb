"""Playing from the command line."""

from typing import IO

import click

from pbem.cli import completion
from pbem.cli.common import (
    as_side,
    as_viewer,
    at_event,
    deliver,
    echo_json,
    game_argument,
    json_flag,
    open_game,
    open_host,
    read_orders,
)
from pbem.core.game import LEVELS
from pbem.referee.autoplay import autoplay

orders_file = click.argument("file", type=click.File("rb"))


@click.command()
@game_argument
@as_viewer
@at_event
@json_flag
def status(game: str, side: str | None, at: int | None, as_json: bool) -> None:
    """Show the position.

    \b
    pbem status med
    pbem status med --as us --at 120
    """
    papers = open_game(game).papers
    if as_json:
        echo_json(papers.status(side, at))
    else:
        click.echo(papers.status_text(side, at), nl=False)


@click.command()
@game_argument
@as_side
@orders_file
def check(game: str, side: str, file: IO[bytes]) -> None:
    """Say how orders read, and their odds. Changes nothing.

    \b
    pbem check med --as us orders.txt
    """
    click.echo(open_game(game).check(side, read_orders(file)))


@click.command()
@game_argument
@as_side
@click.argument("question", nargs=-1, required=True)
def odds(game: str, side: str, question: tuple[str, ...]) -> None:
    """Answer a what-if question.

    \b
    pbem odds med --as us ssm Kirov with Wnwrt
    """
    click.echo(open_game(game).papers.odds(side, " ".join(question)), nl=False)


@click.command()
@game_argument
@as_side
@orders_file
def submit(game: str, side: str, file: IO[bytes]) -> None:
    """Adjudicate orders, and print the side's report. FILE may be - for standard input.

    \b
    pbem submit med --as us orders.txt
    """
    session = open_game(game)
    reply = session.submit(side, read_orders(file))
    if reply.report:
        deliver(open_host())  # A built-in player answers here.
        session.refresh()
        papers = session.papers
        click.echo(
            papers.page(papers.numbered(side, first=reply.report), remarks=reply.text), nl=False
        )
    else:
        click.echo(reply.text)


@click.command()
@game_argument
@as_side
@click.option("--strict", is_flag=True, help="Answer only what is owed now.")
def suggest(game: str, side: str, strict: bool) -> None:
    """Print the built-in player's orders, with its reasons as comments.

    \b
    pbem suggest med --as us > orders.txt
    """
    click.echo(open_game(game).suggest(side, strict=strict))


@click.command()
@game_argument
@click.option("--side", shell_complete=completion.sides, help="Play this side only.")
@click.option("--turns", type=click.IntRange(min=1), help="Stop after this many turns.")
@click.option("--strict", is_flag=True, help="Use no standing orders, and send nothing ahead.")
@click.option("--ahead", is_flag=True, help="Order a whole turn in each message, as people do.")
@click.option("--mail", is_flag=True, help="Mail the reports too.")
@click.option("--player", type=click.Choice([*LEVELS, "random"]), default="built-in")
@json_flag
def autoplay_(
    game: str,
    side: str | None,
    turns: int | None,
    strict: bool,
    ahead: bool,
    mail: bool,
    player: str,
    as_json: bool,
) -> None:
    """Let built-in players play on.

    \b
    pbem autoplay med --side soviet --turns 2
    """
    if strict and ahead:
        raise click.UsageError("--strict sends nothing ahead, so it cannot go with --ahead")
    session = open_game(game)
    tally = autoplay(session, side, turns, strict, mail, player, ahead)
    if mail:
        deliver(open_host())
    if as_json:
        echo_json(tally._asdict())
        return
    ending = session.match.ledger.ending
    waiting = " and ".join(session.match.ledger.waiting) or "nobody"
    state = ending.result if ending else f"Waiting for {waiting}"
    played = f"{tally.turns} turn{'s' * (tally.turns != 1)}"
    click.echo(f"{played} in {tally.messages} message{'s' * (tally.messages != 1)}. {state}.")
