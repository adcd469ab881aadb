"""Terms that hold, the referee's powers, and who is told what."""

import json
from datetime import timedelta

import pytest

from pbem.core.errors import OrderError
from pbem.referee.upkeep import backup
from tests.mail.support import Office, prose
from tests.support import run


def test_a_silent_side_forfeits_if_the_terms_say_so(office):
    office.start(terms=["silence forfeit", "deadline 1 day", "grace 1h"])
    office.settings.outage_hours = 1000
    office.say("us", "pass")
    for hours in (20, 5, 2):
        assert not office.game().match.over
        office.run(hours=hours)
    assert office.game().match.ledger.ending.winner == "us"
    assert "has not answered in time, and forfeits" in prose(office.latest["soviet"])
    assert office.game().verify().ok


def test_pauses_and_vacations_share_one_allowance(office):
    office.start(terms=["allowance 5 days"])
    due = office.game().timetable().times("us").late
    office.say("us", "vacation 60 days")
    assert "5 days and 0 hours of allowance left" in prose(office.latest["us"])
    office.say("us", "vacation 2 days")
    office.now += timedelta(days=2)
    office.say("us", "pause")
    office.say("us", "vacation 1 day")
    assert "the game is paused" in prose(office.latest["us"])
    assert office.game().timetable().times("us").late == due + timedelta(days=5)
    office.now += timedelta(days=4)
    office.say("us", "pause")
    assert "no allowance" in prose(office.latest["us"])
    office.say("soviet", "pause")
    assert office.outcome == "accepted" and office.game().verify().ok


def test_the_referee_ends_forfeits_and_archives(office):
    for name in "ab":
        office.start(name)
    assert "is not over" in run(office.home, "archive", "a").stderr
    assert "no result" in run(office.home, "end", "a").stdout
    assert "US forfeited" in run(office.home, "end", "b", "--forfeit", "us").stdout
    assert "is over" in run(office.home, "end", "b").stderr
    run(office.home, "archive", "a")
    for more, listed in (([], ["b"]), (["--all"], ["a", "b"])):
        found = json.loads(run(office.home, "games", "--json", *more).stdout)
        assert [each["game"] for each in found] == listed
    assert office.game("a").verify().ok and office.game("b").verify().ok


@pytest.mark.parametrize("line", ["end", "forfeit soviet", "silence forfeit"])
def test_a_playing_host_cannot_end_the_game(office, line):
    office.start(host_plays="us")
    with pytest.raises(OrderError, match="the host plays"):
        office.game().arrange([line])


def test_the_host_does_by_mail_what_they_do_at_the_terminal(office):
    office.start(scenario="sixth-fleet", table=True)
    office.say("soviet", "pass")
    office.say("us", "roll d6 for luck")
    office.say("soviet", "dispute 1 because it was cocked")
    assert office.game().roll(1).derivation.key in prose(office.latest["host"])
    new = "new two sixth-fleet/3 us=a@example.org soviet=built-in with logistics deadline 3 days"
    office.say("host", new, "status two", "seats two", "audit med 1", f"new x {office.home}/a.toml")
    answer = prose(office.latest["host"])
    assert "Kirov" in answer and "us: a@example.org soviet: built-in" in answer
    assert "Roll 1" in answer and "Line 5: refused: there is no scenario" in answer
    assert office.game("two").match.created.options == ("logistics",) and "a" in office.latest


def test_a_replaced_player_is_told(office):
    office.start()
    office.game().arrange(["replace us new@example.org"])
    office.deliver()
    assert "no longer hold" in office.latest["us"]["Subject"]


def test_the_first_report_after_a_restore_gives_its_date_and_a_deadline_to_come(office, tmp_path):
    office.start()
    backup.back_up(office.host, tmp_path / "old.zip", [])
    backup.restore(tmp_path / "old.zip", tmp_path / "again")
    again = Office(tmp_path / "again")
    again.deliver()
    assert "made on 2027-03-20" in prose(again.latest["us"])
    restored = again.game().match.events[-1].at
    assert again.game().timetable().clocks["us"].since.isoformat() == restored


def test_the_opponent_of_a_playing_host_rolls_with_one_mail(office):
    office.start(scenario="sixth-fleet", table=True, host_plays="us")
    office.say("soviet", "roll d6 for luck")
    assert office.game().match.ledger.rolls == 1
    office.game().submit("us", "note First")
    office.say("soviet", "roll d6 for more")
    verdict = office.game().verify()
    assert office.game().match.ledger.rolls == 1
    assert verdict.ok and "crossed the host's" in verdict.remarks[0][1]
