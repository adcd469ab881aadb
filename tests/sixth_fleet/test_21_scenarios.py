"""21.0 Intermediate Scenarios, and the scenario file."""

import re

import pytest

from pbem import Refused
from pbem.rules.sixth_fleet.action.segments import NameKind
from pbem.rules.sixth_fleet.stakes import raid_prize
from tests.sixth_fleet.harness import GAME, SUNK, Battle, at, check_set_up, play, position, scenario
from tests.support import ROOT

WING = "F14 F14 F18 F18 A6 EA6 E2 S3"
SET_UPS = {
    5: (
        10,
        f"1610 NJrsy Biddl Semms Merrl; 1726 Nimtz Texas Calif Barny Mahan DeGrs {WING};"
        " 0935 Stark Thach; 2218 Deyo; 0445 Baltm; 1229 Drum; 2015 Bostn; 1603 Permt; 1821 P3;"
        " 1825 P3; 1126 P3 F16",
        "0949 Kirov Kerch Kulkv Sovrm Rezky; 0335 Minsk Azov Otlch Zakhr Retvy Y36; 1538 PCS2 PCS3;"
        " 1619 Svesa; 1044 Syzrn; 0640 Nezhn; 1023 Ibres; 0631 Ivdel; 1415 Pskov; 2347 T16 T16;"
        " 2245 T16 T16 T16 T16; 0431 T16",
    ),
    6: (
        6,
        f"1726 Nimtz Texas Calif Cushg DeGrs Ramsy {WING}; 0628 Drum; 1624 Omaha; 1821 P3; 1825 P3;"
        " 1126 P3",
        "0523 Asawr PCS1 PCS2 M23 S20 S20; 0335 PCS3 M1R; 0431 PCS4 PCS5 M23 S20; 1522 Albdr;"
        " 1226 Ahad; 1323 Fateh",
    ),
    7: (
        6,
        f"0931 Nimtz Texas Calif Cushg Mahan Merrl {WING}; 0934 Bostn; 0839 Memph; 0835 P3;"
        " 0746 P3; 0842 Kendy Halsy Yrktn Barny Deyo DeGrs F14 F14 A7 A7 A6 EA6 E2 S3",
        "1236 Ibres; 1238 Sumy; 1237 Pskov; 2542 M23; 2245 M23; 2444 M23 T16 T26 T26;"
        " 2345 M23 T16 T16 T16; 2347 T16 T16",
    ),
    8: (
        14,
        "1715 Yrktn Semms Algol; 0245 Lopez Buttn Thach Reid Boone Stark Bobo; 1725 Baltm;"
        f" 1825 Nimtz Texas Calif DeGrs Deyo Mahan {WING} Ponce Guam Saipn Dulth P3; 1431 Drum;"
        " 0445 Omaha; 0746 Merrl; 0239 Brwtn; 0835 Aylwn; 1419 Smpsn Rentz Spitf Lyra Jupit Mercr;"
        " 1603 P3; 1821 P3; 1126 P3; 1726 F16; 0549 F16; 0348 F18",
        "1025 Kirov Boget; 0949 Slava Golvk; 1537 Sovrm Kulkv; 1137 Nezhn; 0431 Tinsk M23 PCS1;"
        " 0643 Svesa; 0523 Sumy M23; 0931 Ivdel; 0627 Perm; 0923 Pskov; 2345 T26; 2245 M23 T16 T16;"
        " 2347 T16; 0849 T16; 0335 PCS2",
    ),
}
LEVELS = [
    f"{a} {b}"
    for a, b in zip(
        ["Decisive", "Substantial", "Marginal", "Marginal", "Substantial", "Decisive"],
        ["US"] * 3 + ["Soviet"] * 3,
        strict=True,
    )
]


def begun(number, turn=4, first="us", result=0, options=(), state=None, **units):
    return scenario(
        number, turn=turn, first=first, result=result, units=units, options=options, state=state
    ).begin()


def score(g):
    return int(re.search(r"points: US (-?\d+)", g.finish().result)[1])


def twin(g, name, type, hex):
    return next(
        u.id for u in g.state.units.values() if (u.counter.name, u.type, u.hex) == (name, type, hex)
    )


@pytest.mark.parametrize("number", SET_UPS)
def test_21_1_and_21_2_and_21_3_set_up_and_length(number):
    check_set_up(scenario(number).begin(), *SET_UPS[number])


def test_21_0_advanced_rules_come_only_by_agreement():
    assert "Random Events" not in begun(5).phases(4)
    g = begun(5, options=["weather", "nuclear"], Texas=at(1022), Svesa=at(1023), Ibres=SUNK)
    assert (g.phases(4)[0], g.rolled("16.3")) == ("Random Events", [])
    g.us("activate Texas; asw Svesa nuclear")
    assert (g.state.first_user, g.state.banked, g.state.boxes) == ("us", [], {})


@pytest.mark.parametrize(
    ("number", "plane", "hex"),
    [(5, "P3-3", 1933), (6, "P3-3", 921), (7, "P3-1", 1543), (8, "P3-4", 1933)],
)
def test_21_1_and_21_2_and_21_3_overflight_is_free(number, plane, hex):
    g = begun(number).us(f"activate {plane}; move to {hex}")
    assert (g.events("Moved")[0].path[-1], g.events("Overflown")) == (hex, [])


@pytest.mark.parametrize(("number", "ship"), [(5, "Deyo"), (7, "Deyo")])
def test_21_1_and_21_3_the_turkish_straits_are_open(number, ship):
    g = begun(number, **{ship: at(1637)}).us(f"activate {ship}; move to 1639").skip_to(6)
    assert g[ship].hex == 1639


@pytest.mark.parametrize(("number", "name", "hex"), [(5, "T16", 2245), (8, "T26", 2345)])
def test_21_1_and_21_4_bombers_fly_only_from_home(number, name, hex):
    g = begun(number, first="soviet")
    plane = twin(g, name, "ATK", hex)
    g.soviet.refused(f"activate {plane}; land at Odessa", "5.4")
    g.soviet(f"activate {plane} one-way; land at Odessa").skip_to(5).wait_for("soviet")
    g.soviet.refused(f"segment air; activate {plane}", "5.5")


@pytest.mark.parametrize(
    ("number", "ship", "next_to", "base", "allowed"),
    [
        (5, "Deyo", 1127, "Sigonella", True),
        (5, "Deyo", 834, "Suda", False),
        (5, "Kirov", 532, "Benghazi", True),
        (5, "Kirov", 623, "Tripoli", False),
        (6, "Asawr", 532, "Benghazi", True),
        (6, "Drum", 1420, "Cagliari", False),
        (7, "Deyo", 1127, "Sigonella", False),
        (7, "Sumy", 532, "Benghazi", False),
        (8, "Deyo", 834, "Suda", True),
        (8, "Deyo", 948, "Latakia", False),
        (8, "Deyo", 435, "Darnah", False),
        (8, "Kirov", 1530, "Taranto", False),
        (8, "Kirov", 548, "Haifa", False),
        (8, "Kirov", 1320, "Bizerte", True),
    ],
)
def test_21_1_and_21_2_and_21_3_whose_vessels_may_stop_where(number, ship, next_to, base, allowed):
    side = "us" if ship in ("Deyo", "Drum") else "soviet"
    cleared = dict.fromkeys(["Slava", "Golvk", "PCS2"] * (number == 8), SUNK)
    g = begun(number, first=side, **cleared | {ship: at(next_to)})
    player, orders = getattr(g, side), f"activate {ship}; move to {base}"
    if allowed:
        assert g.state.theatre.bases[player(orders)[ship].hex].name == base
    else:
        player.refused(orders, "5.2")


@pytest.mark.parametrize("orders", ["pass", "activate Nimtz; halt"])
def test_21_1_nimtz_makes_her_passage_and_never_returns(orders):
    g = scenario(5, turn=2, units={"Nimtz": at(1326)}).begin()
    g.us.refused("activate Nimtz; move to 1325", "21.1")
    g.us(orders).skip_to(3).wait_for("us")
    assert g.state.zone(g["Nimtz"].hex) == "CM"
    g.us.refused("segment surface; activate Nimtz; move to 1326", "5.5")


def test_21_1_nimtz_cannot_wait_for_a_damaged_escort_and_the_report_says_so():
    units = {"Nimtz": at(1327), "Texas": at(1327) | {"damaged": True}, "Calif": at(1327)}
    g = scenario(5, turn=2, units=units).begin()
    assert "by turn 2, and cannot wait for Texas." in NameKind(g.state, "us").prompt()
    g.us.refused("activate Nimtz Texas Calif; move toward 1030", "21.1")
    g.us("activate Nimtz Calif; move toward 1030")
    assert "cannot wait" not in NameKind(g.state, "us").prompt()


def test_21_1_nimtz_cannot_touch_the_zone_and_turn_back():
    g = scenario(5, units={"Nimtz": at(1327)}).begin()
    g.us.refused("activate Nimtz; move 1227 1327", "21.1")


def test_nimtz_is_moved_with_her_stack_unless_freed_or_excused():
    g = scenario(5).begin().skip_to(3)
    assert (g.state.zone(g["Nimtz"].hex), g["Texas"].hex) == ("CM", g["Nimtz"].hex)
    assert scenario(5, options=["free-nimitz"]).begin().skip_to(3)["Nimtz"].hex == 1726
    assert scenario(5, state={"weather": {"TY": "storm"}}).begin().skip_to(3)["Nimtz"].hex == 1726


@pytest.mark.parametrize(
    ("hex", "options", "points"),
    [
        (1137, [], 5),
        (1537, [], 10),
        (1636, [], 10),
        (1638, [], 5),
        (1638, ["printed-lemnos"], 10),
        (640, [], 0),
    ],
)
def test_21_1_ships_in_the_aegean(hex, options, points):
    units = dict.fromkeys(["NJrsy", "Nimtz", "Deyo", "Drum"], at(hex)) | {
        "Stark": SUNK,
        "Thach": at(630),
    }
    assert score(begun(5, turn=10, options=options, **units)) == points


@pytest.mark.parametrize(("number", "floors"), [(5, [25, 19, 14, 9, 5]), (8, [28, 22, 18, 14, 10])])
def test_21_1_and_21_4_points_give_the_level_of_victory(number, floors):
    levels = scenario(number).state.theatre.scenario.victory.levels
    assert [(level.least, level.result) for level in levels] == [
        (n, f"{x} victory") for n, x in zip([*floors, None], LEVELS, strict=True)
    ]
    assert [level.winner for level in levels] == ["us"] * 3 + ["soviet"] * 3


def test_21_2_no_mining_and_two_zones():
    g = scenario(6)
    g.us.refused("mission P3-3 mining CM", "5.5")
    begun(6).us.refused("activate P3-3; move to 1629", "5.5")


@pytest.mark.parametrize(("number", "submarines"), [(6, set()), (7, {"Bostn", "Memph"})])
def test_21_2_and_21_3_the_us_is_always_detected(number, submarines):
    g = scenario(number).begin().skip_to(5)
    seen = {u.id for u in g.state.find("us") if u.detected}
    assert seen >= {u.id for u in g.state.find("us", "surface")} | submarines
    assert "Drum" not in seen


@pytest.mark.parametrize(("number", "base", "shots"), [(6, "Tripoli", 1), (7, "Saki", 2)])
def test_21_2_and_21_3_cruise_shots(number, base, shots):
    g = begun(number, turn=1, Texas=at(1137 if number == 7 else 1024))
    g.us.refused(f"activate Calif; cruise {base}", "20.1")
    for turn in range(1, shots + 1):
        g.us(f"segment surface; activate Texas; cruise {base}").skip_to(turn + 1).wait_for("us")
    assert g.shots == [{base: 50}] * shots
    g.us.refused(f"segment surface; activate Texas; cruise {base}", "20.1")


def test_21_3_combined_shots_and_the_p3_s_bases():
    g = begun(7, result=5, Texas=at(1137), Deyo=at(1137))
    g.us("activate Texas Deyo; cruise Odessa; segment submarine; activate Memph; cruise Saki")
    g.wait_for("us").us("segment air; activate P3-1; land at Limassol").skip_to(5)
    assert (g.shots, g["P3-1"].base, score(g)) == ([{"Odessa": 100}, {"Saki": 50}], 746, 3)


@pytest.mark.parametrize(("options", "points"), [([], 1), (["raids-need-aircraft"], 0)])
def test_a_hit_on_an_empty_base(options, points):
    g = begun(6, result=5, options=options, Texas=at(1024), M1R={"gone": "destroyed"})
    assert score(g.us("activate Texas; cruise Darnah")) == points


@pytest.mark.parametrize(
    ("raids", "points"),
    [("TTB", 3), ("TTBD", 4), ("TTBDT", 6), ("TBDTBD", 9), ("TBDTBDT", 12)],
)
def test_21_2_the_example_of_base_hits(raids, points):
    names = {"T": "Tripoli", "B": "Benghazi", "D": "Darnah"}
    g = begun(6, turn=6, state={"raids": [names[letter] for letter in raids]})
    assert (score(g), g.finish().winner) == (points, "us" if points >= 9 else "soviet")


@pytest.mark.parametrize(
    ("number", "units", "points"),
    [
        (6, {"Ramsy": SUNK, "Drum": SUNK, "Texas": SUNK, "Calif": {"damaged": True}}, -5),
        (6, {"Nimtz": {"damaged": True}}, -4),
        (6, {"Nimtz": {"damaged": True} | SUNK}, -5),
        (6, {"Asawr": SUNK, "A6": {"gone": "destroyed"}}, 0),
        (7, {"Nimtz": {"damaged": True} | SUNK, "Kendy": {"damaged": True}}, -5),
        (7, {"Memph": SUNK, "Deyo": SUNK, "Sumy": SUNK, "P3-1": {"gone": "destroyed"}}, -2),
    ],
)
def test_21_2_and_21_3_us_losses(number, units, points):
    assert score(begun(number, turn=6, **units)) == points


@pytest.mark.parametrize(("more", "winner"), [([], "soviet"), (["Fedosiya"], "us")])
def test_21_3_nine_points_win(more, winner):
    raids = ["Odessa", "Sevastopol", "Sevastopol", "Saki", "Yevpatoria", *more]
    assert begun(7, turn=6, state={"raids": raids}).finish().winner == winner


def test_21_4_bases_and_cargo_ships():
    g = begun(8, turn=5, first="soviet", result=2, Svesa=at(345), Bobo=at(245))
    g.soviet(
        f"activate {twin(g, 'M23', 'INT', 431)}; land at Darnah;"
        " segment submarine; activate Svesa; torpedo Bobo"
    )
    g.wait_for("us").us(f"activate {twin(g, 'F16', 'INT', 549)}; land at Ashdod").skip_to(6)
    assert [event.place for event in g.events("Landed")] == ["Darnah", "Ashdod"]
    assert g.hurt == {"Bobo": "sunk"}


@pytest.mark.parametrize(("turn", "points"), [(11, 12), (12, 8)])
def test_21_4_ships_into_beirut(turn, points):
    g = begun(8, turn=turn, **dict.fromkeys(["Guam", "Ponce", "Bobo", "Stark"], at(748)))
    g.us("activate 0748; move to Beirut")
    assert (set(g.hurt), score(g)) == ({"Guam", "Ponce", "Bobo"}, points)


@pytest.mark.parametrize(
    ("number", "moved"),
    [
        (5, [("T16", "EW", 431)]),
        (6, [("PCS1", "PC", 335), ("PCS2", "PC", 335)]),
        (7, [*[("T16", "ATK", 2347)] * 2, ("T16", "EW", 2347), *[("T26", "ATK", 2345)] * 2]),
    ],
)
def test_hexless_units_can_go_with_the_next_entry(number, moved):
    usual, other = (scenario(number, options=o).state.units for o in ([], ["hexless-with-next"]))
    changed = [u for id, u in other.items() if u.hex != usual[id].hex]
    assert (sorted((u.counter.name, u.type, u.hex) for u in changed), len(usual)) == (
        moved,
        len(other),
    )


def test_the_printed_convoys():
    g = scenario(8, options=["printed-convoys"])
    assert (g["Guam"].hex, g["Lyra"].hex) == (1419, 245)


EXAMPLE = re.search(
    r'```toml\n(game = "sixth.*?)```', (ROOT / "docs" / "scenarios.md").read_text("utf-8"), re.S
)[1]


def test_the_manual_s_scenario_plays():
    g = Battle(EXAMPLE, units=dict.fromkeys(["Bobo", "Lopez"], at(1024))).begin()
    assert g.us("activate Bobo Lopez; move to Malta").finish().winner == "us"
    assert g.rolled("16.1")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('objective = "Malta"', 'objective = "Mlata"', "did you mean Malta"),
        ('units = ["CR"]', 'units = ["Bobbo"]', "did you mean Bobo"),
        ('["weather"]', '["wether"]', "wether"),
        ("no_base_attacks = true", 'barred_zones = ["XX"]', "barred_zones"),
        ("no_base_attacks = true", "cruise = { Texas = 1 }", "Texas"),
        ('when = "reached"', 'when = "stationed"', "needs its `zone`, `hexes` or `at`"),
        ("turns = 6", "turns = 6\nadvanced.column = 9", "takes no"),
    ],
)
def test_a_slip_in_a_scenario_is_named(old, new, cause):
    with pytest.raises(Refused, match=cause):
        Battle(EXAMPLE.replace(old, new))


def test_a_scenario_cannot_start_thirteen_combat_ships_in_a_hex():
    twelve = "US 0626 Texas Calif Deyo Merrl Cushg DeGrs Kidd Barny Semms Towrs Mahan Barry Bobo"
    assert len(GAME.position(position(twelve).state).units) == 13
    with pytest.raises(Refused, match="0626 holds 13 combat ships"):
        position(f"{twelve} Voge")


def test_a_target_of_the_wrong_kind_is_refused_before_the_flight_moves():
    g = position("US 1126 P3", "SO 0628 Sovrm* Sumy*").begin()
    g.us.refused("activate P3; asw Sovrm", "10.6")


@pytest.mark.parametrize(("options", "stays"), [([], True), (["leave-foreign-ports"], False)])
def test_21_1_a_ship_that_is_activated_in_a_foreign_base(options, stays):
    g = scenario(5, turn=3, options=options).begin().us("activate Deyo; halt")
    assert (g["Deyo"].hex == 2218, g["NJrsy"].hex) == (stays, 1610)


@pytest.mark.parametrize("option", ["no-way-back", "convoys-as-listed", "leave-foreign-ports"])
def test_another_scenario_s_reading_is_refused(option):
    with pytest.raises(Refused, match="does not fit"):
        scenario(9, options=[option])


def test_10_9_and_21_3_a_base_lent_to_the_enemys_aircraft_can_be_attacked():
    lent = 'airfields = { P3 = ["Suda"] }'
    hexes, orders = ("US 1126 P3", "SO 0949 T26"), "activate T26; bomb Suda"
    play(*hexes, first="soviet").soviet.refused(orders, "10.9")
    g = play(*hexes, first="soviet", rules=lent, result=5).soviet(orders)
    assert [hit.base for hit in g.events("BaseHit")] == ["Suda"]


def test_21_1_nimtz_is_free_once_the_turn_for_her_passage_has_gone_by():
    g = scenario(5, turn=3, units={"Nimtz": at(1326)}).begin()
    assert g.us("activate Nimtz; move to 1325")["Nimtz"].hex == 1325


def test_21_1_a_ship_that_cannot_make_its_passage_is_excused():
    g = play("US 0626 Deyo", rules='passages = [{ unit = "Deyo", zone = "EM", turn = 2 }]')
    assert g.us("activate Deyo; move to 0625")["Deyo"].hex == 625


def test_21_1_a_ship_sent_on_its_passage_leaves_behind_those_that_cannot_keep_up():
    rules = 'passages = [{ unit = "Deyo", zone = "EM", turn = 2 }]'
    g = play("US 0626 Deyo Bobo", rules=rules, counters={"Deyo": {"move": 14}}).us("pass turn")
    assert (g.state.zone(g["Deyo"].hex), g["Bobo"].hex) == ("EM", 626)


def test_under_raids_need_aircraft_a_hit_on_a_base_with_aircraft_scores():
    g = begun(6, result=5, options=["raids-need-aircraft"], Texas=at(1024))
    assert g.us("activate Texas; cruise Darnah").state.raids == ["Darnah"]


def test_21_2_a_raid_is_weighed_by_its_points_and_not_by_the_aircraft_there():
    state = begun(6).state
    [darnah] = [base for base in state.bases.values() if base.name == "Darnah"]
    assert raid_prize(state, "us", darnah) == 1
