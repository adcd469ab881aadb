"""15.0 Introductory Scenarios."""

import pytest

from pbem.core.errors import Refused
from tests.sixth_fleet.harness import GAME, SUNK, at, check_set_up, position, scenario

SET_UPS = {
    1: (
        9,
        "1824 Baltm; 1505 Drum; 1126 P3; 1603 P3; 1821 P3; 1726 P3",
        "1616 Drabv; 1420 Sumy; 1123 Nezhn; 1512 Byngi; 1218 T16",
    ),
    2: (
        10,
        "1610 Stark Smpsn Bobo Lopez Buttn; 1603 Rentz Reid Algol Mercr Jupit Lyra Spitf;"
        " 1725 DeGrs Merrl; 1821 P3; 1726 P3; 1126 P3",
        "1408 Nezhn; 1516 Prnin; 1916 Pskov; 1420 Hovly; 2221 Shuya",
    ),
    3: (
        6,
        "1126 Wnwrt Cushg Mahan; 0239 Halsy Semms Deyo; 1235 Stark; 1821 P3",
        "0431 Kirov Otlch Kulkv; 0949 Slava Sovrm Bedvy; 0941 PCS2; 0523 T16",
    ),
    4: (
        5,
        "0239 Kendy Halsy Biddl Cushg Towrs F14 F14 F18 F18 A6 EA6 E2; 1821 P3",
        "0849 Slava Kerch Bedvy T16; 0431 Minsk Kirov Golvk Grzny Ognvy Slvny;"
        " 1332 Skrmn Lisa Ladny Berzn; 0938 PCS1 PCS2 PCS3;"
        " 0932 Yelan Rogov Ropch Vilkv Lazo Trtsv Batum Gagra;"
        " 1040 Otlch Zakhr Svir Megra Diksn Yamal Insar",
    ),
}
CARGO = ["Bobo", "Lopez", "Buttn", "Algol", "Mercr", "Jupit", "Lyra", "Spitf"]
EDGE, BEYOND = 1022, 1122  # on either side of the border of the Central Mediterranean Zone


def begun(number, turn=2, first="us", result=0, **units):
    return scenario(number, turn=turn, first=first, result=result, units=units).begin()


@pytest.mark.parametrize("number", SET_UPS)
def test_15_0_and_15_1_and_15_2_set_up_and_length(number):
    check_set_up(g := scenario(number).begin(), *SET_UPS[number])
    assert g.state.boxes == {}
    assert "Replenishment" not in g.phases(1)


@pytest.mark.parametrize(
    ("number", "plane", "hex"),
    [(1, "P3-3", 1013), (2, "P3-1", 2213), (3, "P3", 2130), (4, "P3", 1440)],
)
def test_15_1_and_15_2_and_15_3_overflight_is_free(number, plane, hex):
    assert begun(number).us(f"activate {plane}; move to {hex}").events("Moved")[0].path[-1] == hex


@pytest.mark.parametrize(("number", "us", "soviet"), [(1, 2, 2), (2, 2, 1), (3, 2, 2), (4, 2, 2)])
def test_15_1_and_15_2_and_15_3_the_segments_of_each_basic_scenario(number, us, soviet):
    named = begun(number).skip_to(3).events("KindNamed")[:6]
    played = [event.side for event in named if not event.passes]
    assert (played.count("us"), played.count("soviet")) == (us, soviet)


def test_15_1_one_segment_with_all_aircraft_on_missions():
    named = scenario(1).begin(soviet="mission T16 recon WM").skip_to(2).events("KindNamed")[:6]
    assert [e.kind for e in named if e.side == "soviet" and not e.passes] == ["submarine"]


@pytest.mark.parametrize("number", [1, 4])
def test_15_1_and_15_4_no_interception_or_mining(number):
    g = scenario(number)
    g.us.refused("mission P3 mining TY", "5.5")
    fighter, rule = ("F18", "5.5") if number == 4 else ("P3", "7.1")  # scenario 1 has no INT
    g.us.refused(f"mission {fighter} interception TY", rule)


def test_15_1_scenario_1_bars_zones_bases_and_attacks_on_them():
    g = begun(1, Baltm=at(1724))
    g.us.refused("activate Baltm; ssm Annaba", "5.5")
    g.us.refused("activate P3-3; ssm Annaba", "5.5")
    g.us.refused("activate Baltm; move 1725 1726 1625", "5.5")
    g.us.refused("activate Drum; move to 1503", "5.5")
    g.us.refused("activate P3-1; move to 1127", "5.5")
    g.us.refused("activate P3-3; land at Rota", "5.5")
    scenario(1).us.refused("mission P3-1 recon CM", "5.5")
    g.us("activate P3-2; move to 1510")
    assert (g.events("Moved")[0].path[-1], g["P3-2"].hex) == (1510, 1603)


def test_15_1_the_last_sinking_wins_at_once():
    assert begun(1, Drum=SUNK).finish().winner is None
    g = begun(1, first="soviet", result=9, Drum=SUNK, Baltm=at(1421))
    assert g.soviet("activate Sumy; asw Baltm").match.ledger.ending.winner == "soviet"
    assert g.state.turn == 2


def test_15_2_which_attacks_scenario_2_allows():
    g = begun(2, DeGrs=at(1319))
    g.us.refused("activate DeGrs; ssm Annaba", "5.5")
    g.us.refused("activate DeGrs; gunnery Annaba", "5.5")
    g = begun(2, first="soviet", result=2, Nezhn=at(1611), Bobo=at(1610))
    assert g.soviet("activate Nezhn; torpedo Bobo").hurt == {"Bobo": "sunk"}


@pytest.mark.parametrize(
    ("count", "result"),
    list(
        enumerate(
            ["Decisive Soviet"] * 2
            + ["Substantial Soviet", "Marginal Soviet"]
            + ["Marginal US"] * 2
            + ["Substantial US"] * 2
            + ["Decisive US"]
        )
    ),
)
def test_15_2_cargo_ships_in_naples(count, result):
    g = begun(2, turn=10, **dict.fromkeys(CARGO[:count], at(1725)))
    g.us("activate 1725; move to Naples")
    assert g.hurt == dict.fromkeys([*CARGO[:count], "DeGrs", "Merrl"], "removed")
    ending = g.finish()
    assert ending.result.startswith(result)
    assert ending.winner == result.split()[1].lower()


@pytest.mark.parametrize("number", [3, 4])
def test_15_3_and_15_4_the_p3_has_no_ssm(number):
    begun(number, Kirov=at(1622)).us.refused("activate P3; ssm Kirov", "5.5")


@pytest.mark.parametrize(
    ("number", "base", "next_to", "side"),
    [
        (3, "Darnah", 435, "soviet"),
        (3, "Tripoli", 623, "soviet"),
        (3, "Tartus", 848, "soviet"),
        (3, "Latakia", 948, "soviet"),
        (3, "Suda", 834, "us"),
        (3, "Haifa", 548, "us"),
        (4, "Benghazi", 532, "soviet"),
        (4, "Darnah", 435, "us"),
        (4, "Latakia", 948, "us"),
        (4, "Annaba", 1319, "us"),
    ],
)
def test_15_3_and_15_4_whose_ships_may_stop_where(number, base, next_to, side):
    away = dict.fromkeys(["Slava", "Sovrm", "Bedvy", "Kirov", "Otlch", "Kulkv", "Minsk"], at(645))
    away |= dict.fromkeys(["Golvk", "Grzny", "Ognvy", "Slvny"], at(645))
    for mover, ship in (("us", "Cushg"), ("soviet", "Kirov")):
        g = begun(number, first=mover, **away | {ship: at(next_to)})
        player, orders = getattr(g, mover), f"activate {ship}; move to {base}"
        if mover == side:
            assert g.state.theatre.bases[player(orders)[ship].hex].name == base
        else:
            player.refused(orders, "5.2")


@pytest.mark.parametrize("number", [3, 4])
def test_15_3_and_15_4_bases_have_no_close_aa(number):
    g = begun(number, first="soviet", Kirov=at(1028), Cushg=at(1127), Wnwrt=SUNK, Mahan=SUNK)
    open_sea = g.soviet("activate Kirov; ssm Cushg").totals
    g = begun(number, first="soviet", Kirov=at(1028), Cushg=at(1126), Wnwrt=SUNK, Mahan=SUNK)
    assert g.soviet("activate Kirov; ssm Cushg").totals == open_sea


@pytest.mark.parametrize(
    ("sunk", "winner"),
    [
        ("", None),
        ("PCS2", "us"),
        ("Stark", "soviet"),
        ("Kirov Deyo Stark", None),
        ("Slava Wnwrt", None),
        ("Slava Halsy Semms", None),
        ("Otlch Bedvy Deyo", None),
        ("Kirov Wnwrt", "us"),
        ("T16", None),
    ],
)
def test_15_3_points_for_sinkings(sunk, winner):
    units = dict.fromkeys(sunk.split(), SUNK) | {"Kulkv": {"damaged": True}}
    assert begun(3, turn=6, **units).finish().winner == winner


def test_15_4_scenario_4_keeps_its_special_rules():
    g = begun(4, turn=3, result=2, Svir=at(340), Cushg=at(532))
    g.us.refused("activate Biddl; gunnery Svir", "5.5")
    g.us.refused("activate Cushg; ssm Benghazi", "5.5")
    assert g.us("activate F18; bomb Svir").hurt == {"Svir": "sunk"}


@pytest.mark.parametrize(
    ("straits", "tartus", "kendy", "points"),
    [
        ("Berzn Rogov Lazo Ropch", "Svir Megra", {"damaged": True}, 11),
        ("Berzn Rogov Lazo Ropch Svir Kirov", "Megra Gagra", {"damaged": True}, 10),
        ("Berzn", "Svir Megra", {"damaged": True, "gone": "sunk"}, 11),
        ("Rogov", "Berzn Svir", {}, 3),
    ],
)
def test_15_4_soviet_points(straits, tartus, kendy, points):
    units = dict.fromkeys(straits.split(), at(1637)) | dict.fromkeys(tartus.split(), at(848))
    g = begun(4, turn=5, first="soviet", Kendy=kendy, E2={"gone": "destroyed"}, **units)
    g.soviet("activate 1637; move to 1638; activate 0848; move to Tartus")
    assert all(g[id].gone == "removed" for id in units)
    ending = g.finish()
    assert f"Soviet {points})" in ending.result
    assert ending.winner == ("soviet" if points >= 11 else "us")


def test_15_1_with_no_way_back_an_aircraft_that_leaves_a_barred_zone_lands_outside_it():
    order = "activate P3-2; move to 1508"
    assert scenario(1, turn=2).begin().us(order)["P3-2"].base == 1603
    g = scenario(1, turn=2, options=["no-way-back"]).begin()
    g.us.refused(f"{order}; land at Rota", "5.4")
    assert g.state.zone(g.us(order)["P3-2"].base) in ("WM", "TY")


def test_15_1_with_no_way_back_a_submarine_cannot_turn_round():
    def game(*options):
        return scenario(1, turn=2, options=options, units={"Drum": {"hex": EDGE}}).begin()

    order = f"activate Drum; move {BEYOND} {EDGE}"
    assert game().us(order).events("Moved")[-1].path[-2:] == (BEYOND, EDGE)
    game("no-way-back").us.refused(order, "5.5")


def test_15_4_leave_foreign_ports_does_not_close_a_base_where_ships_leave_play():
    setting = {"options": ["leave-foreign-ports"], "units": {"Svir": {"hex": 1841}}}
    g = scenario(4, turn=2, first="soviet", **setting).begin()
    assert g.soviet("activate Svir; move to 1741")["Svir"].gone == "removed"


def test_15_4_the_convoys_in_the_order_listed():
    g = scenario(4, options=["convoys-as-listed"])
    assert [g[id].hex for id in ("Yelan", "Rogov", "Otlch", "Svir")] == [1040, 1040, 932, 932]


@pytest.mark.parametrize("hex", ["0000", "0626"])
def test_15_0_aircraft_must_start_at_a_base(hex):
    with pytest.raises(Refused, match=f"{hex}.* is not (a base|on the map)"):
        position(f"US {hex} P3")


@pytest.mark.parametrize(("number", "segments"), [(1, 2), (2, 2), (3, 2), (4, 2), (5, 3)])
def test_4_1_and_15_4_a_turn_has_a_segment_for_each_kind_of_unit_in_the_scenario(number, segments):
    g = scenario(number).begin().skip_to(2)
    assert max(began.number for began in g.events("SegmentBegan")) == segments
    passes = [named.side for named in g.events("KindNamed") if named.passes]
    assert number not in (3, 4) or not passes


def test_15_4_a_game_with_no_mines_has_no_sweeping_helicopters():
    g = scenario(4).begin().skip_to(2)
    assert not g.events("HelicoptersAssigned")
    assert all(GAME.language.lacks(verb, g.state) for verb in ("mine", "sweep", "airsweep"))


def test_15_4_an_order_to_pass_the_third_segment_is_still_accepted():
    g = scenario(4).begin(us="segment pass; segment submarine; segment air")
    assert g.answers("segment")[0] == "segment air"
