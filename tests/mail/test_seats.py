"""Press, draws, addresses, replacements, observers and the built-in opponent."""

import pytest

from pbem.referee import library
from tests.mail.support import block, files, prose, reply, text
from tests.support import run


def test_press_and_resignation(office):
    office.start()
    office.say("us", "press Good luck!")
    assert "US says: Good luck!" in text(office.latest["soviet"])
    news = office.say("soviet", "resign")
    assert ["game over" in message["Subject"] for message in news] == [True, True]
    assert office.game().match.ledger.ending.winner == "us"


def test_a_draw_takes_both_sides_and_lapses_when_declined(office):
    office.start(scenario="sixth-fleet/4")
    office.say("us", "draw")
    office.say("us", "draw")
    assert "US offers a draw" in text(office.latest["soviet"])
    office.say("soviet", "pass")
    office.say("soviet", "draw")
    office.say("soviet", "draw off")
    office.say("us", "draw")
    assert not office.game().match.over
    office.say("soviet", "draw")
    assert office.game().match.over
    assert office.game().match.ledger.ending.winner is None
    assert office.game().verify().ok


def test_the_line_address_alone_revokes_the_key(office):
    office.start()
    old = office.latest["us"]
    office.say("us", "address")
    fresh = office.latest["us"]
    office.post(reply(old, block("press Hello")))
    assert office.outcome == "refused: no valid reply key"
    office.post(reply(fresh, block("resign")))
    assert office.game().match.over


def test_a_replacement_catches_up_and_plays_on(office):
    office.start(options=["logistics"])
    office.say("us", "press An early word")
    office.move()
    office.move()
    side = office.owing()
    old = office.latest[side]
    assert run(office.home, "replace", "med", f"{side}=new@example.net").exit_code == 0
    office.news()
    welcome = office.latest["new"]
    assert "You have taken over" in text(welcome)
    assert "An early word" in files(welcome)["story.txt"]
    assert any(name.endswith(".pdf") for name in files(welcome))
    assert office.post(reply(old, block("resign"))) == []
    office.say("new", "pass")
    assert office.outcome == "accepted"


def test_people_can_share_a_seat(office):
    office.start(players={"us": "ann@example.org,Bob@example.org", "soviet": "soviet@example.org"})
    for sender in ("Ann <ANN@example.org>", "bob@example.org"):
        office.post(reply(office.latest["ann"], block("press hi"), From=sender))
    assert len(office.sealed()) == 2
    assert office.latest["ann"] is office.latest["Bob"]


def test_a_built_in_opponent_and_an_observer(office):
    office.start(players={"us": "us@example.org", "soviet": "built-in"})
    run(office.home, "watch", "med", "fan@example.net")
    news = office.news() + office.say("us", "standing all auto  # my secret")
    office.say("fan", "resign")
    while not office.game().match.over:
        assert list(office.game().match.ledger.waiting) == ["us"]
        news += office.move()
    assert {message["To"] for message in news} == {"us@example.org", "fan@example.net"}
    watched = [message for message in news if message["To"] == "fan@example.net"]
    assert 2 < len(watched) <= office.game().match.turn + 1
    assert "The game is over" in text(watched[-1])
    whole = " ".join(map(prose, watched))
    assert all(f"Roll {n + 1}," in whole for n in range(office.game().match.ledger.rolls))
    assert "my secret" not in whole
    assert office.game().match.ledger.ending.topic == "game.ended/1"


def test_an_observer_can_leave(office):
    office.start()
    run(office.home, "watch", "med", "fan@example.net")
    office.news()
    office.say("fan", "unwatch")
    assert "Nobody" in run(office.home, "watch", "med").output


@pytest.mark.soak
@pytest.mark.parametrize("title", library.titles())
@pytest.mark.pictures
def test_every_game_can_be_played_by_mail(office, title):
    office.start(scenario=next(id for id in library.scenario_ids() if id.startswith(title)))
    for _ in range(3):
        if not office.game().match.over:
            office.move()
    assert not office.host.store.letters()
    assert "host" not in office.latest


@pytest.mark.parametrize(
    "typed", ["us=a@x.org, b@x.org", "us = a@x.org,b@x.org", "us a@x.org, b@x.org"]
)
def test_a_shared_seat_as_a_shell_splits_it(office, typed):
    office.start()
    assert run(office.home, "replace", "med", *typed.split()).exit_code == 0
    assert office.game().keys.seats["us"].addresses == ["a@x.org", "b@x.org"]


def test_a_built_in_opponent_accepts_a_ruling_at_once(office):
    office.start(players={"us": "us@example.org", "soviet": "built-in"})
    office.say("us", "amend Kirov defense 9 because it is printed so", "pass")
    assert office.outcome == "refused: faulty orders"
    (report,) = office.say("us", "amend Kirov defense 9 because it is printed so")
    assert "Ruling by US alone: amend units SO Kirov CG defense to 9" in prose(report)
    assert "built-in player accepts" in prose(report) and "awaits an answer" not in prose(report)
    office.move()
    office.say("us", "rule rewind to roll 1 because I misread the map")
    office.say("us", "resign")
    assert len(office.game().match.ledger.rulings) == 2
    assert set(office.game().verify().levels.values()) == {"passed"}


def test_a_proposal_left_to_a_seat_that_the_built_in_player_took_can_be_settled(office):
    office.start()
    office.say("us", "amend Kirov defense 9 because it is printed so")
    office.say("soviet", "replace built-in")
    office.say("us", "rule accept")
    assert office.game().match.ledger.rulings and office.game().verify().ok


def test_a_proposal_cannot_be_swapped_while_its_acceptance_is_in_the_post(office):
    office.start()
    office.say("us", "amend Kirov defense 7 because it is printed so")
    acceptance = reply(office.latest["soviet"], block("rule accept"))
    office.say("us", "rule correct Kirov sunk because I say so")
    (refusal,) = office.post(acceptance)
    assert "correct Kirov sunk" in prose(refusal) and office.outcome == "refused: out of date"
    assert not office.game().match.ledger.rulings
