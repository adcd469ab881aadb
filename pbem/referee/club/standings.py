"""The standings and the ladder, folded from the club's log."""

from collections.abc import Iterable

from msgspec import Struct

from pbem.core.errors import Illegal, did_you_mean
from pbem.referee import library
from pbem.referee.club import events as c
from pbem.referee.club.record import history
from pbem.referee.home import Home


class Row(Struct):
    name: str
    rung: int  # on the ladder, from 1 at the top
    won: int = 0
    drawn: int = 0
    lost: int = 0
    rests_on: dict[str, tuple[str, ...]] = {}  # by game, for results that were not plainly played

    @property
    def points(self) -> float:
        return self.won + self.drawn / 2


def standings(host: Home, of: str = "") -> list[Row]:
    """Every member, best first. `of` is a title or a tournament, to count only its games."""
    names: dict[str, None] = {}
    tournaments: dict[str, str] = {}
    games: dict[str, c.Noted] = {}
    for event in history(host):
        if isinstance(event, c.Enrolled):
            names[event.name] = None
        elif isinstance(event, c.Paired):
            tournaments[event.game] = event.tournament
        elif isinstance(event, c.Noted):  # The ladder takes the games in the order they ended.
            games.pop(event.game, None)
            games[event.game] = event
    known = [*library.titles(), *filter(None, tournaments.values())]
    if (of := of.casefold()) and of not in known:
        raise Illegal(f"there is no title or tournament {of[:40]!r}", fix=did_you_mean(of, known))
    chosen = [g for g in games.values() if of in ("", g.title, tournaments.get(g.game))]
    playing = {name for game in chosen for name in game.players.values()}
    rows = _tally([name for name in names if name in playing or not of], chosen)
    return sorted(rows, key=lambda row: (-row.points, row.lost, row.rung))


def _tally(ladder: list[str], games: Iterable[c.Noted]) -> list[Row]:
    """Members join the ladder at the foot. One who beats a higher member takes that rung."""
    rows = {name: Row(name, 0) for name in ladder}
    for game in games:
        if not game.counts or game.result not in ("won", "drawn"):
            continue
        for row in (rows[name] for name in game.players.values()):
            if game.result == "drawn":
                row.drawn += 1
            elif row.name == game.winner:
                row.won += 1
            else:
                row.lost += 1
                if ladder.index(game.winner) > (rung := ladder.index(row.name)):
                    ladder.insert(rung, ladder.pop(ladder.index(game.winner)))
            if game.rests_on:
                row.rests_on[game.game] = game.rests_on
    for rung, name in enumerate(ladder, 1):
        rows[name].rung = rung
    return list(rows.values())
