"""`add` and `set`: putting a card on the Player Log, and typing in its values."""

from collections.abc import Iterable
from copy import copy

from msgspec.structs import replace

from pbem.core.errors import Illegal, Unreadable
from pbem.core.events import Play
from pbem.core.words import Words
from pbem.rules.fleet.names import fold
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.state import State
from pbem.rules.table.orders import Perform, recording
from pbem.rules.table.spruance.names import find_name, read_name, read_unit

_LEVELS = {level.casefold(): n for n, level in enumerate(c.LEVELS)}
_SKILLS = ("ship", "sub", "air", "shaken_ship", "shaken_sub", "shaken_air")
_VALUES = ("okay", "shaken", "cool", "xp", "hull", *_SKILLS)


class CardSet(Play, frozen=True):
    """Values from the players' own card, for every level. A new card starts as a copy."""

    topic = "table.card/1"
    name: str
    like: str
    values: dict[str, int]

    def apply(self, state: State) -> None:
        box = state.box = copy(state.box)
        for shelf in ("ships", "ship_levels", "commanders", "helicopters"):
            cards = dict(getattr(box, shelf))
            for key, card in list(cards.items()):
                if card.name == self.like:
                    values = {**self.values, **({"number": ""} if self.name != self.like else {})}
                    own = {k: v for k, v in values.items() if k in card.__struct_fields__}
                    key = self.name if isinstance(key, str) else (self.name, key[1])
                    cards[key] = replace(card, name=self.name, **own)
            setattr(box, shelf, cards)


def _values(words: Words) -> dict[str, int]:
    found, known = {}, {name.replace("_", "-"): name for name in _VALUES}
    while words:
        value = words.choose("a value on the card", known)
        found[value] = words.number(f"a number for {value}", -9 if value in _SKILLS else 0)
        if found[value] > 29:
            raise Illegal(f"{value} can be at most 29")
    return found


def read_addition(state: State, side: str, words: Words) -> Perform:
    box = state.box
    shelves: dict[str, Iterable[str]] = {
        "ship": box.ships,
        "helicopter": box.helicopters,
        "commander": box.officers,
    }
    cards = [name for shelf in shelves.values() for name in shelf]
    if kind := words.accept(*shelves):
        name = find_name(words, cards) or words.next("its name")[:20]
        like = name if name in cards else next(iter(shelves[kind]))
    else:
        fix = "for your own card, write `add ship NAME okay N shaken N hull N`"
        name = like = read_name(words, cards, "a card", fix)
    if fold(name) in map(fold, (*state.ships, *state.helicopters, *state.commanders)):
        raise Illegal(f"{name} is on the log already")
    level = _LEVELS[words.accept(*_LEVELS) or "average"]
    joins: Play = e.Appointed(name, level) if like in box.officers else e.ShipBought(0, name, level)
    if like in box.helicopters:
        words.one_of("`on` and its ship", ["on"])
        joins = e.HelicopterBought(0, name, read_unit(state, words, state.ships, what="your ship"))
    values = _values(words)
    if values or name != like:
        return recording(CardSet(name, like, values), joins)
    return recording(joins)


def read_change(state: State, side: str, words: Words) -> Perform:
    name = read_unit(state, words)
    if name not in state.helicopters and (level := words.accept(*_LEVELS)):
        return recording(e.Swapped({name: _LEVELS[level]}))
    if not words:
        raise Unreadable("there is nothing to set")
    return recording(CardSet(name, name, _values(words)))
