"""Short cuts taken in looking at a game."""

import re
import subprocess
import sys

import pytest

from pbem.core.match import Match
from pbem.referee.autoplay import autoplay
from pbem.referee.session import Session
from tests.support import ROOT, start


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


@pytest.mark.parametrize("scenario", ["sixth-fleet/3", "third-fleet/1"])
def test_a_public_status_imports_no_orders_or_sequence_of_play(host, scenario):
    command = ["-X", "importtime", "-m", "pbem", "--home", host.home, "status"]
    name = start(host, scenario).name
    done = subprocess.run([sys.executable, *command, name], cwd=ROOT, capture_output=True)
    assert done.returncode == 0 and b"_fleet.views" in done.stderr
    assert not re.search(rb"_fleet\.(action|combat)\b|cryptography|reportlab", done.stderr)
