"""The manners of a sentence: rule numbers, polite questions, and `as you suggest`."""

import re

from pbem.rules.spruance_leader.talk.prose import POLITE_IFS

_CITING = (
    r"as per|per|under|see|by|as|citing|pursuant to|according to|in accordance with"
    r"|as (?:permitted|allowed|required|provided) (?:by|in|under)"
)
_RULE = (
    rf"\(?(?:\b(?:{_CITING}) )?(?:\brules? )?(?<![\w.])[0-9]{{1,2}}(?:\.[0-9]{{1,2}}){{2,}}"
    r"(?: (?:permits|allows|requires))?\)?"
    r"|\b(?:as per|per|under|rule) (?:rule )?[0-9]{1,2}\.[0-9]{1,2}\b"
)
_TAG = r",? (?:shall we|will you|would you|could you|eh|ok|okay|please)\?"
# These ask for something. `Can I buy Iowa?` may only ask whether the rules allow it.
_REQUEST = (
    r"(?:^\W*|(?<=and )|(?<=, ))(?:(?:can|could|may|might) (?:i |we |(?=she ))(?:please |also )?"
    r"(?=(?:she )?(?:get|have|take|grab|draw|see a(?:nother| second)))"
    r"|(?:could|may|might) (?:i|we) (?=buy|add|put|load|give|bring|also)"
    r"|(?:can|could|would|will) you (?:mind )?"
    r"|(?:can|could|may) (?=.*\bplease\b)|would (?=.*\bbe so )|how about |why don'?t we )(.*?)\?"
)
_IF_SO = (
    r"^\W*(?:can|could|may|might) (?:i |we )?(.*?)\? (?:if (?:so|yes|i can),? )?(?:then )?"
    r"(?:please |let's )?do (?:it|that|so)\W*$"
)
_GUESS = r"^\W*((?:i guess|i think|i suppose|let's (?:say|try))\b[^?]*)\?"
_AS_SUGGESTED = (
    r"\b(?:(?:weapons|ordnance|load(?:out)?s?) )?(?:(?:as|like|that|which) (?:you |is |was )?|you )"
    r"(?:suggest|propose|recommend|list)\w*(?: (?:under it|below|above|there))?"
    r"|\b(?:weapons|ordnance) (?:from|on|in) your (?:list|block)"
    r"|\b(?:suggested|proposed|recommended|listed)(?= (?:load|weap|ordn|arm))"
)
_PLAINLY = (
    (_RULE, " "),
    (r"(?:^|(?<=[:;.] ))\([1-9]\) ", ""),
    *((rf"\({level[0]}\)", f" {level} ") for level in ("Newbie", "Green", "Average", "Skilled")),
    (r"\(\+[0-9]\)", ""),
    (_IF_SO, r"\1"),
    (_GUESS, r"\1."),
    (_REQUEST, r"\1."),
    (_TAG, ""),
    (_AS_SUGGESTED, " standard "),
    (r"\bonly(?= (?:[0-9]|one|two|three|four|six|a ))", ""),
    (r"\b([0-9]+|two|three|four|five|six|eight|ten) standards\b", r"\1 SAMs"),
    (r"(?:^|(?<=[.,] ))(?:second|third|fourth|fifth|last)(?=,| (?-i:[A-Z]))", "then"),
    (POLITE_IFS.pattern, ""),
)


def without_manners(sentence: str) -> str:
    text = sentence.replace("\u2019", "'")
    for pattern, plain in _PLAINLY:
        text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
    return text
