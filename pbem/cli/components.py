"""An owner's tables and scenarios: exporting, checking and installing them."""

from functools import reduce
from pathlib import Path

import click
from msgspec import to_builtins
from msgspec.structs import replace

from pbem.cli import completion
from pbem.cli.common import echo_json, json_flag, open_game, open_host
from pbem.core.errors import Refused
from pbem.core.log.amendment import amended
from pbem.referee import components as tables
from pbem.referee import library
from pbem.referee.components import exporting, shelf
from pbem.referee.components.findings import in_brief
from pbem.referee.components.packs import Pack, as_one, pack_name
from pbem.referee.components.review import review, title_of, unread
from pbem.referee.components.scenarios import choose, created_from, try_scenarios

components_option = click.option(
    "--components",
    multiple=True,
    metavar="PACK",
    type=click.Path(),
    help="An owner's workbook, folder or zip, or an installed pack. A later one lies on top.",
)
title_option = click.option(
    "--title",
    metavar="GAME_TITLE",
    shell_complete=completion.titles,
    help="The game, if the files do not say.",
)


def _home() -> Path:
    return Path(click.get_current_context().find_root().obj)


def packs_of(named: tuple[str, ...]) -> list[Pack]:
    return shelf.find(named, _home())


def warn_of_unread(packs: list[Pack], title: str) -> None:
    for pack in packs:
        for warning in unread(title, pack):
            click.echo(f"Warning: {warning}.", err=True)


@click.group()
def components() -> None:
    """Replace the stand-in counters, charts and maps from your copy of a game.

    \b
    pbem components export sixth-fleet mine.xlsx --scenario sixth-fleet/3
    pbem components check mine.xlsx
    """


@components.command()
@click.argument("title", metavar="GAME_TITLE|GAME", shell_complete=completion.titles)
@click.argument("target", metavar="FILE.xlsx|FILE.zip|DIR", type=click.Path(path_type=Path))
@click.option(
    "--scenario",
    default="",
    metavar="ID|FILE",
    shell_complete=completion.scenarios,
    help="Only what this scenario uses.",
)
@components_option
def export(title: str, target: Path, scenario: str, components: tuple[str, ...]) -> None:
    """Write a title's tables to correct, or a game's with its amendments.

    \b
    pbem components export sixth-fleet mine.xlsx --scenario sixth-fleet/3
    pbem components export sixth-fleet club.xlsx --components ann --components bob
    pbem components export med agreed.xlsx
    """
    title = title.casefold()
    if title in library.titles() or scenario or components or not _is_game(title):
        written = tables.export(title, target, scenario, packs_of(components))
    else:
        match = open_game(title).match
        agreed = reduce(amended, match.ledger.rulings.values(), match.created)
        written = exporting.write(exporting.Contents.of(agreed), target)
    inside = "" if written == [target] else f"{', '.join(path.name for path in written)} to "
    click.echo(f"Wrote {inside}{target}.")
    click.echo(f"Correct it from your box, then run `pbem components check {target}`.")


def _is_game(name: str) -> bool:
    try:
        return bool(open_host().summary(name))
    except Refused:
        return False


@components.command()
@click.argument("name", metavar="ID", shell_complete=completion.scenarios)
@click.argument("file", metavar="FILE.toml", type=click.Path(dir_okay=False, path_type=Path))
@components_option
def scenario(name: str, file: Path, components: tuple[str, ...]) -> None:
    """Write out a scenario, to start your own from.

    \b
    pbem components scenario third-fleet/2 mine.toml
    """
    text = choose(name, packs_of(components)).text
    if file.exists():
        raise Refused(f"{file} already exists; choose a new name.")
    file.write_text(text, "utf-8")
    click.echo(f"Wrote {file}. Edit it, then run `pbem components check {file}`.")


@components.command()
@click.argument("named", metavar="PACK...", nargs=-1, required=True, type=click.Path())
@title_option
@click.option(
    "--scenario",
    metavar="ID|FILE",
    shell_complete=completion.scenarios,
    help="Try this scenario, and list only its stand-ins.",
)
@click.option("--table", is_flag=True, help="For a table game, which needs fewer columns.")
@json_flag
def check(
    named: tuple[str, ...], title: str | None, scenario: str | None, table: bool, as_json: bool
) -> None:
    """List the changes, the mistakes and the stand-ins that remain.

    A PACK is a workbook, a folder, a zip, a scenario file or an installed pack.

    \b
    pbem components check mine.xlsx
    pbem components check ann.xlsx bob.xlsx mine.toml
    pbem components check mine --table
    """
    packs = packs_of(named)
    chosen = choose(scenario, packs, table) if scenario else None
    title = (title or (chosen.game.title if chosen else title_of(packs, table))).casefold()
    if table:
        title = library.TABLE + title.removeprefix(library.TABLE)
    if chosen:
        library.require_title(chosen, title)
    loaded, found = review(title, packs)
    stand_ins = []
    if not found.errors:
        try_scenarios(title, packs, loaded, found)
    if not found.errors:
        if chosen:
            created_from(chosen, loaded)
        elif len(own := {stem for pack in packs for stem in pack.scenarios}) == 1:
            chosen = choose(own.pop(), packs, table)
        used = chosen.game.tables(loaded, chosen.text) if chosen else loaded
        stand_ins = tables.stand_ins(title, used, chosen.text if chosen else "")
    if as_json:
        remaining = [each._asdict() for each in stand_ins]
        result = {"title": title, "ok": not found.errors, "packs": [*map(_described, packs)]}
        echo_json({**result, **to_builtins(found), "stand_ins": remaining})
    else:
        sections: dict[str, list[object]] = {
            "Changes": [*in_brief(found.changes)],
            "Warnings": [*found.warnings],
            "Stand-ins that remain, most important first": [*stand_ins],
        }
        click.echo(f"Components for {title}: {len(found.changes)} changed.")
        click.echo("\n".join(f"Pack {pack}" for pack in packs))
        for heading, lines in sections.items():
            if lines:
                click.echo("\n  ".join([f"\n{heading}:", *map(str, lines)]))
    if found.errors and not table and _suit_a_table(title, packs):
        click.echo("These files will do for a table game: check them with --table.", err=True)
    found.refuse_errors()


def _suit_a_table(title: str, packs: list[Pack]) -> bool:
    if title not in library.table_titles() or not review(title, packs)[1].errors:
        return False
    return not tables.check(library.TABLE + title, packs).errors


def _described(pack: Pack) -> dict[str, object]:
    return {
        "name": pack.name,
        "fingerprint": pack.fingerprint,
        "title": pack.title,
        "scenarios": list(pack.scenarios),
    }


@components.command()
@click.argument(
    "files", metavar="FILE|DIR...", nargs=-1, required=True, type=click.Path(exists=True)
)
@click.option("--name", default="", help="What to call it; the pack's own name.")
@click.option("--over", multiple=True, metavar="PACK", help="A pack that this one needs below it.")
@click.option("--replace", "supersede", is_flag=True, help="Replace a pack of that name.")
@title_option
def install(
    files: tuple[str, ...], name: str, over: tuple[str, ...], supersede: bool, title: str | None
) -> None:
    """Keep a pack in the home, to name at `new`.

    \b
    pbem components install mine.xlsx raid.toml --name club
    pbem new med --scenario sixth-fleet/3 --components club --player us=... --player soviet=...
    """
    below, parts = packs_of(over), packs_of(files)
    pack = as_one(parts) if parts[1:] else parts[0]
    title = (title or title_of([*below, pack])).casefold()
    found = tables.check(title, [*below, pack])
    if found.errors and not _suit_a_table(title, [*below, pack]):
        found.refuse_errors()
    warn_of_unread([pack], title)
    pack = replace(pack, name=pack_name(name) or pack.name, title=title)
    shelf.install(open_host(create=True).home, pack, supersede)
    click.echo(f"Installed {pack} for {title}. Give `new` the option --components {pack.name}.")


@components.command("list")
@json_flag
def list_packs(as_json: bool) -> None:
    """List the installed packs and their scenarios.

    \b
    pbem components list
    """
    packs = [shelf.installed(name, _home()) for name in shelf.names(_home())]
    if as_json:
        echo_json([_described(pack) for pack in packs])
        return
    for pack in packs:
        click.echo(f"{pack} for {pack.title}")
        for stem in pack.scenarios:
            click.echo(f"  {pack.title}/{stem}")
    if not packs:
        click.echo("No pack is installed.")


@components.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove an installed pack. Games that began with it keep their tables.

    \b
    pbem components remove club
    """
    shelf.uninstall(_home(), name)
    click.echo(f"Removed {name}.")
