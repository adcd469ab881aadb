"""10.3 to 10.7 and 20.3: resolving an attack, from its declaration to the damage."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.core.hexes import label
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.step import Cell, Step
from pbem.core.words import Words
from pbem.rules.fleet.combat.attacks import AttackOrder
from pbem.rules.fleet.combat.damage import DAMAGED, SUNK
from pbem.rules.fleet.combat.resolution import name_targets
from pbem.rules.fleet.combat.targets import Shot
from pbem.rules.fleet.dice import roll
from pbem.rules.fleet.events import AttackDeclared, Hunted, Restacked
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.names import Name, read_names
from pbem.rules.fleet.questions import answer_offers, needing
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SURFACE, Unit
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.action.voyage import undock
from pbem.rules.third_fleet.combat.attacks import (
    Attack,
    allocation,
    choose_firers,
    is_hunt,
    points_of,
    targets_of,
)
from pbem.rules.third_fleet.combat.damage import cripple, hit_site, lose_steps, remove
from pbem.rules.third_fleet.combat.defense import Arrange, defense_roll
from pbem.rules.third_fleet.combat.odds import odds_of
from pbem.rules.third_fleet.combat.strike import (
    attack_modifiers,
    attack_roll,
    flak,
    half_of,
    outcome_of,
    stack_of,
    targeting_roll,
)
from pbem.rules.third_fleet.combat.weapons import (
    BOMB,
    CLOSE,
    CRUISE,
    SSM,
    TORPEDO,
    Firer,
    expend,
    share,
    spell_firers,
)
from pbem.rules.third_fleet.detection import after_firing
from pbem.rules.third_fleet.groups import form
from pbem.rules.third_fleet.sites import level_for
from pbem.rules.third_fleet.state import State

ACTIVE, INACTIVE = "attacker", "defender"


def resolve(step: Step[State], force: Force, attack: Attack) -> None:
    if attack.kind != CRUISE:  # ruling R20
        undock(step, force.units)
    force.attacks.append(attack.kind)
    force.stopped |= force.kind != AIR and force.moved > 0
    step.preview(lambda: odds_of(step, force, attack))
    if attack.kind == CLOSE and not attack.part:
        _melee(step, force, attack)
    else:
        ships = [] if attack.part else targets_of(force, attack.kind, attack.hex)
        _fire(step, force, attack, ships)
    if force.kind != AIR and force.units:
        after_firing(step, force.units, attack.kind)


def _fire(step: Step[State], force: Force, attack: Attack, ships: Sequence[Unit]) -> None:
    state, side = step.state, force.side
    shares = tuple(share(force, attack.kind, firer, attack.hex) for firer in attack.firers)
    site = f"{attack.base} {attack.part}".strip()
    step.record(AttackDeclared(side, attack.kind, force.hex, attack.hex, shares, site))
    expend(step, side, attack.kind, attack.firers)
    stack = _restack(step, arrange) if (arrange := stack_of(force, attack, ships)) else ()
    if attack.kind == SSM:
        ships = state.living(half_of(stack, targeting_roll(step, side)))
        if not ships:
            return
    shots: Sequence[Shot] = [Shot(attack.base, points_of(force, attack))]
    if not attack.part:
        shots = name_targets(step, allocation(force, attack, ships))
    if is_hunt(force, attack.kind):
        step.record(Hunted((shots[0].target,)))
    shield = defense_roll(step, force, attack, stack, [shot.target for shot in shots])
    if attack.kind == BOMB:
        shots = flak(step, force, attack, shots, shield)
    modifiers = [attack_modifiers(force, attack, shot.target) for shot in shots]  # before any sinks
    for shot, own in zip(shots, modifiers, strict=True):
        _apply(step, attack, shot.target, attack_roll(step, side, attack.kind, shot, shield, own))


def _restack(step: Step[State], question: Arrange) -> tuple[str, ...]:
    """A group keeps the order that it is given (6.2)."""
    stack = step.ask(question)
    if len(stack) > 1:
        step.record(Restacked(question.side, stack))
    for ships in list(step.state.groups.values()):
        order = tuple(id for id in stack if id in ships)
        if len(order) == len(ships) and order != ships:
            form(step, question.side, order)
    return stack


def _apply(step: Step[State], attack: Attack, target: str, result: int) -> None:
    if attack.part:
        hit_site(step, attack.hex, attack.part, level_for(result))
        return
    unit, outcome = step.state.units[target], outcome_of(step.state, target, result)
    if outcome == SUNK:
        remove(step, [unit], SUNK)
    elif outcome == DAMAGED:
        lose_steps(step, [target])
        if attack.kind == TORPEDO:
            cripple(step, unit)


def _melee(step: Step[State], force: Force, attack: Attack) -> None:
    """20.3: the second side fires with its survivors."""
    state, enemy = step.state, force.enemy

    def read(face: int) -> Cell[tuple[str, ...]]:
        order: tuple[str, ...] = (ACTIVE, INACTIVE) if face <= 5 else (INACTIVE, ACTIVE)
        order = order[:1] if face in (0, 9) else order
        return Cell(order, f"{order[0]} only" if len(order) == 1 else ", then ".join(order))

    first: tuple[str, ...] = (ACTIVE,)
    purpose = f"Close Combat in {label(attack.hex)}"
    for who in roll(step, purpose, force.side, "20.3", read, quiet=first):
        ships = state.find(enemy, SURFACE, attack.hex)
        if not (ships and force.units):
            return
        if who == INACTIVE:
            reply = Reply(state, enemy, Force.alone(state, ships))
            if firers := step.ask(reply):
                _fire(step, reply.force, Attack(CLOSE, force.hex, firers), force.units)
        elif points_of(force, attack):
            firers = tuple(firer for firer in attack.firers if not state.units[firer.unit].gone)
            _fire(step, force, replace(attack, firers=firers), ships)


Clauses = dict[str, tuple[Name, ...]]
_CLAUSES = ("with", "intensive", "maximum", "guns")


def read_reply(words: Words, state: State, side: str) -> Clauses:
    if words.accept("none"):
        return {"none": ()}
    words.accept("normal")
    clauses: Clauses = {}
    while clause := words.accept(*_CLAUSES):
        listed = clause == "with" or (words and words.peek() not in _CLAUSES)
        clauses[clause] = read_names(words, state, side, _CLAUSES) if listed else ()
    return clauses


class Reply(Question[State, tuple[Firer, ...]]):
    force: Force  # the ships under attack

    kind = "reply"
    rule = "20.3"
    verbs = ("reply",)
    automatic = "return fire in Close Combat at normal strength"
    policies = ("normal", *_CLAUSES[1:], "none")

    lacks = needing("close-combat")

    def prompt(self) -> str:
        return f"{self.force} may return fire in Close Combat."

    def moot(self) -> bool:
        return not self.default()

    def default(self) -> tuple[Firer, ...]:
        return self.follow({}) or ()

    def offers(self) -> list[Offer]:
        ways = (self.follow({way: ()}) for way in _CLAUSES[1:])
        return answer_offers(self, *filter(None, ways), ())

    def read(self, order: Clauses) -> tuple[Firer, ...]:
        if "none" in order:
            return ()
        return choose_firers(self.force, AttackOrder(CLOSE, None, (), order, ()))

    def spell(self, answer: tuple[Firer, ...]) -> tuple[str, ...]:
        return (f"reply {spell_firers(answer) if answer else 'none'}",)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> Clauses:
        return read_reply(words, state, side)

    def follow(self, policy: Clauses) -> tuple[Firer, ...] | None:
        return self.read(policy) if passes(self.read, policy) else None

    def subjects(self) -> tuple[str, ...]:
        return ids(self.force.units)
