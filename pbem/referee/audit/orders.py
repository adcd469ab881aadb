"""Level 4, once the game is over: every choice was the one that its side's orders gave."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.errors import Refused
from pbem.core.events import Change
from pbem.core.game import AnyGame
from pbem.core.log.match import Match
from pbem.core.orders.order_set import read_orders
from pbem.core.orders.planner import Planner
from pbem.core.play.adjudication import Adjudication, planner_of, take_in
from pbem.progress import tracked
from pbem.referee.audit.verdict import Fault
from pbem.referee.decide.requests import REQUESTS
from pbem.referee.keys import Keys

_PLAYED = (e.Play, e.KeyRevealed, e.BeaconNamed, e.Plan, e.Adjudicated)


class Shadow(Match[Any]):
    """A game that will never be stored, so needs no chain."""

    def append(self, event: e.Event) -> None:
        self.enter(event)


class Rerun(Adjudication[Any]):
    """An adjudication that takes its keys from the log, and stops where it departs from it."""

    def __init__(self, match: Match[Any], planners: dict[str, Planner], log: Sequence[e.Event]):
        super().__init__(match, Keys(b"", {}), planners)
        self.log = log

    def write(self, event: e.Play) -> None:
        number = len(self.match.events) + 1
        if event != self.log[number - 1]:
            if isinstance(event, e.Answered):
                raise Fault(number, f"the orders of {event.side} give `{'; '.join(event.lines)}`")
            raise Fault(number, "the orders would have played on otherwise")
        super().write(event)

    def begin(self) -> None:
        self._next(e.StepBegan)
        super().begin()

    def restart(self, reason: str, base: Any, tail: Sequence[e.Play | Change]) -> None:
        raise Fault(len(self.match.events), "the step under way would have run differently")

    def recommit(self) -> None:
        self.match.append(self._next(e.DiceCommitted))

    def reveal(self, depth: int, links: int) -> None:
        self.match.append(self._next(e.KeyRevealed))

    def _next(self, kind: type[e.Event]) -> e.Event:
        event = self.log[len(self.match.events)]
        if not isinstance(event, kind):
            raise Fault(len(self.match.events) + 1, "the orders would have played on otherwise")
        return event


def check_orders(game: AnyGame, log: Sequence[e.Event]) -> None:
    match = Shadow(game, log[:1])
    for end, event in enumerate(tracked(log, "Checking the orders"), 1):
        if isinstance(event, e.Adjudicated):
            try:
                _adjudicate(match, log, event)
            except Refused as error:
                raise Fault(
                    len(match.events) + 1, f"they should have been refused: {error}"
                ) from None
            if len(match.events) != end:
                raise Fault(min(end, len(match.events)), "the orders would have stopped elsewhere")
    if len(match.events) < len(log):
        raise Fault(len(match.events) + 1, "it belongs to no adjudication")


def _adjudicate(match: Match[Any], log: Sequence[e.Event], end: e.Adjudicated) -> None:
    planners = {side: planner_of(match, side, end.strict) for side in match.created.sides}
    while not isinstance(event := log[len(match.events)], _PLAYED):
        if isinstance(event, e.OrdersArrived):
            _receive(match, event, log[len(match.events) + 1], planners[event.side])
        match.append(event)
    for planner in planners.values():
        planner.event = len(match.events)
    Rerun(match, planners, log).run()
    while True:
        event, number = log[len(match.events)], len(match.events) + 1
        if isinstance(event, e.Play):
            raise Fault(number, "no order gives this choice, so its side should have been asked")
        if isinstance(event, e.Plan) and replace(event, notes=()) != replace(
            planners[event.side].plan(), notes=()
        ):
            raise Fault(number, f"the pending orders of {event.side} are not those that it sent")
        match.append(event)
        if event is end:
            return


def _receive(match: Match[Any], notice: e.OrdersArrived, sealed: e.Event, planner: Planner) -> None:
    number, side = len(match.events) + 1, notice.side
    if not isinstance(sealed, e.OrdersSealed) or sealed.side != side:
        raise Fault(number + 1, "the orders that arrived are missing")
    orders = read_orders(sealed.text, match.game.language, match.state, side, match.turn, REQUESTS)
    chosen = [request.text for request in orders.requests if request.word == "word"]
    given = chosen[-1] if chosen else sealed.message_id
    if notice.word and given and notice.word != given:
        raise Fault(number, f"the word of {side} is not the one in its message")
    if orders.changes_plan:
        take_in(match, planner, orders)
