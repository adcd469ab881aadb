"""Why a message yields no orders."""

from collections.abc import Sequence


class Unusable(Exception):
    """A fault named in `mail/notices.txt`, with the lines that were read."""

    def __init__(
        self, fault: str, lines: Sequence[str] = (), doubted: Sequence[int] = (), **values: object
    ) -> None:
        super().__init__(fault)
        self.doubted = doubted  # the lines that may each be the wrapped end of the one above
        self.fault, self.values = fault, values
        self.lines = [line.replace("\n", "") for line in lines]
