import json
import re
import zlib
from base64 import b64decode, b64encode

import pytest
from msgspec.structs import replace

from pbem import Host
from pbem.core import events as e
from pbem.referee.autoplay import autoplay
from pbem.reports.page.scene import scene
from pbem.reports.page.steps import steps
from tests.audit.forgery import first, resigned, with_event
from tests.fixtures.games import table_game
from tests.support import run, start

PRESS = "<script>window.hacked = 1</script></script><img src=//a.invalid> <!-- ${1} {{ 2 }}"
PACKED = re.compile(r'"packed":\["(.*?)","(.*?)"\]')


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("home"), create=True) as host:
        game = start(host, "sixth-fleet/3", "med", options=["logistics"])
        game.submit("us", f"press {PRESS}", mail=False)
        autoplay(game)
        yield game


@pytest.fixture
def replay(tmp_path):
    def of(export):
        source, file = tmp_path / "game.jsonl", tmp_path / "replay.html"
        source.write_bytes(export)
        assert run(tmp_path / "no home", "replay", source, "-o", file).exit_code == 0
        return file

    return of


def tamper(file, change):
    """`change` is given the page's steps and its log."""
    page = file.read_text("utf-8")
    parts = [json.loads(zlib.decompress(b64decode(part))) for part in PACKED.search(page).groups()]
    change(parts[0]["steps"], parts[1]["events"])
    packed = [b64encode(zlib.compress(json.dumps(part).encode())).decode() for part in parts]
    file.write_text(PACKED.sub(f'"packed":{json.dumps(packed)}', page), "utf-8")


def line_of(player, roll):
    return player.text(f'[aria-current] [data-roll="{roll.number}"]')


def test_it_checks_every_die_and_shows_each_moment(player, game, replay):
    def stacks():
        return set(player.tab.run("[...map.querySelectorAll('.stack')].map(s => s.dataset.label)"))

    def hexes(at):
        return {unit["hex"] for unit in game.papers.status(at=at)["units"]} - {None}

    player.open(replay(game.export()))
    assert f"the seal and all {game.match.ledger.rolls} dice check out" in player.text("#verdict")
    assert stacks() == hexes(1) and PRESS in player.text("#panel")
    assert player.tab.run("[window.hacked ?? 0, document.images.length]") == [0, 0]
    player.click("#on")
    assert player.text("#count").startswith("1 of")
    player.type(".steps input", "9999")
    assert stacks() == hexes(None) and game.match.ledger.ending.result in player.text("header")
    assert player.tab.run("location.hash") == f"#event-{len(game.match.events)}"
    player.click("#tabs button", "Rosters")
    sections = game.match.game.roster(game.match.state, "us").sections
    spent = sum(track.spent for each in sections for row in each.rows for track in row.tracks)
    assert player.count(".track .spent") == spent > 0


def test_a_roll_is_found_by_its_number_or_the_address(player, game, replay):
    _, roll = first(game, e.Rolled, lambda roll: roll.modifiers and roll.number > 1)
    player.tab.screen(390, 720, touch=True)
    player.touch = True
    player.open(replay(game.export()))
    player.type("#roll", str(roll.number))
    player.click("#find")
    shown = line_of(player, roll)
    assert shown.startswith(f"{roll.value}Roll {roll.number}, {roll.purpose}")
    assert roll.modifiers[0].reason in shown and roll.outcome in shown
    player.open(player.tab.run("location.href"))
    assert line_of(player, roll) == shown
    player.tab.run("location.hash = '#roll-999'; new Promise(done => onhashchange = done)")
    assert f"no roll 999; the last is {game.match.ledger.rolls}" in player.text("#proof")


def test_an_altered_die_is_flagged_and_never_shown(player, game, replay):
    number, roll = first(game, e.Rolled, lambda roll: roll.number == 12)
    other = roll.value % 6 + 1
    altered = replace(roll, value=other)

    def in_the_words(steps, _):
        step = next(step for step in steps if step["event"] >= number)
        step["entries"].append([number, "roll", f"Roll 12: [{other}]"])

    def in_the_log(_, log):
        log[number - 1][1] = json.dumps(json.loads(log[number - 1][1]) | {"value": other})

    def in_a_face(_, log):
        log[number - 1][1] = log[number - 1][1].replace(roll.outcome, "all sunk")

    def opened(export, change=lambda *_: None):
        tamper(file := replay(export), change)
        player.open(f"{file.as_uri()}#roll-12")
        return player.text("#verdict"), line_of(player, roll)

    verdict, line = opened(game.export(), in_the_words)
    assert "check out" in verdict and line.startswith(f"{roll.value}Roll 12")
    assert f"[{other}]" not in player.text("#panel")
    forged = resigned(game, with_event(game, number, altered))
    for verdict, line in (opened(game.export(), in_the_log), opened(forged)):
        assert f"FAILED at event {number}" in verdict
        assert f"FAILED: roll 12 shows {other}, but its key and words give {roll.value}" in line
    verdict, line = opened(game.export(), in_a_face)
    assert "chain was rebuilt" in verdict and "all sunk" not in line and not player.count(".tick")


def test_a_step_is_one_activation_and_a_thin_one_has_the_same_units(game):
    thin = steps(game.papers, None, detail=50)
    active = [sum(" activates " in entry.text for entry in step["entries"]) for step in thin]
    assert max(active) == 1 and sum(active) > 20
    counters = {}
    for step in thin:
        counters |= step["patch"].get("counters", {})
        whole = scene(game.match, game.match.at(step["event"]).state, step["event"])
        assert {name: each for name, each in counters.items() if each} == whole["counters"]


@pytest.mark.parametrize("scenario", ["third-fleet/1", "spruance-leader/north-atlantic-short"])
def test_other_titles_replay_through_a_rewind(player, host, replay, scenario):
    game = start(host, scenario)
    autoplay(game, turns=1)
    game.rule("rewind to roll 1 because we can", mail=False)
    autoplay(game, turns=1)
    player.open(f"{replay(game.export()).as_uri()}#roll-1")
    assert "check out" in player.text("#verdict") and player.count("#map text")
    player.open(f"{replay(game.export()).as_uri()}#event-{min(game.match.void)}")
    assert player.count(".step .void")


def test_a_table_game_replays(player, host, replay):
    game = table_game(host, "sixth-fleet", "table")
    _, roll = first(game, e.Rolled)
    player.open(f"{replay(game.export()).as_uri()}#roll-1")
    assert roll.purpose in line_of(player, roll) and "check out" in player.text("#verdict")
    assert not player.tab.run("map.checkVisibility()")
