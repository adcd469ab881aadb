"""What `doctor` checks of the store, the home and the clock. Each check gives its faults."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from tempfile import TemporaryFile

from jinja2 import TemplateNotFound

from pbem.core.errors import Refused
from pbem.error_log import FILE, LOG
from pbem.progress import tracked
from pbem.referee import seals, slots
from pbem.referee.audit import exports, levels
from pbem.referee.host import Host
from pbem.referee.session import Session
from pbem.referee.upkeep.index import current_streams
from pbem.reports import overrides
from pbem.reports.templates import environment
from pbem.store.store import Unavailable

LEAST_SPACE = 100_000_000
MOST_SKEW = timedelta(minutes=1)


def store(host: Host) -> Iterator[str]:
    yield from host.store.database.faults()


def games(host: Host) -> Iterator[str]:
    for game, stream in tracked(current_streams(host).items(), "Checking"):
        try:
            yield from (f"{game}: {fault}" for fault in _game(host, Session.load(host, stream)))
        except Unavailable:
            raise
        except Exception as error:
            if not isinstance(error, Refused):
                LOG.exception("cannot open %s", game)
            yield f"{game}: {error}; restore a backup if `pbem verify {game}` fails too"


def _game(host: Host, session: Session) -> Iterator[str]:
    keys, match = session.keys, session.match
    try:
        indexed = host.store.summary(session.name) == session.summary()
    except Refused:
        indexed = False
    if not indexed and host.store.length(session.stream) == len(match.events):
        yield "the index disagrees with the log; run `pbem reindex`"
        return
    levels.opened(exports.stored(host, session.name))
    if not session.elsewhere and (chain := match.ledger.commitment):
        end = keys.link(match.ledger.chains, 0, chain.links)
        if (end, seals.public_key(keys.signing)) != (chain.commitment, match.created.host_key):
            yield "its secrets do not fit its log; restore a backup"


def templates(host: Host) -> Iterator[str]:
    """Every override is compiled, and each running game's latest report is worded."""
    files = overrides.files(host.home)
    for file in files:
        with suppress(TemplateNotFound):
            name = file.relative_to(host.home / overrides.FOLDER).as_posix()
            environment(host.home).get_template(f"own:{name}")
    for game in [game for game in host.games() if not game.result] if files else []:
        with suppress(Exception):  # A broken game is named by another check.
            session = host.open(game.game)
            side, ends = next(iter(session.match.ledger.reports.items()))
            session.papers.page(session.papers.numbered(side, len(ends)))
    yield from (fault for _, fault in overrides.faults(host.home))


def notes(host: Host) -> Iterator[str]:
    """What is worth knowing, but is no fault."""
    yield from host.store.database.notes()
    with suppress(FileNotFoundError):
        written = datetime.fromtimestamp((host.home / FILE).stat().st_mtime).astimezone()
        yield f"the latest error was on {written:%Y-%m-%d at %H:%M}; see {host.home / FILE}"


def permissions(host: Host) -> Iterator[str]:
    home = host.home
    if os.name == "posix" and home.stat().st_mode & 0o077:
        yield f"others can open {home}, which holds secrets; run `chmod 700` on it"
    try:
        TemporaryFile(dir=home).close()
    except OSError as error:
        yield f"cannot write in {home}: {error.strerror}"
    for path in sorted(home.iterdir()):
        if not os.access(path, os.R_OK | os.W_OK):
            yield f"this user cannot read and write {path}"
    if (free := shutil.disk_usage(home).free) < LEAST_SPACE:
        yield f"only {free // 1_000_000} MB are free on the disk of {home}"


def clock(host: Host) -> Iterator[str]:
    now = host.clock()
    if (server := host.store.database.clock()) and abs(server - now) > MOST_SKEW:
        yield f"it is {host.now()} here, but {server:%Y-%m-%dT%H:%M:%S%z} on the database server"
    if (last := host.store.get(slots.HEARTBEAT)) and last > now + MOST_SKEW:
        yield (
            f"it is {host.now()} here, but a round was run at {last:%Y-%m-%dT%H:%M:%S%z}; if the"
            " clock is right now, `pbem mail run` mends the deadlines"
        )
    for game in host.games():
        if datetime.fromisoformat(game.since) > host.clock() + MOST_SKEW:
            yield f"it is {host.now()} here, but {game.game} was played at {game.since}"
            return
