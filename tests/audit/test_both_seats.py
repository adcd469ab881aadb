"""Someone who began a table game in every seat can check all the orders that they gave."""

from unittest.mock import patch

import pytest
from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.log.chain import hidden
from pbem.core.log.match import Match
from pbem.mail import saved
from pbem.referee import audit
from tests.audit.postbag import mail_to, send


@pytest.fixture
def game(host):
    players = dict.fromkeys(("us", "soviet"), "ann@example.org")
    return host.new("med", "sixth-fleet/3", players, table=True)


def say(host, side, orders):
    *_, last = (raw for raw in mail_to(host, "ann") if f"pbem.med.{side}.".encode() in raw)
    assert send(host, "ann", orders, last, keep=host.home / "kept") == "accepted"


def verified(host, copy):
    for number, raw in enumerate(mail_to(host, "ann")):
        (host.home / "kept" / f"{number}.eml").write_bytes(raw)
    return audit.verify(copy, mail=saved.read([host.home / "kept"], "med"))


def hand_on(host):
    say(host, "soviet", "replace bob@example.org")
    assert send(host, "bob", "status") == "accepted"
    assert send(host, "bob", "secret by sea") == "accepted"


def test_the_orders_of_both_sides_are_held_against_the_mail(host, game):
    say(host, "us", "pass")
    say(host, "soviet", "roll d6 for luck")
    verdict = verified(host, audit.read(game.export("us")))
    assert verdict.ok and verdict.matched == 2
    assert b"orders.sealed" not in game.export()


@pytest.mark.parametrize("handed_on", [False, True])
def test_the_host_cannot_change_an_order_and_hide_it(host, game, handed_on):
    def forge(match, event, append=Match.append):
        append(match, replace(event, text="pass") if isinstance(event, e.OrdersSealed) else event)

    say(host, "us", "pass")
    with patch.object(Match, "append", forge):
        say(host, "soviet", "roll d6 for luck")
    if handed_on:
        hand_on(host)
    copy = audit.read(game.export("us"))
    assert verified(host, copy).outcome == "failed"
    copy.records = [
        record if game.match.shows(event, "us") else hidden(record)
        for record, event in zip(game.records(), game.match.events, strict=True)
    ]
    assert verified(host, copy).outcome == "unchecked"


def test_a_seat_that_is_handed_on_keeps_its_secrets_and_the_game_verifies(host, game):
    say(host, "us", "note all quiet # by land")
    say(host, "soviet", "roll d6 for luck")
    hand_on(host)
    verdict = verified(host, audit.read(game.export("us")))
    assert verdict.ok and verdict.matched == 3
    assert b"by sea" not in game.export("us")
    assert b'"orders.sealed/1","data":{"side":"us"' not in game.export("soviet")
