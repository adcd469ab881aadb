"""Units that do not start on the map: set-up areas and reinforcements."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, TypeVar

from pbem.core.errors import Illegal, NoGround
from pbem.core.hexes import Hex, distance, label
from pbem.core.language import Verb
from pbem.core.offers import Offer, OfferKind
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.action.crowds import overstack
from pbem.rules.fleet.dice import succeeds
from pbem.rules.fleet.events import Arrived, Forfeited
from pbem.rules.fleet.legality import first_legal, passes
from pbem.rules.fleet.names import Name, read_hexes, read_names
from pbem.rules.fleet.state import FREE, REINFORCEMENT, Due, FleetState, ids
from pbem.rules.fleet.units import AIR, Unit, by_hex

S = TypeVar("S", bound=FleetState)

NEARBY = 3  # how far from its place a ship may arrive if that is taken (Sixth Fleet's 22.4)
WITHHELD = 0


class Entry(NamedTuple):
    unit: str
    hex: Hex


class Placement(NamedTuple):
    names: tuple[Name, ...]
    hexes: tuple[Hex, ...]  # the first that will do; none to withhold the units


def read_placement(words: Words, state: FleetState, side: str) -> Placement:
    names = read_names(words, state, side, ("at", "in"))
    words.one_of("the word `at`", ("at", "in"))
    return Placement(names, read_hexes(words, state))


def read_withholding(words: Words, state: FleetState, side: str) -> Placement:
    return Placement(read_names(words, state, side), ())


def waiting(state: FleetState, *hows: str) -> list[Unit]:
    """The belligerents' units that are due now. Aircraft come with their carrier."""
    due = (
        state.units[id]
        for id, due in state.due.items()
        if due.how in hows and (not due.turn or due.falls_on(state.turn))
    )
    return [unit for unit in due if state.takes_part(unit.nation) and not unit.carrier]


def reinforced(state: FleetState, turn: int) -> bool:
    due = (id for id, due in state.due.items() if due.how == REINFORCEMENT and due.falls_on(turn))
    return any(state.takes_part(state.units[id].nation) for id in due)


ARRIVAL_VERBS = {
    "place": Verb(read_placement, ("place UNITS at HEX [or HEX ...]",)),
    "reinforce": Verb(read_placement, ("reinforce UNITS at HEX [or HEX ...]",)),
    "withhold": Verb(read_withholding, ("withhold UNITS",)),
}


def lacks_reinforcements(state: FleetState) -> str:
    comes = any(entry.turn > 1 for entry in state.theatre.scenario.deploy)
    return "" if comes else "a scenario with reinforcements"


def lacks_areas(state: FleetState) -> str:
    free = any(e.turn <= 1 and e.has_area for e in state.theatre.scenario.deploy)
    return "" if free else "a scenario with set-up areas"


def set_up_order(state: FleetState) -> list[str]:
    return sorted(state.sides, key=lambda side: side != state.theatre.scenario.sets_up_first)


def area_of(state: FleetState, unit: Unit) -> str:
    """Where it is to enter play, in words."""
    due, place = state.due[unit.id], state.place(unit.hex)
    near = f"within {due.within} of {place}" if due.within else ""
    among = [f"in {where}" for where in (due.zone, " or ".join(due.listed)) if where]
    return " and ".join(filter(None, [near, *among])) or f"in {place}"


def to_come(state: FleetState) -> list[tuple[str, ...]]:
    """The rows that list a scenario's units that are yet to enter play."""
    found: dict[tuple[int, str, str], list[str]] = {}
    for id, due in state.due.items():
        if due.how in (FREE, REINFORCEMENT) and (due.roll or not 0 < due.turn < state.turn):
            unit = state.units[id]
            chance = f", on a roll of {' '.join(map(str, due.roll))}" if due.roll else ""
            turn = max(due.turn, state.turn) if due.roll else due.turn
            found.setdefault((turn, unit.side, area_of(state, unit) + chance), []).append(id)
    return [
        (f"Turn {turn}" if turn else "Set-up", state.sides[side], area, " ".join(units))
        for (turn, side, area), units in sorted(found.items())
    ]


class Enter(Batch[S, Entry]):
    """Units that no line names go to their printed hex, or to the nearest that will do."""

    hows: ClassVar[tuple[str, ...]]

    @abstractmethod
    def limited(self) -> Collection[str]:
        """The types that count towards the stacking limit."""

    @abstractmethod
    def require_airfield(self, plane: Unit, hex: Hex, earlier: Sequence[Entry]) -> None: ...

    def require_detour(self, ship: Unit, hex: Hex, earlier: Sequence[Entry]) -> None:
        """More that a hex must meet when the ship's own place is taken."""

    def comes(self, step: Step[Any], id: str, hex: Hex) -> bool:
        """Whether the unit's entry is settled now, for which some must roll."""
        due = self.state.due[id]
        if not (due.roll and hex):
            return True
        if due not in self.rolled:
            names = " ".join(u.id for u in self.units if self.state.due.get(u.id) == due)
            outcomes = ("arrival", "not yet")
            self.rolled[due] = succeeds(step, names, self.side, self.rule, due.roll, outcomes, True)
        return self.rolled[due]

    @cached_property
    def rolled(self) -> dict[Due, bool]:
        return {}

    @cached_property
    def units(self) -> list[Unit]:
        return [unit for unit in waiting(self.state, *self.hows) if unit.side == self.side]

    @cached_property
    def afloat(self) -> dict[Hex, list[Unit]]:
        return by_hex(unit for unit in self.state.living(self.state.units) if unit.kind != AIR)

    def prompt(self) -> str:
        areas: dict[str, list[str]] = {}
        for unit in self.units:
            free = self.state.due[unit.id].has_area
            areas.setdefault(f" {area_of(self.state, unit)}" if free else "", []).append(unit.id)
        return " ".join(f"{', '.join(names)} enter play{area}." for area, names in areas.items())

    def moot(self) -> bool:
        return not self.units

    def require_berth(self, ship: Unit, hex: Hex, earlier: Sequence[Entry]) -> None:
        state, here = self.state, self.afloat.get(hex, [])
        if not state.map.is_water(hex):
            raise Illegal(f"{label(hex)} is land", self.rule, "choose a sea or coastal hex")
        base = state.bases.get(hex)
        if any(u.side != self.side for u in here) or (
            base and state.owner(base) == state.enemy(self.side)
        ):
            raise NoGround(f"the enemy holds {label(hex)}", self.rule, "choose another hex")
        stack = [ship, *here, *(state.units[entry.unit] for entry in earlier if entry.hex == hex)]
        if overstack({hex: stack}, hex, self.limited()):
            raise NoGround(f"{label(hex)} would hold over twelve combat ships", "6.0")

    def require(self, unit: Unit, hex: Hex, earlier: Sequence[Entry]) -> None:
        if unit.kind == AIR:
            self.require_airfield(unit, hex, earlier)
            return
        self.require_berth(unit, hex, earlier)
        due, chart = self.state.due[unit.id], self.state.map
        if due.allows(unit, hex, chart):
            return
        own = (
            (h for h in chart.terrain if due.allows(unit, h, chart)) if due.has_area else [unit.hex]
        )
        too_far = distance(hex, unit.hex) > due.within + NEARBY
        if too_far or any(passes(self.require_berth, unit, each, earlier) for each in own):
            fix = "only if that is taken may it go within three hexes of it"
            fix = "choose a hex there" if due.has_area else fix
            raise NoGround(f"{unit.id} arrives {area_of(self.state, unit)}", self.rule, fix)
        self.require_detour(unit, hex, earlier)

    def add(self, order: Placement, earlier: tuple[Entry, ...]) -> tuple[Entry, ...]:
        units: list[Unit] = []
        for name in order.names:
            taken = [*ids(units), *(entry.unit for entry in earlier)]
            unit = next((u for u in self.units if u.id in name.ids and u.id not in taken), None)
            if unit is None:
                fix = f"choose from {', '.join(ids(self.units))}"
                raise NoGround(f"{name.typed} is not waiting to be placed", self.rule, fix)
            units.append(unit)

        def attempt(hex: Hex) -> tuple[Entry, ...]:
            entries = earlier
            for unit in units:
                self.require(unit, hex, entries)
                entries += (Entry(unit.id, hex),)
            return entries[len(earlier) :]

        if not order.hexes:
            return tuple(Entry(unit.id, WITHHELD) for unit in units)
        return first_legal(attempt, order.hexes)

    def line(self, item: Entry) -> str:
        verb = self.verbs[0]
        return (
            f"{verb} {item.unit} at {self.state.place(item.hex)}"
            if item.hex
            else f"withhold {item.unit}"
        )

    def completed(self, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        chart = self.state.map
        for unit in self.units:
            if unit.id not in dict(entries):
                hexes = [unit.hex]
                if not passes(self.require, unit, unit.hex, entries):
                    hexes = sorted(chart.terrain, key=lambda hex: distance(hex, unit.hex))
                fit = (hex for hex in hexes if passes(self.require, unit, hex, entries))
                entries += (Entry(unit.id, next(fit, WITHHELD)),)
        return entries

    def offers(self) -> Iterator[Offer]:
        for hex, units in stacks_of(self.completed(())).items():
            if hex or "withhold" in self.verbs:
                yield self._offer(units, hex, "answer")
        yield Offer(self.spell(()), remark="all go where the lines above have them", default=True)

    def _offer(self, units: list[str], hex: Hex, kind: OfferKind) -> Offer:
        line = self.line(Entry(" ".join(units), hex))
        types = " ".join(self.state.units[id].type for id in units)
        return Offer((line,), kind, types, tuple(units), hex or None)

    def moves(self) -> Iterator[Offer]:
        """Every hex that is open to each stack that may choose one."""
        for names in stacks_of(self.completed(())).values():
            leader, due = self.state.units[names[0]], self.state.due[names[0]]
            alike = [id for id in names if self.state.due[id] == due]
            for hex in self.state.map.terrain if due.how == FREE or due.has_area else ():
                if passes(self.require, leader, hex, ()):
                    yield self._offer(alike, hex, "move")


def stacks_of(entries: Sequence[Entry]) -> dict[Hex, list[str]]:
    stacks: dict[Hex, list[str]] = {}
    for id, hex in entries:
        stacks.setdefault(hex, []).append(id)
    return stacks


def place(step: Step[Any], question: Enter[Any], entries: tuple[Entry, ...]) -> None:
    """Aircraft come with their carrier."""
    state = step.state
    for hex, names in stacks_of(question.completed(entries)).items():
        units = [id for id in names if question.comes(step, id, hex)]
        units += [id for id in state.due if state.units[id].carrier in units]
        if units:
            step.record(
                Arrived(question.side, tuple(units), hex) if hex else Forfeited(tuple(units))
            )


def enter(step: Step[Any], question: Enter[Any]) -> None:
    place(step, question, step.ask(question))
