"""One message in the name of a seat, and pbem's answer to it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from pbem.core.errors import OrderError, Refused
from pbem.core.log.letter import Letter
from pbem.core.words import Words
from pbem.mail.reading.incoming import Incoming
from pbem.mail.reading.unusable import Unusable
from pbem.mail.reply_keys import NO_GAME, ReplyKey, scrub
from pbem.referee.host import Host
from pbem.referee.keys import Seat
from pbem.referee.notices import say
from pbem.store.slots import Entry, Slot
from pbem.store.store import Conflict, Unavailable, Writes

MOST_SHOWN = 200  # lines of a block that an answer repeats
LONGEST_SHOWN = 300  # characters of each
MOST_ANSWERS = 40  # a day to one sender, with no accepted message in between
MOST_WARNINGS = 3  # a day to one address, about mail that was not proved to be its own
MOST_IDLE = 3  # a day to one sender, about mail with no orders: it may be an absence notice

_IDLE = ("no orders", "unread part")
_REFUSAL = "nothing was carried out"


class Exchange(Struct):
    host: Host
    mail: Incoming
    key: ReplyKey
    seat: Seat

    def mark(self, identity: str) -> str:
        """Scoped to the seat, so that nobody can use up another's Message-ID."""
        summary = self.host.store.summary(self.key.game)
        scope = f"{summary and summary.stream} {self.key.side} {self.mail.sender} {identity}"
        return "mail " + sha256(scope.encode("utf-8", "replace")).hexdigest()[:40]

    @property
    def orders_mark(self) -> str:
        return self.mark(self.mail.id or self.mail.fingerprint)

    @property
    def accepted(self) -> bool:
        """Orders with this Message-ID have taken effect."""
        return self.host.store.is_handled(self.orders_mark)

    @property
    def answered(self) -> bool:
        return self.host.store.is_handled(self._answer_mark)

    @property
    def tally(self) -> Slot[list[datetime]]:
        """Where the times of the sender's answers are kept."""
        return Slot(f"answers/{self.mail.sender}", list[datetime])

    @property
    def idle_tally(self) -> Slot[list[datetime]]:
        return Slot(f"answers/idle/{self.mail.sender}", list[datetime])

    @property
    def _secrets(self) -> list[str]:
        return [secret for secret in (self.seat.token, self.key.token) if secret]

    @property
    def _answer_mark(self) -> str:
        return self.mark(f"answered {self.mail.fingerprint}")

    def answer(
        self,
        topic: str,
        text: str,
        lines: list[str],
        report: int = 0,
        files: tuple[str, ...] = (),
        seat: str = "",
        keep: Sequence[Entry] = (),
    ) -> None:
        """`lines` are shown as what was read, and `report` is sent again with it.

        The club answers to a member's `seat`, whatever mail was replied to.
        """
        letter = replace(self._letter(topic, text, lines), report=report, files=files)
        if seat:
            letter = replace(letter, game="", side=seat, current=0)
        self._post(letter, self._answer_mark, self.tally, MOST_ANSWERS, keep)

    def line_by_line(self, lines: Sequence[str], do: Callable[[str, str], str]) -> str:
        """What became of each line. `do` gets its text, and a mark so that it counts only once."""
        outcomes = []
        for number, line in enumerate(lines, 1):
            if Words(text := line.partition("#")[0]):
                mark = self.mark(f"{self.mail.id or self.mail.fingerprint} line {number}")
                try:
                    outcomes.append(f"Line {number}: {do(text, mark)}")
                except Unavailable:
                    raise
                except (Refused, OrderError) as error:
                    outcomes.append(f"Line {number}: refused: {error}")
        return "\n".join(outcomes)

    def refuse(
        self,
        fault: Unusable,
        report: int = 0,
        current: int | None = None,
        more: str = "",
        keep: Sequence[Entry] = (),
    ) -> str:
        idle = fault.fault in _IDLE
        if idle and self.mail.bulk:
            return "automatic mail"
        letter = replace(self._refusal(fault, current, more), report=report)
        if idle:
            self._post(letter, self._answer_mark, self.idle_tally, MOST_IDLE)
        else:
            self._post(letter, self._answer_mark, self.tally, MOST_ANSWERS, keep)
        return f"refused: {fault.fault}"

    def warn(self, fault: Unusable, topic: str = _REFUSAL, keep: Sequence[Entry] = ()) -> None:
        """Counted apart from the player's own mail, which a forger must not be able to silence."""
        letter = replace(self._refusal(fault), topic=topic)
        mark = self.mark(f"warning {self.mail.fingerprint}")
        tally = Slot(f"warnings/{self.seat.address.casefold()}", list[datetime])
        self._post(letter, mark, tally, MOST_WARNINGS, keep)

    def _refusal(self, fault: Unusable, current: int | None = None, more: str = "") -> Letter:
        text = scrub(say(self.host, "refusal", fault.fault, fault.values), self._secrets)
        return self._letter(_REFUSAL, f"{text}\n\n{more}".strip(), fault.lines, current)

    def _letter(
        self, topic: str, text: str, lines: list[str], current: int | None = None
    ) -> Letter:
        """A reply to it answers the report `current`: by default, the side's latest."""
        game, side = "" if self.key.game == NO_GAME else self.key.game, self.key.side
        if current is None:
            current = len(self.host.open(game).match.ledger.reports.get(side, ())) if game else 0
        if lines:
            shown = [scrub(line[:LONGEST_SHOWN], self._secrets) for line in lines[:MOST_SHOWN]]
            shown += [f"and {len(lines) - MOST_SHOWN:,} more"] if lines[MOST_SHOWN:] else []
            text = f"{text}\n\n{say(self.host, 'as_read', shown)}".strip()
        answers = self.mail.id if scrub(self.mail.id) == self.mail.id else ""
        return Letter(game, side, 0, text, topic, current, answers)

    def _post(
        self,
        letter: Letter,
        mark: str,
        tally: Slot[list[datetime]],
        most: int,
        keep: Sequence[Entry] = (),
    ) -> None:
        store, now = self.host.store, self.host.clock()
        times = [time for time in store.get(tally) or () if time > now - timedelta(days=1)]
        change = Writes(handled=mark)
        if len(times) < most:
            if len(times) + 1 == MOST_ANSWERS:
                letter = replace(letter, text=f"{letter.text}\n\n{say(self.host, 'capped')}")
            change.letters = [letter]
            change.entries = [tally.holding([*times, now]), *keep]
        with suppress(Conflict):  # another process has answered it
            store.commit(change)
