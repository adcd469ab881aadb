"""A ruling must do what its text says, and nothing more. This check needs no rules."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.components import Row, rows
from pbem.core.hexes import DIRECTIONS, neighbours

_OPTION = r"option (\S+) (on|off)"
_HEXSIDE = r"the hexside between (\d{4}) and (\d{4}) to (open|closed)"


def as_said(ruling: e.Ruling, now: e.GameCreated, before: Sequence[e.Event]) -> bool:
    """`now` has every amendment so far, and `before` is the log up to the ruling."""
    bare = e.Ruling(ruling.what, ruling.text, ruling.reason)
    roll, first, modifier = ruling.roll, ruling.first, ruling.modifier
    match ruling.what:
        case "uphold":
            return ruling == replace(bare, text=f"roll {roll}", roll=roll)
        case "modify" | "replay" if _is_step_of(before, first, roll):
            text = f"roll {roll} by {modifier:+d}" if modifier else f"from roll {roll}"
            fits = bool(modifier) == (ruling.what == "modify")
            return fits and ruling == replace(
                bare, text=text, roll=roll, first=first, modifier=modifier
            )
        case "rewind" if not roll or _is_step_of(before, first, roll):
            text = f"to event {first}, before roll {roll}" if roll else f"to event {first}"
            return ruling == replace(bare, text=text, roll=roll, first=first)
        case "amend" if found := re.fullmatch(_OPTION, ruling.text):
            others = {*now.options} - {found[1]}
            options = sorted(others | {found[1]} if found[2] == "on" else others)
            return ruling == replace(bare, options=tuple(options))
        case "amend":
            return ruling == replace(bare, cells=ruling.cells) and _cells_as_said(ruling, now)
        case "allow":
            return ruling == replace(bare, side=ruling.side)
        case "correct":
            return ruling == replace(bare, correction=ruling.correction)
        case "move":
            return ruling == bare
    return False


def _is_step_of(events: Sequence[e.Event], first: int, roll: int) -> bool:
    """Whether that roll was made in the step that begins at event `first`."""
    for event in events[first:] if first > 0 else ():
        if isinstance(event, e.StepBegan):
            break
        if isinstance(event, e.Rolled) and event.number == roll:
            return True
    return False


def _cells_as_said(ruling: e.Ruling, now: e.GameCreated) -> bool:
    """A row's `source` changes too. If the amendment confirms a value, nothing else does."""
    (name,) = {cell.table for cell in ruling.cells}
    table = dict(enumerate(rows(now.components, name)))
    after = {cell.row: dict(table[cell.row]) for cell in ruling.cells}
    for cell in ruling.cells:
        after[cell.row][cell.column] = cell.value
    if found := re.fullmatch(_HEXSIDE, ruling.text):
        return all(_hexside(table[row], new, found) for row, new in after.items())
    ((row, new),) = after.items()
    old = table[row]
    return any(
        ruling.text
        == f"{name} {label} {column} to {new[column] or 'blank'} (was {old[column] or 'blank'})"
        for column in old
        if _changed(old, new) <= {column}
        for label in _labels(old)
    )


def _changed(old: Row, new: Row) -> set[str]:
    return {column for column in new if new[column] != old.get(column)} - {"source"}


def _labels(row: Row) -> list[str]:
    """A row is named by its key, which is its first column or its first few."""
    cells = [*row.values()]
    return [" ".join(filter(None, cells[:width])) for width in (1, 2, 3)]


def _hexside(old: Row, new: Row, said: re.Match[str]) -> bool:
    here, ends = old["hex"], (said[1], said[2])
    if here not in ends or not _changed(old, new) <= {"closed"}:
        return False
    there = int(ends[0] if here == ends[1] else ends[1])
    side = DIRECTIONS[neighbours(int(here)).index(there)]
    others = set(old["closed"].split()) - {side}
    return set(new["closed"].split()) == (others | {side} if said[3] == "closed" else others)
