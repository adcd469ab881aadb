"""What one input leads to: new events, perhaps new keys, and letters."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from msgspec import Struct

from pbem.core import events as e
from pbem.core.lines import Line
from pbem.core.log import dice
from pbem.core.log.letter import Letter
from pbem.core.log.match import Match
from pbem.core.log.plans import packed
from pbem.core.orders.planner import Planner
from pbem.core.play.adjudication import Adjudication, planner_of
from pbem.core.step import WORD
from pbem.referee.keys import Keys

BEACON_NOTICE = timedelta(minutes=10)  # for the seal to reach the opponent before its round


class Notice(NamedTuple):
    """A letter that has yet to be worded: by a macro of `mail/notices.txt`, or from events."""

    letter: Letter
    macro: str = ""
    values: tuple[object, ...] = ()
    events: tuple[e.Event, ...] = ()


class Query(NamedTuple):
    """A question in an order set. It is answered once the set has been carried out."""

    word: str
    about: Any = None


class Decision(Struct, dict=True):
    match: Match[Any]  # the new events are appended to it
    keys: Keys
    now: datetime
    strict: bool = False  # no standing order acts
    planners: dict[str, Planner] = {}
    reported: set[str] = set()  # the sides that get a report
    notices: list[Notice] = []
    cover: tuple[str, ...] = ()  # the macro of a note that heads every report, and its values
    sender: str = ""  # of the order set, if that was the input
    address: str = ""  # from which it was mailed, in lower case
    queries: list[Query] = []

    def __post_init__(self) -> None:
        self.was_over = self.match.over

    @property
    def at(self) -> str:
        return self.now.isoformat(timespec="seconds")

    def planner(self, side: str) -> Planner:
        if side not in self.planners:
            self.planners[side] = planner_of(self.match, side, self.strict)
        return self.planners[side]

    def announce(self, events: Iterable[e.Input]) -> None:
        """Log these public events, and send every side a report."""
        for event in events:
            self.match.append(event)
        self.reported.update(self.match.created.sides)

    def renew_dice(self, reason: str) -> None:
        """Begin a dice chain that nobody who knew the old secret can foresee."""
        self.keys.renew_dice()
        self.match.commit_dice(self.keys, reason)

    def play_on(self) -> None:
        """Play until someone must be asked, and close the adjudication."""
        match, sides = self.match, self.match.created.sides
        if self.keys.restored and not match.over:
            self.renew_dice("restore")
        self._upgrade()
        planners = {side: self.planner(side) for side in sides}
        if self.was_over and not match.over and len(sides) > 1:
            for planner in planners.values():
                _cancel_orders(planner)
        length, owed_before = len(match.events), match.ledger.waiting
        waiting = Adjudication(match, self.keys, planners).run()
        if match.created.dice_from and WORD in waiting.values():
            waiting = {}
            if not match.ledger.beacon:
                match.append(e.BeaconNamed(dice.beacon_round(self.now + BEACON_NOTICE)))
        played = len(match.events) > length
        self.reported.update(s for s in sides if played or waiting.get(s) != owed_before.get(s))
        for planner in planners.values():
            match.append(packed(planner.plan(), match.ledger.plan(planner.side)))
        told = tuple(side for side in sides if side in self.reported)
        match.append(e.Adjudicated(self.at, match.turn, waiting, told, self.strict))

    def _upgrade(self) -> None:
        """The first adjudication under newer rules says so to every side."""
        ledger, seats = self.match.ledger, self.keys.seats
        for side, seat in seats.items():
            if seat.bare_reports is None:
                seat.bare_reports = len(ledger.reports.get(side, ()))
        if ledger.versions != (versions := (self.match.game.rules, e.REFEREE)):
            self.announce([e.RulesChanged(*versions, self.keys.built_in)])


def _cancel_orders(planner: Planner) -> None:
    """The end of the game showed them to the other side, so they must not act when it reopens."""
    reason = "the other side could see it once the game had ended"
    planner.drop(lambda line: True, reason)
    for text in planner.standing:
        planner.note("dropped", Line(0, "standing", f"standing {text}"), reason)
    planner.standing = ()
