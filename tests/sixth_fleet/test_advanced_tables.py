"""The advanced game's tables keep every value that the rulebook gives."""

import tomllib

import pytest

from pbem.core.components import rows
from pbem.rules.sixth_fleet import straits
from tests.sixth_fleet.harness import TABLES, scenario
from tests.support import SHARED

FACTS = SHARED / "rules" / "sixth-fleet" / "facts.toml"
SIDES = {"US": "us", "SO": "soviet"}

pytestmark = pytest.mark.skipif(not FACTS.exists(), reason="needs the rulebook's facts")


@pytest.fixture(scope="module")
def facts():
    return tomllib.loads(FACTS.read_text("utf-8"))


def table(name, key):
    return {row[key]: row for row in rows(TABLES, name)}


def test_random_events(facts):
    events, (whose, zones) = table("random_events", "roll"), facts["random_event"]
    assert events[str(whose["roll"])]["command"] == whose["result"].lower().replace(" ", "-")
    assert events[str(zones["roll"])]["command_zones"].split() == zones["result"]
    columns = (["weather"], ["command"], ["us_satellites", "soviet_satellites"])
    for fact, names in zip(facts["random_event_results"], columns, strict=True):
        wanted = {
            str(r).lower().replace(" ", "-").replace("no-effect", "none") for r in fact["results"]
        }
        assert all({row[name] for row in events.values()} == wanted for name in names)


def test_victory_hexes(facts):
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


def test_sinkings(facts):
    points = table("sinkings", "type")
    for fact in facts["vp_loss"]:
        for type in fact["types"]:
            key = type.removeprefix("allied ").removesuffix(" loaded").replace(" ", "-")
            assert int(points[key][SIDES[fact["scorer"]]]) == fact["value"]


def test_sea_denial(facts):
    chart = {(r["zone"], r["length"], int(r["code"])): r for r in rows(TABLES, "sea_denial")}
    codes = {fact["code"]: fact["us_allies"] for fact in facts["sea_denial_code"]}
    assert len(chart) == len(facts["sea_denial"])
    for fact in facts["sea_denial"]:
        row = chart[fact["zone"], fact["length"].lower(), fact["code"]]
        rates = [int(row[box]) for box in ("begin", "progress", "armistice")]
        assert rates == [fact["nb"], fact["np"], fact["armistice"]]
        joined = {"1": " or ", "2": " and "}.get(row["least"], "").join(row["allies"].split())
        assert (joined or codes[1]) == codes[fact["code"]]


def test_the_straits(facts):
    groups = {group["name"]: set(map(int, group["hexes"])) for group in facts["hex_group"]}
    assert (groups["Turkish Straits"], groups["Strait of Gibraltar"]) == (
        straits.TURKISH,
        straits.GIBRALTAR,
    )
