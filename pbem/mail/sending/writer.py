"""What a letter from the outbox says, written from the log."""

import re
from email.utils import format_datetime
from html import escape

from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.log.letter import HOST, Letter
from pbem.mail.reading.blocks import SAMPLE
from pbem.mail.reading.incoming import OWN_HEADER
from pbem.mail.reading.quotes import FOOT, TOP
from pbem.mail.reply_keys import ReplyKey, issue
from pbem.mail.sending import mime
from pbem.mail.sending.mime import MAP, Content
from pbem.referee import answers, files
from pbem.referee.club import letters as club
from pbem.referee.host import Host
from pbem.referee.keys import Seat
from pbem.referee.notices import say, to_host
from pbem.referee.schedule import timers
from pbem.referee.schedule.observers import bulletins
from pbem.referee.session import Session
from pbem.reports.report import Outlook
from pbem.reports.templates import environment

# Gmail hides what follows about 102 kB of HTML. A page that may come to that once it is encoded
# has at its top too what the player must keep.
UNCLIPPED = 80_000  # bytes

_MARGIN = (
    '<div style="max-width:680px;margin:0 auto;padding:6px 12px;word-break:break-all;'
    'font:11px Helvetica,Arial,sans-serif">{}</div>'
)


class Writer:
    """Keeps the last map it drew, as both sides' reports show the same one."""

    def __init__(self, host: Host, sender: str) -> None:
        self.host, self.sender = host, sender
        self.drawn: tuple[tuple[object, ...], bytes] = (), b""

    def message(self, letter: Letter, seat: Seat) -> bytes:
        content = self._content(letter)
        names = list(letter.files)
        if letter.report and letter.side in (session := self.host.open(letter.game)).keys.seats:
            first = letter.first or letter.report
            content.files |= files.passed_on(session, letter.side, first, letter.report)
            names += answers.pages(session, letter.side, letter.report)
        for name in dict.fromkeys(names):
            data = answers.file(self.host.open(letter.game), letter.side, name)
            content.files[f"{letter.game}-{name}"] = data
        report = letter.report or letter.current
        key = issue(self.host, letter.game, letter.side, report, seat)
        domain = self.sender.rpartition("@")[2]
        root = f"<{issue(self.host, letter.game, letter.side, 1, seat)}@{domain}>"  # of the thread
        opens = letter.report == 1 and not letter.topic
        headers = {
            "From": f"pbem <{self.sender}>",
            "To": letter.to or seat.address,
            "Subject": f"[{letter.game or 'pbem'}] {content.subject}",
            "Date": format_datetime(self.host.clock()),
            "Message-ID": f"<{letter.key}.{letter.game or 'pbem'}@{domain}>",
            OWN_HEADER: letter.game or "host",
            "Auto-Submitted": "auto-replied" if letter.answers else "auto-generated",
            "X-Auto-Response-Suppress": "OOF, AutoReply",
        }
        if not letter.to:
            headers["Subject"] += f" ({key})"
            headers["Message-ID"] = root if opens else f"<{key}.{letter.key}@{domain}>"
            if letter.game and not opens:
                headers["In-Reply-To"] = letter.answers or root
                headers["References"] = f"{root} {letter.answers}".strip()
            _frame(content, key, f"{letter.game or 'pbem'}: {TOP}")
        return mime.message(headers, content)

    def _content(self, letter: Letter) -> Content:
        if not letter.report:
            summary = self.host.store.summary(letter.game)
            turn = f"Turn {summary.turn}: " if summary else ""
            text = f"{self._current_text(letter)}\n\n{self._help(letter)}".strip() + "\n"
            return Content(turn + letter.topic, text, self._page(text))
        session = self.host.open(letter.game)
        if letter.side in session.keys.observers:
            return self._bulletin(session, letter)
        return self._report(session, letter)

    def _help(self, letter: Letter) -> str:
        """The host and the members are reminded in each letter of what they can write."""
        if letter.game or letter.to:
            return ""
        return say(self.host, "host_help") if letter.side == HOST else club.say(self.host, "help")

    def _current_text(self, letter: Letter) -> str:
        """The times in a reminder or a late notice move on while it waits."""
        if not (letter.since and letter.game and letter.topic in timers.STAGES):
            return letter.text
        session = self.host.open(letter.game)
        current = letter.current == len(session.match.ledger.reports[letter.side])
        return (current and timers.notice(session, letter.side, letter.topic)) or letter.text

    def _report(self, session: Session, letter: Letter) -> Content:
        papers, side = session.papers, letter.side
        report = papers.numbered(side, letter.report, letter.first)
        then, position = report.outlook.match, report.outlook.position
        if report.outlook.template:
            report.outlook.template = [SAMPLE, *report.outlook.template]
        end, news = len(then.events), then.events[report.after :]
        newcomer = any(
            isinstance(ev, e.Arranged) and (ev.what, ev.side) == ("replace", side) for ev in news
        )
        notes = [letter.text, say(self.host, "welcome") if newcomer else ""]
        remarks, due = "\n\n".join(filter(None, notes)), _due(session, letter)
        state = "game over" if then.over else "your orders are due" * report.outlook.owed
        title = ", ".join(filter(None, [f"report {report.number}", letter.topic, state]))
        practice = " (practice)" * then.created.practice
        picture = self._map(session, end, report.after if letter.first else None)
        return Content(
            f"Turn {position.turn}, {position.phase}: {title}{practice}",
            papers.page(report, remarks=remarks, due=due, mailed=True),
            papers.page(report, True, remarks, f"cid:{MAP}" if picture else "", due, mailed=True),
            picture,
            papers.enclosures(report, afresh=newcomer),
        )

    def _bulletin(self, session: Session, letter: Letter) -> Content:
        """An observer's letter names the event that it ends on."""
        papers, then = session.papers, session.match.at(letter.report)
        after = max((end for end in bulletins(session) if end < letter.report), default=0)
        position = then.position
        text = papers.render(
            "mail/bulletin.txt",
            outlook=Outlook(then, None, position),
            entries=papers.narrator.tell(then.visible(None, after)),
            remarks=f"{letter.text}\n\n{say(self.host, 'watching')}".strip(),
        )
        subject = f"Turn {position.turn}, {position.phase}: for observers"
        picture = self._map(session, letter.report, after)
        return Content(subject, text, self._page(text, f"cid:{MAP}" * bool(picture)), picture)

    def _map(self, session: Session, end: int, after: int | None = None) -> bytes:
        if session.match.created.free:
            return b""
        if self.drawn[0] != (view := (session.stream, end, after)):
            self.drawn = view, session.papers.map(end, after=after)
        return self.drawn[1]

    def _page(self, text: str, map_url: str = "") -> str:
        template = environment(self.host.home).get_template("mail/letter.html")
        return template.render(text=text, map_url=map_url)


def _due(session: Session, letter: Letter) -> str:
    if letter.report < len(session.match.ledger.reports[letter.side]):
        return ""
    table = session.timetable()
    if not (times := table.times(letter.side)):
        return ""
    return say(
        session.host, "due", table.shown(times.late, letter.side), table.grace, table.silence
    )


def trial_message(host: Host, sender: str, to: str) -> bytes:
    """What `mail test` sends. Like any mail to an address that is not on file, it holds no key."""
    letter = replace(to_host("test", say(host, "trial", sender)), to=to)
    return Writer(host, sender).message(letter, Seat(to, ""))


def _frame(content: Content, key: ReplyKey, top: str) -> None:
    """Mark where pbem's words begin and end, for mail programs that quote with no `>`."""
    above, foot = [top], f"{FOOT} {key}"
    if len(content.html.encode()) > UNCLIPPED:
        ending = content.text.rstrip().rpartition("\n\n")[2]  # the dice keys and the seal
        above += ending.splitlines() if "Seal: " in ending else []
        above.append(f"Your private reply key: {key}")
    content.text = f"{top}\n\n{content.text}\n{foot}\n"
    body = re.search(r"<body[^>]*>", content.html)
    start = body.end() if body else 0
    inside, close, rest = content.html[start:].partition("</body>")
    content.html = f"{content.html[:start]}{_margin(above)}{inside}{_margin([foot])}{close}{rest}"


def _margin(lines: list[str]) -> str:
    return "".join(_MARGIN.format(escape(line)) for line in lines)
