"""What a scenario must get right. It is checked when a game is made, and never on loading."""

from collections.abc import Collection, Iterable, Sequence

from pbem.core.errors import Refused, did_you_mean
from pbem.core.hexes import label
from pbem.rules.fleet.action.crowds import by_hex, overstack
from pbem.rules.fleet.names import fold
from pbem.rules.fleet.state import Theatre
from pbem.rules.fleet.units import AIR, Unit

MOST_UNITS = 1000


def check_size(groups: Iterable[Sequence[str]]) -> None:
    if sum(map(len, groups)) > MOST_UNITS:
        raise Refused(f"the scenario is over the limit of {MOST_UNITS} units")


def check_place(unit: Unit, theatre: Theatre) -> None:
    if unit.kind != AIR and not theatre.map.is_water(unit.hex):
        raise Refused(f"the scenario puts {unit.id} in {label(unit.hex)}, which is not water")
    if unit.kind == AIR and not unit.carrier and unit.base not in theatre.bases:
        raise Refused(f"the scenario puts {unit.id} in {label(unit.hex)}, which is not a base")
    if unit.carrier and theatre.names.get(fold(unit.carrier)) != (unit.carrier,):
        raise Refused(f"the scenario puts {unit.id} on {unit.carrier!r}, which is not deployed")


def check_known(key: str, words: Iterable[str], known: Collection[str]) -> None:
    """A misspelt name would otherwise drop a special rule in silence."""
    for word in words:
        if word and word not in known:
            fix = did_you_mean(word, known, "it is not in this game")
            raise Refused(f"the scenario's {key} names {word[:40]!r}; {fix}")


def check_stacks(units: Iterable[Unit], limited: Collection[str]) -> None:
    """6.0: no hex holds both sides' vessels, or too many of the `limited` types."""
    standing = by_hex(unit for unit in units if unit.kind != AIR)
    for hex, (first, *others) in standing.items():
        if ship := next((ship for ship in others if ship.side != first.side), None):
            raise Refused(f"the scenario puts {ship.id} with its enemy {first.id} in {label(hex)}")
        if crowd := overstack(standing, hex, limited):
            raise Refused(f"in the scenario, {crowd.cause}")
