"""A table as a workbook lists it: a row for each counter or card, in the order printed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pbem.core.components import Row, is_stand_in
from pbem.referee.components.boxes import CHECKED, TICK, Box, Page, heading, tick, value
from pbem.referee.components.differences import paired
from pbem.referee.components.overlay import Overlay
from pbem.referee.components.reader import REMOVE
from pbem.referee.components.schema import Column, Key, key_of
from pbem.referee.components.shorthand import BACK, DAMAGED, SAME_AS, back_of, two_sided

_LONGEST_LIST = 40


def page(overlay: Overlay, old: Overlay, rows: Sequence[Row], all: Mapping[str, Overlay]) -> Page:
    """`old` is the table as shipped, and `all` are the game's tables."""
    table = overlay.table
    shown = _shown(overlay, old)
    columns = {name: _with_choices(table.columns[name], all) for name in table.key}
    if "source" in overlay.header:
        columns[CHECKED] = Column(choices=(TICK, REMOVE) if table.rows == "any" else (TICK,))
    if table.has_models:
        columns[SAME_AS] = Column()
    columns |= {name: _with_choices(table.columns[own], all) for name, own in shown.items()}
    boxes = [[heading(n.replace("_", " "), c, _hint(n, c)) for n, c in columns.items()]]

    def add(row: Row, texts: Row) -> None:
        boxes.append(
            [
                value([row], shown[name], texts.get(name, ""), column)
                if name in shown and (texts.get(name) or _is_usual(row, texts, name, column))
                else Box(
                    texts.get(name, ""), "key" if name in (*table.key, SAME_AS) else "value", column
                )
                for name, column in columns.items()
            ]
        )

    for row, texts in _lines(overlay, rows, shown, all):
        add(row, texts)
    for was in (was for was, now in paired(old, overlay) if was and not now):
        add(was, {name: was[name] for name in table.key} | {CHECKED: REMOVE})
    return Page(overlay.name, boxes, "list", keys=len(table.key))


def _lines(
    overlay: Overlay, rows: Sequence[Row], shown: Mapping[str, str], all: Mapping[str, Overlay]
) -> list[tuple[Row, Row]]:
    """Each row, with the texts of its cells. A card's levels stand together."""
    table, lines = overlay.table, []
    usual = {name: table.columns[own].usual for name, own in shown.items()}
    before: dict[str, Row] = {}  # each card at its last level so far

    def alone(texts: Row) -> Row:
        return {name: "" if text == usual.get(name) else text for name, text in texts.items()}

    for model, *sisters in _classes(overlay, rows, all):
        typed = _texts(overlay, model, shown)
        if table.levels and (last := before.get(model["name"])):
            changes = _beside(typed, last | {CHECKED: ""}, table.key)
            lines.append((model, changes | {SAME_AS: last[table.levels]}))
        else:
            lines.append((model, alone(typed)))
        if table.levels:
            before[model["name"]] = typed
        for sister in sisters:
            own = _texts(overlay, sister, shown)
            forms = alone(own), _beside(own, typed, table.key) | {SAME_AS: model["name"]}
            lines.append((sister, min(forms, key=lambda texts: sum(map(bool, texts.values())))))
    if table.levels:
        order = {name: n for n, name in enumerate(dict.fromkeys(row["name"] for row, _ in lines))}
        lines.sort(key=lambda line: order[line[0]["name"]])
    return lines


def _is_usual(row: Row, texts: Row, name: str, column: Column) -> bool:
    """Whether a blank stands for a value of this row's own, which may be a stand-in."""
    return bool(column.usual) and row.get(name) == column.usual and SAME_AS not in texts


def _shown(overlay: Overlay, old: Overlay) -> dict[str, str]:
    """The table's column for each heading. One that is not printed is shown once it is changed."""
    table = overlay.table
    backs = {DAMAGED + name: BACK + name for name in two_sided(table)}
    edited = {
        name
        for was, now in paired(old, overlay)
        for name in table.columns
        if now and now[name] != (was or {}).get(name, "") and not (backs and name == "steps")
    }
    printed = [name for name in table.printed or table.columns if name in table.columns]
    names = dict.fromkeys([*printed, *(name for name in table.columns if name in edited)])
    fronts = [name for name in names if name not in (*table.key, *backs)]
    fronts += [n for n in two_sided(table) if DAMAGED + n in names and n not in fronts]
    last = max((n for n, name in enumerate(fronts, 1) if DAMAGED + name in backs), default=0)
    order = [*fronts[:last], *(DAMAGED + n for n in fronts if DAMAGED + n in backs), *fronts[last:]]
    return {backs.get(name, name): name for name in order}


def _texts(overlay: Overlay, row: Row, shown: Mapping[str, str]) -> Row:
    every = row | back_of(overlay.table, row) | {CHECKED: tick([row], list(shown.values()))}
    return {name: every[name] for name in (*overlay.table.key, CHECKED, *shown)}


def _beside(own: Row, model: Row, key: Sequence[str]) -> Row:
    """A sister's cells where they differ from her model's. A blank would mean the model's."""
    found = {name: own[name] for name in key}
    for name, text in own.items():
        if text != model[name]:
            front = own[name.removeprefix(BACK)] if name.startswith(BACK) else ""
            found[name] = text or front or ("no" if name == CHECKED else "-")
    return found


def _classes(overlay: Overlay, rows: Sequence[Row], all: Mapping[str, Overlay]) -> list[list[Row]]:
    """Each class, led by the ship of which the rulebook gives the most."""
    table = overlay.table
    name, _, column = table.sisters.partition(".")
    if name not in all:
        return [[row] for row in rows]
    shared = [each for each in table.key if each in all[name].table.key]
    class_of = {key_of(row, shared): row[column] for row in all[name].rows}
    others = [each for each in table.key if each != "name"]
    abroad = [each for each in others if each != "nation"]  # a class may serve several navies
    namesakes = overlay.index(["name"])
    classes: dict[tuple[object, Key, str], list[Row]] = defaultdict(list)
    for row in rows:
        kind = class_of.get(key_of(row, shared)) or id(row)
        alike = abroad if len(namesakes[key_of(row, ["name"])]) == 1 else others
        classes[kind, key_of(row, alike), row.get("steps", "")].append(row)

    def doubt(row: Row) -> int:
        return sum(is_stand_in(row, each) for each in table.columns)

    return [sorted(same, key=doubt) for same in classes.values()]


def _with_choices(column: Column, all: Mapping[str, Overlay]) -> Column:
    table, _, target = column.refers.partition(".")
    known = list(all[table].spellings(target).values()) if table in all else []
    if known and len(known) <= _LONGEST_LIST and column.type != "hex":
        return replace(column, choices=tuple(filter(None, known)))
    return column


def _hint(name: str, column: Column) -> str:
    """What a spreadsheet shows when a cell of the column is chosen."""
    if name == CHECKED:
        return "x once the whole row agrees with your box."
    if name == SAME_AS:
        return "A sister's name, or another level of this card. Blank cells then take its values."
    if name.startswith(BACK):
        return "The damaged side. Blank if it is as on the front; N for none."
    return f"{column.about}. {_form(column)}" if column.about else _form(column)


def _form(column: Column) -> str:
    if column.type == "effects":
        return f"As {column.example}: " + " ".join(column.choices)
    if column.type == "words":
        return "Words, with spaces between them. " + ", ".join(column.choices or [column.example])
    if column.type == "number" and not column.choices:
        blank = column.usual or ("none" if column.blank else "")
        return f"{column.min} to {column.max}" + (blank and f"; blank for {blank}")
    return f"Such as {column.example}" if column.example else ""
