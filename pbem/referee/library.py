"""The games and scenarios that can be played. Every game is found through an entry point."""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path
from typing import NamedTuple, cast

from pbem.core.alphabet import unprintable
from pbem.core.errors import Refused, did_you_mean
from pbem.core.game import AnyGame, Outline
from pbem.core.scenarios import top_word
from pbem.referee.texts import read_text

LARGEST_SCENARIO = 200_000  # characters
MOST_DOTS = 30  # in a line of a scenario: a dotted key's cost grows with the square of its parts
TABLE = "table/"  # before a title: the same game, played on the players' own table
GAMES, TABLES = "pbem.games", "pbem.tables"  # the groups of entry points


class Scenario(NamedTuple):
    id: str
    game: AnyGame
    text: str
    outline: Outline


@cache
def _installed(group: str) -> EntryPoints:
    return entry_points(group=group)


def titles() -> list[str]:
    return sorted(_installed(GAMES).names)


def table_titles() -> list[str]:
    """The games that can also be played on the players' own table."""
    return sorted(_installed(TABLES).names)


@cache
def game_of(title: str) -> AnyGame:
    name, group = title.removeprefix(TABLE), TABLES if title.startswith(TABLE) else GAMES
    found = list(_installed(group).select(name=name))
    if len(found) > 1:
        modules = " and ".join(sorted(entry.module for entry in found))
        raise Refused(f"{modules} both add a game {name!r}; uninstall one of them")
    if found:
        return cast(AnyGame, found[0].load())
    if name in titles():
        raise Refused(f"{name} cannot be played as a table game")
    raise Refused(f"no game {name[:60]!r}; {did_you_mean(name, titles(), 'see `scenarios`')}")


def folder_of(title: str) -> Path:
    """Where a game keeps its scenarios and tables."""
    return game_of(title).folder


def scenario_ids(of: Iterable[str] = ()) -> list[str]:
    return [
        f"{title}/{file.stem}"
        for title in of or titles()
        for file in sorted(folder_of(title).glob("scenarios/*.toml"), key=_in_order)
    ]


def _in_order(file: Path) -> str:
    """Numbers go by their size, and names by the alphabet."""
    return file.stem.zfill(9) if file.stem.isdigit() else file.stem


def scenario(name: str | Path, table: bool = False) -> Scenario:
    """A game's scenario by its id, or a player's own by its file. A table needs only a title."""
    key, prefix = str(name).casefold(), TABLE if table else ""
    title, _, stem = key.partition("/")
    if table and key in titles():
        game, text = game_of(prefix + key), f'game = "{key}"\n'
        return Scenario(game.title, game, text, game.outline(text))
    if title in titles() and key in scenario_ids([title]):
        text = read_text(folder_of(title) / "scenarios" / f"{stem}.toml")
        game = game_of(prefix + title)
        return Scenario(prefix + key, game, text, game.outline(text))
    path = Path(name)
    if not path.is_file():
        known = scenario_ids() + table_titles() if table else scenario_ids()
        fix = did_you_mean(key, known, "see `scenarios`")
        raise Refused(f"no scenario or file {str(name)!r}; {fix}")
    return written(read_text(path), path.stem, str(path), table)


def written(text: str, name: str, origin: str, table: bool = False) -> Scenario:
    """A player's own scenario. `origin` is what an error calls its file."""
    origin += ": " if origin else ""
    try:
        limit_scenario(text)
        game = game_of((TABLE if table else "") + top_word(text, "game").casefold())
        outline = game.outline(text)
        if cause := unprintable(" ".join([*outline.title.split(), *outline.sides.values()])):
            raise Refused(cause)
        return Scenario(f"{game.title}/{name}", game, text, outline)
    except RecursionError:
        raise Refused(f"{origin}its brackets are nested too deep") from None
    except (ValueError, Refused) as error:
        raise Refused(f"{origin}{error}") from error


def require_title(chosen: Scenario, title: str) -> None:
    if chosen.game.title != title:
        raise Refused(f"{chosen.id} is not a scenario of {title}")


def limit_scenario(text: str) -> None:
    if len(text) > LARGEST_SCENARIO:
        raise Refused(f"the scenario is over the limit of {LARGEST_SCENARIO:,} characters")
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MOST_DOTS:
            raise Refused(f"line {number} of the scenario is over the limit of {MOST_DOTS} dots")


def options_of(game: AnyGame, typed: Iterable[str]) -> tuple[str, ...]:
    options = tuple(sorted({game.synonyms.get(word, word) for word in map(str.casefold, typed)}))
    for option in options:
        if option not in game.options:
            fix = did_you_mean(option, game.options, f"there are: {', '.join(game.options)}")
            raise Refused(f"no option {option!r}; {fix}")
    return options
