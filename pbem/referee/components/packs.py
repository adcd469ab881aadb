"""A pack: an owner's tables and scenarios, in a workbook, a folder or a zip."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path, PurePosixPath

from msgspec import Struct, field

from pbem.core.errors import Refused
from pbem.referee import library
from pbem.referee.components import archives
from pbem.referee.components.findings import Findings, Place
from pbem.referee.components.sheet import MAX_BYTES, Sheet, as_csv
from pbem.referee.texts import decoded

NOTE = "README.txt"  # in a folder, it names the game and the pack
ABOUT = "about"  # the sheet that does so in a workbook
SCENARIO = ".toml"

_TEXTS = (".csv", ".tsv", ".txt", SCENARIO)
_WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".fods", ".numbers")
_QUOTES = str.maketrans("\u201c\u201d\u201e\u00ab\u00bb\u00a0", '""""" ')


class Pack(Struct):
    name: str
    title: str = ""  # of the game, if the pack says
    sheets: list[tuple[str, Sheet]] = []  # each with the name that it gives to its table
    scenarios: dict[str, Sheet] = {}
    files: dict[str, bytes] = {}  # those that were read
    findings: Findings = field(default_factory=Findings)

    @property
    def fingerprint(self) -> str:
        """Of what the cells and scenarios hold, so it outlasts saving again and zipping."""
        scenarios = ((stem + SCENARIO, sheet) for stem, sheet in self.scenarios.items())
        parts = sorted(
            (name, sheet.text.splitlines()) for name, sheet in (*self.sheets, *scenarios)
        )
        text = as_csv([name, *lines] for name, lines in parts)
        return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:12]

    def __str__(self) -> str:
        return f"{self.name} ({self.fingerprint})"


def pack_name(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text.casefold())[:40].strip("-")


def table_name(text: str) -> str:
    return re.sub(r"[-_ ]+", "_", text.strip().lower())


def open_pack(path: Path) -> Pack:
    """Refuses what cannot be opened at all. The faults of single files are in its findings."""
    whole = path.resolve()
    pack = Pack(pack_name(whole.name if path.is_dir() else path.stem) or "pack")
    try:
        if path.is_dir():
            files = dict(_in_folder(path))
        elif path.suffix.lower() == ".zip":
            files = _without_top_folder(archives.unpack(_bytes(path)))
        else:
            files = {path.name: _bytes(path)}
        _read_files(pack, files)
    except OSError as error:
        raise Refused(f"Cannot read {error.filename or path}: {error.strerror}.") from None
    except Refused as error:
        raise Refused(f"{path} cannot be used: {error}.") from None
    return pack


def as_one(packs: Sequence[Pack]) -> Pack:
    """The files of them all, as if they were in one folder."""
    pack, files = Pack(packs[0].name), dict(packs[0].files)
    for name, data in (file for other in packs[1:] for file in other.files.items()):
        if files.setdefault(name, data) != data and name != NOTE:
            raise Refused(f"Two files are named {name}; merge them with `components export`.")
    archives.limit_size(sum(map(len, files.values())))
    _read_files(pack, files)
    pack.findings.errors += [each for part in packs for each in part.findings.errors]
    pack.findings.warnings = [each for part in packs for each in part.findings.warnings]
    return pack


def _bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(archives.MAX_UNPACKED + 1)
    archives.limit_size(len(data))
    return data


def _in_folder(folder: Path) -> Iterator[tuple[str, bytes]]:
    """What will not be read is only named."""
    own = [folder.iterdir(), (folder / "scenarios").glob("*")]
    paths = sorted(path for each in own for path in islice(each, archives.MAX_FILES + 1))
    if len(paths) > archives.MAX_FILES:
        raise Refused(f"it is over the limit of {archives.MAX_FILES} files")
    size = 0
    for path in paths:
        name = path.relative_to(folder).as_posix()
        wanted = path.suffix.lower() in (*_TEXTS, *_WORKBOOKS) and not _is_hidden(name)
        data = _bytes(path) if wanted and path.is_file() else b""
        archives.limit_size(size := size + len(data))
        if name != "scenarios":
            yield name, data


def _is_hidden(name: str) -> bool:
    """The system's own files, and a spreadsheet's locks."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in name.split("/"))


def _without_top_folder(files: Mapping[str, bytes]) -> dict[str, bytes]:
    files = {name: data for name, data in files.items() if not _is_hidden(name)}
    tops = {name.partition("/")[0] + "/" for name in files}
    top = tops.pop() if len(tops) == 1 else ""
    return {name.removeprefix(top): data for name, data in files.items()}


def _read_files(pack: Pack, files: Mapping[str, bytes]) -> None:
    books = {}
    for name, data in files.items():
        path = PurePosixPath(name)
        kind, place = path.suffix.lower(), Place("".join(filter(str.isprintable, name))[:100])
        inside = len(path.parts) == 1 or (str(path.parent), kind) == ("scenarios", SCENARIO)
        if _is_hidden(name):
            continue
        try:
            if inside and kind in _WORKBOOKS:
                books[place.file] = archives.unpack(data)
            elif inside and kind in _TEXTS:
                _read_text(pack, path, Sheet(place, decoded(data, "the file", MAX_BYTES)))
            elif inside and kind in _OTHER_WORKBOOKS:
                raise Refused("this kind of workbook is not read; save it as .xlsx")
            else:
                pack.findings.warn(place, "", "not read, as it is no table, workbook or scenario")
                continue
            pack.files[name] = data
        except Refused as error:
            pack.findings.error(place, "", str(error))
        archives.limit_size(sum(len(part) for parts in books.values() for part in parts.values()))
    if books:
        _read_workbooks(pack, books)


def _read_workbooks(pack: Pack, books: Mapping[str, Mapping[str, bytes]]) -> None:
    from pbem.referee.components.workbook_reading import WorkbookReader

    reader = WorkbookReader()
    for file, parts in books.items():
        try:
            _read_workbook(pack, file, reader.read(parts))
        except Refused as error:
            pack.findings.error(Place(file), "", str(error))


def _read_text(pack: Pack, path: PurePosixPath, sheet: Sheet) -> None:
    if path.name.lower() == NOTE.lower():
        _read_note(pack, [line.split(":", 1) for line in sheet.text.splitlines()[:5]])
    elif path.suffix.lower() != SCENARIO:
        pack.sheets.append((table_name(path.stem), sheet))
    elif re.search(r"^[ \t]*game[ \t]*=", sheet.text, re.MULTILINE | re.IGNORECASE):
        _add_scenario(pack, path.stem, sheet)
    else:
        pack.findings.warn(sheet.place, "", 'not read, as it has no line game = "..."')


def _read_workbook(pack: Pack, file: str, sheets: Mapping[str, list[list[str]]]) -> None:
    for name, rows in sheets.items():
        place = Place(file, name)
        if name.lower() == ABOUT:
            _read_note(pack, rows[:5])
        elif name.lower().endswith(SCENARIO):
            text = "".join(" ".join(row).rstrip() + "\n" for row in rows).translate(_QUOTES)
            _add_scenario(pack, name[: -len(SCENARIO)], Sheet(place, text))
        else:
            unnamed = len(sheets) == 1 and re.fullmatch(r"\D+ ?1", name)  # such as Sheet1
            table = table_name(PurePosixPath(file).stem if unnamed else name)
            pack.sheets.append((table, Sheet(place, as_csv(rows))))


def _read_note(pack: Pack, lines: list[list[str]]) -> None:
    said = {line[0].strip().lower(): line[1].strip() for line in lines if len(line) > 1}
    if said.get("game", "").lower() in library.titles():
        pack.title = said["game"].lower()
    pack.name = pack_name(said.get("pack", "")) or pack.name


def _add_scenario(pack: Pack, stem: str, sheet: Sheet) -> None:
    if other := pack.scenarios.get(stem.casefold()):
        raise Refused(f"{other.place.file} holds a scenario of the same name; keep one")
    pack.scenarios[stem.casefold()] = sheet
