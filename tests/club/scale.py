"""What a member's `games` and an idle round cost in a large club, against a small one.

python -m tests.club.scale [GAMES]

The games are table games of no units, which are the quickest to begin. Half are finished. The
member who asks has one game of each kind in both clubs.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from pbem.referee.club import challenges, games, members
from pbem.referee.club.events import Terms
from pbem.referee.club.record import change
from pbem.referee.club.standings import standings
from pbem.referee.schedule import timers
from pbem.referee.upkeep.index import rebuild
from pbem.store.copying import migrate
from tests.mail.support import Office
from tests.store import cluster

TERMS = Terms("sixth-fleet", table=True)


def club_of(home, size, count):
    office = Office(home)
    host, names = office.host, [f"m{n}" for n in range(size)]

    def clear_outbox():
        host.store.database.write([("DELETE FROM outbox", ())])

    for name in names[1:]:
        change(host, lambda club, name=name: members.enrol(club, name, f"{name}@example.org"))
    clear_outbox()
    change(host, lambda club: members.enrol(club, "m0", "m0@example.org"))
    office.deliver()
    for n in range(count):
        one = 0 if n < 2 else 1 + n % (size - 2)
        players = {"us": names[one], "soviet": names[one + 1]}
        game = change(host, lambda club, n=n, p=players: challenges.pair(club, f"g{n}", p, TERMS))
        games.tend(host)
        if n % 2:
            host.open(game).submit("us", "resign", mail=False)
        clear_outbox()
        timers.tend(host)
    office.run()
    return office


def cost(act):
    start = time.process_time()
    act()
    return time.process_time() - start


def compare(small, large, database):
    acts = {"games": lambda office: office.say("m0", "games"), "an idle round": Office.run}
    for name, act in acts.items():
        times = [[cost(lambda o=o, act=act: act(o)) for o in (small, large)] for _ in range(15)]
        few, many = map(statistics.median, zip(*times, strict=True))
        print(f"{database}, {name}: {many / few:.2f}x ({many * 1000:.1f} ms)")
    before = standings(large.host)
    large.host.store.database.write([("DELETE FROM vault WHERE name LIKE ?", ["club/game/%"])])
    rebuild(large.host)
    assert standings(large.host) == before and sum(row.won for row in before)
    print(f"{database}: the standings are the same when rebuilt from the logs.")


def moved(office, server):
    office.host.store.close()
    migrate(office.home, server.schema())
    again = Office(office.home)
    again.latest, again.seen = office.latest, office.seen
    return again


if __name__ == "__main__":
    count = int((sys.argv[1:] or [5000])[0])
    with tempfile.TemporaryDirectory() as folder, cluster.cluster() as server:
        clubs = [club_of(Path(folder, "a"), 10, 10), club_of(Path(folder, "b"), count // 5, count)]
        compare(*clubs, "SQLite")
        clubs = [moved(office, server) for office in clubs]
        for office in clubs:
            office.run()
        compare(*clubs, "PostgreSQL")
