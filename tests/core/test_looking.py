"""Short cuts taken in looking at a game."""

import pytest

from pbem.core.log.match import Match
from pbem.referee.autoplay import autoplay
from pbem.referee.session import Session
from tests.support import start


@pytest.mark.parametrize("ruling", ["", "rewind to roll 1 because the map was wrong"])
def test_looking_back_agrees_with_a_whole_fold(host, ruling):
    game = start(host)
    autoplay(game, turns=3)
    if ruling:
        game.rule(ruling, mail=False)
        autoplay(game, turns=1)
    match = Session.load(host, game.stream).match
    assert match.waypoint[0] and bool(match.void) == bool(ruling)
    for number in range(len(match.events), 0, -7):
        then, whole = match.at(number), Match(match.game, match.events[:number])
        assert match.game.position(then.state) == match.game.position(whole.state)
