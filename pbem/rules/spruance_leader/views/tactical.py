"""What a report lists during an encounter or an air raid."""

from collections.abc import Iterator

from pbem.core.views import Listing
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.views import wording as w

Rows = Iterator[tuple[str, ...]]


def listings(state: State) -> Iterator[Listing]:
    if state.fight or state.squadrons:
        yield Listing("Tactical display", tuple(_enemies(state)), ("Enemy", "Now", "Card"))
        yield Listing("Encounter", tuple(row for row in _encounter(state) if row[1]))
        yield Listing("Your weapons", tuple(_weapons(state)), ("Weapon", "Numbers", "Left"))


def _vessel(card: c.EnemyCard) -> str:
    arms = (
        f"{name.removesuffix('_2')} {c.slashed(card.ladder(name))} [{w.span(reach[0], reach[-1])}]"
        for name in ("missile", "missile_2", "torpedo", "torpedo_2", "gun")
        if card.ladder(name) and (reach := card.ladder(f"{name}_range"))
    )
    more = f" or {card.salvo + 1} on {card.salvo_on}+" if card.salvo_on else ""
    facts = (
        f"NM {card.nm}",
        card.kind != "unknown" and f"TD {card.td}, MD {card.md}",
        f"detects {c.slashed(card.detect)} [{card.detect_reach}]",
        card.active and f"pinging {c.slashed(card.active)} [{card.active_reach}]",
        f"contacts {card.contacts}",
        *arms,
        (card.missile or card.torpedo) and f"salvo {card.salvo}{more}",
        card.aircraft and f"launches {card.squadrons} {card.aircraft} on {card.launch}+",
        card.kind == c.SHIP and f"CC {card.cc:+d}",
        f"movement {card.movement:+d}",
    )
    return w.joined(facts)


def _aircraft(card: c.Aircraft) -> str:
    return (
        f"MD {card.md}, attacks on {card.initiate}+ [{card.reach}] with {card.dice} at"
        f" {c.slashed(card.attack)}, loses a step on {card.reduction} or less, RTB {card.rtb}+"
    )


def _enemies(state: State) -> Rows:
    for enemy in state.present():
        card = state.card(enemy)
        yield f"{state.label(enemy.name)} {card.type}", w.enemy_line(state, enemy), _vessel(card)
    for name, squadron in state.squadrons.items():
        now = f"range {state.range(squadron)}, strength {squadron.strength}"
        yield (
            state.label(name),
            now,
            _aircraft(state.box.aircraft[squadron.card, squadron.strength]),
        )


def _encounter(state: State) -> Rows:
    marks = [f"sonobuoy in {cell}{' (deep)' if deep else ''}" for cell, deep in state.buoys]
    marks += [f"neutral in {cell}" for cell in state.neutrals]
    encounter = state.fight and state.box.encounters.get(state.fight.encounter)
    yield "Optional objective", encounter.objective if encounter else ""
    yield "Enemy CC", f"{state.fight.cc}+" if state.fight else ""
    yield "Markers", w.joined(marks)
    yield "Conditions", w.effects_text(state.conditions)
    yield "Sensor card", w.sensor_card_text(state.sensor_card) if state.sensor_card else ""


def _weapons(state: State) -> Rows:
    for name, card in state.box.ordnance.items():
        left = [f"{unit} {n}" for unit in state.task_force() if (n := state.rounds(unit, name))]
        if left:
            yield name, w.weapon_text(card), w.joined(left)
