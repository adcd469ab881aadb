"""Writes a game's tables for an owner to correct: as a workbook, or as CSV in a folder or zip."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from pbem.core.components import Components
from pbem.core.errors import Refused
from pbem.core.events import GameCreated
from pbem.referee import library
from pbem.referee.components import archives, charts, lists, maps
from pbem.referee.components.boxes import Box, Page
from pbem.referee.components.differences import paired
from pbem.referee.components.narrowing import used_rows
from pbem.referee.components.overlay import Overlay, overlays_of
from pbem.referee.components.packs import ABOUT, NOTE, SCENARIO
from pbem.referee.components.reader import REMOVE
from pbem.referee.components.sheet import for_spreadsheet
from pbem.referee.components.shipped_tables import shipped

_FOR_A_FOLDER = """\
Game: {title}
Pack:

Correct these tables from your copy of the game, and save each as CSV.
You can delete any file, row or column that you do not change.
A blank cell means none, or N on a counter. A leading apostrophe keeps a cell as text.
The source column says where a value came from: derived and estimate mark stand-ins.
To confirm that a row's stand-ins are right, replace its source with: owner

    pbem components check FOLDER
    pbem new GAME --scenario ... --components FOLDER

"""
_FOR_A_WORKBOOK = (
    ("yellow", "A stand-in. Compare it with your box, and type over it if it is wrong."),
    ("white", "A value from the rulebook. A blank means none, or N on a counter."),
    ("checked", "Type x when a row agrees with your box, or remove if the box does not have it."),
    ("same as", "Blank cells in such a row take the values of the sister ship or level named."),
    ("back", "The damaged side. Leave a value blank if it is as on the front."),
    ("new rows", "Type a new counter, base or card below the last."),
    ("then", "Save as .xlsx, and run: pbem components check FILE"),
)


class Contents(NamedTuple):
    """What an export holds."""

    title: str
    tables: Components
    scenarios: Mapping[str, str] = {}  # each one's text, by its name
    only_for: str = ""  # the text of a scenario, if a workbook is to hold just its rows

    @classmethod
    def of(cls, created: GameCreated) -> "Contents":
        stem = created.scenario.removeprefix(created.title).strip("/")
        return cls(created.title, created.components, {stem: created.scenario_text} if stem else {})

    def overlays(self) -> Iterator[tuple[Overlay, Overlay, Mapping[str, Overlay]]]:
        """Most important first: each table, the same as shipped, and all of them."""
        texts = shipped(self.title)
        now = overlays_of(self.title, self.tables)
        old = overlays_of(self.title, {name: texts[name] for name in now if name in texts})
        for name in sorted(now, key=lambda name: -now[name].table.importance):
            yield now[name], old.get(name, now[name]), now


def write(contents: Contents, target: Path) -> list[Path]:
    """Never overwrites a file that may have been edited."""
    kind = target.suffix.lower()
    if kind == ".xlsx":
        files = {target: as_workbook(contents)}
    elif kind == ".zip":
        files = {target: archives.pack(_as_files(contents))}
    elif kind in (".xls", ".ods", ".numbers", ".csv"):
        raise Refused(f"pbem does not write {kind}; name a .xlsx, a .zip or a folder.")
    else:
        files = {target / name: data for name, data in _as_files(contents).items()}
    try:
        for path, data in files.items():
            if path.exists() and path.read_bytes() != data:
                raise Refused(f"{path} already exists and differs; export under a new name.")
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    except OSError as error:
        raise Refused(f"Cannot write to {target}: {error.strerror}.") from None
    return list(files)


def _file_name(stem: str) -> str:
    """One that is safe for a file, and for a sheet, whose name has at most 31 characters."""
    return re.sub(r"[^\w -]", "-", stem)[: 31 - len(SCENARIO)] + SCENARIO


def _as_files(contents: Contents) -> dict[str, bytes]:
    files, note = {}, _FOR_A_FOLDER.format(title=contents.title.removeprefix(library.TABLE))
    for table, old, _ in contents.overlays():
        gone = [was | {"source": REMOVE} for was, now in paired(old, table) if was and not now]
        rows = ([row.get(name, "") for name in table.header] for row in table.rows + gone)
        files[f"{table.name}.csv"] = for_spreadsheet([table.header, *rows])
        note += f"{table.name}.csv: {table.table.about}".rstrip(": ") + "\n"
    for stem, text in contents.scenarios.items():
        files[f"scenarios/{_file_name(stem)}"] = text.encode()
    return files | {NOTE: note.encode()}


def pages(contents: Contents) -> list[Page]:
    tables = list(contents.overlays())
    used = used_rows(tables[0][2], contents.only_for) if tables else {}
    about = [
        [Box("game", "key"), Box(contents.title.removeprefix(library.TABLE), "remark")],
        [Box("pack", "key"), Box("", "remark", hint="A name to share it by; else the file's.")],
        [],
    ]
    for word, text in _FOR_A_WORKBOOK:
        about.append([Box(word, "stand-in" if word == "yellow" else "value"), Box(text, "remark")])
    about.append([])
    found = [Page(ABOUT, about, "text")]
    for overlay, old, all in tables:
        name, table, rows = overlay.name, overlay.table, used[overlay.name]
        about.append([Box(name, "key"), Box(table.about, "remark")])
        if table.shape == "map":
            found.append(maps.page(name, table, overlay.numbering, rows))
        elif table.scales:
            found.append(charts.page(name, table, overlay.header, rows))
        else:
            found.append(lists.page(overlay, old, rows, all))
    for stem, text in contents.scenarios.items():
        about.append([Box(_file_name(stem), "key"), Box("A scenario, line by line", "remark")])
        lines = [[Box(line, "remark")] for line in text.splitlines()]
        found.append(Page(_file_name(stem), lines, "text"))
    return found


def as_workbook(contents: Contents) -> bytes:
    from pbem.referee.components import workbook_writing

    return workbook_writing.write(pages(contents))
