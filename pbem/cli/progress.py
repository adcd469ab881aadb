"""Progress bars, for a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count

import click

DELAY = 0.5  # seconds; quick work shows no bar


@contextmanager
def bar(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    due = time.monotonic() + DELAY
    shown = None

    def reach(done: int) -> None:
        nonlocal shown
        if shown is None and time.monotonic() >= due:
            drawn = click.progressbar(count(), total, label, show_pos=not total, file=sys.stderr)
            shown = stack.enter_context(drawn)
        if shown is not None:
            shown.update(min(done, total or done) - shown.pos)

    with ExitStack() as stack:
        yield reach
        if shown is not None and total:
            reach(total)
