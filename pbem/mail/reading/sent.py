"""A player's own copy of a mail, read with no host at hand, to hold the log against."""

from pbem.mail.reading.blocks import block_in, orders_in, sole_question
from pbem.mail.reading.grammar import resend_number, tidied
from pbem.mail.reading.incoming import Incoming
from pbem.mail.reading.wrapping import joined, runs
from pbem.mail.reply_keys import scrub


def order_lines(mail: Incoming) -> list[str]:
    """The lines of its block, still broken wherever they were wrapped. Raises `Unusable`."""
    token = _token(mail)
    lines = sole_question(mail, token) or orders_in(mail, token)
    return [scrub(line, filter(None, [token])) for line in lines]


def says(mail: Incoming, text: str, numbered: bool = False) -> bool:
    """Whether the mail holds these orders, joined only where it may have been wrapped.

    If they are `numbered`, the empty lines must agree too. Raises `Unusable`.
    """
    token = _token(mail)
    if question := sole_question(mail, token):
        return question[0].split() == text.split()
    expected = [line.split() for line in reversed(f"{text}\n".splitlines())]
    expected = expected if numbered else [words for words in expected if words]
    for run in runs(*block_in(mail, token)):
        start = 0
        for end in range(1, len(run) + 1):
            line = scrub(tidied(joined(run[start:end])), filter(None, [token]))
            words = line.split() if resend_number(line) is None else []
            if expected and expected[-1] in (words, line.split()):
                expected.pop()
            elif words or numbered:
                continue
            start = end
        if start < len(run):
            return False
    return not expected


def _token(mail: Incoming) -> str:
    return next((key.token for key in mail.reply_keys()), "")
