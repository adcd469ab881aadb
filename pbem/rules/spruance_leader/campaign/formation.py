"""4.1.6 to 4.1.8 Positions in the task force, and the ship cup."""

from collections.abc import Sequence
from typing import cast, get_args

from pbem.core.errors import Illegal, Unreadable
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import POSITIONS, Force, force_of

COUNTERS = {"screen": 3, "main": 2, "protected": 1}
HELICOPTER_COUNTERS = 3


def cup(state: State, helicopters: bool = False, full: bool = False) -> list[str]:
    """The counters in the ship cup. Each contact keeps one out, unless the cup is `full`."""
    counts = {ship.name: COUNTERS[ship.force] for ship in state.afloat()}
    if helicopters:
        counts |= {h.name: HELICOPTER_COUNTERS for h in state.embarked() if h.in_cup}
    out = [] if full else [unit for _, unit in state.contacts]
    return [name for name, count in counts.items() for _ in range(count - out.count(name))]


def vacancy(state: State, *forces: Force) -> int:
    """The first free position in these forces, or 0."""
    taken = {ship.position for ship in state.afloat()}
    return next((n for force in forces for n in POSITIONS[force] if n not in taken), 0)


def arrange(
    state: State, words: Sequence[str], at_sea: bool = True, engaged: bool = False
) -> dict[str, int]:
    """The new positions for `screen A B main C`, in the order named.

    Ships that are not named stay where they are. So, once `engaged`, do those in the right force.
    """
    wanted: dict[str, Force] = {}
    force = None
    for word in words:
        if word in get_args(Force):
            force = cast(Force, word)
        elif not force:
            raise Unreadable(f"say where {word} goes before its name")
        elif word in wanted:
            raise Illegal(f"{word} is named twice")
        else:
            wanted[word] = force
    own = {ship.name for ship in (state.warships() if at_sea else state.group())}
    for name, force in wanted.items():
        if name not in own:
            raise Illegal(f"{name} is not in your {'task force' if at_sea else 'group'}", "4.1.6")
        if not at_sea and force != "port" and state.status(name) == "Unfit":
            raise Illegal(f"{name} is Unfit and cannot sail", "4.1.5.1", "rest it, or buy `r&r`")
    staying = {n for n, f in wanted.items() if engaged and state.ships[n].force == f}
    taken = {s.position for s in state.afloat() if s.name not in wanted or s.name in staying}
    positions = {}
    for name, force in wanted.items():
        if name not in staying:
            free = [0] if force == "port" else [n for n in POSITIONS[force] if n not in taken]
            if not free:
                cause = f"`{force}` holds only {len(POSITIONS[force])} ships"
                raise Illegal(cause, "4.1.6", "move another ship out in the same line")
            positions[name] = free[0]
            taken.add(free[0])
    return positions


def layout(positions: dict[str, int]) -> tuple[str, ...]:
    """The words that `arrange` reads."""
    words: list[str] = []
    for force in get_args(Force):
        names = [
            n
            for n in sorted(positions, key=positions.__getitem__)
            if force_of(positions[n]) == force
        ]
        words += [force, *names] if names else []
    return tuple(words)
