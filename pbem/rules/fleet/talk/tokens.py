"""A line as tokens: each word or phrase with its kind, and names matched to units and places."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from string import ascii_letters
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace

from pbem.core.hexes import Hex
from pbem.core.speech import misspellings
from pbem.core.words import split
from pbem.rules.fleet.names import fold
from pbem.rules.fleet.state import FleetState, Theatre
from pbem.rules.fleet.talk.nouns import CLASSES, NATIONS, NICKNAMES, REPORTING_NAMES, SEAS
from pbem.rules.fleet.talk.vocabulary import Part, vocabulary
from pbem.rules.fleet.units import AIR

LONGEST_PHRASE = 5
HEADINGS = r"(?:due )?(?:north|south|east|west|[ns]?[ew]\b)"

# These patterns are compiled when first used, as a mail in the order words needs none of them.
_PIECE = (
    r"(?P<arrow>[-=]*>+|[\u2192\u21d2\u2794\u279c\u27a1\u27f6])|(?P<mark>[,;:&=]|\+(?![0-9]{1,2}\b))"
    r"|(?P<word>\+?\w(?:[\w']|[-/.](?=\w))*%?)|(?P<odd>[^\s\-.()\[\]\"'!*/\u201c\u201d\ufe0f])"
)
_SHORTHAND = {
    r"\bw/o\b": "without",
    r"\bw/": "with ",
    r"@": " at ",
    r"\bphase +- ": "phase: ",
    r"\ba/f\b": "airfield",
    r"\b(?:mk|mark)\.?[ -]?4[68](?:s\b|\b)": "torpedo",
    r"\bno combat air patrols?\b": "no CAP",
    r"\b50[/-]50\b": "evenly",
    r"\b([1-9]) x\b": r"\1x",
    r"& ?co\b": "and co",
    r"\b([1-9])([ns]?[ew])\b": r"\1 \2",  # 2NE
    r"(?<=[0-9]-[0-9])/(?=[0-9]\b)": " & ",  # T16-1/2
    r"(?<=& [0-9])/(?=[0-9]\b)": " & ",
}
_MAKER = r"[a-z]{3,}\b(?! [a-z]{4})"
_LANDMARK = r"([A-Z]\w+) \(([0-9]{4})\)"
_DISTANCE = r"(?i)\s+[0-9]{1,2}\s+hex(?:es)?\b(?!\s+[0-9]{4})"
_FRACTION = r"([1-3])/([2-4])"
_GROUP = r"(?:t[fg]|taskforce|taskgroup)([0-9]{1,3})"
_DESIGNATION = r"([a-z])[a-z/]{0,2}-?([0-9]{1,3})([a-z]?)"
_PATTERNS = (
    (Part.HEX, r"([0-9]{4})"),
    (Part.NUMBER, r"([0-9]{1,3})"),
    (Part.SHARE, r"([0-9]{1,3})%"),
    (Part.SUPPORT, r"\+([0-9]{1,2})"),
    (Part.COPIES, r"x([1-9])|([1-9])x"),
)
_TIDY = str.maketrans("\u2010\u2011\u2012\u2013\u2212\u2018\u2019\u00d7", "-----''x")
_MARKS = {",": ",", ";": "then", ":": ":", "=": ":", "&": "and", "+": "and"}
_ARTICLES = ("the", "her", "its", "their", "his", "my", "our")
_MASS_NOUNS = ("air", "aircraft", "surface", "fleet", "wing", "everything", "everyone", "everybody")

Meaning = tuple[Part, Any]


class Noun(Struct, frozen=True):
    """What a name or a word for a class stands for."""

    ids: tuple[str, ...] = ()
    named: bool = True  # it is a name, and no class
    plural: bool = False
    group: int = 0  # a Task Force, in place of `ids`
    kinds: tuple[str, ...] = ()  # of a class
    types: tuple[str, ...] = ()
    nation: str = ""
    damaged: bool = False
    bombs: bool = False  # it has a Bombing value


class Token(Struct, eq=False):
    part: Part
    value: Any
    typed: str
    rest: str  # the line after it
    preposition: str = ""  # the one that governs it
    after: str = ""  # the break before it, such as "," or "then"

    @property
    def unread(self) -> int:
        return len(split(self.rest))

    def is_a(self, part: Part, *values: object) -> bool:
        return self.part is part and (not values or self.value in values)


def stem(word: str) -> str:
    """The word without its ending, so that "moves" and "moving" meet "move"."""
    if len(word) > 3:
        word = re.sub(r"(?<=..)(ing|es|s|e)$", "", re.sub(r"(?<=..)ies$", "y", word))
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


def _key(words: Sequence[str]) -> str:
    return "".join(stem(part) for word in words for part in word.replace("'", "").split("-"))


def _phrases() -> dict[str, Meaning]:
    nouns = {
        phrases: Noun(named=False, kinds=kinds, types=tuple(types.split()))
        for phrases, (kinds, types) in CLASSES.items()
    } | {phrases: Noun(named=False, nation=nation) for phrases, nation in NATIONS.items()}
    nouns["damaged crippled wounded"] = Noun(named=False, damaged=True)
    nouns["striker"] = Noun(named=False, kinds=(AIR,), bombs=True)
    return vocabulary() | {
        phrase.replace("_", " "): (Part.UNITS, noun)
        for phrases, noun in nouns.items()
        for phrase in phrases.split()
    }


@cache
def _exact() -> dict[str, Meaning]:
    return {phrase.replace(" ", ""): meaning for phrase, meaning in _phrases().items()}


@cache
def _stems() -> dict[str, Meaning]:
    actions_last = sorted(_phrases().items(), key=lambda entry: entry[1][0] is Part.ACTION)
    return {_key(phrase.split()): meaning for phrase, meaning in actions_last}


class Lexicon(Struct, frozen=True):
    """One game's names, by their folded spellings."""

    units: dict[str, tuple[str, ...]]  # as the order words take them
    common: dict[str, tuple[str, ...]]  # surnames, nicknames and other designations
    long: dict[str, tuple[str, ...]]  # the full names that may be spelled another way
    zones: dict[str, str]
    types: frozenset[str]
    landmarks: dict[str, Hex]  # the places that the victory terms name


_LEXICONS: WeakKeyDictionary[Theatre, Lexicon] = WeakKeyDictionary()


def lexicon_of(state: FleetState) -> Lexicon:
    """No unit joins or leaves the state after the set-up, so each theatre has one."""
    if state.theatre not in _LEXICONS:
        _LEXICONS[state.theatre] = _lexicon(state)
    return _LEXICONS[state.theatre]


def _lexicon(state: FleetState) -> Lexicon:
    zones = state.map.zone_names.items()
    exact: defaultdict[str, dict[str, None]] = defaultdict(dict)
    common: defaultdict[str, dict[str, None]] = defaultdict(dict)
    long: defaultdict[str, dict[str, None]] = defaultdict(dict)
    classes: defaultdict[str, dict[str, None]] = defaultdict(dict)
    makers: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for id, unit in state.units.items():
        name, full = unit.counter.name, unit.counter.row["full_name"]
        for spelling in (id, name, full):
            exact[fold(spelling)][id] = None
        for spelling in _common_names(id, name, full):
            common[spelling][id] = None
        if unit.kind == AIR and (maker := re.match(_MAKER, full.casefold())):
            common[maker[0]][id] = None  # As in "the Yak" and "the Tornados".
            makers[maker[0]][id] = None
        if unit.kind != AIR:  # As in "the Foxtrots" and "the Kara".
            kind = fold(unit.counter.row["class"].partition(" with ")[0])
            classes[kind][id] = classes[kind + id.lstrip(ascii_letters)][id] = None
        for word in (full, *full.split()[-1:]):
            long[fold(word)][id] = None
    for word in exact.keys() & makers.keys():  # The Mirage F1 is a Mirage too.
        exact[word] |= makers[word]
    names, others, longs = (
        {w: tuple(ids) for w, ids in t.items() if w} for t in (exact, classes | common, long)
    )
    spellings = [(fold(word), code) for code, name in zones for word in _zone_names(name)]
    unique = {w: z for w, z in spellings if all(w != word or z == code for word, code in spellings)}
    codes = {code.casefold(): code for code, _ in zones}
    types = frozenset(unit.type.casefold() for unit in state.units.values())
    landmarks = {
        fold(name): int(hex) for name, hex in re.findall(_LANDMARK, state.theatre.scenario.aim)
    }
    landmarks = {name: hex for name, hex in landmarks.items() if hex in state.map.terrain}
    exits = (each for each in state.theatre.scenario.objectives if each.primary[0].isdigit())
    landmarks = {fold(each.name): int(each.primary[0]) for each in exits if each.name} | landmarks
    return Lexicon(names, others, longs, unique | codes, types, landmarks)


def _common_names(id: str, name: str, full: str) -> Iterator[str]:
    words = full.casefold().split()
    if len(words) > 1 and not words[-1].isdigit():
        plain = [word for word in words if fold(word) not in _exact()]
        yield from (fold(word) for word in (plain[-1:] if plain else ()) if len(word) > 3)
        yield fold("".join(words[-2:]))
        if (initials := fold("".join(word[0] for word in words))) == name[:2].casefold():
            yield initials  # As NJ is for NJrsy.
    yield from REPORTING_NAMES.get(name, "").split()
    found = re.fullmatch(_DESIGNATION, name.casefold())
    if found and not name.startswith(("PCS", "Osa", "Fox")):
        letter, number, variant = found.groups()
        prefixes = {re.split(r"[-0-9]", each.casefold())[0] for each in (name, full or name)}
        nicknames = [n for n, of in NICKNAMES.items() if f"{letter}{number}".upper() in of.split()]
        yield from nicknames
        copy = id.removeprefix(name).lstrip("-")
        for prefix in prefixes | ({"fa"} if letter + number == "f18" else set()):
            for mark in ("", *(variant or "abcdefgjm")):
                yield fold(f"{prefix}{number}{mark}")
                yield fold(f"{prefix}{number}{mark}{copy}")
        yield from (f"{nickname}{copy}" for nickname in nicknames)


def _zone_names(name: str) -> Iterator[str]:
    first, *others = words = name.casefold().split()
    yield from (name, SEAS.get(name, name))
    for start in {first, first.removesuffix("ern"), first[0]} if others else ():
        if others[0] == "mediterranean":
            yield from (f"{start}{sea}{end}" for sea in ("med", others[0]) for end in ("", "sea"))
        elif start == first:
            yield f"{start}ern{others[0]}"
    yield from (word for word in words if len(word) > 5 and word != "english")


def normalised(text: str) -> str:
    """In plain characters, and with its shorthand written out."""
    text = unicodedata.normalize("NFKC", text).replace("\u2014", " - ").translate(_TIDY)
    for shorthand, longhand in _SHORTHAND.items():
        text = re.sub(shorthand, longhand, text, flags=re.IGNORECASE)
    return text


def tokens(text: str, state: FleetState) -> list[Token]:
    """The longest phrase that has a meaning is taken first, and a name before any other."""
    text = normalised(text)
    reader, pieces = _Names(state, lexicon_of(state)), list(re.finditer(_PIECE, text))
    found: list[Token] = []
    index = 0
    while index < len(pieces):
        piece, length = pieces[index], 1
        if piece["word"]:
            words = []
            for each in pieces[index : index + LONGEST_PHRASE]:
                if not each["word"]:
                    break
                words.append(each["word"])
                if re.match(_DISTANCE, text[each.end() :]):  # Its number is part of no name.
                    break
            length, meanings = reader.longest(words)
        elif piece["mark"]:
            meanings = [(Part.BREAK, _MARKS[piece["mark"]])]
        else:
            meanings = [(Part.PREPOSITION, "to") if piece["arrow"] else (Part.UNKNOWN, "")]
        index += length
        end = pieces[index - 1].end()
        found += [Token(*meaning, text[piece.start() : end], text[end:]) for meaning in meanings]
    _find_zone_codes(found, reader.lexicon)
    for before, token in pairwise(found):  # The aircraft is "the May", or has its capital.
        if token.typed == "may" and before.typed.casefold() != "the":
            token.part, token.value = Part.UNKNOWN, ""
    for index, token in enumerate(found):  # "Going to" adds nothing only before a verb.
        if token.part is Part.FILLER and _key(token.typed.casefold().split()) == "goto":
            later = next((each for each in found[index:] if each.part is not Part.FILLER), token)
            if later.part in (Part.HEX, Part.UNITS):
                token.part, token.value = Part.PREPOSITION, "to"
    return found


@cache
def _slips() -> dict[str, str]:
    """Only words for actions and classes are put right. A name that is misspelled gets a hint."""
    words = [word for word, (part, _) in _phrases().items() if part in (Part.ACTION, Part.UNITS)]
    return misspellings([*words, *(f"{word}s" for word in words if not word.endswith("s"))])


def _find_zone_codes(found: list[Token], lexicon: Lexicon) -> None:
    """A code such as AT or NO is an ordinary word too. It is the zone where nothing follows it."""
    for token, following in zip(found, [*found[1:], None], strict=False):
        zone = lexicon.zones.get(token.typed.casefold())
        if zone and len(token.typed) == 2 and token is not found[0]:
            shouted = token.typed.isupper() and not all(t.typed == t.typed.upper() for t in found)
            last = following is None or following.part is Part.BREAK
            if shouted or last or (following and following.is_a(Part.PREPOSITION, "with", "from")):
                token.part, token.value = Part.ZONE, zone


class _Names(Struct):
    state: FleetState
    lexicon: Lexicon

    def longest(self, words: list[str]) -> tuple[int, list[Meaning]]:
        for length in range(len(words), 0, -1):
            if meaning := self._meaning([word.casefold() for word in words[:length]]):
                return length, [meaning]
            if length == 3 and words[1].casefold() in _ARTICLES:  # As in "leaves the port".
                meaning = _stems().get(_key([words[0].casefold(), words[2].casefold()]))
                if meaning and meaning[0] is Part.ACTION:
                    return length, [meaning]
        parts = re.split("/" if "/" in words[0] else "[-.]", words[0].casefold())
        meanings = [self._meaning([part]) for part in parts] if len(parts) > 1 else [None]
        if all(each and each[0] in (Part.HEX, Part.UNITS) for each in meanings):
            return 1, [each for each in meanings if each]  # As in 0431-0432, or Kirov/Slava.
        if (slip := _slips().get(words[0].casefold())) and (meaning := self._meaning([slip])):
            return 1, [meaning]
        near = self._spelled_otherwise(fold(words[0]).removesuffix("'s"))
        return 1, [(Part.UNITS, Noun(near)) if near else (Part.UNKNOWN, "")]

    def _meaning(self, words: list[str]) -> Meaning | None:
        for part, pattern in _PATTERNS if len(words) == 1 else ():
            if found := re.fullmatch(pattern, words[0]):
                return part, int(found[found.lastindex or 1])
        if (part_of := re.fullmatch(_FRACTION, " ".join(words))) and part_of[1] < part_of[2]:
            return Part.SHARE, 100 * int(part_of[1]) // int(part_of[2])
        word = fold("".join(words))
        bare, lexicon = word.removesuffix("'s"), self.lexicon
        if (group := re.fullmatch(_GROUP, bare)) and not any(w[-1].isdigit() for w in words[:-1]):
            return Part.UNITS, Noun(group=int(group[1]))
        if bare in lexicon.units:
            return Part.UNITS, self._noun(lexicon.units[bare], bare != word)
        if bare in self.state.theatre.places:
            return Part.HEX, self.state.theatre.places[bare]
        if word in lexicon.zones and _exact().get(word, (Part.ACTION,))[0] is Part.ACTION:
            return Part.ZONE, lexicon.zones[word]
        meaning: Meaning | None = vocabulary().get(" ".join(words))  # "Fall back" is no "fallback".
        meaning = meaning or _exact().get(word.replace("'", "")) or _exact().get(bare)
        if meaning := meaning or _stems().get(_key(words)):
            if meaning[0] is Part.UNITS:
                plural = (word.endswith("s") and word != "awacs") or words[-1] in _MASS_NOUNS
                return Part.UNITS, replace(meaning[1], plural=plural)
            return meaning
        for spelling in (bare, bare.removesuffix("s"), re.sub("(?<=o)es$", "", bare)):
            if ids := lexicon.units.get(spelling) or lexicon.common.get(spelling):
                return Part.UNITS, self._noun(ids, spelling != word)
            if spelling in lexicon.types:
                return Part.UNITS, Noun((), False, spelling != word, types=(spelling.upper(),))
        return (Part.HEX, lexicon.landmarks[word]) if word in lexicon.landmarks else None

    def _noun(self, ids: tuple[str, ...], with_s: bool) -> Noun:
        return Noun(ids, plural=with_s and len(ids) > 1)

    def _spelled_otherwise(self, word: str) -> tuple[str, ...]:
        """Foreign names have several spellings. One is taken only if no other name is near it."""
        if not 6 <= len(word) <= 20:
            return ()
        long = self.lexicon.long
        for start, likeness in ((word[:3], 0.8), (word[:1], 0.85)):
            names = [name for name in long if name.startswith(start)]
            near = {long[name] for name in difflib.get_close_matches(word, names, 3, likeness)}
            if len(near) == 1:
                unit = self.state.units[(ids := near.pop())[0]]
                if unit.nation == "SO" and start[1:]:
                    return ids
                foreign = unit.nation not in ("US", "UK") and unit.kind != AIR
                if foreign and not start[1:] and len(word) > 6:  # A shorter one may be English.
                    return ids
        return ()
