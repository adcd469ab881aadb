import json
import os
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from pbem import Host
from pbem.core.log.letter import Letter
from pbem.mail import settings
from pbem.referee import slots
from pbem.referee.upkeep import health
from pbem.store.sqlite import SQLite
from pbem.store.store import Writes
from tests.mail import servers
from tests.support import run, start


def faults(home):
    result = run(home, "doctor", "--json")
    found = json.loads(result.stdout)
    assert result.exit_code == (not found["ok"])
    return {check: " ".join(lines) for check, lines in found["faults"].items() if lines}


def execute(host, *statements):
    host.store.database.write([(statement, ()) for statement in statements])


def test_the_index_is_rebuilt_from_the_logs(host):
    for _ in range(10):  # the tenth log of that name must not sort before the second
        start(host, "sixth-fleet/1", "again", supersede=True)
    start(host, name="lost").submit("us", "pass")
    start(host, name="garbled")
    before, listed = host.games(), run(host.home, "games", "--json").stdout
    assert faults(host.home) == {}
    execute(
        host,
        "DELETE FROM games WHERE game != 'garbled'",
        "DELETE FROM alarms",
        "UPDATE games SET game = 'ghost', stream = 'ghost'",
    )
    host.store.database.write([("INSERT INTO games VALUES ('garbled', 'garbled', ?)", [b"{"])])
    assert faults(host.home)["games"].count("pbem reindex") == 3
    assert "pbem reindex" in run(host.home, "games").stderr
    assert run(host.home, "reindex").stdout == "Games indexed: 3.\n"
    assert host.games() == before
    assert run(host.home, "games", "--json").stdout == listed
    assert [alarm.game for alarm in host.store.alarms("")] == ["again", "garbled", "lost"]
    assert faults(host.home) == {}


def test_a_lost_guard_and_a_changed_event_are_found(host):
    start(host, name="harmed")
    start(host, name="sound")
    sqlite = isinstance(host.store.database, SQLite)
    execute(
        host,
        "DROP TRIGGER no_update"
        if sqlite
        else "ALTER TABLE stored_events DISABLE TRIGGER no_change",
        "UPDATE stored_events SET topic = 'x' WHERE originator_id = 'harmed'"
        " AND originator_version = 2",
    )
    found = faults(host.home)
    assert "no longer guards" in found["store"]
    assert "harmed" in found["games"] and "sound" not in found["games"]
    result = run(host.home, "reindex")
    assert (result.stdout, "harmed" in result.stderr) == ("Games indexed: 1.\n", True)


def test_secrets_that_do_not_fit_are_found(host):
    game = start(host, name="med")
    host.store.commit(
        Writes(entries=[slots.keys("med").holding(replace(game.keys, dice=bytes(32)))])
    )
    assert "secrets do not fit" in faults(host.home)["games"]


@pytest.mark.skipif(os.name != "posix", reason="needs permission bits")
def test_an_open_home_is_found(host):
    host.home.chmod(0o755)
    assert "chmod 700" in faults(host.home)["permissions"]


def test_a_wrong_clock_is_found(host):
    with Host(host.home, clock=lambda: datetime.now(UTC) + timedelta(hours=1)) as fast:
        start(fast, name="med")
        assert len([*health.clock(fast)]) == (not isinstance(host.store.database, SQLite))
    assert "med was played at" in faults(host.home)["clock"]


def test_mail_trouble_is_found(host, tmp_path, monkeypatch):
    with servers.smtp(tmp_path) as smtp:
        settings.save(host.home, settings.Settings(smtp=smtp.settings))
        monkeypatch.setenv("PBEM_MAIL_PASSWORD", servers.PASSWORD)
        assert faults(host.home) == {}
        monkeypatch.setenv("PBEM_MAIL_PASSWORD", "wrong")
        host.store.commit(Writes(letters=[Letter("med", "us", failures=2, since=host.now())]))
        found = faults(host.home)["mail"]
        assert "535" in found and "mail to us in med has waited" in found
        assert not smtp.accepted
