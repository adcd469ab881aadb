"""The page on which one side gives its orders. It is built only from what that side may see."""

from collections.abc import Iterable, Iterator
from typing import Any

from pbem.core import events as e
from pbem.core.log.match import Match
from pbem.core.step import WORD
from pbem.reports.narration import Entry
from pbem.reports.page import Data, html
from pbem.reports.page.scene import common
from pbem.reports.page.steps import steps
from pbem.reports.page.tree import Tree
from pbem.reports.papers import Papers
from pbem.reports.report import news, present, still_to_come
from pbem.reports.story import Passage, story
from pbem.reports.summary import changes

DETAIL = 1000  # units described in all, in the steps since the side last wrote
MOST_NEWS = 8  # of the latest combats and rolls

# Lines for the referee that are worth a place in the page's list.
ASIDES = ("press TEXT", "pass", "pass turn", "pass until something happens", "next turn", "check")


def page(papers: Papers, side: str) -> str:
    """The file, with every offer in it."""
    match, side = papers.match, papers.match.side(side)
    shown = data(papers, side)
    if not (match.over or match.created.free):
        shown["orders"]["tree"] = Tree(match, side).choices()
    return html(papers.home, f"{match.created.game}: {papers.outline.sides[side]}", shown)


def data(papers: Papers, side: str) -> Data:
    match, language = papers.match, papers.match.game.language
    after, plan = _last_heard(match, side), still_to_come(match, side)
    shown = steps(papers, side, DETAIL, after)
    orders = {
        "side": side,
        "events": len(match.events),
        "position": _last_play(match),
        "waiting": [] if match.over else list(match.ledger.waiting),
        "word": match.ledger.waiting.get(side) == WORD,
        "levels": {verb: language.level(verb) for verb in language.verbs},
        "forms": dict(_forms(match)),
        "unasked": list(_unasked(match, plan.standing)),
        "pending": [*(line.text for line in plan.lines), *(f"standing {s}" for s in plan.standing)],
        **_news(papers, side, after, [entry for step in shown for entry in step["entries"]]),
    }
    return common(papers) | {"steps": shown, "orders": orders}


def _last_play(match: Match[Any]) -> int:
    numbers = range(len(match.events), 0, -1)
    return next((n for n in numbers if isinstance(match.events[n - 1], e.Play)), 1)


def _last_heard(match: Match[Any], side: str) -> int:
    """The event before the side's last orders that play has followed."""
    for number in range(_last_play(match), 1, -1):
        event = match.events[number - 1]
        if isinstance(event, e.OrdersArrived) and event.side == side:
            return number - 1
    return 1


def _news(papers: Papers, side: str, after: int, entries: list[Entry]) -> Data:
    """The latest results, and what they add up to, each line of that with whether it is grave."""
    match, game = papers.match, papers.match.game
    events = list(match.visible(side, after))
    told = story(papers.narrator, events, entries, settled=True)
    press = {number for number, event in events if isinstance(event, e.Press)}
    alerts = news(papers.narrator, events, entries)
    before = game.position(match.at(after).state) if after > 1 else None
    found = changes(before, present(match), alerts, side, papers.outline.sides)
    skipped = [
        (f"Not carried out: {note.text}; {note.reason}", True)
        for _, plan in events
        if isinstance(plan, e.Plan) and plan.side == side
        for note in plan.notes
        if note.fate in ("skipped", "dropped")
    ]
    lines = [
        *((entry.text, False) for entry in entries if entry.number in press),
        *((f"{c.label}: {c.text}" if c.label else c.text, c.grave) for c in found),
        *skipped[:MOST_NEWS],
    ]
    return {"news": lines, "results": [*_results(told)][-MOST_NEWS:]}


def _results(told: Iterable[Passage]) -> Iterator[str]:
    """Each combat follows the heading that says whose it is."""
    heading = ""
    for style, text, _ in told:
        if style == "combat":
            yield f"{heading}\n{text}".strip()
        elif style == "roll":
            yield text
        if style in ("phase", "heading", "combat"):
            heading = text if style == "heading" else ""


def _unasked(match: Match[Any], standing: Iterable[str]) -> Iterator[Data]:
    """An offer to be asked each automatic choice that no standing order covers."""
    covered = {text.split()[0].casefold() for text in standing}
    for kind, question in match.game.language.choices.items():
        if question.automatic and not ({kind, "all"} & covered or question.lacks(match.state)):
            yield {"lines": [f"standing {kind} ask"], "remark": f"Otherwise: {question.automatic}"}


def _forms(match: Match[Any]) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Lines to fill in, by heading, each with a remark."""
    language, state = match.game.language, match.state
    standing = [
        (f"standing {kind} {policy}", question.automatic if policy == "auto" else "")
        for kind, question in language.choices.items()
        if not question.lacks(state)
        for policy in (*question.policies, "ask", *(["auto"] if question.automatic else []))
    ]
    for kind, habit in language.habits.items():
        standing += [(f"standing {kind} {form}", "") for form in habit.forms]
    verbs = [verb for name, verb in language.verbs.items() if not language.lacks(name, state)]
    yield "Any time", [(form, "") for form in ASIDES]
    if not match.created.free:
        yield "Standing orders", standing
    yield "Orders", [(form, "") for verb in verbs for form in verb.forms]
