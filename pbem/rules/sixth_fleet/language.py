"""The order words of Sixth Fleet."""

from typing import Any

from pbem.core.language import Language, Parser, Verb
from pbem.core.words import Words
from pbem.rules.fleet import losses, names, targets
from pbem.rules.sixth_fleet import (
    action,
    cap,
    cap_combat,
    combat,
    defense,
    force,
    interception,
    logistics,
    mines,
    missions,
    movement,
    reconnaissance,
    task_forces,
    voyage,
)
from pbem.rules.sixth_fleet.attacks import attack_reader
from pbem.rules.sixth_fleet.conditions import CONDITIONS
from pbem.rules.sixth_fleet.state import State

SEGMENT, FORCE, DEED = 1, 2, 3


def _means(order: Any) -> Parser:
    return lambda words, state, side: order


def _attack(kind: str, *more: str) -> Verb:
    forms = (
        f"{kind} TARGET [, FALLBACK ...]",
        f"{kind} [HEX:] TARGET POINTS, TARGET POINTS [with UNITS]",
    )
    return Verb(attack_reader(kind), (*forms, *more), DEED)


def _reaction(parse: Parser, form: str) -> Verb:
    return Verb(parse, (form,), reaction=True)


def _count(words: Words, state: State, side: str) -> int:
    return words.number("a number of units")


def _base(words: Words, state: State, side: str) -> names.Place:
    words.accept("to")
    return names.read_place(words, state)


VERBS = {
    "mission": Verb(
        missions.read_mission,
        ("mission UNITS interception|recon|coordination|mining ZONE", "mission none"),
    ),
    "mine": Verb(mines.read_mine, ("mine HEX [or HEX ...] [with UNIT]",)),
    "detect": Verb(reconnaissance.read_search, ("detect TARGETS [others] [with UNIT]",)),
    "helicopters": Verb(mines.read_ship, ("helicopters SHIP",)),
    "taskforce": Verb(task_forces.read_task_force, ("taskforce SHIPS", "taskforce HEX")),
    "cap": Verb(cap.read_launch, ("cap [CARRIER|BASE] UNITS", "cap none")),
    "sweep": Verb(mines.read_sweep, ("sweep HEX",)),
    "airsweep": Verb(mines.read_sweep, ("airsweep HEX",)),
    "replenish": Verb(
        logistics.read_requisition, ("replenish UNITS [ammo [N]] [fuel [N]] [from SOURCE]",)
    ),
    "segment": Verb(action.read_segment, ("segment surface|submarine|air|pass",), SEGMENT),
    "activate": Verb(
        force.read_call,
        ("activate UNITS|TF1|HEX", "activate UNITS UNIT as escort [from PLACE] [one-way]"),
        FORCE,
    ),
    "move": Verb(
        movement.read_course,
        (
            "move to PLACE [via HEXES]",
            "move HEX HEX HEX",
            "move toward PLACE",
            "move within N of PLACE",
        ),
        DEED,
    ),
    "ssm": _attack("ssm", "ssm TARGET [intensive [UNITS]] [second [UNITS]] [via HEXES]"),
    "torpedo": _attack("torpedo"),
    "bomb": _attack("bomb"),
    "asw": _attack("asw"),
    "gunnery": _attack("gunnery"),
    "land": Verb(movement.read_landing, ("land [at BASE]",), DEED),
    "halt": Verb(_means(None), ("halt",), DEED),
    "done": Verb(_means(None), ("done",), FORCE),
    "return": Verb(missions.read_return, ("return UNITS to BASE",)),
    "bounce": _reaction(interception.read_bounce, "bounce MISSION [with UNIT] | bounce none"),
    "patrols": _reaction(cap_combat.read_places, "patrols HEXES"),
    "engage": _reaction(_means(True), "engage"),
    "decline": _reaction(_means(False), "decline"),
    "continue": _reaction(_means(voyage.CONTINUE), "continue"),
    "abort": _reaction(_means(voyage.ABORT), "abort"),
    "replan": _reaction(_means(voyage.REPLAN), "replan"),
    "divert": _reaction(_base, "divert to BASE"),
    "restack": _reaction(targets.read_stack, "restack SHIPS"),
    "screen": _reaction(targets.read_stack, "screen UNITS"),
    "targets": _reaction(targets.read_targets, "targets TARGET POINTS, TARGET POINTS"),
    "coordinate": _reaction(_count, "coordinate N"),
    "lose": _reaction(losses.read_losses, "lose UNITS"),
    "hit": _reaction(losses.read_losses, "hit SHIPS"),
    "recall": _reaction(losses.read_losses, "recall UNITS"),
}

LANGUAGE = Language(
    verbs=VERBS,
    questions=(
        missions.AllocateMissions,
        interception.Bounce,
        mines.LayMines,
        reconnaissance.Reconnoitre,
        mines.AssignHelicopters,
        task_forces.FormTaskForces,
        cap.LaunchCap,
        mines.Sweep,
        mines.AirSweep,
        logistics.Replenish,
        action.NameKind,
        force.Activate,
        action.Act,
        cap_combat.Intercept,
        cap_combat.OrderPatrols,
        voyage.PressOn,
        cap_combat.Divert,
        cap.Recall,
        targets.Restack,
        defense.Screen,
        targets.Allocate,
        targets.Reallocate,
        combat.Coordinate,
        losses.Losses,
        losses.Victims,
        missions.ReturnFromMissions,
    ),
    conditions=CONDITIONS,
    aliases={
        "missions": "mission",
        "tf": "taskforce",
        "torp": "torpedo",
        "guns": "gunnery",
        "fly": "move",
        "bombing": "bomb",
    },
    named=names.named,
)
