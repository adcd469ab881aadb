"""What pbem is measured against must do the same work."""

import pypdfium2

from pbem.referee.autoplay import autoplay
from tests.benchmarks import roster, stock
from tests.support import start


def test_the_yardsticks_rebuild_the_game_and_draw_every_unit(host, tmp_path):
    game = start(host, options=["logistics"])
    autoplay(game, turns=2)
    match, rules = game.match, game.match.game
    copy = stock.stored(match.events, stock.in_sqlite(tmp_path / "stock.db"))()
    assert (rules.position(copy.state), copy.ledger) == (rules.position(match.state), match.ledger)
    view = rules.roster(match.state, "us")
    for draw in (roster.ours, roster.platypus):
        text = " ".join(
            p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(draw(view))
        )
        assert roster.boxes_of(view) and all(row.name in text for row in roster.rows_of(view))
