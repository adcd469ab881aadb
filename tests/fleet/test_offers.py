"""What a force is offered: where it can go, what it can attack, and at what odds."""

from random import Random

import pytest
from msgspec.structs import replace

from pbem.core.offers import flattened
from pbem.core.play import choices as survey
from pbem.referee.autoplay import autoplay
from tests.fleet.offering import send_offers
from tests.sixth_fleet.harness import play, position
from tests.support import start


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


def test_a_flight_is_offered_only_hexes_that_it_can_return_from():
    g = play("US 0626 Nimtz A6", "SO 0640 Kirov", counters={"A6": {"move": "5"}})
    assert len(offered(g, "activate A6", "move")) == 6 + 12


def test_a_strike_is_warned_of_the_patrol_that_it_would_meet():
    g = play("US 0626 Nimtz A6", "SO 0632 Minsk* Y36", soviet="cap Y36", book=True)
    [warning] = offered(g, "activate A6", "attack")["bomb Minsk"].warnings
    assert "CAP over 0632 (Y36)" in warning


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
