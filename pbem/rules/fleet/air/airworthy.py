"""What keeps an air unit on the ground in both games."""

from typing import Literal

from pbem.core.errors import Illegal, Unable
from pbem.rules.fleet.state import ESCORT, FleetState
from pbem.rules.fleet.units import AIR, Unit

Duty = Literal["fly CAP", "fly a strategic mission", "activate"]
CAP: Duty = "fly CAP"
MISSION: Duty = "fly a strategic mission"
ACTION: Duty = "activate"


def require_free(state: FleetState, plane: Unit) -> None:
    if plane.kind != AIR:
        raise Illegal(f"{plane.id} is not an air unit", "7.1", "leave it out")
    if mission := state.missions.get(plane.id):
        if mission.kind == ESCORT:
            fix = "give that `drop` another escort, as in `drop PLACE with UNIT`"
            raise Illegal(f"{plane.id} escorts today's parachute `drop`", "17.3", fix)
        raise Unable(f"{plane.id} is on {mission.kind} until Night", "7.0", "leave it out")
    if plane.id in state.patrols:
        raise Unable(f"{plane.id} is on CAP", "8.1", "leave it out")
