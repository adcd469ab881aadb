"""Whole games in memory, with no store and no reports."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random
from time import process_time

from pbem.core.errors import OrdersRefused
from pbem.core.events import REFEREE, GameCreated
from pbem.core.log.match import Match
from pbem.core.play.composer import compose
from pbem.referee import library
from pbem.referee.components import pinned
from pbem.referee.decide import decide, inputs
from pbem.referee.keys import new_keys
from pbem.rules.fleet.action.segments import FleetNameKind
from tests.opponent import predecessor

NOW = datetime(2000, 1, 1, tzinfo=UTC)
OLD, PASSER, BOMBER = "old", "pass", "bomber"


@dataclass
class Played:
    match: Match
    refused: Counter = field(default_factory=Counter)  # order sets, by side
    slowest: Counter = field(default_factory=Counter)  # the CPU seconds of one order set, by side
    orders: list = field(default_factory=list)

    def points(self, side):
        """One for a win and a half for a draw."""
        return {side: 1, None: 0.5}.get(self.match.ledger.ending.winner, 0)


def begin(scenario, seed, options=()):
    found = library.scenario(scenario)
    rules, sides = found.game, tuple(found.outline.sides)
    created = GameCreated(
        game="trial",
        title=rules.title,
        scenario=scenario,
        scenario_text=found.text,
        sides=sides,
        rules=rules.rules,
        components=pinned(found, ()),
        at=NOW.isoformat(),
        options=tuple(library.options_of(rules, options)),
        practice=True,
        referee=REFEREE,
    )
    match, keys = Match.create(rules, created), new_keys(dict.fromkeys(sides, "built-in"), seed)
    return match, decide(match, inputs.Start(()), keys, NOW).keys


def _bomber(game):
    """It never moves a ship, and leaves its aircraft to the old player."""
    old = predecessor.player(game.title)

    def orders(question, rng, memo):
        still = question.kind == "activate" and question.state.moving != "air"
        if isinstance(question, FleetNameKind) and "air" in question.left():
            return ["segment air"]
        return [] if still else old(question, rng, memo)

    return orders


def _orders(match, side, name, rng):
    if name == PASSER:
        return "pass"
    game = match.game
    player = predecessor.player(game.title) if name == OLD else game.players.get(name)
    return "\n".join(compose(match, side, player or _bomber(game), rng))


def play(scenario, seed, players, options=(), turns=None):
    """`players` names each side's player, in the order of the scenario's sides."""
    match, keys = begin(scenario, seed, options)
    played, rng = Played(match), Random(seed)
    seats = dict(zip(match.created.sides, players, strict=True))
    while not match.over and (turns is None or match.turn <= turns):
        side, began = next(iter(match.ledger.waiting)), process_time()
        text = _orders(match, side, seats[side], rng)
        played.slowest[side] = max(played.slowest[side], process_time() - began)
        played.orders.append((match.turn, side, text))
        try:
            keys = decide(match, inputs.Orders(side, text), keys, NOW).keys
        except OrdersRefused:
            played.refused[side] += 1
            keys = decide(match, inputs.Orders(side, "withdraw\npass"), keys, NOW).keys
    return played
