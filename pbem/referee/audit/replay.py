"""Levels 3 and 4: the referee decides each logged input again, and must write the same events."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.errors import OrderError, Refused
from pbem.core.game import AnyGame
from pbem.core.log.letter import HOST
from pbem.core.log.match import Match
from pbem.core.orders.planner import Planner
from pbem.core.questions import AnyQuestion
from pbem.progress import tracked
from pbem.referee.audit.verdict import Fault, difference
from pbem.referee.decide import decide, inputs
from pbem.referee.decide.seats import SOMEONE
from pbem.referee.keys import BUILT_IN, Invitation, Keys, Seat


class Rerun(Match[Any]):
    """A match that follows a log. It stops at the first new event that the log does not have."""

    def __init__(self, game: AnyGame, log: Sequence[e.Event], start: int) -> None:
        super().__init__(game, log[:start])
        self.log = log
        self.unshown: list[int] = []  # forbidden answers that may not be what a ruling allows

    @property
    def upcoming(self) -> e.Event:
        return self.log[len(self.events)]

    def append(self, event: e.Event) -> None:
        logged = self.upcoming
        if logged != event:
            sealed = isinstance(logged, e.Hidden) and isinstance(event, e.Secret | e.Hidden)
            if not (sealed or _is_reworded(logged, event)):
                raise Fault(len(self.events) + 1, difference(logged, event))
        self.enter(logged)


def _is_reworded(logged: e.Event, due: e.Event) -> bool:
    """A plan's notes must say what became of each order.

    A release may reword their reasons, or point out a change that the one before passed over.
    """
    if not (isinstance(logged, e.Plan) and isinstance(due, e.Plan)):
        return False
    told, true = ([replace(note, reason="") for note in plan.notes] for plan in (logged, due))
    true = [note for note in true if note.fate != "changed" or note in told]
    return told == true and replace(logged, notes=due.notes) == due


class LoggedKeys(Keys):
    """Stands in for the host's secrets, with what the log has published of them."""

    match: Any = None

    def copy(self) -> "LoggedKeys":
        return self

    def link(self, chain: int, depth: int, links: int) -> str:
        """The dice level has already checked that these keys form a chain."""
        return str(getattr(self.match.upcoming, "key" if depth else "commitment", ""))

    def word(self, side: str, length: int) -> str:
        return getattr(self.match.upcoming, "word", "") or "a word"


class LoggedPlanner(Planner):
    """Stands in for a side whose orders are still sealed. It gives the answers in the log."""

    def __init__(self, match: Rerun, side: str, end: e.Adjudicated) -> None:
        super().__init__(match.game.language, e.Plan(side))
        self.match, self.end = match, end

    def answer(self, question: AnyQuestion, turn: int) -> Any | None:
        if logged := self._logged(question):
            self.waived = logged.allowed
            if logged.allowed and not self._is_as_ruled(question, logged):
                self.match.unshown.append(len(self.match.events) + 1)
            return self.language.answer(question, logged.lines, logged.allowed)
        # A sealed choice that is in, but waits for the other side's, has no answer in the log yet.
        return None if self.end.waiting.get(self.side) == question.kind else question.default()

    def ordered_at(self, question: AnyQuestion) -> tuple[int, int] | None:
        return (0, 0) if self._logged(question) else None

    def _is_as_ruled(self, question: AnyQuestion, logged: e.Answered) -> bool:
        """A ruling allows one order. If it bends or takes two answers, only its set can show it."""
        if order := self.match.ledger.allowed.get(self.side):
            with suppress(OrderError):
                return question.spell(self.language.answer(question, [order], True)) == logged.lines
        return False

    def _logged(self, question: AnyQuestion) -> e.Answered | None:
        """Choices that the sides make together are logged together, in the order of the sides."""
        length, sides = len(self.match.events), self.match.created.sides
        for event in self.match.log[length : length + len(sides)]:
            if not isinstance(event, e.Answered) or event.kind != question.kind:
                return None
            if event.side == self.side:
                return event
        return None


def replay(
    game: AnyGame, log: Sequence[e.Event], start: int, sealed: Mapping[str, int]
) -> list[int]:
    """Check the log after event `start`. A `sealed` side's orders are unseen from its event on.

    Gives the events at which such a side breaks a rule, and may not have the ruling's leave.
    """
    match = Rerun(game, log, start)
    ends = [
        (n, end) for n, end in enumerate(log, 1) if isinstance(end, e.Adjudicated) and n > start
    ]
    for number, end in tracked(ends, "Adjudicating again"):
        events = log[len(match.events) : number]
        planners = {s: LoggedPlanner(match, s, end) for s, n in sealed.items() if n < number}
        try:
            now = datetime.fromisoformat(end.at)
            decide(match, _input(match, events, end), _keys(match, events), now, planners)
        except Fault:
            raise
        except (Refused, OrderError) as error:
            why = f"the referee would have refused this ({' '.join(str(error).split()):.300})"
            raise Fault(len(match.events) + 1, why) from None
        except Exception as error:  # A forged log can hold anything that its types allow.
            why = f"the rules cannot run here ({error!r:.100})"
            raise Fault(min(len(match.events) + 1, number), why) from error
        if len(match.events) != number:
            raise Fault(len(match.events) + 1, "no order or control leads to it")
    if len(match.events) < len(log):
        raise Fault(len(match.events) + 1, "it belongs to no adjudication")
    return sorted({*match.unshown})


def _keys(match: Rerun, events: Sequence[e.Event]) -> LoggedKeys:
    """Addresses are not in the log, and no event depends on one."""
    ledger = match.ledger
    versions = [event for event in events if isinstance(event, e.RulesChanged)]
    built_in = versions[0].built_in if versions and not ledger.knows_seats else ledger.built_in
    return LoggedKeys(
        b"",
        {side: Seat(BUILT_IN if side in built_in else SOMEONE, "") for side in match.created.sides},
        signing=b"",
        restored=any(isinstance(ev, e.DiceCommitted) and ev.reason == "restore" for ev in events),
        invitations={side: Invitation(SOMEONE, "") for side in ledger.inviting},
        match=match,
    )


def _input(match: Rerun, events: Sequence[e.Event], end: e.Adjudicated) -> inputs.Input:
    """An adjudication begins with the record of its input."""
    controls = tuple(event for event in events if isinstance(event, e.Arranged))
    if len(match.events) == 1:
        return inputs.Start(controls)
    match events:
        case [e.OrdersArrived(side, _, _, quoted), e.OrdersSealed(_, text, message_id), *_]:
            reports = match.ledger.reports.get(side, [])
            report = reports.index(quoted) + 1 if quoted in reports else None
            return inputs.Orders(side, text, message_id, end.strict, report, rehearse=False)
        case [e.OrdersArrived() as arrival, e.Hidden() as text, after, *_]:
            lines = after.lines if isinstance(after, e.Requested) else ()
            return inputs.SealedOrders(arrival, text, lines, end.strict)
        case [e.Requested(by, lines), *_]:
            return inputs.Requests(by, lines)
        case [e.Arranged("silent" | "stand-in" | "defaulted", _, _, side), *_]:
            return inputs.Silence(side)
        case [e.Arranged(_, by), *_] if by != HOST:
            return inputs.Confirm(by)
        case [e.BeaconDrawn(round, signature), *_]:
            return inputs.Beacon(round, signature)
        case [e.SealMissing() as missing, *_]:
            return inputs.LostHistory(missing)
        case [e.Departed(), *_]:
            return inputs.Depart()
        case [e.DiceCommitted(), *_]:
            return inputs.Arrive() if match.ledger.departed else inputs.Restore()
    return inputs.Controls(controls)
