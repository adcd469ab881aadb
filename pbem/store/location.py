"""Which database a home uses: its own SQLite file, unless one setting names a PostgreSQL server."""

from pathlib import Path

from pbem.core.errors import Refused
from pbem.store.database import Database
from pbem.store.sqlite import SQLite, file_lock

SETTING = "database.url"
SQLITE_FILE = "pbem.db"


def database_of(home: Path, create: bool = False) -> Database:
    if (setting := home / SETTING).exists():
        return server(setting.read_text("utf-8-sig", "replace"), create)
    file = home / SQLITE_FILE
    if any(path.drive.startswith("\\\\") for path in (file, file.resolve())):
        raise Refused(
            f"{home} is on a network share, where SQLite is not safe; name a folder on this"
            " computer with --home or PBEM_HOME"
        )
    if create:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with file_lock(home / "tables.lock", 30):
            # A file that is there but empty has held games, and must not pass for a new host.
            return SQLite(file, create=not file.exists())
    if not file.exists():
        raise Refused(f"no games in {home}; start one with `new`, or name the folder with --home")
    return SQLite(file)


def server(url: str, create: bool) -> Database:
    if not (url := url.strip()).startswith(("postgresql://", "postgres://")):
        raise Refused(f"the database's address ({SETTING}) must begin with postgresql://")
    try:
        from pbem.store.postgres import Postgres
    except ImportError:
        raise Refused('PostgreSQL needs an extra: pip install ".[postgres]"') from None
    return Postgres(url, create)
