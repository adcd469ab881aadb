"""18.1 The Logistics Roster."""

from collections.abc import Collection

from pbem.core import views
from pbem.core.hexes import label
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.state import UNPLACED
from pbem.rules.fleet.units import Unit
from pbem.rules.fleet.views.position import (
    CATEGORIES,
    category,
    marks,
    roster_order,
    shortages,
    track,
)
from pbem.rules.sixth_fleet.advanced import neutrality, warheads
from pbem.rules.sixth_fleet.state import AMMUNITION, SUPPLY_SHIPS, State
from pbem.rules.sixth_fleet.values import burns_fuel
from pbem.rules.sixth_fleet.views import record
from pbem.rules.sixth_fleet.views.position import when


def _expected(state: State, unit: Unit) -> bool:
    due = state.due.get(unit.id)
    return due is not None and not 0 < due.turn < state.turn


def _track(state: State, holder: str, box: str, count: int) -> views.Track:
    return track(state, holder, box, count, min(warheads.left(state, holder, box), count))


def _unit_row(state: State, name: str, unit: Unit) -> views.RosterRow:
    tracks = [_track(state, unit.id, box, count) for box, count in unit.counter.boxes.items()]
    if not burns_fuel(unit):
        tracks = [*(t for t in tracks if t.label != "Fuel"), views.Track("Fuel", 0, 0, "UNLIM")]
    unplaced = unit.gone == UNPLACED
    notes = marks({"to come": unplaced and state.phase, "damaged": unit.damaged})
    notes += shortages(state, unit, AMMUNITION)
    lost = "" if unplaced else unit.gone
    return views.RosterRow(name, unit.type, tuple(tracks), tuple(notes), lost)


def _base_row(state: State, base: Base) -> views.RosterRow:
    counts = {box: int(base.row[box.lower()] or 0) for box in ("AP", "FP")}
    tracks = (_track(state, base.name, box, count) for box, count in counts.items())
    notes = ("closed",) if base.hex in state.closed else ()
    return views.RosterRow(base.name, label(base.hex), tuple(tracks), notes)


def _borrowed(state: State, side: str, nations: Collection[str]) -> list[Base]:
    """The bases of neutrals where a scenario starts the side's aircraft, which draw on them."""
    homes = {hex for id, hex in state.theatre.homes.items() if state.units[id].side == side}
    return [
        base
        for hex, base in state.bases.items()
        if hex in homes and base.name in state.boxes
        if not state.owner(base) and state.nation_of(base) not in nations
    ]


def roster(state: State, side: str) -> views.Roster:
    sections = []
    sides = state.allies | {u.nation: u.side for u in state.units.values()}  # former allies too
    nations = [nation for nation, owner in sides.items() if owner == side]
    if not state.phase:  # a blank roster has every nation that could join
        nations += neutrality.neutrals(state)
    for nation in nations:
        listed = [
            u
            for u in state.units.values()
            if u.nation == nation
            and u.counter.roster
            and (u.gone != UNPLACED or _expected(state, u))
        ]
        categories: dict[str, list[views.RosterRow]] = {name: [] for name in CATEGORIES}
        for name, unit in roster_order(listed):
            categories[category(unit, SUPPLY_SHIPS)].append(_unit_row(state, name, unit))
        bases = (base for base in state.bases.values() if state.nation_of(base) == nation)
        categories["Bases"] = [_base_row(state, base) for base in bases]
        name = neutrality.name_of(nation)
        sections += [
            views.RosterSection(name, c, tuple(rows)) for c, rows in categories.items() if rows
        ]
    if borrowed := _borrowed(state, side, nations):
        rows = tuple(_base_row(state, base) for base in borrowed)
        sections.append(views.RosterSection("Neutral", "Bases", rows))
    footnote = "Box counts are stand-ins unless an owner has replaced them."
    if state.phase and not state.boxes:
        footnote = f"Logistics is not in use in this game, so nothing is spent. {footnote}"
    title = f"{state.sides[side]} Logistics Roster"
    return views.Roster(
        title,
        when(state),
        tuple(sections),
        record.player_record(state, side),
        footnote,
        bool(state.boxes),
    )
