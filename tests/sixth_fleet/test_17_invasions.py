"""17.0 Invasions."""

import pytest

from pbem.rules.fleet.state import UNPLACED
from pbem.rules.sixth_fleet.advanced import victory_hexes
from pbem.rules.sixth_fleet.advanced.invasions import Invade
from tests.sixth_fleet.harness import position

MALTA, ISTANBUL = 1025, 1741
HELD = {(side, kind): 7 for side in ("us", "soviet") for kind in ("parachutes", "commandos")}


def morning(*hexes, state=(), **setting):
    return position(
        *hexes,
        **{"advanced": 9, "turn": 4, "state": {"markers": dict(HELD), **dict(state)}} | setting,
    )


def refused(g, order, rule, side="us"):
    """Once the availability rolls are known."""
    player = getattr(g, side)
    if not g.asked:
        g.begin(**{side: "standing invade ask"})
    player.refused(order, rule)


def test_17_0_and_3_0_the_phase_and_its_order():
    g = morning("US 0926 Guam", "SO 1024 Rogov").begin("marines Malta", "marines Malta").skip_to(6)
    steps = [e.side if e.topic.startswith("hex") else e.rule for e in g.events("Rolled", "Invaded")]
    assert [s for s in steps if s in ("17.3", "17.4", "us", "soviet")] == [
        *["17.3", "17.4"] * 2,
        "us",
        "soviet",
    ]
    assert g.phases(4)[:5] == [
        "Political Events",
        "Random Events",
        "Strategic Air",
        "Detection",
        "Invasion",
    ]
    assert "Invasion" not in g.phases(5)
    assert position("US 0926 Guam", turn=4).begin().phases(4)[:3] == [
        "Strategic Air",
        "Detection",
        "Task Forces",
    ]


def test_17_1_and_17_7_only_open_victory_hexes():
    g = morning("US 0926 Guam", "US 1148 Ponce", "US 1503 Dulth", "US 1742 Ralgh")
    assert len(g.state.theatre.objectives) == 17
    refused(g, "marines 1026", "17.1")
    refused(g, "marines Mersin", "17.1")
    refused(g, "marines Tangier", "17.7")
    refused(g, "marines Istanbul", "17.7")
    g = morning("US 1148 Ponce", "US 1503 Dulth", "US 1742 Ralgh", "TU 0626", "MO 0626")
    assert len(g.begin("marines Mersin; marines Tangier; marines Istanbul").state.landed) == 3


def test_17_1_and_17_2_the_example_of_an_amphibious_assault():
    ground = {(MALTA, "us", "marines"): 4, (MALTA, "soviet", "marines"): 9}
    g = morning("US 0926 Saipn Guam Ponce Fresn", "US 0928 Dulth", state={"ground": ground})
    refused(g, "marines Malta with Dulth", "17.2")
    g.us("marines Malta with Guam Ponce Fresn")
    assert (g.state.strength(MALTA, "us"), g.state.strength(MALTA, "soviet")) == (11, 9)
    assert g.us("activate Guam; move to Malta")["Guam"].hex == MALTA
    g.wait_for("us", "invade").us.refused("marines Malta with Guam", "17.2")
    assert g.us("marines Malta").state.strength(MALTA, "us") == 15


@pytest.mark.parametrize(
    ("ship", "value"),
    [
        ("US Guam", 4),
        ("US Saipn", 4),
        ("US Ponce", 2),
        ("US Ralgh", 2),
        ("US Dulth", 2),
        ("UK Ferls", 2),
        ("SO Rogov", 2),
        ("SO Lazo", 1),
        ("US Fresn", 1),
    ],
)
def test_17_2_marines_land_at_their_ships_values(ship, value):
    side = "soviet" if ship.startswith("SO") else "us"
    g = morning(ship.replace(" ", " 1025 ")).begin(**{side: "marines Malta"})
    assert g.state.strength(MALTA, side) == value


@pytest.mark.parametrize("sky", ["squall", "storm"])
def test_17_2_and_17_3_and_17_4_no_invasion_in_bad_weather(sky):
    hexes = ("US 1025 Guam Drum Bobo", "US 1126 F16", "US 0748 Caval")
    g = morning(*hexes, faces={"16.1": 0}).run([5 + (sky == "storm"), 4])
    g.us("mission none; standing invade ask")
    for verb in ("marines", "drop", "commandos", "unload"):
        g.us.refused(f"{verb} Malta", "16.1")


def test_17_2_the_av8_flies_from_its_own_strip():
    hexes = ("US 0926 Saipn", "US 1126 F16", "SO 0826 Kirov*", "SO 0431 T22")
    g = morning(*hexes, options=["logistics"], result=5).begin("marines Malta")
    assert (g["AV8"].gone, g["AV8"].hex) == ("", MALTA)
    g.us.refused("activate F16; land at Malta", "5.4")
    g.us.refused("activate AV8; land at Sigonella", "5.4")
    g.us("activate AV8; bomb Kirov").wait_for("soviet")
    assert (g["AV8"].hex, [box for box in g.spent if "AP" in box]) == (MALTA, [])
    g.soviet("activate T22; bomb AV8")
    assert (g.totals[-1], "AV8" in g.hurt) == (9, True)


def test_17_2_the_strip_neither_defends_ships_nor_shelters_them_from_torpedoes():
    hexes = ("US 1025 Saipn*", "SO 1024 Kirov Sumy")
    g = morning(*hexes).begin("marines Malta").wait_for("soviet")
    g.soviet("activate Kirov; ssm Saipn").wait_for("soviet").soviet("activate Sumy; torpedo Saipn")
    assert {share.unit for share in g.events("Totalled")[0].shares} == {"Saipn"}
    assert [attack.kind for attack in g.events("AttackDeclared")] == ["ssm", "torpedo"]


def test_17_2_and_17_7_istanbul_is_overrun():
    hexes = ("US 1740 Saipn", "TU 1741 F4 Gayrt", "TU 1438 F104", "SO 1742 Rogov")
    g = morning(*hexes, options=["logistics"], spent={"Gayrt": {"Fuel": 1}})
    g.begin("marines Istanbul", "marines Istanbul")
    assert (g.hurt, g["AV8"].hex) == ({"F4": "destroyed"}, ISTANBUL)
    g.us.refused("activate F104; land at Istanbul", "5.4")
    assert g.us("activate AV8; move to 1740")["AV8"].base == ISTANBUL
    g.us("standing replenish below 99").skip_to(6)
    assert not g.events("Refilled")


def test_a_unit_away_from_an_overrun_base_moves_to_another_before_it_flies_again():
    g = morning("TU 1741 RF5", "SO 1742 Rogov").begin("mission RF5 recon BS", "marines Istanbul")
    g.wait_for("us", "segment").skip_to(8)
    assert (g["RF5"].base in (1438, 1847), g.hurt) == (True, {})


def test_17_7_and_19_5_an_overrun_gives_no_more_time_to_leave_a_base_that_is_closed():
    g = morning("TU 1741 F4", "US 1126 F16", "SO 1742 Rogov", state={"closed": {1126}})
    g.begin(soviet="marines Istanbul").skip_to(5)
    assert ISTANBUL in g.state.closed
    assert g["F16"].gone or g["F16"].base != 1126


def test_commandos_alone_close_no_base():
    g = morning("TU 1741 F4", "SO 1742 Sumy").begin(soviet="commandos Istanbul")
    assert (g.state.strength(ISTANBUL, "soviet"), g.hurt, g.state.closed) == (1, {}, set())


def test_17_3_the_example_of_a_parachute_assault():
    g = morning("SO 0431 M23!", "SO 0540 Minsk Y36", "TU 0626")
    refused(g, "drop Mersin 2 with Y36", "17.3", "soviet")
    g.soviet("drop Malta 3 with M23; drop Beirut 1 with Y36; drop Rashid 1 with Y36")
    assert [g.state.strength(hex, "soviet") for hex in (MALTA, 749, 245)] == [12, 4, 4]
    assert g.state.markers["soviet", "parachutes"] == 2
    assert {id: (m.zone, m.done) for id, m in g.state.missions.items()} == {
        "M23": ("CM", True),
        "Y36": ("EM", True),
    }
    g.soviet.refused("segment air; activate M23", "17.3")
    assert (g.skip_to(7).state.missions, g["M23"].hex) == ({}, 431)


def test_17_3_each_offered_drop_says_how_many_markers_it_takes():
    g = morning("SO 0431 M23!").begin(soviet="standing invade ask")
    drops = [offer for offer in Invade(g.state, "soviet").offers() if offer.units]
    assert {use[:3] for offer in drops for use in offer.uses} == {("parachutes", 7, 7)}


def test_17_3_and_17_4_markers_are_rolled_for_and_saved():
    hexes = ("US 0626 Deyo", "UK 0626", "IT 0626", "GR 0626")
    g = position(*hexes, advanced=9, turn=1, faces={"17.3": 6, "17.4": 6})
    g.state.theatre.powers.update(
        {n: row | {"scenario_9": "2"} for n, row in g.state.theatre.powers.items()}
    )
    g.begin().skip_to(5)
    rolls = [(r.side, r.total) for r in g.rolled("17.3")]
    assert rolls == [("us", 8), ("soviet", 6)] * 3  # the start, turn 1 and turn 4
    gains = [
        e.change for e in g.events("MarkersChanged") if (e.side, e.kind) == ("us", "commandos")
    ]
    assert len(gains) == 3
    assert g.state.markers["us", "commandos"] == sum(gains)


def test_17_4_one_commando_from_each_submarine_each_day():
    g = morning("US 0926 Drum", "US 1025 Caval", "US 0928 Omaha")
    refused(g, "commandos Malta with Omaha", "17.4")
    refused(g, "commandos Malta with Drum; commandos Malta with Drum", "17.4")
    assert g.us("commandos Malta").state.strength(MALTA, "us") == 2
    assert g.wait_for("us", "invade").us("commandos Malta").state.strength(MALTA, "us") == 4


def test_17_5_cargo_unloads_behind_marines():
    g = morning("US 1025 Guam Bobo Lopez Drum", "US 0926 Algol", "SO 0828 Kirov")
    refused(g, "commandos Malta; unload Malta", "17.5")
    refused(g, "marines Malta; unload Malta with Algol", "17.5")
    g.us("marines Malta; unload Malta")
    assert (g.state.strength(MALTA, "us"), g["Bobo"].gone) == (8, "unloaded")
    g.us.refused("activate Bobo", "11.2")
    g.wait_for("soviet").soviet.refused("activate Kirov; ssm Bobo", "11.2")
    assert "Soviet 0" in g.finish().result


def test_17_5_a_damaged_cargo_ship_sinks():
    g = position("US 0626 Deyo", "SO 0627 Svir*", advanced=9, result=2).begin()
    assert g.us("activate Deyo; ssm Svir").hurt == {"Svir": "sunk"}


@pytest.mark.parametrize(
    ("us", "soviet", "side"),
    [(0, 0, None), (1, 0, "us"), (25, 38, None), (25, 50, "soviet"), (7, 4, None)],
)
def test_17_6_control_takes_twice_the_enemys_strength(us, soviet, side):
    ground = {(MALTA, "us", "marines"): us, (MALTA, "soviet", "parachutes"): soviet}
    assert victory_hexes.controller(morning(state={"ground": ground}).state, MALTA) == side


def test_17_3_a_drop_needs_markers_in_hand_and_an_int_or_atk_unit():
    g = morning("US 1126 P3 F18", state={"markers": {("us", "parachutes"): 2}})
    refused(g, "drop Malta with P3", "17.3")
    refused(g, "drop Malta with F18; drop Malta 1 with F18", "17.3")
    g.us("drop Malta 5 with F18")
    assert (g.state.strength(MALTA, "us"), g.state.markers["us", "parachutes"]) == (8, 0)


@pytest.mark.parametrize(("kind", "total"), [("commandos", 4), ("parachutes", 6)])
def test_17_5_cargo_needs_more_than_commandos_ashore(kind, total):
    g = morning("US 1025 Bobo Deyo", state={"ground": {(MALTA, "us", kind): 4}})
    assert g.begin("standing invade always").state.strength(MALTA, "us") == total


def test_17_7_parachutes_overrun_tangier():
    g = morning("MO 1504 F5", "SO 1407 Minsk Y36").begin(soviet="drop Tangier 1")
    assert (g.hurt, g.state.closed) == ({"F5": "destroyed"}, {1504})


@pytest.mark.parametrize(("hex", "lands"), [("1035", True), ("1036", False)])
def test_17_3_an_escort_reaches_ten_hexes(hex, lands):
    g = morning(f"US {hex} Nimtz F14").begin("standing invade at Malta")
    assert bool(g.state.strength(MALTA, "us")) == lands


def test_17_2_and_17_4_a_number_limits_how_many_land():
    g = morning("US 0926 Ponce Dulth Drum Baltm").begin("marines Malta 1; commandos Malta 1")
    assert (g.state.strength(MALTA, "us"), g.state.markers["us", "commandos"]) == (2 + 1, 6)


def test_17_4_no_more_commandos_land_than_are_held():
    g = morning("US 0926 Drum Baltm", state={"markers": {("us", "commandos"): 1}})
    assert g.begin("commandos Malta").state.strength(MALTA, "us") == 1


def test_17_2_only_saipan_s_marines_bring_the_av8():
    g = morning("US 0926 Saipn Guam").begin("marines Malta with Guam")
    assert g["AV8"].gone == UNPLACED


def test_17_3_and_14_1_an_escort_is_a_damaged_carrier_s_one_strategic_unit():
    g = morning("US 0926 Nimtz! F14 F18")
    refused(g, "drop Malta 1 with F14; drop Malta 1 with F18", "14.1")
    assert g.us("drop Malta 1 with F14; drop Malta 1 with F14").state.strength(MALTA, "us") == 8


def test_17_5_cargo_does_not_unload_behind_marines_that_land_elsewhere():
    g = morning("US 1025 Bobo", "US 0749 Guam")
    refused(g, "marines Beirut; unload Malta", "17.5")


def test_17_7_a_side_s_own_marines_close_no_base():
    g = morning("US 1740 Guam", "TU 1741 F4").begin("marines Istanbul")
    assert (g.state.closed, g.hurt) == (set(), {})


def test_17_7_a_soviet_ally_s_istanbul_cannot_be_invaded():
    refused(morning("US 1742 Guam", "US 0926 Ponce", "tu 0626"), "marines Istanbul", "17.7")


@pytest.mark.parametrize(
    ("us", "hurt"), [("", {"AV8": "destroyed"}), ("; cap AV8; standing cap never", {})]
)
def test_17_2_and_10_9_the_av8_is_spared_on_cap_when_its_strip_is_hit(us, hurt):
    g = morning("US 0926 Saipn", "SO 1028 Kirov", result=10, first="soviet").begin(
        f"marines Malta{us}"
    )
    assert g.wait_for("soviet").soviet("activate Kirov; ssm AV8").hurt == hurt


def test_17_2_commandos_from_saipan_s_hex_bring_no_av8():
    g = morning("US 0926 Saipn Drum").begin("commandos Malta")
    assert (g.state.strength(MALTA, "us"), g["AV8"].gone) == (1, UNPLACED)


def test_17_2_and_10_9_the_av8_is_spared_on_a_mission_when_its_strip_is_hit():
    g = morning("US 0926 Saipn", "SO 0826 Kirov", result=10).begin("marines Malta")
    g.us("turn 7; mission AV8 interception CM").skip_to(7)
    g.wait_for("soviet").soviet("activate Kirov; ssm AV8")
    assert (g.shots[-1].keys(), g.hurt) == ({"AV8"}, {})


def test_17_7_a_second_landing_does_not_close_a_base_again():
    g = morning("TU 1741 F4", "SO 1742 Rogov Lazo")
    g.begin(soviet="marines Istanbul with Rogov; marines Istanbul with Lazo")
    assert (len(g.state.landed), len(g.events("BasesClosed"))) == (2, 1)


def test_17_2_an_av8_that_is_lost_leaves_no_strip_to_attack():
    g = morning("US 0926 Saipn", "SO 0826 Kirov").begin("marines Malta").wait_for("soviet")
    for state in (g.state, g.match.base):
        state.change(["AV8"], gone="destroyed")
    g.soviet.refused("activate Kirov; ssm AV8", "10.4")


def test_17_2_the_av8_returns_from_a_mission_to_its_strip_and_is_not_asked_where():
    g = morning("US 0926 Saipn", "SO 0640 Kirov").begin("marines Malta; standing return ask")
    g.us("turn 7; mission AV8 interception CM").skip_to(10)
    assert (g["AV8"].base, g.answers("return"), g.state.missions) == (MALTA, [], {})


def test_17_2_an_av8_that_is_already_in_play_does_not_move_to_the_beach():
    g = morning("US 0926 Saipn", "US 1126 AV8").begin("marines Malta")
    assert (g["AV8"].base, g.events("Arrived")) == (1126, [])


@pytest.mark.parametrize("kind", ["marines", "parachutes"])
def test_17_5_cargo_unloads_behind_troops_that_landed_on_an_earlier_day(kind):
    g = morning("US 1025 Bobo Deyo", state={"ground": {(MALTA, "us", kind): 4}}).begin(
        "unload Malta"
    )
    assert g["Bobo"].gone == "unloaded"


def test_17_5_cargo_unloads_behind_parachutes_of_the_same_order():
    g = morning("US 1025 Bobo", "US 1126 F16").begin("drop Malta 1; unload Malta")
    assert g["Bobo"].gone == "unloaded"


def test_17_4_parachutes_use_up_no_commandos():
    g = morning("US 1126 F16", "US 0926 Drum").begin("drop Malta; commandos Malta")
    assert [event.kind for event in g.events("Invaded")] == ["parachutes", "commandos"]


def test_17_4_an_offer_of_commandos_uses_the_markers():
    offers = Invade(morning("US 0926 Drum").state, "us").offers()
    assert next(offer for offer in offers if offer.text.startswith("commandos")).uses
