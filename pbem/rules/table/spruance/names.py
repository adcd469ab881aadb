"""Reading Spruance Leader's cards, whose names may run to several words."""

from collections.abc import Iterable

from pbem.core.errors import Illegal, Unreadable, did_you_mean
from pbem.core.words import Words
from pbem.rules.fleet.names import fold
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.components.box import Box
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.views.wording import magazine_text

LARGEST = 99


def find_name(words: Words, names: Iterable[str]) -> str | None:
    """Take the longest of these names that the next words spell."""
    known, typed = {fold(name): name for name in names}, words.rest()
    cut = next(
        (n for n in range(min(len(typed), 5), 0, -1) if fold("".join(typed[:n])) in known), 0
    )
    words.restore(typed[cut:])
    return known[fold("".join(typed[:cut]))] if cut else None


def read_name(words: Words, names: Iterable[str], what: str, otherwise: str = "") -> str:
    names = list(names)
    if found := find_name(words, names):
        return found
    word = words.next(what)
    raise Unreadable(f"{word[:40]!r} is not {what}", fix=did_you_mean(word, names, otherwise))


def read_unit(
    state: State, words: Words, *among: Iterable[str], what: str = "one of your units"
) -> str:
    groups = among or (state.ships, state.helicopters, state.commanders)
    name = read_name(words, (name for group in groups for name in group), what, "`add` it first")
    if gone := state.unit(name).gone:
        raise Illegal(f"{name} is {gone}")
    return name


def read_armed(state: State, words: Words) -> str:
    return read_unit(state, words, state.ships, state.helicopters, what="your ship or helicopter")


def read_number(words: Words, what: str, least: int = -LARGEST) -> int:
    if (number := words.number(what, least)) > 10 * LARGEST:
        raise Illegal(f"the limit is {10 * LARGEST}")
    return number


def read_rounds(state: State, words: Words) -> tuple[str, int]:
    """`2 Harpoon` or `Harpoon 2`; the count is 0 if none is given."""
    names = {
        name: w.name for w in state.box.ordnance.values() for name in (w.name, w.alias) if name
    }
    names |= {f"{name}s": weapon for name, weapon in names.items()}
    count = read_number(words, "a count", 1) if words.at_number() else 0
    weapon = (names | {c.GUN: c.GUN})[read_name(words, [*names, c.GUN], "a weapon")]
    return weapon, count or (read_number(words, "a count", 1) if words.at_number() else 0)


def require_left(state: State, unit: str, weapon: str, count: int) -> None:
    if count > (left := state.rounds(unit, weapon)):
        fix = f"in all it has left: {magazine_text(state, unit) or 'nothing'}"
        raise Illegal(f"{unit} has {left} {weapon} left, so cannot spend {count}", fix=fix)


def read_fact(words: Words, fact: str) -> int:
    """The number after `range`, `level`, `hits` or `modifier`."""
    return read_number(words, f"the {fact}", -20 if fact == "modifier" else 0)


def vessels(box: Box) -> list[str]:
    return [name for name, card in box.enemies.items() if card.kind != "unknown"]


def enemy_cards(box: Box) -> list[str]:
    return [*vessels(box), *(name for name, _ in box.aircraft)]
