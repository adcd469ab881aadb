"""Joining the club, and what a member sets once for all games."""

import re
from datetime import datetime, timedelta

from pbem.core.errors import Illegal, Unreadable
from pbem.core.game import LEVELS
from pbem.core.words import Words
from pbem.referee.club import events as c
from pbem.referee.club import letters
from pbem.referee.club.record import Club, Member
from pbem.referee.decide import zones
from pbem.referee.keys import MOST_SHARING, checked_address

ANYONE = "anyone"  # in place of a name, for an open game
MOST_REQUESTS = 20  # that wait for the host
REQUEST_LASTS = timedelta(days=30)

_NAME = r"[a-z][a-z0-9_]{0,14}"


def checked_name(typed: str) -> str:
    name = typed.casefold()
    if not re.fullmatch(_NAME, name) or name in (ANYONE, *LEVELS):
        raise Unreadable(
            f"{typed[:40]!r} cannot be a name here", fix="use up to 15 letters, digits and _"
        )
    return name


def enrol(club: Club, typed: str, address: str, confirmed: bool = True) -> str:
    """Add a member, who is sent a welcome, or a further address of an old one."""
    name, address = checked_name(typed), checked_address(address)
    if holder := club.at(address):
        raise Illegal(f"that address is already {holder.name}'s")
    old = club.find(name)
    if old and len(old.addresses) == MOST_SHARING:
        raise Illegal(f"a member can have {MOST_SHARING} addresses")
    club.record(c.Enrolled(name, address, confirmed))
    if old:
        return f"{name} can now write from {address} too."
    letters.write(club, name, "welcome to the club", "welcome", name, confirmed)
    return f"{name} is enrolled, and is sent a welcome."


def ask_to_join(club: Club, typed: str, address: str) -> bool:
    """Note a stranger's request for the digest. Nothing is sent, as its sender is not proved."""
    for old in [*club.board.requests.values()]:
        if club.host.clock() - datetime.fromisoformat(old.at) > REQUEST_LASTS:
            club.record(c.Dismissed(old.address))
    requests = club.board.requests
    if not club.length or club.at(address) or address in requests or len(requests) >= MOST_REQUESTS:
        return False
    name = re.sub(r"^[^a-z]+|[^a-z0-9_]", "", typed.casefold())[:15] or "newcomer"
    club.record(c.Asked(name, checked_address(address), club.host.now()))
    return True


def approve(club: Club, address: str, name: str = "") -> str:
    """The newcomer gets the welcome, and no other mail until they have answered it."""
    request = _dismiss(club, address)
    if club.find(name := name or request.name):
        raise Illegal(f"there is already a member {name}", fix="write `approve ADDRESS NAME`")
    return enrol(club, name, request.address, confirmed=False)


def reject(club: Club, address: str) -> str:
    _dismiss(club, address)
    return "The request is dropped, and its sender is not told."


def _dismiss(club: Club, address: str) -> c.Asked:
    if (request := club.board.requests.get(address.casefold())) is None:
        raise Illegal(f"{address[:80]} has not asked to join")
    club.record(c.Dismissed(request.address))
    return request


def confirm(club: Club, name: str) -> None:
    if not (member := club.member(name)).confirmed:
        club.record(c.Enrolled(name, member.addresses[0], True))


def reachable(club: Club, name: str) -> Member:
    if not (member := club.member(name)).confirmed:
        raise Illegal(f"{member.name} has not yet answered the welcome")
    return member


def prefer(club: Club, name: str, words: Words) -> c.Preferred:
    if words.one_of("`timezone` or `paper`", ("timezone", "paper")) == "paper":
        event = c.Preferred(name, "paper", words.one_of("a paper size", ("a4", "letter")))
        words.end()
    else:
        event = c.Preferred(name, "timezone", zones.named(" ".join(words.rest())))
    club.record(event)
    return event
