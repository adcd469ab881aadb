"""The order words of Spruance Leader."""

from collections.abc import Sequence

from pbem.core.errors import Illegal, Unreadable
from pbem.core.game import clone
from pbem.core.language import Language, Verb
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.core.words import Words
from pbem.rules.spruance_leader import (
    actions,
    aftermath,
    air,
    attacks,
    battle,
    defense,
    detection,
    encounter,
    forms,
    objective,
    overwatch,
    phrases,
    resupply,
    search,
    sinking,
    targets,
    transit,
)
from pbem.rules.spruance_leader.cards import GUN
from pbem.rules.spruance_leader.commands import REPAIRS, WAYS
from pbem.rules.spruance_leader.conditions import CONDITIONS
from pbem.rules.spruance_leader.deeds import Deed
from pbem.rules.spruance_leader.dice import Table
from pbem.rules.spruance_leader.formation import Deploy
from pbem.rules.spruance_leader.group import FOCUSES, TYPES
from pbem.rules.spruance_leader.ordnance import require_carried
from pbem.rules.spruance_leader.phrases import Phrase
from pbem.rules.spruance_leader.state import POSITIONS, SLOW, State, Turn

STEP, DEED = 1, 2
FORCES = " ".join(POSITIONS)
ARMS = "ship helicopter weapon number"

# Each action's kinds of name, keywords, and form.
DEEDS = {
    "detect": (
        "enemy ship helicopter",
        "active needed extra bonus skill",
        "[ENEMY] [with SHIP [and SHIP]] [active]",
    ),
    "fire": (
        f"enemy {ARMS}",
        "needed extra bonus revenge skill",
        "[N] [WEAPON|gun] [at ENEMY] [with SHIP|HELICOPTER]",
    ),
    "search": (
        "enemy ship weapon number sector",
        "needed extra",
        "[N] [WEAPON] [SECTOR SECTOR|ENEMY] [with SHIP]",
    ),
    "launch": ("helicopter weapon number", "extra", "HELICOPTER [N WEAPON ...]"),
    "land": ("helicopter", "extra", "HELICOPTER"),
    "fly": ("helicopter enemy cell", "no-mad", "HELICOPTER to CELLS|ENEMY|home"),
    "dip": ("helicopter enemy", "deep bonus no-mad", "HELICOPTER [on ENEMY] [deep]"),
    "buoy": ("helicopter", "deep no-mad", "HELICOPTER [deep]"),
    "hunt": ("helicopter enemy", "needed extra bonus", "[ENEMY] with HELICOPTER"),
    "repair": ("ship", f"extra bonus skill {' '.join(REPAIRS)}", "SHIP [DAMAGE]"),
    "move": ("", " ".join(WAYS), "|".join(WAYS)),
    "redeploy": ("ship", FORCES, "screen SHIPS main SHIPS protected SHIPS"),
    "maneuver": ("", "", ""),
    "speech": ("ship", "", "SHIP"),
    "calm": ("ship", "", "SHIP"),
}


def _deed(verb: str, words: Words, state: State) -> Deed:
    kinds, tags, _ = DEEDS[verb]
    said = phrases.read(verb, words, state.box, kinds, tags.split())
    if verb in ("move", "redeploy"):
        return Deed(verb, words=(said.need("tag"),) if verb == "move" else said.all("tag", "ship"))
    if verb == "launch":
        load = tuple(word for weapon, n in said.load() for word in (str(n), weapon))
        return Deed(verb, said.need("helicopter"), words=load, tags=said.all("tag")[:1])
    units = said.all("ship", "helicopter")
    if verb == "detect" and len(units) == 2:
        unit, partner = units
    elif verb in ("detect", "fire", "search", "maneuver"):
        unit, partner = said.one("ship", "helicopter"), ""
    else:
        unit, partner = said.need(kinds.split()[0]), ""
    weapon = said.one("weapon")
    if unit and weapon and weapon != GUN:
        require_carried(state, unit, weapon)
    keywords = sorted(set(said.all("tag")))
    places = said.all("cell", "sector") + tuple(tag for tag in keywords if tag in REPAIRS)
    if verb == "fly" and bool(places) == bool(said.all("enemy")):
        raise Unreadable("give either cells or an enemy to fly to")
    keywords = [tag for tag in keywords if tag not in REPAIRS]
    return Deed(
        verb, unit, said.one("enemy"), weapon, said.number, places, tuple(keywords), partner
    )


def _action(verb: str) -> Verb:
    _, tags, form = DEEDS[verb]
    more = [f"[{tag}]" for tag in tags.split() if tag not in form and tag not in REPAIRS]
    line = " ".join(filter(None, (verb, form, *more)))
    return Verb(lambda words, state, side: _deed(verb, words, state), (line,), DEED)


def _try(words: Words, state: State, side: str) -> Deed:
    if words.accept("none"):
        return actions.NO_DEED
    return _deed(words.one_of("an action", DEEDS), words, state)._replace(optional=True)


def _raid(words: Words, state: State, side: str) -> Deed:
    return _deed(words.one_of("an action in an air raid", air.ALLOWED), words, state)


def _overwatch(words: Words, state: State, side: str) -> Deed:
    said = phrases.read("overwatch", words, state.box, "weapon number", ["none"])
    return Deed("fire", weapon=said.one("weapon"), rounds=said.number, tags=said.all("tag"))


def _bare(verb: str, level: int) -> Verb:
    return Verb(lambda words, state, side: Deed(verb), (verb,), level)


def _verb(kinds: str, tags: str, *forms: str, reaction: bool = False) -> tuple[str, Verb]:
    verb = forms[0].split()[0]

    def parse(words: Words, state: State, side: str) -> Phrase:
        return phrases.read(verb, words, state.box, kinds, tags.split())

    return verb, Verb(parse, forms, reaction=reaction)


VERBS = dict(
    [
        _verb(
            "ship helicopter support level",
            "on-loan",
            "buy SHIP [LEVEL] [on-loan]",
            "buy HELICOPTER [for SHIP]",
            "buy ammunition|mine countermeasures",
        ),
        _verb("level", " ".join((*TYPES, "on-loan")), f"recruit [{'|'.join(TYPES)}] [LEVEL]"),
        _verb("commander level", "", "commander NAME [LEVEL]"),
        _verb("ship skill", "", "skill SKILL for SHIP"),
        _verb("ship commander", "", "promote SHIP|COMMANDER"),
        _verb("ship", "", "swap SHIP_DOWN SHIP_UP"),
        _verb("ship", " ".join(FOCUSES), "focus SHIP asw|asuw|aaw"),
        _verb("", "", "sail"),
        _verb("", "", "rest"),
        _verb("", "", "another"),
        _verb("number", "best target", "attack TARGET|best"),
        _verb("", "", "r&r"),
        _verb("ship", f"{FORCES} port", "form screen SHIPS main SHIPS protected SHIPS port SHIPS"),
        _verb("ship", "", "flagship SHIP"),
        _verb(ARMS, "standard", "arm SHIP|HELICOPTER N WEAPON [N WEAPON ...]", "arm standard"),
        _verb("", "shuffle keep", "events shuffle|keep"),
        _verb("area", "", "route AREA"),
        _verb("ship number", "", "strike [N] with SHIP", "strike none"),
        _verb(ARMS, "standard", "resupply SHIP N WEAPON [N WEAPON ...]", "resupply standard|none"),
        _verb("ship", f"{FORCES} none", "deploy screen SHIPS main SHIPS protected SHIPS"),
        _verb("", "", "fight", reaction=True),
        _verb("", "", "decline", reaction=True),
        *((verb, _bare(verb, STEP)) for verb in ("fast", "slow", battle.DISENGAGE)),
        *((verb, _action(verb)) for verb in DEEDS),
        ("try", Verb(_try, ("try ACTION  (passed over in silence if it cannot be done)",), DEED)),
        ("done", _bare("done", DEED)),
        ("raid", Verb(_raid, ("raid fire|repair|speech|calm ...", "raid none"), reaction=True)),
        (
            "overwatch",
            Verb(_overwatch, ("overwatch [N] [WEAPON] | overwatch none",), reaction=True),
        ),
        _verb(
            "", "shield nixie commander none", "defend [shield] [nixie] [commander]", reaction=True
        ),
        _verb("", "skill commander none", "absorb skill|commander|none", reaction=True),
        _verb("ship", "", "flag SHIP", reaction=True),
        _verb("ship", "none", "rescue with SHIP | rescue none"),
        _verb("ship number", "", "award SHIP [N]", reaction=True),
    ]
)


def _named(state: State, word: str) -> Sequence[str]:
    name = phrases.lexicon(state.box, "ship").get(phrases.slug(word))
    return [name] if name else []


LANGUAGE = Language(
    verbs=VERBS,
    questions=(
        forms.Opening,
        targets.Mission,
        targets.Choose,
        forms.Outfit,
        transit.Shuffle,
        transit.Route,
        objective.Strike,
        resupply.Resupply,
        Deploy,
        encounter.Decline,
        battle.Open,
        battle.Act,
        overwatch.Overwatch,
        air.AirDefense,
        defense.Defend,
        defense.Absorb,
        sinking.Succession,
        sinking.Rescue,
        aftermath.Award,
    ),
    conditions=CONDITIONS,
    aliases={"rr": "r&r", "manoeuvre": "maneuver", "retrieve": "land", "load": "arm"},
    named=_named,
)


def what_if(words: Words, step: Table, side: str) -> list[Odds]:
    """`odds fire ... [level N]`: as if the action and the rounds were there to use."""
    if not (step.state.squadrons or (step.state.fight and step.state.fight.counter)):
        raise Illegal("odds can be worked out only during an encounter", "6.2")
    state, typed, level = clone(step.state), words.rest(), None
    if len(typed) > 2 and typed[-2].casefold() == "level":
        level = min(Words(typed.pop()).number("a detection level"), 3)
        typed.pop()
    rest = Words(" ".join(typed))
    order = _deed(rest.one_of("an action with odds", ("detect", "fire", "search")), rest, state)
    state.turn = Turn(SLOW, bloodied=state.turn.bloodied)
    for enemy in state.present():
        if level is not None or (enemy.level is None and order.verb == "fire"):
            state.change(enemy.name, level=1 if level is None else level)
    if order.unit and order.weapon:
        key = order.unit, order.weapon
        state.loaded[key] = phrases.MOST + state.fired.get(key, 0)
        if order.unit in state.helicopters:
            state.change(order.unit, load=(order.weapon,) * attacks.SALVO)
    deed, trial = actions.resolve(state, order), Step(step.game, state)
    if deed.verb == "detect":
        return detection.odds(trial, detection.look_of(state, deed))
    return (attacks.odds if deed.verb == "fire" else search.odds)(trial, deed)
