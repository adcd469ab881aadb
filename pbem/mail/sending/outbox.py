"""Emptying the outbox: to an SMTP server, or to the `outbox` folder if none is set.

A letter stays until each of its addresses has it. Trouble with one letter or one address holds
back no other, and trouble with the account holds them all for as long as it lasts.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from pbem.core.log.letter import Letter
from pbem.mail import failures
from pbem.mail.reply_keys import seat_of
from pbem.mail.sending import waiting
from pbem.mail.sending.merging import merge_reports
from pbem.mail.sending.writer import Writer
from pbem.mail.settings import MailTrouble, Settings
from pbem.mail.transport.smtp import Courier, Rejection, connect
from pbem.referee.decide.timetable import stamp
from pbem.referee.host import Host
from pbem.referee.keys import Seat
from pbem.referee.notices import once, say, to_host, trouble
from pbem.referee.schedule import stops
from pbem.store.store import Unavailable

LONGEST_WAIT = timedelta(hours=6)  # between tries, and before a passing refusal alerts the host
LONGEST_REFUSAL = timedelta(days=30)
MOST_IN_DOUBT = 3  # unclear refusals in a row, after which the account is taken to be at fault


class _Refused(NamedTuple):
    number: int
    letter: Letter
    why: dict[str, Rejection]  # by address


def send(host: Host, settings: Settings, game: str | None = None) -> int:
    """Send what is due, of one game or all, and say how many. Raises `MailTrouble`."""
    if not _due(host, game):
        return 0
    with host.store.exclusive("outbox") as ours, ExitStack() as connections:
        if not ours:
            raise MailTrouble("another pbem is still sending")
        merge_reports(host)
        post = _Post(host, settings, connections)
        try:
            post.empty(game)
        except MailTrouble as error:
            failures.failed(host, "sent", error)
            waiting.note_all(host)
            raise
        if game is None:
            failures.worked(host, "sent")
            waiting.note_all(host)
    return post.sent


def hold(host: Host) -> None:
    """Leave the newest letters waiting too, when the server has just failed."""
    with host.store.exclusive("outbox", patience=0) as ours:
        if ours:
            waiting.note_all(host)


def _due(host: Host, game: str | None) -> list[tuple[int, Letter]]:
    """A seat's letters go together and in order. The seat that was last refused comes last."""
    now = host.clock()
    letters = [(n, letter) for n, letter in host.store.letters() if game in (None, letter.game)]
    due, tried = set(), dict[tuple[str, str], str]()
    for _, letter in letters:
        seat = letter.game, letter.side
        tried[seat] = max(tried.get(seat, ""), letter.not_before)
        # Only a clock that was wrong puts a letter off for longer than a bounce does.
        if not stamp(now) < letter.not_before <= stamp(now + waiting.AFTER_BOUNCE):
            due.add(seat)
    ready = [(n, letter) for n, letter in letters if (letter.game, letter.side) in due]
    return sorted(ready, key=lambda row: tried[row[1].game, row[1].side])


class _Post:
    """One go at the outbox, over one connection."""

    def __init__(self, host: Host, settings: Settings, connections: ExitStack) -> None:
        self.host, self.settings, self.connections = host, settings, connections
        self.writer = Writer(host, settings.address)
        self.sent = 0
        self.tried: set[int] = set()
        self.closed: dict[tuple[str, str], dict[str, Rejection]] = {}  # each seat's bad addresses
        self.in_doubt: list[_Refused] = []

    @cached_property
    def courier(self) -> Courier:
        assert self.settings.smtp
        connection = connect(self.host.home, self.settings.smtp, self.settings.address)
        return self.connections.enter_context(connection)

    def empty(self, game: str | None) -> None:
        for number, letter in self._untried(game):
            try:
                self._deliver(number, letter)
            except (MailTrouble, Unavailable, OSError):
                raise
            except Exception as error:
                self._broken(number, letter, error)
            if len(self.in_doubt) >= MOST_IN_DOUBT:
                break
        if self.in_doubt:
            raise self.courier.trouble(min(self.in_doubt[-1].why.values()))

    def _untried(self, game: str | None) -> Iterator[tuple[int, Letter]]:
        """Looks again at the end, as a failure can add an alert."""
        while letters := [row for row in _due(self.host, game) if row[0] not in self.tried]:
            self.tried.update(number for number, _ in letters)
            yield from letters

    def _deliver(self, number: int, letter: Letter) -> None:
        host = self.host
        seat = seat_of(host, letter.game, letter.side, self.settings.host)
        addresses = [letter.to] if letter.to else seat.addresses if seat else []
        to = [address for address in addresses if address not in letter.delivered]
        if not (seat and to):  # the host has given no address, or the seat's holder has left
            if not (letter.game or letter.since):
                waiting.write_down(host, letter)
            self._finish(number, letter)
        # Names under .invalid, as in the demo, belong to nobody (RFC 2606).
        elif self.settings.smtp is None or all(address.endswith(".invalid") for address in to):
            name = f"{number:08}-{letter.game or 'pbem'}-{letter.side}.eml"
            _file(host.home, name, self.writer.message(letter, seat))
            self._finish(number, letter)
            self.sent += 1
        else:
            self._post(number, letter, seat, to)

    def _post(self, number: int, letter: Letter, seat: Seat, to: list[str]) -> None:
        closed = self.closed.setdefault((letter.game, letter.side), {})
        why = {address: closed[address] for address in to if address in closed}
        if open := [address for address in to if address not in closed]:
            courier = self.courier  # first, so that no map is drawn while the server is down
            try:
                why |= courier.send(open, self.writer.message(letter, seat))
            except MailTrouble:  # in case this letter is the cause, the others go first next time
                self._update(number, letter, timedelta())
                raise
        reached = tuple(address for address in to if address not in why)
        if reached:
            self.sent += 1
            if why:
                stops.note_arrival(self.host, letter)
                letter = replace(letter, delivered=letter.delivered + reached)
                self._update(number, letter, timedelta())
            else:
                self._finish(number, letter)
        if why:
            self._rejected(_Refused(number, letter, why), closed)
        while reached and self.in_doubt:  # the account works, so those refusals were their own
            self._put_off(self.in_doubt.pop(0))

    def _rejected(self, refused: _Refused, closed: dict[str, Rejection]) -> None:
        number, letter, why = refused
        unclear = all(each.about == "unclear" for each in why.values())
        # A letter that is refused again, while other mail goes, is refused for itself.
        alone = letter.delivered or letter.failures or (letter.refusal and self.sent)
        if unclear and not alone:
            self.in_doubt.append(refused)
            self._update(number, replace(letter, refusal=_reasons(why)), timedelta())
        else:
            self._put_off(refused)
            for address, rejection in why.items():
                if rejection.about == "address" or letter.delivered:
                    closed[address] = rejection

    def _put_off(self, refused: _Refused) -> None:
        host, (number, letter, why) = self.host, refused
        waited = host.clock() - datetime.fromisoformat(letter.since or stamp(host.clock()))
        known = self.closed[letter.game, letter.side]
        for address, rejection in why.items():
            if address not in known and (rejection.permanent or waited >= LONGEST_WAIT):
                self._alert(letter, address, rejection)
        hopeless = waited > LONGEST_REFUSAL and all(each.permanent for each in why.values())
        if hopeless and not self._needed(letter):
            self._finish(number, letter)  # the log still holds any report, for `resend`
        else:
            self._retry_later(number, replace(letter, refusal=_reasons(why)))

    def _alert(self, letter: Letter, address: str, why: Rejection) -> None:
        """Once for each spell, as only the oldest letter that an address refuses comes here."""
        if letter.game and not letter.to:
            wording = "bounced" if why.about == "address" else "turned_down"
            text = say(self.host, wording, letter.game, letter.side, address, str(why))
            topic = f"mail to {letter.side} in {letter.game} is refused"
            mark = f"refused {letter.game} {letter.key} {address}"
            once(self.host, mark, [to_host(topic, text)])

    def _needed(self, letter: Letter) -> bool:
        """It is a report that nobody has, to a side that owes orders."""
        summary = self.host.store.summary(letter.game)
        owing = summary is not None and letter.side in summary.waiting
        return owing and bool(letter.report) and not letter.delivered

    def _broken(self, number: int, letter: Letter, error: Exception) -> None:
        """The letter cannot be written. It is tried in every round, for the host may mend that."""
        if letter.game:
            trouble(self.host, letter.game, error)
        self._update(number, replace(letter, refusal=f"{error!s:.300}"), timedelta())

    def _retry_later(self, number: int, letter: Letter) -> None:
        wait = min(timedelta(minutes=2 ** min(letter.failures, 10)), LONGEST_WAIT)
        self._update(number, replace(letter, failures=letter.failures + 1), wait)

    def _update(self, number: int, letter: Letter, wait: timedelta) -> None:
        now = stamp(self.host.clock())
        later = stamp(self.host.clock() + wait)
        self.host.store.postpone(
            number, replace(letter, not_before=later, since=min(letter.since, now))
        )

    def _finish(self, number: int, letter: Letter) -> None:
        stops.note_arrival(self.host, letter)
        self.host.store.sent(number)


def _reasons(why: dict[str, Rejection]) -> str:
    return "; ".join(f"{address} got {rejection}" for address, rejection in why.items())


def _file(home: Path, name: str, message: bytes) -> None:
    """It appears whole or not at all, and writing it again after a crash makes no second copy."""
    (home / "outbox").mkdir(mode=0o700, exist_ok=True)
    draft = home / "draft.tmp"
    draft.touch(mode=0o600)
    with draft.open("wb") as file:
        file.write(message)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(home / "outbox" / name)
