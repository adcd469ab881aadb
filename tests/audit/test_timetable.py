"""Deadlines, in hours from the noon at which both sides came to owe an answer."""

from datetime import timedelta

import pytest

from pbem.core.errors import OrderError
from pbem.referee.decide.spans import end_of, hours_in
from pbem.referee.decide.timetable import Stop, Timetable
from tests.audit.logs import NOON, after, arranged, end

HOUR = timedelta(hours=1)


def table_after(*events, stops=()):
    table = Timetable(100, list(stops))
    table.adjudicated(1, end("us", "soviet"), played=True)
    for number, event in enumerate(events, 2):
        table.arranged(number, event)
    return table


def due(table):
    times = map(table.times, ("us", "soviet"))
    return tuple(each and (each.late - NOON) / HOUR for each in times)


def away(at, until):
    return arranged("vacation", "us", "us", at, value=after(until).isoformat())


def back(at):
    return arranged("vacation", "us", "us", at)


@pytest.mark.parametrize(
    ("events", "us", "soviet"),
    [
        ([], 100, 100),
        ([arranged("pace", at=10, hours=50)], 60, 60),
        ([arranged("pace", hours=0)], None, None),
        ([arranged("extend", side="us", hours=5)] * 2, 110, 100),
        ([arranged("extend", side="allies", hours=5)], 100, 100),
        ([arranged("pause", at=10)], None, None),
        ([arranged("pause", at=10), arranged("resume", at=40)], 130, 130),
        ([arranged("pause", "us", at=10, hours=20)], 120, 120),
        ([arranged("pause", "us", at=10, hours=20), arranged("resume", at=15)], 105, 105),
        ([arranged("silent", side="us", at=150), arranged("resume", at=200)], 300, 300),
        ([away(10, 50)], 140, 100),
        ([away(100, 150)], 100, 100),
        ([away(10, 50), back(20)], 110, 100),
        ([away(10, 50), back(70)], 140, 100),
        ([away(10, 50), away(20, 30)], 120, 100),
        ([away(10, 50), arranged("pause", at=20), arranged("resume", at=30)], 140, 110),
        ([away(10, 90), arranged("pause", "us", at=20, hours=5)], 115, 105),
        ([away(10, 90), arranged("pause", "soviet", at=20, hours=5)], 180, 105),
        ([away(10, 50), arranged("replace", "us", "us", 20)], 110, 100),
        ([arranged("replace", side="us", at=20)], None, 100),
    ],
)
def test_arrangements_move_the_deadlines(events, us, soviet):
    assert due(table_after(*events)) == (us, soviet)


@pytest.mark.parametrize(
    ("earlier", "us"),
    [([], 130), ([away(10, 20)], 140), ([arranged("replace", "us", "us", 10)], 130)],
)
def test_a_wait_for_mail_is_kept_off_the_clock_whatever_came_before_it(earlier, us):
    assert due(table_after(*earlier, stops=[Stop(after(40), after(70), "us")])) == (us, 100)


@pytest.mark.parametrize(("pace", "reminder"), [(30, 20), (72, 48), (168, 144)])
def test_the_reminder_comes_a_day_early_or_with_a_third_of_the_time_left(pace, reminder):
    times = table_after(arranged("pace", hours=pace)).times("us")
    assert times == (after(reminder), after(pace), after(pace + 48))


def test_the_grace_follows_the_deadline():
    assert table_after(arranged("grace", hours=5)).times("us").default == after(105)


@pytest.mark.parametrize(
    ("events", "now", "left"),
    [
        ([away(10, 30)], 15, 45),
        ([away(10, 30)], 90, 30),
        ([away(10, 30), arranged("pause", "us", at=40, hours=5)], 90, 25),
        ([arranged("pause", "soviet", hours=5), arranged("pause", at=10)], 90, 50),
        ([away(10, 80)], 90, 0),
    ],
)
def test_only_a_side_s_own_breaks_use_its_allowance(events, now, left):
    table = table_after(arranged("allowance", hours=50), *events)
    assert table.left("us", after(now)) == left * HOUR


def test_an_allowance_can_be_lifted():
    table = table_after(arranged("allowance", hours=5), arranged("allowance", value="unlimited"))
    assert table.left("us", NOON) is None


def test_only_a_timed_pause_is_under_way_and_only_until_it_ends():
    table = table_after(arranged("pause", "us", hours=5), stops=[Stop(NOON, after(9))])
    assert [table.pausing(after(hours)) for hours in (4, 5)] == [True, False]
    assert not table_after(away(0, 9)).pausing(after(4))


@pytest.mark.parametrize(
    ("owing", "played", "deadlines", "stand_ins"),
    [
        (("us", "soviet"), False, (100, 100), {"us"}),
        (("us", "soviet"), True, (130, 130), set()),
        (("soviet",), False, (None, 100), set()),
    ],
)
def test_a_clock_and_a_stand_in_last_until_play_goes_on(owing, played, deadlines, stand_ins):
    table = table_after(arranged("stand-in", side="us"))
    table.adjudicated(9, end(*owing, hours=30), played)
    assert (due(table), table.stand_ins) == (deadlines, stand_ins)


@pytest.mark.parametrize(
    ("pause", "owing", "paused"),
    [
        (arranged("silent", side="us"), ("us",), "silence"),
        (arranged("silent", side="us"), ("soviet",), ""),
        (arranged("pause"), ("soviet",), "host"),
    ],
)
def test_only_the_silent_side_s_answer_ends_a_pause(pause, owing, paused):
    table = table_after(pause)
    table.adjudicated(9, end(*owing, hours=30), played=False)
    assert table.paused == paused


def test_a_new_player_does_not_inherit_the_time_zone():
    table = table_after(arranged("zone", "us", "us", value="Asia/Tokyo"))
    assert table.shown(NOON, "us") == "Mon 4 Jan 2027, 21:00 JST"
    table.arranged(9, arranged("replace", side="us"))
    assert table.shown(NOON, "us") == "Mon 4 Jan 2027, 12:00 UTC"


@pytest.mark.parametrize(
    ("text", "hours"),
    [("1h", 1), ("+ 12 Hours.", 12), (" 1 day ", 24), ("2W", 336), ("365 days", 8760)],
)
def test_a_length_of_time_is_read(text, hours):
    assert hours_in(text) == hours


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 days", "from an hour to a year"),
        ("8761h", "from an hour to a year"),
        ("3", "not a length"),
        ("-3 days", "not a length"),
        ("3 days or so", "not a length"),
    ],
)
def test_a_faulty_length_of_time_is_refused(text, cause):
    with pytest.raises(OrderError, match=cause):
        hours_in(text)


def test_a_vacation_ends_late_on_its_last_day():
    assert end_of("2027-01-05", NOON) == NOON.replace(day=5, hour=23, minute=59)
    assert end_of("2 days", NOON) == after(48)
    with pytest.raises(OrderError, match="vacation until YYYY-MM-DD"):
        end_of("2027-02-30", NOON)
