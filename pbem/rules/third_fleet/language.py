"""The order words of 3rd Fleet."""

from pbem.core.language import Language, Verb
from pbem.core.words import Words
from pbem.rules.fleet.action.lasting import news
from pbem.rules.fleet.action.segments import read_segment
from pbem.rules.fleet.action.voyage import Divert, PressOn
from pbem.rules.fleet.arrivals import ARRIVAL_VERBS
from pbem.rules.fleet.combat.damage import Losses, Victims, read_losses
from pbem.rules.fleet.combat.targets import Allocate
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.language import (
    DEED,
    FLEET_HABITS,
    FLEET_VERBS,
    FORCE,
    ORPHANED,
    SEGMENT,
    reaction,
)
from pbem.rules.fleet.names import named, owner, read_name, read_names
from pbem.rules.fleet.readers import read_places, read_search, read_task_force
from pbem.rules.third_fleet.action.activation import Activate, GroupOrder, read_activation
from pbem.rules.third_fleet.action.deeds import DOCK, DROP, JOIN, UNDOCK, UNLOAD, deed_reader
from pbem.rules.third_fleet.action.segments import Act, NameKind
from pbem.rules.third_fleet.advanced.deep import Dive, depth_reader
from pbem.rules.third_fleet.advanced.logistics import Replenish, read_supply_order
from pbem.rules.third_fleet.advanced.random_events import Raid, Replacement, read_choice
from pbem.rules.third_fleet.air.air_combat import Kills
from pbem.rules.third_fleet.air.cap import LaunchCap
from pbem.rules.third_fleet.air.cap_combat import Intercept, Support
from pbem.rules.third_fleet.air.coordination import Follow, Shadow
from pbem.rules.third_fleet.air.interception import Bounce
from pbem.rules.third_fleet.air.missions import AllocateMissions, ReturnFromMissions
from pbem.rules.third_fleet.air.reconnaissance import Reconnoitre
from pbem.rules.third_fleet.arrivals import Reinforce, SetUp
from pbem.rules.third_fleet.combat.area_fire import AreaFire, read_barrage
from pbem.rules.third_fleet.combat.attacks import attack_reader
from pbem.rules.third_fleet.combat.defense import Arrange, Defend
from pbem.rules.third_fleet.combat.resolution import Reply, read_reply
from pbem.rules.third_fleet.combat.strike import Flak, ShareAgain
from pbem.rules.third_fleet.combat.weapons import ASW, BOMB, CLOSE, CRUISE, SSM, TORPEDO
from pbem.rules.third_fleet.conditions import CONDITIONS
from pbem.rules.third_fleet.groups import SetUpGroups
from pbem.rules.third_fleet.mines import SowMines, Sweep
from pbem.rules.third_fleet.state import State
from pbem.rules.third_fleet.talk import Talk
from pbem.rules.third_fleet.values import cruise_of


def _attack(kind: AttackKind, *forms: str) -> Verb:
    return Verb(attack_reader(kind), forms, DEED)


def _deed(verb: str, form: str = "") -> Verb:
    return Verb(deed_reader(verb), (f"{verb} {form}".strip(),), DEED)


def _group(words: Words, state: State, side: str) -> GroupOrder:
    return GroupOrder(read_task_force(words, state, side))


def _disband(words: Words, state: State, side: str) -> GroupOrder:
    return GroupOrder((read_name(words, state, side),), disbands=True)


def _unless_none(words: Words, state: State, side: str) -> bool:
    return not words.accept("none")


VERBS = {
    "dive": Verb(depth_reader(True), ("dive SUBMARINES", "dive none")),
    "rise": Verb(depth_reader(False), ("rise SUBMARINES",)),
    "form": Verb(read_task_force, ("form SHIPS|HEX",)),
    "detect": Verb(read_search, ("detect TARGETS [others] [with UNIT]",)),
    "replenish": Verb(
        read_supply_order, ("replenish UNITS [ammo [N]] [bombs [N]] [fuel [N]] [from SOURCE]",)
    ),
    "shadow": Verb(read_search, ("shadow TARGETS [others] [with UNIT]",)),
    "segment": Verb(read_segment, ("segment surface|submarine|air",), SEGMENT),
    "group": Verb(_group, ("group SHIPS|HEX",), FORCE),
    "disband": Verb(_disband, ("disband GROUP",), FORCE),
    "activate": Verb(
        read_activation,
        (
            "activate UNITS|TF1|HEX [full-speed|high-speed]",
            "activate UNITS UNIT as bomber|fighter-bomber [from PLACE] [stealth] [one-way]",
            "activate UNITS extended|high|reduced|refuel|high-speed [UNITS] ...",
        ),
        FORCE,
    ),
    "ssm": _attack(
        SSM,
        "ssm TARGET [SHARE], TARGET [SHARE] ... [with UNITS] [via HEXES]",
        "ssm TARGETS intensive|maximum|second|aaa|double|nuclear [UNITS]",
    ),
    "torpedo": _attack(TORPEDO, "torpedo TARGET [POINTS, TARGET POINTS] [intensive|maximum]"),
    "cruise": _attack(CRUISE, "cruise BASE [port|airfield] [with UNITS]"),
    "bomb": _attack(
        BOMB, "bomb TARGET [POINTS, TARGET POINTS ...] [nuclear]", "bomb BASE [port|airfield]"
    ),
    "asw": _attack(ASW, "asw TARGET [with UNITS] [nuclear] [standoff]"),
    "close": _attack(CLOSE, "close TARGETS [intensive|maximum|guns]", "close BASE [port|airfield]"),
    "dock": _deed(DOCK),
    "undock": _deed(UNDOCK),
    "unload": _deed(UNLOAD, "[SHIPS]"),
    "join": _deed(JOIN, "UNITS [as bomber]"),
    "drop": _deed(DROP, "UNITS"),
    **ARRIVAL_VERBS,
    **FLEET_VERBS,
    "bounce": reaction(_unless_none, "bounce [none]"),
    "sweep": reaction(_unless_none, "sweep [none]"),
    "defend": reaction(read_names, "defend UNITS|none"),
    "support": reaction(read_places, "support HEXES|none"),
    "aaa": reaction(read_barrage, "aaa fire [hold SHIPS] [nuclear SHIPS]"),
    "reply": reaction(read_reply, "reply normal|intensive|maximum|guns|none [with SHIPS]"),
    "follow": reaction(read_losses, "follow SHIP"),
    "restore": reaction(read_choice, "restore UNIT|none"),
    "raid": reaction(read_choice, "raid BASE|none"),
}


def _useful(state: State, form: str) -> bool:
    verb = form.split()[0]
    if verb == CRUISE:
        return any(map(cruise_of, state.units.values()))
    option = {CLOSE: "close-combat", JOIN: "joint-strikes", DROP: "joint-strikes"}.get(verb)
    if verb == UNLOAD:
        return state.uses("advanced") or any(g.unload for g in state.theatre.scenario.objectives)
    return not option or state.uses(option)


LANGUAGE = Language(
    verbs=VERBS,
    questions=(
        SetUp,
        Replacement,
        Raid,
        Reinforce,
        Dive,
        AllocateMissions,
        SetUpGroups,
        Bounce,
        SowMines,
        Reconnoitre,
        LaunchCap,
        Replenish,
        Shadow,
        NameKind,
        Activate,
        Act,
        Intercept,
        Support,
        Kills,
        PressOn,
        Divert,
        Arrange,
        Allocate,
        Defend,
        AreaFire,
        Flak,
        ShareAgain,
        Reply,
        Sweep,
        Losses,
        Victims,
        Follow,
        ReturnFromMissions,
    ),
    conditions=CONDITIONS,
    useful=_useful,
    aliases={
        "missions": "mission",
        "torp": "torpedo",
        "cm": "cruise",
        "fly": "move",
        "bombing": "bomb",
        "coordinate": "shadow",
    },
    named=named,
    owner=owner,
    orphaned=ORPHANED,
    talk=Talk,
    habits=FLEET_HABITS,
    news=news,
)
