"""The files that came with a player's reports must be those whose hashes are in the log."""

from collections.abc import Sequence

from pbem.core import events as e
from pbem.referee.audit import chain
from pbem.referee.audit.exports import Copy
from pbem.referee.audit.mail import Mail
from pbem.referee.audit.verdict import Fault, Verdict
from pbem.referee.files import attached


def check_files(copy: Copy, events: Sequence[e.Event], mail: Mail, verdict: Verdict) -> None:
    """A file that is in none of the mail may have come under another name, with other contents."""
    held = {digest for report in mail.received for digest in report.files.values()}
    lacking = set[tuple[int, int, str]]()
    for report in (each for each in mail.received if chain.bears(copy, each.seal)):
        start = end = min(report.seal.length, len(events))
        while start > 1 and not isinstance(events[start - 2], e.Adjudicated):
            start -= 1
        for name, sent in attached(events[start - 1 : end], report.side).items():
            if report.files.get(name, sent.sha256) != sent.sha256:
                raise Fault(start, f"the {name} that you were sent is another file")
            if sent.sha256 not in held:
                lacking.add((start, report.report, name))
    for start, number, name in lacking:
        why = f"your mail lacks the {name} of report {number}, so use no file in its place"
        verdict.leave_unchecked("orders", start, f"{why}; `resend {number}` asks for it")
