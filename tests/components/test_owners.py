"""An owner exports the tables, corrects them in a spreadsheet and loads them."""

import csv
import io
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.core.components import rows, source_of
from pbem.core.errors import Refused
from pbem.referee import library
from pbem.referee.components import check, export, load, shipped, stand_ins
from pbem.referee.components.findings import Findings, Place
from pbem.referee.components.links import check_links
from pbem.referee.components.overlay import overlays_of
from pbem.referee.components.packs import open_pack
from pbem.referee.components.review import review, title_of
from pbem.referee.library import titles
from tests.components.support import TITLE, errors, row
from tests.support import start


@pytest.fixture
def plain_game(tmp_path_factory, monkeypatch):
    """A game that has no tables.toml."""
    game = tmp_path_factory.mktemp("games") / "plain"
    (game / "scenarios").mkdir(parents=True)
    (game / "forces.csv").write_text(
        "side,unit,hex,bonus,dice,source\n"
        "red,=Alpha,0239,+1,1-3,estimate\n"
        "red,@Bravo,1025,-2,4-6,estimate\n"
        "blue,Çeşme,0101,0,1-6,rulebook 1.1\n",
        "utf-8",
    )
    monkeypatch.setattr(library, "titles", lambda: ["plain"])
    monkeypatch.setattr(library, "folder_of", lambda title: game)
    return "plain"


def spoil(cell):
    """What a spreadsheet in the US saves after opening this cell."""
    if found := re.fullmatch(r"(1[0-2]|[1-9])[-/]([1-9]|[12]\d)", cell):
        month = "JanFebMarAprMayJunJulAugSepOctNovDec"[3 * int(found[1]) - 3 :][:3]
        return f"{found[2]}-{month}"
    if re.fullmatch(r"[-+]?\d+", cell):
        return str(int(cell))
    return "#NAME?" if cell.startswith(("=", "+", "-", "@")) else cell


def through_a_spreadsheet(path):
    table = csv.reader(io.StringIO(path.read_text("utf-8-sig")))
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows(map(spoil, cells) for cells in table)


@pytest.mark.parametrize("title", titles())
def test_an_export_survives_a_spreadsheet_unchanged(title, tmp_path):
    for path in export(title, tmp_path):
        if path.suffix == ".csv":
            through_a_spreadsheet(path)
    assert check(title, tmp_path) == Findings()
    assert load(title, tmp_path) == shipped(title)
    assert title_of([open_pack(tmp_path)]) == title


@pytest.mark.parametrize("title", titles())
def test_shipped_tables_meet_their_own_description(title):
    tables, findings = overlays_of(title, shipped(title)), Findings()
    for overlay in tables.values():
        overlay.touched = [(Place(overlay.name), row) for row in overlay.rows]
    check_links(tables, findings)
    assert findings == Findings()


def test_a_partial_file_changes_only_what_it_names(own):
    tables = load(TITLE, own(units="name,move,gunnery\nKirov,5,N\n"))
    kirov, before = (row(each, "units", name="Kirov") for each in (tables, shipped(TITLE)))
    assert kirov == before | {"move": "5", "gunnery": "", "source": kirov["source"]}
    sources = [source_of(kirov, column) for column in ("move", "gunnery", "defense", "asw")]
    assert sources == ["owner", "owner", "rulebook 10.4", "estimate"]
    assert len(set(tables["units"].splitlines()) - set(shipped(TITLE)["units"].splitlines())) == 1
    assert tables | {"units": ""} == shipped(TITLE) | {"units": ""}


CLEAN = "nation,name,type,move,traits\nUS,A6,ATK,32,all-weather mining\nSO,T16,EW,50,\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n"),
        "\ufeff" + CLEAN.upper(),
        CLEAN.lower().replace("\n", "\r"),
        "My counters, by name\nname\n\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
        CLEAN.replace(",", " , ").replace("32", "32.0"),
        CLEAN.replace("traits", "traits,Notes").replace("mining", 'mining,"a ""b""\nc"'),
        CLEAN.replace("all-weather mining", '"all-weather, mining"').replace("50,", "50"),
        CLEAN + "# from the second printing\n" + CLEAN,
    ],
)
def test_files_as_people_save_them_read_the_same(own, text):
    expected = load(TITLE, own(units=CLEAN))
    assert row(expected, "units", name="A6")["move"] == "32"
    assert load(TITLE, own(units=text)) == expected


def test_a_hex_without_its_zero(own):
    tables = load(TITLE, own(hexes="Hex,Terrain\n239,SEA\n", bases="name,hex\nmatruh,240\n"))
    assert row(tables, "hexes", hex="0239")["terrain"] == "sea"
    assert row(tables, "bases", name="Matruh")["hex"] == "0240"


@pytest.mark.parametrize(
    ("heading", "column"),
    [
        *((date, "3-5") for date in ("5-Mar", "03-May", "3/5/2027", "05.03.27", "2027-03-05")),
        *((date, "3-5") for date in ("46451", "2027-03-05 00:00:00", "3 to 5", "'3-5", '="3-5"')),
        *((date, "9-14") for date in ("14-Sep", "Sep-14", "01/09/2014")),
        *((date, "3-5") for date in ("03. Mai", "05. Mrz", "05. Mär", "03-mai", "5 mars")),
        *((date, "6-8") for date in ("06-août", "08. Jun", "8-juin")),
        *((date, "1-2") for date in ("2-Jan", "01-févr.", "2 or less")),
        ("90 or more", "90+"),
    ],
)
def test_a_heading_that_became_a_date(own, heading, column):
    tables = load(TITLE, own(combat=f"scale,roll,{heading}\nattack,\N{MINUS SIGN}5,7\n"))
    changed = row(tables, "combat", scale="attack", roll="-5")
    assert (changed[column], changed["source"]) == ("7", f"derived; owner: {column}")


def test_a_ratio_that_became_a_date_is_read_only_if_it_is_certain(own):
    tables = load(TITLE, own(air_combat="row,ratio,6\ncap,1-Jan,2-Feb\n"))
    assert row(tables, "air_combat", row="cap", ratio="1-1")["6"] == "2/2"
    assert errors(own(air_combat="row,ratio,6\ncap,2-Jan,0/1R\n")) == [
        "air_combat.csv, row 2, column ratio: '2-Jan' is a date, made from 1-2 or 2-1;"
        " type it after an apostrophe, as '1-2"
    ]


def test_the_combat_table_takes_the_owners_headings(own):
    tables = load(TITLE, own(combat="scale,roll,36-49,50-69,70-89\nattack,1,4,5,6\n"))
    cells = row(tables, "combat", scale="attack", roll="1")
    assert list(cells)[8:] == ["28-35", "36-49", "50-69", "70-89", "90+", "source"]
    assert (cells["70-89"], source_of(cells, "70-89")) == ("6", "owner")
    assert source_of(cells, "21-27") == "rulebook 10.3"
    assert all(row["50-69"].isdigit() for row in rows(tables, "combat"))


def test_rows_are_added_removed_and_confirmed(own):
    tables = load(
        TITLE,
        own(
            units="nation,name,type,steps,move,anti_air\nus,F15,int,1,26,9\n",
            air_combat="row,ratio,source\ncap,1-5,Remove\ncap,1-4,\n",
            rosters="name,ssm,source\nKirov,5,owner\nSlava,4,estimate\n",
        ),
    )
    added = row(tables, "units", nation="US", name="F15")
    assert (added["type"], added["ssm"], added["source"]) == ("INT", "", "owner")
    assert "cap,1-5" not in tables["air_combat"] and "cap,1-4" in tables["air_combat"]
    assert source_of(row(tables, "rosters", name="Kirov"), "ssm") == "owner"
    assert source_of(row(tables, "rosters", name="Kirov"), "asw") == "estimate"
    assert source_of(row(tables, "rosters", name="Slava"), "ssm") == "estimate"


@pytest.mark.parametrize("key", ["nation,name,type|US,Texas,CG|SO,Grzny,CG", "name|Texas|Grzny"])
def test_19_1_a_vessel_s_nuclear_ssm_as_0_2_0_exported_it_is_no_change(own, key):
    header, texas, grozny = key.split("|")
    text = f"{header},traits\n{texas},nuclear-powered nuclear-ssm nuclear-asw\n{grozny},nuclear-ssm"
    assert check(TITLE, own(units=text)) == Findings()


def test_19_1_an_aircraft_s_nuclear_ssm_is_typed(own):
    tables = load(TITLE, own(units="nation,name,traits\nUS,S3,nuclear-ssm"))
    assert row(tables, "units", nation="US", name="S3")["traits"] == "nuclear-ssm"


def test_warnings_do_not_stop_a_game(own):
    folder = own(units="name,defense,ssm,ssm_range\nNimtz,8,,\nKerch,4,2,1\n")
    assert [str(warning) for warning in check(TITLE, folder).warnings] == [
        "units.csv, row 2, column defense: US Nimtz CV has 8, but rulebook 10.3 gives 9",
        "units.csv, row 3: SO Kerch also needs ssm in rosters for a game with logistics",
    ]
    assert row(load(TITLE, folder), "units", name="Nimtz")["defense"] == "8"


@pytest.mark.parametrize(
    ("table", "text", "message"),
    [
        ("units", "Title\n\nname,move\n\nKirov,x", "row 5, column move: 'x' is not a whole number"),
        ("units", "name,move\nKirov,4.5", "row 2, column move: '4.5' is not a whole number"),
        ("units", "name,move\nKirov,1.000", "'1.000' is not a whole number"),
        ("units", "name,steps\nKirov,3", "row 2, column steps: 3 is not from 1 to 2"),
        ("units", "name,move\nKirov,", "row 2, column move: a value is needed"),
        ("units", "name,defense\nKirov,", "row 2, column defense: SO Kirov CG has type CG"),
        ("units", "name,ssm\nKerch,4", "row 2, column ssm_range: SO Kerch CG has ssm 4"),
        ("units", "name,traits\nKirov,fast", "column traits: 'fast' is not one of all-weather"),
        ("units", "name,class\nKirov,=A1", "column class: '=A1' is a formula"),
        (
            "units",
            "name,defence\nKirov,5",
            "row 1, column defence: no such column; did you mean def",
        ),
        ("units", "name,move,Move\nKirov,5,4", "column Move: the column appears twice"),
        (
            "units",
            "name,move\nKirvo,5",
            "row 2, column name: units has no Kirvo; did you mean Kirov",
        ),
        ("units", "name,move\nZzz,5", "a new row needs nation, type, steps"),
        ("units", "name,move\nF4,5", "F4 may be IS F4 ATK or GR F4 INT or TU F4 INT; add a column"),
        ("units", "name,move\nKirov,5\nkirov,3", "row 3: Kirov is also in row 2"),
        ("units", "name,move,asw\nKirov,5", "row 2, column asw: the row ends too soon"),
        ("units", "name,move\nKirov,4,5", "row 2: cell 3, '5', is under no heading"),
        ("units", 'name,move,source\nKirov,5,"a\nSlava,5,b', "row 2 is not CSV"),
        ("units", "Kirov,5", "found no header row with nation, name, type"),
        ("units", b"name,move\0\x81\x8d", "is not text"),
        ("unit", "name,move\nKirov,5", "no such table; did you mean units.csv?"),
        ("hexes", "hex,zone\n0239,XX", "row 2, column zone: there is no zone XX"),
        ("bases", "name,hex\nRota,9901", "row 2, column hex: there is no hex 9901"),
        ("bases", "name,hex\nRota,1726", "row 2, column hex: Naples also has 1726"),
        ("rosters", "nation,name,fuel\nUS,Kirov,3", "row 2: units has no US Kirov"),
        ("combat", "scale,roll,05. Mai 2027 x\nattack,1,4", "no such column"),
        ("units", "name,03. Mai\nKirov,4", "your spreadsheet has made a date of it"),
        ("units", "name,checked\nKirov,perhaps", "'perhaps' is not x, remove or blank"),
        ("units", "name,same as\nKirov,Slav", "no row is named Slav"),
        ("units", "name,same as\nKirov,Kirov\nSlava,Kerch\nKirov,Kirov", "values of its own"),
        ("units", "name,source\n,remove", "say which row to remove"),
        ("air_combat", "row,ratio,8\ncap,1-1,0/0", "no results for a roll of 7"),
        ("hexes", "hex,source\n1726,remove", "hex 1726 is gone, but Naples in bases"),
        ("combat", "1-2,attack\n0,#NAME?", "'#NAME?' is not a whole number"),
        ("units", "name,move\n#REF!,4", "'#REF!' is not written like"),
        ("missions", "type,cap\nINT,maybe", "column cap: 'maybe' is not yes, no or blank"),
        ("missions", "type,cap\nBMB,yes", "missions has no BMB"),
        ("cap", "range,source\n4,remove", "cap must keep its rows"),
        ("combat", "scale,roll,source\nattack,4,remove", "there is no row for attack 4"),
        (
            "combat",
            "scale,roll,source" + "".join(f"\ndefense,{roll},remove" for roll in range(1, 9)),
            "no row is left for defense",
        ),
        ("combat", "scale,roll,36-40\nattack,1,4", "the headings 36-40 and 46-57 do not meet"),
        ("combat", "scale,roll,90-99\nattack,1,4", "must cover the same values as 1-2 to 90+"),
        pytest.param("units", "name\n" + " " * 2_000_000, "limit of 2,000,000 bytes", id="bytes"),
        pytest.param("units", "name\n" + "Kirov\n" * 20_001, "limit of 20000 rows", id="rows"),
        pytest.param("combat", "attack,1-2\n" + "1\n" * 200, "limit of 200 rows", id="chart"),
        pytest.param("units", "name" + ",x" * 200, "limit of 200 columns", id="columns"),
        pytest.param("units", "name,class\nKirov," + "x" * 501, "limit of 500 char", id="cell"),
    ],
)
def test_a_mistake_is_named(own, table, text, message):
    found = errors(own(**{table: text}))
    assert found[0].startswith(f"{table}.csv") and message in found[0]
    assert len(found) == 1 or "gone" in message or "own" in message


def test_a_link_listed_on_one_side_only(own):
    folder = own(hexes="hex,closed\n0540,NE\n", zones="zone,neighbours\nAT,wm ty\n")
    assert [warning.cause for warning in check(TITLE, folder).warnings] == [
        "either 0540 lists NE and 0640 lists SW, or neither should",
        "either AT lists TY and TY lists AT, or neither should",
    ]
    folder = own(hexes="hex,closed\n0540,NE\n0640,SW", zones="zone,neighbours\n")
    assert not check(TITLE, folder).warnings


def test_load_refuses_with_every_error_up_to_a_hundred(own):
    with pytest.raises(Refused, match=r"(?s)cap.csv, row 2.*units.csv, row 2.*units.csv, row 3"):
        load(TITLE, own(units="name,move\nKirov,x\nSlava,y", cap="range,with_aew\n1,3"))
    assert len(errors(own(units="name,move\n" + "".join(f"A{n},1\n" for n in range(9000))))) == 100


def test_a_file_with_several_mistakes_is_not_taken_for_another_game_s(own):
    folder = own(units="name,move\nKirov,fast\nSlava,slow\nSumy,soon")
    assert title_of([open_pack(folder)]) == TITLE


def test_folders_that_cannot_be_used(tmp_path):
    with pytest.raises(Refused, match="no file, folder or installed pack"):
        load(TITLE, tmp_path / "missing")
    assert "has none of the tables" in errors(tmp_path)[0]
    with pytest.raises(Refused, match="did you mean sixth-fleet"):
        export("sixth-flet", tmp_path)
    with pytest.raises(Refused, match=r"no game \.\./sixth-fleet; choose from sixth-fleet"):
        export("../sixth-fleet", tmp_path)


def test_export_never_overwrites_an_edit(own, tmp_path):
    export(TITLE, tmp_path)
    export(TITLE, tmp_path)
    with pytest.raises(Refused, match=r"units\.csv already exists"):
        export(TITLE, own(units="mine"))
    assert (tmp_path / "units.csv").read_text("utf-8") == "mine"


def test_a_table_without_a_description(plain_game, own, tmp_path):
    export(plain_game, tmp_path)
    through_a_spreadsheet(tmp_path / "forces.csv")
    assert load(plain_game, tmp_path) == shipped(plain_game)
    tables = load(plain_game, own(forces="side,hex,dice\nBLUE,202,3-Jan\ngreen,303,\n"))
    assert tables["forces"].splitlines()[3:] == [
        "blue,Çeşme,0202,0,1-3,rulebook 1.1; owner: hex dice",
        "green,,0303,,,owner",
    ]
    assert "2 rows for red" in errors(own(forces="side,hex\nred,0202"), plain_game)[0]
    assert "is a date" in errors(own(forces="side,dice\nblue,5-Feb"), plain_game)[0]


def test_stand_ins_are_ranked_and_shrink_as_they_are_replaced(own):
    def kirovs(tables):
        found = stand_ins(TITLE, tables, 'units = ["SO Kirov 0431"]')
        assert found[0].table == "combat"
        assert {each.rows for each in found if each.table == "units"} == {("SO Kirov CG",)}
        return [column for each in found if each.table == "units" for column in each.columns]

    assert kirovs(shipped(TITLE))[:2] == ["move", "ssm"]  # the rulebook gives her defense
    assert kirovs(load(TITLE, own(units="name,move\nKirov,5")))[0] == "ssm"


def test_a_scenario_s_stand_ins_tell_namesakes_apart():
    first, second, *_ = stand_ins(TITLE, shipped(TITLE), "SO T16 RCN, LB PCS4")
    assert (first.table, second.rows) == ("combat", ("SO T16 RCN", "LB PCS4 PC"))


CELLS = ["row", "ratio", "1", "6", "source", "cap", "1-1", "9-1", "1-Jan", "Jan-Feb", "0/1r"]
CELLS += [
    "remove",
    "owner:",
    "",
    '"',
    "'",
    "=",
    "\0",
    "²",
    "1e999",
    "46451",
    "1/2/3",
    "Mar 5, 2027",
]


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=4), st.booleans())
def test_any_file_is_refused_or_gives_a_sound_table(lines, headed):
    text = "row,ratio,6,source\n" * headed + "\n".join(",".join(line) for line in lines)
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "air_combat.csv").write_text(text, "utf-8")
        tables, findings = review(TITLE, [open_pack(Path(folder))])
    results = [row[roll] for row in rows(tables, "air_combat") for roll in "123456"]
    assert findings.errors or all(re.fullmatch(r"\dr?/\dr?", result) for result in results)


def test_a_zone_that_an_owner_cuts_off_is_out_of_range(host, own):
    game = start(host, "sixth-fleet/4", components=own(zones="zone,neighbours\nWM,CM TY\n"))
    with pytest.raises(Refused, match="AT is out of range for P3"):
        game.check("us", "mission P3 recon AT")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_a_file_in_any_encoding_that_a_spreadsheet_saves(own, encoding):
    text = "name;full_name;move\r\nKirov;Kírov é;5\r\n"
    kirov = row(load(TITLE, own(units=text.encode(encoding))), "units", name="Kirov")
    assert (kirov["full_name"], kirov["move"]) == ("Kírov é", "5")


def test_a_chart_as_it_is_printed(own):
    text = "scale,roll,3,4-6\nattack,-7 or less,-,\N{EM DASH}\nattack,9+,7,8\n"
    tables = load("third-fleet", own(combat=text))
    attack = {int(r["roll"]): r for r in rows(tables, "combat") if r["scale"] == "attack"}
    assert list(attack) == list(range(-7, 10))
    assert [attack[-7]["4-6"], attack[9]["3-3"], attack[9]["4-6"]] == ["0", "7", "8"]


def test_air_to_air_rolls_beyond_the_die_and_dashes(own):
    text = "row,ratio,-2 or less,-1,10,11+\ncap,1-1,3r/-,2/0,-,-/4r\n"
    tables = load("third-fleet", own(air_combat=text))
    even = row(tables, "air_combat", row="cap", ratio="1-1")
    assert [even[roll] for roll in ("-2", "-1", "10", "11")] == ["3r/0", "2/0", "0/0", "0/4r"]
    other = row(tables, "air_combat", row="cap", ratio="2-1")
    assert (other["-2"], other["11"], source_of(other, "11")) == (
        other["0"],
        other["9"],
        "estimate",
    )


def test_a_new_counter_without_steps(own):
    (error,) = errors(own(units="nation,name,type,move,defense\nUS,Spruc,DD,4,4\n"), "third-fleet")
    assert "a new row needs steps" in error
    text = "nation,name,type,move,defense,damaged_move,damaged_defense\nUS,Spruc,DD,4,4,2,3\n"
    assert row(load("third-fleet", own(units=text)), "units", name="Spruc")["steps"] == "2"


@pytest.mark.parametrize("header", ["name,source", "name,hex,nation", "name"])
def test_what_the_box_does_not_have_is_removed(own, header):
    folder = own(
        bases=f"{header}\nGaeta,remove\n",
        units="nation,name,type,move\nUS,Texas,REMOVE\n",
        hexes="hex,terrain\n0101,remove\n",
    )
    tables = load(TITLE, folder)
    assert "Gaeta" not in tables["bases"] and "\n0101," not in tables["hexes"]
    assert not any("Texas" in tables[name] for name in ("units", "rosters", "deployments"))
    assert "Nimtz Calif" in tables["deployments"]


def test_all_others_replaces_a_table(own):
    tables = load(TITLE, own(bases="name,close_aa\nNaples,3\nRota,8\nall others,remove\n"))
    assert {base["name"] for base in rows(tables, "bases")} == {"Naples", "Rota"}


def test_all_others_below_every_shipped_row_is_a_mistake(own):
    (error,) = errors(own(zones=shipped(TITLE)["zones"] + "all others,remove"))
    assert error.startswith("zones.csv, row 10: `all others` removes nothing")


def test_a_name_with_an_apostrophe_is_told_how_to_be_written(own):
    (error,) = errors(own(units="name,move\nO'Dell,4"))
    assert error.endswith("write ODell")


def test_no_file_in_the_folder_is_ignored_in_silence(own, tmp_path):
    own(units="name,move\nKirov,5\n")
    (tmp_path / "old").mkdir()
    for name in ("counters.jpg", "ships.txt", "mail.toml", ".DS_Store", "~$units.xlsx"):
        (tmp_path / name).write_bytes(b"x")
    found = check(TITLE, tmp_path)
    assert not found.errors
    assert {w.file for w in found.warnings} == {"counters.jpg", "ships.txt", "mail.toml", "old"}
    (tmp_path / "bases.ods").write_bytes(b"x")
    assert errors(tmp_path) == ["bases.ods: this kind of workbook is not read; save it as .xlsx"]


def test_names_in_any_letters_that_can_be_printed(own):
    text = "nation,name,type,same as\nSP,Catalun\N{COMBINING TILDE}a,FF,Stark\n"
    assert row(load(TITLE, own(units=text)), "units", name="Cataluña")["type"] == "FF"
    assert "cannot be printed" in errors(own(units=text.replace("Cat", "大和")))[0]
