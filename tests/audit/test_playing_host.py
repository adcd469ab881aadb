import json
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from pbem import Host, Refused
from pbem.core import events as e
from pbem.core.log import dice
from pbem.mail import rounds
from pbem.referee import audit, drand
from pbem.referee.decide import playing_host
from pbem.referee.decide.decision import BEACON_NOTICE
from pbem.referee.decide.inputs import Orders
from pbem.referee.schedule import timers
from tests.audit.conftest import ATTACK, DUEL
from tests.audit.forgery import first, verdict_on, with_event
from tests.audit.in_memory import Game
from tests.audit.postbag import SETTINGS, latest, mail_to, send
from tests.support import SHARED, run, start

# Round 123 of quicknet, as published by the League of Entropy, and its time.
SIGNATURE = (
    "b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486"
    "d591aa9d43765482e26cd02df835d3546d23c4b13e0dfc92"
)
RANDOMNESS = "fb8f7bc29bf24db51871ec8c79f3a1e4bd0557bc0dfcee9ed1d924e69d1c60dc"
DUE = datetime.fromtimestamp(1692803733, UTC)

KIROV_ATTACKS = "segment surface\nactivate Kirov\nssm Deyo"


def opened(host, **more):
    """The host plays the US, and is to move."""
    game = start(host, DUEL, "duel", dice=[2], mail=True, host_plays="us", **more)
    game.submit("us", "pass")
    assert send(host, "soviet", "pass") == "accepted"
    assert game.match.ledger.waiting == {"us": "segment"}
    return game


def test_a_host_that_knows_its_seed_cannot_steer_a_die(host):
    game = opened(host)
    before = mail_to(host, "soviet")[-1]
    game.submit("us", f"{ATTACK}\nword a lucky one")
    assert game.match.ledger.waiting == {"soviet": "word"} and game.match.ledger.rolls == 1
    assert "dice wait for your reply" in latest(host, "soviet")

    # It knows the next key, yet every face is still open.
    key = bytes.fromhex(game.keys.link(1, 2, dice.LINKS))
    messages = [json.dumps(["duel", 3, f"<{n}@soviet.example>"]) for n in range(60)]
    assert {dice.face(key, message, 6, 1) for message in messages} == {1, 2, 3, 4, 5, 6}

    # Having read the reply in its inbox, it can neither change its orders nor spoil the word.
    sealed = mail_to(host, "soviet")[-1]
    for orders in ("withdraw", "word another", "standing all ask"):
        with pytest.raises(Refused, match="only when they are due"):
            game.submit("us", orders)
    game.submit("us", "press Take your time")
    assert send(host, "soviet", "pass", answering=before).startswith("refused")
    with pytest.raises(Refused, match="latest seal"):
        game.submit("soviet", "pass")
    assert send(host, "soviet", "pass", answering=sealed, id="<7@soviet.example>") == "accepted"
    roll = game.roll(3)
    assert roll.derivation.message == messages[7]
    assert roll.roll.value == dice.face(key, messages[7], 6, 1)
    assert game.verify().ok and game.verify().host == "plays"


def test_a_host_that_rolls_without_waiting_is_caught(host):
    game = opened(host)
    with patch("pbem.core.log.ledger.Ledger._forget_words"):
        game.submit("us", ATTACK)
    fault = game.verify().faults["dice"]
    assert fault.event == first(game, e.Rolled, lambda roll: roll.number == 2)[0]
    assert "did not wait for a word from soviet" in fault.why


def test_a_host_that_changes_sealed_orders_or_takes_an_old_word_is_caught(host):
    game = opened(host)
    game.submit("us", ATTACK)
    send(host, "soviet", "pass")
    number, word = first(game, e.OrdersArrived, lambda o: o.quoted > game.match.ledger.barrier)
    stale = verdict_on(game, with_event(game, number, replace(word, quoted=8))).first_fault
    assert stale.event == number and "does not quote" in stale.why
    with patch.object(playing_host, "admit", lambda *_: True):
        game.submit("us", "withdraw")
    assert "out of turn" in game.verify().first_fault.why


def test_the_host_seals_its_choice_first_and_none_can_be_sent_ahead_against_it(host):
    game = start(host, "sixth-fleet/3", mail=True, host_plays="us")
    assert game.match.ledger.waiting == {"us": "mission"}
    assert send(host, "soviet", "repeat mission none") == "accepted"
    assert "chooses first" in latest(host, "soviet")
    game.submit("us", game.suggest("us", strict=True))
    assert game.match.ledger.waiting == {"soviet": "mission"}
    assert not any(isinstance(event, e.Answered) for event in game.match.events)
    with pytest.raises(Refused, match="cannot change them"):
        game.submit("us", "mission none")
    send(host, "soviet", "mission none")
    assert first(game, e.Answered, lambda answer: answer.side == "soviet")


def test_the_host_cannot_see_act_or_rule_for_the_opponent_until_the_end(host, tmp_path):
    game, file = opened(host), tmp_path / "out"
    for command in (
        "status duel --as soviet",
        "log duel --as SOVIET",
        "report duel --as soviet",
        "suggest duel --as soviet",
        "submit duel --as soviet -",
        "check duel --as soviet -",
        "roll duel 1 --as soviet",
        "dispute duel --as soviet 1 because x",
        "rule duel --as soviet accept",
        "rule duel rewind roll 1 because x",
        "amend duel Deyo defense 19 because x",
        "autoplay duel",
        "autoplay duel --side soviet",
        "replace duel soviet me@example.org",
        "replace duel soviet built-in",
        f"export duel --as soviet -o {file}",
        f"export duel --move -o {file}",
        f"replay duel --as soviet -o {file}",
    ):
        result = run(host.home, *command.split(), input="pass")
        assert result.exit_code == 1 and "host plays" in result.stderr, (command, result.stderr)
    assert host.store.length("duel") == len(game.match.events)
    game.submit("us", "resign")
    assert run(host.home, "log", "duel", "--as", "soviet").exit_code == 0


def test_a_ruling_needs_both_players_and_its_dice_wait_for_a_new_word(host):
    game = opened(host)
    send(host, "soviet", "rule rewind to roll 1 because I sneezed")
    assert run(host.home, "rule", "duel", "--as", "us", "accept").exit_code == 0
    game.refresh()
    assert game.match.ledger.waiting == {"soviet": "word"} and game.verify().ok
    number, ruled = first(game, e.Ruled)
    for forged in (replace(ruled, by=()), replace(ruled, by=("us", "soviet"))):
        verdict = verdict_on(game, with_event(game, number, forged))
        assert verdict.first_fault.event == number


def test_a_player_at_the_host_s_address_is_taken_for_the_host(host):
    (host.home / "mail.toml").write_text('host = "Me@example.org"', "utf-8")
    for name, soviet, side in (("a", "you@example.org", "us"), ("b", "me@example.org", "")):
        players = ["--player", "us=me@example.org", "--player", f"soviet={soviet}"]
        run(host.home, "new", name, "--scenario", "sixth-fleet/3", *players)
        assert host.open(name).match.created.host_plays == side


@pytest.fixture
def relay(monkeypatch):
    """A drand relay on loopback. Its `answer` is a status and a body."""

    class Relay(BaseHTTPRequestHandler):
        answer, asked = (425, "Requested future beacon"), []

        def do_GET(self):
            self.asked.append(self.path)
            Relay.agent = self.headers["User-Agent"]
            self.send_response(self.answer[0])
            self.end_headers()
            self.wfile.write(json.dumps(self.answer[1]).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Relay) as server:
        monkeypatch.setenv("PBEM_DRAND", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield Relay
        server.shutdown()


@pytest.fixture
def waiting(tmp_path, relay):
    """The host's attack waits for round 123."""
    with Host(tmp_path / "home", create=True, clock=lambda: DUE - BEACON_NOTICE) as host:
        game = opened(host, dice_from="drand")
        game.submit("us", ATTACK)
        yield game


def test_dice_from_drand_cost_the_opponent_no_mail(waiting, relay):
    game, host = waiting, waiting.host
    assert "drand round 123, due at 2023-08-23 15:15:33 UTC" in latest(host, "soviet")
    assert not game.match.ledger.waiting and not relay.asked
    with pytest.raises(Refused, match="only when they are due"):
        game.submit("us", "withdraw")
    send(host, "soviet", "word too late to count")
    host.clock = lambda: DUE + timedelta(seconds=1)
    rounds.run(host, SETTINGS)
    assert set(relay.asked) == {f"/{drand.CHAIN}/public/123"} and game.match.ledger.rolls == 1
    relay.answer = 200, {"round": 123, "signature": SIGNATURE}
    rounds.run(host, SETTINGS)
    assert game.roll(3).derivation.message == json.dumps(["duel", 3, RANDOMNESS])
    assert "Roll 3" in latest(host, "soviet")
    assert audit.verify(audit.read(game.export("soviet"))).levels["dice"] == "passed"

    number, drawn = first(game, e.BeaconDrawn)
    forged = with_event(game, number, replace(drawn, signature="c0" + "00" * 47))
    assert verdict_on(game, forged).first_fault.event == number
    number, named = first(game, e.BeaconNamed)
    forged = with_event(game, number, replace(named, round=-200))
    assert "already out" in verdict_on(game, forged).first_fault.why
    with patch.dict("sys.modules", py_arkworks_bls12381=None):
        assert game.verify().outcome == game.verify().levels["dice"] == "unchecked"


@pytest.mark.parametrize(
    "answer",
    [
        (200, {"round": 123, "signature": SIGNATURE[:-1] + "0"}),
        (200, {"round": 124, "signature": SIGNATURE}),
        (200, ["nonsense"]),
        (500, ""),
        (404, "for a round of 2023"),
    ],
)
def test_a_relay_is_not_trusted(waiting, relay, answer):
    relay.answer, before = answer, list(waiting.match.events)
    result = run(waiting.host.home, "beacon", "duel")
    assert result.exit_code == 1 and "cannot get drand round 123" in result.stderr
    waiting.refresh()
    assert waiting.match.events == before


def test_the_host_is_told_of_a_round_that_is_overdue(waiting, relay):
    host, relay.answer = waiting.host, (404, "")
    for minutes, told in [(4, False), (6, True)]:
        host.clock = lambda minutes=minutes: DUE + timedelta(minutes=minutes)
        timers.tend(host, deadlines=True)
        alerts = [letter.text for _, letter in host.store.letters() if not letter.game]
        assert any("cannot get drand round 123" in text for text in alerts) == told
    assert relay.agent == "pbem"


@pytest.mark.skipif(not (SHARED / "drand.json").exists(), reason="no recorded rounds")
def test_recorded_rounds_of_the_real_beacon():
    recorded = json.loads((SHARED / "drand.json").read_text("utf-8"))
    chain = recorded["chain"]
    assert (chain["hash"], chain["public_key"]) == (drand.CHAIN, drand.PUBLIC_KEY)
    for each in recorded["rounds"]:
        number, signature = each["round"], each["signature"]
        assert drand.genuine(number, signature) and not drand.genuine(number + 1, signature)
        assert dice.beacon_word(signature) == each["randomness"]
        assert dice.beacon_time(number).timestamp() == each["unix_time"]
        assert dice.beacon_round(dice.beacon_time(number) - timedelta(seconds=1)) == number


@pytest.mark.parametrize("honest", [True, False])
def test_a_host_that_is_asked_cannot_answer_with_old_orders_and_keep_the_word(
    host, monkeypatch, honest
):
    """Its orders run out of steps on purpose. It could then take these dice, or order for new."""
    monkeypatch.setattr("pbem.core.orders.standing.MOST_EFFORT", 2)
    game = start(host, DUEL, "duel", dice=[1], mail=True, host_plays="us")
    game.submit("us", "mission none\nstanding restack auto if not night")
    attack = f"mission none\n{KIROV_ATTACKS}"
    assert send(host, "soviet", attack) == "accepted"
    assert game.match.ledger.waiting == {"us": "restack"}
    with monkeypatch.context() as dishonest:
        if not honest:
            dishonest.setattr("pbem.core.play.adjudication._unheard", lambda match: {})
        game.submit("us", "press I like these dice")
    assert (game.match.ledger.rolls == 1) == honest
    assert audit.verify(audit.read(game.export("soviet"))).ok == honest


@pytest.mark.parametrize("plays", ["", "soviet"])
def test_old_orders_roll_no_dice_that_the_host_knows(host, monkeypatch, plays):
    """A neutral host could set them off with any control, and a playing one by inviting press."""
    monkeypatch.setattr("pbem.core.orders.standing.MOST_EFFORT", 2)
    game = Game(start(host, DUEL, dice=[1], host_plays=plays))
    game.take(Orders("soviet", f"mission none\n{KIROV_ATTACKS}"))
    game.mail("us", "mission none\nstanding restack auto if not night")
    assert game.match.ledger.waiting == {"us": "restack"}
    game.hear("us: press Why am I asked?" if plays else "paper us a4")
    assert game.match.ledger.waiting == {"us": "restack"} and game.match.ledger.rolls == 1
    assert game.mail("us", "pass").match.ledger.rolls > 1


def test_a_word_that_answered_nothing_does_not_show_a_playing_host_the_next_dice(host):
    """It could keep those dice or get others, by declining or accepting a ruling."""
    session = start(host, DUEL, dice=[1], host_plays="us")
    game = Game(session).take(Orders("us", "mission none\nstanding restack auto"))
    game.mail("soviet", "mission none").mail("soviet", "standing restack auto\nword early")
    game.mail("soviet", f"{KIROV_ATTACKS}\nword fresh")
    assert game.match.ledger.rolls > 1 and game.match.ledger.words == {"soviet": "fresh"}
    assert verdict_on(session, game.match.events).ok


@pytest.mark.parametrize(
    ("before", "line"),
    [((), "draw"), (("soviet: draw",), "draw"), ((), "draw off")],
    ids=["offer", "accept", "withdraw"],
)
def test_a_host_cannot_bargain_for_a_draw_while_its_dice_wait_for_drand(table, before, line):
    """It could work them out from the round, before it enters that."""
    game = Game(table, host_plays="us", dice_from="drand")
    game.hear("us: roll d6 for luck" + "\ndraw" * (line == "draw off"), *before)
    game.refuses(f"us: {line}", "the host could already know")
