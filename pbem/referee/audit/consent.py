"""Part of level 3: play is undone or altered only by a ruling, made by whoever may make it."""

from collections.abc import Sequence

from pbem.core import events as e
from pbem.core.log.ledger import Ledger
from pbem.referee.audit.verdict import Fault, Verdict


def check_rulings(events: Sequence[e.Event], verdict: Verdict) -> dict[int, e.Ruling]:
    """The rulings by event."""
    assert verdict.created
    ledger, version = Ledger(verdict.created), verdict.created.rules
    allowed: set[str] = set()  # an allowed order can take several answers, in one step
    for number, event in enumerate(events, 1):
        why = None
        match event:
            case e.Ruled():
                why = _ruling(ledger, event)
                ruling = event.ruling
                by = " and ".join(event.by) or "the referee"
                verdict.remarks.append((number, f"a ruling by {by}: {ruling.what} {ruling.text}"))
            case e.Voided():
                why = _void(events, number, event)
            case e.SealMissing():
                verdict.remarks.append((number, f"{event.side} holds a seal of another history"))
            case e.StepBegan():
                if event.rules < version:
                    why = f"the rules go back from version {version} to {event.rules}"
                version = event.rules
                allowed.clear()
            case e.Answered() if event.allowed:
                if event.side not in {*ledger.allowed, *allowed} and not ledger.reopened:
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


def _ruling(ledger: Ledger, ruled: e.Ruled) -> str | None:
    sides, proposal = ledger.created.sides, ledger.proposal
    if not ruled.by:
        return "a playing host cannot rule alone" if ledger.opponents else None
    if sorted(ruled.by) != sorted(sides):
        return "not every side agreed to this ruling"
    if len(sides) > 1 and proposal != e.Proposed(ruled.by[0], ruled.ruling):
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
