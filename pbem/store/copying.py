"""Copying a whole database: for a backup, and for the move to PostgreSQL."""

import os
from collections.abc import Generator, Sequence
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from pbem.core.errors import Refused
from pbem.progress import meter
from pbem.store.database import EVENTS, TABLES, WHOLE, Batch, Conflict, Database, Part, Unreadable
from pbem.store.location import SETTING, SQLITE_FILE, server
from pbem.store.sqlite import SQLite
from pbem.store.store import Store


def copy(source: Database, target: Database, parts: Sequence[Part] = WHOLE) -> None:
    try:
        with closing(_batches(source, "Copying", parts)) as batches:
            target.load(batches, source)
    except Conflict:
        raise Refused(
            f"nothing was copied: the log in {source.name} has a gap, or {target.name} is in use"
        ) from None


def snapshot(source: Store, file: Path) -> list[str]:
    """Copy all that can be read into a new SQLite file, and name what was left out."""
    parts = [(EVENTS, stream) for stream in source.streams()]
    parts += [(table, "") for table in TABLES if table != EVENTS]
    lost = [part for part in parts if not _readable(source.database, part)]
    with closing(Store(SQLite(file, create=True))) as target:
        sound = [part for part in parts if part not in lost]
        copy(source.database, target.database, sound if lost else WHOLE)
        target.prune_index()
    return [f"the game {stream}" if stream else f"the table {table}" for table, stream in lost]


def _readable(database: Database, part: Part) -> bool:
    try:
        if stream := part[1]:
            database.select_events(stream, gt=0)
        else:
            list(database.dump([part]))
    except Unreadable:
        return False
    return True


def migrate(home: Path, url: str) -> bool:
    """Make the home use that server from now on. Says whether it had anything to move there.

    Safe while workers run, and to run again if it is cut short.
    """
    if (home / SETTING).exists():
        raise Refused(f"{home} uses PostgreSQL already; to leave it, back up and restore")
    with closing(Store(server(url, create=True))) as target:
        if not (home / SQLITE_FILE).exists():
            _choose(home, url)
            return False
        source = SQLite(home / SQLITE_FILE)
        with closing(Store(source)):
            resumed = source.frozen
            source.freeze(True)
            try:
                if not target.database.size():
                    copy(source, target.database)
                if _fingerprint(source) != _fingerprint(target.database):
                    raise Refused(
                        f"the database {target.database.name} holds other data; give an empty one"
                    )
                _choose(home, url)
            finally:
                # One that was frozen before may be the stale half of a finished move.
                if not resumed and not (home / SETTING).exists():
                    source.freeze(False)
    return True


def _choose(home: Path, url: str) -> None:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = home / f"{SETTING}.new"
    draft.touch(mode=0o600)
    with draft.open("w", encoding="utf-8") as file:
        print(url.strip(), file=file, flush=True)
        os.fsync(file.fileno())
    draft.replace(home / SETTING)


def _batches(
    database: Database, label: str, parts: Sequence[Part] = WHOLE
) -> Generator[Batch, None, None]:
    done = 0
    with meter(label, database.size() if parts is WHOLE else None) as reach:
        for table, rows in database.dump(parts):
            yield table, rows
            reach(done := done + len(rows))


def _fingerprint(database: Database) -> int:
    """A sum, as the two databases need not sort alike."""
    return sum(
        int.from_bytes(sha256(ascii((table, row)).encode()).digest())
        for table, rows in _batches(database, "Comparing")
        for row in rows
    )
