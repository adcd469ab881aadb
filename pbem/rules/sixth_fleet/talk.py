"""Table talk in Sixth Fleet: its own order words, and 3rd Fleet's for the same things."""

from collections.abc import Iterable
from typing import Any

from pbem.core.errors import Unreadable
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.talk.activations import Dialect
from pbem.rules.fleet.talk.clauses import LANDINGS
from pbem.rules.fleet.talk.reading import FleetTalk
from pbem.rules.fleet.talk.routine import Routine
from pbem.rules.fleet.units import SUBMARINE, SURFACE, Unit
from pbem.rules.sixth_fleet.combat.resolution import what_if
from pbem.rules.sixth_fleet.combat.weapons import GUNNERY, WEAPONS
from pbem.rules.sixth_fleet.groups import FormTaskForces
from pbem.rules.sixth_fleet.state import State


class Talk(FleetTalk):
    state: State

    deeds = (*WEAPONS, "cruise", "land")
    dialect = Dialect(
        WEAPONS,
        what_if,
        guns=(GUNNERY, ""),
        speed={SURFACE: "fast", SUBMARINE: "fast"},
        sites=False,
        borrowed={"defend": "screen", "aaa fire nuclear": "warheads", "aaa fire": "warheads none"},
    )

    def forming(self) -> str:
        return "taskforce"

    def stacks(self) -> list[list[Unit]]:
        taken = ids(ship for ships in self.context.formed for ship in ships)
        found = FormTaskForces(self.state, self.side).add("all", (taken,))
        return [self.state.living(ships) for ships in found]

    def rereads(self, verb: str, order: Any) -> bool:
        if verb == "mine" and isinstance(order, tuple) and order[1] and order[1].ids:
            return self.context.state.units[order[1].ids[0]].kind == SUBMARINE
        return super().rereads(verb, order)

    def own_orders(self, routine: Routine) -> Iterable[str] | None:
        action, actors = routine.clause.action, routine.actors
        if action == "mine" and actors and actors[0].kind == SUBMARINE:
            return routine.mine("seamine", users=False)
        if action in ("sweep", "airsweep"):
            return routine.sweep("airsweep" if routine.clause.flag("helicopters") else action)
        if action in (*LANDINGS, "unload"):
            return routine.landing(action)
        if action == "satellite":
            return routine.search(action)
        if action == "helicopters" and routine.clause.flag("helicopters"):
            return routine.landing(action)
        if action == "shadow" and actors and not routine.on_mission():
            fix = f"write `{actors[0].name} coordination ZONE` first"
            raise Unreadable(f"{actors[0].name} has no mission", "7.4", fix)
        if action == "shadow":
            targets = next(routine.search("")).split(" with ")[0].strip()
            return [f"standing coordinate {targets} use 1"]
        if action == "disband":
            fix = "activate some of its ships by name to detach them"
            raise Unreadable("a Task Force is not disbanded by order", "6.2", fix)
        return None
