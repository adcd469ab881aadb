"""Time that the host's own troubles keep off the players' clocks. None of it is in the log."""

from datetime import datetime, timedelta

from pbem.core.log.letter import Letter
from pbem.referee import slots
from pbem.referee.decide.timetable import Stop
from pbem.referee.home import Home
from pbem.referee.notices import say, to_host
from pbem.store.slots import Slot
from pbem.store.store import NEVER, Writes

MOST_KEPT = 400  # of the host's outages, and of one game's delays


def of_game(host: Home, game: str, stream: str) -> list[Stop]:
    """The host's outages, and each side's waits for its mail, those that still last included."""
    now = host.clock()
    waits = (letter for _, letter in host.store.letters() if letter.game == game)
    stops = [
        *(Stop(*outage) for outage in host.store.get(slots.OUTAGES) or ()),
        *(host.store.get(_delays(stream)) or ()),
        *(_wait(letter, now) for letter in waits if letter.since and not letter.delivered),
    ]
    # One that was noted while the computer's clock was fast must not reach into the future.
    return [stop._replace(end=min(stop.end, now)) for stop in stops if stop.start < now]


def note_working(host: Home, longest_gap: timedelta) -> None:
    """Record that mail is being read now. A longer gap since it last was counts on no clock."""
    now, store = host.clock(), host.store
    last = store.get(slots.HEARTBEAT) or now
    change = Writes(entries=[slots.HEARTBEAT.holding(now)])
    if timedelta() <= now - last <= longest_gap:
        store.commit(change)
        return
    outages = [*(store.get(slots.OUTAGES) or ()), (last, now)]
    past = [(start, min(end, now)) for start, end in outages if start < now]
    change.entries = [*change.entries, slots.OUTAGES.holding(past[-MOST_KEPT:])]
    if last < now and any(alarm.wake != NEVER for alarm in store.alarms()):
        hours = round((now - last) / timedelta(hours=1))
        text = say(host, "outage", last, now, hours)
        change.letters = [to_host("the deadlines are put off", text)]
    elif last - now > longest_gap:
        change.letters = [
            to_host("the clock has gone back", say(host, "clock_went_back", last, now))
        ]
    store.commit(change)
    store.ring_alarms()


def note_arrival(host: Home, letter: Letter) -> None:
    """A letter that has waited is leaving the outbox, or has reached someone in its seat."""
    if not letter.since or letter.delivered:
        return
    summary = host.store.summary(letter.game)
    if summary and letter.side in summary.waiting:
        note_delay(host, summary.stream, _wait(letter, host.clock()))
        host.store.ring_alarms()


def note_delay(host: Home, stream: str, stop: Stop) -> None:
    delays = [*(host.store.get(_delays(stream)) or ()), stop]
    host.store.commit(Writes(entries=[_delays(stream).holding(delays[-MOST_KEPT:])]))


def _wait(letter: Letter, now: datetime) -> Stop:
    return Stop(datetime.fromisoformat(letter.since), now, letter.side)


def _delays(stream: str) -> Slot[list[Stop]]:
    return Slot(f"delays/{stream}", list[Stop])
