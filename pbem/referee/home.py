"""A host's folder, with its store and its clock."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from pbem.core.errors import Refused, did_you_mean
from pbem.error_log import keep_in
from pbem.store.location import database_of
from pbem.store.store import Store, Summary


class Home:
    def __init__(
        self,
        home: Path | str,
        create: bool = False,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.home, self.clock = Path(home).absolute(), clock
        self.store = Store(database_of(self.home, create))
        keep_in(self.home)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.close()

    def now(self) -> str:
        return self.clock().isoformat(timespec="seconds")

    def games(self) -> list[Summary]:
        return self.store.summaries()

    def summary(self, game: str) -> Summary:
        """Raises `Refused` if there is no such game."""
        summary = self.store.summary(game.casefold())
        if summary is None:
            names = [summary.game for summary in self.games()]
            raise Refused(f"no game {game!r}; {did_you_mean(game, names, 'see `games`')}")
        return summary
