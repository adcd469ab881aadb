"""The Player Record and the displays, as listings for the report and the roster."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from pbem.core.hexes import label
from pbem.core.views import Listing
from pbem.rules.fleet.state import REINFORCEMENT, patrols
from pbem.rules.fleet.views.position import Rows, listings, marks
from pbem.rules.sixth_fleet import values
from pbem.rules.sixth_fleet.advanced import neutrality, scoring
from pbem.rules.sixth_fleet.advanced.victory_hexes import controller, hex_value, is_open
from pbem.rules.sixth_fleet.options import LENGTHS, PREPAREDNESS
from pbem.rules.sixth_fleet.scenario import US
from pbem.rules.sixth_fleet.state import AV8, SUPERPOWERS, SURVIVOR, State
from pbem.rules.sixth_fleet.views.score import worksheet

HEXES = "Victory Point hexes (US/Soviet points)"
MINOR = (HEXES, "Next reinforcements", "Bases drawn on", "Situation", "Victory", "Bases hit")


def _grouped(pairs: Iterable[tuple[tuple[str, ...], str]]) -> Rows:
    groups: dict[tuple[str, ...], list[str]] = {}
    for key, word in pairs:
        groups.setdefault(key, []).append(word)
    return ((*key, " ".join(words)) for key, words in groups.items())


def _war(state: State) -> Rows:
    sides = state.sides
    if state.advanced:
        yield "Game", f"{state.chosen(LENGTHS)} length, {state.chosen(PREPAREDNESS)} preparedness"
        talks = f"; talks +{state.talks}" if state.talks else ""
        yield "Armistice Track", scoring.TRACK[state.armistice] + talks
        for side, name in sides.items():
            allies = [n for n, s in state.allies.items() if s == side and n not in SUPERPOWERS]
            yield (
                f"{name} allies",
                " ".join(f"{n} (bases)" if n in state.basing else n for n in allies) or "none",
            )
        yield "Neutral", " ".join(neutrality.neutrals(state)) or "none"
        for side, name in sides.items():
            yield (
                f"{name} flights risk a check over",
                " ".join(neutrality.risky(state, side)) or "none",
            )
            held = (f"{state.markers.get((side, k), 0)} {k}" for k in ("parachutes", "commandos"))
            yield f"{name} markers in hand", ", ".join(held)
    if state.first_user:
        yield "First nuclear use", sides[state.first_user]
    if state.closed:
        yield "Closed bases", " ".join(sorted(state.base_name(h) for h in state.closed))
    yield from _grouped(((sky.capitalize(),), zone) for zone, sky in state.weather.items())
    yield from _grouped(
        ((f"No missions: {whose}",), zone) for whose, zone in sorted(state.blackout)
    )


def _objectives(state: State) -> Rows:
    sides = state.sides
    for hex, row in state.theatre.objectives.items():
        worth = "/".join(str(hex_value(state, hex, side)) for side in sides)
        held = [f"{sides[side]} {n}" for side in sides if (n := state.strength(hex, side))]
        if side := controller(state, hex):
            held.append(f"{sides[side]} control")
        if not is_open(state, hex):
            held.append("closed")
        yield row["name"], label(hex), worth, ", ".join(held)


def _arrivals(state: State, side: str | None) -> Rows:
    coming = sorted(
        (due.turn, unit.side, unit.hex, unit.id)
        for id, due in state.due.items()
        if due.how in (REINFORCEMENT, SURVIVOR)
        and (unit := state.units[id]).nation in state.allies
        and (unit.side == side or (not side and due.turn <= state.turn + 3))
        and due.turn >= state.turn
    )
    sides = state.sides
    return _grouped(((f"Turn {turn}", sides[s], label(hex)), id) for turn, s, hex, id in coming)


def situation(state: State) -> dict[str, Rows]:
    return {
        "Situation": _war(state),
        HEXES: _objectives(state),
        "Next reinforcements": _arrivals(state, None),
        "Bases hit": ((base, str(count)) for base, count in Counter(state.raids).items()),
    }


def _blank_record(state: State, side: str) -> tuple[Listing, ...]:
    units = [u for u in state.units.values() if u.side == side]
    heads = marks({"Squalls and storms": True, "Minesweeping helicopters": side == US})
    if state.advanced:
        heads += ["Length, preparedness", "Allies", "Markers in hand", *scoring.TRACK[1:]]
    heads += [f"{u.id} landed at" for u in units if u.type == "AA" and state.advanced]
    heads += [f"{u.id} cruise missiles" for u in units if values.cruise_left(state, u)]
    zones = state.map.zone_names
    forms = listings(
        {
            "Player Record": ((head, "") for head in (*heads, "Victory Points")),
            HEXES: ((*row[:3], "") for row in _objectives(state)),
            "Task Force Display": ((f"TF{number}", "") for number in range(1, 9)),
            "Strategic Air Display": ((name, "") for name in zones.values()),
            "CAP Display": ((f"CAP {number}", "") for number in range(1, 7)),
        }
    )
    arrivals = listings({"Reinforcements to come": _arrivals(state, side)})
    return (*(replace(each, form=True) for each in forms), *arrivals)


def player_record(state: State, side: str) -> tuple[Listing, ...]:
    if not state.phase:
        return _blank_record(state, side)
    own, objectives = state.find(side), state.theatre.objectives
    missions = ((id, m) for id, m in state.missions.items() if state.units[id] in own)
    special = [
        *(
            (id, f"Marines landed at {objectives[hex]['name']}")
            for id, hex in state.landed.items()
            if state.units[id].side == side
        ),
        *((u.id, f"cruise missiles: {n} left") for u in own if (n := values.cruise_left(state, u))),
        *((u.id, "minesweeping helicopters") for u in own if u.id == state.helicopters),
        *((AV8, f"strip in {label(u.base)}") for u in own if state.has_strip(u)),
    ]
    return listings(
        {
            "Player Record": _war(state),
            "Landings and special weapons": special,
            HEXES: _objectives(state),
            "Victory Points": worksheet(state, side),
            "Reinforcements to come": _arrivals(state, side),
            "Task Force Display": (
                (f"TF{number}", label(state.units[ships[0]].hex), " ".join(ships))
                for number, ships in sorted(state.groups.items())
                if state.units[ships[0]].side == side
            ),
            "Strategic Air Display": _grouped(
                ((m.zone, "return to base" if m.done else m.kind), id) for id, m in missions
            ),
            "CAP Display": (
                (label(hex), " ".join(plane.id for plane in planes))
                for hex, planes in patrols(state, side).items()
            ),
        }
    )
