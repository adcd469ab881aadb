"""The best chance that any player has to win Sixth Fleet 1 against a side that only passes.

Run `python -m tests.opponent.ceiling`. The hunter makes the best choice at every roll, and has more
than the rules allow, so the true chance is lower: aircraft reach every target in any company, and
a submarine is next to any target that it could have reached by sailing straight from its start.
"""

from collections import Counter
from functools import cache
from itertools import combinations, product
from math import ceil
from typing import NamedTuple

from pbem.core.hexes import distance
from pbem.rules.fleet.combat.targets import MOST_SUPPORT
from pbem.rules.fleet.units import AIR, SUBMARINE
from tests.opponent.games import begin

DAY = 3  # turns


class Prey(NamedTuple):
    defense: int
    steps: int
    away: tuple[int, ...]  # the moves that each hunting submarine still needs to be next to it
    detected: bool = False


def ceiling(results, turns, boats, planes, prey):
    """`boats` and `planes` are ASW values, and the planes are all alike.

    `results(points, bonus)` gives the combat result for each face of the die.
    """
    everyone = tuple(range(len(boats)))

    @cache
    def morning(turn, prey):
        """9.2: a boat finds the one enemy next to it, and a scout finds one and is then spent."""
        beside = ([None, *(n for n, p in enumerate(prey) if not p.away[b])] for b in everyone)
        return max(
            play(turn, closer(marked(prey, {*heard, *seen})), stay, stay, everyone, support)
            for heard in product(*beside)
            for scouts in range(min(len(planes), len(prey)) + 1)
            for seen in combinations({*range(len(prey))} - {*heard}, scouts)
            for support in range(len(planes) - scouts + 1)
            for stay in [len(planes) - scouts - support]
        )

    @cache
    def play(turn, prey, stay, unflown, unfired, support):
        if not prey:
            return 1
        if turn == turns:
            best = 0
        elif turn % DAY:
            best = play(turn + 1, closer(prey), stay, stay, everyone, support)
        else:
            best = morning(turn + 1, marked(prey, ()))
        for target in {each for each in prey if each.detected}:
            flights = [(sum(planes[:n]), unflown - n, unfired) for n in range(1, unflown + 1)]
            shots = [
                (boats[boat], unflown, tuple(other for other in unfired if other != boat))
                for boat in unfired
                if not target.away[boat]
            ]
            for points, *left in (attack for attack in flights + shots if attack[0]):
                for bonus in range(min(support, MOST_SUPPORT) + 1):
                    ends = outcomes(prey, target, results(points, bonus))
                    chance = sum(
                        p * play(turn, end, stay, *left, support - bonus) for end, p in ends
                    )
                    best = max(best, chance)
        return best

    return morning(1, tuple(prey))


def marked(prey, found):
    return tuple(sorted(p._replace(detected=n in found) for n, p in enumerate(prey)))


@cache
def closer(prey):
    return tuple(sorted(p._replace(away=tuple(max(n - 1, 0) for n in p.away)) for p in prey))


@cache
def outcomes(prey, target, results):
    """11.1: half of the Defense value takes a step, and the whole of it sinks."""
    others, ends = list(prey), Counter()
    others.remove(target)
    for result in results:
        steps = target.steps - (2 * result >= target.defense) if result < target.defense else 0
        afloat = [*others, target._replace(steps=steps)] if steps else others
        ends[tuple(sorted(afloat))] += 1 / len(results)
    return list(ends.items())


def of_scenario_1(side):
    state = begin("sixth-fleet/1", 0)[0].state
    table, die, boats = state.theatre.results, state.theatre.die, state.find(side, SUBMARINE)

    @cache
    def results(points, bonus):
        return tuple(int(table.row("attack", face + bonus)[table.column(points)]) for face in die)

    def away(enemy):
        return tuple(ceil((distance(b.hex, enemy.hex) - 1) / b.printed("move")) for b in boats)

    def asw(units):
        return [unit.printed("asw") for unit in units]

    enemies = state.find(state.enemy(side), SUBMARINE)
    prey = [Prey(enemy.printed("defense"), enemy.steps, away(enemy)) for enemy in enemies]
    turns = state.theatre.scenario.turns
    return ceiling(results, turns, asw(boats), asw(state.find(side, AIR)), prey)


if __name__ == "__main__":
    for side in ("us", "soviet"):
        print(f"{side}: at most {of_scenario_1(side):.1%}")
