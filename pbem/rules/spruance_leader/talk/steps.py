"""The steps of a battle that an order set implies."""

from collections.abc import Callable, Iterator
from itertools import groupby, takewhile

from msgspec.structs import replace

from pbem.core.lines import Line
from pbem.rules.spruance_leader.orders.action_orders import GRAMMAR

STEPS = ("fast", "slow", "disengage")
IN_BATTLE = (*STEPS, *GRAMMAR, "try", "done")


def _heading(verb: str, line: Line) -> Line:
    return replace(line, verb=verb, text=verb, guards=())


def with_slow_step(lines: list[Line], must_wait: Callable[[Line], bool]) -> list[Line]:
    """Of actions that stand under no heading, those that cannot be Fast open the Slow step."""
    actions = list(takewhile(lambda n: n.verb in (*GRAMMAR, "try") and not n.turn, lines))
    waiting: list[Line] = []
    for line in actions:  # A condition may be about what a line above it does.
        waiting += [line] if must_wait(line) or (waiting and line.guards) else []
    rest = lines[len(actions) :]
    if not waiting or any(line.verb == "redeploy" for line in actions):
        return lines
    if rest and not rest[0].turn:
        if rest[0].verb != "slow" or rest[0].guards:
            return lines
        del rest[0]
    fast = [line for line in actions if line not in waiting] or [_heading("fast", waiting[0])]
    return [*fast, _heading("slow", waiting[0]), *waiting, *rest]


def battle_turns(lines: list[Line], step: str) -> Iterator[Line]:
    """In an encounter, `next turn` above actions is the next battle turn, and no mission."""
    fighting = True
    for turn, same in groupby(lines, lambda line: line.turn):
        group = list(same)
        fighting &= not turn or all(line.verb in (*IN_BATTLE, "stop") for line in group)
        if turn and fighting:
            missing = ["slow"] if step == "fast" else []
            missing += [] if group[0].verb in ("fast", "disengage") else ["fast"]
            headings = [_heading(verb, group[0]) for verb in missing]
            group = [replace(line, turn=0) for line in (*headings, *group)]
        step = next((n.verb for n in reversed(group) if n.verb in ("fast", "slow")), step)
        yield from group
