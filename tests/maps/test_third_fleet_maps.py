"""The three 3rd Fleet maps against the rulebook, and against plain geography."""

import pytest

from pbem.core.hexes import distance, neighbours

HOME_PORTS = {"pacific": "DutchHarbor", "caribbean": "KeyWest", "atlantic": "Brest"}


@pytest.fixture(scope="module")
def maps(chart):
    return {name: chart(f"third-fleet/{name}-") for name in HOME_PORTS}


def of_terrain(map, word):
    return {hex for hex, row in map.hexes.items() if row["terrain"] == word}


def hex_of(map, base):
    return int(map.bases[base]["hex"])


def zones_within(map, zone, steps, avoid=()):
    reached = {zone}
    for _ in range(steps):
        reached |= {z for at in reached for z in map.zones[at]["neighbours"].split()} - set(avoid)
    return reached


def test_5_0_water_types_and_the_maps_that_have_them(maps):
    common = {"sea", "coast", "land", "restricted", "shallow", "shoal"}
    found = {name: {row["terrain"] for row in map.hexes.values()} for name, map in maps.items()}
    assert found == {
        "pacific": common | {"ice"},
        "caribbean": common,
        "atlantic": common | {"fjord"},
    }


def test_5_2_the_way_from_1212_to_1213(maps):
    map = maps["caribbean"]
    assert 1112 in map.exits(1212) and 1113 in map.exits(1112) and 1213 in map.exits(1113)
    assert map.sail(1212)[1213] == 3


@pytest.mark.parametrize("name", HOME_PORTS)
def test_5_2_any_ship_can_reach_every_port(maps, name):
    map = maps[name]
    reached = map.sail(hex_of(map, HOME_PORTS[name]), of_terrain(map, "shoal"))
    ports = [port for port, base in map.bases.items() if base["kind"] in ("port", "both")]
    assert [port for port in ports if hex_of(map, port) not in reached] == []


@pytest.mark.parametrize(
    ("name", "a", "b", "detour"),
    [
        ("caribbean", "Havana", "Cienfuegos", 3),
        ("caribbean", "Tampa", "Mayport", 7),
        ("pacific", "Magadan", "Korf", 12),
        ("pacific", "Nome", "Anchorage", 12),
        ("atlantic", "Kiel", "Wilhelmshaven", 6),
        ("atlantic", "Faslane", "Rosyth", 6),
    ],
)
def test_5_2_ships_go_round_land(maps, name, a, b, detour):
    map = maps[name]
    start, end = hex_of(map, a), hex_of(map, b)
    assert map.sail(start)[end] >= distance(start, end) + detour


@pytest.mark.parametrize("name", HOME_PORTS)
def test_5_5_a_base_stands_on_land_or_is_an_airfield_beyond_the_edge(maps, name):
    map = maps[name]
    for base in map.bases.values():
        row = map.hexes[int(base["hex"] or base["entry"])]
        assert row["zone"] == base["zone"]
        if base["hex"]:
            assert row["country"] and row["terrain"] not in ("sea", "shallow", "ice"), base
        else:
            assert base["kind"] == "airfield" and int(base["distance"]) > 0
            assert not map.hexes.keys() >= set(neighbours(int(base["entry"])))


@pytest.mark.parametrize(
    ("name", "base", "side", "kinds", "zone"),
    [
        ("caribbean", "KeyWest", "allied", "airfield both", "Florida"),
        ("caribbean", "Havana", "soviet", "port airfield both", None),
        ("pacific", "Shemya", "allied", "airfield", "West Aleutians"),
        ("pacific", "DutchHarbor", "allied", "port", None),
        ("atlantic", "Lajes", "allied", "airfield", "Bay of Biscay"),
    ],
)
def test_the_named_bases(maps, name, base, side, kinds, zone):
    row = maps[name].bases[base]
    assert row["side"] == side and row["kind"] in kinds.split()
    assert zone in (None, maps[name].zones[row["zone"]]["name"])


def test_7_1_off_map_airfields(maps):
    assert maps["atlantic"].bases["Lajes"]["distance"] == "18"
    off_map = [base for base in maps["caribbean"].bases.values() if base["distance"]]
    assert any(base["zone"] == "BH" and int(base["distance"]) <= 15 for base in off_map)


def test_7_1_zone_distances(maps):
    assert "BE" in zones_within(maps["pacific"], "WA", 1)
    assert "PC" in zones_within(maps["caribbean"], "FL", 2) - zones_within(
        maps["caribbean"], "FL", 1
    )
    assert "BB" in zones_within(maps["atlantic"], "BA", 3)
    assert "BB" not in zones_within(maps["atlantic"], "BA", 3, avoid=["EC"])


def test_7_2_sixteen_zones_with_the_books_names(maps):
    names = {code: zone["name"] for map in maps.values() for code, zone in map.zones.items()}
    assert len(names) == 16
    assert [names[code] for code in ("FL", "PC", "BH", "NO", "BA", "EC", "BB", "WA", "BE")] == [
        *("Florida", "Panama Canal", "Bahamas", "Norway", "Baltic Sea", "English Channel"),
        *("Bay of Biscay", "West Aleutians", "Bering Sea"),
    ]


def test_9_2_the_baltic_is_entered_through_restricted_water(maps):
    map = maps["atlantic"]
    open_water = map.sail(hex_of(map, "Brest"), of_terrain(map, "restricted"))
    assert hex_of(map, "Baltiysk") not in open_water
