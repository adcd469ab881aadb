"""Checks that the rows an owner has touched agree with themselves and with other tables."""

from collections.abc import Iterator, Mapping
from functools import cache

from pbem.core.components import Row, dashed, joined
from pbem.core.errors import did_you_mean
from pbem.core.hexes import DIRECTIONS, label, neighbours
from pbem.referee.components.findings import Findings, Place
from pbem.referee.components.overlay import Overlay
from pbem.referee.components.schema import Need, key_of

Tables = Mapping[str, Overlay]


def check_links(tables: Tables, findings: Findings) -> None:
    for overlay in tables.values():
        overlay.findings = findings
        _follow_removals(overlay, tables)
    for overlay in tables.values():
        if overlay.removed and not overlay.rows:
            findings.error(overlay.removed[0][0], "", f"{overlay.name} would be empty")
        _check_references(overlay, tables)
        _check_orphans(overlay, tables)
        if overlay.table.rows_of:
            _check_parents(overlay, tables[overlay.table.rows_of])
        for need in overlay.table.needs:
            if not need.table:
                _check_need(overlay, need)
        for partner in dict.fromkeys(need.table for need in overlay.table.needs if need.table):
            _check_partner(overlay, tables[partner])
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


def _follow_removals(overlay: Overlay, tables: Tables) -> None:
    """A counter that the box does not have leaves the rosters and the deployment cards too."""
    if overlay.table.rows_of and (parent := tables[overlay.table.rows_of]).removed:
        key = overlay.table.key
        kept, own = parent.index(key), overlay.index(key)
        for place, row in parent.removed:
            if key_of(row, key) not in kept:
                overlay.remove(place, own.pop(key_of(row, key), []))
    for name, column in overlay.table.columns.items():
        if column.counters and (counters := tables[column.counters]).removed:
            for row in list(overlay.rows):
                _drop_counters(overlay, row, name, counters)


def _drop_counters(overlay: Overlay, row: Row, name: str, counters: Overlay) -> None:
    for word in row[name].split():
        places = [place for place, gone in counters.removed if _counters(word, row, [gone])]
        if places and not _counters(word, row, counters.rows):
            row[name] = " ".join(other for other in row[name].split() if other != word)
            overlay.credit(row, [name], "owner")
            overlay.changed = True
            what = f"{word} leaves {overlay.name} {overlay.label(row)}"
            overlay.findings.change(places[0], "", what)
            if not row[name]:
                overlay.remove(places[0], [row])
                return


def _references(
    overlay: Overlay, rows: list[tuple[Place, Row]], tables: Tables
) -> Iterator[tuple[Place, Row, str, list[str], Overlay, str]]:
    """Each cell that names rows of another table: its words, that table, and the column there."""
    for name, column in overlay.table.columns.items():
        for place, row in rows if column.refers else ():
            table, _, target = column.refers.format_map(row).partition(".")
            words = row[name].split() if column.type == "words" else [row[name]]
            if table in tables:
                yield place, row, name, list(filter(None, words)), tables[table], target


def spell_references(tables: Tables) -> None:
    """Writes each name as its own table does, so that a later pack finds the same value there."""
    names = cache(_names)
    for overlay in tables.values():
        for _, row, name, words, other, target in _references(overlay, overlay.touched, tables):
            known = names(other, target)
            words = joined(words, known.keys() | other.unread)
            row[name] = " ".join(dict.fromkeys(known.get(word.lower(), word) for word in words))


def _check_references(overlay: Overlay, tables: Tables) -> None:
    names = cache(_names)
    for place, _, name, words, other, target in _references(overlay, overlay.touched, tables):
        known = names(other, target)
        for word in words:
            reported = dashed(word).lower() in other.unread or overlay.findings.full
            if word.lower() not in known and not reported:
                hint = did_you_mean(word, known.values(), f"see the table {other.name}")
                overlay.findings.error(place, name, f"there is no {target} {word}; {hint}")


def _names(overlay: Overlay, column: str) -> dict[str, str]:
    nickname = overlay.table.nickname
    nicknames = {row[nickname].lower(): row[column] for row in overlay.rows if row.get(nickname)}
    return nicknames | overlay.spellings(column)


def _check_orphans(overlay: Overlay, tables: Tables) -> None:
    """The rows that the owner has left alone must not name a row that is gone."""
    if overlay.removals_wait or not any(other.removed for other in tables.values()):
        return
    touched = {id(row) for _, row in overlay.touched}
    others = [(Place(""), row) for row in overlay.rows if id(row) not in touched]
    lost: dict[tuple[str, str], dict[str, Place]] = {}
    for _, row, name, words, other, target in _references(overlay, others, tables):
        if (other.name, target) not in lost:
            kept = {each[target] for each in other.rows}
            gone = {each[target]: place for place, each in other.removed}
            lost[other.name, target] = {word: gone[word] for word in gone.keys() - kept}
        for word in words:
            if place := lost[other.name, target].get(word):
                user = f"{overlay.label(row)} in {overlay.name} has it as its {name}"
                cause = f"{target} {word} is gone, but {user}; change or remove that row too"
                overlay.findings.error(place, "", cause)


def _counters(word: str, card: Row, counters: list[Row]) -> list[str]:
    forms = (f"{c['name']}/{c['type']}" for c in counters if c["nation"] == card["nation"])
    return [form for form in forms if f"{form}/".lower().startswith(f"{word}/".lower())]


def _check_counters(overlay: Overlay, name: str, counters: Overlay) -> None:
    for place, row in overlay.touched:
        own = [each for each in counters.rows if each["nation"] == row["nation"]]
        for word in row[name].split() if own else ():
            fits = _counters(word, row, own)
            if len(fits) > 1:
                overlay.findings.error(place, name, f"write {' or '.join(fits)}, not {word}")
            elif not fits and not overlay.findings.full:
                names = [each["name"] for each in own]
                hint = did_you_mean(word, names, f"see the table {counters.name}")
                overlay.findings.error(place, name, f"{row['nation']} has no {word}; {hint}")


def _check_parents(overlay: Overlay, parent: Overlay) -> None:
    index = parent.index(overlay.table.key)
    faulty = {(error.file, error.sheet, error.row) for error in overlay.findings.errors}
    for place, row in overlay.touched:
        at = place.says("", "")
        if (at.file, at.sheet, at.row) not in faulty and key_of(
            row, overlay.table.key
        ) not in index:
            overlay.findings.error(place, "", f"{parent.name} has no {overlay.label(row)}")


def _check_need(overlay: Overlay, need: Need) -> None:
    for place, row in overlay.touched:
        for name in need.then:
            if need.binds(row) and not row[name]:
                since = " and ".join(f"{column} {row[column] or 'blank'}" for column in need.when)
                cause = f"{overlay.label(row)} has {since}, so needs one"
                overlay.findings.error(place, name, cause)


def _check_partner(overlay: Overlay, other: Overlay) -> None:
    """Only a warning, as the other table may serve an option that is not played."""
    if not (overlay.touched or other.touched):
        return
    key, needs = other.table.key, [n for n in overlay.table.needs if n.table == other.name]
    ours, theirs = overlay.index(key), other.index(key)
    for place, touched in overlay.touched + other.touched:
        rows, partners = ours[key_of(touched, key)], theirs[key_of(touched, key)]
        binding = [need for need in needs if any(map(need.binds, rows))]
        wanted = dict.fromkeys(name for need in binding for name in need.then)
        if lacks := [name for name in wanted if not any(row[name] for row in partners)]:
            cause = f"{other.label(touched)} also needs {', '.join(lacks)} in {other.name}"
            overlay.findings.warn(place, "", f"{cause} {binding[0].only}".rstrip())


def _check_unique(overlay: Overlay, name: str) -> None:
    index = overlay.index([name])
    for place, row in overlay.touched:
        other = next((each for each in index[key_of(row, [name])] if each is not row), None)
        if other and row[name]:
            overlay.findings.error(place, name, f"{overlay.label(other)} also has {row[name]}")


def _sheet_of(overlay: Overlay) -> Place:
    places = [place for place, _ in overlay.touched + overlay.removed]
    return places[-1].at({}) if places else Place(overlay.name)


def _check_exhaustive(overlay: Overlay, name: str) -> None:
    for choice in overlay.table.columns[name].choices:
        if all(row[name] != choice for row in overlay.rows):
            overlay.findings.error(_sheet_of(overlay), name, f"no row is left for {choice}")


def _check_consecutive(overlay: Overlay, name: str) -> None:
    for rows in overlay.index([column for column in overlay.table.key if column != name]).values():
        numbers = {int(row[name]) for row in rows}
        if gaps := set(range(min(numbers), max(numbers))) - numbers:
            missing = overlay.label(rows[0] | {name: str(min(gaps))})
            cause = f"there is no row for {missing}; leave no gap"
            overlay.findings.error(_sheet_of(overlay), name, cause)


def _check_mutual(overlay: Overlay, name: str) -> None:
    (key,) = overlay.table.key
    exempt, numbering = overlay.table.columns[name].exempt.items(), overlay.numbering
    rows = {row[key]: row for row in overlay.rows if not (exempt and exempt <= row.items())}
    for place, row in overlay.touched:
        here = row[key]
        if here not in rows:
            continue
        if overlay.table.columns[key].type == "hex":
            around = enumerate(neighbours(numbering.hex(int(here))))
            links = [(label(hex), DIRECTIONS[n], DIRECTIONS[n - 3]) for n, hex in around]
        else:
            links = [(other, other, here) for other in rows]
        for other, out, back in links:
            if other in rows and (out in row[name].split()) != (back in rows[other][name].split()):
                cause = f"either {here} lists {out} and {other} lists {back}, or neither should"
                overlay.findings.warn(place, name, cause)
