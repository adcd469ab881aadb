"""What table talk has in common in every game: courtesies, questions and slips of the thumb."""

import re
from collections.abc import Iterable

from pbem.core.errors import Unreadable

# These can stand anywhere in an order and never change it. A hyphen stands for a space.
COURTESIES = """please pls plz thanks thx thank-you cheers ok okay alright well hmm um yes yeah
    i we i'll we'll i'd we'd i'm we're am let's let will shall would should must can need needs
    going-to gonna wanna can-you could-you would-you kindly go-ahead-and time-to intend plan
    just simply now right-away immediately asap quickly try tries attempt ordered
    i-think i-guess i-suppose i-reckon might-as-well this-time all-right
    if-allowed if-legal if-permitted if-the-rules-allow"""

# These are passed over only as a whole, between two marks of punctuation.
_PLEASANTRIES = (
    r"(?:good|best of|wish me) luck(?: with (?:that|this)(?: one)?)?|fingers crossed|gl|lol|ha ?ha"
    r"|here goes(?: nothing)?|here we go|(?:sounds|looks) good|hi|hey|hello|sure|fine|great|good"
    r"|nice(?: shot| move| one| roll)?|ouch|damn|ugh|oh well|why not|enjoy|have fun|take that"
    r"|(?:let'?s )?hope (?:it works|this works|for the best)|let'?s see(?: what happens)?"
    r"|thanks?(?: you)?|cheers|ok(?:ay)?|sorry (?:for|about) the (?:delay|wait)"
)
_MARKS = r"[,.!;:()]|\s[-\u2013\u2014]\s"
_REMARK = rf"(?i)(?:^|{_MARKS})\s*(?:(?:ok|okay|and|so) )?(?:{_PLEASANTRIES})\s*(?={_MARKS}|$)\)?"
_FACE = r"\s[;:]-?[)D](?!\S)|[\U0001f600-\U0001f644\U0001f91e\U0001f44d]"

_QUESTION = (
    r"\W*(?:is|are|does|should|shall|can|could|would|(?:will|may)(?= (?:i|we) ))\b"
    r"(?! you\b| like\b)|.*\?"
)


def require_no_question(text: str) -> None:
    if re.match(_QUESTION, text, re.IGNORECASE):
        fix = "to try an order without giving it, add a line `check`"
        raise Unreadable("that reads as a question", fix=fix)


def without_remarks(text: str) -> str:
    """The line without its pleasantries, unless it has nothing else."""
    plain = re.sub(_REMARK, "", re.sub(_FACE, "", text))
    return text if plain == text else plain.lstrip(",.!;:-\u2013\u2014 ").rstrip() or text


def is_slip(typed: str, word: str) -> bool:
    """Of a word of some length, one letter is added, left out or changed, or two change places."""
    return len(typed) > 4 and one_slip_apart(word.casefold(), typed.casefold())


def one_slip_apart(word: str, typed: str) -> bool:
    while word and word[0] == typed[:1]:
        word, typed = word[1:], typed[1:]
    swapped = typed[1::-1] + typed[2:]
    return word in (typed[1:], swapped) or word[1:] in (typed, typed[1:])


def misspellings(words: Iterable[str]) -> dict[str, str]:
    """What each slip stands for: two letters changing places or, in a long word, one left out.

    A slip that two words share stands for neither.
    """
    meant: dict[str, set[str]] = {}
    for word in (word for word in words if word.isalpha()):
        for n in range(1, len(word) - 1):
            if len(word) > 4:
                meant.setdefault(word[:n] + word[n + 1] + word[n] + word[n + 2 :], set()).add(word)
            if len(word) > 6:
                meant.setdefault(word[:n] + word[n + 1 :], set()).add(word)
    return {slip: min(words) for slip, words in meant.items() if len(words) == 1}
