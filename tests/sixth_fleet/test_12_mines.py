"""12.0 Mines."""

import pytest

from tests.sixth_fleet.harness import play, position

FIVE = "Nimtz Deyo Thach Texas Merrl"
MINERS = "mission T26 T26 mining CM"


def test_12_2_the_example_of_striking_mines():
    g = play(f"US 0425 {FIVE}", mines={425: 3}, soviet="standing victims ask")
    g.us(f"activate {FIVE}; move to 0627", 1, 6)
    g.soviet.refused("hit Nimtz Nimtz", "12.2")
    assert g.soviet("hit Nimtz Texas").hurt == {"Nimtz": "damaged", "Texas": "damaged"}
    assert g["Deyo"].hex != 425


def test_12_1_mines_are_laid_in_the_mine_segment_or_never():
    g = play("SO 0431 T26 T26 Kirov", turn=1, soviet=f"{MINERS}; mine none")
    assert g.soviet("mine 0425; segment surface").skip_to(4).state.mines == {}


def test_12_1_four_to_a_hex():
    g = play("SO 0431 T26 T26 Kirov", turn=1, soviet=MINERS, mines={425: 3})
    g.soviet.refused("mine 0425; mine 0425", "12.1")
    assert g.soviet("mine 0425; mine 0425 or 0524").state.mines == {425: 4, 524: 1}


def test_12_1_the_supply_of_markers():
    soviet = f"repeat {MINERS}; repeat mine 0425; repeat mine 0524"
    hexes = ("SO 0431 T26 T26 Kirov", "SO 0432 Murom")
    g = play(*hexes, turn=1, soviet=soviet, mines={432: 1}, rules="mine_markers = 2")
    assert g.state.mines == {425: 1}  # the second found no marker, and 0432 was then swept
    assert g.skip_to(5).state.mines == {425: 2}


@pytest.mark.parametrize("vessel", ["Deyo", "Drum", "Kirov"])
def test_12_1_and_12_2_mines_strike_anyone_on_leaving_and_stay(vessel):
    nation, side = ("SO", "soviet") if vessel == "Kirov" else ("US", "us")
    g = play(f"{nation} 0426 {vessel}", mines={425: 1})
    assert not getattr(g, side)(f"activate {vessel}; move to 0425").rolls
    getattr(g, side)(f"activate {vessel}; move to 0426", 1)
    assert (g.hurt, g.state.mines, g[vessel].hex) == ({vessel: "damaged"}, {425: 1}, 426)


@pytest.mark.parametrize(("die", "hits"), [(5, 0), (4, 1), (3, 1), (2, 2), (1, 3)])
def test_12_2_hits_from_four_mines(die, hits):
    g = play(f"US 0425 {FIVE}", mines={425: 4})
    assert len(g.us(f"activate {FIVE}; move to 0426", die, *[1][:hits]).hurt) == hits


def test_12_2_one_hit_each_from_a_hex_and_afresh_from_the_next():
    g = play("US 0425 Deyo", mines={425: 4, 525: 1})
    assert g.us("activate Deyo; move to 0426", 1).hurt == {"Deyo": "damaged"}
    g = play("US 0425 Deyo", mines={425: 4, 525: 1})
    assert g.us("activate Deyo; move 0525 0526", 1, 1).hurt == {"Deyo": "sunk"}


def test_12_2_the_same_mines_never_hit_a_unit_twice_in_a_segment():
    g = play("US 0425 Deyo", mines={425: 4}, counters={"Deyo": {"damaged_move": 3}})
    g.us("activate Deyo; move 0426 0425 0525")
    assert (g.hurt, g["Deyo"].hex) == ({"Deyo": "damaged"}, 525)


@pytest.mark.parametrize(("die", "asked"), [(4, {"us": "lose"}), (5, {"soviet": "victims"})])
def test_12_2_who_picks_the_victims(die, asked):
    ask = {"us": "standing lose ask", "soviet": "standing victims ask"}
    g = play(f"US 0425 {FIVE}", mines={425: 1}, **ask)
    assert g.us(f"activate {FIVE}; move to 0426", 1, die).asked == asked


@pytest.mark.parametrize(("die", "left"), [(4, 4), (3, 3), (2, 3), (1, 2)])
def test_12_3_what_three_minesweepers_clear(die, left):
    g = play("SO 0425 Murom Lysov Snypr Kirov", mines={425: 4}, dice=[die])
    assert g.state.mines == {425: left}


def test_12_3_one_attempt_in_the_hex_and_the_us_first():
    g = position("SO 0425 Murom", "IT 0524 Leric", mines={425: 1, 524: 1, 525: 1})
    g.soviet.refused("sweep 0525", "12.3")
    g.soviet.refused("sweep 0425; sweep 0425", "12.3")
    assert [roll.side for roll in g.begin(dice=[6, 6]).rolls] == ["us", "soviet"]


def test_12_4_one_aerial_attempt_by_the_named_ship_or_a_us_base():
    hexes = ("US 0426 Guam", "US 0434 Nimtz Deyo", "FR 0236 Foch")
    g = position(*hexes, turn=1, mines={425: 1, 433: 1, 1226: 1})
    g.us.refused("helicopters Deyo", "12.4")
    g.us.refused("helicopters Foch", "12.4")
    g.us.refused("helicopters Guam; airsweep 0433", "12.4")
    g.us.refused("helicopters Guam; airsweep 0425; airsweep 1226", "12.4")
    assert set(g.begin("helicopters Guam; airsweep 0425").state.mines) == {433, 1226}
    assert set(g.skip_to(2).state.mines) == {433}


@pytest.mark.parametrize(("die", "left"), [(1, 2), (2, 2), (3, 3)])
def test_12_4_helicopters_clear_one_on_1_or_2_alongside_ships(die, left):
    assert play("IT 1126 Leric", mines={1126: 4}, dice=[1, die]).state.mines == {1126: left}


def test_12_1_the_mine_is_laid_by_the_unit_named():
    soviet = "mission T26-1 mining CM; mission T26-2 mining TY"
    g = play("SO 0431 T26 T26", turn=1, soviet=soviet)
    g.soviet.refused("mine 0425 with T26-2", "12.1", "no unit is left")


def test_12_1_a_fifth_mine_that_both_sides_lay_together_is_lost():
    us, soviet = "mission P3 mining CM; mine 0425", "mission T26 mining CM; mine 0425"
    g = play("US 1126 P3", "SO 0431 T26", turn=1, us=us, soviet=soviet, mines={425: 3})
    assert g.state.mines == {425: 4}


@pytest.mark.parametrize(("slowed", "hex"), [(1, 426), (2, 427), (4, 428)])
def test_12_2_a_ship_slowed_by_mines_keeps_to_its_new_allowance(slowed, hex):
    g = play("US 0425 Deyo", mines={425: 1}, counters={"Deyo": {"damaged_move": slowed}})
    assert g.us("activate Deyo; move 0426 0427 0428", 1)["Deyo"].hex == hex


def test_12_3_sweepers_clear_no_more_than_there_are():
    g = play("SO 0425 Murom Lysov Snypr", mines={425: 1}, dice=[1])
    assert [event.change for event in g.events("MinesChanged")] == [-1]


@pytest.mark.parametrize(
    ("hexes", "setting"),
    [
        (["US 0427 Guam"], {"state": {"helicopters": "Guam"}, "mines": {425: 1}}),
        (
            ["US 0426 Guam Deyo"],
            {
                "state": {"helicopters": "Guam"},
                "mines": {425: 1},
                "units": {"Guam": {"gone": "sunk"}},
            },
        ),
        (["US 0626 Deyo"], {"state": {"closed": {1126}}, "mines": {1126: 1}}),
        (["GR 0835 Elli"], {"mines": {835: 1}}),
    ],
    ids=["two hexes off", "their ship is sunk", "a closed base", "an ally's base"],
)
def test_12_4_where_helicopters_cannot_sweep(hexes, setting):
    assert play(*hexes, **setting).rolls == []


def test_12_2_a_slowed_ship_limps_on_past_a_hex_where_it_may_not_stop():
    hexes, slow = ("US 0427 Deyo", "SO 0425 Kirov", "SO 0525 Skory"), {"Deyo": {"damaged_move": 1}}
    g = play(*hexes, mines={425: 1}, counters=slow).us("activate Deyo; move 0426 0425 0525 0625", 1)
    assert g["Deyo"].hex == 625


def test_12_2_a_slowed_ship_stays_in_the_mines_if_the_next_hex_is_an_enemy_s():
    hexes, slow = ("US 0425 Deyo", "SO 0426 Kirov"), {"Deyo": {"damaged_move": 1}}
    g = play(*hexes, mines={425: 1}, counters=slow).us("activate Deyo; move 0426 0427", 1)
    assert g["Deyo"].hex == 425


@pytest.mark.parametrize("die", [1, 2, 3])
def test_12_2_the_owner_picks_the_victims_on_any_lower_die_too(die):
    g = play(f"US 0425 {FIVE}", mines={425: 1}, us="standing lose ask")
    assert g.us(f"activate {FIVE}; move to 0426", 1, die).asked == {"us": "lose"}


def test_12_2_a_ship_slowed_to_what_it_has_already_moved_still_leaves_the_mines():
    g = play("US 0426 Deyo", mines={425: 1}, counters={"Deyo": {"damaged_move": 1}})
    assert g.us("activate Deyo; move 0425 0525 0625", 1)["Deyo"].hex == 525


def test_12_3_and_12_4_mines_that_a_scenario_lays_are_swept_though_it_bars_mining():
    g = play("SO 0425 Murom", mines={425: 1}, rules='no_missions = ["mining"]', dice=[1])
    assert g.state.mines == {}


def test_12_2_a_ship_that_mines_sink_goes_no_further():
    g = play("US 0425 Deyo!", mines={425: 1}, counters={"Deyo": {"damaged_move": 3}})
    g.us("activate Deyo; move 0426 0427", 1)
    assert (g.hurt, g["Deyo"].hex) == ({"Deyo": "sunk"}, 425)


@pytest.mark.parametrize(("crowd", "hex"), [(11, 425), (12, 625)])
def test_12_2_and_6_0_a_slowed_ship_stays_in_the_mines_only_if_there_is_room(crowd, hex):
    ships = ["Texas", "Calif", "Merrl", "Cushg", "DeGrs", "Kidd"]
    ships += ["Barny", "Semms", "Towrs", "Mahan", "Barry", "Voge"]
    hexes = ("US 0426 Deyo", f"US 0425 {' '.join(ships[:crowd])}", "SO 0525 Kirov")
    g = play(*hexes, mines={425: 1}, counters={"Deyo": {"damaged_move": 1}})
    assert g.us("activate Deyo; move 0425 0525 0625", 1)["Deyo"].hex == hex


def test_12_3_sweep_against_mines_clears_none_on_a_roll_above_the_sweepers():
    g = play("SO 0425 Murom Lysov", mines={425: 4}, dice=[3], options=["sweep-against-mines"])
    assert g.state.mines == {425: 4}


def test_12_2_a_die_says_who_picks_the_victim_among_two_ships():
    g = play("US 0626 Deyo Kidd", mines={626: 1}, faces={"12.4": 6})
    assert len(g.us("activate Deyo Kidd; move to 0627").rolled("12.2")) == 2
