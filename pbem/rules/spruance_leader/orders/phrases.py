"""Reading an order. After its first word, names and numbers may come in any order."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pbem.core.errors import Ambiguous, Unreadable, did_you_mean
from pbem.core.words import Words
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.components.box import Box
from pbem.rules.spruance_leader.components.display import FORCE

FILLER = {"with", "at", "to", "on", "for", "and", "as", "the", "by", "from", "uss", "in", "x"}
MOST = 99  # of anything, in one order

_CHANGE = re.compile(r"[-+][1-9][0-9]?")
ENEMY = re.compile(r"(ship|sub|air)[ -]?([1-9][0-9]?)")


class Phrase(NamedTuple):
    verb: str
    parts: tuple[tuple[str, str], ...] = ()  # each name's kind and proper spelling

    def all(self, *kinds: str) -> tuple[str, ...]:
        return tuple(value for kind, value in self.parts if kind in kinds)

    def one(self, *kinds: str) -> str:
        """The only name of these kinds, or "" if there is none."""
        found = self.all(*kinds)
        if len(found) > 1:
            raise Ambiguous(f"{' and '.join(found[:2])} cannot share this order")
        return found[0] if found else ""

    def need(self, *kinds: str) -> str:
        if found := self.one(*kinds):
            return found
        raise Unreadable(f"the {' or '.join(kinds).replace('tag', 'keyword')} is missing")

    def load(self) -> list[tuple[str, int]]:
        """Each weapon, with its number."""
        weapons, counts = self.all("weapon"), self.all("number")
        if len(counts) != len(weapons):
            fix = "name each weapon once, by one name, as in `2 Mk-46`"
            raise Unreadable("each weapon needs a number of its own", fix=fix)
        return list(zip(weapons, map(int, counts), strict=True))

    @property
    def number(self) -> int:
        return int(self.one("number") or 0)

    @property
    def text(self) -> str:
        return " ".join((self.verb, *(value for _, value in self.parts)))


def phrase(verb: str, **parts: object) -> Phrase:
    return Phrase(verb, tuple((kind, str(value)) for kind, value in parts.items()))


@lru_cache(4096)
def slug(text: str) -> str:
    """Without case, accents or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFD", text.casefold()))


def lexicon(box: Box, kind: str) -> dict[str, str]:
    """How each name of a kind can be written."""
    if not box.lexicon:
        weapons = _spellings([*box.ordnance, c.GUN])
        weapons |= {slug(w.alias): w.name for w in box.ordnance.values() if w.alias}
        enemies = [card.name for card in box.navy()]
        types = [card.row["class"] for card in box.navy()] + [name for name, _ in box.aircraft]
        classes = _spellings({card.row["class"] for card in box.ships.values()})
        initials = {slug("".join(word[0] for word in name.split())): name for name in box.ships}
        box.lexicon = {
            "class": classes | {f"{word}class": name for word, name in classes.items()},
            "initials": {short: name for short, name in initials.items() if short[1:]},
            "type": {slug(card.type): card.type for card in box.helicopters.values()},
            "ship": _spellings(box.ships) | {slug(s.number): s.name for s in box.ships.values()},
            "helicopter": _spellings(box.helicopters),
            "commander": _spellings(box.officers),
            "support": _spellings([c.AMMUNITION, c.SWEEPER]),
            "skill": _spellings(box.skills),
            "level": _spellings(c.LEVELS),
            "weapon": {k + end: v for end in ("s", "es", "") for k, v in weapons.items()},
            "enemy": {slug(name): name for name in types} | _spellings(enemies),
            "cell": _spellings([*box.display.cells, FORCE]) | {"home": FORCE},
            "sector": _spellings(box.display.sectors),
            "area": _spellings(box.areas),
        }
    return box.lexicon[kind]


def _spellings(names: Iterable[str]) -> dict[str, str]:
    """A name in full, or any word of it that no other name has."""
    owners: dict[str, list[str]] = {}
    for name in (names := list(names)):
        for word in name.split():
            owners.setdefault(slug(word), []).append(name)
    short = {word: own[0] for word, own in owners.items() if len(own) == 1 and len(word) > 3}
    return short | {slug(name): name for name in names}


def read(verb: str, words: Words, box: Box, kinds: str, tags: Iterable[str] = ()) -> Phrase:
    """`kinds` lists the kinds of name that the order takes, and `tags` its keywords."""
    typed = words.rest()
    known = {kind: lexicon(box, kind) for kind in kinds.split() if kind not in ("number", "change")}
    known = {"tag": {slug(tag): tag for tag in tags}} | known
    parts = []
    while typed:
        length, part = _next(typed, known, kinds)
        parts += [part] if part else []
        del typed[:length]
    return Phrase(verb, tuple(parts))


def _next(
    typed: list[str], known: dict[str, dict[str, str]], kinds: str
) -> tuple[int, tuple[str, str] | None]:
    if "change" in kinds and _CHANGE.fullmatch(typed[0]):
        return 1, ("change", typed[0])
    for length in range(min(3, len(typed)), 0, -1):
        text = " ".join(typed[:length]).casefold()
        if "enemy" in known and (found := ENEMY.fullmatch(text)):
            return length, ("enemy", f"{found[1]} {found[2]}")
        for kind, names in known.items():
            if slug(text) in names:
                return length, (kind, names[slug(text)])
    word = typed[0]
    if word.casefold() in FILLER:
        return 1, None
    if "change" in kinds and Words(word).at_number():
        raise Unreadable(f"{word} is not an amount from +1 to +{MOST}, or -1 to -{MOST}")
    if "number" in kinds and Words(word).at_number():
        if not 1 <= int(word) <= MOST:
            raise Unreadable(f"{word} is not a number from 1 to {MOST}")
        return 1, ("number", str(int(word)))
    spellings = [name for names in known.values() for name in names.values()]
    error = Unreadable(f"cannot read {word[:40]!r} here", fix=did_you_mean(word, spellings))
    error.unread = len(typed) - 1
    raise error
