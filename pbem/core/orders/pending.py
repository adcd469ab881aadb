"""One side's pending orders, and the notes of what becomes of them."""

from collections.abc import Callable, Iterator
from itertools import islice
from operator import attrgetter, indexOf

from msgspec.structs import replace

from pbem.core.errors import OrderError
from pbem.core.events import Plan
from pbem.core.language import Language
from pbem.core.lines import Guard, Line, Note
from pbem.core.orders.limits import CONDITION_WORD, MOST_NOTES
from pbem.core.questions import AnyQuestion

_VERB = attrgetter("verb")


class Pending:
    def __init__(self, language: Language, plan: Plan) -> None:
        self.language, self.side = language, plan.side
        self.event = 0  # the last event so far, for the notes
        self.effort = 0  # in this message, as `limits` counts it
        self._tested: dict[str, bool] = {}  # conditions, for the question in hand
        self.restore(plan)

    def restore(self, plan: Plan) -> None:
        self.lines, self.standing, self.notes = [*plan.lines], plan.standing, [*plan.notes]
        self.held, self.stale = plan.held, plan.stale
        self.skipped, self.offered = plan.skipped, plan.offered

    def plan(self) -> Plan:
        lines, notes = tuple(self.lines), tuple(_abridged(self.notes))
        return Plan(
            self.side,
            lines,
            self.standing,
            notes,
            self.held,
            self.stale,
            self.skipped,
            self.offered,
        )

    def is_reaction(self, line: Line) -> bool:
        return line.verb in self.language.reactions

    def is_sequenced(self, line: Line) -> bool:
        return line.verb in self.language.sequenced

    def note(self, fate: str, line: Line, reason: str = "") -> None:
        self.notes.append(Note(fate, line.text, self.event, line.number, line.sent, reason))

    def drop(self, unwanted: Callable[[Line], bool], reason: str, fate: str = "dropped") -> None:
        kept = []
        for line in self.lines:
            if not unwanted(line):
                kept.append(line)
            elif not line.rider:
                self.note(fate, line, reason)
        self.lines = kept

    def end_leave(self, stays: Callable[[Line], bool], reason: str) -> None:
        """A side has leave for one order, so the other lines must keep the rules again."""
        for place, line in enumerate(self.lines):
            if line.allowed and not stays(line):
                self.lines[place] = replace(line, allowed=False)
                self.note("changed", line, f"{reason}, so this one must keep the rules")

    def drop_reactions(self) -> None:
        if not self.language.reactions.isdisjoint(map(_VERB, self.lines)):
            self.drop(self.is_reaction, "nothing asked for it")

    def under(self, line: Line) -> list[Line]:
        """The deeper lines that belong to this one. A `stop` belongs to the order after it."""
        level = self.language.level(line.verb)
        found: list[Line] = []
        for later in islice(self.sequence(line), 1, None) if level else ():
            if later.verb != "stop" and self.language.level(later.verb) <= level:
                break
            found.append(later)
        while found and found[-1].verb == "stop":
            found.pop()
        return found

    def discard(self, line: Line) -> None:
        """Remove a line and the deeper lines under it."""
        for later in self.under(line):
            self.note("dropped", later, f"line {line.number} was not carried out")
            self.remove(later)
        if not line.repeat:
            self.remove(line)

    def remove(self, line: Line) -> None:
        del self.lines[self.place(line)]

    def place(self, line: Line) -> int:
        """Where this very line stands, since one typed line can give two that are alike."""
        return indexOf(map(id, self.lines), id(line))

    def sequence(self, start: Line | None = None) -> Iterator[Line]:
        """The lines that are carried out in the order written."""
        return filter(
            self.is_sequenced, islice(self.lines, self.place(start) if start else 0, None)
        )

    def head(self, turn: int) -> Line | None:
        line = next(self.sequence(), None)
        return line if line and line.turn <= turn else None

    def meet(self) -> None:
        """A new question has come up, so conditions are tested afresh."""
        self.effort += 1
        self._tested.clear()

    def holds(self, condition: str, question: AnyQuestion) -> bool:
        if condition not in self._tested:
            self.effort += CONDITION_WORD * len(condition.split())
            try:
                test = self.language.condition(condition, question.state, self.side, not self.stale)
                self._tested[condition] = test(question)
            except OrderError:  # What it names has since changed sides.
                self._tested[condition] = False
        return self._tested[condition]

    def applies(self, line: Line, question: AnyQuestion) -> bool:
        return all(self.holds(guard.condition, question) == guard.wanted for guard in line.guards)

    def decide(self, guard: Guard, question: AnyQuestion) -> None:
        """Test an `if` once, when the first line under it falls due."""
        holds = self.holds(guard.condition, question)
        kept, lost = (Guard(guard.key, guard.condition, wanted) for wanted in (holds, not holds))
        self.lines = [line for line in self.lines if line.verb != "stop" or lost not in line.guards]
        self.drop(
            lambda line: lost in line.guards and not line.repeat,
            f"`{guard.condition}` was {'true' if holds else 'false'}",
            "unneeded",
        )
        self.lines = [
            replace(line, guards=tuple(g for g in line.guards if g != kept))
            if kept in line.guards and not line.repeat
            else line
            for line in self.lines
        ]


def _abridged(notes: list[Note]) -> Iterator[Note]:
    """All the notes of what was done, and the first of the others."""
    others = 0
    for note in notes:
        others += note.fate != "done"
        if note.fate == "done" or others <= MOST_NOTES:
            yield note
    if others > MOST_NOTES:
        reason = "there are too many to list; `pending` shows what is left"
        yield Note("unlisted", f"{others - MOST_NOTES:,} more", notes[-1].event, reason=reason)
