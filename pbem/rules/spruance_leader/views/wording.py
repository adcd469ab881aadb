"""Cards and units in a few words, for the listings, the pictures and the Player Log."""

from collections.abc import Iterable

from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import Commander, Enemy, Helicopter, Ship


def joined(parts: Iterable[object]) -> str:
    return ", ".join(str(part) for part in parts if part)


def when(state: State) -> str:
    turn = f", battle turn {state.counter}" if state.counter else ""
    return f"Mission {max(state.mission, 1)} of {state.box.length.missions}{turn}"


def effects_text(effects: dict[str, int]) -> str:
    only = {"detection": " against ships"}
    return joined(f"{name} {by:+d}{only.get(name, '')}" for name, by in effects.items() if by)


def sensors_text(card: c.ShipCard) -> str:
    return joined(
        f"{name} {c.slashed(getattr(card, name))} [{getattr(card, f'{name}_reach')}]"
        for name in ("radar", "passive", "active", "gun")
        if getattr(card, name)
    )


def ship_text(state: State, name: str) -> str:
    card = state.box.ships[name]
    weapons = [f"{weapon} (VLS)" if weapon in card.vls else weapon for weapon in card.weapons]
    return joined((card.type, f"hull {card.hull}", *weapons, *card.helicopters, *card.traits))


def span(least: int, most: int) -> str:
    return f"{least}-{most}" if least != most else str(most)


def weapon_text(card: c.Ordnance) -> str:
    hits = f"hits {card.against} on" if card.against else "works on"
    reach = card.max_range and f"range {span(card.min_range, card.max_range)}"
    search = card.search and f"search {card.search}+"
    return joined((card.alias, f"{hits} {c.slashed(card.attack)}", reach, search))


def bands(crew: c.Crew) -> str:
    return f"Okay to {crew.okay}, Shaken to {crew.shaken}"


def helicopter_sensors(card: c.HelicopterCard) -> str:
    sensors = [f"{s} {c.slashed(card.ladder(s))}" for s in ("mad", "dip") if card.ladder(s)]
    radar = card.radar and f"radar {c.slashed(card.radar)} [{card.radar_reach}]"
    return joined((*sensors, radar, card.buoys and "sonobuoys"))


def xp_text(state: State, name: str) -> str:
    xp, cost = state.ranked(name).xp, state.promotion_cost(name)
    return f"XP {xp} of {cost}" if cost else f"XP {xp}"


def magazine_text(state: State, name: str) -> str:
    return joined(f"{count} {weapon}" for weapon, count in state.magazine(name).items())


def sensor_card_text(card: c.SensorCard) -> str:
    above, towed = (" ".join(f"{n:+d}" for n in row) for row in (card.above, card.towed))
    subs = f"subs by range {above}, or deep with a towed array {towed}"
    layer = f"across the layer {card.layer:+d}"
    return joined(
        (card.name, f"ships {card.ship:+d}", subs, layer, card.no_aircraft and "no aircraft")
    )


def target_summary(state: State, number: int) -> str:
    """A target card in one line."""
    box = state.box
    card, area = box.targets[number], box.sites[number]
    aims = {
        "land": f"{state.hits_needed(number)} TLAM hits",
        "convoy": f"deliver {card.deliver} of {card.convoy} convoy ships",
        "critical": "sink every starred unit",
        "all": "sink everything",
        "arrive": "reach the area",
        "mines": f"bring a {c.SWEEPER} ship",
        "text": "as its text says",
    }
    narrowed = joined(
        (card.sink and f"only {' or '.join(card.sink)}", card.count and f"any {card.count}")
    )
    units = [*card.specials, *card.units, *["unknown sub"] * card.unknown]
    shifts = {"TF": card.task_force, "ACT": card.activity, "WAR": card.war}
    parts = [
        f"{card.name}{' (red)' if number in box.red else ''}, {card.vp} VP",
        f"{area}, {box.distances(area)[box.base]} from base",
        joined((aims.get(card.success, f"sink the {card.success}"), narrowed)),
        ", ".join(units),
        " ".join(f"{track} {spaces}" for track, spaces in shifts.items() if spaces),
        f"Improvement -{card.improvement} SO" if card.improvement else "",
        f"Penalty -{card.penalty} SO" if card.penalty else "",
        card.bandit and f"Bandit: {card.bandits or 1} {card.bandit}",
        effects_text(card.conditions),
        f"Improvement {effects_text(card.improvement_effects)}" if card.improvement_effects else "",
        f"Penalty {effects_text(card.penalty_effects)}" if card.penalty_effects else "",
    ]
    return "; ".join(filter(None, parts))


def marks_of(
    state: State, unit: Ship | Helicopter | Commander, passing: bool = True
) -> tuple[str, ...]:
    """`passing` includes what lasts only for this turn or so."""
    status = state.status(unit.name)
    marks: list[object] = [status != "Okay" and status]
    if isinstance(unit, Ship):
        marks += [
            unit.name == state.flagship and unit.position and "flagship",
            f"{unit.skill} (used)" if unit.expended else unit.skill,
            unit.focus.upper(),
            *(f"{h.effect} (repairable)" if h.repairable else h.effect for h in unit.damage),
            unit.ping and "pinging",
            unit.rescuing and "rescuing",
            passing and unit.name in state.turn.acted and "has acted",
        ]
    marks += [
        f"held by {x} at {n}"
        for (x, held), n in state.contacts.items()
        if passing and held == unit.name
    ]
    return tuple(str(mark) for mark in marks if mark)


def enemy_line(state: State, enemy: Enemy) -> str:
    card = state.card(enemy)
    return joined(
        (
            enemy.cell and f"{enemy.cell}, range {state.range(enemy)}",
            "undetected" if enemy.level is None else f"detected at {enemy.level}",
            card.critical and "critical",
            state.needed(enemy) and "must be sunk",
            card.kind != "unknown" and f"hits {enemy.hits} of {card.damage}",
            enemy.ping and "pinging",
            enemy.snorkel and "snorkeling",
            enemy.deep and "deep",
        )
    )
