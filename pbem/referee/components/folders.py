"""An owner's folder of tables: writing it, and reading it back."""

from pathlib import Path

from pbem.core.components import Components
from pbem.core.errors import Refused, did_you_mean
from pbem.referee import library
from pbem.referee.components.findings import Findings, Margin
from pbem.referee.components.links import check_links
from pbem.referee.components.overlay import overlays_of
from pbem.referee.components.sheet import for_spreadsheet
from pbem.referee.components.shipped_tables import shipped

NOTE = "README.txt"
MAX_FILES = 200

_TABLES = (".csv", ".tsv")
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


def write(title: str, folder: Path) -> list[Path]:
    tables = shipped(title)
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


def title_of(folder: Path, table: bool = False) -> str:
    """The game that the folder's note names, or else the one that its files fit best."""

    def errors(title: str) -> int:
        return len(review(library.TABLE * table + title, folder)[1].errors)

    return _noted(folder) or min(library.titles(), key=errors)


def refuse_errors(folder: Path, findings: Findings) -> None:
    if findings.errors:
        heading = f"The components in {folder} cannot be used:"
        raise Refused("\n  ".join([heading, *map(str, findings.errors)]))


def review(title: str, folder: Path) -> tuple[dict[str, str], Findings]:
    """The corrected tables, which hold only if the findings have no error."""
    tables, findings = shipped(title), Findings()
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


def _noted(folder: Path) -> str:
    try:
        with (folder / NOTE).open(encoding="utf-8-sig", errors="replace") as note:
            title = note.readline(200).lower().removeprefix("game:").strip()
    except OSError:
        return ""
    return title if title in library.titles() else ""


def _files(folder: Path, tables: Components, findings: Findings) -> dict[str, Path]:
    """The owner's file for each table. Whatever else looks like a table is reported."""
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
