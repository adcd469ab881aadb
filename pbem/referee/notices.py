"""The wording of letters that are not reports, and letters to the host."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pbem.core.log.letter import HOST, Letter
from pbem.error_log import LOG
from pbem.referee.home import Home
from pbem.reports import overrides
from pbem.reports.templates import environment
from pbem.store.store import Conflict, Writes


def say(host: Home, notice: str, /, *values: Any, **named: Any) -> str:
    """The macro of that name in `mail/notices.txt`."""
    return say_from(host, "mail/notices.txt", notice, *values, **named)


def say_from(host: Home, template: str, macro: str, /, *values: Any, **named: Any) -> str:
    return environment(host.home).attempt(
        lambda env: str(env.macros(template, {})[macro](*values, **named)).strip()
    )


def to_host(topic: str, text: str) -> Letter:
    return Letter("", HOST, text=text, topic=topic)


def once(host: Home, mark: str, letters: Sequence[Letter]) -> None:
    """Queue these letters, unless any process has ever queued some under this mark."""
    with suppress(Conflict):
        host.store.commit(Writes(letters=letters, handled=mark))


def alert(host: Home, topic: str, text: str) -> None:
    """Tell the host, but at most once a day on one topic."""
    once(host, f"alert {host.now()[:10]} {topic}", [to_host(topic, text)])


def trouble(host: Home, what: str, error: Exception) -> None:
    """Report a fault that must not stop the other games."""
    LOG.error("trouble with %s", what, exc_info=error)
    alert(host, f"trouble with {what}", say(host, "trouble", what, f"{error!r:.500}"))


def alert_to_templates(host: Home) -> bool:
    """Tell the host of its templates that fail, and say whether there are any."""
    faults = dict(overrides.faults(host.home))
    for name, fault in faults.items():
        alert(host, f"{name} is broken", fault)
    return bool(faults)


def bounced(host: Home, game: str, side: str, address: str, reason: str) -> None:
    text = say(host, "bounced", game, side, address, reason)
    alert(host, f"mail to {side} in {game} bounces", text)
