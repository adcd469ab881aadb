"""What a workbook is to show, before any library draws it."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from pbem.core.components import Row, is_stand_in, source_of
from pbem.referee.components.schema import Column

CHECKED = "checked"
TICK = "x"

Look = Literal["heading", "key", "value", "stand-in", "hex", "remark"]


class Box(NamedTuple):
    text: str = ""
    look: Look = "value"
    column: Column | None = None  # what may be typed here
    hint: str = ""


class Page(NamedTuple):
    name: str
    rows: list[list[Box]]
    shape: Literal["list", "chart", "turned chart", "map", "text"]
    heads: int = 1  # the rows, and then the columns, that stay in view
    keys: int = 1


def heading(text: str, column: Column | None = None, hint: str = "") -> Box:
    return Box(text, "heading", column, hint)


def value(rows: Iterable[Row], name: str, text: str, column: Column | None) -> Box:
    """A cell that stands for that column of these rows."""
    doubtful = any("source" in row and is_stand_in(row, name) for row in rows)
    return Box(text, "stand-in" if doubtful else "value", column)


def tick(rows: Sequence[Row], names: Sequence[str]) -> str:
    """What `checked` must hold, so that what an owner has confirmed in all these rows stays so."""
    rows = [row for row in rows if "source" in row]
    owned = [name for name in names if any(source_of(row, name) == "owner" for row in rows)]
    doubtful = {name for name in names for row in rows if is_stand_in(row, name)}
    if owned and not doubtful:
        return TICK
    return " ".join(name for name in owned if name not in doubtful)


def tick_box(text: str, *more: str) -> Box:
    return Box(text, "value", Column(choices=(TICK, *more), blank=True))
