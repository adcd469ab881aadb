"""A whole game between built-in players, who read their mail and press Reply."""

import base64
import email
import email.policy
from email.message import EmailMessage
from pathlib import Path
from typing import NamedTuple

from pbem.core.errors import Refused
from pbem.mail.replies.dispatch import handle
from pbem.mail.sending import outbox
from pbem.mail.sending.mime import MAP
from pbem.mail.settings import Settings
from pbem.progress import meter
from pbem.referee.host import Host
from pbem.referee.session import Session

GAME = "demo"
SCENARIO, OPTIONS = "sixth-fleet/4", ("logistics",)


class Demo(NamedTuple):
    session: Session
    received: int
    sent: int
    files: dict[str, Path]  # what each is


def play(host: Host, seed: int) -> Demo:
    settings, folder = Settings(), host.home / "outbox"
    players = {side: f"{side}@demo.invalid" for side in ("us", "soviet")}
    session = host.new(GAME, SCENARIO, players, options=OPTIONS, seed=seed, supersede=True)
    for old in folder.glob("*.eml"):
        if old.stem.partition("-")[2] in ("demo-us", "demo-soviet"):
            old.unlink()
    received, sent = 0, outbox.send(host, settings, GAME)
    with meter("Order mails", None) as reach:
        while side := next(iter(session.match.ledger.waiting), None):
            received += 1
            report = max(folder.glob(f"*-{GAME}-{side}.eml")).read_bytes()
            message = reply_to(report, f"orders\n{session.suggest(side)}\nend")
            message["Message-ID"] = f"<{seed}.{received}@demo.invalid>"
            if (outcome := handle(host, settings, message.as_bytes())) != "accepted":
                raise Refused(f"the demo stopped at message {received} ({outcome}); see {folder}")
            sent += outbox.send(host, settings, GAME)
            reach(received)
    return Demo(session, received, sent, _keepsakes(session, host.home / GAME))


def reply_to(raw: bytes, text: str) -> EmailMessage:
    """What a mail program makes when Reply is pressed and this text is typed."""
    original = email.message_from_bytes(raw, policy=email.policy.default)
    body = original.get_body(("plain",))
    assert body is not None
    quote = "".join(f"> {line}\n" for line in body.get_content().splitlines())
    reply = EmailMessage(email.policy.SMTPUTF8.clone(max_line_length=998))
    reply["From"], reply["To"] = original["To"].addresses[0], original["From"]
    reply["Subject"] = f"Re: {original['Subject']}"
    reply["In-Reply-To"] = original["Message-ID"]
    reply["References"] = f"{original['References'] or ''} {original['Message-ID']}".strip()
    reply.set_content(f"{text}\n\nOn {original['Date']}, pbem wrote:\n{quote}")
    return reply


def _keepsakes(session: Session, folder: Path) -> dict[str, Path]:
    """The US report with the most dice in it, as it was mailed, and the final papers."""
    mails = sorted((folder.parent / "outbox").glob(f"*-{GAME}-us.eml"))
    best = max(mails, key=lambda file: file.read_bytes().count(b"Roll "))
    message = email.message_from_bytes(best.read_bytes(), policy=email.policy.default)
    parts = {part.get_content_type(): part for part in message.walk()}
    picture = parts["image/png"].get_content()
    inline = f"data:image/png;base64,{base64.b64encode(picture).decode()}"
    page = parts["text/html"].get_content().replace(f"cid:{MAP}", inline)
    folder.mkdir(exist_ok=True)
    files = {
        "A turn report": (folder / "report.html", page.encode()),
        "Its map": (folder / "map.png", picture),
        "The final US roster": (folder / "roster.pdf", session.papers.roster("us")),
    }
    for path, data in files.values():
        path.write_bytes(data)
    return {what: path for what, (path, _) in files.items()}
