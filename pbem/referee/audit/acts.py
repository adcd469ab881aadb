"""Checks of words and public acts that need no rules, for events that an earlier version wrote.

That version's referee cannot be run again, so each act is matched to a line of its order set.
"""

import re
from collections.abc import Sequence

from pbem.core import events as e
from pbem.core.log.ledger import Ledger
from pbem.core.log.letter import HOST
from pbem.core.orders.corrections import corrected
from pbem.referee.audit.verdict import Fault
from pbem.referee.decide.playing_host import word_due
from pbem.referee.decide.requests import REQUESTS

_LINE = re.compile(r"\W*(\w[\w-]*)[\s:,.]*(.*)")
_COMMENT = re.compile(r"(?<!\S)#(?!\d)")
_CONTROLS = {"extend": "deadline", "zone": "timezone", "no draw": "draw", "invite": "address"}


class _Written:
    """The requests in an order set, and whether it holds anything else."""

    def __init__(self, sealed: e.OrdersSealed) -> None:
        lines = corrected(sealed.text.splitlines())
        lines = [line for line in lines if line.partition("#")[0].strip()]
        firsts = [found[1].casefold() if (found := _LINE.match(line)) else "" for line in lines]
        start = firsts.index("orders") + 1 if "orders" in firsts else 0
        self.message_id, self.plays = sealed.message_id, False
        self.requests: list[tuple[str, str]] = []
        for line in lines[start:]:
            if line.partition("#")[0].strip(" .:").casefold() == "end":
                break
            self._read(line)

    def _read(self, line: str) -> None:
        while found := _LINE.match(line):
            if found[1].casefold() in REQUESTS:
                self.requests.append((found[1].casefold(), _COMMENT.split(found[2])[0].strip()))
                return
            self.plays = True
            order, _, line = line.partition(";")
            if "#" in order:
                return

    def asks(self, words: str, text: str = "") -> bool:
        """Whether a request begins with one of these words, and holds that text."""
        return any(
            word in words.split() and _squeezed(text) in _squeezed(rest)
            for word, rest in self.requests
        )


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def check_acts(events: Sequence[e.Event], created: e.GameCreated) -> None:
    ledger, offers = Ledger(created), set[str]()
    sender, written = "", None
    for number, event in enumerate(events, 1):
        if isinstance(event, e.OrdersArrived):
            sealed = events[number] if number < len(events) else None
            sender = event.side
            written = _Written(sealed) if isinstance(sealed, e.OrdersSealed) else None
            if isinstance(sealed, e.OrdersSealed) and sealed.side != sender:
                raise Fault(number + 1, "these are not the orders that arrived")
            if written and (why := _wrong_word(ledger, event, written)):
                raise Fault(number, why)
        elif isinstance(event, e.Adjudicated):
            sender, written = "", None
        elif act := _act(event, ledger, sender, offers):
            side, words, text = act
            backed = side == sender and (written is None or written.asks(words, text))
            if not (backed or _host_may_enter(event, side, ledger)):
                raise Fault(number, f"no order set of {side} asked for it")
        if isinstance(event, e.Arranged) and event.what == "draw":
            offers.add(event.by)
        ledger.enter(number, event)


def _wrong_word(ledger: Ledger, arrival: e.OrdersArrived, written: _Written) -> str | None:
    chosen = [text for word, text in written.requests if word == "word"]
    given = chosen[-1] if chosen else written.message_id
    if arrival.word and given and arrival.word != given:
        return f"the word of {arrival.side} is not the one in its message"
    if not arrival.word and (chosen or written.plays) and word_due(ledger, arrival.side):
        return f"a word of {arrival.side} was due, and the one in its message was left out"
    return None


def _act(
    event: e.Event, ledger: Ledger, sender: str, offers: set[str]
) -> tuple[str, str, str] | None:
    """Whose act it is, the words that can ask for it, and text that the request must hold."""
    sides, plays = ledger.created.sides, ledger.created.host_plays
    match event:
        case e.Press(side, text):
            return side, "press", text
        case e.Disputed(side, _, reason):
            return side, "dispute", reason
        case e.Proposed(side, ruling):
            return side, "rule amend", ruling.reason
        case e.Declined(side) if side:
            return side, "rule", "decline"
        case e.Ruled(by) if ledger.opponents and by:
            return by[-1], "rule", "accept"
        case e.Arranged(what, by) if by != HOST or what in ("draw", "no draw"):
            return by, f"{what} {_CONTROLS.get(what, '')} replace", ""
        case e.Conceded(None) if len(sides) > 1:
            accepting = sender or plays
            unasked = [side for side in sides if side != accepting and side not in offers]
            return (unasked[0] if unasked else accepting), "draw", ""
        case e.Conceded(winner):
            return next((side for side in sides if side != winner), sides[0]), "resign", ""
    return None


def _host_may_enter(event: e.Event, side: str, ledger: Ledger) -> bool:
    """A playing host's own requests have no order set. Nor has a referee's `rule --as`."""
    if side == ledger.created.host_plays:
        return True
    referee = not ledger.opponents or ledger.ending is not None
    if isinstance(event, e.Arranged):  # A new address confirms with no order set.
        return event.what in ("address", "replace") and side in ledger.invitations
    return referee and isinstance(event, e.Proposed | e.Declined | e.Ruled | e.Disputed)
