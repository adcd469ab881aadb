"""7.2 The Interception and Bounce Segments."""

from pbem.core.errors import Illegal
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.air.missions import (
    INTERCEPTION,
    KIND_WORDS,
    MISSIONS,
    contests,
    on_mission,
    send_home,
)
from pbem.rules.fleet.names import Name, among, pick, read_name
from pbem.rules.fleet.questions import answer_offers
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.air.air_combat import fight, wing_of
from pbem.rules.sixth_fleet.state import State

PREY = MISSIONS[1:]  # the boxes that can be bounced
SPREAD = "spread"


def interception_segment(step: Step[State]) -> None:
    for zone, attackers, defenders in contests(step):
        forces = wing_of(attackers, attackers), wing_of(defenders, defenders)
        homeward = fight(step, "interception", f"interception in {zone}", *forces)
        for force, home in zip(forces, homeward, strict=True):
            send_home(step, force.units if home else [])


def read_bounce(words: Words, state: State, side: str) -> tuple[str, Name | None]:
    if words.accept("none"):
        return "", None
    box = words.choose("a mission", KIND_WORDS)
    return box, read_name(words, state, side) if words.accept("with") else None


class Bounce(Question[State, tuple[str, ...]]):
    """The answer is a box and an interceptor, or nothing."""

    zone: str
    bounced: tuple[str, ...]  # the boxes attacked so far

    kind = "bounce"
    rule = "7.2"
    verbs = ("bounce",)
    automatic = "bounce reconnaissance, then coordination, then mining, until each is empty"
    policies = ("first MISSIONS", "only MISSIONS", SPREAD, "never")

    def interceptors(self) -> list[Unit]:
        planes = on_mission(self.state, self.side, INTERCEPTION, self.zone)
        return sorted(planes, key=lambda plane: -plane.printed("anti_air"))

    def boxes(self) -> list[str]:
        enemy = self.state.enemy(self.side)
        return [box for box in PREY if on_mission(self.state, enemy, box, self.zone)]

    def prompt(self) -> str:
        planes = ", ".join(ids(self.interceptors()))
        return f"In {self.zone}, one of {planes} may bounce {' or '.join(self.boxes())}."

    def moot(self) -> bool:
        return not (self.interceptors() and self.boxes())

    def default(self) -> tuple[str, ...]:
        return self.follow(PREY)

    def offers(self) -> list[Offer]:
        return answer_offers(self, *(self.follow((box,)) for box in self.boxes()), ())

    def follow(self, policy: tuple[str, ...]) -> tuple[str, ...]:
        if policy == (SPREAD,):
            policy = tuple(sorted(PREY, key=self.bounced.count))
        box = next((box for box in policy if box in self.boxes()), None)
        return (box, self.interceptors()[0].id) if box and self.interceptors() else ()

    def read(self, order: tuple[str, Name | None]) -> tuple[str, ...]:
        box, name = order
        if box and box not in self.boxes():
            raise Illegal(f"no {box} to bounce", self.rule, f"choose {' or '.join(self.boxes())}")
        if not name:
            return self.follow((box,))
        check = among(ids(self.interceptors()), "an interceptor that can bounce", self.rule)
        return box, pick(self.state, [name], check)[0].id

    def spell(self, answer: tuple[str, ...]) -> tuple[str, ...]:
        return (f"bounce {' with '.join(answer) or 'none'}",)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[str, ...]:
        word = words.one_of("a way to bounce", ("first", "only", SPREAD, "never"))
        if word == SPREAD:
            return (SPREAD,)
        listed: list[str] = []
        while word != "never" and (words or not listed):
            listed.append(words.choose("a mission", KIND_WORDS))
        return (*listed, *PREY) if word == "first" else tuple(listed)

    def subjects(self) -> tuple[str, ...]:
        return ids(self.interceptors())


def bounce_segment(step: Step[State]) -> None:
    state = step.state
    for side in state.sides:  # rulings R46 and R56
        for zone in state.map.zone_names:
            bounced: tuple[str, ...] = ()
            while answer := step.ask(Bounce(state, side, zone, bounced)):
                box, plane = KIND_WORDS[answer[0]], [state.units[answer[1]]]
                bounced += (box,)
                prey = on_mission(state, state.enemy(side), box, zone)
                _, home = fight(
                    step,
                    "cap",
                    f"bounce of {box} in {zone}",
                    wing_of(plane, plane),
                    wing_of(prey, []),
                    spared=lambda loss: loss._replace(steps=0),
                )
                send_home(step, [*plane, *prey] if home else plane)
        send_home(step, on_mission(state, side, INTERCEPTION))
