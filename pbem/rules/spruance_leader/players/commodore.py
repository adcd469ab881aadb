"""The built-in player."""

from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import Any

from pbem.core.questions import AnyQuestion
from pbem.rules.spruance_leader.campaign import opening, outfit, prospects, targets
from pbem.rules.spruance_leader.encounter import battle
from pbem.rules.spruance_leader.orders.phrases import Phrase, phrase
from pbem.rules.spruance_leader.players import tactics

STANDING = (
    "mission sail unless unfit 2",
    "defense shield nixie commander",
    "damage skill safe",
    "overwatch 2",
    "rescue auto",
    "resupply auto",
)
ORDNANCE_SO = 20  # kept back from other purchases
LEAST_GAIN = 0.2  # in VP, for the trouble of another message


def orders(question: AnyQuestion, rng: Random, memo: dict[str, Any]) -> Iterator[str]:
    state, ahead = question.state, not memo["strict"]
    match question:
        case opening.Opening():
            yield from question.spell(question.default())
            yield from (f"standing {order}" for order in STANDING if ahead)
        case targets.Mission():
            last = state.mission == state.box.length.missions
            able = len(state.fit()) >= 2 or last or not state.group()
            yield "sail" if able else "rest  # fewer than two ships are fit"
        case targets.ChooseTarget():
            yield _target(question)
        case outfit.Outfit():
            yield from question.spell(question.armed(question.fill(_fitting(question))))
        case battle.BeginStep():
            yield from _script(question, ahead)
        case battle.Act():
            yield from tactics.orders(state, state.turn.step)
        case _:
            yield from question.spell(question.default())


def _fitting(question: outfit.Outfit) -> Iterator[Phrase]:
    state = question.state
    worn = [ship for ship in state.group() if state.status(ship.name) != "Okay"]
    spare = state.so - ORDNANCE_SO
    rest = [Phrase("r&r")] if len(worn) >= 2 and spare >= outfit.REST_SO - 8 else []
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


def _target(question: targets.ChooseTarget) -> str:
    """Another card is drawn if, over the cards in the deck, it adds more than it costs."""
    state, best = question.state, question.default()
    worth = prospects.worth(state, best)
    if question.may_draw and question.price <= state.so:
        values = {number: prospects.worth(state, number) for number in sorted(state.deck)}
        after = fmean(v if n in state.box.red else max(v, worth) for n, v in values.items())
        if after - worth > prospects.VP_PER_SO * question.price + LEAST_GAIN:
            return f"another  # likely gain {after:.1f} VP, not {worth:.1f}"
    return f"attack {best}  # likely to gain {worth:.1f} VP"


def _script(question: battle.BeginStep, ahead: bool) -> Iterator[str]:
    """This step and, after a Slow step, the next Fast one."""
    for phase in question.phases if ahead else [question.phase]:
        if phase == "fast" and (question.may_leave or question.phase == "slow"):
            if tactics.hopeless(question.state):
                yield "disengage  # too little ordnance is left"
                return
            yield "if clear: disengage"
        yield phase
        if phase == question.phase:
            yield "  # try: skipped if it cannot be done"
        lines = tactics.orders(question.state, phase, next_turn=phase != question.phase)
        yield from (f"  {line}" for line in lines)
