"""The club, as its host sees it."""

import click
from msgspec import to_builtins

from pbem.cli.common import deliver, echo_json, json_flag, open_host
from pbem.core.words import Words
from pbem.referee.club import challenges, letters, members
from pbem.referee.club.record import Club, change
from pbem.referee.club.standings import standings


@click.group()
def club() -> None:
    """Run a club, whose members arrange their own games by mail.

    \b
    pbem club add ann ann@example.org
    pbem club standings
    """


@club.command()
@click.argument("name")
@click.argument("address")
def add(name: str, address: str) -> None:
    """Enrol a member, who is sent a welcome. For an old member, add an address.

    \b
    pbem club add ann ann@example.org
    """
    host = open_host(create=True)
    said = change(host, lambda club: members.enrol(club, name, address))
    deliver(host)
    click.echo(said)


@club.command("members")
def members_() -> None:
    """List the members with their addresses, and the requests to join.

    \b
    pbem club members
    """
    club = Club(host := open_host())
    listed = [club.member(name) for name in sorted(club.names)]
    click.echo(letters.say(host, "members", listed, club.board.requests.values()))


@club.command("standings")
@click.argument("of", default="", metavar="[TITLE|TOURNAMENT]")
@json_flag
def standings_(of: str, as_json: bool) -> None:
    """Show the results by member, and the ladder.

    \b
    pbem club standings sixth-fleet
    """
    rows = standings(host := open_host(), of)
    if as_json:
        echo_json(to_builtins(rows))
    else:
        click.echo(letters.say(host, "standings", rows))


@club.command()
@click.argument("words", nargs=-1, required=True, metavar="NAME SCENARIO [TERMS]")
def tournament(words: tuple[str, ...]) -> None:
    """Begin a round-robin, in which each pair plays both sides.

    \b
    pbem club tournament spring sixth-fleet/3 between ann bob cy silence forfeit
    """
    host = open_host()
    said = change(host, lambda club: challenges.tournament(club, Words(" ".join(words))))
    deliver(host)
    click.echo(said)
