"""What must hold of any map."""

import pytest

from pbem.core.hexes import neighbours

MAPS = ["sixth-fleet/", "third-fleet/pacific-", "third-fleet/caribbean-", "third-fleet/atlantic-"]


@pytest.fixture(scope="module", params=MAPS)
def any_map(request, chart):
    return chart(request.param)


def test_an_open_hexside_is_open_from_both_sides_and_leads_to_water(any_map):
    for hex in any_map.water:
        assert any_map.exits(hex), hex
        for other in any_map.exits(hex):
            assert other in any_map.water and hex in any_map.exits(other), (hex, other)


def test_each_open_side_of_a_double_coastline_is_on_one_coast(any_map):
    for hex in any_map.water:
        assert sorted(h for coast in any_map.coasts(hex) for h in coast) == sorted(
            any_map.exits(hex)
        )


def test_each_base_has_a_hex_of_its_own_with_a_single_coast(any_map):
    assert len(any_map.base_hexes) == sum(bool(base["hex"]) for base in any_map.bases.values())
    assert not [hex for hex in any_map.base_hexes if any_map.hexes[hex]["coasts"]]


def test_land_has_a_country_and_open_sea_has_none(any_map):
    for row in any_map.hexes.values():
        if row["terrain"] in ("land", "coast"):
            assert row["country"], row
        if row["terrain"] == "sea":
            assert not row["country"] and not row["closed"], row


def test_zones_are_neighbours_where_they_touch(any_map):
    zone = {hex: row["zone"] for hex, row in any_map.hexes.items()}
    touching = {(zone[a], zone[b]) for a in zone for b in neighbours(a) if b in zone}
    listed = {(a, b) for a, row in any_map.zones.items() for b in [a, *row["neighbours"].split()]}
    assert listed == touching


def test_each_zone_is_in_one_piece(any_map):
    for code in any_map.zones:
        left = {hex for hex, row in any_map.hexes.items() if row["zone"] == code}
        edge = {min(left)}
        while edge:
            left -= edge
            edge = {other for hex in edge for other in neighbours(hex)} & left
        assert not left, code
