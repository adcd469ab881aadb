"""Reading the order for an action."""

from typing import NamedTuple

from pbem.core.errors import Unreadable
from pbem.core.words import Words
from pbem.rules.spruance_leader.actions.action import Action
from pbem.rules.spruance_leader.actions.commander import WAYS
from pbem.rules.spruance_leader.actions.helicopters import load_words
from pbem.rules.spruance_leader.actions.repair import REPAIRS
from pbem.rules.spruance_leader.campaign.ordnance import require_carried
from pbem.rules.spruance_leader.components.cards import GUN
from pbem.rules.spruance_leader.orders import phrases
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import POSITIONS

FORCES = " ".join(POSITIONS)
ARMS = "ship helicopter weapon number"


class Grammar(NamedTuple):
    kinds: str  # of the names that it takes
    keywords: str
    form: str


GRAMMAR = {
    "detect": Grammar(
        "enemy ship helicopter",
        "active needed extra bonus skill",
        "[ENEMY] [with SHIP [and SHIP]] [active]",
    ),
    "fire": Grammar(
        f"enemy {ARMS}",
        "needed extra bonus revenge skill",
        "[N] [WEAPON|gun] [at ENEMY] [with SHIP|HELICOPTER]",
    ),
    "search": Grammar(
        "enemy ship weapon number sector",
        "needed extra",
        "[N] [WEAPON] [SECTOR SECTOR|ENEMY] [with SHIP]",
    ),
    "launch": Grammar("helicopter weapon number", "extra", "HELICOPTER [N WEAPON ...]"),
    "land": Grammar("helicopter", "extra", "HELICOPTER"),
    "fly": Grammar("helicopter enemy cell", "no-mad", "HELICOPTER to CELLS|ENEMY|home"),
    "dip": Grammar("helicopter enemy", "deep bonus no-mad", "HELICOPTER [on ENEMY] [deep]"),
    "buoy": Grammar("helicopter", "deep no-mad", "HELICOPTER [deep]"),
    "hunt": Grammar("helicopter enemy", "needed extra bonus", "[ENEMY] with HELICOPTER"),
    "repair": Grammar("ship", f"extra bonus skill {' '.join(REPAIRS)}", "SHIP [DAMAGE]"),
    "move": Grammar("", " ".join(WAYS), "|".join(WAYS)),
    "redeploy": Grammar("ship", FORCES, "screen SHIPS main SHIPS protected SHIPS"),
    "maneuver": Grammar("", "", ""),
    "speech": Grammar("ship", "", "SHIP"),
    "calm": Grammar("ship", "", "SHIP"),
}


def read_action(verb: str, words: Words, state: State) -> Action:
    kinds, tags, _ = GRAMMAR[verb]
    said = phrases.read(verb, words, state.box, kinds, tags.split())
    if verb == "move":
        return Action(verb, words=(said.need("tag"),))
    if verb == "redeploy":
        return Action(verb, words=said.all("tag", "ship"))
    if verb == "launch":
        load = load_words(said.load())
        return Action(verb, said.need("helicopter"), words=load, tags=said.all("tag")[:1])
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
    return Action(
        verb, unit, said.one("enemy"), weapon, said.number, places, tuple(keywords), partner
    )
