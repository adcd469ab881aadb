"""Disputes, rulings and amendments, and the beacon of a playing host."""

import click

from pbem.cli.common import as_side, deliver, game_argument, open_game, open_host, side_option
from pbem.core.log.dice import beacon_time
from pbem.referee.schedule.timers import draw_beacon

text_argument = click.argument("text", nargs=-1, required=True)
as_party = side_option(help="Propose, accept or decline as this side.")
ANY_WORDS = {"ignore_unknown_options": True}  # a modifier may be -1


@click.command(context_settings=ANY_WORDS)
@game_argument
@as_side
@text_argument
def dispute(game: str, side: str, text: tuple[str, ...]) -> None:
    """Object to a roll.

    \b
    pbem dispute med --as us 17 because Kirov was not detected
    """
    session = open_game(game)
    session.submit(side, " ".join(["dispute", *" ".join(text).split()]))
    deliver(open_host())
    click.echo("The dispute is on the record, and everyone is told.")


@click.command(context_settings=ANY_WORDS)
@game_argument
@as_party
@text_argument
def rule(game: str, side: str | None, text: tuple[str, ...]) -> None:
    """Make a ruling, as the referee or by consent. End it with `because ...`.

    \b
    pbem rule med uphold 17 because ...
    pbem rule med modify 17 -1 because ...       the die is kept
    pbem rule med replay 17 because ...          after an amendment; dice are kept
    pbem rule med rewind to roll 17 because ...  new choices, fresh dice
    pbem rule med correct Kirov undamaged because ...
    pbem rule med allow us move to 1524 because ...
    pbem rule med --as soviet accept
    """
    _rule(game, side, " ".join(text))


@click.command(context_settings=ANY_WORDS)
@game_argument
@as_party
@text_argument
def amend(game: str, side: str | None, text: tuple[str, ...]) -> None:
    """Change a component value or an option from now on.

    \b
    pbem amend med Kirov defense 9 because ...
    pbem amend med combat attack 5 15-20 4 because ...
    pbem amend med hexside 1524 NE closed because ...
    pbem amend med option logistics on because ...
    """
    _rule(game, side, " ".join(["amend", *text]))


def _rule(game: str, side: str | None, text: str) -> None:
    session = open_game(game)
    before = len(session.match.events)
    session.rule(text, side)
    deliver(open_host())
    for entry in session.papers.narrator.tell(session.match.visible(None, before)):
        if entry.style == "alert":
            click.echo(entry.text)


@click.command()
@game_argument
def beacon(game: str) -> None:
    """Fetch the drand round that a game's dice wait for, and play on.

    \b
    pbem beacon med
    """
    session = open_game(game)
    round = session.match.ledger.beacon
    if draw_beacon(session):
        deliver(open_host())
        click.echo(f"Round {round} is in, and the dice are rolled.")
    elif round:
        click.echo(f"Round {round} is not out yet; it is due at {beacon_time(round)}.")
    else:
        click.echo(f"{session.name} is not waiting for a round.")
