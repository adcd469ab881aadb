"""`python -m tests.store.kills` is the long run."""

import threading
from unittest.mock import patch

import pytest

from pbem import Host
from pbem.mail.replies.dispatch import handle
from pbem.mail.replies.players import PlayersMail
from pbem.referee.decide import inputs
from pbem.referee.transaction import attempt
from pbem.store.location import SETTING
from pbem.store.store import Unavailable
from tests.mail.support import Office, block, reply
from tests.store.kills import soak
from tests.support import run, start


def test_four_workers_under_kills_lose_and_repeat_nothing(home):
    tally = soak(home, games=2, seed=1)
    assert tally["kills at a random time"] + tally["deaths inside a transaction"]
    assert tally["rolls"]


def test_a_message_that_another_worker_takes_at_the_last_moment_is_not_refused(home):
    office, stale = Office(home), PlayersMail._stale
    with office.host, Host(home) as other:
        office.start()
        raw = reply(office.latest[office.owing()], block("pass")).as_bytes()

        def overtaken(mail):
            if mail.session.host is office.host:
                assert handle(other, office.settings, raw) == "accepted"
            return stale(mail)

        with patch.object(PlayersMail, "_stale", overtaken):
            news = office.post(raw)
        assert (office.outcome, office.sealed()) == ("repeated", ["pass"])
        assert not any("refused" in message["Subject"] for message in news)


def test_workers_that_arrive_together_make_the_tables_once(tmp_path, postgres):
    (tmp_path / SETTING).write_text(postgres.database())

    def arrive(name):
        with Host(tmp_path) as host:
            start(host, name=name)

    threads = [threading.Thread(target=arrive, args=[name]) for name in "abcd"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    with Host(tmp_path) as host:
        assert [game.game for game in host.games()] == [*"abcd"]


def test_a_server_that_crashes_costs_a_retry(tmp_path, postgres):
    (tmp_path / SETTING).write_text(postgres.database().replace("pbem@", "pbem:hunter2@"))
    with Host(tmp_path) as host:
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
