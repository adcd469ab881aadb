"""What happens with no mail to prompt it: deadlines, built-in players and drand rounds."""

from collections import Counter
from contextlib import suppress
from datetime import datetime, timedelta

import msgspec

from pbem.core.log.dice import beacon_time
from pbem.core.log.letter import Letter
from pbem.referee import drand, slots
from pbem.referee.autoplay import submit_or_pass
from pbem.referee.decide import inputs
from pbem.referee.decide.timetable import Timetable, stamp
from pbem.referee.host import Host
from pbem.referee.notices import once, say, trouble
from pbem.referee.schedule.observers import tell_observers
from pbem.referee.schedule.overview import deadlines_in
from pbem.referee.session import Session
from pbem.referee.transaction import Overtaken, transact
from pbem.store.store import CHANGED, NEVER, Alarm, Unavailable, Writes

RETRY = timedelta(hours=1)  # for a game that could not be tended
MOST_OUTAGES = 400
MOST_TRIES = 3  # of the built-in player at one answer


def tend(host: "Host", deadlines: bool = False) -> None:
    """Look at the games that have changed and, with `deadlines`, at those whose time has come."""
    now = host.clock()
    for alarm in host.store.alarms(stamp(now) if deadlines else CHANGED):
        try:
            session = host.open(alarm.game)
            table = _play_on(session)
            while deadlines and _keep_time(session, table, now):
                table = _play_on(session)
            tell_observers(session)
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


def draw_beacon(session: Session, mail: bool = True) -> bool:
    """Roll the dice that wait for a drand round, if it is out. Says whether it did."""
    session.refresh()
    round, length = session.match.ledger.beacon, len(session.match.events)
    if not round or session.match.over or beacon_time(round) > session.host.clock():
        return False
    if signature := drand.fetch(round):
        with suppress(Overtaken):
            transact(session, inputs.Beacon(round, signature), mail, length=length)
    return bool(signature)


def _play_on(session: "Session") -> Timetable:
    """Let the built-in player answer for its own seats, and for any that it stands in for."""
    tries: Counter[tuple[str, int]] = Counter()
    while True:
        if session.match.ledger.beacon and not session.elsewhere:
            draw_beacon(session)
        table, seats = session.timetable(), session.keys.seats
        sides = [s for s in table.clocks if not seats[s].addresses or s in table.stand_ins]
        if not sides:
            return table
        side = sides[0]
        tries[debt := (side, table.clocks[side].event)] += 1
        if tries[debt] > MOST_TRIES:
            raise RuntimeError(f"the built-in player cannot answer for {side}")
        _move(session, side, just_this=side in table.stand_ins)


def _move(session: "Session", side: str, just_this: bool) -> None:
    orders = inputs.Orders(side, session.suggest(side, strict=just_this))
    with suppress(Overtaken):
        submit_or_pass(session, orders, length=len(session.match.events))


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
            with suppress(Overtaken):
                transact(session, inputs.Silence(side), length=len(session.match.events))
            return True
    return False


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
    note = msgspec.json.encode(deadlines_in(table))
    return Alarm(session.name, len(session.match.events), wake, note)
