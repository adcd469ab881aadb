"""Packs have a name and a fingerprint, lie over one another, and are installed once."""

import json
import re
import shutil
from pathlib import Path

import pytest

from pbem.core.components import rows, source_of
from pbem.core.errors import Refused
from pbem.referee import library
from pbem.referee.components import archives, check, differences, export, load, shipped
from pbem.referee.components.packs import as_one, open_pack
from pbem.referee.components.scenarios import choose
from tests.components.support import TITLE, row, workbook
from tests.support import run

PLAYERS = "--player us=a@example.org --player soviet=b@example.org"
THREE = library.scenario("sixth-fleet/3").text


@pytest.fixture
def pbem(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line, home="home": run(home, *line.split())


@pytest.fixture
def pack(tmp_path):
    def write(name, **files):
        (tmp_path / name).mkdir(exist_ok=True)
        for file, text in files.items():
            kind = "toml" if "game =" in text else "csv"
            (tmp_path / name / f"{file}.{kind}").write_text(text, "utf-8")
        return tmp_path / name

    return write


def test_a_fingerprint_follows_the_contents_and_not_the_wrapping(pack, tmp_path):
    folder = pack("ann", units="name,move\nKirov,5\n")
    zipped = shutil.make_archive(tmp_path / "Ann's Box", "zip", tmp_path, "ann")
    book = workbook(
        tmp_path / "b.xlsx", about=[["pack", "Club"]], units=[["name", "move"], ["Kirov", 5]]
    )
    packs = [open_pack(tmp_path / path) for path in (folder, zipped, book)]
    assert [each.name for each in packs] == ["ann", "ann-s-box", "club"]
    assert len({each.fingerprint for each in packs}) == 1
    assert open_pack(pack("ann", units="name,move\nKirov,6\n")).fingerprint != packs[0].fingerprint


def test_a_later_pack_s_untouched_stand_ins_undo_nothing(pack):
    whole = {name: shipped(TITLE)[name] for name in ("units", "combat", "bases")}
    ann = pack(
        "ann",
        units="name,move,asw\nKirov,7,1\nSlava,7,1\n",
        combat="scale,roll,36-49,50-71\nattack,1,4,5\n",
        bases="name\nGaeta,remove\n",
    )
    edited = re.sub(r"(?m)^(SO,Kirov,CG,[^,]*,[^,]*,2),\d", r"\1,8", whole["units"])
    bob = pack("bob", **whole | {"units": edited})
    tables = load(TITLE, [ann, bob])
    kirov, slava = (row(tables, "units", name=name) for name in ("Kirov", "Slava"))
    assert (kirov["move"], kirov["asw"], slava["move"]) == ("8", "1", "7")
    assert "36-49" in tables["combat"] and "Gaeta" not in tables["bases"]
    warnings = "\n".join(map(str, check(TITLE, [ann, bob]).warnings))
    assert "of bob" in warnings and "has 8, but an earlier pack gives 7" in warnings


def test_a_tick_in_a_later_pack_restores_a_stand_in(pack):
    move = row(shipped(TITLE), "units", name="Kirov")["move"]
    ann = pack("ann", units="name,move\nKirov,7\n")
    bob = pack("bob", units=f"name,move,checked\nKirov,{move},x\n")
    assert row(load(TITLE, [ann, bob]), "units", name="Kirov")["move"] == move


def test_a_pack_s_scenarios_lie_over_the_shipped_ones(pack):
    longer = THREE.replace("turns = 6", "turns = 9")
    ann = open_pack(pack("ann", **{"3": longer, "Raid": THREE}))
    bob = open_pack(pack("bob", **{"3": THREE}))
    assert choose("sixth-fleet/3", [ann, bob]).text == longer
    assert choose("bob/3", [ann, bob]).text == THREE
    assert choose("RAID", [ann, bob]).id == "sixth-fleet/raid"
    assert choose("third-fleet/3", [ann]).game.title == "third-fleet"


def test_install_start_back_up_and_remove(pbem, pack):
    folder = pack("mine", units="name,defense\nKirov,7\n", raid=THREE)
    (folder / "photo.jpg").write_bytes(b"x")
    named = f"club ({open_pack(folder).fingerprint})"
    installed = pbem("components install mine --name Club")
    assert named in installed.stdout and "photo.jpg: not read" in installed.stderr
    assert pbem("components install mine --name club").exit_code == 0
    pack("mine", units="name,defense\nKirov,2\n")
    assert "use --replace" in pbem("components install mine --name club").stderr

    assert pbem(f"new med --scenario raid --components club {PLAYERS} --seed 1").exit_code == 0
    units = json.loads(pbem("status med --json").stdout)["units"]
    assert [unit["defense"] for unit in units if unit["name"] == "Kirov"] == [7]
    for form in ("text", "html"):
        assert f"Components: {named}" in pbem(f"report med --as us --format {form}").stdout

    assert pbem("backup -o saved.zip").exit_code == 0
    assert pbem("restore saved.zip", "other").exit_code == 0
    assert pbem("components list", "other").stdout == f"{named} for {TITLE}\n  {TITLE}/raid\n"
    assert pbem("components remove club").exit_code == 0
    assert pbem("components list --json").stdout == "[]\n"
    assert pbem("components remove ../saved").exit_code == 1


def test_a_shipped_scenario_that_no_longer_fits_is_only_a_warning(pack):
    found = check(TITLE, pack("mine", units="name\nKirov,remove\n", **{"3": THREE}))
    assert not found.errors and "no counter 'Kirov'" in found.warnings[-1].cause


def test_several_files_are_installed_as_one_pack(pbem, pack):
    pack("ann", units="name,move\nKirov,5")
    pack("bob", units="name,move\nKirov,6")
    pbem("components scenario sixth-fleet/3 raid.toml")
    pbem("components install ann raid.toml --name club")
    assert "raid" in pbem("components list").stdout
    assert "becomes 5" in pbem("components check club").stdout
    assert "Two files are named units.csv" in pbem("components install ann bob").stderr


def test_a_faulty_pack_is_not_installed(pbem, pack):
    pack("mine", raid=THREE.replace('"Kirov", "Otlch"', '"Kirof", "Otlch"'))
    assert "did you mean Kirov" in pbem("components install mine").stderr
    assert pbem("components list --json").stdout == "[]\n"


def test_a_game_s_tables_export_with_its_amendments(pbem, pack, tmp_path):
    pack(
        "mine",
        units="nation,name,type,same as,move,checked\nUS,Spruc,DD,Deyo,6,\nSO,Slava,CG,,5,x\n",
        bases="name\nGaeta,remove\n",
    )
    pbem(f"new med --scenario sixth-fleet/3 --components mine {PLAYERS} --seed 1")
    amendment = run("home", "amend", "med", "Kirov defense 9 because the counter says so")
    assert amendment.exit_code == 0, amendment.stderr
    assert pbem("components export med agreed.xlsx").exit_code == 0
    tables = load(TITLE, tmp_path / "agreed.xlsx")
    assert [str(each) for each in differences(TITLE, tables)] == [
        "bases Gaeta removed, against rulebook 21.1",
        "units SO Kirov CG defense: 6 becomes 9, against rulebook 10.4",
        f"units SO Slava CG move: {row(shipped(TITLE), 'units', name='Slava')['move']} becomes 5",
        "units US Spruc DD added",
    ]


def test_a_club_merges_its_packs(pack, tmp_path):
    ann = pack("ann", units="name,move\nKirov,7\nSlava,remove\n")
    bob = pack("bob", cap="range,with_aew\n1,2\n", bases="name,close_aa,source\nNaples,8,owner\n")
    export(TITLE, tmp_path / "club", components=[ann, bob])
    tables = load(TITLE, tmp_path / "club")
    assert tables == load(TITLE, [ann, bob])
    assert source_of(rows(tables, "bases")[0], "close_aa") == "owner"
    with pytest.raises(Refused, match="are for sixth-fleet"):
        load("third-fleet", tmp_path / "club")


def test_every_change_is_listed(pbem, pack):
    names = [unit["name"] for unit in rows(shipped(TITLE), "rosters") if unit["nation"] == "SO"]
    pack("mine", rosters="nation,name,fuel\n" + "".join(f"SO,{n},99\n" for n in names[:45]))
    assert pbem("components check mine --title sixth-fleet").stdout.count("becomes 99") == 45
    ships = "".join(f"US,S{n},DD,1,3,3\n" for n in range(45))
    pack("new", units="nation,name,type,steps,defense,move\n" + ships)
    assert pbem("components check new").stdout.count("DD added") == 45


def test_a_shipped_scenario_is_written_out_to_start_from(pbem, tmp_path):
    assert pbem("components scenario sixth-fleet/3 mine.toml").exit_code == 0
    assert (tmp_path / "mine.toml").read_text("utf-8") == THREE
    assert pbem("components check mine.toml").exit_code == 0
    assert "already exists" in pbem("components scenario sixth-fleet/4 mine.toml").stderr


@pytest.mark.parametrize("kind", ["folder", "zip"])
def test_a_pack_holds_200_files(pack, tmp_path, kind):
    def opened():
        zipped = shutil.make_archive(tmp_path / "mine", "zip", folder)
        return open_pack(folder if kind == "folder" else Path(zipped))

    folder = pack("mine", **{f"t{n}": "" for n in range(200)})
    assert len(opened().sheets) == 200
    pack("mine", last="")
    with pytest.raises(Refused, match="limit of 200 files"):
        opened()


def test_the_limit_on_size_holds_for_all_the_files_together(pack, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED", 10)
    parts = [open_pack(pack("ann", units="12345", cap="12345")), open_pack(pack("bob", bases="1"))]
    with pytest.raises(Refused, match="MB unpacked"):
        as_one(parts)
    with pytest.raises(Refused, match="MB unpacked"):
        open_pack(pack("ann", bases="1"))


def test_what_is_no_zip_or_no_file_is_refused(tmp_path):
    with pytest.raises(Refused, match=r"Cannot read .*mine\.zip"):
        open_pack(tmp_path / "mine.zip")
    (tmp_path / "mine.zip").write_bytes(b"name,move")
    with pytest.raises(Refused, match="damaged, has a password or is of another kind"):
        open_pack(tmp_path / "mine.zip")


def test_two_scenarios_of_one_name_are_a_mistake_and_a_table_in_a_subfolder_is_named(pack):
    folder = pack("mine", raid=THREE)
    pack("mine/scenarios", Raid=THREE, units="name,move\nKirov,5")
    found = open_pack(folder).findings
    assert "raid.toml holds a scenario of the same name" in found.errors[0].cause
    assert [each.file for each in found.warnings] == ["scenarios/units.csv"]


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("mine.ODS", "does not write .ods"),
        *((f"a.{kind}", "does not write") for kind in ("csv", "xls", "numbers")),
        ("file/in", "Cannot write"),
    ],
)
def test_an_export_that_cannot_be_written(tmp_path, target, cause):
    (tmp_path / "file").touch()
    with pytest.raises(Refused, match=cause):
        export("spruance-leader", tmp_path / target)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_a_misspelt_title_is_not_taken_for_a_game(pbem):
    assert "did you mean sixth-fleet" in pbem("components export sixth-flet mine").stderr
    assert pbem("components list").stdout == "No pack is installed.\n"
