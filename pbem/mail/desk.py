"""One incoming message, from authentication to its committed outcome."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

import msgspec

from pbem.core import events as e
from pbem.core.errors import OrderError, Refused
from pbem.core.orders import CONTROL_WORDS, MOST_LINES, read_orders
from pbem.core.words import Words
from pbem.mail.blocks import orders_in
from pbem.mail.incoming import Incoming, Unusable, text_of
from pbem.mail.settings import Settings
from pbem.mail.tickets import NO_GAME, Ticket, fits, scrub, seat_of
from pbem.referee.host import Host
from pbem.referee.keys import Keys, Seat
from pbem.referee.notices import alert, once, say, trouble
from pbem.referee.orders.disputes import missing_seal
from pbem.referee.orders.requests import REQUESTS
from pbem.referee.schedule.timetable import stamp
from pbem.referee.session import Session
from pbem.store.store import Change, Conflict, Letter, Unavailable

MOST_ANSWERS = 40  # a day to one sender, with no move in between
MOST_WARNINGS = 3  # a day to one address, about mail that was not proved to be its own
IGNORED = "ignored"  # not meant for pbem


class _Repeated(Exception):
    """Orders with this Message-ID have taken effect."""


class _OutOfDate(Exception):
    """Play has happened since the report that is answered."""


def handle(host: Host, settings: Settings, raw: bytes) -> str:
    """Deal with a message, and say what became of it. Raises if the disk or database fails."""
    try:
        return _sort(host, settings, Incoming(raw))
    except (Unavailable, OSError):
        raise
    except Exception as error:
        trouble(host, "an incoming message", error)
        return IGNORED


def _sort(host: Host, settings: Settings, mail: Incoming) -> str:
    if mail.own:
        return IGNORED
    claimed = []
    for ticket in mail.tickets():
        if seat := seat_of(host, ticket.game, ticket.side, settings.host):
            if fits(ticket, seat):
                return Desk(host, mail, ticket, seat).receive()
            claimed.append((ticket, seat))
    if mail.automatic or mail.bounce or mail.bulk or not mail.sender:
        return IGNORED
    return _unproven(host, mail, claimed)


def _unproven(host: Host, mail: Incoming, claimed: list[tuple[Ticket, Seat]]) -> str:
    """Orders in a player's name with no valid key: write to the address on file, with one."""
    try:
        lines = orders_in(mail)
    except Unusable:
        return IGNORED
    if not claimed:
        for stream, data in host.store.secrets("keys/").items():
            for side, seat in Keys.decode(data).seats.items():
                summary = host.store.summary(stream) if seat.holds(mail.sender) else None
                if summary and not summary.result:
                    claimed.append((Ticket(stream, side, 0, ""), seat))
    own = [(ticket, seat) for ticket, seat in claimed if seat.holds(mail.sender)]
    named = [(t, seat) for t, seat in own if t.game in Words(_plain(mail.subject)).rest()]
    for ticket, seat in (named or own)[:MOST_WARNINGS]:
        Desk(host, mail, ticket, seat).warn(Unusable("no key", lines))
    return "refused: no valid reply key" if own else IGNORED


def _plain(subject: str) -> str:
    return subject.casefold().replace("[", " ").replace("]", " ")


@dataclass
class Desk:
    host: Host
    mail: Incoming
    ticket: Ticket
    seat: Seat

    def receive(self) -> str:
        mail, ticket = self.mail, self.ticket
        known = self.seat.holds(mail.sender)
        if mail.automatic or (mail.bounce and not known):
            if mail.bounce and ticket.game != NO_GAME and (reason := mail.failure()):
                bounced(self.host, ticket.game, ticket.side, self.seat, scrub(reason))
                return "a bounce: the host is alerted"
            return "automatic mail"
        if not known:
            self.warn(Unusable("wrong address", sender=scrub(mail.sender[:100]) or "nobody"))
            return "refused: not from the address on file"
        if self.host.store.is_handled(self.mark(f"answered {mail.fingerprint}")):
            return "repeated"
        try:
            if ticket.game == NO_GAME:
                from pbem.mail.hosting import direct

                return direct(self)
            session = self.host.open(ticket.game)
            if ticket.side in session.keys.observers:
                from pbem.mail.hosting import observe

                return observe(self, session)
            return self._play(session)
        except Unusable as fault:
            return self.refuse(fault)
        except (Unavailable, OSError):
            raise
        except Exception as error:
            trouble(self.host, ticket.game, error)
            if self.host.store.is_handled(self._orders_mark):
                return "accepted"
            return self.refuse(Unusable("broken"), current=ticket.report)

    def mark(self, identity: str) -> str:
        """Scoped to the seat, so that nobody can use up another's Message-ID."""
        summary = self.host.store.summary(self.ticket.game)
        scope = f"{summary and summary.stream} {self.ticket.side} {self.mail.sender} {identity}"
        return "mail " + sha256(scope.encode("utf-8", "replace")).hexdigest()[:40]

    @property
    def _orders_mark(self) -> str:
        return self.mark(self.mail.id or self.mail.fingerprint)

    def _play(self, session: Session) -> str:
        mail, side, language = self.mail, self.ticket.side, session.match.game.language
        words = {*language.verbs, *language.aliases, *CONTROL_WORDS, *REQUESTS}
        try:
            if self._holds_another_history(session):
                return "refused: its seal is not in the log"
            found = orders_in(mail, self.seat.token, words, lambda: self._sample(session))
        except Unusable as fault:
            return self.refuse(fault, self._latest(session) * self._stale(session))
        tokens = [seat.token for seat in session.keys.everyone.values()]
        lines = [scrub(line, tokens) for line in found]
        resend = [line.partition("#")[0].strip(" .").casefold() == "resend" for line in lines]
        text = "\n".join("" if again else line for line, again in zip(lines, resend, strict=True))
        if any(resend) and not text.strip():
            self.answer("sent again", "", lines, self._latest(session))
            return "answered"

        # This tells a second delivery of the message from a new one under a used Message-ID.
        tried = self.mark(f"tried {mail.fingerprint}")
        if not self.host.store.is_handled(self._orders_mark):
            once(self.host, tried, [])

        def guard() -> None:
            if self.host.store.is_handled(self._orders_mark):
                raise _Repeated
            if session.keys.seats[side].token != self.seat.token:
                raise Refused("your reply key has just been changed")
            if self._stale(session) and _needs_the_position(session, side, text):
                raise _OutOfDate

        # The Message-ID becomes a public word in the dice.
        word = mail.id if scrub(mail.id, tokens) == mail.id else ""
        ends = session.match.ledger.reports[side]
        quoted = ends[self.ticket.report - 1] if 1 <= self.ticket.report <= len(ends) else 0
        try:
            reply = session.submit(
                side, text, message_id=word, handled=self._orders_mark, guard=guard, quoted=quoted
            )
        except _Repeated:
            again = self.host.store.is_handled(tried)
            return "repeated" if again else self.refuse(Unusable("same id", lines))
        except _OutOfDate:
            latest = self._latest(session)
            stale = Unusable("out of date", lines, answered=self.ticket.report, latest=latest)
            return self.refuse(stale, latest)
        except (Unavailable, OSError):
            raise
        except (Refused, OrderError) as error:
            if self.host.store.is_handled(self._orders_mark):  # by another worker, just now
                return "repeated"
            self.answer("orders refused", str(error), lines)
            return "refused: faulty orders"
        if not reply.report:
            self.answer(
                "your answer",
                reply.text,
                lines,
                self._latest(session) * any(resend),
                files=reply.files,
            )
            return "answered"
        self._accepted(session)
        return "accepted"

    def _holds_another_history(self, session: Session) -> bool:
        quotes = (line for versions in self.mail.parts for line in text_of(versions[0]).lines)
        if session.elsewhere or not (seal := session.stray_seal("\n".join(quotes))):
            return False
        length = len(session.match.events)
        missing_seal(session, self.ticket.side, seal)
        return len(session.match.events) > length

    def _accepted(self, session: Session) -> None:
        """Tell an address that has lost the seat, and start the count of answers again."""
        side, letters = self.ticket.side, []
        for address in self.seat.addresses:
            if not session.keys.seats[side].holds(address):
                text = say(self.host, "moved", session.name)
                letters.append(Letter(session.name, side, 0, text, "new address", to=address))
        self.host.store.commit(Change(letters=letters, vault={self._tally: b"[]"}))

    def _latest(self, session: Session) -> int:
        return len(session.match.ledger.reports.get(self.ticket.side, ()))

    def _stale(self, session: Session) -> bool:
        ends = session.match.ledger.reports[self.ticket.side]
        if not 1 <= self.ticket.report <= len(ends):
            return True
        since = session.match.events[ends[self.ticket.report - 1] :]
        return any(isinstance(event, e.Play | e.Voided) for event in since)

    def _sample(self, session: Session) -> list[str]:
        if not 1 <= self.ticket.report <= self._latest(session):
            return []
        return session.papers.numbered(self.ticket.side, self.ticket.report).outlook.template

    def refuse(self, fault: Unusable, report: int = 0, current: int | None = None) -> str:
        if self.mail.bulk and fault.fault in ("no block", "untouched"):
            return "automatic mail"
        text = say(self.host, "refusal", fault.fault, fault.values)
        self.answer("nothing was carried out", text, fault.lines, report, current)
        return f"refused: {fault.fault}"

    def warn(self, fault: Unusable) -> None:
        """Counted apart from the player's own mail, which a forger must not be able to silence."""
        text = say(self.host, "refusal", fault.fault, fault.values)
        letter = self._letter("nothing was carried out", text, fault.lines, 0, None)
        mark = self.mark(f"warning {self.mail.fingerprint}")
        letter = msgspec.structs.replace(letter, answers="")
        self._post(letter, mark, f"warnings/{self.seat.address.casefold()}", MOST_WARNINGS)

    def answer(
        self,
        topic: str,
        text: str,
        lines: list[str],
        report: int = 0,
        current: int | None = None,
        files: tuple[str, ...] = (),
    ) -> None:
        letter = msgspec.structs.replace(
            self._letter(topic, text, lines, report, current), files=files
        )
        self._post(
            letter, self.mark(f"answered {self.mail.fingerprint}"), self._tally, MOST_ANSWERS
        )

    @property
    def _tally(self) -> str:
        return f"answers/{self.mail.sender}"

    def _letter(
        self, topic: str, text: str, lines: list[str], report: int, current: int | None
    ) -> Letter:
        game = "" if self.ticket.game == NO_GAME else self.ticket.game
        if current is None:
            current = self._latest(self.host.open(game)) if game else 0
        shown = [scrub(line[:500], [self.seat.token]) for line in lines[:MOST_LINES]]
        text = f"{text}\n\n{say(self.host, 'as_read', shown)}".strip()
        answers = self.mail.id if scrub(self.mail.id) == self.mail.id else ""
        return Letter(game, self.ticket.side, report, text, topic, current, answers)

    def _post(self, letter: Letter, mark: str, tally: str, most: int) -> None:
        store, now = self.host.store, self.host.clock()
        times = msgspec.json.decode(store.secret(tally) or b"[]", type=list[str])
        times = [time for time in times if time > stamp(now - timedelta(days=1))]
        change = Change(handled=mark)
        if len(times) < most:
            if len(times) + 1 == MOST_ANSWERS:
                text = f"{letter.text}\n\n{say(self.host, 'capped')}"
                letter = msgspec.structs.replace(letter, text=text)
            change.letters = [letter]
            change.vault = {tally: msgspec.json.encode([*times, stamp(now)])}
        with suppress(Conflict):  # another process has answered it
            store.commit(change)


def _needs_the_position(session: Session, side: str, text: str) -> bool:
    """Queries, press and arrangements need no fresh report. Moves and words for the dice do."""
    match = session.match
    orders = read_orders(text, match.game.language, match.state, side, match.turn, REQUESTS)
    asked = {request.word for request in orders.requests}
    if match.created.free:  # mail may cross, but two of these must not pass two turns
        return "check" not in asked and any(line.verb == "next" for line in orders.lines)
    return "check" not in asked and bool(orders.changes_plan or orders.errors or "word" in asked)


def bounced(host: Host, game: str, side: str, seat: Seat, reason: str) -> None:
    text = say(host, "bounced", game, side, seat.address, reason)
    alert(host, f"mail to {side} in {game} bounces", text)
