"""Patterns over tokens, in which a word is known by its kind, its meaning or its spelling.

A pattern is a row of items. An item lists its choices between `|`, and may end in `?`, `*` or `+`.
A choice is a word with any ending, a meaning after `=`, or one of the kinds in `labels`. Filler is
stepped over unless an item asks for it. `^` and `$` are the ends, and `STOP` is either or a break.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.talk.actions import WEAPONS
from pbem.rules.fleet.talk.tokens import Token, stem, tokens
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import AIR

Span = tuple[int, int]
_Item = tuple[frozenset[str], bool, bool]  # its choices, whether it is needed, whether it repeats


def labels(token: Token, state: FleetState, side: str) -> set[str]:
    found = {token.part.name, "_".join(map(stem, token.typed.casefold().split()))}
    if token.part is Part.UNITS:
        noun = token.value
        units = [state.units[id] for id in state.groups.get(noun.group, noun.ids)]
        hostile = units and all(unit.side != side for unit in units)
        found.add("FOE" if hostile else "OWN" if noun.named else "CLASS")
        flies = noun.kinds == (AIR,) or (units and units[0].kind == AIR)
        found |= {"SHIP"} if len(noun.ids) == 1 and not (hostile or flies) else set()
        found |= set() if hostile else {"PLANE" if flies else "VESSEL"}
    elif token.part is not Part.FILLER:
        found.add(f"={token.value}".replace(" ", "_"))
    if token.is_a(Part.ACTION, "attack", *WEAPONS):
        found |= {"ATTACK"} if token.value == "attack" else {"ATTACK", "WEAPON"}
    if token.part is Part.ACTION and token.typed.casefold().split()[0].endswith("ing"):
        found.add("GERUND")
    return found | ({"STOP"} if token.part is Part.BREAK else {"WORD"})


@cache
def _items(pattern: str) -> list[_Item]:
    def spelled(choice: str) -> str:
        return "_".join(map(stem, choice.split("_"))) if choice[0].islower() else choice

    return [
        (
            frozenset(map(spelled, item.rstrip("?*+").split("|"))),
            item[-1] not in "?*",
            item[-1] in "*+",
        )
        for item in pattern.split()
    ]


class Shape:
    """One sentence's tokens, between a mark for each end."""

    def __init__(self, found: Sequence[Token], state: FleetState, side: str) -> None:
        self.state, self.side = state, side
        self._hold(found)

    def _hold(self, found: Sequence[Token]) -> None:
        self.tokens = list(found)
        inner = (labels(token, self.state, self.side) for token in found)
        self.labels = [{"^", "STOP"}, *inner, {"$", "STOP"}]
        self.present = set().union(*self.labels)

    def matches(self, pattern: str) -> Iterator[list[Span]]:
        """For each place where it fits, the tokens that each item takes."""
        items = _items(pattern)
        if all(choices & self.present for choices, needed, _ in items if needed):
            for start in range(len(self.labels)):
                if spans := self._match(items, start):
                    yield [(max(first - 1, 0), max(last - 1, 0)) for first, last in spans]

    def fits(self, *patterns: str) -> bool:
        return any(next(self.matches(pattern), None) for pattern in patterns)

    def _match(self, items: Sequence[_Item], start: int) -> list[Span] | None:
        """An item takes all that it can and gives nothing back, so the work is never great."""
        spans, at = [], start
        for choices, needed, repeats in items:
            first = end = at
            while (index := self._next(choices, end)) is not None:
                first, end = index if end == at else first, index + 1
                if not repeats:
                    break
            if needed and end == at:
                return None
            spans.append((first, end))
            at = end
        return spans

    def _next(self, choices: frozenset[str], start: int) -> int | None:
        for index in range(start, len(self.labels)):
            if choices & self.labels[index]:
                return index
            if "FILLER" not in self.labels[index]:
                break
        return None

    def rewrite(self, pattern: str, plain: str) -> None:
        """In `plain` a number stands for what that item took, and any other word for itself."""
        end, done = 0, []
        for spans in self.matches(pattern):
            if spans[0][0] >= end - (spans[0][0] < end and "STOP" in self.labels[end]):
                done += self.tokens[end : spans[0][0]]
                rest = self.tokens[min(spans[-1][1], len(self.tokens)) - 1].rest
                for word in plain.split():
                    if word.isdigit():
                        first, last = spans[int(word) - 1]
                        done += map(replace, self.tokens[max(first, end) : last])
                    else:
                        said = tokens(word.replace("_", " "), self.state)
                        done += [replace(token, rest=rest) for token in said]
                end = spans[-1][1]
        if end:
            self._hold(done + self.tokens[end:])
