"""Spruance Leader's cards, as an owner types them from the box."""

import datetime

import pytest

from pbem.core.components import source_of
from pbem.core.errors import Refused
from pbem.referee import library
from pbem.referee.components import check, export, load
from pbem.referee.components.scenarios import created_from
from pbem.rules.spruance_leader.encounter.decks import pile
from pbem.rules.spruance_leader.views.pictures import _map
from tests.components.support import errors, row, workbook

TITLE = "spruance-leader"
SCENARIO = 'game = "spruance-leader"\ntitle = "Mine"\ncampaign = "Denmark Strait"\nlength = "short"'
LEVELS = ("Newbie", "Green", "Average", "Skilled", "Veteran", "Warrior")


def lines(text):
    return [line.strip().split("|") for line in text.strip().splitlines()]


CAMPAIGN = {
    "campaigns": lines("""
        campaign|title|year|theatre|enemy|slots|extra|task force|activity|war
        Denmark Strait|Winter|1986|Atlantic|Soviet|1/2/2/1/0/0|Green|2/2/1|1/1/0|0/1/2"""),
    "lengths": lines("""
        campaign|length|missions|start so|mission so|ratings
        Denmark Strait|Short|3|80|20|5/9/13/16"""),
    "areas": lines("""
        campaign|area|neighbours|start|targets|rolls
        Denmark Strait|Reykjavik|Irminger Sea, Labrador Sea|x||
        Denmark Strait|Irminger Sea|Reykjavik||71|1-3, 9
        Denmark Strait|Labrador Sea|Reykjavik|||4-8"""),
    "enemies": lines("""
        name|class|type|kind|nation|year|contacts|detect|detect reach|damage|torpedo|torpedo range
        K-278 Komsomolets|Mike|SSN|sub|Soviet|1984|1|5/8|4|2|5/9|1-3
        K-279|Mike|SSN|sub|Soviet|1984|1|5/8|4|2|5/9|1-3"""),
    "targets": lines("""
        number|name|success|units|sink|cc|vp
        71|The Hunt|all|krivak-i K-278 Komsomolets|K-278 Komsomolets|6|7"""),
    "commanders": [
        *lines("""
        name|level|checked|same as|focus|xp|okay|shaken|slow|general|special
        Brandt|Newbie|||ASW|3|4|8|1|Ship Action, Move|sub-detection +1"""),
        *(["Brandt", LEVELS[n], "", LEVELS[n - 1], "", "", 4 + n] for n in range(1, 5)),
        ["Brandt", "Warrior", "", "Veteran", "", "-", "", 12],
    ],
}


def state_of(tables):
    scenario = library.written(SCENARIO, "mine", "")
    return scenario.game.start(created_from(scenario, tables))


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    return workbook(tmp_path_factory.mktemp("box") / "box.xlsx", **CAMPAIGN)


@pytest.fixture(scope="module")
def tables(box):
    return load(TITLE, box)


def test_spaces_commas_and_spans_as_a_card_has_them(tables):
    assert row(tables, "areas", area="Reykjavik")["neighbours"] == "Irminger-Sea Labrador-Sea"
    assert row(tables, "areas", area="Irminger-Sea")["rolls"] == "1 2 3 9"
    assert row(tables, "enemies", name="K-279")["torpedo_range"] == "1/3"
    newbie = row(tables, "commanders", name="Brandt", level="Newbie")
    assert (newbie["general"], newbie["special"]) == ("ship-action move", "sub-detection+1")


def test_a_modifier_that_the_card_does_not_print_is_0(tables):
    sub = row(tables, "enemies", name="K-279")
    assert (sub["md"], sub["damaged_attack"], sub["salvo"]) == ("0", "0", "1")


def test_a_level_takes_the_values_of_the_one_that_it_names(tables):
    levels = [row(tables, "commanders", name="Brandt", level=level) for level in LEVELS]
    assert [each["okay"] for each in levels] == ["4", "5", "6", "7", "8", "8"]
    assert [each["xp"] for each in levels] == ["3", "3", "3", "3", "3", ""]


def test_a_level_s_tick_is_its_own(tmp_path):
    sheet = lines("name|level|checked|same as|xp\nEwen|Veteran|x||9\nEwen|Warrior||Veteran|-")
    tables = load(TITLE, workbook(tmp_path / "box.xlsx", commanders=sheet))
    assert source_of(row(tables, "commanders", name="Ewen", level="Veteran"), "xp") == "owner"
    assert "owner" not in row(tables, "commanders", name="Ewen", level="Warrior")["source"]


def test_an_owner_s_cards_come_back_from_a_workbook_unchanged(box, tmp_path):
    export(TITLE, tmp_path / "again.xlsx", components=box)
    again = check(TITLE, [box, tmp_path / "again.xlsx"])
    assert (again.errors, len(again.changes)) == ([], len(check(TITLE, box).changes))


def test_6_1_3_a_target_names_one_card_of_a_class(tables):
    state = state_of(tables)
    target = state.box.targets[71]
    assert [card.name for card in pile(state, "sub", target.units[1])] == ["K-278 Komsomolets"]
    assert [card.is_among(target.sink) for card in pile(state, "sub", "Mike")] == [True, False]
    with pytest.raises(Refused, match="no class Mik for target 71; did you mean Mike"):
        state_of(tables | {"targets": tables["targets"].replace("krivak-i", "Mik")})
    misspelt = tables["targets"].replace(",K-278 Komsomolets,", ",Mik,")
    with pytest.raises(Refused, match="target 71 must sink Mik, no class or type; did you mean"):
        state_of(tables | {"targets": misspelt})


def test_areas_with_no_place_are_drawn_apart(tables):
    assert len({region.centre for region in _map(state_of(tables)).regions}) == 3


def test_a_cell_s_name_gives_its_sector_and_range(tmp_path):
    tables = load(TITLE, workbook(tmp_path / "box.xlsx", cells=[["cell", "roll"], ["g4", 10]]))
    cell = row(tables, "cells", cell="G4")
    assert (cell["sector"], cell["range"]) == ("G", "4")


def test_a_weapon_by_its_nickname(tmp_path):
    box = workbook(tmp_path / "box.xlsx", ships=[["name", "weapons"], ["Scott", "harpoon, SM-2"]])
    assert row(load(TITLE, box), "ships", name="Scott")["weapons"] == "RGM-84 SM-2"


@pytest.mark.parametrize("numbers", ["5/7/9", "4/4/9", "1/5/12"])
def test_three_detection_numbers_are_no_date(tmp_path, numbers):
    box = workbook(tmp_path / "box.xlsx", ships=[["name", "radar"], ["Scott", numbers]])
    assert row(load(TITLE, box), "ships", name="Scott")["radar"] == numbers


def test_three_numbers_that_became_a_date_never_lose_the_third(tmp_path):
    sheet = [["name", "radar"], ["Scott", datetime.datetime(2009, 4, 4)]]
    (error,) = errors(workbook(tmp_path / "box.xlsx", ships=sheet), TITLE)
    assert "made from 4/4 or 4/4/9" in error


@pytest.mark.parametrize(
    ("table", "name", "column", "printed", "value"),
    [
        ("encounters", "1", "high", "9+", "9"),
        ("encounters", "1", "low", "5-8", "5"),
        ("encounters", "#1", "reward", "", "0"),
        ("helicopters", "Skids", "okay", "0-3", "3"),
        ("events", "Fog Bank", "effects", "Sub Detection: -2, SO +1", "sub-detection-2 so+1"),
        ("events", "Fog Bank", "closing_effects", "+1 VP, -2 SO", "vp+1 so-2"),
        ("campaigns", "north-atlantic", "activity", "+1, 0, -1", "+1/0/-1"),
        ("ships", "Scott", "theatre", "Atl/Pac", "Both"),
    ],
)
def test_a_value_as_its_card_prints_it(tmp_path, table, name, column, printed, value):
    key = {"encounters": "number", "campaigns": "campaign"}.get(table, "name")
    box = workbook(tmp_path / "box.xlsx", **{table: [[key, column], [name, printed]]})
    assert row(load(TITLE, box), table, **{key: name.lstrip("#")})[column] == value


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("luck+2", "'luck' is not one of so, vp, stress"),
        ("so", "one size with its sign"),
        ("so+1 +2", "one size with its sign"),
        ("so+100", "+100 is not from -99 to 99"),
    ],
)
def test_an_effect_that_cannot_be(tmp_path, printed, cause):
    sheet = [["name", "closing effects"], ["Fog Bank", printed]]
    (error,) = errors(workbook(tmp_path / "box.xlsx", events=sheet), TITLE)
    assert cause in error


def edited(tables, table, old, new):
    assert old in tables[table]
    return tables | {table: tables[table].replace(old, new)}


def test_4_1_2_a_red_target_need_not_be_typed_twice(tables):
    box = state_of(edited(tables, "areas", ",71,,", ",,71,")).box
    assert (box.sites, box.red) == ({71: "Irminger-Sea"}, {71})


def test_9_ratings_in_the_order_of_the_campaign_sheet(tables):
    length = state_of(edited(tables, "lengths", "5/9/13/16", "16/13/9/5")).box.length
    assert length.ratings == (5, 9, 13, 16)


@pytest.mark.parametrize("printed", ["2 Mike", "2-Mike", "Mike x2"])
def test_a_target_s_units_with_a_count(tables, printed):
    target = state_of(edited(tables, "targets", "krivak-i", printed)).box.targets[71]
    assert target.units == ("Mike", "Mike", "K-278-Komsomolets")


def test_a_campaign_s_faults_come_at_once(tables):
    tables = edited(edited(tables, "enemies", "Soviet,1984", "Soviet,1999"), "areas", "yes", "")
    with pytest.raises(Refused, match=r"(?s)no start area.*Komsomolets is Soviet, of 1999"):
        state_of(tables)


def test_a_card_with_a_mistake_is_not_also_reported_missing(tmp_path):
    lengths = CAMPAIGN["lengths"]
    campaigns = [[text.replace("1986", "soon") for text in line] for line in CAMPAIGN["campaigns"]]
    (error,) = errors(workbook(tmp_path / "box.xlsx", campaigns=campaigns, lengths=lengths), TITLE)
    assert "'soon' is not a whole number" in error
