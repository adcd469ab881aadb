"""17.0 Random Events."""

from abc import abstractmethod

from pbem.core.errors import Illegal
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.step import Cell, Step
from pbem.core.words import Words
from pbem.rules.fleet.action.voyage import Divert
from pbem.rules.fleet.dice import even_or_odd, look_up, roll
from pbem.rules.fleet.geography import is_off_map
from pbem.rules.fleet.names import Name, Place, fold
from pbem.rules.fleet.questions import answer_offers, needing
from pbem.rules.fleet.readers import read_places
from pbem.rules.fleet.units import AIR
from pbem.rules.third_fleet.advanced.weather import roll_zones
from pbem.rules.third_fleet.combat.damage import hit_site
from pbem.rules.third_fleet.events import CommandFailed, Replaced
from pbem.rules.third_fleet.sites import level_name, standing
from pbem.rules.third_fleet.state import AIRFIELD, WRECKED, State

_RAID = (0, 0, 1, 1, 1, 2, 2, 3, 3, WRECKED)


def read_choice(words: Words, state: State, side: str) -> tuple[Place, ...]:
    return () if words.accept("none") else read_places(words, state, side)


class EventChoice(Question[State, str]):
    """One name from a list, the default first; empty for none."""

    lacks = needing("advanced")

    @abstractmethod
    def names(self) -> list[str]: ...

    def moot(self) -> bool:
        return not self.names()

    def default(self) -> str:
        return next(iter(self.names()), "")

    def offers(self) -> list[Offer]:
        return answer_offers(self, *self.names(), "")

    def read(self, order: tuple[Place, ...]) -> str:
        if (found := self.follow(order)) is None:
            raise Illegal(
                "that cannot be chosen", self.rule, f"choose from {', '.join(self.names())}"
            )
        return found

    def spell(self, answer: str) -> tuple[str, ...]:
        return (f"{self.verbs[0]} {answer or 'none'}",)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[Place, ...]:
        return () if words.accept("never") else Divert.policy(words, state, side)

    def follow(self, policy: tuple[Place, ...]) -> str | None:
        if not policy:
            return ""
        bases = self.state.bases
        listed = (
            p.ids if isinstance(p, Name) else [bases[p].name] if p in bases else [] for p in policy
        )
        return next((name for names in listed for name in names if name in self.names()), None)


class Replacement(EventChoice):
    kind = "restore"
    rule = "17.0"
    verbs = ("restore",)
    automatic = "replacement aircraft go to the most valuable damaged unit"
    policies = ("first UNITS", "never")

    def names(self) -> list[str]:
        planes = [p for p in self.state.find(self.side, AIR) if p.damaged and p.type != "BMB"]
        return [plane.id for plane in sorted(planes, key=lambda plane: -plane.counter.worth)]

    def prompt(self) -> str:
        return f"Replacements restore one of {', '.join(self.names())}."


class Raid(EventChoice):
    kind = "raid"
    rule = "17.0"
    verbs = ("raid",)
    automatic = "commandos raid the fullest enemy airfield"
    policies = ("first BASES", "never")

    def names(self) -> list[str]:
        state, enemy = self.state, self.state.enemy(self.side)
        fields = [
            base
            for base in state.bases.values()
            if not is_off_map(base.hex)
            and state.owner(base) == enemy
            and AIRFIELD in standing(state, base)
        ]
        based = [plane.base for plane in state.find(enemy, AIR)]
        return [base.name for base in sorted(fields, key=lambda base: -based.count(base.hex))]

    def prompt(self) -> str:
        return f"Your commandos raid one of {', '.join(self.names())}."


def events_phase(step: Step[State]) -> None:
    state = step.state
    event = look_up(step, state.theatre.event_table, "event", "random event", "17.0", "none")
    if event.endswith("replacement"):
        if plane := step.ask(Replacement(state, event.split()[0])):
            step.record(Replaced(plane))
    elif event == "command failure":
        side = even_or_odd(step, "whose command fails", "17.0")
        step.record(CommandFailed(side, roll_zones(step, "17.0")))
    elif event == "commando raid":
        side = even_or_odd(step, "whose commandos raid", "17.0")
        if name := step.ask(Raid(state, side)):

            def read(face: int) -> Cell[int]:
                return Cell(_RAID[face], level_name(_RAID[face]), score=_RAID[face])

            levels = roll(step, f"commando raid on {name}", side, "17.0", read, quiet=0)
            hit_site(step, state.theatre.places[fold(name)], AIRFIELD, levels)
