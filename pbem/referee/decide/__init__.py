"""The referee as a function. It reads no store, template, clock or network."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from pbem.core import events as e
from pbem.core.errors import Refused
from pbem.core.log.letter import HOST, Letter
from pbem.core.log.match import Match
from pbem.core.orders.planner import Planner
from pbem.referee.decide import controls, inputs, orders, playing_host, seats
from pbem.referee.decide.decision import Decision, Notice
from pbem.referee.keys import Keys, new_seat


def decide(
    match: Match[Any],
    input: inputs.Input,
    keys: Keys,
    now: datetime,
    planners: Mapping[str, Planner] = {},
) -> Decision:
    """Append to the match all that follows from the input.

    Raises `Refused` or `OrderError`. The keys are left as they were; the decision has new ones.
    `planners` answer in place of those sides' own orders, when `verify` cannot see them.
    """
    game, (rules, referee) = match.game, match.ledger.versions
    if rules > game.rules or referee > e.REFEREE:
        raise Refused(f"{match.created.game} has been played with a newer pbem; upgrade this one")
    if match.ledger.departed != isinstance(input, inputs.Arrive):
        raise Refused(f"{match.created.game} is hosted elsewhere")
    decision = Decision(match, keys.copy(), now.replace(microsecond=0), planners=dict(planners))
    match input:
        case inputs.Start(terms):
            match.commit_dice(decision.keys, "start")
            decision.announce(controls.read(decision, terms))
        case inputs.Orders():
            if not orders.take(decision, input):
                return decision
        case inputs.SealedOrders():
            orders.take_sealed(decision, input)
        case inputs.Requests(by, lines):
            orders.take_typed(decision, by, lines)
        case inputs.Controls(lines, own):
            controls.arrange(decision, lines)
            playing_host.check_seats(match.ledger, keys, decision.keys, own)
        case inputs.Confirm(side, code, own):
            seats.confirm(decision, side, code)
            playing_host.check_seats(match.ledger, keys, decision.keys, own)
        case inputs.Silence(side):
            controls.default(decision, side)
        case inputs.Beacon(round, signature):
            match.append(e.BeaconDrawn(round, signature))
        case inputs.LostHistory(proof):
            _pause_for(decision, proof)
        case inputs.Restore():
            _change_reply_keys(decision)
        case inputs.Depart():
            playing_host.require_leave_to_move(match)
            decision.announce([e.Departed()])
        case inputs.Arrive(own):
            if not match.over:
                playing_host.check_seats(match.ledger, None, keys, own)
            decision.renew_dice("moved to another host")
            decision.announce([])
    decision.play_on()
    return decision


def _pause_for(decision: Decision, missing: e.SealMissing) -> None:
    """Keys published in the lost part would give away dice, so a new chain is committed."""
    decision.announce([missing, e.Arranged("pause", HOST, decision.at)])
    decision.renew_dice("restore")
    letter = Letter("", HOST, topic=f"{decision.match.created.game} is paused")
    decision.notices.append(Notice(letter, events=(missing,)))


def _change_reply_keys(decision: Decision) -> None:
    """An answer to a lost report must not pass for an answer to a new one."""
    keys = decision.keys
    keys.seats = {side: new_seat(seat.address) for side, seat in keys.seats.items()}
    keys.invitations = {}
    last = next(ev for ev in reversed(decision.match.events) if isinstance(ev, e.Adjudicated))
    decision.cover = "restored", last.at
    decision.announce([])
