"""The built-in player knows only what its side knows, and plays at the level that was chosen."""

from random import Random

import pytest

from pbem.core.play.composer import compose
from pbem.referee.decide import decide, inputs
from pbem.referee.schedule.timers import tend
from tests.opponent import games
from tests.support import run


def first_orders(scenario, seed, enemy_orders):
    """The second side's, once the first has sent these."""
    match, keys = games.begin(scenario, seed)
    first, second = match.created.sides
    decide(match, inputs.Orders(first, enemy_orders), keys, games.NOW)
    return compose(match, second, match.game.player("built-in"), Random(1))


@pytest.mark.parametrize(
    ("scenario", "secret"),
    [
        ("sixth-fleet/5", "mission F14-1 interception CM\ncap F14-2 E2\nstanding cap never"),
        ("third-fleet/2", "mission F-18C interception FL\ncap F-18D\nstanding cap never"),
    ],
)
def test_its_orders_depend_on_neither_the_dice_key_nor_the_enemys_sealed_orders(scenario, secret):
    usual = first_orders(scenario, 1, "mission none")
    assert any("mission" in line for line in usual)
    assert first_orders(scenario, 2, "mission none") == usual
    assert first_orders(scenario, 1, secret) == usual


@pytest.mark.soak
@pytest.mark.parametrize("level", ["built-in", "built-in-easy"])
def test_the_same_seed_gives_the_same_game(level):
    first, again = (games.play("third-fleet/1", 3, [level, level]) for _ in range(2))
    assert first.orders == again.orders and not first.refused


def test_suggest_gives_reasons_on_lines_too_short_for_mail_to_wrap(host):
    players = {"us": "us@example.org", "soviet": "so@example.org"}
    host.new("med", "sixth-fleet/4", players, seed=1, mail=False)
    lines = run(host.home, "suggest", "med", "--as", "soviet").output.splitlines()
    assert "# to find Kendy" in lines
    assert max(len(line) for line in lines if "#" in line) < 60


@pytest.mark.parametrize("level", ["built-in", "Built-In-Easy"])
def test_a_seat_plays_at_its_level(host, level):
    players = {"us": "us@example.org", "soviet": level}
    game = host.new("med", "sixth-fleet/8", players, seed=1, mail=False)
    assert game.match.created.built_in == ("soviet",)
    written = {name: game.suggest("soviet", name) for name in ("built-in", "built-in-easy")}
    assert written["built-in"] != written["built-in-easy"]
    tend(host)
    game.refresh()
    [sent] = [event.text for event in game.match.events if type(event).__name__ == "OrdersSealed"]
    assert sent == written[level.casefold()]
