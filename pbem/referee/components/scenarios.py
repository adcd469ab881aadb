"""The scenarios in packs, which lie over the shipped ones as tables do."""

from collections.abc import Sequence
from pathlib import Path

from pbem.core.components import Components
from pbem.core.errors import Refused
from pbem.core.events import GameCreated
from pbem.referee import library
from pbem.referee.components.findings import Findings
from pbem.referee.components.packs import Pack
from pbem.referee.components.sheet import Sheet


def choose(name: str | Path, packs: Sequence[Pack], table: bool = False) -> library.Scenario:
    """As `library.scenario`, but a pack's own comes first: as TITLE/NAME, PACK/NAME or NAME."""
    owner, _, stem = str(name).casefold().rpartition("/")
    for pack in reversed(packs):
        if stem in pack.scenarios and owner in ("", pack.name, *library.titles()):
            own = _written(stem, pack.scenarios[stem], table)
            if owner in ("", pack.name, own.game.title.removeprefix(library.TABLE)):
                if pack is packs[0] or owner == pack.name or not _is_shipped(own):
                    return own
                return choose(name if owner else own.id, packs[: packs.index(pack)], table)
    return library.scenario(name, table)


def _written(stem: str, sheet: Sheet, table: bool) -> library.Scenario:
    return library.written(sheet.text, stem, _origin(sheet), table)


def _origin(sheet: Sheet) -> str:
    return sheet.place.file + (f", sheet {sheet.place.sheet}" if sheet.place.sheet else "")


def _is_shipped(own: library.Scenario) -> bool:
    """A later pack that has left a scenario alone must not undo an earlier one's."""
    id = own.id.removeprefix(library.TABLE)
    return id in library.scenario_ids() and library.scenario(id).text.split() == own.text.split()


def created_from(
    scenario: library.Scenario, tables: Components, options: Sequence[str] = ()
) -> GameCreated:
    """The first event of a game that is only looked at. Refuses a set-up that cannot be played."""
    game, sides = scenario.game, tuple(scenario.outline.sides)
    used, named = dict(game.tables(tables, scenario.text)), library.options_of(game, options)
    created = GameCreated(
        "", game.title, scenario.id, scenario.text, sides, game.rules, used, "", named
    )
    game.check(created)
    game.start(created)
    return created


def try_scenarios(
    title: str, packs: Sequence[Pack], tables: Components, findings: Findings
) -> None:
    """Notes why any scenario in the packs could not be started on these tables.

    For a copy of a shipped one that is only a warning, as its owner may never play it.
    """
    topmost = {stem: sheet for pack in packs for stem, sheet in pack.scenarios.items()}
    for stem, sheet in topmost.items():
        note = findings.error
        try:
            scenario = library.written(sheet.text, stem, "", title.startswith(library.TABLE))
            library.require_title(scenario, title)
            note = findings.warn if _is_shipped(scenario) else findings.error
            created_from(scenario, tables)
        except Refused as error:
            note(sheet.place, "", str(error).replace("\n", "\n  "))
