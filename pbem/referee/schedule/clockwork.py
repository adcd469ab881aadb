"""What happens with no mail to prompt it: deadlines, built-in players, observers and the digest."""

from collections import Counter
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import msgspec

from pbem.core.events import Adjudicated, Arranged, Departed
from pbem.core.log.dice import beacon_time
from pbem.core.log.letter import Letter
from pbem.referee import slots
from pbem.referee.autoplay import submit_or_pass
from pbem.referee.keys import BUILT_IN
from pbem.referee.notices import once, say, to_host, trouble
from pbem.referee.schedule.timetable import HOST, SILENCE, Timetable, stamp, timetable
from pbem.store.store import CHANGED, NEVER, Alarm, Summary, Unavailable, Writes

if TYPE_CHECKING:
    from pbem.referee.host import Host
    from pbem.referee.session import Session

RETRY = timedelta(hours=1)  # for a game that could not be tended
MOST_OUTAGES = 400
MOST_TRIES = 3  # of the built-in player at one answer


class Deadlines(msgspec.Struct, frozen=True):
    """Kept beside a game's alarm, so that listing games opens none."""

    due: dict[str, str] = {}
    paused: bool = False


class _Overtaken(Exception):
    """Another process changed the game first."""


def tend(host: "Host", deadlines: bool = False) -> None:
    """Look at the games that have changed and, with `deadlines`, at those whose time has come."""
    now = host.clock()
    for alarm in host.store.alarms(stamp(now) if deadlines else CHANGED):
        try:
            session = host.open(alarm.game)
            table = _play_on(session)
            while deadlines and _keep_time(session, table, now):
                table = _play_on(session)
            _tell_observers(session)
            host.store.set_alarm(_next_alarm(session, table))
        except (Unavailable, OSError):
            raise
        except Exception as error:
            trouble(host, alarm.game, error)
            host.store.set_alarm(alarm._replace(wake=stamp(now + RETRY)))


def note_working(host: "Host", longest_gap: timedelta) -> None:
    """Record that mail flows both ways now. A longer gap since it last did counts on no clock."""
    now, store = host.clock(), host.store
    last, entries = store.get(slots.HEARTBEAT), [slots.HEARTBEAT.holding(now)]
    interrupted = last and now - last > longest_gap
    if last and interrupted:
        outages = [*(store.get(slots.OUTAGES) or ()), (last, now)]
        entries.append(slots.OUTAGES.holding(outages[-MOST_OUTAGES:]))
    store.commit(Writes(entries=entries))
    if interrupted:
        store.ring_alarms()


def listing(host: "Host") -> list[tuple[Summary, Deadlines]]:
    notes = {alarm.game: alarm.note for alarm in host.store.alarms()}

    def deadlines(summary: Summary) -> Deadlines:
        if note := notes.get(summary.game):
            return msgspec.json.decode(note, type=Deadlines)
        try:
            return Deadlines() if summary.result else _deadlines(timetable(host.open(summary.game)))
        except Exception:  # a broken game is still listed; `tend` reports it
            return Deadlines()

    return [(summary, deadlines(summary)) for summary in host.games()]


def send_digest(host: "Host") -> None:
    today = stamp(host.clock())[:10]
    if not host.store.is_handled(mark := f"digest {today}"):
        since = stamp(host.clock() - timedelta(days=1))
        games = [row for row in listing(host) if not row[0].result or row[0].since >= since]
        text = say(host, "digest", games, stamp(host.clock()), len(host.store.letters()))
        once(host, mark, [to_host(f"digest for {today}", text)] if games else [])


def describe(session: "Session", viewer: str = HOST) -> str:
    """The game's terms and deadlines, in the viewer's time."""
    table = timetable(session)
    due = {
        side: table.shown(times.late, side if viewer == HOST else viewer)
        for side in table.clocks
        if (times := table.times(side))
    }
    return say(session.host, "deadlines", table, due, session.papers.outline.sides)


def bulletins(session: "Session") -> list[int]:
    """The events that observers hear of: each new turn, and the end."""
    ends, turn, ended = [], None, False
    for number, event in enumerate(session.match.events, 1):
        ended |= event is session.match.ledger.ending
        if isinstance(event, Adjudicated) and (now := (event.turn, ended)) != turn:
            ends.append(number)
            turn = now
    return ends


def _play_on(session: "Session") -> Timetable:
    """Let the built-in player answer for its own seats, and for any that it stands in for."""
    tries: Counter[tuple[str, int]] = Counter()
    while True:
        if session.match.ledger.beacon and not session.elsewhere:
            from pbem.referee import drand

            drand.draw(session)
        table, seats = timetable(session), session.keys.seats
        sides = [s for s in table.clocks if not seats[s].addresses or s in table.stand_ins]
        if not sides:
            return table
        side = sides[0]
        tries[debt := (side, table.clocks[side].event)] += 1
        if tries[debt] > MOST_TRIES:
            raise RuntimeError(f"the built-in player cannot answer for {side}")
        _move(session, side, just_this=side in table.stand_ins)


def _move(session: "Session", side: str, just_this: bool) -> None:
    length = len(session.match.events)

    def guard() -> None:
        if len(session.match.events) != length:
            raise _Overtaken

    with suppress(_Overtaken):
        submit_or_pass(session, side, session.suggest(side, strict=just_this), guard=guard)


def _mark(session: "Session", table: Timetable, side: str, stage: str) -> str:
    clock = table.clocks[side]
    return f"{stage} {session.stream} {side} {clock.event} {clock.extra}"


def _keep_time(session: "Session", table: Timetable, now: datetime) -> bool:
    """Send the notices that are due. Says whether a default has changed the game."""
    host = session.host
    for side in table.clocks:
        times = table.times(side)
        if not times or now < times.reminder:
            continue
        if any((ltr.game, ltr.side) == (session.name, side) for _, ltr in host.store.letters()):
            continue  # nobody is late while mail to them waits
        stage = "reminder" if now < times.late else "late"
        if not host.store.is_handled(mark := _mark(session, table, side, stage)):
            shown = [table.shown(time, side) for time in times[1:]]
            text = say(host, stage, session.name, *shown, table.silence)
            topic = "reminder: your orders are due" if stage == "reminder" else "orders overdue"
            latest = len(session.match.ledger.reports[side])
            once(host, mark, [Letter(session.name, side, text=text, topic=topic, current=latest)])
        elif now >= times.default:
            _default(session, table, side)
            return True
    return False


def _default(session: "Session", table: Timetable, side: str) -> None:
    host, length = session.host, len(session.match.events)
    pausing = table.silence != BUILT_IN

    def attempt() -> None:
        if len(session.match.events) != length:
            return
        session.match.append(Arranged("silent" if pausing else "stand-in", HOST, host.now(), side))
        if pausing:
            letter = to_host(f"{session.name} is paused", say(host, SILENCE, session.name, side))
            session.conclude(session.match.created.sides, enclosed=[letter])
        else:
            session.conclude(())

    session.transact(attempt)


def _tell_observers(session: "Session") -> None:
    if not session.keys.observers:
        return
    ends = bulletins(session)
    # The marks of what an earlier host has sent did not come with the game.
    moves = (n for n, event in enumerate(session.match.events, 1) if isinstance(event, Departed))
    moved = max(moves, default=0)
    for name in session.keys.observers:
        joined = int(name.rpartition("-")[2])
        for end in [joined, *(end for end in ends if end > joined)]:
            mark = f"watch {session.stream} {name} {end}"
            if end > moved and not session.host.store.is_handled(mark):
                once(session.host, mark, [Letter(session.name, name, end)])


def _deadlines(table: Timetable) -> Deadlines:
    due = {side: stamp(times.late) for side in table.clocks if (times := table.times(side))}
    return Deadlines(due, bool(table.paused))


def _next_alarm(session: "Session", table: Timetable) -> Alarm:
    handled, wakes = session.host.store.is_handled, []
    for side in table.clocks:
        if times := table.times(side):
            if handled(_mark(session, table, side, "late")):
                wakes.append(times.default)
            elif handled(_mark(session, table, side, "reminder")):
                wakes.append(times.late)
            else:
                wakes.append(times.reminder)
    if session.match.ledger.beacon and not (session.elsewhere or session.match.over):
        wakes.append(beacon_time(session.match.ledger.beacon))
    wake = min(map(stamp, wakes), default=NEVER)
    note = msgspec.json.encode(_deadlines(table))
    return Alarm(session.name, len(session.match.events), wake, note)
