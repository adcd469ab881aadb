"""The wording of letters that are not reports, and letters to the host."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pbem.core.log.letter import Letter
from pbem.referee.schedule.timetable import HOST
from pbem.store.store import Conflict, Writes

if TYPE_CHECKING:
    from pbem.core.events import Event
    from pbem.referee.host import Host
    from pbem.referee.session import Session


def say(host: "Host", notice: str, /, *values: Any, **named: Any) -> str:
    """The macro of that name in `mail/notices.txt`."""
    from pbem.reports.templates import environment

    macros = environment(host.home).get_template("mail/notices.txt").module
    return str(getattr(macros, notice)(*values, **named)).strip()


def to_host(topic: str, text: str) -> Letter:
    return Letter("", HOST, text=text, topic=topic)


def tell_host(session: "Session", topic: str, events: Sequence["Event"]) -> Letter:
    """One letter, which words these events as a report would."""
    said = map(session.papers.narrator.say, events)
    return to_host(topic, "\n".join(line.removeprefix("! ") for line in said))


def once(host: "Host", mark: str, letters: Sequence[Letter]) -> None:
    """Queue these letters, unless any process has ever queued some under this mark."""
    with suppress(Conflict):
        host.store.commit(Writes(letters=letters, handled=mark))


def alert(host: "Host", topic: str, text: str) -> None:
    """Tell the host, but at most once a day on one topic."""
    once(host, f"alert {host.now()[:10]} {topic}", [to_host(topic, text)])


def trouble(host: "Host", what: str, error: Exception) -> None:
    """Report a fault that must not stop the other games."""
    alert(host, f"trouble with {what}", say(host, "trouble", what, f"{error!r:.500}"))


def bounced(host: "Host", game: str, side: str, address: str, reason: str) -> None:
    text = say(host, "bounced", game, side, address, reason)
    alert(host, f"mail to {side} in {game} bounces", text)
