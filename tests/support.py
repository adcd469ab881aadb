"""Shared by the tests: starting a game, and running the command."""

import itertools
import os
import re
import shutil
import zlib
from pathlib import Path

import pytest
from click.testing import CliRunner

from pbem.cli import main
from pbem.error_log import FILE
from pbem.referee import library

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"

_numbers = itertools.count(1)


def number_games_for(test):
    """A game's name seeds its random player, so it must not depend on which tests ran before."""
    global _numbers
    _numbers = itertools.count(zlib.crc32(test.encode()) % 1_000_000)


def new_name():
    return f"g{next(_numbers)}"


def needs(program):
    """Skip the test if it is not installed, except in CI."""
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {program}")


def start(host, scenario="sixth-fleet/3", name=None, seed=1, mail=False, **more):
    sides = library.scenario(scenario, more.get("table", False)).outline.sides
    players = {side: f"{side}@example.org" for side in sides}
    return host.new(name or new_name(), scenario, players, seed=seed, mail=mail, **more)


def run(home, *arguments, input=None, faulty=False):
    """Run the command. An unexpected error in it fails the test, unless `faulty` is set."""
    result = CliRunner().invoke(
        main, ["--home", str(home), *map(str, arguments)], input=input, catch_exceptions=False
    )
    if "pbem has a fault" in result.stderr and not faulty:
        raise AssertionError(Path(home, FILE).read_text("utf-8"))
    return result


def with_a_word_more(rng, typed, count=6):
    """A single sentence with a denial, condition, exception, number or word of order more."""
    meaningful = "not never no without except unless if until before after or 17 half twice"
    # These do mean no more.
    same = "no I mean|no I pass|or or|or otherwise|and after that|goes after|half.*(evenly|50/50)"
    same += "|primary|skip without|no [(]|(force|closes to) 17"
    same += "|(goes|that's all|roll) not? "  # A flight need not move, and the others pass anyway.
    same += "|no combat without"  # It denies the patrol twice.
    same += "|^after .* CAP$"  # CAP does come after the missions.
    words = typed.split(" ")
    for _ in range(0 if re.search(r"#|\n|\. ", typed) else count):
        place = rng.randrange(len(words))
        changed = " ".join([*words[:place], rng.choice(meaningful.split()), *words[place:]])
        if not re.search(same, changed):
            yield changed
