"""The SQLite recorder: the events table, made append-only, and what commits beside it."""

from collections.abc import Sequence
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteCursor

from pbem.core.chain import FORMAT

Statement = tuple[str, Sequence[Any]]

TABLES = [
    "CREATE TABLE IF NOT EXISTS store_format (version INTEGER PRIMARY KEY)",
    "CREATE TABLE IF NOT EXISTS games (game TEXT PRIMARY KEY, stream TEXT NOT NULL, summary BLOB)",
    "CREATE TABLE IF NOT EXISTS handled (message_id TEXT PRIMARY KEY)",
    "CREATE TABLE IF NOT EXISTS outbox (id INTEGER PRIMARY KEY AUTOINCREMENT, letter BLOB)",
    "CREATE TABLE IF NOT EXISTS vault (name TEXT PRIMARY KEY, value BLOB NOT NULL)",
    "CREATE TABLE IF NOT EXISTS alarms (game TEXT PRIMARY KEY, length INTEGER NOT NULL,"
    " wake TEXT NOT NULL, note BLOB)",
    "CREATE INDEX IF NOT EXISTS alarms_by_time ON alarms (wake)",
    f"INSERT INTO store_format VALUES ({FORMAT}) ON CONFLICT DO NOTHING",
]

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
_TRIGGERS = [
    f"CREATE TRIGGER IF NOT EXISTS no_update BEFORE UPDATE ON stored_events {_REFUSE}",
    f"CREATE TRIGGER IF NOT EXISTS no_delete BEFORE DELETE ON stored_events {_REFUSE}",
    # Stops gaps, and INSERT OR REPLACE, which fires no delete trigger.
    "CREATE TRIGGER IF NOT EXISTS only_next BEFORE INSERT ON stored_events"
    " WHEN NEW.originator_version != 1 + (SELECT COALESCE(MAX(originator_version), 0)"
    f" FROM stored_events WHERE originator_id = NEW.originator_id) {_REFUSE}",
]


class Recorder(SQLiteAggregateRecorder):
    def construct_create_table_statements(self) -> list[str]:
        return [*super().construct_create_table_statements(), *_TRIGGERS, *TABLES]

    def _insert_events(
        self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **kwargs: Any
    ) -> None:
        super()._insert_events(c, stored_events)
        for statement, values in kwargs["beside"]:
            c.execute(statement, values)
