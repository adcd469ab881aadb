"""`python -m tests.store.kills` is the long run."""

import threading
from contextlib import closing
from unittest.mock import patch

import pytest

from pbem import Host
from pbem.mail.replies.dispatch import handle
from pbem.referee import transaction
from pbem.referee.decide import inputs
from pbem.referee.transaction import attempt
from pbem.store.copying import migrate
from pbem.store.location import SETTING, server
from pbem.store.store import Store, Unavailable
from tests.mail.support import Office, block, reply
from tests.store import cluster
from tests.store.kills import soak
from tests.support import run, start


@pytest.mark.soak
def test_four_workers_under_kills_lose_and_repeat_nothing(home):
    tally = soak(home, games=2, seed=1)
    assert tally["kills at a random time"] + tally["deaths inside a transaction"]
    assert tally["rolls"]


def test_a_message_that_another_worker_takes_at_the_last_moment_is_not_refused(home):
    office, attempt = Office(home), transaction.attempt
    with office.host, Host(home) as other:
        office.start()
        raw = reply(office.latest[office.owing()], block("pass")).as_bytes()

        def overtaken(game, *more):
            if game.host is office.host:
                assert handle(other, office.settings, raw) == "accepted"
            return attempt(game, *more)

        with patch.object(transaction, "attempt", overtaken):
            news = office.post(raw)
        assert (office.outcome, office.sealed()) == ("repeated", ["pass"])
        assert not any("refused" in message["Subject"] for message in news)


def test_workers_that_arrive_together_make_the_tables_once(tmp_path, postgres):
    (tmp_path / SETTING).write_text(postgres.database())

    def arrive(name):
        with Host(tmp_path, create=True) as host:
            start(host, name=name)

    threads = [threading.Thread(target=arrive, args=[name]) for name in "abcd"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    with Host(tmp_path) as host:
        assert [game.game for game in host.games()] == [*"abcd"]


def test_a_worker_that_loses_its_lock_stops(tmp_path, postgres):
    (tmp_path / SETTING).write_text(postgres.database())
    with Host(tmp_path, create=True) as first, Host(tmp_path) as second:
        with first.store.exclusive("outbox"):
            second.store.database.rows(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE locktype = 'advisory'"
            )
            for act in (first.store.letters, lambda: first.store.sent(1)):
                with pytest.raises(Unavailable):
                    act()
        assert first.store.letters() == []


def test_a_server_s_idle_timeouts_take_no_lock_away(tmp_path, postgres):
    url = postgres.database()
    timeouts = "-cidle_session_timeout%3D200%20-cidle_in_transaction_session_timeout%3D200"
    with (
        closing(Store(server(url, create=True))) as second,
        closing(Store(server(f"{url}&options={timeouts}", create=False))) as first,
        first.exclusive("inbox"),
        second.exclusive("inbox", 0.4) as taken,
    ):
        assert not taken


@pytest.mark.skipif(not cluster.PGBOUNCER, reason="needs PgBouncer")
def test_a_pooler_in_transaction_mode_can_stand_between(tmp_path, postgres):
    with postgres.pooler() as url:
        migrate(tmp_path, url)
        office = Office(tmp_path)
        with office.host as first, Host(tmp_path) as second:
            office.start(scenario="sixth-fleet/1")
            assert second.open("med").match.events == office.game().match.events
            with first.store.exclusive("inbox") as held, second.store.exclusive("inbox", 0) as too:
                assert (held, too) == (True, False)
            assert not first.store.database.rows(
                "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"
            )


def test_a_server_that_crashes_costs_a_retry(tmp_path, postgres):
    (tmp_path / SETTING).write_text(postgres.database().replace("pbem@", "pbem:hunter2@"))
    with Host(tmp_path, create=True) as host:
        game = start(host, name="a")
        postgres.stop()
        try:
            with pytest.raises(Unavailable):
                attempt(game, inputs.Orders("us", "pass"))
            result = run(tmp_path, "mail", "ingest", input="Subject: hello\n\n")
        finally:
            postgres.start()
    assert result.exit_code == 75
    assert "cannot use the database" in result.stderr
    assert "hunter2" not in result.stderr
    assert run(tmp_path, "submit", "a", "--as", "us", "-", input="pass").exit_code == 0
