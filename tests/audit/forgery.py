"""What a dishonest host can do: rewrite its log, rebuild the chain and sign it again."""

import json

from pbem.core.events import Secret
from pbem.core.log.chain import GENESIS, hidden
from pbem.referee import audit, seals
from pbem.referee.audit import exports


def resigned(session, events, side=None):
    """The export of a host that claims these events: all open, or as one side may see them."""
    records, head = [], GENESIS
    for event in events:
        records.append(session.match.game.codec.encode(event, head))
        head = records[-1].head
        if side and isinstance(event, Secret) and event.side != side:
            records[-1] = hidden(records[-1])
    seal = str(seals.sign(session.keys.signing, len(records), head))
    header = exports.Header(1, session.name, side, len(records), seal)
    return exports.encode(audit.Copy(header, records))


def verdict_on(session, events):
    return audit.verify(audit.read(resigned(session, events)))


def first(session, kind, fits=lambda event: True):
    """The number of the first such event, and the event."""
    numbered = enumerate(session.match.events, 1)
    return next((n, event) for n, event in numbered if isinstance(event, kind) and fits(event))


def with_event(session, number, event):
    events = list(session.match.events)
    events[number - 1] = event
    return events


def lines_of(export):
    return [json.loads(line) for line in export.splitlines()]
