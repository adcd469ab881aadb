"""Unknown words that only lend colour, as "nips" does in "Deyo nips across to 2018".

The known words around one must say all that is done. It must not be able to deny, limit, time or
count that, nor to be a name, a misspelling, or a deed of its own.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from pbem.core.errors import did_you_mean
from pbem.core.speech import one_slip_apart
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.talk.chatter import GUARDED
from pbem.rules.fleet.talk.shapes import Shape
from pbem.rules.fleet.talk.tokens import Token, lexicon_of, stem
from pbem.rules.fleet.talk.vocabulary import Part, vocabulary

MOST = 3  # between two breaks

_DEEDS = (
    "ACTION|ROLE|DIRECTION|=group|=enough|=port|=on_deck",
    "=to|=toward HEX",
    "^ UNKNOWN+ =for? CLASS $",
)

# Wherever these fit, the word may be more units, or a judgement on the order.
DOUBTS = (
    "OWN|CLASS|=group =and|=with =them|=own? UNKNOWN+ ACTION|ROLE|PREPOSITION|STOP",
    "=with =them UNKNOWN",
    "STOP UNKNOWN ROLE",
    "be|too UNKNOWN =to",
    "UNKNOWN =from? GERUND",  # as in "forbears firing"
    "^ UNKNOWN off? =own? OWN+ GERUND",
    "^ UNKNOWN the ACTION",
    "HEX =to|=for =them|=from|=own* UNKNOWN",  # It may be what the move is for: an attack, perhaps.
    "=and|=then do|does =them? UNKNOWN",
)
_EPITHET = "the|that|those|my|our|your|his|=own UNKNOWN+ UNITS|=group"
_SELECTS = r"(?:ed|ing|est|ern|most|bound)$"  # as in "the wounded ships"

# Here it would say how two things are related.
_LINKS = (
    "OWN|CLASS PREPOSITION? UNKNOWN+ PREPOSITION|=own|=by* OWN|CLASS",
    "=with OWN UNKNOWN",
    "FOE|HEX|ZONE PREPOSITION* UNKNOWN+ PREPOSITION|=own|=by* UNITS|HEX|ZONE|DIRECTION|NUMBER",
    "UNKNOWN HEX|NUMBER =to|=at|=from? UNITS",
    "UNKNOWN =from? HEX",
    "NUMBER UNKNOWN",
)


@cache
def stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


def has_any(text: str, words: frozenset[str]) -> bool:
    said = re.findall(r"\w+", text.casefold().replace("n't", " not"))
    return not words.isdisjoint(map(stem, said))


@cache
def _weighty() -> dict[str, list[str]]:
    """By first letter, the words whose misspelling must not be lost."""
    known = (word for word, (part, _) in vocabulary().items() if part is not Part.FILLER)
    words = sorted([*(w for w in known if len(w) > 5), *(w for w in GUARDED.split() if len(w) > 4)])
    return {letter: list(some) for letter, some in groupby(words, lambda word: word[0])}


def may_be_name(word: str, first: bool, state: FleetState) -> bool:
    """`first` says that it opens a sentence, where any word has a capital."""
    plain = word.casefold()
    if not re.fullmatch(r"[a-z'-]*[aeiouy][a-z'-]*", plain) or (word[0].isupper() and not first):
        return True
    lexicon = lexicon_of(state)
    names = (*lexicon.units, *lexicon.long, *state.theatre.places)
    alike = [name for name in names if name[:2] == plain[:2] and abs(len(name) - len(plain)) < 3]
    slips = (name for name in names if len(plain) > 3 and one_slip_apart(name, plain))
    return any(slips) or (len(plain) > 4 and bool(did_you_mean(plain, alike)))


def is_weighty(typed: str, first: bool, state: FleetState) -> bool:
    """Whether an unknown word could change an order wherever it stands."""
    word = typed.casefold()
    if has_any(word, stems(GUARDED)):
        return True
    if typed.islower() and word.endswith("ally"):
        return False
    if may_be_name(typed, first, state):
        return True
    return any(one_slip_apart(known, word) for known in _weighty().get(word[0], ()))


def follows_a_name(token: Token, shape: Shape) -> bool:
    """As "posse" does in "Kirov posse to 0535". Only a verb or an adverb is safe there."""
    before = shape.tokens[: shape.tokens.index(token)][-1:]
    if not before or before[0].part is not Part.UNITS or before[0].value.plural:
        return False
    return before[0].typed.endswith("'s") or not token.typed.endswith(("s", "ly", "ing", "ed"))


def colour(stretch: Shape, opens: bool) -> Iterator[Token]:
    """Those of a stretch between two pauses. `opens` says that a sentence begins with it."""
    state, found = stretch.state, [] if stretch.fits(*DOUBTS) else stretch.tokens
    for _, run in groupby(found, lambda token: token.part is Part.BREAK):
        part = Shape(list(run), state, stretch.side)
        unknown = [token for token in part.tokens if token.part is Part.UNKNOWN]
        before = found[: found.index(part.tokens[0])][-2:-1]
        listed = any(token.part is Part.UNITS for token in before)
        doubtful = (_is_doubtful(t, opens and t is found[0], listed, part) for t in unknown)
        if 0 < len(unknown) <= MOST and not any(doubtful) and _is_whole(part):
            yield from unknown


def _is_doubtful(token: Token, first: bool, listed: bool, part: Shape) -> bool:
    """`listed` says that a unit and a break come just before its part."""
    word, index = token.typed.casefold(), part.tokens.index(token)
    if is_weighty(token.typed, first, part.state):
        return True
    if follows_a_name(token, part):
        return True
    following = part.tokens[index + 1 : index + 2]
    several = following and following[0].part is Part.UNITS and len(following[0].value.ids) != 1
    if several and index and re.search(_SELECTS, word):
        return True
    # With no unit before it or just after it, it could be the one that acts.
    subject = not any(each.part is Part.UNITS for each in part.tokens[:index])
    acts = following and following[0].part in (Part.ACTION, Part.PREPOSITION, Part.DIRECTION)
    spoken = index and part.tokens[index - 1].typed.casefold() not in ("the", "my", "our")
    verb = word.endswith(("ly", "ing")) or (word.endswith("s") and not listed)
    verb &= token.typed.islower()
    return bool(subject and acts and not spoken and not verb)


def _is_whole(part: Shape) -> bool:
    """Whether the known words say what is done, or the others only describe a unit."""
    epithets = sum(spans[1][1] - spans[1][0] for spans in part.matches(_EPITHET))
    others = [token for token in part.tokens if token.part is Part.UNKNOWN][epithets:]
    if not others or all(token.typed.endswith("ly") for token in others):
        return True
    placed = part.state.phase == "Set-Up" and part.fits("=at HEX $")
    return (placed or part.fits(*_DEEDS)) and not part.fits(*_LINKS)
