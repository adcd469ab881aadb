"""What may be typed in a cell or a heading, for each kind of column."""

import re

import pytest

from pbem.core.errors import Refused
from pbem.referee.components.dates import before_it_was_a_date, is_as_typed
from pbem.referee.components.findings import Cell, Finding, in_brief
from pbem.referee.components.headings import redrawn_bands, redrawn_rolls
from pbem.referee.components.schema import Column, meets, open_end
from pbem.referee.components.sheet import for_spreadsheet

NUMBER = Column("number", min=1, max=20)
OPTIONAL = Column("number", blank=True)
LEAST, MOST = Column("number", end="least"), Column("number", end="most")
HEX, FLAG = Column("hex", blank=True), Column("flag")
EFFECTS = Column("effects", choices=("vp", "sub-detection"), min=-3, max=3)
ROLLS = Column("words", pattern="[0-9]{1,2}")
RESULT = Column(pattern="[0-9]r?/[0-9]r?", dash="0/0", case="lower")
ATTACK = Column(pattern="[0-9]{1,2}(/[0-9]{1,2}){0,2}")
BANDS = ["1-2", "3-5", "6+"]


@pytest.mark.parametrize(
    ("column", "typed", "value"),
    [
        *((NUMBER, typed, "20") for typed in ("20", "+20", "20,00", "#20", "2E+1")),
        (NUMBER, "1", "1"),
        *((OPTIONAL, typed, "") for typed in ("", "-", "N", "none")),
        (Column("number", usual="1"), "", "1"),
        (LEAST, "5-8", "5"),
        (LEAST, "9+", "9"),
        (MOST, "5 - 8", "8"),
        (HEX, "100", "0100"),
        (HEX, "9999", "9999"),
        (HEX, "N", ""),
        *((FLAG, typed, "yes") for typed in ("Yes", "y", "TRUE", "x", "1")),
        *((FLAG, typed, "") for typed in ("No", "FALSE", "0", "-", "")),
        (EFFECTS, "Sub Detection +3, VP -3", "sub-detection+3 vp-3"),
        (EFFECTS, "-2 VP; -2 VP", "vp-2"),
        (ROLLS, "3-5, #5 9", "3 4 5 9"),
        (Column("words", choices=("ship-action", "move")), "Ship Action, Move", "ship-action move"),
        (RESULT, "- / 1R", "0/1r"),
        (ATTACK, "4, 6, 9", "4/6/9"),
        (ATTACK, "4 - 6", "4/6"),
        (ATTACK, "5/7/20", "5/7/20"),
        (Column(choices=("Atlantic",), synonyms={"atl": "Atlantic"}), "ATL", "Atlantic"),
        (Column(case="upper"), "jp", "JP"),
        (Column(), "N", "N"),
        (Column(), "x" * 500, "x" * 500),
    ],
)
def test_a_cell_as_a_card_prints_it(column, typed, value):
    assert column.read(typed, {}) == value


@pytest.mark.parametrize(
    ("column", "typed", "cause"),
    [
        (NUMBER, "0", "0 is not from 1 to 20"),
        (NUMBER, "21", "21 is not from 1 to 20"),
        (NUMBER, "5-8", "not a whole number"),
        (NUMBER, "N", "a value is needed"),
        (OPTIONAL, "x", "leave it blank for none"),
        (MOST, "9+", "not a whole number"),
        *((HEX, typed, "not a hex number") for typed in ("99", "10000", "239.5")),
        (EFFECTS, "vp +4", "+4 is not from -3 to 3"),
        (EFFECTS, "vp -4", "-4 is not from -3 to 3"),
        (EFFECTS, "luck +1", "'luck' is not one of"),
        *((EFFECTS, typed, "one size") for typed in ("vp", "vp +1 vp", "vp +1 +2")),
        (ROLLS, "5-3", "not written like"),
        (Column("number", choices=("1", "2", "4")), "3", "not one of 1, 2, 4"),
        (Column(), "a\x1b[2J", "control character"),
    ],
)
def test_a_faulty_cell(column, typed, cause):
    with pytest.raises(Refused, match=re.escape(cause)):
        column.read(typed, {})


@pytest.mark.parametrize("typed", ["ICE-EDGE", "Ice Edge", "sea state"])
def test_a_name_in_use_keeps_its_spelling(typed):
    known = {"ice-edge": "Ice-Edge", "seastate": "SeaState"}
    assert Column().read(typed, known) in known.values()


@pytest.mark.parametrize(("value", "has_one"), [("3", True), ("0", False), ("", False)])
def test_a_value_of_0_counts_as_none(value, has_one):
    assert meets({"ssm": value}, {"ssm": True}) == has_one


@pytest.mark.parametrize(
    ("typed", "way"),
    [
        *((typed, "more") for typed in ("9+", "9 or Higher", "9 or above", ">=9", "\u2265 9")),
        *((typed, "less") for typed in ("9-", "9 or lower", "9 or below", "<=9", "\u22649")),
        ("9", ""),
    ],
)
def test_a_roll_that_runs_on(typed, way):
    assert open_end(typed) == ("9", way)


@pytest.mark.parametrize("cell", ["3-5", "Jan-Feb", "5 Kirov", "3/5/20271", "39999", "60000"])
def test_what_is_no_date(cell):
    assert before_it_was_a_date(cell) == set()


def test_three_numbers_are_a_date_only_with_a_late_or_padded_year():
    assert [is_as_typed(cell) for cell in ("5/7/20", "5/7/21", "5/7/09")] == [True, False, False]
    assert "5/7/20" in before_it_was_a_date("2020-05-07")
    assert before_it_was_a_date("2021-05-07") == {"5-7", "7-5", "5/7", "7/5"}


def test_a_new_band_starts_from_the_one_that_held_its_lowest_value():
    assert redrawn_bands(BANDS, ["1-1", "2-5"]) == {"1-1": "1-2", "2-5": "1-2", "6+": "6+"}
    assert redrawn_bands(BANDS, ["3-6", "7+"]) == {"1-2": "1-2", "3-6": "3-5", "7+": "6+"}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (["1-3", "3-5"], "1-3 and 3-5 do not meet"),
        (["3-2", "3-5"], "3-2 and 3-5 do not meet"),
        (["2-2"], "must cover the same values"),
        (["0-2"], "must cover the same values"),
    ],
)
def test_bands_that_overlap_or_miss_an_end(typed, cause):
    with pytest.raises(Refused, match=cause):
        redrawn_bands(BANDS, typed)


def test_a_whole_chart_has_only_its_own_rolls():
    assert redrawn_rolls(["1", "2"], ["2", "3"], whole=True) == {"2": "2", "3": "2"}
    assert redrawn_rolls(["1", "2"], ["0"], whole=False) == {"0": "1", "1": "1", "2": "2"}
    with pytest.raises(Refused, match="no rolls"):
        redrawn_rolls(["1", "2"], ["ratio"], whole=True)


@pytest.mark.parametrize(
    "text", ["=A1", " =A1", "@x", "+x", "-x", "'x", "3-5", "4/6/9", "1.5", "9+"]
)
def test_an_exported_cell_stays_text(text):
    assert for_spreadsheet([[text, "-5", "+1"]]) == f"'{text},-5,+1\n".encode()


def test_a_cell_s_address():
    assert [Cell("", 7, n).address for n in (1, 26, 27, 53)] == ["A7", "Z7", "AA7", "BA7"]


@pytest.mark.parametrize(("hexes", "lines"), [(25, 25), (26, 1)])
def test_more_than_25_new_hexes_make_one_line(hexes, lines):
    changes = [Finding("hexes.csv", n, "", f"{101 + n:04} added") for n in range(hexes)]
    assert len(in_brief(changes)) == lines
