"""A backup is one zip file: the database as it stood at one moment, settings, templates, packs."""

import itertools
import os
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec.structs import replace

from pbem.core.errors import Refused
from pbem.progress import tracked
from pbem.referee import slots
from pbem.referee.components.shelf import PACKS
from pbem.referee.decide.inputs import Restore
from pbem.referee.host import Host
from pbem.referee.transaction import transact
from pbem.store.copying import snapshot
from pbem.store.database import Unavailable
from pbem.store.location import SETTING, SQLITE_FILE
from pbem.store.sqlite import SQLite, file_lock
from pbem.store.store import Store, Writes

SNAPSHOT = "snapshot.sqlite"  # not the home's own name: played as it is, it would repeat dice
LARGEST_BACKUP = 20_000_000_000  # unpacked
MOST_FILES = 1000

_FILES = "home/"
_STAGE = "restoring"
_WORKING = ".pbem-"  # begins the name of the folder in which a backup is made
_DRAFT, _EARLIER, _LOCK = _ITS_FILES = "draft", "earlier", "lock"
_UNSOUND = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError)


class Saved(NamedTuple):
    file: Path  # not the one that was asked for, if that holds more
    left_out: list[str]
    lacks: str  # something that the file asked for holds, and the host no longer does


class Restored(NamedTuple):
    games: int
    running: list[str]  # now on a new dice chain
    broken: dict[str, str]  # why each could not be opened


def back_up(host: Host, output: Path, settings: list[Path]) -> Saved:
    """`settings` are files to keep too, if they lie in the home. Workers can go on meanwhile."""
    if output.exists() and not _is_backup(output):
        raise Refused(f"{output} exists and is no backup; choose another name")
    with _workspace(output.absolute().parent) as folder:
        left_out = snapshot(host.store, folder / SNAPSHOT)
        _pack(folder, host.home.resolve(), settings)
        with closing(Store(SQLite(folder / SNAPSHOT))) as new:
            lacks = _lacking(new, output, folder)
            others = (output.with_stem(f"{output.stem}-{n}") for n in itertools.count(2))
            file = next(f for f in others if not _lacking(new, f, folder)) if lacks else output
        (folder / _DRAFT).replace(file)
    return Saved(file, left_out, lacks)


@contextmanager
def _workspace(parent: Path) -> Iterator[Path]:
    """A private folder. Any that a killed backup has left there holds secrets, and is cleared."""
    for old in parent.glob(f"{_WORKING}*"):
        with suppress(OSError, sqlite3.Error):
            if all(file.name.startswith((SNAPSHOT, *_ITS_FILES)) for file in old.iterdir()):
                with file_lock(old / _LOCK, 0) as abandoned:
                    pass
                if abandoned:
                    shutil.rmtree(old)
    with TemporaryDirectory(prefix=_WORKING, dir=parent) as name, file_lock(Path(name, _LOCK), 5):
        yield Path(name)


def _pack(folder: Path, home: Path, settings: list[Path]) -> None:
    kept = [*settings, *(home / "templates").rglob("*"), *(home / PACKS).glob("*.zip")]
    files = {file.resolve() for file in kept}
    (folder / _DRAFT).touch(mode=0o600)
    with (folder / _DRAFT).open("wb") as raw:
        with zipfile.ZipFile(
            raw, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            archive.write(folder / SNAPSHOT, SNAPSHOT)
            for file in sorted(files):
                if file.is_file() and file.is_relative_to(home):
                    archive.write(file, _FILES + file.relative_to(home).as_posix())
        raw.flush()
        os.fsync(raw.fileno())


def _is_backup(file: Path) -> bool:
    with suppress(*_UNSOUND), zipfile.ZipFile(file) as archive:
        others = {name for name in archive.namelist() if not name.startswith(_FILES)}
        return others == {SNAPSHOT} and archive.getinfo(SNAPSHOT).file_size <= LARGEST_BACKUP
    return False


def _lacking(new: Store, file: Path, folder: Path) -> str:
    """What would be lost by replacing that file. Logs only grow, so each must begin as it did."""
    if not file.exists():
        return ""
    if not _is_backup(file):
        return "other files"
    try:
        with zipfile.ZipFile(file) as archive:
            earlier = Path(archive.extract(SNAPSHOT, folder / _EARLIER))
    except _UNSOUND:  # It could never be restored.
        return ""
    try:
        with closing(Store(SQLite(earlier))) as old:
            for stream in old.streams():
                records, keys = old.records(stream), slots.keys(stream)
                if new.records(stream, limit=len(records)) != records:
                    return f"play in the game {stream}"
                if old.get(keys) and not new.get(keys):
                    return f"the secrets of the game {stream}"
    except Refused as error:
        return f"what cannot be compared ({error})"
    return ""


def restore(backup: Path, home: Path) -> Restored:
    """Into an empty folder, which is no home until every game is safe to play on."""
    if home.exists() and any(path.name != _STAGE for path in home.iterdir()):
        raise Refused(f"{home} is not empty; move it aside, or name a new folder with --home")
    stage = home / _STAGE
    shutil.rmtree(stage, ignore_errors=True)  # from a restore that was cut short
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    stage.mkdir(mode=0o700)
    try:
        _unpack(backup, stage)
        with closing(Store(SQLite(stage / SNAPSHOT))) as store:
            if faults := store.database.faults():
                raise Refused(f"{backup} is damaged: {faults[0]}")
            _distrust_dice(store)
        (stage / SNAPSHOT).replace(stage / SQLITE_FILE)
        with Host(stage) as host:
            restored = _resume(host)
        for path in sorted(stage.iterdir(), key=lambda path: path.name == SQLITE_FILE):
            path.replace(home / path.name)
    finally:
        shutil.rmtree(stage, ignore_errors=True)
    return restored


def _unpack(backup: Path, stage: Path) -> None:
    try:
        with zipfile.ZipFile(backup) as archive:
            members = archive.infolist()
            if len(members) > MOST_FILES or sum(m.file_size for m in members) > LARGEST_BACKUP:
                raise Refused(
                    f"{backup} is over the limit of {MOST_FILES:,} files"
                    f" or {LARGEST_BACKUP // 10**9} GB unpacked"
                )
            if not archive.getinfo(SNAPSHOT).file_size:
                raise KeyError(SNAPSHOT)
            for member in members:
                path = (stage / member.filename.removeprefix(_FILES)).resolve()
                if member.is_dir() or path.name.casefold().startswith((SETTING, SQLITE_FILE)):
                    continue
                if not path.is_relative_to(stage.resolve()):
                    raise Refused(f"{backup} names a file outside the home")
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                path.touch(mode=0o600)
                with archive.open(member) as source, path.open("wb") as target:
                    shutil.copyfileobj(source, target)
    except _UNSOUND as error:
        raise Refused(f"{backup} is not a whole pbem backup ({error})") from error


def _distrust_dice(store: Store) -> None:
    """The referee sees this mark, and draws a new secret before any die."""
    kept = {slot: store.get(slot) for slot in map(slots.keys, store.streams())}
    entries = [slot.holding(replace(keys, restored=True)) for slot, keys in kept.items() if keys]
    store.commit(Writes(entries=entries))


def _resume(host: Host) -> Restored:
    """A game that is over, or cannot be opened, gets its new chain if it is ever played again."""
    games, running, broken = host.games(), [], {}
    for summary in tracked([game for game in games if not game.result], "Restoring"):
        try:
            if not (session := host.open(summary.game)).elsewhere:
                transact(session, Restore())
                running.append(summary.game)
        except (Unavailable, OSError):
            raise
        except Exception as error:
            broken[summary.game] = str(error) or repr(error)
    return Restored(len(games), running, broken)
