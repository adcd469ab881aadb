"""Play the golden games again: python -m tests.golden [PREFIX]

Do this only after raising a game's rules version, and only for that game.
"""

import lzma
import sys
import tempfile

from pbem import Host
from tests.fixtures.games import TABLE_ORDERS, table_game
from tests.golden.games import GAMES, file_of
from tests.soak.playing import options_for, play


def keep(name, session):
    if not session.match.over:  # Orders are opened when a game ends.
        session.submit(session.match.created.sides[0], "resign", mail=False)
    file_of(name).write_bytes(lzma.compress(session.export()))


prefix = "".join(sys.argv[1:])
with tempfile.TemporaryDirectory() as home, Host(home, create=True) as host:
    for name, (scenario, player, seed, turns) in GAMES.items():
        if name.startswith(prefix):
            options = options_for(host, scenario, seed)
            keep(name, play(host, scenario, seed, player, options=options, turns=turns).session)
    for title in TABLE_ORDERS:
        if title.startswith(prefix):
            keep(f"{title}-table", table_game(host, title, title, seed=1))
