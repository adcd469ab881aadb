"""The benchmark's old player still fits today's rules."""

import pytest

from tests.opponent import games


@pytest.mark.parametrize("scenario", ["sixth-fleet/6", "third-fleet/3"])
def test_it_plays_with_no_order_refused(scenario):
    played = games.play(scenario, 1, [games.OLD, games.OLD], turns=3)
    assert not played.refused and any("activate" in text for _, _, text in played.orders)
