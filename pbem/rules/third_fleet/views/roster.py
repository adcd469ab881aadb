"""16.1 The Logistics Roster."""

from collections.abc import Iterator, Mapping

from pbem.core import views
from pbem.core.components import Row
from pbem.rules.fleet.units import AIR, SURFACE, Unit
from pbem.rules.third_fleet.state import SUPPLY_SHIPS, State
from pbem.rules.third_fleet.values import shortages
from pbem.rules.third_fleet.views.position import when

NATIONS = {
    "US": "United States", "UK": "United Kingdom", "FR": "France", "SP": "Spain", "PT": "Portugal",
    "CA": "Canada", "BE": "Belgium", "NL": "Netherlands", "WG": "West Germany", "DK": "Denmark",
    "NO": "Norway", "SW": "Sweden", "HO": "Honduras", "SO": "Soviet Union", "PL": "Poland",
    "EG": "East Germany", "CU": "Cuba", "NI": "Nicaragua", "AR": "Argentina", "BR": "Brazil",
    "CO": "Colombia", "VE": "Venezuela",
}  # fmt: skip

_CATEGORIES = ("Surface", "Carriers", "Submarines", "Replenishment", "Aircraft")


def _category(unit: Unit) -> str:
    if unit.kind != SURFACE:
        return "Aircraft" if unit.kind == AIR else "Submarines"
    return (
        "Replenishment"
        if unit.type in SUPPLY_SHIPS
        else "Carriers"
        if unit.type == "CV"
        else "Surface"
    )


def _tracks(state: State, holder: str, boxes: Mapping[str, int], row: Row) -> Iterator[views.Track]:
    for box, count in boxes.items():
        yield views.Track(
            box,
            count,
            state.spent.get((holder, box), 0),
            note=f"({row['ssm2_range']}/{row['ssm2_value']})" if box == "SSM2" else "",
            port_only=box.startswith("SSM") and bool(row["port_only"]),
            nuclear=count if box.startswith("N-") else 0,
            round=box == "CM",
        )


def _row(state: State, unit: Unit) -> views.RosterRow:
    printed = (
        {}
        if state.uses("logistics")
        else {b: n for b, n in unit.counter.boxes.items() if b != "FP" or unit.type in SUPPLY_SHIPS}
    )
    tracks = list(
        _tracks(state, unit.id, printed | state.boxes.get(unit.id, {}), unit.counter.roster)
    )
    if _category(unit) == "Surface" and unit.counter.roster and "Fuel" not in unit.counter.boxes:
        tracks.append(views.Track("Fuel", 0, 0, "UNLIM"))
    marks = ["damaged"] * unit.damaged + shortages(state, unit)
    return views.RosterRow(unit.id, unit.type, tuple(tracks), tuple(marks), unit.gone)


def roster_of(state: State, side: str) -> views.Roster:
    units = [
        u
        for u in state.units.values()
        if u.side == side and (u.counter.roster or u.id in state.boxes)
    ]
    sections = []
    for nation in dict.fromkeys(unit.nation for unit in state.units.values() if unit.side == side):
        name, holder = NATIONS.get(nation, nation), f"{nation} aircraft"
        for category in _CATEGORIES:
            if listed := [
                _row(state, u) for u in units if (u.nation, _category(u)) == (nation, category)
            ]:
                sections.append(views.RosterSection(name, category, tuple(listed)))
        if holder in state.boxes:
            row = views.RosterRow(
                holder, "", tuple(_tracks(state, holder, state.boxes[holder], {}))
            )
            sections.append(views.RosterSection(name, "Air Unit Nuclear Attacks", (row,)))
    footnote = "Salvo: air SSM shots (10.2). SSM2: the second missile (range/value)."
    footnote += " SOW: the stand-off shot." * state.uses("standoff-asw")
    footnote += " Box counts are stand-ins until an owner replaces them."
    if not state.uses("logistics"):
        footnote = f"Without logistics only CM and Salvo are spent. {footnote}"
    return views.Roster(
        f"{state.theatre.sides[side]} Logistics Roster",
        when(state),
        tuple(sections),
        footnote=footnote,
    )
