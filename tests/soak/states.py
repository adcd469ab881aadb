"""Fingerprints of a game's state after each event, live or replayed from the store."""

from dataclasses import is_dataclass
from zlib import crc32

import msgspec

from pbem import Host
from pbem.core.events import Play


def fingerprint(state):
    def plain(value):
        if isinstance(value, set):
            return sorted(value)
        return list(value.items()) if isinstance(value, dict) else value

    fields = [getattr(state, name) for name in state.__struct_fields__]
    changing = [plain(v) for v in fields if not is_dataclass(v)]
    return crc32(msgspec.msgpack.encode(changing, enc_hook=lambda fixed: None))


def _states(match):
    state, found = match.game.start(match.created), {}
    for number, event in enumerate(match.events, 1):
        event.apply(state)
        if isinstance(event, Play) and event.topic != "step.began/1":
            found[number] = fingerprint(state)
    return found


def replayed(home, games):
    with Host(home) as host:
        return [_states(host.open(game).match) for game in games]
