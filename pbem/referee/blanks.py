"""Rosters for play at a table, with no game."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from pbem.core.errors import Refused
from pbem.core.events import GameCreated
from pbem.referee import library
from pbem.referee.components import pinned
from pbem.reports import roster


def blank_roster(
    scenario: str, side: str, options: Sequence[str], components: Path | None, paper: str
) -> bytes:
    chosen, side = library.scenario(scenario), side.casefold()
    game, sides = chosen.game, tuple(chosen.outline.sides)
    if side not in sides:
        raise Refused(f"{chosen.id} has no side {side[:40]!r}; there are: {', '.join(sides)}")
    tables, named = pinned(chosen, components), library.options_of(game, options)
    created = GameCreated(
        "", game.title, chosen.id, chosen.text, sides, game.rules, tables, "", named
    )
    game.check(created)
    view = game.roster(game.start(created), side)
    return roster.pdf(replace(view, subtitle=chosen.outline.title), paper)
