"""Files that players send each other. The log has each one's hash, and the store its bytes."""

import re
from collections.abc import Iterable, Mapping

from pbem.core import events as e
from pbem.core.errors import Refused
from pbem.referee.stored import StoredGame
from pbem.store.slots import Entry, Slot

MOST_BYTES = 200_000_000  # that one side can send in one game

_SEALED = re.compile(r"file (\S+) [0-9]+ sha256:([0-9a-f]{64})")


def keep(game: StoredGame, side: str, files: Mapping[str, bytes]) -> list[Entry]:
    """The entries that store these files, which are given by hash. Raises `Refused`."""
    if not files:
        return []
    total = Slot(f"files/{game.stream}/{side}", int)
    size = (game.host.store.get(total) or 0) + sum(map(len, files.values()))
    if size > MOST_BYTES:
        raise Refused(
            f"Nothing was carried out. A side can send {MOST_BYTES // 10**6} MB of files in one"
            " game. Send the orders without them."
        )
    kept = [_slot(game, side, digest).holding(data) for digest, data in files.items()]
    return [*kept, total.holding(size)]


def passed_on(game: StoredGame, side: str, first: int, last: int) -> dict[str, bytes]:
    """The other sides' files that these reports of the side's tell of, by name."""
    ledger, store = game.match.ledger, game.host.store
    start, end = ledger.end_of_report(side, first - 1), ledger.end_of_report(side, last)
    due = attached(game.match.events[start:end], side).items()
    found = ((name, store.get(_slot(game, sent.side, sent.sha256))) for name, sent in due)
    return {name: data for name, data in found if data is not None}


def attached(events: Iterable[e.Event], side: str) -> dict[str, e.FileSent]:
    """The files that go with the side's report of these events, by the name that each has there."""
    found: dict[str, e.FileSent] = {}
    for event in events:
        if (sent := _named_in(event)) and sent.side != side:
            found[f"{sent.sha256[:8]}-{sent.name}" if sent.name in found else sent.name] = sent
    return found


def _named_in(event: e.Event) -> e.FileSent | None:
    """The file that the event sends, or opens as part of a table game's secret."""
    if isinstance(event, e.FileSent):
        return event
    if event.topic == "table.shown/1" and (found := _SEALED.fullmatch(getattr(event, "text", ""))):
        return e.FileSent(getattr(event, "side", ""), found[1], 0, found[2])
    return None


def _slot(game: StoredGame, side: str, digest: str) -> Slot[bytes]:
    return Slot(f"files/{game.stream}/{side}/{digest}", bytes)
