"""One side's plan, answering questions as they arise.

A line that can no longer be carried out bends if its intent is plain, and is otherwise skipped.
Either way the lines for other forces go on.
"""

from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple

from msgspec.structs import replace

from pbem.core.errors import Illegal, NoGround, OrderError, Unable, waiving
from pbem.core.events import Plan
from pbem.core.language import ASK, AUTO, NEVER, NEWS, SKIPPED, Language
from pbem.core.lines import Line
from pbem.core.orders.limits import FAILURE, MOST_EFFORT, ROUTINE, TOO_MUCH
from pbem.core.orders.standing import StandingOrders
from pbem.core.questions import NOTHING, AnyQuestion


class Orphan(Illegal):
    """A line whose heading is no longer in force, such as a move for a force since lost."""


class Taken(NamedTuple):
    order: Any
    answer: Any
    bent: OrderError | None = None  # why it could not be taken as written


def _is_none(line: Line) -> bool:
    return line.text.casefold() == f"{line.verb} none"


class Planner(StandingOrders):
    def __init__(self, language: Language, plan: Plan, strict: bool = False) -> None:
        super().__init__(language, plan, strict)
        self.waived = False  # a ruling allowed a line that it has carried out
        self.orphaned = language.orphaned  # why a line has no heading in force
        self._missed: list[Line] = []  # the lines that failed for the question in hand
        self._routine: set[tuple[int, tuple[str, ...]]] = set()  # what habits have given, by turn
        self._parsed: dict[str, Any] = {}  # lines, as they read for the question in hand

    def meet(self) -> None:
        super().meet()
        self._parsed.clear()

    def answer(self, question: AnyQuestion, turn: int) -> Any | None:
        """The side's answer, or None if it has to be asked."""
        self.meet()
        self._missed = []
        self.update_habits(question.state)
        if [line for line in self.lines if 0 < line.turn < turn]:
            self.drop(
                lambda line: 0 < line.turn < turn and not (line.repeat or line.until),
                "its turn gave it no occasion",
            )
        level = self.language.answering(question).level
        if level == 1:
            self.skipped, self.offered = (), False
        found = self._in_sequence(question, level, turn) if level else self._by_verb(question, turn)
        if found is not None:
            return found
        if question.idle() or (question.lapses and not self.held):
            return question.default()
        if (found := self.by_standing(question)) is not None:
            return found
        return question.default() if self._passes(question, turn) else None

    def ordered_at(self, question: AnyQuestion) -> tuple[int, int] | None:
        """The order set and line of the first order that would answer it."""
        return next(((ln.sent, ln.number) for ln in self.lines if ln.verb in question.verbs), None)

    def pass_over(self, question: AnyQuestion, turn: int) -> None:
        """Orders for a phase that leaves no choice fail now, and do not linger to a later turn."""
        if question.several and not self.language.answering(question).reaction:
            self.meet()
            self._by_verb(question, turn)

    def fail(self, line: Line, error: OrderError) -> None:
        """The line cannot be carried out. It spends nothing."""
        gone = isinstance(error, Orphan)
        # Once the position has ruled a line out, advice on how to write it is too late.
        reason = error.finding if isinstance(error, Unable) else error.reason
        self.note("skipped", line, self.orphaned if gone else reason)
        self.discard(line)

    def may_bend(self, line: Line, error: OrderError) -> bool:
        return True

    def wake(self, reason: str) -> None:
        """End a `pass until something happens`."""
        self.drop(lambda line: line.until == NEWS, reason, "stopped")

    def tire(self, line: Line) -> None:
        """The side's orders have cost all that one message may."""
        self._stop(line, f"{TOO_MUCH}; send the rest again")

    def _stop(self, line: Line, reason: str) -> None:
        self.note("stopped", line, reason)
        self.remove(line)
        self.drop(self.is_sequenced, f"line {line.number} stopped your orders")
        self.held = True

    def _level(self, line: Line, otherwise: int) -> int:
        """A `stop` belongs with the order after it, so its condition is tested no sooner."""
        order = next((order for order in self.sequence(line) if order.verb != "stop"), None)
        return max(self.language.level(order.verb), 1) if order else otherwise

    def _in_sequence(self, question: AnyQuestion, level: int, turn: int) -> Any | None:
        while True:
            line = self.head(turn)
            if line and line.until and self._has_passed(line, question, turn):
                continue
            if line is None or self._level(line, level) < level:
                if line and line.implied and self._in_force(line, question):
                    self._use(line)
                elif not self._run_out(question, line, turn):
                    return None
            elif self.effort > MOST_EFFORT:
                self.tire(line)
            elif line.guards:
                self.decide(line.guards[0], question)
            elif line.verb == "stop":
                self._stop(line, "as ordered")
            elif line.verb == "pass":
                return None
            elif reason := self._superfluous(line, question):
                self.note("unneeded", line, reason)
                self.discard(line)
            elif (
                self._errand(line, question)
                or self._divides(line, question)
                or self._ends_early(line, question, turn)
            ):
                continue
            elif (answer := self._carry_out(line, question, None)) is not None:
                return answer

    def _superfluous(self, line: Line, question: AnyQuestion) -> str:
        with suppress(OrderError):
            if line.verb == question.verbs[0] and self.language.level(line.verb) == 1:
                return question.superfluous(self._parse(line, question))
        return ""

    def _in_force(self, line: Line, question: AnyQuestion) -> bool:
        with suppress(OrderError):
            return question.within(line.verb, self._parse(line, question))
        return False

    def _divides(self, line: Line, question: AnyQuestion) -> bool:
        """A line for several forces gives way to one for each, with the same lines under it."""
        try:
            fits = line.verb == question.verbs[0]
            texts = question.divide(self._parse(line, question), line.implied) if fits else ()
        except OrderError:
            return False
        if texts:
            place, under = self.place(line), self.under(line)
            for each in (line, *under):
                self.remove(each)
            headings = [replace(line, text=text, implied=False) for text in texts]
            self.lines[place:place] = [
                replace(n, allowed=n.allowed and first is headings[0])  # A ruling allows it once.
                for first in headings
                for n in (first, *under)
            ]
        return bool(texts)

    def _ends_early(self, line: Line, question: AnyQuestion, turn: int) -> bool:
        """Before a `done`, standing orders have their say."""
        ends = question.habit and line.text.casefold() in question.spell(question.default())
        return bool(ends) and self._by_habit(question, turn)

    def _run_out(self, question: AnyQuestion, later: Line | None, turn: int) -> bool:
        """No line is left for this question. Says whether a standing order has given some."""
        if self.held or not question.lapses or question.idle():
            return False
        missed = self._missed if later is None and not question.habit else []
        missed = [] if missed and question.exhausted() else missed
        undone = missed or (self.skipped if question.habit else ())
        if not self.offered and any(self.stale or line.loose for line in undone):
            policies = [order.policy for order in self.of_kind(SKIPPED, question.state).values()]
            policy = policies[-1] if policies else AUTO
            if policy == ASK or (policy != NEVER and later is None):
                self.held = self.offered = True
                self.skipped += tuple(missed)
                return False
        return self._by_habit(question, turn)

    def _by_habit(self, question: AnyQuestion, turn: int) -> bool:
        orders = self.of_kind(question.habit, question.state) if question.habit else {}
        taken: set[str] = set()
        live = []
        for text, order in reversed(orders.items()):
            units, taken = order.scope - taken, taken | order.scope
            if order.policy and order.scope and not units:
                self.cancel(text, "ended", "a later order has replaced it")
            elif order.policy:
                live.append((text, units, order.policy))
        for text, units, policy in live:
            if self.effort > MOST_EFFORT:
                break
            routine = question.routine(units, policy)
            if routine.becomes == "":
                self.cancel(text, "ended", routine.cause)
            elif routine.becomes:
                self.effort += 1
                self.standing = tuple(routine.becomes if t == text else t for t in self.standing)
                return True
            for lines in (lines for lines in routine.orders if (turn, lines) not in self._routine):
                self._routine.add((turn, lines))
                self.effort += ROUTINE
                if not any(note.text == text for note in self.notes):
                    self.note("standing", Line(0, "standing", text), "It moved its vessels.")
                self.lines[:0] = [Line(0, self.language.verb_of(t), t) for t in lines]
                return True
        return False

    def _passes(self, question: AnyQuestion, turn: int) -> bool:
        """Whether a `pass` answers it. One that lasts leaves alone what its player asked to see."""
        while (line := self.head(turn)) and line.until and self._has_passed(line, question, turn):
            pass
        if line and not self.language.answering(question).level:
            # A side that passes the rest of its turn wants no more questions before its segments.
            line = next((n for n in self.sequence() if n.until and n.turn <= turn), line)
        if not (line and line.verb == "pass" and self.applies(line, question)):
            return False
        if not line.until:
            self._use(line)
            return True
        return not self.language.answering(question).reaction

    def _has_passed(self, line: Line, question: AnyQuestion, turn: int) -> bool:
        """Remove a lasting `pass` if its end has come."""
        if line.until == NEWS:
            news = [n for n in self.language.news(question.state, self.side) if n not in line.seen]
            ended = ", ".join(news[:4])
        elif line.until.isdigit():
            if turn >= int(line.until):
                self._use(line)
            return turn >= int(line.until)
        else:
            ended = f"`{line.until}` is true" if self.holds(line.until, question) else ""
        if ended:
            self.note("stopped", line, ended)
            self.remove(line)
        return bool(ended)

    def _by_verb(self, question: AnyQuestion, turn: int) -> Any | None:
        question.foresee(line.text for line in self.lines if line.verb not in question.verbs)

        def due() -> list[Line]:
            return [ln for ln in self.lines if ln.verb in question.verbs and ln.turn <= turn]

        # A repeating line keeps its conditions, to test them afresh each time.
        while guards := [line.guards[0] for line in due() if line.guards and not line.repeat]:
            self.decide(guards[0], question)
        answer, lines = None, sorted(due(), key=lambda line: line.repeat)
        for line in lines:
            if self.effort > MOST_EFFORT:
                self.fail(line, Illegal(TOO_MUCH, fix="send fewer orders"))
            elif not line.repeat or (answer != () and self.applies(line, question)):
                found = self._carry_out(line, question, answer)
                if found is not None and not question.several:
                    return found
                answer = answer if found is None else found
        if answer and (rest := question.remainder(answer)):
            if any(line.loose for line in lines) and not any(map(_is_none, lines)):
                return answer + rest
            left_out = "; ".join(question.spell(rest))
            self.note("changed", lines[-1], f"it leaves out `{left_out}`, which `others` would add")
        return answer

    def _parse(self, line: Line, question: AnyQuestion) -> Any:
        if line.text not in self._parsed:
            self._parsed[line.text] = self.language.parse(line.text, question.state, self.side)
        return self._parsed[line.text]

    def _take(self, line: Line, question: AnyQuestion, so_far: Any = None) -> Taken:
        """The answer that the line gives, as written or else as near to that as can be."""
        if line.verb not in question.verbs:
            fix = f"put a line `{question.verbs[0]} ...` above it"
            raise Orphan(f"`{line.verb}` has nothing to act on here", question.rule, fix)
        self.effort += (words := len(line.text.split()))
        order = self._parse(line, question)
        with waiving(line.allowed):
            try:
                return Taken(order, question.take(order, so_far))
            except OrderError as error:
                self.effort += FAILURE
                bend = question.loosen if line.loose else question.bend
                for other in bend(order, error) if self.may_bend(line, error) else ():
                    self.effort += words
                    with suppress(OrderError):
                        return Taken(other, question.take(other, so_far), error)
                raise

    def _carry_out(self, line: Line, question: AnyQuestion, so_far: Any) -> Any | None:
        try:
            order, answer, bent = self._take(line, question, so_far)
        except OrderError as error:
            if line.implied and self.language.level(line.verb) == 1 and not self.under(line):
                self._use(line)
            elif not self._waits(line, question, error):
                self._missed += [] if isinstance(error, Orphan) else [line]
                self.fail(line, error)
            return None
        order, answer, bent = self._unhindered(line, question, Taken(order, answer, bent))
        if sequel := question.sequel(answer):
            self._approach(line, sequel)
            if self._in_vain(line, sequel):
                return None
        self.waived |= line.allowed
        place = self.place(line)
        if order is not NOTHING and question.keeps(order, answer):
            self.note("done", line)
        else:
            self._use(line)
            if bent:
                spelled = question.spell(answer[len(so_far) :] if so_far else answer)
                done = "; ".join([*spelled, *question.riders(order, answer)])
                self.note("changed", line, f"{bent.cause}, so it became `{done}`")
            elif line.loose and (cause := question.passed_over(order)):
                self.note("changed", line, f"{cause}, so it took a later choice")
        self.lines[place:place] = [
            Line(line.number, self.language.verb_of(text), text, line.sent, rider=True)
            for text in question.riders(order, answer)
        ]
        return answer

    def _unhindered(self, heading: Line, question: AnyQuestion, taken: Taken) -> Taken:
        """In table talk, a force leaves behind those that keep it from beginning its orders."""
        fewer = [*question.fewer(taken.order, taken.answer)] if heading.loose else []
        if not fewer or self._begins(heading, question.sequel(taken.answer)):
            return taken
        for order, cause in fewer:
            with suppress(OrderError):
                answer = question.take(order, None)
                if self._begins(heading, question.sequel(answer)):
                    earlier = f"{taken.bent.cause}, and " if taken.bent else ""
                    return Taken(order, answer, Unable(earlier + cause))
        return taken

    def _begins(self, heading: Line, sequel: AnyQuestion | None) -> bool:
        """Whether some line under the heading could be begun."""
        self.meet()
        for line in self.under(heading):
            if sequel and self.effort <= MOST_EFFORT and self.applies(line, sequel):
                with suppress(OrderError):
                    if self._take(line, sequel).answer != sequel.default():
                        return True
        return False

    def _later_deeds(self, line: Line) -> list[Line]:
        level = self.language.level(line.verb)
        return [*takewhile(lambda n: self.language.level(n.verb) == level, self.sequence(line))][1:]

    def _waits(self, line: Line, question: AnyQuestion, error: OrderError) -> bool:
        """An attack that cannot be made yet is tried again after its force's move."""
        later = self._later_deeds(line) if line.closes and isinstance(error, NoGround) else ()
        move = next((n for n in later if n.verb == question.verbs[0] and not n.implied), None)
        if move:
            self.note("changed", line, f"{error.cause}, so it was tried after the move")
            self.remove(line)
            self.lines.insert(self.place(move) + 1, line)
        return bool(move)

    def _errand(self, line: Line, question: AnyQuestion) -> bool:
        """A move that an attack only implies yields to a written one, and is never made in vain."""
        later = self._later_deeds(line) if line.implied and line.verb == question.verbs[0] else []
        if not (later and later[0].closes):
            return False
        self.remove(line)
        if all(each.verb != line.verb for each in later):
            self._pursue(later[0], None, question, line.text)
        return True

    def _approach(self, heading: Line, sequel: AnyQuestion) -> None:
        """A force whose one sentence was an attack goes after a target that is out of reach."""
        under = self.under(heading)
        if not under or self._errand(under[0], sequel):
            return
        *moves, last = under
        alone = len(moves) < 2 and all(line.number == last.number for line in moves)
        if last.closes and alone and not any(line.guards for line in under):
            self._pursue(last, moves[0] if moves else None, sequel)

    def _pursue(self, attack: Line, move: Line | None, act: AnyQuestion, told: str = "") -> None:
        """Give the attack the move that it now needs. Its player was `told` of one already."""
        self.effort += FAILURE
        with suppress(OrderError):
            written = self._parse(move, act) if move else None
            if text := act.pursuit(self._parse(attack, act), written):
                if text != told:
                    reason = f"its target was out of reach, so it was given `{text}`"
                    self.note("changed", move or attack, reason)
                verb = self.language.verb_of(text)
                closing = replace(attack, verb=verb, text=text, closes=False, allowed=False)
                self.lines.insert(self.place(attack), closing)
                if move:
                    self.remove(move)

    def _in_vain(self, heading: Line, sequel: AnyQuestion) -> bool:
        """Skip a heading under which no line could be begun, so that it spends nothing."""
        failures, under = [], self.under(heading)
        self.meet()
        for line in (line for line in under if self.applies(line, sequel)):
            if self.effort > MOST_EFFORT:
                break
            try:
                if line.verb == "stop" or self._take(line, sequel).answer == sequel.default():
                    break
                return False
            except OrderError as error:
                failures.append((line, error))
        needless = heading.implied and under and not any(self.applies(n, sequel) for n in under)
        if needless:
            for line in under:
                guard = next(g for g in line.guards if self.holds(g.condition, sequel) != g.wanted)
                was = "false" if guard.wanted else "true"
                self.note("unneeded", line, f"`{guard.condition}` was {was}")
                self.remove(line)
            self.remove(heading)
        self.meet()
        if failures:
            self.skipped += tuple(n for n in (heading, *under) if n.sent)
            for line, failure in failures:
                self.fail(line, failure)
            self.note("skipped", heading, "it could do nothing that you ordered, and is not spent")
            self.discard(heading)
        return bool(failures or needless)

    def _use(self, line: Line) -> None:
        self.note("done", line)
        if not line.repeat:
            self.remove(line)
