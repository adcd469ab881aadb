"""The option names in the rules are those that a game can be started with."""

import ast
import re

import pytest

from pbem.referee import library
from tests.support import ROOT

TAKE_OPTIONS = {"uses", "lacks", "using", "require_option", "needing"}


def strings(node):
    return {n.value for n in ast.walk(node) if isinstance(getattr(n, "value", None), str)}


@pytest.mark.parametrize("title", ["sixth-fleet", "third-fleet"])
def test_the_rules_ask_only_for_options_that_exist_and_use_them_all(title):
    folders = [ROOT / "pbem" / "rules" / name for name in ("fleet", title.replace("-", "_"))]
    files = [file for folder in folders for file in folder.rglob("*.py")]
    asked, mentioned = set(), set()
    for file in files:
        tree = ast.parse(file.read_text("utf-8"))
        mentioned |= strings(tree) if file.name != "options.py" else set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Call):
                *owner, name = ast.unparse(node.func).split(".")
                if name in TAKE_OPTIONS and owner[-1:] in ([], ["state"]):
                    asked.update(*map(strings, node.args))
            elif isinstance(node, ast.Compare) and ast.unparse(node).endswith(" in options"):
                asked |= strings(node)
    game = library.game_of(title)
    assert {name for name in asked if not re.match(r"\d", name)} <= game.options.keys()
    scenarios = "".join(f.read_text("utf-8") for f in (ROOT / "games" / title).rglob("*.toml"))
    unused = {name for name in game.options if name not in mentioned and name not in scenarios}
    assert unused <= {"low", "moderate", "high"}  # these name columns of the deployment cards
