"""The order words that both games have."""

from typing import Any

from pbem.core.language import OFFERING_BACK, SKIPPED, Parser, Verb
from pbem.core.words import Words
from pbem.rules.fleet.action.courses import read_course, read_landing
from pbem.rules.fleet.action.lasting import COURSE, COURSES
from pbem.rules.fleet.action.voyage import ABORT, CONTINUE, REPLAN
from pbem.rules.fleet.air.cap import read_launch
from pbem.rules.fleet.air.missions import read_mission, read_return
from pbem.rules.fleet.combat.damage import read_losses
from pbem.rules.fleet.combat.targets import read_targets
from pbem.rules.fleet.names import Place, read_names, read_place
from pbem.rules.fleet.readers import read_mine
from pbem.rules.fleet.state import FleetState

SEGMENT, FORCE, DEED = 1, 2, 3


def means(order: Any) -> Parser:
    return lambda words, state, side: order


def reaction(parse: Parser, form: str) -> Verb:
    return Verb(parse, (form,), reaction=True)


def _base(words: Words, state: FleetState, side: str) -> Place:
    words.accept("to")
    return read_place(words, state)


ORPHANED = "no force was active"
FLEET_HABITS = {COURSE: COURSES, SKIPPED: OFFERING_BACK}

FLEET_VERBS = {
    "mission": Verb(
        read_mission, ("mission UNITS interception|recon|coordination|mining ZONE", "mission none")
    ),
    "mine": Verb(read_mine, ("mine HEX [or HEX ...] [with UNIT]",)),
    "cap": Verb(read_launch, ("cap [CARRIER|BASE] UNITS", "cap others", "cap none")),
    "move": Verb(
        read_course,
        (
            "move to PLACE [via HEXES]",
            "move HEX HEX HEX",
            "move toward PLACE",
            "move within N of PLACE",
            "move ... unless enemy within N",
        ),
        DEED,
    ),
    "land": Verb(read_landing, ("land [at BASE]",), DEED),
    "halt": Verb(means(None), ("halt",), DEED),
    "done": Verb(means(None), ("done",), FORCE),
    "return": Verb(read_return, ("return UNITS to BASE",)),
    "engage": reaction(means(True), "engage"),
    "decline": reaction(means(False), "decline"),
    "continue": reaction(means(CONTINUE), "continue"),
    "abort": reaction(means(ABORT), "abort"),
    "replan": reaction(means(REPLAN), "replan"),
    "divert": reaction(_base, "divert to BASE"),
    "restack": reaction(read_names, "restack SHIPS"),
    "targets": reaction(read_targets, "targets TARGET POINTS, TARGET POINTS"),
    "lose": reaction(read_losses, "lose UNITS"),
    "hit": reaction(read_losses, "hit SHIPS"),
}
