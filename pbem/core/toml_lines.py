"""The line on which each value of a TOML text stands, which tomllib does not tell."""

import re
from collections import Counter, deque

from msgspec import Struct

Path = tuple[str | int, ...]
"""Keys and places in lists, from the top of the text."""

_TOKEN = re.compile(
    r'''(?P<skip>[^\S\n]+|\#[^\n]*)|"""(?:[^\\]|\\.)*?"{3,5}|\'\'\'.*?\'{3,5}'''
    r"""|"(?:[^"\\]|\\.)*"|'[^']*'|[][{},=.\n]|[^][{},=.\s#"']+""",
    re.DOTALL,
)


class _Token(Struct):
    text: str
    line: int


def lines_of(text: str) -> dict[Path, int]:
    """For a text that tomllib has accepted."""
    tokens: deque[_Token] = deque()
    line = 1
    for found in _TOKEN.finditer(text + "\n"):
        if not found["skip"]:
            tokens.append(_Token(found[0], line))
        line += found[0].count("\n")
    return _Walk(tokens).document()


class _Walk:
    def __init__(self, tokens: deque[_Token]) -> None:
        self.tokens = tokens
        self.lines: dict[Path, int] = {}
        self.entries: Counter[Path] = Counter()  # so far, in each list of [[tables]]

    def document(self) -> dict[Path, int]:
        table: Path = ()
        while self.tokens:
            if self._accept("["):
                table = self._heading()
            elif not self._accept("\n"):
                self._value(self._key(table))
        return self.lines

    def _accept(self, *texts: str) -> bool:
        return self.tokens[0].text in texts and bool(self.tokens.popleft())

    def _key(self, path: Path) -> Path:
        """Reads up to and including the = or ] that ends it."""
        while not self._accept("=", "]"):
            if not self._accept("."):
                if self.entries[path]:
                    path += (self.entries[path] - 1,)
                token = self.tokens.popleft()
                path += (token.text.strip("\"'"),)
                self.lines.setdefault(path, token.line)
        return path

    def _heading(self) -> Path:
        listed = self._accept("[")
        path = self._key(())
        if listed:
            self.entries[path] += 1
            path += (self.entries[path] - 1,)
            self.lines[path] = self.tokens.popleft().line
        return path

    def _value(self, path: Path) -> None:
        self.lines.setdefault(path, self.tokens[0].line)
        if self._accept("["):
            count = 0
            while not self._accept("]"):
                if not self._accept(",", "\n"):
                    self._value((*path, count))
                    count += 1
        elif self._accept("{"):
            while not self._accept("}"):
                if not self._accept(",", "\n"):
                    self._value(self._key(path))
        else:
            while self.tokens[0].text not in (",", "]", "}", "\n"):
                self.tokens.popleft()
