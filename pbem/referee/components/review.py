"""Lays packs over a game's shipped tables, one after another."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from pbem.core.errors import Refused, did_you_mean
from pbem.referee import library
from pbem.referee.components.findings import Finding, Findings, Place
from pbem.referee.components.links import check_links, spell_references
from pbem.referee.components.overlay import NUMBERING, overlays_of
from pbem.referee.components.packs import Pack, table_name
from pbem.referee.components.sheet import Sheet
from pbem.referee.components.shipped_tables import shipped


def review(title: str, packs: Sequence[Pack]) -> tuple[dict[str, str], Findings]:
    """The corrected tables, which hold only if the findings have no error."""
    tables, findings = shipped(title), Findings()
    if not packs:
        return tables, findings
    overlays = overlays_of(title, tables)
    for pack in packs:
        if pack.title not in ("", title.removeprefix(library.TABLE)):
            raise Refused(f"The components in {pack.name} are for {pack.title}, not {title}.")
        findings.errors += pack.findings.errors
        findings.warnings += pack.findings.warnings
        sheets = _by_table(pack, overlays, findings)
        for name in sorted(sheets, key=lambda name: name != NUMBERING):
            sheet = sheets[name]
            if len(packs) > 1:
                file = f"{sheet.place.file} of {pack.name}"
                sheet = sheet._replace(place=sheet.place._replace(file=file))
            overlays[name].apply(sheet, findings)
        spell_references(overlays)
    check_links(overlays, findings)
    errors = sorted(findings.errors, key=lambda error: (error.file, error.sheet, error.row or 0))
    return {n: each.text() for n, each in overlays.items()}, replace(findings, errors=errors)


def unread(title: str, pack: Pack) -> list[Finding]:
    """The files and sheets in the pack that are not read."""
    findings = Findings(warnings=list(pack.findings.warnings))
    _by_table(pack, shipped(title), findings)
    return findings.warnings


def _by_table(pack: Pack, tables: Collection[str], findings: Findings) -> dict[str, Sheet]:
    """The pack's sheet for each table. Whatever else it holds is reported."""
    names = {table_name(name): name for name in tables}
    found: dict[str, Sheet] = {}
    for typed, sheet in pack.sheets:
        name, place = names.get(typed), sheet.place
        if name and name in found:
            findings.error(place, "", f"{found[name].place.file} holds the same table; keep one")
        elif name:
            found[name] = sheet
        elif typed.startswith("note") or place.file.lower().endswith(".txt"):
            findings.warn(place, "", "not read, as the game has no such table")
        else:
            spelt = {f"{name}{'' if place.sheet else '.csv'}" for name in tables}
            hint = did_you_mean(place.sheet or place.file, spelt, "call your own remarks notes")
            findings.error(place, "", f"the game has no such table; {hint}")
    if not (found or pack.scenarios or findings.errors):
        findings.error(Place(pack.name), "", f"it has none of the tables {', '.join(tables)}")
    return found


def title_of(packs: Sequence[Pack], table: bool = False) -> str:
    """The game that the packs name, or else the one that their files fit best."""

    def faults(title: str) -> tuple[int, int, bool]:
        strangers = names - set(map(table_name, shipped(title)))
        errors = review(library.TABLE + title if table else title, packs)[1].errors
        return len(strangers), len(errors), not any(title in text for text in scenarios)

    names = {name for pack in packs for name, _ in pack.sheets}
    scenarios = [sheet.text.lower() for pack in packs for sheet in pack.scenarios.values()]
    titles = library.table_titles() if table else library.titles()
    return next((pack.title for pack in packs if pack.title), "") or min(titles, key=faults)
