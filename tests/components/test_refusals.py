"""Each check of an owner's files on a table of a few rows, and the neighbour that it lets by."""

import pytest
from msgspec.structs import replace

from pbem.referee.components import archives, exporting, maps, reader, shelf, workbook_reading
from pbem.referee.components.findings import Cell, Findings, Place
from pbem.referee.components.headings import redrawn_bands, redrawn_rolls
from pbem.referee.components.links import check_links
from pbem.referee.components.overlay import Overlay
from pbem.referee.components.packs import Pack, open_pack
from pbem.referee.components.review import _by_table
from pbem.referee.components.schema import Column, Need, Table
from pbem.referee.components.sheet import Sheet
from tests.audit.test_whose_limits import refusal
from tests.components.support import TITLE, workbook
from tests.components.test_edges import zipped
from tests.support import run

NUMBER, OPTIONAL = Column("number"), Column("number", blank=True)
UNITS = Table(key=("nation", "name", "type"), rows="any", sisters="units.move")
TABLES = {
    "units": (
        "nation,name,type,move\nSO,T16,EW,1\nSO,T16,RCN,2\nSO,Kiev,CV,3\nUS,Kidd,DD,4\n",
        replace(UNITS, columns={"move": NUMBER}),
    ),
    "cards": (
        "card,nation,units\n1,US,Kidd\n",
        Table(columns={"units": Column("words", counters="units")}),
    ),
    "ports": ("name,zone\nRota,AT\nCadiz,AT\nGaeta,TY\n", Table(rows="any")),
    "convoys": (
        "name,zones\nA,AT\n",
        Table(columns={"zones": Column("words", refers="ports.zone")}),
    ),
    "rolls": (
        "scale,roll\na,1\na,2\nb,5\n",
        Table(key=("scale", "roll"), columns={"roll": Column("number", consecutive=True)}),
    ),
    "guns": (
        "name,ssm,range,rounds\nKiev,,,\n",
        Table(
            columns=dict.fromkeys(["ssm", "range", "rounds"], OPTIONAL),
            needs=(Need({"ssm": True}, ("range", "rounds")),),
        ),
    ),
    "fixed": ("name,move\nKiev,1\n", Table(rows="fixed")),
}


def causes(name, text):
    tables = {name: Overlay(name, *shipped) for name, shipped in TABLES.items()}
    tables[name].apply(Sheet(Place(f"{name}.csv"), text), findings := Findings())
    check_links(tables, findings)
    return [error.cause for error in findings.errors]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("cards", "card,nation,units\n1,SO,Kiev T16", "write T16/EW or T16/RCN"),
        ("cards", "card,nation,units\n1,SO,Kiev t16/ew", ""),
        ("cards", "card,nation,units\n1,SO,Kie", "SO has no Kie"),
        ("cards", "card,nation,units\n1,SO,Kiev/DD", "SO has no Kiev/DD"),
        ("cards", "card,nation,units\n1,SO,Kiev Kidd", "SO has no Kidd"),
        ("convoys", "name,zones\nA,at ty", ""),
        ("convoys", "name,zones\nA,AT XX", "there is no zone XX"),
        ("ports", "name\nRota,remove\nGaeta,remove", ""),
        ("ports", "name\nRota,remove\nCadiz,remove", "zone AT is gone"),
        ("rolls", "scale,roll\na,3\nb,4", ""),
        ("rolls", "scale,roll\na,4\nb,4\nb,3", "no row for a 3"),
        ("rolls", "scale,roll\nb,3", "no row for b 4"),
        ("rolls", "scale,roll\na,2,remove", "rolls must keep its rows"),
        ("guns", "name,ssm,range,rounds\nKiev,0,,", ""),
        ("guns", "name,ssm,range,rounds\nKiev,1,0,1", ""),
        ("guns", "name,ssm,range,rounds\nKiev,1,1,", "so needs one"),
        ("guns", "ssm,range,rounds,name\n,,,Kidd", ""),
        ("fixed", "name,move\nKidd,1", "fixed has no Kidd; check the spelling"),
        ("units", "nation,name,move\nSO,T16,5", "add a column for type"),
        ("units", "name,type,move\nT16,EW,5", ""),
        ("units", "nation,name,move\nSO,Minsk,5", "a new row needs type"),
        ("units", "nation,name,type\nSO,Minsk,CV", "a new row needs move"),
        ("units", "name,move\nKiev,5\nKiev,5\nKiev,6", "is also in row 2"),
        ("units", "name\nKiev,remove\nKiev", "is also in row 2"),
        ("units", "name\nKiev,remove\nMinsk,remove", "units has no Minsk"),
        ("units", "move,name,Move\n5,Kiev,5", "the column appears twice"),
        ("units", "name,move,checked\nKiev,5,move", ""),
        ("units", "name,same as\nKiev,T16", "several rows are named T16"),
        ("units", "nation,name,type,same as\nSO,T22,EW,T16", ""),
        ("ports", "name\nRota\nCadiz\nGaeta\nBari\nall others,remove", "removes nothing"),
        ("ports", "name\nRota\nCadiz\nBari\nall others,remove", ""),
    ],
)
def test_a_row_is_faulted_once_for_its_own_mistake(name, text, cause):
    assert [cause in each for each in causes(name, text)] == [True] * bool(cause)


@pytest.mark.parametrize(("links", "sound"), [(12, True), (14, False)])
def test_a_chain_of_sisters_may_be_twelve_long(links, sound):
    sisters = "".join(f"SO,S{n + 1},DD,,S{n}\n" for n in range(links))
    text = f"nation,name,type,move,same as\nSO,S0,DD,1,\n{sisters}"
    assert (not causes("units", text)) == sound


def test_a_chart_may_reach_its_limit_of_rows(monkeypatch):
    columns = {"scale": Column(choices=("attack",)), "roll": NUMBER}
    table = Table(key=("scale", "roll"), shape="chart", columns=columns, bands=NUMBER)
    monkeypatch.setattr(reader, "MAX_DRAWN_ROWS", 2)
    for text, sound in [("attack,1-2\n1,0", True), ("attack,1-2\n1,0\n2,0", False)]:
        assert reader.Reader(table, [], Findings()).open(Sheet(Place("c"), text), None, []) == sound


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("terrain,1,2\n2\n1", ""),
        ("terrain,1\n1\n2\n01", "row 01 appears twice"),
        ("terrain,1x\n1", "not the number of a column"),
        ("terrain,1,,2\n1,l,,l,", ""),
        ("terrain,1,,2\n1,l,l,l", "no number above it"),
    ],
)
def test_each_row_and_column_of_a_grid_has_one_number(text, cause):
    lines = enumerate(text.splitlines(), 1)
    rows = [[Cell(t, r, n) for n, t in enumerate(line.split(","), 1)] for r, line in lines]
    maps._grid(rows, Place("map"), findings := Findings())
    assert [cause in error.cause for error in findings.errors] == [True] * bool(cause)


@pytest.mark.parametrize(
    ("column", "typed", "known", "cause"),
    [
        (Column(), "=Alpha", ["=alpha"], ""),
        (Column(), "=Alpha", ["alpha"], "is a formula"),
        (Column(), "a=b", [], ""),
        (Column(), "5-Feb", ["alpha"], ""),
        (Column(), "5-Feb", ["alpha", "1/3"], "is a date"),
        (Column(), "Bravo", ["1-3"], ""),
        (Column(), "-", [], "a value is needed"),
        (Column(dash="0"), "", [], "a value is needed"),
        (Column(), "\u5927", [], ""),
        (Column(any_letters=True), "\u5927", [], "cannot be printed"),
        (Column(pattern="[a-z]+"), "abc1", [], "not written like"),
        (Column(pattern="[a-z]+"), "St.Lo", [], "write StLo"),
        (Column(choices=("land",)), "lan", [], "not one of"),
        (Column("flag"), "yes please", [], "not yes, no or blank"),
        (Column("effects", choices=("vp",), max=3), "vp +1 luck +1", [], "'luck' is not one of"),
        (Column("effects", choices=("vp",), max=3), "vp +1 vp +4", [], "not from 0 to 3"),
    ],
)
def test_a_cell_is_judged_by_its_column_and_the_values_in_use(column, typed, known, cause):
    with refusal(cause):
        column.read(typed, {each: each for each in known})


def test_a_gap_in_a_chart_is_found_wherever_it_is():
    for typed in (["1-1", "3-5"], ["3-5", "7+"]):
        with refusal("do not meet"):
            redrawn_bands(["1-2", "3-5", "6+"], typed)
    with refusal("a roll of 0"):
        redrawn_rolls(["1", "2"], ["-1"], whole=False)


def test_a_zip_s_folders_are_not_counted_but_each_file_s_size_is(monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILES", 1)
    assert [*archives.unpack(zipped("a/", "a/b"))] == ["a/b"]
    monkeypatch.setattr(archives, "MAX_FILES", 2)
    monkeypatch.setattr(archives, "MAX_UNPACKED", 5)
    assert archives.unpack(archives.pack({"a": b"123", "b": b"45"}))
    with refusal("MB unpacked"):
        archives.unpack(archives.pack({"a": b"123", "b": b"456"}))
    with refusal("twice"):
        archives.unpack(zipped("a/b", "a\\b"))


def test_a_folder_s_scenarios_count_among_its_files(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILES", 2)
    (tmp_path / "scenarios").mkdir()
    for name in ("units.csv", "scenarios/raid.toml"):
        (tmp_path / name).touch()
    with refusal("limit of 2 files"):
        open_pack(tmp_path)


@pytest.mark.parametrize(
    ("name", "faulty"),
    [
        *((f"box.{kind}", True) for kind in ("xls", "XLSB", "fods", "numbers")),
        *((f"scenarios/box.{kind}", False) for kind in ("ods", "xlsx")),
    ],
)
def test_another_kind_of_workbook_is_a_mistake_only_where_one_would_be_read(tmp_path, name, faulty):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / name).write_text("x")
    found = open_pack(tmp_path).findings
    assert (len(found.errors), len(found.warnings)) == (faulty, not faulty)


def test_a_workbook_s_text_counts_as_often_as_it_is_shown(tmp_path, monkeypatch):
    parts = archives.unpack(workbook(tmp_path / "b.xlsx", units=[["abc"], ["abc"]]).read_bytes())
    for limit, cause in [(6, ""), (5, "MB unpacked")]:
        monkeypatch.setattr(archives, "MAX_UNPACKED", limit)
        with refusal(cause):
            workbook_reading.WorkbookReader().read(parts)


@pytest.mark.parametrize(
    ("sheets", "scenarios", "cause"),
    [
        (["notes"], [], "has none of the tables"),
        (["notes"], ["raid"], ""),
        (["units", "cap"], [], ""),
        (["units", "cap", "units"], [], "holds the same table"),
        (["footnotes"], [], "no such table"),
    ],
)
def test_a_pack_holds_something_to_read_and_each_table_once(sheets, scenarios, cause):
    sheet, findings = Sheet(Place("box"), ""), Findings()
    pack = Pack("p", "", [(name, sheet) for name in sheets], dict.fromkeys(scenarios, sheet))
    _by_table(pack, ["units", "cap"], findings)
    assert [cause in error.cause for error in findings.errors] == [True] * bool(cause)


def test_an_edit_of_the_same_length_stops_the_whole_export(tmp_path):
    contents = exporting.Contents(TITLE, {}, {"a": "turns = 6", "b": "turns = 6"})
    first, second, _ = exporting.write(contents, tmp_path)
    first.unlink()
    second.write_text("turns = 9")
    with refusal("already exists and differs"):
        exporting.write(contents, tmp_path)
    assert not first.exists()


def test_an_installed_pack_is_known_by_its_whole_name_in_any_case(tmp_path):
    shelf.install(tmp_path, Pack("club", files={"units.csv": b"name"}))
    with refusal("no file, folder or installed pack"):
        shelf.installed("clu", tmp_path)
    shelf.uninstall(tmp_path, "Club")
    assert not shelf.names(tmp_path)


def test_a_scenario_of_another_game_is_neither_checked_nor_exported(tmp_path):
    (file := tmp_path / "units.csv").write_text("name")
    for line in (["check", file, "--title", TITLE], ["export", TITLE, tmp_path / "out"]):
        result = run(tmp_path / "home", "components", *line, "--scenario", "third-fleet/1")
        assert f"not a scenario of {TITLE}" in result.stderr


@pytest.mark.parametrize("count", [1, 99, 100])
def test_a_refusal_says_that_reading_stopped_only_if_it_did(count):
    findings = Findings()
    for n in range(count):
        findings.error(Place("units.csv"), "", str(n))
    with refusal("cannot be used") as refused:
        findings.refuse_errors()
    assert ("Reading stopped" in str(refused.value)) == (count == 100)


@pytest.mark.parametrize(("defense", "installed"), [("5", True), ("lots", False)])
def test_a_pack_that_suits_only_a_table_game_is_installed(tmp_path, defense, installed):
    (file := tmp_path / "units.csv").write_text(f"nation,name,type,defense\nJP,Kongo,DDG,{defense}")
    run(tmp_path / "home", "components", "install", file, "--title", TITLE)
    assert shelf.names(tmp_path / "home") == ["units"] * installed
