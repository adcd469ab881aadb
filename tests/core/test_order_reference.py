"""The examples in the manual run as written."""

import re

import pytest

from pbem import OrdersRefused
from tests.support import ROOT, start

EXAMPLE = re.compile(
    r"```(text|refused) (\S+/\S+) (\w+)([^\n]*)\n(.*?)```(?:\n\n```text\n(.*?)```)?", re.S
)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    pytest.param(*found, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, found in enumerate(EXAMPLE.findall(page.read_text(encoding="utf-8")), 1)
]


@pytest.mark.parametrize(("fate", "scenario", "side", "options", "orders", "shown"), EXAMPLES)
def test_example(host, fate, scenario, side, options, orders, shown):
    game = start(host, scenario, options=options.split())
    if fate == "refused":
        with pytest.raises(OrdersRefused) as refusal:
            game.submit(side, orders)
        assert str(refusal.value) == shown.strip()
    else:
        reading = game.check(side, orders)
        assert "would not be carried out" not in reading
        assert "in sight" not in reading
        reply = game.submit(side, orders)
        assert reply.report or reply.text


def test_every_order_word_and_kind_of_standing_order_is_in_the_manual(host):
    manual = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    language = start(host).match.game.language
    words = {*language.verbs, *language.choices, *language.conditions}
    assert [word for word in words if not re.search(rf"`[^`\n]*\b{word}\b", manual)] == []


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], {})
    assert "The game is over" in capsys.readouterr().out
