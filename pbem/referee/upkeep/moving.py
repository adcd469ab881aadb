"""The secrets that come with a game from another host."""

from typing import Any

import msgspec

from pbem.core.errors import Refused
from pbem.core.events import Hidden
from pbem.core.log.match import Match
from pbem.referee import seals
from pbem.referee.keys import Keys, checked_address


def keys_of(secrets: dict[str, Any], match: Match[Any]) -> Keys:
    """Raises `Refused` unless they are the secrets of this game, and it has left its old host."""
    try:
        keys = msgspec.convert(secrets, Keys)
        fits = seals.public_key(keys.signing) == match.created.host_key
    except ValueError as error:
        raise Refused(f"not imported: its secrets cannot be read ({error})") from error
    for seat in keys.everyone.values():
        for address in seat.addresses:
            checked_address(address)
        fits &= seat.token.isascii() and seat.token.isalnum() and len(seat.token) <= 64
    whole = match.ledger.departed and not any(isinstance(event, Hidden) for event in match.events)
    if not (
        fits and whole and len(keys.dice) == 32 and keys.seats.keys() == {*match.created.sides}
    ):
        raise Refused("not imported: its secrets are not those of this game")
    return keys
