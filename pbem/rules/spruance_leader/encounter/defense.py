"""6.2.4.5 Defending against an attack, and turning its damage into stress."""

from collections.abc import Collection, Iterator
from itertools import combinations
from typing import NamedTuple

from pbem.core.errors import Illegal
from pbem.core.events import Modifier
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.words import Words
from pbem.rules.spruance_leader.actions.costs import is_fast
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.components.cards import GUN, MISSILE, NIXIE, TORPEDO, Numbers
from pbem.rules.spruance_leader.dice import card_roll
from pbem.rules.spruance_leader.events import battle as e
from pbem.rules.spruance_leader.odds import Ways, added, hit_odds, only_if, ways_of
from pbem.rules.spruance_leader.offers import offer
from pbem.rules.spruance_leader.orders.phrases import Phrase
from pbem.rules.spruance_leader.state import State, Step

MEANS = ("shield", "nixie", "commander")


def _keywords(words: Words, what: str, options: tuple[str, ...], *more: str) -> tuple[str, ...]:
    """`none`, or some of the options."""
    found = [words.one_of(what, (*options, "none"))]
    while words:
        found.append(words.one_of(what, (*options, *more)))
    return tuple(found)


def shield(state: State) -> int:
    """2.2.1: the best MD that a Screening ship can lend."""
    ships = [s.name for s in state.warships() if "shield" in state.box.ships[s.name].traits]
    return max((state.defense(name, "md") for name in ships if is_fast(state, name)), default=0)


class Threat(NamedTuple):
    """An enemy's attack, before any defense."""

    ladder: Numbers
    modifiers: tuple[Modifier, ...]
    rounds: int = 1


class Defend(Question[State, tuple[str, ...]]):
    ship: str
    weapon: str
    attacker: str
    threat: Threat

    kind = "defense"
    rule = "6.2.4.5"
    verbs = ("defend",)
    automatic = "the Missile Shield and a Nixie are used, and the commander's actions are not"
    policies = ("[SHIPS] [shield] [nixie] [commander]", "none")

    @property
    def means(self) -> tuple[str, ...]:
        state = self.state
        usable = (
            self.weapon == MISSILE and shield(state) > state.defense(self.ship, "md"),
            self.weapon == TORPEDO and state.rounds(self.ship, NIXIE),
            state.special(f"{self.weapon}-defense") and state.commands_left(),
        )
        return tuple(means for means, can in zip(MEANS, usable, strict=True) if can)

    def prompt(self) -> str:
        return f"{self.ship} is under {self.weapon} attack by {self.attacker}."

    def moot(self) -> bool:
        return not self.means

    def default(self) -> tuple[str, ...]:
        return self.follow(("shield", "nixie"))

    def read(self, order: Phrase) -> tuple[str, ...]:
        for means in order.all("tag"):
            if means not in (*self.means, "none"):
                fix = f"choose from {', '.join(self.means)}"
                raise Illegal(f"`{means}` cannot be used against this attack", self.rule, fix)
        return self.follow(order.all("tag"))

    def spell(self, answer: tuple[str, ...]) -> tuple[str, ...]:
        return (f"defend {' '.join(answer) or 'none'}",)

    def template(self) -> list[str]:
        return list(self.spell(self.means))

    def modifiers(self, means: tuple[str, ...]) -> list[Modifier]:
        state, value = self.state, "md" if self.weapon == MISSILE else "td"
        found = [Modifier(-state.defense(self.ship, value), value.upper(), "6.2.1")]
        if "shield" in means:
            found = [Modifier(-shield(state), "Missile Shield", "2.2.1")]
        if "commander" in means:
            found.append(Modifier(-state.special(f"{self.weapon}-defense"), "commander", "6.2.2"))
        return found

    def ways(self, means: tuple[str, ...]) -> Ways:
        """The hits that the ship takes if it defends by these means."""
        ladder, modifiers, rounds = self.threat
        rolls = [ways_of(ladder, [*modifiers, *self.modifiers(means)])] * rounds
        if "nixie" in means:
            decoy = ways_of(self.state.box.ordnance[NIXIE].attack)
            rolls[0] = only_if(decoy[0], rolls[0])
        return added(rolls)

    def offers(self) -> Iterator[Offer]:
        for count in range(len(self.means), -1, -1):
            for means in combinations(self.means, count):
                odds = (hit_odds(self.ship, self.ways(means)),)
                yield offer(self, means, units=(self.ship,), odds=odds)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[str, ...]:
        return _keywords(words, "a defense", MEANS)

    def follow(self, policy: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(means for means in self.means if means in policy)

    def subjects(self) -> Collection[str]:
        return (self.ship,)


def defend(
    step: Step, ship: str, weapon: str, attacker: str, threat: Threat
) -> tuple[list[Modifier], int]:
    """The modifiers for every round of one attack, and the torpedoes that a Nixie takes."""
    state = step.state
    if weapon == GUN:
        return [], 0
    question = Defend(state, US, ship, weapon, state.label(attacker), threat)
    means = step.ask(question)
    modifiers = question.modifiers(means)
    if "commander" in means:
        step.record(e.Acted(f"coordinate {weapon} defense", commands=1))
    if "nixie" not in means:
        return modifiers, 0
    step.record(e.Expended(ship, NIXIE, 1))
    card, words = state.box.ordnance[NIXIE], ("fails", "takes the torpedo")
    return modifiers, card_roll(step, f"{ship}'s Nixie", "4.1.10", card, "attack", words)


class Absorb(Question[State, str]):
    """Whether damage other than to the hull becomes stress."""

    ship: str
    effect: str
    shock: int  # the counter's own stress

    kind = "damage"
    rule = "2.2.4"
    verbs = ("absorb",)
    automatic = "damage is kept, and not turned into stress"
    policies = ("[SHIPS] [skill] [commander] [safe]  (safe: unless it makes the ship Unfit)",)

    @property
    def means(self) -> dict[str, int]:
        """The stress that each way costs."""
        state = self.state
        at_sea = bool(state.fight or state.squadrons) and state.commands_left()
        ways = {
            "skill": state.skill(self.ship, "Damage Control"),
            "commander": state.special("damage-to-stress") if at_sea else 0,
        }
        return {way: price for way, price in ways.items() if price}

    def prompt(self) -> str:
        return f"{self.ship} can take stress in place of damage ({self.effect})."

    def moot(self) -> bool:
        return not self.means

    def default(self) -> str:
        return ""

    def template(self) -> list[str]:
        return [*self.spell(next(iter(self.means))), "# or: absorb none"]

    def offers(self) -> Iterator[Offer]:
        for way, price in self.means.items():
            status = self.state.status(self.ship, self.shock + price)
            yield offer(self, way, f"{price} more stress, which leaves {self.ship} {status}")
        yield offer(self, "", f"keep the damage ({self.effect})")

    def read(self, order: Phrase) -> str:
        way = order.need("tag")
        if way not in (*self.means, "none"):
            fix = f"use {' or '.join(self.means)}"
            raise Illegal(f"`{way}` cannot be used now", self.rule, fix)
        return way if way in self.means else ""

    def spell(self, answer: str) -> tuple[str, ...]:
        return (f"absorb {answer or 'none'}",)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[str, ...]:
        return _keywords(words, "a way to absorb damage", ("skill", "commander"), "safe")

    def follow(self, policy: tuple[str, ...]) -> str:
        for way in policy:
            if price := self.means.get(way):
                unfit = self.state.status(self.ship, self.shock + price) == "Unfit"
                if not (unfit and "safe" in policy):
                    return way
        return ""

    def subjects(self) -> Collection[str]:
        return (self.ship,)
