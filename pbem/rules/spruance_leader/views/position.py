"""The position, as a report lists it."""

from collections.abc import Iterator

from pbem.core import views
from pbem.core.views import Listing, UnitView
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import Helicopter, Ship
from pbem.rules.spruance_leader.views.for_sale import for_sale
from pbem.rules.spruance_leader.views.wording import (
    effects_text,
    enemy_line,
    joined,
    magazine_text,
    marks_of,
    sensor_card_text,
    sensors_text,
    target_summary,
    when,
)

PHASES = {
    "opening": "Campaign start",
    "mission": "Target selection",
    "target": "Target selection",
    "assembly": "Task force set-up",
    "outfit": "Task force set-up",
    "fast": "Fast actions",
    "enemy": "Enemy actions",
    "slow": "Slow actions",
    "closing": "Encounter complete",
    "debriefing": "Debriefing",
}


def _stress(state: State, name: str) -> str:
    crew = state.crew(name)
    bands = f"Okay to {crew.okay}, Shaken to {crew.shaken}, Cool {state.cool(name)}"
    return f"stress {state.unit(name).stress} ({bands})"


def _place(ship: Ship) -> str | None:
    if ship.gone:
        return None
    return f"{ship.position} {ship.force}" if ship.position else "in port"


def _ship(state: State, ship: Ship) -> UnitView:
    values = [f"hull hits {ship.hull} of {state.hull(ship)}"]
    values += [f"{v.upper()} {state.defense(ship.name, v)}" for v in ("nm", "td", "md")]
    if not ship.support:
        crew, row = state.level(ship.name), "" if state.status(ship.name) == "Okay" else "shaken_"
        skills = " ".join(f"{k} {getattr(crew, row + k):+d}" for k in (c.SHIP, c.SUB, c.AIR))
        values = [crew.level, _stress(state, ship.name), *values, skills]
        values.append(sensors_text(state.box.ships[ship.name]))
    return UnitView(
        ship.name,
        US,
        "" if ship.support else state.box.ships[ship.name].number,
        _place(ship),
        ship.gone or ("damaged" if ship.hull or ship.damage else "ok"),
        state.hull(ship),
        marks_of(state, ship),
        joined(values),
        magazine_text(state, ship.name),
    )


def _helicopter(state: State, helicopter: Helicopter) -> UnitView:
    card, host = state.box.helicopters[helicopter.name], state.ships[helicopter.host]
    place = f"flying in {helicopter.cell}" if helicopter.cell else _place(host)
    sensors = (
        f"{s} {c.slashed(getattr(card, s))}" for s in ("mad", "dip", "radar") if getattr(card, s)
    )
    sortie = helicopter.cell and f"lifting {' + '.join(helicopter.load) or 'no weapon'}"
    return UnitView(
        card.name,
        US,
        card.type,
        None if helicopter.gone else place,
        helicopter.gone or "ok",
        None,
        marks_of(state, helicopter),
        joined((f"of {host.name}", _stress(state, card.name), *sensors, sortie)),
        magazine_text(state, card.name),
    )


def _enemies(state: State) -> Iterator[tuple[str, ...]]:
    for enemy in state.present():
        card = state.card(enemy)
        arms = (
            f"{w} {c.slashed(getattr(card, w))} [{'-'.join(map(str, getattr(card, f'{w}_range')))}]"
            for w in ("missile", "torpedo", "gun")
            if getattr(card, w)
        )
        yield f"{state.label(enemy.name)} {card.type}", enemy_line(state, enemy)
        sensor = f"detects {c.slashed(card.detect)} [{card.detect_reach}]"
        defenses = card.kind != "unknown" and f"TD {card.td}, MD {card.md}"
        wing = card.aircraft and f"launches {card.squadrons} {card.aircraft} on {card.launch}+"
        values = (f"NM {card.nm}", defenses, sensor, f"contacts {card.contacts}", *arms, wing)
        yield ("    " + joined(values),)
    for squadron in state.squadrons.values():
        facts = f"range {state.range(squadron)}, strength {squadron.strength}"
        yield state.label(squadron.name), facts
    marks = [f"sonobuoy in {cell}{' (deep)' if deep else ''}" for cell, deep in state.buoys]
    marks += [f"neutral in {cell}" for cell in state.neutrals]
    encounter = state.fight and state.box.encounters.get(state.fight.encounter)
    for title, text in (
        ("Optional objective", encounter.objective if encounter else ""),
        ("Enemy CC", f"{state.fight.cc}+" if state.fight else ""),
        ("Markers", joined(marks)),
        ("Conditions", effects_text(state.conditions)),
        ("Sensor card", sensor_card_text(state.sensor_card) if state.sensor_card else ""),
    ):
        if text:
            yield title, text


def _commanders(state: State) -> Iterator[tuple[str, ...]]:
    for officer in state.commanders.values():
        card, status = state.leader(officer.name), state.status(officer.name)
        leading = officer.name == state.commander and bool(state.warships())
        left = leading and state.turn.step != "fast" and state.stage == "slow"
        actions = "{} Fast, {} Slow".format(*state.commands(officer.name))
        facts = card.level, status, _stress(state, officer.name), actions
        yield officer.name + (" (in command)" if leading else ""), officer.gone or joined(facts)
        if not officer.gone:
            spare = f"{state.commands_left()} left this turn" if left else ""
            yield ("    " + joined((*card.general, effects_text(card.special), spare)),)


def campaign_rows(state: State) -> Iterator[tuple[str, ...]]:
    box = state.box
    bands = joined(
        f"{name} from {vp}" for name, vp in zip(c.RATINGS[1:], box.length.ratings, strict=False)
    )
    yield "SO", f"{state.so}, and {box.length.mission_so} more each mission"
    yield "VP", f"{state.vp} ({bands})"
    tracks = state.track("task_force"), state.track("activity"), state.track("war")
    yield "Tracks", "Task Force {}, Activity {:+d}, War {:+d}".format(*tracks)
    if box.campaign.rules:
        yield "Notes", effects_text(box.campaign.rules)
    for number in dict.fromkeys(filter(None, (state.target, *state.drawn, *state.kept))):
        if number != state.target or not state.outcome or number in state.kept:
            yield f"Target {number}", target_summary(state, number)
    if state.area:
        yield "Task force", state.area
        yield "Enemy forces", joined(state.forces) or "none left"


def position(state: State) -> views.Position:
    units = [_ship(state, ship) for ship in state.ships.values()]
    units += [_helicopter(state, helicopter) for helicopter in state.helicopters.values()]
    listings = [
        Listing("Tactical display", tuple(_enemies(state))),
        Listing("Commanders", tuple(_commanders(state))),
        Listing("Campaign", tuple(campaign_rows(state))),
        *(for_sale(state) if state.stage in ("opening", "target", "outfit") else ()),
    ]
    phase = "Air raid" if state.squadrons else PHASES.get(state.stage, "Transit")
    shown = tuple(listing for listing in listings if listing.rows)
    score = (("VP", state.vp),)
    return views.Position(max(state.mission, 1), when(state), phase, tuple(units), shown, score)
