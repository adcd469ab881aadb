"""A player's reply: from its block of orders to their committed outcome."""

from dataclasses import dataclass

from pbem.core import events as e
from pbem.core.errors import OrderError, Refused
from pbem.core.log.letter import Letter
from pbem.core.orders.order_set import CONTROL_WORDS, read_orders
from pbem.mail.reading.blocks import orders_in
from pbem.mail.reading.incoming import Unusable, text_of
from pbem.mail.replies.exchange import Exchange
from pbem.mail.reply_keys import scrub
from pbem.referee.lost_history import pause_if_quoted
from pbem.referee.notices import once, say
from pbem.referee.orders.requests import REQUESTS
from pbem.referee.session import Reply, Session
from pbem.store.store import Unavailable, Writes


class _Repeated(Exception):
    """Orders with this Message-ID have taken effect."""


class _OutOfDate(Exception):
    """Play has happened since the report that is answered."""


@dataclass
class PlayersMail:
    exchange: Exchange
    session: Session

    def receive(self) -> str:
        exchange, session = self.exchange, self.session
        mail, language = exchange.mail, session.match.game.language
        words = {*language.verbs, *language.aliases, *CONTROL_WORDS, *REQUESTS}
        try:
            whole = (line for versions in mail.parts for line in text_of(versions[0]).lines)
            if pause_if_quoted(session, self._side, "\n".join(whole)):
                return "refused: its seal is not in the log"
            found = orders_in(mail, exchange.seat.token, words, self._sample)
        except Unusable as fault:
            return exchange.refuse(fault, self._latest if self._stale() else 0)
        lines = [self._scrubbed(line) for line in found]
        # By mail `resend` brings the report itself, with its map and roster.
        resend = any(map(_is_resend, lines))
        text = "\n".join("" if _is_resend(line) else line for line in lines)
        if resend and not text.strip():
            exchange.answer("sent again", "", lines, self._latest)
            return "answered"
        return self._carry_out(text, lines, resend)

    def _carry_out(self, text: str, lines: list[str], resend: bool) -> str:
        exchange = self.exchange
        # This tells a second delivery of the message from a new one under a used Message-ID.
        tried = exchange.mark(f"tried {exchange.mail.fingerprint}")
        if not exchange.accepted:
            once(exchange.host, tried, [])
        try:
            reply = self._submit(text)
        except _Repeated:
            again = exchange.host.store.is_handled(tried)
            return "repeated" if again else exchange.refuse(Unusable("same id", lines))
        except _OutOfDate:
            answered, latest = exchange.key.report, self._latest
            stale = Unusable("out of date", lines, answered=answered, latest=latest)
            return exchange.refuse(stale, latest)
        except Unavailable:
            raise
        except (Refused, OrderError) as error:
            if exchange.accepted:  # by another worker, just now
                return "repeated"
            exchange.answer("orders refused", str(error), lines)
            return "refused: faulty orders"
        if not reply.report:
            report = self._latest if resend else 0
            exchange.answer("your answer", reply.text, lines, report, reply.files)
            return "answered"
        self._accepted()
        return "accepted"

    def _submit(self, text: str) -> Reply:
        exchange, session = self.exchange, self.session

        def guard() -> None:
            if exchange.accepted:
                raise _Repeated
            if session.keys.seats[self._side].token != exchange.seat.token:
                raise Refused("your reply key has just been changed")
            if self._stale() and self._needs_the_position(text):
                raise _OutOfDate

        id = exchange.mail.id  # it becomes a public word in the dice
        return session.submit(
            self._side,
            text,
            message_id=id if self._scrubbed(id) == id else "",
            handled=exchange.orders_mark,
            guard=guard,
            quoted=self._quoted,
            limited=True,
        )

    def _accepted(self) -> None:
        """Tell an address that has lost the seat, and start the count of answers again."""
        host, name, side = self.session.host, self.session.name, self._side
        letters = [
            Letter(name, side, 0, say(host, "moved", name), "new address", to=address)
            for address in self.exchange.seat.addresses
            if not self.session.keys.seats[side].holds(address)
        ]
        host.store.commit(Writes(letters=letters, entries=[self.exchange.tally.holding([])]))

    @property
    def _side(self) -> str:
        return self.exchange.key.side

    @property
    def _latest(self) -> int:
        return len(self.session.match.ledger.reports[self._side])

    @property
    def _quoted(self) -> int:
        """The event that the answered report ends on; 0 if there is no such report."""
        ends, report = self.session.match.ledger.reports[self._side], self.exchange.key.report
        return ends[report - 1] if 1 <= report <= len(ends) else 0

    def _stale(self) -> bool:
        since = self.session.match.events[self._quoted :]
        return not self._quoted or any(isinstance(event, e.Play | e.Voided) for event in since)

    def _sample(self) -> list[str]:
        if not self._quoted:
            return []
        report = self.session.papers.numbered(self._side, self.exchange.key.report)
        return report.outlook.template

    def _scrubbed(self, text: str) -> str:
        return scrub(text, [seat.token for seat in self.session.keys.everyone.values()])

    def _needs_the_position(self, text: str) -> bool:
        """Queries, press and arrangements need no fresh report. Moves and words for the dice do."""
        match, side = self.session.match, self._side
        orders = read_orders(text, match.game.language, match.state, side, match.turn, REQUESTS)
        asked = {request.word for request in orders.requests}
        if "check" in asked:
            return False
        if match.created.free:  # mail may cross, but two of these must not pass two turns
            return any(line.verb == "next" for line in orders.lines)
        return bool(orders.changes_plan or orders.errors or "word" in asked)


def _is_resend(line: str) -> bool:
    return line.partition("#")[0].strip(" .").casefold() == "resend"
