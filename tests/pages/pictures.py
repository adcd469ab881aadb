"""Make the manual's pictures of the page again.

python -m tests.pages.pictures
"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from pbem import Host
from pbem.referee.autoplay import autoplay
from pbem.referee.keys import BUILT_IN
from tests.audit import chromium
from tests.pages.player import Player, served
from tests.support import ROOT


def keep(player, name):
    player.tab.run("new Promise(done => setTimeout(done, 200))")
    picture = Image.open(io.BytesIO(player.tab.picture())).convert("RGB")
    small = picture.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(ROOT / "docs" / "images" / f"{name}.png", optimize=True)


def new(host, name, scenario, seed):
    players = {"us": "me@this-computer.invalid", "soviet": BUILT_IN}
    return host.new(name, scenario, players, seed=seed, mail=False)


def until_a_target(player, counter):
    """Play the suggested orders until that force has an attack, and leave it picked up."""
    while True:
        player.click("#tools button", "All")
        player.click(".pile.first", counter)
        if player.count(".target") and "Action" in player.text("#when"):
            return
        if player.count("button.close"):
            player.click("button.close")
        player.click("#suggest")
        player.click("#submit")


def first_game(player, address):
    player.tab.screen(960, 540)
    player.open(address).click(".offer", "mission P3 reconnaissance")
    keep(player, "first-mission")
    player.click("#submit")
    player.click(".pile.first", "Wnwrt")
    player.tap("1130")
    keep(player, "first-move")
    player.tap("1130")
    player.click("#submit")
    until_a_target(player, "Wnwrt")
    player.press(player.do("target"))
    keep(player, "first-attack")
    player.click(".offer.proposed")
    player.click("#submit")
    player.open(f"{address}replay#roll-9")
    keep(player, "first-replay")


def board(player, address):
    player.tab.screen(1200, 680)
    player.open(address)
    until_a_target(player, "Nimtz")
    keep(player, "board")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home = Path(folder, "home")
        with Host(home, create=True) as host:
            new(host, "first", "sixth-fleet/3", seed=1)
            autoplay(new(host, "aegean", "sixth-fleet/5", seed=1), turns=3)
        with served(home) as address, chromium.tab(Path(folder, "profile")) as tab:
            first_game(Player(tab), f"{address}first/")
            board(Player(tab), f"{address}aegean/")
