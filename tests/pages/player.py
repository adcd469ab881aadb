"""A player at the page, in any browser, and `pbem play` for them to play against."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from pbem.core.hexes import label
from pbem.error_log import FILE

HANDS = Path(__file__).with_name("hands.js").read_text("utf-8").removesuffix(";\n")


class Player:
    """Every click is the browser's own, at the place where the thing is seen."""

    def __init__(self, tab, touch=False):
        self.tab, self.touch = tab, touch

    def open(self, address):
        self.tab.open("about:blank")
        self.tab.open(address.as_uri() if isinstance(address, Path) else address)
        self.do("settle")
        return self

    def do(self, deed, *arguments):
        """One of the functions in `hands.js`."""
        return self.tab.run(f"({HANDS}).{deed}(...{json.dumps(arguments)})")

    def click(self, selector, words=""):
        """The first such element that has those words."""
        self.press(self.do("find", selector, words))

    def leave(self, selector, words):
        """A click that leads to another page."""
        place = self.do("find", selector, words)
        self.tab.events.clear()
        self.tab.press(*place, touch=self.touch)
        self.tab.loaded()
        self.do("settle")

    def wait_for(self, selector):
        self.do("waitFor", selector)

    def tap(self, hex):
        self.press(self.do("findHex", hex if isinstance(hex, str) else label(hex)))

    def type(self, selector, text):
        self.do("type", selector, text)

    def text(self, selector="body"):
        return self.do("text", selector)

    def count(self, selector):
        return self.tab.run(f"document.querySelectorAll({json.dumps(selector)}).length")

    def wander(self, game, side, seed, clicks):
        """Random clicks. Gives the milliseconds that each took."""
        colour = ("first", "second")[game.match.created.sides.index(side)]
        return self.do("wander", seed, clicks, colour)

    def copy(self):
        """The lines of the block that one press copies."""
        opening, *lines, closing = self.do("copy").splitlines()
        assert (opening, closing) == ("orders", "end")
        return "\n".join(lines)

    def press(self, place):
        self.do("expectClick")
        self.tab.press(*place, touch=self.touch)
        self.do("clicked")


@contextmanager
def served(home, *arguments):
    """The address that the real command prints."""
    command = [sys.executable, "-m", "pbem", "--home", home, "play", *arguments, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()
    errors = Path(home, FILE)
    assert not errors.exists(), errors.read_text("utf-8")
