"""One test for each guard that nothing else would miss."""

import pytest
from msgspec.structs import replace

from pbem import Host, Refused
from pbem.core import events as e
from pbem.core.errors import OrderError
from pbem.referee import audit, seals
from pbem.referee.audit import chain
from pbem.referee.audit.verdict import Fault
from pbem.referee.decide.inputs import Arrive, Orders
from pbem.referee.transaction import Overtaken, transact
from tests.audit.conftest import DUEL
from tests.audit.forgery import first, resigned, verdict_on, with_event
from tests.audit.postbag import mail_to, send
from tests.support import start


def test_a_log_sealed_with_another_key_fails(duel):
    game = duel()
    copy = audit.read(game.export())
    copy.header.seal = str(seals.sign(bytes(32), len(copy.records), copy.records[-1].head))
    assert "not signed with the host's key" in audit.verify(copy).first_fault.why


def test_a_ruling_that_one_side_made_for_both_fails(duel):
    game = duel()
    game.submit("us", "rule correct Kirov damaged because she was hit")
    game.submit("soviet", "rule accept")
    number, ruled = first(game, e.Ruled)
    fault = verdict_on(game, with_event(game, number, replace(ruled, by=("us",)))).first_fault
    assert (fault.event, fault.why) == (number, "not every side agreed to this ruling")


def test_a_side_cannot_accept_its_own_proposal(duel):
    game = duel()
    game.submit("us", "rule correct Kirov sunk because I say so")
    with pytest.raises(Refused, match="the other side has to accept"):
        game.submit("us", "rule accept")


def test_a_word_cannot_be_exchanged_once_it_is_given(host):
    game = start(host)
    game.submit("us", "pass\nword first")
    game.submit("us", "mission P3 recon CM\nword second")
    assert game.match.ledger.words == {"us": "first"}
    number, again = first(game, e.OrdersArrived, lambda arrival: not arrival.word)
    verdict = verdict_on(game, with_event(game, number, replace(again, word="second")))
    assert verdict.faults["dice"].event == number
    assert "cannot be exchanged" in verdict.faults["dice"].why


def test_orders_under_a_key_that_has_just_been_changed_are_refused(host):
    game = start(host)
    in_the_post = Orders("us", "resign", report=1, code=game.keys.code("us", 1))
    game.arrange(["address us"])
    with pytest.raises(Refused, match="just been changed"):
        transact(game, in_the_post)
    assert not game.match.over


def test_an_input_for_a_game_that_has_moved_on_is_dropped(host):
    game = start(host)
    length = len(game.match.events)
    game.submit("us", "press Hello")
    with pytest.raises(Overtaken):
        transact(game, Orders("soviet", "pass"), length=length)


def test_a_game_that_has_not_left_cannot_arrive_and_get_new_dice(host):
    game = start(host, DUEL)
    with pytest.raises(Refused, match="hosted elsewhere"):
        transact(game, Arrive())
    assert game.match.ledger.chains == 1


def test_a_game_of_a_newer_referee_is_not_played_on(host, monkeypatch):
    game = start(host, DUEL)
    monkeypatch.setattr(e, "REFEREE", e.REFEREE - 1)
    with pytest.raises(Refused, match="played with a newer pbem"):
        game.submit("us", "pass")


def test_every_character_of_a_reply_key_counts(host):
    game = start(host, name="med", mail=True)
    (report,) = mail_to(host, "us")
    secret = report.partition(b"pbem.med.us.1.")[2][:20]
    for at in range(20):
        wrong = secret[:at] + (b"1" if secret[at : at + 1] == b"0" else b"0") + secret[at + 1 :]
        head, blank, _ = report.replace(secret, wrong).partition(b"\r\n\r\n")
        bare = head.replace(b"multipart/", b"text/plain; x=") + blank
        assert send(host, "us", "resign", bare) == "refused: no valid reply key"
    assert not game.match.over
    assert send(host, "us", "resign", report) == "accepted"


def test_a_log_that_creates_its_game_twice_or_never_fails(host):
    game = start(host, DUEL)
    created, *rest = game.match.events
    twice = verdict_on(game, [created, created, *rest]).first_fault
    assert (twice.event, twice.why) == (2, "a game is created once, by its first event")
    with pytest.raises(Fault, match="created once"):
        list(chain.linked(audit.read(resigned(game, [e.Press("us", "Hello")]))))


@pytest.mark.parametrize("lie", [{"game": "another"}, {"events": 1}])
def test_a_header_that_disagrees_with_its_log_fails(host, lie):
    copy = audit.read(start(host, DUEL).export())
    copy.header = replace(copy.header, **lie)
    assert "another game or length" in audit.verify(copy).first_fault.why


def test_a_log_with_too_many_rulings_is_refused(duel, monkeypatch):
    game = duel()
    game.rule("correct Kirov damaged because she was hit")
    monkeypatch.setattr(chain, "MOST_RULINGS", 1)
    assert game.verify().ok
    game.rule("correct Deyo damaged because so was she")
    with pytest.raises(Refused, match="limit of 1 rulings"):
        audit.verify(audit.read(game.export()))


@pytest.mark.parametrize("name", ["a/../b", "a b", "a~2", "a\n", "-a", "", "a" * 41])
def test_the_whole_of_a_game_s_name_is_checked(host, name):
    with pytest.raises(Refused, match="cannot name a game"):
        host.new(name, DUEL, {"us": "a@example.org", "soviet": "b@example.org"})


@pytest.mark.parametrize("sides", ["us", "us french", "us US", "us soviet US", "us soviet french"])
def test_each_side_has_one_player_and_nobody_else_has_a_seat(host, sides):
    with pytest.raises(Refused, match="one player for each of"):
        host.new("g", DUEL, {side: f"p{n}@example.org" for n, side in enumerate(sides.split())})
    assert not host.games()


def test_the_built_in_player_cannot_sit_at_a_table(host):
    with pytest.raises(Refused, match="cannot see your table"):
        host.new("g", "sixth-fleet", {"us": "a@example.org", "soviet": "built-in"}, table=True)


def test_only_a_practice_game_gives_up_its_name(host):
    start(host, DUEL, "real", seed=None)
    with pytest.raises(Refused, match="already a game 'real'"):
        start(host, DUEL, "real", supersede=True)


def test_a_forged_log_is_not_imported(host, tmp_path):
    game = start(host, DUEL)
    forged = resigned(game, [*game.match.events, e.Press("us", "I give up")])
    with Host(tmp_path / "other", create=True) as other, pytest.raises(Refused, match="log fails"):
        other.adopt(forged)


@pytest.mark.parametrize(
    ("control", "cause"),
    [
        ("silence built-in", "cannot move for the other side"),
        ("replace soviet built-in", "cannot move for the other side"),
        ("silence forfeit", "cannot end the game"),
        ("forfeit soviet", "cannot end the game"),
        ("end", "cannot end the game"),
    ],
)
def test_a_playing_host_cannot_arrange_its_opponent_s_defeat(host, control, cause):
    with pytest.raises(OrderError, match=cause):
        start(host, DUEL, host_plays="us").arrange([control])


@pytest.mark.parametrize(
    ("soviet", "terms", "cause"),
    [
        ("b@example.org", {"host_plays": "allies"}, "the host cannot play 'allies'"),
        ("built-in", {"host_plays": "us"}, "cannot guard the dice"),
        ("b@example.org", {"dice_from": "drand"}, "only for a host who plays"),
        ("b@example.org", {"host_plays": "us", "dice_from": "a hat"}, "can come from drand"),
    ],
)
def test_a_playing_host_needs_a_seat_and_a_guard_for_the_dice(host, soviet, terms, cause):
    with pytest.raises(Refused, match=cause):
        host.new("g", DUEL, {"us": "a@example.org", "soviet": soviet}, **terms)
