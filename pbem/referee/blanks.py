"""Rosters for play at a table, with no game."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.core.errors import Refused
from pbem.referee.components import Packs, load, shelf
from pbem.referee.components.scenarios import choose, created_from
from pbem.reports import roster


def blank_roster(
    scenario: str, side: str, options: Sequence[str], components: Packs, paper: str
) -> bytes:
    packs = shelf.find(components)
    chosen, side = choose(scenario, packs), side.casefold()
    game, sides = chosen.game, tuple(chosen.outline.sides)
    if side not in sides:
        raise Refused(f"{chosen.id} has no side {side[:40]!r}; there are: {', '.join(sides)}")
    created = created_from(chosen, load(game.title, packs), options)
    view = game.roster(game.start(created), side)
    return roster.pdf(replace(view, subtitle=chosen.outline.title), paper)
