"""Moving a seat to another address. A player's request waits until that address has answered."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from pbem.core import events as e
from pbem.core.errors import Illegal, Refused, Unreadable
from pbem.core.log.letter import Letter
from pbem.referee.decide.decision import Decision, Notice
from pbem.referee.keys import INVITED, Invitation, Seat, new_seat, new_token

SOMEONE = "someone@example.invalid"  # takes the place of an address in the public log
MOST_INVITATIONS = 3  # that one seat may leave unanswered in 30 days


def read(text: str) -> Seat:
    try:
        return new_seat(text.strip("<> "))
    except Refused as error:
        raise Unreadable(str(error)) from None


def give(decision: Decision, side: str, seat: Seat) -> None:
    """The seat has a new secret, so every earlier reply key stops working."""
    decision.keys.seats[side] = seat
    decision.keys.invitations.pop(side, None)


def invite(decision: Decision, side: str, seat: Seat) -> None:
    """Ask the new address to reply. It is sent no secret of the seat's."""
    keys, game = decision.keys, decision.match.created.game
    holders = keys.seats[side].addresses
    own = [each for each in holders if len(holders) == 1 or each.casefold() == decision.address]
    if len(seat.addresses) > 1 or not own:
        raise Illegal(
            "you can change only your own address, to one other",
            fix="only the host can add people to a seat",
        )
    asked = decision.match.ledger.invitations.get(side, [])
    since = decision.now - timedelta(days=30)
    if sum(datetime.fromisoformat(each.at) > since for each in asked) >= MOST_INVITATIONS:
        raise Illegal(f"the limit is {MOST_INVITATIONS} unanswered changes of address in 30 days")
    if any(notice.macro == "invitation" for notice in decision.notices):
        raise Illegal("one message can name one new address")
    keys.invitations[side] = Invitation(seat.address, new_token(), 0, own[0])
    letter = Letter(game, INVITED + side, topic="please confirm your address")
    decision.notices.append(Notice(letter, "invitation", (game, side)))


def confirm(decision: Decision, side: str, code: str) -> None:
    """The new address has answered, and takes the place of the one that named it."""
    match, keys = decision.match, decision.keys
    if side not in keys.invitations or side not in match.ledger.invitations:
        raise Refused("no change of address is waiting for this seat")
    if code and not keys.proves(INVITED + side, 0, code):
        raise Refused("another address has been named since")
    invitation, what = keys.invitations[side], match.ledger.invitations[side][-1].value
    partners = [each for each in keys.seats[side].addresses if each != invitation.instead_of]
    give(decision, side, new_seat(",".join([*partners, invitation.address])))
    decision.announce([e.Arranged(what, side, decision.at, side)])
    tell_leavers(decision, side, [invitation.instead_of])


def tell_leavers(decision: Decision, side: str, addresses: Iterable[str]) -> None:
    """Write to those of these addresses that no longer hold the seat."""
    game = decision.match.created.game
    for address in addresses:
        if not decision.keys.seats[side].holds(address):
            letter = Letter(game, side, topic="you no longer hold this seat", to=address)
            decision.notices.append(Notice(letter, "moved", (game,)))
