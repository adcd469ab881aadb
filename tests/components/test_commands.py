import json

import pytest

from tests.support import run


@pytest.fixture
def pbem(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    return lambda line: run("home", *line.split())


@pytest.fixture
def units(tmp_path):
    return lambda text: (tmp_path / "mine" / "units.csv").write_text(text, "utf-8")


def test_export_correct_and_check(pbem, units):
    assert pbem("components export Sixth-Fleet mine").exit_code == 0
    units("name,defense\nKirov,7\n")
    result = pbem("components check mine")
    assert result.exit_code == 0
    assert "units.csv, row 2, column defense: SO Kirov CG: 6 becomes 7" in result.stdout
    assert "but rulebook 10.4 gives 6" in result.stdout
    other = pbem("components check mine --title third-fleet")
    assert other.exit_code == 1 and "are for sixth-fleet" in other.stderr


def test_a_mistake_fails_the_check(pbem, units):
    units("name,defense\nKirov,lots\n")
    result = pbem("components check mine --json")
    assert result.exit_code == 1
    assert "units.csv, row 2, column defense" in result.stderr
    found = json.loads(result.stdout)
    assert (found["title"], found["ok"], found["errors"][0]["row"]) == ("sixth-fleet", False, 2)


def test_a_scenario_lists_only_its_own_units(pbem, units):
    units("name,move\nKirov,5\n")
    found = json.loads(pbem("components check mine --scenario sixth-fleet/1 --json").stdout)
    listed = {
        row for each in found["stand_ins"] if each["table"] == "units" for row in each["rows"]
    }
    names = {"Baltm", "Drum", "P3", "Drabv", "Sumy", "Nezhn", "Byngi", "T16"}  # 15.1
    assert {row.split()[1] for row in listed} == names


def test_a_game_keeps_the_components_it_started_with(pbem, units):
    units("name,defense\nKirov,7\n")
    players = "--player us=a@example.org --player soviet=b@example.org"
    assert pbem(f"new med --scenario sixth-fleet/3 --components mine {players}").exit_code == 0
    units("name,defense\nKirov,2\n")
    status = json.loads(pbem("status med --json").stdout)
    assert [unit["defense"] for unit in status["units"] if unit["name"] == "Kirov"] == [7]


@pytest.mark.parametrize(("title", "side"), [("sixth-fleet", "us"), ("third-fleet", "allied")])
def test_a_table_game_needs_only_the_values_that_it_uses(pbem, units, tmp_path, title, side):
    units("nation,name,type,defense,ssm\nJP,Kongo,DDG,5,8\nSO,Hulk,BCGN,20,\n")
    (tmp_path / "mine" / "rosters.csv").write_text("nation,name,ssm\nJP,Kongo,2\n", "utf-8")
    strict = pbem(f"components check mine --title {title}")
    assert strict.exit_code == 1 and "check them with --table" in strict.stderr
    assert pbem("components check mine --table").exit_code == 0
    found = json.loads(pbem(f"components check mine --table --scenario {title} --json").stdout)
    assert found["ok"] and not found["warnings"]
    assert not any("move" in each["columns"] for each in found["stand_ins"])

    pbem(f"new t --table --scenario {title} --components mine --player me@example.org")
    orders = "add Kongo\nadd Hulk\ndamage Kongo\nssm Hulk with Kongo range 1"
    report = run("home", "submit", "t", "--as", side, "-", input=orders)
    assert report.exit_code == 0, report.stderr
    kongo, _ = json.loads(pbem("status t --json").stdout)["units"]
    assert (kongo["status"], kongo["defense"]) == ("damaged", 5)
    assert pbem(f"roster t --as {side} -o roster.pdf").exit_code == 0


def test_a_table_game_s_values_are_still_checked(pbem, units):
    units("nation,name,type,defense\nJP,Kongo,DDG,lots\n")
    result = pbem("components check mine --table --title sixth-fleet")
    assert result.exit_code == 1 and "row 2, column defense" in result.stderr
