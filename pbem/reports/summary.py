"""What changed between two positions, in a few lines."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from pbem.core.views import Position, UnitView

MOST_NAMES = 12  # in one line
MOST_THREATS = 3
MOST_ALERTS = 6
LISTED = " | "  # in news, between the label of a list and one of its items


class Change(NamedTuple):
    label: str  # empty for a sentence that stands by itself
    text: str
    grave: bool = False  # it is to the reader's cost


def changes(
    before: Position | None,
    now: Position,
    news: Sequence[str],
    side: str | None,
    sides: Mapping[str, str],
) -> list[Change]:
    """Losses and damage, other news, the score, contacts and new threats."""
    old = {unit.name: unit for unit in (before or now).units}
    known_as = {name: unit.status for name, unit in old.items()}
    hurt = [unit for unit in now.units if unit.status not in ("ok", known_as.get(unit.name))]
    found = [
        Change(f"{name} losses" if each != side else "Your losses", _fates(own), each == side)
        for each, name in sorted(sides.items(), key=lambda each: each[0] != side)
        if (own := [unit for unit in hurt if unit.side == each and unit.status != "removed"])
    ]
    found += _alerts(news, {unit.name for unit in hurt if unit.status != "removed"})
    if now.terms and not before:
        found.append(Change("To win", now.terms))
    if now.score:
        found.append(Change("Score", ", ".join(_scores(before or now, now))))
    found += _contacts(old, now, side)
    known = {(each.enemy, each.target) for each in before.threats} if before else set()
    threats = [t for t in now.threats if t.side == side and (t.enemy, t.target) not in known]
    return found + [Change("Threat", each.text, grave=True) for each in threats[:MOST_THREATS]]


def _fates(units: Sequence[UnitView]) -> str:
    ordered = sorted(units, key=lambda unit: (unit.status == "damaged", unit.status))
    return "; ".join(
        f"{_some([unit.name for unit in same])} {status}"
        for status, same in groupby(ordered, lambda unit: unit.status)
    )


def _alerts(news: Sequence[str], hurt: set[str]) -> Iterator[Change]:
    """Each list, whole, and the latest sentences that do not tell of these units' losses."""
    starts = tuple(f"{name}{after}" for name in hurt for after in " ,")
    lists: dict[str, list[str]] = {}
    for text in dict.fromkeys(news):
        label, _, item = text.rpartition(LISTED)
        lists.setdefault(label, []).append(item)
    alerts = [text for text in lists.pop("", ()) if not text.startswith(starts)]
    yield from (Change(label, ", ".join(items)) for label, items in lists.items())
    yield from (Change("", text) for text in alerts[-MOST_ALERTS:])
    if earlier := len(alerts[:-MOST_ALERTS]):
        yield Change("", f"The story below has {earlier} more.")


def _scores(before: Position, now: Position) -> Iterator[str]:
    for name, points in now.score:
        gain = points - dict(before.score).get(name, 0)
        yield f"{name} {points} ({gain:+d})" if gain else f"{name} {points}"


def _contacts(old: Mapping[str, UnitView], now: Position, side: str | None) -> Iterator[Change]:
    afloat = [unit for unit in now.units if unit.hex]
    turned = [u for u in afloat if u.detected != (u.name in old and old[u.name].detected)]
    arrived = [u for u in afloat if u.name not in old and u.enemy_range is not None]
    lines = {
        "New contacts": [u for u in turned if u.detected and u.side != side],
        "Contact lost": [u for u in turned if not u.detected and u.side != side],
        "Yours detected": [u for u in turned if u.detected and u.side == side],
        "Enemy arrivals": [unit for unit in arrived if unit.side != side],
        "Your arrivals": [unit for unit in arrived if unit.side == side],
    }
    for label, units in lines.items():
        if units:
            yield Change(label, _some(list(_by_hex(units)), MOST_NAMES // 2))


def _by_hex(units: Iterable[UnitView]) -> Iterator[str]:
    """The largest stacks first."""
    ordered = groupby(sorted(units, key=lambda unit: unit.hex or ""), lambda unit: unit.hex)
    for stack in sorted((list(same) for _, same in ordered), key=len, reverse=True):
        yield f"{leading(stack)} ({stack[0].hex})"


def leading(stack: Sequence[UnitView]) -> str:
    """`Nimtz +4`."""
    return f"{stack[0].name} +{len(stack) - 1}" if stack[1:] else stack[0].name


def _some(names: Sequence[str], most: int = MOST_NAMES) -> str:
    more = f" and {len(names) - most} more" if names[most:] else ""
    return ", ".join(names[:most]) + more
