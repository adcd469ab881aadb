"""Every action that the task force could take now, with its odds."""

from collections.abc import Iterable, Iterator

from pbem.core.offers import Offer, Use
from pbem.rules.spruance_leader.actions import commander, procedures
from pbem.rules.spruance_leader.actions.action import BONUS, EXTRA, REVENGE, SKILL, Action
from pbem.rules.spruance_leader.actions.costs import actions_left
from pbem.rules.spruance_leader.actions.detection import ACTIVE, DEEP
from pbem.rules.spruance_leader.actions.modifiers import distance
from pbem.rules.spruance_leader.actions.weapons import SALVO, VLS_SALVO, weapons_against
from pbem.rules.spruance_leader.components.cards import SUB
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import kind_of

TURN = "the rest of the turn"  # which a Slow redeployment uses up (6.2.2)
START = "the start of the step"  # which a Fast redeployment needs


def shots(state: State, unit: str) -> Iterator[Action]:
    """A unit's attacks, legal or not."""
    for target in state.squadrons or [enemy.name for enemy in state.present()]:
        for weapon in weapons_against(state, unit, kind_of(target)):
            yield Action("fire", unit, target, weapon)


def looks(state: State, unit: str) -> Iterator[Action]:
    """A unit's attempts at detection, legal or not."""
    for enemy in state.present():
        yield Action("detect", unit, enemy.name)
        if enemy.kind == SUB and unit in state.ships:
            yield Action("detect", unit, enemy.name, tags=(ACTIVE,))


def _of_ship(state: State, name: str) -> Iterator[Action]:
    for shot in shots(state, name):
        yield from (shot._replace(rounds=rounds) for rounds in (SALVO, VLS_SALVO, 1))
    yield from looks(state, name)
    for enemy in state.present():
        yield Action("search", name, enemy.name)
    yield from (Action(verb, name) for verb in ("repair", "speech", "calm"))


def _of_helicopter(state: State, name: str) -> Iterator[Action]:
    yield from shots(state, name)
    yield from looks(state, name)
    for tags in ((), (DEEP,)):
        yield from (Action("dip", name, sub.name, tags=tags) for sub in state.present(SUB))
        yield Action("buoy", name, tags=tags)
    yield from (Action("fly", name, enemy.name) for enemy in state.present())
    yield from (Action("launch", name), Action("land", name), Action("fly", name, words=(FORCE,)))


def _of_commander(state: State) -> Iterator[Action]:
    ships = [ship.name for ship in state.fighting()]
    for ship, partner in zip(ships, ships[::-1], strict=True):
        yield from (look._replace(partner=partner) for look in looks(state, ship) if not look.tags)
        for force in ("screen", "main", "protected"):
            yield Action("redeploy", words=(force, ship))
    yield from (Action("move", words=(way,)) for way in commander.WAYS)
    yield Action("maneuver")


def _tagged(action: Action, tag: str) -> Action:
    return action._replace(tags=tuple(sorted((*action.tags, tag))))


def options(state: State) -> list[Action]:
    """The legal actions. A ship that has no action of its own is offered an extra one."""
    wishes = [wish for ship in state.fighting() for wish in _of_ship(state, ship.name)]
    if not state.squadrons:
        wishes += [wish for h in state.embarked() for wish in _of_helicopter(state, h.name)]
        wishes += _of_commander(state)
    plain, helped = [], []
    for wish in wishes:
        action = procedures.possible(state, wish)
        if action is None and wish.verb in ("fire", "detect", "search", "repair", "launch", "land"):
            action = procedures.possible(state, _tagged(wish, EXTRA))
        if action:
            plain.append(action)
            tags = _HELP.get(action.verb, ())
            helped += [procedures.possible(state, _tagged(action, tag)) for tag in tags]
    return list(dict.fromkeys(filter(None, plain + helped)))


_HELP = {
    "fire": (BONUS, SKILL, REVENGE),
    "detect": (BONUS, SKILL),
    "repair": (BONUS, SKILL),
    "dip": (BONUS,),
}


def offer(state: State, action: Action, prefix: str = "") -> Offer:
    """The offer of a legal action. `prefix` is the word that goes before it in an air raid."""
    procedure = procedures.PROCEDURES[action.verb]
    odds, cost = tuple(procedure.odds(state, action)), procedure.cost(state, action)
    remarks = []
    if action.target:
        remarks.append(f"range {distance(state, action.unit, state.hostile(action.target).cell)}")
    if cost.commands:
        remarks.append(f"takes {cost.commands} of {state.commander}'s actions")
    elif action.verb in ("launch", "land"):
        remarks.append(f"takes {state.host(action.unit)}'s action")
    return Offer(
        (prefix + action.text,),
        "attack" if odds else "answer",
        ", ".join(remarks),
        tuple(filter(None, (action.unit, action.partner))),
        target=action.target,
        warnings=tuple(_warnings(state, action)),
        odds=odds,
        uses=tuple(uses(state, action)),
    )


def uses(state: State, action: Action, hunting: bool = False) -> Iterator[Use]:
    """What a legal action leaves the others less of. `hunting` says that it begins a hunt."""
    cost = procedures.PROCEDURES[action.verb].cost(state, action)
    yield from _order_uses(state, action)
    yield from (Use(f"action of {ship}") for ship in cost.ships)
    for ship in cost.grants:
        yield Use("extra action of the flagship" if ship == state.flagship else "extra action")
    if cost.commands:
        yield Use("commander's actions", cost.commands, state.commands_left(), shown=True)
    if action.unit in state.helicopters:
        # Once a helicopter has moved, none of its other offers holds.
        left = actions_left(state, action.unit)
        moves = hunting or action.verb in ("launch", "land", "fly")
        yield Use(f"actions of {action.unit}", left if moves else len(cost.flying), left)
    if aboard := state.rounds(action.unit, action.weapon):
        yield Use(f"{action.weapon} of {action.unit}", action.rounds, aboard)
    if action.uses_skill:
        yield Use(f"skill of {action.unit}")


def _order_uses(state: State, action: Action) -> Iterator[Use]:
    """6.2.2: a redeployment comes first in a Fast step, or last in a Slow one."""
    if state.turn.step == "slow":
        yield Use(TURN) if action.verb == "redeploy" else Use.needs(TURN)
    elif action.verb == "redeploy":
        yield Use(START)
        yield Use(f"action of {action.words[-1]}")  # Its offers were for the force that it leaves.
    else:
        yield Use.spoils(START)


def _warnings(state: State, action: Action) -> Iterable[str]:
    if ACTIVE in action.tags:
        yield f"enemy submarines will find {action.unit} more easily"
    if action.verb == "move":
        for enemy in state.present():
            if not commander.shifted(state, action, enemy.cell):
                cost = ", and the mission fails" if state.must_stay(enemy) else ""
                yield f"{state.label(enemy.name)} leaves the display{cost}"
