"""Which database a home uses: its own SQLite file, unless one setting names a PostgreSQL server."""

from pathlib import Path

from pbem.core.errors import Refused
from pbem.store.database import Database
from pbem.store.sqlite import SQLite

SETTING = "database.url"
SQLITE_FILE = "pbem.db"


def database_of(home: Path, create: bool = False) -> Database:
    if (setting := home / SETTING).exists():
        return server(setting.read_text("utf-8-sig", "replace"))
    file = home / SQLITE_FILE
    if not file.exists():
        if not create:
            raise Refused(
                f"no games in {home}; start one with `new`, or name the folder with --home"
            )
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
    return SQLite(file)


def server(url: str) -> Database:
    if not (url := url.strip()).startswith(("postgresql://", "postgres://")):
        raise Refused(f"the database's address ({SETTING}) must begin with postgresql://")
    try:
        from pbem.store.postgres import Postgres
    except ImportError:
        raise Refused('PostgreSQL needs an extra: pip install ".[postgres]"') from None
    return Postgres(url)
