"""Sixth Fleet's shipped counters, rosters and charts against the rulebook."""

import re
import tomllib
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest

from pbem.core.components import rows, source_of
from pbem.core.hexes import distance
from pbem.referee.components import shipped
from pbem.rules.fleet.units import Counter, Unit
from pbem.rules.sixth_fleet.advanced.warheads import capable

TABLES = shipped("sixth-fleet")
UNITS = rows(TABLES, "units")
ROSTERS = {(row["nation"], row["name"]): row for row in rows(TABLES, "rosters")}
AIRCRAFT = ("INT", "ATK", "RCN", "ASW", "AEW", "EW")
VALUES = ("move", "ssm", "gunnery", "torpedo", "bombing", "asw", "area_aa", "close_aa", "anti_air")
RULES = Path(__file__).parents[3] / "shared" / "rules" / "sixth-fleet"


@pytest.fixture(scope="module")
def facts():
    if not RULES.is_dir():
        pytest.skip("needs the reference material in ../shared")
    return tomllib.loads((RULES / "facts.toml").read_text("utf-8"))


def named(nation, name):
    found = [u for u in UNITS if u["name"] == name and nation in (u["nation"], "any")]
    assert found, f"no {nation} {name}"
    return found


def unit(nation, name, type=None):
    (found,) = (u for u in named(nation, name) if type in (None, u["type"]))
    return found


def having(trait):
    return {(u["nation"], u["name"], u["type"]) for u in UNITS if trait in u["traits"].split()}


def holds(row, column, value, fact):
    """The value is right, and credited to the rulebook unless it is only suggested there."""
    assert row[column] == str(value), fact
    if fact.get("basis") == "likely":
        return source_of(row, column) == "derived"
    return source_of(row, column) in {f"rulebook {rule}" for rule in fact["rule"].split(", ")}


def test_every_stated_counter_value(facts):
    columns = {
        "movement": "move",
        "marine": "marines",
        "defense_damaged": "damaged_defense",
        "bombing_damaged": "damaged_bombing",
    }
    for fact in facts["unit"]:
        attribute, value = fact["attribute"], fact["value"]
        for row in named(fact["nation"], fact["name"]):
            traits = row["traits"].split()
            if attribute == "nuclear_powered":
                assert "nuclear-powered" in traits, fact
            elif attribute == "detects_submarines":
                assert ("no-sub-detection" not in traits) == value, fact
            elif attribute == "has_damaged_side":
                assert holds(row, "steps", 2, fact), fact
            elif attribute.startswith("has_"):
                assert int(row[attribute.removeprefix("has_")]) > 0, fact
            elif attribute.endswith("_min"):
                assert int(row["damaged_move" if "damaged" in attribute else "move"]) >= value, fact
            elif attribute.startswith("ssm2"):
                column = "ssm2_value" if attribute == "ssm2" else attribute
                assert holds(ROSTERS[row["nation"], row["name"]], column, value, fact), fact
            elif row["type"] != "EW":  # the T16 of 10.8 flies a mission, which no EW unit does
                assert holds(row, columns.get(attribute, attribute), value, fact), fact


def test_every_named_unit_has_its_type(facts):
    for fact in facts["unit_type"]:
        for name in fact["names"]:
            assert fact["type"] in {row["type"] for row in named(fact["nation"], name)}, name


def test_every_ship_in_the_class_notes_has_a_counter(facts):
    book = (RULES / "rulebook.txt").read_text("utf-8").rpartition("\nWarship Classes")[2]
    lines = [line for line in book.splitlines() if line.strip()]
    lists = [
        line
        for before, line, after in zip(lines, lines[1:], lines[2:], strict=False)
        if after.startswith("Class\t")
        or re.search(r"\((MS|AA|CR|PC)\)$|^Replenishment Ship", before)
    ]
    names = [re.sub(r" \(..\)", "", name) for line in lists for name in re.split(r"[,;] ", line)]
    ships = [u for u in UNITS if u["type"] not in AIRCRAFT]
    assert set(names) <= {u[column] for u in ships for column in ("name", "full_name")}
    assert len(names) == len(ships)


def test_2_3_sixteen_nations_and_what_each_kind_of_counter_shows():
    assert len({u["nation"] for u in UNITS}) == 16
    assert {u["nation"] for u in UNITS if u["type"] in AIRCRAFT} == {u["nation"] for u in UNITS}
    for u in UNITS:
        air, submarine = u["type"] in AIRCRAFT, u["type"] in ("SN", "SS")
        surface = not air and not submarine
        assert bool(u["defense"]) != air and bool(u["anti_air"]) == air, u
        assert bool(u["torpedo"]) == submarine and (air or not u["bombing"]), u
        assert surface or not (u["gunnery"] or u["close_aa"]), u
        assert bool(u["area_aa"]) == bool(u["close_aa"]), u
        assert air or (u["steps"] == "1") == (u["type"] in ("MS", "CR")), u


def test_11_0_a_damaged_side_is_never_stronger():
    for u in UNITS:
        for column in (*VALUES, "defense"):
            back = u[f"damaged_{column}"]
            assert bool(back) == (u["steps"] == "2" and bool(u[column])), (u, column)
            assert not back or int(back) <= int(u[column]), (u, column)


def test_sister_ships_share_values():
    first = {}
    for u in UNITS:
        boxes = ROSTERS.get((u["nation"], u["name"]), {})
        values = [u[column] for column in (*VALUES, "defense", "ssm_range")]
        values += [boxes[column] for column in boxes if column not in ("nation", "name", "source")]
        assert first.setdefault((u["nation"], u["type"], u["class"]), values) == values, u


def test_17_2_other_assault_ships_carry_one_marine(facts):
    listed = {fact["name"] for fact in facts["unit"] if fact["attribute"] == "marine"}
    for u in UNITS:
        if u["name"] not in listed:
            assert u["marines"] == ("1" if u["type"] == "AA" else ""), u


def test_14_1_carriers_hold_their_air_wings(facts):
    for wing in facts["air_wing"]:
        carrier = unit("any", wing["carrier"])
        assert int(carrier["capacity"]) >= len(wing["units"])
        assert all(named(carrier["nation"], name) for name in wing["units"])


def test_14_2_and_10_4_special_aircraft():
    assert ("US", "A6", "ATK") in having("all-weather")
    assert {nation for nation, _, _ in having("all-weather")} == {"US"}
    assert having("fleet-defense") == {("US", "F14", "INT")}
    assert {name for _, name, _ in having("mining")} == {"T16", "T26", "B-52"}
    assert {name for _, name, _ in having("no-mining")} == {"RF4", "RF5"}


def test_19_1_nuclear_weapons(facts):
    listed = {(f["nation"], f["kind"]): f["units"] for f in facts["nuclear"]}
    (frigates,) = (fact["units"] for fact in facts["nuclear_excluded"])
    for u in UNITS:
        name, type, reach = u["name"], u["type"], int(u["ssm_range"] or 0)
        expected = {}
        if u["nation"] == "US":
            expected = {
                "ssm": type in ("BB", "CG", "DD", "SN") and reach == 5,
                "bombing": type == "ATK" and name != "AV8",
                "asw": (type in ("CG", "DD", "SN", "FF") and name not in frigates)
                or name in listed["US", "ASW"],
                "aaa": name in listed["US", "area_aa"],
            }
        if u["nation"] == "SO":
            expected = {
                "ssm": (type in ("CV", "CG", "SS", "SN") and reach >= 5)
                or (type == "ATK" and reach),
                "bombing": type == "ATK" and u["bombing"],
                "asw": type == "ASW" or name in listed["SO", "ASW"],
                "aaa": name in listed["SO", "area_aa"],
            }
        for kind in ("ssm", "bombing", "asw", "aaa"):
            counter = Counter(
                u["nation"], name, type, "surface" if u["defense"] else "air", u, {}, {}, 0
            )
            armed = capable(Unit(name, "", counter, 0), kind)
            assert armed == bool(expected.get(kind)), (name, kind)
            assert not armed or int(u["area_aa" if kind == "aaa" else kind]), (name, kind)


def test_18_1_and_18_5_who_has_which_boxes():
    listed = [u for u in UNITS if u["type"] not in (*AIRCRAFT, "MS", "AA", "CR")]
    assert set(ROSTERS) == {(u["nation"], u["name"]) for u in listed}
    for u in listed:
        boxes, submarine = ROSTERS[u["nation"], u["name"]], u["type"] in ("SN", "SS")
        supplier, nuclear = u["type"] in ("CS", "AM", "TK", "ST"), "nuclear-powered" in u["traits"]
        assert bool(boxes["ssm"]) == bool(u["ssm"]), u
        assert bool(boxes["asw"]) == (bool(u["asw"]) and not submarine), u
        assert bool(boxes["aaa"]) == (u["area_aa"] not in ("", "0")), u
        assert bool(boxes["torp"]) == submarine and bool(boxes["ord"]) == (u["type"] == "CV"), u
        assert bool(boxes["ap"] or boxes["fp"]) == supplier, u
        assert bool(boxes["fuel"]) != (supplier or nuclear), u
        assert nuclear or u["type"] != "SN", u


def test_every_stated_box_count(facts):
    for fact in facts["roster"]:
        assert holds(
            ROSTERS[fact["nation"], fact["name"]], fact["box"].lower(), fact["count"], fact
        )
    bases = {(row["nation"], row["name"]): row for row in rows(TABLES, "bases")}
    for fact in facts["roster_min"]:
        boxes = (ROSTERS | bases)[fact["nation"], fact["name"]]
        assert int(boxes[fact["box"].lower()]) >= fact["count"], fact


def test_the_errata():
    errata = {"rule": "errata"}
    assert holds(unit("GR", "PCS3"), "close_aa", 2, errata)
    assert holds(ROSTERS["GR", "Elli"], "ssm", 2, errata)
    assert unit("TU", "RF5")["type"] == "RCN"


def test_10_0_combat_results(facts):
    table = {(row["scale"], int(row["roll"])): row for row in rows(TABLES, "combat")}
    for fact in facts["crt"]:
        assert holds(table[fact["side"], fact["roll"]], fact["column"], fact["result"], fact)
    assert all(fact["column"] in table["attack", 0] for fact in facts["crt_column"])


def test_10_0_combat_results_rise_with_the_roll_and_the_column():
    for scale, rolls in (
        ("attack", range(1 - 10 - 2, 6 + 3 + 1)),
        ("defense", range(1, 6 + 2 + 1)),
    ):
        table = [row for row in rows(TABLES, "combat") if row["scale"] == scale]
        assert [int(row["roll"]) for row in table] == list(rolls)
        cells = [[int(cell) for cell in list(row.values())[2:-1]] for row in table]
        assert all(
            a <= b for line in (*cells, *zip(*cells, strict=True)) for a, b in pairwise(line)
        )


def test_10_8_air_to_air_results(facts):
    table = {(row["row"], row["ratio"]): row for row in rows(TABLES, "air_combat")}
    for fact in facts["air_to_air"]:
        row = table[fact["row"].lower().partition("/")[0], fact["ratio"]]
        assert holds(row, str(fact["roll"]), fact["result"], fact)
    odds = [(row, Fraction(ratio.replace("-", "/"))) for row, ratio in table]
    assert max(each for row, each in odds if row == "cap") == 3
    assert max(e for row, e in odds if row == "interception" and e <= Fraction(12, 18)) == 1 / 2


def test_8_2_cap_chart(facts):
    table = {int(row["range"]): row for row in rows(TABLES, "cap")}
    for fact in facts["cap_chart"]:
        column = "with_aew" if fact["aew"] else "without_aew"
        assert holds(table[fact["range"]], column, 1 / Fraction(fact["fraction"]), fact)


def test_7_1_mission_eligibility(facts):
    chart = {row["type"]: row for row in rows(TABLES, "missions")}

    def may(row, mission):
        if mission == "any_strategic":
            return any(
                may(row, m) for m in ("interception", "reconnaissance", "coordination", "mining")
            )
        traits = row["traits"].split()
        granted = chart[row["type"]][mission.removeprefix("tactical_")] or mission in traits
        return bool(granted) and f"no-{mission}" not in traits

    examples = {
        "INT": unit("US", "F14"),
        "ATK": unit("GR", "A7"),
        "RCN": unit("GR", "RF4"),
        "ASW": unit("US", "S3"),
        "AEW": unit("US", "E2"),
        "EW": unit("US", "EA6"),
        "T16": unit("SO", "T16", "ATK"),
        "T26": unit("SO", "T26"),
        "US unit from Naples": unit("US", "P3"),
    }
    for fact in facts["mission_eligibility"]:
        assert may(examples[fact["type"]], fact["mission"]) == fact["allowed"], fact


@pytest.mark.parametrize(
    ("nation", "names", "hexes", "turns"),
    [
        ("US", "Algol Mercr Jupit Lyra Spitf Bobo Lopez Buttn Rentz Reid", 24, 10),  # 15.2
        (
            "SO",
            "Rogov Ropch Vilkv Lazo Trtsv Batum Gagra Svir Megra Diksn Yamal Insar",
            10,
            5,
        ),  # 15.4
        ("SO", "Berzn Skrmn Lisa Ladny", 11, 5),
        ("US", "NJrsy Biddl Semms Merrl Deyo", 31, 10),  # 21.1
        ("US", "Saipn Guam Ponce Dulth Spitf Lyra Jupit Mercr", 33, 11),  # 21.4
        ("US", "Algol Yrktn Semms", 39, 11),
    ],
)
def test_ships_can_reach_their_scenario_goals(nation, names, hexes, turns):
    assert all(int(unit(nation, name)["move"]) * turns >= hexes for name in names.split())


@pytest.mark.parametrize(
    ("aircraft", "base", "target"),
    [
        ("SO T16 ATK", 2245, 835),  # 21.1: from the Crimea to the far side of the Aegean
        ("SO T16 EW", 2345, 835),
        ("SO T26 ATK", 2444, 835),
        ("SO T16 ATK", 2245, 749),  # 21.4
        ("US A6 ATK", 1537, 2245),  # 21.3: from Lemnos to Sevastopol
        ("US EA6 EW", 1537, 2245),
        ("US F18 ATK", 1741, 2347),
        ("US A7 ATK", 1741, 2542),
    ],
)
def test_aircraft_can_reach_their_scenario_targets_and_return(aircraft, base, target):
    assert int(unit(*aircraft.split())["move"]) >= 2 * distance(base, target)


def test_15_3_a_p3_at_maddalena_reaches_two_zones():
    assert int(unit("US", "P3")["move"]) >= 40


def test_2_3_every_aircraft_has_a_movement_allowance_of_two_or_three_digits():
    assert {len(u["move"]) for u in UNITS if not u["defense"]} <= {2, 3}
