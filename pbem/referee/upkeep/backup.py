"""A backup is one zip file: the database as it stood at one moment, settings, templates, packs."""

import os
import shutil
import zipfile
import zlib
from contextlib import closing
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
from pbem.store.copying import copy
from pbem.store.database import Unavailable
from pbem.store.location import SETTING, SQLITE_FILE
from pbem.store.sqlite import SQLite
from pbem.store.store import Store, Writes

SNAPSHOT = "snapshot.sqlite"  # not the home's own name: played as it is, it would repeat dice
LARGEST_BACKUP = 20_000_000_000  # unpacked
MOST_FILES = 1000

_FILES = "home/"
_STAGE = "restoring"


class Restored(NamedTuple):
    games: int
    running: list[str]  # now on a new dice chain
    broken: dict[str, str]  # why each could not be opened


def back_up(host: Host, output: Path, settings: list[Path]) -> None:
    """`settings` are files to keep too, if they lie in the home. Workers can go on meanwhile."""
    home = host.home.resolve()
    if output.exists() and not zipfile.is_zipfile(output):
        raise Refused(f"{output} exists and is no backup; choose another name")
    kept = [*settings, *(home / "templates").rglob("*"), *(home / PACKS).glob("*.zip")]
    files = {file.resolve() for file in kept}
    with TemporaryDirectory(prefix=".pbem-", dir=output.absolute().parent) as folder:
        snapshot, draft = Path(folder, SNAPSHOT), Path(folder, "draft")
        with closing(SQLite(snapshot)) as target:
            copy(host.store.database, target)
        draft.touch(mode=0o600)
        with draft.open("wb") as raw:
            with zipfile.ZipFile(
                raw, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as archive:
                archive.write(snapshot, SNAPSHOT)
                for file in sorted(files):
                    if file.is_file() and file.is_relative_to(home):
                        archive.write(file, _FILES + file.relative_to(home).as_posix())
            raw.flush()
            os.fsync(raw.fileno())
        draft.replace(output)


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
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError) as error:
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
