"""19.2 Nuclear weapons in combat: where they fall, the blast, and nuclear Area AA."""

from collections.abc import Sequence

from pbem.core.errors import Illegal
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.combat.targets import Shot
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.names import Name, among, pick, read_names
from pbem.rules.fleet.questions import answer_offers, keyword_policy, needing
from pbem.rules.fleet.state import ids
from pbem.rules.sixth_fleet.advanced import warheads
from pbem.rules.sixth_fleet.advanced.events import Blasted
from pbem.rules.sixth_fleet.combat import damage
from pbem.rules.sixth_fleet.state import State

AAA_FACTOR = 3


def ground_zeros(yields: Sequence[int], shots: Sequence[Shot]) -> list[str | None]:
    """Each warhead's target: the first named whose points have room for all of its value."""
    room = {shot.target: shot.points for shot in shots}
    found = []
    for points in yields:
        found.append(target := next((id for id in room if room[id] >= points), None))
        if target:
            room[target] -= points
    return found


def require_whole(yields: Sequence[int], shots: Sequence[Shot]) -> None:
    if None in ground_zeros(yields, shots):
        fix = f"give a target room for each of {', '.join(map(str, yields))}"
        raise Illegal("a nuclear weapon's points all go on one target", "19.2, ruling R89", fix)


def blast(step: Step[State], stack: Sequence[str], target: str, result: int) -> None:
    """The stack is as it stood when the targets were named (ruling R89)."""
    spread, place = 2 if len(stack) > 12 else 1 if len(stack) > 3 else 0, stack.index(target)
    near = [id for id in stack[max(place - spread, 0) : place + spread + 1] if id != target]
    if ships := step.state.living(near):
        step.record(Blasted(target, result, ids(ships)))
        for ship in ships:
            damage.suffer(step, ship, result)


def read_warheads(words: Words, state: State, side: str) -> tuple[Name, ...]:
    return () if words.accept("none") else read_names(words, state, side)


class NuclearDefense(Question[State, tuple[str, ...]]):
    ships: Sequence[str]  # those whose Area AA fires
    provoked: bool  # the attack is nuclear

    kind = "warheads"
    rule = "19.2"
    verbs = ("warheads",)
    automatic = "nuclear Area AA is used only against a nuclear attack"
    policies = ("never", "second", "always")

    policy = keyword_policy
    lacks = needing("nuclear")

    def able(self) -> tuple[str, ...]:
        if not passes(warheads.require_release, self.state):
            return ()
        return tuple(id for id in self.ships if warheads.left(self.state, id, "AAA"))

    def prompt(self) -> str:
        first = "" if self.state.first_user else " That would be the first use."
        return f"{', '.join(self.able())} may triple Area AA with nuclear weapons.{first}"

    def moot(self) -> bool:
        return not self.able()

    def default(self) -> tuple[str, ...]:
        return self.able() if self.provoked else ()

    def offers(self) -> list[Offer]:
        return answer_offers(self, (), self.able())

    def read(self, order: tuple[Name, ...]) -> tuple[str, ...]:
        return ids(pick(self.state, order, among(self.able(), "able to fire one", self.rule)))

    def spell(self, answer: tuple[str, ...]) -> tuple[str, ...]:
        return (f"warheads {' '.join(answer) or 'none'}",)

    def follow(self, policy: str) -> tuple[str, ...]:
        fires = policy == "always" or (policy == "second" and self.state.first_user)
        return self.able() if fires else ()

    def refrain(self) -> tuple[str, ...]:
        return ()

    def subjects(self) -> tuple[str, ...]:
        return self.able()
