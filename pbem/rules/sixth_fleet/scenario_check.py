"""What a scenario file must get right, so that a slip never drops a rule silently."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain

from pbem.core.errors import Refused, did_you_mean
from pbem.core.hexes import Hex, label
from pbem.rules.fleet.state import STACKING_LIMIT
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.sixth_fleet.scenario import Scenario
from pbem.rules.sixth_fleet.state import COMBAT_SHIPS, Mediterranean


def _known(key: str, words: Iterable[str], known: Collection[str]) -> None:
    for word in words:
        if word and word not in known:
            fix = did_you_mean(word, known, "it is not in this game")
            raise Refused(f"the scenario's {key} names {word[:40]!r}; {fix}")


def check_names(scenario: Scenario, theatre: Mediterranean, units: Sequence[Unit]) -> None:
    rules, awards, chart = scenario.rules, scenario.victory.awards, theatre.map
    bases, zones = {base.name for base in chart.bases}, chart.zone_names
    nations = {base.nation for base in chart.bases} | {unit.nation for unit in units}
    counters, types = {unit.counter.name for unit in units}, {unit.type for unit in units}
    ports = (*rules.open_ports.values(), *rules.closed_ports.values(), *rules.airfields.values())
    _known("ports or airfields", chain(*ports), bases | nations)
    _known("bases", rules.bases, bases)
    _known("bases", rules.bases.values(), nations)
    _known("barred_zones", rules.barred_zones, zones)
    _known("rules", (*rules.no_ssm, *rules.cruise, *rules.airfields), counters)
    _known("home_only", rules.home_only, counters | {f"{u.counter.name} {u.type}" for u in units})
    for passage in rules.passages:
        _known("passages", [passage.unit], {unit.id for unit in units})
        _known("passages", [passage.zone, passage.never], zones)
    hexes = {label(hex) for hex in chart.terrain}
    for exit in scenario.exits:
        _known("exits", exit.hexes, hexes)
        _known("exits", exit.types, types)
    for award in awards:
        _known("awards", award.units, bases if award.when == "raided" else counters | types)
        _known("awards", [award.exit], [exit.name for exit in scenario.exits])
        _known("awards", [award.zone], zones)
        _known("awards", award.hexes, hexes)
        needed = {
            "exited": award.exit,
            "stationed": award.zone or award.hexes,
            "raided": award.units,
        }
        if not needed.get(award.when, True):
            raise Refused(
                f"an award for `{award.when}` needs its exit, its zone or hexes, or its bases"
            )


def check_stacks(units: list[Unit], limited: bool) -> None:
    """6.0."""
    holders: dict[Hex, Unit] = {}
    for ship in (unit for unit in units if unit.kind != AIR):
        if (other := holders.setdefault(ship.hex, ship)).side != ship.side:
            raise Refused(
                f"the scenario puts {ship.id} with its enemy {other.id} in {label(ship.hex)}"
            )
    for hex, count in Counter(ship.hex for ship in units if ship.type in COMBAT_SHIPS).items():
        if limited and count > STACKING_LIMIT:
            raise Refused(
                f"the scenario puts {count} combat ships in {label(hex)}; the limit is 12"
            )


def check_decks(units: list[Unit]) -> None:
    """14.1."""
    ships = {unit.id: unit for unit in units}
    for id, count in Counter(plane.carrier for plane in units if plane.carrier).items():
        ship = ships.get(id)
        for plane in (plane for plane in units if plane.carrier == id):
            if (
                not ship
                or ship.type not in ("CV", "AA")
                or (plane.hex, plane.gone) != (ship.hex, ship.gone)
            ):
                raise Refused(f"the scenario puts {plane.id} on {id}, no carrier in its hex")
        if ship and ship.type == "CV" and count > (most := ship.printed("capacity")):
            raise Refused(f"the scenario puts {count} units on {id}, which holds {most}")
