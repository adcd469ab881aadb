"""The words of a sentence, each with its kind."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import cast

from pbem.core.errors import Ambiguous, Unreadable, did_you_mean
from pbem.core.speech import misspellings
from pbem.core.words import split
from pbem.rules.spruance_leader.campaign.group import TYPES
from pbem.rules.spruance_leader.components.cards import AMMUNITION, GUN, SWEEPER
from pbem.rules.spruance_leader.orders import phrases
from pbem.rules.spruance_leader.orders.phrases import slug
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk.asides import without_asides
from pbem.rules.spruance_leader.talk.clauses import Clause
from pbem.rules.spruance_leader.talk.descriptions import named
from pbem.rules.spruance_leader.talk.words import (
    ALL,
    AT_SEA,
    COMPOUNDS,
    ENEMY_TYPES,
    HELICOPTER,
    HOLD,
    NUMBERS,
    SAM,
    WORDS,
    Kind,
    Token,
)
from pbem.rules.spruance_leader.units import force_of

_AMOUNTS = {"asingle": 1, "apair": 2, "acouple": 2, "abrace": 2, "halfadozen": 6, "adozen": 12}
_NAMES = (
    "ship",
    "helicopter",
    "commander",
    "level",
    "weapon",
    "support",
    "enemy",
    "cell",
    "skill",
    "area",
)
# What things are called, where their cards do not say.
_NICKNAMES = {
    "avg": Token("level", "Average"),
    "tico": Token("ship", "Ticonderoga"),
    "torp": Token("weapon", "Mk-46"),
    "fish": Token("weapon", "Mk-46"),
    "seasparrow": Token("weapon", "RIM-7"),
    "sam": SAM,
    "shell": Token("weapon", GUN),
    "gunfire": Token("weapon", GUN),
    "ammoship": Token("support", AMMUNITION),
    "supplyship": Token("support", AMMUNITION),
    "minesweeper": Token("support", SWEEPER),
    "mcm": Token("support", SWEEPER),
    "rookie": Token("level", "Newbie"),
    "vet": Token("level", "Veteran"),
    "seasprite": Token("type", "SH-2"),
    "seaking": Token("type", "SH-3"),
    "seahawk": Token("type", "SH-60"),
    "ohp": Token("class", "Oliver Hazard Perry"),
    "sprucan": Token("class", "Spruance"),
    "aegis": Token("class", "Ticonderoga"),
    "ticos": Token("class", "Ticonderoga"),
    "ticoclass": Token("class", "Ticonderoga"),
    "25demayo": Token("enemy", "Veinticinco de Mayo"),
    "demayo": Token("enemy", "Veinticinco de Mayo"),
    "vdm": Token("enemy", "Veinticinco de Mayo"),
    "spru": Token("ship", "Spruance"),
    "oiler": Token("support", AMMUNITION),
    "minehunter": Token("support", SWEEPER),
    "sweeper": Token("support", SWEEPER),
    "novice": Token("level", "Newbie"),
    "newb": Token("level", "Newbie"),
    "ave": Token("level", "Average"),
    "mav": Token("weapon", "AGM-65"),
    "sono": Token("weapon", "Sonobuoy"),
    "sonarbuoy": Token("weapon", "Sonobuoy"),
    "standardmissile": SAM,
    "antiairmissile": SAM,
    "antiaircraftmissile": SAM,
    "torpedodecoy": Token("weapon", "Nixie"),
    "harp": Token("weapon", "RGM-84"),
    "lamps": HELICOPTER,
    "tincan": Token("tag", "destroyer"),
    "dd": Token("tag", "destroyer"),
    "cg": Token("tag", "cruiser"),
    "ff": Token("tag", "frigate"),
    "ffg": Token("tag", "frigate"),
    "fig": Token("tag", "frigate"),
    "battlewagon": Token("tag", "battleship"),
    "minecountermeasure": Token("support", SWEEPER),
    "ammunitions": Token("support", AMMUNITION),
    "replenishmentship": Token("support", AMMUNITION),
    "poon": Token("weapon", "RGM-84"),
}
# These patterns are compiled when first used, to keep the import quick.
_PRICE = (
    r"\b(?:for|at|costing|at a cost of) (?:a further |another |an extra )?[0-9.]+ ?so\b"
    r"(?: each| apiece)?|\([0-9.]+ ?so\)|\bfor a further [0-9]+\b"
    r"|\b(?:pay|spend)(?:ing)? (?:the |an? )?(?:\w+ )?[0-9]+ ?so +(?=to promote)"
    r"|\bat (?:half|no|full) (?:so )?(?:price|cost)\b"
)
_PAYING = (
    r"\b(?:pay|spend|expend|invest)(?:s|ing)? (?:the |my (?:last|remaining) )?[0-9]+ ?so\b"
    r"(?! (?:on|for) (?:harp|asroc|tom|tlam|tasm|sam|sm|torp|mav|mis))|\bpay(?= [0-9]+ for\b)"
)
_UNDER = (
    r"(?<=\w) (?:(?:under|with) (?:commander|cdr|the command of)|(?:commanded|led) by)\b(?! skill)"
)
_POSITION = r"\b(?:position|pos|slot|station) #?([1-9])\b"
_SPECIALIST = r"\bthe (\w+) (?:commander|officer|guy|specialist|expert|one)\b"
_BIRDS = r"\b((?:fire|shoot|launch)\w* \w+) birds\b"
_SHOULD = r"(?:^|(?<=and )|(?<=, ))should (?!i |we )\w+"
_SHOW = r"\b(?:show(?: me)?|let me see)(?= (?:another|a second|a third)\b)"
_GIVEN_ACTION = r"\b((?:give|grant|lend)s? \w+(?: \w+)?) (?:an|one) action\b"
_AIMED_NUMBER = (
    r"\b(at|on|for|vs|against|detects?|finds?|spots?|pings?) (?:number |no\.? |contact |target )?"
    r"([0-9]{1,2})\b(?= *(?:[,.]|$|(?:with|and|then|too|again|please)\b))"
)
_WHEN = r"\bnext (?:turn|round|mission|time|step|phase|encounter)\b|\bturn [0-9]+"
_FULL_STOP = r"(?:(?<=\w{3})|(?<=[0-9]))\.(?= )"
_STEP = (
    r"(?:^|(?<=then )|(?<=, ))(?:(?:in|for) (?:the |my )?(fast|slow)(?: (?:actions?|phase|step)\b)?"
    r"|(fast|slow)(?: (?:actions?|phase|step)\b| ?:)):?"
)
_SECTORS = r"\b(sectors?|bearings?) ([a-z])(?: and |[/-])([a-z])\b"
_CONTRACTION = r"(?<=\w)['\u2019](?=(?:t|ll|d|m|re|ve)\b)"
_END_OF_STEP = (
    r"^(?:end|end of|done with|that\W?s (?:all|it) for) (?:my |the )?(?:fast|slow)"
    r"(?: actions?| phase| step)?$"
)
_LONGEST, _LONGEST_NAME = 7, 4  # in words
_COUNT = r"[x#+]?([1-9][0-9]?)x?"


@cache
def _vocabulary() -> dict[str, Token]:
    known = {word: Token("number", str(n)) for word, n in (NUMBERS | _AMOUNTS).items()}
    for kind, groups in WORDS.items():
        for group in groups.split(","):
            words = group.split()
            known |= {slug(word): Token(kind, words[0]) for word in words}
    return known | _NICKNAMES


_COMPOUNDS = {slug(words): meaning for words, meaning in COMPOUNDS.items()}


@cache
def _slips(weapons: tuple[str, ...]) -> dict[str, str]:
    """Only verbs and weapons are put right. A name that is misspelled gets a hint."""
    words = [*weapons, *(word for word, token in _vocabulary().items() if token.kind == "verb")]
    return misspellings([*words, *(f"{word}s" for word in words if not word.endswith("s"))])


@lru_cache(4096)
def _stems(text: str) -> list[str]:
    """The words as they are, and without the endings that they may have."""
    key, (first, _, rest) = slug(text), text.partition(" ")
    bare = [re.sub(r"(?<=\w{3})s$", "", first)]  # as in `closes the range`
    if len(first) > 5 and first.endswith("ing"):
        bare += [first[:-3], f"{first[:-3]}e", first[:-4] if first[-4] == first[-5] else first]
    endings = key.removesuffix("s"), key.removesuffix("es"), re.sub("ies$", "y", key)
    return [key, *endings, *(slug(word + rest) for word in bare)]


def all_names(state: State) -> list[str]:
    return [name for kind in _NAMES for name in phrases.lexicon(state.box, kind).values()]


def _look_up(state: State, text: str) -> Token | None:
    key = slug(text)
    if text.count(" ") >= _LONGEST_NAME:
        return _vocabulary().get(key)
    if found := phrases.ENEMY.fullmatch(text.replace("submarine", "sub")):
        return Token("enemy", f"{found[1]} {found[2]}")
    if count := re.fullmatch(_COUNT, text):
        return Token("number", count[1])
    if key in _vocabulary():
        return _vocabulary()[key]
    for kind in _NAMES:
        if name := phrases.lexicon(state.box, kind).get(key):
            return Token(cast(Kind, kind), name)
    classes = {state.card(enemy).row["class"] for enemy in state.present()}
    if len(alike := [name for name in classes if slug(name.split("-")[0]) == key]) == 1:
        return Token("enemy", alike[0])  # `Victor` for the Victor-II
    if name := phrases.lexicon(state.box, "initials").get(key):
        return Token("ship", name)
    for stem, kind in product(_stems(text), ("type", "class")):
        if name := phrases.lexicon(state.box, kind).get(stem):
            return Token(cast(Kind, kind), name)
    return next(filter(None, map(_vocabulary().get, _stems(text))), None)


def _meaning(state: State, text: str) -> tuple[Token, ...]:
    if compound := next(filter(None, map(_COMPOUNDS.get, _stems(text))), None):
        return compound
    token = _look_up(state, text)
    if token == Token("skill", "Damage Control") and state.area:
        return (Token("verb", "repair"),)
    if token and token.kind == "class" and text.endswith(" s"):  # `Spruance's` is one ship's.
        return ()
    if state.stage in ("fast", "slow") and (sense := AT_SEA.get(re.sub(r"s\b", "", text))):
        return (sense,)
    if token == Token("skill", "Training") and "training-focus" in state.options:
        return (Token("verb", "train"),) if text == "training" else (token,)
    if token == Token("force", "port") and state.fight and text.startswith("sit"):
        return (HOLD,)
    flown = state.ships and token == HELICOPTER
    if (
        token
        and (flown or token.kind == "class" or (token.kind == "tag" and token.value in ENEMY_TYPES))
        and text.endswith("s")
        and not text.endswith(("class", "aegis", " s"))
    ):
        return ALL, token  # `the destroyers`
    return (token,) if token else ()


def _plain(state: State, text: str) -> str:
    """The text in lower case, with each sign and turn of phrase put into words that are known."""
    text = re.sub(r"\s&\s", " and ", re.sub(r"[-=]*>|\u2192|[=!]", " ", text))
    text = re.sub(_PRICE, " ", text.casefold()).replace("w/", "with ")
    text = re.sub(r"\b(ship|sub|air) (?:number|no\.) ?(?=[0-9])", r"\1 ", text)
    text = re.sub(r"(?<=\w\w)/(?=[a-z]{2})", " and ", text)
    text = re.sub(_PAYING, " buy ", re.sub(_SHOW, "draw", text))
    text = re.sub(r"\b(she|he|we|they|it|i)['\u2019](?:ll|d)\b", r"\1 will", text)
    if state.fight and state.commander:
        own = rf"(?:\b{re.escape(state.commander.casefold())}\W?s|\bhis|\bthe commander\W?s)"
        text = re.sub(rf"{own} (?:one |only )?(?:fast |slow |command |ship )?action", "extra", text)
    if not state.area:
        text = re.sub(_SPECIALIST, lambda found: _specialist(state, found), text)
        text = re.sub(r"\bboats?\b(?<!missile boat)(?<!missile boats)", "ship", text)
        text = re.sub(r"(?:^|(?<=then )|(?<=and ))finish(?:ed)?\b(?! it)", "thats all", text)
        text = _with_forces(re.sub(_UNDER, " then commander", text))
    if state.fight:
        text = re.sub(_BIRDS, r"\1 missiles", text)
        text = re.sub(_AIMED_NUMBER, lambda found: _numbered(state, found), text)
    text = re.sub(_GIVEN_ACTION, r"\1 extra", text)
    text = re.sub(_STEP, r"\1\2 then ", re.sub(_END_OF_STEP, "done", text))
    text = re.sub(_SECTORS, r"\1 \2 \3", re.sub(_CONTRACTION, "", text))
    return re.sub(_FULL_STOP, ",", text).replace(",", " comma ")


def _specialist(state: State, found: re.Match[str]) -> str:
    """`the ASW commander` is the one commander who has that focus."""
    cards = state.box.commanders.values()
    names = {card.name for card in cards if card.row["focus"].casefold() == found[1]}
    if len(names) != 1 or state.stage == "target":
        return found[0]
    return names.pop().casefold()


def _with_forces(text: str) -> str:
    """Positions that are given in order from the first say which ships are in which force."""
    numbers = [int(number) for number in re.findall(_POSITION, text)]
    if len(numbers) < 2 or numbers != [*range(1, len(numbers) + 1)]:
        return text
    return re.sub(_POSITION, lambda found: force_of(int(found[1])), text)


def enemy_numbered(state: State, number: str) -> str:
    """The enemy on the display that has this number, if only one has."""
    names = [enemy.name for enemy in state.present() if enemy.name.split()[-1] == number]
    return names[0] if len(names) == 1 else ""


def _numbered(state: State, found: re.Match[str]) -> str:
    return f"{found[1]} {enemy_numbered(state, found[2]) or found[2]}"


def spans(state: State, text: str) -> Iterator[tuple[str, tuple[Token, ...]]]:
    """Each word or phrase, and what it means. One that is not known has the kind `unknown`."""
    typed = split(_plain(state, text))
    sectors = set(phrases.lexicon(state.box, "sector"))
    while typed:
        if len(sectors.intersection(typed[:2])) == 2:
            yield " ".join(typed[:2]), tuple(Token("sector", each.upper()) for each in typed[:2])
            del typed[:2]
            continue
        for length in range(min(_LONGEST, len(typed)), 0, -1):
            if meaning := _meaning(state, " ".join(typed[:length])):
                break
        slip = meaning or _slips(tuple(phrases.lexicon(state.box, "weapon"))).get(typed[0])
        meaning = _meaning(state, slip) if isinstance(slip, str) else meaning
        yield " ".join(typed[:length]), meaning or (Token("unknown", typed[0]),)
        del typed[:length]


def words_of(state: State, text: str) -> Clause:
    found = Clause()
    for _, meaning in spans(state, text):
        if found[-1:] and found[-1].kind == "class" and meaning[-1].value in TYPES:
            found[-1:-1] = meaning[:-1]  # `the Knox class frigates`
            continue
        # A name and then its hull number, or `Harpoon (RGM-84)`, is said once.
        if meaning[0].kind not in ("ship", "weapon") or found[-1:] != [meaning[0]]:
            found += meaning
    return found


def tokens(state: State, text: str) -> list[Token]:
    when = re.search(_WHEN, text.casefold())
    if when and not (when[0] == "next mission" and state.stage in ("opening", "mission")):
        fix = "put a line `next turn` above the orders for that turn"
        raise Unreadable(f"cannot read {when[0][:40]!r} here", fix=fix)
    if state.fight and (
        aim := re.search(_AIMED_NUMBER, _plain(state, text).replace(" comma", ","))
    ):
        fix = f"write `ship {aim[2]}` or `sub {aim[2]}`"
        raise Ambiguous(f"{aim[2]} could be an enemy, or count rounds", fix=fix)
    if re.search(_SHOULD, text.casefold()):
        raise Ambiguous("`should` could set a condition", fix="write, say, `if not detected: ...`")
    found = words_of(state, text)
    for index, (kind, word) in enumerate(found):
        if kind == "unknown":
            hint = did_you_mean(word, all_names(state)) if len(word) > 3 else ""
            error = Unreadable(f"cannot read {word[:40]!r} here", fix=hint)
            error.unread = len(Clause(found[index + 1 :]).without(Token("pause", "comma")))
            raise error
    return named(state, list(without_asides(state, found)))
