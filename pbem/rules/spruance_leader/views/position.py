"""The position, as a report lists it."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.core import views
from pbem.core.views import Listing, UnitView
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import Commander, Helicopter, Ship
from pbem.rules.spruance_leader.views import tactical
from pbem.rules.spruance_leader.views.for_sale import for_sale
from pbem.rules.spruance_leader.views.wording import (
    bands,
    effects_text,
    helicopter_sensors,
    joined,
    magazine_text,
    marks_of,
    sensors_text,
    target_summary,
    when,
    xp_text,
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
    return f"stress {state.unit(name).stress} ({bands(state.crew(name))}, Cool {state.cool(name)})"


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
        values = [crew.level, xp_text(state, ship.name), _stress(state, ship.name), *values, skills]
        values += [sensors_text(state.box.ships[ship.name]), f"repair {crew.repair}+"]
    view = UnitView(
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
    return view if ship.support else _with_xp(state, view)


def _helicopter(state: State, helicopter: Helicopter) -> UnitView:
    card, host = state.box.helicopters[helicopter.name], state.ships[helicopter.host]
    place = f"flying in {helicopter.cell}" if helicopter.cell else _place(host)
    sortie = helicopter.cell and f"lifting {' + '.join(helicopter.load) or 'no weapon'}"
    return UnitView(
        card.name,
        US,
        card.type,
        None if helicopter.gone else place,
        helicopter.gone or "ok",
        None,
        marks_of(state, helicopter),
        joined((f"of {host.name}", _stress(state, card.name), helicopter_sensors(card), sortie)),
        magazine_text(state, card.name),
    )


def _commander(state: State, officer: Commander) -> UnitView:
    name, card = officer.name, state.leader(officer.name)
    leading = name == state.commander and bool(state.warships())
    actions = "{} Fast, {} Slow".format(*state.commands(name))
    if leading and state.stage == "slow":
        actions += f", {state.commands_left()} left this turn"
    crew = card.level, xp_text(state, name), state.status(name), _stress(state, name)
    values = joined((*crew, actions, *card.general, effects_text(card.special)))
    notes = ("in command",) if leading else ()
    return _with_xp(
        state, UnitView(name, US, "commander", None, officer.gone or "ok", None, notes, values)
    )


def _with_xp(state: State, view: UnitView) -> UnitView:
    xp, needed = state.ranked(view.name).xp, state.promotion_cost(view.name)
    return replace(view, xp=xp, xp_needed=needed or None)


def _texts(state: State) -> Iterator[tuple[str, c.Card | None]]:
    """The cards in play, any of which may have a text for the player to apply."""
    box = state.box
    yield box.campaign.title, box.campaign
    for number in dict.fromkeys((state.target, *state.drawn, *state.kept)):
        yield f"Target {number}", box.targets.get(number)
    if state.fight:
        yield f"Encounter {state.fight.encounter}", box.encounters.get(state.fight.encounter)
    yield state.event, box.events.get(state.event)
    yield state.sensor, state.sensor_card
    yield from ((state.label(enemy.name), state.card(enemy)) for enemy in state.present())
    for ship in state.group():
        yield ship.name, box.ships[ship.name]
        yield f"{ship.skill} ({ship.name})", box.skills.get(ship.skill)
    yield from ((h.name, box.helicopters[h.name]) for h in state.embarked())
    yield from ((name, state.leader(name)) for name in state.officers())
    yield from ((w, box.ordnance[w]) for w in dict.fromkeys(w for _, w in state.loaded))


def campaign_rows(state: State) -> Iterator[tuple[str, ...]]:
    box = state.box
    ratings = joined(
        f"{name} from {vp}" for name, vp in zip(c.RATINGS[1:], box.length.ratings, strict=False)
    )
    yield "SO", f"{state.so}, and {box.length.mission_so} more each mission"
    yield "VP", f"{state.vp} ({ratings})"
    tracks = state.track("task_force"), state.track("activity"), state.track("war")
    yield "Tracks", "Task Force {}, Activity {:+d}, War {:+d}".format(*tracks)
    if state.adjustments:
        yield "Adjustments by hand", str(state.adjustments)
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
    leaders = tuple(_commander(state, officer) for officer in state.commanders.values())
    commanders = (
        (joined((each.name, *each.notes)), each.values if each.status == "ok" else each.status)
        for each in leaders
    )
    texts = ((title, card.text) for title, card in _texts(state) if card and card.text)
    listings = [
        *tactical.listings(state),
        Listing("Card texts", tuple(texts), note="Apply these with `adjust`."),
        Listing("Commanders", tuple(commanders)),
        Listing("Campaign", tuple(campaign_rows(state))),
        *(for_sale(state) if state.stage in ("opening", "target", "outfit") else ()),
    ]
    phase = "Air raid" if state.squadrons else PHASES.get(state.stage, "Transit")
    shown = tuple(listing for listing in listings if listing.rows)
    score = (("VP", state.vp),)
    return views.Position(
        max(state.mission, 1), when(state), phase, tuple(units), shown, score, leaders=leaders
    )
