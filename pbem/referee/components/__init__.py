"""A game's component tables: as shipped, as exported, and as an owner corrects them.

`folder` is a workbook, a folder or a zip, or a list of them that lie over one another.
"""

from collections.abc import Sequence
from pathlib import Path

from pbem.core.events import GameCreated
from pbem.referee import library
from pbem.referee.components import exporting, shelf
from pbem.referee.components.differences import Difference, differences
from pbem.referee.components.exporting import Contents
from pbem.referee.components.findings import Findings
from pbem.referee.components.remaining import stand_ins
from pbem.referee.components.review import review
from pbem.referee.components.scenarios import choose, try_scenarios
from pbem.referee.components.shipped_tables import shipped

__all__ = [
    "Difference",
    "Packs",
    "check",
    "differences",
    "export",
    "load",
    "pinned",
    "shipped",
    "stand_ins",
    "tables_in_use",
]

Packs = shelf.Named | Sequence[shelf.Named] | None


def export(
    title: str, folder: Path | str, scenario: str | Path = "", components: Packs = None
) -> list[Path]:
    """Writes the tables, with any `components` laid over them. Never overwrites an edited file.

    With a `scenario`, it writes that too, and only what it uses.
    """
    packs = shelf.find(components)
    tables = load(title, packs)
    if scenario:
        chosen = choose(scenario, packs)
        library.require_title(chosen, title)
        used, stem = chosen.game.tables(tables, chosen.text), chosen.id.rpartition("/")[2]
        contents = Contents(title, used, {stem: chosen.text}, chosen.text)
    else:
        own = {stem: each.text for pack in packs for stem, each in pack.scenarios.items()}
        contents = Contents(title, tables, own)
    return exporting.write(contents, Path(folder))


def check(title: str, folder: Packs) -> Findings:
    """The errors, warnings and changes in an owner's tables and scenarios."""
    packs = shelf.find(folder)
    tables, findings = review(title, packs)
    if not findings.errors:
        try_scenarios(title, packs, tables, findings)
    return findings


def load(title: str, folder: Packs) -> dict[str, str]:
    """The shipped tables with the owner's laid over them. Refuses any error."""
    tables, findings = review(title, shelf.find(folder))
    findings.refuse_errors()
    return tables


def pinned(scenario: library.Scenario, folder: Packs) -> dict[str, str]:
    """The tables that a new game of that scenario keeps."""
    return dict(scenario.game.tables(load(scenario.game.title, folder), scenario.text))


def tables_in_use(created: GameCreated) -> bytes:
    """A game's tables and scenario as a workbook, from which another game can start."""
    return exporting.as_workbook(Contents.of(created))
