"""The `eventsourcing` application. Its mappers never import code that a topic names."""

from typing import Any, NamedTuple

from eventsourcing.application import Application
from eventsourcing.persistence import AggregateRecorder, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from pbem.core.log.chain import GENESIS, NO_SALT, Codec, Record

# A stored event's bytes are the chain's head, the salt and the payload.
_SALT = len(GENESIS)
_PAYLOAD = _SALT + len(NO_SALT)


class Numbered(NamedTuple):
    originator_id: str
    originator_version: int
    record: Record


class RecordMapper(Mapper[str]):
    """Keeps the very bytes that were hashed, so it uses no transcoder, cipher or compressor."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        stream, number, (topic, payload, salt, head) = domain_event
        return StoredEvent(stream, number, topic, head + salt + payload)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        state = stored_event.state
        record = Record(stored_event.topic, state[_PAYLOAD:], state[_SALT:_PAYLOAD], state[:_SALT])
        return Numbered(str(stored_event.originator_id), stored_event.originator_version, record)


class EventMapper(RecordMapper):
    """Reads straight into events, through one game's closed table of topics."""

    def __init__(self, codec: Codec) -> None:
        self.decoders = codec.decoders

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return self.decoders[stored_event.topic](stored_event.state[_PAYLOAD:])


class Logs(Application[str]):
    def __init__(self, database: AggregateRecorder) -> None:
        self.database = database
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """The process's environment is left out, as it could name modules to import."""
        return Environment(name)

    def construct_mapper(self) -> Mapper[str]:
        return self.factory.mapper(mapper_class=RecordMapper)

    def construct_recorder(self) -> Any:
        """Format 1 numbers events within each game only, so there is no notification log."""
        return self.database
