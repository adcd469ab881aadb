"""What a force is offered: where it can go, what it can attack, and at what odds."""

from random import Random

import pytest
from msgspec.structs import replace

from pbem.core.offers import flattened
from pbem.core.play import choices as survey
from pbem.referee.autoplay import autoplay
from pbem.rules.fleet.action.offers import sailing
from pbem.rules.fleet.combat.offers import gain
from pbem.rules.sixth_fleet.action.force import Activate
from pbem.rules.sixth_fleet.air.cap import LaunchCap
from pbem.rules.third_fleet.action.activation import Activate as ThirdActivate
from pbem.rules.third_fleet.action.force import Force, sortie_of
from pbem.rules.third_fleet.action.movement import Passage
from pbem.rules.third_fleet.air.missions import allocation_segment
from pbem.rules.third_fleet.mines import SowMines
from tests.fleet.offering import send_offers
from tests.sixth_fleet.harness import play, position
from tests.support import start
from tests.third_fleet.bench import World


def offered(g, given, kind):
    act = survey.choices(g.match, "us", given.replace(";", "\n"), depth=0)[0]
    return {offer.text: offer for offer in act.offers if offer.kind == kind}


def test_a_ship_is_offered_every_hex_in_reach_with_its_dangers():
    g = play("US 0626 Deyo", "SO 0630 Kirov", mines={627: 2}, counters={"Deyo": {"move": "2"}})
    moves = offered(g, "activate Deyo", "move")
    assert len(moves) == 6 + 12
    assert "ends in a minefield" in moves["move to 0627"].warnings[0]
    assert moves["move to 0628"].path == (627, 628)
    assert "roll for the mines in 0627" in moves["move to 0628"].warnings[0]
    assert moves["move to 0624"].warnings == ()


def test_an_attack_out_of_range_is_offered_with_the_move_that_it_needs():
    values = {"Deyo": {"move": "2", "ssm_range": "2"}}
    g = play("US 0626 Deyo", "SO 0630 Kirov*", "SO 0631 Slava*", book=True, counters=values)
    assert list(offered(g, "activate Deyo", "attack")) == ["move to 0628\nssm Kirov"]


@pytest.mark.parametrize(("picket", "unseen"), [("0726", "0627"), ("0527", "0727")])
def test_9_2_an_attack_is_offered_with_a_first_step_that_leaves_the_detection_zone(picket, unseen):
    """Kirov is in range from 0627 and from 0727. The picket adjoins Deyo and one of the two."""
    values = {"Deyo": {"move": "1", "ssm_range": "3"}}
    g = play("US 0626 Deyo", "SO 0829 Kirov*", f"SO {picket} Skory", book=True, counters=values)
    assert list(offered(g, "activate Deyo", "attack")) == [f"move to {unseen}\nssm Kirov"]


def test_a_flight_is_offered_only_hexes_that_it_can_return_from():
    g = play("US 0626 Nimtz A6", "SO 0640 Kirov", counters={"A6": {"move": "5"}})
    assert len(offered(g, "activate A6", "move")) == 6 + 12


def test_a_strike_is_warned_of_the_patrol_that_it_would_meet():
    g = play("US 0626 Nimtz A6", "SO 0632 Minsk* Y36", soviet="cap Y36", book=True)
    [warning] = offered(g, "activate A6", "attack")["bomb Minsk"].warnings
    assert "CAP over 0632 (Y36)" in warning


def test_no_segment_is_offered_that_would_be_tried_on_an_empty_one_of_this_turn():
    g = play(
        "US 0626 Deyo",
        "US 1126 P3",
        "SO 0627 Kirov* Slava*",
        first="soviet",
        soviet="standing restack ask; segment surface; done",
        us="segment surface; activate Deyo; ssm Kirov",
    )
    assert [choice.kind for choice in survey.choices(g.match, "soviet")] == ["restack"]


@pytest.mark.parametrize("scenario", ["sixth-fleet/4", "third-fleet/2"])
def test_offers_are_accepted_with_every_choice_asked(host, scenario):
    sent, _ = send_offers(start(host, scenario), 7, 1, Random(2), moves=False)
    assert sent["segment", "attack"]


@pytest.mark.parametrize("scenario", ["sixth-fleet/4", "third-fleet/2"])
def test_an_offer_gives_the_odds_that_check_gives(host, scenario):
    game = start(host, scenario)
    autoplay(game, turns=1)
    compared = 0
    for side in game.match.ledger.waiting:
        finder = survey._Survey(game.match, side, moves=False, odds=True, few=False)
        for choice in finder.choices("", 2):
            for text, offer in [pair for pair in flattened(choice.offers) if pair[1].odds][:12]:
                above = text.removesuffix(offer.text)
                assert finder._filled(above, replace(offer, odds=()), 0).odds == offer.odds
                compared += 1
    assert compared


def test_scouts_are_offered_the_zones_of_the_nearest_enemies_one_each():
    hexes = ("US 1126 P3 P3 Deyo", "SO 0640 Kirov", "SO 1128 Minsk", "SO 2245 Azov")
    missions = position(*hexes, turn=4).run().match.questions["us"].offers()
    assert [offer.target for offer in missions] == ["CM", "EM", ""]


def test_satellites_are_offered_their_targets_ahead_of_the_roll():
    g = play("US 0626 Deyo", "SO 0640 Kirov", options=["satellites"], turn=3)
    found = survey.choices(g.match, "us", "segment surface\ndone", moves=False, depth=0)
    [satellite] = [choice for choice in found if choice.kind == "satellite"]
    assert satellite.offers[0].text == "satellite Kirov"


def forces(g, kind):
    return [offer.text for offer in Activate(replace(g.state, moving=kind), "us").offers()]


def test_a_stack_is_offered_with_and_without_the_damaged_ships_that_slow_it():
    g = play("US 0626 Deyo Kidd!", "US 0620 Nimtz", counters={"Kidd": {"damaged_move": 2}})
    assert forces(g, "surface") == ["activate Nimtz", "activate Deyo Kidd", "activate Deyo", "done"]


def test_a_strike_is_offered_with_an_escort_and_without_and_each_bomber_alone():
    assert forces(play("US 0626 Nimtz F18 A6 F14 EA6 E2"), "air") == [
        "activate A6 F18 F14 EA6",
        "activate A6 F18 EA6",
        "activate F18",
        "activate A6",
        "done",
    ]


def test_a_damaged_carrier_s_strike_is_offered_with_two_units():
    assert forces(play("US 0626 Nimtz! F18 A6 F14"), "air")[:2] == [
        "activate A6 F14",
        "activate A6 F18",
    ]


def test_3rd_fleet_offers_full_speed_stealth_strikes_and_groups():
    w = World("1010 Cnole Hoel Phila; Home F-117 A-6 F-15C EF-111")

    def offers(kind):
        return [offer.text for offer in ThirdActivate(w.put(moving=kind).state, "allied").offers()]

    assert offers("submarine") == ["activate Phila", "activate Phila full-speed", "done"]
    assert offers("surface") == ["activate Cnole Hoel", "done", "group Cnole Hoel"]
    assert {"activate A-6 F-15C EF-111", "activate A-6 EF-111", "activate F-117 stealth"} < {
        *offers("air")
    }


def test_a_move_is_warned_of_detection_zones_unless_the_ship_is_seen_already():
    moves = offered(play("US 0626 Deyo", "SO 0630 Kirov"), "activate Deyo", "move")
    assert moves["move to 0627"].warnings == ()
    assert "ends in a Detection Zone" in moves["move to 0628"].warnings[0]
    assert "moves within a Detection Zone" in moves["move to 0629"].warnings[0]
    seen = offered(play("US 0626 Deyo*", "SO 0630 Kirov"), "activate Deyo", "move")
    assert seen["move to 0629"].warnings == ()


def test_an_attack_is_offered_on_each_of_the_three_best_ships_of_a_stack():
    g = play("US 0626 Deyo", "SO 0627 Lisa* Kirov* Minsk* Skory*", result=9)
    singles = {
        text
        for text in offered(g, "activate Deyo", "attack")
        if text.startswith("ssm") and "," not in text
    }
    assert singles == {"ssm Minsk", "ssm Kirov", "ssm Skory"}


def test_an_offer_uses_the_coordination_units_of_the_target_s_zone():
    us = "mission P3 P3 coordination CM; mission P3 coordination TY"
    g = play("US 0626 Deyo", "US 1126 P3 P3 P3", "SO 0628 Kirov*", turn=1, us=us, result=9)
    assert "ssm Kirov +2" in offered(g, "activate Deyo", "attack")


def test_the_offers_before_play_are_the_heavy_wing_and_the_best_spare_of_each_type():
    g = position("US 0626 Nimtz F18 Voge", options=["heavy-wing", "burke"], turn=1).run()
    assert [offer.text for offer in g.match.questions["us"].offers()] == [
        "heavy Nimtz",
        "substitute none",
    ]
    g = position("US 0626 Deyo", options=["burke"], turn=1).run()
    assert g.match.questions["us"].offers()[0].text == "substitute Burke for Deyo"


def test_a_scout_that_cannot_find_submarines_is_not_offered_one_and_none_a_seen_ship():
    hexes = ("US 0626 Deyo", "SO 0431 T95", "US 0430 Drum", "US 0640 Voge")
    g = position(*hexes, turn=4, units={"Deyo": {"detected": True}}).run()
    assert [offer.target for offer in g.match.questions["soviet"].offers()] == ["EM", ""]


def test_a_miner_is_offered_the_coast_nearest_the_enemy():
    g = play("US 0425 Deyo", "SO 0431 T26", turn=1, soviet="mission T26 mining CM")
    assert [offer.text for offer in g.match.questions["soviet"].offers()] == [
        "mine 0425 with T26",
        "mine none",
    ]


def test_a_flight_is_offered_its_other_airfields_and_warned_of_a_neutral():
    moves = offered(play("US 1126 F16", advanced=9), "activate F16", "move")
    assert {text for text in moves if text.startswith("land")} == {
        f"land at {hex}" for hex in (1726, 1825, 1821)
    }
    g = play("US 1821 A6", "SO 1220 Lisa*", advanced=9, result=9)
    assert "Check for Tunisia" in " ".join(
        offered(g, "activate A6 overfly", "attack")["bomb Lisa"].warnings
    )


def test_a_3rd_fleet_force_is_warned_of_the_shore_and_of_a_change_of_airfield():
    w = World("1610 Cnole; Home F-16; 1015 Zimin; 1009 Phila")

    def warnings(id, hex, *modes):
        passage = Passage(Force.of(w.state, sortie_of([w[id]], (), modes)))
        return " ".join(passage.warnings(sailing(passage, hex)))

    assert ("enemy shore" in warnings("Cnole", 1710), warnings("Cnole", 1611)) == (True, "")
    assert ("eight turns" in warnings("F-16", 222), warnings("F-16", 220)) == (True, "")
    assert "heard at full speed" in warnings("Phila", 1010, "full-speed")


def test_4_3_submarines_in_one_hex_are_offered_one_by_one():
    offers = forces(position("US 0626 Omaha Drum"), "submarine")
    assert sorted(offers) == ["activate Drum", "activate Omaha", "done"]


def test_6_2_a_3rd_fleet_group_of_two_can_be_taken_only_whole():
    state = World("1010+ Cnole Hoel").put(moving="surface").state
    assert next(ThirdActivate(state, "allied").offers()).whole


@pytest.mark.parametrize(("mined", "clear"), [(727, "0627"), (627, "0727")])
def test_12_2_an_attack_is_offered_with_a_move_that_ends_clear_of_mines(mined, clear):
    values = {"Deyo": {"move": "1", "ssm_range": "3"}}
    g = play("US 0626 Deyo", "SO 0829 Kirov*", book=True, counters=values, mines={mined: 1})
    assert list(offered(g, "activate Deyo", "attack")) == [f"move to {clear}\nssm Kirov"]


def test_12_2_a_ship_that_fires_from_a_minefield_is_not_warned_of_it():
    g = play("US 0626 Deyo", "SO 0631 Kirov*", book=True, mines={626: 1})
    assert offered(g, "activate Deyo", "attack")["ssm Kirov"].warnings == ()


def test_12_1_a_miner_is_offered_each_hex_that_takes_mines():
    w = World("Home P-3; 1020 Gremy", terrain={1010: "coast", 1011: "shallow", 1012: "restricted"})
    question = SowMines(w.run(allocation_segment, "mission P-3 mining KA").state, "allied")
    hexes = [offer.hex for offer in (*question.offers(), *question.moves()) if offer.hex]
    assert hexes == [1012, 1011, 1010]


@pytest.mark.parametrize(
    ("usual", "offers"),
    [
        (("F18",), [("cap F18", True), ("cap none", False)]),
        ((), [("cap F14", False), ("cap none", True)]),
    ],
)
def test_8_1_a_report_offers_the_last_cap_or_else_the_best(usual, offers):
    state = position("US 0626 Nimtz F14 F18", state={"last_cap": {"us": usual}}).state
    found = [(offer.text, offer.default) for offer in LaunchCap(state, "us").few_offers()]
    assert found == offers


def test_an_offer_counts_damage_as_a_share_of_a_sinking():
    g = play("US 0626 Deyo", "SO 0631 Kirov*", result=3)
    odds = offered(g, "activate Deyo", "attack")["ssm Kirov"].odds
    assert 0 < gain(odds, {"Kirov": 10}) < 10


def test_a_stack_is_offered_once_if_its_damaged_ship_does_not_slow_it():
    g = position("US 0626 Voge Kidd!", counters={"Kidd": {"damaged_move": 3}})
    assert forces(g, "surface") == ["activate Voge Kidd", "done"]


def test_a_salvo_is_offered_split_among_four_ships_at_most():
    ships = "Kirov* Minsk* Slava* Skory* Lisa*"
    g = play("US 0626 Deyo", f"SO 0631 {ships}", result=9, counters={"Deyo": {"move": 1}})
    assert next(iter(offered(g, "activate Deyo", "attack"))).count("%") == 4
