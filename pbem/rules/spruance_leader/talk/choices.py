"""What a part of a sentence says of the target cards that lie face up."""

import re
from typing import NamedTuple

from pbem.core.errors import Ambiguous
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk import prose
from pbem.rules.spruance_leader.talk.words import NUMBERS

_GENERAL = {"enemy", "allied", "group", "force", "forces", "area", "sea", "north", "south"}
_ALSO_CALLED = {
    "asw": "anti.?sub(?:marine)?",
    "convoy": "merchant|escort (?:mission|job|duty)",
    "naval": "land (?:target|attack|strike)|harbou?r|shore",
}
_ORDINALS = {"first": 0, "1st": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "last": -1}
_ORDINAL = rf"\bthe ({'|'.join(_ORDINALS)})(?: one| card| target| option|$)"
_VP = r"\b([0-9]+)[ -]?(?:vps?|victory points?|points?|pts?|pointer)\b"
_NEAREST = r"\b(?:near|clos)est(?: (?:one |target )?to (?:the |our )?(?:base|home|port))?\b"
_MOST_VP = r"\b(?:most|highest|biggest) (?:vps?|victory points|points|score|value)\b"
# A number that counts something is no card's.
_COUNTS = (
    r"\b[0-9]+ (?:so|areas?|(?:tlam )?hits|more|(?:target )?cards|targets|options"
    r"|ships|subs|udaloys|nanuchkas)\b|\b(?:day|(?:for|on) mission|of the|all) [0-9]+\b"
)
_FREE = r"\bno (?:so )?(?:cost|charge|so)\b|\bturn over\b"
_DISTANCE = r"\b([0-9]) (?:areas? |spaces? )?(?:from (?:the |our )?(?:base|home|port)|away|out)\b"
_PRONOUN = r"(?<!number )(?<!target )(?<!card )(?<!mission )(?<!^)\bone\b|\bone(?= \w)(?! it is)"


class Choice(NamedTuple):
    order: str = ""  # empty if the words only remark on a card
    firm: bool = True  # or else it holds only if the set makes no other choice


def face_up(state: State) -> list[int]:
    return list(dict.fromkeys([*state.drawn, *state.kept])) if state.stage == "target" else []


def _marks(state: State, number: int) -> set[str]:
    """The words of a card's title, of its area and of its enemies."""
    card = state.box.targets[number]
    words = re.findall(r"[a-z]{3,}", f"{card.name} {state.box.sites.get(number, '')}".casefold())
    words += [name.casefold().split("-")[0] for name in (*card.specials, *card.units)]
    return {_ALSO_CALLED.get(w, w) + f"|{w.removesuffix('s')}" for w in set(words) - _GENERAL}


def _distance(state: State, number: int) -> int:
    return state.box.distances(state.box.sites[number])[state.box.base]


def _described(state: State, text: str) -> list[set[int]]:
    """For each thing that is said of a card, the cards that it fits."""
    cards, targets = face_up(state), state.box.targets
    steps = (
        {n: _distance(state, n) for n in cards}
        if re.search(f"{_DISTANCE}|{_NEAREST}", text)
        else {}
    )
    far = [int(each) for each in re.findall(_DISTANCE, text)]
    far += [min(steps.values())] if re.search(_NEAREST, text) else []
    text = re.sub(f"{_DISTANCE}|{_NEAREST}", "", text)
    marks = {number: _marks(state, number) for number in cards}
    fits = [
        {number for number in cards if mark in marks[number]}
        for mark in set().union(*marks.values())
        if re.search(rf"\b(?:{mark})s?\b", text)
    ]
    fits += [{n for n in cards if targets[n].vp == int(vp)} for vp in re.findall(_VP, text)]
    fits += [{n for n in cards if steps[n] == distance} for distance in far]
    if re.search(_MOST_VP, text):
        fits.append({n for n in cards if targets[n].vp == max(targets[m].vp for m in cards)})
    for ordinal in re.findall(_ORDINAL, text) if "draw " not in text else ():
        fits += [{number} for number in state.drawn[_ORDINALS[ordinal] :][:1]]
    numbers = re.findall(r"(?<![\w-])[0-9]+\b", re.sub(f"{_VP}|{_COUNTS}", "", text))
    return fits + [{int(number)} for number in numbers]


def _without_enemies(state: State, text: str) -> str:
    cards = [state.box.targets[number] for number in face_up(state)]
    names = {
        name.split("-")[0].casefold() for card in cards for name in (*card.specials, *card.units)
    }
    return re.sub(rf"\b(?:{'|'.join(names)})s?\b(?! (?:one|group|card|target|mission))", "", text)


def _in_figures(text: str) -> str:
    words = re.sub(_PRONOUN, "one_", text.casefold().replace("#", "number ")).split()
    return " ".join(str(NUMBERS.get(word, word)) for word in words).replace("one_", "one")


def _one(cards: set[int] | list[int]) -> str:
    if len(cards) > 1:
        options = " or ".join(f"target {number}" for number in sorted(cards))
        raise Ambiguous(f"that could be {options}", fix="give its number")
    return f"attack {min(cards)}"


def choice(state: State, part: str, again: bool) -> Choice | None:
    """None if the words are about something else. `again` says that the sentence has had one."""
    text, cards = _in_figures(part), face_up(state)
    fits = _described(state, text)
    draws, dislikes = prose.DRAWS.found(text), prose.DISLIKES.found(text)
    dislikes = dislikes and not (draws and not prose.DISLIKES.found(re.sub(_FREE, "", text)))
    if draws or (text in ("draw", "next") and not fits):
        return Choice() if dislikes else None if fits else Choice("another")
    if dislikes and (fits or prose.THIS_CARD.found(text) or prose.REJECTIONS.found(text)):
        lone = len(cards) == 1 and prose.REJECTIONS.found(text) and "draw" not in text
        return Choice("another", firm=False) if lone else Choice()
    approves, chooses = prose.APPROVALS.found(text), prose.CHOOSING.found(text)
    if not fits:
        meant = len(cards) == 1 and prose.THIS_CARD.found(text) and (approves or chooses)
        idle = again and prose.THIS_CARD.found(text) and not prose.WEIGHTY.found(text)
        return (
            Choice(_one(cards), firm=False) if meant and not again else Choice() if idle else None
        )
    if prose.STATEMENTS.found(text) and not (approves or chooses):
        return Choice()
    if not (
        approves
        or chooses
        or again
        or " " not in text.strip()
        or _described(state, _without_enemies(state, text))
    ):
        return None  # An enemy may be named for other reasons.
    keeps = re.search(r"\b(?:keep|hold)", text)  # It may only stay on the table.
    if not all(fits):
        return None
    named = set().union(*fits)
    return Choice(
        _one(set.intersection(*fits) or named), firm=(chooses or not approves) and not keeps
    )
