"""Reads a scenario file into a game's own record, and finds every mistake in its form.

Keys and choices may be in any letter case, and one value may stand for a list of one.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar, TypeVar, cast

from msgspec import Meta, Struct, inspect

from pbem.core.errors import Refused, did_you_mean
from pbem.core.toml_lines import Path, lines_of

T = TypeVar("T")

Name = Annotated[str, Meta(extra={"is": "name"})]
"""A word that the reader spells as the game's tables do."""

Option = Annotated[str, Meta(extra={"is": "option"})]
"""A word that the reader puts in lower case, or replaces by its synonym."""

MOST_MISTAKES = 100

_BAD: Any = object()  # in the place of a value whose mistake has been noted
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}
_SHAPES: dict[type, str] = {dict: "{ ... }", list: "a list"}
_SLIPS = (
    (r"\xa0", "retype its spaces, as one is a no-break space"),
    (r"[\u201c\u201d\u201e]", 'use plain quotes, as in "Kirov"'),
    (r"(?<![\w\"'])0\d", 'put quotes round a hex, as in "0239"'),
    (r"\{[^}]*$", "keep each { ... } on one line"),
    (r"[=\[,] *(?!true|false)[A-Za-z][\w -]*(?:[],}]|$)", 'put quotes round words, as in "us"'),
)


class Section(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A part of a scenario that knows where it was written."""

    lines: Mapping[str, int] = {}  # by field; under "", the line on which the part begins
    ordinal: int = 0  # its place in a list. Play may depend on this, but never on a line's number.
    aliases: ClassVar[Mapping[str, str]] = {}  # other keys for its fields

    def line(self, field: str = "") -> int:
        return self.lines.get(field) or self.lines.get("", 0)


class Mistakes:
    """Gathered, so that a scenario's writer learns of them all at once."""

    def __init__(self, found: Iterable[tuple[int, str]] = ()) -> None:
        self.found = dict.fromkeys(found)

    @property
    def full(self) -> bool:
        return len(self.found) >= MOST_MISTAKES

    def add(self, line: int, cause: str) -> None:
        if not self.full:
            self.found[line, cause] = None

    def refusal(self) -> Refused:
        listed = sorted(self.found, key=lambda mistake: mistake[0])
        causes = [f"line {line}: {cause}" if line else cause for line, cause in listed]
        if len(causes) == 1:
            return Refused(f"the scenario cannot be used: {causes[0]}")
        count = f"{len(causes)}{' or more' if self.full else ''}"
        return Refused("\n  ".join([f"the scenario has {count} mistakes:", *causes]))

    def refuse(self) -> None:
        if self.found:
            raise self.refusal()


@lru_cache(maxsize=16)
def parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        lines = text.rstrip().split("\n")
        number = int(found[0]) if (found := re.search(r"\d+", place)) else len(lines)
        line = "".join(lines[number - 1 : number]).strip()[:300]
        bare = re.sub(r'"[^"]*"', '""', line).partition("#")[0]
        fixes = (fix for slip, fix in _SLIPS if re.search(slip, bare))
        fix = next(fixes, "look for a missing quote, comma or bracket here or just above")
        if "overwrite" in cause or "twice" in cause or "Duplicate" in cause:
            fix = "it says again what has been said already"
        raise Refused(f"line {number}, {line[:80]!r}, cannot be read; {fix}") from None


def top_word(text: str, key: str, default: str = "") -> str:
    """A text at the top of the file, whatever mistakes the rest has."""
    values = (value for name, value in parse(text).items() if _key(name) == key)
    return next((str(value) for value in values if isinstance(value, str | int)), default)


def read_scenario(text: str, form: type[T], synonyms: Mapping[str, str] = {}) -> T:
    """`synonyms` are other words for the choices that a key allows."""
    mistakes = Mistakes()
    scenario = read_what_is_sound(text, form, synonyms, mistakes)
    mistakes.refuse()
    return scenario


def read_what_is_sound(
    text: str,
    form: type[T],
    synonyms: Mapping[str, str],
    mistakes: Mistakes,
    spell: Callable[[str], str] = str,
) -> T:
    """Leaves out the parts that have mistakes. Refuses only if nothing can be made of the rest."""
    data, kind = parse(text), _type_of(cast(Any, form))
    scenario: T = _Reader(lines_of(text), synonyms, mistakes, spell).read(data, kind, ())
    if scenario is _BAD:
        raise mistakes.refusal()
    return scenario


@cache
def _type_of(form: Any) -> inspect.Type:
    return inspect.type_info(form)


def _key(word: str) -> str:
    return re.sub("[- ]", "_", word.lower())


class _Reader(Struct):
    lines: Mapping[Path, int]
    synonyms: Mapping[str, str]
    mistakes: Mistakes
    spell: Callable[[str], str]

    def _line(self, path: Path) -> int:
        return self.lines.get(path) or (self._line(path[:-1]) if path else 0)

    def _fault(self, path: Path, cause: str) -> Any:
        self.mistakes.add(self._line(path), cause)
        return _BAD

    def _wrong(self, path: Path, value: object, wanted: str) -> Any:
        key = next(part for part in reversed(path) if isinstance(part, str))
        shown = _SHAPES.get(type(value)) or repr(value)[:40]
        return self._fault(path, f"`{key[:40]}` must be {wanted}, not {shown}")

    def read(self, value: Any, kind: inspect.Type, path: Path) -> Any:
        match kind:
            case inspect.Metadata():
                word = self.read(value, kind.type, path)
                if not (kind.extra and word) or word is _BAD:
                    return word
                if kind.extra["is"] == "option":
                    return self.synonyms.get(word.lower(), word.lower())
                return self.spell(word)
            case inspect.UnionType():  # TOML has no None
                wanted = (each for each in kind.types if not isinstance(each, inspect.NoneType))
                return self.read(value, next(wanted), path)
            case inspect.StructType() | inspect.DictType() if not isinstance(value, dict):
                return self._wrong(path, value, "keys with values, as { key = ... }")
            case inspect.StructType():
                return self._section(value, kind, path)
            case inspect.DictType():
                return self._mapping(value, kind, path)
            case inspect.VarTupleType() | inspect.ListType():
                return self._list(value, kind, path)
            case inspect.LiteralType():
                return self._choice(value, kind, path)
            case inspect.IntType():
                return self._number(value, kind, path)
            case inspect.BoolType():
                switch = _SWITCHES.get(str(value).lower())
                return self._wrong(path, value, "true or false") if switch is None else switch
            case inspect.StrType():
                if type(value) in (str, int) and re.search(kind.pattern or "", str(value)):
                    return str(value)
                return self._wrong(path, value, "a name, a hex or words in quotes")
        return value

    def _section(self, data: dict[str, Any], kind: inspect.StructType, path: Path) -> Any:
        fields = {f.encode_name: f for f in kind.fields if f.name not in Section.__struct_fields__}
        aliases = getattr(kind.cls, "aliases", {})
        values, lines = {}, {"": self._line(path)}
        for key, value in data.items():
            field = fields.get(aliases.get(_key(key), _key(key)))
            if field and field.name in values:
                self._fault((*path, key), f"`{key}` says again what line {lines[field.name]} says")
            elif field:
                values[field.name] = self.read(value, field.type, (*path, key))
                lines[field.name] = self._line((*path, key))
            elif kind.forbid_unknown_fields and not self.mistakes.full:
                hint = did_you_mean(key, fields, f"the keys here are {', '.join(fields)}")
                self._fault((*path, key), f"there is no key `{key[:40]}` here; {hint}")
        values = {name: value for name, value in values.items() if value is not _BAD}
        lacking = [f for f in fields.values() if f.required and f.name not in values]
        for field in (field for field in lacking if field.name not in lines):
            self._fault(path, f"{'this' if path else 'it'} needs `{field.encode_name} = ...`")
        if issubclass(kind.cls, Section):
            values["lines"] = lines
            values["ordinal"] = path[-1] if path and isinstance(path[-1], int) else 0
        return _BAD if lacking else kind.cls(**values)

    def _mapping(self, data: dict[str, Any], kind: inspect.DictType, path: Path) -> Any:
        pairs = (
            (self.read(key, kind.key_type, path), self.read(value, kind.value_type, (*path, key)))
            for key, value in data.items()
        )
        return {key: value for key, value in pairs if key is not _BAD and value is not _BAD}

    def _list(self, value: Any, kind: inspect.VarTupleType | inspect.ListType, path: Path) -> Any:
        items = value if isinstance(value, list) else [value]
        if kind.min_length and not items:
            return self._fault(path, f"`{path[-1]}` is empty")
        if kind.max_length and len(items) > kind.max_length:
            return self._fault(path, f"`{path[-1]}` is over the limit of {kind.max_length} entries")
        read = (
            self.read(item, kind.item_type, (*path, n) if items is value else path)
            for n, item in enumerate(items)
        )
        sound = [item for item in read if item is not _BAD]
        return sound if isinstance(kind, inspect.ListType) else tuple(sound)

    def _choice(self, value: Any, kind: inspect.LiteralType, path: Path) -> Any:
        word = str(value).lower()
        choices = {str(c).lower(): c for c in kind.values if str(c).lower() not in self.synonyms}
        if (choice := choices.get(self.synonyms.get(word, word), _BAD)) is not _BAD:
            return choice
        return self._wrong(path, value, f"one of {', '.join(choices)}")

    def _number(self, value: Any, kind: inspect.IntType, path: Path) -> Any:
        if isinstance(value, str):
            with suppress(ValueError):
                value = int(value)
        least = -1_000_000 if kind.ge is None else kind.ge
        most = 1_000_000 if kind.le is None else kind.le
        if type(value) is not int:
            return self._wrong(path, value, "a whole number")
        if not least <= value <= most:
            return self._wrong(path, value, f"from {least:,} to {most:,}")
        return value
