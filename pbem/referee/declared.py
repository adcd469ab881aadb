"""Everything in which a game's set-up differs from the one that pbem ships."""

import json
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Any

from pbem.core.events import REFEREE, GameCreated
from pbem.referee import components, library

MOST_LISTED = 8  # in the first report, which has the whole list attached if it is longer
EDITED = "-edited"  # after the id of a shipped scenario whose text has been changed

_PLAIN_KEY = re.compile(r"[A-Za-z][\w-]*", re.ASCII)


def declared(created: GameCreated) -> list[str]:
    """The scenario's changed keys, and then the tables' changed cells."""
    cells = map(str, components.differences(created.title, created.components))
    inherited = _earlier_tables(created.title) if created.referee < REFEREE else ()
    return [*_scenario(created), *(cell for cell in cells if cell not in inherited)]


def _earlier_tables(title: str) -> set[str]:
    """The differences that an earlier release shipped."""
    files = library.folder_of(title).glob("earlier-tables.txt")
    return {line for file in files for line in file.read_text("utf-8").splitlines()}


def id_of(scenario: library.Scenario) -> str:
    """An edited scenario does not take the id of a shipped one."""
    shipped = _shipped(scenario.game.title).get(scenario.id, scenario.text)
    same = shipped == scenario.text or tomllib.loads(shipped) == tomllib.loads(scenario.text)
    return scenario.id if same else scenario.id + EDITED


def _shipped(title: str) -> dict[str, str]:
    """The text of each of the game's scenarios, by id."""
    table, name = title.startswith(library.TABLE), title.removeprefix(library.TABLE)
    files = library.folder_of(title).glob("scenarios/*.toml")
    texts = {f"{title}/{file.stem}": file.read_text("utf-8") for file in sorted(files)}
    return {title: library.scenario(name, table).text, **texts} if table else texts


def _scenario(created: GameCreated) -> Iterator[str]:
    shipped = _shipped(created.title)
    text = shipped.get(created.scenario.removesuffix(EDITED))
    if text == created.scenario_text:
        return
    own = tomllib.loads(created.scenario_text)
    namesakes = (each for each in shipped.values() if _title(each) == own.get("title", ""))
    if (text := text or next(namesakes, None)) is None:
        yield "the scenario is the host's own"
        return
    before, after = dict(_keys(tomllib.loads(text))), dict(_keys(own))
    for key in before | after:
        if before.get(key) != after.get(key):
            yield f"scenario {key}: {before.get(key, 'absent')} becomes {after.get(key, 'absent')}"


@cache
def _title(shipped: str) -> object:
    return tomllib.loads(shipped).get("title")


def _keys(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    """Each value with the words that lead to it, such as `deploy 2 hex`."""
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        value = dict(enumerate(value, 1))
    if isinstance(value, dict) and value:
        for key, item in value.items():
            # Any other key is quoted, or it could pass for the place of a value that it hides.
            word = key if _PLAIN_KEY.fullmatch(str(key)) else json.dumps(key, ensure_ascii=False)
            yield from _keys(item, f"{path} {word}".strip())
    else:
        yield path, json.dumps(value, ensure_ascii=False, default=str)
