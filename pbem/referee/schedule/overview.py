"""Every game at a glance: the list of games with their deadlines, and the host's daily digest."""

from datetime import timedelta

import msgspec

from pbem.core.log.letter import HOST, Letter
from pbem.referee.club import letters
from pbem.referee.club.record import Club
from pbem.referee.decide.timetable import Timetable, stamp
from pbem.referee.host import Host
from pbem.referee.notices import once, say, to_host
from pbem.store.store import Summary

DIGEST = "digest for"


class Deadlines(msgspec.Struct, frozen=True):
    """Kept beside a game's alarm, so that listing games opens none."""

    due: dict[str, str] = {}
    paused: bool = False


def deadlines_in(table: Timetable) -> Deadlines:
    due = {side: stamp(times.late) for side in table.clocks if (times := table.times(side))}
    return Deadlines(due, bool(table.paused))


def listing(host: Host, archived: bool = False) -> list[tuple[Summary, Deadlines]]:
    notes = {alarm.game: alarm.note for alarm in host.store.alarms()}

    def deadlines(summary: Summary) -> Deadlines:
        if note := notes.get(summary.game):
            return msgspec.json.decode(note, type=Deadlines)
        try:
            return (
                Deadlines() if summary.result else deadlines_in(host.open(summary.game).timetable())
            )
        except Exception:  # a broken game is still listed; `tend` reports it
            return Deadlines()

    return [(game, deadlines(game)) for game in host.games() if archived or not game.archived]


def send_digest(host: Host) -> None:
    today = stamp(host.clock())[:10]
    if host.store.is_handled(mark := f"digest {today}"):
        return
    held = [letter for _, letter in host.store.letters() if letter.since]
    if not any(map(is_digest, held)):  # or they would pile up while the host's address fails
        since = stamp(host.clock() - timedelta(days=1))
        games = [row for row in listing(host) if not row[0].result or row[0].since >= since]
        text = say(host, "digest", games, stamp(host.clock()), len(held))
        if asked := Club(host).board.requests.values():
            text = f"{letters.say(host, 'requests', asked)}\n\n{text}".strip()
        once(host, mark, [to_host(f"{DIGEST} {today}", text)] if games or asked else [])


def is_digest(letter: Letter) -> bool:
    return letter.side == HOST and letter.topic.startswith(DIGEST)
