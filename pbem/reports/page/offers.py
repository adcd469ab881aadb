"""Choices as the page reads them."""

from collections.abc import Iterable
from typing import Any

from msgspec import to_builtins

from pbem.core.hexes import label
from pbem.core.language import Language
from pbem.core.offers import Choice, Offer
from pbem.core.questions import AnyQuestion
from pbem.reports.page import Data


def packed(language: Language, choice: Choice) -> Data:
    """A flight can go to hundreds of hexes, so offers that differ only in the hex share a row."""
    offers, runs = [], dict[tuple[Any, ...], list[Any]]()
    for offer in choice.offers:
        if _is_plain_move(offer):
            assert offer.hex is not None
            words = offer.text.removesuffix(label(offer.hex))
            run = runs.setdefault((words, offer.remark, offer.units, offer.warnings), [])
            run.append(offer.path or offer.hex)
        else:
            offers.append(to_builtins(offer))
    question = _question(language, choice)
    return {
        "kind": choice.kind,
        "heading": question.heading or choice.kind,
        "prompt": choice.prompt,
        "now": choice.now,
        "several": choice.several,
        "verbs": question.verbs,
        "level": level_of(language, choice),
        "offers": offers,
        "runs": [(*alike, ways) for alike, ways in runs.items()],
    }


def _question(language: Language, choice: Choice) -> type[AnyQuestion]:
    return next(each for each in language.questions if each.kind == choice.kind)


def level_of(language: Language, choice: Choice) -> int:
    return language.level(_question(language, choice).verbs[0])


def units_of(offers: Iterable[Offer]) -> set[str]:
    return {unit for offer in offers for unit in offer.units}


def _is_plain_move(offer: Offer) -> bool:
    if offer.kind != "move" or offer.hex is None or offer.target or offer.odds:
        return False
    ends_there = offer.path[-1:] in ((), (offer.hex,))
    return ends_there and len(offer.lines) == 1 and offer.text.endswith(f" {label(offer.hex)}")
