"""Rebuilding the index of games, their alarms and the club's projection from the logs."""

from pbem.error_log import LOG
from pbem.progress import tracked
from pbem.referee.club import games, record
from pbem.referee.host import Host
from pbem.referee.session import Session
from pbem.store.store import Unavailable, Writes


def current_streams(host: Host) -> dict[str, str]:
    """Each game's log. Of those that have borne one name, it is the latest: `demo~3`."""
    streams = sorted(
        {*host.store.streams()} - {record.STREAM}, key=lambda stream: (len(stream), stream)
    )
    return {stream.partition("~")[0]: stream for stream in streams}


def rebuild(host: Host) -> tuple[int, dict[str, str]]:
    """How many games were indexed, and why each of the others could not be."""
    streams, broken = current_streams(host), {}
    record.rebuild(host)
    for game, stream in tracked(streams.items(), "Indexing"):
        try:
            length = 0
            while length != host.store.length(stream):  # a worker may be playing it
                session = Session.load(host, stream)
                length = len(session.match.events)
                host.store.commit(Writes(session.summary(), length + 1))
                games.note(session)
        except Unavailable:
            raise
        except Exception as error:
            LOG.exception("cannot index %s", game)
            broken[game] = str(error) or repr(error)
    host.store.prune_index()
    return len(streams) - len(broken), broken
