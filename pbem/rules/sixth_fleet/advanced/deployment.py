"""22.3 Deployment and 22.4 Reinforcements; also the B-52 (20.2) and carriers' survivors (5.4)."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

from pbem.core.errors import Illegal, NoGround, forbid
from pbem.core.hexes import Hex, distance, label, neighbours
from pbem.core.offers import Offer, OfferKind
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.action.crowds import by_hex, overstack
from pbem.rules.fleet.dice import succeeds
from pbem.rules.fleet.legality import first_legal, passes
from pbem.rules.fleet.names import Name, read_hexes, read_names
from pbem.rules.fleet.questions import needing
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.sixth_fleet.advanced import straits
from pbem.rules.sixth_fleet.advanced.events import Arrived, Forfeited
from pbem.rules.sixth_fleet.air import airfields
from pbem.rules.sixth_fleet.scenario import SOVIET, US
from pbem.rules.sixth_fleet.state import (
    ADVANCED_GAME,
    B52,
    FREE,
    REINFORCEMENT,
    START,
    SURVIVOR,
    State,
    stacked_types,
)

NEARBY = 3
WITHHELD = 0
_BARRED_ZONE = {US: "BS", SOVIET: "AT"}


class Entry(NamedTuple):
    unit: str
    hex: Hex


class Placement(NamedTuple):
    names: tuple[Name, ...]
    hexes: tuple[Hex, ...]  # the first that will do; none to withhold the units


def read_placement(words: Words, state: State, side: str) -> Placement:
    names = read_names(words, state, side, ("at", "in"))
    words.one_of("the word `at`", ("at", "in"))
    return Placement(names, read_hexes(words, state))


def read_withholding(words: Words, state: State, side: str) -> Placement:
    return Placement(read_names(words, state, side), ())


def waiting(state: State, *hows: str) -> list[Unit]:
    """The belligerents' units that are due now. Aircraft come with their carrier."""
    due = (
        state.units[id]
        for id, due in state.due.items()
        if due.how in hows and due.turn in (0, state.turn)
    )
    return [unit for unit in due if unit.nation in state.allies and not unit.carrier]


class Enter(Batch[State, Entry]):
    """Units that no line names go to their printed hex, or to the nearest that will do."""

    hows: ClassVar[tuple[str, ...]] = (START,)

    @cached_property
    def units(self) -> list[Unit]:
        return [unit for unit in waiting(self.state, *self.hows) if unit.side == self.side]

    @cached_property
    def afloat(self) -> dict[Hex, list[Unit]]:
        return by_hex(unit for unit in self.state.living(self.state.units) if unit.kind != AIR)

    def prompt(self) -> str:
        return f"{', '.join(ids(self.units))} enter play."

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
        if overstack({hex: stack}, hex, stacked_types(state)):
            raise NoGround(f"{label(hex)} would hold over twelve combat ships", "6.0")

    def require(self, unit: Unit, hex: Hex, earlier: Sequence[Entry]) -> None:
        if unit.kind == AIR:
            survivor = self.state.due[unit.id].how == SURVIVOR
            if hex not in airfields.open_to(self.state, unit) or not (survivor or hex == unit.hex):
                raise NoGround(f"{unit.id} cannot enter play in {label(hex)}", self.rule)
            return
        self.require_berth(unit, hex, earlier)
        if hex == unit.hex:
            return
        if passes(self.require_berth, unit, unit.hex, earlier) or distance(hex, unit.hex) > NEARBY:
            fix = "only if that hex is taken may it go within three hexes of it"
            raise NoGround(f"{unit.id} arrives in {label(unit.hex)}", "22.4", fix)
        if hex in straits.TURKISH and straits.shut(self.state, self.side):
            raise NoGround("the Turkish Straits are closed to you", "22.2")
        standing = by_hex(self.state.vessels(self.side))
        for id, at in earlier:
            standing.setdefault(at, []).append(self.state.units[id])
        crowd = straits.crowd(self.state, self.side, {**standing, hex: [unit]}, hex)
        if crowd and hex not in standing:
            forbid(NoGround(f"with that {crowd.cause}", crowd.rule, "choose another hex"))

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
        return f"{verb} {item.unit} at {label(item.hex)}" if item.hex else f"withhold {item.unit}"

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

    def template(self) -> list[str]:
        stacks = _stacks(self.completed(()))
        return [self.line(Entry(" ".join(units), hex)) for hex, units in stacks.items()]

    def offers(self) -> Iterator[Offer]:
        for hex, units in _stacks(self.completed(())).items():
            if hex or "withhold" in self.verbs:
                yield self._offer(units, hex, "answer")
        yield Offer(self.spell(()), remark="all go where the lines above have them", default=True)

    def _offer(self, units: list[str], hex: Hex, kind: OfferKind) -> Offer:
        line = self.line(Entry(" ".join(units), hex))
        types = " ".join(self.state.units[id].type for id in units)
        return Offer((line,), kind, types, tuple(units), hex or None)


class Reinforce(Enter):
    kind = "reinforce"
    rule = "22.4"
    verbs = ("reinforce", "withhold")
    automatic = "every reinforcement enters, as near its hex as it can, and the B-52 is tried for"
    hows = (REINFORCEMENT, B52)

    @classmethod
    def lacks(cls, state: State) -> str:
        return "" if state.advanced else state.lacks("b52")


class ComeBack(Enter):
    kind = "rebase"
    rule = "5.4"
    verbs = ("rebase",)
    automatic = "a sunk carrier's survivors come back at the base nearest the sinking"
    hows = (SURVIVOR,)

    lacks = needing("long")


class FreeSetUp(Enter):
    kind = "place"
    rule = "22.3"
    verbs = ("place",)
    hows = (FREE,)

    @classmethod
    def lacks(cls, state: State) -> str:
        return "" if state.advanced else ADVANCED_GAME

    def prompt(self) -> str:
        return (
            "Place your Free Set-Up units. Any that you leave out go where the template has them."
        )

    @cached_property
    def crowded(self) -> set[Hex]:
        """In or next to a Victory Point hex, or to any unit that is already on the map."""
        held = {
            *self.state.theatre.objectives,
            *(u.hex for u in self.state.living(self.state.units)),
        }
        return {near for hex in held for near in (hex, *neighbours(hex))}

    def require(self, unit: Unit, hex: Hex, earlier: Sequence[Entry]) -> None:
        state = self.state
        if hex in straits.TURKISH | straits.GIBRALTAR or hex in state.bases:
            raise Illegal(f"{label(hex)} is a base or a strait", self.rule, "choose another hex")
        if state.zone(hex) == _BARRED_ZONE[self.side]:
            raise Illegal(
                f"you cannot set up in {state.zone(hex)}", self.rule, "choose another zone"
            )
        if hex in self.crowded:
            cause = f"{label(hex)} is in or next to a Victory Point hex or a unit already set up"
            raise NoGround(cause, self.rule, "choose another hex")
        self.require_berth(unit, hex, earlier)

    def moves(self) -> Iterator[Offer]:
        """Every hex that is open to each stack."""
        stacks = _stacks(self.completed(())).values()
        for hex in self.state.map.terrain:
            if passes(self.require, self.units[0], hex, ()):
                yield from (self._offer(units, hex, "move") for units in stacks)


def _stacks(entries: Sequence[Entry]) -> dict[Hex, list[str]]:
    stacks: dict[Hex, list[str]] = {}
    for id, hex in entries:
        stacks.setdefault(hex, []).append(id)
    return stacks


def _b52_comes(step: Step[State]) -> bool:
    return succeeds(step, "the B-52", US, "20.2", [1], ("it arrives", "not yet"), quiet=False)


def _place(step: Step[State], question: Enter, entries: tuple[Entry, ...]) -> None:
    state = step.state
    for hex, names in _stacks(question.completed(entries)).items():
        units = [id for id in names if state.due[id].how != B52 or (hex and _b52_comes(step))]
        units += [id for id in state.due if state.units[id].carrier in units]
        if units:
            step.record(
                Arrived(question.side, tuple(units), hex) if hex else Forfeited(tuple(units))
            )


def enter(step: Step[State], question: Enter) -> None:
    _place(step, question, step.ask(question))


class _Fixed(Enter):
    rule = "22.3"
    verbs = ("place",)


def deploy_cards(step: Step[State]) -> None:
    """The units of nations that have just joined the war: fixed hexes, then Free Set-Up."""
    for side in step.state.sides:
        _place(step, _Fixed(step.state, side), ())
    for side in step.state.sides:
        enter(step, FreeSetUp(step.state, side))
