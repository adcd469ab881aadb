"""Every choice can be made by hand, left to its default or given to a standing order.

Each situation takes the chooser's standing orders and plays up to the choice.
"""

import pytest

from pbem.core.errors import OrderError
from pbem.core.step import Step
from pbem.core.words import Words
from tests.sixth_fleet.harness import GAME, LOGISTICS, play
from tests.sixth_fleet.test_advanced_choices import CHOICES as ADVANCED_CHOICES

RUN_IN = "move 0532 0632 0633 0634 0635 0636 0637"
FOUR = "Deyo Merrl Kidd Nimtz"
STACK = "SO 0628 Kirov* Kulkv* Slava* Lazo*"


def raided(standing, flight="T22", then="ssm Nimtz"):
    hexes = ("US 0638 Nimtz* F14 F14 E2", "SO 0431 T22 M23 T95")
    g = play(*hexes, us=f"cap F14 F14 E2; {standing}", first="soviet")
    return g.soviet(f"activate {flight}; {RUN_IN}; {then}")


def overlapping(standing):
    hexes = ("US 0638 Nimtz F18", "US 0738 Kendy F14", "SO 0431 T22")
    g = play(*hexes, us=f"cap F18 F14; {standing}", first="soviet")
    return g.soviet("activate T22; move 0532 0632 0633 0634")


def patrol_hit(standing):
    hexes = ("US 1126 F14 F18 E2", "SO 0431 S24")
    g = play(
        *hexes, us=f"cap F14 F18 E2; standing cap engage; {standing}", first="soviet", air="2/0"
    )
    return g.soviet("activate S24 as escort; move to 1129")


def flight_hit(standing, flight="F18 A6 F14 EA6", air="0/1"):
    hexes = ("US 0626 Nimtz F18 F18 A6 F14 EA6", "SO 0431 M23")
    g = play(*hexes, us=standing, soviet="cap M23", air=air)
    return g.us(f"activate {flight}; bomb Benghazi")


def twins_hit(standing):
    return flight_hit(standing, "F18-1 as escort F18-2")


def flak(standing, orders="F18-1 F14; bomb Kirov"):
    g = play("US 0626 Nimtz F18 F18 F14", STACK, us=standing, shield=5)
    return g.us(f"activate {orders}")


def twins_in_flak(standing):
    return flak(standing, "F18 F18; bomb Kirov with F18-1")


def fewer_bombs(standing):
    return flak(standing, "F18-1; bomb Kirov 30, Lazo 20")


def base_hit(standing):
    g = play("US 1126 F14 A6 E2", "SO 1128 Kirov", us=standing, first="soviet", result=5)
    return g.soviet("activate Kirov; ssm Sigonella")


def mined(standing, picker=1):
    g = play("US 0425 Nimtz Deyo Voge!", mines={425: 1}, us=standing)
    return g.us("activate 0425; move 0426 0427", 1, picker)


def enemy_mined(standing):
    g = play(
        "SO 0425 Kirov Skory Boget! Lazo Slava",
        turn=1,
        mines={425: 1},
        us=standing,
        soviet="taskforce Skory Slava Lazo Boget",
    )
    return g.soviet("activate TF1; move to 0426", 1, 6)


def shelled(standing):
    us = f"taskforce Kidd Deyo Nimtz Merrl; {standing}"
    g = play(f"US 0626 {FOUR} Voge", "SO 0628 Kirov", turn=1, us=us, first="soviet")
    return g.soviet("activate Kirov; ssm Nimtz")


def torpedoed(standing):
    g = play(f"US 0626 {FOUR} Voge* Barry", "SO 0627 Sumy", us=standing, first="soviet")
    return g.soviet("activate Sumy; torpedo Voge")


def aiming(standing):
    soviet = "taskforce Kulkv Slava Lazo Skory"
    g = play("US 0626 Deyo", f"{STACK} Skory*", turn=1, us=standing, soviet=soviet)
    return g.us("activate Deyo; ssm 0628")


def coordinating(standing):
    us = f"mission P3 P3 coordination CM; {standing}"
    g = play("US 0626 Deyo", "US 1126 P3 P3", STACK, turn=1, us=us)
    return g.us("activate Deyo; ssm Kirov")


def turned_back(standing):
    g = play("US 1603 A6", "SO 1624 Minsk Y36", us=standing, soviet="cap Y36", air="0/0r")
    return g.us("activate A6; move to 1623")


def merging(standing):
    hexes = ("US 0626 Nimtz F14 F14 E2", "US 0627 Kendy F18 F18 A7")
    g = play(*hexes, us=f"cap F14 F14 E2 F18 F18 A7; {standing}")
    return g.us("activate Kendy; move to 0626; stop")


def bouncing(standing):
    soviet = "mission T95 recon CM; mission I38 coordination CM; mission T26 mining CM"
    us = f"mission F14 F16 interception CM; {standing}"
    return play("US 1126 F14 F16", "SO 0431 T95 I38 T26", turn=1, us=us, soviet=soviet)


def searching(standing):
    hexes = ("US 1126 P3", "SO 0626 Kirov", "SO 0628 Slava", "SO 0630 Lazo", "SO 0632 Sumy")
    return play(*hexes, turn=1, us=f"mission P3 recon CM; {standing}")


def searching_again(standing):
    hexes = (
        "US 1126 P3",
        "SO 0626 Kirov Minsk",
        "SO 0628 Moskv Lenin",
        "SO 0630 Murom Lysov Snypr Gafel",
    )
    g = play(*hexes, turn=1, us=standing, soviet="taskforce 0630").skip_to(4)
    return g.us("mission P3 recon CM")


def morning(standing):
    return play("US 0626 Guam Deyo Merrl Nimtz F14 F18 E2", turn=1, us=standing)


def sweeping(standing):
    hexes = ("IT 0425 Leric", "IT 0524 Sapri")
    return play(*hexes, mines={425: 1, 524: 1, 1126: 1, 1726: 2}, us=standing)


def in_port(standing):
    spent = {"Deyo": {"Fuel": 4}, "Mahan": {"Fuel": 1}}  # Mahan has only 2 ASW boxes in all
    return play("US 1726 Deyo Mahan Texas", options=LOGISTICS, spent=spent, us=standing)


def homecoming(standing):
    g = play("US 1726 P3 Deyo", turn=1, us=f"mission P3 recon TY; {standing}")
    return g.pass_until(lambda: g.state.turn > 3 or "return" in g.asked.values())


# The situation, the choice, its default, and another answer given by hand.
CHOICES = [
    (raided, "cap", "decline", "engage"),
    (overlapping, "patrols", "patrols 0738 0638", "patrols 0638 0738"),
    (patrol_hit, "lose", "lose F18 F14", "lose E2 F14"),
    (flight_hit, "lose", "lose F14", "lose EA6"),
    (twins_hit, "lose", "lose F18-1", "lose F18-2"),
    (flak, "lose", "lose F14", "lose F18-1"),
    (twins_in_flak, "lose", "lose F18-2", "lose F18-1"),
    (base_hit, "lose", "lose F14", "lose E2"),
    (mined, "lose", "lose Deyo", "lose Voge"),
    (enemy_mined, "victims", "hit Boget", "hit Slava"),
    (
        shelled,
        "restack",
        "restack Nimtz Deyo Kidd Merrl Voge",
        "restack Voge Kidd Deyo Merrl Nimtz",
    ),
    (torpedoed, "screen", "screen Deyo Merrl Kidd Nimtz Voge", "screen Barry Voge"),
    (aiming, "targets", "targets Kirov 8", "targets Lazo 3, Slava 5"),
    (fewer_bombs, "reallocate", "targets Kirov 24, Lazo 1", "targets Kirov 13, Lazo 12"),
    (coordinating, "coordinate", "coordinate 0", "coordinate 2"),
    (flight_hit, "continue", "continue", "abort"),
    (mined, "continue", "continue", "replan"),
    (turned_back, "divert", "divert to 1726", "divert to 1821"),
    (merging, "recall", "recall A7", "recall E2"),
    (bouncing, "bounce", "bounce reconnaissance with F14", "bounce mining with F16"),
    (searching, "detect", "detect Kirov with P3", "detect Sumy with P3"),
    (morning, "helicopters", "helicopters Nimtz", "helicopters Guam"),
    (morning, "taskforce", "taskforce none", "taskforce Deyo Guam Merrl Nimtz"),
    (morning, "launch", "cap none", "cap F18"),
    (sweeping, "sweep", "sweep 0425", "sweep 0524"),
    (sweeping, "airsweep", "airsweep 1726", "airsweep 1126"),
    (in_port, "replenish", "replenish none", "replenish Mahan fp 1 from Naples"),
    (homecoming, "return", "return none", "return P3 to Gaeta"),
]


def choices(g, kind):
    lines = [a.lines for a in g.events("Answered") if (a.side, a.kind) == ("us", kind)]
    return [line for answer in lines for line in answer]


@pytest.mark.parametrize(("situation", "kind", "default", "other"), CHOICES)
def test_a_choice_by_default_and_by_hand(situation, kind, default, other):
    assert choices(situation(""), kind)[0] == default
    g = situation(f"standing {kind} ask")
    assert (g.asked, choices(g, kind)) == ({"us": kind}, [])
    assert choices(g.us(other), kind)[0] == other


def test_every_choice_is_tried():
    always_asked = {"mission", "mine", "place", "refit"}
    assert {kind for _, kind, *_ in CHOICES + ADVANCED_CHOICES} | always_asked >= set(
        GAME.language.choices
    )


@pytest.mark.parametrize(
    ("situation", "standing", "answers"),
    [
        (overlapping, "patrols first Nimtz", ["patrols 0638 0738"]),
        (patrol_hit, "lose first E2 F14", ["lose E2 F14"]),
        (patrol_hit, "lose concentrate", ["lose F18 F18"]),
        (patrol_hit, "lose spread", ["lose F18 F14"]),
        (base_hit, "lose Sigonella first A6", ["lose A6"]),
        (base_hit, "lose Naples first A6", ["lose F14"]),
        (enemy_mined, "victims first Kirov Lazo", ["hit Lazo"]),
        (shelled, "restack order Voge Merrl", ["restack Voge Merrl Nimtz Deyo Kidd"]),
        (shelled, "restack as formed", ["restack Kidd Deyo Nimtz Merrl Voge"]),
        (shelled, "restack order Voge TF1", ["restack Voge Kidd Deyo Nimtz Merrl"]),
        (aiming, "targets first Lazo Slava", ["targets Lazo 8"]),
        (aiming, "targets first TF1", ["targets Kulkv 8"]),
        (fewer_bombs, "reallocate protect Lazo", ["targets Kirov 5, Lazo 20"]),
        (coordinating, "coordinate use 1", ["coordinate 1"]),
        (coordinating, "coordinate use 3", ["coordinate 2"]),
        (coordinating, "coordinate Slava use 3", ["coordinate 0"]),
        (flight_hit, "continue above 5", ["continue"]),
        (flight_hit, "continue above 6", ["abort"]),
        (flight_hit, "continue never", ["abort"]),
        (mined, "continue auto unless Deyo is damaged", ["abort"]),
        (turned_back, "divert first Rota Gaeta", ["divert to 1825"]),
        (merging, "recall first F14", ["recall F14-1"]),
        (bouncing, "bounce first mining", ["bounce mining with F14", "bounce mining with F16"]),
        (bouncing, "bounce only coord", [f"bounce coordination with {p}" for p in ("F14", "F16")]),
        (
            bouncing,
            "bounce spread",
            ["bounce reconnaissance with F14", "bounce coordination with F16"],
        ),
        (bouncing, "bounce never", ["bounce none"]),
        (searching, "detect first Lazo", ["detect Lazo with P3", "detect Kirov with P3"]),
        (searching, "detect submarines", ["detect Sumy with P3"]),
        (searching_again, "detect first TF1", ["detect Murom with P3", "detect Kirov with P3"]),
        (morning, "taskforce always", ["taskforce Guam Deyo Merrl Nimtz"]),
        (morning, "launch best", ["cap F14", "cap E2"]),
        (morning, "launch none", ["cap none"]),
        (sweeping, "sweep spare 0425", ["sweep 0524"]),
        (sweeping, "sweep never", ["sweep none"]),
        (sweeping, "airsweep spare Naples", ["airsweep 1126"]),
        (sweeping, "airsweep never", ["airsweep none"]),
        (in_port, "replenish below 3", ["replenish Deyo fp 1 from Naples"]),
        (in_port, "replenish below 2", ["replenish none"]),
    ],
)
def test_a_standing_order_does_what_it_says(situation, standing, answers):
    assert choices(situation(f"standing {standing}"), standing.split()[0]) == answers


@pytest.mark.parametrize(
    ("standing", "flight", "range"),
    [
        ("auto", "T95", 2),  # full strength
        ("auto", "T22", 3),  # its missiles are then in range
        ("engage", "T22", 4),
        ("engage at 1", "T22", 1),
        ("engage at 1 or sooner", "T22", 3),
        ("engage odds 2", "T22 M23", 2),
        ("engage odds 3", "T22 M23", None),
        ("engage unless escorted", "T22 M23", None),
        ("engage unless escorted", "T22", 4),
        ("engage unless not armed", "T95", None),
        ("Nimtz never", "T22", None),
        ("Naples never", "T95", 2),
    ],
)
def test_when_a_patrol_engages(standing, flight, range):
    g = raided(f"standing cap {standing}", flight, then="")
    assert g.engagements == ([(638, range)] if range else [])


def test_a_patrol_engages_a_flight_that_is_leaving():
    g = play("US 0638 Nimtz F14 E2", "SO 0431 T95", us="cap F14 E2", first="soviet")
    assert g.soviet("activate T95; move 0532 0632 0633 0634 0633").engagements == [(638, 4)]


def test_a_patrol_engages_before_its_port_can_be_attacked():
    g = play("US 1126 Nimtz F14 E2", "SO 0431 T26", us="cap F14 E2", first="soviet")
    assert g.soviet("activate T26; ssm Sigonella").engagements == [(1126, 4)]


def test_cap_repeats_until_changed():
    g = play("US 0626 Nimtz F14 F18", us="cap F18").skip_to(3)
    assert set(g.state.patrols) == {"F18"}


def test_aborting_a_flight_forgoes_its_attack_and_replanning_does_not():
    g = flight_hit("standing continue ask").us("abort")
    assert (g.shots, g["A6"].hex) == ([], 626)
    g = flight_hit("standing continue ask").us("replan; ssm Benghazi")
    assert [event.kind for event in g.events("AttackDeclared")] == ["ssm"]


@pytest.mark.parametrize(("answer", "flies_on"), [("continue", True), ("replan", False)])
def test_8_2_replanning_ends_the_move_where_the_patrol_struck(answer, flies_on):
    hexes = ("US 0638 Nimtz F14 E2", "SO 0431 T22")
    g = play(
        *hexes,
        us="cap F14 E2; standing cap engage",
        soviet="standing continue ask",
        first="soviet",
        air="0/0",
    )
    g.soviet("activate T22; move 0532 0632 0633 0634 0635 0636").soviet(answer)
    assert g.engagements == [(638, 4)]
    assert any(635 in move.path for move in g.events("Moved")) == flies_on


def test_an_attack_falls_back_on_its_next_target():
    g = play("US 0626 Deyo Merrl", STACK, result=9)
    g.us("activate Deyo; ssm Kirov; activate Merrl; ssm Kirov, Lazo")
    assert g.shots == [{"Kirov": 8}, {"Lazo": 8}]


def test_an_attack_that_became_illegal_is_skipped_and_the_move_kept():
    g = play("US 0626 Deyo Merrl", STACK, result=9)
    g.us("activate Deyo; ssm Kirov; activate Merrl; ssm Kirov; move to 0624")
    assert (len(g.shots), g["Merrl"].hex) == (1, 624)


@pytest.mark.parametrize("standing", ["launch Nimtz best", "replenish Deyo below 2"])
def test_a_standing_order_that_cannot_be_limited_to_some_units_says_so(standing):
    play("US 0626 Nimtz F14 Deyo").us.refused(f"standing {standing}", "")


def test_with_only_kills_left_a_flight_gives_up_its_ew_last():
    g = play("US 0626 Nimtz A6! EA6", "SO 0431 M23", soviet="cap M23", air="0/1")
    assert g.us("activate A6 EA6; bomb Benghazi").hurt == {"A6": "destroyed"}


@pytest.mark.parametrize(("order", "hex", "attacks"), [("continue", 427, 1), ("abort", 426, 0)])
def test_after_mines_ships_sail_on_and_attack_or_stop_outside(order, hex, attacks):
    g = play("US 0425 Deyo", "SO 0628 Lazo*", mines={425: 1}, us="standing continue ask")
    g.us("activate Deyo; move 0426 0427; ssm Lazo").us(order)
    assert (g["Deyo"].hex, len(g.shots)) == (hex, attacks)


def test_a_route_avoids_mines_and_detection_where_it_can():
    g = play("US 0426 Deyo", mines={425: 4}).us("activate Deyo; move to 0524")
    assert (g.rolls, g["Deyo"].hex) == ([], 524)
    g = play("US 0626 Deyo", "SO 0728 Perm").us("activate Deyo; move to 0629")
    assert (g.detected, g["Deyo"].hex) == (set(), 629)


def test_odds_against_an_empty_corner_of_the_map_are_an_error_and_no_crash():
    g = play("US 0626 Deyo", "SO 0628 Kirov", state={"weather": {"BS": "squall"}})
    with pytest.raises(OrderError, match="no enemy surface unit in 0850"):
        GAME.odds(Words("ssm 0850 with Deyo"), Step(GAME, g.state), "us")


def test_a_ruling_cannot_bring_in_an_aircraft_that_has_no_home():
    state = play("US 0626 Nimtz F18", options=["heavy-wing"]).state
    with pytest.raises(OrderError, match="no base or carrier"):
        GAME.read_correction(state, "A6-heavy afloat")


@pytest.mark.parametrize(
    ("situation", "kind"), [choice[:2] for choice in CHOICES + ADVANCED_CHOICES]
)
def test_every_answer_on_offer_is_accepted(situation, kind):
    g = situation(f"standing {kind} ask")
    side, question = next(pair for pair in g.match.questions.items() if pair[1].kind == kind)
    offers = list(question.offers())
    assert any(offer.default for offer in offers)
    for offer in offers[:4]:
        getattr(g, side).examine(offer.text)


@pytest.mark.parametrize(
    ("situation", "kind", "lines"),
    [
        (coordinating, "coordinate", ["coordinate 0", "coordinate 1", "coordinate 2"]),
        (overlapping, "patrols", ["patrols 0738 0638", "patrols 0638 0738"]),
        (sweeping, "sweep", ["sweep 0425", "sweep 0524", "sweep none"]),
        (flight_hit, "continue", ["continue", "abort", "replan"]),
        (morning, "helicopters", ["helicopters Nimtz", "helicopters Guam"]),
        (
            bouncing,
            "bounce",
            [
                *(f"bounce {box} with F14" for box in ("reconnaissance", "coordination", "mining")),
                "bounce none",
            ],
        ),
    ],
)
def test_a_short_list_of_answers_is_offered_whole_with_the_default_first(situation, kind, lines):
    offers = situation(f"standing {kind} ask").match.questions["us"].offers()
    assert [offer.text for offer in offers] == lines


@pytest.mark.parametrize(
    ("situation", "standing", "answer"),
    [
        (flight_hit, "continue A6 never", "abort"),
        (flight_hit, "continue F18-2 never", "continue"),
        (turned_back, "divert A6 first Gaeta", "divert to 1825"),
        (shelled, "restack Kidd order Voge", "restack Voge Nimtz Deyo Kidd Merrl"),
        (aiming, "targets Slava first Lazo", "targets Lazo 8"),
    ],
)
def test_a_standing_order_for_some_units_binds_them_alone(situation, standing, answer):
    assert choices(situation(f"standing {standing}"), standing.split()[0])[0] == answer
