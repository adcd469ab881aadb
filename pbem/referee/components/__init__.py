"""A game's component tables: as shipped, exported for a spreadsheet, and as an owner corrects them.

The modules that read an owner's files are imported only when there are some.
"""

import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pbem.core.components import Components, Row, is_stand_in
from pbem.core.errors import Refused, did_you_mean
from pbem.core.resources import GAMES
from pbem.referee import library

if TYPE_CHECKING:
    from pbem.referee.components.findings import Findings
    from pbem.referee.components.overlay import Overlay

NOTE = "README.txt"
MAX_FILES = 200

_TABLES = (".csv", ".tsv")
_AT_A_TABLE = (
    "combat",
    "units",
    "rosters",
    "ships",
    "ship_levels",
    "enemies",
    "ordnance",
    "ranges",
)
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_HOW_TO = """\
Game: {title}

Correct these tables from your copy of the game, and save each as "CSV UTF-8".
You can delete any file, row or column that you do not change.
A blank cell means none, or N on a counter. A leading apostrophe keeps a cell as text.
The source column says where a value came from: derived and estimate mark stand-ins.
To confirm that a row's stand-ins are right, replace its source with: owner

    pbem components check FOLDER
    pbem new GAME --scenario ... --components FOLDER

"""


class StandIns(NamedTuple):
    """Columns of one table that hold derived or estimated values, and the rows that do."""

    table: str
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    importance: int

    def __str__(self) -> str:
        rows = ", ".join(self.rows) if len(self.rows) <= 6 else f"{len(self.rows)} rows"
        return f"{self.table}.csv: {', '.join(self.columns)} ({rows})"


def titles() -> list[str]:
    return [*_shipped_titles(), *library.installed_titles()]


def _folder(title: str) -> Path:
    return GAMES / title if (GAMES / title).is_dir() else library.folder_of(title)


def _shipped_titles() -> list[str]:
    return sorted({path.parent.name for path in GAMES.glob("*/*.csv")} - {"maps"})


def shipped(title: str) -> dict[str, str]:
    """Each table's name and CSV text."""
    title = title.removeprefix(library.TABLE)
    if title not in _shipped_titles() and title not in (known := titles()):
        hint = did_you_mean(title, known, f"choose from {', '.join(known)}")
        raise Refused(f"There is no game {title}; {hint}")
    return {path.stem: path.read_text("utf-8") for path in sorted(_folder(title).glob("*.csv"))}


def export(title: str, folder: Path | str) -> list[Path]:
    """Writes every table, and a note that names the game. Never overwrites an edited file."""
    from pbem.referee.components.sheet import for_spreadsheet

    folder, tables = Path(folder), shipped(title)
    about = (f"{name}.csv: {each.table.about}" for name, each in overlays_of(title, tables).items())
    note = _HOW_TO.format(title=title) + "".join(f"{line.rstrip(': ')}\n" for line in about)
    files = {folder / f"{name}.csv": for_spreadsheet(text) for name, text in tables.items()}
    files[folder / NOTE] = note.encode("utf-8")
    try:
        for path, data in files.items():
            if path.exists() and path.read_bytes() != data:
                raise Refused(f"{path} already exists and differs; export to a new folder.")
        folder.mkdir(parents=True, exist_ok=True)
        for path, data in files.items():
            path.write_bytes(data)
    except OSError as error:
        raise Refused(f"Cannot write to {folder}: {error.strerror}.") from None
    return list(files)


def title_of(folder: Path | str) -> str:
    """The game that the folder's note names, or else the one that its files fit best."""
    return _noted(Path(folder)) or min(titles(), key=lambda title: len(check(title, folder).errors))


def check(title: str, folder: Path | str) -> "Findings":
    """The errors, warnings and changes in an owner's folder."""
    return review(title, folder)[1]


def load(title: str, folder: Path | str) -> dict[str, str]:
    """The shipped tables with the owner's files laid over them. Refuses any error."""
    tables, findings = review(title, folder)
    refuse_errors(folder, findings)
    return tables


def refuse_errors(folder: Path | str, findings: "Findings") -> None:
    if findings.errors:
        heading = f"The components in {folder} cannot be used:"
        raise Refused("\n  ".join([heading, *map(str, findings.errors)]))


def review(title: str, folder: Path | str) -> tuple[dict[str, str], "Findings"]:
    """What `load` and `check` return, from one reading. The tables hold only if no error does."""
    from pbem.referee.components.findings import Findings
    from pbem.referee.components.links import check_links

    folder, tables, findings = Path(folder), shipped(title), Findings()
    if (noted := _noted(folder)) and noted != title.removeprefix(library.TABLE):
        raise Refused(f"{folder / NOTE} says that these components are for {noted}, not {title}.")
    overlays = overlays_of(title, tables)
    files = _files(folder, tables, findings)
    for name, path in files.items():
        overlays[name].apply(path, findings)
    check_links(overlays)
    findings.errors.sort(key=lambda error: (error.file, error.row or 0))
    changed = {change.file for change in findings.changes}
    tables |= {name: overlays[name].text() for name in files if files[name].name in changed}
    return tables, findings


def stand_ins(title: str, tables: Components, scenario: str = "") -> list[StandIns]:
    """The stand-ins that remain, most important first; for the units in a scenario's text only."""
    words = set(re.findall(r"[\w-]+", scenario.lower()))
    found = []
    if title.startswith(library.TABLE):
        tables = {name: text for name, text in tables.items() if name in _AT_A_TABLE}
    for name, overlay in overlays_of(title, tables).items():
        table = overlay.table
        rows = overlay.rows if "source" in overlay.header else []
        if table.per_unit:
            rows = _named(rows, table.key, words) or rows
        ranks: dict[int, dict[str, list[int]]] = {}
        for column, about in table.columns.items():
            rank = table.importance if about.importance is None else about.importance
            if rank and column not in table.key:
                used = [n for n, row in enumerate(rows) if row[column] and is_stand_in(row, column)]
                if used:
                    ranks.setdefault(rank, {})[column] = used
        for rank, columns in ranks.items():
            labels = (overlay.label(rows[n]) for n in sorted(set().union(*columns.values())))
            found.append(StandIns(name, tuple(columns), tuple(labels), rank))
    return sorted(found, key=lambda each: -each.importance)


def _named(rows: list[Row], key: tuple[str, ...], words: set[str]) -> list[Row]:
    """The rows whose name is among the words; of namesakes, those with most of their key there."""
    scored = [(sum(row[c].lower() in words for c in key), row) for row in rows]
    best = {row["name"]: score for score, row in sorted(scored, key=lambda each: each[0])}
    return [
        row for score, row in scored if row["name"].lower() in words and score == best[row["name"]]
    ]


def overlays_of(title: str, tables: Components) -> dict[str, "Overlay"]:
    from pbem.referee.components.overlay import Overlay
    from pbem.referee.components.schema import Table, describe, opened

    path = _folder(title.removeprefix(library.TABLE)) / "tables.toml"
    described = describe(path.read_text("utf-8")) if path.exists() else {}
    if title.startswith(library.TABLE):
        described = {name: opened(table) for name, table in described.items()}
    return {
        name: Overlay(name, text, described.get(name, Table())) for name, text in tables.items()
    }


def _noted(folder: Path) -> str:
    try:
        with (folder / NOTE).open(encoding="utf-8-sig", errors="replace") as note:
            title = note.readline(200).lower().removeprefix("game:").strip()
    except OSError:
        return ""
    return title if title in titles() else ""


def _files(folder: Path, tables: Components, findings: "Findings") -> dict[str, Path]:
    """The owner's file for each table. Whatever else looks like a table is reported."""
    from pbem.referee.components.findings import Margin

    try:
        paths = sorted(p for p in folder.iterdir() if p.is_file() and p.name[0] not in ".~")
    except OSError as error:
        raise Refused(f"Cannot read the folder {folder}: {error.strerror}.") from None
    if len(paths) > MAX_FILES:
        raise Refused(f"{folder} is over the limit of {MAX_FILES} files.")
    names = {_plain(name): name for name in tables}
    files: dict[str, Path] = {}
    for path in paths:
        name, kind = names.get(_plain(path.stem)), path.suffix.lower()
        margin = Margin(path.name, findings)
        if kind in _WORKBOOKS:
            margin.warn(None, "", 'a workbook is not read; save each sheet as "CSV UTF-8"')
        elif name and kind in (*_TABLES, ".txt") and name in files:
            margin.error(None, "", f"{files[name].name} holds the same table")
        elif name and kind in (*_TABLES, ".txt"):
            files[name] = path
        elif kind in _TABLES:
            hint = did_you_mean(path.name, (f"{name}.csv" for name in tables), "rename or move it")
            margin.error(None, "", f"the game has no such table; {hint}")
    if not files and not findings.errors:
        wanted = ", ".join(f"{name}.csv" for name in tables)
        Margin(str(folder), findings).error(None, "", f"the folder has none of {wanted}")
    return files


def _plain(stem: str) -> str:
    return stem.lower().replace("-", "_").replace(" ", "_")
