"""A ruling that sets one unit right: it is checked when it is made, and only applied on loading."""

import re
import unicodedata

from pbem.core.errors import Ambiguous, Illegal, Unreadable
from pbem.core.events import Correction, Ruling
from pbem.core.words import Words
from pbem.rules.fleet.kinds import Fate
from pbem.rules.fleet.names import read_hex, read_name
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.units import AIR

_FORMS = ("at", "damaged", "undamaged", "detected", "undetected", "sunk", "afloat", "spent")


def read_correction(state: FleetState, text: str) -> Correction:
    """Read `UNIT at HEX`, `UNIT damaged`, `UNIT spent 2 SSM` and the like."""
    words = Words(text)
    name = read_name(words, state)
    if len(name.ids) != 1:
        raise Ambiguous(f"{name.typed} is not one unit", fix=f"name one: {', '.join(name.ids)}")
    unit, form = state.units[name.ids[0]], words.one_of("a correction", _FORMS)
    value, box = 0, ""
    if form == "at":
        value = read_hex(words, state)
        if unit.kind == AIR or not state.map.is_water(value):
            raise Illegal("only a vessel can be placed, and only on water")
    elif form == "spent":
        boxes = {box: most for box, most in state.boxes.get(unit.id, {}).items() if most}
        value, typed = words.number("a number of boxes"), words.next("a kind of box")
        if not (box := next((box for box in boxes if box.casefold() == typed.casefold()), "")):
            fix = f"it has: {', '.join(boxes) or 'none'}"
            raise Unreadable(f"{unit.id} has no {typed} boxes", fix=fix)
        if value > boxes[box]:
            raise Illegal(f"{unit.id} has only {boxes[box]} {box} boxes")
    elif form in ("damaged", "undamaged") and unit.counter.steps < 2:
        raise Illegal(f"{unit.id} has no damaged side")
    elif form == "afloat" and unit.kind == AIR and not (unit.base or unit.carrier):
        raise Illegal(f"{unit.id} has no base or carrier to come back to")
    words.end()
    return Correction(unit.id, form, value, box)


def correct(state: FleetState, ruling: Ruling) -> None:
    """Stored games depend on this, so a form never changes its meaning."""
    made = ruling.correction or _as_first_stored(state, ruling.text)
    unit, form = made.unit, made.form
    with_aircraft = [unit, *ids(state.aboard(unit))]
    if form == "at":
        state.change(with_aircraft, hex=made.value, coast=0)
    elif form in ("damaged", "undamaged"):
        state.change([unit], damaged=form == "damaged")
    elif form in ("detected", "undetected"):
        state.change([unit], detected=form == "detected")
    elif form == "afloat":
        state.change([unit], gone="", gone_turn=0)
    elif form == "spent":
        state.spent[unit, made.box] = made.value
    elif form == "sunk":
        for id in with_aircraft:
            fate: Fate = "destroyed" if state.units[id].kind == AIR else "sunk"
            state.change([id], gone=fate, gone_turn=state.turn, detected=False)
            state.missions.pop(id, None)
            state.patrols.pop(id, None)
    if form in ("at", "sunk") and (number := state.group_of(unit)):
        state.groups[number] = tuple(id for id in state.groups[number] if id != unit)
        if not state.groups[number]:
            del state.groups[number]


def _as_first_stored(state: FleetState, text: str) -> Correction:
    """Decode the text that 0.2.0 checked and stored, by its spelling and not by today's."""

    def bare(word: str) -> str:
        return re.sub(r"[-/ .\u2010-\u2014\u2212]", "", word.casefold())

    typed = re.split(
        r"[\s,:;()\"'\u2018\u2019\u201c\u201d\u200b\ufeff]", unicodedata.normalize("NFKC", text)
    )
    name, start, *rest = filter(None, map(bare, typed))
    unit = next(
        u.id
        for u in state.units.values()
        if name in map(bare, (u.id, u.counter.name, u.counter.row["full_name"]))
    )
    form = next(form for form in _FORMS if form.startswith(start))
    if form == "spent":
        box = next(box for box in state.boxes[unit] if bare(box) == rest[1])
        return Correction(unit, form, int(rest[0]), box)
    return Correction(unit, form, state.theatre.places.get(rest[0]) or int(rest[0]) if rest else 0)
