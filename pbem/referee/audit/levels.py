"""An audit, level by level."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pbem.core import events as e
from pbem.core.errors import Refused
from pbem.core.log.match import Match
from pbem.referee import library, seals
from pbem.referee.audit import chain
from pbem.referee.audit.consent import check_rulings
from pbem.referee.audit.dice import DiceCheck
from pbem.referee.audit.exports import Copy
from pbem.referee.audit.orders import check_orders
from pbem.referee.audit.rules import check_rules
from pbem.referee.audit.verdict import FAILED, PASSED, SEALED, UNCHECKED, Fault, Unchecked, Verdict

LEVELS = ("chain", "dice", "rules", "orders")


def verify(copy: Copy, *earlier: str) -> Verdict:
    """Audit a log, and that it extends each `earlier` seal. Raises `Refused` for a garbled seal."""
    verdict, events = _check_chain(copy, [seals.read(seal) for seal in earlier])
    if verdict.faults:  # what comes before the break can still be checked
        while events and not isinstance(events[-1], e.Adjudicated):
            events.pop()
    if not events or not verdict.created:
        return verdict
    game = library.game_of(verdict.created.title)
    with _level(verdict, "dice"):
        DiceCheck(events, verdict).run()
    if not chain.is_over(events) or any(isinstance(event, e.Hidden) for event in events):
        verdict.levels["orders"] = SEALED
    elif verdict.ok:
        with _level(verdict, "orders"):
            check_orders(game, events)
    with _level(verdict, "rules"):
        rulings = check_rulings(events, verdict)
        if verdict.levels["orders"] != PASSED:  # which has run every step already
            check_rules(game, events, rulings, verdict)
    if verdict.levels["orders"] == FAILED and (
        verdict.levels["rules"] != PASSED or verdict.created.rules != game.rules
    ):  # the orders cannot be blamed
        del verdict.faults["orders"]
        verdict.levels["orders"] = UNCHECKED
    if len(events) < copy.header.events:
        verdict.levels |= {name: UNCHECKED for name in LEVELS if name not in verdict.faults}
    verdict.remarks.sort()
    return verdict


def opened(copy: Copy) -> Match[Any]:
    """The game in a copy, to look at. Raises `Refused` unless its chain and seal hold."""
    verdict, events = _check_chain(copy, [])
    if verdict.faults or not verdict.created:
        raise Refused(f"the log is damaged at {verdict.first_fault}")
    try:
        return Match(library.game_of(verdict.created.title), events, copy.records[-1].head)
    except Exception as error:
        raise Refused(f"the log makes no sense ({error!r:.100}); run `verify`") from error


def _check_chain(copy: Copy, earlier: list[seals.Seal]) -> tuple[Verdict, list[e.Event]]:
    verdict = Verdict(len(copy.records), levels=dict.fromkeys(LEVELS, UNCHECKED))
    events: list[e.Event] = []
    with _level(verdict, "chain"):
        events.extend(chain.linked(copy))
        created = events[0]
        assert isinstance(created, e.GameCreated)
        chain.check_seal(copy, created)
        chain.check_hidden(events, created.sides, copy.header.side)
        for seal in sorted(earlier):
            chain.check_extends(copy, created, seal)
            verdict.seals += 1
    if events and isinstance(events[0], e.GameCreated):
        verdict.created = events[0]
    verdict.rolls = len({event.number for event in events if isinstance(event, e.Rolled)})
    return verdict, events


@contextmanager
def _level(verdict: Verdict, name: str) -> Iterator[None]:
    try:
        yield
    except Unchecked:
        return
    except Fault as fault:
        verdict.faults[name] = fault
    except Exception as error:  # a forged log can hold anything that its types allow
        if name == "chain":  # it runs no game code, so this is a refusal or pbem's own fault
            raise
        verdict.faults[name] = Fault(1, f"the log makes no sense ({error!r:.100})")
    verdict.levels[name] = FAILED if name in verdict.faults else PASSED
