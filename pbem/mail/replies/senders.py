"""Whether a message with a seat's reply key comes from the holder of the seat.

The key alone is not enough, since reports get forwarded. An address that is not on file counts
once it has sent back a code that went only to the address that is.
"""

import secrets
from contextlib import suppress
from hashlib import sha256

from pbem.core.log.letter import Letter
from pbem.core.words import Words
from pbem.mail.reading.blocks import orders_in
from pbem.mail.reading.unusable import Unusable
from pbem.mail.replies.exchange import Exchange
from pbem.mail.reply_keys import NO_GAME, scrub
from pbem.referee.club.record import Club
from pbem.referee.notices import alert, once, say
from pbem.store.slots import Slot

_SAME_DOMAIN = {"googlemail.com": "gmail.com", "me.com": "icloud.com", "mac.com": "icloud.com"}


def same_mailbox(one: str, other: str) -> bool:
    """Two different tags after a `+` may be two people; a tag and none are one."""
    (mailbox, tag), (other_mailbox, other_tag) = _mailbox(one), _mailbox(other)
    return mailbox == other_mailbox and (tag == other_tag or not (tag and other_tag))


def _mailbox(address: str) -> tuple[str, str]:
    local, _, domain = address.casefold().rpartition("@")
    name, _, tag = local.partition("+")
    domain = _SAME_DOMAIN.get(domain, domain)
    if domain == "gmail.com":
        name = name.replace(".", "")
    return f"{name}@{domain}", tag


def address_on_file(exchange: Exchange) -> str:
    """The seat's address that is the sender's, or another of that member's; empty if none is."""
    member = Club(exchange.host).at(sender := exchange.mail.sender)
    own = member.addresses if member else [sender]
    on_file = exchange.seat.addresses
    return next((each for each in on_file if any(same_mailbox(one, each) for one in own)), "")


def confirmed(exchange: Exchange) -> bool:
    """Whether the sender has sent back its code, now or before. A new reply key ends this."""
    host, mail, slot = exchange.host, exchange.mail, _code_slot(exchange)
    if host.store.is_handled(slot.name):
        return True
    code = host.store.get(slot)
    if not code or not (code in mail.subject or code in mail.text):
        return False
    game = "" if exchange.key.game == NO_GAME else exchange.key.game
    text = say(host, "alias", _shown(mail.sender))
    notices = [
        Letter(game, exchange.key.side, text=text, topic="address confirmed", to=address)
        for address in exchange.seat.addresses
    ]
    once(host, slot.name, notices)
    return True


def challenge(exchange: Exchange) -> None:
    """Tell the address on file about this sender, and how to confirm it."""
    sender, slot = exchange.mail.sender, _code_slot(exchange)
    if not sender:
        exchange.warn(Unusable("no sender"))
        return
    code = exchange.host.store.get(slot) or secrets.token_hex(8)
    fault = Unusable("wrong address", sender=_shown(sender), code=code)
    exchange.warn(fault, f"confirm an address ({code})", [slot.holding(code)])
    if exchange.key.game != NO_GAME and _asks_to_move(exchange):
        # A lost mailbox and a stolen key look alike, so only the host can judge.
        game, side = exchange.key.game, exchange.key.side
        text = say(exchange.host, "wants_seat", game, side, _shown(sender), exchange.seat.address)
        alert(exchange.host, f"{side} in {game} may have a new address", text)


def _asks_to_move(exchange: Exchange) -> bool:
    with suppress(Unusable):
        lines = orders_in(exchange.mail, exchange.key.token)
        return any(Words(line[:100]).peek() == "address" for line in lines)
    return False


def _code_slot(exchange: Exchange) -> Slot[str]:
    pair = f"{exchange.seat.token} {exchange.mail.sender}".encode("utf-8", "replace")
    return Slot(f"alias/{sha256(pair).hexdigest()[:40]}", str)


def _shown(sender: str) -> str:
    return scrub(ascii(sender[:100])[1:-1])
