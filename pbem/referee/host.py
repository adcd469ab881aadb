"""A host's folder, and the games in it."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from pbem.core.errors import Refused, did_you_mean
from pbem.core.events import GameCreated
from pbem.core.log.match import Match
from pbem.referee import library, playing_host, seals
from pbem.referee.keys import new_keys
from pbem.referee.session import Session
from pbem.store.location import database_of
from pbem.store.store import Conflict, Store, Summary

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


class Host:
    """
    >>> host = Host("home", create=True)
    >>> game = host.new("med", "sixth-fleet/3", {"us": "a@example.org", "soviet": "b@example.org"})
    >>> game.submit("us", game.suggest("us"))
    """

    def __init__(
        self,
        home: Path | str,
        create: bool = False,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.home, self.clock = Path(home).absolute(), clock
        self.store = Store(database_of(self.home, create))
        self._last: Session | None = None

    def __enter__(self) -> "Host":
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

    def open(self, game: str) -> Session:
        """Raises `Refused` if there is no such game."""
        summary = self.summary(game)
        if self._last and self._last.stream == summary.stream:
            self._last.refresh()
        else:
            self._last = Session.load(self, summary.stream)
        return self._last

    def new(
        self,
        game: str,
        scenario: str | Path,
        players: Mapping[str, str],
        *,
        options: Sequence[str] = (),
        components: Path | None = None,
        seed: int | None = None,
        dice: Sequence[int] = (),
        host_plays: str = "",
        own: Collection[str] = (),
        dice_from: str = "",
        supersede: bool = False,
        mail: bool = True,
        table: bool = False,
        terms: Sequence[str] = (),
    ) -> Session:
        """Start a game. `seed` or `dice` makes it a practice game.

        `host_plays` names the host's side, as does a player at one of its `own` addresses.
        That side's dice can come `dice_from` "drand".
        With `supersede`, a practice game of that name gives up the name; its log stays.
        A `table` game keeps only dice and rosters.
        `terms` are the host's controls to begin with, such as `deadline 3 days`.
        """
        from pbem.referee.components import pinned
        from pbem.referee.schedule.controls import enact

        name, chosen = game.casefold(), library.scenario(scenario, table)
        stream = self.free_stream(name, lambda old: supersede and old.practice)
        rules, sides = chosen.game, tuple(chosen.outline.sides)
        players = {side.casefold(): address for side, address in players.items()}
        if players.keys() != set(sides):
            raise Refused(f"{chosen.id} needs one player for each of: {', '.join(sides)}")
        options = library.options_of(rules, options)
        tables = pinned(chosen, components)
        keys = new_keys(players, seed)
        free = bool(rules.language.free)
        if free and not all(seat.addresses for seat in keys.seats.values()):
            raise Refused("the built-in player cannot see your table; give each side an address")
        addresses = {seat.address.casefold() for seat in keys.seats.values()}
        created = GameCreated(
            game=name,
            title=rules.title,
            scenario=chosen.id,
            scenario_text=chosen.text,
            sides=sides,
            rules=rules.rules,
            components=tables,
            at=self.now(),
            options=tuple(options),
            practice=seed is not None or bool(dice),
            scripted_dice=tuple(dice),
            host_key=seals.public_key(keys.signing),
            host_plays=playing_host.seat_of(keys, host_plays, own, dice_from),
            dice_from=dice_from,
            free=free,
            one_address=free and len(addresses) == 1,
        )
        rules.check(created)
        session = Session(self, stream, Match.create(rules, created), keys)
        session.match.commit_dice(session.keys.dice, "start")
        enact(session, terms)
        try:
            session.conclude(reported=sides, mail=mail)
        except Conflict:
            raise Refused(f"there is already a game {name!r}") from None
        self._last = session
        return session

    def adopt(self, export: Path | str | bytes) -> Session:
        """Import an export: to play on if it is from `Session.depart`, or else to look at."""
        from pbem.referee.upkeep import moving

        self._last = moving.adopt(self, export)
        return self._last

    def free_stream(self, name: str, gives_way: Callable[[Summary], bool]) -> str:
        """The name under which a new game's events will be stored."""
        if not _NAME.fullmatch(name):
            raise Refused(f"{name!r} cannot name a game; use up to 40 letters, digits, - and _")
        old = self.store.summary(name)
        if old is None:
            return name
        if not gives_way(old):
            raise Refused(f"there is already a game {name!r}")
        return f"{name}~{int(old.stream.partition('~')[2] or 1) + 1}"
