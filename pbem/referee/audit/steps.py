"""The steps of an earlier version, run again from their recorded answers and dice.

A step that today's rules run differently is unchecked: neither passed nor failed.
"""

from collections.abc import Sequence
from typing import Any

from pbem.core import events as e
from pbem.core.events import Change
from pbem.core.game import AnyGame
from pbem.core.log.amendment import with_changes
from pbem.core.log.match import Match
from pbem.core.step import Diverged, Step, Wait
from pbem.progress import tracked
from pbem.referee.audit.verdict import Fault, Verdict, difference


class Follower(Step[Any]):
    def write(self, event: e.Play) -> None:
        raise Diverged(f"the rules give {event!r}", event)


def check_steps(
    game: AnyGame, events: Sequence[e.Event], rulings: dict[int, e.Ruling], verdict: Verdict
) -> None:
    facts = with_changes(game, events, rulings)
    marks = [n for n, event in enumerate(events, 1) if isinstance(event, e.StepBegan | e.Voided)]
    ends = [*marks, len(events) + 1]
    _no_play(events, 0, ends[0])
    state = Match(game, events[: ends[0] - 1]).state
    for start, end in tracked([*zip(marks, ends[1:], strict=True)], "Checking the rules"):
        mark = events[start - 1]
        if not isinstance(mark, e.StepBegan):
            _no_play(events, start, end)
            state = Match(game, events[: end - 1]).state
            continue
        tail = {
            n: f for n in range(start + 1, end) if isinstance(f := facts[n - 1], e.Play | Change)
        }
        unfinished = end > len(events) or isinstance(events[end - 1], e.Voided)
        follower = Follower(game, state)
        if why := _objection(follower, list(tail.values()), unfinished):
            if mark.rules == game.rules:
                left = len(follower.tail)
                raise Fault(list(tail)[-left] if left else min(end, len(events)), why)
            verdict.unchecked.append(start)
            verdict.versions.add(mark.rules)
            for event in tail.values():
                event.apply(state)
        else:
            state = follower.state
    if verdict.unchecked:
        verdict.incomplete.add("rules")


def _no_play(events: Sequence[e.Event], after: int, before: int) -> None:
    for number in range(after + 1, before):
        if isinstance(events[number - 1], e.Play):
            raise Fault(number, "it belongs to no step")


def _objection(follower: Follower, tail: list[e.Play | Change], unfinished: bool) -> str | None:
    try:
        follower.follow(follower.state, tail)
    except Wait:
        return None if unfinished else "the step before it was left unfinished"
    except Diverged as error:
        why, *due = error.args
        return difference(follower.tail[0], due[0]) if due and follower.tail else str(why)[:300]
    except Exception as error:  # a forged position can break the rules in any way
        return f"the rules cannot run here ({error!r:.100})"
    return None
