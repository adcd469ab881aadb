"""The files that came with a player's reports must be those whose hashes are in the log."""

from collections.abc import Iterator, Sequence

from pbem.core import events as e
from pbem.referee.audit import chain
from pbem.referee.audit.exports import Copy
from pbem.referee.audit.mail import Mail, Received
from pbem.referee.audit.verdict import Fault, Verdict
from pbem.referee.files import attached


def check_files(copy: Copy, events: Sequence[e.Event], mail: Mail, verdict: Verdict) -> None:
    """A file that is in none of the mail may have come under another name, with other contents."""
    reports = [each for each in mail.received if chain.bears(copy, each.seal)]
    names: dict[str, set[str]] = {}  # in the mail, by hash
    for report in mail.received:
        for name, digest in report.files.items():
            names.setdefault(digest, set()).add(name)
    for report in reports:
        start, files = _files_up_to(events, report.seal.length, report.side)
        for name, sent in files.items():
            if report.files.get(name, sent.sha256) != sent.sha256:
                raise Fault(start, f"the {name} that you were sent is another file")
    for side, end in _ends(events, reports):
        start, files = _files_up_to(events, end, side)
        for name, sent in files.items():
            if sent.sha256 not in names:
                why = f"your mail lacks the {name} that was sent here, so use no file in its place"
                verdict.leave_unchecked("orders", start, f"{why}; ask for its report with `resend`")
            elif name not in names[sent.sha256]:
                true = min(names[sent.sha256])
                verdict.remarks.append((start, f"the true {name} is named {true} in your mail"))


def _ends(events: Sequence[e.Event], reports: Sequence[Received]) -> Iterator[tuple[str, int]]:
    """Each adjudication from a side's first report to its last, as one report can tell of two."""
    for side in sorted({each.side for each in reports}):
        sealed = [each.seal.length for each in reports if each.side == side]
        for number, event in enumerate(events, 1):
            if isinstance(event, e.Adjudicated) and min(sealed) <= number <= max(sealed):
                yield side, number


def _files_up_to(
    events: Sequence[e.Event], end: int, side: str
) -> tuple[int, dict[str, e.FileSent]]:
    """Where the adjudication that ends there begins, and the files that it sends to the side."""
    start = end = min(end, len(events))
    while start > 1 and not isinstance(events[start - 2], e.Adjudicated):
        start -= 1
    return start, attached(events[start - 1 : end], side)
