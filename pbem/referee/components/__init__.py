"""A game's component tables: as shipped, exported for a spreadsheet, and as an owner corrects them.

The modules that do the work are imported only when it is asked for.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from pbem.core.components import Components
from pbem.core.errors import Refused, did_you_mean
from pbem.referee import library

if TYPE_CHECKING:
    from pbem.referee.components.findings import Findings
    from pbem.referee.components.remaining import StandIns


def shipped(title: str) -> dict[str, str]:
    """Each table's name and CSV text."""
    title = title.removeprefix(library.TABLE)
    if title not in (known := library.titles()):
        hint = did_you_mean(title, known, f"choose from {', '.join(known)}")
        raise Refused(f"There is no game {title}; {hint}")
    paths = sorted(library.folder_of(title).glob("*.csv"))
    return {path.stem: path.read_text("utf-8") for path in paths}


def export(title: str, folder: Path | str) -> list[Path]:
    """Writes every table, and a note that names the game. Never overwrites an edited file."""
    from pbem.referee.components.folders import write

    return write(title, Path(folder))


def check(title: str, folder: Path | str) -> "Findings":
    """The errors, warnings and changes in an owner's folder."""
    from pbem.referee.components.folders import review

    return review(title, Path(folder))[1]


def load(title: str, folder: Path | str) -> dict[str, str]:
    """The shipped tables with the owner's files laid over them. Refuses any error."""
    from pbem.referee.components.folders import refuse_errors, review

    tables, findings = review(title, Path(folder))
    refuse_errors(Path(folder), findings)
    return tables


def pinned(scenario: library.Scenario, folder: Path | None) -> dict[str, str]:
    """The tables that a new game of that scenario keeps."""
    game = scenario.game
    tables = load(game.title, folder) if folder else shipped(game.title)
    return dict(game.tables(tables, scenario.text))


def stand_ins(title: str, tables: Components, scenario: str = "") -> list["StandIns"]:
    """The stand-ins that remain, most important first; for the units in a scenario's text only."""
    from pbem.referee.components.remaining import ranked

    return ranked(title, tables, scenario)
