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
@json_flag
def check(folder: Path, title: str | None, scenario: str | None, as_json: bool) -> None:
    """List the changes, the mistakes and the stand-ins that remain.

    \b
    pbem components check mine --scenario sixth-fleet/3
    """
    from msgspec import to_builtins

    from pbem.referee import components as tables
    from pbem.referee import library

    chosen = library.scenario(scenario) if scenario else None
    title = (title or (chosen.game.title if chosen else tables.title_of(folder))).casefold()
    if chosen and chosen.game.title != title:
        raise Refused(f"{chosen.id} is not a scenario of {title}")
    loaded, found = tables.review(title, folder)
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
    tables.refuse_errors(folder, found)
