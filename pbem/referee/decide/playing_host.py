"""A host who plays knows every dice key, so it must commit itself before the dice are decided."""

from collections.abc import Collection
from importlib.util import find_spec
from typing import Any

from pbem.core import events as e
from pbem.core.errors import Illegal, Refused
from pbem.core.log.ledger import Ledger
from pbem.core.log.match import Match
from pbem.referee.keys import BUILT_IN, Keys


class Unguarded(Refused):
    """The host would come to play a side whose dice are not guarded against it."""


def _own_seat(keys: Keys, own: Collection[str]) -> str:
    """The only side at one of the host's `own` addresses, if every side is a person's."""
    held = [name for name, seat in keys.seats.items() if any(map(seat.holds, own))]
    people = all(seat.addresses for seat in keys.seats.values())
    return held[0] if len(held) == 1 and people else ""


def seat_of(keys: Keys, side: str, own: Collection[str], dice_from: str) -> str:
    """The side that the host plays: as named, or else the only one at its `own` addresses."""
    held = _own_seat(keys, own)
    side = side.casefold() or held
    if side and side not in keys.seats:
        raise Refused(f"the host cannot play {side!r}; the sides are {' and '.join(keys.seats)}")
    if held not in ("", side):
        raise Refused(f"{held} is at the host's address, so that is the side that the host plays")
    if side and not all(seat.addresses for name, seat in keys.seats.items() if name != side):
        raise Refused("a built-in player cannot guard the dice against a playing host")
    if dice_from not in ("", "drand") or (dice_from and not side):
        raise Refused("dice can come from drand, and only for a host who plays; add --host-plays")
    if dice_from and not find_spec("py_arkworks_bls12381"):
        raise Refused('dice from drand need an extra: pip install ".[drand]"')
    return side


def check_seats(ledger: Ledger, old: Keys | None, new: Keys, own: Collection[str]) -> None:
    """The guards are fixed when a game begins, so its host cannot join it later.

    There are no `old` keys if the game is new to this host.
    """
    side, before = _own_seat(new, own), old and _own_seat(old, own)
    if side not in ("", before, ledger.created.host_plays) and len(new.seats) > 1:
        raise Unguarded(
            f"the host would play {side} in {ledger.created.game}, where it could foresee the dice"
            " and read the other side's orders; someone who does not play must host this game"
        )


def admit(ledger: Ledger, side: str, orders: bool, quoted: int) -> bool:
    """Whether an order set is logged, or only its public requests. Raises `Refused`."""
    if ledger.guarded and side == ledger.created.host_plays:
        # Orders out of turn could answer a word that is still lying in its inbox.
        if orders and side not in ledger.waiting and not ledger.hosts_turn:
            raise Refused(
                "a playing host gives orders only when they are due, and cannot change them"
                " once they are sealed"
            )
        return orders
    due = side in ledger.opponents and side in ledger.waiting
    if orders and due and quoted < ledger.barrier:
        raise Refused(
            "the host plays, so your orders must show that you have its latest seal; send them as"
            " a reply to your latest report. Nothing has changed."
        )
    return True


def check_arrangement(ledger: Ledger, event: e.Arranged) -> None:
    """Neither the host nor its built-in player may come to speak for the host's opponent."""
    opponents = ledger.opponents
    theirs = event.side in opponents and event.what in ("address", "replace")
    if event.value == BUILT_IN and (theirs or (opponents and event.what == "silence")):
        raise Illegal("the host plays, so its built-in player cannot move for the other side")
    if theirs and event.what == "replace":
        raise Illegal(f"the host plays, so only {event.side} can move that seat")
    forfeits = event.what == "forfeit" and event.side in opponents
    if opponents and (forfeits or event.what == "end" or event.value == "forfeit"):
        raise Illegal("the host plays, so it cannot end the game or make the other side forfeit")


def require_leave_to_move(match: Match[Any]) -> None:
    ledger = match.ledger
    agreed = [number for number, ruling in ledger.rulings.items() if ruling.what == "move"]
    if ledger.opponents and not match.over and ledger.barrier not in agreed:
        raise Refused(
            "the host plays, and the file would show it the other side's orders; first agree"
            " on `rule move because ...`"
        )


def word_due(ledger: Ledger, side: str, quoted: int = 0) -> bool:
    """At a table, the opponent's roll brings its own word if it has not crossed the host's mail."""
    if ledger.guarded:
        fresh = ledger.created.free and not ledger.created.dice_from and quoted >= ledger.barrier
        due = side in ledger.opponents and (side in ledger.waiting or fresh)
    else:
        due = side in ledger.waiting or side in ledger.wordless or ledger.created.free
    return due and side not in ledger.worded
