"""An audit, level by level."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pbem.core import events as e
from pbem.core.errors import Refused
from pbem.core.game import AnyGame
from pbem.core.log.match import Match
from pbem.referee import components, library, seals
from pbem.referee.audit import chain, setup
from pbem.referee.audit.acts import check_acts
from pbem.referee.audit.consent import check_rulings
from pbem.referee.audit.controls import check_controls, check_zones
from pbem.referee.audit.dice import DiceCheck
from pbem.referee.audit.exports import Copy
from pbem.referee.audit.files import check_files
from pbem.referee.audit.mail import Mail, check_sent, of_this_game, quoted_seals
from pbem.referee.audit.questions import with_orders_found
from pbem.referee.audit.remarks import remarks
from pbem.referee.audit.replay import replay
from pbem.referee.audit.steps import check_steps
from pbem.referee.audit.table import check_hosts_rolls
from pbem.referee.audit.verdict import FAILED, PASSED, SEALED, UNCHECKED, Fault, Verdict
from pbem.referee.audit.words import check_own_side, check_replies, check_rounds
from pbem.referee.components.packs import Pack
from pbem.referee.declared import declared

LEVELS = ("chain", "dice", "rules", "orders")


def verify(
    copy: Copy, *earlier: str, mail: Mail | None = None, packs: Sequence[Pack] = ()
) -> Verdict:
    """Audit a log, that it extends each `earlier` seal, and that it agrees with a player's mail.

    With `packs`, the game must have begun with their tables and scenario.
    Raises `Refused` for a garbled seal or a faulty pack.
    """
    verdict, events, mail = _check_chain(copy, [*map(seals.read, earlier)], mail or Mail())
    if verdict.faults:  # What comes before the break can still be checked.
        while events and not isinstance(events[-1], e.Adjudicated):
            events.pop()
    if not events or not (created := verdict.created):
        return verdict
    game = library.game_of(created.title)
    tables = components.load(created.title, packs) if packs else None
    with _level(verdict, "dice"):
        DiceCheck(events, verdict).run()
    with _level(verdict, "rules"):
        setup.check_created(game, created)
        verdict.earlier = setup.check_versions(game, events)
        setup.check_set_up(game, created)
        verdict.changed = declared(created)
        verdict.remarks += remarks(events, created)
        if tables:
            setup.check_packs(game, created, packs, tables, verdict)
        _check_play(game, events, created, verdict)
    if (mail.received or mail.sent) and verdict.levels["orders"] != FAILED:
        with _catching(verdict, "orders"):
            mail = with_orders_found(game, events, mail)
            matched = check_sent(copy, events, mail, verdict)
            check_replies(copy, events, mail, matched, verdict)
            check_own_side(copy, events, mail, verdict)
            check_rounds(copy, events, mail, matched, verdict)
            check_files(copy, events, mail, verdict)
    if verdict.faults and len(events) < len(copy.records) + bool(copy.fault):
        verdict.levels |= {name: UNCHECKED for name in LEVELS if name not in verdict.faults}
    verdict.remarks.sort()
    return verdict


def opened(copy: Copy) -> Match[Any]:
    """The game in a copy, to look at. Raises `Refused` unless its chain and seal hold."""
    verdict, events, _ = _check_chain(copy, [], Mail())
    if verdict.faults or not verdict.created:
        raise Refused(f"the log is damaged at {verdict.first_fault}")
    try:
        return Match(library.game_of(verdict.created.title), events, copy.records[-1].head)
    except Exception as error:
        raise Refused(f"the log makes no sense ({error!r:.100}); run `verify`") from error


def _check_play(
    game: AnyGame, events: Sequence[e.Event], created: e.GameCreated, verdict: Verdict
) -> None:
    """The levels `rules` and `orders`. An earlier version's events cannot be decided again."""
    old, sealed = events[: verdict.earlier], chain.sealed_sides(events, created.sides)
    rulings: dict[int, e.Ruling] = {}
    with _catching(verdict, "rules"):
        rulings = check_rulings(events, created)
    with _catching(verdict, "orders"):
        check_acts(old, created)
        check_controls(events, created)
        check_zones(events, verdict)
        if created.free and created.host_plays in sealed and len(created.sides) > 1:
            check_hosts_rolls(events, created.host_plays, verdict)
    if old and "rules" not in verdict.faults:
        check_steps(game, old, {n: r for n, r in rulings.items() if n <= len(old)}, verdict)
    try:
        for number in replay(game, events, len(old) or 1, sealed):
            why = "this breaks a rule, and may not be the order that a ruling allows"
            verdict.leave_unchecked("rules", number, f"{why}; verify again when the game ends")
    except Fault as fault:
        event = events[min(fault.event, len(events)) - 1]
        played = isinstance(event, e.Play | e.Voided) and not isinstance(event, e.Answered)
        verdict.fail("rules" if played else "orders", fault)
        verdict.incomplete |= {"rules", "orders"}
    if not (old or verdict.faults):
        verdict.levels["orders"] = SEALED if sealed else PASSED


def _check_chain(
    copy: Copy, earlier: list[seals.Seal], mail: Mail
) -> tuple[Verdict, list[e.Event], Mail]:
    """Also gives the events for as long as the chain holds, and the mail that is of this game."""
    verdict = Verdict(len(copy.records), own=copy.own, levels=dict.fromkeys(LEVELS, UNCHECKED))
    events: list[e.Event] = []
    with _level(verdict, "chain"):
        events.extend(chain.linked(copy))
        created = events[0]
        assert isinstance(created, e.GameCreated)
        mail = of_this_game(mail, created, verdict)
        chain.check_seal(copy, created)
        chain.check_hidden(events, created.sides, copy.header.side)
        mailed = {each.seal for each in mail.received}
        mail, quoted = quoted_seals(copy, mail, created)
        undone = {seal for seal in mailed | quoted.keys() if chain.was_undone(copy, events, seal)}
        for seal in sorted({*earlier, *(mailed - undone)}):
            chain.check_extends(copy, created, seal)
            verdict.seals, verdict.sealed_to = verdict.seals + 1, seal.length
        for seal in sorted(quoted.keys() - undone):  # or the host could choose among histories
            chain.check_extends(copy, created, seal)
        reports = quoted | {each.seal: each.report for each in mail.received}
        verdict.undone = sorted({reports[seal] for seal in undone})
        if undone:
            verdict.incomplete.add("chain")
    if events and isinstance(events[0], e.GameCreated):
        verdict.created = events[0]
    verdict.rolls = len({event.number for event in events if isinstance(event, e.Rolled)})
    return verdict, events, mail


@contextmanager
def _level(verdict: Verdict, name: str) -> Iterator[None]:
    """The level passes, unless a check inside fails or has to leave something out."""
    with _catching(verdict, name):
        yield
    if name not in verdict.faults and name not in verdict.incomplete:
        verdict.levels[name] = PASSED


@contextmanager
def _catching(verdict: Verdict, name: str) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        verdict.fail(name, fault)
    except Exception as error:  # A forged log can hold anything that its types allow.
        if name == "chain":  # It runs no game code, so this is a refusal or pbem's own fault.
            raise
        verdict.fail(name, Fault(1, f"the log makes no sense ({error!r:.100})"))
