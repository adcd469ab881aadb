"""`add` and `set`: putting a Fleet unit on the roster, and typing in its values."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from pbem.core.alphabet import unprintable
from pbem.core.components import Row, rows
from pbem.core.errors import Ambiguous, Illegal, Unreadable, did_you_mean
from pbem.core.events import Play
from pbem.core.words import Words
from pbem.rules.fleet.names import fold
from pbem.rules.fleet.setup import boxes_of
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Counter, Kind, Unit
from pbem.rules.table.fleet.names import BASE, LONGEST_NAME, answering, base_named, living
from pbem.rules.table.fleet.sea import ASHORE, ELSEWHERE

MOST_UNITS = 1000
LARGEST_VALUE = 999
MOST_BOXES = 200

_BOATS = ("SN", "SS", "SB", "SSN", "SSK", "SSGN", "SSBN")
_TEXT = ("nation", "name", "type", "full_name", "class", "traits", "nuclear", "port_only", "source")


class CounterSet(Play, frozen=True):
    """A unit joins the game, or gets other values."""

    topic = "table.counter/1"
    id: str
    side: str
    row: Row
    roster: Row
    boxes: dict[str, int]
    carrier: str = ""
    base: int = 0
    new: bool = False

    def apply(self, state: Any) -> None:
        row, kind = self.row, kind_of(self.row)
        worth = int(row["defense"] or 0)
        counter = Counter(
            row["nation"], row["name"], row["type"], kind, row, self.boxes, self.roster, worth
        )
        unit = state.units.get(self.id) or Unit(self.id, self.side, counter, ELSEWHERE)
        base = 0 if self.carrier or kind != AIR else self.base or ASHORE
        unit = replace(unit, counter=counter, carrier=self.carrier, base=base)
        state.units = state.units | {self.id: unit}


class Tracked(Play, frozen=True):
    """The boxes that a unit or a base has from now on."""

    topic = "table.tracked/1"
    holder: str
    boxes: dict[str, int]
    base: bool = False

    def apply(self, state: Any) -> None:
        for box in state.boxes.get(self.holder, ()):
            if state.spent.get((self.holder, box), 0) > self.boxes.get(box, 0):
                state.spent[self.holder, box] = self.boxes.get(box, 0)
        state.boxes[self.holder] = self.boxes


def kind_of(row: Row) -> Kind:
    """The kind follows from the values, so that a type from another title needs no list."""
    if row["type"] in _BOATS or row["torpedo"]:
        return SUBMARINE
    return SURFACE if row["defense"] or row["type"] == BASE else AIR


def free_id(state: Any, name: str) -> str:
    taken = {fold(each) for each in (*state.units, *state.boxes)}
    copies = sum(unit.counter.name == name for unit in state.units.values())
    if not copies and fold(name) not in taken:
        return name
    numbered = (f"{name}-{n}" for n in range(max(copies + 1, 2), 2 * MOST_UNITS + 2))
    return next(id for id in numbered if fold(id) not in taken)


def side_of(state: Any, nation: str, otherwise: str) -> str:
    first, second = state.theatre.sides
    known = {"US": first, "SO": second} | {u.nation: u.side for u in state.units.values()}
    return str(known.get(nation, otherwise))


def look_up(tables: Mapping[str, str], heads: Sequence[str]) -> list[Row]:
    """The counters that `[NATION] NAME [TYPE]` could mean."""
    typed = list(map(fold, heads))

    def fits(row: Row) -> bool:
        nation, type = fold(row["nation"]), fold(row["type"])
        return any(
            typed in ([name], [nation, name], [name, type], [nation, name, type])
            for name in (fold(row["name"]), fold(row["full_name"]))
        )

    return list(filter(fits, rows(tables, "units")))


def roster_row(tables: Mapping[str, str], row: Row) -> Row:
    key = row["nation"], row["name"]
    return next((r for r in rows(tables, "rosters") if (r["nation"], r["name"]) == key), {})


def _blank(tables: Mapping[str, str], table: str) -> Row:
    return dict.fromkeys(tables[table].partition("\n")[0].strip().split(","), "")


def _typed_values(words: Words, known: Row, what: str, most: int) -> Row:
    columns = {name.replace("_", "-"): name for name in known if name not in _TEXT}
    found = {}
    while words and words.peek() not in ("boxes", "on", "at"):
        word = words.next(what)
        column = Words(word.replace("_", "-")).choose(what, columns)
        count = words.number(f"a number for {word}")
        if count > most or (column == "steps" and count not in (1, 2)):
            raise Illegal(f"{word} can be at most {2 if column == 'steps' else most}")
        found[column] = str(count or "")
    return found


def _corrected(row: Row, values: Row) -> Row:
    general, _, exceptions = row["source"].partition(";")
    source = f"{general or 'owner'}; owner: {' '.join(values)};{exceptions}".rstrip(";")
    return row | values | {"source": source} if values else row


def _heads(words: Words) -> tuple[list[str], Words]:
    """The words that name a counter, and the rest."""
    typed = words.rest()
    after = [*typed[1:], ""]
    ends = (
        n
        for n, word in enumerate(typed)
        if n and (word.casefold() in ("on", "at", "boxes") or after[n].isdecimal())
    )
    cut = next(ends, len(typed))
    return typed[:cut], Words(" ".join(typed[cut:]))


def _amended(
    state: Any, words: Words, counter: CounterSet, kinds: Sequence[str], typed_in: bool = False
) -> CounterSet:
    """Amend a counter by `[on CARRIER | at BASE] [VALUE N ...] [boxes BOX N ...]`."""
    row, roster, carrier, base = counter.row, counter.roster, counter.carrier, counter.base
    while words:
        if words.accept("on"):
            ship = living(state, words.next("a carrier"))
            if ship.kind != SURFACE or ship.side != counter.side:
                raise Illegal(f"{ship.id} is not a ship of the same side")
            carrier, base = ship.id, 0
        elif words.accept("at"):
            found = base_named(state, word := words.next("a base"))
            if found is None and any(unit.type == BASE for unit in answering(state, word)):
                fix = "leave it out: name them as `parked` in an attack, and `spend` its AP"
                raise Illegal("a base of your own keeps no list of its aircraft", fix=fix)
            if found is None or found.name not in state.boxes:
                fix = "`add` the base first, or leave it out"
                raise Illegal(f"no base {word[:40]} on the rosters", fix=fix)
            carrier, base = "", found.hex
        elif words.accept("boxes"):
            roster = roster or _blank(state.tables, "rosters")
            roster = _corrected(roster, _typed_values(words, roster, "a kind of box", MOST_BOXES))
        else:
            values = _typed_values(words, row, "a value on the counter", LARGEST_VALUE)
            backs = {f"damaged_{name}": n for name, n in values.items() if f"damaged_{name}" in row}
            row = _corrected(row, backs | values if typed_in else values)
    if (carrier or base not in (0, ASHORE)) and kind_of(row) != AIR:
        raise Illegal("only an air unit is `on` a carrier or `at` a base")
    if roster.get("ssm2") and not (roster["ssm2_value"] and roster["ssm2_range"]):
        raise Illegal("SSM2 boxes need `ssm2-value` and `ssm2-range` after them")
    boxes = boxes_of(roster, kinds)
    return replace(counter, row=row, roster=roster, boxes=boxes, carrier=carrier, base=base)


def read_addition(state: Any, side: str, words: Words, kinds: Sequence[str]) -> CounterSet:
    heads, rest = _heads(words)
    if not heads:
        raise Unreadable("the unit is missing")
    if len(state.units) >= MOST_UNITS:
        raise Illegal(f"the limit is {MOST_UNITS:,} units")
    found = look_up(state.tables, heads)
    if len(found) > 1:
        options = " or ".join(f"`{r['nation']} {r['name']} {r['type']}`" for r in found[:6])
        raise Ambiguous(f"{heads[0]} could be {options}", fix="write one of those")
    if found:
        row, roster = found[0], roster_row(state.tables, found[0])
    elif (
        len(heads) == 3
        and rest
        and all(len(head) <= LONGEST_NAME and head.isprintable() for head in heads)
    ):
        if cause := unprintable(" ".join(heads)):
            raise Unreadable(cause)
        names = {"nation": heads[0].upper(), "name": heads[1], "type": heads[2].upper()}
        row, roster = _blank(state.tables, "units") | names | {"steps": "2", "source": "owner"}, {}
    else:
        names = {row["name"]: "" for row in rows(state.tables, "units")}
        own = "for your own, write `add NATION NAME TYPE defense N ... boxes ssm N ...`"
        hint = did_you_mean(heads[1] if len(heads) > 1 else heads[0], names)
        raise Unreadable(f"no counter {' '.join(heads)[:60]}", fix=f"{hint} {own}".strip())
    id, side = free_id(state, row["name"]), side_of(state, row["nation"], side)
    return _amended(state, rest, CounterSet(id, side, row, roster, {}, new=True), kinds, not found)


def read_change(state: Any, words: Words, kinds: Sequence[str]) -> CounterSet:
    unit = living(state, words.next("a unit's name"))
    if not words:
        raise Unreadable("there is nothing to set")
    old = CounterSet(
        unit.id, unit.side, unit.counter.row, unit.counter.roster, {}, unit.carrier, unit.base
    )
    new = _amended(state, words, old, kinds)
    if kind_of(new.row) != unit.kind:
        raise Illegal(f"with those values {unit.id} would no longer be a {unit.kind} unit")
    return new
