"""22.2 Neutrality: allies, overflight and Alignment Checks."""

from pbem.core.components import source_of
from pbem.core.events import Modifier
from pbem.core.hexes import Hex
from pbem.core.step import Cell, Step
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.advanced.events import Aligned, Overflown
from pbem.rules.sixth_fleet.scenario import SOVIET, US
from pbem.rules.sixth_fleet.state import State

NATIONS = {
    "US": "United States", "SO": "Soviet Union", "UK": "United Kingdom", "AL": "Algeria",
    "EG": "Egypt", "FR": "France", "GR": "Greece", "IS": "Israel", "IT": "Italy", "LB": "Libya",
    "MO": "Morocco", "SP": "Spain", "SY": "Syria", "TN": "Tunisia", "TU": "Turkey",
    "YU": "Yugoslavia",
}  # fmt: skip

_WARSAW_PACT = ("Bulgaria", "Hungary", "Romania", "Albania")
_RIVALS = {"GR": "TU", "TU": "GR"}


def name_of(nation: str) -> str:
    return NATIONS.get(nation, nation)


def neutrals(state: State) -> list[str]:
    return [nation for nation in state.theatre.powers if nation not in state.allies]


def roll_alignment(step: Step[State], nation: str, rule: str, shift: int = 0) -> Aligned:
    """The side that the roll gives, if any. A rehearsal leaves the nation as it is."""
    state, scenario = step.state, step.state.theatre.scenario
    assert scenario.advanced
    row, column = state.theatre.powers[nation], f"scenario_{scenario.advanced.column}"

    def read(roll: int) -> Cell[Aligned]:
        side = US if roll <= 1 else SOVIET if roll >= 6 else ""
        basing = state.uses("allied-bases") and not -3 < roll < 10  # ruling R93
        text = f"{state.sides[side]} ally" if side else "neutral"
        text += ", with bases" if basing else ""
        return Cell(Aligned(nation, side, basing), text, source_of(row, column))

    modifiers = [
        Modifier(int(row[column]), "scenario", "22.2"),
        Modifier(shift, "first use", "19.5"),
    ]
    unchanged = Aligned(nation, state.allies.get(nation, ""))
    return step.roll(
        f"alignment of {name_of(nation)}", None, rule, read, quiet=unchanged, modifiers=modifiers
    )


def determine_allies(step: Step[State]) -> None:
    step.unsettle(enemy_only=True)
    for nation in neutrals(step.state):
        if (alignment := roll_alignment(step, nation, "22.2")).side:
            step.record(alignment)


def risky(state: State, side: str) -> list[str]:
    """The neutrals that this side's aircraft cannot enter without an Alignment Check."""
    return [
        nation
        for nation in neutrals(state)
        if nation not in state.overflown and state.theatre.powers[nation]["overflight"] != side
    ]


def forbidden(state: State, plane: Unit) -> list[str]:
    """The countries that it cannot enter at all (19.5, 22.2)."""
    if plane.nation == "SO" and state.first_user == SOVIET and state.advanced:
        return list(_WARSAW_PACT)
    rival = _RIVALS.get(plane.nation)
    return [nation for nation in neutrals(state) if nation == rival]


def country(state: State, hex: Hex) -> str:
    return state.map.hexes[hex]["country"]


def overfly(step: Step[State], nation: str, hex: Hex) -> None:
    """The first user of nuclear weapons wins no more allies (19.5)."""
    step.record(Overflown(nation, hex))
    alignment = roll_alignment(step, nation, "22.2")
    if alignment.side not in ("", step.state.first_user):
        step.record(alignment)
