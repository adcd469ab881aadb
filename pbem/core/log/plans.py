"""Every adjudication logs each side's plan, so a large one is logged as what has changed."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.core.events import Plan
from pbem.core.lines import Guard, Line, Run, Scope

WHOLE = 4000  # characters: a plan up to this size is logged as it is
_OVERHEAD = 50  # characters that a line or a condition takes besides its text


def packed(plan: Plan, earlier: Plan) -> Plan:
    """The plan, with each condition once and without the lines that the earlier one has."""
    texts = (t for line in plan.lines for t in (line.text, *(g.condition for g in line.guards)))
    if sum(len(text) + _OVERHEAD for text in texts) <= WHOLE:
        return plan
    known = {line: index for index, line in enumerate(_bare(earlier.lines))}
    fresh: list[Line] = []
    runs: list[Run] = []
    for place, line in enumerate(_bare(plan.lines)):
        if line not in known:
            fresh.append(line)
        elif (
            runs and (place - runs[-1].place, known[line] - runs[-1].first) == (runs[-1].size,) * 2
        ):
            runs[-1] = replace(runs[-1], size=runs[-1].size + 1)
        else:
            runs.append(Run(place, known[line], 1))
    return replace(plan, lines=tuple(fresh), kept=tuple(runs), scopes=tuple(_scopes(plan.lines)))


def unpacked(plan: Plan, earlier: Plan) -> Plan:
    if not (plan.kept or plan.scopes):
        return plan
    lines = list(plan.lines)
    for run in plan.kept:
        lines[run.place : run.place] = _bare(earlier.lines[run.first : run.first + run.size])
    for scope in plan.scopes:
        span = slice(scope.first, scope.first + scope.size)
        lines[span] = [replace(line, guards=(*line.guards, scope.guard)) for line in lines[span]]
    return replace(plan, lines=tuple(lines), kept=(), scopes=())


def _bare(lines: Sequence[Line]) -> list[Line]:
    return [replace(line, guards=()) if line.guards else line for line in lines]


def _scopes(lines: Sequence[Line]) -> Iterator[Scope]:
    """Each run of lines under one condition, the outermost conditions first."""
    for depth in range(max(len(line.guards) for line in lines)):
        first = 0
        above: tuple[Guard, ...] = ()
        for index, here in enumerate([*(line.guards[depth : depth + 1] for line in lines), ()]):
            if here != above:
                if above:
                    yield Scope(above[0], first, index - first)
                first, above = index, here
