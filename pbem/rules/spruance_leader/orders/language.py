"""The order words of Spruance Leader."""

from collections.abc import Sequence

from pbem.core.language import Language, Verb
from pbem.core.words import Words
from pbem.rules.spruance_leader.actions.action import NO_ACTION, Action
from pbem.rules.spruance_leader.actions.repair import REPAIRS
from pbem.rules.spruance_leader.campaign import (
    objective,
    opening,
    outfit,
    resupply,
    targets,
    transit,
)
from pbem.rules.spruance_leader.campaign.group import TYPES
from pbem.rules.spruance_leader.components.cards import FOCUSES
from pbem.rules.spruance_leader.effects import adjust, cards
from pbem.rules.spruance_leader.encounter import (
    aftermath,
    air_defense,
    battle,
    defense,
    overwatch,
    setup,
    sinking,
)
from pbem.rules.spruance_leader.orders import phrases
from pbem.rules.spruance_leader.orders.action_orders import ARMS, FORCES, GRAMMAR, read_action
from pbem.rules.spruance_leader.orders.conditions import CONDITIONS
from pbem.rules.spruance_leader.orders.phrases import Phrase
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk.reading import SpruanceTalk

STEP, ACTION = 1, 2  # the levels of a heading, and of the lines under it


def _action(verb: str) -> Verb:
    _, tags, form = GRAMMAR[verb]
    more = [f"[{tag}]" for tag in tags.split() if tag not in form and tag not in REPAIRS]
    line = " ".join(filter(None, (verb, form, *more)))
    return Verb(lambda words, state, side: read_action(verb, words, state), (line,), ACTION)


def _try(words: Words, state: State, side: str) -> Action:
    if words.accept("none"):
        return NO_ACTION
    return read_action(words.one_of("an action", GRAMMAR), words, state)._replace(optional=True)


def _raid(words: Words, state: State, side: str) -> Action:
    return read_action(
        words.one_of("an action in an air raid", air_defense.RAID_ACTIONS), words, state
    )


def _overwatch(words: Words, state: State, side: str) -> Action:
    said = phrases.read("overwatch", words, state.box, "weapon number", ["none"])
    return Action("fire", weapon=said.one("weapon"), rounds=said.number, tags=said.all("tag"))


def _adjust(words: Words, state: State, side: str) -> Action:
    kinds = "ship helicopter commander weapon cell enemy change"
    return adjust.order_of(phrases.read("adjust", words, state.box, kinds, adjust.KEYWORDS))


def _roll(words: Words, state: State, side: str) -> Action:
    phrases.read("roll", words, state.box, "", ("a", "die", "d10", "1d10"))
    return cards.ROLL


def _bare(verb: str, level: int) -> Verb:
    return Verb(lambda words, state, side: Action(verb), (verb,), level)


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
        *((verb, _action(verb)) for verb in GRAMMAR),
        ("try", Verb(_try, ("try ACTION  (passed over in silence if it cannot be done)",), ACTION)),
        ("done", _bare("done", ACTION)),
        ("adjust", Verb(_adjust, adjust.FORMS, ACTION)),
        ("continue", Verb(lambda *_: Action("continue"), ("continue",), reaction=True)),
        ("roll", Verb(_roll, ("roll  (a die, for a card's text)",), reaction=True)),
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
        opening.Opening,
        targets.Mission,
        targets.ChooseTarget,
        outfit.Outfit,
        transit.Shuffle,
        transit.Route,
        objective.Strike,
        resupply.Resupply,
        setup.Deploy,
        setup.Decline,
        battle.BeginStep,
        battle.Act,
        overwatch.Overwatch,
        air_defense.AirDefense,
        defense.Defend,
        defense.Absorb,
        sinking.Succession,
        sinking.Rescue,
        aftermath.Award,
        cards.ApplyText,
    ),
    conditions=CONDITIONS,
    aliases={"rr": "r&r", "manoeuvre": "maneuver", "retrieve": "land", "load": "arm"},
    named=_named,
    talk=SpruanceTalk,
    orphaned="the step or the encounter that it was for was over",
)
