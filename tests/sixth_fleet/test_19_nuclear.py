"""19.0 Tactical Nuclear Warfare."""

import pytest

from pbem import Refused
from pbem.core.errors import Illegal
from pbem.rules.fleet.state import UNPLACED, Due
from pbem.rules.sixth_fleet.advanced import neutrality, scoring, warheads
from pbem.rules.sixth_fleet.air import airfields
from pbem.rules.sixth_fleet.combat import ordnance
from tests.sixth_fleet.harness import GAME, play, position, scenario

ARMED = {"options": ["nuclear", "logistics"], "turn": 5}
SCREEN = ["Lisa", "Skory", "Boiky", "Gordy", "Bedvy", "Pylky", "Rezky"]
SCREEN += ["Yelan", "Boget", "Kondl", "Retvy", "Ognvy", "Slvny"]


def volley(event):
    return {share.unit: share.points for share in event.shares}


def test_19_0_and_6_0_and_23_0_consent_logistics_and_no_stacking_limit():
    play("US 0626 Texas", "SO 0627 Lisa*", turn=5).us.refused(
        "activate Texas; ssm Lisa nuclear", "19.0"
    )
    with pytest.raises(Refused, match="needs logistics"):
        scenario(9, options=["nuclear"])
    hexes = (f"SO 0627 {' '.join(SCREEN[1:])}", "SO 0628 Lisa")
    order = "activate 0627; activate Lisa; move to 0627"
    assert play(*hexes, first="soviet", **ARMED).soviet(order)["Lisa"].hex == 627
    play(*hexes, first="soviet", options=["nuclear"]).soviet.refused(order, "6.0")


def test_19_1_the_n_boxes_on_the_roster():
    g = position("US 1726 Biddl Stark Nimtz A6 F18", "US 1126 P3 P3 F16", "UK 1604 Exetr", **ARMED)
    rows = [row for section in GAME.roster(g.state, "us").sections for row in section.rows]
    marked = {(row.name, t.label): t.nuclear for row in rows for t in row.tracks if t.nuclear}
    biddl = {("Biddl", box): 1 for box in ("SSM", "ASW", "AAA")}
    assert marked == biddl | {("Nimtz", "ORD"): 1, ("Sigonella", "AP"): 2}
    g = play("US 0626 Calif", "SO 0627 Lisa*", **ARMED)
    g.us.refused("activate Calif; ssm Lisa nuclear Calif", "19.1")


def test_19_1_and_19_2_one_box_arms_a_segment_s_strikes():
    g = play("US 0626 Nimtz A6 F18 A7", "SO 0628 Kirov*", **ARMED)
    g.us(
        "activate A7; bomb Kirov; activate A6; bomb Kirov nuclear; activate F18; bomb Kirov nuclear"
    )
    assert [shot["Kirov"] for shot in g.shots] == [40, 150, 150]
    assert (g.spent["Nimtz ORD"], warheads.left(g.state, "Nimtz", "ORD")) == (1, 0)


def test_19_2_a_spent_n_box_comes_back_as_ordinary_ammunition():
    g = play("US 1726 Texas Deyo", "SO 1724 Lisa*", **ARMED)
    g.us("activate Texas Deyo; ssm Lisa nuclear Texas; next turn; replenish Texas")
    assert volley(g.events("AttackDeclared")[0]) == {"Texas": 40, "Deyo": 8}
    assert g.skip_to(7).left("Texas", "SSM") == 4
    assert [warheads.left(g.state, id, "SSM") for id in ("Texas", "Deyo")] == [0, 1]


def test_ordinary_fire_spends_the_n_box_last_and_for_good():
    g = position("US 1726 Texas", spent={"Texas": {"SSM": 4}}, **ARMED).begin("replenish Texas")
    assert (g.left("Texas", "SSM"), warheads.left(g.state, "Texas", "SSM")) == (4, 0)


@pytest.mark.parametrize(("count", "struck"), [(14, 2), (13, 2), (12, 1), (4, 1), (3, 0)])
def test_19_2_the_example_of_a_nuclear_ssm_attack(count, struck):
    ships = [*SCREEN[: count // 2], "Minsk", *SCREEN[count // 2 : count - 1]]
    counters = {name: {"defense": 4} for name in SCREEN}
    order = f"standing restack order {' '.join(ships)}; standing warheads never"
    g = play(
        "US 0626 Texas Calif",
        f"SO 0627 {'* '.join(ships)}*",
        soviet=order,
        result=5,
        counters=counters,
        **ARMED,
    )
    g.us("activate Texas Calif; ssm Minsk nuclear")
    near = ships[count // 2 - struck : count // 2 + struck + 1]
    assert g.shots == [{"Minsk": 48}]
    assert g.hurt == dict.fromkeys(near, "sunk") | {"Minsk": "damaged"}


def test_19_2_a_ship_in_the_blast_can_be_a_target_too():
    counters = {name: {"defense": 9, "damaged_defense": 9} for name in SCREEN}
    order = f"standing restack order {' '.join(SCREEN[:5])}"
    g = play(
        "US 0626 Texas Calif",
        f"SO 0627 {'* '.join(SCREEN[:5])}*",
        soviet=order,
        result=5,
        counters=counters,
        **ARMED,
    )
    g.us.refused("activate Texas Calif; ssm Lisa 24, Skory 24 nuclear", "19.2")
    g.us("activate Texas Calif; ssm Lisa 40, Skory 8 nuclear")
    assert g.hurt == {"Lisa": "damaged", "Skory": "sunk"}


@pytest.mark.parametrize(
    ("hex", "order", "column", "factor"),
    [
        ("SO 0431 T26", "ssm Deyo", "ssm", 3),
        ("SO 0627 Svesa", "ssm Deyo", "ssm", 5),
        ("SO 0627 Sumy", "asw Drum", "asw", 2),
        ("SO 0627 Kerch", "asw Drum", "asw", 2),
        ("SO 0431 I38", "asw Drum", "asw", 5),
    ],
)
def test_19_2_nuclear_weapons_multiply_an_attack(hex, order, column, factor):
    g, name = play("US 0626 Deyo* Drum*", hex, first="soviet", **ARMED), hex.split()[-1]
    g.soviet(f"activate {name}; {order} nuclear")
    assert volley(g.events("AttackDeclared")[0]) == {name: factor * g[name].printed(column)}


def test_19_2_nuclear_defense_is_area_aa_only():
    def total(order, standing):
        g = play(
            "US 0626 Biddl*",
            "SO 0627 Svesa",
            us=f"standing warheads {standing}",
            first="soviet",
            **ARMED,
        )
        return g.soviet(f"activate Svesa; {order} Biddl").totals[0], g["Biddl"].printed("area_aa")

    (plain, area), (nuclear, _) = total("ssm", "never"), total("ssm", "always")
    assert nuclear == plain + 2 * area
    assert total("torpedo", "always") == total("torpedo", "never")


def test_19_3_never_intensive_and_never_at_a_base():
    g = play("US 0631 Texas", "SO 0632 Lisa*", **ARMED)
    g.us.refused("activate Texas; ssm Lisa intensive Texas nuclear Texas", "19.3")
    g.us.refused("activate Texas; ssm Benghazi nuclear", "19.3")


@pytest.mark.parametrize(
    ("turn", "state", "allowed"),
    [
        (3, {}, False),
        (4, {}, True),
        (5, {"armistice": 1}, True),
        (5, {"armistice": 2}, False),
        (5, {"armistice": 2, "first_user": "soviet"}, True),
        (5, {"armistice": 2, "first_user": "us"}, True),
    ],
)
def test_19_4_when_nuclear_weapons_may_be_used(turn, state, allowed):
    g = play("US 0626 Texas", "SO 0627 Lisa*", state=state, **ARMED | {"turn": turn})
    if allowed:
        assert g.us("activate Texas; ssm Lisa nuclear").shots == [{"Lisa": 40}]
    else:
        g.us.refused("activate Texas; ssm Lisa nuclear", "19.4")


def first_use(side, face, *hexes, **setting):
    """Every nation's own modifier is 0."""
    g = position(
        "US 0626 Texas*",
        "SO 0627 Kirov*",
        *hexes,
        advanced=9,
        first=side,
        faces={"19.5": face},
        **ARMED | setting,
    )
    powers = g.state.theatre.powers
    powers.update({nation: row | {"scenario_9": "0"} for nation, row in powers.items()})
    g.begin("standing warheads never", "standing warheads never")
    firer, target = ("Texas", "Kirov")[:: 1 if side == "us" else -1]
    return getattr(g, side)(f"activate {firer}; ssm {target} nuclear")


def checks(g):
    codes = {f"alignment of {name}": code for code, name in GAME.nations.items()}
    return {codes[roll.purpose]: roll.total - roll.value for roll in g.rolled("19.5")}


def test_19_5_us_first_use():
    g = first_use("us", 5, "IT 1529 Ardit F104", "SY 0949", state={"overflown": {"YU"}})
    assert (scoring.total(g.state, "soviet"), scoring.total(g.state, "us")) == (50, 0)
    assert checks(g) == dict.fromkeys(["IT", "YU", "TN", "LB", "AL"], 1)
    assert g.hurt == {"Ardit": "removed", "F104": "removed"}
    assert {n for n, side in g.state.allies.items() if side == "soviet"} == {
        "SO",
        "SY",
        "YU",
        "TN",
        "LB",
        "AL",
    }
    order = [type(event).__name__ for event in g.events("Aligned", "TargetsNamed")]
    assert order[-1] == "TargetsNamed"


def test_an_ally_that_leaves_the_war_stays_on_the_roster():
    sections = GAME.roster(first_use("us", 5, "IT 1529 Ardit").state, "us").sections
    assert ("Ardit", "removed") in [(row.name, row.lost) for s in sections for row in s.rows]


def test_19_5_an_ally_stays_on_a_modified_1():
    g = position("US 0626 Texas", "SO 0627 Lisa*", "IS 0549 F15", advanced=9, **ARMED).begin()
    assert g.us("activate Texas; ssm Lisa nuclear").state.allies["IS"] == "us"


def test_19_5_us_bases_close():
    g = first_use(
        "us",
        3,
        "US 1126 P3",
        "US 1603 P3",
        "US 2109 F16",
        "US 1825 Mahan",
        spent={"Mahan": {"Fuel": 1}},
        counters={"F16": {"move": 10}},
    )
    bases = g.state.theatre.bases
    assert {bases[hex].name for hex in g.state.closed} == {
        "Gaeta",
        "Maddalena",
        "Sigonella",
        "Rota",
        "Torrejon",
    }
    g.wait_for("us").us.refused("activate P3-1; land at Gaeta", "5.4")
    g.us("standing replenish below 99").skip_to(6)
    assert (g["P3-1"].base, g.hurt) == (1126, {})
    g.skip_to(7)
    assert (g["P3-1"].base, g["P3-2"].base, g.hurt) == (1726, 1726, {"F16": "destroyed"})
    assert not g.events("Refilled")


def test_19_5_leaving_a_closed_base_is_a_flight():
    setting = {"advanced": 9, "state": {"closed": {1126}}}
    position("US 1126 F16", **setting).us.refused("cap F16", "19.5")
    assert play("US 1126 P3", **setting).us("activate P3; land at Rota")["P3"].base == 1603
    for order in ("segment air", "activate P3; halt"):
        g = play("US 1126 P3", "SO 1426 Minsk Y36", soviet="cap Y36", **setting).us(order)
        assert (g["P3"].base, len(g.engagements)) == (1726, 1)


def test_19_5_soviet_first_use():
    g = first_use("soviet", 2, "LB 0523 Asawr", "SO 0431 T26", "SO 0849 M23", "SO 2245 T22")
    twelve = ["AL", "EG", "FR", "GR", "IT", "IS", "MO", "SP", "TN", "TU", "UK", "YU"]
    assert (scoring.total(g.state, "us"), checks(g)) == (40, dict.fromkeys(["LB", *twelve], -1))
    assert {n for n, side in g.state.allies.items() if side == "us"} == {"US", *twelve}
    g.wait_for("soviet").soviet.refused("activate T22; move to 2040", "19.5")
    assert g.skip_to(7).state.zone(g["T26"].base) == "BS"
    assert g["Asawr"].gone == "removed"
    assert g["M23"].gone or g.state.zone(g["M23"].base) == "BS"


@pytest.mark.parametrize(("firer", "turn"), [("Kirov", 5), ("T26", 6)])
def test_19_5_soviet_aircraft_leave_in_their_next_air_segment(firer, turn):
    hexes = ("US 0626 Texas*", "SO 0627 Kirov", "SO 0431 T95", "SO 2245 T26")
    setting = {"faces": {"19.5": 4, "22.2": 4}, "counters": {"T26": {"move": 99}}}
    g = play(*hexes, advanced=9, first="soviet", **setting, **ARMED)
    flags = " overfly" * (firer == "T26")
    g.soviet(f"activate {firer}{flags}; ssm Texas nuclear")
    g.pass_until(lambda: g.state.turn > 6)
    events = g.events("PhaseBegan", "Compelled")
    [order] = g.events("Compelled")
    assert (events[events.index(order) - 1].turn, g.state.zone(g["T95"].base)) == (turn, "BS")


@pytest.mark.parametrize(("side", "face"), [("us", 1), ("soviet", 6)])
def test_19_5_the_first_user_wins_no_ally_by_overflight(side, face):
    hexes = ("US 1821 P3", "SO 1218 T22")
    g = play(
        *hexes, advanced=9, first=side, state={"first_user": side}, faces={"22.2": face}, **ARMED
    )
    getattr(g, side)(f"activate {'P3' if side == 'us' else 'T22'} overfly; move to 1220")
    assert (g.rolled("22.2")[0].total, "TN" in g.state.allies) == (face, False)


def test_19_5_the_second_user_pays_nothing():
    g = first_use("us", 3).wait_for("soviet").soviet("activate Kirov; ssm Texas nuclear")
    assert (len(g.shots), len(g.events("FirstUse")), scoring.total(g.state, "us")) == (2, 1, 0)


def test_19_2_a_warhead_bursts_though_another_s_blast_has_sunk_its_target():
    hexes = ("US 0626 Texas Deyo", f"SO 0627 {'* '.join(SCREEN[:5])}*")
    order = f"standing restack order {' '.join(SCREEN[:5])}"
    g = play(*hexes, soviet=order, result=10, **ARMED)
    g.us("activate Texas Deyo; ssm Skory 40, Boiky 40 nuclear")
    assert g.hurt == dict.fromkeys(SCREEN[:4], "sunk")
    assert len(g.events("Lost")) == 4


def test_an_ally_that_changes_sides_leaves_the_points_for_its_losses_as_they_were():
    g = first_use("us", 3, "IT 1529 Ardit", "SO 1218 T22", units={"Ardit": {"gone": "sunk"}})
    g.faces["22.2"] = 6
    g.wait_for("soviet").soviet("activate T22 overfly; move to 1520")
    assert g.state.allies["IT"] == "soviet"
    assert (scoring.total(g.state, "soviet"), scoring.total(g.state, "us")) == (50 + 9, 0)


def test_annaba_stays_open_for_an_algeria_that_a_first_use_drives_to_the_us():
    g = first_use("soviet", 2)
    assert (g.state.allies["AL"], g.state.closed) == ("us", {431, 849})


def test_a_unit_on_a_mission_comes_back_to_an_open_base_in_its_zone():
    hexes = ("US 0626 Texas", "US 1825 P3", "SO 0627 Lisa*")
    g = play(*hexes, us="mission P3 recon TY", advanced=9, faces={"19.5": 6}, **ARMED | {"turn": 4})
    g.us("activate Texas; ssm Lisa nuclear").skip_to(7)
    assert (1825 in g.state.closed, g["P3"].base, "P3" in g.state.activated) == (True, 1726, False)


def test_19_5_bases_stay_open_in_a_country_that_stays_an_ally():
    hexes = ("US 0626 Texas*", "SO 0627 Kirov*", "SY 0949")
    g = play(*hexes, advanced=9, first="soviet", faces={"19.5": 4}, **ARMED)
    g.soviet("activate Kirov; ssm Texas nuclear")
    assert (g.state.allies["SY"], g.state.closed) == ("soviet", {431, 1218})


@pytest.mark.parametrize("country", ["Bulgaria", "Hungary", "Romania", "Albania"])
def test_19_5_four_countries_close_their_skies(country):
    g = play("SO 2542 T95", advanced=9, first="soviet", state={"first_user": "soviet"}, **ARMED)
    hex = min(g.state.theatre.airspace[country])
    g.soviet.refused(f"activate T95 overfly; move to {hex}", "19.5")


BACKFIRES = ("SO 2345 T26 T26", "US 2143 Kendy*")


@pytest.mark.parametrize("options", [["nuclear"], ["nuclear", "logistics"]])
def test_19_1_each_land_based_unit_spends_its_own_n_box(options):
    setting = {"first": "soviet", "options": options, "turn": 5}
    g = play(*BACKFIRES, **setting).soviet("activate T26-1 T26-2; ssm Kendy nuclear")
    assert warheads.unfired(g.state, "Saki", "AP") == 0
    assert g.spent.get("Saki AP", 2) == 2
    g = play(*BACKFIRES, **setting).soviet("activate T26-1; ssm Kendy nuclear")
    g.skip_to(6).wait_for("soviet").soviet.refused("activate T26-1; ssm Kendy nuclear", "19.1")
    g.soviet("activate T26-2; ssm Kendy nuclear")
    assert [spent.plane for spent in g.events("WarheadsSpent")] == ["T26-1", "T26-2"]


def test_19_1_a_ships_nuclear_ssm_follows_its_range():
    ranges = {"Halsy": {"ssm_range": "5"}, "NJrsy": {"ssm_range": "2"}}
    g = play("US 0626 Halsy NJrsy", "SO 0627 Kirov*", counters=ranges, **ARMED)
    g.us.refused("activate NJrsy; ssm Kirov nuclear NJrsy", "19.1")
    assert g.us("activate Halsy; ssm Kirov nuclear").events("WarheadsSpent")


def test_19_2_after_flak_a_nuclear_bomb_stays_on_its_target():
    hexes = ("US 0728 Nimtz A6 F18", "SO 0732 Minsk* Azov*")
    attack = "standing lose first F18; activate A6 F18; bomb Azov 50, Minsk 150 nuclear A6"
    g = play(*hexes, shield=5, **ARMED).us(f"standing reallocate ask; {attack}")
    assert g.asked == {"us": "reallocate"}
    g.us.refused("targets Minsk 88, Azov 87", "19.2")
    assert play(*hexes, shield=5, **ARMED).us(attack).shots[-1] == {"Azov": 25, "Minsk": 150}


def test_19_5_a_first_use_evicts_nobody_from_the_open_base_where_it_started():
    g = play("SO 0949 T26 T26", "US 0946 Kendy*", first="soviet", options=["nuclear"], turn=5)
    g.soviet("activate T26-1 one-way; ssm Kendy nuclear").skip_to(7)
    assert g["T26-2"].base == 949


@pytest.mark.parametrize(
    ("nation", "name", "reach", "has"),
    [
        ("US", "NJrsy", 5, 1),
        ("US", "Baltm", 5, 1),
        ("US", "Deyo", 6, 0),
        ("US", "Stark", 5, 0),
        ("SO", "Minsk", 6, 1),
        ("SO", "Slava", 5, 1),
        ("SO", "Slava", 4, 0),
        ("SO", "Lipts", 5, 1),
        ("SO", "Sovrm", 6, 0),
        ("FR", "Foch", 5, 0),
    ],
)
def test_19_1_which_vessels_have_a_nuclear_ssm(nation, name, reach, has):
    g = position(
        f"{nation} 0626 {name}",
        options=["nuclear"],
        counters={name: {"ssm": 8, "ssm_range": reach}},
    )
    assert warheads.left(g.state, name, "SSM") == has


def test_19_1_a_carrier_with_no_capable_aircraft_has_no_n_box():
    assert warheads.left(position("US 0626 Nimtz F14", **ARMED).state, "Nimtz", "ORD") == 0


def test_19_1_the_second_type_of_missile_is_never_nuclear():
    g = play("US 0626 Texas", "SO 0627 Lisa*", **ARMED)
    g.us.refused("activate Texas; ssm Lisa second Texas nuclear Texas", "19.1", "of that kind")


@pytest.mark.parametrize(
    ("attack", "cause"),
    [
        ("Texas; ssm Lisa nuclear Texas", "no nuclear SSM box"),
        ("A6; bomb Lisa nuclear A6", "too few nuclear ORD"),
    ],
)
def test_19_2_an_n_box_is_fired_once(attack, cause):
    g = play("US 0626 Texas Nimtz A6", "SO 0627 Lisa*", **ARMED | {"turn": 4}).us(
        f"activate {attack}"
    )
    g.skip_to(5).wait_for("us").us.refused(f"activate {attack}", "19.2", cause)


def test_19_1_a_land_based_unit_s_weapon_stays_at_the_base_where_it_started():
    moved = {"T26": {"hex": 2245, "base": 2245}}
    g = play("SO 2345 T26", "US 2143 Kendy*", first="soviet", units=moved, **ARMED)
    g.soviet.refused("activate T26; ssm Kendy nuclear T26", "19.1", "is at Saki")


def test_19_2_a_base_s_last_box_arms_one_nuclear_unit_only():
    spent = {"Saki": {"AP": position(*BACKFIRES, **ARMED).left("Saki", "AP") - 1}}
    g = play(*BACKFIRES, first="soviet", spent=spent, **ARMED)
    g.soviet.refused("activate T26-1 T26-2; ssm Kendy nuclear", "19.2", "too few")
    assert g.soviet("activate T26-1; ssm Kendy nuclear").shots == [{"Kendy": 3 * 18}]


def test_19_2_a_carrier_s_last_box_may_turn_out_to_be_the_n_box():
    hexes = ("US 0626 Nimtz A6 A7", "SO 0628 Lisa*")
    spent = {"Nimtz": {"ORD": position(*hexes, **ARMED).left("Nimtz", "ORD") - 1}}
    g = play(*hexes, spent=spent, **ARMED).us(
        "activate A7; bomb Lisa; activate A6; bomb Lisa nuclear"
    )
    assert g.shots == [{"Lisa": 40}, {"Lisa": 150}]


def test_19_2_two_warheads_need_room_for_both():
    g = play("US 0626 Texas Deyo", "SO 0627 Lisa* Skory*", **ARMED)
    g.us.refused("activate Texas Deyo; ssm Lisa 50, Skory 30 nuclear", "19.2", "one target")


def test_19_2_nuclear_depth_charges_are_split_freely():
    g = play("US 0626 Deyo", "SO 0627 Sumy* Perm*", **ARMED)
    assert g.us("activate Deyo; asw Sumy 9, Perm 9 nuclear").shots == [{"Sumy": 9, "Perm": 9}]


@pytest.mark.parametrize(("target", "sunk"), [(0, slice(0, 2)), (3, slice(2, 4))])
def test_19_2_a_blast_stops_at_the_ends_of_the_stack(target, sunk):
    order = f"standing restack order {' '.join(SCREEN[:4])}"
    g = play("US 0626 Texas", f"SO 0627 {'* '.join(SCREEN[:4])}*", soviet=order, result=10, **ARMED)
    assert set(g.us(f"activate Texas; ssm {SCREEN[target]} nuclear").hurt) == set(SCREEN[sunk])


@pytest.mark.parametrize(("turn", "totals"), [(2, [7 + 3, 7 + 3]), (5, [21 + 3, 7 + 3])])
def test_19_2_and_19_4_nuclear_area_aa_fires_once_and_not_before_turn_4(turn, totals):
    hexes, us = ("US 0626 Biddl*", "SO 0628 Kirov Slava"), "standing warheads always"
    g = play(*hexes, us=us, first="soviet", **ARMED | {"turn": turn})
    assert g.soviet("activate Kirov; ssm Biddl; activate Slava; ssm Biddl").totals == totals
    assert g.state.first_user == ("us" if turn == 5 else "")


def test_19_2_a_nuclear_bomb_that_is_shot_down_has_no_blast():
    order = f"standing restack order {' '.join(SCREEN[:4])}"
    hexes = ("US 0626 Nimtz A6! F18", f"SO 0627 {'* '.join(SCREEN[:4])}*")
    g = play(*hexes, us="standing lose first A6", soviet=order, result=10, shield=5, **ARMED)
    g.us("activate A6 F18; bomb Skory nuclear A6")
    assert g.hurt == {"A6": "destroyed", "Skory": "sunk"}


def test_19_5_only_the_first_user_s_own_aircraft_keep_out_of_the_warsaw_pact():
    state = play(
        "SO 2542 T95", "LB 0523 T22", advanced=9, state={"first_user": "soviet"}, **ARMED
    ).state
    assert [bool(neutrality.forbidden(state, state.units[id])) for id in ("T95", "T22")] == [
        True,
        False,
    ]
    state.first_user = "us"
    assert not neutrality.forbidden(state, state.units["T95"])


def test_19_1_an_ally_has_no_nuclear_weapons_whatever_its_counter_says():
    g = position("UK 0626 Exetr", counters={"Exetr": {"traits": "nuclear-asw"}}, **ARMED)
    assert warheads.left(g.state, "Exetr", "ASW") == 0


def test_19_1_another_carrier_s_aircraft_give_a_carrier_no_n_box():
    state = position("US 0626 Nimtz F14 Kendy A6", **ARMED).state
    assert [warheads.left(state, id, "ORD") for id in ("Nimtz", "Kendy")] == [0, 1]


def test_19_2_the_blast_follows_the_nuclear_firer_and_not_the_first():
    order = f"standing restack order {' '.join(SCREEN[:4])}"
    hexes = ("US 0626 Nimtz F18! A6", f"SO 0627 {'* '.join(SCREEN[:4])}*")
    g = play(*hexes, us="standing lose first F18", soviet=order, result=10, shield=5, **ARMED)
    g.us("activate F18 A6; bomb Skory nuclear A6")
    assert g.hurt == {"F18": "destroyed"} | dict.fromkeys(SCREEN[:3], "sunk")


def test_19_2_a_ship_that_a_blast_has_sunk_is_not_rolled_for_again():
    order = f"standing restack order {' '.join(SCREEN[:4])}"
    hexes = ("US 0626 Texas Calif", f"SO 0627 {'* '.join(SCREEN[:4])}*")
    g = play(*hexes, soviet=order, result=10, **ARMED)
    g.us("activate Texas Calif; ssm Lisa 40, Skory 8 nuclear Texas")
    assert (g.hurt, len(g.rolls)) == (dict.fromkeys(SCREEN[:2], "sunk"), 2)


def test_19_1_an_aircraft_whose_warhead_is_elsewhere_joins_a_nuclear_attack_without_one():
    moved = {"T26-2": {"hex": 2345, "base": 2345}}
    g = play("SO 2345 T26", "SO 2245 T26", "US 2143 Kendy*", first="soviet", units=moved, **ARMED)
    g.soviet("activate T26-1 T26-2; ssm Kendy nuclear")
    assert volley(g.events("AttackDeclared")[0]) == {"T26-1": 3 * 18, "T26-2": 18}


def test_19_5_outside_the_advanced_game_a_first_use_closes_no_skies():
    state = play("SO 2542 T95", state={"first_user": "soviet"}, **ARMED).state
    assert not neutrality.forbidden(state, state.units["T95"])


@pytest.mark.parametrize(("wing", "boxes"), [("A6", 1), ("S3", 1), ("E2", 0)])
def test_19_1_a_carrier_has_an_n_box_only_if_her_wing_can_use_it(wing, boxes):
    assert warheads.left(position(f"US 0626 Nimtz {wing}", **ARMED).state, "Nimtz", "ORD") == boxes


def test_19_2_a_carrier_s_n_box_arms_her_wing_for_one_segment_only():
    g = play("US 0626 Nimtz A6 F18", "SO 0628 Kirov*", **ARMED)
    g.us("activate A6; bomb Kirov nuclear").skip_to(6).wait_for("us")
    g.us.refused("activate A6; bomb Kirov nuclear A6", "19.2", "too few")


def test_19_2_a_base_s_n_boxes_are_counted_one_by_one():
    g = play("US 1126 P3 P3 P3", "SO 0928 Sumy*", **ARMED)
    g.us("activate P3-1; asw Sumy nuclear; activate P3-2; asw Sumy nuclear")
    assert (warheads.left(g.state, "Sigonella", "AP"), g.spent["Sigonella AP"]) == (1, 2)


@pytest.mark.parametrize(
    ("base", "evicted"), [(1726, False), (1529, True)], ids=["its own start", "another's"]
)
def test_19_5_a_unit_may_stay_at_the_foreign_base_where_its_scenario_put_it(base, evicted):
    state = position("UK 1726 NIM", "IT 1529", advanced=9, state={"first_user": "us"}).state
    state.change(["NIM"], hex=base, base=base)
    assert airfields.evicted(state, state.units["NIM"]) == evicted


def test_19_1_another_unit_s_nuclear_strike_does_not_rearm_a_land_based_one():
    state = position("US 1126 P3 P3", state={"nuclear_armed": {"Sigonella"}}, **ARMED).state
    state.warheads_used["P3-1", "AP"] = 1
    ordnance.require_warheads(state, [state.units["P3-2"]])
    with pytest.raises(Illegal, match="P3-1 has used"):
        ordnance.require_warheads(state, [state.units["P3-1"]])


def test_19_5_an_ally_that_leaves_the_war_sends_no_reinforcement():
    due = {id: Due("reinforcement", 9) for id in ("Ardit", "Deyo")}
    units = {id: {"gone": UNPLACED} for id in due}
    g = first_use("us", 5, "IT 1529 Ardit", "US 0620 Deyo", units=units, state={"due": due})
    assert list(g.state.due) == ["Deyo"]
