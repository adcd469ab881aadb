"""A chart's columns, where an owner's headings differ from the shipped ones."""

from collections.abc import Sequence
from itertools import pairwise

from pbem.core.errors import Refused
from pbem.referee.components.schema import band, is_roll


def redrawn_bands(header: Sequence[str], typed: Sequence[str]) -> dict[str, str]:
    """Each band, and the old one that it starts from. `36-44` replaces those that it overlaps."""
    old = {name: span for name in header if (span := band(name))}
    new = {name: span for name in typed if (span := band(name))}
    for name, (low, high) in old.items():
        if not any(low <= top and bottom <= high for bottom, top in new.values()):
            new[name] = low, high
    names = sorted(new, key=new.__getitem__)
    for a, b in pairwise(names):
        if new[a][1] + 1 != new[b][0] or new[a][1] < new[a][0]:
            raise Refused(f"the headings {a} and {b} do not meet")
    first, *_, last = old
    if (new[names[0]][0], new[names[-1]][1]) != (old[first][0], old[last][1]):
        raise Refused(f"the headings must cover the same values as {first} to {last}")
    return {n: n if n in old else next(o for o in old if new[n][0] <= old[o][1]) for n in names}


def redrawn_rolls(header: Sequence[str], typed: Sequence[str], whole: bool) -> dict[str, str]:
    """Each roll, and the old one that it starts from: the nearest."""
    old = [int(name) for name in header if is_roll(name)]
    rolls = sorted({int(name) for name in typed if is_roll(name)} | set(() if whole else old))
    if not rolls:
        raise Refused("the chart has no rolls")
    for a, b in pairwise(rolls):
        if a + 1 != b:
            raise Refused(f"there are no results for a roll of {a + 1}; leave no gap")
    return {str(roll): str(max(old[0], min(roll, old[-1]))) for roll in rolls}
