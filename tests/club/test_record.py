"""The club's rules, tried on its record with no mail sent."""

from datetime import timedelta

import pytest

from pbem.core.errors import Illegal, OrderError, Refused
from pbem.core.words import Words
from pbem.referee.club import challenges, games, letters, members, terms
from pbem.referee.club import events as c
from pbem.referee.club.record import Club, change, history
from pbem.referee.club.requests import REQUESTS, Request
from pbem.referee.club.standings import standings
from pbem.referee.keys import MOST_SHARING
from pbem.store.store import Unavailable
from tests.support import run

TABLE = "sixth-fleet table as us"
SOLO = "spruance-leader/north-atlantic-short"
SECOND = timedelta(seconds=1)


@pytest.fixture
def host(office):
    for name in ("ann", "bob", "cy"):
        do(office.host, members.enrol, name, f"{name}@example.org")
    return office.host


def do(host, act, *values):
    return change(host, lambda club: act(club, *values))


def ask(host, name, line):
    words, mark = Words(line), f"line {len(history(host))} {line}"
    return REQUESTS[words.next("a word")](Request(host, Club(host).member(name), words, mark, 0))


def told(host, word):
    """The seats whose waiting letters have the word in their topic."""
    return [letter.side for _, letter in host.store.letters() if word in letter.topic]


def begin(host):
    ask(host, "ann", f"challenge bob {TABLE}")
    ask(host, "bob", "accept 1")
    games.tend(host)
    return host.open("ann-bob-1")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"challenge bob {SOLO}", "for one player"),
        (f"challenge anyone {SOLO}", "for one player"),
        (f"challenge built-in {TABLE}", "cannot see your table"),
        (f"challenge ann {TABLE}", "cannot challenge yourself"),
        (f"challenge bop {TABLE}", "no member 'bop'"),
        ("challenge bob sixth-fleet table", "say which side"),
        (f"challenge bob {TABLE} between ann cy", "only for a tournament"),
        ("challenge bob sixth-fleet table as swiss", "has no side 'swiss'"),
        (f"challenge bob {TABLE} as soviet", "`as` is given twice"),
        ("challenge bob sixth-fleet as us", "no scenario"),
        (f"challenge bob {TABLE} silence sulk", "sulk"),
        (f"challenge bob {TABLE} grace off", "off"),
        (f"challenge bob {TABLE} deadline none", "none"),
        ("accept", "which challenge?"),
        ("accept 1", "challenge 1 is not open"),
        ("decline 1 please", "please"),
        ("rematch", "no such game"),
        ("watch med", "no member plays a game 'med'"),
        ("standings chess", "no title or tournament 'chess'"),
        ("games now", "now"),
        ("my paper a3", "a3"),
        ("my paper letter please", "please"),
    ],
)
def test_a_faulty_line_names_its_cause_and_records_nothing(host, line, cause):
    before = history(host)
    with pytest.raises(OrderError, match=cause):
        ask(host, "ann", line)
    assert history(host) == before


@pytest.mark.parametrize("control", ["deadline off", "allowance none", "silence forfeit"])
def test_terms_that_are_no_span_of_time(host, control):
    assert terms.read(host, Words(f"{TABLE} {control}")).terms.controls == (control,)


def test_a_challenge_stands_for_14_days(office, host):
    for _ in range(2):
        ask(host, "ann", f"challenge bob {TABLE}")
    office.now += timedelta(days=14)
    do(host, challenges.lapse)
    assert "Challenge 1 is off" in ask(host, "bob", "decline 1")
    office.now += SECOND
    with pytest.raises(Illegal, match="has lapsed"):
        ask(host, "bob", "accept 2")
    ask(host, "cy", f"challenge bob {TABLE}")
    assert [*Club(host).board.challenges] == [3] and told(host, "lapsed") == ["m0-ann"]


def test_each_member_has_five_open_challenges_and_ten_in_a_day(office, host):
    for number in range(1, 11):
        ask(host, "ann", f"challenge anyone {TABLE}")
        if number <= 5:
            ask(host, "ann", f"decline {number}")
    assert not told(host, "is off")
    ask(host, "bob", f"challenge anyone {TABLE}")
    office.now += timedelta(days=1) - SECOND
    with pytest.raises(Illegal, match="10 challenges in a day"):
        ask(host, "ann", f"challenge anyone {TABLE}")
    office.now += SECOND
    with pytest.raises(Illegal, match="5 challenges open"):
        ask(host, "ann", f"challenge anyone {TABLE}")


def test_a_member_sees_only_the_challenges_that_concern_them(host):
    ask(host, "ann", f"challenge bob {TABLE}")
    seen = ["Challenge 1" in ask(host, name, "games") for name in ("ann", "bob", "cy")]
    assert seen == [True, True, False]
    ask(host, "ann", "decline 1")
    assert told(host, "is off") == ["m0-bob"]


def test_the_lists(host):
    assert ask(host, "cy", "members") == "ann, bob, cy"
    assert "sixth-fleet/3: " in ask(host, "cy", "scenarios")
    assert ask(host, "cy", "ladder").split()[-5:] == ["cy", "0", "0", "0", "3"]
    assert ask(host, "cy", "away 3 days") == "You have no game under way."
    assert "bob: bob@example.org\n" in run(host.home, "club", "members").stdout


@pytest.mark.parametrize("name", ["anyone", "built-in", "1st", "a.b", "a" * 16, ""])
def test_a_name_that_a_member_cannot_have(host, name):
    with pytest.raises(OrderError, match="cannot be a name"):
        do(host, members.enrol, name, "new@example.org")
    assert members.checked_name("A" * 15) == "a" * 15


def test_a_member_s_addresses_are_limited_and_bring_no_second_welcome(host):
    for n in range(1, MOST_SHARING):
        do(host, members.enrol, "ann", f"Ann{n}@example.org", False)
    with pytest.raises(Illegal, match=f"can have {MOST_SHARING} addresses"):
        do(host, members.enrol, "ann", "last@example.org")
    ann = Club(host).at("ANN1@example.org")
    assert ann.confirmed and ann.addresses[0] == "ann@example.org"
    assert told(host, "welcome") == ["m0-ann", "m0-bob", "m0-cy"]


@pytest.mark.parametrize(
    ("typed", "name"), [("9Dee.Lee", "deelee"), ("42", "newcomer"), ("d" * 20, "d" * 15)]
)
def test_the_name_that_is_proposed_for_a_stranger(host, typed, name):
    assert do(host, members.ask_to_join, typed, "dee@example.org")
    assert Club(host).board.requests["dee@example.org"].name == name


def test_twenty_requests_wait_for_30_days(office, host):
    def asks(who):
        return do(host, members.ask_to_join, who, f"{who}@example.org")

    assert not asks("ann")
    assert [asks(f"s{n}") for n in range(21)] == [True] * 20 + [False]
    office.now += timedelta(days=30)
    assert not asks("dee")
    office.now += SECOND
    assert asks("dee") and [*Club(host).board.requests] == ["dee@example.org"]


def test_a_request_in_a_member_s_name_does_not_get_that_member_s_games(host):
    do(host, members.ask_to_join, "ann", "other@example.org")
    with pytest.raises(Illegal, match="already a member ann"):
        do(host, members.approve, "other@example.org")
    do(host, members.reject, "Other@example.org")
    assert not Club(host).board.requests and not Club(host).at("other@example.org")


def test_a_round_robin_takes_each_member_who_has_answered_once(host):
    do(host, members.enrol, "dee", "dee@example.org", False)
    for line, cause in [(SOLO, "two sides"), ("sixth-fleet table between ann dee", "not yet")]:
        with pytest.raises(Illegal, match=cause):
            do(host, challenges.tournament, Words(f"cup {line}"))
    assert "The 6 games" in do(host, challenges.tournament, Words("cup sixth-fleet table"))
    line = Words("plate sixth-fleet table between ann bob ann")
    assert "The 2 games" in do(host, challenges.tournament, line)


def test_a_pairing_does_not_take_the_name_of_the_host_s_own_game(host):
    players = {"us": "x@example.org", "soviet": "y@example.org"}
    games.note(host.new("ann-bob-1", "sixth-fleet", players, table=True))
    assert not Club(host).noted("ann-bob-1")
    ask(host, "ann", f"challenge bob {TABLE}")
    assert "ann-bob-2 begins" in ask(host, "bob", "accept 1")


@pytest.mark.parametrize(("fault", "kept"), [(Refused, False), (Unavailable, True)])
def test_a_game_that_cannot_begin_is_called_off_but_waits_out_an_outage(
    host, monkeypatch, fault, kept
):
    def fail(*_):
        raise fault("its pack is gone")

    do(host, challenges.pair, "x", {"us": "ann", "soviet": "built-in"}, c.Terms("sixth-fleet/3"))
    monkeypatch.setattr(terms, "begin", fail)
    if kept:
        with pytest.raises(Unavailable):
            games.tend(host)
    else:
        games.tend(host)
    assert bool(Club(host).board.due) == kept
    assert told(host, "cannot begin") == ([] if kept else ["m0-ann"])


@pytest.mark.parametrize(
    ("controls", "result", "winner", "grounds"),
    [
        (["end"], "none", "", ()),
        (["forfeit soviet"], "won", "ann", ("a forfeit",)),
        (
            ["replace us cy@example.org", "forfeit soviet"],
            "won",
            "cy",
            ("a forfeit", "a replacement"),
        ),
    ],
)
def test_how_a_game_ended_is_noted(host, controls, result, winner, grounds):
    game = begin(host)
    for line in controls:
        game.arrange([line])
    games.note(game)
    club = Club(host)
    noted = club.noted(game.name)
    assert (noted.result, noted.winner, noted.rests_on) == (result, winner, grounds)
    assert not club.member("ann").running
    assert club.member("ann").latest == ("" if winner == "cy" else game.name)
    games.note(game)
    assert Club(host).length == club.length


@pytest.mark.parametrize(
    ("soviet", "seed", "counts"),
    [("bob", None, True), ("bob", 1, False), ("ann", None, False), ("stranger", None, False)],
)
def test_a_game_counts_between_two_members_with_secret_dice(host, soviet, seed, counts):
    players = {"us": "ann@example.org", "soviet": f"{soviet}@example.org"}
    games.note(host.new("g", "sixth-fleet", players, table=True, seed=seed))
    assert Club(host).noted("g").counts == counts


def result(game, winner, loser, how="won", counts=True):
    return c.Noted(game, "sixth-fleet", {"us": winner, "soviet": loser}, counts, how, winner)


@pytest.mark.parametrize(
    ("noted", "table"),
    [
        ([result("a", "cy", "ann", counts=False)], "ann 1, bob 2, cy 3"),
        ([result("a", "ann", "cy")], "ann 1, bob 2, cy 3"),
        ([result("a", "cy", "bob")], "cy 2, ann 1, bob 3"),
        ([result("a", "cy", "ann")], "cy 1, bob 3, ann 2"),
        ([result("a", "cy", "bob", "drawn")], "bob 2, cy 3, ann 1"),
        (
            [result("a", "cy", "ann", ""), result("b", "bob", "ann"), result("a", "cy", "ann")],
            "bob 1, cy 2, ann 3",
        ),
    ],
)
def test_points_and_then_losses_give_the_place_and_a_win_takes_the_loser_s_rung(host, noted, table):
    for event in noted:
        do(host, Club.record, event)
    assert ", ".join(f"{row.name} {row.rung}" for row in standings(host)) == table


def test_two_draws_are_worth_a_win(host):
    for event in (result("a", "cy", "bob", "drawn"), result("b", "cy", "ann", "drawn")):
        do(host, Club.record, event)
    assert [row.points for row in standings(host, "Sixth-Fleet")] == [1, 0.5, 0.5]


def test_a_change_counts_once_and_is_tried_again_if_another_comes_first(host):
    def prefer(club):
        club.record(c.Preferred("ann", "paper", "letter"))

    def overtaken(club):
        prefer(club)
        if rivals:
            do(host, members.enrol, name := rivals.pop(), f"{name}@example.org")

    rivals = ["dee"]
    change(host, overtaken, "a mark")
    assert Club(host).find("dee") and Club(host).member("ann").preferences == {"paper": "letter"}
    with pytest.raises(Illegal, match="already been done"):
        change(host, prefer, "a mark")
    rivals = [f"m{n}" for n in range(8)]
    with pytest.raises(Unavailable, match="busy"):
        change(host, overtaken)


def test_a_member_s_secret_outlasts_a_new_address_and_a_stranger_has_none(host):
    keys = letters.keys_of(host, "m0-ann")
    do(host, members.enrol, "ann", "work@example.org")
    assert letters.keys_of(host, "m0-ann") == keys
    assert letters.keys_of(host, "m0-dee") is None


def test_the_built_in_seat_of_a_solitaire_table_game_needs_no_sight_of_the_table(host):
    assert "begins" in ask(host, "ann", "challenge built-in spruance-leader table")


def test_a_pairing_that_another_process_has_begun_is_noted_and_not_called_off(host, monkeypatch):
    def lose_the_race(*arguments):
        real(*arguments)
        raise Refused("there is already a game")

    real = terms.begin
    monkeypatch.setattr(terms, "begin", lose_the_race)
    assert Club(host).noted(begin(host).name)
    assert not told(host, "cannot begin")


def test_a_game_that_cannot_begin_is_called_off_once_by_two_processes(host, monkeypatch):
    def fail_after_the_other_process(*_):
        if others:
            others.pop()(host)
        raise Refused("its pack is gone")

    others = [games.tend]
    do(host, challenges.pair, "x", {"us": "ann", "soviet": "built-in"}, c.Terms("sixth-fleet/3"))
    monkeypatch.setattr(terms, "begin", fail_after_the_other_process)
    games.tend(host)
    assert told(host, "cannot begin") == ["m0-ann"]


def test_a_game_whose_members_have_all_been_replaced_leaves_their_lists(host):
    game = begin(host)
    game.arrange(["replace us x@example.org", "replace soviet y@example.org"])
    games.note(game)
    assert Club(host).member("ann").running == []


def test_there_is_no_rematch_of_a_game_that_the_host_began_by_hand(host):
    players = {"us": "ann@example.org", "soviet": "bob@example.org"}
    game = host.new("own", "sixth-fleet", players, table=True)
    game.arrange(["forfeit us"])
    games.note(game)
    with pytest.raises(Illegal, match="no such game"):
        ask(host, "ann", "rematch own")


def test_there_is_no_rematch_of_a_game_that_has_not_begun(host):
    ask(host, "ann", f"challenge bob {TABLE}")
    ask(host, "bob", "accept 1")
    with pytest.raises(Illegal, match="no such game"):
        ask(host, "ann", "rematch ann-bob-1")


def test_a_host_with_no_club_takes_no_request_to_join(office):
    assert not do(office.host, members.ask_to_join, "dee", "dee@example.org")
    assert not history(office.host)


def test_the_host_may_give_a_newcomer_another_name(host):
    do(host, members.ask_to_join, "ann", "other@example.org")
    do(host, members.approve, "other@example.org", "annie")
    assert Club(host).at("other@example.org").name == "annie"


def test_a_member_is_confirmed_once(host):
    before = history(host)
    do(host, members.confirm, "ann")
    assert history(host) == before
