"""PostgreSQL, which workers on several machines can share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from typing import Any

import psycopg
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row

from pbem.core.errors import Refused
from pbem.store.database import APPEND_ONLY, EVENTS, LAST_MADE, Database, no_tables, schema

_DEFAULTS = {"connect_timeout": "10", "application_name": "pbem"}
_LONGEST_SILENCE = 60  # seconds, after which the server lets go of a vanished worker's locks

_GUARD = f"""
CREATE OR REPLACE FUNCTION only_append() RETURNS trigger
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
  IF TG_OP = 'INSERT' THEN
    IF NEW.originator_version = 1 + (SELECT COALESCE(MAX(originator_version), 0)
                                     FROM {EVENTS} WHERE originator_id = NEW.originator_id) THEN
      RETURN NEW;
    END IF;
  END IF;
  RAISE integrity_constraint_violation USING MESSAGE = '{APPEND_ONLY}';
END $$"""


class Postgres(Database, PostgresAggregateRecorder):
    DRIVER_ERROR = psycopg.Error
    PLACEHOLDER = "%s"
    GUARDS = {
        "no_change": f"BEFORE UPDATE OR DELETE OR TRUNCATE ON {EVENTS} FOR EACH STATEMENT",
        "only_next": f"BEFORE INSERT ON {EVENTS} FOR EACH ROW",
    }
    GUARDS_IN_FORCE = (
        f"SELECT tgname FROM pg_trigger WHERE tgrelid = '{EVENTS}'::regclass AND tgenabled = 'A'"
    )
    LAST_LETTER = "SELECT last_value FROM outbox_id_seq"
    SET_LAST_LETTER = "SELECT setval('outbox_id_seq', ?)"

    def __init__(self, url: str, create: bool) -> None:
        try:
            given = conninfo_to_dict(url)
        except psycopg.Error:  # its message would quote the password
            raise Refused(
                "cannot read the database's address; write it as postgresql://USER@HOST/NAME"
            ) from None
        self.settings: dict[str, Any] = {**_DEFAULTS, **given, "client_encoding": "utf8"}
        # Nothing may outlast a transaction, so that a pooler such as PgBouncer can stand between.
        self.settings["prepare_threshold"] = None
        self._locks: list[psycopg.Connection[Any]] = []
        self.name = f"{given.get('dbname', '')} at {given.get('host', 'this computer')}".strip()
        # A pool says only that it timed out, so the first connection is made without one.
        with self.errors(), self._connect() as connection:
            [(self.schema, encoding, made)] = connection.execute(
                "SELECT current_schema(), current_setting('server_encoding'), to_regclass(%s)",
                [LAST_MADE],
            )
            if encoding != "UTF8":
                raise Refused(f"the database {self.name} is in {encoding}; create it with -E UTF8")
            if not (made or create):
                raise no_tables(self.name, "check the address in database.url")
            datastore = PostgresDatastore(
                *[""] * 5,
                idle_in_transaction_session_timeout=_LONGEST_SILENCE,
                schema=self.schema or "",
                originator_id_type="text",
            )
            # The datastore takes five settings; libpq has more, such as those for TLS.
            datastore.pool.kwargs = self.settings | {"row_factory": dict_row}
            super().__init__(datastore, events_table_name=EVENTS)
        if not made:
            with self.exclusive("tables", _LONGEST_SILENCE):
                self._create_tables()

    def insert_events(self, stored_events: Sequence[Any], **kwargs: Any) -> None:
        """The library would try again after a commit that was cut short, and may have held."""
        self._require_locks()
        with self.datastore.transaction(commit=True) as cursor:
            if stored_events:  # first, so that a game's writers queue before all else
                self._insert_stored_events(cursor, stored_events)
            self._execute(cursor, kwargs["beside"])

    @contextmanager
    def query(self, statement: str, *values: Any) -> Iterator[Iterable[Any]]:
        self._require_locks()
        with self.errors(), self.datastore.get_connection() as connection:
            cursor = connection.cursor(binary=True, row_factory=tuple_row)
            yield cursor.execute(self._spelled(statement), values).fetchall()

    @contextmanager
    def exclusive(self, name: str, patience: float) -> Iterator[bool]:
        """The lock belongs to a transaction, which ends when its connection closes."""
        with self.errors(), closing(self._connect()) as connection:
            connection.execute(
                "BEGIN ISOLATION LEVEL READ COMMITTED;"
                f" SET LOCAL lock_timeout = {max(1, int(patience * 1000))};"
                " SET LOCAL idle_in_transaction_session_timeout = 0;"
                f" SET LOCAL tcp_keepalives_idle = {_LONGEST_SILENCE // 2};"
                f" SET LOCAL tcp_keepalives_interval = {_LONGEST_SILENCE // 6};"
                " SET LOCAL tcp_keepalives_count = 3"
            )
            try:
                key = f"pbem {self.schema} {name}"
                connection.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [key])
            except psycopg.errors.LockNotAvailable:
                yield False
                return
            self._locks.append(connection)
            try:
                yield True
            finally:
                self._locks.remove(connection)
                with suppress(psycopg.Error):
                    connection.rollback()

    def clock(self) -> datetime:
        now: datetime = self.rows("SELECT now()")[0][0]
        return now

    def _connect(self) -> psycopg.Connection[Any]:
        return psycopg.connect(**self.settings, autocommit=True)

    def _require_locks(self) -> None:
        """A worker whose lock has gone with its connection must stop, as another may have it."""
        with self.errors():
            for connection in self._locks:
                connection.execute("SELECT 1")

    def _is_damage(self, error: BaseException | None) -> bool:
        return isinstance(error, psycopg.errors.DataCorrupted | psycopg.errors.IndexCorrupted)

    def _create_tables(self) -> None:
        if self.rows("SELECT to_regclass(?)", LAST_MADE)[0][0]:  # another worker was first
            self.datastore.register_type_adapters()
            return
        self.create_table()
        statements = [_GUARD]
        for name, when in self.GUARDS.items():
            statements.append(f"CREATE TRIGGER {name} {when} EXECUTE FUNCTION only_append()")
            statements.append(f"ALTER TABLE {EVENTS} ENABLE ALWAYS TRIGGER {name}")
        # Text sorts by its bytes, as in SQLite: the alarms depend on it.
        statements += schema(
            text='TEXT COLLATE "C"', bytes="BYTEA", counter="BIGSERIAL PRIMARY KEY"
        )
        self.write((statement, ()) for statement in statements)

    @contextmanager
    def _snapshot(self) -> Iterator[Any]:
        with self._connect() as connection, connection.transaction():
            connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            with connection.cursor("dump") as cursor:
                yield cursor
