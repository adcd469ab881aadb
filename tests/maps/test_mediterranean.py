"""The Mediterranean map against what the Sixth Fleet rulebook says of it."""

from itertools import pairwise

import pytest

from pbem.core.hexes import distance, neighbours


def hexes(text):
    return {int(hex) for hex in text.split()}


NAVIGABLE = hexes("""
    0239 0245 0335 0431 0445 0523 0540 0627 0628 0631 0640 0643 0746 0749 0835 0839 0842 0849
    0923 0931 0932 0934 0935 0938 0941 0949 1023 1025 1040 1044 1123 1126 1137 1224 1226 1229
    1235 1236 1237 1238 1323 1324 1332 1408 1415 1419 1420 1431 1505 1512 1516 1522 1524 1537
    1538 1603 1610 1616 1619 1623 1624 1715 1725 1726 1821 1824 1825 1916 2015 2218 2221
""")  # a ship or submarine starts in or enters each (4.4, 15, 17.4, 21)
BASES = """
    Naples:1726:US Gaeta:1825:US Maddalena:1821:US Sigonella:1126:US Rota:1603:US
    Torrejon:2109:US Cartagena:1610:SP Toulon:2218:FR Tangier:1504:MO Tetuan:1404:MO
    Suda:0835:GR Athens:1235:GR Istanbul:1741:TU Izmir:1438:TU Limassol:0746:UK Matruh:0239:EG
    Haifa:0549:IS Ashdod:0348:IS Latakia:0949:SY Tartus:0849:SO Benghazi:0431:SO Annaba:1218:SO
    Tripoli:0523:LB Darnah:0335:LB Sevastopol:2245:SO Saki:2345:SO Yevpatoria:2444:SO
    Odessa:2542:SO Fedosiya:2347:SO
""".split()  # noqa: SIM905
TURKISH_STRAITS = [1638, 1639, 1640, 1740, 1741]


def test_2_4_each_of_the_sixteen_nations_has_a_base(med):
    nations = {base["nation"] for base in med.bases.values()}
    assert " ".join(sorted(nations)) == "AL EG FR GR IS IT LB MO SO SP SY TN TU UK US YU"


def test_the_named_bases_are_where_the_book_puts_them(med):
    assert set(BASES) <= {"{name}:{hex}:{nation}".format(**base) for base in med.bases.values()}


def test_no_added_base_sits_on_a_hex_that_the_book_uses(med):
    assert med.base_hexes & NAVIGABLE <= {int(base.split(":")[1]) for base in BASES}


@pytest.mark.parametrize(
    ("start", "end", "moved"), [(1825, 1524, 3), (1824, 1623, 2), (1126, 1224, 3)]
)
def test_4_4_the_moves_of_the_example_can_be_made(med, start, end, moved):
    assert med.sail(start)[end] <= moved


def test_5_0_every_base_but_torrejon_is_coastal_and_reached_by_sea(med):
    assert med.hexes[2109]["terrain"] == "land"
    assert {med.hexes[hex]["terrain"] for hex in med.base_hexes - {2109}} == {"coast"}
    assert med.base_hexes - med.sail(1726).keys() == {2109}


def test_5_0_hexes_that_ships_use_are_one_sea_with_single_coasts(med):
    assert med.sail(1726).keys() >= NAVIGABLE
    assert not [hex for hex in NAVIGABLE if med.hexes[hex]["coasts"]]


def test_5_2_cyprus_has_a_double_coastline(med):
    assert sorted(map(sorted, med.coasts(846))) == [[746, 747, 847], [946, 947]]


def test_5_2_malta_is_an_ordinary_coastal_hex(med):
    assert med.hexes[1025]["terrain"] == "coast"
    assert med.coasts(1025) == [set(neighbours(1025))]


@pytest.mark.parametrize(
    ("a", "b"), [(1126, 1127), (1227, 1327), (1034, 1135), (1235, 1236), (1438, 1538)]
)
def test_5_2_hexsides_noted_as_open(med, a, b):
    assert b in med.exits(a)


def test_5_2_istanbul_has_six_exits_and_izmir_is_turkish(med):
    assert med.exits(1741) == set(neighbours(1741))
    assert med.hexes[1438]["country"] == "TU"


def test_5_2_ships_pass_messina_and_go_round_italy(med):
    assert med.sail(1327)[1127] == 2
    assert med.sail(1726)[1729] > 10


def test_7_1_zone_neighbours(med):
    beside = {zone: set(row["neighbours"].split()) for zone, row in med.zones.items()}
    assert beside.keys() == {"AT", "WM", "TY", "CM", "AD", "AG", "EM", "BS"}
    assert beside["AG"] == {"AD", "CM", "EM", "BS"}
    assert beside["BS"] == {"AG", "EM"}
    assert "CM" in beside["TY"]


@pytest.mark.parametrize(
    ("zone", "members"),
    [
        ("AT", "1603 1604"),
        ("TY", "1726 1522 1226 1323"),
        ("CM", "0431 0523 0335"),
        ("AG", "0835 1537 1436 1437 1536 1538 1636 1637"),
        ("EM", "0849 0540"),
        ("BS", "2245"),
    ],
)
def test_7_1_zone_members(med, zone, members):
    assert {med.hexes[hex]["zone"] for hex in hexes(members)} == {zone}


def test_15_1_the_submarines_can_meet_outside_bases_and_barred_zones(med):
    barred = {hex for hex, row in med.hexes.items() if row["zone"] in ("AT", "CM")}
    assert med.sail(1824, barred | med.base_hexes).keys() >= {1505, 1616, 1420, 1123, 1512}


@pytest.mark.parametrize("port", [1603, 1610])
def test_15_2_land_costs_the_convoys_at_most_two_hexes(med, port):
    assert med.sail(port)[1726] <= distance(port, 1726) + 2


def test_15_4_each_convoy_is_ten_hexes_from_its_goal(med):
    assert min(med.sail(932)[hex] for hex in TURKISH_STRAITS) == 10
    assert med.sail(1040)[849] == 10


def test_21_1_nimitz_can_reach_the_central_mediterranean_in_two_moves(med):
    assert "CM" in {med.hexes[hex]["zone"] for hex, far in med.sail(1726).items() if far <= 6}
    assert hexes("1436 1437 1536 1538 1636 1637") <= med.exits(1537)


def test_21_2_the_libyan_war_fits_in_two_zones(med):
    barred = {hex for hex, row in med.hexes.items() if row["zone"] not in ("TY", "CM")}
    starts = hexes("0628 1624 1821 1825 1126 0523 0335 0431 1522 1226 1323")
    assert med.sail(1726, barred).keys() >= starts


def test_22_2_the_straits_are_the_only_ways_in(med):
    for hex, following in pairwise(TURKISH_STRAITS):
        assert following in med.exits(hex)
    assert 2245 not in med.sail(1537, {1638})
    assert 2245 not in med.sail(1537, {1741})
    gibraltar = hexes("1403 1404 1503 1504 1505 1603 1604")
    assert med.sail(1726).keys() >= gibraltar
    assert 1502 not in med.sail(1726, gibraltar)
