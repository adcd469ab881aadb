"""How many values an owner has to compare with the box: python -m tests.components.counts"""

from pbem.referee import library
from pbem.referee.components import exporting, pinned, shipped
from pbem.referee.components.narrowing import used_rows
from pbem.referee.components.overlay import overlays_of


def typed_in_csv(title, scenario=None):
    """Filled cells, but for headings, keys, sources and what is not printed, such as a class."""
    tables = overlays_of(title, pinned(scenario, None) if scenario else shipped(title))
    return sum(
        bool(row[name])
        for table, rows in used_rows(tables, scenario.text if scenario else "").items()
        for name, column in tables[table].table.columns.items()
        for row in rows
        if name not in tables[table].table.key and column.importance != 0
    )


def filled_in_csv(title, scenario=None):
    """Every filled cell of the same rows, and the headings."""
    tables = overlays_of(title, pinned(scenario, None) if scenario else shipped(title))
    used = used_rows(tables, scenario.text if scenario else "")
    cells = sum(bool(text) for rows in used.values() for row in rows for text in row.values())
    return cells + sum(len(tables[name].header) for name in used)


def pages(title, scenario=None):
    tables = pinned(scenario, None) if scenario else shipped(title)
    return exporting.pages(exporting.Contents(title, tables, {}, scenario.text if scenario else ""))


def typed_in_workbook(title, scenario=None):
    """Filled cells, but for headings, keys and the names under `same as`."""
    boxes = (box for page in pages(title, scenario)[1:] for line in page.rows for box in line)
    return sum(bool(box.text) and box.look in ("value", "stand-in", "hex") for box in boxes)


def main():
    print("Scope, values in CSV and in the workbook, filled cells in each, rows of units")
    for title, scenario in [
        ("sixth-fleet", library.scenario("sixth-fleet/3")),
        *((title, None) for title in library.titles()),
    ]:
        found = pages(title, scenario)
        filled = sum(bool(box.text) for page in found for line in page.rows for box in line)
        units = sum(len(page.rows) - 1 for page in found if page.name == "units")
        values = typed_in_csv(title, scenario), typed_in_workbook(title, scenario)
        cells = filled_in_csv(title, scenario), filled
        print(scenario.id if scenario else title, *values, *cells, units, sep=", ")


if __name__ == "__main__":
    main()
