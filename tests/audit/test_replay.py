import os
import shutil

import pytest
from msgspec.structs import replace

from pbem.core import events as e
from pbem.referee import library
from pbem.referee.autoplay import autoplay
from tests.audit import chromium
from tests.audit.forgery import first, resigned, with_event
from tests.support import run, start

LAST = "$('time').value = $('time').max; $('time').dispatchEvent(new Event('input'))"
TITLES = {name.partition("/")[0]: name for name in reversed(library.scenario_ids())}


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not shutil.which("chromium") and os.environ.get("CI") != "true":
        pytest.skip("needs Chromium")
    with chromium.tab(tmp_path_factory.mktemp("profile")) as tab:
        yield tab


@pytest.fixture
def page(browser, tmp_path):
    """Opens the replay of an export. Whatever a test does, it must fetch nothing and not fail."""
    source, file = tmp_path / "game.jsonl", tmp_path / "replay.html"

    def show(export):
        source.write_bytes(export)
        assert run(tmp_path / "no home", "replay", source, "-o", file).exit_code == 0
        browser.open(file.as_uri())
        return browser

    yield show
    browser.run("new Promise(done => setTimeout(done, 50))")
    asked = {each["request"]["url"] for each in browser.heard("Network.requestWillBeSent")}
    assert asked - {"data:,"} == {file.as_uri()}
    assert not browser.heard("Runtime.exceptionThrown") and not browser.heard("Log.entryAdded")


def text(tab, id):
    return tab.run(f"$('{id}').textContent")


def check_of(tab, roll):
    tab.run(f"$('find').value = {roll}; $('find').dispatchEvent(new Event('change'))")
    return tab.run("""(async () => {
        for (let tries = 0; tries < 500 && !document.querySelector("details[open] p"); tries++)
            await new Promise(done => setTimeout(done, 10));
        return document.querySelector("details[open]").textContent })()""")


def test_press_is_shown_as_text(page, finished):
    tab = page(finished.export())
    press = first(finished, e.Press)[1].text
    assert "<script>" in press
    assert press in tab.run("$('story').textContent + (step(1), $('story').textContent)")
    assert tab.run("[window.hacked ?? 0, document.images.length]") == [0, 0]


def test_the_timeline_shows_the_map_and_rosters_of_each_moment(page, finished):
    def stacks():
        found = tab.run("[...document.querySelectorAll('.stack')].map(s => s.dataset.hex)")
        return set(found)

    def hexes(at):
        return {
            u["hex"] for u in finished.papers.status(at=at)["units"] if u["type"] in ("CG", "DD")
        }

    tab = page(finished.export())
    assert text(tab, "when").startswith("Turn 1") and stacks() >= hexes(1)
    assert "\u2610" in text(tab, "forces") and "\u2612" not in text(tab, "forces")
    tab.run("$('next').click(); $('next').click(); $('back').click()")
    assert text(tab, "count").startswith("2 of")
    tab.run(LAST)
    assert "The game is over" in text(tab, "story") and stacks() >= hexes(None) - {None}
    rosters = (finished.match.game.roster(finished.match.state, side) for side in ("us", "soviet"))
    rows = [row for roster in rosters for section in roster.sections for row in section.rows]
    spent = sum(track.spent for row in rows for track in row.tracks if track.boxes <= 24)
    assert text(tab, "forces").count("\u2612") == spent > 0


def test_the_browser_recomputes_a_roll_and_notices_a_forged_one(page, finished):
    number, roll = first(finished, e.Rolled, lambda roll: roll.modifiers)
    shown = check_of(page(finished.export()), roll.number)
    assert f"mod 6 = {roll.value}" in shown and "agree with the log" in shown
    assert roll.modifiers[0].reason in shown
    forged = with_event(finished, number, replace(roll, value=roll.value % 6 + 1))
    assert "DOES NOT AGREE" in check_of(page(resigned(finished, forged)), roll.number)


@pytest.mark.parametrize("scenario", TITLES.values())
def test_every_game_replays_through_a_rewind(page, host, scenario):
    game = start(host, scenario)
    autoplay(game, turns=1)
    game.rule("rewind to roll 1 because we can", mail=False)
    autoplay(game, turns=1)
    tab = page(game.export())
    struck = tab.run(
        "views.reduce((n, _, i) => (show(i), n + $('story').querySelectorAll('.void').length), 0)"
    )
    assert struck and tab.run("$('map').querySelectorAll('text').length")
    assert game.match.game.position(game.match.state).when in text(tab, "when")
