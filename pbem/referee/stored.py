"""A game as the store has it, and what can be seen of it. Nothing here changes a game."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

from pbem.core import events as e
from pbem.core.log.chain import Codec, Record
from pbem.core.log.match import Match
from pbem.referee import components, library, seals, slots
from pbem.referee.decide.timetable import Timetable, timetable
from pbem.referee.declared import MOST_LISTED, declared
from pbem.referee.home import Home
from pbem.referee.keys import Keys
from pbem.referee.notices import say
from pbem.referee.schedule import stops
from pbem.reports.papers import Papers
from pbem.store.store import Damaged, Summary


class StoredGame:
    def __init__(self, host: Home, stream: str, match: Match[Any], keys: Keys) -> None:
        self.host, self.stream, self.match, self.keys = host, stream, match, keys

    @classmethod
    def load(cls, host: Home, stream: str) -> Self:
        first = host.store.records(stream, limit=1)[0]
        created = Codec().decode(first.topic, first.payload)
        assert isinstance(created, e.GameCreated)
        game = library.game_of(created.title)
        events, head = host.store.events(stream, game.codec, after=1)
        keys = host.store.get(slots.keys(stream))
        if keys is None:
            raise Damaged(f"the secrets of {created.game} are missing; restore a backup")
        return cls(host, stream, Match(game, [created, *events], head), keys)

    def refresh(self) -> None:
        """Catch up with other processes, and forget anything that was not committed."""
        if self.match.unsaved or self.host.store.length(self.stream) != len(self.match.events):
            fresh = self.load(self.host, self.stream)
            self.match, self.keys = fresh.match, fresh.keys

    @property
    def name(self) -> str:
        return self.match.created.game

    @property
    def elsewhere(self) -> bool:
        """It is an imported copy, or has moved to another host."""
        return self.match.ledger.departed or not self.keys.dice

    @property
    def papers(self) -> Papers:
        """Its reports, status, maps and rosters."""
        created = self.match.created
        tables = created.title, created.components, created.scenario_text
        stand_ins = partial(components.stand_ins, *tables)
        return Papers(self.match, self.host.home, stand_ins, self.seal, self._notices, self.records)

    def records(self) -> Sequence[Record]:
        return self.host.store.records(self.stream, limit=len(self.match.events))

    def _notices(self) -> list[str]:
        """What a player should know of the game. The first report says it."""
        notices = []
        if changes := declared(self.match.created):
            notices.append(say(self.host, "changed", changes, MOST_LISTED))
        if self.match.ledger.opponents:
            notices.append(say(self.host, "playing_host", self.match.created.host_plays))
        if not self.match.created.free:
            notices.append(say(self.host, "board_on_request"))
        return notices

    def timetable(self) -> Timetable:
        """Who must answer by when. The host's outages, and waits for mail, do not count."""
        if self.elsewhere:
            return Timetable(0, [])
        return timetable(self.match, self.keys, stops.of_game(self.host, self.name, self.stream))

    def seal(self, length: int | None = None) -> str:
        """The host's signature on the log as it stood at that event, or as it stands."""
        match = self.match
        length = length or len(match.events)
        back = len(match.events) - length
        if not self.keys.dice:  # A copy has only the seal that came with it.
            return "" if back else self.host.store.get(slots.seal(self.stream)) or ""
        if back < len(match.unsaved):
            head = match.unsaved[-1 - back].head
        else:
            head = self.host.store.head(self.stream, length)
        return str(seals.sign(self.keys.signing, length, head))

    def summary(self) -> Summary:
        """Its line in the index of games."""
        match, ending = self.match, self.match.ledger.ending
        last = next(event for event in reversed(match.events) if isinstance(event, e.Adjudicated))
        return Summary(
            game=self.name,
            stream=self.stream,
            scenario=match.created.scenario,
            turn=last.turn,
            waiting={} if self.elsewhere else last.waiting,
            since=last.at,
            result=ending.result if ending else None,
            practice=match.created.practice,
            archived=match.ledger.archived and match.over,
        )
