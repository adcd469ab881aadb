"""Starting table games, and reading their rosters."""

import pytest
from msgspec.structs import replace

from pbem.core.errors import OrdersRefused
from pbem.referee import library
from tests.support import new_name


def seats(scenario, address=""):
    sides = library.scenario(scenario, table=True).outline.sides
    return {side: address or f"{side}@example.org" for side in sides}


def table(host, scenario="sixth-fleet", address="me@example.org", **more):
    return host.new(new_name(), scenario, seats(scenario, address), table=True, mail=False, **more)


def say(game, *lines, side=None):
    side = side or game.match.created.sides[0]
    game.submit(side, "\n".join(lines), mail=False)
    return game


def refusal(game, *lines, side=None):
    length = len(game.match.events)
    with pytest.raises(OrdersRefused) as caught:
        say(game, *lines, side=side)
    assert len(game.match.events) == length
    return str(caught.value)


def saw(game, kind):
    return [event for event in game.match.events if type(event).__name__ == kind]


def rolls(game):
    return [(roll.total, roll.table) for roll in saw(game, "Rolled")]


def rows(game, side):
    roster = game.match.game.roster(game.match.state, side)
    found = {}
    for row in (row for section in roster.sections for row in section.rows):
        first = found.setdefault(row.name, replace(row, tracks=()))
        found[row.name] = replace(first, tracks=first.tracks + row.tracks)
    return found


def crossed(game, side):
    """The roster's rows that have any mark: boxes crossed, then words."""
    found = {
        name: {track.label: track.spent for track in row.tracks if track.spent}
        | dict.fromkeys(filter(None, (*row.marks, row.lost)), True)
        for name, row in rows(game, side).items()
    }
    return {name: marks for name, marks in found.items() if marks}


def added(host, title, names, dice=()):
    return say(table(host, title, dice=dice), *(f"add {name}" for name in names.split(", ")))


def modifiers(game):
    found = saw(game, "Rolled")
    return {m.reason: m.value for roll in found for m in roll.modifiers if m.reason != "defense"}
