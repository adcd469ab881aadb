"""Every game takes rulings, amendments and a playing host, with no code of its own."""

import os
from contextlib import suppress
from random import Random

import pytest

from pbem.core.components import rows
from pbem.core.errors import OrderError, OrdersRefused
from pbem.core.log.match import Match
from pbem.referee import library
from pbem.referee.components.overlay import overlays_of
from tests.audit.messages import play
from tests.support import start

FIRST = {name.partition("/")[0]: name for name in reversed(library.scenario_ids())}
SEEDS = int(os.environ.get("PBEM_SEEDS", 1))


def any_ruling(match, rng):
    roll = rng.randint(max(1, match.ledger.rolls - 8), max(1, match.ledger.rolls))
    table = rng.choice(list(overlays_of(match.created.title, match.created.components).values()))
    column = rng.choice(table.header)
    row, other = (rng.choice(rows(match.created.components, table.name)) for _ in range(2))
    unit = rng.choice(match.game.position(match.state).units or [None])
    state = rng.choice(["damaged", "undamaged", "sunk", "afloat", "detected"])
    return rng.choice(
        [
            f"modify {roll} {rng.choice([-3, -1, 2, 4])}",
            f"replay {roll}",
            f"rewind roll {roll}",
            f"amend {table.name} {table.label(row)} {column} {other[column] or 'blank'}",
            f"amend option {rng.choice([*match.game.options, 'none'])} {rng.choice(['on', 'off'])}",
            f"correct {unit and unit.name} {state}",
        ]
    )


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("scenario", FIRST.values() if SEEDS == 1 else library.scenario_ids())
def test_a_game_verifies_after_random_rulings(host, scenario, seed):
    game, rng = start(host, scenario, seed=seed), Random(seed)
    for _ in range(30):
        if game.match.over:
            break
        side = next(iter(game.match.ledger.waiting))
        try:
            game.submit(side, game.suggest(side), mail=False)
        except OrdersRefused:
            game.submit(side, "withdraw\npass", mail=False)
        with suppress(OrderError):
            game.rule(f"{any_ruling(game.match, rng)} because of a test", mail=False)
    match = game.match
    assert match.ledger.rulings
    assert match.game.position(Match(match.game, match.events).state) == match.game.position(
        match.state
    )
    if not match.over:
        game.submit(match.created.sides[0], "resign", mail=False)
    verdict = game.verify()
    assert set(verdict.levels.values()) == {"passed"}, verdict.first_fault


@pytest.mark.soak
@pytest.mark.parametrize("scenario", FIRST.values())
def test_a_whole_game_with_a_playing_host_verifies(host, scenario):
    game, _ = play(host, scenario, 1, "word")
    verdict = game.verify()
    assert set(verdict.levels.values()) == {"passed"}, verdict.first_fault
    assert verdict.host == ("plays" if game.match.ledger.opponents else "self-hosted")
