"""What holds a clock or a notice back, and how a home that was copied back is noticed."""

from datetime import timedelta
from unittest.mock import Mock, patch

import pytest

from pbem import Host
from pbem.core.log.dice import beacon_round, beacon_time
from pbem.core.log.letter import Letter
from pbem.referee import drand, witness
from pbem.referee.notices import to_host
from pbem.referee.schedule import overview, timers
from pbem.store.database import Unavailable
from pbem.store.location import SETTING
from pbem.store.store import Writes
from tests.audit.conftest import DUEL
from tests.audit.logs import AT, NOON, after
from tests.store.test_upkeep import at, topics
from tests.support import start


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "home", create=True, clock=lambda: NOON) as host:
        yield host


@pytest.fixture
def game(host):
    """Only the US owes an answer."""
    game = start(host, DUEL, "duel", seed=None)
    game.submit("soviet", "pass", mail=False)
    return game


@pytest.mark.parametrize(
    ("waiting", "told"),
    [
        (Letter("duel", "us"), False),
        (Letter("duel", "us", delivered=("pal@example.org",)), True),
        (Letter("duel", "soviet"), True),
        (Letter("another", "us"), True),
    ],
)
def test_only_the_side_s_own_undelivered_mail_holds_back_its_notice(host, game, waiting, told):
    host.store.commit(Writes(letters=[waiting]))
    timers.tend(at(host, 168), deadlines=True)
    assert (timers.LATE in topics(host)) == told


def test_a_round_that_has_read_no_mail_applies_no_deadline(host, game):
    timers.tend(at(host, 999))
    assert not topics(host)


@pytest.mark.parametrize(("hours", "since"), [(-24, 0), (-25, -25)])
def test_a_clock_that_began_over_a_day_ahead_starts_again(host, game, hours, since):
    timers.tend(at(host, hours))
    assert host.open("duel").timetable().clocks["us"].since == after(since)


def test_a_full_disk_is_not_blamed_on_a_game(host, game):
    with patch.object(timers, "_play_on", side_effect=OSError), pytest.raises(OSError):
        timers.tend(host)
    assert not topics(host)


@pytest.mark.parametrize(
    ("named", "ended", "early", "asked"),
    [
        (True, False, 0, True),
        (True, False, 1, False),
        (True, True, 0, False),
        (False, False, 0, False),
    ],
)
def test_a_round_is_asked_for_once_it_is_due_in_a_game_that_waits_for_it(
    host, game, monkeypatch, named, ended, early, asked
):
    monkeypatch.setattr(drand, "fetch", fetch := Mock(return_value=None))
    if ended:
        game.arrange(["end"])
    round = beacon_round(NOON)
    game.match.ledger.beacon = round if named else 0
    host.clock = lambda: beacon_time(round) - timedelta(seconds=early)
    assert not timers.draw_beacon(game)
    assert fetch.called == asked


@pytest.mark.parametrize(
    ("side", "topic", "sent"),
    [("host", "digest for", False), ("host", "trouble", True), ("us", "digest for", True)],
)
def test_only_a_digest_that_cannot_be_delivered_holds_back_the_next(host, game, side, topic, sent):
    held = [Letter("", side, topic=topic, since=AT), Letter("duel", "us", since=AT)]
    host.store.commit(Writes(letters=[*held, to_host("digest for 2027-01-03", "")]))
    overview.send_digest(host)
    assert ("digest for 2027-01-04" in topics(host)) == sent


@pytest.mark.parametrize(
    ("noted", "file", "copied"),
    [
        ("its times", True, False),
        ("its times", False, True),
        ("another time of change", True, True),
        ("the file is yet to be written", True, False),
        ("nothing", True, True),
        ("nothing", False, False),
    ],
)
def test_a_home_was_copied_back_if_its_witness_and_its_database_disagree(
    host, game, noted, file, copied
):
    path, slot = host.home / witness.FOLDER / "duel", witness.slot(game)
    written, changed = path.stat().st_mtime_ns, path.stat().st_ctime_ns
    times = {"its times": (written, changed), "another time of change": (written, changed - 1)}
    host.store.commit(Writes(entries=[slot.holding(times.get(noted, ()))]))
    if noted == "nothing":
        host.store.database.write([("DELETE FROM vault WHERE name = ?", [slot.name])])
    if not file:
        path.unlink()
    assert witness.copied_back(game) == copied
    (host.home / SETTING).touch()
    assert not witness.copied_back(game)


@pytest.mark.parametrize("fault", [OSError, Unavailable])
def test_a_witness_that_cannot_be_noted_fails_no_order_and_practice_needs_none(host, game, fault):
    with patch.object(host.store, "commit", side_effect=fault):
        witness.note(game)
    start(host, DUEL, "practice")
    assert [path.name for path in (host.home / witness.FOLDER).iterdir()] == ["duel"]
