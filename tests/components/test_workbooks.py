"""An owner corrects one workbook."""

import datetime
import io
import re
import zipfile

import openpyxl
import pytest

from pbem.core.components import rows, source_of
from pbem.core.errors import Refused
from pbem.referee import library
from pbem.referee.components import archives, check, differences, export, exporting, load, shipped
from pbem.referee.components.findings import Findings, Place
from pbem.referee.components.packs import Pack, open_pack, table_name
from pbem.referee.components.sheet import Sheet, as_csv
from tests.components.counts import typed_in_csv, typed_in_workbook
from tests.components.support import TITLE, cell, errors, row, workbook


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    (path,) = export(TITLE, tmp_path_factory.mktemp("box") / "box.xlsx", "sixth-fleet/3")
    return path


@pytest.fixture(scope="module")
def book(exported):
    return openpyxl.load_workbook(exported)


def test_a_scenario_s_workbook_holds_what_it_uses_most_important_first(book, exported):
    assert book.sheetnames[:3] == ["about", "combat", "units"]
    assert "deployments" not in book.sheetnames
    names = {line[1] for line in book["units"].iter_rows(min_row=2, values_only=True)}
    assert book["units"].max_row == 1 + 16 and {"Kirov", "T16", "P3", "PCS2"} < names  # 15.3
    assert check(TITLE, exported) == Findings()
    assert open_pack(exported).scenarios["3"].text == library.scenario("sixth-fleet/3").text


def test_how_it_looks(book):
    units = book["units"]
    assert [c.value for c in units[1]][5:9] == ["defense", "move", "ssm range", "ssm"]  # 2.3
    given, guessed = (cell(units, "Kirov", name).fill for name in ("defense", "move"))
    assert (given.fill_type, guessed.fill_type) == (None, "solid")
    assert any(rule.formula1 == '"x,remove"' for rule in units.data_validations.dataValidation)
    assert (cell(units, "Otlch", "same as").value, cell(units, "Otlch", "move").value) == (
        "Sovrm",
        None,
    )
    assert units.oddHeader.center.text == "&A"  # A printed page says which sheet it is.
    assert [c.value for c in book["combat"][1]][:4] == ["attack", "defense", "1-2", "3-5"]
    assert [c.value for c in book["air_combat"]["A"]][:3] == ["interception", "cap", "1"]
    assert {book["combat"]["D1"].number_format, book["air_combat"]["D4"].number_format} == {"@"}


def test_corrections(exported, tmp_path):
    book = openpyxl.load_workbook(exported)
    units = book["units"]
    cell(units, "Sovrm", "defense").value = 7
    cell(units, "Otlch", "move").value = 6
    cell(units, "Kirov", "checked").value = "X"
    cell(units, "Stark", "checked").value = "remove"
    units.append(["US", "Spruc", "DD", None, "Deyo", 8])
    book["combat"]["C14"] = 9  # the attack roll 1, which is also the defense roll 1
    book["air_combat"]["B3"] = "-"
    book["3.toml"]["A4"] = "turns = 9"
    book.save(tmp_path / "mine.xlsx")
    pack = open_pack(tmp_path / "mine.xlsx")
    tables = load(TITLE, pack)

    sovrm, otlch = (row(tables, "units", name=name) for name in ("Sovrm", "Otlch"))
    assert (sovrm["defense"], sovrm["damaged_defense"], otlch["defense"]) == ("7", "7", "7")
    assert (otlch["move"], sovrm["move"]) == (
        "6",
        row(shipped(TITLE), "units", name="Sovrm")["move"],
    )
    assert source_of(row(tables, "units", name="Kirov"), "move") == "owner"
    assert "Stark" not in tables["units"]
    spruc, deyo = (row(tables, "units", name=name) for name in ("Spruc", "Deyo"))
    assert (spruc["defense"], spruc["steps"], spruc["asw"]) == ("8", "2", deyo["asw"])
    assert [r["1-2"] for r in rows(tables, "combat") if r["roll"] == "1"] == ["9", "9"]
    for scale, ratio in (("interception", "1-4"), ("cap", "1-5")):
        assert row(tables, "air_combat", row=scale, ratio=ratio)["1"] == "0/0"
    assert "turns = 9" in pack.scenarios["3"].text


@pytest.mark.parametrize("title", library.titles())
def test_every_shipped_table_comes_back_from_its_page_unchanged(title):
    pages = exporting.pages(exporting.Contents(title, shipped(title)))[1:]
    texts = {p.name: as_csv([box.text for box in line] for line in p.rows) for p in pages}
    sheets = [(table_name(name), Sheet(Place("box", name), text)) for name, text in texts.items()]
    assert check(title, Pack("box", sheets=sheets)) == Findings()


@pytest.mark.parametrize("title", library.titles())
def test_a_title_s_workbook_has_at_most_half_the_values(title):
    assert typed_in_workbook(title) <= typed_in_csv(title) / 2


def test_errors_name_the_sheet_and_cell_all_at_once(tmp_path):
    path = workbook(
        tmp_path / "box.xlsx",
        units=[["name", "same as", "move"], ["Sovrm", None, "fast"], ["Otlch", "Sovrm"]],
        air_combat=[["interception", "1-1", "2-1"], ["cap", "1-1"], [1, "0/0", "two"]],
        hexes=[["terrain", 1, 2], [1, "swamp"], ["zone", 1, 2], [1, "AT"]],
        basis=[["name"]],
    )
    assert [error.partition(": ")[0] for error in errors(path)] == [
        "box.xlsx, sheet air_combat, cell C3 (1)",
        "box.xlsx, sheet basis",
        "box.xlsx, sheet hexes, cell B2 (terrain)",
        "box.xlsx, sheet units, cell C2 (move)",
    ]


def test_cells_that_a_spreadsheet_has_typed(tmp_path):
    path = workbook(
        tmp_path / "box.xlsx",
        combat=[["scale", "roll", datetime.datetime(2027, 3, 5)], ["attack", 1.0, 4]],
        missions=[["type", "cap"], ["EW", True]],
    )
    tables = load(TITLE, path)
    assert row(tables, "combat", scale="attack", roll="1")["3-5"] == "4"
    assert row(tables, "missions", type="EW")["cap"] == "yes"


def test_a_formula_gives_its_saved_value_or_an_error(tmp_path):
    path = workbook(tmp_path / "box.xlsx", units=[["name", "ssm"], ["Kirov", "=6*7"]])
    assert "is a formula; save its value" in errors(path)[0]
    with_part(path, SHEET, lambda xml: re.sub(rb"<v></v>|<v ?/>", b"<v>42</v>", xml))
    assert row(load(TITLE, path), "units", name="Kirov")["ssm"] == "42"


def test_an_owner_s_text_never_becomes_a_formula():
    contents = exporting.Contents(TITLE, {}, {"a/b": '=HYPERLINK("x")\n'})
    sheet = openpyxl.load_workbook(io.BytesIO(exporting.as_workbook(contents)))["a-b.toml"]
    assert (sheet["A1"].data_type, sheet["A1"].number_format) == ("s", "@")


def test_a_workbook_beside_a_csv_file(own, tmp_path):
    workbook(tmp_path / "units.xlsx", Tabelle1=[["name", "move"], ["Kirov", 7]])
    assert row(load(TITLE, tmp_path), "units", name="Kirov")["move"] == "7"
    (error,) = errors(own(units="name,move\nKirov,5"))
    assert "units.xlsx" in error and "units.csv holds the same table" in error


SHEET = "xl/worksheets/sheet1.xml"


def with_part(path, name, change):
    parts = archives.unpack(path.read_bytes())
    path.write_bytes(archives.pack(parts | {name: change(parts[name])}))
    return path


def rows_added(xml):
    return lambda sheet: sheet.replace(b"</sheetData>", xml + b"</sheetData>")


def far_cells(column, numbers):
    return b"".join(b'<row r="%d"><c r="%s%d"><v>1</v></c></row>' % (n, column, n) for n in numbers)


@pytest.mark.parametrize(
    ("part", "change", "message"),
    [
        (SHEET, lambda xml: xml + b" " * 10_000_000, "limit of 10 MB unpacked"),
        (SHEET, rows_added(b"<row/>" * 500_000), "500,000 tags"),
        (SHEET, rows_added(far_cells(b"XFD", range(3, 30))), "limit of 200,000 cells"),
        (SHEET, rows_added(far_cells(b"Z", [10_000])), "limit of 200,000 cells"),
        (SHEET, lambda xml: b'<!DOCTYPE w [<!ENTITY a "b">]>' + xml, "cannot be read"),
        (SHEET, lambda xml: xml[:200], "cannot be read as a workbook"),
        ("xl/styles.xml", lambda xml: xml + b" " * 500_000, "formats are over the limit"),
        (
            "xl/workbook.xml",
            lambda xml: xml.replace(b'"rId2"', b'"rId1"'),
            "two of its sheets are the same",
        ),
    ],
)
def test_a_workbook_past_a_limit_is_refused(tmp_path, part, change, message):
    path = workbook(tmp_path / "box.xlsx", units=[["name"], ["Kirov"]], cap=[["range"]])
    with pytest.raises(Refused, match=message):
        load(TITLE, with_part(path, part, change))


@pytest.mark.parametrize(
    ("files", "method", "message"),
    [
        ({f"{n}.csv": "" for n in range(201)}, zipfile.ZIP_STORED, "limit of 200 files"),
        ({"../units.csv": "name"}, zipfile.ZIP_STORED, "outside its own folder"),
        ({"/units.csv": "name"}, zipfile.ZIP_STORED, "outside its own folder"),
        ({"units.csv": "name"}, zipfile.ZIP_BZIP2, "not compressed in the usual way"),
    ],
)
def test_a_zip_past_a_limit_is_refused(tmp_path, files, method, message):
    with zipfile.ZipFile(tmp_path / "box.zip", "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    with pytest.raises(Refused, match=message):
        load(TITLE, tmp_path / "box.zip")
    assert [path.name for path in tmp_path.iterdir()] == ["box.zip"]


def offer(place):
    """The list and the prompt of a cell."""
    rules = (r for r in place.parent.data_validations.dataValidation if place.coordinate in r)
    return next(((rule.formula1, rule.prompt) for rule in rules), (None, None))


def test_each_cell_says_what_may_be_typed(book):
    units = book["units"]
    assert offer(cell(units, "Kirov", "move")) == (None, "1 to 999")
    assert offer(cell(units, "Kirov", "defense")) == (None, "1 to 20; blank for none")
    assert offer(cell(units, "Kirov", "back move"))[1].startswith("The damaged side")
    assert offer(cell(units, "Kirov", "same as"))[1].startswith("A sister's name")
    assert offer(cell(units, "Kirov", "traits"))[1].startswith("Words, with spaces")
    assert offer(units.cell(units.max_row + 1, 3))[0].startswith('"AA,AM,BB')
    assert offer(cell(book["rosters"], "Kirov", "port only"))[0] == '"yes,no"'
    assert "SO" in offer(cell(book["rosters"], "Kirov", "nation"))[0]
    assert offer(cell(book["rosters"], "Kirov", "name"))[0] is None  # There are too many.
    assert offer(book["cap"]["B2"])[0] == '"x"'  # Its rows cannot be removed.


def test_numbers_are_numbers_and_the_headings_stay_in_view(book):
    naples = cell(book["bases"], "Naples", "hex")
    assert (naples.value, naples.number_format) == (1726, "0000")
    assert cell(book["units"], "Kirov", "defense").value == 6  # 10.4
    frozen = [
        book[name].freeze_panes for name in ("about", "units", "combat", "air_combat", "hexes")
    ]
    assert frozen == [None, "D2", "C2", "B3", "B3"]
    assert (book["units"].print_title_rows, book["combat"].print_title_rows) == ("$1:$1", None)


def test_a_checked_row_changes_its_colour(book):
    def formulas(name):
        return [
            rule.formula[0] for area in book[name].conditional_formatting for rule in area.rules
        ]

    assert formulas("units") == ['$D2="x"', '$D2="remove"']
    assert formulas("air_combat") == [f'B${book["air_combat"].max_row}="x"']
    assert 'LEFT(B3,1)="l"' in formulas("hexes")


def test_a_scenario_typed_with_a_spreadsheet_s_quotation_marks(tmp_path):
    path = workbook(tmp_path / "b.xlsx", **{"Raid.toml": [["game =", "\u201csixth-fleet\u201d"]]})
    assert open_pack(path).scenarios["raid"].text == 'game = "sixth-fleet"\n'


def test_an_owner_s_corrections_and_ticks_come_back_from_their_page(own):
    units = "name,move,class,checked\nOtlch,9,Sovremenny,\nKirov,4,Kirov,x\nSlava,remove"
    tables = load(TITLE, own(units=units))
    (page,) = exporting.pages(exporting.Contents(TITLE, {"units": tables["units"]}))[1:]
    text = as_csv([box.text for box in line] for line in page.rows)
    again = load(TITLE, Pack("box", sheets=[("units", Sheet(Place("box", "units"), text))]))
    assert differences(TITLE, again) == differences(TITLE, tables)
    kirov = row(again, "units", name="Kirov")
    assert [source_of(kirov, name) for name in ("move", "asw")] == ["owner", "estimate"]
