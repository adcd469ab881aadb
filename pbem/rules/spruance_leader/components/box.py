"""2.1 What never changes in play: the components, and the campaign chosen from them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

import msgspec
from msgspec.structs import replace

from pbem.core.components import Components, dashed, joined, rows
from pbem.core.errors import Refused, did_you_mean
from pbem.core.game import Outline
from pbem.core.scenarios import MOST_MISTAKES, read_scenario
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.components.display import Display, shortest_paths
from pbem.rules.spruance_leader.components.reading import by_level, by_name, read

US = "us"
Option = Literal["random-ships", "sensor-cards", "training-focus", "real-subs"]
OPTIONS: dict[Option, str] = {
    "random-ships": "10.1: ships are drawn at random, for 8 more starting SO",
    "sensor-cards": "10.2: sensor performance cards, and deep submarines",
    "training-focus": "10.3: each ship trains for ASW, ASuW or AAW",
    "real-subs": "10.4: an unknown submarine that detects you is always real",
}


class Scenario(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    title: str
    campaign: str
    length: str


def outline(text: str) -> Outline:
    return Outline(read_scenario(text, Scenario).title, {US: "US"})


def _each_copy(words: list[str]) -> c.Names:
    """`2 Nanuchka` and `Nanuchka x2` are two."""
    text = re.sub(r"(\S+?)[ -]x([1-9])(?!\S)", r"\2 \1", " ".join(words))
    counted = re.findall(r"(?:([1-9])[ -])?(\S+)", text)
    return tuple(name for count, name in counted for _ in range(int(count or 1)))


class Box:
    def __init__(self, tables: Components, scenario: Scenario) -> None:
        campaigns = {each.campaign: each for each in read(tables, "campaigns", c.Campaign)}
        name = dashed(scenario.campaign.casefold())
        if name not in campaigns:
            fix = did_you_mean(name, campaigns, f"there are: {', '.join(campaigns)}")
            raise Refused(f"no campaign {name[:60]!r}; {fix}")
        lengths = {n.length: n for n in read(tables, "lengths", c.Length) if n.campaign == name}
        if scenario.length.casefold() not in lengths:
            raise Refused(f"{name} has only these lengths (rule 2.1.2): {', '.join(lengths)}")
        self.campaign, length = campaigns[name], lengths[scenario.length.casefold()]
        self.length = replace(length, ratings=tuple(sorted(length.ratings)))
        self.areas = {
            area.area: replace(area, targets=tuple(dict.fromkeys(area.targets + area.red)))
            for area in read(tables, "areas", c.Area)
            if area.campaign == name
        }
        self.display = Display(tables)
        self.ships = by_name(tables, "ships", c.ShipCard)
        self.ship_levels = by_level(tables, "ship_levels", c.ShipLevel)
        self.commanders = by_level(tables, "commanders", c.CommanderLevel)
        self.officers = list(dict.fromkeys(name for name, _ in self.commanders))
        self.helicopters = by_name(tables, "helicopters", c.HelicopterCard)
        self.skills = by_name(tables, "skills", c.Skill)
        self.ordnance = by_name(tables, "ordnance", c.Ordnance)
        self.support = by_name(tables, "support", c.Support)
        self.enemies = by_name(tables, "enemies", c.EnemyCard)
        self.aircraft = {(a.name, a.strength): a for a in read(tables, "aircraft", c.Aircraft)}
        self.targets = {t.number: self._named(t) for t in read(tables, "targets", c.Target)}
        self.encounters = {card.number: card for card in read(tables, "encounters", c.Encounter)}
        self.events = by_name(tables, "events", c.EventCard)
        self.damage = by_name(tables, "damage", c.DamageCounter)
        self.sensors = by_name(tables, "sensor_cards", c.SensorCard)
        self.markers = by_name(tables, "markers", c.Marker)
        self.sites = {int(n): area.area for area in self.areas.values() for n in area.targets}
        self.red = {int(n) for area in self.areas.values() for n in area.red}
        self.base = next((area.area for area in self.areas.values() if area.start), "")
        self.has_text = any(
            cell
            for table in tables
            for row in rows(tables, table)
            for column, cell in row.items()
            if column.endswith("text")
        )
        self.lexicon: dict[str, dict[str, str]] = {}  # filled as orders are read

    def _named(self, target: c.Target) -> c.Target:
        """With one word for each unit, though a card's name may have several."""
        names = ((dashed(card.name), card.row["class"]) for card in self.enemies.values())
        known = {name.lower() for pair in names for name in pair}
        lists = {"units": target.units, "specials": target.specials, "sink": target.sink}
        whole = {column: _each_copy(joined(words, known)) for column, words in lists.items()}
        return replace(target, **whole)

    def navy(self) -> list[c.EnemyCard]:
        """2.1.4: the enemy's cards of the campaign's nation and year, specials included."""
        nation, year = self.campaign.enemy, self.campaign.year
        return [e for e in self.enemies.values() if e.nation == nation and e.year <= year]

    def distances(self, goal: str) -> dict[str, int]:
        links = {name: self.areas.keys() & area.neighbours for name, area in self.areas.items()}
        return {name: len(path) for name, path in shortest_paths(links, goal).items()}

    def carries(self, unit: str) -> tuple[str, ...]:
        """The ordnance and equipment that a ship's or helicopter's card allows."""
        if helicopter := self.helicopters.get(unit):
            return helicopter.weapons + ((c.SONOBUOY,) if helicopter.buoys else ())
        card = self.ships[unit]
        return card.weapons + ((c.TLAM, c.NIXIE) if "tlam" in card.traits else (c.NIXIE,))

    def check(self) -> None:
        """Refuse the faults that the tables' own descriptions cannot catch."""
        if faults := list(dict.fromkeys(self._faults())):
            raise Refused("\n".join(faults[:MOST_MISTAKES]))

    def _faults(self) -> Iterator[str]:
        title = self.campaign.title
        if not self.base:
            yield f"areas: {title} has no start area"
        for number, area in self.sites.items():
            if self.base and self.base not in self.distances(area):
                yield f"areas: target {number} cannot be reached from {self.base}"
        for table, names, levels, needed in (
            ("ship_levels", self.ships, self.ship_levels, range(len(c.LEVELS))),
            ("commanders", self.officers, self.commanders, range(len(c.LEVELS))),
            ("aircraft", [name for name, _ in self.aircraft], self.aircraft, (1, 2)),
        ):
            for name in names:
                if any((name, level) not in levels for level in needed):
                    yield f"{table}: {name} needs {len(needed)} rows, one for each level"
        for distance in range(1, max(self.display.edge, 6) + 1):
            if not self.display.ring(distance):
                yield f"cells: range {distance} has no cell"
        decks = {"events": self.events, "encounters": self.encounters, "sensor_cards": self.sensors}
        for table, cards in decks.items():
            if not cards:
                yield f"{table} needs at least one card"
        for number in self.sites:
            yield from self._target_faults(self.targets[number])
        own = [*self.ships, *self.helicopters, *self.officers, *self.support]
        if twice := [name for name in own if own.count(name) > 1]:
            yield f"two of your own cards are named {twice[0]}"

    def _target_faults(self, target: c.Target) -> Iterator[str]:
        navy, title = self.navy(), self.campaign.title
        known = [name for card in navy for name in (card.row["class"], dashed(card.name))]
        fix = f"name a class or a card that {self.campaign.enemy} has by {self.campaign.year}"
        for name in target.units + target.specials:
            if not any(card.answers_to(name) for card in navy):
                cause = f"{title} has no class {name} for target {target.number}"
                yield f"targets: {cause}; {self._barred(name) or did_you_mean(name, known, fix)}"
        for name in target.sink:
            if not any(card.is_among((name,)) for card in navy):
                cause = f"target {target.number} must sink {name}, no class or type"
                yield f"targets: {cause}; {did_you_mean(name, known, fix)}"

    def _barred(self, name: str) -> str:
        """2.1.4: why such a card is not in the campaign."""
        cards = (card for card in self.enemies.values() if card.answers_to(name))
        return next((f"{card.name} is {card.nation}, of {card.year}" for card in cards), "")


@lru_cache(maxsize=8)
def box_of(tables: tuple[tuple[str, str], ...], scenario_text: str) -> Box:
    return Box(dict(tables), read_scenario(scenario_text, Scenario))
