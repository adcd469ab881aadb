"""The default database: one SQLite file in the home."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore

from pbem.store.database import APPEND_ONLY, EVENTS, LAST_MADE, TABLES, Database, schema

_REFUSE = f"BEGIN SELECT RAISE(ABORT, '{APPEND_ONLY}'); END"
# RAISE would read as a lost race. A missing table reads as an outage, and its name says why.
_MOVED = 'BEGIN SELECT * FROM "(read-only since `pbem migrate` began; run that again)"; END'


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

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, str(path)
        uri = path.resolve().as_uri()
        datastore = SQLiteDatastore(uri, lock_timeout=30, pool_size=1, originator_id_type="text")
        super().__init__(datastore, EVENTS)
        if not self._has(LAST_MADE):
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
        file = self.path.with_name(f"{name}.lock")
        with self.errors(), closing(sqlite3.connect(file, timeout=patience)) as lock:
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN IMMEDIATE")
                held = True
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                held = False
            yield held

    def faults(self) -> list[str]:
        damage = [row[0] for row in self.rows("PRAGMA quick_check(5)") if row[0] != "ok"]
        frozen = ["it is read-only since `pbem migrate` began; run that again"] * self.frozen
        return [*damage, *frozen, *super().faults()]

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

    def _insert_events(self, c: Any, stored_events: Sequence[Any], **kwargs: Any) -> None:
        if stored_events:
            super()._insert_events(c, stored_events)
        self._execute(c, kwargs["beside"])

    @contextmanager
    def _snapshot(self) -> Iterator[Any]:
        with self.datastore.transaction(commit=False) as cursor:
            yield cursor.sqlite_cursor
