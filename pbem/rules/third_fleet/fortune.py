"""15.2 Weather and 17.0 Random Events."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from pbem.core.components import Row, source_of
from pbem.core.errors import Illegal
from pbem.core.hexes import Hex
from pbem.core.questions import Question
from pbem.core.step import Cell, Step
from pbem.core.words import Words
from pbem.rules.fleet.dice import even_or_odd, roll
from pbem.rules.fleet.geography import OFF_MAP
from pbem.rules.fleet.losses import Losses
from pbem.rules.fleet.names import Name, Place, fold
from pbem.rules.fleet.units import AIR, SURFACE
from pbem.rules.fleet.voyage import Divert
from pbem.rules.third_fleet.damage import hit_site, lose_steps, remove
from pbem.rules.third_fleet.detection import unmark
from pbem.rules.third_fleet.events import CommandFailed, Replaced, WeatherSet
from pbem.rules.third_fleet.sites import base_at, level_name, standing
from pbem.rules.third_fleet.state import AIRFIELD, SQUALL, STORM, WRECKED, State

CLEAR, WILLIWAW = "clear", "williwaw"

_RAID = (0, 0, 1, 1, 1, 2, 2, 3, 3, WRECKED)


def _consult(
    step: Step[State], purpose: str, rule: str, table: Sequence[Row], column: str, quiet: str
) -> str:
    def read(face: int) -> Cell[str]:
        return Cell(table[face][column], table[face][column], source_of(table[face], column))

    return roll(step, purpose, None, rule, read, quiet=quiet)


def _zones(step: Step[State], rule: str) -> tuple[str, ...]:
    return tuple(
        _consult(step, "zones", rule, step.state.theatre.weather_table, "zones", "").split()
    )


def has_weather(state: State) -> bool:
    scenario = state.theatre.scenario
    usual = state.uses("advanced") and scenario.map != "caribbean"
    return usual if scenario.rules.weather is None else scenario.rules.weather


def weather_phase(step: Step[State]) -> None:
    state = step.state
    kind = _consult(step, "weather", "15.2", state.theatre.weather_table, "weather", CLEAR)
    zones = () if kind == CLEAR else _zones(step, "15.2")
    step.record(WeatherSet(kind, zones) if kind in (SQUALL, STORM) else WeatherSet(CLEAR, ()))
    unmark(
        step,
        [u for u in state.living(state.units) if u.kind == SURFACE and state.sky(u.hex) == STORM],
    )
    for hex in state.theatre.bases:
        if (
            kind == WILLIWAW
            and hex < OFF_MAP
            and base_at(state, hex)
            and state.zone(hex) in zones[:1]
        ):
            _williwaw(step, hex)


def _williwaw(step: Step[State], hex: Hex) -> None:
    """Ruling R70."""
    state, name = step.state, step.state.theatre.bases[hex].name
    open_ = [
        unit
        for unit in state.living(state.units)
        if unit.hex == hex and (unit.base or (unit.kind == SURFACE and unit.printed("defense") < 5))
    ]
    if not open_:
        return
    side = open_[0].side

    def read(face: int) -> Cell[int]:
        return (
            Cell(2 - face % 2, f"{2 - face % 2} hit", score=face % 2 - 2)
            if face
            else Cell(-1, "all destroyed", score=-3)
        )

    hits = roll(step, f"williwaw at {name}", side, "15.2", read, quiet=0)
    if hits < 0:
        remove(step, open_, "destroyed", "in a williwaw")
    else:
        once = len(open_) > 1 and not state.uses("williwaw-doubles")
        lose_steps(
            step,
            step.ask(Losses(state, side, open_, hits, f"A williwaw at {name}", once_each=once)),
        )


@dataclass
class Windfall(Question[State, str]):
    """One name from a list, the default first; empty if there is none."""

    @abstractmethod
    def names(self) -> list[str]: ...

    def moot(self) -> bool:
        return len(self.names()) < 2

    def default(self) -> str:
        return next(iter(self.names()), "")

    def read(self, order: tuple[Place, ...]) -> str:
        if (found := self.follow(order)) is None:
            raise Illegal(
                "that cannot be chosen", self.rule, f"choose from {', '.join(self.names())}"
            )
        return found

    def spell(self, answer: str) -> tuple[str, ...]:
        return (f"{self.verbs[0]} {answer}",)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[Place, ...]:
        return Divert.policy(words, state, side)

    def follow(self, policy: tuple[Place, ...]) -> str | None:
        bases = self.state.theatre.bases
        listed = (
            p.ids if isinstance(p, Name) else [bases[p].name] if p in bases else [] for p in policy
        )
        return next((name for names in listed for name in names if name in self.names()), None)


@dataclass
class Replacement(Windfall):
    kind = "restore"
    rule = "17.0"
    verbs = ("restore",)
    automatic = "replacement aircraft go to the most valuable damaged unit"
    policies = ("first UNITS",)

    def names(self) -> list[str]:
        planes = [p for p in self.state.find(self.side, AIR) if p.damaged and p.type != "BMB"]
        return [plane.id for plane in sorted(planes, key=lambda plane: -plane.counter.worth)]

    def prompt(self) -> str:
        return f"Replacements restore one of {', '.join(self.names())}."


@dataclass
class Raid(Windfall):
    kind = "raid"
    rule = "17.0"
    verbs = ("raid",)
    automatic = "commandos raid the fullest enemy airfield"
    policies = ("first BASES",)

    def names(self) -> list[str]:
        state, enemy = self.state, self.state.enemy(self.side)
        fields = [
            base
            for base in state.theatre.bases.values()
            if base.hex < OFF_MAP
            and state.owner(base) == enemy
            and AIRFIELD in standing(state, base)
        ]
        based = [plane.base for plane in state.find(enemy, AIR)]
        return [base.name for base in sorted(fields, key=lambda base: -based.count(base.hex))]

    def prompt(self) -> str:
        return f"Your commandos raid one of {', '.join(self.names())}."


def events_phase(step: Step[State]) -> None:
    state = step.state
    event = _consult(step, "random event", "17.0", state.theatre.event_table, "event", "none")
    if event.endswith("replacement"):
        if plane := step.ask(Replacement(state, event.split()[0])):
            step.record(Replaced(plane))
    elif event == "command failure":
        side = even_or_odd(step, "whose command fails", "17.0")
        step.record(CommandFailed(side, _zones(step, "17.0")))
    elif event == "commando raid":
        side = even_or_odd(step, "whose commandos raid", "17.0")
        if name := step.ask(Raid(state, side)):

            def read(face: int) -> Cell[int]:
                return Cell(_RAID[face], level_name(_RAID[face]), score=_RAID[face])

            levels = roll(step, f"commando raid on {name}", side, "17.0", read, quiet=0)
            hit_site(step, state.theatre.places[fold(name)], AIRFIELD, levels)
