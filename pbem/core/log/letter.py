"""A letter is an intent to send mail. It commits with the events that it tells of."""

import os

import msgspec

HOST = "host"  # in place of a side


class Letter(msgspec.Struct, frozen=True, omit_defaults=True):
    """Mail to be sent. It is written out on delivery, from the log."""

    game: str  # empty for a letter to the host
    side: str  # or an observer's seat
    report: int = 0  # the side's nth report; 0 for none
    text: str = ""
    topic: str = ""  # for the subject; empty only on a report's first mailing
    current: int = 0  # the report that a reply to it answers, if it carries none
    answers: str = ""  # the Message-ID that it replies to
    to: str = ""  # an address that is not on file; such a letter carries no secret
    key: str = msgspec.field(default_factory=lambda: os.urandom(4).hex())  # for its Message-ID
    files: tuple[str, ...] = ()  # the names of files that its text promises
    failures: int = 0  # refusals that held for this letter, and not for all mail
    not_before: str = ""
    since: str = ""  # when it was first left waiting
    refusal: str = ""  # why it last failed
    delivered: tuple[str, ...] = ()  # those addresses of a shared seat that have it
    first: int = 0  # an earlier report, from which this one tells the story
