"""Today's rules must give every golden game again, event for event, from its orders."""

import lzma

import pytest

from pbem.referee import audit, library
from tests.fixtures.games import TABLE_ORDERS
from tests.golden.games import GAMES, file_of


@pytest.mark.parametrize("name", [*GAMES, *(f"{title}-table" for title in TABLE_ORDERS)])
def test_the_same_orders_give_the_same_play(name):
    verdict = audit.verify(audit.read(lzma.decompress(file_of(name).read_bytes())))
    assert verdict.created.rules == library.game_of(verdict.created.title).rules
    assert verdict.first_fault is None
    assert set(verdict.levels.values()) == {"passed"}
