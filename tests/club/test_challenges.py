"""Who may answer a challenge or ask for a rematch, and how many games can be arranged."""

import pytest

from pbem.core.errors import Illegal
from pbem.core.words import Words
from pbem.referee.club import challenges
from pbem.referee.club.record import Club, change
from tests.club.test_club import CHALLENGE, begun
from tests.mail.support import prose


def test_only_a_player_of_a_finished_game_gets_a_rematch(club):
    game = begun(club)
    club.say("ann", f"rematch {game.name}")
    assert "is not over" in prose(club.latest["ann"])
    club.say("bob", "resign")
    club.say("cy", f"rematch {game.name}")
    assert "played no such game" in prose(club.latest["cy"])
    assert not Club(club.host).board.challenges


def test_a_challenge_is_answered_only_by_those_it_concerns(club):
    club.say("ann", CHALLENGE)
    club.say("ann", "challenge anyone sixth-fleet/3 as us")
    for who, line in (("ann", "accept 2"), ("cy", "decline 1"), ("cy", "decline 2")):
        club.say(who, line)
        assert "not for you" in prose(club.latest[who])
    assert len(Club(club.host).board.challenges) == 2


def test_a_member_s_games_and_a_round_robin_are_limited(club, monkeypatch):
    def hold(name, between):
        line = Words(f"{name} sixth-fleet table between {between}")
        return change(club.host, lambda record: challenges.tournament(record, line))

    monkeypatch.setattr(challenges, "LARGEST_TOURNAMENT", 2)
    for between in ("ann", "ann bob cy"):
        with pytest.raises(Illegal, match="2 to 2 members"):
            hold("cup", between)
    hold("cup", "ann bob")
    club.deliver()
    with pytest.raises(Illegal, match="already a tournament"):
        hold("cup", "ann cy")
    monkeypatch.setattr(challenges, "MOST_RUNNING", 2)
    with pytest.raises(Illegal, match="ann already has 2 games"):
        hold("plate", "ann cy")
