"""Level 3: the whole game adjudicated again, from its recorded answers and dice."""

from collections.abc import Sequence
from typing import Any

from pbem.core import events as e
from pbem.core.events import Change
from pbem.core.game import AnyGame
from pbem.core.log.amendment import with_changes
from pbem.core.log.match import Match
from pbem.core.step import Diverged, Step, Wait
from pbem.progress import tracked
from pbem.referee.audit.verdict import Fault, Unchecked, Verdict


class Follower(Step[Any]):
    def write(self, event: e.Play) -> None:
        raise Diverged(f"the rules give {event!r}", event)


def check_rules(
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
        raise Unchecked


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
        return _difference(follower.tail[0] if follower.tail else None, *error.args)
    except Exception as error:  # a forged position can break the rules in any way
        return f"the rules cannot run here ({error!r:.100})"
    return None


def _difference(logged: e.Event | None, why: str, due: e.Event | None = None) -> str:
    if isinstance(logged, e.Rolled) and isinstance(due, e.Rolled):
        found, wanted = (
            ", ".join(f"{m.value:+d} {m.reason} ({m.rule})" for m in roll.modifiers) or "none"
            for roll in (logged, due)
        )
        if found != wanted:
            return f"the modifiers of roll {due.number} are {found}; the rules give {wanted}"
    if due is None or type(logged) is not type(due):
        return why[:300]
    name = next(f for f in due.__struct_fields__ if getattr(logged, f) != getattr(due, f))
    return (
        f"it has {name} {getattr(logged, name)!r:.120}; the rules give {getattr(due, name)!r:.120}"
    )
