"""An owner's files at the edge of each limit, and the rarer ways in which they go wrong."""

import io
import warnings
import zipfile

import pytest

from pbem.core.errors import Refused
from pbem.referee import library
from pbem.referee.components import archives, reader, sheet, shelf, workbook_reading
from pbem.referee.components.findings import Findings, Place
from pbem.referee.components.links import check_links
from pbem.referee.components.overlay import Overlay
from pbem.referee.components.packs import Pack, as_one, open_pack
from pbem.referee.components.review import review, unread
from pbem.referee.components.scenarios import try_scenarios
from pbem.referee.components.schema import Column, Table
from pbem.referee.components.sheet import Sheet
from tests.components.support import TITLE, workbook

SHIPS = "name,move,hex,source\nKirov,4,0101,estimate\nSlava,4,,estimate\nKiev,4,,estimate\n"
TABLE = Table(
    rows="any", columns={"move": Column("number"), "hex": Column("hex", blank=True, unique=True)}
)


def laid(*texts, table=TABLE, shipped=SHIPS):
    """The names that are left, and the causes of the errors."""
    overlay, findings = Overlay("ships", shipped, table), Findings()
    for text in texts:
        overlay.apply(Sheet(Place("ships.csv"), text), findings)
    check_links({"ships": overlay}, findings)
    return " ".join(map(overlay.label, overlay.rows)), [error.cause for error in findings.errors]


@pytest.mark.parametrize(
    ("text", "left", "cause"),
    [
        ("name,move\nKirov,5\nKirov,5", "Kirov Slava Kiev", ""),
        ("name,move,hex\nSlava,5", "Kirov Slava Kiev", ""),
        ("name,move,hex\nKirov,5", "Kirov Slava Kiev", "the row ends too soon"),
        ("name,notes,move,comment\nKirov,a,5,b", "Kirov Slava Kiev", ""),
        ("name,,move,,\nKirov,,5", "Kirov Slava Kiev", ""),
        ("name,,move\nKirov,4,5", "Kirov Slava Kiev", "under no heading"),
        ("name\nKirov,,remove", "Slava Kiev", ""),
        ("name,move\nKirov,x\nSlava,5\nall others,remove", "Kirov Slava Kiev", "whole number"),
        ("name\nKirov\nSlava\nKiev,remove\nall others,remove", "Kirov Slava", ""),
        ("name,hex\nSlava,0101", "Kirov Slava Kiev", "Kirov also has 0101"),
        ("name,mvoe\nKirov,remove", "Kirov Slava Kiev", "no such column"),
    ],
)
def test_only_a_sound_sheet_removes_rows_and_each_mistake_is_told_once(text, left, cause):
    names, causes = laid(text)
    assert names == left and [cause in each for each in causes] == [True] * bool(cause)


def test_a_row_cannot_be_added_by_its_removal():
    names, (cause,) = laid("name\nMinsk,remove", table=Table(rows="any"), shipped="name\nKirov\n")
    assert (names, cause) == ("Kirov", "ships has no Minsk; check the spelling")


@pytest.mark.parametrize(
    ("limit", "text", "more"),
    [("MAX_ROWS", "name\nKirov\nSlava", "\nKiev"), ("MAX_COLUMNS", "name,move,,", "hex")],
)
def test_a_sheet_may_reach_its_limits(monkeypatch, limit, text, more):
    monkeypatch.setattr(sheet, limit, 2)
    assert not laid(text)[1]
    assert "over the limit of 2" in laid(text + more)[1][0]


def test_only_a_chart_or_a_map_has_the_lower_limit_of_rows(monkeypatch):
    monkeypatch.setattr(reader, "MAX_DRAWN_ROWS", 2)
    assert not laid("name\nKirov\nSlava\nKiev")[1]
    chart = Pack("p", sheets=[("combat", Sheet(Place("c"), "attack,1-2\n1,0"))])
    assert not any("limit" in error.cause for error in review(TITLE, [chart])[1].errors)


def zipped(*names):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive, warnings.catch_warnings(action="ignore"):
        for name in names:
            archive.writestr(name, "")
    return data.getvalue()


@pytest.mark.parametrize("names", [("a.csv", "a.csv"), ("a\\..\\..\\b.csv",), ("\\a.csv",)])
def test_a_zip_cannot_hold_a_file_twice_or_leave_its_folder_in_windows_spelling(names):
    with pytest.raises(Refused, match="twice, or outside its own folder"):
        archives.unpack(zipped(*names))


def test_a_zip_with_too_many_entries_is_refused_before_they_are_listed():
    assert archives.unpack(zipped("folder/", "a..b")) == {"a..b": b""}
    with pytest.raises(Refused, match="limit of 200 files"):
        archives.unpack(b"PK\x01\x02" * 10_001)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    rows = [["name", "move"], [], ["Kirov", 5]]
    return workbook(tmp_path_factory.mktemp("box") / "box.xlsx", units=rows)


@pytest.mark.parametrize("limit", ["MAX_CELLS", "MAX_TAGS", "MAX_STYLES", "_MAX_EMPTY_ROWS"])
def test_workbooks_may_reach_each_limit_which_holds_for_them_together(book, monkeypatch, limit):
    parts = archives.unpack(book.read_bytes())
    amounts = {
        "MAX_CELLS": 3 * 2,
        "MAX_TAGS": b"".join(parts.values()).count(b"<"),
        "MAX_STYLES": len(parts["xl/styles.xml"]),
        "_MAX_EMPTY_ROWS": 1,
    }
    monkeypatch.setattr(workbook_reading, limit, amounts[limit])
    both = workbook_reading.WorkbookReader()
    assert both.read(parts)["units"][2] == ["Kirov", "5"]
    with pytest.raises(Refused, match="over the limit"):
        both.read(parts)


def test_workbooks_are_limited_by_their_unpacked_size_together(book, tmp_path, monkeypatch):
    size = sum(map(len, archives.unpack(book.read_bytes()).values()))
    monkeypatch.setattr(archives, "MAX_UNPACKED", size)
    for name in ("a.xlsx", "b.xlsx"):
        (tmp_path / name).write_bytes(book.read_bytes())
    with pytest.raises(Refused, match="MB unpacked"):
        open_pack(tmp_path)


def test_a_file_that_is_not_read_counts_against_no_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED", 10)
    for name in ("photo.jpg", ".units.csv"):
        (tmp_path / name).write_text("x" * 11)
    (tmp_path / "README.txt").write_text("Game: go")
    pack = open_pack(tmp_path)
    assert (pack.title, [each.file for each in pack.findings.warnings]) == ("", ["photo.jpg"])
    with pytest.raises(Refused, match="MB unpacked"):
        open_pack(tmp_path / "photo.jpg")


def test_a_zip_s_hidden_files_do_not_keep_its_top_folder_and_a_name_stays_text(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped("box/units.csv", "box/a\x1b.jpg", "__MACOSX/box/x"))
    pack = open_pack(tmp_path / "a.zip")
    assert ([*pack.files], pack.findings.warnings[0].file) == (["units.csv"], "a.jpg")


def test_joined_packs_may_share_a_file_and_differ_in_their_notes_and_keep_their_faults():
    packs = [Pack(n, files={"units.csv": b"name", "README.txt": n.encode()}) for n in "ab"]
    packs[1].findings.error(Place("bases.ods"), "", "not read")
    joined = as_one(packs)
    assert (len(joined.sheets), joined.findings.errors) == (1, packs[1].findings.errors)


def test_a_sheet_of_notes_is_no_mistake():
    pack = Pack("p", sheets=[(name, Sheet(Place("box", name), "")) for name in ("notes", "cap")])
    assert [warning.sheet for warning in unread(TITLE, pack)] == ["notes"]


def test_a_pack_s_scenario_must_be_of_its_game():
    own = {"raid": Sheet(Place("raid.toml"), library.scenario("sixth-fleet/1").text)}
    try_scenarios("third-fleet", [Pack("p", scenarios=own)], {}, findings := Findings())
    assert "not a scenario of third-fleet" in findings.errors[0].cause


def test_a_pack_is_replaced_only_on_request_and_only_a_pack_is_removed(tmp_path):
    shelf.install(tmp_path, Pack("club", files={"units.csv": b"name"}))
    shelf.install(tmp_path, Pack("club", files={"cap.csv": b"range"}), supersede=True)
    assert shelf.installed("CLUB", tmp_path).sheets[0][0] == "cap"
    assert not (tmp_path / "packs").stat().st_mode & 0o077
    with pytest.raises(Refused, match="no installed pack"):
        shelf.uninstall(tmp_path, "../club")


@pytest.mark.parametrize("mark", ["source\nKirov,5,owner", "checked\nKirov,5,x"])
def test_a_row_can_be_vouched_for_in_a_table_that_keeps_no_source(mark):
    assert laid(f"name,move,{mark}", shipped="name,move,hex\nKirov,4,\n") == ("Kirov", [])
