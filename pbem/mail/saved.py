"""A player's saved mail, as evidence for `verify`: `.eml` files, folders of them, or an mbox."""

import mailbox
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from email.utils import getaddresses
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from pbem.core.errors import Refused
from pbem.core.orders.corrections import correction
from pbem.core.words import Words
from pbem.mail.reading import sent
from pbem.mail.reading.attachments import NO_BLOCK, enclosures
from pbem.mail.reading.grammar import resend_number
from pbem.mail.reading.incoming import Incoming
from pbem.mail.reading.parts import LARGEST
from pbem.mail.reading.quotes import marks
from pbem.mail.reading.unusable import Unusable
from pbem.mail.replies.exchange import LONGEST_SHOWN, MOST_SHOWN
from pbem.mail.reply_keys import ReplyKey, scrub
from pbem.referee import seals
from pbem.referee.audit.mail import Mail, Received, Sent
from pbem.referee.club.requests import are_for_the_club
from pbem.referee.decide.requests import QUESTIONS
from pbem.referee.seals import Seal
from pbem.referee.texts import plain

_HOST_KEY = re.compile(r"(?m)^Host key:\s*([0-9a-f]{64})")
_NUMBERED = re.compile(r"[\s>]*([0-9]{1,3})\|(.*)")


def read(paths: Iterable[Path], game: str) -> Mail:
    """Mail about anything but this game is passed over. Raises `Refused` if that is all of it."""
    found, letters, replies = Mail(), _Letters(), []
    for mail in map(Incoming, _messages(paths)):
        keys = _keys(mail, game)
        if mail.own and mail.id:
            letters.by_id.setdefault(mail.id, []).append(mail)
        if keys and mail.own:
            letters.add(mail, keys)
            found.received += _report(mail, keys)
            found.letters.add((keys[0].side, max(key.report for key in keys)))
        elif keys:
            replies.append((mail, keys[0]))
    # Two copies of a mail count once. Another mail under its Message-ID does not take its place.
    distinct: dict[tuple[str, str], Sent] = {}
    for mail, key in replies:
        if not letters.is_to_the_player(mail):
            with suppress(Unusable):
                block = _block(mail)
                same = mail.id or mail.fingerprint, "".join("".join(block).split())
                copy = _sent(mail, key, block, letters)
                if same not in distinct or not distinct[same].as_sure_as(copy):
                    distinct[same] = copy
                continue
        # The host's letter can make a reply unreadable, or steer it to another address.
        answered = letters.answered_by(mail)
        if (key.token or answered) and (_opens_block(mail) or sent.hides_orders(mail, answered)):
            found.unread[mail.id or mail.fingerprint] = _name(mail, key), letters.answers(mail)
    # A second mail under a Message-ID is refused, and the refusal cannot say which one it means.
    found.sent = [
        each._replace(refused=each.refused and not _has_twin(each, distinct.values()))
        for each in distinct.values()
    ]
    if not (found.received or found.sent):
        raise Refused(f"that mail holds no report or orders of {game}; save them as .eml or mbox")
    return found


def _has_twin(reply: Sent, replies: Iterable[Sent]) -> bool:
    others = (each for each in replies if each is not reply and each.as_sure_as(reply))
    return any(each.message_id == reply.message_id for each in others)


def _keys(mail: Incoming, game: str) -> list[ReplyKey]:
    """A host could spoil a report's key, to be free of its seal and to drop the reply unseen.

    So the game's name in the subject counts too, under a key that is of no side and no report.
    """
    keys = [key for key in mail.reply_keys() if key.game == game]
    if not keys and f"[{game}]" in mail.subject and (not mail.own or seals.at_foot(mail.text)):
        return [ReplyKey(game, "?", 0, "")]
    return keys


class _Letters(Struct):
    """What the host's mail tells about the replies."""

    players: set[str] = set()  # the addresses that it went to
    hosts: set[str] = set()  # those that a reply to it goes to
    answered: set[str] = set()
    by_id: dict[str, list[Incoming]] = {}  # of any game, as a key could be in its Message-ID alone
    keys: set[ReplyKey] = set()

    def add(self, mail: Incoming, keys: list[ReplyKey]) -> None:
        self.keys.update(keys)
        self.players |= _addresses(mail, "To")
        self.hosts |= _addresses(mail, "From") | _addresses(mail, "Reply-To")
        self.answered.add(mail.field("In-Reply-To"))

    def answers(self, reply: Incoming) -> bool:
        return bool(reply.id) and reply.id in self.answered

    def answered_by(self, reply: Incoming) -> list[Incoming]:
        return self.by_id.get(reply.field("In-Reply-To"), [])

    def seals_behind(self, reply: Incoming) -> set[Seal]:
        """The seal of the letter that is answered, if all under its Message-ID have that one."""
        found = {seals.at_foot(letter.text) for letter in self.answered_by(reply)}
        return set(filter(None, found)) if len(found) == 1 else set()

    def wrote(self, block: list[str], reply: Incoming) -> bool:
        """A letter that cannot be read could hold anything."""
        try:
            return any(sent.echoes(reply, block, letter) for letter in self.answered_by(reply))
        except Unusable:
            return True

    def listed(self, lines: list[str], reply: Incoming) -> bool:
        """Whether the letter that is answered numbers just these lines. Its quote can stand in."""
        try:
            bodies = [mail.body for mail in self.answered_by(reply) or [reply]]
        except Unusable:
            return False
        texts = [text.lines for body in bodies for text in (body.rich, body.plain) if text.lines]
        listings = (filter(None, map(_NUMBERED.fullmatch, text)) for text in texts)
        shown = {_gist((int(row[1]), row[2]) for row in rows) for rows in listings}
        return shown == {_gist(enumerate((line[:LONGEST_SHOWN] for line in lines), 1))}

    def has_another_key(self, key: ReplyKey) -> bool:
        reports = ((each.side, each.report) for each in self.keys)
        return key not in self.keys and (key.side, key.report) in reports

    def is_to_the_player(self, mail: Incoming) -> bool:
        """Then its block is not the player's, although it may lack the header of pbem's mail."""
        to_players = set() < _addresses(mail, "To") <= self.players - self.hosts
        return to_players and mail.sender not in self.players


def _gist(numbered: Iterable[tuple[int, str]]) -> frozenset[tuple[int, str]]:
    """What a refusal and the log both keep of some lines. A page turns backticks into bold type."""
    return frozenset(
        (number, text)
        for number, line in numbered
        if number <= MOST_SHOWN and resend_number(line) is None
        if (text := "".join(plain(line).replace("`", "").split()))
    )


def _addresses(mail: Incoming, field: str) -> set[str]:
    return {address.casefold() for _, address in getaddresses([mail.field(field)]) if address}


def _messages(paths: Iterable[Path]) -> Iterator[bytes]:
    for path in paths:
        for file in filter(Path.is_file, sorted(path.rglob("*")) if path.is_dir() else [path]):
            with file.open("rb") as opened:
                start = opened.read(LARGEST)
            # In one saved mail, a later line `From ` is its sender's text and begins no message.
            if file.suffix.casefold() == ".eml" or not start.startswith(b"From "):
                yield start
                continue
            with closing(mailbox.mbox(file, create=False)) as box:
                yield from map(box.get_bytes, box.iterkeys())


def _report(mail: Incoming, keys: list[ReplyKey]) -> list[Received]:
    """Only the seal at its foot is the host's own. Anyone can write one into press."""
    with suppress(Unusable):
        if found := seals.at_foot(mail.text):
            files = {each.name: sha256(each.data).hexdigest() for each in mail.body.attachments}
            report, named = max(key.report for key in keys), _HOST_KEY.search(mail.text)
            host_key = named[1] if named else ""
            return [Received(keys[0].side, report, found, files, host_key, mail.arrived)]
    return []


def _block(mail: Incoming) -> list[str]:
    """Files need no block. With no host at hand, a quoted sample looks like quoted orders."""
    try:
        return sent.order_lines(mail)
    except Unusable as fault:
        if fault.fault not in (*NO_BLOCK, "quoted") or not mail.body.attachments:
            raise
        return []


def _opens_block(mail: Incoming) -> bool:
    return any(marks(line, "orders") for line in mail.text.splitlines())


def _name(mail: Incoming, key: ReplyKey) -> str:
    when = f"of {mail.date:%Y-%m-%d %H:%M}" if mail.date else mail.id
    which = f"in reply to report {key.report}" if key.token else "with no reply key of this game"
    return f"your mail {when} {which}"


def _first_words(lines: list[str]) -> set[str]:
    return {Words(line.partition("#")[0]).peek() for line in lines} - {""}


def _sent(mail: Incoming, key: ReplyKey, block: list[str], letters: _Letters) -> Sent:
    def added(table: bool) -> str:
        return "\n".join(enclosures(mail, key.game, key.token, block, table).lines)

    firsts = _first_words(block)
    # Wrapped press can have a line that begins with `check`.
    is_check = "check" in firsts and "check" in _first_words(sent.line_starts(mail))
    asks = (firsts <= QUESTIONS or are_for_the_club(block)) and not added(True)
    hides_orders = not block and sent.hides_orders(mail, letters.answered_by(mail))
    answered = letters.answers(mail)
    return Sent(
        name=_name(mail, key),
        message_id=mail.id if scrub(mail.id) == mail.id else "",
        side=key.side,
        report=key.report,
        says=lambda text, exactly: sent.says(mail, text, exactly) if block else not text.strip(),
        added=added,
        only_asks=(is_check or asks) and not hides_orders,
        answered=answered,
        date=mail.date,
        refused=answered and "resend" not in firsts,
        seals={*seals.found_in(mail.text), *letters.seals_behind(mail)},
        delivered="Delivered-To" in mail.head,
        relayed="Return-Path" in mail.head,
        other_key=letters.has_another_key(key),
        checks="check" in firsts,
        corrects=any(correction(line) for line in [*filter(str.strip, block)][:1]),
        numbers=lambda text, exactly: bool(block) and sent.says(mail, text, exactly, numbered=True),
        saw=lambda lines: letters.listed(lines, mail),
        other_game=any(each.game != key.game for each in mail.reply_keys()),
        hides_orders=hides_orders,
        block=block,
        echo=bool(block) and letters.wrote(block, mail),
    )
