"""`pbem play`."""

import http.client
import json
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pbem import Host
from pbem.referee.autoplay import autoplay
from pbem.referee.keys import BUILT_IN
from pbem.web.app import Table
from tests.audit.conftest import DUEL
from tests.pages.player import served
from tests.support import run, start


@pytest.mark.soak
@pytest.mark.parametrize(
    ("scenario", "side", "end"),
    [
        ("sixth-fleet/3", "us", "victory|[Dd]raw"),
        ("third-fleet/1", "soviet", "victory|[Dd]raw"),
        ("spruance-leader/north-atlantic-short", "us", "Mission 2 of"),
    ],
)
def test_it_is_played_to_the_end_by_clicks_alone(player, host, scenario, side, end):
    solitaire = scenario.startswith("spruance")
    enemy = {} if solitaire else {"soviet" if side == "us" else "allied": BUILT_IN}
    game = host.new("g", scenario, {side: "me@example.org"} | enemy, seed=3, mail=False)
    with served(host.home, "g") as address:
        player.open(address)
        player.tab.run("document.body.style.opacity = 0")  # Painting is much of a click's cost.
        if solitaire:
            player.click(".offer", "the usual choice")
            player.click("#submit")
            player.click(".offer", "sail")
            player.click("#submit")
        for message in range(80):
            if re.search(end, player.text("header")):
                break
            player.wander(game, side, seed=message, clicks=4)
            sent = player.do("submit")
            assert not sent["errors"], sent
        assert re.search(end, player.text("header"))
    game.refresh()
    assert game.verify().ok and game.match.over != solitaire
    own = [e.text for e in game.match.events if e.topic == "orders.sealed/1" and e.side == side]
    assert len(re.findall(r"(?m)^ +(move|detect|fire|launch|hunt)", "\n".join(own))) >= 3


def test_two_people_start_a_game_and_change_places(player, tmp_path):
    player.tab.screen(390, 720, touch=True)
    player.touch = True
    with served(tmp_path / "new home") as address:
        player.open(address).click("summary", "Surface Action")
        player.leave("button", "Two people")
        assert not player.text("#panel") and "US and Soviet to play" in player.text("#cover")
        player.click("#cover button", "I am US")
        player.wait_for("#panel .offer")
        player.type("#text", "mission P3 reconnaissance XX")
        player.wait_for("#faults .error")
        assert "XX" in player.text("#faults") and player.count("#submit:disabled")
        player.click("#undo")
        player.click(".offer", "mission P3 reconnaissance CM")
        player.click("#submit")
        player.click("#submit", "Hand over")
        player.click("#cover button", "I am Soviet")
        player.wait_for("#game:not([hidden])")
        assert "Soviet: your orders are due" in player.text("header")
        assert "P3 reconnaissance" not in player.text("#panel, #text")
    assert not list((tmp_path / "new home").glob("outbox/*"))


def test_an_imported_copy_checks_orders_and_gives_text_to_mail(player, host, tmp_path):
    game = start(host, name="med")
    game.submit("soviet", "pass", mail=False)
    length = len(game.match.events)
    (export := tmp_path / "med.jsonl").write_bytes(game.export("us"))
    assert run(tmp_path / "copy", "import", export).exit_code == 0
    with served(tmp_path / "copy", "med") as address:
        player.open(address).click(".offer", "mission P3 reconnaissance CM")
        assert not player.count("#submit")
        game.submit("us", player.copy(), mail=False)
        player.type("#text", "mission P3 reconnaissance XX")
        player.wait_for("#faults .error")
    with Host(tmp_path / "copy") as copy:
        answer = post(Table(copy, "med"), "med/submit", side="us", text="pass", events=length)
        assert answer.status_code == 422 and copy.store.length("med") == length


def test_in_spruance_leader_every_ship_can_act_before_or_after_the_dice(host):
    game = start(host, "spruance-leader/north-atlantic-short", "g")
    table = Table(host, "g")

    def actions(text):
        choices = post(table, "g/offers", side="us", text=text).json
        offers = (offer for each in choices if each["level"] == 2 for offer in each["offers"])
        return [offer for offer in offers if offer["lines"][0].startswith("detect")]

    while "Slow" not in game.papers.status()["phase"]:
        game.submit("us", "pass", mail=False)
    offers = actions("slow")
    first = f"slow\n{offers[0]['lines'][0]}"
    assert any(offer["units"] != offers[0]["units"] for offer in actions(first))
    rolls, length = game.match.ledger.rolls, len(game.match.events)
    post(table, "g/submit", side="us", text=f"{first}\nstop", events=length)
    game.refresh()
    assert game.match.ledger.rolls > rolls and game.match.ledger.waiting == {"us": "action"}


def post(table, path, **body):
    client = table.app.test_client()
    return client.post(f"/{table.token}/{path}", json=body, base_url="http://127.0.0.1:8000")


def test_it_answers_only_on_loopback_with_its_own_token_and_host_name(host):
    start(host, name="med")
    with served(host.home, "med") as address, served(host.home, "med") as second:
        own = urlsplit(address)

        def status(path, name=own.netloc):
            link = http.client.HTTPConnection(own.hostname, own.port)
            link.request("GET", path, headers={"Host": name})
            with link.getresponse() as answer:
                return answer.status

        assert own.hostname == "127.0.0.1" and status(own.path) == 200
        assert {status(path) for path in ("/", "/med/", urlsplit(second).path)} == {403}
        assert {status(own.path, f"{n}:{own.port}") for n in ("localhost", "a.invalid")} == {403}
        if (sockets := Path("/proc/net/tcp")).exists():
            listening = re.findall(rf"(\w+):{own.port:04X} 0+:0+ 0A", sockets.read_text("utf-8"))
            assert listening == ["0100007F"]


def test_a_playing_host_gets_only_its_own_side(host):
    start(host, name="med", host_plays="us")
    table = Table(host, "med")
    assert post(table, "med/look", side="us").status_code == 200
    for deed in ("look", "check", "offers", "suggest", "submit"):
        assert post(table, f"med/{deed}", side="soviet", text="pass").status_code == 403
    refused = run(host.home, "play", "med", "--as", "soviet", "--no-browser")
    assert refused.exit_code == 1 and "cannot see or act as soviet" in refused.stderr


def test_it_serves_no_other_game_or_side_than_it_was_given(host):
    start(host, name="med"), start(host, name="other")
    table = Table(host, "med", "us")
    assert post(table, "other/look", side="us").status_code == 404
    assert post(table, "med/look", side="soviet").status_code == 403
    assert post(table, "start", scenario="sixth-fleet/3", people=["us"]).status_code == 404


def test_a_first_game_against_the_easy_opponent_is_offered_until_it_is_begun(player, host):
    """The README has `pbem demo` first, so a newcomer's home is not empty."""
    start(host, "sixth-fleet/4")
    with served(host.home) as address:
        player.open(address).leave("button", "Start a first game")
        assert "first game" not in player.open(address).text()
    assert host.open("sixth-fleet-3").keys.seats["soviet"].player == "built-in-easy"


def test_bad_requests_are_refused_and_change_nothing(host):
    game = start(host, name="med")
    table, stale = Table(host), len(game.match.events)
    autoplay(game, turns=1)
    side, length = next(iter(game.match.ledger.waiting)), len(game.match.events)
    for path, body, cause in [
        ("med/submit", {"side": side, "text": "pass", "events": stale}, "moved on"),
        ("med/submit", {"side": side, "text": "activate Bismarck", "events": length}, "Bismarck"),
        ("med/submit", {"side": 3}, "cannot be read"),
        ("start", {"scenario": "../own.toml", "people": ["us"]}, "no scenario"),
        ("start", {"scenario": str(DUEL), "people": ["us"]}, "no scenario"),
        ("start", {"scenario": "sixth-fleet/3", "people": []}, "choose who plays"),
        ("start", {"scenario": "sixth-fleet/3", "people": ["allied"]}, "choose who plays"),
    ]:
        answer = post(table, path, **body)
        assert answer.status_code in (400, 422) and cause in json.dumps(answer.json)
    assert host.store.length("med") == length and len(host.games()) == 1


def test_an_opponent_who_plays_by_mail_gets_a_report(host):
    game = start(host, name="med")
    game.submit("soviet", "pass", mail=False)
    sent = []
    table = Table(host, "med", "us", deliver=lambda: sent.extend(host.store.letters()))
    post(table, "med/submit", side="us", text="pass", events=len(game.match.events))
    assert "soviet" in {letter.side for _, letter in sent}
