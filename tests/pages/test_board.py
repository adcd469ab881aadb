"""The board as a file."""

import re
import zlib
from base64 import b64decode
from pathlib import Path
from random import Random

import pytest

from pbem import Host
from pbem.referee.autoplay import autoplay
from pbem.reports.page import board, replay
from tests.audit import checker
from tests.audit.conftest import DUEL
from tests.pages import clicking, firefox
from tests.pages.player import Player, served
from tests.pages.test_replay import PACKED, PRESS
from tests.support import needs, run, start

ATTACK = "segment surface\n activate Deyo Wnwrt\n  ssm Kirov"


@pytest.fixture
def file(host, tmp_path):
    def of(game, side="us"):
        path = tmp_path / "board.html"
        assert run(host.home, "board", game.name, "--as", side, "-o", path).exit_code == 0
        return path

    return of


@pytest.fixture
def duel(host):
    """Deyo and Wnwrt lie next to Kirov, which is in 0627, and the US is to move."""
    game = start(host, DUEL, "duel", dice=[2])
    for side in ("us", "soviet"):
        game.submit(side, "pass", mail=False)
    return game


def attack(player):
    player.click(".pile.first.surface", "Wnwrt")
    player.tap("0627")
    player.click(".offer.proposed", "ssm Kirov")


def test_turn_one_of_scenario_5_is_written_by_pointing(player, host, file):
    game = start(host, "sixth-fleet/5")
    player.open(file(game))
    player.click(".offer", "mission P3-1 reconnaissance CM")
    player.click("summary", "CAP")
    player.click(".offer", "F14-1")
    player.tap("1726")
    assert "move 4, def 9" in player.text("#panel")
    player.click("label:nth-of-type(6) input")
    player.tap("1426")
    assert player.count(".trail.proposed") == 1 and "1426" not in player.text("#text")
    player.tap("1426")
    player.tap("1229")
    player.tap("1129")
    assert not player.count("#copy")  # The block would lack the move that is shown.
    player.click("#order")
    block = player.copy()
    assert block.splitlines()[2:] == [
        *("segment surface", " activate Nimtz Texas Calif Barny Mahan", "  move to 1426"),
        *("segment submarine", " activate Drum", "  move to 1129"),
    ]
    game.submit("us", block, mail=False)
    autoplay(game, turns=1)
    hexes = {unit["name"]: unit["hex"] for unit in game.papers.status()["units"]}
    assert (hexes["Nimtz"], hexes["Drum"]) == ("1426", "1129")


def test_an_aircraft_gets_a_mission_or_cap_but_not_both(player, host, file):
    player.open(file(start(host, "sixth-fleet/5"))).click(".chips button", "F14-1")
    player.click(".offer", "mission F14-1 interception CM")
    player.click("summary", "CAP")
    assert "F14-1" not in player.text(".offer, .chips")
    player.click(".offer", "cap F14-2")
    assert "F14-2" not in player.text(".offer, .chips") and "F18-1" in player.text(".chips")


def test_a_group_that_cannot_split_has_no_boxes_to_tick(player, host, file):
    """3rd Fleet 6.2."""
    player.open(file(start(host, "third-fleet/1"), "allied")).click(".pile.first", "Tdale")
    assert "Curts" in player.text("#panel .unit") and not player.count("#panel [type=checkbox]")
    assert player.text(".card h2 span") == "TG1"


def test_a_force_is_set_up_by_pointing(player, host, file):
    game = start(host, "sixth-fleet/10")
    assert player.open(file(game)).count("#word")
    for side in ("us", "soviet"):
        game.submit(side, player.copy(), mail=False)
    player.open(file(game)).click(".chips button", "Baltm")
    place = player.do("greenHex")
    player.press(place)
    player.press(place)
    block = player.copy()
    assert block.startswith("place Baltm at") and player.text(".ghost") == "Baltm"
    game.submit("us", block, mail=False)


def test_a_target_shows_the_odds_that_check_gives(player, duel, file):
    player.open(file(duel))
    player.click(".pile.first.surface", "Wnwrt")
    assert player.count(".ring.SSM") and player.count(".target")
    player.tap("0627")
    offered = player.text(".offer.proposed").partition("ssm Kirov\n")[2].split("\n")[1]
    shares = re.findall(r"\d+%", offered)
    assert shares and all(share in duel.check("us", ATTACK) for share in shares)


def test_the_block_survives_a_reload_and_can_be_edited_and_undone(player, duel, file):
    player.open(page := file(duel))
    attack(player)
    block = player.text("#text")
    assert block.endswith("ssm Kirov") and player.open(page).text("#text") == block
    player.click(".pile.first.surface", "Wnwrt")
    player.click(".given button")
    assert player.copy() == "pass"
    player.click("#undo")
    player.type("#text", f"{block}\npress Hello")
    assert player.copy() == f"{block}\npress Hello"
    player.click("#undo")
    assert player.copy() == block
    duel.submit("us", block, mail=False)
    assert player.open(file(duel)).copy() == "pass"


def test_a_standing_order_comes_from_the_form(player, duel, file):
    player.open(file(duel)).click("summary", "Standing orders")
    player.tab.run("""const list = document.querySelector("select");
        list.value = "standing restack ask"; list.dispatchEvent(new Event("change"))""")
    player.click("form button")
    assert "standing restack ask" in player.copy()
    duel.submit("us", player.copy(), mail=False)


def test_a_choice_that_is_made_by_default_can_be_asked_for(player, host, file):
    game = start(host, "spruance-leader/north-atlantic-short")
    player.open(file(game)).click("summary", "made for you")
    player.click(".offer", "standing route ask")
    assert "standing route ask" not in player.text(".offer")
    game.submit("us", player.copy(), mail=False)
    unasked = [offer["lines"] for offer in board.data(game.papers, "us")["orders"]["unasked"]]
    assert ["standing deploy ask"] in unasked and ["standing route ask"] not in unasked


def test_the_enemys_last_moves_are_shown_step_by_step(player, duel, file):
    duel.submit("us", "segment surface\nactivate Deyo Wnwrt\nmove to 0825", mail=False)
    player.open(file(duel, "soviet"))
    assert player.count('.stack[data-label="0825"]')
    player.click("#again")
    player.type(".steps input", "0")
    assert not player.count('.stack[data-label="0825"], .trail')
    while not player.count(".trail"):
        player.click("#on")
    assert "Deyo" in player.text("[aria-current]") and player.count('.stack[data-label="0825"]')


def test_on_a_phone_by_touch(player, tab, duel, file):
    def view():
        return tab.run("(({a, e}) => [a, e])(world.getCTM())")

    def swipe(*moves):
        tab.touch("touchStart", *moves[0])
        for fingers in moves[1:]:
            tab.touch("touchMove", *fingers)
        tab.touch("touchEnd")
        tab.run("new Promise(requestAnimationFrame)")

    tab.screen(390, 720, touch=True, scheme="dark")
    player.touch = True
    assert player.open(file(duel)).text("#hint").startswith("Tap a blue")
    attack(player)
    duel.check("us", player.copy())
    assert "ssm Kirov" in player.text("#actions")
    assert tab.run("document.documentElement.scrollWidth") == 390
    scale, left = view()
    swipe([(200, 150)], [(180, 150)], [(150, 150)])
    assert view() == pytest.approx([scale, left - 50])
    swipe([(150, 150), (200, 150)], [(150, 150), (230, 150)], [(150, 150), (250, 150)])
    assert view()[0] == pytest.approx(2 * scale)


def test_a_list_that_is_unfolded_on_a_phone_comes_into_view(player, tab, host, file):
    tab.screen(390, 720)
    player.open(file(start(host, "spruance-leader/north-atlantic-short")))
    player.click("summary", "choices for commander")
    first = "document.querySelector('[data-key$=commander] .offer')"
    assert tab.run(f"{first}.getBoundingClientRect().bottom < panel.getBoundingClientRect().bottom")


@pytest.mark.soak
def test_the_pages_work_in_firefox(host, duel, file, tmp_path, tmp_path_factory):
    needs("firefox-esr")
    with firefox.window(tmp_path_factory.mktemp("firefox")) as window:
        player = Player(window).open(file(duel))
        attack(player)
        assert player.text("#text").endswith("ssm Kirov")
        with served(host.home, "duel", "--as", "us") as address:
            attack(player.open(address))
            player.click("#submit")
        duel.refresh()
        (page := tmp_path / "replay.html").write_text(replay.page(duel.papers), "utf-8")
        assert f"all {duel.match.ledger.rolls} dice check out" in player.open(page).text("#verdict")
        assert "SSM" in player.text("#panel")
        window.open(checker.PAGE.as_uri())
        (export := tmp_path / "duel.jsonl").write_bytes(duel.export())
        (field,) = window.call("FindElement", using="css selector", value="#files")[
            "value"
        ].values()
        window.call("ElementSendKeys", id=field, text=str(export))
        while (verdict := player.text("#verdict")) in ("", "Checking..."):
            pass
        assert "no fault in the chain" in verdict


def test_random_clicks_make_orders_that_are_accepted(player, host, tmp_path):
    rng = Random(1)
    for game, side in clicking.positions(host, rng, "third-fleet/1", count=1):
        block, refusal = clicking.trial(player, tmp_path / "board.html", game, side, rng)
        assert not refusal, block


def test_the_file_strikes_out_what_no_longer_fits(player, host, file):
    """2.2.3: a group has at most two commanders."""
    player.open(file(start(host, "spruance-leader/north-atlantic-short")))
    player.click("summary", "as Skilled")
    player.click(".offer", "buy Leyte Gulf Skilled")
    assert "as Skilled" not in player.text("summary") and "Leyte" not in player.text(".offer")
    assert "SO left: 56" in player.text("#panel")
    player.click("summary:has(code)", "commander")
    for name in ("Ewen", "Kinsley"):
        player.click(".offer", f"commander {name}")
    assert "commander" not in player.text(".offer, summary code")


def test_no_segment_is_offered_between_two_that_are_written(player, host, file):
    player.open(file(start(host, "sixth-fleet/5")))
    for counter in ("Drum", "Stark", "Baltm"):
        player.click("#tools button", "All")
        player.click(".pile.first", counter)
        player.click(".offer", "halt")
        assert ("next segment" in player.text("summary").lower()) == (counter != "Baltm")
    assert "activate Baltm\n  halt\nsegment surface" in player.text("#text")


def test_the_file_offers_a_swap_once_both_ships_are_bought(player, host, file):
    """2.2.5."""
    game = start(host, "spruance-leader/north-atlantic-short")
    player.open(file(game))
    for ship in ("Leyte Gulf", "Ticonderoga"):
        assert "Swap" not in player.text("summary")
        player.click(".offer:not(:has(.tag))", f"buy {ship}")
    player.click("summary", "Swap a level")
    player.click(".offer", "swap Leyte Gulf Ticonderoga")
    assert "Swap" not in player.text("summary")
    game.submit("us", player.copy(), mail=False)


def test_the_file_offers_no_second_hunt_of_a_boat_and_no_late_group(player, host, file):
    """3rd Fleet 10.7 and 6.2."""
    game = start(host, Path(__file__).with_name("hunt.toml"))
    game.rule("correct U24 detected because it was seen", mail=False)
    player.open(file(game, "soviet")).click(".offer", "segment surface")
    assert "group Burun" in player.text(".offer")
    player.click(".offer", "activate Silny")
    assert "asw U24" in player.text(".offer") and player.text("#hint").startswith("Click a green")
    player.click("button.close")
    player.click(".pile.second", "Bodry")
    player.click(".offer", "asw U24")
    assert "group Burun" not in player.text(".offer")
    player.click(".offer", "activate Silny")
    assert "asw U24" not in player.text(".offer")


def test_users_text_stays_text(player, host, file, tmp_path):
    scenario = tmp_path / "own.toml"
    title = "</title><img src=x> & </script>"
    own = re.sub(r'(?m)^title = ".*"', f'title = "{title}"', DUEL.read_text("utf-8"))
    scenario.write_text(own, "utf-8")
    game = start(host, scenario)
    game.submit("soviet", f"press {PRESS}", mail=False)
    player.open(file(game))
    assert PRESS in player.text(".news")
    player.click("#tabs button", "Tables")
    assert title in player.text("#panel")
    assert player.tab.run("[window.hacked ?? 0, document.images.length]") == [0, 0]


@pytest.mark.parametrize("scenario", ["sixth-fleet/5", "third-fleet/4"])
def test_games_that_differ_only_in_the_enemys_secrets_give_the_same_pages(tmp_path, scenario):
    def pages(folder, secret):
        with Host(tmp_path / folder, create=True) as host:
            game = start(host, scenario, "med")
            own = game.match.created.sides[0]
            plans = game.suggest("soviet", ahead=True) + "\nstanding restack ask"
            game.submit("soviet", plans if secret else "pass", mail=False)
            words, log = PACKED.search(replay.page(game.papers, own)).groups()
            log = re.sub(rb"[0-9a-f]{32,}|\d{4}-[\d\-T:.+]+", b"", zlib.decompress(b64decode(log)))
            return board.page(game.papers, own), words, log, board.page(game.papers, "soviet")

    *one, theirs = pages("one", secret=True)
    *other, bare = pages("other", secret=False)
    assert one == other and theirs != bare
