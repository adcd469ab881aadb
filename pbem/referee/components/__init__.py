"""A game's component tables: as shipped, as exported, and as an owner corrects them."""

from pathlib import Path

from pbem.core.components import Components
from pbem.core.errors import Refused, did_you_mean
from pbem.referee import library
from pbem.referee.components.findings import Findings
from pbem.referee.components.folders import refuse_errors, review, write
from pbem.referee.components.remaining import StandIns, ranked
from pbem.referee.components.shipped_tables import shipped

__all__ = ["Refused", "check", "did_you_mean", "export", "load", "pinned", "shipped", "stand_ins"]


def export(title: str, folder: Path | str) -> list[Path]:
    """Writes every table, and a note that names the game. Never overwrites an edited file."""
    return write(title, Path(folder))


def check(title: str, folder: Path | str) -> "Findings":
    """The errors, warnings and changes in an owner's folder."""
    return review(title, Path(folder))[1]


def load(title: str, folder: Path | str) -> dict[str, str]:
    """The shipped tables with the owner's files laid over them. Refuses any error."""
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
    return ranked(title, tables, scenario)
