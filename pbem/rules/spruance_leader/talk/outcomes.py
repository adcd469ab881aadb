"""Conditions in plain words: `if she is found`, `if we get a track`."""

import re

from pbem.core.words import split

# What is said of a detection attempt. After any other order these words have no clear meaning.
OUTCOMES = dict.fromkeys(
    ("successful", "success", "succeeds", "works", "finds", "sees"), "detected"
)
OUTCOMES |= dict.fromkeys(("fails", "unsuccessful"), "not detected")
_RESULTS = {
    "detected": (
        r"(?:gets?|has|have|makes?|gains?) (?:a |the )?(?:track|fix|lock|contact|detection|bead)"
        r"|(?:find|see|spot|detect|locate|succeed|work)s?|does|do|(?:is|are) successful"
    ),
    "not detected": (
        r"fails?|miss(?:es)?|comes? up (?:empty|dry)|draws? a blank|(?:find|get|see)s? nothing"
        r"|(?:is|are) unsuccessful"
        r"|(?:do(?:es)?(?: not|n\W?t)|can(?:not|\W?t)|fails? to) (?:find|see|spot|detect|work)"
    ),
}
_FACTS = {
    word: fact
    for fact, words in {
        "detected": "found spotted located",
        "sunk": "sinks destroyed dead killed",
        "present": "afloat alive survives",
        "": "it she he s they still gets was that",
    }.items()
    for word in words.split()
}


def result(text: str) -> tuple[str, str]:
    """Whose attempt the words are about, and the condition that they come to; or two blanks."""
    for fact, pattern in _RESULTS.items():
        whole = rf"(?i)((?:\w+ ){{0,2}}?)(?:{pattern})(?: (?:on )?(?:her|it|him))?"
        if found := re.fullmatch(whole, text.strip(" ,")):
            return found[1].strip(), fact
    return "", ""


def as_facts(text: str, looked: bool) -> str:
    facts = _FACTS | (OUTCOMES if looked else {})
    return " ".join(filter(None, (facts.get(word.casefold(), word) for word in split(text))))
