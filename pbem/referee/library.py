"""The games and scenarios that can be played."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, cast

from pbem.core.errors import Refused, did_you_mean
from pbem.core.game import AnyGame, Outline
from pbem.referee.texts import read_text
from pbem.resources import GAMES

LARGEST_SCENARIO = 200_000  # characters
MOST_DOTS = 30  # in a line of a scenario: a dotted key's cost grows with the square of its parts
TABLE = "table/"  # before a title: the same game, played on the players' own table


class Scenario(NamedTuple):
    id: str
    game: AnyGame
    text: str
    outline: Outline


def shipped_titles() -> list[str]:
    return sorted(folder.parent.name for folder in GAMES.glob("*/scenarios"))


@cache
def game_of(title: str) -> AnyGame:
    if title.removeprefix(TABLE) in shipped_titles():  # found without the slow scan of packages
        name = title.removeprefix(TABLE).replace("-", "_")
        module = f"table.{name}" if title.startswith(TABLE) else f"{name}.game"
        return cast(AnyGame, import_module(f"pbem.rules.{module}").GAME)
    from importlib.metadata import entry_points

    for entry in entry_points(group="pbem.games", name=title):
        return cast(AnyGame, entry.load())
    raise Refused(
        f"no game {title[:60]!r}; {did_you_mean(title, shipped_titles(), 'see `scenarios`')}"
    )


def titles() -> list[str]:
    """The shipped games, then those that other packages add."""
    from importlib.metadata import entry_points

    shipped = shipped_titles()
    return [*shipped, *sorted(entry_points(group="pbem.games").names - set(shipped))]


def folder_of(title: str) -> Path:
    """Where a game keeps its scenarios and tables."""
    title = title.removeprefix(TABLE)
    return GAMES / title if title in shipped_titles() else game_of(title).folder or GAMES / title


def scenario_ids(of: Iterable[str] = ()) -> list[str]:
    return [
        f"{title}/{file.stem}"
        for title in of or titles()
        for file in sorted(
            folder_of(title).glob("scenarios/*.toml"), key=lambda f: f.stem.zfill(40)
        )
    ]


def scenario(name: str | Path, table: bool = False) -> Scenario:
    """A shipped scenario by its id, or a player's own by its file. A table needs only a title."""
    key, prefix = str(name).casefold(), TABLE * table
    if table and key in shipped_titles():
        game, text = game_of(prefix + key), f'game = "{key}"\n'
        return Scenario(game.title, game, text, game.outline(text))
    if key in scenario_ids(shipped_titles()) or key in scenario_ids():
        title, _, stem = key.partition("/")
        text = read_text(folder_of(title) / "scenarios" / f"{stem}.toml")
        game = game_of(prefix + title)
        return Scenario(prefix + key, game, text, game.outline(text))
    path = Path(name)
    if not path.is_file():
        fix = did_you_mean(key, scenario_ids() + shipped_titles() * table, "see `scenarios`")
        raise Refused(f"no scenario or file {str(name)!r}; {fix}")
    text = read_text(path)
    try:
        limit_scenario(text)
        game = game_of(prefix + str(tomllib.loads(text).get("game", "")))
        return Scenario(f"{game.title}/{path.stem}", game, text, game.outline(text))
    except RecursionError:
        raise Refused(f"{path}: its brackets are nested too deep") from None
    except (ValueError, Refused) as error:
        raise Refused(f"{path}: {error}") from error


def limit_scenario(text: str) -> None:
    if len(text) > LARGEST_SCENARIO:
        raise Refused(f"the scenario is over the limit of {LARGEST_SCENARIO:,} characters")
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MOST_DOTS:
            raise Refused(f"line {number} of the scenario is over the limit of {MOST_DOTS} dots")


def options_of(game: AnyGame, typed: Iterable[str]) -> tuple[str, ...]:
    options = tuple(sorted({option.casefold() for option in typed}))
    for option in options:
        if option not in game.options:
            fix = did_you_mean(option, game.options, f"there are: {', '.join(game.options)}")
            raise Refused(f"no option {option!r}; {fix}")
    return options
