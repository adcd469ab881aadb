"""The default database: one SQLite file in the home."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore

from pbem.store.database import (
    APPEND_ONLY,
    EVENTS,
    LAST_MADE,
    TABLES,
    Database,
    Unavailable,
    no_tables,
    schema,
)

_REFUSE = f"BEGIN SELECT RAISE(ABORT, '{APPEND_ONLY}'); END"
# RAISE would read as a lost race. A missing table reads as an outage, and its name says why.
_MOVED = 'BEGIN SELECT * FROM "(read-only since `pbem migrate` began; run that again)"; END'
_SAFE_LOG = (3, 51, 3)  # the first version without the race in its write-ahead log
_SYNCED = re.compile(r"dropbox|onedrive|google ?drive|my drive|icloud|mobile documents|nextcloud")
_REMOTE = ("nfs", "cifs", "smb", "9p", "fuse.sshfs", "fuse.rclone")


@contextmanager
def file_lock(file: Path, patience: float) -> Iterator[bool]:
    """Says whether this process now holds the lock. One that dies lets go at once."""
    with closing(sqlite3.connect(file, timeout=patience)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN IMMEDIATE")
            held = True
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            held = False
        yield held


def _file_system(path: Path) -> str:
    """Its kind, where Linux says."""
    table = Path("/proc/mounts")
    mounts = map(
        str.split, table.read_text("utf-8", "replace").splitlines() if table.exists() else ()
    )
    kinds = {Path(place.replace(r"\040", " ")): kind for _, place, kind, *_ in mounts}
    return next((kinds[folder] for folder in path.parents if folder in kinds), "")


class SQLite(Database, SQLiteAggregateRecorder):
    DRIVER_ERROR = sqlite3.Error
    PLACEHOLDER = "?"
    GUARDS = {
        "no_update": f"BEFORE UPDATE ON {EVENTS} {_REFUSE}",
        "no_delete": f"BEFORE DELETE ON {EVENTS} {_REFUSE}",
        # Stops gaps, and INSERT OR REPLACE, which fires no delete trigger.
        "only_next": f"BEFORE INSERT ON {EVENTS} WHEN NEW.originator_version != 1 +"
        f" (SELECT COALESCE(MAX(originator_version), 0) FROM {EVENTS}"
        f" WHERE originator_id = NEW.originator_id) {_REFUSE}",
    }
    GUARDS_IN_FORCE = "SELECT name FROM sqlite_master WHERE type = 'trigger'"
    LAST_LETTER = "SELECT MAX(seq) FROM sqlite_sequence WHERE name = 'outbox'"
    SET_LAST_LETTER = (
        "INSERT OR REPLACE INTO sqlite_sequence (rowid, name, seq) VALUES (1, 'outbox', ?)"
    )

    def __init__(self, path: Path, create: bool = False) -> None:
        self.path, self.name = path, str(path)
        emptied = no_tables(self.name, "delete the file to start afresh")
        if create:
            path.touch(mode=0o600)
        elif not path.stat().st_size:  # Opening it would discard any write-ahead log beside it.
            raise emptied
        uri = path.resolve().as_uri()
        datastore = SQLiteDatastore(uri, lock_timeout=30, pool_size=1, originator_id_type="text")
        super().__init__(datastore, EVENTS)
        if not self._has(LAST_MADE):
            if not create:
                self.close()
                raise emptied
            statements = [
                *self.create_table_statements,
                *(f"CREATE TRIGGER IF NOT EXISTS {n} {body}" for n, body in self.GUARDS.items()),
                *schema(text="TEXT", bytes="BLOB", counter="INTEGER PRIMARY KEY AUTOINCREMENT"),
            ]
            self.write((statement, ()) for statement in statements)

    @contextmanager
    def query(self, statement: str, *values: Any) -> Iterator[Iterable[Any]]:
        with self.errors(), self._snapshot() as cursor:
            cursor.row_factory = None  # plain tuples
            yield cursor.execute(statement, values)

    @contextmanager
    def exclusive(self, name: str, patience: float) -> Iterator[bool]:
        with self.errors(), file_lock(self.path.with_name(f"{name}.lock"), patience) as held:
            yield held

    def faults(self) -> list[str]:
        found = super().faults()
        if self.frozen:
            found.append("it is read-only since `pbem migrate` began; run that again")
        try:
            report = self.rows("PRAGMA quick_check(1)")[0][0]
        except Unavailable as error:
            report = str(error)
        if report != "ok":
            found.append(
                f"{self.name} is damaged ({' '.join(report.split())}); restore a backup, or make"
                " one now to save what can be read"
            )
        return found

    def notes(self) -> list[str]:
        path, found = self.path.resolve(), []
        if sqlite3.sqlite_version_info < _SAFE_LOG:
            found.append(
                f"SQLite {sqlite3.sqlite_version} may have a rare WAL race between processes,"
                " mended in 3.51.3. Keep backups, and keep the home off synced and network folders"
            )
        if _SYNCED.search(str(path).casefold()) or _file_system(path).startswith(_REMOTE):
            found.append(
                f"{path.parent} seems to be a synced or network folder, where SQLite can be"
                " damaged and secrets spread; move the home to a plain local folder"
            )
        return found

    @property
    def frozen(self) -> bool:
        return self._has(f"frozen_{EVENTS}_INSERT")

    def freeze(self, frozen: bool) -> None:
        """Refuse every write, even from a process that has the file open already."""
        statement = (
            f"CREATE TRIGGER IF NOT EXISTS frozen_{{0}}_{{1}} BEFORE {{1}} ON {{0}} {_MOVED}"
            if frozen
            else "DROP TRIGGER IF EXISTS frozen_{0}_{1}"
        )
        changes = [(table, verb) for table in TABLES for verb in ("INSERT", "UPDATE", "DELETE")]
        # A transaction that reads first fails at once, without waiting, if another is writing.
        queue = ("UPDATE store_format SET version = version", ())
        self.write([queue, *((statement.format(*change), ()) for change in changes)])

    def _has(self, name: str) -> bool:
        return bool(self.rows("SELECT 1 FROM sqlite_master WHERE name = ?", name))

    def _is_damage(self, error: BaseException | None) -> bool:
        return getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")

    def _insert_events(self, c: Any, stored_events: Sequence[Any], **kwargs: Any) -> None:
        if stored_events:
            super()._insert_events(c, stored_events)
        self._execute(c, kwargs["beside"])

    @contextmanager
    def _snapshot(self) -> Iterator[Any]:
        with self.datastore.transaction(commit=False) as cursor:
            yield cursor.sqlite_cursor
