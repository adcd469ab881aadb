"""`pass`: for one choice, for the rest of a turn, or until something happens."""

from collections.abc import Callable

from pbem.core.errors import Unreadable
from pbem.core.language import NEWS
from pbem.core.lines import Line
from pbem.core.words import Words, split

_FILLER = {"the", "of", "this", "for", "my", "on", "please"}
_THE_REST = {"turn", "rest", "remainder", "remaining", "all", "other", "segments", "everything"}
_NEWS = (NEWS, "anything happens", "something changes", "contact", "attacked")
_NEVER = 999  # a turn that no game reaches
_FORMS = "`pass`, `pass turn`, `pass until turn N`, `pass until something happens`"


def read_pass(text: str, turn: int, condition: Callable[[str], str]) -> Line:
    """From what follows the word. `condition` checks one, and gives its text."""
    words = Words(text)
    if words.accept("until", "till", "til"):
        if words.accept("turn"):
            end = words.number("a later turn", turn + 1)
            words.end()
            return _until_turn(end)
        rest = " ".join(words.rest())
        if rest.casefold() == "next turn":
            return _until_turn(turn + 1)
        until = NEWS if rest.casefold() in _NEWS else condition(rest)
        return Line(0, "pass", f"pass until {until}", until=until)
    match [word for word in split(text.casefold()) if word not in _FILLER]:
        case [] | ["segment"]:
            return Line(0, "pass", "pass")
        case [count, "turn" | "turns"] if count.isdecimal():
            return _until_turn(turn + Words(count).number("a number of turns", 1))
        case ["game"] | ["rest" | "remainder", "game"]:
            return _until_turn(_NEVER)
        case said if _THE_REST.issuperset(said):
            return _until_turn(turn + 1)
    raise Unreadable(f"cannot read {text[:80]!r}", fix=f"write {_FORMS} or `pass until CONDITION`")


def _until_turn(turn: int) -> Line:
    return Line(0, "pass", f"pass until turn {turn}", until=str(turn))
