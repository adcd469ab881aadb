"""15.2 Weather."""

from functools import partial

from pbem.core.hexes import Hex
from pbem.core.step import Cell, Step
from pbem.rules.fleet.combat.damage import Losses
from pbem.rules.fleet.dice import look_up, roll
from pbem.rules.fleet.geography import is_off_map
from pbem.rules.fleet.state import SQUALL, STORM
from pbem.rules.fleet.units import SURFACE
from pbem.rules.third_fleet.combat.damage import lose_steps, remove
from pbem.rules.third_fleet.detection import lose_contact
from pbem.rules.third_fleet.events import WeatherSet
from pbem.rules.third_fleet.sites import base_at
from pbem.rules.third_fleet.stakes import prize
from pbem.rules.third_fleet.state import State

CLEAR, WILLIWAW = "clear", "williwaw"


def roll_zones(step: Step[State], rule: str) -> tuple[str, ...]:
    chart = step.state.theatre.weather_table
    return tuple(look_up(step, chart, "zones", "zones", rule, "").split())


def has_weather(state: State) -> bool:
    scenario = state.theatre.scenario
    usual = state.uses("advanced") and scenario.map != "caribbean"
    return usual if scenario.rules.weather is None else scenario.rules.weather


def weather_phase(step: Step[State]) -> None:
    state = step.state
    kind = look_up(step, state.theatre.weather_table, "weather", "weather", "15.2", CLEAR)
    zones = () if kind == CLEAR else roll_zones(step, "15.2")
    step.record(WeatherSet(kind, zones) if kind in (SQUALL, STORM) else WeatherSet(CLEAR, ()))
    lose_contact(
        step,
        [u for u in state.living(state.units) if u.kind == SURFACE and state.sky(u.hex) == STORM],
    )
    for hex in state.bases:
        if (
            kind == WILLIWAW
            and not is_off_map(hex)
            and base_at(state, hex)
            and state.zone(hex) in zones[:1]
        ):
            _williwaw(step, hex)


def _williwaw(step: Step[State], hex: Hex) -> None:
    """15.2: it strikes the aircraft and small ships at a base (ruling R70)."""
    state, name = step.state, step.state.base_name(hex)
    able = [
        unit
        for unit in state.living(state.units)
        if unit.hex == hex and (unit.base or (unit.kind == SURFACE and unit.printed("defense") < 5))
    ]
    if not able:
        return
    side = able[0].side

    def read(face: int) -> Cell[int]:
        return (
            Cell(2 - face % 2, f"{2 - face % 2} hit", score=face % 2 - 2)
            if face
            else Cell(-1, "all destroyed", score=-3)
        )

    hits = roll(step, f"williwaw at {name}", side, "15.2", read, quiet=0)
    if hits < 0:
        remove(step, able, "destroyed", "in a williwaw")
    else:
        once = len(able) > 1 and not state.uses("williwaw-doubles")
        lose_steps(
            step,
            step.ask(
                Losses(
                    state, side, able, hits, f"A williwaw at {name}", partial(prize, state), once
                )
            ),
        )
