"""A player's reply: from its block of orders to their committed outcome."""

from contextlib import suppress

from msgspec import Struct, field

from pbem.core.errors import OrderError, OrdersRefused, Refused
from pbem.core.orders.corrections import corrected, correction
from pbem.mail.reading.attachments import KINDS, MOST_FILES, NO_BLOCK, Enclosures, enclosures
from pbem.mail.reading.blocks import orders_in, sole_question
from pbem.mail.reading.grammar import Grammar, players_grammar, resend_number
from pbem.mail.reading.unusable import Unusable
from pbem.mail.replies import overtaking, refused, senders
from pbem.mail.replies.exchange import MOST_SHOWN, Exchange
from pbem.mail.reply_keys import scrub
from pbem.referee import files
from pbem.referee.answers import Reply
from pbem.referee.decide.inputs import Confirm, Orders
from pbem.referee.decide.orders import OutOfDate, is_stale
from pbem.referee.decide.playing_host import Unguarded
from pbem.referee.keys import INVITED
from pbem.referee.lost_history import pause_if_lost
from pbem.referee.notices import once, say
from pbem.referee.session import Session
from pbem.referee.transaction import Repeated, transact
from pbem.store.store import Unavailable, Writes


class PlayersMail(Struct):
    exchange: Exchange
    session: Session
    enclosed: Enclosures = field(default_factory=Enclosures)

    def receive(self) -> str:
        exchange, session = self.exchange, self.session
        mail, grammar = exchange.mail, players_grammar(session.match, self._side, self._sample)
        try:
            if pause_if_lost(
                session, self._side, mail.text, exchange.key.report, exchange.key.token
            ):
                return "refused: its report is not in the log"
            found = self._block(grammar)
            table = session.match.created.free
            self.enclosed = enclosures(mail, session.name, exchange.key.token, found, table)
            lines = [self._scrubbed(line) for line in found]
            lines = lines if self.enclosed.lines else refused.with_earlier(exchange, lines)
        except Unusable as fault:
            behind = self._stale() and fault.fault != "no orders"
            if fault.doubted and not behind:
                return self._doubt(fault)
            return exchange.refuse(fault, self._latest if behind else 0)
        # By mail `resend` brings the report itself, with its map and roster.
        asked = {
            line: n or self._latest for line in lines if (n := resend_number(line)) is not None
        }
        resend = max(asked.values(), default=0)
        if resend > self._latest or len(set(asked.values())) > 1:
            return exchange.refuse(Unusable("no such report", lines, latest=self._latest))
        text = "\n".join("" if line in asked else line for line in lines)
        if not (found or self.enclosed.lines) and self.enclosed.left_out:
            exchange.answer("nothing was passed on", self._left_out(), [])
            return "answered"
        text = "\n".join([*filter(None, [text]), *self.enclosed.lines])
        if resend and not text.strip():
            exchange.answer("sent again", "", lines, resend)
            return "answered"
        return self._carry_out(text, lines, resend)

    def _block(self, grammar: Grammar) -> list[str]:
        """At a table, a mail with files needs no orders."""
        mail, token = self.exchange.mail, self.exchange.key.token
        try:
            return sole_question(mail, token) or orders_in(mail, token, grammar)
        except Unusable as fault:
            if self.session.match.created.free and fault.fault in NO_BLOCK:
                own = enclosures(mail, self.session.name, token, [], table=True)
                if own.lines or (own.left_out and fault.fault != "unread part"):
                    return []
            raise

    def _left_out(self) -> str:
        files = self.enclosed.left_out
        return say(self.session.host, "left_out", files, KINDS, MOST_FILES) if files else ""

    def _carry_out(self, text: str, lines: list[str], resend: int) -> str:
        exchange = self.exchange
        # This tells a second delivery of the message from a new one under a used Message-ID.
        tried = exchange.mark(f"tried {exchange.mail.fingerprint}")
        if not exchange.accepted:
            once(exchange.host, tried, [])
        try:
            replaces = overtaking.replaces_orders(self.session.match, self._side, text)
            if replaces and overtaking.is_overtaken(exchange) and not exchange.accepted:
                return exchange.refuse(
                    Unusable("overtaken", lines), self._latest if self._stale() else 0
                )
            reply = self._submit(text)
        except Repeated:
            again = exchange.host.store.is_handled(tried)
            return "repeated" if again else exchange.refuse(Unusable("same id", lines))
        except OutOfDate:
            answered, latest = exchange.key.report, self._latest
            stale = Unusable("out of date", lines, answered=answered, latest=latest)
            return exchange.refuse(stale, latest)
        except Unavailable:
            raise
        except (Refused, OrderError) as error:
            if exchange.accepted:  # by another worker, just now
                return "repeated"
            return self._refuse(error, lines)
        if not reply.report:
            exchange.answer("your answer", reply.text, _as_read(lines), resend, reply.files)
            return "answered"
        self._accepted(replaces)
        if resend:
            exchange.answer("sent again", "", [], resend)
        return "accepted"

    def _doubt(self, fault: Unusable) -> str:
        """The rest is checked too, so that one reply can settle the breaks and mend the errors."""
        exchange, lines = self.exchange, [self._scrubbed(line) for line in fault.lines]
        if any(map(correction, lines)) or exchange.mail.body.attachments or not exchange.mail.id:
            return exchange.refuse(fault)
        errors = ""
        with suppress(Refused, OrderError):
            try:
                self.session.check(self._side, "\n".join(lines))
            except OrdersRefused as refusal:
                errors = "\n".join(f"  {error}" for error in refusal.errors)
        doubted = {number: lines[number - 1] for number in fault.doubted}
        more = self._scrubbed(say(exchange.host, "how_to_settle", doubted, errors))
        return exchange.refuse(
            fault, more=more, keep=[refused.keeping(exchange, lines, (*doubted,))]
        )

    def _refuse(self, error: Exception, lines: list[str]) -> str:
        """A few faulty lines of many can be corrected by their numbers."""
        exchange, text, keep = self.exchange, str(error), []
        faulty = error.errors[0].line if isinstance(error, OrdersRefused) else 0
        if isinstance(error, OrdersRefused) and error.understood:
            understood = [*error.understood.items()][:MOST_SHOWN]
            text += f"\n\n{self._scrubbed(say(exchange.host, 'understood', understood))}"
        if 0 < faulty <= len(lines) > 1 and exchange.mail.id and not self.enclosed.lines:
            text += f"\n\n{say(exchange.host, 'how_to_correct', faulty)}"
            keep.append(refused.keeping(exchange, lines))
        exchange.answer("orders refused", text, _as_read(lines), keep=keep)
        return "refused: faulty orders"

    def _submit(self, text: str) -> Reply:
        exchange, id = self.exchange, self.exchange.mail.id
        if self._scrubbed(id) != id:  # It would become a public word for the dice.
            id = ""
        key, address = exchange.key, senders.address_on_file(exchange)
        orders = Orders(
            key.side,
            text,
            id,
            report=key.report,
            code=key.token,
            address=address,
            remark=self._left_out(),
        )
        kept = files.keep(self.session, key.side, self.enclosed.files)
        mark = exchange.orders_mark
        return transact(self.session, orders, handled=mark, beside=kept)

    def _accepted(self, replaces: bool) -> None:
        """Start the counts of answers again."""
        exchange = self.exchange
        entries = [exchange.tally.holding([]), exchange.idle_tally.holding([])]
        if replaces and exchange.mail.date:
            written = overtaking.Written(exchange.mail.date, exchange.key.report)
            entries.append(overtaking.last_written(exchange).holding(written))
        exchange.host.store.commit(Writes(entries=entries))

    @property
    def _side(self) -> str:
        return self.exchange.key.side

    @property
    def _latest(self) -> int:
        return len(self.session.match.ledger.reports[self._side])

    def _stale(self) -> bool:
        return is_stale(self.session.match, self._side, self.exchange.key.report)

    def _sample(self) -> list[str]:
        if not self.session.match.ledger.end_of_report(self._side, self.exchange.key.report):
            return []
        return self.session.papers.sample(self._side, self.exchange.key.report)

    def _scrubbed(self, text: str) -> str:
        tokens = [seat.token for seat in self.session.keys.everyone.values()]
        return scrub(text, [self.exchange.key.token, *tokens])


def _as_read(lines: list[str]) -> list[str]:
    shown = corrected(lines)
    while shown and not shown[-1]:
        shown.pop()
    return shown


def confirm(exchange: Exchange, session: Session, own: list[str]) -> str:
    """An invited address takes the seat with any block of orders, which is not carried out."""
    orders_in(exchange.mail, exchange.key.token)
    side = exchange.key.side.removeprefix(INVITED)
    try:
        confirmed = Confirm(side, exchange.key.token, tuple(own))
        transact(session, confirmed, handled=exchange.orders_mark)
    except Unavailable:
        raise
    except Unguarded as error:
        exchange.answer("nothing was carried out", f"The seat has not moved: {error}.", [])
        return "refused: the host would play"
    except Refused:  # Another process has dealt with it, or with a newer invitation.
        return "repeated"
    return "accepted"
