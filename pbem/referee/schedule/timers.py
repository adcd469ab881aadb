"""What happens with no mail to prompt it: deadlines, built-in players and drand rounds."""

from collections import Counter
from contextlib import suppress
from datetime import datetime, timedelta

import msgspec

from pbem.core.log.dice import beacon_time
from pbem.core.log.letter import Letter
from pbem.referee.autoplay import submit_or_pass
from pbem.referee.club import games as club_games
from pbem.referee.decide import inputs
from pbem.referee.decide.timetable import Stop, Timetable, stamp
from pbem.referee.host import Host
from pbem.referee.notices import once, say, trouble
from pbem.referee.schedule import stops
from pbem.referee.schedule.observers import tell_observers
from pbem.referee.schedule.overview import deadlines_in
from pbem.referee.session import Session
from pbem.referee.transaction import Overtaken, transact
from pbem.store.store import CHANGED, NEVER, Alarm, Unavailable

RETRY = timedelta(hours=1)  # for a game that could not be tended
FAR_AHEAD = timedelta(days=1)
MOST_TRIES = 3  # of the built-in player at one answer

REMINDER, LATE = "reminder: your orders are due", "orders overdue"
STAGES = {REMINDER: "reminder", LATE: "late"}  # the name of each one's wording


def tend(host: Host, deadlines: bool = False) -> None:
    """Look at the games that have changed and, with `deadlines`, at those whose time has come."""
    now = host.clock()
    for alarm in host.store.alarms(stamp(now) if deadlines else CHANGED):
        try:
            session = host.open(alarm.game)
            table = _play_on(session)
            if table.pace and any(c.since > now + FAR_AHEAD for c in table.clocks.values()):
                # The computer's clock was fast when they began. Setting the pace restarts them.
                transact(session, inputs.Controls((f"deadline {table.pace} hours",)))
                table = _play_on(session)
            while deadlines and _keep_time(session, table, now):
                table = _play_on(session)
            tell_observers(session)
            club_games.note(session)
            host.store.set_alarm(_next_alarm(session, session.timetable()))
        except (Unavailable, OSError):
            raise
        except Exception as error:
            trouble(host, alarm.game, error)
            host.store.set_alarm(alarm._replace(wake=stamp(now + RETRY)))


def draw_beacon(session: Session, mail: bool = True) -> bool:
    """Roll the dice that wait for a drand round, if it is out. Says whether it did."""
    session.refresh()
    round, length = session.match.ledger.beacon, len(session.match.events)
    if not round or session.match.over or beacon_time(round) > session.host.clock():
        return False
    from pbem.referee import drand  # It is an optional extra.

    if signature := drand.fetch(round, session.host.clock()):
        with suppress(Overtaken):
            transact(session, inputs.Beacon(round, signature), mail, length=length)
    return bool(signature)


def _play_on(session: Session) -> Timetable:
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


def _move(session: Session, side: str, just_this: bool) -> None:
    player = session.keys.seats[side].player
    orders = inputs.Orders(side, session.suggest(side, player, strict=just_this))
    with suppress(Overtaken):
        submit_or_pass(session, orders, length=len(session.match.events))


def _mark(session: Session, table: Timetable, side: str, stage: str) -> str:
    clock = table.clocks[side]
    return f"{stage} {session.stream} {side} {clock.event} {clock.extra}"


def notice(session: Session, side: str, topic: str) -> str:
    """A reminder or a late notice, with the side's times as they now stand."""
    table = session.timetable()
    if not (times := table.times(side)):
        return ""
    shown = [table.shown(time, side) for time in (times.late, times.default)]
    return say(session.host, STAGES[topic], session.name, *shown, table.silence)


def _keep_time(session: Session, table: Timetable, now: datetime) -> bool:
    """Send the notices that are due. Says whether a default has changed the game."""
    host = session.host
    for side in table.clocks:
        times = table.times(side)
        if not times or now < times.reminder:
            continue
        unsent = (letter for _, letter in host.store.letters() if not letter.delivered)
        if any((letter.game, letter.side) == (session.name, side) for letter in unsent):
            continue  # nobody is late while mail to them waits
        topic = REMINDER if now < times.late else LATE
        if not host.store.is_handled(mark := _mark(session, table, side, STAGES[topic])):
            if topic == LATE:  # the grace counts from the notice
                stops.note_delay(host, session.stream, Stop(times.late, now, side))
            text, latest = notice(session, side, topic), len(session.match.ledger.reports[side])
            once(host, mark, [Letter(session.name, side, text=text, topic=topic, current=latest)])
        elif now >= times.default:
            with suppress(Overtaken):
                transact(session, inputs.Silence(side), length=len(session.match.events))
            return True
    return False


def _next_alarm(session: Session, table: Timetable) -> Alarm:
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
