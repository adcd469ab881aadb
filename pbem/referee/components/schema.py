"""A game's `tables.toml`: each table's key, and what each column may hold."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Literal

import msgspec
from msgspec import Struct

from pbem.core.alphabet import unprintable
from pbem.core.components import Row, dashed, joined
from pbem.core.errors import Refused
from pbem.referee.components.dates import before_it_was_a_date, is_as_typed

MAX_CELL = 500  # characters

# Three decimals could be thousands.
_NUMBER = r"[-+]?[0-9]+([.,][0-9]{1,2})?([eE]\+?[0-9]+)?"
_NOTHING = ("n", "-", "none")
_FLAGS = dict.fromkeys(("yes", "y", "true", "x", "1"), "yes") | dict.fromkeys(
    ("no", "false", "0", "", *_NOTHING), ""
)


Key = tuple[str, ...]

When = dict[str, tuple[str, ...] | bool]
"""For each column, its values, or whether it has one other than 0."""


def folded(value: str) -> str:
    return value.removeprefix("+").lower()


def key_of(row: Row, columns: Iterable[str]) -> Key:
    return tuple(folded(row[column]) for column in columns)


def meets(row: Row, when: When) -> bool:
    return all(
        (row[column] not in ("", "0")) == test if isinstance(test, bool) else row[column] in test
        for column, test in when.items()
    )


class Column(Struct, frozen=True, forbid_unknown_fields=True):
    type: Literal["text", "number", "hex", "flag", "words", "effects"] = "text"
    about: str = ""  # what it holds, for the prompt in a workbook
    blank: bool = False
    min: int = 0
    max: int = 9999
    choices: tuple[str, ...] = ()
    synonyms: dict[str, str] = {}  # other words for the choices, in lower case
    end: Literal["", "least", "most"] = ""  # which end of a printed `5-8` or `9+` a number is
    pattern: str = ""
    example: str = ""
    any_letters: bool = False  # the pattern's a-z also admits every letter that can be printed
    case: Literal["", "lower", "upper"] = ""
    refers: str = ""  # "table.column"; {map} stands for the row's value of that column
    counters: str = ""  # a table, in which each word is a NAME or NAME/TYPE of the row's nation
    unique: bool = False
    exhaustive: bool = False  # each choice has a row
    consecutive: bool = False  # no number is skipped among rows that share the rest of the key
    mutual: bool = False  # the words are hexsides or keys, and the row beyond lists this one too
    exempt: dict[str, str] = {}  # rows that need not
    importance: int | None = None
    dash: str = ""  # what a chart's dash for no effect stands for
    usual: str = ""  # what a card that prints nothing has, so that its cell can stay blank
    worked_out: dict[str, When] = {}  # a word, and the rows for which the rules decide it
    owners_only: bool = False  # the rules read the value only if its source is `owner`
    # For a new row in a file without this column:
    default: str = ""
    like: str = ""  # the column whose value it takes
    part: str = ""  # ... or only the part of it that fits this pattern

    def read(self, cell: str, known: Mapping[str, str]) -> str:
        """The cell as pbem writes it. `known` gives the spelling of values already in use."""
        if len(cell) > MAX_CELL:
            raise Refused(f"the cell is over the limit of {MAX_CELL} characters")
        if not cell.isprintable():
            raise Refused(f"{cell!r} holds a control character")
        if self.type == "flag":
            if cell.lower() not in _FLAGS:
                raise Refused(f"{cell!r} is not yes, no or blank")
            return _FLAGS[cell.lower()]
        if self.dash and cell == "-":
            return self.dash
        if not cell or cell == "-" or (self.type in ("number", "hex") and cell.lower() in _NOTHING):
            if not (self.blank or self.usual):
                raise Refused("a value is needed here")
            return self.usual
        if cell.startswith("=") and cell.lower() not in known:
            raise Refused(f"{cell!r} is a formula; save its value")
        if self.type == "effects":
            return " ".join(dict.fromkeys(self._effects(cell)))
        if self.type == "words":
            words = [self._word(word, known) for word in self._split(cell)]
            return " ".join(words if self.refers else dict.fromkeys(words))
        if self.type == "text":
            if self.dash:  # for one side of a result, as in -/1r
                cell = re.sub(r"^-(?=/)|(?<=/)-$", "0", re.sub(" ?/ ?", "/", cell))
            return self._word(self._punctuated(self._undated(cell, known), known), known)
        return self._number(cell)

    def implied(self, row: Row) -> str:
        """Its value in a new row that gives none."""
        value = row.get(self.like, self.default or self.usual)
        return "".join(re.findall(self.part, value)) if self.part else value

    def kept(self, value: str, row: Row) -> str:
        """Without the words that the rules work out for this row."""
        idle = [word for word, when in self.worked_out.items() if meets(row, when)]
        return " ".join(word for word in value.split(" ") if word not in idle)

    def same(self, a: str, b: str) -> bool:
        if self.type in ("words", "effects"):
            return set(a.split()) == set(b.split())
        return folded(a) == folded(b)

    def _fits(self, word: str) -> bool:
        plain = "".join("a" if c.isalpha() else c for c in word) if self.any_letters else word
        return not self.pattern or bool(re.fullmatch(self.pattern, plain, re.IGNORECASE | re.ASCII))

    def _punctuated(self, cell: str, known: Mapping[str, str]) -> str:
        """A card's `Ice Edge`, `Slava, Udaloy` or `1-3`, as the column has such values."""
        if cell.lower() in known:
            return cell
        spelt = (form for form in (dashed(cell), cell.replace(" ", "")) if form.lower() in known)
        listed = " ".join(dashed(each.strip()) for each in cell.split(","))
        forms = (cell, listed, re.sub(" ?[-/] ?", "/", cell), re.sub(" *[,/ ] *", "/", cell))
        return next(spelt, "") or next(filter(self._fits, forms), cell)

    def _split(self, cell: str) -> Iterator[str]:
        """Also `Ship Action`, `#73`, and `3-6` for four rolls."""
        words = re.sub("#(?=[0-9])|,", " ", cell).split()
        for word in joined(words, [choice.lower() for choice in self.choices]):
            span = re.fullmatch("([0-9]{1,2})-([0-9]{1,2})", word)
            if span and not self._fits(word) and int(span[1]) < int(span[2]):
                yield from map(str, range(int(span[1]), int(span[2]) + 1))
            else:
                yield word

    def _effects(self, cell: str) -> Iterator[str]:
        """Each name with its size before or after it, as in `Sub Detection +1` or `-2 VP`."""
        parts = re.split(r"([-+][0-9]+)", cell.lower())
        names, sizes = [dashed(part.strip(" ,;:.")) for part in parts[::2]], parts[1::2]
        spare = names.pop() if names[0] else names.pop(0)
        if spare or not all(names):
            raise Refused(f"give each effect one size with its sign, as in {self.example}")
        for name, size in zip(names, sizes, strict=True):
            if name not in self.choices:
                known = ", ".join(self.choices)
                raise Refused(f"{name[:40]!r} is not one of {known}; put others in the card's text")
            if not self.min <= int(size) <= self.max:
                raise Refused(f"{size[:20]} is not from {self.min} to {self.max}")
            yield f"{name}{int(size):+d}"

    def _number(self, cell: str) -> str:
        if self.end and (span := re.fullmatch(r"([0-9]+) ?(?:\+|- ?([0-9]+))", cell)):
            cell = span[1] if self.end == "least" else span[2] or cell
        cell = re.sub("^#(?=[0-9])", "", cell)
        value = float(cell.replace(",", ".")) if re.fullmatch(_NUMBER, cell) else math.nan
        if self.type == "hex":
            if not (value.is_integer() and 100 <= value <= 9999):
                raise Refused(f"{cell!r} is not a hex number such as 0239")
            return f"{int(value):04d}"
        if not value.is_integer():
            raise Refused(f"{cell!r} is not a whole number{self._or_blank}")
        if not self.min <= value <= self.max:
            raise Refused(f"{cell} is not from {self.min} to {self.max}{self._or_blank}")
        return self._word(str(int(value)), {})

    @property
    def _or_blank(self) -> str:
        return " (leave it blank for none)" if self.blank else ""

    def _undated(self, cell: str, known: Mapping[str, str]) -> str:
        if cell.lower() in known or (is_as_typed(cell) and re.fullmatch(self.pattern, cell)):
            return cell
        typed = before_it_was_a_date(cell)
        fits = sorted(t for t in typed if t in known or re.fullmatch(self.pattern, t))
        if len(fits) > 1:
            raise Refused(
                f"{cell!r} is a date, made from {' or '.join(fits)};"
                f" type it after an apostrophe, as '{fits[0]}"
            )
        if typed and not fits and any(re.fullmatch(r"\d+[-/]\d+", value) for value in known):
            raise Refused(f"{cell!r} is a date; type the value after an apostrophe, as '3-5")
        return fits[0] if fits else cell

    def _word(self, word: str, known: Mapping[str, str]) -> str:
        if self.choices:
            for choice in self.choices:
                if choice.lower() == word.lower() or choice == self.synonyms.get(word.lower()):
                    return choice
            raise Refused(f"{word!r} is not one of {', '.join(self.choices)}")
        if self.any_letters and (cause := unprintable(word)):
            raise Refused(cause)
        if not self._fits(word):
            if self._fits(bare := re.sub("['.]", "", word)):
                raise Refused(f"{word!r} cannot have an apostrophe or a full stop; write {bare}")
            raise Refused(f"{word!r} is not written like {self.example or self.pattern}")
        cased = {"": word, "lower": word.lower(), "upper": word.upper()}[self.case]
        return known.get(word.lower(), cased)


class Need(Struct, frozen=True, forbid_unknown_fields=True):
    """A row that meets `when` has values in `then`, of its own or in its row of `table`."""

    when: When
    then: tuple[str, ...]
    table: str = ""
    only: str = ""  # the games in which that table is used

    def binds(self, row: Row) -> bool:
        return meets(row, self.when)


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    about: str = ""
    key: tuple[str, ...] = ()
    importance: int = 5
    rows: Literal["fixed", "add", "any"] = "add"
    rows_of: str = ""  # a table that has a row for each of this one's keys
    per_unit: bool = False
    nickname: str = ""  # a column by which other tables may name a row too
    columns: dict[str, Column] = {}
    bands: Column | None = None  # for columns headed 1-2, 3-5, ..., 90+
    rolls: Column | None = None  # for columns headed with a modified roll
    needs: tuple[Need, ...] = ()
    # How a workbook shows it:
    shape: Literal["list", "chart", "turned chart", "map"] = "list"
    printed: tuple[str, ...] = ()  # the columns to show, in the order printed
    sisters: str = ""  # "table.column": rows that share that value are typed once
    levels: str = ""  # a key column: what repeats from level to level is typed once
    narrow_by: str = ""  # a scenario uses only the rows whose value in this column it names

    def column(self, name: str) -> Column | None:
        """Also for a heading that an owner has added to a chart."""
        if band(name):
            return self.columns.get(name) or self.bands
        return self.columns.get(name) or (self.rolls if is_roll(name) else None)

    @property
    def has_models(self) -> bool:
        """Whether a row can be the `same as` another."""
        return bool(self.sisters or self.levels)

    @property
    def scales(self) -> tuple[str, ...]:
        """A printed chart has a column of rolls, or a row of ratios, for each of these."""
        return self.columns[self.key[0]].choices if self.shape.endswith("chart") else ()


@lru_cache(maxsize=8)
def describe(toml: str) -> Mapping[str, Table]:
    """One entry in the file may describe several columns, with spaces between their names."""
    tables = msgspec.toml.decode(toml, type=dict[str, Table])
    for title, table in tables.items():
        columns = {name: each for names, each in table.columns.items() for name in names.split()}
        tables[title] = msgspec.structs.replace(table, columns=columns)
    return tables


def complete(table: Table, header: Iterable[str], rows: list[Row]) -> Table:
    """The table with a key and an entry for each column, guessed where none is given."""
    columns = {
        name: table.column(name) or _guess({row[name] for row in rows} - {""})
        for name in header
        if name != "source"
    }
    return msgspec.structs.replace(table, key=table.key or (next(iter(columns)),), columns=columns)


def _guess(values: Collection[str]) -> Column:
    if values and all(re.fullmatch(r"0[1-9]\d\d|[1-9]\d{3}", value) for value in values):
        return Column("hex", blank=True)
    if values and all(re.fullmatch(r"[-+]?(0|[1-9]\d{0,3})", value) for value in values):
        return Column("number", blank=True, min=-9999)
    return Column(blank=True)


def band(heading: str) -> tuple[int, float] | None:
    """The lowest and highest value under a heading such as `3-5` or `90+`."""
    found = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4})|\+)", heading)
    return (int(found[1]), float(found[2] or "inf")) if found else None


def is_roll(heading: str) -> bool:
    return bool(re.fullmatch(r"0|-?[1-9][0-9]?", heading))


def open_end(text: str) -> tuple[str, Literal["", "more", "less"]]:
    """A chart's `9+` or `-7 or less` as the number, and the way in which it runs on."""
    ends = r"(?P<more>\+|or ?(more|higher|greater|above))|(?P<less>-|or ?(less|lower|below))"
    if found := re.fullmatch(rf"([-+]?[0-9]+) ?(?:{ends})", text.lower()):
        return found[1], "more" if found["more"] else "less"
    if found := re.fullmatch(r"(?:(\u2265|>=)|\u2264|<=) ?([-+]?[0-9]+)", text):
        return found[2], "more" if found[1] else "less"
    return text, ""
