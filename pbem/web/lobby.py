"""The first page: the games here, and starting a new one."""

import tomllib
from collections.abc import Collection, Sequence
from itertools import count

from pbem.core.errors import Refused
from pbem.core.game import LEVELS
from pbem.referee import library
from pbem.referee.host import Host
from pbem.referee.session import Session
from pbem.reports.page import Data
from pbem.web import seats

FIRST = "sixth-fleet/3"  # offered to a newcomer, until it has been started here
LONGEST_STEM = 34  # of a new game's name, which leaves room for a number


def data(host: Host) -> Data:
    games = [(g.game, g.scenario, g.result or f"turn {g.turn}") for g in host.games()]
    tried = host.store.summary(_stem(FIRST)) is not None
    first = None if tried else {"scenario": FIRST, "people": ["us"], "easy": True}
    return {"games": games, "scenarios": [*map(_card, library.scenario_ids())], "first": first}


def _card(id: str) -> Data:
    scenario = library.scenario(id)
    turns = tomllib.loads(scenario.text).get("turns")
    return {
        "id": id,
        "game": scenario.game.name,
        "title": scenario.outline.title,
        "length": f"{turns} turns" if turns else "",
        "sides": scenario.outline.sides,
        "options": scenario.game.options,
    }


def _stem(scenario: str) -> str:
    """The name of the first game of it that is started here."""
    title, _, own = scenario.partition("/")
    return (f"{title}-{own}" if own.isdigit() else own)[:LONGEST_STEM]


def start(
    host: Host, scenario: str, people: Collection[str], options: Sequence[str], easy: bool = False
) -> Session:
    """A new game with no deadlines. The built-in player takes the sides that are left."""
    if scenario not in library.scenario_ids():
        raise Refused(f"no scenario {scenario[:60]!r}")
    sides = library.scenario(scenario).outline.sides
    if not people or not set(people) <= set(sides):
        raise Refused(f"choose who plays {' or '.join(sides)}")
    stem = _stem(scenario)
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    name = next(name for name in names if host.store.summary(name) is None)
    level = LEVELS[-1] if easy else LEVELS[0]
    players = {side: side + seats.HERE if side in people else level for side in sides}
    session = host.new(name, scenario, players, options=options, mail=False, terms=["deadline off"])
    seats.play_on(session)
    return session
