"""Everything that can be shown of one game: the one exit for all output."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import structs, to_builtins
from msgspec.structs import replace

from pbem.core.errors import Refused
from pbem.core.events import Adjudicated, Arranged, Event
from pbem.core.hexes import Hex, label
from pbem.core.log.chain import Record
from pbem.core.log.match import Match
from pbem.core.orders.order_set import OrderSet
from pbem.core.play.rehearsal import Reading
from pbem.core.play.what_if import what_if
from pbem.core.views import HexBoard, Roster
from pbem.reports.lookup import Box, fold
from pbem.reports.narration import Narrator
from pbem.reports.printable import printable
from pbem.reports.report import Outlook, Report, build, still_to_come
from pbem.reports.templates import environment

AID = "play-aid.pdf"
LONGEST_TABLE = 150  # rows; a longer one is shown as a file


class Shown(NamedTuple):
    text: str
    file: str = ""  # the name of one that goes with it


class Papers:
    """A `side` of None is the public view. `at` is an event number; None is now."""

    def __init__(
        self,
        match: Match[Any],
        home: Path | None = None,
        stand_ins: Callable[[], Sequence[object]] = tuple,
        seal: Callable[[int], str] = lambda length: "",
        notices: Callable[[], Sequence[str]] = tuple,  # what a first report says of the game
        records: Callable[[], Sequence[Record]] = tuple,  # the events as they are stored
    ) -> None:
        self.match, self.home, self.stand_ins, self.seal = match, home, stand_ins, seal
        self.notices, self.records = notices, records
        self.outline = match.game.outline(match.created.scenario_text)

    @cached_property
    def narrator(self) -> Narrator:
        game = self.match.game
        return Narrator(environment(self.home, game.title, game.folder), game, self.outline.sides)

    def render(self, template: str, **values: Any) -> str:
        match = self.match
        common = {"created": match.created, "game": match.game, "outline": self.outline}
        page = environment(self.home, match.game.title, match.game.folder).get_template(template)
        # Worked out only if the page lists them, as it takes all the rules to know them.
        common["choices"] = lambda: {
            k: q for k, q in match.game.language.choices.items() if not q.lacks(match.state)
        }
        return printable(page.render(sides=self.outline.sides, **common, **values))

    def status(self, side: str | None = None, at: int | None = None) -> dict[str, Any]:
        match = self.match.at(at)
        position, ending = match.position, match.ledger.ending
        status = {
            "game": match.created.game,
            "scenario": match.created.scenario,
            "practice": match.created.practice,
            "turn": position.turn,
            "phase": position.phase,
            "over": match.over,
            "result": ending.result if ending else None,
            "winner": ending.winner if ending else None,
            "waiting_for": [] if ending else list(match.ledger.waiting),
            "events": len(match.events),
            "rolls": match.ledger.rolls,
            "units": to_builtins(position.units),
        }
        if position.leaders:
            status["leaders"] = to_builtins(position.leaders)
        if side:
            plan = still_to_come(match, match.side(side))
            status |= {"pending": [line.text for line in plan.lines], "standing": plan.standing}
        return status

    def status_text(self, side: str | None = None, at: int | None = None) -> str:
        match = self.match.at(at)
        outlook = Outlook(match, side and match.side(side), match.position)
        return self.render("status.txt", outlook=outlook)

    def pending(self, side: str) -> str:
        return self.render("pending.txt", plan=still_to_come(self.match, side), full=True)

    def help(self, requests: Sequence[tuple[str, str]]) -> str:
        language, state = self.match.game.language, self.match.state
        verbs = [
            replace(v, forms=language.forms(name, state)) for name, v in language.verbs.items()
        ]
        return self.render("help.txt", verbs=[v for v in verbs if v.forms], requests=requests)

    def numbered(self, side: str, number: int | None = None, first: int = 0) -> Report:
        """The side's nth report, or its latest. It takes in any earlier ones from the `first`."""
        side = self.match.side(side)
        ends = self.match.ledger.reports[side]
        number = len(ends) if number is None else number
        if not 1 <= number <= len(ends):
            raise Refused(f"no report {number}; this side has had {len(ends)}")
        return build(self.match.at(ends[number - 1]), side, first or number, self.narrator)

    def sample(self, side: str, number: int) -> list[str]:
        """The block of orders in the side's nth report."""
        then = self.match.at(self.match.ledger.reports[side][number - 1])
        return Outlook(then, side, then.position).template

    def report(self, side: str, number: int | None = None, html: bool = False) -> str:
        return self._alone(self.numbered(side, number), html)

    def turn_report(self, side: str, turn: int, html: bool = False) -> str:
        """A whole turn in one report: from the side's last one before it to its first after."""
        side = self.match.side(side)
        if not 1 <= turn <= self.match.turn:
            raise Refused(f"no turn {turn}; the game has reached turn {self.match.turn}")
        ends = self.match.ledger.reports[side]
        marks = [self.match.events[end - 1] for end in ends]
        turns = [mark.turn for mark in marks if isinstance(mark, Adjudicated)]
        first = min(sum(reached < turn for reached in turns) + 1, len(ends))
        last = min(sum(reached <= turn for reached in turns) + 1, len(ends))
        return self._alone(self.numbered(side, last, first), html)

    def page(
        self,
        report: Report,
        html: bool = False,
        remarks: str = "",
        map_url: str = "",
        due: str = "",
        mailed: bool = False,
    ) -> str:
        """`due` tells the deadline. A report that is `mailed` has its `enclosures` beside it."""
        first = report.after == 0
        return self.render(
            "report.html" if html else "report.txt",
            report=report,
            stand_ins=self.stand_ins() if first else (),
            notices=self.notices() if first else (),
            answers=remarks,
            due=due,
            remarks="\n\n".join(filter(None, (remarks, due))),
            map_url=map_url,
            mailed=mailed,
            seal=self.seal(len(report.outlook.match.events)),
        )

    def _alone(self, report: Report, html: bool) -> str:
        """Outside a mail, a page holds its own map."""
        if not html or self.match.created.free:
            return self.page(report, html)
        picture = self.map(len(report.outlook.match.events), after=report.after)
        return self.page(
            report, html, map_url=f"data:image/png;base64,{b64encode(picture).decode()}"
        )

    def log(self, side: str | None = None) -> str:
        match = self.match
        entries = self.narrator.tell(match.visible(side and match.side(side)), "log_")
        return self.render("log.txt", entries=entries, void=match.void)

    def check(self, side: str, orders: OrderSet, readings: Sequence[Reading]) -> str:
        return self.render("check.txt", orders=orders, readings=readings, say=self.narrator.say)

    def odds(self, side: str, question: str) -> str:
        """Raises `OrderError`."""
        odds = what_if(self.match, self.match.side(side), question)
        return self.render("odds.txt", odds=odds)

    def show(self, side: str | None, thing: str) -> Shown:
        """Look something up. Raises `Refused` if there is no such thing."""
        match, box = self.match, Box(self.match)
        side, thing = side and match.side(side), " ".join(thing.replace(",", " ").split())
        match thing.casefold().split():
            case []:
                hexes = bool(self._hexes())
                return Shown(self.render("show.txt", listings=(), tables=box.tables, hexes=hexes))
            case ["report", number] if number.isascii() and number.isdigit() and len(number) < 9:
                if not side:
                    raise Refused("A report is for one side; add --as SIDE")
                return Shown(self.report(side, int(number)))
            case ["roster" | "log", *whose] | [*whose, "roster"] if len(whose) < 2:
                owner = match.side(whose[0]) if whose else side or match.created.sides[0]
                return Shown("", f"{owner}-roster.pdf")
            case ["charts"] | ["play", "aid"] | ["aid"] if box.play_aid():
                return Shown(self.render("show.txt", listings=box.play_aid()), AID)
            case ["map"] if not match.created.free:
                return Shown("", "map.pdf")
            case ["map", *_] if self._hexes():
                return Shown("", f"map-{self._place(thing.partition(' ')[2])}.png")
        if (table := box.table_named(thing)) and box.tables[table].count("\n") > LONGEST_TABLE:
            return Shown("", f"{table}.csv")
        text = self.render("show.txt", listings=box.find(thing))
        hex = thing.zfill(4)
        return Shown(text, f"map-{hex}.png" if hex.isdigit() and hex in self._hexes() else "")

    def file(self, name: str, side: str | None) -> bytes:
        """One that `show` has named, on the paper of the side that asked."""
        if name.endswith(".csv"):
            return Box(self.match).tables[name.removesuffix(".csv")].encode("utf-8-sig")
        if name.endswith("-roster.pdf"):
            return self.roster(name.removesuffix("-roster.pdf"), paper=self.paper(side))
        if name == AID:
            return self.play_aid(side)
        if name == "map.pdf":
            return self.map(png=False)
        return self.map(around=self._hexes()[name.removeprefix("map-").removesuffix(".png")])

    def enclosures(self, report: Report, afresh: bool = False) -> dict[str, bytes]:
        """The files that go with a mailed report. A new player gets them all, `afresh`."""
        then, side, game = report.outlook.match, report.outlook.side, self.match.created.game
        end, files = len(then.events), dict[str, bytes]()
        assert side
        before = None if afresh else report.before
        if _has_new_roster(then, before, side):
            files[f"{game}-{side}-roster-{report.number}.pdf"] = self.roster(side, end)
        if not before and any(then.game.charts(then.state)):
            files[f"{game}-{AID}"] = self.play_aid(side)
        if report.outlook.listed is not None and not report.brief:
            whole = structs.replace(report.outlook, listed=None)
            files["position.txt"] = self.render("status.txt", outlook=whole).encode()
        if afresh:
            files["story.txt"] = self.page(self.numbered(side, report.number, 1)).encode()
        elif report.short_story != report.story:
            files["story.txt"] = self.page(report).encode()
        return files

    def paper(self, side: str | None) -> str:
        """The size that the side's player has asked for."""
        return self.preference("paper", side) or "a4"

    def preference(self, what: str, side: str | None) -> str:
        asked = (ev for ev in reversed(self.match.events) if type(ev) is Arranged)
        return next((ev.value for ev in asked if (ev.what, ev.side) == (what, side)), "")

    def roster(self, side: str, at: int | None = None, paper: str | None = None) -> bytes:
        match, side = self.match.at(at), self.match.side(side)
        view = match.game.roster(match.state, side)
        return self._printed(view, paper or self.paper(side))

    def play_aid(self, side: str | None) -> bytes:
        """The charts in use, as a PDF."""
        charts = tuple(Box(self.match).play_aid())
        view = Roster(f"{self.match.game.name} play aid", self.outline.title, (), charts)
        return self._printed(view, self.paper(side))

    def map(
        self,
        at: int | None = None,
        png: bool = True,
        after: int | None = None,
        around: Hex | None = None,
    ) -> bytes:
        """Close-ups as PNG or the whole board as PDF, with the moves `after` an event."""
        from pbem.reports import pictures  # ReportLab is slow to load.

        match = self.match.at(at)
        if match.created.free:
            raise Refused(
                f"{match.created.game} is played on your own table, so pbem has no map of it"
            )
        board = match.game.board(match.state, _latest(match, after))
        return pictures.draw(replace(board, title=self._caption(board.title)), png, around)

    def _printed(self, view: Roster, paper: str) -> bytes:
        from pbem.reports import roster  # ReportLab is slow to load.

        return roster.pdf(replace(view, subtitle=self._caption(view.subtitle)), paper)

    def _hexes(self) -> dict[str, Hex]:
        """The board's, by their printed numbers."""
        if self.match.created.free:
            return {}
        board = self.match.game.board(self.match.state, [])
        return {label(hex): hex for hex in board.terrain} if isinstance(board, HexBoard) else {}

    def _place(self, name: str) -> str:
        """The number of a hex, or of the hex of a unit or base."""
        board = self.match.game.board(self.match.state, [])
        assert isinstance(board, HexBoard)
        named = {fold(each.name): label(each.hex) for each in board.places}
        named |= {fold(each.name): label(each.hex) for each in board.counters}
        if (hex := named.get(fold(name), name.zfill(4))) not in self._hexes():
            raise Refused(f"There is no hex, unit or base {name[:40]!r} on the map")
        return hex

    def _caption(self, text: str) -> str:
        created = self.match.created
        return f"{created.game}{' (practice)' if created.practice else ''}: {text}"


def _has_new_roster(now: Match[Any], before: Match[Any] | None, side: str) -> bool:
    new = now.game.roster(now.state, side)
    if not (new.in_use and (new.sections or new.listings)):
        return False
    old = before and before.game.roster(before.state, side)
    return not old or (old.sections, old.listings) != (new.sections, new.listings)


def _latest(match: Match[Any], after: int | None) -> list[Event]:
    if after is None:  # since the side that has waited longest last heard
        after = min(([0, 0, *ends][-2] for ends in match.ledger.reports.values()), default=0)
    return [event for number, event in match.visible(None, after) if number not in match.void]
