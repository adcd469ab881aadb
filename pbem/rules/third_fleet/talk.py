"""Table talk in 3rd Fleet: its own order words, and Sixth Fleet's for the same things."""

from collections.abc import Iterable
from typing import Any

from pbem.core.errors import Illegal
from pbem.rules.fleet.talk.activations import Dialect
from pbem.rules.fleet.talk.reading import FleetTalk
from pbem.rules.fleet.talk.routine import Routine
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import SUBMARINE, SURFACE
from pbem.rules.third_fleet.action.deeds import DEEDS
from pbem.rules.third_fleet.combat.odds import what_if
from pbem.rules.third_fleet.combat.weapons import CLOSE, WEAPONS
from pbem.rules.third_fleet.groups import title_of


class Talk(FleetTalk):
    deeds = (*WEAPONS, *DEEDS)
    dialect = Dialect(
        WEAPONS,
        what_if,
        guns=(CLOSE, "guns"),
        speed={SURFACE: "high-speed", SUBMARINE: "full-speed"},
        sites=True,
        borrowed={
            "screen": "defend",
            "airsweep": "sweep",
            "warheads none": "aaa fire",
            "warheads": "aaa fire nuclear",
        },
    )

    def group_name(self, number: int) -> str:
        ships = self.state.living(self.state.groups.get(number, ()))
        return f"{title_of(ships) or 'TF'}{number}"

    def forming(self) -> str:
        """Groups are formed before play (14.0), and after that in the surface segment (6.2)."""
        before_play = self.state.turn == 1 and not self.state.segment
        return "form" if before_play and not self.later else "group"

    def rereads(self, verb: str, order: Any) -> bool:
        too_late = verb == "form" and isinstance(order, int | tuple) and bool(self.state.turn > 1)
        return too_late or super().rereads(verb, order)

    def own_orders(self, routine: Routine) -> Iterable[str] | None:
        clause = routine.clause
        if clause.action in ("dive", "rise", "disband"):
            return routine.listing(clause.action)
        if clause.action == "coordination" and clause.find(Part.NUMBER):
            fix = "write `shadow TARGET`"
            raise Illegal("Tactical Coordination is given a target, not a number", "7.4", fix)
        following = clause.action == "coordination" and clause.enemies
        if clause.action == "shadow" or (
            following and (routine.on_mission() or not routine.actors)
        ):
            return routine.search("shadow")
        return None
