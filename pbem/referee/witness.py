"""Noticing that a home, or its database, has been copied back to an earlier state.

A dice key that was published in the lost time must not be used again. So whenever a key is
published, a small file is written and the database notes the file's times. No copy can set both
back together, because the system stamps a copied file with a new time of change.
"""

from contextlib import suppress
from pathlib import Path

from pbem.referee.stored import StoredGame
from pbem.store.location import SETTING
from pbem.store.slots import Slot
from pbem.store.store import Unavailable, Writes

FOLDER = "witness"


def slot(game: StoredGame) -> Slot[tuple[int, ...]]:
    """The file's times. It is empty from a key's commit until the file has been written."""
    return Slot(f"witness/{game.stream}", tuple[int, ...])


def copied_back(game: StoredGame) -> bool:
    noted = game.host.store.get(slot(game)) if _applies(game) else None
    if noted is None:
        return _applies(game) and _file(game).exists()
    return bool(noted) and noted != _times(_file(game))


def note(game: StoredGame) -> None:
    """The events are committed by now, so a failure here must not look like theirs."""
    if _applies(game):
        with suppress(OSError, Unavailable):
            _file(game).parent.mkdir(mode=0o700, exist_ok=True)
            _file(game).write_text(str(len(game.match.events)), "ascii")
            game.host.store.commit(Writes(entries=[slot(game).holding(_times(_file(game)))]))


def _applies(game: StoredGame) -> bool:
    """Practice dice are no secret, and a PostgreSQL server can be shared by several homes."""
    return not game.match.created.practice and not (game.host.home / SETTING).exists()


def _file(game: StoredGame) -> Path:
    return game.host.home / FOLDER / game.stream


def _times(file: Path) -> tuple[int, ...]:
    return (file.stat().st_mtime_ns, file.stat().st_ctime_ns) if file.exists() else ()
