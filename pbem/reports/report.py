"""What goes into one side's report. It is built only from what that side may see."""

from collections.abc import Collection
from functools import cached_property
from itertools import groupby
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.lines import Note
from pbem.core.log.match import Match
from pbem.core.orders.corrections import corrected
from pbem.core.views import Listing, Position, UnitView
from pbem.reports.narration import Entry, Narrator
from pbem.reports.options import Options
from pbem.reports.story import Passage, abridged, story
from pbem.reports.summary import Change, changes, leading

SAMPLES = ("# roll 2d6 for PURPOSE", "# note TEXT", "# spend UNIT 1 BOX", "# next turn")
LARGE_BOARD = 80  # units in play
MOST_LISTED = 14  # of them, in a report
FAR = 99
FAILED = ("skipped", "stopped", "dropped")
LONGEST_RUN = 3  # of notes that differ only in their lines, before they are told as one


class Outlook(Struct, dict=True):
    """The position, and what is owed, for one side or the public."""

    match: Match[Any]
    side: str | None
    position: Position
    listed: Collection[str] | None = None  # the units that matter now, if not all are to be listed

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
            opening = len(self.match.ledger.reports.get(self.side, ())) <= 1
            return list(SAMPLES) if self.match.created.free and opening else []
        return self._options.block

    @property
    def options(self) -> list[Listing]:
        return self._options.tables if self.owed and not self.match.over else []

    @cached_property
    def _options(self) -> Options:
        return Options(self.match, self.side or "", self.position)

    @property
    def plan(self) -> e.Plan:
        return still_to_come(self.match, self.side or "")

    @property
    def listings(self) -> list[Listing]:
        return [each for each in self.position.listings if self.listed is None or not each.minor]

    def stacks(self, side: str) -> list[tuple[str, list[UnitView]]]:
        return _stacks([unit for unit in self._own(side) if self._lists(unit)])

    def elsewhere(self, side: str) -> list[str]:
        """The units that are not listed, each stack by the first of them."""
        stacks = _stacks([unit for unit in self._own(side) if not self._lists(unit)])
        return [f"{hex} {leading(stack)}" for hex, stack in stacks]

    def absent(self, side: str) -> list[UnitView]:
        units = self.position.units if self.listed is None else ()
        return [unit for unit in units if unit.side == side and not _in_play(unit)]

    def allied(self, side: str) -> bool:
        """The side's units are of more than one nation."""
        return len({unit.nation for unit in self._own(side)}) > 1

    def _own(self, side: str) -> list[UnitView]:
        return [unit for unit in self.position.units if unit.side == side and _in_play(unit)]

    def _lists(self, unit: UnitView) -> bool:
        return self.listed is None or unit.name in self.listed


def present(match: Match[Any]) -> Position:
    """Nothing is a threat once the game is over."""
    return replace(match.position, threats=()) if match.over else match.position


def still_to_come(match: Match[Any], side: str) -> e.Plan:
    """A `pass` whose turn has come stays in the plan until its side is next asked."""
    plan = match.ledger.plan(side)
    lines = (n for n in plan.lines if not (n.until.isdigit() and int(n.until) <= match.turn))
    return replace(plan, lines=tuple(lines))


def _in_play(unit: UnitView) -> bool:
    return bool(unit.hex) or unit.status in ("ok", "damaged")


def _stacks(units: list[UnitView]) -> list[tuple[str, list[UnitView]]]:
    units = sorted(units, key=lambda unit: unit.hex or "")
    return [(hex or "", list(stack)) for hex, stack in groupby(units, lambda unit: unit.hex)]


class Report(Struct, dict=True):
    number: int
    outlook: Outlook
    after: int  # it covers the events after this one
    before: Match[Any] | None  # the game as it then stood
    entries: list[Entry]
    story: list[Passage]
    changes: list[Change]
    notes: list[Note]
    orders: list[str]  # the side's order sets, as they were read
    word: str
    keys: list[e.KeyRevealed]

    @property
    def brief(self) -> bool:
        """The players of a table game have the position before them."""
        return self.outlook.match.created.free and self.after > 0

    @property
    def failures(self) -> list[Note]:
        return [note for note in self.notes if note.fate in FAILED]

    @property
    def gravest(self) -> list[Note]:
        """The first failure of each line: the forces' deeds before the routine orders."""
        language, first = self.outlook.match.game.language, dict[object, Note]()
        for note in self.failures:
            first.setdefault((note.sent, note.number or note.text), note)
        return sorted(
            first.values(),
            key=lambda n: (n.fate == "dropped", not language.level(language.verb_of(n.text))),
        )

    @property
    def standing(self) -> list[Note]:
        return [note for note in self.notes if note.fate == "standing"]

    @property
    def runs(self) -> list[tuple[Note, int]]:
        """The notes on order lines, failures first, each with how many more were unneeded alike."""
        found = [(note, 0) for note in self.failures]
        rest = (note for note in self.notes if note.fate not in (*FAILED, "standing"))
        for _, alike in groupby(rest, lambda note: (note.fate, note.reason, note.sent)):
            run = list(alike)
            if run[0].fate == "unneeded" and len(run) > LONGEST_RUN:
                found.append((run[0], len(run) - 1))
            else:
                found += [(note, 0) for note in run]
        return found

    @cached_property
    def short_story(self) -> list[Passage]:
        return abridged(self.story)


def build(match: Match[Any], side: str, number: int, narrator: Narrator) -> Report:
    """From that report on, to where `match` stands."""
    after = [0, *match.ledger.reports[side]][number - 1]
    events = list(match.visible(side, after))
    own = [event for _, event in events if getattr(event, "side", None) == side]
    entries = _without_empty_phases(list(narrator.tell(events)))
    before = match.at(after) if after else None
    old, new = before.position if before else None, present(match)
    return Report(
        number=len(match.ledger.reports[side]),
        outlook=Outlook(match, side, new, _pressing(old or new, new)),
        after=after,
        before=before,
        entries=entries,
        story=story(narrator, events, entries, settled=not _in_a_combat(match)),
        changes=changes(old, new, news(narrator, events, entries), side, narrator.sides),
        notes=[
            n for plan in own if isinstance(plan, e.Plan) for n in plan.notes if n.fate != "done"
        ],
        orders=[_as_read(event.text) for event in own if isinstance(event, e.OrdersSealed)],
        word=next((ev.word for ev in own if isinstance(ev, e.OrdersArrived) and ev.word), ""),
        keys=[event for _, event in events if isinstance(event, e.KeyRevealed)],
    )


def _as_read(text: str) -> str:
    return "\n".join(corrected(text.splitlines())).rstrip()


def news(narrator: Narrator, events: list[tuple[int, e.Event]], entries: list[Entry]) -> list[str]:
    """The alerts, and the words of every `news_` macro."""
    alerts = {entry.number: entry.text for entry in entries if entry.style == "alert"}
    said = (narrator.aside(event, "news_") or alerts.get(number) for number, event in events)
    return [text for text in said if text]


def _in_a_combat(match: Match[Any]) -> bool:
    """Play waits for the dice, or for a reaction to the other side's move."""
    answering, questions = match.game.language.answering, match.questions.values()
    return not match.over and (not questions or any(answering(q).reaction for q in questions))


def _pressing(before: Position, now: Position) -> set[str] | None:
    """On a large board: the units just damaged, and then those nearest to the enemy."""
    units = [unit for unit in now.units if _in_play(unit)]
    if len(units) <= LARGE_BOARD:
        return None
    sound = {unit.name for unit in before.units if unit.status == "ok"}

    def rank(unit: UnitView) -> tuple[int, str]:
        if unit.status == "damaged" and unit.name in sound:
            return -1, ""
        return FAR if unit.enemy_range is None else unit.enemy_range, unit.hex or ""

    return {unit.name for unit in sorted(units, key=rank)[:MOST_LISTED]}


def _without_empty_phases(entries: list[Entry]) -> list[Entry]:
    """Phases in which nothing happened share one heading with the next."""
    merged: list[Entry] = []
    for entry in entries:
        if merged and entry.style == merged[-1].style == "phase":
            entry = entry._replace(text=f"{merged.pop().text} > {entry.text}")
        merged.append(entry)
    return merged
