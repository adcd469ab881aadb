"""6.2 Task Groups and Task Forces."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from pbem.core.errors import Illegal, NoGround
from pbem.core.events import Modifier
from pbem.core.hexes import Hex
from pbem.core.offers import Offer
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.rules.fleet.combat.targets import Restack
from pbem.rules.fleet.names import Name, names_of, pick
from pbem.rules.fleet.questions import ask_both, line_offers
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import SURFACE, Unit
from pbem.rules.third_fleet.events import Grouped
from pbem.rules.third_fleet.stakes import prize
from pbem.rules.third_fleet.state import COMBAT_SHIPS, State

Ships = tuple[str, ...]


def title_of(ships: Iterable[Unit]) -> str:
    """TF, TG, or nothing if they are too few."""
    count = sum(ship.type in COMBAT_SHIPS for ship in ships)
    return "TF" if count >= 4 else "TG" if count >= 2 else ""


def group_name(state: State, id: str) -> str:
    number = state.group_of(id)
    return f"{title_of(state.living(state.groups[number]))}{number}" if number else ""


def formation_modifier(state: State, targets: Iterable[str], rule: str) -> Modifier:
    titles = {group_name(state, target)[:2] for target in targets}
    if "TF" in titles:
        return Modifier(2, "Task Force", "6.2")
    return Modifier(0 if "TG" in titles else -4, "no group", rule)


def stacks(state: State, side: str) -> list[list[Unit]]:
    """The ships that could form one group."""
    found: dict[tuple[Hex, bool], list[Unit]] = {}
    for ship in state.find(side, SURFACE):
        found.setdefault((ship.hex, ship.id in state.docked), []).append(ship)
    return list(found.values())


def read_group(
    state: State, side: str, order: Hex | tuple[Name, ...], taken: Collection[str] = ()
) -> Ships:

    def check(ship: Unit, others: Sequence[Unit]) -> None:
        if ship.kind != SURFACE or ship.id in taken:
            raise Illegal(f"{ship.id} is not a ship that is free to join", "6.2", "leave it out")
        for other in others:
            if ship.hex != other.hex:
                raise NoGround(f"{ship.id} is not in the hex of {other.id}", "6.2", "leave one out")
            if (ship.id in state.docked) != (other.id in state.docked):
                raise Illegal(
                    f"only one of {ship.id} and {other.id} is docked", "6.2", "leave one out"
                )
            own, theirs = (state.sorties.get(u.id, (u.hex, "")) for u in (ship, other))
            if own[0] == theirs[0] and own[1] != theirs[1]:
                cause = f"{ship.id} and {other.id} began the segment together and acted apart"
                raise Illegal(cause, "6.2", "group them at the start of your next surface segment")

    if isinstance(order, int):
        here = [ship for ship in state.find(side, SURFACE, order) if ship.id not in taken]
        order = names_of(Restack(state, side, here, "", partial(prize, state)).default())
    ships = pick(state, order, check)
    if not title_of(ships):
        raise NoGround("a group needs two combat ships", "6.2", "add another")
    return ids(ships)


def form(step: Step[State], side: str, ships: Ships, closing: bool = False) -> None:
    """A group that takes in the whole of others keeps the first one's number."""
    state = step.state
    kept = next((n for n, members in state.groups.items() if set(members) <= set(ships)), 0)
    detach(step, ships, but=kept)
    step.record(
        Grouped(kept or state.free_number(side), ships, title_of(state.living(ships)), closing)
    )


def disband(step: Step[State], number: int, closing: bool = False) -> None:
    ships = map(step.state.units.__getitem__, step.state.groups[number])
    step.record(Grouped(number, (), title_of(ships), closing))


def detach(step: Step[State], ships: Collection[str], but: int = 0) -> None:
    """Take ships out of their groups, which shrink or dissolve at once."""
    for number, members in list(step.state.groups.items()):
        left = tuple(id for id in members if id not in ships)
        if left != members and number != but:
            if title := title_of(step.state.living(left)):
                step.record(Grouped(number, left, title))
            else:
                disband(step, number)


class SetUpGroups(Batch[State, Ships]):
    kind = "form"
    rule = "14.0"
    verbs = ("form",)
    automatic = "start with the scenario's groups"

    def prompt(self) -> str:
        return "Before play begins, you may form groups besides the scenario's, or re-form those."

    def moot(self) -> bool:
        return not any(map(title_of, stacks(self.state, self.side)))

    def loose(self) -> tuple[Ships, ...]:
        possible = filter(title_of, stacks(self.state, self.side))
        return tuple(ids(ships) for ships in possible if not self.state.group_of(ships[0].id))

    def offers(self) -> list[Offer]:
        return line_offers(self, self.loose(), lambda ships: {"units": ships})

    def add(self, order: Hex | tuple[Name, ...], earlier: tuple[Ships, ...]) -> tuple[Ships, ...]:
        return (
            read_group(self.state, self.side, order, [id for ships in earlier for id in ships]),
        )

    def line(self, item: Ships) -> str:
        return " ".join(["form", *item])


def set_up_groups(step: Step[State]) -> None:
    for question, formed in ask_both(step, SetUpGroups):
        for ships in formed:
            form(step, question.side, ships)
