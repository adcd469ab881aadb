"""Rosters for play at a table, with no game."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from pbem.core.errors import Refused
from pbem.core.events import GameCreated
from pbem.referee import components as tables
from pbem.referee import library
from pbem.reports import roster


def blank_roster(
    scenario: str, side: str, options: Sequence[str], components: Path | None, paper: str
) -> bytes:
    chosen, side = library.scenario(scenario), side.casefold()
    game, sides = chosen.game, tuple(chosen.outline.sides)
    if side not in sides:
        raise Refused(f"{chosen.id} has no side {side[:40]!r}; there are: {', '.join(sides)}")
    loaded = tables.load(game.title, components) if components else tables.shipped(game.title)
    pinned = dict(game.tables(loaded, chosen.text))
    named = library.options_of(game, options)
    created = GameCreated(
        "", game.title, chosen.id, chosen.text, sides, game.rules, pinned, "", named
    )
    view = game.roster(game.start(created), side)
    return roster.pdf(replace(view, subtitle=chosen.outline.title), paper)
