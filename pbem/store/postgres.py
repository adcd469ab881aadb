"""PostgreSQL, which workers on several machines can share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import psycopg
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row

from pbem.core.errors import Refused
from pbem.store.database import APPEND_ONLY, EVENTS, LAST_MADE, Database, schema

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

    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except psycopg.Error:  # its message would quote the password
            raise Refused(
                "cannot read the database's address; write it as postgresql://USER@HOST/NAME"
            ) from None
        self.settings: dict[str, Any] = {**_DEFAULTS, **given, "client_encoding": "utf8"}
        self.name = f"{given.get('dbname', '')} at {given.get('host', 'this computer')}".strip()
        # A pool says only that it timed out, so the first connection is made without one.
        with self.errors(), self._connect() as connection:
            [(self.schema, encoding, made)] = connection.execute(
                "SELECT current_schema(), current_setting('server_encoding'), to_regclass(%s)",
                [LAST_MADE],
            )
            if encoding != "UTF8":
                raise Refused(f"the database {self.name} is in {encoding}; create it with -E UTF8")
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
                self._lock(connection, "tables")
                self._create_tables()

    def insert_events(self, stored_events: Sequence[Any], **kwargs: Any) -> None:
        """The library would try again after a commit that was cut short, and may have held."""
        with self.datastore.transaction(commit=True) as cursor:
            if stored_events:  # first, so that a game's writers queue before all else
                self._insert_stored_events(cursor, stored_events)
            self._execute(cursor, kwargs["beside"])

    @contextmanager
    def query(self, statement: str, *values: Any) -> Iterator[Iterable[Any]]:
        with self.errors(), self.datastore.get_connection() as connection:
            cursor = connection.cursor(binary=True, row_factory=tuple_row)
            yield cursor.execute(self._spelled(statement), values).fetchall()

    @contextmanager
    def exclusive(self, name: str, patience: float) -> Iterator[bool]:
        with self.errors(), self._connect() as connection:
            connection.execute(
                f"SET lock_timeout = {max(1, int(patience * 1000))};"
                f" SET tcp_keepalives_idle = {_LONGEST_SILENCE // 2};"
                f" SET tcp_keepalives_interval = {_LONGEST_SILENCE // 6};"
                " SET tcp_keepalives_count = 3"
            )
            try:
                self._lock(connection, name)
                held = True
            except psycopg.errors.LockNotAvailable:
                held = False
            yield held

    def clock(self) -> datetime:
        now: datetime = self.rows("SELECT now()")[0][0]
        return now

    def _connect(self) -> psycopg.Connection[Any]:
        return psycopg.connect(**self.settings, autocommit=True)

    def _lock(self, connection: psycopg.Connection[Any], name: str) -> None:
        """Held until the connection closes."""
        connection.execute("SELECT pg_advisory_lock(hashtext(%s))", [f"pbem {self.schema} {name}"])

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
