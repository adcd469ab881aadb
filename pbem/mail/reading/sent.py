"""A player's own copy of a mail, read with no host at hand, to hold the log against."""

from collections.abc import Sequence
from contextlib import suppress

from pbem.mail.reading.blocks import block_in, every_block, is_sample, orders_in, sole_question
from pbem.mail.reading.grammar import resend_number, tidied
from pbem.mail.reading.incoming import Incoming
from pbem.mail.reading.quotes import letters, marks, quoted_lines
from pbem.mail.reading.unusable import Unusable
from pbem.mail.reading.wrapping import joined, runs
from pbem.mail.reply_keys import scrub


def order_lines(mail: Incoming) -> list[str]:
    """The lines of its block, still broken wherever they were wrapped. Raises `Unusable`."""
    token = _token(mail)
    lines = sole_question(mail, token) or orders_in(mail, token)
    return [scrub(line, filter(None, [token])) for line in lines]


def line_starts(mail: Incoming) -> list[str]:
    """The lines of its block that cannot be the rest of the line above. Raises `Unusable`."""
    return [tidied(run[0]) for run in runs(*block_in(mail, _token(mail)))]


def says(mail: Incoming, text: str, exactly: bool = False, numbered: bool = False) -> bool:
    """Whether the mail holds these orders, joined only where it may have been wrapped.

    The spaces within a line count only if it must say them `exactly`.
    If they are `numbered`, the empty lines must agree too. Raises `Unusable`.
    """

    def spaced(line: str) -> str:
        return line.strip() if exactly else " ".join(line.split())

    token = _token(mail)
    if question := sole_question(mail, token):
        return spaced(question[0]) == spaced(text)
    expected = [spaced(line) for line in reversed(f"{text}\n".splitlines())]
    expected = expected if numbered else [words for words in expected if words]
    for run in runs(*block_in(mail, token)):
        start = 0
        for end in range(1, len(run) + 1):
            line = scrub(tidied(joined(run[start:end])), filter(None, [token]))
            words = spaced(line) if resend_number(line) is None else ""
            if expected and expected[-1] in (words, spaced(line)):
                expected.pop()
            elif words or numbered:
                continue
            start = end
        if start < len(run):
            return False
    return not expected


def echoes(mail: Incoming, block: list[str], answered: Incoming) -> bool:
    """Whether the block stands in the mail that is answered, where a reply would take it over.

    That is outside pbem's first and last lines, or in a file. Raises `Unusable`.
    """
    body = answered.body
    for text in (body.rich, body.plain, *body.files):
        quotes = quoted_lines(text.lines, _token(mail))
        loose = [line for line, quoted in zip(text.lines, quotes, strict=True) if not quoted]
        if any(marks(line, "orders") for line in loose) and letters(block) in letters(loose):
            return True
    return False


def hides_orders(mail: Incoming, answered: Sequence[Incoming]) -> bool:
    """Whether a mail in which no orders are found may have some all the same.

    The `answered` letter can strike out a reply, or make its quote run on over the block.
    """

    def gist(text: str) -> str:
        return "".join(filter(str.isalnum, text)).casefold()

    def is_the_hosts(block: list[str]) -> bool:
        if not answered:
            return is_sample(block)
        return any(gist("".join(block)) in gist(letter.text) for letter in answered)

    with suppress(Unusable):
        unknown = mail.body.plain.struck  # A mail of HTML alone does not show what was struck out.
        return unknown or not all(map(is_the_hosts, every_block(mail, _token(mail))))
    return False


def _token(mail: Incoming) -> str:
    return next((key.token for key in mail.reply_keys()), "")
