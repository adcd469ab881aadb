from pathlib import Path

import pytest

from pbem import Host
from pbem.referee.autoplay import autoplay
from tests.audit.in_memory import Game
from tests.audit.logs import NOON
from tests.mail.support import no_pictures
from tests.support import start

DUEL = Path(__file__).with_name("duel.toml")
ATTACK = "segment surface\nactivate Deyo Wnwrt\nssm 0627: Kirov"


@pytest.fixture(scope="module", autouse=True)
def _no_pictures():
    with no_pictures():
        yield


def _played(tmp_path_factory, turns):
    with Host(tmp_path_factory.mktemp("home"), create=True) as host:
        game = start(host, "sixth-fleet/3", "med", options=["logistics"])
        game.submit("us", "press <script>window.hacked = 1</script></script><img src=//a.invalid>")
        autoplay(game, turns=turns)
        yield game


@pytest.fixture(scope="module")
def halfway(tmp_path_factory):
    """Shared: only to be looked at."""
    yield from _played(tmp_path_factory, 3)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    yield from _played(tmp_path_factory, None)


@pytest.fixture
def duel(host):
    """Deyo and Wnwrt lie next to Kirov, and the US is to move. The first rolls can be given."""

    def begin(*dice, **more):
        game = start(host, DUEL, "duel", dice=(2, *dice), **more)
        for side in ("us", "soviet"):
            game.submit(side, "pass", mail=more.get("mail", False))
        assert game.match.ledger.waiting == {"us": "segment"}
        return game

    return begin


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("home"), create=True, clock=lambda: NOON) as host:
        yield start(host, DUEL, "duel", dice=[2])


@pytest.fixture(scope="module")
def table(session):
    return start(session.host, "sixth-fleet", "table", table=True)


@pytest.fixture
def game(session):
    return Game(session)
