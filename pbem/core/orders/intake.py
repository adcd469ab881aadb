"""How a new order set joins a side's pending and standing orders."""

from typing import Any

from msgspec.structs import replace

from pbem.core.errors import Illegal
from pbem.core.language import NEWS
from pbem.core.lines import Line
from pbem.core.orders.limits import check_pending
from pbem.core.orders.order_set import OrderSet
from pbem.core.orders.planner import Planner
from pbem.core.questions import AnyQuestion

MOST_KEYS = 10**6


def receive(
    planner: Planner,
    orders: OrderSet,
    state: Any,
    question: AnyQuestion | None,
    owed: bool,
    sent: int,
) -> None:
    """`question` is open for this side, and `owed` unless a sealed answer is already in."""
    lines = [_stamped(line, sent) for line in _with_pass(planner, orders, question, owed)]
    if any(line.until == NEWS for line in lines):
        seen = tuple(planner.language.news(state, planner.side))
        lines = [replace(line, seen=seen) if line.until == NEWS else line for line in lines]
    for verb in orders.withdrawn:
        _withdraw(planner, verb)
    planned = [line for line in lines if not planner.is_reaction(line)]

    def group(line: Line) -> tuple[str, bool]:
        return "" if planner.is_sequenced(line) else line.verb, line.repeat

    groups = set(map(group, planned)) | {
        (ln.verb, False) for ln in lines if planner.is_reaction(ln)
    }
    whole = bool(planned) and not owed
    if planner.language.free:  # a new run of orders queues behind the old one
        groups, whole = groups - {("", False)}, False
    amends = planner.held and planner.offered and _only_amend(planner, lines, question)
    if amends:  # The segments that were ordered for later still stand.
        groups -= {("", False)}
    planner.drop(
        lambda line: group(line) in groups or (whole and not line.repeat and not line.rider),
        "your new orders replace it",
        "replaced",
    )
    planner.lines = [*lines, *planner.lines] if amends else [*planner.lines, *lines]
    if any(map(planner.is_sequenced, lines)):
        planner.held = planner.stale = False
        planner.skipped = ()
    for text in orders.standing:
        before = planner.standing
        planner.stand(text, state)
        if planner.standing == before and text not in before:
            orders.forget(text)
    for line in orders.assumed:
        if units := planner.without_habit(line.text, state):
            error = Illegal(
                f"{min(units)} has no standing {line.verb}", fix="say where she is to go"
            )
            typed = orders.paraphrases.get(line.number)
            orders.errors.append(error.at(line.number, typed.typed if typed else line.text))
    check_pending(planner.lines, planner.standing)


def _only_amend(planner: Planner, lines: list[Line], question: AnyQuestion | None) -> bool:
    """Whether the lines are all for the segment that is open."""
    language = planner.language

    def inside(line: Line) -> bool:
        if language.level(line.verb) != 1 or question is None:
            return not (line.turn or line.verb == "pass")
        order = language.parse(line.text, question.state, planner.side)
        return line.implied and question.within(line.verb, order)

    return all(map(inside, filter(planner.is_sequenced, lines)))


def _stamped(line: Line, sent: int) -> Line:
    """Its conditions get keys that no earlier set's can share."""
    guards = tuple(replace(guard, key=guard.key + sent * MOST_KEYS) for guard in line.guards)
    return replace(line, sent=sent, guards=guards)


def _with_pass(
    planner: Planner, orders: OrderSet, question: AnyQuestion | None, owed: bool
) -> list[Line]:
    """A `pass` that comes before any other answer is the open question's default, spelled out."""
    lines = orders.lines
    for index, line in enumerate(lines):
        if line.verb == "pass" and not (line.guards or line.turn or line.until):
            if question is None and not owed:
                error = Illegal("you owe nothing now", fix="send `status` to see who does")
                orders.errors.append(error.at(line.number, line.text))
            default = question.spell(question.default()) if question else ()
            spelled = [Line(line.number, planner.language.verb_of(text), text) for text in default]
            return [*lines[:index], *spelled, *lines[index + 1 :]]
        if planner.is_sequenced(line) or (question and line.verb in question.verbs):
            break
    return lines


def _withdraw(planner: Planner, verb: str) -> None:
    whole_sequence = verb == "all" or planner.language.level(verb) > 0

    def named(line: Line) -> bool:
        return verb in ("all", line.verb) or (whole_sequence and planner.is_sequenced(line))

    # A segment under way then waits for its player, rather than end for want of orders.
    planner.held |= whole_sequence and any(map(planner.is_sequenced, planner.lines))
    planner.drop(named, "you withdrew it", "replaced")
