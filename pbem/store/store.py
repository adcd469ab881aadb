"""A host's database: every game's log, the index of games, the outbox and the secrets."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

import msgspec
from eventsourcing.persistence import EventStore
from msgspec import Struct

from pbem.core.errors import Refused
from pbem.core.events import Event
from pbem.core.log.chain import GENESIS, Codec, Record, require_format
from pbem.core.log.letter import Letter
from pbem.store.application import EventMapper, Logs, Numbered
from pbem.store.database import EVENTS, Database, Statement, Unreadable
from pbem.store.database import Conflict as Conflict
from pbem.store.database import Damaged as Damaged
from pbem.store.database import Unavailable as Unavailable
from pbem.store.slots import Entry, Slot

T = TypeVar("T")

# Alarm times are ISO text in UTC, and these sort before and after them all.
CHANGED = ""
NEVER = "never"

_POST = "INSERT INTO outbox (letter) VALUES (?)"
_KEEP = "INSERT INTO vault VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value"
_INDEX = """INSERT INTO games VALUES (?, ?, ?) ON CONFLICT (game)
    DO UPDATE SET stream = excluded.stream, summary = excluded.summary"""
_RING = """INSERT INTO alarms VALUES (?, ?, ?, NULL) ON CONFLICT (game)
    DO UPDATE SET length = excluded.length, wake = excluded.wake, note = NULL"""


class Summary(msgspec.Struct, frozen=True):
    """A game's line in the index, which can be rebuilt from its log."""

    game: str
    stream: str
    scenario: str
    turn: int
    waiting: dict[str, str]
    since: str
    result: str | None
    practice: bool
    archived: bool = False


class Alarm(NamedTuple):
    """When a game next needs looking at. A hint only: what is due is worked out from the log."""

    game: str
    length: int  # of its log, when this was set
    wake: str
    note: bytes | None


class Writes(Struct):
    """Everything that one transaction writes."""

    summary: Summary | None = None
    first: int = 0  # the number of the first record
    records: Sequence[Record] = ()
    letters: Sequence[Letter] = ()
    handled: str = ""  # a mark for something, such as a message, that must happen only once
    entries: Sequence[Entry] = ()
    stream: str = ""  # of records that are no game's, and so have no summary


class Store:
    def __init__(self, database: Database) -> None:
        self.database, self._rows, self._logs = database, database.rows, Logs(database)
        require_format(self._rows("SELECT MAX(version) FROM store_format")[0][0], database.name)

    def close(self) -> None:
        self.database.close()

    def commit(self, writes: Writes) -> None:
        beside: list[Statement] = [(_POST, [msgspec.json.encode(one)]) for one in writes.letters]
        beside += [(_KEEP, entry) for entry in writes.entries]
        if writes.handled:
            beside.append(("INSERT INTO handled VALUES (?)", [writes.handled]))
        if line := writes.summary:
            beside.append((_INDEX, [line.game, line.stream, msgspec.json.encode(line)]))
            beside.append((_RING, [line.game, writes.first + len(writes.records) - 1, CHANGED]))
        stream = line.stream if line else writes.stream
        records: list[Any] = [
            Numbered(stream, *at) for at in enumerate(writes.records, writes.first)
        ]
        with self._errors(stream) if stream else self.database.errors():
            self._logs.events.put(records, beside=beside)

    def streams(self) -> list[str]:
        """Every log, whether or not the index knows it."""
        try:
            rows = self._rows(f"SELECT originator_id FROM {EVENTS} WHERE originator_version = 1")
        except Unreadable:  # That search reads every page. Each log has a seal, filed by its name.
            rows = self._rows("SELECT substr(name, 6) FROM vault WHERE name LIKE ?", "seal/%")
        return sorted(row[0] for row in rows)

    def prune_index(self) -> None:
        """Drop the lines of games that have no log."""
        with suppress(Unreadable):
            self._write(
                f"DELETE FROM games WHERE NOT EXISTS (SELECT 1 FROM {EVENTS}"
                " WHERE originator_id = games.stream)"
            )
        self._write("DELETE FROM alarms WHERE game NOT IN (SELECT game FROM games)")

    def records(self, stream: str, limit: int | None = None) -> list[Record]:
        return [entry.record for entry in self._get(stream, limit=limit)]

    def events(self, stream: str, codec: Codec, after: int = 0) -> tuple[list[Event], bytes]:
        """The events after that number, and the head of the chain at the last of them."""
        events = self._get(stream, EventStore(EventMapper(codec), self.database), gt=after)
        return events, self.head(stream, after + len(events)) if events else GENESIS

    def head(self, stream: str, number: int) -> bytes:
        """The head of the chain at that event."""
        entry: Numbered = self._get(stream, gt=number - 1, limit=1)[0]
        return entry.record.head

    def length(self, stream: str) -> int:
        last = self._get(stream, desc=True, limit=1)
        return last[0].originator_version if last else 0

    def summary(self, game: str) -> Summary | None:
        rows = self._rows("SELECT summary FROM games WHERE game = ?", game)
        return _summary(rows[0][0]) if rows else None

    def summaries(self) -> list[Summary]:
        rows = self._rows("SELECT summary FROM games ORDER BY game")
        return [_summary(row[0]) for row in rows]

    def get(self, slot: Slot[T]) -> T | None:
        rows = self._rows("SELECT value FROM vault WHERE name = ?", slot.name)
        return slot.read(bytes(rows[0][0])) if rows else None

    def is_handled(self, message_id: str) -> bool:
        return bool(self._rows("SELECT 1 FROM handled WHERE message_id = ?", message_id))

    def letters(self) -> list[tuple[int, Letter]]:
        rows = self._rows("SELECT id, letter FROM outbox ORDER BY id")
        return [(row[0], msgspec.json.decode(row[1], type=Letter)) for row in rows]

    def sent(self, letter: int) -> None:
        self._write("DELETE FROM outbox WHERE id = ?", letter)

    def postpone(self, number: int, letter: Letter) -> None:
        self._write(
            "UPDATE outbox SET letter = ? WHERE id = ?", msgspec.json.encode(letter), number
        )

    def alarms(self, until: str = NEVER) -> list[Alarm]:
        rows = self._rows(
            "SELECT game, length, wake, note FROM alarms WHERE wake <= ? ORDER BY wake, game", until
        )
        return [Alarm(*row) for row in rows]

    def set_alarm(self, alarm: Alarm) -> None:
        """Does nothing if the game has moved on since."""
        self._write(
            "UPDATE alarms SET wake = ?, note = ? WHERE game = ? AND length = ?",
            *(alarm.wake, alarm.note, alarm.game, alarm.length),
        )

    def ring_alarms(self) -> None:
        """Have every game whose clock runs looked at again."""
        self._write("UPDATE alarms SET wake = ? WHERE wake < ?", CHANGED, NEVER)

    def exclusive(self, name: str, patience: float = 20) -> AbstractContextManager[bool]:
        """Says whether this process now holds the lock. One that dies lets go at once."""
        return self.database.exclusive(name, patience)

    def _write(self, statement: str, *values: Any) -> None:
        self.database.write([(statement, values)])

    def _get(self, stream: str, source: EventStore[str] | None = None, **bounds: Any) -> list[Any]:
        with self._errors(stream):
            return list((source or self._logs.events).get(stream, **bounds))

    @contextmanager
    def _errors(self, stream: str) -> Iterator[None]:
        """Damage that is met in one game's log is that game's fault, and no outage."""
        try:
            with self.database.errors():
                yield
        except (Unreadable, msgspec.DecodeError) as error:
            raise Damaged(f"the log of {stream} is damaged ({error}); run `pbem doctor`") from error


def _summary(data: bytes | None) -> Summary:
    try:
        return msgspec.json.decode(data or b"", type=Summary)
    except msgspec.DecodeError as error:
        raise Refused("the index of games is damaged; run `pbem reindex`") from error
