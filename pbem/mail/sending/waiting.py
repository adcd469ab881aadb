"""Mail that has not gone, and where the host can learn of it without any mail."""

import re
from collections.abc import Iterator
from datetime import timedelta

from msgspec.structs import replace

from pbem.core.log.letter import HOST, Letter
from pbem.mail import failures
from pbem.mail.reply_keys import ReplyKey
from pbem.referee.decide.timetable import stamp
from pbem.referee.host import Host
from pbem.referee.notices import once
from pbem.referee.schedule.overview import is_digest

ALERTS = "alerts.txt"
MOST_SHOWN = 5
AFTER_BOUNCE = timedelta(days=1)

_HEADING = re.compile(r"^\d{4}-\d\d-\d\dT\S+ .*", re.MULTILINE)


def note_all(host: Host) -> None:
    """Mark what is left in the outbox. From now on it stops the clock of the side that lacks it."""
    for number, letter in host.store.letters():
        if not letter.since:
            if _is_alert(letter):
                write_down(host, letter)
            host.store.postpone(number, replace(letter, since=stamp(host.clock())))


def write_down(host: Host, alert: Letter) -> None:
    path = host.home / ALERTS
    path.touch(mode=0o600)
    with path.open("a", encoding="utf-8") as file:
        file.write(f"{host.now()} {alert.topic}\n{alert.text}\n\n")


def note_bounce(host: Host, key: ReplyKey) -> None:
    """If a side owes orders and its report has come back, that report waits to go again.

    The wait stops the side's clock, and a player can make up a bounce. So it gives back no time
    that has run, and counts once for each answer.
    """
    session, now = host.open(key.game), host.clock()
    clock = session.timetable().clocks.get(key.side)
    if (
        clock is None
        or key.report != len(session.match.ledger.reports[key.side])
        or len(session.keys.seats[key.side].addresses) > 1  # another of them may have it
        or any((ltr.game, ltr.side) == (key.game, key.side) for _, ltr in host.store.letters())
    ):
        return
    letter = Letter(
        key.game,
        key.side,
        key.report,
        topic="sent again",
        since=stamp(now),
        not_before=stamp(now + AFTER_BOUNCE),
        refusal="the report bounced",
    )
    once(host, f"bounce {session.stream} {key.side} {clock.event}", [letter])


def faults(host: Host) -> Iterator[str]:
    """What is wrong now. Each line goes by itself when its trouble ends."""
    for work, failure in failures.current(host).items():
        yield f"since {failure.since:%F %R %Z}, mail cannot be {work}: {failure.reason}"
    letters = [letter for _, letter in host.store.letters() if letter.since]
    oldest = {(letter.game, letter.side): letter for letter in reversed(letters) if letter.game}
    for (game, side), letter in sorted(oldest.items()):
        why = f": {letter.refusal}" if letter.refusal else ""
        yield f"mail to {side} in {game} has waited since {_shown(letter.since)}{why}"
    for alert in filter(_is_alert, letters):
        yield f"an alert could not be mailed, and is in {host.home / ALERTS}: {alert.topic}"


def alerts_on_file(host: Host) -> list[str]:
    """The headings of the latest alerts that could not be mailed when they arose."""
    path = host.home / ALERTS
    found = _HEADING.findall(path.read_text("utf-8", "replace")) if path.exists() else []
    title = f"Alerts in {path}: {len(found)}. Delete the file when you have read them."
    return [title, *(f"  {heading}" for heading in found[-MOST_SHOWN:])] if found else []


def _is_alert(letter: Letter) -> bool:
    return letter.side == HOST and not (letter.answers or is_digest(letter))


def _shown(time: str) -> str:
    return f"{time[:10]} {time[11:16]} UTC"
