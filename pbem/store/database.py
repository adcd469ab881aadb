"""What the two recorders share, and the tables that commit beside the events."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from itertools import starmap
from typing import Any, ClassVar

import msgspec
from eventsourcing.persistence import AggregateRecorder, IntegrityError, PersistenceError

from pbem.core.errors import Refused
from pbem.core.log.chain import FORMAT

Statement = tuple[str, Sequence[Any]]  # with ? for each value
Batch = tuple[str, Sequence[Sequence[Any]]]  # a table, and some of its rows
Part = tuple[str, str]  # a table, and for the events the one log that is meant, if any

EVENTS = "stored_events"
APPEND_ONLY = "the log is append-only"

_COLUMNS = {
    "games": "game {text} PRIMARY KEY, stream {text} NOT NULL, summary {bytes}",
    "handled": "message_id {text} PRIMARY KEY",
    "outbox": "id {counter}, letter {bytes}",
    "vault": "name {text} PRIMARY KEY, value {bytes} NOT NULL",
    "alarms": "game {text} PRIMARY KEY, length INTEGER NOT NULL, wake {text} NOT NULL,"
    " note {bytes}",
}
TABLES = (EVENTS, *_COLUMNS)
WHOLE = [(table, "") for table in TABLES]
LAST_MADE = "alarms_by_time"

_BATCH = 1000


class Conflict(Exception):
    """Another process got there first. Nothing was written."""


class Unavailable(Refused):
    """The database cannot be used just now."""


class Unreadable(Unavailable):
    """The part of the database that was needed is damaged on the disk."""


class Damaged(Refused):
    """One game's log or secrets cannot be read. The other games can go on."""


def no_tables(name: str, remedy: str) -> Unavailable:
    return Unavailable(f"the database {name} has lost its tables; restore a backup, or {remedy}")


def schema(**types: str) -> list[str]:
    return [
        "CREATE TABLE IF NOT EXISTS store_format (version INTEGER PRIMARY KEY)",
        *(f"CREATE TABLE IF NOT EXISTS {t} ({c.format(**types)})" for t, c in _COLUMNS.items()),
        f"CREATE INDEX IF NOT EXISTS {LAST_MADE} ON alarms (wake)",
        f"INSERT INTO store_format VALUES ({FORMAT}) ON CONFLICT DO NOTHING",
    ]


class _Stored(msgspec.Struct, gc=False):
    """The part of a `StoredEvent` that replay reads. Making whole ones doubles its time."""

    originator_version: int
    topic: str
    state: bytes


class Database(AggregateRecorder):
    """A recorder whose `insert_events` runs the statements `beside` in the same transaction."""

    name: str  # for messages, so with no password in it
    datastore: Any

    DRIVER_ERROR: ClassVar[type[Exception]]
    PLACEHOLDER: ClassVar[str]
    GUARDS: ClassVar[dict[str, str]]  # the triggers that keep the log append-only
    GUARDS_IN_FORCE: ClassVar[str]
    LAST_LETTER: ClassVar[str]  # the highest number that the outbox has ever given
    SET_LAST_LETTER: ClassVar[str]

    @abstractmethod
    def query(self, statement: str, *values: Any) -> AbstractContextManager[Iterable[Any]]:
        """The rows as tuples, to be read while it is open."""

    @abstractmethod
    def exclusive(self, name: str, patience: float) -> AbstractContextManager[bool]: ...

    @abstractmethod
    def _snapshot(self) -> AbstractContextManager[Any]:
        """A cursor that sees one moment, fetches lazily and holds up no writer."""

    @abstractmethod
    def _is_damage(self, error: BaseException | None) -> bool: ...

    def select_events(self, originator_id: Any, *, gt: int | None = None, **bounds: Any) -> Any:
        if gt is None or any(bounds.values()):
            return super().select_events(originator_id, gt=gt, **bounds)  # type: ignore[safe-super]
        statement = (
            f"SELECT originator_version, topic, state FROM {EVENTS}"
            " WHERE originator_id = ? AND originator_version > ? ORDER BY 1"
        )
        with self.query(statement, originator_id, gt) as rows:
            found = list(starmap(_Stored, rows))
        if found and found[-1].originator_version != gt + len(found):
            raise Unreadable(f"events are missing from the database {self.name}")
        return found

    def rows(self, statement: str, *values: Any) -> list[Any]:
        with self.query(statement, *values) as rows:
            return list(rows)

    def clock(self) -> datetime | None:
        """The server's time, if there is a server."""
        return None

    def faults(self) -> list[str]:
        missing = self.GUARDS.keys() - {row[0] for row in self.rows(self.GUARDS_IN_FORCE)}
        return [f"the trigger {name} no longer guards the log" for name in sorted(missing)]

    def notes(self) -> list[str]:
        """Risks that a host should know of, though nothing is wrong yet."""
        return []

    def close(self) -> None:
        self.datastore.close()

    def write(self, statements: Iterable[Statement]) -> None:
        with self.errors():
            self.insert_events((), beside=statements)

    def size(self) -> int:
        return sum(self.rows(f"SELECT COUNT(*) FROM {table}")[0][0] for table in TABLES)

    def dump(self, parts: Iterable[Part] = WHOLE) -> Iterator[Batch]:
        """Every row as it stood at one moment."""
        with self.errors(), self._snapshot() as cursor:
            for table, stream in parts:
                where, values = ("WHERE originator_id = ?", [stream]) if stream else ("", [])
                order = "1, 2" if table == EVENTS else "1"
                self._execute(cursor, [(f"SELECT * FROM {table} {where} ORDER BY {order}", values)])
                while rows := cursor.fetchmany(_BATCH):
                    yield table, [tuple(row) for row in rows]

    def load(self, batches: Iterable[Batch], source: "Database") -> None:
        """Take in another database's rows: all of them, or none."""
        with self.errors(), self.datastore.transaction(commit=True) as cursor:
            for table, rows in batches:
                insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})"
                cursor.executemany(self._spelled(insert), rows)
            # Files in the `outbox` folder bear these numbers, so none is given twice.
            last = source.rows(source.LAST_LETTER)[0][0] or 1
            self._execute(cursor, [(self.SET_LAST_LETTER, [last])])

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError as error:
            raise Conflict from error
        except (PersistenceError, self.DRIVER_ERROR) as error:
            cause = " ".join(str(error).split())
            kind = Unreadable if self._is_damage(error.__cause__ or error) else Unavailable
            raise kind(f"cannot use the database {self.name}: {cause}") from error

    def _execute(self, cursor: Any, statements: Iterable[Statement]) -> None:
        for statement, values in statements:
            cursor.execute(self._spelled(statement), values)

    def _spelled(self, statement: str) -> str:
        return statement.replace("?", self.PLACEHOLDER)
