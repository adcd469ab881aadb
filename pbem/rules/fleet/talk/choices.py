"""Choosing the order of the segments: "subs first", "air first, then surface"."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.core.errors import OrderError, Unreadable
from pbem.core.lines import Line
from pbem.core.talk import Said
from pbem.rules.fleet.talk.clauses import Clause
from pbem.rules.fleet.talk.tokens import Token
from pbem.rules.fleet.talk.vocabulary import Part


class Choices:
    """A segment ends when its orders run out, which is not what these words ask for."""

    def __init__(self) -> None:
        self.chosen: list[str] = []  # the order lines

    def of(self, sentence: Sequence[Clause], found: Sequence[Token]) -> list[Said]:
        """The segments in the order named; none if the sentence says anything else."""
        words = [token for clause in sentence for token in clause.tokens]
        nouns = [token.value.noun for token in words if token.part is Part.UNITS]
        kinds = [noun.kinds[0] for noun in nouns if len(noun.kinds) == 1 and not noun.types]
        ranked = len(sentence) > 1 or any(token.typed.casefold() == "first" for token in found)
        plain = all(clause.action in ("", "segment", "activate") for clause in sentence)
        if not (ranked and plain and len(set(kinds)) == len(words) > 0):
            return []
        if any(token.value.amounts or token.value.count or token.value.hostile for token in words):
            return []
        self.chosen = [f"segment {kind}" for kind in kinds]
        return [Said(text, implied=True) for text in self.chosen]

    def left_open(self, lines: list[Line]) -> list[Line]:
        """With nothing ordered in it, the one segment chosen is handed back to the player."""
        if len(lines) != 1 or [lines[0].text] != self.chosen:
            return lines
        heading = replace(lines[0], implied=False)
        return [heading, replace(heading, verb="stop", text="stop")]

    def unfinished(self, lines: list[Line], last: str) -> list[OrderError]:
        if not (self.chosen[1:] or last) or any(line.verb == "activate" for line in lines):
            return []
        fix = "add the units' orders below, or choose only the first"
        error = Unreadable("those segments would end with nothing done", fix=fix)
        headings = [line for line in lines if line.verb == "segment"]
        return [error.at(line.number, line.text) for line in headings[:1]]
