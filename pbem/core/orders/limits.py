"""How much one order set may hold and cost. Each limit is far above real use."""

from collections.abc import Iterable

from pbem.core.errors import Refused
from pbem.core.lines import Line

MOST_LINES = 2000
LONGEST_LINE = 2000
LONGEST_ORDER = 1000  # characters in one order that is not free text
MOST_BYTES = 64_000
MOST_FREE_TEXT = 16_000  # bytes of press, comments and the like, not counting spaces
DEEPEST_IF = 10
LONGEST_CONDITION = 200
MOST_CONDITIONS = 8_000  # characters in all of a side's pending conditions
MOST_STANDING = 200
MOST_STANDING_TEXT = 8_000
MOST_AT_A_TABLE = 300  # orders in one message of a table game, and dice
MOST_NOTES = 200  # on orders that were not carried out, in one report

# Each question met and each word of an order tried counts 1. Three things cost more.
MOST_EFFORT = 6_000  # for one side in one message
CONDITION_WORD = 6
ROUTINE = 10  # a force that a standing order moves
FAILURE = 20  # an order that fails, perhaps after a search of the whole map

TOO_MUCH = f"that is past the limit of {MOST_EFFORT:,} steps of play in one message"


def require(amount: int, limit: int, what: str, fix: str) -> None:
    if amount > limit:
        raise Refused(f"that is {amount:,} {what}; the limit is {limit:,}, so {fix}")


def check_pending(lines: list[Line], standing: tuple[str, ...]) -> None:
    """Raises `Refused` if a side would have too much on order."""
    cut = "`withdraw` some"
    require(len(lines), MOST_LINES, "orders pending", cut)
    texts = (text for line in lines for text in (line.text, *line.seen))
    require(_length(texts), MOST_BYTES, "characters pending", cut)
    conditions = {guard.key: guard.condition for line in lines for guard in line.guards}
    require(_length(conditions.values()), MOST_CONDITIONS, "characters of conditions", "use fewer")
    require(len(standing), MOST_STANDING, "standing orders", "give fewer")
    require(_length(standing), MOST_STANDING_TEXT, "characters of standing orders", "give fewer")


def _length(texts: Iterable[str]) -> int:
    return sum(map(len, texts))
