"""A player's saved mail, as evidence for `verify`: `.eml` files, folders of them, or an mbox."""

import mailbox
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from hashlib import sha256
from pathlib import Path

from pbem.core.errors import Refused
from pbem.core.words import Words
from pbem.mail.reading import sent
from pbem.mail.reading.attachments import NO_BLOCK, enclosures
from pbem.mail.reading.incoming import Incoming
from pbem.mail.reading.parts import LARGEST
from pbem.mail.reading.unusable import Unusable
from pbem.mail.reply_keys import ReplyKey, scrub
from pbem.referee import seals
from pbem.referee.audit.mail import Mail, Received, Sent
from pbem.referee.decide.requests import QUESTIONS


def read(paths: Iterable[Path], game: str) -> Mail:
    """Mail about anything but this game is passed over. Raises `Refused` if that is all of it."""
    found, answered, replies = Mail(), set[str](), {}
    for mail in map(Incoming, _messages(paths)):
        keys = [key for key in mail.reply_keys() if key.game == game]
        if keys and mail.own:
            answered.add(mail.field("In-Reply-To").strip())
            found.received += _report(mail, keys)
        elif keys:
            replies[mail.id or mail.fingerprint] = mail, keys
    for mail, keys in replies.values():
        with suppress(Unusable):
            found.sent.append(_sent(mail, keys, mail.id in answered))
    if not (found.received or found.sent):
        raise Refused(f"that mail holds no report or orders of {game}; save them as .eml or mbox")
    return found


def _messages(paths: Iterable[Path]) -> Iterator[bytes]:
    for path in paths:
        for file in filter(Path.is_file, sorted(path.rglob("*")) if path.is_dir() else [path]):
            with file.open("rb") as opened:
                start = opened.read(LARGEST)
            if not start.startswith(b"From "):
                yield start
                continue
            with closing(mailbox.mbox(file, create=False)) as box:
                yield from map(box.get_bytes, box.iterkeys())


def _report(mail: Incoming, keys: list[ReplyKey]) -> list[Received]:
    """Only the seal at its foot is the host's own. Anyone can write one into press."""
    with suppress(Unusable):
        if found := seals.at_foot(mail.text):
            files = {each.name: sha256(each.data).hexdigest() for each in mail.body.attachments}
            return [Received(keys[0].side, max(key.report for key in keys), found, files)]
    return []


def _sent(mail: Incoming, keys: list[ReplyKey], answered: bool) -> Sent:
    try:
        block = sent.order_lines(mail)
    except Unusable as fault:
        if fault.fault not in NO_BLOCK or not mail.body.attachments:
            raise
        block = []
    firsts = {Words(line.partition("#")[0]).peek() for line in block} - {""}
    when = f"of {mail.date:%Y-%m-%d %H:%M}" if mail.date else mail.id
    return Sent(
        name=f"your mail {when} in reply to report {keys[0].report}",
        message_id=mail.id if scrub(mail.id) == mail.id else "",
        side=keys[0].side,
        report=keys[0].report,
        says=partial(_says, mail, keys[0], block),
        gives_word="word" in firsts,
        only_asks="check" in firsts or firsts <= QUESTIONS,
        answered=answered,
    )


def _says(mail: Incoming, key: ReplyKey, block: list[str], text: str) -> bool:
    """The host adds lines for the mail's files and covering note after those of its block."""
    for table in (True, False):
        added = "\n".join(enclosures(mail, key.game, key.token, block, table).lines)
        if added and text.endswith(added):
            text = text.removesuffix(added)
            break
    return sent.says(mail, text) if block else not text.strip()
