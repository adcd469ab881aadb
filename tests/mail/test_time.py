"""Deadlines, on a fake clock that starts at noon UTC on Saturday 20 March 2027."""

import json
from datetime import UTC, datetime

import pytest

from pbem.core.errors import OrderError
from pbem.referee.decide import zones
from pbem.referee.session import Session
from tests.mail.support import HOST, prose, text
from tests.support import run, start


@pytest.fixture
def office(office):
    """Only the Soviet owes orders."""
    office.start(scenario="sixth-fleet/4")
    office.say("us", "pass")
    return office


def hourly(office, hours):
    """When each message but the digest was sent, to whom, and about what."""
    return [
        (f"{office.now:%d %b %H}", message["To"].partition("@")[0], message)
        for _ in range(hours)
        for message in office.run(hours=1)
        if "digest" not in message["Subject"]
    ]


def when(news):
    return [(time, who) for time, who, _ in news]


def due(office):
    listed = json.loads(run(office.home, "games", "--json").output)
    return listed[0]["due"].get("soviet")


def test_reminder_late_notice_and_default_fire_once_across_summer_time(office):
    report = office.say("soviet", "timezone paris")[1]
    assert "answer by Sat 27 Mar 2027, 13:00 CET" in prose(report)
    news = hourly(office, 24 * 12)
    assert when(news) == [
        ("26 Mar 12", "soviet"),
        ("27 Mar 12", "soviet"),
        ("29 Mar 11", "us"),
        ("29 Mar 11", "soviet"),
        ("29 Mar 11", "host"),
    ]
    assert "due by Sat 27 Mar 2027, 13:00 CET" in prose(news[0][2])
    assert "by Mon 29 Mar 2027, 13:00 CEST, the game pauses" in prose(news[1][2])
    assert "[paused]" in run(office.home, "games").output
    office.say("soviet", "pass")
    assert office.outcome == "accepted"
    assert "[paused]" not in run(office.home, "games").output
    assert office.game().verify().ok


@pytest.mark.parametrize(
    ("start", "pace", "shown"),
    [
        ("2027-03-24T17:00Z", "7 days", "Wed 31 Mar 2027, 18:00 CEST"),
        ("2027-10-27T16:00Z", "7 days", "Wed 3 Nov 2027, 18:00 CET"),
        ("2027-03-27T17:00Z", "12h", "Sun 28 Mar 2027, 07:00 CEST"),
    ],
)
def test_days_keep_the_local_hour_and_hours_are_hours(office, start, pace, shown):
    office.now = datetime.fromisoformat(start)
    office.game().arrange(["timezone soviet Paris", f"deadline {pace}"])
    table = office.game().timetable()
    assert table.shown(table.times("soviet").late, "soviet") == shown


@pytest.mark.parametrize(
    ("name", "zone"),
    [
        ("EST", "America/New_York"),
        ("pst", "America/Los_Angeles"),
        ("CET", "Europe/Paris"),
        ("Etc/UTC", "UTC"),
        ("new  york", "America/New_York"),
        ("US/Arizona", "US/Arizona"),
    ],
)
def test_a_zone_is_the_one_that_a_player_means(name, zone):
    assert zones.named(name) == zone


@pytest.mark.parametrize(
    ("name", "city"),
    [
        *((name, "London") for name in ("local", "localtime", "UTC+2", "Etc/GMT+2", "-5", "GMT")),
        ("MST", "Phoenix"),
        ("CST", "Chicago"),
    ],
)
def test_an_unclear_zone_is_refused_with_a_city(name, city):
    with pytest.raises(OrderError, match=city):
        zones.named(name)


def test_an_outage_is_given_back(office):
    assert hourly(office, 24 * 5 + 12) == []
    alert, digest = office.run(hours=48)
    assert alert["To"] == digest["To"] == HOST
    assert "no mail from 2027-03-26 00:00 to 2027-03-28 00:00 UTC" in prose(alert)
    assert due(office) == "2027-03-29T12:00:00+00:00"
    news = hourly(office, 24 * 5)
    assert [time for time, _ in when(news)] == ["28 Mar 12", "29 Mar 12", *["31 Mar 12"] * 3]


def test_a_reminder_can_be_answered_and_press_buys_no_time(office):
    hourly(office, 24 * 6)
    assert "reminder" in office.latest["soviet"]["Subject"]
    reminder = office.latest["soviet"]
    office.say("soviet", "press Soon!")
    assert due(office) == "2027-03-27T12:00:00+00:00"
    office.latest["soviet"] = reminder
    office.say("soviet", "pass")
    assert office.outcome == "accepted"


def test_the_built_in_player_moves_once_for_the_silent(office):
    office.game().arrange(["deadline 6h", "grace 2h", "silence built-in"])
    office.deliver()
    news = hourly(office, 8)
    assert [time for time, _ in when(news)] == ["20 Mar 16", "20 Mar 18", "20 Mar 20", "20 Mar 20"]
    assert "built-in player gives this one answer" in prose(news[-1][2])
    assert len(office.sealed()) == 2
    assert hourly(office, 3) == []
    assert office.game().verify().ok


def test_vacations_extensions_and_pauses_move_the_deadline(office):
    office.say("soviet", "timezone America/New_York", "vacation until 2027-03-22")
    assert due(office) == "2027-03-30T03:59:00+00:00"
    hourly(office, 24)
    office.say("soviet", "vacation off")
    assert due(office) == "2027-03-28T12:00:00+00:00"
    office.say("us", "deadline +2 days")
    assert due(office) == "2027-03-30T12:00:00+00:00"
    office.say("soviet", "pause")
    assert hourly(office, 24 * 12) == []
    office.say("us", "resume")
    assert due(office) == "2027-04-11T12:00:00+00:00"
    assert "Sun 11 Apr 2027, 08:00 EDT" in prose(office.say("soviet", "deadline")[0])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deadline +2 days", "only the other side's time"),
        ("vacation 61 days", "within the next 60 days"),
        ("vacation until 2027-03-01", "within the next"),
        ("vacation 1/4/27", "YYYY-MM-DD"),
        ("timezone Europe/Pari", "did you mean Europe/Paris?"),
        ("timezone ../../x", "no time zone"),
        ("resume", "not paused"),
        ("address nobody", "not an e-mail address"),
    ],
)
def test_bad_arrangements_are_explained(office, line, cause):
    length = office.length()
    assert cause in prose(office.say("soviet", line)[0])
    assert office.length() == length


def test_the_hosts_commands(office):
    assert run(office.home, "deadline", "med", "soon").exit_code == 1
    shown = run(office.home, "deadline", "med", "3", "days", "--timezone", "soviet=Asia/Tokyo")
    assert "may take 3 days" in shown.output
    assert "JST" in shown.output
    assert run(office.home, "pause", "med").exit_code == 0
    office.news()
    assert "only the host can resume" in prose(office.say("us", "resume")[0])
    assert due(office) is None
    run(office.home, "pause", "med", "--resume")
    assert due(office)
    players = "--player", "us=a@example.org", "--player", "soviet=b@example.org"
    new = "new", "z", "--scenario", "sixth-fleet/3", *players, "--deadline"
    assert run(office.home, *new, "never").exit_code == 1
    assert run(office.home, *new, "off").exit_code == 0
    assert "no deadlines" in run(office.home, "deadline", "z").output


def test_one_digest_a_day_and_the_host_can_answer_it(office):
    digests = [message for _ in range(30) for message in office.run(hours=1)]
    assert [message["Date"].datetime for message in digests] == [
        datetime(2027, 3, 20, 13, tzinfo=UTC),
        datetime(2027, 3, 21, 0, tzinfo=UTC),
    ]
    assert "by 2027-03-27 12:00 UTC" in text(digests[0])
    answer = office.say("host", "extend med soviet 1 day", "pause mde", "games")[-1]
    assert due(office) == "2027-03-28T12:00:00+00:00"
    assert "Line 1: done. Line 2: refused: no game 'mde'" in prose(answer)


def test_an_idle_round_opens_no_game_and_does_no_more_for_many(office, monkeypatch):
    def queries():
        office.run(minutes=1)
        made, rows = [], office.host.store._rows
        with monkeypatch.context() as patch:
            patch.setattr(Session, "load", None)
            patch.setattr(Session, "refresh", None)
            patch.setattr(office.host.store, "_rows", lambda *a: made.append(rows(*a)) or made[-1])
            assert office.run(minutes=1) == []
        return len(made), sum(map(len, made))

    few = queries()
    for _ in range(10):
        start(office.host)
    assert queries() == few


def test_extensions_cannot_push_a_deadline_off_the_calendar(office):
    office.say("us", "deadline +300 days")
    (refusal,) = office.say("us", "deadline +66 days")
    assert "a year at most" in prose(refusal)
    assert due(office) == "2028-01-21T12:00:00+00:00"


def test_a_game_s_terms_are_in_its_first_report_or_it_does_not_begin(office):
    players = "--player", "us=a@example.org", "--player", "soviet=b@example.org"
    new = "new", "z", "--scenario", "sixth-fleet/3", *players, "--deadline", "3d"
    refused = run(office.home, *new, "--silence", "built-in", "--host-plays", "us")
    assert refused.exit_code == 1 and "the host plays" in refused.stderr
    assert run(office.home, *new).exit_code == 0
    assert ["allows 3 days for each answer" in prose(m) for m in office.news()] == [True, True]
