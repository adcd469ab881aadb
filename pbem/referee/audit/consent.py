"""Play is undone or altered only by a ruling, made by whoever may make it. This needs no rules."""

from collections.abc import Sequence

from pbem.core import events as e
from pbem.core.log.amendment import amended
from pbem.core.log.ledger import ENTERED, Ledger
from pbem.core.log.match import carried_over
from pbem.referee.audit.effects import as_said
from pbem.referee.audit.verdict import Fault


def check_rulings(events: Sequence[e.Event], created: e.GameCreated) -> dict[int, e.Ruling]:
    """Gives the rulings by event."""
    ledger, now = Ledger(created), created
    allowed: set[str] = set()  # An allowed order can take several answers, in one step.
    carried: set[str] = set()  # the sides whose allowed answers outlive a void
    for number, event in enumerate(events, 1):
        if type(event) is e.StepBegan:
            allowed.clear()
        if type(event) not in ENTERED:
            continue
        why = None
        match event:
            case e.Proposed() | e.Ruled() if not _as_said(event.ruling, now, events[:number]):
                why = "the ruling does something other than what its text says"
            case e.Ruled():
                why, now = _ruling(ledger, event), amended(now, event.ruling)
            case e.Voided():
                why = _void(events, number, event)
                kept = carried_over(events[:number], ledger)
                carried = {ev.side for ev in kept if isinstance(ev, e.Answered) and ev.allowed}
            case e.Adjudicated():
                carried.clear()
            case e.Answered() if event.allowed:
                if event.side not in {*ledger.allowed, *allowed, *carried}:
                    why = "no ruling allows this order"
                allowed.add(event.side)
            case e.Rolled():
                ruled = tuple(m for m in event.modifiers if m.rule == e.RULING)
                if ruled != ledger.corrections(event.number):
                    why = f"roll {event.number} does not have the modifiers that rulings gave it"
        if why:
            raise Fault(number, why)
        ledger.enter(number, event)
    return ledger.rulings


def _as_said(ruling: e.Ruling, now: e.GameCreated, before: Sequence[e.Event]) -> bool:
    try:
        return as_said(ruling, now, before)
    except (LookupError, ValueError):  # It names a table, row, column or hexside that is not there.
        return False


def _ruling(ledger: Ledger, ruled: e.Ruled) -> str | None:
    """Up to 0.2.0 a proposal never lapsed, so that is left to the referee's own check."""
    sides, proposal = ledger.created.sides, ledger.proposal or ledger.lapsed
    if not ruled.by:
        return "a playing host cannot rule alone" if ledger.opponents else None
    people = set(sides) - ledger.built_in if ledger.knows_seats else set(sides)
    upgrading = not ledger.knows_seats and not ledger.opponents and len(ruled.by) == 1
    if not (upgrading or people <= set(ruled.by) <= set(sides)):
        return "not every side agreed to this ruling"
    if len(ruled.by) > 1 and proposal != e.Proposed(ruled.by[0], ruled.ruling):
        return "this is not the ruling that was proposed"
    return None


def _void(events: Sequence[e.Event], number: int, void: e.Voided) -> str | None:
    before, began = events[number - 2], events[void.first - 1] if 0 < void.first < number else None
    if not isinstance(began, e.StepBegan):
        return "it does not void whole steps"
    ruling = before.ruling if isinstance(before, e.Ruled) else None
    if ruling and (ruling.first, ruling.what == "rewind") == (void.first, void.fresh):
        return None
    after = events[number] if number < len(events) else None
    upgraded = isinstance(after, e.StepBegan) and after.rules > began.rules and not void.fresh
    if upgraded and not any(isinstance(ev, e.StepBegan) for ev in events[void.first : number]):
        return None
    return "neither a ruling nor newer rules void this play"
