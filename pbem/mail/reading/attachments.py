"""The files that come with a player's mail, and the order lines that put them on the record.

At a table they all go to the other side, with the covering note. Elsewhere they go with press.
"""

import re
from collections.abc import Sequence
from hashlib import sha256

from msgspec import Struct

from pbem.core.orders.text import REQUEST_COMMENT
from pbem.core.words import split
from pbem.mail.reading.incoming import Incoming
from pbem.mail.reading.parts import SOFT_BREAK, Attachment
from pbem.mail.reading.quotes import above_signature, marks, quoted_lines
from pbem.mail.reply_keys import keys_in, scrub

NO_BLOCK = ("no orders", "unread part", "untouched")  # At a table, files need no orders with them.
KINDS = ("vlog", "vsav", "gam", "gmv", "jpg", "jpeg", "png", "gif", "webp", "heic", "pdf", "txt")
MOST_FILES = 10
LONGEST_NOTE = 1500  # characters
LARGEST_LOGO = 20_000  # bytes of a picture in the text, below which it is taken for a signature's


class Enclosures(Struct):
    lines: list[str] = []  # to go after the player's own
    files: dict[str, bytes] = {}  # by SHA-256
    left_out: list[tuple[str, str]] = []  # a name, and the reason's key


def enclosures(
    mail: Incoming, game: str, token: str, block: Sequence[str], table: bool
) -> Enclosures:
    """A line `secret NAME` seals that file. Raises `Unusable`."""
    firsts = {word.casefold() for line in block for word in split(line)[:1]}
    secrets = " ".join(line for line in block if _is_secret(line)).casefold()
    found, sealing = Enclosures(), False
    for attached in mail.body.attachments:
        name = re.sub(r"[^\w.-]+", "_", attached.name)[-60:].lstrip(".")
        if _is_not_meant(attached, table):
            continue
        if why := _objection(attached, name, game, table or "press" in firsts, len(found.lines)):
            found.left_out.append((name, why))
            continue
        digest = sha256(attached.data).hexdigest()
        line = f"file {name} {len(attached.data)} sha256:{digest}"
        sealed = table and attached.name.casefold() in secrets
        found.lines.append(f"secret {line}" if sealed else line)
        found.files[digest], sealing = attached.data, sealing or sealed
    if secrets and not sealing:  # A file may be the secret, with its name mistyped.
        found.left_out += [(line.split()[1], "beside a secret") for line in found.lines]
        return Enclosures(left_out=found.left_out)
    if table and found.files and (note := _covering_note(mail, token)):
        if secrets or "secret" in note.casefold() or len(note) > LONGEST_NOTE:
            found.left_out.append(("", "note"))
        else:
            found.lines.insert(0, f"press {note}")
    return found


def _is_secret(line: str) -> bool:
    return [word.casefold() for word in split(line)[:1]] == ["secret"]


def _is_not_meant(attached: Attachment, table: bool) -> bool:
    """A quoted map or a signature's logo is no file of the player's. An order file is read."""
    name = attached.name.casefold()
    quoted_map = attached.in_text and name.endswith(".png") and not table
    logo = attached.in_text and len(attached.data) < LARGEST_LOGO
    return quoted_map or logo or any(marks(line, "orders") for line in attached.lines)


def _objection(attached: Attachment, name: str, game: str, wanted: bool, so_far: int) -> str:
    stem, _, kind = name.casefold().rpartition(".")
    if not wanted:
        return "no press"
    if kind not in KINDS:
        return "kind"
    # Some mail programs send a report's own files back with the reply.
    own = stem == "story" or (stem.startswith(f"{game}-") and kind in ("pdf", "txt"))
    if own or (kind == "txt" and any(keys_in(attached.data.decode("latin-1")))):
        return "private"
    return "too many" if so_far == MOST_FILES else ""


def _covering_note(mail: Incoming, token: str) -> str:
    """What the player wrote outside the block and the quote, up to any signature."""
    lines, note, in_block = mail.body.rich.lines, [], False
    for line, quoted in zip(lines, quoted_lines(lines, token), strict=True):
        if not (quoted or in_block or marks(line, "orders")):
            note.append(line.replace(SOFT_BREAK, ""))
        in_block = marks(line, "orders") or (in_block and not marks(line, "end"))
    text = scrub(" ".join(" ".join(above_signature(note)).split()), filter(None, [token]))
    # In a line of press, a `#` can begin a comment, and an order after a `;` is refused.
    return REQUEST_COMMENT.sub("\N{FULLWIDTH NUMBER SIGN}", text).replace(";", ",")
