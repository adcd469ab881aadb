"""`show` in both Fleet games: a counter, a base, a hex, a distance or the score."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pbem.core.components import is_stand_in
from pbem.core.errors import Refused
from pbem.core.hexes import Hex, distance, label
from pbem.core.views import Listing, UnitView
from pbem.rules.fleet.geography import Base, is_off_map
from pbem.rules.fleet.names import fold
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.units import Unit
from pbem.rules.fleet.views.position import Rows, supplies_of

VALUES = {  # the columns of the units table that are printed on a counter
    "move": "Movement",
    "defense": "Defense",
    "ssm": "SSM Attack",
    "ssm_range": "SSM Range",
    "special_ssm": "Special SSM Attack",
    "special_range": "Special SSM Range",
    "cruise": "Cruise Missile",
    "torpedo": "Torpedo",
    "bombing": "Bombing",
    "gunnery": "Gunnery",
    "close_combat": "Close Combat",
    "asw": "ASW",
    "area_aa": "Area Anti-Air",
    "close_aa": "Close Anti-Air",
    "anti_air": "Anti-Air",
    "sweep": "Minesweeping",
    "vp": "Victory Points",
    "marines": "Marines",
    "capacity": "Air units carried",
}
MOST_COUNTERS = 6


class Lookup(NamedTuple):
    """Each game gives what is its own."""

    nations: Mapping[str, str]
    unit: Callable[[Any, Unit], UnitView]
    base: Callable[[Any, Base], Rows]
    score: Callable[[Any], Iterable[Listing]]
    span: Callable[[Any, Hex, Hex], int] = lambda state, a, b: distance(a, b)

    def show(self, state: FleetState, thing: str) -> list[Listing]:
        word, _, rest = thing.casefold().partition(" ")
        if word in ("range", "distance"):
            return [self._range(state, rest)]
        if thing.casefold() in ("score", "victory", "points", "vp"):
            return list(self.score(state))
        if units := _units(state, thing):
            return [part for unit in units[:MOST_COUNTERS] for part in self._counter(state, unit)]
        hex = _hex(state, thing)
        return [] if hex is None else list(self._hex(state, hex))

    def _counter(self, state: FleetState, unit: Unit) -> Iterator[Listing]:
        counter, row, seen = unit.counter, unit.counter.row, self.unit(state, unit)
        nation = self.nations.get(unit.nation, unit.nation)
        facts = {
            "Nation": f"{nation} ({state.sides.get(unit.side, 'neutral')} side)",
            "Name": row["full_name"],
            "Class": row["class"],
            "Now": ", ".join(filter(None, (seen.hex, seen.zone, seen.status, *seen.notes))),
            "Left": seen.supplies,
            "Traits": ", ".join(row["traits"].split()),
        }
        if counter.roster.get("ssm2"):
            second = f"{counter.roster['ssm2_value']} at range {counter.roster['ssm2_range']}"
            facts["Second SSM"] = f"{second}, with logistics"
        yield Listing(f"{unit.id} {unit.type}", tuple(item for item in facts.items() if item[1]))

        def cell(column: str) -> str:
            return f"{row[column]}{'†' if is_stand_in(row, column) else ''}" if row[column] else "N"

        def sides(column: str) -> list[str]:
            back = f"damaged_{column}" if f"damaged_{column}" in row else column
            return [cell(column), cell(back)][: counter.steps]

        yield Listing(
            f"The counter {counter.name}",
            tuple((name, *sides(column)) for column, name in VALUES.items() if row.get(column)),
            ("Value", "Front", "Damaged")[: counter.steps + 1],
            "† is a stand-in." + (" It has no damaged side." if counter.steps == 1 else ""),
        )

    def _hex(self, state: FleetState, hex: Hex) -> Iterator[Listing]:
        if base := state.bases.get(hex):
            owner = state.sides.get(state.owner(base) or "", "neutral")
            nation = ("Nation", f"{self.nations.get(base.nation, base.nation)} ({owner})")
            facts = (nation, *self.base(state, base), ("Left", supplies_of(state, base.name)))
            yield Listing(base.name, tuple(fact for fact in facts if fact[1]))
        row, zone = state.map.hexes.get(hex, {}), state.zone(hex)
        ground = {
            "Terrain": row.get("terrain", "off the map"),
            "Zone": f"{state.map.zone_names.get(zone, '')} ({zone})",
            "Country": self.nations.get(row.get("country", ""), row.get("country", "")),
            "Hexsides closed to ships": row.get("closed", ""),
            "Coasts": row.get("coasts", ""),
            "Weather": state.sky(hex),
            "Mines": str(state.mines.get(hex, "")),
        }
        yield Listing(f"Hex {state.place(hex)}", tuple(item for item in ground.items() if item[1]))
        for side, name in state.sides.items():
            here = [self.unit(state, unit) for unit in state.find(side, hex=hex)]
            if here:
                lines = ((f"{u.name} {u.type}", ", ".join((u.values, *u.notes))) for u in here)
                yield Listing(f"{name} units there", tuple(lines))

    def _range(self, state: FleetState, text: str) -> Listing:
        words = [word for word in text.split() if word not in ("from", "to", "and", "between")]
        for cut in range(1, min(len(words), 4)):
            first, second = " ".join(words[:cut]), " ".join(words[cut:])
            if (a := _where(state, first)) and (b := _where(state, second)):
                break
        else:
            raise Refused("Name two units in play, bases or hexes, as in `range 0541 Naples`")
        found = [("By air, and for an SSM", f"{self.span(state, a[1], b[1])} hexes")]
        if state.map.is_water(a[1]) and state.map.is_water(b[1]):
            by_sea = state.map.sea_distances([b[1]])
            ways = [hexes for (hex, _), hexes in by_sea.items() if hex == a[1]]
            found.append(("By sea", f"{min(ways)} hexes" if ways else "there is no way"))
        return Listing(f"From {a[0]} to {b[0]}", tuple(found))


def _units(state: FleetState, name: str) -> list[Unit]:
    ids = state.theatre.names.get(fold(name), ())
    return [state.units[id] for id in ids if id in state.units]


def _hex(state: FleetState, name: str) -> Hex | None:
    """Of a base or other place, or by its printed number."""
    if fold(name) in state.theatre.places:
        return state.theatre.places[fold(name)]
    number = name.casefold().removeprefix("hex ").zfill(4)
    return next((hex for hex in state.map.terrain if label(hex) == number), None)


def _where(state: FleetState, name: str) -> tuple[str, Hex] | None:
    groups = {f"tf{n}": ships for n, ships in state.groups.items()}
    ids = groups.get(fold(name).replace("tg", "tf"), ()) or [u.id for u in _units(state, name)]
    if units := state.living(ids):
        return f"{units[0].id} ({state.place(units[0].hex)})", units[0].hex
    if (hex := _hex(state, name)) is None:
        return None
    named = hex in state.bases and not is_off_map(hex)
    return f"{state.base_name(hex)} ({label(hex)})" if named else state.place(hex), hex
