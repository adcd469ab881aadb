"""Checking a game, in the host's folder or in an export."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.common import (
    as_viewer,
    echo_json,
    game_argument,
    json_flag,
    open_game,
    open_host,
    output_file,
)

if TYPE_CHECKING:
    from pbem.reports.papers import Papers

source_argument = click.argument("source", metavar="GAME|FILE")


def _is_file(source: str) -> bool:
    """No game's name has a dot or a folder in it."""
    path = Path(source)
    return path.is_file() or "." in source or path.name != source


def _papers(source: str, side: str | None) -> tuple["Papers", str | None]:
    """The game, and who is looking at it."""
    if _is_file(source):
        from pbem.referee.audit import exports, levels
        from pbem.reports.papers import Papers

        copy = exports.read(source)
        papers, side = Papers(levels.opened(copy)), side or copy.header.side
    else:
        papers = open_game(source).papers
    return papers, side and papers.match.side(side)


@click.command()
@source_argument
@click.argument("number", type=int)
@as_viewer
@json_flag
def roll(source: str, number: int, side: str | None, as_json: bool) -> None:
    """Explain roll NUMBER, and work out its die again."""
    from pbem.reports.explanation import explain

    papers, side = _papers(source, side)
    explanation = explain(papers, number, side)
    if as_json:
        echo_json(explanation.as_json())
    else:
        click.echo(explanation.text(), nl=False)
    if not explanation.sound:
        raise click.ClickException(f"roll {number} does not follow from its key; run `verify`")


@click.command()
@game_argument
@as_viewer
@output_file
def export(game: str, side: str | None, output: Path) -> None:
    """Write the log as JSON lines, which anyone can verify."""
    output.write_bytes(open_game(game).export(side))


@click.command()
@source_argument
@click.option("--seal", "seals", multiple=True, help="A seal from a report; can be repeated.")
@json_flag
def verify(source: str, seals: tuple[str, ...], as_json: bool) -> None:
    """Audit a log: its chain, its dice and every step of play."""
    from pbem.referee.audit import exports, verify

    copy = exports.read(source) if _is_file(source) else exports.stored(open_host(), source)
    verdict = verify(copy, *seals)
    if as_json:
        echo_json(verdict.as_json())
    else:
        from pbem.reports.templates import environment

        click.echo(environment(None).get_template("verdict.txt").render(verdict=verdict), nl=False)
    if not verdict.ok:
        raise click.ClickException(f"the log fails at {verdict.first_fault}")
