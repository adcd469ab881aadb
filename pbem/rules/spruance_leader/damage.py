"""6.2.4.5 Defending against an attack, damage, sinking and rescue."""

from collections.abc import Collection
from dataclasses import dataclass

from pbem.core.errors import Illegal, OrderError
from pbem.core.events import Modifier
from pbem.core.questions import Question
from pbem.core.words import Words
from pbem.rules.spruance_leader import battle_events as e
from pbem.rules.spruance_leader.box import US
from pbem.rules.spruance_leader.cards import GUN, NIXIE, DamageCounter
from pbem.rules.spruance_leader.crews import expend, learn, stress
from pbem.rules.spruance_leader.deeds import commands_left, is_fast, require_able
from pbem.rules.spruance_leader.dice import Table, draw, ladder_roll
from pbem.rules.spruance_leader.events import CommandGiven, Deployed
from pbem.rules.spruance_leader.formation import vacancy
from pbem.rules.spruance_leader.phrases import Phrase
from pbem.rules.spruance_leader.state import PROTECTED, Harm, State

MISSILE, TORPEDO = "missile", "torpedo"
MEANS = ("shield", "nixie", "commander")
NO_RESCUE_STRESS = 2


def shield(state: State) -> int:
    """2.2.1: the best MD that a Screening ship can lend."""
    ships = [s.name for s in state.warships() if "shield" in state.box.ships[s.name].traits]
    return max((state.defense(name, "md") for name in ships if is_fast(state, name)), default=0)


@dataclass
class Defend(Question[State, tuple[str, ...]]):
    ship: str
    weapon: str
    attacker: str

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
            state.special(f"{self.weapon}-defense") and commands_left(state),
        )
        return tuple(means for means, can in zip(MEANS, usable, strict=True) if can)

    def prompt(self) -> str:
        return f"{self.ship} is under {self.weapon} attack by {self.attacker}."

    def moot(self) -> bool:
        return not self.means

    def default(self) -> tuple[str, ...]:
        return self.follow(MEANS[:2])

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

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[str, ...]:
        means = [words.one_of("a defense", (*MEANS, "none"))]
        while words:
            means.append(words.one_of("a defense", MEANS))
        return tuple(means)

    def follow(self, policy: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(means for means in self.means if means in policy)

    def subjects(self) -> Collection[str]:
        return (self.ship,)


def defend(step: Table, ship: str, weapon: str, attacker: str) -> tuple[list[Modifier], bool]:
    """The modifiers for every round of one attack, and whether a Nixie took one torpedo."""
    state = step.state
    if weapon == GUN:
        return [], False
    means = step.ask(Defend(state, US, ship, weapon, state.label(attacker)))
    value = "md" if weapon == MISSILE else "td"
    modifiers = [Modifier(-state.defense(ship, value), value.upper(), "6.2.1")]
    if "shield" in means:
        modifiers = [Modifier(-shield(state), "Missile Shield", "2.2.1")]
    if "commander" in means:
        modifiers.append(Modifier(-state.special(f"{weapon}-defense"), "commander", "6.2.2"))
        step.record(e.Acted(f"coordinate {weapon} defense", commands=1))
    if "nixie" not in means:
        return modifiers, False
    step.record(e.Expended(ship, NIXIE, 1))
    card, words = state.box.ordnance[NIXIE], ("fails", "takes the torpedo")
    took = ladder_roll(
        step, f"{ship}'s Nixie", "4.1.10", card.attack, words, (), card.source("attack")
    )
    return modifiers, bool(took)


@dataclass
class Absorb(Question[State, str]):
    """Whether damage other than to the hull becomes stress."""

    ship: str
    effect: str

    kind = "damage"
    rule = "2.2.4"
    verbs = ("absorb",)
    automatic = "Damage Control is used, and the commander's action is not"
    policies = ("[SHIPS] skill|commander|none",)

    @property
    def means(self) -> dict[str, int]:
        """The stress that each way costs."""
        state = self.state
        at_sea = bool(state.fight or state.squadrons) and commands_left(state)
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
        return "skill" if "skill" in self.means else ""

    def read(self, order: Phrase) -> str:
        way = order.need("tag")
        if way not in (*self.means, "none"):
            raise Illegal(
                f"`{way}` cannot be used now", self.rule, f"use {' or '.join(self.means)}"
            )
        return self.follow(way)

    def spell(self, answer: str) -> tuple[str, ...]:
        return (f"absorb {answer or 'none'}",)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> str:
        return words.one_of("a way to absorb damage", ("skill", "commander", "none"))

    def follow(self, policy: str) -> str:
        return "" if policy == "none" else policy if policy in self.means else self.default()

    def subjects(self) -> Collection[str]:
        return (self.ship,)


def _face(counter: DamageCounter, face: str) -> tuple[int, int, str, bool]:
    stress, hull, effect, repairable = (
        getattr(counter, f"{face}_{part}") for part in ("stress", "hull", "effect", "repairable")
    )
    return stress, hull, effect, repairable


def suffer(step: Table, name: str, weapon: str, hits: int, by: str) -> None:
    """Draw a counter for each hit. Only those with a lasting effect stay out of the cup."""
    state, face = step.state, MISSILE if weapon == MISSILE else TORPEDO

    def words(counter: DamageCounter) -> str:
        stress, hull, effect, _ = _face(counter, face)
        parts = (f"{stress} stress" * bool(stress), f"{hull} hull" * bool(hull), effect)
        return ", ".join(filter(None, parts)) or "no effect"

    out = [harm.counter for ship in state.ships.values() for harm in ship.damage]
    for _ in range(hits):
        cup = [c for c in state.box.damage.values() for _ in range(c.count - out.count(c.name))]
        if not cup or state.ships[name].gone:
            return
        counter = draw(step, f"a {face} damage counter for {name}", "6.2.4.5", cup, words)
        out.append(counter.name)
        _apply(step, name, counter, face, by)


def _apply(step: Table, name: str, counter: DamageCounter, face: str, by: str) -> None:
    state = step.state
    shock, hull, effect, repairable = _face(counter, face)
    ship = state.ships[name]
    hull += ship.hull
    sunk = effect == "destroyed" or hull >= state.hull(ship)
    harm = Harm(counter.name, effect, repairable) if effect and not (sunk or ship.support) else None
    if harm and (way := step.ask(question := Absorb(state, US, name, effect))):
        shock, harm = shock + question.means[way], None
        if way == "commander":
            step.record(e.Acted("replace damage with stress", commands=1))
        else:
            expend(step, name)
    step.record(e.Damaged(name, by, hull, state.hull(ship), harm))
    if sunk:
        sink(step, name)
        return
    stress(step, name, shock, "damage")
    if face == MISSILE and (xp := shock * state.skill(name, "Brave")):
        learn(step, name, xp, "Brave")
        expend(step, name)


@dataclass
class Succession(Question[State, str]):
    kind = "succession"
    rule = "6.2.4.5"
    verbs = ("flag",)
    automatic = "the ship in the lowest position becomes the flagship"

    def prompt(self) -> str:
        return "The flagship is sunk. Name another."

    def moot(self) -> bool:
        return len(self.state.warships()) == 1

    def default(self) -> str:
        return self.state.warships()[0].name

    def read(self, order: Phrase) -> str:
        if order.need("ship") not in (ship.name for ship in self.state.warships()):
            raise Illegal(f"{order.need('ship')} is not in the task force", self.rule)
        return order.need("ship")

    def spell(self, answer: str) -> tuple[str, ...]:
        return (f"flag {answer}",)


def lose(step: Table, name: str, how: str) -> None:
    """A ship takes its helicopter with it."""
    step.record(e.Lost(name, how))
    for helicopter in list(step.state.helicopters.values()):
        if helicopter.host == name and not helicopter.gone:
            step.record(e.Lost(helicopter.name, "lost"))


def sink(step: Table, name: str) -> None:
    state = step.state
    lose(step, name, "sunk")
    if name != state.flagship:
        return
    step.record(e.Lost(state.commander, "killed"))
    unused = [officer for officer in state.box.officers if officer not in state.commanders]
    # With every card in use, a dead commander's card stands for a new Newbie.
    unused = unused or [officer.name for officer in state.commanders.values() if officer.gone]
    step.record(e.Succeeded(draw(step, "a new commander", "6.2.4.5", unused)))
    if state.warships():
        step.record(CommandGiven(state.commander, step.ask(Succession(state, US))))


@dataclass
class Rescue(Question[State, str]):
    sunk: str

    kind = "rescue"
    rule = "6.2.4.5"
    verbs = ("rescue",)
    policies = ("none",)

    def check(self, name: str) -> str:
        require_able(self.state, name)
        if not vacancy(self.state, PROTECTED):
            raise Illegal("the Protected Force is full", "4.1.6")
        return name

    @property
    def able(self) -> list[str]:
        found = []
        for ship in self.state.warships():
            try:
                found.append(self.check(ship.name))
            except OrderError:
                continue
        return found

    def prompt(self) -> str:
        return (
            f"Which ship leaves the fight to rescue the crew of {self.sunk}? If none does,"
            f" every ship takes {NO_RESCUE_STRESS} stress."
        )

    def moot(self) -> bool:
        return not self.able

    def default(self) -> str:
        """The ship with least ordnance left, but not the flagship."""
        state = self.state

        def rounds(name: str) -> int:
            return sum(state.rounds(name, weapon) for weapon in state.box.ordnance)

        return min((name for name in self.able if name != state.flagship), key=rounds, default="")

    def read(self, order: Phrase) -> str:
        return "" if order.all("tag") else self.check(order.need("ship"))

    def spell(self, answer: str) -> tuple[str, ...]:
        return (f"rescue with {answer}" if answer else "rescue none",)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> str:
        return words.one_of("a standing order for rescue", ["none"])

    def follow(self, policy: str) -> str:
        return ""


def rescue(step: Table) -> None:
    """At the start of the turn after a sinking."""
    state = step.state
    for sunk in list(state.unrescued):
        name = step.ask(Rescue(state, US, sunk))
        step.record(e.CrewSettled(sunk, name))
        if name:
            step.record(Deployed({name: vacancy(state, PROTECTED)}, "rescue"))
        for ship in () if name else state.warships():
            stress(step, ship.name, NO_RESCUE_STRESS, "a crew left in the water")


def open_phase(step: Table, phase: str, counter: int) -> None:
    """Start the Fast or Slow step, in which a ship may owe a lost action."""
    state = step.state
    step.record(e.PhaseOpened(phase, counter))
    for ship in state.warships():
        harm = next((harm for harm in ship.damage if harm.effect == "lose-action"), None)
        due = ship.name not in state.turn.acted and (phase == "slow" or is_fast(state, ship.name))
        if harm and due:
            step.record(e.ActionLost(ship.name, harm))
