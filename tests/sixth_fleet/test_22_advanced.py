"""22.0 The Advanced Game and 23.0 its scenarios."""

import pytest

from pbem.core.components import rows
from pbem.core.errors import Illegal
from pbem.core.hexes import neighbours
from pbem.rules.fleet.state import REINFORCEMENT, UNPLACED, Due
from pbem.rules.sixth_fleet.advanced import scoring, victory_hexes
from pbem.rules.sixth_fleet.advanced.refits import Refit, Relief
from pbem.rules.sixth_fleet.advanced.straits import GIBRALTAR
from pbem.rules.sixth_fleet.victory import scorers
from tests.sixth_fleet.harness import GAME, SUNK, TABLES, play, position, scenario

ADVANCE = 6  # on the stand-in Political Events Table


def war(*hexes, **setting):
    return play(*hexes, **{"advanced": 9} | setting)


def opening(*options, face=4, number=9):
    """At 4, Israel is a US ally in scenario 9, and Libya and Syria are Soviet ones."""
    return scenario(number, options=options, faces={"22.2": face}).run()


def test_22_0_and_22_2_and_22_3_the_order_of_set_up():
    g = opening("high")
    assert (g.asked, g["Nimtz"].hex, g["Kendy"].gone) == ({"us": "place"}, 1726, UNPLACED)
    assert (g["Gal"].side, g["Gal"].gone, g["Asawr"].side, g["Asawr"].gone) == (
        "us",
        "",
        "soviet",
        "",
    )
    assert (g["Rahav"].gone, g["Foch"].gone) == ("", UNPLACED)
    assert g.us("place Kendy at 0930").asked == {"soviet": "place"}
    assert {plane.hex for plane in g.state.aboard("Kendy")} == {930}
    g.soviet("pass")
    assert (g.state.turn, g.state.armistice, g.phases(1)[:2]) == (
        1,
        0,
        ["Set-Up", "Political Events"],
    )
    assert opening("low")["Rahav"].gone == UNPLACED


@pytest.mark.parametrize("level", ["low", "moderate", "high"])
def test_22_3_and_22_4_every_unit_of_a_level_enters_and_high_has_no_reinforcements(level):
    g = opening(level, "long", face=1, number=14).skip_to(2 if level == "high" else 20)
    assert [id for id in g.state.due if g[id].nation in g.state.allies] == []
    assert not g.events("Forfeited")
    turns = {e.turn % 3 for e in g.events("PhaseBegan") if e.phase == "Reinforcement"}
    assert turns == (set() if level == "high" else {1})


def test_the_errata_to_the_cards():
    high, low = opening("high", face=1, number=14), opening("low", face=1, number=14)
    assert {
        high[id].hex for id in ("Lang", "Saipn", "Whdby", "Prtld", "Fresn") if not high[id].gone
    } == {1603}
    assert (low["RF5"].hex, low["RF5"].gone) == (1741, "")


def test_22_3_free_set_up():
    g = opening()
    for hex in ("2109", "1639", "1503", "Suda", "1025", "0926", "1725", "0848", "2044"):
        g.us.refused(f"place Baltm at {hex}", "22.3")
    g.us("place Baltm at 0926 or 0928; place Omaha at 0928")
    assert (g["Baltm"].hex, g["Omaha"].hex) == (928, 928)
    for hex in ("0929", "1301"):
        g.soviet.refused(f"place Sumy at {hex}", "22.3")


def test_22_3_and_22_4_optional_deployment():
    g = opening("optional-deployment")
    g.us.refused("substitute Kidd for Texas", "22.3")
    assert g.asked == {"us": "refit"}
    g.us("substitute Ticon for Texas; substitute Frstl for Nimtz")
    assert (g.asked, len(g.events("Substituted"))) == ({"soviet": "refit"}, 2)
    g.soviet("substitute none")
    assert (g["Ticon"].hex, g["Ticon"].gone, g["Texas"].gone) == (1726, "", UNPLACED)
    assert {plane.hex for plane in g.state.aboard("Frstl")} == {1726}
    g.skip_to(3).us("substitute Texas for Biddl").skip_to(5)
    assert (g["Texas"].hex, g["Texas"].gone, g["Biddl"].gone) == (1610, "", UNPLACED)


@pytest.mark.parametrize("order", ["", "substitute Orsa for Lupo"])
def test_22_3_a_later_ally_may_substitute_and_is_not_waited_for(order):
    units = {name: {"gone": UNPLACED} for name in ("Lupo", "Orsa")}
    state = {"due": {"Lupo": Due("start")}, "phase": "Detection Removal"}
    setting = {"options": ["optional-deployment"], "units": units, "state": state}
    g = war("IT 0626 Lupo Orsa", "US 0630 Deyo", us=order, **setting)
    assert [unit.id for unit in g.state.find("us", hex=626)] == ["Orsa" if order else "Lupo"]
    assert g.asked == {"us": "segment"}


def due(*hexes, unit, **setting):
    state = {"due": {unit: Due("reinforcement", 4)}} | setting.pop("state", {})
    return position(
        *hexes, advanced=9, turn=4, units={unit: {"gone": UNPLACED}}, state=state, **setting
    )


def test_22_4_a_taken_arrival_hex():
    due("US 0626 Deyo", unit="Deyo").us.refused("mission none; reinforce Deyo at 0627", "22.4")
    g = due("US 0626 Deyo", "SO 0630 Lisa", unit="Deyo")
    for state in (g.state, g.match.base):
        state.change(["Lisa"], hex=626)
    g.us.refused("reinforce Deyo at 0626", "22.4")
    g.us.refused("reinforce Deyo at 0630", "22.4")
    assert g.begin("reinforce Deyo at 0629")["Deyo"].hex == 629


def test_22_4_aircraft_and_units_not_placed():
    assert due("US 1126 F16", "SO 1126 Lisa", unit="F16").begin()["F16"].gone == ""
    g = due("TU 1741 F4", "US 0626 Deyo", unit="F4", state={"closed": {1741}}).begin()
    assert (g["F4"].gone, g.state.due) == (UNPLACED, {})
    g = due("US 0626 Deyo", "US 0627 Voge", unit="Deyo").begin("withhold Deyo").skip_to(8)
    assert g["Deyo"].gone == UNPLACED


@pytest.mark.parametrize(("face", "turn"), [(ADVANCE, 10), (1, 36)])
def test_22_1_the_game_ends_at_armistice_or_after_turn_36(face, turn):
    state = {"ground": {(749, "us", "marines"): 1}}
    g = war("US 0626 Deyo", faces={"22.1": face}, state=state)
    g.finish()
    assert (g.state.turn, len(g.events("Scored"))) == (turn, 3 if face == ADVANCE else 1)
    assert ("Action" in g.phases(turn)) == (turn == 36)


def test_no_final_scoring():
    state = {"ground": {(749, "us", "marines"): 1}}
    assert (
        war("US 0626 Deyo", turn=36, state=state, options=["no-final-scoring"]).finish().winner
        is None
    )


@pytest.mark.parametrize(
    ("length", "talks", "added"),
    [
        ("short", 0, 2),
        ("medium", 0, 1),
        ("long", 0, 0),
        ("short", 1, 2),
        ("long", 1, 1),
        ("medium", 3, 2),
    ],
)
def test_22_1_the_political_modifier(length, talks, added):
    g = war("US 0626 Deyo", turn=4, options=[length], state={"talks": talks})
    assert g.rolled("22.1")[0].total == 1 + added


def test_22_1_a_special_event_applies_at_once():
    g = position("US 0626 Deyo", advanced=9, turn=4, options=["long"], faces={"22.1": 0})
    assert g.begin(dice=[5, 6]).state.talks == 1


@pytest.mark.parametrize("number", range(9, 15))
@pytest.mark.parametrize("face", [1, 6])
def test_22_2_and_23_0_and_23_1_each_scenario_rolls_for_allies_on_its_own_column(number, face):
    g = opening(face=face, number=number)
    for row in rows(TABLES, "neutrality"):
        roll = face + int(row[f"scenario_{number}"])
        assert g.state.allies.get(row["nation"]) == (
            "us" if roll <= 1 else "soviet" if roll >= 6 else None
        )
    for row in rows(TABLES, "victory_hexes"):
        assert victory_hexes.hex_value(g.state, int(row["hex"]), "us") == int(row[f"us_{number}"])
    assert g.state.rules == type(g.state.rules)()


def test_22_2_ships_can_be_torpedoed_in_a_neutral_s_port():
    assert war("US 1320 Drum", "SO 1220 Lisa*").us("activate Drum; torpedo Lisa").shots
    war("US 1320 Drum", "SO 1220 Lisa*", "tn 0626").us.refused(
        "activate Drum; torpedo Lisa", "10.3"
    )


def test_22_2_vessels_use_and_fight_in_neutral_ports():
    g = war("US 1320 Deyo", "SO 1321 Lisa*").us("activate Deyo; move to Bizerte; ssm Lisa")
    assert g.wait_for("soviet").soviet("activate Lisa; gunnery Deyo").shots[1:] == [
        {"Deyo": g["Lisa"].printed("gunnery")}
    ]
    assert not g.events("Overflown")


@pytest.mark.parametrize(
    ("plane", "hex", "more", "checked"),
    [
        ("US 1821 P3", 1220, [], ["TN"]),
        ("US 1821 P3", 1220, ["tn 0626"], []),
        ("US 1821 P3", 1921, [], []),
        ("IT 1521 ATL", 1921, [], []),
        ("US 1821 P3", 1218, [], ["AL"]),
        ("SO 1218 T22", 1217, [], []),
        ("SO 1218 T22", 1520, [], ["IT"]),
    ],
)
def test_22_2_flying_over_a_neutral_brings_an_alignment_check(plane, hex, more, checked):
    side, name = "soviet" if plane.startswith("SO") else "us", plane.split()[-1]
    g = war(plane, *more, first=side, faces={"22.2": 3})
    if checked:
        getattr(g, side).refused(f"activate {name}; move to {hex}", "22.2")
    getattr(g, side)(f"activate {name} overfly; move to {hex}")
    assert [event.nation for event in g.events("Overflown")] == checked


def test_22_2_the_check_comes_at_the_moment_a_flight_enters_the_neutral_s_hex():
    g = war("US 1821 P3", faces={"22.2": 3}).us("activate P3 overfly; move to 1220")
    assert [(event.nation, event.hex) for event in g.events("Overflown")] == [("TN", 1220)]


def test_22_2_one_check_and_then_the_sky_is_open():
    g = war("US 1821 P3 P3", "SO 1218 T22", faces={"22.2": 3})
    g.us("activate P3-1 overfly; move to 1120").wait_for("soviet")
    g.soviet("activate T22; move to 1219")
    assert (len(g.rolled("22.2")), g["P3-1"].hex, g.events("Landed")[-1].units) == (
        1,
        1821,
        ("T22",),
    )


def test_22_2_and_19_5_a_new_ally_deploys_next_turn():
    g = opening().skip_to(2).wait_for("us")
    g.faces["22.2"] = 6
    plane = next(u.id for u in g.state.find("us") if (u.type, u.hex) == ("RCN", 1821))
    g.us(f"activate {plane} overfly; move to 1220")
    tunisian = [id for id, unit in g.state.units.items() if unit.nation == "TN"]
    assert {(g[id].side, g[id].gone) for id in tunisian} == {("soviet", UNPLACED)}
    g.skip_to(3)
    assert {(g[id].hex, g[id].gone) for id in tunisian} == {(1220, "")}


def test_22_2_greek_aircraft_keep_out_of_neutral_turkey():
    war("GR 1235 F4").us.refused("activate F4 overfly; move to Izmir", "22.2")
    assert war("GR 1235 F4", "TU 0626").us("activate F4; move to Izmir").events("Moved")


def test_22_2_nobody_lingers_in_neutral_straits():
    g = war("US 1637 Deyo", "SO 1742 Sumy").us("activate Deyo; move to 1639").wait_for("soviet")
    g.soviet("activate Sumy; move to Istanbul").skip_to(3).wait_for("us")
    assert (g["Deyo"].hex, g["Sumy"].hex) == (1639, 1741)
    g.us.refused("activate Deyo; move to 1640", "22.2")
    assert {g.skip_to(4)[id].hex for id in ("Deyo", "Sumy")}.isdisjoint(
        {1638, 1639, 1640, 1740, 1741}
    )


def test_22_2_no_combat_in_neutral_straits():
    war("US 1638 Deyo", "SO 1637 Lisa*").us.refused("activate Deyo; ssm Lisa", "22.2")
    war("US 1637 Deyo", "SO 1638 Lisa*").us.refused("activate Deyo; ssm Lisa", "22.2")
    assert war("US 1637 Deyo", "SO 1638 Lisa*", "TU 0626").us("activate Deyo; ssm Lisa").shots


@pytest.mark.parametrize(
    ("soviet", "istanbul", "lemnos", "options", "enters"),
    [
        (35, 0, 0, [], False),
        (36, 0, 0, [], True),
        (36, 19, 19, [], True),
        (36, 10, 10, ["straits-combined"], False),
        (99, 20, 0, [], False),
        (99, 0, 20, [], False),
    ],
)
def test_22_2_turkey_shuts_the_straits(soviet, istanbul, lemnos, options, enters):
    ground = {
        (1741, "soviet", "cargo"): soviet,
        (1741, "us", "marines"): istanbul,
        (1537, "us", "marines"): lemnos,
    }
    g = war("TU 0626", "SO 1637 Lisa", first="soviet", state={"ground": ground}, options=options)
    if enters:
        assert g.soviet("activate Lisa; move to 1638")["Lisa"].hex == 1638
    else:
        g.soviet.refused("activate Lisa; move to 1638", "22.2")


@pytest.mark.parametrize(
    ("nation", "ships", "more", "most"),
    [
        ("US", "Deyo Voge Lang Kidd Reid", ["MO 0626"], 4),
        ("US", "Deyo Voge Lang Kidd Reid", [], 3),
        ("SO", "Lisa Skory Boiky", [], 2),
    ],
)
def test_22_2_room_at_gibraltar(nation, ships, more, most):
    mover, *others = ships.split()
    side, order = "us" if nation == "US" else "soviet", f"activate {mover}; move to 1503"

    def game(count):
        held = [
            f"{nation} {hex} {ship}"
            for hex, ship in zip(["1505", "1403", "1404", "1504"], others[:count], strict=False)
        ]
        return war(f"{nation} 1502 {mover}", *held, *more, first=side)

    assert getattr(game(most - 1), side)(order)[mover].hex == 1503
    stay = "; ".join(f"activate {ship}" for ship in others[:most])
    getattr(game(most), side).refused(f"{stay}; {order}", "22.2")


def gibraltar(*held):
    hexes = [f"SO {hex} {units}" for hex, units in zip(("1505", "1403"), held, strict=True)]
    return war("SO 1502 Lisa", *hexes, first="soviet")


def test_22_2_the_gibraltar_limit_holds_as_the_segment_ends():
    g = gibraltar("Skory", "Sumy").soviet("activate Lisa; move to 1503")
    assert g.asked == {"soviet": "activate"}
    g.soviet("activate Skory; move to 1506")
    assert (g["Lisa"].hex, g["Skory"].hex, g.events("Compelled")) == (1503, 1506, [])


def test_22_2_only_a_hex_that_this_segment_can_empty_makes_room():
    gibraltar("Skory Perm", "Sumy").soviet.refused("activate Lisa; move to 1503", "22.2")
    g = gibraltar("Skory Boiky", "Sumy").soviet("activate Lisa; move to 1503; done")
    held = {unit.hex for unit in g.state.vessels("soviet")} & GIBRALTAR
    assert (held, len(g.events("Compelled"))) == ({1403, 1503}, 2)


def test_22_2_soviet_cargo_can_unload_in_an_overrun_istanbul():
    state = {"ground": {(1741, "soviet", "parachutes"): 36}, "closed": {1741}}
    g = war("TU 0626", "SO 1742 Svir", first="soviet", state=state)
    g.soviet("activate Svir; move to Istanbul; turn 4; unload Istanbul").skip_to(5)
    assert g.state.strength(1741, "soviet") == 38


def test_22_4_a_displaced_reinforcement_keeps_to_the_gibraltar_limit():
    g = due("SO 1502 Lisa", "SO 1403 Skory", "SO 1505 Boiky", "US 0626 Deyo", unit="Lisa")
    for state in (g.state, g.match.base):
        state.change(["Deyo"], hex=1502)
    g.soviet.refused("reinforce Lisa at 1503", "22.2")
    assert g.begin(soviet="reinforce Lisa at 1403")["Lisa"].hex == 1403


def test_22_2_the_moroccan_ports():
    g = war("MO 1504 Erham*", "SO 1505 Sumy", "SO 1405 Perm", first="soviet")
    g.soviet("activate Sumy; torpedo Erham; activate Perm; move to Tetuan")
    assert (list(g.shots[0]), g["Perm"].hex) == (["Erham"], 1404)


def test_22_5_the_us_does_not_fire_first():
    hexes = (
        "US 0626 Deyo*",
        "US 1126 F14 F16",
        "UK 0727 Exetr",
        "SO 0627 Kirov*",
        "SO 0431 T22 T95",
    )
    g = position(*hexes, advanced=9, turn=1, faces={"22.2": 4})
    g.begin("mission F14 interception CM; cap F16", "mission T95 recon CM")
    assert g.answers("bounce") == ["bounce reconnaissance with F14"]
    g.us.refused("activate Deyo; ssm Kirov", "22.5")
    assert g.us("activate Exetr; gunnery Kirov").shots
    g = position(*hexes, advanced=9, turn=1, first="soviet", faces={"22.2": 4}).begin("cap F16")
    g.soviet("activate T22; move to 1027").wait_for("soviet")
    assert not g.engagements
    g.soviet("activate Kirov; ssm Deyo").wait_for("us")
    assert len(g.us("activate Deyo; ssm Kirov").shots) == 2


def advancing(box, ground, *hexes, number=12, options=("short",), **setting):
    state = {"armistice": box - 1, "ground": {(hex, side, "marines"): 1 for hex, side in ground}}
    return war(
        *hexes,
        advanced=number,
        turn=7,
        options=options,
        state=state | setting.pop("state", {}),
        faces={"22.1": ADVANCE},
        **setting,
    )


def totals(g):
    return scoring.total(g.state, "us"), scoring.total(g.state, "soviet")


VIS, CORFU, IRAKLION = 2028, 1431, 837


@pytest.mark.parametrize(
    ("box", "options", "points"),
    [
        (1, [], (6, 12)),
        (2, [], (10, 30)),
        (3, [], (30, 60)),
        (1, ["third-at-begin"], (10, 20)),
        (2, ["hexes-at-end"], (0, 0)),
    ],
)
def test_22_6_the_example_of_victory_hexes(box, options, points):
    ground = [(VIS, "soviet"), (1741, "soviet"), (1537, "us"), (749, "us")]
    assert totals(advancing(box, ground, "US 0626 Deyo", number=11, options=options)) == points


def test_22_6_the_example_of_sea_denial():
    hexes = (
        "SO 1401 Sumy Perm Kirov Lisa Skory Boiky",
        "SO 1301 Slava",
        "LB 1302 Ahad",
        "SO 0431 Drabv",
        "SO 1137 Tinsk",
    )
    groups = {1: ("Kirov", "Lisa", "Skory", "Boiky")}
    assert totals(advancing(1, [], *hexes, options=["medium"], state={"groups": groups})) == (0, 6)


@pytest.mark.parametrize(
    ("hex", "length", "allies", "box", "points"),
    [
        (1401, "short", "", 1, 1),
        (1401, "short", "SP", 1, 2),
        (1401, "long", "UK SP", 3, 5),
        (1423, "long", "FR IT", 1, 4),
        (640, "short", "GR", 3, 3),
        (640, "short", "GR TU", 3, 4),
    ],
)
def test_22_6_the_rate_of_sea_denial(hex, length, allies, box, points):
    nations = [f"{nation} 0626" for nation in allies.split()]
    assert totals(advancing(box, [], f"SO {hex:04d} Sumy", *nations, options=[length])) == (
        0,
        points,
    )


def test_22_6_the_example_of_determining_the_winner():
    us = "US 0626 Guam Ponce Flint Cimrn Voge Lang Reid Stark Boone Thach"
    us += " Deyo Kidd Mahan Bobo Lopez Saipn Dulth Texas Calif Drum"
    soviet = (
        "SO 0640 Rogov Lazo Batum Murom Lysov PCS1 PCS2 PCS3 Berzn",
        "SO 0640 Dubna Yelna Onda Vornz Svir Megra Diksn Gagra Ropch Minsk",
        "SO 0641 Ladny Retvy Pylky Rezky Yelan Boget Lisa",
        "SO 0641 Perm Ivdel Pskov Shuya Hovly Tyumn Sumy Drabv Tinsk Nezhn Ibres Svesa Syzrn",
        "SO 0642 Sovrm Otlch Kulkv Zakhr Ognvy Slvny Skory Boiky",
        "SO 0643 Kirov Slava Kerch Azov Moskv Lenin Grzny",
        "SO 2245 M23 M23 M23 T22 T26 T95",
    )
    landed = dict.fromkeys(["Guam", "Ponce", "Rogov", "Lazo", "Batum"], 1025)
    g = position(us, "US 1126 P3 P3 F16 F18", *soviet, advanced=12, state={"landed": landed})
    g.state.change([id for id in g.state.units if id != "AV8"], **SUNK)
    assert totals(g) == (342, 181)  # the book's 348 counts six aircraft at 3 (ruling R2)
    boxes = [
        [(CORFU, "soviet"), (1741, "soviet")],
        [(IRAKLION, "soviet")],
        [(245, "soviet"), *((h, "us") for h in (524, 236, 847, 749))],
    ]
    assert [
        totals(advancing(box, ground, "US 0626 Deyo")) for box, ground in enumerate(boxes, 1)
    ] == [(0, 10), (0, 15), (70, 10)]
    boats = [
        "SO 0640 Sumy Perm Drabv Tinsk Ibres",
        "SO 1423 Sumy|SO 0628 Perm Drabv Tinsk",
        "SO 0628 Sumy Perm",
    ]
    assert [totals(advancing(box, [], *at.split("|")))[1] for box, at in enumerate(boats, 1)] == [
        10,
        8,
        6,
    ]


@pytest.mark.parametrize(
    ("unit", "points"),
    [
        ("US 0626 Nimtz", 30),
        ("US 0626 NJrsy", 18),
        ("FR 0626 Foch", 15),
        ("IT 0626 Toti", 12),
        ("IT 0626 Leric", 3),
        ("IT 1521 TOR", 3),
    ],
)
def test_22_6_soviet_points_for_other_units(unit, points):
    assert totals(position(unit, advanced=9, units={unit.split()[-1]: SUNK})) == (0, points)


@pytest.mark.parametrize(
    ("us", "options", "result"),
    [
        (240, [], "Draw"),
        (359, [], "Marginal US"),
        (360, [], "Substantial US"),
        (412, [], "Substantial US"),
        (480, [], "Substantial US"),
        (480, ["double-is-decisive"], "Decisive US"),
        (481, [], "Decisive US"),
        (239, [], "Marginal Soviet"),
    ],
)
def test_22_6_levels_of_victory(us, options, result):
    banked = [("us", "", us, 1), ("us", "", 2, 3), ("soviet", "", 240, 1)]
    g = war("US 0626 Deyo", turn=36, options=options, state={"banked": banked})
    assert g.finish().result.startswith(result)


@pytest.mark.parametrize(("length", "survives"), [("long", True), ("medium", False)])
def test_5_4_a_carrier_s_aircraft_aloft_survive_a_long_game(length, survives):
    hexes = ("US 0926 Nimtz* F18 A6", "SO 0927 Sumy", "SO 1128 Lisa*")
    g = war(*hexes, us="cap F18", first="soviet", result=10, options=[length, "logistics"])
    g.soviet("activate Sumy; torpedo Nimtz")
    assert (g["A6"].gone, g["F18"].gone) == ("destroyed", UNPLACED if survives else "destroyed")
    assert scoring.total(g.state, "soviet") == 30 + 4 * (2 - survives)
    if survives:
        assert g.skip_to(13)["F18"].gone == UNPLACED
        assert g.skip_to(14).wait_for("us")["F18"].gone == UNPLACED
        g.us("activate F18 overfly; bomb Benghazi")
        assert (g["F18"].base, g.spent["Sigonella AP"]) == (1126, 1)


def test_18_7_annaba_goes_with_algeria():
    setting = {
        "advanced": 9,
        "options": ["logistics"],
        "spent": {"Lisa": {"Fuel": 1}, "Rais": {"Fuel": 1}},
    }
    assert position("SO 1218 Lisa", **setting).begin(soviet="replenish Lisa").events("Refilled")
    position("SO 1218 Lisa", "AL 0626", **setting).soviet.refused("replenish Lisa", "18.7")
    assert position("AL 1218 Rais", **setting).begin("replenish Rais").spent == {
        "Lisa Fuel": 1,
        "Annaba FP": 1,
    }


def test_18_0_logistics_is_an_option():
    assert (scenario(9).state.boxes, "Nimtz" in scenario(9, options=["logistics"]).state.boxes) == (
        {},
        True,
    )


def test_22_2_turkish_aircraft_keep_out_of_neutral_greece():
    war("TU 1438 F4").us.refused("activate F4 overfly; move to Athens", "22.2")


def test_turkey_as_a_soviet_ally_shuts_the_straits_to_the_us():
    war("tu 0626", "US 1637 Deyo").us.refused("activate Deyo; move to 1638", "22.2")


def test_22_3_no_free_set_up_at_gibraltar_even_with_nothing_near():
    state, units = {"due": {"Deyo": Due("free")}}, {"Deyo": {"gone": UNPLACED}}
    g = position("US 0626 Deyo", advanced=9, state=state, units=units)
    g.state.theatre.objectives.pop(1504)
    g.run().us.refused("place Deyo at 1505", "22.3")


def test_22_4_a_reinforcement_does_not_overstack():
    twelve = "Texas Calif Merrl Cushg DeGrs Kidd Barny Semms Towrs Mahan Barry Voge"
    g = due(f"US 0626 {twelve}", "US 0630 Deyo", unit="Deyo")
    for state in (g.state, g.match.base):
        state.change(["Deyo"], hex=626)
    g.us.refused("reinforce Deyo at 0626", "6.0")
    assert g.begin()["Deyo"].hex in neighbours(626)


def test_22_5_an_ally_s_attack_does_not_free_the_us():
    hexes = ("US 0626 Deyo", "UK 0727 Exetr", "SO 0627 Kirov*")
    g = play(*hexes, advanced=9, turn=1, faces={"22.2": 4})
    g.us.refused("activate Exetr; gunnery Kirov; activate Deyo; ssm Kirov", "22.5")


@pytest.mark.parametrize(("station", "hex"), [("1638", "1637"), ("1637", "1638")])
def test_22_2_no_patrol_engages_in_or_from_neutral_straits(station, hex):
    def engagements(*more):
        hexes = (f"US {station} Nimtz F14", f"SO {hex} Minsk Y36", *more)
        g = war(
            *hexes,
            us="cap F14; standing cap engage",
            first="soviet",
            state={"overflown": {"TU", "GR"}},
        )
        return g.soviet(f"activate Y36; move {station} {hex}").engagements

    assert (engagements(), engagements("TU 0626")) == ([], [(int(station), 1)])


def test_22_4_a_displaced_reinforcement_keeps_out_of_closed_straits():
    g = due("SO 1637 Lisa", "US 0626 Deyo", "TU 0626", unit="Lisa")
    for state in (g.state, g.match.base):
        state.change(["Deyo"], hex=1637)
    g.soviet.refused("reinforce Lisa at 1638", "22.2", "closed to you")


def test_22_4_a_ship_in_play_cannot_relieve_a_reinforcement():
    g = due("US 0626 Deyo Kidd", unit="Deyo", options=["optional-deployment"])
    g.us.refused("substitute Kidd for Deyo", "22.4", "already entered play")


def test_22_4_an_air_reinforcement_comes_to_its_own_base_only():
    due("US 1126 F16", unit="F16").us.refused("reinforce F16 at Naples", "22.4", "cannot enter")


@pytest.mark.parametrize("side", ["us", "soviet"])
@pytest.mark.parametrize("kind", ["parachutes", "commandos"])
def test_22_1_a_special_event_gives_one_marker(side, kind):
    g = position("US 0626 Deyo", advanced=9, turn=4, options=["long"], faces={"22.1": 5})
    charts = g.state.theatre.charts
    charts["special_events"] = [
        row | {"event": f"{side}-{kind}"} for row in charts["special_events"]
    ]
    assert g.begin().state.markers == {(side, kind): 1}


def test_22_6_with_double_is_decisive_less_than_double_is_not():
    banked = [("us", "", 479, 1), ("soviet", "", 240, 1)]
    g = war("US 0626 Deyo", turn=36, options=["double-is-decisive"], state={"banked": banked})
    assert g.finish().result.startswith("Substantial US")


def test_22_2_a_soviet_vessel_inside_closed_straits_may_leave():
    g = war("TU 0626", "SO 1639 Lisa", first="soviet")
    assert g.soviet("activate Lisa; move to 1637")["Lisa"].hex == 1637


def test_22_2_soviet_troops_in_istanbul_do_not_open_the_straits_to_the_us():
    g = war("tu 0626", "US 1637 Deyo", state={"ground": {(1741, "soviet", "cargo"): 36}})
    g.us.refused("activate Deyo; move to 1638", "22.2", "closed to you")


def test_22_2_the_rules_of_the_straits_are_the_advanced_game_s_alone():
    g = play("TU 0626 Gayrt", "SO 1637 Lisa", first="soviet")
    assert g.soviet("activate Lisa; move to 1638")["Lisa"].hex == 1638
    g = play("SO 1502 Lisa", "SO 1505 Sumy", "SO 1403 Perm", first="soviet")
    assert g.soviet("activate Lisa; move to 1503")["Lisa"].hex == 1503
    play("MO 1504 Erham*", "SO 1505 Sumy", first="soviet").soviet.refused(
        "activate Sumy; torpedo Erham", "10.3"
    )


@pytest.mark.parametrize(
    ("ship", "port", "closed"), [("1742", "Istanbul", set()), ("1127", "Sigonella", {1126})]
)
def test_22_2_an_overrun_istanbul_is_the_only_enemy_port_that_opens_to_soviet_ships(
    ship, port, closed
):
    state = {"ground": {(1741, "soviet", "parachutes"): 36}, "closed": closed}
    g = war("TU 0626", f"SO {ship} Svir", first="soviet", state=state)
    g.soviet.refused(f"activate Svir; move to {port}", "5.2")


def test_22_2_a_soviet_ally_s_moroccan_ports_are_not_open_to_the_us():
    war("mo 0626", "US 1405 Deyo").us.refused("activate Deyo; move to Tetuan", "5.2")


def test_22_2_only_vessels_in_the_straits_count_as_lingering():
    g = war("US 1639 Nimtz F14", "US 0626 Deyo").skip_to(3)
    assert g.state.lingering == {"Nimtz"}


@pytest.mark.parametrize(("turkey", "hex"), [("TU 0626", 1636), ("US 0626", 1638)])
def test_22_4_a_displaced_reinforcement_enters_wherever_the_straits_are_not_closed(turkey, hex):
    g = due("SO 1637 Lisa", "US 0626 Deyo", turkey, unit="Lisa")
    for state in (g.state, g.match.base):
        state.change(["Deyo"], hex=1637)
    assert g.begin(soviet=f"reinforce Lisa at {hex}")["Lisa"].hex == hex


def test_22_3_two_ships_that_are_both_deployed_may_change_places():
    g = war(
        "US 0626 Deyo",
        "US 0630 Kidd",
        turn=1,
        options=["optional-deployment"],
        us="substitute Kidd for Deyo",
    )
    assert g["Kidd"].hex == 626


def test_22_3_a_free_set_up_keeps_to_the_stacking_limit():
    twelve = "Texas Calif Merrl Cushg DeGrs Kidd Barny Semms Towrs Mahan Barry Voge"
    ships = [*twelve.split(), "Deyo"]
    state, units = (
        {"due": dict.fromkeys(ships, Due("free"))},
        {id: {"gone": UNPLACED} for id in ships},
    )
    g = position(f"US 0628 {twelve}", "US 0630 Deyo", advanced=9, state=state, units=units)
    g.run().us.refused(f"place {twelve} at 0628; place Deyo at 0628", "6.0")


def test_5_4_in_a_long_game_a_unit_on_a_mission_outlives_its_carrier():
    setting = {"first": "soviet", "result": 10, "options": ["long"], "turn": 4}
    g = war("US 0926 Nimtz* S3", "SO 0927 Sumy", us="mission S3 coordination CM", **setting)
    assert g.soviet("activate Sumy; torpedo Nimtz")["S3"].gone == UNPLACED


def test_22_4_only_a_unit_that_is_not_in_the_game_replaces_a_reinforcement():
    g = opening("optional-deployment").us("substitute none")
    g.soviet("substitute none").skip_to(3).us("substitute Texas for Biddl").skip_to(5)
    assert (g["Texas"].hex, g["Biddl"].hex, g["Biddl"].gone) == (1726, 1610, "")
    assert not g.events("Substituted")


def test_22_3_two_carriers_in_play_change_places_and_wings():
    hexes = ("US 0626 Nimtz F14", "US 0630 Kendy A6")
    g = position(*hexes, advanced=9, turn=1, options=["optional-deployment"]).run()
    g.us("substitute Kendy for Nimtz")
    assert [(g[id].hex, g[id].gone) for id in ("Kendy", "Nimtz")] == [(626, ""), (630, "")]
    assert [(g[id].carrier, g[id].hex) for id in ("F14", "A6")] == [("Kendy", 626), ("Nimtz", 630)]


def test_22_4_a_reinforcement_that_is_due_is_not_exchanged_for_another_in_play():
    state = position("US 0626 Deyo Kidd", advanced=9, options=["optional-deployment"]).state
    state.due |= {id: Due("start") for id in ("Deyo", "Kidd")}
    with pytest.raises(Illegal, match="already entered play"):
        Relief(state, "us").read(GAME.language.parse("substitute Kidd for Deyo", state, "us"))


def test_20_4_burke_may_replace_a_destroyer_that_is_yet_to_be_set_up():
    setting = {"state": {"due": {"Deyo": Due("free")}}, "units": {"Deyo": {"gone": UNPLACED}}}
    g = position("US 0626 Deyo", advanced=9, turn=1, options=["burke"], **setting).run()
    assert list(g.us("substitute Burke for Deyo").state.due) == ["Burke"]


def test_22_3_a_game_is_of_medium_length_and_moderate_preparedness_unless_it_says():
    assert {"medium", "moderate"} <= position(advanced=9).state.theatre.options


@pytest.mark.parametrize(
    ("unit", "turn", "options", "asked"),
    [
        ("Deyo", 2, ["optional-deployment"], True),
        ("Deyo", 5, ["optional-deployment"], False),
        ("Deyo", 2, [], False),
        ("Kirov", 2, ["optional-deployment"], False),
        ("F16", 2, ["optional-deployment"], False),
    ],
)
def test_22_4_a_side_may_substitute_only_for_its_own_vessel_that_is_due(unit, turn, options, asked):
    setting = {
        "units": {unit: {"gone": UNPLACED}},
        "state": {"due": {unit: Due(REINFORCEMENT, turn)}},
    }
    g = position("US 1126 Deyo F16", "SO 0640 Kirov", advanced=9, options=options, **setting)
    assert Relief(g.state, "us").moot() != asked


@pytest.mark.parametrize(("turn", "armed"), [(1, False), (2, True)])
def test_22_5_a_us_ship_is_not_armed_while_it_must_hold_its_fire(turn, armed):
    g = play("US 0626 Deyo", advanced=9, turn=turn, faces={"22.2": 4}).wait_for("us")
    g.us("activate Deyo; if armed; move to 0625; endif; halt")
    assert (g["Deyo"].hex == 625) == armed


def test_22_5_only_the_advanced_game_has_a_war_to_open():
    g = play("US 0626 Deyo*", "SO 0627 Kirov", first="soviet").soviet("activate Kirov; ssm Deyo")
    assert (len(g.shots), g.events("WarOpened")) == (1, [])


def test_22_6_both_sides_score_in_the_advanced_game():
    assert scorers(position(advanced=9).state) == ["us", "soviet"]


def test_22_3_a_side_is_offered_substitutes_only_for_its_own_vessels():
    g = position("US 1126 Deyo F16", "SO 0640 Kirov", advanced=9, options=["optional-deployment"])
    assert {id for offer in Refit(g.state, "us").offers() for id in offer.units} == {"Deyo"}
