"""A what-if question: the odds of an attack that has not been ordered."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from pbem.core.errors import Illegal
from pbem.core.log.match import Match
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.core.words import Words


def what_if(match: Match[Any], side: str, question: str) -> Sequence[Odds]:
    """Raises `OrderError`."""
    if match.game.odds is None:
        raise Illegal("this game has no what-if odds", fix="use `check`")
    words = Words(question)
    odds = match.game.odds(words, Step(match.game, match.state), side)
    words.end()
    return [replace(each, question=question) for each in odds]
