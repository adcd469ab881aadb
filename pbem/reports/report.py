"""What goes into one side's report. It is built only from what that side may see."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from pbem.core import events as e
from pbem.core.log.match import Match
from pbem.core.play.foresight import upcoming
from pbem.core.views import Position, UnitView
from pbem.reports.narration import Entry, Narrator

SAMPLES = ("# roll 2d6 for PURPOSE", "# note TEXT", "# spend UNIT 1 BOX", "# next turn")


@dataclass
class Outlook:
    """The position, and what is owed, for one side or the public."""

    match: Match[Any]
    side: str | None
    position: Position

    @property
    def waiting(self) -> dict[str, str]:
        return self.match.ledger.waiting

    @property
    def owed(self) -> bool:
        return self.side in self.waiting

    @property
    def prompt(self) -> str:
        question = self.side and self.match.questions.get(self.side)
        return f"{question.prompt()} (Rule {question.rule})" if question else ""

    @cached_property
    def template(self) -> list[str]:
        if not self.side or self.match.over:
            return []
        if not self.owed:
            return list(SAMPLES) if self.match.created.free else []
        question = self.match.questions.get(self.side)
        if question is None:
            return ["pass"]
        reacting = self.match.game.language.answering(question).reaction
        ahead = [] if reacting else upcoming(self.match, self.side)
        hint = ["# Coming up. To order these now, remove the #:"] if ahead else []
        return [*question.template(), *hint, *(f"# {line}" for line in ahead)]

    @property
    def plan(self) -> e.Plan:
        return self.match.ledger.plan(self.side or "")

    def stacks(self, side: str) -> list[tuple[str, list[UnitView]]]:
        units = [unit for unit in self.position.units if unit.side == side and _in_play(unit)]
        units.sort(key=lambda unit: unit.hex or "")
        return [(hex or "", list(stack)) for hex, stack in groupby(units, lambda unit: unit.hex)]

    def absent(self, side: str) -> list[UnitView]:
        return [unit for unit in self.position.units if unit.side == side and not _in_play(unit)]


def _in_play(unit: UnitView) -> bool:
    return bool(unit.hex) or unit.status in ("ok", "damaged")


@dataclass
class Report:
    number: int
    outlook: Outlook
    after: int  # it covers the events after this one
    entries: list[Entry]
    notes: list[e.Note]
    orders: list[str]  # the side's order sets, as they were read
    word: str
    keys: list[e.KeyRevealed]


def build(match: Match[Any], side: str, number: int, narrator: Narrator) -> Report:
    """`match` is the game as it stood at that report."""
    after = [0, *match.ledger.reports[side]][number - 1]
    events = list(match.visible(side, after))
    own = [event for _, event in events if getattr(event, "side", None) == side]
    return Report(
        number=number,
        outlook=Outlook(match, side, match.game.position(match.state)),
        after=after,
        entries=_without_empty_phases(list(narrator.tell(events))),
        notes=[
            n for plan in own if isinstance(plan, e.Plan) for n in plan.notes if n.fate != "done"
        ],
        orders=[event.text for event in own if isinstance(event, e.OrdersSealed)],
        word=next((ev.word for ev in own if isinstance(ev, e.OrdersArrived) and ev.word), ""),
        keys=[event for _, event in events if isinstance(event, e.KeyRevealed)],
    )


def _without_empty_phases(entries: list[Entry]) -> list[Entry]:
    """Phases in which nothing happened share one heading with the next."""
    merged: list[Entry] = []
    for entry in entries:
        if merged and entry.style == merged[-1].style == "phase":
            entry = entry._replace(text=f"{merged.pop().text} > {entry.text}")
        merged.append(entry)
    return merged
