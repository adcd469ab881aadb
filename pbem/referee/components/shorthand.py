"""Ways to type less: a row names its sister ship or an earlier level; a back follows its front."""

from collections import defaultdict
from collections.abc import Sequence

from pbem.core.components import Row
from pbem.core.errors import Refused, did_you_mean
from pbem.referee.components.boxes import CHECKED
from pbem.referee.components.findings import Cell
from pbem.referee.components.schema import Table, folded

SAME_AS = "same as"
BACK = "back "
DAMAGED = "damaged_"

_LONGEST_CHAIN = 12  # through a ship's six levels, and then her sisters

Cells = dict[str, Cell]
"""One row of a sheet, by column."""


def two_sided(table: Table) -> list[str]:
    """The values that a counter prints on both sides."""
    names = table.columns if "steps" in table.columns else {}
    return [name for name in names if DAMAGED + name in names]


def headings(table: Table) -> list[str]:
    """Those that the shorthand adds to a table's own."""
    return [BACK + name for name in two_sided(table)] + ([SAME_AS] if table.has_models else [])


def with_back(table: Table, cells: Cells) -> Cells:
    """A blank `back` value is the front's. A counter with no back value at all has one step."""
    backs = {name: cells[BACK + name] for name in two_sided(table) if BACK + name in cells}
    if not backs:
        return cells
    cells = {name: cell for name, cell in cells.items() if not name.startswith(BACK)}
    printed = any(cell.text.lower() not in ("", "n", "-") for cell in backs.values())
    for name, back in backs.items():
        front = cells.get(name, back).text if printed else ""
        cells[DAMAGED + name] = back.holding(back.text or front)
    if printed or len(backs) > 1:
        cells.setdefault("steps", next(iter(backs.values())).holding("2" if printed else "1"))
    return cells


def back_of(table: Table, row: Row) -> Row:
    """The `back` cells from which `with_back` makes this row."""
    names = two_sided(table)
    if not names or row["steps"] == "1":
        return {BACK + name: "" for name in names}
    typed = [name for name in names if row[DAMAGED + name] != row[name]]
    if not any(row[DAMAGED + name] for name in typed):
        typed += [name for name in names if row[name]][:1]
    return {BACK + name: (row[DAMAGED + name] or "N") if name in typed else "" for name in names}


class Sisters:
    """Finds the row that `same as` names: in the sheet, or else in the table."""

    def __init__(self, table: Table, sheet: Sequence[Cells], rows: Sequence[Row]) -> None:
        self.table = table
        self._typed: dict[str, list[Cells]] = defaultdict(list)
        self._known: dict[str, list[Row]] = defaultdict(list)
        for cells in sheet if table.has_models else ():
            if "name" in cells:
                self._typed[folded(cells["name"].text)].append(cells)
        for row in rows if table.has_models else ():
            self._known[folded(row["name"])].append(row)

    def filled(self, cells: Cells, depth: int = 0) -> Cells:
        """The row, with her model's cells in the place of her blank ones."""
        if SAME_AS not in cells or not cells[SAME_AS].text:
            return cells
        if depth > _LONGEST_CHAIN:
            raise Refused("name a row that has values of its own")
        level = self._level(cells)
        model = self.filled(level or self._model(cells), depth + 1)
        if CHECKED in model and (level or model[CHECKED].text.lower() == "remove"):
            model = model | {CHECKED: model[CHECKED].holding("")}
        blank = {name: cell for name, cell in model.items() if not cells.get(name, _BLANK).text}
        return cells | blank

    def _level(self, cells: Cells) -> Cells | None:
        """The same card's row for the level that `same as` names. Its tick is its own."""
        level, named = self.table.levels, folded(cells[SAME_AS].text)
        name = folded(cells.get("name", _BLANK).text)
        typed = (row for row in self._typed[name][:50] if row is not cells and level in row)
        known = (row for row in self._known[name] if level and folded(row[level]) == named)
        return next((row for row in typed if folded(row[level].text) == named), None) or next(
            (self._as_typed(row, cells) for row in known), None
        )

    def _model(self, sister: Cells) -> Cells:
        named = sister[SAME_AS]
        found = [cells for cells in self._typed[folded(named.text)][:50] if cells is not sister]
        found = found or [self._as_typed(row, sister) for row in self._known[folded(named.text)]]
        if not found:
            names = [cells["name"].text for same in self._typed.values() for cells in same]
            hint = did_you_mean(named.text, names, "give another row's name")
            raise Refused(f"no row is named {named.text[:40]}; {hint}")
        others = [name for name in self.table.key if name != "name" and name in sister]

        def likeness(model: Cells) -> int:
            return sum(folded(model.get(n, _BLANK).text) == folded(sister[n].text) for n in others)

        best, *rest = sorted(found, key=likeness, reverse=True)
        if rest and likeness(rest[0]) == likeness(best):
            raise Refused(f"several rows are named {named.text}; type the values instead")
        return best

    def _as_typed(self, row: Row, sister: Cells) -> Cells:
        """What is not printed, such as a full name, is her own."""
        shared = (*(self.table.printed or self.table.columns), "steps", "class")
        texts = {n: row[n] for n in self.table.columns if n.removeprefix(DAMAGED) in shared}
        if any(name.startswith(BACK) for name in sister):
            fronts = [name for name in texts if not name.startswith((DAMAGED, "steps"))]
            texts = {name: texts[name] for name in fronts} | back_of(self.table, row)
        return {name: sister[SAME_AS].holding(text) for name, text in texts.items()}


_BLANK = Cell("", 0, 0)
