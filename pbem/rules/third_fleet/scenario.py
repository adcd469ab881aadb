"""What a 3rd Fleet scenario can say beyond the language that both Fleet games share."""

from functools import lru_cache
from typing import Literal

from pbem.core.components import Components, rows
from pbem.core.game import Outline
from pbem.core.hexes import Numbering
from pbem.core.scenarios import Mistakes, Name, read_what_is_sound, top_word
from pbem.rules.fleet import scenario_reading
from pbem.rules.fleet.geography import Geography, geography
from pbem.rules.fleet.scenario import SYNONYMS as FLEET_SYNONYMS
from pbem.rules.fleet.scenario import FleetRules, FleetScenario

ALLIED, SOVIET = "allied", "soviet"
MAPS = ("pacific", "caribbean", "atlantic")
SYNONYMS = {"us": ALLIED, "long-range": "air-range"}  # Sixth Fleet's words for the same things
SYNONYMS |= {"latin": SOVIET, "cuban": SOVIET}  # 2.3


class SpecialRules(FleetRules, frozen=True):
    weather: bool | None = None  # by default, in advanced games outside the Caribbean
    neutral: tuple[Name, ...] = ()  # nations whose bases are out of the war


class Scenario(FleetScenario, frozen=True, kw_only=True):
    map: Literal["pacific", "caribbean", "atlantic"]
    rules: SpecialRules = SpecialRules()


def map_of(text: str) -> str:
    """Without its map, a scenario is refused with whatever else can be told."""
    if (name := top_word(text, "map").lower()) in MAPS:
        return name
    return read_what_is_sound(text, Scenario, FLEET_SYNONYMS | SYNONYMS, Mistakes()).map


def chart_of(map: str, tables: Components) -> Geography:
    """A game that has no table `numbering` is numbered in the usual way."""
    listed = rows(tables, "numbering") if "numbering" in tables else []
    numbering = next((Numbering.of(row) for row in listed if row["map"] == map), Numbering())
    hexes, bases, zones = (tables[f"{map}-{name}"] for name in ("hexes", "bases", "zones"))
    return geography(hexes, bases, zones, numbering)


def read_scenario(text: str, tables: Components) -> tuple[Scenario, Mistakes]:
    return _read(text, tables["units"], chart_of(map_of(text), tables))


@lru_cache(maxsize=16)
def _read(text: str, units: str, chart: Geography) -> tuple[Scenario, Mistakes]:
    return scenario_reading.read(text, Scenario, SYNONYMS, units, chart)


def outline(text: str) -> Outline:
    return scenario_reading.outline(text, {ALLIED: "Allied"})


def own_tables(tables: Components, text: str) -> Components:
    """A game pins only the tables of its own map."""
    others = tuple(f"{map}-" for map in MAPS if map != map_of(text))
    return {name: table for name, table in tables.items() if not name.startswith(others)}
