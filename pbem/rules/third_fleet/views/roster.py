"""16.1 The Logistics Roster."""

from collections.abc import Mapping

from pbem.core import views
from pbem.rules.fleet.units import Unit
from pbem.rules.fleet.views.position import (
    CATEGORIES,
    category,
    marks,
    roster_order,
    shortages,
    track,
)
from pbem.rules.third_fleet.state import AMMUNITION, SUPPLY_SHIPS, State
from pbem.rules.third_fleet.views.position import NATIONS, when


def _tracks(state: State, holder: str, boxes: Mapping[str, int]) -> tuple[views.Track, ...]:
    return tuple(
        track(state, holder, box, count, nuclear=count if box.startswith("N-") else 0)
        for box, count in boxes.items()
    )


def _row(state: State, name: str, unit: Unit) -> views.RosterRow:
    boxes = state.boxes.get(unit.id, {})
    if not state.uses("logistics"):  # the printed boxes are shown all the same
        oiler = unit.type in SUPPLY_SHIPS
        boxes = {box: n for box, n in unit.counter.boxes.items() if box != "FP" or oiler} | boxes
    tracks = _tracks(state, unit.id, boxes)
    warship = category(unit, SUPPLY_SHIPS) == "Surface"
    if warship and unit.counter.roster and "Fuel" not in unit.counter.boxes:
        tracks += (views.Track("Fuel", 0, 0, "UNLIM"),)
    coming = unit.id in state.due
    notes = marks({"to come": coming, "damaged": unit.damaged}) + shortages(state, unit, AMMUNITION)
    return views.RosterRow(name, unit.type, tracks, tuple(notes), "" if coming else unit.gone)


def roster(state: State, side: str) -> views.Roster:
    units = [
        u
        for u in state.units.values()
        if u.side == side and (u.counter.roster or u.id in state.boxes)
    ]
    sections = []
    for nation in dict.fromkeys(unit.nation for unit in state.units.values() if unit.side == side):
        name, holder = NATIONS.get(nation, nation), f"{nation} aircraft"
        own = roster_order(unit for unit in units if unit.nation == nation)
        for part in CATEGORIES:
            if listed := [_row(state, n, u) for n, u in own if category(u, SUPPLY_SHIPS) == part]:
                sections.append(views.RosterSection(name, part, tuple(listed)))
        if holder in state.boxes:
            row = views.RosterRow(holder, "", _tracks(state, holder, state.boxes[holder]))
            sections.append(views.RosterSection(name, "Air Unit Nuclear Attacks", (row,)))
    footnote = "Salvo: air SSM shots (10.2)."
    footnote += " SOW: the stand-off shot." if state.uses("standoff-asw") else ""
    footnote += " Box counts are stand-ins until an owner replaces them."
    if not state.uses("logistics"):
        footnote = f"Without logistics only CM and Salvo are spent. {footnote}"
    return views.Roster(
        f"{state.sides[side]} Logistics Roster",
        when(state),
        tuple(sections),
        footnote=footnote,
        in_use=state.uses("logistics"),
    )
