"""The lines of an order set that speak to the referee, and when they are refused."""

import pytest

from pbem import Host, OrdersRefused
from pbem.referee.decide.requests import MOST_FILES
from tests.audit.conftest import DUEL
from tests.support import start

PROPOSAL = "rule correct Kirov damaged because she was hit"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """Shared, as a refusal changes nothing."""
    with Host(tmp_path_factory.mktemp("home"), create=True) as host:
        yield start(host, DUEL)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([PROPOSAL, "rule correct Deyo damaged because so was she"], "one ruling at a time"),
        ([PROPOSAL, "amend Deyo defense 9 because it is printed so"], "one ruling at a time"),
        (["rule accept"], "no ruling has been proposed"),
        (["press"], "nothing to pass on"),
        (["word"], "the word is missing"),
        (["file board.jpg"], "pbem writes this line itself"),
        (["audit 1"], "no roll 1"),
        (["export"] * (MOST_FILES + 1), f"can ask for {MOST_FILES} files"),
        (["draw off"], "you have offered no draw"),
    ],
)
def test_a_faulty_request_is_refused(game, lines, cause):
    with pytest.raises(OrdersRefused, match=cause):
        game.submit("us", "\n".join(lines))


def test_a_ruling_is_not_accepted_with_orders_beside_it(duel):
    game = duel()
    game.submit("soviet", PROPOSAL)
    with pytest.raises(OrdersRefused, match="no orders beside it"):
        game.submit("us", "rule accept\nsegment surface")


def test_a_side_cannot_extend_its_own_time(duel):
    with pytest.raises(OrdersRefused, match="only the other side's time"):
        duel().submit("us", "deadline +2 days")


def test_an_offer_of_a_draw_is_not_accepted_or_withdrawn_by_the_wrong_side(duel):
    game = duel()
    game.submit("us", "draw")
    game.submit("us", "draw accept")
    assert not game.match.over
    with pytest.raises(OrdersRefused, match="you have offered no draw"):
        game.submit("soviet", "draw off")


def test_the_built_in_player_agrees_to_no_draw(host):
    game = host.new("solo", DUEL, {"us": "us@example.org", "soviet": "built-in"}, mail=False)
    with pytest.raises(OrdersRefused, match="no other player"):
        game.submit("us", "draw")


def test_the_winner_cannot_resign_afterwards(duel):
    game = duel()
    game.submit("us", "resign")
    with pytest.raises(OrdersRefused, match="the game is over"):
        game.submit("soviet", "resign")
