"""The order words of Sixth Fleet."""

from pbem.core.hexes import Hex
from pbem.core.language import Language, Verb
from pbem.core.words import Words
from pbem.rules.fleet import names
from pbem.rules.fleet.action.lasting import news
from pbem.rules.fleet.action.segments import read_segment
from pbem.rules.fleet.action.voyage import Divert, PressOn
from pbem.rules.fleet.arrivals import ARRIVAL_VERBS, read_placement
from pbem.rules.fleet.combat import damage, targets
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
from pbem.rules.fleet.names import read_hex, read_name, read_names
from pbem.rules.fleet.readers import read_hex_list, read_places, read_search, read_task_force
from pbem.rules.fleet.units import SUBMARINE
from pbem.rules.sixth_fleet import groups, mines
from pbem.rules.sixth_fleet.action import force, segments
from pbem.rules.sixth_fleet.advanced import (
    deployment,
    invasions,
    logistics,
    nuclear,
    random_events,
    refits,
    submarine_mines,
)
from pbem.rules.sixth_fleet.air import cap, cap_combat, interception, missions, reconnaissance
from pbem.rules.sixth_fleet.combat import defense, ordnance
from pbem.rules.sixth_fleet.combat.attacks import CRUISE, attack_reader, read_cruise
from pbem.rules.sixth_fleet.combat.coordination import Coordinate
from pbem.rules.sixth_fleet.combat.weapons import ASW, TORPEDO
from pbem.rules.sixth_fleet.conditions import CONDITIONS
from pbem.rules.sixth_fleet.state import State
from pbem.rules.sixth_fleet.talk import Talk
from pbem.rules.sixth_fleet.values import cruise_left


def _attack(kind: AttackKind, *more: str) -> Verb:
    forms = (
        f"{kind} TARGET [, FALLBACK ...]",
        f"{kind} [HEX:] TARGET POINTS, TARGET POINTS [with UNITS]",
    )
    return Verb(attack_reader(kind), (*forms, *more), DEED)


def _ships_or_all(words: Words, state: State, side: str) -> Hex | tuple[names.Name, ...] | str:
    return words.accept("all") or read_task_force(words, state, side)


def _hex(words: Words, state: State, side: str) -> Hex:
    return read_hex(words, state)


def _count(words: Words, state: State, side: str) -> int:
    return words.number("a number of units")


VERBS = {
    "substitute": Verb(refits.read_substitution, ("substitute SHIP for SHIP",)),
    "heavy": Verb(refits.read_heavy_wing, ("heavy CARRIER",)),
    "satellite": Verb(read_search, ("satellite TARGETS [others]",)),
    **ARRIVAL_VERBS,
    "rebase": Verb(read_placement, ("rebase UNITS at BASE",)),
    "seamine": Verb(read_hex_list, ("seamine HEX [or HEX ...]",)),
    **{
        verb: Verb(invasions.assault_reader(kind), (f"{verb} PLACE [N] [with UNITS]",))
        for kind, verb in invasions.VERBS.items()
    },
    "mission": FLEET_VERBS["mission"],
    "mine": FLEET_VERBS["mine"],
    "detect": Verb(read_search, ("detect TARGETS [others] [with UNIT]",)),
    "helicopters": Verb(read_name, ("helicopters SHIP",)),
    "taskforce": Verb(_ships_or_all, ("taskforce SHIPS", "taskforce HEX", "taskforce all")),
    "cap": FLEET_VERBS["cap"],
    "sweep": Verb(_hex, ("sweep HEX",)),
    "airsweep": Verb(_hex, ("airsweep HEX",)),
    "replenish": Verb(
        logistics.read_supply_order, ("replenish UNITS [ammo [N]] [fuel [N]] [from SOURCE]",)
    ),
    "segment": Verb(read_segment, ("segment surface|submarine|air|pass",), SEGMENT),
    "activate": Verb(
        force.read_activation,
        (
            "activate UNITS|TF1|HEX",
            "activate UNITS UNIT as escort [from PLACE] [one-way]",
            "activate UNITS [fast] [extended] [refuel] [overfly]",
        ),
        FORCE,
    ),
    "move": FLEET_VERBS["move"],
    "ssm": _attack(
        "ssm",
        "ssm TARGET [intensive [UNITS]] [second [UNITS]] [via HEXES]",
        "ssm TARGET nuclear [UNITS]",
    ),
    "cruise": Verb(read_cruise, ("cruise BASE [, FALLBACK ...] [with UNITS]",), DEED),
    "torpedo": _attack("torpedo"),
    "bomb": _attack("bomb", "bomb TARGET nuclear [UNITS]"),
    "asw": _attack("asw", "asw TARGET nuclear [UNITS]"),
    "gunnery": _attack("gunnery"),
    **FLEET_VERBS,  # those named above keep their place in `help`
    "bounce": reaction(interception.read_bounce, "bounce MISSION [with UNIT] | bounce none"),
    "patrols": reaction(read_places, "patrols HEXES"),
    "screen": reaction(read_names, "screen UNITS"),
    "warheads": reaction(nuclear.read_warheads, "warheads SHIPS | warheads none"),
    "pay": reaction(ordnance.read_payer, "pay BASE"),
    "coordinate": reaction(_count, "coordinate N"),
    "recall": reaction(damage.read_losses, "recall UNITS"),
}


def _useful(state: State, form: str) -> bool:
    verb = form.split()[0]
    if verb == CRUISE:
        return any(cruise_left(state, unit) for unit in state.units.values())
    if verb in (TORPEDO, ASW) and all(unit.kind != SUBMARINE for unit in state.units.values()):
        return False
    return verb not in state.rules.no_attacks and ("nuclear" not in form or state.uses("nuclear"))


LANGUAGE = Language(
    verbs=VERBS,
    questions=(
        missions.AllocateMissions,
        interception.Bounce,
        mines.AirMines,
        reconnaissance.Reconnoitre,
        mines.AssignHelicopters,
        groups.FormTaskForces,
        cap.LaunchCap,
        mines.Sweep,
        mines.AirSweep,
        logistics.Replenish,
        segments.NameKind,
        force.Activate,
        segments.Act,
        cap_combat.Intercept,
        cap_combat.OrderPatrols,
        PressOn,
        Divert,
        cap.Recall,
        targets.Restack,
        defense.Defend,
        targets.Allocate,
        targets.Reallocate,
        Coordinate,
        damage.Losses,
        damage.Victims,
        missions.ReturnFromMissions,
        refits.Refit,
        refits.Relief,
        deployment.FreeSetUp,
        deployment.Reinforce,
        deployment.ComeBack,
        random_events.Satellites,
        submarine_mines.SubmarineMine,
        invasions.Invade,
        nuclear.NuclearDefense,
        ordnance.Pay,
    ),
    conditions=CONDITIONS,
    useful=_useful,
    aliases={
        "missions": "mission",
        "tf": "taskforce",
        "torp": "torpedo",
        "guns": "gunnery",
        "fly": "move",
        "bombing": "bomb",
    },
    named=names.named,
    owner=names.owner,
    orphaned=ORPHANED,
    talk=Talk,
    habits=FLEET_HABITS,
    news=news,
)
