"""Reading the names of units and places from an order."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pbem.core.errors import (
    Ambiguous,
    Illegal,
    NoGround,
    OrderError,
    Unable,
    Unreadable,
    did_you_mean,
)
from pbem.core.hexes import Hex
from pbem.core.words import Words, split
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.units import Unit

_HEX = re.compile(r"[0-9]{3,4}")  # a phone or spreadsheet may drop the leading zero
_GROUP = re.compile(r"t[fg]([0-9]{1,3})")
_COPIES = re.compile(r"[x\u00d7]([1-9])")

NEAR = 3  # hexes, where an order says only that the enemy is near


class Name(NamedTuple):
    """A word that stands for any one of some units, or for a whole Task Force."""

    typed: str
    ids: tuple[str, ...]
    group: int = 0
    owner: str | None = None  # whose the Task Force must be; its number can change hands


Place = Hex | Name


@lru_cache(4096)
def fold(word: str) -> str:
    return re.sub(r"[-/ .]", "", word.casefold())


def index(units: Iterable[Unit]) -> dict[str, tuple[str, ...]]:
    found: dict[str, list[str]] = {}
    for unit in units:
        for word in {fold(unit.id), fold(unit.counter.name), fold(unit.counter.row["full_name"])}:
            found.setdefault(word, []).append(unit.id)
    return {word: tuple(ids) for word, ids in found.items() if word}


def names_of(units: Iterable[str]) -> tuple[Name, ...]:
    return tuple(Name(id, (id,)) for id in units)


def named(state: FleetState, word: str) -> Sequence[str]:
    """For standing orders, a base's name stands for itself."""
    hex = state.theatre.places.get(fold(word))
    base = state.bases.get(hex or 0)
    return [base.name] if base else state.theatre.names.get(fold(word), ())


def owner(state: FleetState, name: str) -> str | None:
    """The side of a unit that `named` gives. A base can change hands, so it has none."""
    return state.units[name].side if name in state.units else None


def at_hex(words: Words, state: FleetState) -> bool:
    word = words.peek()
    return bool(_HEX.fullmatch(word)) or fold(word) in state.theatre.places


def read_hex(words: Words, state: FleetState) -> Hex:
    word = words.next("a hex")
    if fold(word) in state.theatre.places:
        return state.theatre.places[fold(word)]
    if not _HEX.fullmatch(word):
        bases = [base.name for base in state.bases.values()]
        raise Unreadable(f"{word!r} is not a hex or a base", fix=did_you_mean(word, bases))
    if (hex := state.map.named(word)) not in state.map.terrain:
        order = "row, then column" if state.map.numbering.first_digits == "row" else "column first"
        raise Illegal(f"hex {word} is not on the map", "5.0", f"hexes are numbered {order}")
    return hex


def read_hexes(words: Words, state: FleetState) -> tuple[Hex, ...]:
    hexes = [read_hex(words, state)]
    while words.accept("or", "then") or at_hex(words, state):
        hexes.append(read_hex(words, state))
    return tuple(hexes)


def read_name(words: Words, state: FleetState, side: str | None = None) -> Name:
    """With no `side`, the unit may be either side's."""
    word = words.next("a unit's name")
    if word.casefold() in ("tf", "tg"):
        word += words.next("the Task Force's number")
    if group := _GROUP.fullmatch(folded := fold(word)):
        return Name(f"TF{group[1]}", (), int(group[1]), side)
    ids = state.theatre.names.get(folded, ())
    if not ids:
        known = [name for unit in state.units.values() for name in (unit.id, unit.counter.name)]
        known += [base.name for base in state.bases.values()]
        raise Unreadable(f"no unit {word}", fix=did_you_mean(word, known))
    own = tuple([id for id in ids if state.units[id].side == side]) if side else ids
    if not own:
        owner = state.sides.get(state.units[ids[0]].side, "neutral")
        raise Illegal(f"{word} is {'an' if owner[0] in 'AEIO' else 'a'} {owner} unit", "4.2")
    return Name(word, own)


def read_names(
    words: Words, state: FleetState, side: str | None, until: Collection[str] = ()
) -> tuple[Name, ...]:
    """At least one name, up to a keyword. `F14 x2` names two."""
    names = [read_name(words, state, side)]
    while (word := words.peek()) and word not in until:
        if copies := _COPIES.fullmatch(word):
            words.next("")
            names += [names[-1]] * (int(copies[1]) - 1)
        elif not words.accept("and", "&", "+"):
            names.append(read_name(words, state, side))
    return tuple(names)


def mentioned(text: str, state: FleetState) -> list[tuple[str, ...]]:
    """The units that each name in an order line could stand for."""
    words, names = [fold(word) for word in split(text)], state.theatre.names
    found = []
    for word, after in pairwise([*words, ""]):
        if word in names:
            found.append(names[word])
        elif group := _GROUP.fullmatch(word + after if word in ("tf", "tg") else word):
            found.append(state.groups.get(int(group[1]), ()))
    return [ids for ids in found if ids]


def read_enemies(words: Words, state: FleetState, side: str) -> tuple[Name, ...]:
    return read_names(words, state, state.enemy(side))


def read_place(words: Words, state: FleetState) -> Place:
    return read_hex(words, state) if at_hex(words, state) else read_name(words, state)


def read_caution(words: Words) -> int:
    """The distance in `unless enemy within N`; 0 if the move has no such ending."""
    if not words.accept("unless"):
        return 0
    words.one_of("the word `enemy`", ["enemy"])
    near = words.one_of("within or near", ["within", "near"]) == "near"
    return NEAR if near else words.number("a distance", 1)


def read_origin(words: Words, state: FleetState) -> Place | None:
    return read_place(words, state) if words.accept("from", "at", "in", "on") else None


def members(state: FleetState, name: Name) -> tuple[str, ...]:
    """A Task Force that has dissolved stands for those of its ships that are still together."""
    ids = state.groups.get(name.group, ()) if name.group else name.ids
    if name.group and not (ids and name.owner in (None, state.units[ids[0]].side)):
        left = state.living(state.dissolved.get(name.group, ()))
        left = [u for u in left if name.owner in (None, u.side) and not state.group_of(u.id)]
        left = [u for u in left if u.id not in state.activated] or left
        hexes = Counter(unit.hex for unit in left).most_common(1)
        ids = tuple(unit.id for unit in left if unit.hex == hexes[0][0]) or ids
    if name.group and not ids:
        raise NoGround(f"there is no {name.typed}", "6.2", "name its ships")
    if name.owner and any(state.units[id].side != name.owner for id in ids):
        raise Illegal(f"{name.typed} belongs to the other side", "4.2")
    return ids


def survivors(state: FleetState, names: Iterable[Name]) -> tuple[Name, ...]:
    """The names, less those for which no unit is left."""
    kept: list[Name] = []
    for name in names:
        if name.group or kept.count(name) < len(state.living(name.ids)):
            kept.append(name)
    return tuple(kept)


def able(names: Iterable[Name], attempt: Callable[[tuple[Name, ...]], object]) -> tuple[Name, ...]:
    """The names in turn, less each that play has ruled out, as by a storm or a damaged deck."""
    kept: tuple[Name, ...] = ()
    for name in names:
        try:
            attempt((*kept, name))
        except Unable:
            continue
        except OrderError:  # It is a fault of the order, which will be refused as a whole.
            pass
        kept += (name,)
    return kept


def listed(state: FleetState, names: Iterable[Name]) -> list[str]:
    """The units that a standing order names. A Task Force that has dissolved names none."""
    return [id for name in names for id in state.groups.get(name.group, name.ids)]


def locate(state: FleetState, place: Place) -> Hex:
    if not isinstance(place, Name):
        return place
    units = state.living(members(state, place))
    if not units:
        raise NoGround(f"{place.typed} is no longer in play", "11.2")
    _require_alike(state, place, units)
    return units[0].hex


def pick(
    state: FleetState,
    names: Sequence[Name],
    check: Callable[[Unit, Sequence[Unit]], None],
    origin: Place | None = None,
) -> list[Unit]:
    """One unit for each name. `check` sees those picked so far, and raises if the unit won't do.

    A shared name takes any copy that passes, undamaged first, if they are all in one place.
    """
    hex = None if origin is None else locate(state, origin)
    singles: list[Name] = []
    for name in names:
        singles += names_of(members(state, name)) if name.group else [name]
    picked: dict[int, Unit] = {}
    for position in sorted(range(len(singles)), key=lambda i: len(singles[i].ids)):
        name, earlier = singles[position], list(picked.values())
        fit, errors = [], []
        for unit in sorted(
            map(state.units.__getitem__, name.ids), key=lambda u: (u.gone, u.damaged)
        ):
            try:
                if unit.gone:
                    raise NoGround(f"{unit.id} is {unit.gone}", "11.2", "leave it out")
                if hex is not None and unit.hex != hex:
                    cause = f"{unit.id} is in {state.place(unit.hex)}, not {state.place(hex)}"
                    raise Illegal(cause, "4.3")
                if unit not in earlier:
                    check(unit, earlier)
                    fit.append(unit)
            except OrderError as error:
                errors.append(error)
        if not fit:
            surplus = Illegal(f"{name.typed} is named too often", "4.2", "leave one out")
            raise errors[0] if errors else surplus
        if names.count(name) - sum(u.id in name.ids for u in earlier) < len(fit):
            _require_alike(state, name, fit)
        picked[position] = fit[0]
    return [picked[position] for position in sorted(picked)]


def _require_alike(state: FleetState, name: Name, units: Sequence[Unit]) -> None:
    if len({(unit.hex, name.group or unit.type) for unit in units}) > 1:
        options = ", ".join(f"{u.id} ({u.type} in {state.place(u.hex)})" for u in units)
        raise Ambiguous(f"{name.typed} could be {options}", fix=f"write, say, {units[0].id}")


def among(
    candidates: Collection[str], what: str, rule: str
) -> Callable[[Unit, Sequence[Unit]], None]:
    """A check for `pick` that admits only these units."""

    def check(unit: Unit, earlier: Sequence[Unit]) -> None:
        if unit.id not in candidates:
            raise Illegal(f"{unit.id} is not {what}", rule, f"choose from {', '.join(candidates)}")

    return check
