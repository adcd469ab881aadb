"""Outages, alarms, busy games, and the limits of a backup and a check-up."""

import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock, patch

import pytest

from pbem import Host, Refused
from pbem.core.errors import OrdersRefused
from pbem.core.log.letter import Letter
from pbem.referee import slots, transaction
from pbem.referee.autoplay import submit_or_pass
from pbem.referee.decide.inputs import Orders
from pbem.referee.decide.timetable import Stop, stamp
from pbem.referee.notices import alert
from pbem.referee.schedule import overview, stops, timers
from pbem.referee.session import Session
from pbem.referee.upkeep import backup, health, index
from pbem.store import copying, location
from pbem.store.sqlite import SQLite, file_lock
from pbem.store.store import NEVER, Alarm, Conflict, Unavailable, Writes
from tests.audit.conftest import DUEL
from tests.audit.logs import NOON, after
from tests.support import start

GAP = after(2) - NOON


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "home", create=True, clock=lambda: NOON) as host:
        yield host


@pytest.fixture
def game(host):
    return start(host, DUEL, "duel")


def at(host, hours):
    host.clock = lambda: after(hours)
    return host


def topics(host):
    """Of the letters in the outbox, which is emptied."""
    letters = host.store.letters()
    for number, _ in letters:
        host.store.sent(number)
    return [letter.topic for _, letter in letters]


@pytest.mark.parametrize(
    ("hours", "outages", "told"),
    [
        (2, [], []),
        (3, [Stop(NOON, after(3))], ["the deadlines are put off"]),
        (-2, [], []),
        (-3, [], ["the clock has gone back"]),
    ],
)
def test_only_a_long_gap_between_rounds_is_told(host, game, hours, outages, told):
    stops.note_working(host, GAP)
    stops.note_working(at(host, hours), GAP)
    assert (stops.of_game(at(host, 9), "duel", "duel"), topics(host)) == (outages, told)


def test_an_outage_is_not_told_when_no_clock_runs(host):
    stops.note_working(host, GAP)
    stops.note_working(at(host, 3), GAP)
    assert not topics(host)


def test_only_this_game_s_undelivered_mail_stops_a_clock(host, game):
    since = stamp(after(1))
    letters = [
        Letter("duel", "us", since=since),
        Letter("duel", "soviet", since=since, delivered=("pal@example.org",)),
        Letter("duel", "soviet"),
        Letter("another", "soviet", since=since),
    ]
    host.store.commit(Writes(letters=letters))
    assert stops.of_game(at(host, 5), "duel", "duel") == [Stop(after(1), after(5), "us")]
    topics(host)
    for letter in [*letters, Letter("duel", "observer-9", since=since)]:
        stops.note_arrival(host, letter)
    assert stops.of_game(at(host, 9), "duel", "duel") == [Stop(after(1), after(5), "us")]
    assert stops.of_game(at(host, 3), "duel", "duel") == [Stop(after(1), after(3), "us")]
    assert stops.of_game(at(host, 1), "duel", "duel") == []


@pytest.mark.parametrize("earlier", ["press Hello", "vacation off"])
def test_each_notice_has_its_hour_and_the_grace_counts_from_the_last(host, game, earlier):
    game.submit("us", f"{earlier}\nstanding all ask", mail=False)
    game.submit("soviet", "pass", mail=False)
    for hours, told, wake in [
        (143, [], 144),
        (144, [timers.REMINDER], 168),
        (170, [timers.LATE], 218),
        (217, [], 218),
    ]:
        timers.tend(at(host, hours), deadlines=True)
        assert (topics(host), host.store.alarms()[0].wake) == (told, stamp(after(wake)))
    timers.tend(at(host, 218), deadlines=True)
    assert host.open("duel").timetable().paused and host.store.alarms()[0].wake == NEVER
    assert timers.notice(host.open("duel"), "us", timers.LATE) == ""


def test_a_built_in_player_that_is_stuck_is_reported_and_tried_again_in_an_hour(host, game):
    game.arrange(["replace us built-in"])
    topics(host)
    with patch.object(timers, "_move") as move:
        timers.tend(host)
    assert (move.call_count, topics(host)) == (3, ["trouble with duel"])
    assert host.store.alarms()[0].wake == stamp(after(1))


def test_a_built_in_player_whose_orders_are_refused_gives_the_default(game):
    with pytest.raises(OrdersRefused):
        game.submit("us", "frobnicate")
    assert not submit_or_pass(game, Orders("us", "frobnicate"), mail=False)
    assert list(game.match.ledger.waiting) == ["soviet"]


def test_the_host_is_alerted_once_a_day_on_each_topic(host):
    for hours, topic in [(0, "a"), (0, "b"), (11, "a"), (12, "a")]:
        alert(at(host, hours), topic, "")
    assert topics(host) == ["a", "b", "a"]


def test_a_finished_game_is_in_the_digest_for_a_day_and_listed_until_it_is_archived(host, game):
    game.arrange(["end"])
    topics(host)
    for hours in (24, 48):
        overview.send_digest(at(host, hours))
    assert topics(host) == ["digest for 2027-01-05"]
    with pytest.raises(Refused, match="duel is over"):
        game.suggest("us")
    game.arrange(["archive"])
    assert [len(overview.listing(host, archived)) for archived in (False, True)] == [0, 1]


def test_an_alarm_is_not_set_for_a_game_that_has_moved_on_or_rung_for_one_that_sleeps(host, game):
    store, length = host.store, len(game.match.events)
    store.set_alarm(Alarm("duel", length - 1, NEVER, None))
    assert len(store.alarms("")) == 1
    store.set_alarm(Alarm("duel", length, NEVER, None))
    store.ring_alarms()
    assert not store.alarms("")


def test_a_game_that_others_keep_changing_is_given_up(game):
    with (
        patch.object(transaction, "attempt", side_effect=Conflict),
        pytest.raises(Unavailable, match="duel is busy"),
    ):
        game.submit("us", "pass")


def test_a_name_that_another_process_has_just_taken_is_refused(host, game):
    export = game.export()
    with patch.object(host.store, "summary", return_value=None):
        for begin in (lambda: start(host, DUEL, "duel"), lambda: host.adopt(export)):
            with pytest.raises(Refused, match="already a game 'duel'"):
                begin()
    assert host.open("duel").export() == export


@pytest.mark.parametrize("job", [timers.tend, index.rebuild, lambda host: [*health.games(host)]])
def test_an_outage_of_the_database_is_not_blamed_on_a_game(host, game, job):
    down = patch.object(Session, "load", side_effect=Unavailable("down"))
    with Host(host.home) as other, down, pytest.raises(Unavailable):
        job(other)


def test_a_lock_that_cannot_be_written_is_not_taken_for_one_that_is_held(tmp_path):
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorcode = sqlite3.SQLITE_IOERR
    failing = patch("sqlite3.connect", return_value=Mock(execute=Mock(side_effect=error)))
    with failing, pytest.raises(sqlite3.OperationalError), file_lock(tmp_path / "a.lock", 0):
        pass


def test_a_log_with_a_gap_is_not_copied(host, game, tmp_path):
    gap = "DELETE FROM stored_events WHERE originator_version = 2"
    host.store.database.write([("DROP TRIGGER no_delete", ()), (gap, ())])
    with closing(SQLite(tmp_path / "copy.db", create=True)) as target:
        with pytest.raises(Refused) as refusal:
            copying.copy(host.store.database, target)
        assert "nothing was copied" in str(refusal.value) and not target.size()
        assert not host.store.database.datastore.pool.num_in_use


def test_a_home_moves_to_postgresql_only_once_and_with_its_driver(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pbem.store.postgres", None)
    with pytest.raises(Refused, match="needs an extra"):
        copying.migrate(tmp_path, "postgres://")
    (tmp_path / location.SETTING).touch()
    with pytest.raises(Refused, match="uses PostgreSQL already"):
        copying.migrate(tmp_path, "postgres://")


@pytest.fixture
def saved(host, game, tmp_path):
    return backup.back_up(host, tmp_path / "backup.zip", []).file


@pytest.mark.parametrize(("limit", "amount"), [("MOST_FILES", 0), ("LARGEST_BACKUP", 1000)])
def test_a_backup_past_a_limit_is_not_unpacked(saved, tmp_path, monkeypatch, limit, amount):
    monkeypatch.setattr(backup, limit, amount)
    with pytest.raises(Refused, match="over the limit"):
        backup.restore(saved, tmp_path / "again")


def test_a_backup_cannot_choose_the_database(saved, tmp_path):
    with zipfile.ZipFile(saved, "a") as archive:
        for name in ("home/DATABASE.URL", "home/pbem.db-wal", "home/folder/"):
            archive.writestr(name, "")
    assert backup.restore(saved, tmp_path / "again").running == ["duel"]
    assert not {"DATABASE.URL", "folder"} & {path.name for path in (tmp_path / "again").iterdir()}


def test_a_backup_with_an_empty_or_unguarded_database_is_refused(saved, tmp_path):
    with zipfile.ZipFile(saved) as archive:
        database = Path(archive.extract(backup.SNAPSHOT, tmp_path))
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("DROP TRIGGER no_delete")
    for data, cause in [(database.read_bytes(), "no longer guards"), (b"", "not a whole")]:
        with zipfile.ZipFile(saved, "w") as archive:
            archive.writestr(backup.SNAPSHOT, data)
        with pytest.raises(Refused, match=cause):
            backup.restore(saved, tmp_path / "again")


def test_a_backup_that_cannot_be_compared_is_kept_and_so_are_other_files(host, saved):
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr(backup.SNAPSHOT, "")
    saved.with_stem("backup-2").write_text("notes")
    file, _, lacks = backup.back_up(host, saved, [])
    assert file.name == "backup-3.zip" and "cannot be compared" in lacks


def test_a_backup_holds_no_file_from_outside_the_home(host, tmp_path):
    (outside := tmp_path / "password").touch()
    with zipfile.ZipFile(backup.back_up(host, tmp_path / "b.zip", [outside]).file) as archive:
        assert archive.namelist() == [backup.SNAPSHOT]


def test_a_restore_goes_on_past_a_game_that_has_left_or_is_broken(host, game, tmp_path):
    start(host, DUEL, "left").depart()
    start(host, DUEL, "broken")
    host.store.database.write([("DELETE FROM vault WHERE name = 'keys/broken'", ())])
    file = backup.back_up(host, tmp_path / "backup.zip", []).file
    games, running, broken = backup.restore(file, tmp_path / "again")
    assert (games, running, list(broken)) == (3, ["duel"], ["broken"])


@pytest.mark.parametrize(
    ("owner", "name", "stand_in", "fault"),
    [
        (shutil, "disk_usage", lambda _: SimpleNamespace(free=99_999_999), "only 99 MB are free"),
        (health, "TemporaryFile", Mock(side_effect=OSError(30, "read-only")), "cannot write in"),
        (health.os, "access", lambda *_: False, "cannot read and write"),
    ],
)
def test_a_home_that_cannot_take_more_is_found(host, owner, name, stand_in, fault):
    with patch.object(owner, name, stand_in):
        assert any(fault in line for line in health.permissions(host))


@pytest.mark.parametrize(("seconds", "faults"), [(60, 0), (61, 2)])
def test_a_clock_may_be_a_minute_behind(host, game, seconds, faults):
    host.store.commit(Writes(entries=[slots.HEARTBEAT.holding(NOON)]))
    assert len([*health.clock(at(host, -seconds / 3600))]) == faults
