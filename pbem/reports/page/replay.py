"""The page that steps through a whole game.

It holds the log, from which the browser checks the chain, the seal and every die. A roll's words
are not among the steps: the page writes them from the log that it has checked.
"""

import zlib
from base64 import b64encode
from collections import defaultdict

import msgspec

from pbem.core.events import Secret
from pbem.core.log.chain import hidden
from pbem.reports.page import encoded, html
from pbem.reports.page.scene import common
from pbem.reports.page.steps import steps
from pbem.reports.papers import Papers

DETAIL = 6000  # units described in all, which bounds the time that a campaign takes


def page(papers: Papers, side: str | None = None) -> str:
    match = papers.match
    shown = steps(papers, side, DETAIL)
    # Like parts of the steps' patches stand together, because they then compress far better.
    parts: defaultdict[str, dict[int, object]] = defaultdict(dict)
    for number, step in enumerate(shown):
        for name, value in step.pop("patch").items():
            parts[name][number] = value
        step["entries"] = [entry for entry in step["entries"] if entry.style != "roll"]
    records = (
        hidden(record) if isinstance(event, Secret) else record
        for record, event in zip(papers.records(), match.events, strict=True)
    )
    log = {
        "events": [(record.topic, record.payload.decode()) for record in records],
        "seal": papers.seal(len(match.events)),
    }
    words = (
        encoded(common(papers) | {"steps": shown, "parts": parts}),
        msgspec.json.encode(log).decode(),
    )
    packed = [b64encode(zlib.compress(each.encode())).decode() for each in words]
    return html(papers.home, f"{match.created.game}: replay", {"packed": packed})
