"""The numbers in a combat order, which stand for what the players see on their table."""

from collections.abc import Mapping

from pbem.core.errors import Unreadable


def require_number(given: Mapping[str, int], word: str, least: int, most: int) -> None:
    """The order must have `WORD N`."""
    number = given.get(word)
    if number is None or not least <= number <= most:
        cause = "is missing" if number is None else f"cannot be {number}"
        raise Unreadable(f"the {word} {cause}", fix=f"write `{word} N`, from {least} to {most}")
