"""Checks that the rows an owner has touched agree with themselves and with other tables."""

from collections.abc import Mapping

from pbem.core.errors import did_you_mean
from pbem.core.hexes import DIRECTIONS, label, neighbours
from pbem.referee.components.overlay import Overlay, key_of
from pbem.referee.components.schema import Need


def check_links(tables: Mapping[str, Overlay]) -> None:
    for overlay in tables.values():
        _spell_references(overlay, tables)
        if overlay.table.rows_of:
            _check_parents(overlay, tables[overlay.table.rows_of])
        for need in overlay.table.needs:
            if need.table:
                _check_partner(overlay, need, tables[need.table])
            else:
                _check_need(overlay, need)
        for name, column in overlay.table.columns.items():
            if column.counters:
                _check_counters(overlay, name, tables[column.counters])
            if column.unique:
                _check_unique(overlay, name)
            if column.exhaustive:
                _check_exhaustive(overlay, name)
            if column.consecutive:
                _check_consecutive(overlay, name)
            if column.mutual:
                _check_mutual(overlay, name)


def _spell_references(overlay: Overlay, tables: Mapping[str, Overlay]) -> None:
    for name, column in overlay.table.columns.items():
        if not (column.refers and overlay.touched):
            continue
        table, _, target = column.refers.partition(".")
        known = tables[table].spellings(target)
        for number, row in overlay.touched:
            values = row[name].split() if column.type == "words" else filter(None, [row[name]])
            spelt = []
            for value in values:
                spelt.append(known.get(value.lower(), value))
                if value.lower() not in known and not overlay.margin.findings.full:
                    hint = did_you_mean(value, known.values(), f"see {table}.csv")
                    overlay.margin.error(number, name, f"there is no {target} {value}; {hint}")
            row[name] = " ".join(spelt)


def _check_counters(overlay: Overlay, name: str, counters: Overlay) -> None:
    for number, row in overlay.touched:
        own = [each for each in counters.rows if each["nation"] == row["nation"]]
        for word in row[name].split() if own else ():
            forms = (f"{each['name']}/{each['type']}" for each in own)
            fits = [form for form in forms if f"{form}/".lower().startswith(f"{word}/".lower())]
            if len(fits) > 1:
                overlay.margin.error(number, name, f"write {' or '.join(fits)}, not {word}")
            elif not fits and not overlay.margin.findings.full:
                hint = did_you_mean(
                    word, [each["name"] for each in own], f"see {counters.name}.csv"
                )
                overlay.margin.error(number, name, f"{row['nation']} has no {word}; {hint}")


def _check_parents(overlay: Overlay, parent: Overlay) -> None:
    index = parent.index(overlay.table.key)
    faulty = {e.row for e in overlay.margin.findings.errors if e.file == overlay.margin.file}
    for number, row in overlay.touched:
        if number not in faulty and key_of(row, overlay.table.key) not in index:
            overlay.margin.error(number, "", f"{parent.name} has no {overlay.label(row)}")


def _check_need(overlay: Overlay, need: Need) -> None:
    for number, row in overlay.touched:
        for name in need.then:
            if need.binds(row) and not row[name]:
                since = " and ".join(f"{column} {row[column]}" for column in need.when)
                overlay.margin.error(
                    number, name, f"{overlay.label(row)} has {since}, so needs one"
                )


def _check_partner(overlay: Overlay, need: Need, other: Overlay) -> None:
    """Only a warning, as the other table may serve an option that is not played."""
    key = other.table.key
    ours, theirs = overlay.index(key), other.index(key)
    for changed in (overlay, other):
        for number, touched in changed.touched:
            rows, partners = ours[key_of(touched, key)], theirs[key_of(touched, key)]
            for name in need.then:
                if any(map(need.binds, rows)) and not any(row[name] for row in partners):
                    cause = f"{other.label(touched)} also needs {name} in {other.name}.csv"
                    changed.margin.warn(number, "", cause)


def _check_unique(overlay: Overlay, name: str) -> None:
    index = overlay.index([name])
    for number, row in overlay.touched:
        other = next((each for each in index[key_of(row, [name])] if each is not row), None)
        if other and row[name]:
            overlay.margin.error(number, name, f"{overlay.label(other)} also has {row[name]}")


def _check_exhaustive(overlay: Overlay, name: str) -> None:
    for choice in overlay.table.columns[name].choices:
        if all(row[name] != choice for row in overlay.rows):
            overlay.margin.error(None, name, f"no row is left for {choice}")


def _check_consecutive(overlay: Overlay, name: str) -> None:
    for rows in overlay.index([column for column in overlay.table.key if column != name]).values():
        numbers = {int(row[name]) for row in rows}
        if gaps := set(range(min(numbers), max(numbers))) - numbers:
            missing = overlay.label(rows[0] | {name: str(min(gaps))})
            overlay.margin.error(None, name, f"there is no row for {missing}; leave no gap")


def _check_mutual(overlay: Overlay, name: str) -> None:
    (key,) = overlay.table.key
    exempt = overlay.table.columns[name].exempt.items()
    rows = {row[key]: row for row in overlay.rows if not (exempt and exempt <= row.items())}
    for number, row in overlay.touched:
        here = row[key]
        if here not in rows:
            continue
        if overlay.table.columns[key].type == "hex":
            around = enumerate(neighbours(int(here)))
            links = [(label(hex), DIRECTIONS[n], DIRECTIONS[n - 3]) for n, hex in around]
        else:
            links = [(other, other, here) for other in rows]
        for other, out, back in links:
            if other in rows and (out in row[name].split()) != (back in rows[other][name].split()):
                cause = f"either {here} lists {out} and {other} lists {back}, or neither should"
                overlay.margin.warn(number, name, cause)
