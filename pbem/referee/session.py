"""One open game: what can be asked of it, and the transaction in which it changes."""

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pbem.core import events as e
from pbem.core.errors import Refused
from pbem.core.log.chain import Codec
from pbem.core.log.letter import Letter
from pbem.core.log.match import Match
from pbem.core.step import WORD
from pbem.referee import library, playing_host, seals, slots
from pbem.referee.keys import Keys
from pbem.store.store import Conflict, Summary, Unavailable, Writes

if TYPE_CHECKING:
    from pbem.core.orders.planner import Planner
    from pbem.referee.audit.verdict import Verdict
    from pbem.referee.host import Host
    from pbem.reports.explanation import Explanation
    from pbem.reports.papers import Papers

T = TypeVar("T")

ATTEMPTS = 8


class Reply(NamedTuple):
    report: int  # the number of the sender's new report; 0 if nothing changed
    text: str  # warnings, and the answers to its requests
    files: tuple[str, ...] = ()  # that go with them by mail; see `disputes.enclosure`


class Session:
    def __init__(self, host: "Host", stream: str, match: Match[Any], keys: Keys) -> None:
        self.host, self.stream, self.match, self.keys = host, stream, match, keys

    @classmethod
    def load(cls, host: "Host", stream: str) -> "Session":
        first = host.store.records(stream, limit=1)[0]
        created = Codec().decode(first.topic, first.payload)
        assert isinstance(created, e.GameCreated)
        game = library.game_of(created.title)
        events, head = host.store.events(stream, game.codec, after=1)
        keys = host.store.get(slots.keys(stream))
        if keys is None:
            raise Refused(f"the secrets of {created.game} are missing; restore a backup")
        return cls(host, stream, Match(game, [created, *events], head), keys)

    def refresh(self) -> None:
        """Catch up with other processes, and forget anything that was not committed."""
        if self.match.unsaved or self.host.store.length(self.stream) != len(self.match.events):
            fresh = Session.load(self.host, self.stream)
            self.match, self.keys = fresh.match, fresh.keys

    @property
    def name(self) -> str:
        return self.match.created.game

    @property
    def elsewhere(self) -> bool:
        """It is an imported copy, or has moved to another host."""
        return self.match.ledger.departed or not self.keys.dice

    @property
    def papers(self) -> "Papers":
        """Its reports, status, maps and rosters."""
        from pbem.reports.papers import Papers

        def stand_ins() -> Sequence[object]:
            from pbem.referee import components

            created = self.match.created
            return components.stand_ins(created.title, created.components, created.scenario_text)

        return Papers(self.match, self.host.home, stand_ins, self.seal)

    def seal(self, length: int | None = None) -> str:
        """The host's signature on the log as it stood at that event, or as it stands."""
        match = self.match
        length = length or len(match.events)
        back = len(match.events) - length
        if not self.keys.dice:  # a copy has only the seal that came with it
            return "" if back else self.host.store.get(slots.seal(self.stream)) or ""
        if back < len(match.unsaved):
            head = match.unsaved[-1 - back].head
        else:
            head = self.host.store.head(self.stream, length)
        return str(seals.sign(self.keys.signing, length, head))

    def recommit(self, reason: str) -> None:
        """Begin a dice chain that nobody who knew the old secret can foresee."""
        self.keys.dice = secrets.token_bytes(len(self.keys.dice))
        self.keys.restored = False
        self.match.commit_dice(self.keys.dice, reason)

    def rule(
        self, text: str, side: str | None = None, mail: bool = True, handled: str = ""
    ) -> None:
        """Make a ruling as the referee, or propose, accept or decline one as a side."""
        from pbem.referee.rulings import decisions

        def attempt() -> None:
            if handled and self.host.store.is_handled(handled):
                return
            for event in decisions.decide(self, side and self.match.side(side), text):
                self.match.append(event)
            self.conclude(self.match.created.sides, mail=mail, handled=handled)

        self.transact(attempt)

    def require_view(self, side: str) -> None:
        """Raises `Refused` if the host is not to see or act as this side."""
        match = self.match
        if match.side(side) in match.ledger.opponents and not match.over and self.keys.dice:
            raise Refused(
                f"the host plays {match.created.host_plays} in {self.name}, so it cannot see or"
                f" act as {side} until the game ends; that side plays by mail"
            )

    def export(self, side: str | None = None) -> bytes:
        """The log as JSON lines, with only that side's secrets until the game is over."""
        from pbem.referee.audit import exports

        self.refresh()
        return exports.write(self, side and self.match.side(side))

    def depart(self) -> bytes:
        """Stop the game here, and give the export from which another host carries it on."""
        from pbem.referee.upkeep import moving

        return moving.depart(self)

    def verify(self, *seals: str) -> "Verdict":
        """Audit the stored log, and that it extends each of these seals."""
        from pbem.referee.audit import exports, verify

        return verify(exports.stored(self.host, self.name), *seals)

    def roll(self, number: int, side: str | None = None) -> "Explanation":
        """Roll `number`, explained and recomputed from what that side may see."""
        from pbem.reports.explanation import explain

        self.refresh()
        return explain(self.papers, number, side and self.match.side(side))

    def check(self, side: str, text: str) -> str:
        """How the orders read, and their odds. Changes nothing; raises `OrdersRefused`."""
        from pbem.referee.orders.submission import examine

        self.refresh()
        return examine(self, self.match.side(side), text, checking=True).remarks()

    def submit(
        self,
        side: str,
        text: str,
        *,
        message_id: str = "",
        strict: bool = False,
        mail: bool = True,
        handled: str = "",
        guard: Callable[[], None] = lambda: None,
        quoted: int = 0,
        limited: bool = False,
    ) -> Reply:
        """Adjudicate an order set in one transaction. Raises `OrdersRefused`, changing nothing.

        With `strict`, no standing order acts. With `mail`, reports go into the outbox.
        `handled` is a mark that commits with the orders, so that they count only once.
        `guard` sees the game as the orders will find it, and may raise.
        `quoted` is the length in the seal of the report that they answer.
        With `limited`, the side's daily limit on writing to the other applies.
        """
        from pbem.referee.orders.acceptance import accept, check_daily_limit
        from pbem.referee.orders.submission import examine

        handled = handled or (message_id and f"{self.stream} {side.casefold()} {message_id}")

        def attempt() -> Reply:
            guard()
            if handled and self.host.store.is_handled(handled):
                raise Refused("that message has already been dealt with")
            submission = examine(self, self.match.side(side), text, strict=strict, quoted=quoted)
            if not submission.changes:
                return Reply(0, submission.remarks(), tuple(submission.files))
            if limited:
                check_daily_limit(submission)
            remarks = accept(submission, message_id, mail, handled)
            return Reply(len(self.match.ledger.reports[submission.side]), remarks)

        return self.transact(attempt)

    def suggest(self, side: str, player: str = "built-in", strict: bool = False) -> str:
        """What that player would order now, seeing only what the side may see."""
        from pbem.core.play.composer import compose

        self.refresh()
        match = self.match
        side = match.side(side)
        if match.over:
            raise Refused(f"{self.name} is over")
        public = sum(isinstance(event, e.Rolled) and event.value for event in match.events[-200:])
        rng = Random(f"{self.name} {side} {len(match.events)} {public}")
        return "\n".join(compose(match, side, match.game.players[player], rng, strict))

    def transact(self, attempt: Callable[[], T]) -> T:
        """Run something that appends and commits, again if another process commits first."""
        for _ in range(ATTEMPTS):
            self.refresh()
            if self.elsewhere:
                raise Refused(f"{self.name} is hosted elsewhere; here it can only be looked at")
            try:
                return attempt()
            except Conflict:
                continue
            finally:
                if self.match.unsaved:  # it failed part-way: no uncommitted roll may be seen
                    self.refresh()
        raise Unavailable(f"{self.name} is busy; try again")

    def conclude(
        self,
        reported: Collection[str],
        planners: Mapping[str, "Planner"] = {},
        *,
        strict: bool = False,
        mail: bool = True,
        handled: str = "",
        cover: Callable[[Letter], Letter] = lambda letter: letter,
        enclosed: Sequence[Letter] = (),
    ) -> None:
        """Play on after the inputs just appended, and commit.

        The `reported` sides get a report in any case, and the others if anything was played.
        `cover` adds to each report's letter, once play has stopped.
        """
        from pbem.core.play.adjudication import Adjudication, planner_of

        match, ledger = self.match, self.match.ledger
        if self.keys.restored and not match.over:
            self.recommit("restore")
        planners = {s: planners.get(s) or planner_of(match, s, strict) for s in match.created.sides}
        before, owed_before = len(match.events), ledger.waiting
        waiting = Adjudication(match, self.keys.dice, planners).run()
        if match.created.dice_from and WORD in waiting.values():
            waiting = {}
            playing_host.name_round(self)
        played = len(match.events) > before
        told = tuple(
            side
            for side in match.created.sides
            if played or side in reported or waiting.get(side) != owed_before.get(side)
        )
        for planner in planners.values():
            match.append(planner.plan())
        match.append(e.Adjudicated(self.host.now(), match.turn, waiting, told, strict))
        letters = [cover(Letter(self.name, s, len(ledger.reports[s]))) for s in told if mail]
        self.commit([*letters, *enclosed], handled)

    def commit(self, letters: Sequence[Letter] = (), handled: str = "", seal: str = "") -> None:
        match = self.match
        first = len(match.events) - len(match.unsaved) + 1
        vault = [
            slots.keys(self.stream).holding(self.keys),
            slots.seal(self.stream).holding(seal or self.seal()),
        ]
        self.host.store.commit(
            Writes(self.summary(), first, match.unsaved, letters, handled, vault)
        )
        match.unsaved = []

    def summary(self) -> Summary:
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
        )
