"""Who pays for an air strike: 18.4, its N box (19.1), and at an ally's base (20.9)."""

from collections.abc import Sequence

from pbem.core.errors import Illegal
from pbem.core.hexes import Hex
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.advanced.logistics import spend
from pbem.rules.fleet.names import read_hex
from pbem.rules.fleet.questions import answer_offers, ranking_policy
from pbem.rules.fleet.readers import read_hex_list
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.advanced import warheads
from pbem.rules.sixth_fleet.advanced.events import NuclearStrikeArmed, WarheadsSpent
from pbem.rules.sixth_fleet.events import StrikeArmed
from pbem.rules.sixth_fleet.state import SUPERPOWERS, State


def _box(plane: Unit) -> str:
    return "ORD" if plane.carrier else "AP"


def _is_guest(state: State, plane: Unit) -> bool:
    base = state.bases.get(plane.base)
    hosted = base and state.nation_of(base) in state.basing and not state.has_strip(plane)
    return bool(hosted) and plane.nation in SUPERPOWERS


def _source(state: State, plane: Unit) -> str:
    """One box arms all the strikes of one source in a segment."""
    return f"{state.home(plane)} (guests)" if _is_guest(state, plane) else state.home(plane)


def _payers(state: State, plane: Unit) -> list[str]:
    """The carrier or bases that have the box, the fullest first."""
    box, holders = _box(plane), [state.home(plane)]
    if _is_guest(state, plane):
        bases = (base for base in state.bases.values() if base.hex not in state.closed)
        holders = [base.name for base in bases if state.nation_of(base) == plane.nation]
    holders.sort(key=lambda holder: -state.left(holder, box))
    return [holder for holder in holders if state.can_pay(holder, box)]


def _magazine(state: State, plane: Unit) -> str:
    """Where its N box is: on its carrier, or at the base where it started (ruling R88)."""
    return plane.carrier or state.base_name(state.theatre.homes.get(plane.id, plane.base))


def require_stock(state: State, plane: Unit) -> None:
    if (source := _source(state, plane)) not in state.armed and not _payers(state, plane):
        raise Illegal(f"{source} has no {_box(plane)} left", "18.4")


def require_warheads(state: State, planes: Sequence[Unit]) -> None:
    """19.1: a carrier's one N box arms her wing for a segment; a land-based unit has its own."""
    for plane in planes:
        source, box, holder = _source(state, plane), _box(plane), _magazine(state, plane)
        if plane.carrier and source in state.nuclear_armed:
            continue
        if (plane.id, box) in state.warheads_used:
            raise Illegal(f"{plane.id} has used its nuclear weapon", "19.1", "leave it out")
        if holder != state.home(plane) and not _is_guest(state, plane):
            raise Illegal(
                f"the nuclear weapon of {plane.id} is at {holder}", "19.1", "leave it out"
            )
        stock = warheads.left(state, holder, box)
        if source in state.armed and source not in state.nuclear_armed:
            # The box that this segment has already spent may turn out to have been an N box.
            stock = min(stock + 1, warheads.unfired(state, holder, box))
        if stock < (1 if plane.carrier else len(planes)):
            raise Illegal(f"{holder} has too few nuclear {box} boxes left", "19.2", "fire fewer")


def read_payer(words: Words, state: State, side: str) -> Hex:
    words.accept("from")
    return read_hex(words, state)


class Pay(Question[State, str]):
    payers: Sequence[str]

    kind = "pay"
    rule = "20.9"
    verbs = ("pay",)
    automatic = "your fullest base pays for strikes from an ally's"
    policies = ("first BASES",)

    @classmethod
    def lacks(cls, state: State) -> str:
        return state.lacks("allied-bases") or state.lacks("logistics")

    def prompt(self) -> str:
        return f"One of {', '.join(self.payers)} gives the AP for a strike from an ally's base."

    def moot(self) -> bool:
        return len(self.payers) < 2

    def default(self) -> str:
        return self.payers[0]

    def offers(self) -> list[Offer]:
        return answer_offers(self, *self.payers)

    def read(self, order: Hex) -> str:
        if not (payer := self.follow((order,))):
            raise Illegal("that base cannot pay", self.rule, self.prompt())
        return payer

    def spell(self, answer: str) -> tuple[str, ...]:
        return (f"pay {answer}",)

    policy = ranking_policy(read_hex_list)

    def follow(self, policy: tuple[Hex, ...]) -> str | None:
        bases = self.state.bases
        names = (bases[hex].name for hex in policy if hex in bases)
        return next((name for name in names if name in self.payers), None)


def draw(step: Step[State], plane: Unit) -> None:
    state, source = step.state, _source(step.state, plane)
    if state.boxes and source not in state.armed:
        payer = step.ask(Pay(state, plane.side, _payers(state, plane)))
        if payer in state.boxes:
            spend(step, _box(plane), {payer: 1})
            step.record(StrikeArmed(source))


def draw_warhead(step: Step[State], plane: Unit) -> None:
    """The first N box of a segment also arms its ordinary strikes."""
    state, source, box = step.state, _source(step.state, plane), _box(plane)
    first, holder = source not in state.nuclear_armed, _magazine(state, plane)
    if plane.carrier and not first:
        return
    step.record(WarheadsSpent(holder, box, plane="" if plane.carrier else plane.id))
    if first:
        step.record(NuclearStrikeArmed(source, shared=bool(plane.carrier)))
    if holder in state.boxes and not (first and source in state.armed):
        spend(step, box, {holder: 1})
        if source not in state.armed:
            step.record(StrikeArmed(source))
