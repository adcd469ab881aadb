"""2.2.6 and 4.1.11 The Player Log."""

from collections.abc import Iterable

from pbem.core import views
from pbem.core.views import Listing, RosterRow, RosterSection, Track
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import Commander, Helicopter, Ship
from pbem.rules.spruance_leader.views.position import campaign_rows
from pbem.rules.spruance_leader.views.wording import joined, marks_of, when

TIRELESS = 30  # a Shaken band this high marks a drone, which has no crew to wear out


def _row(state: State, unit: Ship | Helicopter | Commander) -> RosterRow:
    name = unit.name
    crew = state.crew(name)
    tracks = []
    if crew.shaken < TIRELESS:
        note = f"(Okay to {crew.okay})"
        tracks.append(Track("Stress", max(crew.shaken, unit.stress), unit.stress, note))
    if isinstance(unit, Helicopter):
        type = f"{state.box.helicopters[name].type}, {unit.host}"
    else:
        type = c.LEVELS[unit.level]
        if cost := state.promotion_cost(name):
            tracks.append(Track("XP", max(cost, unit.xp), unit.xp, round=True))
    if isinstance(unit, Ship):
        tracks.append(Track("Hull", state.hull(unit), min(unit.hull, state.hull(unit))))
    for (holder, weapon), count in state.loaded.items():
        if holder == name:
            tracks.append(Track(weapon, count, state.fired.get((holder, weapon), 0)))
    return RosterRow(name, type, tuple(tracks), marks_of(state, unit, False), unit.gone)


def player_log(state: State, side: str) -> views.Roster:
    ships = [ship for ship in state.ships.values() if not ship.support]
    groups: dict[str, Iterable[Ship | Helicopter | Commander]] = {
        "Commanders": state.commanders.values(),
        "Ships": ships,
        "Helicopters": state.helicopters.values(),
    }
    sections = tuple(
        RosterSection("Task force group", title, tuple(_row(state, unit) for unit in units))
        for title, units in groups.items()
    )
    missions = [
        ("Mission", "Target", "Sailed", "Starting SO", "Used", "Gained", "Left", "Result", "VP")
    ]
    for number, entry in enumerate(state.log, 1):
        card = state.box.targets.get(entry.target)
        left = entry.left if entry.result else state.so
        missions.append(
            (
                str(number),
                f"{card.number} {card.name}" if card else "",
                joined(entry.units),
                str(entry.opening),
                str(entry.spent),
                f"{left - entry.opening + entry.spent:+d}",  # events, rewards and penalties
                str(left),
                entry.result or "under way",
                str(entry.vp),
            )
        )
    totals = (*campaign_rows(state), *([("Evaluation", state.verdict)] if state.verdict else []))
    campaign = state.box.campaign
    return views.Roster(
        f"Player Log: {campaign.title}, {campaign.year} ({state.box.length.length})",
        when(state),
        sections,
        (Listing("Missions", tuple(missions)), Listing("Campaign", totals)),
        "A unit with more stress than its card's Shaken band is Unfit. Crossed ordnance is fired.",
    )
