"""One side's pending and standing orders, answering questions as they arise."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from pbem.core.errors import Illegal, OrderError, waiving
from pbem.core.events import Guard, Line, Note, Plan
from pbem.core.language import ASK, AUTO, Language, Standing
from pbem.core.questions import NOTHING, AnyQuestion


class Orphan(Illegal):
    """A line whose heading is no longer in force, such as a move for a force since lost."""


class Planner:
    def __init__(self, language: Language, plan: Plan, strict: bool = False) -> None:
        self.language, self.side = language, plan.side
        self.strict = strict  # no standing order acts
        self.event = 0  # the last event so far, for the notes
        self.waived = False  # a ruling allowed a line that it has carried out
        self._read: dict[str, Standing] = {}
        self.restore(plan)

    def restore(self, plan: Plan) -> None:
        self.lines, self.standing, self.notes = [*plan.lines], plan.standing, [*plan.notes]
        self.held, self.stale = plan.held, plan.stale

    def plan(self) -> Plan:
        lines, notes = tuple(self.lines), tuple(self.notes)
        return Plan(self.side, lines, self.standing, notes, self.held, self.stale)

    def answer(self, question: AnyQuestion, turn: int) -> Any | None:
        """The side's answer, or None if it has to be asked."""
        self.drop(
            lambda line: 0 < line.turn < turn and not line.repeat, "its turn gave it no occasion"
        )
        level = self.language.answering(question).level
        found = self._in_sequence(question, level, turn) if level else self._by_verb(question, turn)
        if found is not None:
            return found
        if (question.lapses and not self.held) or question.idle():
            return question.default()
        if (found := self._by_standing(question)) is not None:
            return found
        line = self._head(turn)
        if line and line.verb == "pass" and self._applies(line, question):
            self._use(self.lines.index(line))
            return question.default()
        return None

    def ordered_at(self, question: AnyQuestion) -> tuple[int, int] | None:
        """The order set and line of the first order that would answer it."""
        return next(((ln.sent, ln.number) for ln in self.lines if ln.verb in question.verbs), None)

    def pass_over(self, question: AnyQuestion, turn: int) -> None:
        """Orders for a phase that leaves no choice fail now, and do not linger to a later turn."""
        if question.several and not self.language.answering(question).reaction:
            self._by_verb(question, turn)

    def is_reaction(self, line: Line) -> bool:
        verb = self.language.verbs.get(line.verb)
        return bool(verb and verb.reaction)

    def is_sequenced(self, line: Line) -> bool:
        return line.verb in ("pass", "stop") or self.language.level(line.verb) > 0

    def drop(self, unwanted: Callable[[Line], bool], reason: str, fate: str = "dropped") -> None:
        for line in filter(unwanted, self.lines):
            if not line.rider:
                self.note(fate, line, reason)
        self.lines = [line for line in self.lines if not unwanted(line)]

    def note(self, fate: str, line: Line, reason: str = "") -> None:
        self.notes.append(Note(fate, line.text, self.event, line.number, line.sent, reason))

    def fail(self, line: Line, error: OrderError) -> None:
        """The line cannot be carried out. It spends nothing."""
        if self.stale and self.is_sequenced(line) and not isinstance(error, Orphan):
            self._stop(line, error.reason)
        else:
            gone = isinstance(error, Orphan)
            self.note("skipped", line, "what it belonged to had ended" if gone else error.reason)
            self.discard(line)

    def discard(self, line: Line) -> None:
        """Remove a line and the deeper lines under it."""
        start = self.lines.index(line)
        level = self.language.level(line.verb)
        under: set[Line] = set()
        for later in filter(self.is_sequenced, self.lines[start + 1 :] if level else ()):
            if later.verb != "stop" and self.language.level(later.verb) <= level:
                break
            under.add(later)
        if not line.repeat:
            del self.lines[start]
        self.drop(under.__contains__, f"line {line.number} was not carried out")

    def _stop(self, line: Line, reason: str) -> None:
        self.note("stopped", line, reason)
        self.lines.remove(line)
        self.drop(self.is_sequenced, f"line {line.number} stopped your orders")
        self.held = True

    def _head(self, turn: int) -> Line | None:
        line = next(filter(self.is_sequenced, self.lines), None)
        return line if line and line.turn <= turn else None

    def _level(self, line: Line, otherwise: int) -> int:
        """A `stop` belongs with the order after it, so its condition is tested no sooner."""
        later = filter(self.is_sequenced, self.lines[self.lines.index(line) :])
        order = next((order for order in later if order.verb != "stop"), None)
        return max(self.language.level(order.verb), 1) if order else otherwise

    def _in_sequence(self, question: AnyQuestion, level: int, turn: int) -> Any | None:
        while (line := self._head(turn)) and self._level(line, level) >= level:
            if line.guards:
                self._decide(line.guards[0], question)
            elif line.verb == "stop":
                self._stop(line, "as ordered")
            elif line.verb == "pass":
                break
            elif (answer := self._carry_out(line, question, None)) is not None:
                return answer
        return None

    def _by_verb(self, question: AnyQuestion, turn: int) -> Any | None:
        def due(line: Line) -> bool:
            return line.verb in question.verbs and line.turn <= turn

        # A repeating line keeps its conditions, to test them afresh each time.
        while guards := [
            ln.guards[0] for ln in self.lines if ln.guards and not ln.repeat and due(ln)
        ]:
            self._decide(guards[0], question)
        answer = None
        for line in sorted(filter(due, self.lines), key=lambda line: line.repeat):
            if line.repeat and (answer == () or not self._applies(line, question)):
                continue
            found = self._carry_out(line, question, answer)
            if found is not None and not question.several:
                return found
            answer = answer if found is None else found
        return answer

    def _carry_out(self, line: Line, question: AnyQuestion, so_far: Any) -> Any | None:
        try:
            if line.verb not in question.verbs:
                raise Orphan(
                    f"`{line.verb}` has nothing to act on here",
                    question.rule,
                    f"put a line `{question.verbs[0]} ...` above it",
                )
            order = self.language.parse(line.text, question.state, self.side)
            with waiving(line.allowed):
                answer = question.take(order, so_far)
        except OrderError as error:
            self.fail(line, error)
            return None
        self.waived |= line.allowed
        index = self.lines.index(line)
        if order is not NOTHING and question.keeps(order, answer):
            self.note("done", line)
        else:
            self._use(index)
        self.lines[index:index] = [
            Line(line.number, self.language.verb_of(text), text, line.sent, rider=True)
            for text in question.riders(order, answer)
        ]
        return answer

    def _use(self, index: int) -> None:
        line = self.lines[index]
        self.note("done", line)
        if not line.repeat:
            del self.lines[index]

    def _holds(self, condition: str, question: AnyQuestion) -> bool:
        try:
            test = self.language.condition(condition, question.state, self.side, not self.stale)
            return test(question)
        except OrderError:  # what it names has since changed sides
            return False

    def _applies(self, line: Line, question: AnyQuestion) -> bool:
        return all(self._holds(guard.condition, question) == guard.wanted for guard in line.guards)

    def _decide(self, guard: Guard, question: AnyQuestion) -> None:
        """Test an `if` once, when the first line under it falls due."""
        holds = self._holds(guard.condition, question)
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

    def _by_standing(self, question: AnyQuestion) -> Any | None:
        if self.strict or question.kind not in self.language.choices:
            return None
        self.prune_standing(question.state)
        for text in reversed(self.standing):
            order = self.read_standing(text, question.state)
            if order.kind not in (question.kind, "all"):
                continue
            if order.scope and order.scope.isdisjoint(question.subjects()):
                continue
            if order.condition and self._holds(order.condition, question) == order.unless:
                found = question.refrain() if order.unless and order.policy != ASK else None
            elif order.policy == ASK:
                return None
            elif order.policy == AUTO:
                if order.kind == "all":
                    break
                found = question.default()
            else:
                found = question.follow(order.policy)
            if found is not None:
                return self._acted(text, question, found)
        if question.automatic:
            return self._acted(f"{question.kind} auto", question, question.default())
        return None

    def prune_standing(self, state: Any) -> None:
        """Drop those that no longer read, as when a unit that they name has changed sides."""
        for text in self.standing:
            try:
                self.read_standing(text, state)
            except OrderError as error:
                self.standing = tuple(other for other in self.standing if other != text)
                self.note("dropped", Line(0, "standing", f"standing {text}"), error.reason)

    def read_standing(self, text: str, state: Any) -> Standing:
        if text not in self._read:
            self._read[text] = self.language.standing(text, state, self.side)
        return self._read[text]

    def _acted(self, text: str, question: AnyQuestion, answer: Any) -> Any:
        if answer:
            reason = f"{question.prompt()} Answer: {'; '.join(question.spell(answer))}"
            self.notes.append(Note("standing", text, self.event, reason=reason))
        return answer
