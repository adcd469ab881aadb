"""Choices that the rulebook gives the player, and what stands when none is made."""

import pytest

from pbem.core.errors import OrderError
from pbem.rules.spruance_leader.actions.action import Action
from pbem.rules.spruance_leader.campaign import opening, outfit, targets, transit
from pbem.rules.spruance_leader.encounter import battle, defense, overwatch, sinking
from pbem.rules.spruance_leader.game import GAME
from pbem.rules.spruance_leader.units import Commander, Harm
from tests.spruance_leader.support import (
    FORCE,
    LEYTE,
    RODGERS,
    SCOTT,
    SPRUANCE,
    UNFIT,
    Scripted,
    at_sea,
    fight,
    in_port,
)
from tests.support import start

SHORT = "spruance-leader/north-atlantic-short"


def test_a_fresh_force_can_rest_to_save_its_so(host):
    session = start(host, SHORT)
    session.submit("us", "buy Spruance")
    assert session.match.ledger.waiting == {"us": "mission"}
    session.submit("us", "rest")
    assert (session.match.state.mission, session.match.state.so) == (2, 80 - 17 + 2 * 22)


def test_check_says_that_an_undrawn_target_is_an_example(host):
    session = start(host, SHORT, dice=[3])
    assert "only an example" in session.check("us", "buy Spruance\nsail\nattack best")
    session.submit("us", "buy Spruance\nsail")
    assert "only an example" not in session.check("us", "attack best")
    assert "only an example" in session.check("us", "another\nattack best")


def test_of_two_equal_targets_the_best_is_the_nearer():
    state = at_sea().state
    state.drawn = [14, 13]  # 6 VP each, at 3 areas and at 2
    assert targets.ChooseTarget(state, "us").default() == 13


def test_the_last_commander_sails_again_unless_he_is_unfit():
    t = in_port()
    t.state.commanders["Ewen"], t.state.commander = Commander("Ewen"), "Ewen"
    assert t.set(*FORCE, position=0).call(outfit.assemble).state.commander == "Ewen"
    t.set(*FORCE, position=0).set("Ewen", stress=UNFIT)
    assert t.call(outfit.assemble).state.commander == "Kinsley"


def test_a_first_flagship_is_the_sturdiest_of_the_main_force():
    t = in_port().set(*FORCE, position=0).set(SCOTT, hull=1)
    t.state.flagship = ""
    assert t.call(outfit.assemble).state.flagship == RODGERS


def test_the_form_offers_a_training_focus():
    assert (
        "focus Spruance asuw"
        in opening.Opening(Scripted(options=["training-focus"]).state, "us").template()
    )


def test_a_standard_load_names_each_weapon_of_a_ship_once():
    bought = [(e.unit, e.weapon) for e in in_port().run("outfit", "arm standard").saw("Armed")]
    assert len(bought) == len(set(bought)) > 4


def test_the_event_deck_can_be_kept_by_standing_order():
    t = at_sea()
    assert "events" not in t.run("sailing").asked
    assert t.stands("events keep", transit.Shuffle(t.state, "us")) is False


def test_the_player_says_how_many_tlams_fire():
    t = at_sea(17)
    t.state.loaded = {(SPRUANCE, "TLAM"): 3, (LEYTE, "TLAM"): 2}
    t.rejects("objective", "strike 2 with Spruance", "strike 2 with Spruance", cause="can fire 1")
    assert not t.run("objective", "strike none").rolls()
    t.state.outcome = ""
    assert len(t.run("objective", "strike 1 with Spruance").rolls()) == 1
    t.state.outcome = ""
    assert len(t.run("objective").rolls()) == 4


@pytest.mark.parametrize("plight", [{"stress": UNFIT}, {"damage": (Harm("F", "weapons", False),)}])
def test_a_ship_that_cannot_fire_keeps_its_tlams(plight):
    t = at_sea(17).set(SPRUANCE, **plight)
    t.state.loaded = {(SPRUANCE, "TLAM"): 3}
    assert not t.run("objective").rolls()


def test_a_helicopter_has_only_what_it_took_off_with():
    t = fight("Slava C2 1", "K-454 C1 1")
    t.refuses("launch Skids 3 Mk-46", "lifts 2")
    t.refuses("launch Skids 1 Harpoon", "there are 0 RGM-84")
    t.do("launch Skids 2 Mk-46").refuses("fire AGM-65 with Skids", "load of this sortie")
    t.again().do("land Skids").again().do("launch Skids 1 Mk-46 1 Maverick").do("fly Skids C1")
    assert len(t.do("fire at ship 1 with Skids").rolls()) == 1
    assert (t["Skids"].load, t.state.rounds("Skids", "AGM-65")) == (("Mk-46",), 3)


def test_a_load_left_open_suits_the_enemy():
    assert fight("Slava C4", "K-454 C3").do("launch Skids")["Skids"].load == ("AGM-65",) * 2
    assert fight("K-454 C3").do("launch Skids")["Skids"].load == ("Mk-46",) * 2
    assert fight("Slava C4", "K-454 C3").do("hunt with Skids")["Skids"].load == ("Mk-46",) * 2


def test_a_skill_that_an_owner_marks_expend_works_once_when_asked():
    t = fight("K-454 C4").edit("skills", "Sub Focus", expend=True).set(SCOTT, skill="Sub Focus")
    t.refuses("detect with Scott", "reaches 3")
    t.do("detect with Scott skill").again().refuses("detect with Scott skill", "no skill left")
    t = fight("K-454 C3 1").edit("skills", "Nuke Killer", expend=True)
    assert "Nuke Killer" not in t.set(SCOTT, skill="Nuke Killer").do("fire with Scott").modifiers()
    assert t.again().do("fire with Scott skill").modifiers()["Nuke Killer"] == 2
    t.again().refuses("fire with Scott skill", "no skill left")


@pytest.mark.parametrize(("stress", "way"), [(UNFIT - 4, "skill"), (UNFIT - 3, "")])
def test_damage_becomes_stress_unless_that_makes_the_ship_unfit(stress, way):
    t = fight("Udaloy C4").set(SCOTT, skill="Damage Control", stress=stress)
    question = defense.Absorb(t.state, "us", SCOTT, "weapons", 1)
    assert t.stands("damage skill safe", question) == way
    assert (t.stands("damage skill", question), t.stands("damage commander", question)) == (
        "skill",
        "",
    )


@pytest.mark.parametrize(("stress", "status"), [(UNFIT - 4, "Shaken"), (UNFIT - 3, "Unfit")])
def test_2_2_4_the_offer_of_damage_control_counts_the_counters_own_stress(stress, status):
    t = fight("Udaloy C4").set(SCOTT, skill="Damage Control", stress=stress)
    absorb, _ = defense.Absorb(t.state, "us", SCOTT, "weapons", 1).offers()
    assert absorb.remark == f"2 more stress, which leaves {SCOTT} {status}"


def test_a_standing_overwatch_gives_the_rounds():
    t = fight("Udaloy C4 1")
    question = overwatch.Overwatch(t.state, "us", [Action("fire", SCOTT, "ship 1", "RGM-84", 2)])
    assert [t.stands(f"overwatch {n}", question).rounds for n in ("none", 1, 4)] == [0, 1, 2]


def test_deployment_sets_the_order_within_a_force():
    t = at_sea().run("area", "deploy main Scott Rodgers")
    assert (t[SCOTT].position, t[RODGERS].position) == (3, 4)


def test_a_new_flagship_is_not_protected_while_there_is_another():
    t = fight("Udaloy C4").set(SCOTT, position=6)
    with pytest.raises(OrderError, match="Scott cannot be the flagship"):
        t.call(lambda t: sinking.sink(t, LEYTE), "flag Scott")


def test_a_commander_who_takes_over_in_a_carriers_raid_has_spent_nothing():
    t = fight("Minsk C4").do("move closer")
    t.state.suspended = t.state.turn
    assert t.call(lambda t: sinking.sink(t, LEYTE)).state.suspended.commands == 0


def test_the_draw_of_an_unknown_shows_only_its_front():
    (roll,) = at_sea(15).run("area").rolls("unknown sub counter")
    assert set(roll.faces) == {"NM 0", "NM 1", "NM 2", "NM 1, critical", "NM 2, critical"}


def test_the_offered_orders_do_not_leave_a_fight_that_was_chosen():
    def offered(*enemies):
        return battle.BeginStep(fight(*enemies, encounter=1).state, "us", "slow").template()

    assert "if clear: disengage" in offered("Udaloy C4")
    assert "if clear: disengage" not in offered("Lira C4")
    assert "  try hunt with Skids" in offered("K-454 C4")


def test_sinking_is_one_hull_hit_from_the_end():
    t = fight("Udaloy C4")
    holds = GAME.language.condition("sinking", t.state, "us")
    question = transit.Shuffle(t.state, "us")
    assert [t.set(SCOTT, hull=n) and holds(question) for n in (1, 2)] == [False, True]
