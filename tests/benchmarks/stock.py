"""The yardstick for replay: a stock `eventsourcing` Aggregate, with pbem's events and fold.

Each kind of event has its own class, whose fields go through the library's JSON transcoder.
One call to msgspec then restores tuples and nested records, which costs less than transcodings.
"""

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate

from pbem.core.events import CORE_EVENTS, GameCreated, StepBegan
from pbem.core.log.ledger import Ledger
from pbem.referee import library

_CORE = frozenset(CORE_EVENTS) - {StepBegan}


class Stock(Aggregate):
    def __init__(self, created):
        created = msgspec.convert(created, GameCreated)
        self.ledger, self.state = Ledger(created), library.game_of(created.title).start(created)


def _class_of(kind):
    def apply(self, game):
        event = msgspec.convert(self.fields, kind)
        if kind in _CORE:
            game.ledger.enter(self.originator_version, event)
        event.apply(game.state)

    name = f"{kind.__module__}.{kind.__name__}".replace(".", "_")
    if name not in globals():  # where the library looks up a topic
        body = {"__annotations__": {"fields": dict}, "__module__": __name__, "apply": apply}
        globals()[name] = type(Aggregate.Event)(name, (Aggregate.Event,), body)
    return globals()[name]


def in_sqlite(file):
    return {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(file)}


def in_postgres(settings):
    given = {f"POSTGRES_{key.upper()}": settings[key] for key in ("dbname", "host", "user")}
    return given | {"PERSISTENCE_MODULE": "eventsourcing.postgres", "POSTGRES_PASSWORD": ""}


def stored(events, env):
    """Save the events in that database, and give a function that rebuilds the game from it."""
    created, *rest = events
    app = Application(env)
    game = Stock(msgspec.to_builtins(created))
    for event in rest:
        game.trigger_event(_class_of(type(event)), fields=msgspec.to_builtins(event))
    app.save(game)
    return lambda: app.repository.get(game.id)
