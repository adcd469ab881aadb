"""The shipped counters, rosters and charts against the values that the rulebook gives."""

import tomllib

import pytest

from pbem.core.components import rows, source_of
from tests.support import SHARED
from tests.third_fleet.bench import TABLES, World

FACTS = SHARED / "rules" / "third-fleet" / "facts.toml"
UNITS, ROSTERS = rows(TABLES, "units"), rows(TABLES, "rosters")

NATION = {"Soviet": "SO", "France": "FR", "Sweden": "SW", "West Germany": "WG", "Colombia": "CO"}
NATION |= {"Venezuela": "VE", "Netherlands": "NL", "Denmark": "DK", "Norway": "NO"}
COLUMNS = {
    "cruise_missile": "cruise",
    "cruise_missile_damaged": "damaged_cruise",
    "ssm_damaged": "damaged_ssm",
    "bombing_damaged": "damaged_bombing",
    "movement": "move",
    "vp_if_sunk": "sunk_vp",
    "special_ssm_damaged": "damaged_special_ssm",
    "special_ssm_range": "special_range",
}
TRAITS = {
    "torpedo_decoys": "decoys",
    "sea_skimmer": "skimmer",
    "fast_ssm": "fast",
    "stealth": "stealth",
    "ssm_limited": "limited",
    "night_bomber": "night-bomber",
    "night_fighter": "night-fighter",
    "surface_recon_ignores_interceptors": "stand-off",
    "cap_helps_against_ssm": "fleet-defense",
}
# These are behaviour and not table cells. The tests of their rules hold them.
RULES = {
    "air_units_include",
    "missions",
    "special_ssm_name",
    "special_ssm_sea_skimmer",
    "mine_modifier",
    "mine_radius",
    "uses_per_action_phase",
    "carries",
    "based",
    "area_aa_guided",
    "area_aa_guided_damaged",
    "standoff_asw",
    "standoff_asw_damaged",
    "standoff_ranges",
}


@pytest.fixture(scope="module")
def facts():
    if not FACTS.exists():
        pytest.skip("needs the rulebook's facts")
    return tomllib.loads(FACTS.read_text("utf-8"))


def counters(fact):
    nation = [row for row in UNITS if row["nation"] == NATION.get(fact["nation"], fact["nation"])]
    if "cruise missile mark" in fact["name"]:
        return [row for row in nation if row["cruise"] and row["torpedo"]]
    if "ASW 10" in fact["name"]:
        return [row for row in nation if (row["type"], row["asw"]) == ("SN", "10")]
    return [row for row in nation if fact["name"] in (row["name"], row["full_name"])]


def holds(row, attribute, value):
    traits, missions = row["traits"].split(), {r["type"]: r for r in rows(TABLES, "missions")}
    match attribute:
        case "category":
            return row["type"] in {"submarine": ("SN", "SS"), "cruiser": ("CG",)}[value]
        case "ssm_damaged_one_of":
            return int(row["damaged_ssm"]) in value
        case "missions_seen":
            return all(missions[row["type"]][mission.split()[-1]] for mission in value)
        case "ssm_when_land_based":
            return ("carrier-ssm" not in traits) == value
        case "air_ssm_boxes_per_attack":
            return 1 + ("double-load" in traits) == value
    if attribute in TRAITS:
        return (TRAITS[attribute] in traits) == value
    return attribute in RULES or (row[COLUMNS.get(attribute, attribute)] or "0") == str(value)


def test_every_unit_that_the_book_names_has_its_values(facts):
    for fact in facts["unit"]:
        assert counters(fact), fact
        assert all(holds(row, fact["attribute"], fact["value"]) for row in counters(fact)), fact


def test_only_the_books_values_are_marked_as_the_books(facts):
    given = {
        (row["nation"], row["name"], COLUMNS.get(fact["attribute"], fact["attribute"]))
        for fact in facts["unit"]
        for row in counters(fact)
    }
    given |= {
        (row["nation"], row["name"], "sunk_vp")
        for row in UNITS
        if (row["nation"], row["type"]) == ("US", "CV")
    }
    marked = {
        (row["nation"], row["name"], c)
        for row in UNITS
        for c in row
        if source_of(row, c).startswith("rulebook")
    }
    assert marked and marked <= given


def test_the_night_lists_are_the_books(facts):
    for attribute, more in (("night_bomber", set()), ("night_fighter", {("UK", "TorF")})):
        listed = {
            (r["nation"], r["name"])
            for f in facts["unit"]
            if f["attribute"] == attribute
            for r in counters(f)
        }
        assert {
            (r["nation"], r["name"]) for r in UNITS if TRAITS[attribute] in r["traits"]
        } == listed | more


def test_the_known_cells_of_the_charts(facts):
    theatre = World("1010 Cnole").state.theatre
    for cell in facts["crt"]:
        column = theatre.results.column(int(cell["column"].split("-")[0]))
        assert theatre.results.read(cell["side"], column, cell["roll"]) == (
            cell["result"],
            f"rulebook {cell['rule']}",
        )
    for band in facts["crt_column"]:
        assert {theatre.results.column(band[end]) for end in ("low", "high")} == {
            f"{band['low']}-{band['high']}"
        }
    for cell in facts["air_to_air"]:
        assert theatre.air_table.column(cell["row"], 1, 5)[str(cell["roll"])] == cell["result"]
    for cell in facts["cap_chart"]:
        assert theatre.cap_chart[cell["range"]]["without_aew"] == str(cell["denominator"])
    for cell in facts["mission_eligibility"]:
        assert (
            bool(theatre.eligibility[cell["type"]][cell["mission"].split()[-1]]) == cell["allowed"]
        )


def test_the_books_types_and_rosters(facts):
    classes = {each["class"]: each["types"] for each in facts["unit_class"]}
    types = {
        t
        for name in ("combat surface", "non-combat surface", "submarine", "air")
        for t in classes[name]
    }
    assert {row["type"] for row in UNITS} == types
    assert {row["type"] for row in UNITS if row["vp"]} == set(classes["printed VP value"])
    assert not any(row["anti_air"] for row in UNITS if row["type"] in classes["anti-air N"])
    type_of = {(row["nation"], row["name"]): row["type"] for row in UNITS}
    for row in ROSTERS:
        type = type_of[row["nation"], row["name"]]
        assert type not in ("AA", "PC", "ET", "FT", "FC", "SC")
        assert not (
            row["fuel"] and type in ("CV", "BB", *classes["submarine"], *classes["replenishment"])
        )
        assert type not in ("CV", "BB") or row["fp"] in ("", "5")
    hue_city = next(row for row in ROSTERS if row["name"] == "HueCy")
    assert all(hue_city[box] for box in ("fuel", "ssm", "asw", "aaa")) and not hue_city["port_only"]


def test_10_5_us_cruise_values_are_half_the_ssm_value():
    ships = [
        r
        for r in UNITS
        if r["nation"] == "US" and r["cruise"] and r["defense"] and r["name"] != "NJrsy"
    ]
    assert ships
    for row in ships:
        assert [int(row[f"{side}cruise"]) for side in ("", "damaged_")] == [
            int(row[f"{side}ssm"]) // 2 for side in ("", "damaged_")
        ]
