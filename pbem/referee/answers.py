"""A decision in words: the answers to its sender's questions, and its letters."""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from pbem.core.errors import OrderError, Refused
from pbem.core.events import Disputed
from pbem.core.log.amendment import amended
from pbem.core.log.letter import HOST, Letter
from pbem.core.play.rehearsal import Reading
from pbem.referee import components
from pbem.referee.audit import exports
from pbem.referee.decide.decision import Decision, Notice, Query
from pbem.referee.decide.requests import MOST_FILES, REQUESTS
from pbem.referee.declared import MOST_LISTED, declared
from pbem.referee.notices import say
from pbem.referee.stored import StoredGame
from pbem.reports import luck
from pbem.reports.explanation import explain
from pbem.reports.page import board, replay

BOARD, REPLAY = "board.html", "replay.html"
_CHANGES = "changes.txt"
_FILES = {"export": "log.jsonl", "tables": "tables.xlsx", "board": BOARD, "replay": REPLAY}
DOUBT = re.compile(r'Line ([0-9]+), ".*": (?:would not be|as things stand)')


class Reply(NamedTuple):
    report: int  # the number of the sender's new report; 0 if nothing changed
    text: str  # warnings, and the answers to its requests
    files: tuple[str, ...] = ()  # the names of the files that go with them by mail


def reply(game: StoredGame, decision: Decision) -> Reply:
    side, queries = decision.sender, decision.queries
    files = [f"roll-{query.about}.pdf" for query in queries if query.word == "audit"]
    files += [_FILES[query.word] for query in queries if query.word in _FILES]
    parts = []
    for query in queries:
        if query.word == "show":
            parts.append(_shown(game, side, query.about, files))
        else:
            parts.append(_answer(game, side, query).strip("\n"))
    report = len(game.match.ledger.reports[side]) if side in decision.reported else 0
    return Reply(report, "\n\n".join(filter(None, parts)), tuple(files))


def file(game: StoredGame, side: str, name: str) -> bytes:
    """A file that a reply has named. It is made when its letter is sent."""
    if name == _FILES["export"]:
        return exports.write(game, side)
    if name in (BOARD, REPLAY):
        page = board.page if name == BOARD else replay.page
        return page(game.papers, side).encode()
    if name == _CHANGES:
        return "".join(f"{line}\n" for line in declared(game.match.created)).encode()
    if name == _FILES["tables"]:
        rulings = game.match.ledger.rulings.values()
        return components.tables_in_use(reduce(amended, rulings, game.match.created))
    if not name.startswith("roll-"):
        return game.papers.file(name, side)
    return explain(game.papers, int(name.removeprefix("roll-").removesuffix(".pdf")), side).pdf()


def pages(game: StoredGame, side: str, report: int) -> list[str]:
    """Those that go with a side's report unasked. They show the present, so only the latest."""
    if report < len(game.match.ledger.reports[side]):
        return []
    if game.match.over:
        return [REPLAY]
    return [BOARD] if game.papers.preference("board", side) == "always" else []


def letters(game: StoredGame, decision: Decision, reply: Reply) -> list[Letter]:
    """A report for each side that is due one, and then the notices."""
    cover = say(game.host, *decision.cover) if decision.cover else ""
    reports = [
        Letter(game.name, side, len(game.match.ledger.reports[side]), cover)
        for side in game.match.created.sides
        if side in decision.reported
    ]
    reports = [
        replace(each, text=reply.text, files=reply.files) if each.side == decision.sender else each
        for each in reports
    ]
    if (
        any(each.report == 1 for each in reports)
        and len(declared(game.match.created)) > MOST_LISTED
    ):
        reports = [replace(each, files=(_CHANGES,)) for each in reports]
    return [*reports, *(_worded(game, notice) for notice in decision.notices)]


def deadlines(game: StoredGame, viewer: str = HOST) -> str:
    """The game's terms and deadlines, in the viewer's time."""
    table = game.timetable()
    due = {
        side: table.shown(times.late, side if viewer == HOST else viewer)
        for side in table.clocks
        if (times := table.times(side))
    }
    return say(game.host, "deadlines", table, due, game.papers.outline.sides)


def _worded(game: StoredGame, notice: Notice) -> Letter:
    if notice.macro:
        return replace(notice.letter, text=say(game.host, notice.macro, *notice.values))
    said = map(game.papers.narrator.say, notice.events)
    disputed = dict.fromkeys(event.roll for event in notice.events if isinstance(event, Disputed))
    rolls = [explain(game.papers, number).text() for number in islice(disputed, MOST_FILES)]
    text = "\n".join(line.removeprefix("! ") for line in said)
    return replace(notice.letter, text="\n\n".join([text, *rolls]))


def _shown(game: StoredGame, side: str, thing: str, files: list[str]) -> str:
    """Adds to the files. A look-up that fails holds up no order."""
    try:
        text, name = game.papers.show(side, thing)
    except (Refused, OrderError) as error:
        return f"`show {thing[:40]}`: {error}."
    if name and name not in files and len(files) >= MOST_FILES:
        text += f"One message can ask for {MOST_FILES} files; ask for {name} in another."
    elif name:
        files += [] if name in files else [name]
        text += f"{game.name}-{name} is attached."
    return text.strip("\n")


def _answer(game: StoredGame, side: str, query: Query) -> str:
    match query:
        case "warnings", (orders, readings):
            read = (
                game.papers.render("paraphrases.txt", orders=orders) if orders.paraphrases else ""
            )
            return read + without_past_doubts(_warnings(readings), game, side)
        case "check", (orders, readings):
            return game.papers.check(side, orders, readings)
        case "remark", str(text):
            return text
        case "status", _:
            return game.papers.status_text(side)
        case "pending", _:
            return game.papers.pending(side)
        case "help", _:
            return game.papers.help([(each.form, each.does) for each in REQUESTS.values()])
        case "resend", _:
            return game.papers.report(side)
        case "odds", odds:
            return game.papers.render("odds.txt", odds=odds)
        case "audit", number:
            return explain(game.papers, number, side).text()
        case "luck", _:
            return luck.report(game.papers)
        case "export", _:
            return game.papers.render("export.txt")
        case "tables" | "board" | "replay" as word, _:
            return say(game.host, word)
        case "deadline", _:
            return deadlines(game, side)
    return say(game.host, query.about)


def _warnings(readings: Sequence[Reading]) -> str:
    return "\n".join(
        f'Line {reading.number}, "{reading.text}": {warning}.'
        for reading in readings
        for warning in reading.warnings
        if not warning.startswith("not tried")
    )


def without_past_doubts(text: str, game: StoredGame, side: str) -> str:
    """A doubt about a line is worth telling only while the line is still to be carried out."""
    waiting = {line.number for line in game.match.ledger.plan(side).lines}
    doubts = ((line, DOUBT.match(line)) for line in text.split("\n"))
    return "\n".join(line for line, doubt in doubts if not doubt or int(doubt[1]) in waiting)
