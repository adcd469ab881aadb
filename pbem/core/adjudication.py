"""Play on from the log, with the sides' orders and real dice, until someone must be asked."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from pbem.core import dice
from pbem.core import events as e
from pbem.core.game import Game, clone
from pbem.core.match import Match
from pbem.core.planner import Planner
from pbem.core.questions import AnyQuestion
from pbem.core.step import WORD, Step, Wait

S = TypeVar("S")


def planner_of(match: Match[Any], side: str, strict: bool = False) -> Planner:
    planner = Planner(match.game.language, replace(match.ledger.plan(side), notes=()), strict)
    planner.event = len(match.events)
    return planner


def commit_dice(match: Match[Any], secret: bytes, reason: str) -> None:
    seed = dice.chain_seed(secret, match.ledger.chains + 1)
    match.append(e.DiceCommitted(dice.hashed(seed, dice.LINKS).hex(), dice.LINKS, reason))


class Planned(Step[S]):
    """A step whose answers come from the sides' plans."""

    def __init__(self, game: Game[S], state: S, planners: Mapping[str, Planner], last: int) -> None:
        super().__init__(game, state)
        self.planners, self.last = planners, last

    def answer(self, question: AnyQuestion) -> Any | None:
        return self.planners[question.side].answer(question, self.game.turn(self.state))

    def expire(self, reason: str) -> None:
        for planner in () if self.tail else self.planners.values():
            planner.drop(planner.is_sequenced, reason, "unneeded")
            planner.held = False

    def pass_over(self, question: AnyQuestion) -> None:
        self.planners[question.side].pass_over(question, self.game.turn(self.state))

    def answers(self, questions: Sequence[AnyQuestion]) -> list[Any]:
        in_sequence = self.game.language.level(questions[0].verbs[0])
        for planner in self.planners.values():
            planner.event = self.last
            if in_sequence:
                planner.drop(planner.is_reaction, "nothing asked for it")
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
            if question.lapses and answer != question.default():
                for side in self.planners.keys() - {question.side}:
                    self.planners[side].stale = True
        return found


class Adjudication(Planned[S]):
    def __init__(self, match: Match[S], secret: bytes, planners: Mapping[str, Planner]) -> None:
        super().__init__(match.game, match.state, planners, len(match.events))
        self.match, self.secret = match, secret
        self.keyed = False

    def run(self) -> dict[str, str]:
        """Play as far as possible, and say who then owes what."""
        match = self.match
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
        match.append(e.StepBegan(self.game.rules))
        self.last = match.step_start = len(match.events)
        match.base, match.tail = clone(self.state), []

    def restart(self, reason: str) -> None:
        self.match.append(e.Voided(self.match.step_start, reason))
        self.match.void.update(
            number
            for number, event in enumerate(self.match.events, 1)
            if number >= self.match.step_start and isinstance(event, e.Play)
        )
        self.state = self.match.base
        self.begin()

    def write(self, event: e.Play) -> None:
        self.match.append(event)
        self.match.tail.append(event)
        self.last = len(self.match.events)

    def die(self, sides: int, lowest: int) -> tuple[int, int, bool]:
        ledger = self.match.ledger
        assert ledger.commitment
        if not self.keyed:
            if ledger.depth == ledger.commitment.links:
                commit_dice(self.match, self.secret, "exhausted")
            if ledger.wordless:
                raise Wait(dict.fromkeys(ledger.wordless, WORD))
            depth = ledger.depth + 1
            seed = dice.chain_seed(self.secret, ledger.chains)
            key = dice.hashed(seed, ledger.commitment.links - depth)
            self.match.append(e.KeyRevealed(key.hex(), depth))
            self.keyed = True
        number = ledger.rolls + 1
        return number, ledger.face(number, sides, lowest), False
