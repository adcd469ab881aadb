"""What the position, the board and `show` say of a game."""

import pytest

from pbem.core.errors import Refused
from pbem.rules.fleet.state import UNPLACED, Due, Mission
from pbem.rules.third_fleet.game import GAME as THIRD
from tests.sixth_fleet.harness import GAME, LOGISTICS, SUNK, play, position
from tests.third_fleet.bench import World


def facts(listings):
    return {row[0]: row[1:] for listing in listings for row in listing.rows}


def unit(game, state, id):
    return next(view for view in game.position(state).units if view.name == id)


def listed(game, state, title):
    return next((each.rows for each in game.position(state).listings if each.title == title), ())


@pytest.mark.parametrize(
    ("question", "ways"),
    [
        ("range Deyo Kirov", [4, 4]),
        ("distance from 626 to hex 0628", [2, 2]),
        ("range between TF1 and 0627", [1, 1]),
        ("range 0425 0424", [1]),
    ],
)
def test_the_range_by_air_and_by_sea(question, ways):
    g = position("US 0626 Deyo", "SO 0630 Kirov", state={"groups": {1: ("Deyo",)}})
    (listing,) = GAME.show(g.state, question)
    assert [int(way.split()[0]) for _, way in listing.rows] == ways


def test_the_way_by_sea_goes_round_land_and_by_air_counts_the_way_off_the_map():
    state = World("1010 Cnole", terrain={1011: "land"}).state
    assert [way for _, way in THIRD.show(state, "range 1010 1012")[0].rows] == [
        "2 hexes",
        "3 hexes",
    ]
    assert [way for _, way in THIRD.show(state, "range Far 0103")[0].rows] == ["17 hexes"]


@pytest.mark.parametrize("question", ["range Deyo", "range Deyo Kirov", "range Deyo Atlantis"])
def test_a_range_needs_two_places_in_play(question):
    g = position("US 0626 Deyo", "SO 0630 Kirov", units={"Kirov": SUNK})
    with pytest.raises(Refused, match="Name two units"):
        GAME.show(g.state, question)


def test_a_counter_is_shown_with_the_sides_that_it_has():
    g = position("US 0626 Deyo Bobo", counters={"Deyo": {"move": 4, "damaged_move": 2}})
    deyo, bobo = (facts(GAME.show(g.state, name))["Movement"] for name in ("Deyo", "Bobo"))
    assert ([cell.rstrip("†") for cell in deyo], len(bobo)) == (["4", "2"], 1)


def test_a_hex_is_shown_with_its_base_weather_mines_and_units():
    state = {"weather": {"CM": "squall"}, "closed": {431}}
    shown = facts(
        GAME.show(position("SO 0431 Kirov", mines={431: 2}, state=state).state, "Benghazi")
    )
    assert [shown[key][0] for key in ("Nation", "Weather", "Mines", "Closed")] == [
        "Soviet Union (Soviet)",
        "squall",
        "2",
        "to aircraft and replenishment",
    ]
    assert "Kirov CG" in shown


def test_a_3rd_fleet_base_is_shown_with_its_damage_or_its_way_off_the_map():
    state = World("1010 Cnole").put(sites={(210, "port"): 1}).state
    home, far = (facts(THIRD.show(state, name)) for name in ("Home", "Far"))
    assert (home["Port"], home["Airfield"]) == (
        ("Close Anti-Air 4, Damage 1",),
        ("Close Anti-Air 8",),
    )
    assert far["Off the map"] == ("15 hexes beyond 0101",)


def test_a_3rd_fleet_score_lists_losses_damage_and_first_use():
    w = World(
        "1010 Gremy", more='victory.awards = [{ side = "allied", points = 2, bases = "Red" }]'
    )
    w.put(sites={(1810, "port"): 3}, first_user="soviet").state.change(["Gremy"], **SUNK)
    _, allied, soviet = THIRD.show(w.state, "score")
    assert ([row[1] for row in allied.rows], soviet.rows) == (
        ["4", "6", "100", "110"],
        (("Total", "0"),),
    )


@pytest.mark.parametrize(("handicap", "aim"), [(5, "Allied wins"), (-5, "Soviet wins")])
def test_a_handicap_is_told_as_the_lead_that_a_side_needs(handicap, aim):
    state = World("1010 Gremy", more=f"victory.handicap = {handicap}").state
    assert THIRD.position(state).terms.startswith(f"{aim} with a lead of more than 5")


@pytest.mark.parametrize(
    ("id", "setting", "notes"),
    [
        ("Deyo", {}, ()),
        (
            "Deyo",
            {"state": {"groups": {2: ("Deyo",)}, "activated": {"Deyo"}}},
            ("TF2", "activated"),
        ),
        ("Deyo", {"state": {"replenished": {"Deyo"}}}, ("replenishing",)),
        ("Deyo", {"options": ["cruise"]}, ("cruise 1",)),
        ("Deyo", {"options": ["nuclear"]}, ("nuclear SSM/ASW",)),
        ("Guam", {"state": {"helicopters": "Guam"}}, ()),
        ("Guam", {"state": {"helicopters": "Guam"}, "mines": {425: 1}}, ("sweeping helicopters",)),
        ("Guam", {"advanced": 9}, ("Marines 4",)),
        ("Guam", {"advanced": 9, "state": {"landed": {"Guam": 1025}}}, ("Marines landed",)),
        ("F14", {"state": {"patrols": {"F14": True}}}, ("on Nimtz", "CAP")),
        ("F14", {"state": {"patrols": {"F14": False}}}, ("on Nimtz", "CAP, turned back")),
        (
            "P3",
            {"state": {"missions": {"P3": Mission("mining", "AG", "CM")}}},
            ("at Sigonella", "mining AG"),
        ),
        (
            "P3",
            {"state": {"missions": {"P3": Mission("mining", "AG", "CM", True)}}},
            ("at Sigonella", "away until Night"),
        ),
    ],
)
def test_the_notes_on_a_sixth_fleet_unit(id, setting, notes):
    g = position("US 0626 Deyo Guam Nimtz F14", "US 1126 P3", **setting)
    assert unit(GAME, g.state, id).notes == notes


def test_a_ship_on_a_double_coastline_is_shown_on_its_own_coast():
    g = play("US 0946 Deyo", "SO 0747 Kirov").us("activate Deyo; move path 0846")
    g.soviet("activate Kirov; move path 0846")
    (north,), (south,) = (
        [n for n in unit(GAME, g.state, id).notes if "coast" in n] for id in ("Deyo", "Kirov")
    )
    assert ("NW" in north, "NW" in south, "SE" in south) == (True, False, True)


@pytest.mark.parametrize(
    ("id", "state", "notes"),
    [
        ("Gremy", {}, ("detected (Local)",)),
        ("Gremy", {"strategic": {"Gremy"}}, ("detected (Strategic)",)),
        ("Cnole", {"hurried": {"Cnole"}}, ("docked", "high speed")),
        (
            "Cnole",
            {"weather": {"KA": "storm"}, "delivered": {"Cnole": 3}},
            ("docked", "in a storm", "scored 3"),
        ),
        ("P-3", {"idle": {"P-3": 2}, "sites": {(210, "port"): 1}}, ("at Home",)),
        ("P-3", {"idle": {"P-3": 3}}, ("at Home", "idle until turn 3")),
        (
            "P-3",
            {"sites": {(210, "airfield"): 1}},
            ("at Home", "grounded by damage to its airfield"),
        ),
        ("P-3", {"shadows": {"P-3": ("Gremy",)}}, ("at Home", "shadowing Gremy")),
        ("P-3", {"fatigue": {"P-3": 1}}, ("at Home", "1 attack")),
        ("P-3", {"fatigue": {"P-3": 2}}, ("at Home", "2+ attacks")),
    ],
)
def test_the_notes_on_a_3rd_fleet_unit(id, state, notes):
    assert unit(THIRD, World("Home Cnole P-3; 1010 Gremy*").put(**state).state, id).notes == notes


def test_each_vessel_has_its_range_to_the_nearest_enemy_vessel():
    g = position("US 0626 Deyo Nimtz F14", "SO 0629 Sumy", "SO 0640 Kirov")
    ranges = [unit(GAME, g.state, id).enemy_range for id in ("Deyo", "F14", "Sumy", "Kirov")]
    assert ranges == [3, None, 3, 14]


def test_the_segments_left_are_those_not_yet_named_of_the_kinds_that_a_side_has():
    g = play("US 0626 Deyo Drum", "SO 0640 Kirov").us("segment surface")
    assert listed(GAME, g.state, "Segments left this turn") == (
        ("US", "submarine"),
        ("Soviet", "surface"),
    )


@pytest.mark.parametrize(
    ("due", "turns"),
    [
        (Due("reinforcement", 2), []),
        (Due("reinforcement", 3), ["Turn 3"]),
        (Due("reinforcement", 2, roll=(1,)), ["Turn 3"]),
        (Due("free", 0, 1), ["Set-up"]),
    ],
)
def test_units_to_come_are_listed_until_their_turn_has_passed(due, turns):
    g = position(
        "US 0626 Deyo", turn=3, units={"Deyo": {"gone": UNPLACED}}, state={"due": {"Deyo": due}}
    )
    assert [row[0] for row in listed(GAME, g.state, "To come")] == turns


@pytest.mark.parametrize(("turn", "shown"), [(3, 0), (4, 1), (7, 1), (8, 0)])
def test_22_4_reinforcements_are_listed_a_day_ahead(turn, shown):
    setting = {
        "units": {"Deyo": {"gone": UNPLACED}},
        "state": {"due": {"Deyo": Due("reinforcement", 7)}},
    }
    g = position("US 0626 Deyo", advanced=9, turn=turn, **setting)
    assert len(listed(GAME, g.state, "Next reinforcements")) == shown


def test_the_situation_of_an_advanced_game():
    state = {"talks": 1, "armistice": 1, "basing": {"IS"}, "first_user": "soviet", "closed": {1126}}
    state |= {"markers": {("us", "commandos"): 2}, "ground": {(1025, "us", "marines"): 4}}
    shown = facts(
        GAME.position(position("IS 0549", "IT 0626", advanced=9, state=state).state).listings
    )
    keys = (
        "Armistice Track",
        "US allies",
        "Soviet allies",
        "US markers in hand",
        "First nuclear use",
        "Closed bases",
    )
    assert [shown[key][0] for key in keys] == [
        "Negotiations Begin; talks +1",
        "IS (bases) IT",
        "none",
        "0 parachutes, 2 commandos",
        "Soviet",
        "Sigonella",
    ]
    assert (shown["Malta"][-1], shown["Istanbul"][-1]) == ("US 4, US control", "closed")


def test_a_player_s_record_has_his_own_units_only():
    hexes = ("US 0626 Deyo Merrl Kidd Nimtz F14 F18", "SO 0431 M23 T95")
    g = play(
        *hexes,
        turn=1,
        us="mission F18 recon CM; taskforce 0626; cap F14",
        soviet="mission T95 coordination CM",
    )
    us, soviet = (
        {each.title: each.rows for each in GAME.roster(g.state, side).listings}
        for side in ("us", "soviet")
    )
    assert (us["CAP Display"], us["Strategic Air Display"]) == (
        (("0626", "F14"),),
        (("CM", "return to base", "F18"),),
    )
    assert us["Task Force Display"] == (("TF1", "0626", "Deyo Merrl Kidd Nimtz"),)
    assert soviet == {"Strategic Air Display": (("CM", "coordination", "T95"),)}


@pytest.mark.parametrize(
    ("attacker", "empty", "target", "weapon"),
    [
        ("Svesa", None, "Deyo", "SSM"),
        ("Svesa", "SSM", "Deyo", "torpedoes"),
        ("Sumy", "TORP", "Deyo", None),
        ("Sumy", "TORP", "Drum", None),
        ("Kulkv", "ASW", "Drum", None),
    ],
)
def test_a_threat_needs_ammunition(attacker, empty, target, weapon):
    g = position(f"SO 0626 {attacker}", f"US 0628 {target}*", options=LOGISTICS)
    g.state.spent[attacker, empty] = g.left(attacker, empty)
    found = [each.text for each in GAME.position(g.state).threats if each.side == "us"]
    assert [f"with {weapon};" in text for text in found] == ([True] if weapon else [])


@pytest.mark.parametrize(("hex", "kinds"), [("0630", ["CAP", "detection"]), ("0631", ["CAP"])])
def test_the_map_draws_a_patrol_s_reach_and_a_zone_that_an_unseen_enemy_is_nearing(hex, kinds):
    g = position("US 0626 Nimtz F14", f"SO {hex} Lisa", state={"patrols": {"F14": True}})
    reaches = [each for each in GAME.board(g.state, []).reaches if each.side == "us"]
    assert [(each.kind, each.hexes) for each in reaches] == [
        (kind, 4 if kind == "CAP" else 2) for kind in kinds
    ]


@pytest.mark.parametrize(
    ("weather", "ranges"), [({}, [2]), ({"KA": "squall"}, [1]), ({"KA": "storm"}, [])]
)
def test_the_map_draws_a_3rd_fleet_zone_as_the_weather_leaves_it(weather, ranges):
    reaches = THIRD.board(World("1010 SC1; 1013 SC3").put(weather=weather).state, []).reaches
    assert [each.hexes for each in reaches if each.side == "allied"] == ranges


def test_the_map_marks_mines_groups_patrols_and_troops():
    state = {
        "groups": {1: ("Nimtz",)},
        "patrols": {"F14": True},
        "ground": {(1025, "us", "marines"): 4},
    }
    g = position("US 0626 Nimtz F14", advanced=9, mines={425: 1, 524: 2}, state=state)
    assert {(marker.hex, marker.text) for marker in GAME.board(g.state, []).markers} == {
        (425, "1 mine"),
        (524, "2 mines"),
        (626, "TF1"),
        (626, "CAP"),
        (1025, "ashore 4"),
    }
