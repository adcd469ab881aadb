"""Finding the one block of orders that a player wrote, among greetings, quotes and signatures."""

import re

from msgspec import Struct

from pbem.core.orders.limits import MOST_LINES
from pbem.core.words import Words
from pbem.mail.reading.charsets import LOST
from pbem.mail.reading.grammar import Grammar, tidied
from pbem.mail.reading.incoming import Incoming
from pbem.mail.reading.parts import SOFT_BREAK, Text, too_much_text
from pbem.mail.reading.quotes import above_signature, letters, marks, quoted_lines
from pbem.mail.reading.unusable import Unusable
from pbem.mail.reading.wrapping import Mender, least_width, runs
from pbem.referee.decide.requests import QUESTIONS

SAMPLE = "# sample: edit it, or delete this line"  # the first line of a report's sample block

_QUOTE_MARKS = "> |\t"
_STRUCK = re.compile(r"[\u0335\u0336]|~~[^~]+~~|^\s*~.*~$")
_MOST_SHOWN = 40  # lines of a message that holds no block
_LONGEST_BARE = 200  # characters of such a line that are tried as an order
_LONGEST_QUESTION = 3  # words. Prose that begins with `help` or `show` goes on for longer.


class _Found(Struct):
    text: Text
    own: list[str] = []  # every line outside the quote
    blocks: list[list[str]] = []
    quoted: list[list[str]] = []  # blocks wholly or partly in a quote
    fault: Unusable | None = None


def orders_in(mail: Incoming, token: str = "", grammar: Grammar | None = None) -> list[str]:
    """The lines between the markers, as the player wrote them. Raises `Unusable`.

    Without a grammar, lines that a mail program may have broken stay as they came.
    """
    block, width = block_in(mail, token, grammar)
    if grammar is None:
        return [tidied(line.replace(SOFT_BREAK, "")) for line in block]
    mender = Mender(grammar)
    for run in runs(block, width):
        mender.mend(run)
    return mender.finished()


def block_in(
    mail: Incoming, token: str, grammar: Grammar | None = None
) -> tuple[list[str], int | None]:
    """The block as it came, and the least width at which it may have been wrapped."""

    def edited(blocks: list[list[str]]) -> list[list[str]]:
        return [block for block in blocks if not _untouched(block, grammar)]

    body = mail.body
    found = _search(body.rich, token)
    # The plain part has lost the markup, so it is read only if the HTML shows nothing of the kind.
    if not (found.blocks or found.text.struck or edited(found.quoted)):
        plain = _search(body.plain, token)
        found = plain if plain.blocks and not plain.fault else found
    everything = [found, *(_search(file, token) for file in body.files)]
    for each in everything:
        if each.fault:
            raise each.fault
    blocks = [(block, each.text) for each in everything for block in edited(each.blocks)]
    if len(blocks) > 1 and grammar is None:  # which alone knows the sample
        blocks = [each for each in blocks if not is_sample(each[0])] or blocks
    if len(blocks) > 1:
        raise Unusable("two blocks", [ln for b, _ in blocks for ln in ("orders", *b, "end")])
    if blocks:
        block, text = blocks[0]
        _check(block)
        return block, least_width(block, text)
    own = [line for each in everything for line in each.own if line.strip()][:_MOST_SHOWN]
    if in_quote := edited([block for each in everything for block in each.quoted]):
        raise Unusable("quoted", in_quote[0])
    if any(each.blocks for each in everything):
        raise Unusable("untouched", own)
    if grammar and any(_is_bare_order(line, grammar) for line in own):
        raise Unusable("no block", own)
    if body.unread:
        raise Unusable("unread part", own, name=ascii(body.unread[0][:80]))
    raise Unusable("no orders", own)


def every_block(mail: Incoming, token: str) -> list[list[str]]:
    """Those in the quote too, and in the part that is not read. Raises `Unusable`."""
    searches = (_search(text, token) for text in (mail.body.rich, mail.body.plain))
    return [block for found in searches for block in (*found.blocks, *found.quoted)]


def sole_line(mail: Incoming, token: str) -> str:
    """All that the sender wrote, if that is one line above any signature."""
    found = _search(mail.body.rich, token)
    own = [line for line in above_signature(found.own) if line.strip()]
    if len(own) != 1 or found.blocks or found.text.struck or mail.body.files:
        return ""
    return tidied(own[0].replace(SOFT_BREAK, "")).strip()


def sole_question(mail: Incoming, token: str) -> list[str]:
    """A short question such as `board`, if it is all that a player sent. It needs no markers."""
    line = "" if mail.body.attachments else sole_line(mail, token).rstrip(".!?")
    asks = Words(line).peek() in QUESTIONS - {"check"}
    return [line] if asks and len(line.split()) <= _LONGEST_QUESTION else []


def is_sample(block: list[str]) -> bool:
    return letters(block).startswith(letters([SAMPLE]))


def _untouched(block: list[str], grammar: Grammar | None) -> bool:
    if not is_sample(block):
        return False
    return letters(block) == letters([SAMPLE, *(grammar.sample_lines if grammar else ())])


def _is_bare_order(line: str, grammar: Grammar) -> bool:
    """Prose may begin with a word such as `help`, but goes on for longer."""
    line = line[:_LONGEST_BARE].replace(SOFT_BREAK, "")
    if marks(line, "end") or line.casefold().startswith("press "):
        return True
    return bool(grammar.meaning(line)) and (len(line.split()) < 4 or not grammar.takes_prose(line))


def _check(block: list[str]) -> None:
    if sum(1 + line.count(SOFT_BREAK) for line in block) > MOST_LINES:
        raise Unusable("too long", block[:_MOST_SHOWN], most=MOST_LINES)
    for number, line in enumerate(block, 1):
        if LOST in line:
            raise Unusable("undecoded", block, line=number)
        if _STRUCK.search(line):
            raise Unusable("struck", block, line=number)


def _search(text: Text, token: str) -> _Found:
    found = _Found(text)
    quotes = quoted_lines(text.lines, token)
    found.own = [line for line, quoted in zip(text.lines, quotes, strict=True) if not quoted]
    block: list[str] | None = None
    own = False
    for line, quoted in zip(text.lines, quotes, strict=True):
        bare = line.lstrip(_QUOTE_MARKS) if quoted else line
        if marks(bare, "orders"):
            if own and any(block or ()):
                found.fault = None if quoted else Unusable("two starts", [*(block or ()), bare])
                break
            block, own = [], not quoted
        elif not marks(bare, "end"):
            if block is not None:
                block.append(f"> {bare}" if own and quoted else bare)
        elif block is not None:
            if own and quoted:
                break
            (found.blocks if own else found.quoted).append(block)
            block = None
        elif found.blocks and not quoted:
            found.fault = Unusable("two ends", found.blocks[-1])
    if block is not None and own:
        written = [line for line in block if not line.startswith(">")][:_MOST_SHOWN]
        found.fault = found.fault or Unusable("no end", written)
    elif block:
        found.quoted.append(block)
    if text.cut and not (found.blocks and quotes[-1]):
        found.fault = too_much_text()
    return found
