"""The position, as a report lists it."""

from collections.abc import Iterable, Iterator

from pbem.core import views
from pbem.core.views import Listing, UnitView
from pbem.rules.spruance_leader import cards as c
from pbem.rules.spruance_leader.box import US
from pbem.rules.spruance_leader.debriefing import RATINGS
from pbem.rules.spruance_leader.deeds import commands_left
from pbem.rules.spruance_leader.encounter import objective
from pbem.rules.spruance_leader.ordnance import carries
from pbem.rules.spruance_leader.state import (
    OKAY,
    SLOW,
    Commander,
    Enemy,
    Helicopter,
    Ship,
    State,
    force_of,
)
from pbem.rules.spruance_leader.targets import summary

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


def ladder(numbers: Iterable[int]) -> str:
    return "/".join(map(str, numbers))


def joined(parts: Iterable[object]) -> str:
    return ", ".join(str(part) for part in parts if part)


def _effects(effects: dict[str, int]) -> str:
    return joined(f"{name} {value:+d}" for name, value in effects.items() if value)


def _sensors(card: c.ShipCard) -> str:
    return joined(
        f"{name} {ladder(getattr(card, name))} [{getattr(card, f'{name}_reach')}]"
        for name in ("radar", "passive", "active", "gun")
        if getattr(card, name)
    )


def _weapons(card: c.ShipCard) -> list[str]:
    return [weapon + " (VLS)" * (weapon in card.vls) for weapon in card.weapons]


def _stress(state: State, name: str) -> str:
    crew = state.crew(name)
    bands = f"Okay to {crew.okay}, Shaken to {crew.shaken}, Cool {state.cool(name)}"
    return f"stress {state.unit(name).stress} ({bands})"


def _load(state: State, name: str) -> str:
    return joined(f"{n} {w}" for w in state.box.ordnance if (n := state.rounds(name, w)))


def marks_of(
    state: State, unit: Ship | Helicopter | Commander, passing: bool = True
) -> tuple[str, ...]:
    """`passing` includes what lasts only for this turn or so."""
    status = state.status(unit.name)
    marks = [status * (status != OKAY)]
    if isinstance(unit, Ship):
        marks += [
            "flagship" * (unit.name == state.flagship and bool(unit.position)),
            unit.skill + " (used)" * unit.expended,
            unit.focus.upper(),
            *(harm.effect + " (repairable)" * harm.repairable for harm in unit.damage),
            "pinging" * bool(unit.ping),
            "rescuing" * unit.rescuing,
            "has acted" * (passing and unit.name in state.turn.acted),
        ]
    marks += [
        f"held by {x} at {n}"
        for (x, held), n in state.contacts.items()
        if passing and held == unit.name
    ]
    return tuple(filter(None, marks))


def _ship(state: State, ship: Ship) -> UnitView:
    place = f"{ship.position} {force_of(ship.position)}" if ship.position else "in port"
    values = [f"hull hits {ship.hull} of {state.hull(ship)}"]
    values += [f"{v.upper()} {state.defense(ship.name, v)}" for v in ("nm", "td", "md")]
    if not ship.support:
        crew, row = state.level(ship.name), "" if state.status(ship.name) == OKAY else "shaken_"
        skills = " ".join(f"{k} {getattr(crew, row + k):+d}" for k in (c.SHIP, c.SUB, c.AIR))
        values = [crew.level, _stress(state, ship.name), *values, skills]
        values.append(_sensors(state.box.ships[ship.name]))
    return UnitView(
        ship.name,
        US,
        "" if ship.support else state.box.ships[ship.name].number,
        None if ship.gone else place,
        ship.gone or ("damaged" if ship.hull or ship.damage else "ok"),
        state.hull(ship),
        marks_of(state, ship),
        joined(values),
        _load(state, ship.name),
    )


def _helicopter(state: State, helicopter: Helicopter) -> UnitView:
    card, host = state.box.helicopters[helicopter.name], state.ships[helicopter.host]
    place = f"flying in {helicopter.cell}" if helicopter.cell else _ship(state, host).hex
    sensors = (
        f"{s} {ladder(getattr(card, s))}" for s in ("mad", "dip", "radar") if getattr(card, s)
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
        _load(state, card.name),
    )


def enemy_line(state: State, enemy: Enemy) -> str:
    card = state.card(enemy)
    return joined(
        (
            enemy.cell and f"{enemy.cell}, range {state.range(enemy)}",
            "undetected" if enemy.level is None else f"detected at {enemy.level}",
            "critical" * card.critical,
            "must be sunk" * state.needed(enemy),
            card.kind != "unknown" and f"hits {enemy.hits} of {card.damage}",
            "pinging" * enemy.ping,
            "snorkeling" * enemy.snorkel,
            "deep" * enemy.deep,
        )
    )


def _weather(card: c.SensorCard) -> str:
    above, towed = (" ".join(f"{n:+d}" for n in row) for row in (card.above, card.towed))
    subs = f"subs by range {above}, or deep with a towed array {towed}"
    layer = f"across the layer {card.layer:+d}"
    return joined(
        (card.name, f"ships {card.ship:+d}", subs, layer, "no aircraft" * card.no_aircraft)
    )


def _enemies(state: State) -> Iterator[tuple[str, ...]]:
    for enemy in state.present():
        card = state.card(enemy)
        arms = (
            f"{w} {ladder(getattr(card, w))} [{'-'.join(map(str, getattr(card, f'{w}_range')))}]"
            for w in ("missile", "torpedo", "gun")
            if getattr(card, w)
        )
        yield f"{state.label(enemy.name)} {card.type}", enemy_line(state, enemy)
        sensor = f"detects {ladder(card.detect)} [{card.detect_reach}]"
        defenses = card.kind != "unknown" and f"TD {card.td}, MD {card.md}"
        wing = card.aircraft and f"launches {card.squadrons} {card.aircraft} on {card.launch}+"
        facts = (f"NM {card.nm}", defenses, sensor, f"contacts {card.contacts}", *arms, wing)
        yield ("    " + joined(facts),)
    for squadron in state.squadrons.values():
        yield (
            state.label(squadron.name),
            f"range {state.range(squadron)}, strength {squadron.strength}",
        )
    marks = [f"sonobuoy in {cell}{' (deep)' * deep}" for cell, deep in state.buoys]
    marks += [f"neutral in {cell}" for cell in state.neutrals]
    encounter = state.fight and state.box.encounters.get(state.fight.encounter)
    for title, text in (
        ("Optional objective", objective(encounter) if encounter else ""),
        ("Enemy CC", f"{state.fight.cc}+" if state.fight else ""),
        ("Markers", joined(marks)),
        ("Conditions", _effects(state.conditions)),
        ("Sensor card", _weather(state.weather) if state.weather else ""),
    ):
        yield from [(title, text)] * bool(text)


def _commanders(state: State) -> Iterator[tuple[str, ...]]:
    for officer in state.commanders.values():
        card, status = state.leader(officer.name), state.status(officer.name)
        leading = officer.name == state.commander and bool(state.warships())
        left = leading and state.turn.step != "fast" and state.stage == SLOW
        facts = (
            card.level,
            status,
            _stress(state, officer.name),
            "{} Fast, {} Slow".format(*state.commands(officer.name)),
        )
        yield officer.name + " (in command)" * leading, officer.gone or joined(facts)
        if not officer.gone:
            spare = f"{commands_left(state)} left this turn" if left else ""
            yield ("    " + joined((*card.general, _effects(card.special), spare)),)


def standing(state: State) -> Iterator[tuple[str, ...]]:
    box = state.box
    bands = joined(
        f"{name} from {vp}" for name, vp in zip(RATINGS[1:], box.length.ratings, strict=False)
    )
    yield "SO", f"{state.so}, and {box.length.mission_so} more each mission"
    yield "VP", f"{state.vp} ({bands})"
    tracks = state.track("task_force"), state.track("activity"), state.track("war")
    yield "Tracks", "Task Force {}, Activity {:+d}, War {:+d}".format(*tracks)
    yield from [("Notes", _effects(box.campaign.rules))] * bool(box.campaign.rules)
    for number in dict.fromkeys(filter(None, (state.target, *state.drawn, *state.kept))):
        if number != state.target or not state.outcome or number in state.kept:
            yield f"Target {number}", summary(state, number)
    if state.area:
        yield "Task force", state.area
        yield "Enemy forces", joined(state.forces) or "none left"


def _for_sale(state: State) -> Iterator[Listing]:
    box, campaign = state.box, state.box.campaign
    rows: list[tuple[str, ...]] = []
    for card in box.ships.values():
        if (
            card.name not in state.ships
            and card.theatre == campaign.theatre
            and card.year <= campaign.year
        ):
            rows.append(
                (f"{card.name} {card.number}", f"{card.cost} SO, {card.type}, hull {card.hull}")
            )
            if not state.mission:
                rows.append(("    " + _sensors(card),))
                rows.append(("    " + joined((*_weapons(card), *card.helicopters, *card.traits)),))
    rows += [
        (
            f"{card.name} {card.type}",
            joined((f"{card.cost} SO", *card.weapons, card.dip and "dip")),
        )
        for card in box.helicopters.values()
        if card.name not in state.helicopters and card.year <= campaign.year
    ]
    rows.append(("Skills", joined(f"{skill.name} {skill.cost}" for skill in box.skills.values())))
    if state.mission:
        rows += [
            (card.name, f"{card.cost} SO") for card in box.support.values() if card.name != c.CONVOY
        ]
    else:
        rows.append(
            ("Commanders", joined(f"{n} ({box.commanders[n, 0].focus})" for n in box.officers))
        )
        slots = joined(
            f"{n} {level}" for n, level in zip(campaign.slots, c.LEVELS, strict=False) if n
        )
        rows.append(("Levels", f"{slots}; any more are {campaign.extra}"))
    yield Listing("For sale", tuple(rows))
    if state.mission:
        own = [unit.name for unit in state.everyone() if not isinstance(unit, Commander)]
        rows = [
            (
                joined((w.name, w.alias)),
                joined(
                    (
                        f"{float(w.cost):g} SO",
                        w.against,
                        ladder(w.attack),
                        w.max_range and f"range {w.min_range}-{w.max_range}",
                        w.search and f"search {w.search}+",
                    )
                ),
                joined(unit for unit in own if w.name in carries(state, unit)),
            )
            for w in box.ordnance.values()
        ]
        yield Listing("Ordnance", tuple(row for row in rows if row[2]))


def position(state: State) -> views.Position:
    units = [_ship(state, ship) for ship in state.ships.values()]
    units += [_helicopter(state, helicopter) for helicopter in state.helicopters.values()]
    listings = [
        Listing("Tactical display", tuple(_enemies(state))),
        Listing("Commanders", tuple(_commanders(state))),
        Listing("Campaign", tuple(standing(state))),
        *(_for_sale(state) if state.stage in ("opening", "target", "outfit") else ()),
    ]
    phase = "Air raid" if state.squadrons else PHASES.get(state.stage, "Transit")
    shown = tuple(listing for listing in listings if listing.rows)
    return views.Position(max(state.mission, 1), when(state), phase, tuple(units), shown)


def when(state: State) -> str:
    turn = f", battle turn {state.fight.counter}" if state.fight and state.fight.counter else ""
    return f"Mission {max(state.mission, 1)} of {state.box.length.missions}{turn}"
