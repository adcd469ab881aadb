"""6.2.2 and 7.2.2 The task force's targeted attacks."""

from collections.abc import Iterator

from pbem.core.errors import Illegal, NoGround
from pbem.core.events import Modifier
from pbem.core.step import Cell
from pbem.core.views import Odds
from pbem.rules.spruance_leader.actions.action import (
    REVENGE,
    SKILL,
    Action,
    best,
    enemies_meant,
)
from pbem.rules.spruance_leader.actions.costs import one_action, require_special
from pbem.rules.spruance_leader.actions.hits import hits_left, mark_hits
from pbem.rules.spruance_leader.actions.modifiers import (
    bonus_modifier,
    crew_modifiers,
    distance,
    level_modifier,
    range_modifier,
    skill_modifier,
)
from pbem.rules.spruance_leader.actions.weapons import (
    firers,
    reach_of,
    require_rounds,
    weapons_against,
    with_weapon,
)
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.components.cards import AIR, GUN, SHIP, SUB, Card, met
from pbem.rules.spruance_leader.dice import HITS, card_roll
from pbem.rules.spruance_leader.events import battle as e
from pbem.rules.spruance_leader.odds import D10, Ways, added, hit_odds, mean, ways_of
from pbem.rules.spruance_leader.state import State, Step
from pbem.rules.spruance_leader.units import Enemy, kind_of

VOLLEY = [Modifier(bonus, "volley", "6.2.2") for bonus in (0, 1, 2, 2)]  # by round of one attack
NUCLEAR = ("SSN", "SSGN", "SSBN")


def _special(state: State, action: Action) -> str:
    """The commander's specialised action that improves this attack."""
    if action.unit in state.helicopters:
        return "helicopter-torpedo" if kind_of(action.target) == SUB else "air-attack"
    if action.weapon == GUN:
        return "gun-attack"
    return "" if kind_of(action.target) == SUB else "missile-attack"


def _printed(state: State, action: Action) -> tuple[Card, str]:
    """The card and the column that hold the weapon's attack numbers."""
    if action.weapon == GUN:
        return state.box.ships[action.unit], "gun"
    return state.box.ordnance[action.weapon], "attack"


def require_shot(state: State, action: Action) -> None:
    """The weapon can be fired at that target, whatever action pays for it."""
    require_rounds(state, action)
    if action.weapon not in weapons_against(state, action.unit, kind_of(action.target)):
        raise Illegal(f"{action.weapon} cannot be used against {action.target}", "4.1.9.1")
    target = state.hostile(action.target)
    if isinstance(target, Enemy) and target.level is None:
        raise NoGround(f"{target.name} is not detected", "6.2.2", "`detect` it first")
    away = distance(state, action.unit, target.cell)
    reach = reach_of(state, action.unit, action.weapon)
    if not reach:
        raise Illegal(f"{action.weapon} reaches no range on its card", "4.1.9.1")
    if away not in reach:
        reaches = f"{action.weapon} reaches {reach[0]} to {reach[-1]}"
        raise NoGround(f"{target.name} is at range {away}; {reaches}", "4.1.9.1")
    if REVENGE in action.tags:
        require_special(state, "revenge")
        if not (isinstance(target, Enemy) and target.drew_blood and target.kind == SHIP):
            raise NoGround(f"{target.name} is not a ship that has damaged yours", "6.2.2")


def _skills(state: State, action: Action) -> list[str]:
    """2.2.4: the skills that bear on this attack."""
    enemy = state.enemies.get(action.target)
    bearing = {
        "Finish It": enemy and enemy.kind == SHIP and enemy.hits,
        "Nuke Killer": enemy and state.card(enemy).type in NUCLEAR,
        "Vengeful": state.turn.bloodied,
        "Timely": not enemy,
    }
    return [skill for skill, bears in bearing.items() if bears]


def cost(state: State, action: Action) -> e.Acted:
    return one_action(state, action, _special(state, action), _skills(state, action))


def modifiers(state: State, action: Action) -> list[Modifier]:
    target = state.hostile(action.target)
    found = crew_modifiers(state, action.unit, kind_of(action.target))
    if action.unit in state.ships or kind_of(action.target) != SUB:  # a dropped torpedo takes none
        found.append(range_modifier(state, distance(state, action.unit, target.cell)))
    if isinstance(target, Enemy):
        card = state.card(target)
        if action.weapon != GUN and (defense := state.box.ordnance[action.weapon].defense):
            found.append(Modifier(-getattr(card, defense), defense.upper(), "6.2.1"))
        found.append(level_modifier(target))
        if target.hits:
            found.append(Modifier(card.damaged_attack, "damaged", "6.2.2"))
        if target.kind == SUB and target.cell in state.neutrals:
            found.append(Modifier(state.box.markers["Neutral"].attack, "neutral", "6.1.3.3"))
        if REVENGE in action.tags:
            found.append(Modifier(state.special("revenge"), "revenge", "6.2.2"))
    else:
        found.append(Modifier(-state.box.aircraft[target.card, target.strength].md, "MD", "7.2.2"))
    return [
        *found,
        *(skill_modifier(state, action, s) for s in _skills(state, action) if s != "Timely"),
        bonus_modifier(state, action, _special(state, action)),
        Modifier(state.effect("attack"), "conditions", "6.1.6"),
    ]


def choose(state: State, order: Action, free: bool = False) -> Action:
    """An order that names no target fires at the last one named, or else takes the best shot."""
    if state.squadrons:
        targets = [s.name for s in state.squadrons.values() if order.target in ("", s.name, s.card)]
    else:
        targets = [enemy.name for enemy in enemies_meant(state, order)]

    def options() -> Iterator[Action]:
        for unit in firers(state, order):
            for target in targets:
                usable = weapons_against(state, unit, kind_of(target))
                for weapon in [order.weapon] if order.weapon else usable:
                    if weapon != GUN or GUN in weapons_against(state, unit, SHIP):
                        yield with_weapon(state, order, unit, weapon)._replace(target=target)

    def worth(action: Action) -> tuple[bool, bool, float]:
        needed = action.target in state.enemies and state.needed(state.enemies[action.target])
        price = 0 if action.weapon == GUN else state.box.ordnance[action.weapon].cost
        share = mean(ways(state, action)) / hits_left(state, action.target) - float(price) / 10
        return action.target == state.turn.last, needed, share

    def check(action: Action) -> None:
        if not free:
            cost(state, action)
        require_shot(state, action)

    return best(options(), check, worth)


def _timely(state: State, action: Action, number: int) -> int:
    """2.2.4: the face that Timely gives the first die against aircraft, or 0."""
    first_at_aircraft = not number and kind_of(action.target) == AIR
    return state.skill(action.unit, "Timely", SKILL in action.tags) if first_at_aircraft else 0


def _round(step: Step, action: Action, number: int) -> int:
    state = step.state
    card, column = _printed(state, action)
    shifts = [*modifiers(state, action), VOLLEY[number]]
    purpose = f"{action.unit}'s {action.weapon} at {state.label(action.target)}"
    rule = "7.2.2" if kind_of(action.target) == AIR else "6.2.2"
    if timely := _timely(state, action, number):

        def read(total: int) -> Cell[int]:
            hits = met(card.ladder(column), total)
            return Cell(hits, HITS[hits], card.source(column))

        purpose += " (Timely)"
        return step.roll(purpose, US, rule, read, quiet=0, modifiers=shifts, sides=1, lowest=timely)
    return card_roll(step, purpose, rule, card, column, HITS, shifts)


def ways(state: State, action: Action) -> Ways:
    """The hits of the whole attack, up to those that destroy the target."""
    card, column = _printed(state, action)
    shifts, rolls = modifiers(state, action), []
    for number in range(action.rounds):
        timely = _timely(state, action, number)
        faces = [timely] if timely else D10
        rolls.append(ways_of(card.ladder(column), [*shifts, VOLLEY[number]], faces))
    return added(rolls, hits_left(state, action.target))


def odds(state: State, action: Action) -> list[Odds]:
    name = action.target
    return [hit_odds(state.label(name), ways(state, action), hits_left(state, name))]


def perform(step: Step, action: Action) -> None:
    """Every round is spent and rolled before any damage is marked."""
    step.preview(lambda: odds(step.state, action))
    if action.weapon != GUN:
        step.record(e.Expended(action.unit, action.weapon, action.rounds))
    step.unsettle(enemy_only=True)
    hits = sum(_round(step, action, n) for n in range(action.rounds))
    mark_hits(step, action.unit, action.target, hits)
