"""The map, the advanced game's tables and the markers keep every value that the rulebook gives."""

import re
import tomllib

import pytest

from pbem.core.components import rows
from pbem.core.hexes import distance
from pbem.rules.sixth_fleet.advanced import invasions, scoring, straits
from pbem.rules.sixth_fleet.air import missions
from pbem.rules.sixth_fleet.combat import defense, weapons
from tests.sixth_fleet.harness import TABLES, position, scenario
from tests.support import ROOT, SHARED

FACTS = SHARED / "rules" / "sixth-fleet" / "facts.toml"
SIDES = {"US": "us", "SO": "soviet"}

pytestmark = pytest.mark.skipif(not FACTS.exists(), reason="needs the rulebook's facts")


@pytest.fixture(scope="module")
def facts():
    return tomllib.loads(FACTS.read_text("utf-8"))


def table(name, key):
    return {row[key]: row for row in rows(TABLES, name)}


def test_the_random_events_table_agrees_with_the_book(facts):
    events, (whose, zones) = table("random_events", "roll"), facts["random_event"]
    assert events[str(whose["roll"])]["command"] == whose["result"].lower().replace(" ", "-")
    assert events[str(zones["roll"])]["command_zones"].split() == zones["result"]
    columns = (["weather"], ["command"], ["us_satellites", "soviet_satellites"])
    for fact, names in zip(facts["random_event_results"], columns, strict=True):
        wanted = {
            str(r).lower().replace(" ", "-").replace("no-effect", "none") for r in fact["results"]
        }
        assert all({row[name] for row in events.values()} == wanted for name in names)


def test_the_victory_hexes_agree_with_the_book(facts):
    hexes = table("victory_hexes", "name")
    for fact in facts["vp_hex"]:
        assert hexes[fact["name"]]["hex"] == fact.get("hex", hexes[fact["name"]]["hex"])
    for fact in facts["vp_value"]:
        assert (
            int(hexes[fact["name"]][f"{SIDES[fact['side']]}_{fact['scenario']}"]) == fact["value"]
        )
    terms = scenario(9).state.theatre.scenario.advanced
    shares = [f"1/{n}" for n in (terms.begin, terms.soviet_progress, terms.us_progress)]
    assert [*shares, "1"] == [fact["fraction"] for fact in facts["vp_multiplier"]]
    terrain = table("hexes", "hex")
    assert {terrain[row["hex"]]["terrain"] for row in hexes.values()} == {"coast"}


def test_the_points_for_sinkings_agree_with_the_book(facts):
    points = table("sinkings", "type")
    for fact in facts["vp_loss"]:
        for type in fact["types"]:
            key = type.removeprefix("allied ").removesuffix(" loaded").replace(" ", "-")
            assert int(points[key][SIDES[fact["scorer"]]]) == fact["value"]


def test_the_sea_denial_table_agrees_with_the_book(facts):
    chart = {(r["zone"], r["length"], int(r["code"])): r for r in rows(TABLES, "sea_denial")}
    codes = {fact["code"]: fact["us_allies"] for fact in facts["sea_denial_code"]}
    assert len(chart) == len(facts["sea_denial"])
    for fact in facts["sea_denial"]:
        row = chart[fact["zone"], fact["length"].lower(), fact["code"]]
        rates = [int(row[box]) for box in ("begin", "progress", "armistice")]
        assert rates == [fact["nb"], fact["np"], fact["armistice"]]
        joined = {"1": " or ", "2": " and "}.get(row["least"], "").join(row["allies"].split())
        assert (joined or codes[1]) == codes[fact["code"]]


def test_the_hexes_of_the_straits_agree_with_the_book(facts):
    groups = {group["name"]: set(map(int, group["hexes"])) for group in facts["hex_group"]}
    assert (groups["Turkish Straits"], groups["Strait of Gibraltar"]) == (
        straits.TURKISH,
        straits.GIBRALTAR,
    )


def test_bases_and_hexes(facts):
    bases, chart = table("bases", "name"), scenario(9).state.theatre.map
    for fact in facts["base"]:
        row = bases[fact["name"]]
        assert (row["nation"], row["hex"]) == (fact["nation"], fact.get("hex", row["hex"]))
    for fact in facts["adjacency"]:
        a, b = int(fact["a"]), int(fact["b"])
        assert (distance(a, b) == 1) == fact["fits_grid"]
        assert "open to ships" not in fact["note"] or (b, 0) in chart.sea_exits((a, 0))
    assert all(distance(int(f["a"]), int(f["b"])) == f["grid"] for f in facts["distance"])
    groups = {group["name"]: set(map(int, group["hexes"])) for group in facts["hex_group"]}
    assert all(map(chart.is_water, groups["navigable"] | groups["whole island"]))
    assert not any(map(chart.is_water, groups["land"]))
    assert {hex for hex, _ in chart.sea_exits((1741, 0))} == groups["Istanbul exits"]
    assert all(chart.hexes[hex]["coasts"] for hex in groups["double coastline"])


def test_the_zones_agree_with_the_book(facts):
    bases, chart = table("bases", "name"), scenario(9).state.theatre.map
    for fact in facts["zone_member"]:
        assert chart.zone[int(fact.get("hex") or bases[fact["place"]]["hex"])] == fact["zone"]
    for fact in facts["zone_limit"]:
        assert {chart.zone[int(hex)] for hex in fact["hexes"]} <= set(fact["zones"])
    for fact in facts["zone_distance"]:
        assert chart.zones_apart(fact["a"])[fact["b"]] == fact["zones"]
    for fact in facts["zone_range"]:
        for move in (max(fact["movement_low"], 1), fact.get("movement_high", 99)):
            plane = position("US 1126 P3", counters={"P3": {"move": move}})["P3"]
            assert missions.zone_range(plane) == fact["zones"]


def test_air_to_air_columns(facts):
    interception, cap = (fact["ratio"] for fact in facts["air_to_air_column"])
    columns = {(row["row"], row["ratio"]) for row in rows(TABLES, "air_combat")}
    assert {("interception", interception), ("cap", cap)} <= columns


def test_values_of_whole_classes(facts):
    counters, rosters = rows(TABLES, "units"), table("rosters", "name")

    def shown(column, *types):
        return {row[column] for row in counters if row["type"] in types}

    ship = position("US 0626 Texas Deyo!")
    shots = [(ship[id], weapons.Firer(id, cruise=True)) for id in ("Texas", "Deyo")]
    fuelled = any(rosters[row["name"]]["fuel"] for row in counters if row["type"] == "SN")
    assert {(f["class"], f["attribute"]): f["value"] for f in facts["class_value"]} == {
        ("MS", "has_damaged_side"): "2" in shown("steps", "MS"),
        ("CR", "has_damaged_side"): "2" in shown("steps", "CR"),
        ("CR", "unloaded_value"): invasions.VALUES["cargo"],
        ("AA (not named in unit)", "marine"): int(min(shown("marines", "AA"))),
        ("SN, SS", "anti_air"): max(shown("close_aa", "SN", "SS")) or "N",
        ("SN", "fuel"): "limited" if fuelled else "unlimited",
        ("Parachute marker", "ground_value"): invasions.VALUES["parachutes"],
        ("Commando marker", "ground_value"): invasions.VALUES["commandos"],
        ("AV8 airstrip", "close_aa"): defense.STRIP_CLOSE_AA,
        ("cruise missile", "ssm"): weapons.share("ssm", *shots[0]).points,
        ("cruise missile", "ssm_damaged"): weapons.share("ssm", *shots[1]).points,
        ("cruise missile", "ssm_range"): weapons.range_of("ssm", *shots[0]),
    }


def test_counts_of_components(facts):
    """The counts of cardboard counters, and of boxes on the displays, put no limit on play."""
    counts = {fact["item"]: fact["value"] for fact in facts["component"]}
    assert counts["nations"] == len(table("units", "nation"))
    assert counts["zones"] == len(table("zones", "zone"))
    assert counts["Victory Point hexes"] == len(table("victory_hexes", "hex"))
    turns = {scenario(number).state.theatre.scenario.turns for number in range(9, 15)}
    assert turns == {counts["last turn of an Advanced game"]}
    assert counts["Armistice Track"] == list(scoring.TRACK)


def test_every_table_of_facts_is_read_by_a_test(facts):
    files = ("sixth_fleet/test_advanced_tables.py", "components/test_sixth_fleet_tables.py")
    tests = "".join((ROOT / "tests" / file).read_text("utf-8") for file in files)
    assert set(re.findall(r'facts\["(\w+)"\]', tests)) == set(facts)
