"""The export: a header line, then one event a line. A file is only ever read as data."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from pbem.core.errors import Refused
from pbem.core.events import Arranged
from pbem.core.log.chain import FORMAT, NO_SALT, Record, hidden, require_format
from pbem.referee import slots
from pbem.referee.audit.verdict import Fault
from pbem.referee.home import Home
from pbem.referee.stored import StoredGame

LARGEST_EXPORT = 64_000_000
MOST_LINES = 1_000_000
LONGEST_LINE = 8_000_000  # the first event holds the component tables

_OVERHEAD = 200  # bytes of a line besides its topic and data: the number, the salt and the head

Hash = Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]


class _Format(Struct):
    format: int


class Header(Struct, omit_defaults=True):
    format: int
    game: str
    side: str | None
    events: int
    seal: str
    secrets: dict[str, Any] | None = None  # only when a game moves to another host


class _Line(Struct, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    n: int
    topic: str
    data: dict[str, Any]
    salt: Annotated[str, Meta(pattern="^[0-9a-f]{32}$")] | None = None
    head: Hash


class Copy(Struct):
    """A log as somebody holds it, not yet trusted."""

    header: Header
    records: list[Record] = []
    fault: Fault | None = None  # the line at which reading stopped
    own: bool = False  # it comes from the database of the host that plays it


def write(game: StoredGame, side: str | None, secrets: dict[str, Any] | None = None) -> bytes:
    match = game.match
    length, shared = len(match.events), _all_own(game, side)
    header = Header(FORMAT, game.name, side, length, game.seal(), secrets)
    return encode(
        Copy(
            header,
            [
                record if secrets or n < shared or match.shows(event, side) else hidden(record)
                for n, (record, event) in enumerate(zip(game.records(), match.events, strict=True))
            ],
        )
    )


def _all_own(game: StoredGame, side: str | None) -> int:
    """For how many events this side's holder had every seat, so that all secrets are theirs."""
    events = game.match.events
    if not (side and game.match.created.one_address):
        return 0
    if len({seat.address.casefold() for seat in game.keys.seats.values()}) == 1:
        return len(events)
    moves = [
        (n, event.side)
        for n, event in enumerate(events)
        if isinstance(event, Arranged) and event.what in ("address", "replace")
    ]
    return moves[0][0] if moves and side not in {moved for _, moved in moves} else 0


def size(records: Iterable[Record]) -> int:
    """The most bytes that their lines can take, whether their secrets are open or hidden."""
    return sum(len(record.topic) + len(record.payload) + _OVERHEAD for record in records)


def encode(copy: Copy) -> bytes:
    lines = [
        _Line(
            n=n,
            topic=topic,
            data=msgspec.json.decode(payload),
            salt=None if salt == NO_SALT else salt.hex(),
            head=head.hex(),
        )
        for n, (topic, payload, salt, head) in enumerate(copy.records, 1)
    ]
    return msgspec.json.Encoder().encode_lines([copy.header, *lines])


def stored(host: Home, game: str) -> Copy:
    """A game in the host's database, however damaged."""
    summary = host.summary(game)
    # The log may grow meanwhile, but its seal commits with it, so is never behind this.
    logged = host.store.length(summary.stream)
    seal = host.store.get(slots.seal(summary.stream)) or ""
    length = int(seal.partition("-")[0] or 0)
    records = host.store.records(summary.stream, limit=max(length, logged) or None)
    keys = host.store.get(slots.keys(summary.stream))
    own = bool(keys and keys.dice)
    return Copy(Header(FORMAT, summary.game, None, length, seal), records, own=own)


def read(source: Path | str | bytes) -> Copy:
    """Raises `Refused` for what is not an export. A bad event line is the copy's `fault`."""
    name = "the export" if isinstance(source, bytes) else str(source)
    if not isinstance(source, bytes):
        with Path(source).open("rb") as file:
            source = file.read(LARGEST_EXPORT + 1)
    if len(source) > LARGEST_EXPORT:
        raise Refused(f"{name} is larger than the limit of {LARGEST_EXPORT:,} bytes")
    if max(source.count(b"\n"), source.count(b"\r")) > MOST_LINES:
        raise Refused(f"{name} is over the limit of {MOST_LINES:,} lines")
    every = source.removeprefix(b"\xef\xbb\xbf").splitlines()
    if max(map(len, every), default=0) > LONGEST_LINE:
        raise Refused(f"{name} has a line over the limit of {LONGEST_LINE:,} bytes")
    lines = filter(bytes.strip, every)
    first = next(lines, b"")
    try:
        require_format(msgspec.json.decode(first, type=_Format).format, name)
        copy = Copy(msgspec.json.decode(first, type=Header))
    except (ValueError, RecursionError) as error:
        raise Refused(f"{name} is not a pbem export: its first line is no header") from error
    try:
        copy.records.extend(_records(lines))
    except Fault as fault:
        copy.fault = fault
    return copy


def _records(lines: Iterator[bytes]) -> Iterator[Record]:
    decode = msgspec.json.Decoder(_Line).decode
    for number, text in enumerate(lines, 1):
        try:
            line = decode(text)
            payload = msgspec.json.encode(line.data)
        except (ValueError, RecursionError) as error:
            raise Fault(number, f"its line cannot be read ({str(error)[:100]})") from error
        if line.n != number:
            raise Fault(number, f"event {line.n} stands in its place")
        yield Record(
            line.topic,
            payload,
            bytes.fromhex(line.salt) if line.salt else NO_SALT,
            bytes.fromhex(line.head),
        )
