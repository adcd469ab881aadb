"""A side's choices with their offers, as they stand after some order lines."""

from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pbem.core.errors import OrderError, OrdersRefused
from pbem.core.events import Plan
from pbem.core.log.match import Match
from pbem.core.offers import Choice, Offer
from pbem.core.orders.reader import read_orders
from pbem.core.play.adjudication import planner_of, take_in
from pbem.core.play.rehearsal import Rehearsal
from pbem.core.questions import AnyQuestion
from pbem.core.step import Wait

S = TypeVar("S")


def choices(
    match: Match[Any],
    side: str,
    given: str = "",
    *,
    moves: bool = True,
    odds: bool = True,
    depth: int = 2,
    few: bool = False,
) -> list[Choice]:
    """What the side could order below the lines `given`, as far as its next segment.

    `depth` is how far offers lead on: 2 gives a segment's forces and what each could then do.
    With `few`, a question that is slow to make all its offers makes only some, and below any lines
    only the next choice is given.
    Raises `OrdersRefused` if the lines given would be refused.
    """
    return _Survey(match, side, moves, odds, few).choices(given, depth)


def within(
    match: Match[Any], side: str, given: str, level: int, *, moves: bool = True, odds: bool = True
) -> Choice | None:
    """Only the next choice in sequence below the lines, if it is of that level. It is quick.

    The lines are not checked.
    """
    survey = _Survey(match, side, moves, odds, few=False)
    found = survey.within(given, level)
    return survey.filled(given, found[0], 0) if found else None


class _Survey(Struct):
    match: Match[Any]
    side: str
    moves: bool
    odds: bool
    few: bool

    def choices(self, given: str, depth: int) -> list[Choice]:
        scout = _Scout(self.match, *self._plan(given), self.moves, self.few)
        scout.just_one = self.few and bool(given)
        if errors := scout.run().errors:
            raise OrdersRefused(errors)
        return [self.filled(given, choice, depth) for choice in scout.found]

    def within(self, given: str, level: int) -> list[Choice]:
        scout = _Scout(self.match, *self._plan(given), self.moves, self.few, only=level)
        scout.run()
        return scout.found

    def filled(self, given: str, choice: Choice, depth: int) -> Choice:
        return replace(choice, offers=tuple(self._filled(given, o, depth) for o in choice.offers))

    def _filled(self, given: str, offer: Offer, depth: int) -> Offer:
        text = f"{given}\n{offer.text}"
        if offer.kind in ("segment", "force") and depth and not offer.then:
            found = self.within(text, _level(self.match, offer) + 1)
            then = (o for choice in found for o in choice.offers)
            return replace(offer, then=tuple(self._filled(text, o, depth - 1) for o in then))
        if offer.kind == "attack" and self.odds and not offer.odds:
            first = len(given.split("\n")) + 1
            readings = Rehearsal(self.match, *self._plan(text), with_odds=True).run().readings
            odds = (each for r in readings.values() if r.number >= first for each in r.odds)
            return replace(offer, odds=tuple(odds))
        return offer

    def _plan(self, text: str) -> tuple[Plan, int]:
        match = self.match
        orders = read_orders(text, match.game.language, match.state, self.side, match.turn)
        planner = planner_of(match, self.side)
        planner.lines = [line for line in planner.lines if not planner.is_sequenced(line)]
        sent = take_in(match, planner, orders)
        if orders.errors:
            raise OrdersRefused(orders.errors)
        return planner.plan(), sent


def _level(match: Match[Any], offer: Offer) -> int:
    language = match.game.language
    return language.level(language.verb_of(offer.lines[-1]))


class _Scout(Rehearsal[S]):
    """Gathers the side's choices. With `only`, just the next one in sequence, if of that level."""

    def __init__(
        self, match: Match[S], plan: Plan, sent: int, moves: bool, few: bool, only: int = 0
    ) -> None:
        super().__init__(match, plan, sent)
        self.moves, self.few, self.only = moves, few, only
        self.found: list[Choice] = []
        self.just_one = False
        self.acting = False  # a line in sequence is being carried out, within a segment
        self.idle_in = 0  # the turn in which it had a segment with nothing to do
        self.opening = plan.side in match.questions
        self.first = True  # none of its choices has yet been left to the default

    def unfinished(self) -> bool:
        return True

    def unsettle(self, enemy_only: bool = False) -> None:
        # The rest hangs on a die or a card, unless it is only another force's turn to act.
        if not (self.tail or self.critic.unread or self.acting):
            raise Wait({})
        super().unsettle(enemy_only)

    def answer(self, question: AnyQuestion) -> Any:
        if question.side != self.rehearser:
            return super().answer(question)
        opening, self.opening = self.opening, False
        verb, critic = self.game.language.answering(question), self.critic
        given = [line for line in critic.lines if line.sent == critic.sent and not line.rider]
        if verb.level:
            ordered = any(map(critic.is_sequenced, given))
            self.acting = ordered and verb.level > 1
            if ordered:
                return super().answer(question)
            if self.idle_in and self.idle_in < self.game.turn(self.state):
                raise Wait({})  # A line for this choice would be tried on that earlier one.
            if verb.level == 1 and question.idle() and not opening:
                self.idle_in = self.game.turn(self.state)
            if self.only:
                if verb.level == self.only:
                    self._note(question, None)
                raise Wait({})
            if opening or not question.idle():
                self._note(question, None)
                if not question.lapses:
                    raise Wait({})
            return question.default()
        answer = super().answer(question)
        ordered = any(line.verb in (*question.verbs, "pass") for line in given)
        in_sight = opening or not (verb.reaction or question.idle())
        if in_sight and not self.only and (question.several or not ordered):
            self._note(question, answer if ordered else None)
        return answer

    def _note(self, question: AnyQuestion, so_far: Any) -> None:
        if any(choice.kind == question.kind for choice in self.found):
            return
        if so_far is None:
            offered = question.few_offers() if self.few else question.offers()
        else:
            offered = question.offers_after(so_far)
        offers = [*offered, *(question.moves() if self.moves else ())]
        if so_far is not None:
            offers = list(self._fitting(question, offers, so_far))
        now, self.first = self.first and self.rehearser in self.match.ledger.waiting, False
        self.found.append(
            Choice(
                question.kind,
                question.rule,
                question.prompt(),
                now,
                question.several,
                tuple(offers),
            )
        )
        if self.just_one:
            raise Wait({})

    def _fitting(self, question: AnyQuestion, offers: list[Offer], so_far: Any) -> Iterator[Offer]:
        """Those that add something to an answer that has been begun."""
        for offer in offers:
            answer = so_far
            try:
                for text in offer.lines:
                    order = self.game.language.parse(text, question.state, question.side)
                    answer = question.take(order, answer)
            except OrderError:
                continue
            if answer != so_far:
                yield offer
