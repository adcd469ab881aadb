"""Checking a game, in the host's folder or in an export."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path

import click

from pbem.cli import JSON_OWED, completion
from pbem.cli.common import (
    as_viewer,
    deliver,
    echo_json,
    game_argument,
    json_flag,
    open_game,
    open_host,
    output_file,
)
from pbem.core.errors import Refused
from pbem.mail import saved, settings
from pbem.referee.audit import Verdict, exports, levels, verify
from pbem.referee.components import shelf
from pbem.reports import checker, luck
from pbem.reports.explanation import explain
from pbem.reports.page.replay import page
from pbem.reports.papers import Papers
from pbem.reports.templates import environment

UNCHECKED = 3  # the exit status when `verify` finds no fault, but cannot check everything

source_argument = click.argument("source", metavar="GAME|FILE", shell_complete=completion.games)


def _is_file(source: str) -> bool:
    """No game's name has a dot or a folder in it."""
    path = Path(source)
    return path.is_file() or "." in source or path.name != source


def _distrusting(command: Callable[..., None]) -> Callable[..., None]:
    """Anyone can sign a log of their own making, and these commands show one unverified."""

    @wraps(command)
    def guarded(source: str, **options: object) -> None:
        try:
            command(source, **options)
        except (Refused, OSError, click.ClickException):
            raise
        except Exception as error:
            if not _is_file(source):
                raise
            raise Refused(f"the log makes no sense ({error!r:.100}); run `verify`") from error

    return guarded


def _papers(source: str, side: str | None) -> tuple["Papers", str | None]:
    """The game, and who is looking at it."""
    if _is_file(source):
        copy = exports.read(source)
        papers = Papers(
            levels.opened(copy), seal=lambda length: copy.header.seal, records=lambda: copy.records
        )
        side = side or copy.header.side
    else:
        papers = open_game(source).papers
    return papers, side and papers.match.side(side)


@click.command()
@source_argument
@click.argument("number", type=int)
@as_viewer
@json_flag
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="As a one-page PDF."
)
@_distrusting
def roll(source: str, number: int, side: str | None, as_json: bool, output: Path | None) -> None:
    """Explain roll NUMBER, and work out its die again.

    \b
    pbem roll med 17
    pbem roll med.jsonl 17 -o roll.pdf
    """
    papers, side = _papers(source, side)
    explanation = explain(papers, number, side)
    if output:
        output.write_bytes(explanation.pdf())
    if as_json:
        echo_json(explanation.as_json())
    elif not output:
        click.echo(explanation.text(), nl=False)
    if not explanation.sound:
        raise click.ClickException(f"roll {number} does not follow from its key; run `verify`")


@click.command()
@game_argument
@as_viewer
@output_file
@click.option(
    "--move", is_flag=True, help="Stop the game here, and add its secrets for a new host."
)
def export(game: str, side: str | None, output: Path, move: bool) -> None:
    """Write the log as JSON lines, which anyone can verify.

    \b
    pbem export med --as us -o med.jsonl
    """
    session = open_game(game)
    if not move:
        output.write_bytes(session.export(side))
        return
    output.touch(mode=0o600)  # first, so that a bad path does not stop the game
    output.chmod(0o600)
    output.write_bytes(session.depart())
    deliver(open_host())
    click.echo(f"{session.name} has stopped here. Give {output} to the new host, and to no player.")


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def import_(file: Path) -> None:
    """Open an export here: to look at, or to play on if it was written with --move.

    \b
    pbem import med.jsonl
    """
    host = open_host(create=True)
    session = host.adopt(file, settings.load(host.home).own)
    deliver(host)
    use = "as a copy to look at" if session.elsewhere else "and told its players"
    click.echo(f"Imported {session.name} {use}.")


@click.command()
@source_argument
@json_flag
@_distrusting
def luck_(source: str, as_json: bool) -> None:
    """Set each side's dice and results against expectation.

    \b
    pbem luck med
    """
    papers, _ = _papers(source, None)
    if as_json:
        echo_json([each.as_json() for each in luck.reckon(papers.match)])
    else:
        click.echo(luck.report(papers), nl=False)


@click.command()
@source_argument
@as_viewer
@output_file
@_distrusting
def replay(source: str, side: str | None, output: Path) -> None:
    """Write one self-contained HTML page that steps through the game.

    \b
    pbem replay med -o med.html
    """
    output.write_text(page(*_papers(source, side)), encoding="utf-8")


@click.command()
@source_argument
@click.option("--seal", "seals", multiple=True, help="A seal from a report; can be repeated.")
@click.option(
    "--mail",
    "mails",
    multiple=True,
    metavar="PATH",
    type=click.Path(exists=True, path_type=Path),
    help="Your saved reports and sent orders: a .eml file, a folder or an mbox. Can be repeated.",
)
@click.option(
    "--components",
    multiple=True,
    metavar="PACK",
    type=click.Path(exists=True, path_type=Path),
    help="Your own copy of the workbook, folder or zip that you agreed on. Can be repeated.",
)
@json_flag
def verify_(
    source: str,
    seals: tuple[str, ...],
    mails: tuple[Path, ...],
    components: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Audit a log. Exits with 0 if it holds, 1 if it fails, and 3 if some of it is unchecked.

    \b
    pbem verify med.jsonl --mail saved-mail
    pbem verify med --json
    """
    ctx = click.get_current_context()
    if as_json:
        ctx.meta[JSON_OWED] = Verdict(0).as_json()
    copy = exports.read(source) if _is_file(source) else exports.stored(open_host(), source)
    mail = saved.read(mails, copy.header.game) if mails else None
    verdict = verify(copy, *seals, mail=mail, packs=shelf.find(components))
    if as_json:
        echo_json(verdict.as_json())
    else:
        click.echo(environment(None).get_template("verdict.txt").render(verdict=verdict), nl=False)
    if verdict.first_fault:
        raise Refused(f"the log fails at {' '.join(str(verdict.first_fault).split())}")
    if not verdict.ok:
        ctx.exit(UNCHECKED)


@click.command("checker")
@output_file
def checker_(output: Path) -> None:
    """Write the page that checks any export in a browser, with nothing installed.

    \b
    pbem checker -o checker.html
    """
    output.write_bytes(checker.page().encode())
