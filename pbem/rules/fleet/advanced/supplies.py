"""Crossing off roster boxes."""

from collections.abc import Mapping
from typing import Any

from pbem.core.step import Step
from pbem.rules.fleet.events import Spent


def spend(step: Step[Any], box: str, counts: Mapping[str, int]) -> None:
    """Holders with no roster pay nothing, and none pays more than it has."""
    left = {holder: step.state.left(holder, box) for holder in counts}
    paid = {holder: min(n, left[holder]) for holder, n in counts.items() if n > 0 and left[holder]}
    if paid:
        step.record(Spent(box, paid, tuple(h for h in paid if paid[h] == left[h])))
