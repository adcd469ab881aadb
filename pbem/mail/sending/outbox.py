"""Emptying the outbox: to an SMTP server, or to the `outbox` folder if none is set."""

import os
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path

from msgspec.structs import replace

from pbem.core.log.letter import Letter
from pbem.mail.reply_keys import seat_of
from pbem.mail.sending.writer import Writer
from pbem.mail.settings import MailTrouble, Settings
from pbem.mail.transport.smtp import Courier, Rejection, connect
from pbem.referee.decide.timetable import stamp
from pbem.referee.host import Host
from pbem.referee.keys import Seat
from pbem.referee.notices import bounced, trouble
from pbem.store.store import Unavailable

LONGEST_WAIT = 360  # minutes between tries
TRIES_IF_REJECTED = 12  # about a day's worth, in which the host may mend the address


def send(host: Host, settings: Settings, game: str | None = None) -> int:
    """Send what is due, of one game or all, and say how many. Raises `MailTrouble`."""
    now, sent = stamp(host.clock()), 0

    def due() -> list[tuple[int, Letter]]:
        letters = host.store.letters()
        return [
            (n, ltr) for n, ltr in letters if ltr.not_before <= now and game in (None, ltr.game)
        ]

    if not due():
        return 0
    with host.store.exclusive("outbox") as ours, ExitStack() as connections:
        if not ours:
            raise MailTrouble("another pbem is still sending")
        post = _Post(host, settings, connections)
        while letters := due():  # a failure can add an alert
            sent += sum(post.deliver(number, letter) for number, letter in letters)
    return sent


class _Post:
    def __init__(self, host: Host, settings: Settings, connections: ExitStack) -> None:
        self.host, self.settings, self.connections = host, settings, connections
        self.writer = Writer(host, settings.address)
        self.courier: Courier | None = None

    def deliver(self, number: int, letter: Letter) -> bool:
        host = self.host
        try:
            seat = seat_of(host, letter.game, letter.side, self.settings.host)
            to = [letter.to] if letter.to else seat.addresses if seat else []
            message = self.writer.message(letter, seat) if seat and to else b""
        except (Unavailable, OSError):
            raise
        except Exception as error:
            if letter.game:
                trouble(host, letter.game, error)
            self._postpone(number, letter)
            return False
        if seat and to:
            # Names under .invalid, as in the demo, belong to nobody (RFC 2606).
            if self.settings.smtp is None or all(a.endswith(".invalid") for a in to):
                _file(host.home, f"{number:08}-{letter.game or 'pbem'}-{letter.side}.eml", message)
            elif refused := self._courier().send(to, message):
                why = min(refused.values())
                return self._rejected(number, letter, seat, why, len(refused) < len(to))
        elif not letter.game:  # the host has given no address
            with (host.home / "alerts.txt").open("a", encoding="utf-8") as file:
                file.write(f"{host.now()} {letter.topic}\n{letter.text}\n\n")
        host.store.sent(number)
        return bool(to)

    def _courier(self) -> "Courier":
        if self.courier is None:
            assert self.settings.smtp
            self.courier = self.connections.enter_context(
                connect(self.host.home, self.settings.smtp, self.settings.address)
            )
        return self.courier

    def _rejected(
        self, number: int, letter: Letter, seat: "Seat", why: "Rejection", partly: bool
    ) -> bool:
        if why.permanent and letter.game and not letter.failures:
            bounced(self.host, letter.game, letter.side, seat.address, str(why))
        if why.permanent and (partly or letter.failures + 1 >= TRIES_IF_REJECTED):
            self.host.store.sent(number)  # the log still holds it, for `resend`
        else:
            self._postpone(number, letter)
        return partly

    def _postpone(self, number: int, letter: Letter) -> None:
        wait = timedelta(minutes=min(2 ** min(letter.failures, 10), LONGEST_WAIT))
        later = stamp(self.host.clock() + wait)
        self.host.store.postpone(
            number, replace(letter, failures=letter.failures + 1, not_before=later)
        )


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
