"""An owner enters a map as it is printed."""

import math
from itertools import product

import pytest

from pbem.core.components import rows
from pbem.core.errors import Illegal, Refused
from pbem.core.hexes import Numbering, centre, distance, label, neighbours
from pbem.referee.components import check, export, load, maps, shipped
from pbem.referee.components.findings import Findings, Place, in_brief
from pbem.referee.components.overlay import overlays_of
from pbem.referee.components.sheet import Sheet
from pbem.referee.decide import amending
from tests.components.support import TITLE, errors, workbook

CHOICES = (("row", "column"), ("south", "north"), ("west", "east"), ("even", "odd"))
SCENARIO = """\
game = "third-fleet"
map = "caribbean"
turns = 2
deploy = [
  { side = "allied", at = "3514", units = ["Spruc", "Hewit"], group = true },
  { side = "allied", nation = "US", at = "Far", units = ["P-3"] },
  { side = "soviet", at = "3112", within = 1, units = ["Zimin"] },
  { side = "soviet", at = "Red", turn = 2, units = ["Gremy"] },
]
"""
SHEETS = {
    "numbering": [
        ["map", "first digits", "first row", "first column", "further east"],
        ["caribbean", "column", "north", "west", "odd"],
    ],
    "caribbean-hexes": [
        ["terrain", 31, 32, 33, 34, 35, 36],
        [11, "l", "c CU", None, None, None, "x"],
        [12, None, None, "c closed E", "c", None, None],
        [13, None, None, None, "shoal"],
        [14, None, None, None, None, None, "c"],
        ["zone", 31, 32, 33, 34, 35, 36],
        *([n, "CU", None, None, "BH"] for n in (11, 12, 13, 14)),
    ],
    "caribbean-bases": [
        [
            "name",
            "hex",
            "nation",
            "country",
            "side",
            "kind",
            "close aa",
            "zone",
            "entry",
            "distance",
        ],
        ["Red", 3211, "CU", "CU", "soviet", "both", 6, "CU"],
        ["Blue", 3614, "US", "US", "allied", "both", 6, "BH"],
        ["Far", None, "US", "US", "allied", "airfield", 6, "BH", 3613, 4],
        ["all others", "remove"],
    ],
    "units": [
        ["nation", "name", "type", "same as", "defense", "move", "back defense", "back move"],
        ["US", "Spruc", "DD", None, 4, 4, None, 2],
        ["US", "Hewit", "DD", "Spruc"],
    ],
    "card.toml": [[line] for line in SCENARIO.splitlines()],
}


@pytest.mark.parametrize("choice", list(product(*CHOICES)), ids="-".join)
def test_every_numbering_gives_a_sound_grid(choice):
    numbering = Numbering(*choice)
    for hex in (numbering.hex(1214), numbering.hex(1315)):
        x, y = centre(hex)
        for n, there in enumerate(neighbours(hex)):
            bearing = math.radians(30 + 60 * n)  # NE first, then clockwise
            assert centre(there) == pytest.approx((x + math.sin(bearing), y + math.cos(bearing)))
            assert distance(hex, there) == 1 and neighbours(there)[n - 3] == hex


def test_neighbours_by_the_printed_numbers():
    around = neighbours(Numbering("column", "north", "west", "odd").hex(3313))
    assert " ".join(map(label, around)) == "3412 3413 3414 3314 3213 3312"


def test_a_printed_map_with_its_own_numbering_is_played_to_the_end(host, tmp_path):
    box = workbook(tmp_path / "box.xlsx", **SHEETS)
    tables = load("third-fleet", box)
    hexes = {each["hex"]: each for each in rows(tables, "caribbean-hexes")}
    assert len(hexes) == 23 and "3611" not in hexes
    assert [hexes[hex]["closed"] for hex in ("3312", "3412")] == ["E", "W"]
    assert [hexes[hex]["zone"] for hex in ("3313", "3413", "3613")] == ["CU", "BH", "BH"]
    export("third-fleet", tmp_path / "again.zip", "card", box)
    assert load("third-fleet", tmp_path / "again.zip")["caribbean-hexes"].count("\n") == 24

    players = {"allied": "a@example.org", "soviet": "b@example.org"}
    game = host.new("g", "card", players, components=box, seed=1, mail=False)
    assert "3514" in game.papers.report("allied")
    with pytest.raises(Refused, match=r"hex 1435 is not on the map.*column first"):
        game.check("soviet", "place Zimin at 1435")
    ruling = amending.read(game.match, "hexside 3413 NE closed", "it is printed so")
    assert "between 3413 and 3512" in ruling.text
    with pytest.raises(Illegal, match="numbering cannot change"):
        amending.read(game.match, "numbering caribbean first_row south", "no")
    told = ""
    while not game.match.over:
        side = next(iter(game.match.ledger.waiting))
        game.submit(side, game.suggest(side))
        told += " ".join(game.papers.report("allied").split())
    assert game.verify().ok
    moves = [event for event in game.match.events if event.topic == "force.moved/1"]
    assert " ".join(map(label, moves[-1].path)) in told and "(off the map)" not in told


def test_a_mistake_in_the_bases_of_a_new_map_is_the_only_one_reported(tmp_path):
    bases = [*SHEETS["caribbean-bases"], ["Nowhere", "far"]]
    box = workbook(tmp_path / "box.xlsx", **SHEETS | {"caribbean-bases": bases})
    assert {error.row for error in check("third-fleet", box).errors} == {len(bases)}


def test_a_new_map_s_changes_are_listed_in_a_few_lines(tmp_path):
    changes = check("third-fleet", workbook(tmp_path / "box.xlsx", **SHEETS)).changes
    brief = [str(line) for line in in_brief(changes)]
    assert "box.xlsx, sheet caribbean-hexes: 868 removed, from 0101 to 2831" in brief  # 28 by 31
    assert len(brief) < 100 and any("Spruc DD added" in line for line in brief)


def test_one_cell_of_the_grid_changes_one_hex(tmp_path):
    grid = [["terrain", 1, 2, "checked"], [2, "land AL", "coast AL"], [1, "l AL", None, "x"]]
    grid += [["zone", 1, 2], [2, "AT"], [1, "AT"]]
    found = check(TITLE, workbook(tmp_path / "box.xlsx", hexes=grid))
    changes = {(each.cell, each.cause) for each in found.changes if each.column == "terrain"}
    assert changes == {("C2", "0202: land becomes coast"), ("C3", "0102: land becomes sea")}
    assert "hex 1726 is gone, but Naples in bases" in "".join(map(str, found.errors))


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ([["terrain", 1], [1]], "there must be a grid headed zone"),
        ([["terrain", 1, 1], [1], ["zone", 1], [1, "AT"]], "cell C1: column 1 appears twice"),
        ([["terrain", 1], [95], ["zone", 1], [1, "AT"]], "cell A2: '95' is not the number of a"),
        ([["terrain", 1], [1, "l", "l"], ["zone", 1], [1, "AT"]], "cell C2: this column has no"),
        ([["terrain", 1], [1], ["zone", 1], [1]], "cell B4 (zone): a value is needed"),
        ([["terrain", 1], [1, "c closed N"], ["zone", 1], [1, "AT"]], "'N' is not one of NE"),
    ],
)
def test_a_mistake_in_a_grid(tmp_path, grid, message):
    assert message in errors(workbook(tmp_path / "box.xlsx", hexes=grid))[0]


def test_a_grid_s_short_forms():
    text = (
        "terrain,1,2,3,4,checked\n"
        '1,"C, IT, closed e",,X,coast GR coasts NE/SW,x\n'
        "zone,1,2,3,4\n1,,AT,,WM"
    )
    table = overlays_of(TITLE, {"hexes": shipped(TITLE)["hexes"]})["hexes"].table
    grid, found = Sheet(Place("map"), text).rows(lambda cells: cells[0] == "terrain"), Findings()
    numbering = Numbering("row", "north", "west", "even")
    _, *hexes = maps.listed(grid, table, numbering, [], Place("map"), found)
    assert not found.errors
    assert [[cell.text for cell in line] for line in hexes] == [
        ["0101", "coast", "IT", "E", "", "AT", "x"],
        ["0102", "sea", "", "W", "", "AT", "x"],
        ["0104", "coast", "GR", "", "NE/SW", "WM", "x"],
    ]


@pytest.mark.parametrize(("number", "sound"), [(0, False), (89, True), (90, False)])
def test_a_map_has_rows_1_to_89(tmp_path, number, sound):
    grid = [["terrain", 1], [number], ["zone", 1], [number, "AT"]]
    found = "".join(errors(workbook(tmp_path / "box.xlsx", hexes=grid)))
    assert ("from 1 to 89" not in found) == sound
