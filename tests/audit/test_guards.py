"""One test for each guard that nothing else would miss."""

import pytest
from msgspec.structs import replace

from pbem import Refused
from pbem.core import events as e
from pbem.referee import audit, seals
from pbem.referee.decide.inputs import Orders
from pbem.referee.transaction import Overtaken, transact
from tests.audit.forgery import first, verdict_on, with_event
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
