"""Every offer, worked out ahead for a page that has no referee to ask.

The page can only strike out offers that others have ruled out, so rehearsals tell it which.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pbem.core.errors import OrdersRefused
from pbem.core.hexes import Hex, distance
from pbem.core.log.match import Match
from pbem.core.offers import Choice, Offer
from pbem.core.play.choices import choices, within
from pbem.reports.page import Data
from pbem.reports.page.offers import level_of, packed, units_of

DEEDS = 3  # the level of what one force does


class Tree(Struct):
    match: Match[Any]
    side: str

    def choices(self) -> list[Data]:
        found = self._after("")
        clashes = {(each.kind, kind) for each in found for kind in self._spends(each, found)}
        clashes |= {(later, earlier) for earlier, later in clashes}
        return [
            self._grown("", self._with_dependents(each))
            | {"spends": sorted(b for a, b in clashes if a == each.kind)}
            for each in found
        ]

    def _with_dependents(self, choice: Choice) -> Choice:
        question = self.match.questions.get(self.side)
        more = question.dependent_offers() if question and question.kind == choice.kind else ()
        return replace(choice, offers=(*choice.offers, *more))

    def _after(self, given: str, detail: bool = True) -> list[Choice]:
        """Nothing, if the side's pending or standing orders clash with these lines."""
        try:
            return choices(self.match, self.side, given, depth=0, odds=detail)
        except OrdersRefused:
            return []

    def _grown(self, given: str, choice: Choice) -> Data:
        """A segment or a force gets the choice that it leads on to."""
        language = self.match.game.language
        level, data = level_of(language, choice), packed(language, choice)
        offers = {offer.lines: offer for offer in choice.offers}
        for row in data["offers"]:
            offer = offers[tuple(row["lines"])]
            text = f"{given}\n{offer.text}"
            if offer.kind in ("segment", "force"):
                if below := within(self.match, self.side, text, level + 1):
                    row["next"] = self._grown(text, below)
            elif offer.kind == "attack" and level == DEEDS:
                row["also"] = _as_near(offer, choice.offers)
        if level == DEEDS:
            data["withdrawals"] = self._withdrawals(given, choice)
        return data

    def _withdrawals(self, given: str, choice: Choice) -> dict[str, Data]:
        """Where the force could still go after attacking from where it is, by the attack's verb."""
        language, found = self.match.game.language, {}
        standing = [o for o in choice.offers if o.kind == "attack" and not o.path]
        for verb, offer in {language.verb_of(o.text): o for o in reversed(standing)}.items():
            text = f"{given}\n{offer.text}"
            if after := within(self.match, self.side, text, DEEDS, odds=False):
                moves = tuple(each for each in after.offers if each.kind == "move")
                found[verb] = packed(language, replace(after, offers=moves))
        return found

    def _spends(self, choice: Choice, everything: Sequence[Choice]) -> list[str]:
        """The kinds of choice that no longer offer a unit, once this one has been given it."""
        if level_of(self.match.game.language, choice):
            return []
        trials: dict[Offer, list[str]] = {}  # each is tried once, for the kinds that share its unit
        for other in everything:
            shared = units_of(other.offers)
            offer = next((o for o in choice.offers if o.units and o.units[0] in shared), None)
            if offer:
                trials.setdefault(offer, []).append(other.kind)
        spent = []
        for offer, kinds in trials.items():
            left = {each.kind: units_of(each.offers) for each in self._after(offer.text, False)}
            spent += [kind for kind in kinds if offer.units[0] not in left.get(kind, ())]
        return spent


def _as_near(attack: Offer, offers: Sequence[Offer]) -> list[Hex]:
    """The other places to move to that are no further from the target than this attack is made."""
    if attack.hex is None or len(attack.lines) == 1:
        return []
    apart = distance(attack.path[-1], attack.hex)
    ends = (offer.hex for offer in offers if offer.kind == "move" and offer.hex is not None)
    return [hex for hex in ends if 0 < distance(hex, attack.hex) <= apart]
