"""Whom the club's refusals apply to, and the neighbour that each lets by."""

import pytest

from pbem import Host
from pbem.core.words import Words
from pbem.referee.club import challenges, members, terms
from pbem.referee.club import events as c
from pbem.referee.club.record import Club
from pbem.referee.club.requests import are_for_the_club
from tests.audit.test_whose_limits import refusal

TERMS = c.Terms("sixth-fleet", table=True)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("home"), create=True) as host:
        yield host


@pytest.fixture
def club(host):
    """Nothing is committed. Dee has not answered the welcome."""
    club = Club(host)
    for name in ("ann", "bob", "cy", "dee"):
        club.record(c.Enrolled(name, f"{name}@example.org", name != "dee"))
    return club


def note(club, game, players, result=""):
    seats = dict(zip(("us", "soviet"), players.split(), strict=False))
    club.record(c.Paired(game, seats, TERMS))
    club.record(c.Noted(game, "sixth-fleet", seats, True, result))


@pytest.mark.parametrize(
    ("players", "result", "cause"),
    [
        ("ann bob", "none", ""),
        ("bob ann", "drawn", ""),
        ("ann bob", "", "is not over"),
        ("ann", "won", "no opponent"),
        ("ann ann", "won", "no opponent"),
        ("bob cy", "won", "no such game"),
    ],
)
def test_a_rematch_needs_an_ended_game_and_an_opponent(club, players, result, cause):
    note(club, "g", players, result)
    with refusal(cause):
        challenges.rematch(club, "ann", "G")


@pytest.mark.parametrize(
    ("to", "answer", "by", "cause"),
    [
        ("bob", challenges.accept, "cy", "not for you"),
        ("bob", challenges.accept, "ann", "not for you"),
        ("", challenges.accept, "cy", ""),
        ("", challenges.accept, "dee", "not yet answered"),
        ("", challenges.decline, "ann", ""),
        ("bob", challenges.decline, "bob", ""),
    ],
)
def test_who_may_answer_a_challenge(club, to, answer, by, cause):
    club.record(c.Challenged(1, "ann", to, "us", TERMS, club.host.now()))
    with refusal(cause):
        answer(club, by, 1)


@pytest.mark.parametrize(
    ("to", "cause"), [("dee", "not yet answered"), ("built-in-easy", "cannot see your table")]
)
def test_who_cannot_be_challenged(club, to, cause):
    with refusal(cause):
        challenges.challenge(club, "ann", Words(f"{to} sixth-fleet table as us"))


def test_challenges_to_a_member_do_not_count_as_that_member_s(club, monkeypatch):
    monkeypatch.setattr(challenges, "MOST_OPEN", 1)
    for by, to, cause in [
        ("ann", "bob", ""),
        ("bob", "cy", ""),
        ("ann", "cy", "1 challenges open"),
    ]:
        with refusal(cause):
            challenges.challenge(club, by, Words(f"{to} sixth-fleet table as us"))


@pytest.mark.parametrize("players", [{"us": "ann", "soviet": "cy"}, {"us": "cy", "soviet": "ann"}])
def test_a_member_s_running_games_are_limited_in_either_seat(club, monkeypatch, players):
    monkeypatch.setattr(challenges, "MOST_RUNNING", 2)
    note(club, "over", "ann bob", "won")
    note(club, "first", "ann bob")
    note(club, challenges.pair(club, "g", players, TERMS), "ann bob")
    with refusal("ann already has 2 games"):
        challenges.pair(club, "g", players, TERMS)


@pytest.mark.parametrize("name", ["ann", "bob", "eve"])
def test_an_address_belongs_to_one_member_once(club, name):
    with refusal("already ann's"):
        members.enrol(club, name, "Ann@example.org")


def test_an_address_asks_to_join_once_and_only_that_one_is_answered(club):
    club.length = 1
    assert [members.ask_to_join(club, name, "eve@example.org") for name in "ab"] == [True, False]
    with refusal("has not asked to join"):
        members.reject(club, "fay@example.org")
    with refusal("already a member Bob"):
        members.approve(club, "eve@example.org", "Bob")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sixth-fleet table table", "`table` is given twice"),
        ("sixth-fleet table allowance off", "not a length of time"),
        ("sixth-fleet table grace none", "not a length of time"),
        ("sixth-fleet table silence built-in", ""),
        ("sixth-fleet table as us soviet", "no side 'us soviet'"),
    ],
)
def test_each_term_takes_only_its_own_words(host, line, cause):
    with refusal(cause):
        terms.read(host, Words(line))


def test_a_scenario_that_is_spelt_like_another_needs_its_exact_name(monkeypatch):
    monkeypatch.setattr(terms.library, "scenario_ids", lambda: ["x/a-b", "x-a/b"])
    assert terms._scenario_id(["x-a/b"], [], table=False) == "x-a/b"
    with refusal("there is no scenario"):
        terms._scenario_id(["x", "a", "b"], [], table=False)


@pytest.mark.parametrize(
    ("lines", "theirs"),
    [
        (["Accept 1 # gladly", "", "decline 2", "my paper a4", "my timezone UTC", "games"], True),
        (["games", "pass"], False),
        (["accept"], False),
        (["decline escort"], False),
        (["accept 1 hit"], False),
        (["my move"], False),
        (["# games"], False),
    ],
)
def test_a_block_is_the_club_s_only_if_no_line_could_be_a_game_s(lines, theirs):
    assert are_for_the_club(lines) == theirs
