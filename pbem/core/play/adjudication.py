"""Play on from the log, with the sides' orders and real dice, until someone must be asked."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import Any, TypeVar

from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.events import Change
from pbem.core.game import Game
from pbem.core.lines import Line
from pbem.core.log import dice
from pbem.core.log.match import Match, carried_over
from pbem.core.orders.intake import receive
from pbem.core.orders.order_set import OrderSet
from pbem.core.orders.planner import Planner
from pbem.core.questions import AnyQuestion
from pbem.core.state import clone
from pbem.core.step import WORD, Step, Wait
from pbem.core.words import split

S = TypeVar("S")


def planner_of(match: Match[Any], side: str, strict: bool = False) -> Planner:
    planner = Planner(match.game.language, replace(match.ledger.plan(side), notes=()), strict)
    planner.event = len(match.events)
    return planner


def take_in(match: Match[Any], planner: Planner, orders: OrderSet) -> int:
    """Join an order set that is about to be logged to its side's plan. Gives its event number."""
    side, sent = planner.side, len(match.events) + 2  # after the notice of its arrival
    if allowed := match.ledger.allowed.get(side):
        for index, line in enumerate(orders.lines):
            if _is_order(allowed, line):
                orders.lines[index] = replace(line, allowed=True)
                break
    owed = side in match.ledger.waiting
    receive(planner, orders, match.state, match.questions.get(side), owed, sent)
    if any(line.allowed for line in orders.lines):
        planner.end_leave(lambda line: line.sent == sent, "you sent the allowed order again")
    return sent


def _is_order(text: str, line: Line) -> bool:
    return split(line.text.casefold()) == split(text.casefold()) and not line.repeat


def _news(match: Match[Any]) -> list[e.Event]:
    """The events of the open adjudication, the latest first."""
    return [*takewhile(lambda ev: not isinstance(ev, e.Adjudicated), reversed(match.events))]


def _unheard(match: Match[Any]) -> dict[str, str]:
    """What each side was asked, unless this input has its orders or can change the question."""
    news = _news(match)
    if any(isinstance(event, e.Ruled | e.RulesChanged) for event in news):
        return {}
    ledger = match.ledger
    arrivals = (event for event in news if isinstance(event, e.OrdersArrived))
    # A playing host knows the dice of an old word, so mere press from its opponent does not count.
    heard = {each.side for each in arrivals if each.word or each.side not in ledger.opponents}
    return {side: kind for side, kind in ledger.waiting.items() if side not in heard}


class Planned(Step[S]):
    """A step whose answers come from the sides' plans."""

    def __init__(self, game: Game[S], state: S, planners: Mapping[str, Planner], last: int) -> None:
        super().__init__(game, state)
        self.planners, self.last = planners, last

    def answer(self, question: AnyQuestion) -> Any | None:
        return self.planners[question.side].answer(question, self.game.turn(self.state))

    def ordered_at(self, questions: Sequence[AnyQuestion]) -> tuple[int, int] | None:
        firsts = [self.planners[question.side].ordered_at(question) for question in questions]
        return max(filter(None, firsts)) if all(firsts) else None

    def expire(self, reason: str) -> None:
        if not self.tail:
            for planner in self.planners.values():
                planner.drop(planner.is_sequenced, reason, "unneeded")
                planner.held = False

    def lapse(self, reason: str, until: Collection[str], only: Collection[str] = ()) -> None:
        for planner in () if self.tail or self.carried else self.planners.values():
            above = takewhile(lambda line: line.verb not in until, planner.lines)
            stale = [line for line in above if not (line.repeat or line.turn)]
            stale = [line for line in stale if line.verb in only or not only]
            planner.drop(stale.__contains__, reason, "unneeded")

    def ended(self, side: str, reason: str) -> None:
        self.planners[side].orphaned = reason

    def acted(self, side: str) -> None:
        if not self.tail:
            for other in self.planners.keys() - {side}:
                self.planners[other].stale = True

    def pass_over(self, question: AnyQuestion) -> None:
        self.planners[question.side].pass_over(question, self.game.turn(self.state))

    def answers(self, questions: Sequence[AnyQuestion]) -> list[Any]:
        in_sequence = self.game.language.answering(questions[0]).level
        for planner in self.planners.values():
            planner.event, planner.waived = self.last, False
            if in_sequence:
                planner.drop_reactions()
        before = [self.planners[q.side].plan() for q in questions] if len(questions) > 1 else []
        found = [self.answer(question) for question in questions]
        owed = {
            q.side: q.kind for q, answer in zip(questions, found, strict=True) if answer is None
        }
        if owed:
            for plan in before:
                if plan.side not in owed:  # its answer stays sealed, and can be replaced
                    self.planners[plan.side].restore(plan)
            raise Wait(owed, questions)
        for question, answer in zip(questions, found, strict=True):
            if self.planners[question.side].waived:
                self.allowed.add(question.side)
            if question.about_enemy:
                for other in self.planners.keys() - {question.side}:
                    self.planners[other].wake("your units were attacked")
            if question.lapses and answer != question.default():
                self.acted(question.side)
        return found


class Adjudication(Planned[S]):
    def __init__(
        self, match: Match[S], chains: dice.Chains, planners: Mapping[str, Planner]
    ) -> None:
        super().__init__(match.game, match.state, planners, len(match.events))
        self.match, self.chains = match, chains
        self.began = len(match.events)
        self.keyed = False
        self.unheard = _unheard(match)

    def run(self) -> dict[str, str]:
        """Play as far as possible, and say who then owes what."""
        match = self.match
        for ruling in (event.ruling for event in _news(match) if isinstance(event, e.Ruled)):
            if ruling.what == "allow":
                reason = "a ruling allows another order in its place"
                self.planners[ruling.side].end_leave(partial(_is_order, ruling.text), reason)
        if match.ledger.reopened:
            self.carried.extend(carried_over(match.events, match.ledger))
            for planner in self.planners.values():
                planner.drop(lambda line: not line.repeat, "a ruling reopened play")
                planner.held = True
        try:
            if match.step_start and not match.over:
                self.resume(match.base, match.tail)
            while not match.over:
                self.begin()
                self.game.step(self)
        except Wait as wait:
            return wait.owed
        finally:
            match.state = self.state
        return {}

    def begin(self) -> None:
        match = self.match
        match.append(e.StepBegan(match.game.rules))
        self.last = match.step_start = len(match.events)
        match.base, match.tail = clone(self.state), []

    def restart(self, reason: str, base: S, tail: Sequence[e.Play | Change]) -> None:
        super().restart(reason, base, tail)
        self.match.append(e.Voided(self.match.step_start, reason))
        self.begin()

    def expire(self, reason: str) -> None:
        if not self.carried:
            super().expire(reason)

    def write(self, event: e.Play) -> None:
        self.match.append(event)
        self.match.tail.append(event)
        self.last = len(self.match.events)

    def answer(self, question: AnyQuestion) -> Any | None:
        """Old orders that ran out of steps would answer now, and roll dice that the host knows."""
        if self.last == self.began and self.unheard.get(question.side) == question.kind:
            return None
        return super().answer(question)

    def answers(self, questions: Sequence[AnyQuestion]) -> list[Any]:
        ledger = self.match.ledger
        own = [q for q in questions if q.side == ledger.created.host_plays]
        theirs = {q.side: q for q in questions if q.side in ledger.opponents and not q.idle()}
        if not (own and theirs):
            return super().answers(questions)
        # A playing host can read whatever it stores, so it seals its choice first.
        owed = {side: question.kind for side, question in theirs.items()}
        if self.last == self.began and ledger.waiting == owed:
            return self._without_standing_orders(theirs, questions)
        for side, question in theirs.items():
            self._drop_early(self.planners[side], question.verbs)
        planner = self.planners[own[0].side]
        plan = planner.plan()
        if self.answer(own[0]) is None:
            raise Wait({own[0].side: own[0].kind}, questions)
        planner.restore(plan)
        raise Wait(owed, questions)

    def _drop_early(self, planner: Planner, verbs: Collection[str]) -> None:
        reason = "the host, who could have read it, chooses first; you will be asked"
        planner.drop(lambda line: line.verb in verbs, reason)

    def _without_standing_orders(
        self, sides: Collection[str], questions: Sequence[AnyQuestion]
    ) -> list[Any]:
        before = {side: self.planners[side].strict for side in sides}
        try:
            for side in sides:
                self.planners[side].strict = True
            return super().answers(questions)
        finally:
            for side, strict in before.items():
                self.planners[side].strict = strict

    def die(self, sides: int, lowest: int) -> tuple[int, int, bool]:
        ledger = self.match.ledger
        assert ledger.commitment
        if not self.keyed:
            if ledger.depth == ledger.commitment.links:
                self.recommit()
            if ledger.wordless:
                raise Wait(dict.fromkeys(ledger.wordless, WORD))
            self.reveal(ledger.depth + 1, ledger.commitment.links)
            self.keyed = True
        number = ledger.rolls + 1
        return number, ledger.face(number, sides, lowest), False

    def recommit(self) -> None:
        self.match.commit_dice(self.chains, "exhausted")

    def reveal(self, depth: int, links: int) -> None:
        key = self.chains.link(self.match.ledger.chains, depth, links)
        self.match.append(e.KeyRevealed(key, depth))
