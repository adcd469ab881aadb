"""Sifts the orders of a sentence from the prose round them, which is shown as passed over."""

import re

from msgspec import Struct

from pbem.core.errors import did_you_mean
from pbem.rules.spruance_leader.components.cards import FOCUSES, TLAM
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk import prose
from pbem.rules.spruance_leader.talk.actions import TARGET
from pbem.rules.spruance_leader.talk.choices import Choice, choice, face_up
from pbem.rules.spruance_leader.talk.clauses import Clause
from pbem.rules.spruance_leader.talk.idle import BEFORE_NOUN, OWN_KINDS, idle_words, may_be_name
from pbem.rules.spruance_leader.talk.manners import without_manners
from pbem.rules.spruance_leader.talk.tokens import words_of
from pbem.rules.spruance_leader.talk.words import ENEMY_TYPES, HOLD, Kind, Token

_DETAILS: tuple[Kind, ...] = ("weapon", "level", "force", "cell", "sector", "all", "others")
_TLAM = Token("weapon", TLAM)
_PORT_VERBS = {"arm", "commander", "flagship", "r&r", "promote", "form", "route", "rest"}

_MARKS = r"[,:;!?()]|\.+(?= |$)|\s[-\u2013\u2014]+\s|\u2014"
_LINKS = (
    r"\b(?:(?<!thing )but|then|and(?! (?:[0-9]|her |its |target "  # as in `skip 1 and 6`
    r"|the (?!.*\b(?:gets?|takes?|standard|load\w*)\b))))\b"
)
_SO = r"(?:, )?(?<![0-9] )\b(?-i:so|So)\b(?! (?:that|as|kind|good|far)\b)"
_CONTRASTS = r"(?=\b(?:rather than|instead of|over the|over target)\b)"
_PURPOSE = r"\b(?:can|could|won'?t|don'?t|doesn'?t|isn'?t|(?:we|she|they|i) (?:have|has|are|is))\b"
_SUMS = r"(?i)-?\b[0-9.]+ ?(?:so|vps?|points?)\b|\b(?:range|total|leaves|spent|of my) [0-9]+"


class Sifted(Struct):
    text: str = ""  # what is left to be read as orders
    passed: list[str] = []
    choices: list[Choice] = []
    topic: list[Clause] = []  # the words of each remark, for `it` and `her` to point to


def sifted(state: State, sentence: str) -> Sifted:
    text = without_manners(sentence)
    found = Sifted()
    pieces = re.split(f"({_boundaries(state)})", text, flags=re.IGNORECASE)
    links = [re.sub("(?i).*so", "so", link) for link in ("", *pieces[1::2], "")]
    parts = pieces[::2]
    choosing = (
        face_up(state)
        and not prose.HEDGES.found(text)
        and (text[-1:] != "?" or prose.DRAWS.found(text))
    )
    for index, part in enumerate(parts):
        link, kept = links[index], part
        if part.strip() and not prose.HEDGES.found(part):
            made = len(found.choices)
            part = _without_choice(state, part, found) if choosing else part
            if link.casefold() == "but" and found.choices[made:]:  # It outweighs what went before.
                del found.choices[:made]
            later = any(map(str.strip, parts[index + 1 :]))
            place = _Place(link.casefold(), links[index + 1].casefold(), bool(found.text), later)
            kept = _without_prose(state, part, place, found) if part.strip() else ""
            kept += "?" * bool(kept.strip() and place.ending == "?")
        if kept.strip() or (found.text and not part.strip() and link != "?"):
            opens = not found.text or (link.casefold() == "so")
            found.text += (", " * bool(found.text) if opens else link) + kept
    changed = found.passed or found.choices or text != sentence or re.search(_SO, text)
    found.text = found.text.strip(" ,.") if changed else sentence
    return found


class _Place(Struct):
    """Where a part stands in its sentence."""

    link: str  # the mark or word before it
    ending: str  # the one after it
    follows: bool  # an order stands before it
    leads: bool  # more words follow it


def _boundaries(state: State) -> str:
    reasons = [prose.REASONS.pattern, *([] if state.area else [prose.PORT_REASONS.pattern])]
    contrasts = [_CONTRASTS] if face_up(state) else []
    before_reason = rf"(?<!just )(?={'|'.join(reasons)})"
    return "|".join([_SO, _MARKS, _LINKS, before_reason, *contrasts])


def _without_choice(state: State, part: str, found: Sifted) -> str:
    """What is left of the part, once its choice of a target card is taken out."""
    head, _, tail = part.partition(" with ")
    for words, rest in ((part, ""), (head, tail)):
        said = words_of(state, words)
        loads = said.values("weapon") and said.values("number", "all", "a")
        other = said.without(_TLAM).values("weapon", "level") or _is_stranger(state, said)
        ordering = _PORT_VERBS & {*said.values("verb")} or "standard" in said.values("tag")
        if (
            loads
            or other
            or ordering
            or said.values(*OWN_KINDS)
            or (said.values("force") and said.values("all"))
        ):
            continue
        if prose.FITTINGS.found(words):
            continue
        if chosen := choice(state, words.strip(), again=bool(found.choices)):
            found.choices.append(chosen)
            found.passed += [] if chosen.order else [words.strip()]
            return rest
    return part


def _is_stranger(state: State, words: Clause) -> bool:
    """An enemy is named that is on none of the cards."""
    cards = [state.box.targets[number] for number in face_up(state)]
    return bool({*words.values("enemy")}.difference(*((*c.units, *c.specials) for c in cards)))


def _without_prose(state: State, part: str, place: _Place, found: Sifted) -> str:
    words = words_of(state, part)
    excused = prose.EXCUSES.found(part) or place.ending == "so"
    remark = _is_remark(state, part, words, place) and (excused or not _wishes(state, words, found))
    if remark or _is_reason(state, part.strip(), words, place):
        found.passed.append(part.strip())
        found.topic.append(words)
        return ""
    if purpose := _purpose(state, part):
        found.passed.append(purpose.strip())
        part = part.removesuffix(purpose)
    for word in idle_words(state, part, _subject(state, found)):
        found.passed.append(word)
        part = re.sub(rf"(?i)(?<![\w-]){re.escape(word)}(?![\w-])", "", part, count=1)
    return part


def _subject(state: State, found: Sifted) -> bool:
    """An earlier part of the sentence has said whose order it is."""
    return bool(words_of(state, found.text).values("ship", "helicopter"))


def _is_reason(state: State, part: str, words: Clause, place: _Place) -> bool:
    """As in `because it is cheap`, `so Scott can fire` and `Scott is Shaken, so ...`."""
    if prose.REASONS.opens(part) or (not state.area and prose.PORT_REASONS.opens(part)):
        plain = not (part.casefold().startswith("against") and words.values("number", "enemy"))
        acts = words.values("verb", "weak", "way")
        runs_on = not place.follows and words.values(*OWN_KINDS)  # It may hold the order too.
        plain &= not (acts and (runs_on or (state.area and part.casefold().startswith("as "))))
        return plain and (place.follows or place.leads or part.casefold().startswith("because"))
    if place.link == "so" and place.follows:
        ordering = words.values(*OWN_KINDS) and words.values("enemy", "tag", "number", "force")
        return not ordering and bool(re.search(_PURPOSE, part, re.IGNORECASE))
    return False


def _is_remark(state: State, part: str, words: Clause, place: _Place) -> bool:
    """It names nothing of the player's, and says how things are or has no word of an order."""
    unknown, excuse = words.values("unknown"), prose.EXCUSES.found(part)
    excuse &= prose.STATEMENTS.found(part) or not words.values("weak")  # `get out of range`
    if not words:  # It was a price.
        return False
    if any(may_be_name(state, word, part) for word in unknown) and not _is_opinion(state, part):
        return False
    if _is_command(part, words) and not prose.ASIDES.fills(part):
        return False
    if place.ending == ":" and place.leads and _is_heading(words):
        return True
    if prose.ASIDES.fills(part) or (place.ending == "?" and place.leads and _is_idle(words)):
        return True
    words = words_of(state, re.sub(_SUMS, "", part))
    if face_up(state) and place.leads and not place.follows and _is_musing(part, words):
        return True
    details = words.without("all").values(*_DETAILS) or re.search(r"\d", " ".join(unknown))
    counts = [n for n in words.values("number") if n != "1" or re.search(r"\b1\b", part)]
    reason = place.ending == "so" and place.leads
    if counts or place.ending == "?" or (words.values(*OWN_KINDS) and not reason):
        return False
    if (
        excuse
        or details
        or (set(words.values("verb", "way")) - {"hold"} and not _heads(part, place))
    ):
        return excuse
    denies = HOLD in words or prose.RESERVES.found(part) or place.link == "but"
    wishes = prose.WISHES.found(part) and (prose.PURPOSES.found(part) or words.values("tag"))
    if prose.STATEMENTS.found(part) or wishes or _heads(part, place) or (reason and unknown):
        plain = unknown or (place.follows and not words.values("it", "weak", "all"))
        return bool((plain or reason) and not (denies and place.follows and not unknown))
    if re.search(_SUMS, part) and not words.without("unknown", "filler", "aside", "all", "a"):
        return not prose.WEIGHTY.found(part)
    listed = place.follows and (len(part.split()) < 3 or part.split()[0].casefold() in BEFORE_NOUN)
    if not unknown or listed or (prose.WEIGHTY.found(part) and place.follows):
        return False
    if state.area:
        return _is_idle(words) and len(part.split()) > 2 and not words.values("weak", "it")
    return _is_idle(words) and (len(part.split()) > 2 or (place.leads and place.ending != "and"))


def _is_command(part: str, words: Clause) -> bool:
    """It asks for something, or begins with a verb and its object, so it is never a remark."""
    first = next((token for token in words if token.kind != "filler"), None)
    opener, second = [*part.casefold().split(), "", ""][:2]
    if prose.BIDDINGS.found(part) or prose.BOARD.found(part):
        return True
    if not first or opener in ("i", "i'm", "i've", "we're", "to", "after", "what", "such"):
        return False
    bids = first.kind == "weak" and not prose.STATEMENTS.opens(part)
    strange = first == ("unknown", opener) and not prose.STATEMENTS.found(part)
    return bids or (strange and second in ("the", "a", "an", "some", "us", "me", "them", "up"))


def _is_opinion(state: State, part: str) -> bool:
    """At sea nothing is for sale, so a strange name in such a remark is no order."""
    return bool(state.area) and (prose.STATEMENTS.found(part) or prose.WISHES.found(part))


def _is_musing(part: str, words: Clause) -> bool:
    """What leads up to the choice of a target, as in `to avoid the penalty`."""
    buys = (_PORT_VERBS | {"buy"}) & {*words.values("verb")} or prose.FITTINGS.found(part)
    figures = re.search(r"\d", re.sub(_SUMS, "", part))
    named = words.values(*OWN_KINDS, *_DETAILS, "any", "enemy") or figures
    odd = words.values("unknown") and not words.without(TARGET).values("tag")
    return bool(odd and not buys and not named)


def _is_heading(words: Clause) -> bool:
    """As in `ASW loadout:` and `Ordnance purchases:`, but not `Buy:` or `Screen:`."""
    verbs, tags = {*words.values("verb")}, {*words.values("tag")}
    general = verbs <= {"arm", "buy", "form"} and tags <= {*FOCUSES}
    odd = words.values("unknown") or tags or (verbs and len(words) > 1)
    weighty = any(prose.WEIGHTY.found(word) for word in words.values("unknown"))
    return bool(general and odd and not weighty and _is_idle(words.without("verb", "tag")))


def _is_idle(words: Clause) -> bool:
    return not words.without("unknown", "filler", "a", "aside", "pause", "weak", "it", "timing")


def _heads(part: str, place: _Place) -> bool:
    """As in `loadout follows`."""
    return prose.HEADINGS.found(part) and not place.follows


def _wishes(state: State, words: Clause, found: Sifted) -> bool:
    """`I want a cruiser` is a remark only after one has been named."""
    named = {state.box.ships[name].type for name in words_of(state, found.text).values("ship")}
    wanted = set(words.values("tag")) - named - (ENEMY_TYPES.keys() if state.area else set())
    return bool(wanted - {"target", "asw", "aaw"} or "helicopter" in words.values("any"))


def _purpose(state: State, part: str) -> str:
    """The end of an order in port that says what it is for, as in `for air defence`."""
    for start in () if state.area else re.finditer(r"(?i)(?<=\w) (to|for) (\w+)", part):
        head, tail = words_of(state, part[: start.start()]), words_of(state, part[start.start() :])
        tail = tail.without("all") if tail.values("tag") else tail
        types = {*tail.values("tag")} - {
            *FOCUSES,
            "sonar",
            "radar",
            "target",
            "carrier",
            "corvette",
        }
        named = (
            tail.values(*OWN_KINDS, *_DETAILS, "number")
            or types
            or "helicopter" in tail.values("any")
        )
        ordering = _PORT_VERBS & {*tail.values("verb")} or "train" in head.values("verb")
        if named or ordering or "training-focus" in state.options:
            continue
        rest = part[start.start() :]
        aim = start[1].casefold() == "to" and start[2].casefold() not in BEFORE_NOUN
        loaded = head.values("ship", "helicopter") and head.values("weapon") and not aim
        said = (
            (loaded and tail.values("unknown", "enemy", "any", "tag"))
            or prose.PURPOSES.found(rest)
            or (aim and tail.values("unknown") and rest.split()[2:])
        )
        said = said and not any(did_you_mean(w, state.box.ships) for w in tail.values("unknown"))
        if (
            said
            and not prose.RESERVES.found(rest)
            and head.values(*OWN_KINDS, "weapon")
            and "it" not in tail.values("it")
        ):
            return rest
    return ""
