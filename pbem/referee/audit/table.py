"""A playing host's rolls at a table, while its orders are sealed. Such a game may never end."""

from collections.abc import Sequence

from pbem.core import events as e
from pbem.referee.audit.verdict import Fault, Verdict


def check_hosts_rolls(events: Sequence[e.Event], host: str, verdict: Verdict) -> None:
    """An order that first appears beside its dice could have been written when they were known.

    That is lawful only behind an order of the host's that waited for dice.
    """
    behind = False  # the host's last set may have more orders in it
    awaited = False  # a drand round
    order = 0  # the host's order that is being carried out, if this adjudication logged it
    late: list[int] = []
    for number, event in enumerate(events, 1):
        match event:
            case e.OrdersArrived(side) if side == host:
                behind = True
            case e.Voided():
                behind = True
            case e.BeaconNamed() | e.BeaconDrawn():
                awaited = isinstance(event, e.BeaconNamed)
            case e.Answered(side):
                order = number if side == host else 0
            case e.Rolled() if order and not event.kept:
                if not behind:
                    raise Fault(order, f"no order set of {host} was waiting to make this roll")
                late.append(order)
                order = 0
            case e.Adjudicated():
                behind, order = behind and bool(event.waiting or awaited), 0
    if late:
        why = (
            f"this roll of the host's was not on the record before its dice ({len(late)} in all);"
            " only when the game ends can you check that it was ordered in time"
        )
        verdict.remarks.append((late[0], why))
