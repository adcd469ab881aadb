"""6.2.2 and 7.2.2 The task force's targeted attacks."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from pbem.core.errors import Illegal, NoGround
from pbem.core.events import Modifier
from pbem.core.odds import chances
from pbem.core.step import Cell
from pbem.core.views import Odds
from pbem.rules.spruance_leader import battle_events as e
from pbem.rules.spruance_leader import deeds
from pbem.rules.spruance_leader.aircrew import one_action
from pbem.rules.spruance_leader.box import US
from pbem.rules.spruance_leader.cards import AIR, GUN, SHIP, SUB, Numbers, met
from pbem.rules.spruance_leader.crews import learn
from pbem.rules.spruance_leader.deeds import REVENGE, SKILL, Deed
from pbem.rules.spruance_leader.detection import held
from pbem.rules.spruance_leader.dice import HITS, Table, ladder_roll
from pbem.rules.spruance_leader.ordnance import carries, require_carried
from pbem.rules.spruance_leader.raid_events import SquadronReduced
from pbem.rules.spruance_leader.state import Enemy, State

SALVO, VLS_SALVO = 2, 4
VOLLEY = (0, 1, 2, 2)
NUCLEAR = ("SSN", "SSGN", "SSBN")
ATTACK_SKILLS = ("Finish It", "Nuke Killer", "Vengeful", "Timely")


def _kind(deed: Deed) -> str:
    return deed.target.partition(" ")[0]


def _special(state: State, deed: Deed) -> str:
    """The commander's specialised action that improves this attack."""
    if deed.unit in state.helicopters:
        return "helicopter-torpedo" if _kind(deed) == SUB else "air-attack"
    return "gun-attack" if deed.weapon == GUN else "missile-attack" * (_kind(deed) != SUB)


def _ladder(state: State, deed: Deed) -> tuple[Numbers, str]:
    if deed.weapon == GUN:
        return state.box.ships[deed.unit].gun, state.box.ships[deed.unit].source("gun")
    weapon = state.box.ordnance[deed.weapon]
    return weapon.attack, weapon.source("attack")


def span(state: State, unit: str, weapon: str) -> range:
    """The ranges at which a unit can use a weapon."""
    if weapon == GUN:
        return range(1, state.box.ships[unit].gun_reach + 1)
    card = state.box.ordnance[weapon]
    if unit in state.helicopters and card.against == SUB:
        return range(1)
    return range(card.min_range, card.max_range + 1)


def weapons(state: State, unit: str, kind: str) -> list[str]:
    found = [w for w in carries(state, unit) if state.box.ordnance[w].against == kind]
    found.sort(key=lambda weapon: not state.rounds(unit, weapon))
    return found + [GUN] * bool(kind == SHIP and unit in state.ships and state.box.ships[unit].gun)


def most(state: State, unit: str, weapon: str) -> int:
    """How many rounds one attack may use now."""
    if weapon == GUN:
        return 1
    if helicopter := state.helicopters.get(unit):
        return min(SALVO, helicopter.load.count(weapon))
    limit = VLS_SALVO if weapon in state.box.ships[unit].vls else SALVO
    return min(limit, state.rounds(unit, weapon))


def require_rounds(state: State, deed: Deed) -> None:
    unit, weapon = deed.unit, deed.weapon
    if state.suffers(unit, "weapons"):
        raise Illegal(f"the weapons of {unit} are damaged", "6.2.4.5", "`repair` them")
    if weapon != GUN:
        require_carried(state, unit, weapon)
    limit = most(state, unit, weapon)
    if not 0 < deed.rounds <= limit:
        left = f" and has {state.rounds(unit, weapon)}" * (weapon != GUN)
        left = ", with the load of this sortie" if unit in state.helicopters else left
        raise Illegal(f"{unit} can fire {limit} {weapon} in one attack now{left}", "6.2.2")


def require_shot(state: State, deed: Deed) -> None:
    """The weapon can be fired at that target, whatever action pays for it."""
    require_rounds(state, deed)
    if deed.weapon not in weapons(state, deed.unit, _kind(deed)):
        raise Illegal(f"{deed.weapon} cannot be used against {deed.target}", "4.1.9.1")
    target = state.enemies.get(deed.target) or state.squadrons[deed.target]
    if isinstance(target, Enemy) and target.level is None:
        raise NoGround(f"{target.name} is not detected", "6.2.2", "`detect` it first")
    away, reach = deeds.distance(state, deed.unit, target.cell), span(state, deed.unit, deed.weapon)
    if away not in reach:
        cause = f"{target.name} is at range {away}; {deed.weapon} reaches {reach[0]} to {reach[-1]}"
        raise NoGround(cause if reach else f"{deed.weapon} has no reach", "4.1.9.1")
    if REVENGE in deed.tags:
        deeds.require_special(state, "revenge")
        if not (isinstance(target, Enemy) and target.drew_blood and target.kind == SHIP):
            raise NoGround(f"{target.name} is not a ship that has damaged yours", "6.2.2")


def _skills(state: State, deed: Deed) -> list[str]:
    """2.2.4: those that bear on this attack."""
    enemy = state.enemies.get(deed.target)
    bearing = (
        enemy and enemy.kind == SHIP and enemy.hits,
        enemy and state.card(enemy).type in NUCLEAR,
        state.turn.bloodied,
        not enemy,
    )
    return [skill for skill, bears in zip(ATTACK_SKILLS, bearing, strict=True) if bears]


def cost(state: State, deed: Deed) -> e.Acted:
    return one_action(state, deed, _special(state, deed), _skills(state, deed))


def modifiers(state: State, deed: Deed) -> list[Modifier]:
    target = state.enemies.get(deed.target) or state.squadrons[deed.target]
    found = deeds.crew_modifiers(state, deed.unit, _kind(deed))
    if deed.unit in state.ships or _kind(deed) != SUB:  # a dropped torpedo takes none
        found.append(deeds.range_modifier(state, deeds.distance(state, deed.unit, target.cell)))
    if isinstance(target, Enemy):
        card = state.card(target)
        if deed.weapon != GUN and (defense := state.box.ordnance[deed.weapon].defense):
            found.append(Modifier(-getattr(card, defense), defense.upper(), "6.2.1"))
        neutral = target.kind == SUB and target.cell in state.neutrals
        found += [
            held(target),
            Modifier(card.damaged_attack * bool(target.hits), "damaged", "6.2.2"),
            Modifier(state.box.markers["Neutral"].attack * neutral, "neutral", "6.1.3.3"),
            Modifier(state.special("revenge") * (REVENGE in deed.tags), "revenge", "6.2.2"),
        ]
    else:
        found.append(Modifier(-state.box.aircraft[target.card, target.strength].md, "MD", "7.2.2"))
    return [
        *found,
        *(deeds.skill_modifier(state, deed, s) for s in _skills(state, deed) if s != "Timely"),
        deeds.bonus_modifier(state, deed, _special(state, deed)),
        Modifier(state.effect("attack"), "conditions", "6.1.6"),
    ]


def _left(state: State, name: str) -> int:
    """The hits that would finish it."""
    if enemy := state.enemies.get(name):
        return state.card(enemy).damage - enemy.hits
    return state.squadrons[name].strength


def firers(state: State, order: Deed) -> list[str]:
    units = [ship.name for ship in state.warships()] + [h.name for h in state.embarked()]
    if order.unit and order.unit not in units:
        raise Illegal(f"{order.unit} is not in the task force", "6.2.2")
    armed = [unit for unit in units if state.rounds(unit, order.weapon)]
    return [order.unit] if order.unit else armed or units


def loaded(state: State, order: Deed, unit: str, weapon: str) -> Deed:
    count = order.rounds or min(SALVO, most(state, unit, weapon))
    return order._replace(unit=unit, weapon=weapon, rounds=count)


def choose(state: State, order: Deed, free: bool = False) -> Deed:
    """Left open, it is the enemy last named if it can be, and otherwise the best shot."""
    if state.squadrons:
        targets = [s.name for s in state.squadrons.values() if order.target in ("", s.name, s.card)]
    else:
        targets = [enemy.name for enemy in deeds.enemies(state, order)]

    def options() -> Iterator[Deed]:
        for unit in firers(state, order):
            for target in targets:
                usable = weapons(state, unit, target.partition(" ")[0])
                for weapon in [order.weapon] if order.weapon else usable:
                    if weapon != GUN or GUN in weapons(state, unit, SHIP):
                        yield loaded(state, order, unit, weapon)._replace(target=target)

    def worth(deed: Deed) -> float:
        hits = deed.rounds * deeds.chance(_ladder(state, deed)[0], modifiers(state, deed))
        needed = deed.target in state.enemies and state.needed(state.enemies[deed.target])
        price = 0 if deed.weapon == GUN else state.box.ordnance[deed.weapon].cost
        share = min(hits / _left(state, deed.target), 1.5) - float(price) / 10
        return 100 * (deed.target == state.turn.last) + 10 * needed + share

    def check(deed: Deed) -> None:
        if not free:
            cost(state, deed)
        require_shot(state, deed)

    return deeds.best(options(), check, worth)


def _round(step: Table, deed: Deed, number: int) -> int:
    state = step.state
    ladder, source = _ladder(state, deed)
    shifts = [*modifiers(state, deed), Modifier(VOLLEY[number], "volley", "6.2.2")]
    purpose = f"{deed.unit}'s {deed.weapon} at {state.label(deed.target)}"
    rule = "7.2.2" if _kind(deed) == AIR else "6.2.2"
    timely = state.skill(deed.unit, "Timely", SKILL in deed.tags)
    if timely and not number and _kind(deed) == AIR:

        def read(total: int) -> Cell[int]:
            return Cell(met(ladder, total), HITS[met(ladder, total)], source)

        purpose += " (Timely)"
        return step.roll(purpose, US, rule, read, quiet=0, modifiers=shifts, sides=1, lowest=timely)
    return ladder_roll(step, purpose, rule, ladder, HITS, shifts, source)


def hit_odds(step: Table, name: str, dice: list[Callable[[Table], int]], subject: str) -> Odds:
    """Rounds are independent, so each is enumerated alone."""
    left = _left(step.state, name)
    totals = {0: Fraction(1)}
    for die in dice:
        before, totals = totals, {}
        for hits, p in chances(step, die).items():
            for so_far, q in before.items():
                total = min(so_far + hits, left)
                totals[total] = totals.get(total, Fraction()) + p * q
    words = {0: "no hit", 1: "1 hit", left: "destroyed"}
    listed = [
        (words.get(n, f"{n} hits"), p.numerator, p.denominator) for n, p in sorted(totals.items())
    ]
    return Odds(subject, tuple(listed))


def odds(step: Table, deed: Deed) -> list[Odds]:
    dice: list[Callable[[Table], int]] = [
        partial(_round, deed=deed, number=n) for n in range(deed.rounds)
    ]
    return [hit_odds(step, deed.target, dice, step.state.label(deed.target))]


def perform(step: Table, deed: Deed) -> None:
    """Every round is spent and rolled before any damage is marked."""
    step.preview(lambda: odds(step, deed))
    if deed.weapon != GUN:
        step.record(e.Expended(deed.unit, deed.weapon, deed.rounds))
    step.unsettle(enemy_only=True)
    strike(step, deed.unit, deed.target, sum(_round(step, deed, n) for n in range(deed.rounds)))


def strike(step: Table, unit: str, name: str, hits: int) -> None:
    state = step.state
    if not hits:
        return
    if name in state.squadrons:
        step.record(SquadronReduced(name, max(0, _left(state, name) - hits)))
        return
    card = state.card(enemy := state.enemies[name])
    step.record(e.EnemyHit(name, enemy.hits + hits, card.damage))
    if _left(state, name) <= 0:
        step.record(e.EnemyGone(name, state.label(name), "sunk"))
        ship = state.helicopters[unit].host if unit in state.helicopters else unit
        for learner in (ship, *[state.commander] * (ship == state.flagship)):  # 6.3.5.2
            learn(step, learner, int(card.critical), "a critical enemy sunk")
