import json

import pytest
from click.testing import CliRunner

from pbem.cli import main


@pytest.fixture
def pbem(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    return lambda line: CliRunner().invoke(main, ["--home", "home", *line.split()])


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
