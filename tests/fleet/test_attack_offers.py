"""Which attacks are offered, and in what order."""

import pytest

from pbem.core.errors import OrderError
from pbem.core.hexes import distance
from pbem.core.offers import Use
from pbem.core.views import Odds
from pbem.rules.fleet.combat.attacks import best_first
from pbem.rules.fleet.combat.offers import gain
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.action.segments import Act
from tests.sixth_fleet.harness import position
from tests.third_fleet.bench import World


def attacks(force, *hexes, **setting):
    state = position(*hexes, **setting).state
    offers = Act(state, "us", Force.alone(state, state.living(force.split()))).offers()
    return {offer.lines[-1]: offer for offer in offers if offer.kind == "attack"}


def test_a_sinking_earns_the_whole_stake():
    assert gain([Odds("Kirov with 8", (("sunk", 1, 2),))], {"Kirov": 6}) == 3


def test_every_stack_in_range_is_offered_and_at_most_two_bases_beside_them():
    stacks = ("SO 0532 Kirov*", "SO 0533 Slava*", "SO 0631 Minsk*")
    found = attacks("A6", "US 0626 Nimtz A6", *stacks, "SO 0431 T22", result=9)
    assert {"bomb Kirov", "bomb Slava", "bomb Minsk", "bomb Benghazi"} <= found.keys()


def test_a_base_is_offered_after_any_number_of_stacks_and_stacks_after_two_bases():
    bases = ("SO 0431 T22 T22 T22", "SO 1218 T26 T26 T26")
    found = attacks("B-52", "US 1726 B-52", *bases, "SO 1725 Murom*", result=9)
    assert {"bomb Benghazi", "bomb Annaba", "bomb Murom"} <= found.keys()


def test_a_hopeless_attack_on_a_base_is_not_offered():
    assert attacks("Deyo", "US 0531 Deyo", "SO 0431 T22", result=0) == {}


def test_10_3_torpedoes_are_never_offered_to_three_targets():
    found = attacks("Drum", "US 0626 Drum", "SO 0627 Kirov* Slava* Minsk*", result=9)
    assert max(line.count("%") for line in found if line.startswith("torpedo")) == 2


@pytest.mark.parametrize(("force", "uses"), [("Deyo", (Use("attack on Rzhev"),)), ("Drum", ())])
def test_10_6_ships_are_offered_one_attack_on_a_submarine_between_them(force, uses):
    found = attacks(force, f"US 0626 {force}", "SO 0627 Rzhev*", result=9)
    assert found["asw Rzhev"].uses == uses


def test_a_ship_is_offered_the_move_that_brings_it_next_to_a_submarine():
    offer = attacks("Deyo", "US 0626 Deyo", "SO 0630 Rzhev*", result=9)["asw Rzhev"]
    assert offer.lines[0] == "move to 0629"


def test_a_ship_is_offered_no_move_to_a_hex_with_no_clear_shot():
    w = World("1008 Tdale; 1012 Gremy*", terrain={1011: "land"}).put(moving="surface")
    w.do("activate Tdale / halt")
    [question] = [each for each in w.asked if each.kind == "act"]
    [offer] = [offer for offer in question.offers() if offer.kind == "attack"]
    assert offer.path[-1] != 1010


@pytest.mark.parametrize(("points", "best"), [(1, "Lisa"), (200, "Kirov")])
def test_10_4_the_usual_target_is_the_best_that_the_points_could_harm(points, best):
    g = position("SO 0627 Kirov Lisa", book=True, counters={"Kirov": {"defense": 11}})
    stakes = {"Kirov": 9, "Lisa": 1}
    ranked = best_first(g.state, [g["Kirov"], g["Lisa"]], points, lambda unit: stakes[unit.id])
    assert ranked[0] == best


@pytest.mark.parametrize(("firer", "target"), [(1010, 1012), (1012, 1010)])
def test_10_4_the_nearest_clear_shot_is_no_further_from_the_target(firer, target):
    w = World(f"{firer} Prctn; {target} Gremy*", terrain={1011: "land"})
    with pytest.raises(OrderError, match="is the nearest hex") as refusal:
        w.do("activate Prctn / ssm Gremy")
    assert distance(int(refusal.value.fix.split()[0]), target) == 2
