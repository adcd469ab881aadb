"""Try one side's orders with no real dice and none of the enemy's secrets.

Every die comes up with nothing happening, and the enemy gives its published defaults. So no
refusal, check or suggestion can depend on a roll or on the other side's orders.
"""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, TypeVar

from msgspec import Struct

from pbem.core.errors import Illegal, NoGround, OrderError, Refused, Unable
from pbem.core.events import Plan, Play
from pbem.core.language import Language
from pbem.core.lines import Line
from pbem.core.log.match import Match
from pbem.core.orders.limits import MOST_AT_A_TABLE, TOO_MUCH
from pbem.core.orders.planner import Orphan, Planner, Taken
from pbem.core.play.adjudication import Planned
from pbem.core.questions import AnyQuestion
from pbem.core.step import Wait
from pbem.core.views import Odds

S = TypeVar("S")

HORIZON = 3  # turns past the last one named: far enough for a once-a-day choice to come round


class Doubt(IntEnum):
    NONE = 0
    ENEMY = 1  # the enemy may have moved by now
    ALL = 2  # so may the player's own units


class Reading(Struct):
    """What one line would do."""

    number: int
    text: str
    answers: list[str] = []
    events: list[Play] = []
    odds: list[Odds] = []
    warnings: list[str] = []
    together: list[int] = []  # other lines that its events come from


class Critic(Planner):
    """A planner that tells the errors in the newest order set from mere doubts."""

    def __init__(self, language: Language, plan: Plan, sent: int) -> None:
        super().__init__(language, plan)
        self.sent = sent
        self.doubt = Doubt.NONE
        self.errors: list[OrderError] = []
        self.suspects: list[OrderError] = []
        self.excused: list[tuple[Line, OrderError]] = []  # table talk that asks too much
        self.fruitful = False  # some line of the set would be carried out
        self.readings: dict[int, Reading] = {}
        for line in (line for line in self.lines if line.sent == sent):
            reading = self.readings.setdefault(line.number, Reading(line.number, ""))
            reading.text += f"; {line.text}" if reading.text else line.text
        self.current: Reading | None = None
        self.taken: list[int] = []  # the lines that went into the latest answer
        answers = (line for line in self.lines if not (line.verb == "stop" or line.until))
        self.unread = {line.number for line in answers if line.sent == sent}
        self.failed: list[Line] = []
        self._failed_level = 0  # later lines of that level may be wrong only in consequence
        self._failed_verbs: set[str] = set()  # routine orders, on which later phases may rest
        self._opening = False  # the choice in hand is the first, so that no line comes before it
        self._begun = False

    def answer(self, question: AnyQuestion, turn: int) -> Any | None:
        self._opening, self._begun = question.several and not self._begun, True
        found = super().answer(question, turn)
        self._opening = False
        return found

    def note(self, fate: str, line: Line, reason: str = "") -> None:
        reading = self.readings.get(line.number) if line.sent == self.sent else None
        if fate == "done":
            self.current = reading
            if reading:
                reading.together = [number for number in self.taken if number != line.number]
                self.taken.append(line.number)
                self.fruitful |= not line.implied
            if 0 < self.language.level(line.verb) < self._failed_level:
                self._failed_level = 0
        if reading is None or line.rider:
            return
        self.unread.discard(line.number)
        if fate == "dropped" and self.is_reaction(line):
            self._refuse(line, Illegal(reason, fix="to answer ahead of time, use `standing`"))
        elif fate == "unneeded":
            warning = f"not tried: as things stand {reason}"
            reading.warnings += [] if warning in reading.warnings else [warning]
        elif fate == "changed":
            reading.warnings.append(f"as things stand {reason}")
        elif fate in ("dropped", "skipped") and not line.implied:
            reading.warnings.append(f"would not be carried out as things stand: {reason}")

    def fail(self, line: Line, error: OrderError) -> None:
        if line.loose and isinstance(error, Unable):
            self.excused += [(line, error)] if self._certain(error) else []
        elif self._certain(error) and not self._follows_on(line, error):
            self._refuse(line, error)
            if not self.is_sequenced(line):
                self._failed_verbs.add(line.verb)
        elif self._certain(error) and isinstance(error, NoGround) and line.sent == self.sent:
            self.suspects.append(error.at(line.number, line.text))
        self._failed_level = self.language.level(line.verb)
        self.failed.append(line)
        self.note("skipped", line, error.finding if line.loose else error.reason)
        self.discard(line)

    def may_bend(self, line: Line, error: OrderError) -> bool:
        return line.loose or not self._certain(error)

    def conclude(self) -> None:
        """A set of which nothing can be done is refused, so that it costs no segment."""
        self.drop_reactions()
        for number in self.unread:
            self.readings[number].warnings.append("no choice that it answers is in sight")
        for line, error in () if self.fruitful or self.errors else self.excused:
            if not line.unsure:
                self._refuse(line, error)

    def _take(self, line: Line, question: AnyQuestion, so_far: Any = None) -> Taken:
        taken = super()._take(line, question, so_far)
        if line.sent == self.sent and (reading := self.readings.get(line.number)):
            caveats = question.caveats(taken.order, taken.answer)
            reading.warnings += [each for each in caveats if each not in reading.warnings]
        return taken

    def tire(self, line: Line) -> None:
        self._refuse(line, Illegal(TOO_MUCH, fix="send the orders from here on later"))
        super().tire(line)

    def _certain(self, error: OrderError) -> bool:
        """Whether nothing that happens in between could mend it."""
        return self.doubt < (Doubt.ENEMY if isinstance(error, NoGround) else Doubt.ALL)

    def _follows_on(self, line: Line, error: OrderError) -> bool:
        """Whether it may be wrong only because an earlier line is."""
        shaky = line.unsure or bool(self._failed_verbs - {line.verb})
        if isinstance(error, NoGround):
            return (shaky or bool(self._failed_level)) and not self._opening
        return shaky and (isinstance(error, Orphan) or not self.is_sequenced(line))

    def _refuse(self, line: Line, error: OrderError) -> None:
        if line.sent == self.sent and all(known.line != line.number for known in self.errors):
            self.errors.append(error.at(line.number, line.text))


class Rehearsal(Planned[S]):
    def __init__(self, match: Match[S], plan: Plan, sent: int, with_odds: bool = False) -> None:
        language = match.game.language
        self.critic = Critic(language, plan, sent)
        planners = {side: Planner(language, Plan(side)) for side in match.created.sides}
        super().__init__(match.game, match.state, planners | {plan.side: self.critic}, 0)
        self.match, self.rehearser, self.with_odds = match, plan.side, with_odds
        self.dice = 0  # that would have been rolled
        self.horizon = max([match.turn, *(line.turn for line in plan.lines)]) + HORIZON

    def run(self) -> Critic:
        critic = self.critic
        try:
            self.resume(self.match.base, self.match.tail)
            while (
                self.unfinished() and not self.over and self.game.turn(self.state) <= self.horizon
            ):
                critic.current = None
                self.game.step(self)
        except Wait:
            pass
        critic.conclude()
        return critic

    def unfinished(self) -> bool:
        return bool(self.critic.unread or any(not line.repeat for line in self.critic.lines))

    def answer(self, question: AnyQuestion) -> Any:
        own, before = question.side == self.rehearser, self.critic.current
        if own and not self.game.language.answering(question).reaction:
            self.critic.current = None
        self.critic.taken = []
        found = super().answer(question)
        if found is None:
            if self.game.language.answering(question).level:
                self.critic.doubt = max(self.critic.doubt, Doubt.ALL if own else Doubt.ENEMY)
            return question.default()
        if own and (reading := self.critic.current) and not question.several:
            reading.answers += question.spell(found)
        elif own and question.winds_up:
            self.critic.current = before
        return found

    def write(self, event: Play) -> None:
        if self.critic.current:
            self.critic.current.events.append(event)

    def die(self, sides: int, lowest: int) -> None:
        self.dice += 1
        if self.match.created.free and self.dice > MOST_AT_A_TABLE:
            raise Refused(
                f"the limit is {MOST_AT_A_TABLE} dice in one message; send the rest apart"
            )

    def presume(self, question: AnyQuestion) -> Any:
        standing = self.planners[question.side].standing
        found = Planner(self.game.language, Plan(question.side, standing=standing)).answer(
            question, 0
        )
        return question.default() if found is None else found

    def forestall(self) -> None:
        if not self.tail:
            self.critic.doubt = max(self.critic.doubt, Doubt.ENEMY)

    def unsettle(self, enemy_only: bool = False) -> None:
        if not self.tail:  # the dice of the log are known
            self.critic.doubt = max(self.critic.doubt, Doubt.ENEMY if enemy_only else Doubt.ALL)

    def preview(self, odds: Callable[[], Sequence[Odds]]) -> None:
        if self.with_odds and self.critic.current and not self.tail:
            self.critic.current.odds += odds()
