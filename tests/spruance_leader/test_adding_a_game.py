"""The example in docs/adding-a-game.md, installed from the page's own text."""

import json
import os
import re
import subprocess
import sys
import tomllib

from tests.support import ROOT

DRIVER = """
import json, sys
from tests.support import run
results = [run(sys.argv[1], *line.split(), input="fire 9") for line in sys.argv[2:]]
print(json.dumps([(result.exit_code, result.output) for result in results]))
"""


def test_the_example_game_plays_through_its_entry_point(tmp_path):
    page = (ROOT / "docs" / "adding-a-game.md").read_text("utf-8")
    files = dict(re.findall(r"^`([\w./]+)`\n\n```\w+\n(.*?)^```", page, re.M | re.S))
    points = tomllib.loads(files["pyproject.toml"])["project"]["entry-points"]["pbem.games"]
    files["gunnery-1.dist-info/METADATA"] = "Name: gunnery\nVersion: 1\n"
    files["gunnery-1.dist-info/entry_points.txt"] = f"[pbem.games]\ngunnery = {points['gunnery']}"
    files["mine/guns.csv"] = "name,hits_on\nMain,1\n"
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    lines = [
        "scenarios",
        "new range --scenario gunnery/practice --player gunner=a@example.org --components mine",
        "submit range --as gunner -",
        "autoplay range",
        "report range --as gunner",
        "verify range",
        "map range -o range.png",
        "roster range --as gunner -o range.pdf",
        "replay range -o range.html",
    ]
    done = subprocess.run(
        [sys.executable, "-c", DRIVER, "home", *lines],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join((str(tmp_path), str(ROOT)))},
        capture_output=True,
        encoding="utf-8",
    )
    assert not done.returncode, done.stderr
    codes, said = zip(*json.loads(done.stdout), strict=True)
    assert codes == (0, 0, 1, 0, 0, 0, 0, 0, 0), said
    assert "gunnery/practice" in said[0]
    assert "you have 6 shells (rule 1)" in said[2]
    assert "The salvo of 2 scores 2." in said[4]
    assert "The game is over: 6 hits." in said[4]
    assert (tmp_path / "range.png").read_bytes().startswith(b"\x89PNG")
