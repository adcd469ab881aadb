"""What every title's table game has in common, as the referee sees it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

import msgspec

from pbem.core.events import Play
from pbem.core.game import AnyGame, Game
from pbem.core.scenarios import read_scenario
from pbem.core.views import Diagram
from pbem.rules.table.orders import EVENTS, Rules

PHASE = "Table"
REVISION = 1  # raise it when a change here makes any step run differently


class Deployment(msgspec.Struct, frozen=True):
    side: str
    units: tuple[str, ...]
    nation: str = ""
    carrier: str = ""
    at: str = ""
    hex: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{0,4}$")] = ""
    option: str = ""


class Setup(msgspec.Struct, frozen=True):
    """The part of a scenario file that a table needs. The rest is passed over."""

    title: str = "table game"
    deploy: tuple[Deployment, ...] = ()
    soviet_name: str = "Soviet"
    options: tuple[str, ...] = ()
    campaign: str = ""
    advanced: object = None


@lru_cache(maxsize=16)
def read_setup(text: str) -> Setup:
    return read_scenario(text, Setup)


def table_game(
    full: AnyGame, rules: Rules, events: Sequence[type[Play]], more: Sequence[str] = (), **own: Any
) -> AnyGame:
    """`events` are its own, and `more` the templates that word them."""
    return Game(
        title=f"table/{full.title}",
        name=full.name,
        folder=full.folder,
        rules=full.rules + REVISION,  # since the full game's rules run here too
        events=[*full.events, *EVENTS, *events],
        language=rules.language,
        board=lambda state, latest: Diagram("", ()),
        players=dict.fromkeys(("built-in", "random"), lambda question, rng, memo: ()),
        scripted=True,
        options=full.options,
        synonyms=full.synonyms,
        narration=[*full.narration, f"{full.title}/events.txt", "table/events.txt", *more],
        **own,
    )
