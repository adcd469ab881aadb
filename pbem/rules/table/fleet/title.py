"""A Fleet game on a table: its rosters, and the orders that keep them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace as changed
from functools import partial
from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from pbem.core import views
from pbem.core.errors import Illegal, Refused, waiving
from pbem.core.events import GameCreated, Play
from pbem.core.game import AnyGame, Outline
from pbem.core.state import clone
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet import events as e
from pbem.rules.fleet.combat.attacks import Weapon
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.kinds import AttackKind, Fate
from pbem.rules.fleet.scenario_reading import each_copy
from pbem.rules.fleet.setup import Placing, boxes_of, deploy
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.fleet.views.position import supplies_of
from pbem.rules.table.arena import Arena
from pbem.rules.table.fleet import counters
from pbem.rules.table.fleet.air import CAP, PURPOSES, AirRules, SentHome
from pbem.rules.table.fleet.boxes import read_refill, read_spending
from pbem.rules.table.fleet.clauses import Vocabulary
from pbem.rules.table.fleet.combat import Combat
from pbem.rules.table.fleet.counters import CounterSet, Tracked
from pbem.rules.table.fleet.names import base_named, read_units
from pbem.rules.table.fleet.sea import ASHORE, open_sea
from pbem.rules.table.fleet.situation import ANY_ATTACK, ON_A_BASE, Situation, read_situation
from pbem.rules.table.game import PHASE, Setup, read_setup, table_game
from pbem.rules.table.orders import Order, Perform, Rules, recording, worded

_AIRFIELD = "its airfield"
_FULL_SPEED = 9  # hexes: enough that every ship burns fuel


class FleetTable(Struct, frozen=True):
    """What a title supplies, nearly all of it the full game's own code."""

    full: AnyGame
    sides: Mapping[str, str]
    state: Callable[..., Any]  # the full game's, with `tables` and `journal`
    empty: Callable[[GameCreated], Any]  # the full game's position with no units
    boxes: Sequence[str]
    tracks: Callable[[Any, Unit], dict[str, int]]
    base_boxes: Sequence[str]
    fuel_phase: Callable[[Step[Any]], None]
    lose_steps: Callable[[Step[Any], Sequence[str]], None]
    remove: Callable[[Step[Any], Sequence[Unit], Fate], None]
    weapons: Mapping[AttackKind, Weapon]
    clauses: Vocabulary  # its own, for any attack
    air: AirRules
    attack: Callable[[Any, Situation], tuple[Any, Callable[[Arena], None]]]  # what to run where
    kept: tuple[type[Play], ...] = ()  # more events that outlast an attack
    base_clauses: Vocabulary = field(default_factory=Vocabulary)
    events: tuple[type[Play], ...] = ()  # that only its table game has
    dealt: Callable[[GameCreated], list[Unit]] = lambda created: []  # by deployment cards
    allied: Callable[[Any], None] = lambda state: None  # tells a view whose nations are whose

    def outline(self, text: str) -> Outline:
        setup = read_setup(text)
        return Outline(setup.title, {**self.sides, "soviet": setup.soviet_name})

    def check(self, created: GameCreated) -> None:
        setup = read_setup(created.scenario_text)
        if setup.advanced is not None:
            self.full.check(created)
        deployed = [at for at in setup.deploy if not at.option]
        if sum(1 for at in deployed for _ in each_copy(at.units)) > counters.MOST_UNITS:
            raise Refused(f"the scenario is over the limit of {counters.MOST_UNITS} units")
        for side in {self._side(at.side) for at in deployed if at.units} - self.sides.keys():
            raise Refused(f"the scenario has a side {side!r}; use {' and '.join(self.sides)}")

    def start(self, created: GameCreated) -> Any:
        setup, empty = read_setup(created.scenario_text), self.empty(created)
        ashore = Base(_AIRFIELD, ASHORE, "", {"country": "", "kind": "airfield"})
        empty.theatre = changed(
            empty.theatre,
            map=open_sea(),
            bases={**(empty.theatre.bases if self.base_boxes else {}), ASHORE: ashore},
            sides=self.outline(created.scenario_text).sides,
            options=frozenset((*created.options, *setup.options, "logistics")),
        )
        empty.boxes, empty.phase = {}, PHASE
        state = self.state(**asdict(empty), tables=created.components)
        units = self.dealt(created) or self._deployed(setup, created.components)
        for base in state.theatre.bases.values():
            if base.nation in {unit.nation for unit in units}:
                state.boxes[base.name] = boxes_of(base.row, self.base_boxes)
        for unit in units:
            counter, home = unit.counter, state.theatre.bases.get(unit.hex)
            flies = counters.kind_of(counter.row) == AIR
            carrier = unit.carrier if flies and any(u.id == unit.carrier for u in units) else ""
            base = home.hex if home and home.name in state.boxes else 0
            CounterSet(
                unit.id, unit.side, counter.row, counter.roster, counter.boxes, carrier, base
            ).apply(state)
        for event in list(self._tracked(state, list(state.units))):
            event.apply(state)
        return state

    def _side(self, word: str) -> str:
        return self.full.synonyms.get(word.lower(), word.lower())

    def _deployed(self, setup: Setup, tables: Mapping[str, str]) -> list[Unit]:
        placings = [
            Placing(self._side(at.side), at.nation, entry, int(at.hex or 0), at.carrier or at.at)
            for at in setup.deploy
            for entry in each_copy(at.units)
            if not at.option
        ]
        units = deploy(placings, tables, {}, {}, self.boxes)
        return [replace(u, carrier=at.carrier) for u, at in zip(units, placings, strict=True)]

    def _tracked(self, state: Any, ids: Sequence[str]) -> Iterator[Tracked]:
        for id in filter(None, ids):
            if (boxes := self.tracks(state, state.units[id])) != state.boxes.get(id, {}):
                yield Tracked(id, boxes)

    def _setting(self, counter: CounterSet) -> Perform:
        def perform(step: Step[Any]) -> None:
            step.record(counter)
            for event in self._tracked(step.state, [counter.id, counter.carrier]):
                step.record(event)

        return perform

    def add(self, state: Any, side: str, words: Words) -> Perform:
        base = base_named(state, words.peek())
        if base is None or base.hex == ASHORE or counters.look_up(state.tables, [words.peek()]):
            return self._setting(counters.read_addition(state, side, words, self.boxes))
        words.next("")
        if base.name in state.boxes:
            raise Illegal(f"{base.name} is on the roster already")
        return recording(Tracked(base.name, boxes_of(base.row, self.base_boxes), base=True))

    def set(self, state: Any, side: str, words: Words) -> Perform:
        base = base_named(state, words.peek())
        if base is None or base.name not in state.boxes:
            return self._setting(counters.read_change(state, words, self.boxes))
        words.next("")
        words.accept("boxes")
        boxes = dict(state.boxes[base.name])
        while words:
            box = words.choose("a kind of box", {box.casefold(): box for box in self.base_boxes})
            boxes[box] = words.number("a number of boxes")
            if boxes[box] > counters.MOST_BOXES:
                raise Illegal(f"{box} can be at most {counters.MOST_BOXES}")
        return recording(Tracked(base.name, boxes, base=True))

    def damage(self, state: Any, side: str, words: Words) -> Perform:
        ids = [unit.id for unit in read_units(state, words)]
        return lambda step: self.lose_steps(step, ids)

    def sink(self, state: Any, side: str, words: Words) -> Perform:
        units = read_units(state, words)

        def perform(step: Step[Any]) -> None:
            for unit in units:
                fate: Fate = "destroyed" if unit.kind == AIR else "sunk"
                self.remove(step, step.state.living([unit.id]), fate)

        return perform

    def next_turn(self, state: Any, side: str, words: Words) -> Perform:
        words.one_of("the word `turn`", ["turn"])
        idle = {unit.id for unit in read_units(state, words)} if words.accept("except") else set()

        def perform(step: Step[Any]) -> None:
            if step.state.time == "Night":
                arena = clone(step.state)
                arena.units = {id: unit for id, unit in arena.units.items() if id not in idle}
                arena.steamed = {(id, arena.turn): _FULL_SPEED for id in arena.units}
                self.fuel_phase(Arena(step, arena, (e.Spent,)))
            step.record(e.PhaseBegan(step.state.turn + 1, PHASE))

        return perform

    def strike(self, kind: AttackKind, state: Any, side: str, words: Words) -> Perform:
        found = read_situation(
            state, words, kind, self.weapons[kind], self.clauses, self.base_clauses
        )

        def perform(step: Step[Any] | None) -> None:
            with waiving(True):
                arena, resolve = self.attack(step.state if step else state, found)
                resolve(Combat(step, arena, self.kept, found))

        perform(None)
        return perform

    def _view(self, state: Any) -> Any:
        """The position with the nations and bases that have joined it."""
        view, theatre = clone(state), state.theatre
        bases = {
            hex: base._replace(
                row=base.row | {box.lower(): str(n) for box, n in state.boxes[base.name].items()}
            )
            for hex, base in theatre.bases.items()
            if base.name in state.boxes
        }
        first = next(iter(theatre.sides))
        nations = {unit.nation: unit.side for unit in state.units.values()}
        nations |= {b.nation: counters.side_of(state, b.nation, first) for b in bases.values()}
        bases[ASHORE] = theatre.bases[ASHORE]
        view.theatre = changed(theatre, bases=bases, nations=nations)
        self.allied(view)
        return view

    def position(self, state: Any) -> views.Position:
        units = self.full.position(self._view(state)).units
        bases = tuple(
            (name, supplies_of(state, name))
            for name, boxes in state.boxes.items()
            if name not in state.units and any(state.spent.get((name, box)) for box in boxes)
        )
        return views.Position(
            state.turn,
            _when(state),
            PHASE,
            tuple(map(_unplaced, units)),
            (views.Listing("Bases drawn on", bases),) if bases else (),
        )

    def roster(self, state: Any, side: str) -> views.Roster:
        roster = self.full.roster(self._view(state), side)
        return replace(roster, subtitle=_when(state), listings=(), in_use=True)

    def _attacks(self) -> dict[str, Order]:
        forms = {
            kind: [f"{kind} {'TARGET [POINTS] ...' if weapon.prey else 'base NAME'} with UNITS"]
            for kind, weapon in self.weapons.items()
        }
        forms["ssm"][0] += " range N"
        forms[list(forms)[-1]] += [
            "  any attack: [modifier N]",
            *ANY_ATTACK.plus(self.clauses).forms(),
            "  with `base NAME` as its target:",
            *ON_A_BASE.plus(self.base_clauses).forms(),
        ]
        return {
            kind: Order(worded(partial(self.strike, kind)), tuple(lines), "dice")
            for kind, lines in forms.items()
        }

    def _air_combats(self) -> dict[str, Order]:
        forms = {kind: [f"{kind} UNITS with UNITS [lose UNITS] [modifier N]"] for kind in PURPOSES}
        forms[CAP] = [
            "cap UNITS with UNITS range N [modifier N]",
            *self.air.vocabulary(CAP).forms(),
        ]
        return {
            kind: Order(worded(partial(self.air.read, kind)), tuple(lines), "dice")
            for kind, lines in forms.items()
        }

    def game(self) -> AnyGame:
        values = "[on CARRIER] [VALUE N ...] [boxes BOX N ...]"
        orders = {
            "add": Order(worded(self.add), (f"add [NATION] NAME [TYPE] {values}",)),
            "set": Order(worded(self.set), (f"set UNIT {values}",)),
            "spend": Order(worded(read_spending), ("spend UNIT [N] BOX ...",)),
            "refill": Order(worded(read_refill), ("refill UNIT [[N] BOX ...]",)),
            "damage": Order(worded(self.damage), ("damage UNITS",)),
            "sink": Order(worded(self.sink), ("sink UNITS",)),
            "next": Order(worded(self.next_turn), ("next turn [except UNITS]",)),
        }
        orders |= self._attacks() | self._air_combats()
        rules = Rules(orders, {"destroy": "sink", "replenish": "refill"})
        return table_game(
            self.full,
            rules,
            (CounterSet, Tracked, SentHome, *self.events),
            ["table/fleet.txt"],
            outline=self.outline,
            check=self.check,
            start=self.start,
            step=lambda step: rules.play(step, step.state.theatre.sides),
            turn=lambda state: state.turn,
            position=self.position,
            roster=self.roster,
            skipped_rules=[2],  # 0.1.0 had version 1, and 0.2.0 version 3
        )


def _unplaced(unit: views.UnitView) -> views.UnitView:
    notes = tuple(note for note in unit.notes if not note.endswith(_AIRFIELD))
    return replace(unit, hex=None, zone="", notes=notes)


def _when(state: Any) -> str:
    return f"Turn {state.turn}, {state.time}"
