"""2.2.6 and 4.1.11 The Player Log."""

from collections.abc import Iterable, Iterator

from pbem.core import views
from pbem.core.views import Listing, RosterRow, RosterSection, Track
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import Commander, Helicopter, Ship
from pbem.rules.spruance_leader.views.position import campaign_rows
from pbem.rules.spruance_leader.views.wording import joined, marks_of, when

BLANK_ROWS = {"Commander": 3, "Ship": 12}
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
    return RosterRow(name, type, tuple(tracks), marks_of(state, unit, False), unit.gone)


def _ordnance(state: State) -> Iterator[RosterRow]:
    for name in dict.fromkeys(holder for holder, _ in state.loaded):
        tracks = tuple(
            Track(weapon, count, state.fired.get((holder, weapon), 0))
            for (holder, weapon), count in state.loaded.items()
            if holder == name
        )
        yield RosterRow(name, "", tracks, lost=state.unit(name).gone)


def _blank(state: State, title: str) -> views.Roster:
    """A column for each target, in which to tick the ships and commanders that sail."""
    columns = ("",) * state.box.length.missions
    sums = ("Starting SO", "SO used", "SO remaining", "Result", "Victory Points")
    missions = Listing(
        "Missions",
        (
            ("Target number", "", *columns),
            *((kind, "", *columns) for kind, count in BLANK_ROWS.items() for _ in range(count)),
            *((name, "", *columns) for name in sums),
        ),
        ("Mission", "Name", *(str(n) for n in range(1, len(columns) + 1))),
        form=True,
    )
    group = Listing(
        "Task force group",
        tuple((kind, *[""] * 7) for kind, count in BLANK_ROWS.items() for _ in range(count)),
        ("", "Name", "Level", "Skill", "Helicopters", "Stress", "XP", "Hull hits"),
        form=True,
    )
    return views.Roster(title, when(state), (), (group, missions), in_use=False)


def player_log(state: State, side: str) -> views.Roster:
    campaign = state.box.campaign
    title = f"Player Log: {campaign.title}, {campaign.year} ({state.box.length.length})"
    if not state.ships:
        return _blank(state, title)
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
    sections += (RosterSection("Task force group", "Ordnance", tuple(_ordnance(state))),)
    header = (
        "Mission",
        "Target",
        "Sailed",
        "Starting SO",
        "Used",
        "Gained",
        "Left",
        "Result",
        "VP",
    )
    missions = []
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
    return views.Roster(
        title,
        when(state),
        sections,
        (Listing("Missions", tuple(missions), header), Listing("Campaign", totals)),
        "A unit with more stress than its card's Shaken band is Unfit. Crossed ordnance is fired.",
    )
