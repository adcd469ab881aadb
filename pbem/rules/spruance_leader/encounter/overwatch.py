"""2.2.4 The Overwatch skill."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from pbem.core.errors import Illegal, OrderError
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.words import Words
from pbem.rules.spruance_leader.actions import attacks
from pbem.rules.spruance_leader.actions.action import NO_ACTION, Action
from pbem.rules.spruance_leader.actions.costs import require_able
from pbem.rules.spruance_leader.actions.weapons import most_rounds, reach_of, weapons_against
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.crews import expend
from pbem.rules.spruance_leader.events import battle as e
from pbem.rules.spruance_leader.offers import offer
from pbem.rules.spruance_leader.state import State, Step


class Overwatch(Question[State, Action]):
    """2.2.4: a free attack on a detected enemy that has come into a weapon's reach."""

    shots: list[Action]

    kind = "overwatch"
    rule = "2.2.4"
    verbs = ("overwatch",)
    automatic = "Overwatch is not used"
    policies = ("[SHIPS] 2  (rounds in each attack)",)

    def prompt(self) -> str:
        shot = self.shots[0]
        return f"{self.state.label(shot.target)} has come within the reach of {shot.unit}."

    def default(self) -> Action:
        return NO_ACTION

    def template(self) -> list[str]:
        return [*self.spell(self.shots[0]), "# or: overwatch none"]

    def offers(self) -> Iterator[Offer]:
        for shot in self.shots:
            for rounds in range(most_rounds(self.state, shot.unit, shot.weapon), 0, -1):
                odds = tuple(attacks.odds(self.state, answer := shot._replace(rounds=rounds)))
                yield offer(self, answer, kind="attack", target=shot.target, odds=odds)
        yield offer(self, NO_ACTION)

    def read(self, order: Action) -> Action:
        if "none" in order.tags:
            return NO_ACTION
        shot = next((s for s in self.shots if order.weapon in ("", s.weapon)), None)
        if shot is None:
            raise Illegal(f"it has not just come within the reach of {order.weapon}", self.rule)
        return attacks.choose(self.state, shot._replace(rounds=order.rounds), free=True)

    def spell(self, answer: Action) -> tuple[str, ...]:
        shot = "none" if answer == NO_ACTION else f"{answer.rounds} {answer.weapon}"
        return (f"overwatch {shot}",)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> int:
        return 0 if words.accept("none") else words.number("a number of rounds", 1)

    def follow(self, policy: int) -> Action:
        shot = self.shots[0]
        rounds = min(policy, most_rounds(self.state, shot.unit, shot.weapon))
        return shot._replace(rounds=rounds) if rounds else NO_ACTION

    def subjects(self) -> Collection[str]:
        return (self.shots[0].unit,)


def watch(step: Step, name: str, was: int) -> None:
    """The enemy has just moved from the range that it `was` at."""
    state = step.state
    for ship in state.warships():
        if not state.skill(ship.name, "Overwatch") or ship.name in state.turn.overwatched:
            continue
        shots = []
        for weapon in weapons_against(state, ship.name, state.enemies[name].kind):
            with suppress(OrderError):
                require_able(state, ship.name)
                if was not in reach_of(state, ship.name, weapon):
                    order = Action("fire", ship.name, name, weapon)
                    shots.append(attacks.choose(state, order, free=True))
        if shots and (shot := step.ask(Overwatch(state, US, shots))) != NO_ACTION:
            step.record(e.Watched(ship.name, shot.line))
            attacks.perform(step, shot)
            expend(step, ship.name)
