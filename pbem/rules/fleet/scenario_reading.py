"""Reads a scenario against the tables, so that each name is spelt as they spell it.

What cannot be found is noted and left out. So every mistake is found at once when a game is
made, and loading a game never fails here.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from pbem.core.components import Row, rows
from pbem.core.errors import did_you_mean
from pbem.core.game import Outline
from pbem.core.hexes import Hex, label
from pbem.core.scenarios import Mistakes, read_what_is_sound, top_word
from pbem.rules.fleet.geography import Geography
from pbem.rules.fleet.names import fold
from pbem.rules.fleet.scenario import (
    SYNONYMS,
    UNTITLED,
    Award,
    Deployment,
    FleetScenario,
    Objective,
)

S = TypeVar("S", bound=FleetScenario)

MOST_UNITS = 1000
MOST_HEXES = 500  # that one deployment lists

_COPIES = re.compile(r"(?P<name>.*\S) +[x\u00d7] ?(?P<count>[1-9][0-9]?)", re.IGNORECASE)
_LABELLED = re.compile(r"(?P<name>.*\S) *\( *(?P<nation>\w+)[ ,/]+(?P<type>\w+) *\)")


def read(
    text: str,
    form: type[S],
    synonyms: Mapping[str, str],
    units: str,
    chart: Geography,
) -> tuple[S, Mistakes]:
    """In the result, each deployment has at most one unit, and objectives are hex numbers."""
    counters = rows({"units": units}, "units")
    mistakes, spell = Mistakes(), Spelling(counters, chart)
    scenario = read_what_is_sound(text, form, {**SYNONYMS, **synonyms}, mistakes, spell)
    reader = _Reader(counters, chart, mistakes)
    terms = scenario.victory
    awards = tuple(each for award in terms.awards for each in reader.award(award))
    levels = sorted(terms.levels, key=lambda level: (level.least is None, -(level.least or 0)))
    scenario = replace(
        scenario,
        deploy=reader.deployments(scenario.deploy),
        objectives=tuple(filter(None, map(reader.objective, scenario.objectives))),
        victory=replace(terms, awards=awards, levels=tuple(levels)),
    )
    return scenario, mistakes


def outline(text: str, first_side: Mapping[str, str]) -> Outline:
    """It needs no tables, so it leaves the mistakes to be found with them."""
    second = top_word(text, "soviet_name", "Soviet")
    return Outline(top_word(text, "title", UNTITLED), {**first_side, "soviet": second})


class Spelling:
    """A name as the tables have it, from any letter case, and with or without its dashes."""

    def __init__(self, counters: Sequence[Row], chart: Geography) -> None:
        words = [row[column] for column in ("name", "type", "nation") for row in counters]
        words += [f"{row['name']} {row['type']}" for row in counters]
        words += [word for base in chart.bases for word in (base.name, base.nation)]
        words += chart.zone_names
        self.exact = set(words)
        self.folded = {fold(row["full_name"]): row["name"] for row in counters if row["full_name"]}
        self.folded |= {fold(word): word for word in reversed(words)}

    def __call__(self, word: str) -> str:
        if word in self.exact:
            return word
        if word.isascii() and word.isdecimal():
            return word.zfill(4)
        if copies := _COPIES.fullmatch(word[:100]):
            return f"{self._name(copies['name'])} x{copies['count']}"
        return self._name(word)

    def _name(self, word: str) -> str:
        if labelled := _LABELLED.fullmatch(word[:100]):
            name, nation, type = (self.folded.get(fold(part), part) for part in labelled.groups())
            return f"{name} ({nation} {type})"
        return self.folded.get(fold(word), word)


def each_copy(entries: Iterable[str]) -> Iterator[str]:
    """`F-14A x2` names two, as it does in orders."""
    for entry in entries:
        copies = _COPIES.fullmatch(entry[:100])
        yield from [copies["name"]] * int(copies["count"]) if copies else [entry]


def counters_named(counters: Iterable[Row], nation: str, entry: str) -> list[Row]:
    """`entry` is a name, and perhaps a type. With no nation, any will do."""
    name, _, type = entry.casefold().partition(" ")
    return [
        row
        for row in counters
        if row["name"].casefold() == name
        and nation.upper() in ("", row["nation"])
        and type in ("", row["type"].casefold())
    ]


def why_not_one(counters: Sequence[Row], nation: str, entry: str) -> str:
    """Why the entry does not name exactly one counter."""
    found = counters_named(counters, "", entry)
    own = counters_named(found, nation, entry)
    nations = " or ".join(f'nation = "{each}"' for each in sorted({r["nation"] for r in found}))
    if len({row["nation"] for row in own}) > 1:
        return f"several nations have a counter {entry}; write {nations}"
    if own:
        return f"{entry!r} needs a type, as in '{entry} {own[0]['type']}'"
    if found:
        return f"{nation[:40]} has no counter {entry}; write {nations}"
    if others := counters_named(counters, nation, name := entry.partition(" ")[0]):
        return f"there is no counter {entry[:40]!r}; {name} is of type {others[0]['type']}"
    known = [row["name"] for row in counters if nation in ("", row["nation"])]
    fix = did_you_mean(entry, known, "add it to the sheet `units` of your workbook")
    return f"there is no counter {entry[:40]!r}; {fix}"


class _Reader:
    def __init__(self, counters: Sequence[Row], chart: Geography, mistakes: Mistakes) -> None:
        self.counters, self.chart, self.mistakes = counters, chart, mistakes
        self.namesakes: dict[str, list[Row]] = {}
        for row in counters:
            self.namesakes.setdefault(row["name"].casefold(), []).append(row)

    def deployments(self, entries: Sequence[Deployment]) -> tuple[Deployment, ...]:
        singles: list[Deployment] = []
        for entry in entries:
            for name in each_copy(entry.units):
                if len(singles) >= MOST_UNITS:
                    cause = f"the scenario is over the limit of {MOST_UNITS} units"
                    self.mistakes.add(entry.line("units"), cause)
                    raise self.mistakes.refusal()
                singles += self._counter(entry, name)
        named = {name.partition(" ")[0]: e for e in entries for name in each_copy(e.units)}
        places = {id(entry.lines): self._placed(entry, named) for entry in entries if entry.units}
        found = [
            replace(place, units=single.units, nation=single.nation)
            for single in singles
            if (place := places[id(single.lines)])
        ]
        return (*found, *filter(self._names_a_nation, (e for e in entries if not e.units)))

    def _names_a_nation(self, entry: Deployment) -> bool:
        """An entry with no units only says whose side a nation is on."""
        nations = {row["nation"] for row in self.counters} | {b.nation for b in self.chart.bases}
        if entry.nation not in nations:
            cause = f"this needs units, or one of the nations {' '.join(sorted(nations))}"
            self.mistakes.add(entry.line(), cause)
        return entry.nation in nations

    def _counter(self, entry: Deployment, name: str) -> list[Deployment]:
        """14.0: a card gives a unit's nation and type after its name, as `Caron (US DD)`."""
        if labelled := _LABELLED.fullmatch(name[:100]):
            name = f"{labelled['name']} {labelled['type']}"
            entry = replace(entry, nation=labelled["nation"])
        namesakes = self.namesakes.get(name.casefold().partition(" ")[0], ())
        found = counters_named(namesakes, entry.nation, name)
        if len(found) == 1:
            return [replace(entry, units=(name,), nation=found[0]["nation"])]
        if not self.mistakes.full:
            self.mistakes.add(entry.line("units"), why_not_one(self.counters, entry.nation, name))
        return []

    def _placed(self, entry: Deployment, units: Mapping[str, Deployment]) -> Deployment | None:
        """One that starts with another unit, such as its carrier, comes when and where she does."""
        if ship := units.get(entry.carrier or entry.at):
            at = entry.at if entry.carrier and entry.at else ship.at
            where = {"at": at, "within": ship.within, "zone": ship.zone, "hexes": ship.hexes}
            carrier = entry.carrier or entry.at
            entry = replace(entry, carrier=carrier, turn=entry.turn or ship.turn, **where)
        zone = self._zone(entry.zone, entry.line("zone"))
        if not (entry.at or entry.zone or entry.hexes):
            cause = f"{entry.carrier[:40]!r} is not deployed" if entry.carrier else ""
            self.mistakes.add(entry.line(), cause or "this needs `at = ...` or `zone = ...`")
        elif cause := self._unsound(entry.hexes):
            self.mistakes.add(entry.line("hexes"), cause)
        elif zone is not None and (
            not entry.at or self._hexes([entry.at], entry.line("at"), units)
        ):
            return replace(entry, zone=zone)
        return None

    def _unsound(self, area: Sequence[str]) -> str:
        hexes: list[Hex] = []
        for word in area:
            if not (block := self.chart.block(word)):
                return f"{word[:40]!r} is not on the map; give a hex, or two corners as 1210-1415"
            hexes += block
            if len(hexes) > MOST_HEXES:
                return f"`hexes` is over the limit of {MOST_HEXES} hexes; name a `zone`"
        return "`hexes` has no water" if area and not self.chart.middle_of(hexes) else ""

    def _zone(self, word: str, line: int) -> str | None:
        names = self.chart.zone_names
        codes = {"": "", **{fold(name): code for code, name in names.items()}}
        code = word if word in names else codes.get(fold(word))
        if code is None:
            self.mistakes.add(line, f"there is no zone {word[:40]!r}; there are {' '.join(names)}")
        return code

    def _hexes(
        self, words: Iterable[str], line: int, more: Collection[str] = ()
    ) -> tuple[str, ...]:
        found = []
        for word in words:
            if hex := self.chart.named(word):
                found.append(label(hex))
            elif not self.mistakes.full:
                known = [*(base.name for base in self.chart.bases), *more]
                fix = did_you_mean(word, known, "name a hex or a base")
                self.mistakes.add(line, f"{word[:40]!r} is not on the map; {fix}")
        return tuple(found)

    def objective(self, goal: Objective) -> Objective | None:
        primary = self._hexes(goal.primary, goal.line("primary"))
        secondary = self._hexes(goal.secondary, goal.line("secondary"))
        return replace(goal, primary=primary, secondary=secondary) if primary else None

    def _places(self, award: Award) -> tuple[str, ...]:
        """Its `hexes`, which may be blocks, and those `within` so many of `at`."""
        chart = self.chart
        if any("-" in word for word in award.hexes) and (cause := self._unsound(award.hexes)):
            self.mistakes.add(award.line("hexes"), cause)
            return ()
        words = [w for word in award.hexes for w in [*map(label, chart.block(word))] or [word]]
        if award.within and not award.at:
            self.mistakes.add(award.line("within"), "`within` needs `at = ...`")
        for middle in self._hexes([award.at] if award.at else [], award.line("at")):
            words += [middle, *map(label, chart.around(chart.named(middle), award.within))]
        return self._hexes(dict.fromkeys(words), award.line("hexes"))

    def award(self, award: Award) -> Iterator[Award]:
        """One that names bases is for raids on them, and one that names an objective for that."""
        hexes = self._places(award)
        award = replace(award, hexes=hexes, zone=self._zone(award.zone, award.line("zone")) or "")
        if award.objective and "when" not in award.lines:
            award = replace(award, when="reached")
        if award.when == "raided":
            yield replace(award, bases=award.bases + award.units, units=())
            return
        if award.bases:
            yield replace(award, when="raided", units=())
        if award.units or not award.bases:
            yield replace(award, bases=())
