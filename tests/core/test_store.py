import sqlite3
import threading
from contextlib import closing
from unittest.mock import patch

import pytest

from pbem import Host, Refused
from pbem.core.step import Step
from pbem.store.store import Conflict
from tests.support import run, start


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE stored_events SET topic = 'x'",
        "DELETE FROM stored_events",
        "INSERT OR REPLACE INTO stored_events VALUES ('a', 2, 'x', x'00')",
        "INSERT INTO stored_events VALUES ('a', 999, 'x', x'00')",
    ],
)
def test_the_database_itself_refuses_to_change_the_log(host, statement):
    start(host, name="a")
    refused = pytest.raises(sqlite3.IntegrityError, match="append-only")
    with closing(sqlite3.connect(host.home / "pbem.db")) as database, refused:
        database.execute(statement)


def test_a_newer_format_is_refused(host):
    with closing(sqlite3.connect(host.home / "pbem.db")) as database, database:
        database.execute("INSERT INTO store_format VALUES (99)")
    result = run(host.home, "games")
    assert result.exit_code == 1
    assert "format 99" in result.stderr


def test_a_fault_in_mid_adjudication_leaves_no_event_and_no_letter(host):
    game = start(host)
    game.submit("us", "pass", mail=False)
    before = game.papers.status()
    real = Step.record

    def record(step, event):
        if event.topic == "die.rolled/1":
            raise MemoryError
        real(step, event)

    with patch.object(Step, "record", record), pytest.raises(MemoryError):
        game.submit("soviet", "pass")
    assert game.papers.status() == before
    assert not host.store.letters()


def test_a_clash_beside_the_events_rolls_them_back(host):
    game = start(host)
    game.submit("us", "pass", handled="<once@example.org>")
    length = len(game.match.events)
    with pytest.raises(Conflict):
        game.conclude(["us"], handled="<once@example.org>")
    assert host.store.length(game.stream) == length


def test_two_processes_writing_at_once_lose_nothing(host):
    name = start(host).name

    def write(side):
        with Host(host.home) as own:
            for number in range(5):
                own.open(name).submit(side, f"press {side} {number}", mail=False)

    threads = [threading.Thread(target=write, args=[side]) for side in ("us", "soviet")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert host.open(name).papers.log().count("says:") == 10


def test_a_name_is_given_once(host):
    start(host, name="a")
    with pytest.raises(Refused, match="already a game"):
        start(host, name="A")


def test_the_position_at_an_earlier_event_is_what_it_was_then(host):
    game = start(host, options=["logistics"])
    seen = []
    while game.match.turn < 4:
        side = next(iter(game.match.ledger.waiting))
        game.submit(side, game.suggest(side))
        seen.append((game.papers.status(), game.papers.roster("us")))
    for status, roster in seen:
        assert game.papers.status(at=status["events"]) == status
        assert game.papers.roster("us", at=status["events"]) == roster
