"""Exporting and checking an owner's component tables."""

from pathlib import Path

import click

from pbem.cli import completion
from pbem.cli.common import echo_json, json_flag
from pbem.core.errors import Refused

SHOWN = 40  # changes; --json has them all

folder_argument = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))


@click.group()
def components() -> None:
    """Replace the stand-in counters, charts and maps from your copy of a game.

    \b
    pbem components export sixth-fleet mine
    pbem components check mine
    """


@components.command()
@click.argument("title", metavar="GAME_TITLE", shell_complete=completion.titles)
@folder_argument
def export(title: str, folder: Path) -> None:
    """Write a game's tables as CSV files, to correct in a spreadsheet.

    \b
    pbem components export sixth-fleet mine
    """
    from pbem.referee import components as tables

    written = tables.export(title.casefold(), folder)
    click.echo(f"Wrote {', '.join(path.name for path in written)} to {folder}.")
    click.echo("Correct them, then run `pbem components check` on the folder.")


@components.command()
@folder_argument
@click.option(
    "--title",
    metavar="GAME_TITLE",
    shell_complete=completion.titles,
    help="The game, if the folder does not say.",
)
@click.option(
    "--scenario",
    metavar="ID|FILE",
    shell_complete=completion.scenarios,
    help="List only this scenario's stand-ins.",
)
@click.option("--table", is_flag=True, help="For a table game, which needs fewer columns.")
@json_flag
def check(
    folder: Path, title: str | None, scenario: str | None, table: bool, as_json: bool
) -> None:
    """List the changes, the mistakes and the stand-ins that remain.

    \b
    pbem components check mine --scenario sixth-fleet/3
    pbem components check mine --table
    """
    from msgspec import to_builtins

    from pbem.referee import components as tables
    from pbem.referee import library
    from pbem.referee.components import folders

    chosen = library.scenario(scenario, table) if scenario else None
    title = (title or (chosen.game.title if chosen else folders.title_of(folder, table))).casefold()
    if table:
        title = library.TABLE + title.removeprefix(library.TABLE)
    if chosen and chosen.game.title != title:
        raise Refused(f"{chosen.id} is not a scenario of {title}")
    loaded, found = folders.review(title, folder)
    stand_ins = []
    if not found.errors:
        used = chosen.game.tables(loaded, chosen.text) if chosen else loaded
        stand_ins = tables.stand_ins(title, used, chosen.text if chosen else "")
    if as_json:
        remaining = [each._asdict() for each in stand_ins]
        echo_json(
            {"title": title, "ok": not found.errors, **to_builtins(found), "stand_ins": remaining}
        )
    else:
        hidden = len(found.changes) - SHOWN
        sections: dict[str, list[object]] = {
            "Changes": [*found.changes[:SHOWN], *[f"and {hidden} more"] * (hidden > 0)],
            "Warnings": [*found.warnings],
            "Stand-ins that remain, most important first": [*stand_ins],
        }
        click.echo(f"Components for {title}: {len(found.changes)} changed.")
        for heading, lines in sections.items():
            if lines:
                click.echo("\n  ".join([f"\n{heading}:", *map(str, lines)]))
    if found.errors and not table and _suit_a_table(title, folder):
        click.echo("These files will do for a table game: check them with --table.", err=True)
    folders.refuse_errors(folder, found)


def _suit_a_table(title: str, folder: Path) -> bool:
    from pbem.referee import components, library

    return (
        title in library.table_titles()
        and not components.check(library.TABLE + title, folder).errors
    )
