"""Mail to a member. Its seat's name says who it is for, and which challenge it tells of."""

import re
from typing import Any

from pbem.core.log.letter import Letter
from pbem.referee.club.record import Club, token_slot
from pbem.referee.home import Home
from pbem.referee.keys import Keys, Seat
from pbem.referee.notices import say_from

_SEAT = re.compile(r"m([0-9]{1,7})-(.+)")


def say(host: Home, macro: str, /, *values: Any) -> str:
    return say_from(host, "mail/club.txt", macro, *values)


def write(club: Club, name: str, topic: str, macro: str, *values: Any, challenge: int = 0) -> None:
    text = say(club.host, macro, *values)
    club.letters.append(Letter("", seat_name(name, challenge), text=text, topic=topic))


def seat_name(name: str, challenge: int = 0) -> str:
    return f"m{challenge}-{name}"


def addressee(seat: str) -> tuple[str, int] | None:
    """The member and the challenge, if this is the name of a member's seat."""
    found = _SEAT.fullmatch(seat)
    return (found[2], int(found[1])) if found else None


def keys_of(host: Home, seat: str) -> Keys | None:
    """What a member's reply keys are made from. In place of a report, each holds its day."""
    name, _ = addressee(seat) or ("", 0)
    member, token = Club(host).find(name), host.store.get(token_slot(name))
    if not (member and token):
        return None
    return Keys(b"", {seat: Seat(member.addresses[0], f"{token} {seat}", 0)}, token.encode())


def today(host: Home) -> int:
    return host.clock().toordinal()
