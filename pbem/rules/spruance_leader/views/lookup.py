"""`show score`, and the play aid. Cards and skills are shown from their tables."""

from pbem.core.views import Listing
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.views.position import campaign_rows

CHARTS = ("ordnance", "ranges", "starting_range", "movement", "damage", "markers", "skills")


def show(state: State, thing: str) -> list[Listing]:
    name = thing.casefold()
    if name in ("score", "victory", "points", "vp"):
        rows = [
            (
                str(number),
                f"target {entry.target}" if entry.target else "",
                entry.result,
                str(entry.vp),
            )
            for number, entry in enumerate(state.log, 1)
            if entry.result
        ]
        missions = Listing("Victory points", tuple(rows), ("Mission", "Against", "Result", "VP"))
        return [*([missions] if rows else []), Listing("Campaign", tuple(campaign_rows(state)))]
    return []
