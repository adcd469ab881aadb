"""A sentence's clauses, each with one verb, and who does what within a clause."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from pbem.core.errors import Ambiguous
from pbem.rules.spruance_leader.talk.words import Kind, Token

UNITS: tuple[Kind, ...] = ("ship", "helicopter", "all")
_PAUSES = ("and", "comma", "then")  # from the weakest


class Clause(list[Token]):
    def values(self, *kinds: Kind) -> list[str]:
        return [token.value for token in self if token.kind in kinds]

    def without(self, *unwanted: Kind | Token) -> "Clause":
        return Clause(t for t in self if t.kind not in unwanted and t not in unwanted)

    def line(self, *first: str) -> str:
        """An order with every word that is left, so that one out of place is refused."""
        return " ".join((*first, *(token.value for token in self)))

    def counted(self) -> "Clause":
        """`a` is the number 1 before a weapon or a type of helicopter, and otherwise nothing."""
        pairs = pairwise([*self, Token("filler", "")])
        return Clause(
            Token("number", "1") if token.kind == "a" else token
            for token, after in pairs
            if token.kind != "a" or after.kind in ("weapon", "type")
        )

    def shares(self) -> Iterator[tuple["Clause", "Clause"]]:
        """Each run of units with the words that go with it: `A and B this, C that`."""
        words = self
        if self.values(
            "ship", "helicopter"
        ):  # `each` then belongs to the names, wherever it stands
            words = self.without("all")
        runs = [Clause(run) for _, run in groupby(words, lambda token: token.kind in UNITS)]
        units = [run for run in runs if run[0].kind in UNITS]
        others = [run for run in runs if run not in units]
        if len(units) <= 1:
            yield Clause(*units), self.without(*UNITS)
        elif len(units) == len(others):
            yield from zip(units, others, strict=True)
        else:
            raise Ambiguous("it is not clear which unit does what", fix="give each its own line")


def _cut(between: Sequence[Token]) -> int | None:
    """Where the words between two verbs part; None if no pause parts them."""
    start = len(between)
    if between and between[-1].kind == "pause":
        return start - 1
    while start and between[start - 1].kind in (*UNITS, "commander", "pause", "weak", "a"):
        start -= 1
    pauses = [n for n in range(start, len(between)) if between[n].kind == "pause"]
    if not pauses:
        return next((n for n in range(start - 1, -1, -1) if between[n].kind == "pause"), None)
    strongest = max(_PAUSES.index(between[n].value) for n in pauses)
    cuts = [n for n in pauses if between[n].value == _PAUSES[strongest]]
    if pauses[0] == start or len(cuts) == 1:
        return start if pauses[0] == start else cuts[0]
    officers = [n for n, token in enumerate(between) if token.kind == "commander"]
    if officers and officers[0] - 1 == cuts[-1]:  # as in `buy A, B and C, Kinsley in command`
        return cuts[-1]
    raise Ambiguous("it is not clear where one order ends", fix="give each its own line")


def clauses(sentence: list[Token]) -> list[Clause]:
    verbs = [n for n, token in enumerate(sentence) if token.kind in ("verb", "weak", "way")]
    cuts = [
        one + 1 + cut
        for one, other in pairwise(verbs)
        if (cut := _cut(sentence[one + 1 : other])) is not None
    ]
    parts = (Clause(sentence[start:end]) for start, end in pairwise([0, *cuts, len(sentence)]))
    return [part.without("pause").counted() for part in parts]
