"""The built-in player's orders for one step of a battle, chosen by their odds.

Each ship gets its best shot and its best look, each with the odds as a comment. An open order
follows each, for the case that the dice have by then sunk that enemy or failed to find it.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pbem.core.state import clone
from pbem.rules.spruance_leader.actions import attacks, commander, detection, options, procedures
from pbem.rules.spruance_leader.actions.action import Action
from pbem.rules.spruance_leader.actions.costs import is_fast
from pbem.rules.spruance_leader.actions.hits import hits_left
from pbem.rules.spruance_leader.actions.weapons import VLS_SALVO
from pbem.rules.spruance_leader.components.cards import GUN, SHIP, SUB
from pbem.rules.spruance_leader.events.battle import Faded
from pbem.rules.spruance_leader.odds import mean
from pbem.rules.spruance_leader.state import Phase, State, Turn

WOUND = 0.7  # the worth of hits that do not sink, beside those that do
SO_WORTH = 0.08  # of a sinking, while there is still time to use the ordnance better
RISK = 1.8  # closing helps the enemy's rolls too, so it must improve the shots by so much
GUN_HITS = 2  # what guns alone may still do
CLOSER = Action("move", words=("closer",))


class Pick(NamedTuple):
    worth: float = 0
    action: Action | None = None


def _legal(state: State, wishes: Iterable[Action]) -> Iterator[Action]:
    wanted = (wish for wish in wishes if state.needed(state.enemies[wish.target]))
    return filter(None, (procedures.possible(state, wish) for wish in wanted))


def _shot_worth(state: State, shot: Action) -> float:
    left = hits_left(state, shot.target)
    harm = mean(attacks.ways(state, shot), lambda hits: 1 if hits == left else WOUND * hits / left)
    price = 0 if shot.weapon == GUN else shot.rounds * state.box.ordnance[shot.weapon].cost
    return harm - float(price) * (SO_WORTH if state.counter > 1 else 0.001)


def _best_shot(state: State, ship: str) -> Pick:
    counts = range(1, VLS_SALVO + 1)
    wishes = (shot._replace(rounds=n) for shot in options.shots(state, ship) for n in counts)
    picks = (Pick(_shot_worth(state, shot), shot) for shot in _legal(state, wishes))
    return max((Pick(), *picks), key=lambda pick: pick.worth)


def _best_look(state: State, ship: str) -> Pick:
    picks = (Pick(detection.worth(state, x), x) for x in _legal(state, options.looks(state, ship)))
    return max((Pick(), *picks), key=lambda pick: pick.worth)


def _all_found(state: State) -> State:
    """A fresh Slow step, with every enemy detected."""
    found = clone(state)
    found.turn = Turn("slow")
    for enemy in found.present():
        found.change(enemy.name, level=1 if enemy.level is None else enemy.level)
    return found


def _closer(state: State) -> State:
    after = clone(state)
    for enemy in state.present():
        after.change(enemy.name, cell=commander.shifted(state, CLOSER, enemy.cell))
    return after


def _firepower(state: State) -> float:
    found = _all_found(state)
    return sum(_best_shot(found, ship.name).worth for ship in state.fighting())


def hopeless(state: State) -> bool:
    """The ordnance that is left cannot be expected to sink what must be sunk."""
    for kind in (SHIP, SUB):
        hits = sum(hits_left(state, x.name) for x in state.present(kind) if state.needed(x))
        weapons = [card.name for card in state.box.ordnance.values() if card.against == kind]
        rounds = sum(state.rounds(unit, w) for unit in state.task_force() for w in weapons)
        if hits > 2 * rounds + (GUN_HITS if kind == SHIP else 0):
            return True
    return False


def _with_odds(state: State, action: Action, proviso: str = "") -> tuple[str, str]:
    """The comment has its own short line, which no mail program will wrap."""
    (odds,) = options.offer(state, action).odds
    chances = ", ".join(f"{outcome} {ways / of:.0%}" for outcome, ways, of in odds.chances[-3:])
    return f"# {proviso}{chances}", f"try {action.text}"


def _of_ship(state: State, found: State, ship: str, shot: Pick) -> Iterator[str]:
    if shot.action:
        unseen = state.enemies[shot.action.target].level is None
        yield from _with_odds(found, shot.action, "if found: " if unseen else "")
        yield from ("# or else at any enemy that must be sunk", f"try fire needed with {ship}")
    if any(harm.repairable for harm in state.ships[ship].damage):
        yield f"try repair {ship}"
    if look := _best_look(state, ship).action:
        yield from _with_odds(state, look)
        yield from ("# or else for any enemy that must be sunk", f"try detect needed with {ship}")


def orders(state: State, phase: Phase, next_turn: bool = False) -> Iterator[str]:
    state = clone(state)
    if next_turn:
        Faded(1, both_sides=True).apply(state)
        state.change_fight(counter=state.counter - 1)
        state.turn = Turn()
    state.change_turn(step=phase)
    ships = [s for s in state.fighting() if phase == "slow" or is_fast(state, s.name)]
    ships = [ship for ship in ships if ship.name not in state.turn.acted]
    needed = [enemy for enemy in state.present() if state.needed(enemy)]
    yield from (f"try calm {ship.name}" for ship in ships if ship.skill == "-2 Stress")
    if needed and procedures.possible(state, CLOSER):
        now, then = _firepower(state), _firepower(_closer(state))
        far_sub = any(enemy.kind == SUB and state.range(enemy) > 3 for enemy in needed)
        if then > RISK * now or not now or far_sub:
            yield "try move closer  # for better shots"
            state = _closer(state)
    if state.embarked() and any(enemy.kind == SUB for enemy in needed):
        yield "# find and attack a sub that must be sunk"
        yield from (f"try hunt needed with {helicopter.name}" for helicopter in state.embarked())
    # Those with the worst shots look first, so that the others can use what they find.
    found = _all_found(state)
    shots = {ship.name: _best_shot(found, ship.name) for ship in ships}
    for name in sorted(shots, key=lambda name: shots[name].worth):
        yield from _of_ship(state, found, name, shots[name])
    yield "# if the commander has an action to spare,"
    yield "# an extra shot at an enemy that must be sunk"
    yield from ["try fire needed extra"] * (2 if phase == "slow" else 1)
