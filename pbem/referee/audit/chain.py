"""Level 1: every event hangs on the one before, and the host signed the last."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pbem.core import events as e
from pbem.core.errors import Refused
from pbem.core.log.chain import GENESIS, NO_SALT, Codec, digest, link
from pbem.referee import library, seals
from pbem.referee.audit.exports import Copy
from pbem.referee.audit.verdict import Fault
from pbem.referee.decide.rulings import MOST_RULINGS


def linked(copy: Copy) -> Iterator[e.Event]:
    """The events, for as long as the chain holds."""
    head, codec, counts = GENESIS, Codec(), Counter[str]()
    for number, (topic, payload, salt, claimed) in enumerate(copy.records, 1):
        try:
            if topic == e.Hidden.topic:
                hidden = codec.decode(topic, payload)
                assert isinstance(hidden, e.Hidden)
                inner = bytes.fromhex(hidden.digest)
                if salt != NO_SALT or payload != b'{"digest":"%s"}' % inner.hex().encode():
                    raise ValueError("a hidden event holds only its digest")
            else:
                inner = digest(salt, topic, payload)
            head = link(head, inner)
            if head != claimed:
                raise Fault(number, "it does not match its hash: it was changed or moved")
            event = codec.decode(topic, payload)
        except (ValueError, RecursionError, Refused) as error:
            raise Fault(number, f"it cannot be read ({str(error)[:140]})") from error
        if (type(event) is e.GameCreated) != (number == 1):
            raise Fault(number, "a game is created once, by its first event")
        if type(event) is e.GameCreated:
            library.limit_scenario(event.scenario_text)
            codec = library.game_of(event.title).codec
        if type(event) in (e.Ruled, e.Voided):
            counts[topic] += 1
            if counts[topic] > MOST_RULINGS:
                raise Refused(f"the log is over the limit of {MOST_RULINGS} rulings or voids")
        yield event
    if copy.fault:
        raise copy.fault
    if not copy.records:
        raise Fault(1, "it is missing: the log is empty")


def check_seal(copy: Copy, created: e.GameCreated) -> None:
    length, header = len(copy.records), copy.header
    try:
        seal = seals.read(header.seal)
    except Refused as error:
        raise Fault(length, "the log has no seal") from error
    if not seal.signed_by(created.host_key):
        raise Fault(length, "the log's seal is not signed with the host's key")
    if length < seal.length:
        raise Fault(length + 1, f"it is missing: the log was sealed at {seal.length} events")
    if length > seal.length:
        raise Fault(seal.length + 1, "it was added after the log was sealed")
    if copy.records[-1].head != seal.head:
        raise Fault(length, "the chain does not end on the sealed head: it was rebuilt")
    if (header.game, header.events) != (created.game, length):
        raise Fault(1, "the header names another game or length")


def check_extends(copy: Copy, created: e.GameCreated, seal: seals.Seal) -> None:
    length = len(copy.records)
    if not seal.signed_by(created.host_key):
        raise Fault(
            1,
            "its host key did not sign your seal: the seal is mistyped or of another game, or the"
            " log is forged; compare the key with the one in your first report",
        )
    if seal.length > length:
        raise Fault(
            length + 1,
            f"it is missing: the host has sealed {seal.length} events; ask for a newer export",
        )
    if copy.records[seal.length - 1].head != seal.head:
        raise Fault(
            seal.length,
            "the host signed two different histories up to here; your seal and this log prove it",
        )


def bears(copy: Copy, seal: seals.Seal) -> bool:
    """Whether the seal's head is the one that this log has at that length."""
    return 0 < seal.length <= len(copy.records) and copy.records[seal.length - 1].head == seal.head


def was_undone(copy: Copy, events: Sequence[e.Event], seal: seals.Seal) -> bool:
    """Whether the seal is of a history that the log says was lost, as by restoring a backup."""
    created = events[0]
    assert isinstance(created, e.GameCreated)
    if bears(copy, seal):
        return False
    last_end = 0
    for number, event in enumerate(events, 1):
        if isinstance(event, e.Adjudicated):
            last_end = number
        elif isinstance(event, e.DiceCommitted) and event.reason == "restore":
            return 0 < last_end < seal.length and seal.signed_by(created.host_key)
    return False


def check_hidden(events: Sequence[e.Event], sides: Sequence[str], viewer: str | None) -> None:
    """Secrets have fixed places, so nothing public can be passed off as one."""
    owners, over = _owners(events, sides), is_over(events)
    for number, event in enumerate(events, 1):
        if type(event) is e.Hidden and (over or owners.get(number, viewer) == viewer):
            raise Fault(number, "it is hidden, but is no secret from this copy's holder")


def sealed_sides(events: Sequence[e.Event], sides: Sequence[str]) -> dict[str, int]:
    """The sides whose secrets this copy hides, each with the first event that it hides."""
    owners = sorted(_owners(events, sides).items(), reverse=True)
    return {s: n for n, s in owners if 0 < n <= len(events) and type(events[n - 1]) is e.Hidden}


def _owners(events: Sequence[e.Event], sides: Sequence[str]) -> dict[int, str]:
    """Whose secret belongs at each place that holds one."""
    owners: dict[int, str] = {}
    for number, event in enumerate(events, 1):
        if type(event) is e.OrdersArrived:
            owners[number + 1] = event.side
        elif type(event) is e.Adjudicated:
            owners.update(enumerate(sides, number - len(sides)))
    return owners


def is_over(events: Sequence[e.Event]) -> bool:
    """A void reopens a game that was played to its end, but never one that was conceded."""
    marks = (ev for ev in reversed(events) if isinstance(ev, e.GameEnded | e.Voided))
    conceded = e.Conceded in map(type, events)
    return conceded or isinstance(next(marks, None), e.GameEnded)
