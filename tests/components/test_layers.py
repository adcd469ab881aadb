"""An owner's rows against the table below them: its links, its sisters and an earlier pack."""

import pytest

from pbem.core.components import rows, source_of
from pbem.referee.components import differences, shipped, stand_ins
from pbem.referee.components.findings import Findings, Place
from pbem.referee.components.narrowing import used_rows
from pbem.referee.components.overlay import Overlay, overlays_of
from pbem.referee.components.packs import Pack
from pbem.referee.components.remaining import StandIns
from pbem.referee.components.review import review
from pbem.referee.components.schema import Column, Table
from pbem.referee.components.sheet import Sheet
from tests.components.support import TITLE, row


def laid(*packs):
    """The tables and the findings. Each pack is its tables' texts, by name."""
    sheets = ([(n, Sheet(Place(f"{n}.csv"), text)) for n, text in p.items()] for p in packs)
    return review(TITLE, [Pack(f"pack{n}", sheets=each) for n, each in enumerate(sheets)])


def tables_of(*packs):
    tables, findings = laid(*packs)
    assert not findings.errors
    return tables


@pytest.mark.parametrize(
    ("table", "text", "cause"),
    [
        ("combat", "attack,1-2\n,1", "these results have no roll"),
        ("victory_hexes", "name\nall others,remove", "victory_hexes would be empty"),
        ("deployments", "nation,group,units\nSO,1,Kirof", "SO has no Kirof; did you mean Kirov"),
        ("deployments", "nation,group,units\nSO,1,Nimtz", "SO has no Nimtz"),
        ("deployments", "nation,group,units\nSO,1,T16", ", not T16"),
        ("units", "name,same as\nKirov,F4", "several rows are named F4"),
        ("units", "move,name\n5", "the row ends too soon"),
        ("units", "name,source\nKirof,remove", "units has no Kirof"),
        ("units", "name,source\nKirov,remove\nKirov,", "Kirov is also in row 2"),
        ("units", "name,checked\nKirov,move luck", "is not x, remove or blank"),
        ("units", "name,ssm,ssm_range\nKirov,5,", "has ssm 5, so needs one"),
        ("units", "\n" * 30 + "name,move\nKirov,5", "found no header row"),
        ("units", "x" * 200_000, "the file is not a table"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named(table, text, cause):
    assert cause in laid({table: text})[1].errors[0].cause


def test_the_header_may_be_the_30th_row_and_a_remark_may_say_remove():
    tables = tables_of({"units": "\n" * 29 + "name|move|comment\nKirov|7|remove"})
    assert row(tables, "units", name="Kirov")["move"] == "7"


@pytest.mark.parametrize(
    ("tick", "sources"),
    [("Yes", ["owner"] * 2), ("asw", ["owner", "estimate"]), ("FALSE", ["estimate"] * 2)],
)
def test_a_tick_confirms_a_row_or_the_columns_that_it_names(tick, sources):
    was = row(shipped(TITLE), "rosters", name="Kirov")
    text = f"name,asw,ssm,checked\nKirov,{was['asw']},{was['ssm']},{tick}"
    now = row(tables_of({"rosters": text}), "rosters", name="Kirov")
    assert [source_of(now, name) for name in ("asw", "ssm")] == sources


def test_a_tick_does_not_take_the_place_of_the_rulebook():
    assert tables_of({"units": "name,defense,checked\nKirov,6,x"}) == shipped(TITLE)


def test_a_roll_that_runs_on_ends_only_its_own_scale():
    tables = tables_of({"combat": "scale,roll,1-2\nattack,-2 or less,0"})
    rolls = [(each["scale"], int(each["roll"])) for each in rows(tables, "combat")]
    assert min(roll for scale, roll in rolls if scale == "attack") == -2
    assert sum(scale == "defense" for scale, _ in rolls) == 8


def test_a_roll_that_runs_on_fills_the_rest_of_a_table_whose_rows_are_fixed():
    table = Table(rows="fixed", columns={"roll": Column("number", consecutive=True)})
    overlay = Overlay("events", "roll,points\n1,0\n2,0\n3,0\n", table)
    overlay.apply(Sheet(Place("events.csv"), "roll,points\n2+,5"), Findings())
    assert overlay.text() == "roll,points\n1,0\n2,5\n3,5\n"


def test_a_deployment_card_goes_with_its_last_counter():
    card = {"deployments": "nation,group,hex,units\nSO,999,0431,Kirov"}
    assert "SO,999" in tables_of(card)["deployments"]
    assert "SO,999" not in tables_of(card, {"units": "name\nKirov,remove"})["deployments"]


def test_a_counter_s_roster_stays_with_her_new_type():
    text = "nation,name,type,same as\nSO,Kirov,CG,remove\nSO,Kirov,BB,Slava"
    tables = tables_of({"units": text})
    assert row(tables, "rosters", name="Kirov") == row(shipped(TITLE), "rosters", name="Kirov")
    assert "Kirov" in tables["deployments"]


def test_two_packs_may_remove_the_same_row():
    pack = {"bases": "name\nGaeta,remove"}
    tables, findings = laid(pack, pack)
    assert "Gaeta" not in tables["bases"] and not findings.errors
    assert [each.cause for each in findings.warnings] == [
        "Gaeta is removed, but is in the rulebook"
    ]


def test_a_later_pack_cannot_fill_a_column_that_an_earlier_one_replaced():
    first = {"combat": "scale,roll,36-49,50-71\nattack,1,4,5"}
    (error,) = laid(first, {"combat": "scale,roll,36-45\nattack,1,10"})[1].errors
    assert error.cause == "an earlier pack has other headings"
    found = {str(each) for each in differences(TITLE, tables_of(first))}
    assert {"combat column 36-49 added", "combat column 46-57 removed"} <= found


@pytest.mark.parametrize(
    ("backs", "values"), [("2,", ["2", "2", "6"]), (",", ["1", "", ""]), ("N,-", ["1", "", ""])]
)
def test_a_blank_back_value_is_the_front_s_and_no_back_is_one_step(backs, values):
    text = f"name,move,defense,back move,back defense\nKirov,4,6,{backs}"
    kirov = row(tables_of({"units": text}), "units", name="Kirov")
    assert [kirov[name] for name in ("steps", "damaged_move", "damaged_defense")] == values


def test_one_blank_back_column_does_not_take_away_a_counter_s_damaged_side():
    """The sheet does not show the rest of the back, so the owner is asked for the value."""
    _, findings = laid({"units": "name,move,back move\nKirov,4,"})
    assert [error.column for error in findings.errors] == ["damaged_move"]


def test_a_sister_of_a_shipped_ship_takes_her_back_but_not_her_full_name():
    tables = tables_of({"units": "nation,name,type,same as,back move\nSO,Frunz,CG,Kirov,1"})
    sister, kirov = (row(tables, "units", name=name) for name in ("Frunz", "Kirov"))
    own = {"name": "Frunz", "full_name": "", "damaged_move": "1", "source": "owner"}
    assert sister == kirov | own


def test_a_sister_follows_the_namesake_of_her_own_nation():
    text = "nation,name,type,steps,move,same as\nGR,F4,INT,1,11,\nTU,F4,INT,1,22,\nTU,F99,INT,,,F4"
    assert row(tables_of({"units": text}), "units", nation="TU", name="F99")["move"] == "22"


@pytest.mark.parametrize(("side", "row_of"), [("us", "US Nimtz CV"), ("advanced", "SO Kirov CG")])
def test_only_an_advanced_scenario_uses_the_counters_on_the_deployment_cards(side, row_of):
    units = overlays_of(TITLE, shipped(TITLE))
    used = used_rows(units, f'{side} = "Nimtz"  # and not Kirov')
    labels = [units["units"].label(each) for each in used["units"]]
    assert row_of in labels and (len(labels) == len(used["rosters"]) == 1) == (side == "us")


def test_stand_ins_leave_out_keys_blanks_and_what_has_no_effect():
    found = stand_ins(TITLE, shipped(TITLE), "Kirov")
    columns = {column for each in found if each.table == "units" for column in each.columns}
    assert "move" in columns and not columns & {"name", "torpedo", "class", "defense"}
    shown = [str(StandIns("units", ("move",), tuple("abcdefg"[:n]), 5)) for n in (6, 7)]
    assert shown == ["units: move (a, b, c, d, e, f)", "units: move (7 rows)"]


def test_a_chart_that_loses_a_column_of_the_rulebook_s_says_so():
    tables, findings = laid({"combat": "scale,roll,21-35\nattack,1,4"})
    assert findings.warnings[0].cause == "there is no column 21-27, but rulebook 10.3 uses one"
    assert "combat column 21-27 removed, against rulebook 10.3" in map(
        str, differences(TITLE, tables)
    )
    assert source_of(row(tables, "combat", scale="attack", roll="2"), "21-35") == "estimate"
