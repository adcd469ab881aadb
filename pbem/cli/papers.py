"""Reports, rosters, maps and the log."""

from pathlib import Path

import click

from pbem.cli import completion
from pbem.cli.common import as_side, as_viewer, at_event, game_argument, open_game, output_file
from pbem.cli.components import components_option, packs_of
from pbem.referee import blanks

paper_size = click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    help="By default, A4 or the player's own.",
)


@click.command()
@game_argument
@as_side
@click.option("--turn", type=int, help="Everything that happened in this turn.")
@click.option("--number", type=int, help="The side's nth report, as it was mailed.")
@click.option("--format", "form", type=click.Choice(["text", "html"]), default="text")
def report(game: str, side: str, turn: int | None, number: int | None, form: str) -> None:
    """Print a turn report; by default the latest.

    \b
    pbem report med --as us --turn 3
    pbem report med --as us --format html > report.html
    """
    papers, html = open_game(game).papers, form == "html"
    text = (
        papers.report(side, number, html) if turn is None else papers.turn_report(side, turn, html)
    )
    click.echo(text, nl=False)


@click.command()
@game_argument
@as_side
@output_file
@at_event
@paper_size
def roster(game: str, side: str, output: Path, at: int | None, paper: str | None) -> None:
    """Write a side's logistics roster as PDF.

    \b
    pbem roster med --as us -o us.pdf --paper letter
    """
    output.write_bytes(open_game(game).papers.roster(side, at, paper))


@click.command("blank-roster")
@click.argument("scenario", shell_complete=completion.scenarios)
@as_side
@output_file
@click.option("--option", "options", multiple=True, metavar="NAME", help="Such as nuclear.")
@components_option
@paper_size
def blank_roster(
    scenario: str,
    side: str,
    output: Path,
    options: tuple[str, ...],
    components: tuple[str, ...],
    paper: str | None,
) -> None:
    """Write a scenario's unmarked roster as PDF, for play at a table.

    \b
    pbem blank-roster sixth-fleet/3 --as us -o us.pdf
    """
    packs = packs_of(components)
    output.write_bytes(blanks.blank_roster(scenario, side, options, packs, paper or "a4"))


@click.command("map")
@game_argument
@output_file
@at_event
def map_(game: str, output: Path, at: int | None) -> None:
    """Write the map: close-ups of the action as .png, or the whole board as .pdf.

    \b
    pbem map med -o board.png
    """
    suffix = output.suffix.casefold()
    if suffix not in (".png", ".pdf"):
        raise click.BadParameter("the name must end in .png or .pdf", param_hint="-o")
    output.write_bytes(open_game(game).papers.map(at, png=suffix == ".png"))


@click.command()
@game_argument
@as_viewer
def log(game: str, side: str | None) -> None:
    """Print the events.

    \b
    pbem log med --as us
    """
    click.echo(open_game(game).papers.log(side), nl=False)


@click.command()
@game_argument
@as_viewer
@click.argument("thing", nargs=-1)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="For a roster, map or chart.")
def show(game: str, side: str | None, thing: tuple[str, ...], output: Path | None) -> None:
    """Look up a unit, base, hex, card, skill or table. With no THING, list what can be.

    \b
    pbem show med Kirov
    pbem show med combat
    pbem show med range Kendy Rogov
    pbem show med charts -o aid.pdf
    """
    papers = open_game(game).papers
    shown = papers.show(side, " ".join(thing))
    if output and not shown.file:
        raise click.BadParameter("that comes with no file", param_hint="-o")
    if output:
        output.write_bytes(papers.file(shown.file, side))
    elif not shown.text:
        raise click.UsageError(f"that is a file: add -o {shown.file}")
    click.echo(shown.text, nl=False)
