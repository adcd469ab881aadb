"""The built-in player."""

from collections.abc import Iterator
from random import Random
from typing import Any

from pbem.core.questions import AnyQuestion
from pbem.rules.spruance_leader.actions.costs import is_fast
from pbem.rules.spruance_leader.campaign import opening, outfit, targets
from pbem.rules.spruance_leader.components.cards import SUB
from pbem.rules.spruance_leader.encounter import battle
from pbem.rules.spruance_leader.orders.phrases import Phrase, phrase
from pbem.rules.spruance_leader.state import State

STANDING = (
    "mission sail unless unfit 2",
    "defense shield nixie commander",
    "damage skill safe",
    "overwatch 2",
    "rescue auto",
    "resupply auto",
)
ORDNANCE_SO = 16  # kept back from other purchases


def orders(question: AnyQuestion, rng: Random, memo: dict[str, Any]) -> Iterator[str]:
    state, ahead = question.state, not memo["strict"]
    match question:
        case opening.Opening():
            yield from question.spell(question.default())
            yield from (f"standing {order}" for order in STANDING if ahead)
        case targets.Mission():
            last = state.mission == state.box.length.missions
            yield "sail" if len(state.fit()) >= 2 or last or not state.group() else "rest"
        case targets.ChooseTarget():
            yield from question.spell(question.follow(6))
        case outfit.Outfit():
            yield from question.spell(question.armed(question.fill(_fitting(question))))
        case battle.BeginStep():
            yield from _script(question, ahead)
        case battle.Act():
            yield from (f"try {line}" for line in _step(state, state.turn.step))
        case _:
            yield from question.spell(question.default())


def _fitting(question: outfit.Outfit) -> Iterator[Phrase]:
    state = question.state
    worn = [ship for ship in state.group() if state.status(ship.name) != "Okay"]
    spare = state.so - ORDNANCE_SO
    rest = [Phrase("r&r")] if len(worn) >= 2 and spare >= outfit.REST_SO - 4 else []
    yield from rest
    fresh = [name for name in state.officers() if state.status(name) == "Okay"]
    yield from (phrase("commander", commander=name) for name in fresh[:1])
    if not rest and len(state.group()) < 5:
        cards = [card for card in state.box.ships.values() if card.cost <= spare]
        yield from (phrase("buy", ship=c.name) for c in sorted(cards, key=lambda c: -c.cost))
    after = question.after(question.fill(rest))
    fit = after.fit()
    fit.sort(key=lambda s: (after.status(s.name) != "Okay", -state.box.ships[s.name].cost))
    forces = ("screen", "screen", "main", "main", "main", *["port"] * len(fit))
    parts = [
        part for s, f in zip(fit, forces, strict=False) for part in (("tag", f), ("ship", s.name))
    ]
    yield Phrase("form", tuple(part for n, part in enumerate(parts) if part not in parts[:n]))
    sturdy = sorted(fit[2:5] or fit, key=lambda ship: ship.hull - state.hull(ship))
    yield from (phrase("flagship", ship=ship.name) for ship in sturdy[:1])


def _script(question: battle.BeginStep, ahead: bool) -> Iterator[str]:
    """This step and, after a Slow step, the next Fast one."""
    for phase in question.phases if ahead else [question.phase]:
        if phase == "fast" and (question.may_leave or question.phase == "slow"):
            yield "if clear: disengage"
        yield phase
        yield from (f"  try {line}" for line in _step(question.state, phase))


def _step(state: State, phase: str) -> Iterator[str]:
    needed = [enemy for enemy in state.present() if state.needed(enemy)]
    subs = [enemy for enemy in needed if enemy.kind == SUB]
    ships = [s for s in state.fighting() if phase == "slow" or is_fast(state, s.name)]
    ships = [s for s in ships if phase == "fast" or s.name not in state.turn.acted]
    yield from (f"calm {ship.name}" for ship in ships if ship.skill == "-2 Stress")
    if needed and min(map(state.range, needed)) > (3 if subs else 4):
        yield "move closer"
    for helicopter in state.embarked() if subs else ():
        yield f"hunt needed with {helicopter.name}"
    # Those with least to fire look first, so that the others can use what they find.
    ships.sort(key=lambda s: sum(state.magazine(s.name).values()))
    for ship in ships:
        yield f"fire needed with {ship.name}"
        if any(harm.repairable for harm in ship.damage):
            yield f"repair {ship.name}"
        if subs:
            yield f"detect needed with {ship.name} active"
        yield f"detect needed with {ship.name}"
    yield from ["fire needed extra"] * (2 if phase == "slow" else 1)
    if phase == "slow":
        yield "move closer"
