"""10.8 Air-to-Air Combat: `intercept`, `bounce` and `cap`."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from dataclasses import replace as changed
from enum import Enum
from fractions import Fraction
from typing import Any, NamedTuple

from pbem.core.errors import Illegal, Unreadable, waiving
from pbem.core.events import Play
from pbem.core.hexes import Hex
from pbem.core.odds import chances
from pbem.core.state import clone
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.core.words import Words
from pbem.rules.fleet import events as e
from pbem.rules.fleet.action.movement import CAP_RANGE
from pbem.rules.fleet.air.cap import FleetIntercept
from pbem.rules.fleet.air.missions import INTERCEPTION, RECONNAISSANCE
from pbem.rules.fleet.combat.damage import Losses, LossPolicy
from pbem.rules.fleet.combat.resolution import odds_line
from pbem.rules.fleet.dice import Roll
from pbem.rules.fleet.kinds import MissionKind
from pbem.rules.fleet.names import Name
from pbem.rules.fleet.state import Mission, ids
from pbem.rules.fleet.units import AIR
from pbem.rules.table.arena import Arena
from pbem.rules.table.facts import require_number
from pbem.rules.table.fleet.clauses import FLYING, Clauses, Vocabulary
from pbem.rules.table.fleet.combat import put_to_sea
from pbem.rules.table.fleet.names import read_units
from pbem.rules.table.fleet.sea import ASHORE, TARGET
from pbem.rules.table.orders import Perform

CAP = "cap"
PURPOSES = {"intercept": "interception", "bounce": "bounce of {}", CAP: "CAP attack on {}"}
ANY_COMBAT = Vocabulary(lists=("lose",))
CAP_ATTACK = Vocabulary(lists=("escort", "bombers"), ways=("extended",), numbers=("range",))

_KEPT = (e.Totalled, e.Spent, e.Damaged, e.Lost)
_MOST_BOUNCING = 3  # for odds, since in Sixth Fleet each rolls its own die


class SentHome(Play, frozen=True):
    topic = "table.sent-home/1"
    units: tuple[str, ...]


@dataclass
class Engagement(Clauses):
    listed: tuple[str, ...] = ()

    @property
    def defenders(self) -> tuple[str, ...]:
        """A unit that is given a role need not also be listed as a target."""
        return tuple(dict.fromkeys(self.listed + self.named("escort", "bombers", *FLYING)))

    @property
    def wings(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.named("with"), self.defenders + self.named("support")


class AirRules(NamedTuple):
    """A title's own code for air combat."""

    interception_segment: Callable[[Step[Any]], None]
    bounce_segment: Callable[[Step[Any]], None]
    run_gauntlet: Callable[[Step[Any], Any, Sequence[Hex]], bool]
    flight: Callable[[Any, Engagement], Any]  # the force that a patrol attacks, in its arena
    cap_clauses: Vocabulary

    def vocabulary(self, kind: str) -> Vocabulary:
        return ANY_COMBAT.plus(CAP_ATTACK).plus(self.cap_clauses) if kind == CAP else ANY_COMBAT

    def read(self, kind: str, state: Any, side: str, words: Words) -> Perform:
        known = self.vocabulary(kind)
        words.accept("at", "on", "against")
        listed = [] if words.peek() in known.keywords else read_units(state, words, known.keywords)
        found = Engagement(kind, listed=ids(listed))
        found.read(state, words, known)
        _check(state, found)

        def perform(step: Step[Any] | None) -> None:
            arena = AirCombat(step, _set_out(step.state if step else state, found), found)
            with waiving(True):
                if kind != "bounce" or len(found.attackers) <= _MOST_BOUNCING:
                    arena.preview(lambda: self._odds(arena, found))
                self._fight(arena, found)

        perform(None)
        return perform

    def _odds(self, arena: Arena, found: Engagement) -> list[Odds]:
        def steps(state: Any, wing: Sequence[str]) -> int:
            return sum(unit.steps for unit in state.living(wing))

        def fates(branch: Step[Any]) -> tuple[tuple[int, bool], ...]:
            combat = AirCombat(branch, clone(branch.state), found)
            self._fight(combat, found)
            return tuple(
                (steps(arena.state, wing) - steps(combat.state, wing), bool(combat.home & {*wing}))
                for wing in found.wings
            )

        outcomes = chances(arena, fates).items()
        return [
            _odds_of(wing, [(fate[n], chance) for fate, chance in outcomes])
            for n, wing in enumerate(found.wings)
        ]

    def _fight(self, arena: Arena, found: Engagement) -> None:
        if found.kind == "intercept":
            self.interception_segment(arena)
        elif found.kind == "bounce":
            self.bounce_segment(arena)
        elif not self.run_gauntlet(arena, self.flight(arena.state, found), ()):
            raise Illegal("that patrol cannot attack", "8.2", "it needs an INT unit")


def _odds_of(wing: Sequence[str], fates: Sequence[tuple[tuple[int, bool], Fraction]]) -> Odds:
    """Each fate is the steps lost, and whether any unit is sent home."""
    totals: dict[str, Fraction] = defaultdict(Fraction)
    for (steps, _), chance in sorted(fates):
        totals[f"{steps} step{'s' if steps > 1 else ''} lost" if steps else "no loss"] += chance
    totals["returns to base"] = sum((chance for (_, home), chance in fates if home), Fraction())
    return odds_line(" and ".join(wing), totals, totals)


def _check(state: Any, found: Engagement) -> None:
    if not found.defenders:
        raise Unreadable("the aircraft under attack are missing")
    own, enemy = found.wings
    found.require_sides(state, own, enemy)
    for unit in state.living(own + enemy):
        if unit.kind != AIR:
            raise Illegal(f"{unit.id} is not an air unit", "10.8")
    for id in found.named("lose"):
        if id not in own + enemy:
            raise Illegal(f"{id} is not in this combat", fix="leave it out of `lose`")
    if found.kind == CAP:
        require_number(found.numbers, "range", 1, CAP_RANGE)
    if "support" in found.units:
        require_number(found.numbers, "support-range", 0, CAP_RANGE)


def _set_out(state: Any, found: Engagement) -> Any:
    arena, attackers = clone(state), found.named("with")
    put_to_sea(arena)
    if found.kind == CAP:
        arena.change(found.defenders, hex=TARGET)
        arena.change(attackers, hex=TARGET - found.numbers["range"])
        arena.change(found.named("support"), hex=TARGET + found.numbers.get("support-range", 0))
        bases = arena.theatre.bases  # a flight that turns back lands where it is set out
        arena.theatre = changed(arena.theatre, bases={**bases, TARGET: bases[ASHORE]})
        arena.patrols = dict.fromkeys(found.named("with", "support"), True)
    else:
        zone = arena.zone(TARGET)
        prey: MissionKind = RECONNAISSANCE if found.kind == "bounce" else INTERCEPTION
        arena.missions = dict.fromkeys(attackers, Mission(INTERCEPTION, zone, zone))
        arena.missions |= dict.fromkeys(found.defenders, Mission(prey, zone, zone))
    return arena


class AirCombat(Arena):
    """Every unit named fights. Who returns to base is told, and left to the players to mark."""

    def __init__(self, real: Step[Any] | None, state: Any, found: Engagement) -> None:
        super().__init__(real, state, _KEPT)
        self.found, self.home = found, set[str]()

    def record(self, event: Play) -> None:
        super().record(event)
        if self.real and isinstance(event, e.MissionsDone | e.CapTurnedBack | e.FlightTurnedBack):
            self.home.update(event.units)
            self.real.record(SentHome(event.units))

    def presume(self, question: Any) -> Any:
        if isinstance(question, Losses):
            first = tuple(Name(id, (id,)) for id in self.found.named("lose"))
            return question.follow(LossPolicy(first))
        if question.kind == "support":
            return question.follow("always")
        return isinstance(question, FleetIntercept) or question.default()

    def ordered(self, side: str | None, tag: Enum | None) -> int:
        return 0 if tag is Roll.EVEN_OR_ODD else self.found.modifier

    def reword(self, purpose: str, tag: Enum | None) -> str:
        combat = PURPOSES[self.found.kind].format(" and ".join(self.found.defenders))
        return f"attacker in the {combat}" if tag is Roll.EVEN_OR_ODD else combat
