"""The example in docs/adding-a-game.md, built and installed from the page's own text."""

import json
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import EntryPoint, EntryPoints

import pytest

from pbem.core.errors import Refused
from pbem.referee import library
from tests.support import ROOT

DRIVER = """
import json, sys
from tests.support import run
results = [run("home", *line.split(), input="fire 9") for line in sys.argv[1:]]
print(json.dumps([(result.exit_code, result.output) for result in results]))
"""
NEW = "new range --player gunner=a@example.org --scenario "


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The folder into which pip has installed the example. Its sources are gone."""
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    page = (ROOT / "docs" / "adding-a-game.md").read_text("utf-8")
    for name, text in re.findall(r"^`([\w./]+)`\n\n```\w+\n(.*?)^```", page, re.M | re.S):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text, "utf-8")
    offline = ["--no-index", "--no-build-isolation", "--no-deps", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "install", *offline, "--target", site, "."]
    subprocess.run(pip, cwd=source, check=True)
    shutil.rmtree(source)
    return site


def play(site, folder, *lines):
    """The exit codes and the outputs of these commands."""
    done = subprocess.run(
        [sys.executable, "-c", DRIVER, *lines],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": os.pathsep.join((str(site), str(ROOT)))},
        capture_output=True,
        encoding="utf-8",
    )
    assert not done.returncode, done.stderr
    return zip(*json.loads(done.stdout), strict=True)


def test_the_example_game_installs_and_plays(site, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "guns.csv").write_text("name,hits_on\nMain,1\n", "utf-8")
    (tmp_path / "dry.toml").write_text('game = "gunnery"\ntitle = "Dry"\nshells = 0\n', "utf-8")
    codes, said = play(
        site,
        tmp_path,
        "scenarios",
        NEW + "dry.toml",
        NEW + "gunnery/practice --table",
        NEW + "gunnery/practice --components mine",
        "submit range --as gunner -",
        "autoplay range",
        "report range --as gunner",
        "verify range",
        "map range -o range.png",
        "roster range --as gunner -o range.pdf",
        "replay range -o range.html",
    )
    assert codes == (0, 1, 1, 0, 1, 0, 0, 0, 0, 0, 0), said
    assert "gunnery/practice" in said[0]
    assert "at least one shell" in said[1]
    assert "gunnery cannot be played as a table game" in said[2]
    assert "you have 6 shells (rule 1)" in said[4]
    assert "The salvo of 2 scores 2." in said[6]
    assert "The game is over: 6 hits." in said[6]
    assert (tmp_path / "range.png").read_bytes().startswith(b"\x89PNG")


def test_the_example_as_version_0_2_0_gave_it_still_plays(site, tmp_path):
    old = shutil.copytree(site, tmp_path / "site")
    shutil.copy(ROOT / "tests/fixtures/0.2.0/gunnery.py", old / "gunnery" / "__init__.py")
    lines = NEW + "gunnery/practice", "autoplay range", "report range --as gunner", "verify range"
    codes, said = play(old, tmp_path, *lines)
    assert codes == (0, 0, 0, 0), said
    assert "The game is over" in said[2]


def test_two_packages_cannot_add_the_same_title(monkeypatch):
    both = EntryPoints(EntryPoint("duel", f"{name}:GAME", "pbem.games") for name in ("one", "two"))
    monkeypatch.setattr(library, "_installed", lambda group: both)
    with pytest.raises(Refused, match="one and two both add a game 'duel'"):
        library.game_of("duel")
