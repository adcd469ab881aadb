"""The words of a sentence, each with its kind. A word that is not known stops the reading."""

import re
from typing import Literal, NamedTuple, cast

from pbem.core.errors import Ambiguous, Unreadable, did_you_mean
from pbem.core.words import split
from pbem.rules.spruance_leader.actions.repair import REPAIRS
from pbem.rules.spruance_leader.campaign.group import TYPES
from pbem.rules.spruance_leader.components.cards import FOCUSES
from pbem.rules.spruance_leader.orders import phrases
from pbem.rules.spruance_leader.orders.phrases import slug
from pbem.rules.spruance_leader.state import State

Kind = Literal[
    "verb", "weak", "pause", "filler", "tag", "force", "way", "number", "a", "all", "others",
    "it", "any", "ship", "helicopter", "type", "commander", "support", "skill", "level", "weapon",
    "enemy", "cell", "area", "sector", "nearest",
]  # fmt: skip


class Token(NamedTuple):
    kind: Kind
    value: str


# For each kind, a value and then other ways to say it. A hyphen stands for a space.
_WORDS: dict[Kind, str] = {
    "verb": """buy purchase hire acquire my-ships, arm load equip loadout load-out fit-out outfit,
        resupply rearm reload replenish,
        commander commanders command commands commanding lead leads leader captain admiral appoint
        cmdr cdr,
        flagship flag flag-ship flies-his-flag flies-her-flag,
        promote upgrade, form formation, deploy, redeploy, recruit,
        sail set-sail put-to-sea depart start begin get-underway set-out weigh-anchor,
        rest stay-in-port, r&r rr priority-r&r,
        attack, fire shoot open-fire salvo hit lob sink kill finish-off shot,
        engage, fight, decline avoid evade ignore,
        detect detection look find locate scan spot track listen sweep get-a-fix
        detecting detection-attempt check, ping, search,
        hunt prosecute chase go-after goes-after hunting,
        hold holds-fire hold-fire wait pass skip idle nothing no none
        do-nothing does-nothing stand-by,
        launch take-off takes-off scramble lift-off lifts-off,
        land recover retrieve, fly, dip, repair fix mend,
        disengage retreat withdraw break-off flee run-away bug-out break-contact
        end-the-encounter end-encounter,
        rescue, maneuver manoeuvre, speech, calm,
        fast, slow, done, another second-card third-card second-target third-target
        draw-again redraw new-target,
        route via, strike, train focus""",
    "weak": """take get pick choose select want add bring like accept go-for,
        put place assign station keep leave,
        give carry carries, move go goes head send steam proceed return, drop lay release,
        draw, use using make turn""",
    "pause": "then next, comma, and also plus",
    "force": """screen screening screening-force picket, main main-force main-body,
        protected protected-force, port in-port""",
    "way": """closer close close-in close-the-range close-range approach advance nearer
        toward-the-enemy towards-the-enemy,
        away open-the-range open-range back-off further, left, right""",
    "tag": f"""active goes-active go-active actively active-sonar dipping-sonar, bonus,
        extra again extra-action ship-action commander-action commanders-action,
        revenge, deep, on-loan, standard usual default standard-load, best,
        target this-one that-one, together,
        {", ".join((*(r for r in REPAIRS if r not in ("radar", "sonar")), *TYPES, *FOCUSES))},
        radar, sonar passive passive-sonar passively towed-array goes-passive go-passive""",
    "a": "a an",
    "all": "all each both every everyone everybody all-ships each-ship every-ship",
    "others": "the-rest the-others others",
    "it": "it her him them",
    "nearest": "nearest closest",
    "any": "sub submarine subs, ship, air aircraft bombers squadron, helicopter helo chopper heli",
    "filler": f"""{" ".join(sorted(phrases.FILLER - {"and"}))}
        i ll d we let s us me my our will would should is are be has have of its please pls now
        into onto toward towards against over up back out off stays stay
        task-force force mission card actions action phase step enemy level skill missile rounds
        tries attempt spend so cell instead more crew damage training this that one-more
        try roll order vs versus his their aboard on-board onboard drone down along bearing zone
        sector ok okay thanks just too as-well first contact there
        tf do does think going-to""",
}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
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
    "seasprite": Token("type", "SH-2"),
    "seaking": Token("type", "SH-3"),
    "seahawk": Token("type", "SH-60"),
}
_PRICE = re.compile(r"\bfor [0-9.]+ so\b|\([0-9.]+ so\)")
_FULL_STOP = re.compile(r"(?<=\w{3})\.(?= )")
_STEP = re.compile(r"^(?:(?:in|for) (?:the )?)?(fast|slow)(?: (?:actions?|phase|step)\b| ?:):?")
_COUNT = re.compile(r"[x#]?([1-9][0-9]?)x?")


def _vocabulary() -> dict[str, Token]:
    known = {word: Token("number", str(n)) for n, word in enumerate(_NUMBERS, 1)}
    for kind, groups in _WORDS.items():
        for group in groups.split(","):
            words = group.split()
            known |= {slug(word): Token(kind, words[0]) for word in words}
    return known


_KNOWN = _vocabulary()


def _look_up(state: State, text: str) -> Token | None:
    key = slug(text)
    if found := phrases.ENEMY.fullmatch(text.replace("submarine", "sub")):
        return Token("enemy", f"{found[1]} {found[2]}")
    if count := _COUNT.fullmatch(text):
        return Token("number", count[1])
    if key in _KNOWN:
        return _KNOWN[key]
    for kind in _NAMES:
        if name := phrases.lexicon(state.box, kind).get(key):
            return Token(cast(Kind, kind), name)
    types = {slug(card.type): Token("type", card.type) for card in state.box.helicopters.values()}
    classes = {state.card(enemy).row["class"] for enemy in state.present()}
    if len(alike := [name for name in classes if slug(name.split("-")[0]) == key]) == 1:
        return Token("enemy", alike[0])  # `Victor` for the Victor-II
    stems = key, key.removesuffix("s"), key.removesuffix("es"), re.sub("ies$", "y", key)
    singular = slug(re.sub(r"(?<=\w{3})s ", " ", text, count=1))  # as in `closes the range`
    known = _KNOWN | _NICKNAMES | types
    return next((known[stem] for stem in (*stems, singular) if stem in known), None)


def _those_meant(state: State, kind: str, before: list[Token]) -> list[Token]:
    """`the sub` is the one submarine on the display, and `both helos` are all that there are."""
    enemies = [] if kind in ("air", "helicopter") else state.present(kind)
    if enemies and before[-1:] == [Token("nearest", "nearest")]:
        before.pop()
        least = min(map(state.range, enemies))
        enemies = [enemy for enemy in enemies if state.range(enemy) == least]
    names = [*state.squadrons] if kind == "air" else [enemy.name for enemy in enemies]
    if kind == "helicopter":
        names = [helicopter.name for helicopter in state.embarked()]
        if names and before[-1:] == [Token("all", "all")]:
            return [Token("helicopter", name) for name in names]
    if len(names) > 1:
        raise Ambiguous(f"the {kind} could be {' or '.join(names)}", fix="name it")
    if not names:
        raise Unreadable(f"there is no {kind} in sight")
    return [Token("helicopter" if kind == "helicopter" else "enemy", names[0])]


def _needless(state: State, token: Token, sentence: list[Token]) -> bool:
    """A word that only describes what the sentence also names, as in `the destroyer Spruance`."""
    named = {each.kind for each in sentence}
    if token == Token("any", "helicopter"):
        return bool(named & {"helicopter", "type"})
    if token == Token("any", "ship") and not state.fight:
        return bool(named & {"ship", "support"})
    if token.kind == "tag" and token.value in TYPES:
        ships = (state.box.ships[each.value] for each in sentence if each.kind == "ship")
        return any(ship.type == token.value for ship in ships)
    if token == Token("commander", state.commander):  # every order in a fight is the commander's
        return bool(state.fight or state.squadrons)
    return token.kind == "filler"


def tokens(state: State, text: str) -> list[Token]:
    text = re.sub(r"\s&\s", " and ", re.sub(r"[-=]*>|\u2192|[=!]", " ", text))
    text = _PRICE.sub(" ", text.casefold()).replace("w/", "with ")
    if state.fight and state.commander:
        text = re.sub(rf"\b{re.escape(state.commander.casefold())}\W?s action", "extra", text)
    text = _STEP.sub(r"\1 then ", text)
    text = _FULL_STOP.sub(",", text)
    typed, found = split(text.replace(",", " comma ")), list[Token]()
    sectors = set(phrases.lexicon(state.box, "sector"))
    while typed:
        if len(sectors.intersection(typed[:2])) == 2:
            found += [Token("sector", typed.pop(0).upper()) for _ in range(2)]
            continue
        for length in range(min(4, len(typed)), 0, -1):
            if token := _look_up(state, " ".join(typed[:length])):
                break
        else:
            names = [name for kind in _NAMES for name in phrases.lexicon(state.box, kind).values()]
            error = Unreadable(
                f"cannot read {typed[0][:40]!r} here", fix=did_you_mean(typed[0], names)
            )
            error.unread = len([word for word in typed[1:] if word != "comma"])
            raise error
        del typed[:length]
        if token.kind != "ship" or found[-1:] != [token]:  # a name and then its hull number
            found.append(token)
    if any(token.kind == "force" for token in found):  # `rest in the main body`
        found = [Token("others", "the-rest") if t == Token("verb", "rest") else t for t in found]
    named: list[Token] = []
    for token in (token for token in found if not _needless(state, token, found)):
        named += _those_meant(state, token.value, named) if token.kind == "any" else [token]
    return named
