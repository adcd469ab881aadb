"""What each question offers, and the odds that go with it."""

import re
from fractions import Fraction
from random import Random

import pytest

from pbem.core.odds import chances
from pbem.core.offers import flattened
from pbem.core.play.choices import choices
from pbem.core.step import Cell, Step
from pbem.core.words import Words
from pbem.rules.spruance_leader.actions import options, procedures
from pbem.rules.spruance_leader.campaign.opening import Opening
from pbem.rules.spruance_leader.campaign.outfit import Outfit
from pbem.rules.spruance_leader.campaign.targets import ChooseTarget, Mission
from pbem.rules.spruance_leader.encounter import aftermath, battle, defense, setup, sinking
from pbem.rules.spruance_leader.game import GAME
from pbem.rules.spruance_leader.players import tactics
from pbem.rules.spruance_leader.state import Fight
from pbem.rules.spruance_leader.units import Squadron
from tests.spruance_leader.support import (
    FORCE,
    LEYTE,
    RODGERS,
    SCOTT,
    SPRUANCE,
    UNFIT,
    Scripted,
    fight,
    in_port,
)
from tests.support import start

CAMPAIGN = "spruance-leader/north-atlantic-short"


def table(odds):
    return {outcome: Fraction(ways, of) for outcome, ways, of in odds.chances}


def offered(question):
    return {offer.text: offer for offer in question.offers()}


class Sampler(Step):
    """Plays at random among the offers, and reads every one of them back as an answer."""

    def __init__(self, seed, options):
        super().__init__(GAME, Scripted(options=options).state)
        self.rng, self.kinds = Random(seed), set()
        self.state.so += 60

    def die(self, sides, lowest):
        return 1, lowest + self.rng.randrange(sides), False

    def answers(self, questions):
        (question,) = questions
        self.kinds.add(question.kind)
        offers = [*question.offers(), *question.moves()]
        answers = [GAME.language.answer(question, offer.lines) for offer in offers]
        assert [a for a, o in zip(answers, offers, strict=True) if o.default] == [
            question.default()
        ]
        if question.kind in ("mission", "actions") or self.rng.random() < 0.3:
            return [question.default()]
        if question.kind in ("opening", "outfit"):
            answer = question.default()
            more = [*question.offers_after(answer)]
            for offer in more:
                question.take(GAME.language.parse(offer.text, self.state, "us"), answer)
            order = GAME.language.parse(self.rng.choice(more).text, self.state, "us")
            return [question.take(order, answer)]
        return [self.rng.choice(answers)]


def test_every_offer_reads_back_as_a_legal_answer_and_one_is_the_default():
    game = Sampler(3, ("sensor-cards", "training-focus"))
    while game.state.mission < 3:
        GAME.step(game)
    assert game.kinds >= {"opening", "mission", "target", "outfit", "deploy", "actions", "action"}


def test_the_odds_of_each_offer_are_those_of_rolling_it_every_way():
    t = fight("Udaloy C3 1", "B-401 C2 1").set(SCOTT, skill="Alert").set("Skids", cell="C2")
    tried = set()
    for action in options.options(t.state):
        if action.verb not in ("fire", "detect") or action.rounds > 2:
            continue
        if (key := (action.verb, action.weapon, action.tags, bool(action.partner))) in tried:
            continue
        tried.add(key)

        def outcome(step, action=action):
            step.state.change(action.target, level=1)
            texts, plain = [], step.roll

            def roll(purpose, side, rule, read, **more):
                cell = plain(purpose, side, rule, lambda n: Cell(read(n), ""), **more)
                texts.append(cell.text)
                return cell.value

            step.roll = roll
            procedures.carry_out(step, action)
            if action.verb == "detect":
                return texts[0]
            enemy = step.state.enemies[action.target]
            return "destroyed" if enemy.gone else ("no hit", "1 hit")[enemy.hits]

        assert table(options.offer(t.state, action).odds[0]) == chances(t, outcome), action
    assert len(tried) >= 8


def test_6_2_2_the_example_of_detection_has_the_books_odds():
    """Leyte Gulf's 4/6/9 against Admiral Tributs at range 5, with modifiers that total 0."""
    t = fight("Admiral Tributs C5")
    offer = offered(battle.Act(t.state, "us"))[f"detect ship 1 with {LEYTE}"]
    tenths = {outcome: chance * 10 for outcome, chance in table(offer.odds[0]).items()}
    assert tenths == {"not detected": 3, "level 1": 2, "level 2": 3, "level 3": 2}


def test_4_1_10_a_nixie_leaves_four_torpedoes_in_ten():
    t = fight("B-401 C1")
    t.state.loaded[SCOTT, "Nixie"] = 1
    question = defense.Defend(t.state, "us", SCOTT, "torpedo", "sub 1", defense.Threat((-20,), ()))
    hit = {text: table(offer.odds[0])["1 hit"] for text, offer in offered(question).items()}
    assert hit == {"defend nixie": Fraction(4, 10), "defend none": 1}


def test_a_slow_ship_is_offered_only_extra_actions_in_the_fast_step():
    t = fight("Udaloy C3 1", step="fast")
    own = [text for text, o in offered(battle.Act(t.state, "us")).items() if o.units == (SCOTT,)]
    assert any(text.startswith("fire") for text in own)
    assert all("extra" in text for text in own)


def test_leaving_or_pushing_off_a_target_comes_with_a_warning():
    t = fight("Udaloy C6")
    t.state.fight = Fight(0, 8, counter=4, played=1)
    leave = offered(battle.BeginStep(t.state, "us", "fast"))["disengage"]
    assert leave.warnings == ("the mission fails: ship 1 (Udaloy) must be sunk",)
    assert "the mission fails" in offered(battle.Act(t.state, "us"))["move away"].warnings[0]


def test_arming_and_choosing_to_fight_come_with_odds():
    arm = offered(Outfit(in_port(14).state, "us"))[f"arm {LEYTE} 2 RGM-84"]
    assert [odds.subject for odds in arm.odds] == ["Slava at range 4", "Udaloy at range 4"]
    assert arm.remark.startswith("2 SO")
    t = fight("Udaloy C3", encounter=1).set("ship 1", cell="")
    odds = offered(setup.Decline(t.state, "us", t.box.encounters[1]))["fight"].odds
    assert [each.subject for each in odds] == [f"ship 1 (Udaloy) at range {n}" for n in range(1, 7)]


@pytest.mark.parametrize("make", [Scripted, in_port])
def test_odds_can_be_asked_in_port_against_a_class(make):
    """As in the example of 6.2.2, but for a Newbie or an Average crew."""
    t = make()
    (odds,) = GAME.odds(Words("fire 1 Harpoon at Slava with Spruance range 3 level 2"), t, "us")
    assert odds.subject.endswith("at range 3")
    assert sum(table(odds).values()) == 1
    assert len(GAME.odds(Words("fire 2 Harpoons at Slava with Spruance"), t, "us")) == 4


def test_a_form_that_is_begun_offers_what_its_lines_allow(host):
    match = start(host, CAMPAIGN).match
    before, after = (
        [text for text, _ in flattened(choices(match, "us", given)[0].offers)]
        for given in ("", "buy Spruance")
    )
    assert "buy Spruance" in before
    assert "skill Alert Spruance" in after
    assert "buy Spruance" not in after


def test_the_built_in_player_takes_the_better_shot_and_says_why():
    t = fight("Udaloy C4 1", "Slava C2 3")
    t.set("ship 2", hits=t.box.enemies["Slava"].damage - 1)
    lines = list(tactics.orders(t.state, "slow"))
    shot = next(line for line in lines if line.startswith("try fire") and SCOTT in line)
    assert "at ship 2" in shot
    assert re.fullmatch(r"# no hit \d+%, destroyed \d+%", lines[lines.index(shot) - 1])
    assert "extra shot" in lines[lines.index("try fire needed extra") - 1]


def test_the_built_in_player_gives_up_only_when_its_ordnance_cannot_win():
    t = fight("Slava C4", "Udaloy C4")
    assert not tactics.hopeless(t.state)
    t.state.loaded.clear()
    assert tactics.hopeless(t.state)


def test_a_land_target_is_not_the_best_without_a_ship_that_carries_tlams():
    t = in_port().edit("targets", 17, vp=20)
    t.state.drawn = [17, 29]
    assert ChooseTarget(t.state, "us").default() == 17
    t.set(*(name for name in FORCE if "TLAM" in t.box.carries(name)), gone="sunk")
    assert ChooseTarget(t.state, "us").default() == 29


def test_a_standard_load_has_the_tlams_for_a_likely_success():
    """Four hits on 5/10: the chance is 79% with seven rounds and 88% with eight."""
    t = in_port(17).run("outfit", "arm standard")
    assert sum(t.state.rounds(name, "TLAM") for name in FORCE) == 8


def listed(state):
    return {each.title: str(each.rows) for each in GAME.position(state).listings}


def test_a_fight_lists_the_numbers_of_both_sides():
    t = fight("Udaloy C3")
    t.state.squadrons["air 1"] = Squadron("air 1", "Backfire", "C4")
    shown = listed(t.state)
    assert "Harpoon, hits ship on 6/10, range 1-4" in shown["Your weapons"]
    assert "salvo 1 or 2 on 8+, CC +0, movement +0" in shown["Tactical display"]
    assert "MD 1, attacks on 7+ [6] with 3 at 5/7" in shown["Tactical display"]  # section 7


def test_what_is_for_sale_is_listed_with_its_card():
    shown = listed(Scripted().state)
    assert "NM 1, TD 0, MD 2, Okay to 5, Shaken to 10" in shown["For sale"]
    assert "mad 7/10, dip 4/7" in shown["For sale"]
    assert "+4 to one detection" in shown["Skills"]
    assert "sub-detection +2" in shown["Commanders to choose"]


def test_status_gives_the_xp_of_ships_and_commanders(host):
    game = start(host, CAMPAIGN)
    game.submit("us", "buy Truett green; commander Kinsley average")
    (truett,), (kinsley,) = game.papers.status()["units"], game.papers.status()["leaders"]
    assert (truett["xp"], truett["xp_needed"], kinsley["xp"]) == (0, 2, 0)  # 2.2.5's example
    assert "XP 0 of 2" in game.papers.status_text()


def used(offer):
    """What an offer spends, as against what it only needs."""
    return {use.what: use.amount for use in offer.uses if use.amount}


def test_6_2_2_an_action_is_offered_with_what_it_spends():
    t = fight("K-454 C2 1").lead("Kinsley").set(SCOTT, skill="Alert").set("Skids", cell="C2")
    offers = offered(battle.Act(t.do("detect with Leyte").do("detect with Spruance").state, "us"))
    own, commands = "action of Scott", "commander's actions"
    expected = {
        "fire 2 ASROC at sub 1 with Scott": {own: 1, "ASROC of Scott": 2},
        "detect sub 1 with Scott skill": {own: 1, "skill of Scott": 1},
        "detect sub 1 with Scott bonus": {own: 1, commands: 1},
        "detect sub 1 with Spruance extra": {"extra action": 1, commands: 1},
        "detect sub 1 with Leyte Gulf extra": {"extra action of the flagship": 1, commands: 1},
        "buoy with Skids": {"actions of Skids": 1},
        "fly Skids to C1 TF": {"actions of Skids": 4},
        "redeploy main Spruance": {options.TURN: 1, commands: 1},
        "move left": {commands: 1},
    }
    assert {line: used(offers[line]) for line in expected} == expected
    assert offers["detect sub 1 with Scott bonus"].remark == "range 2, takes 1 of Kinsley's actions"
    assert [line for line, offer in offers.items() if offer.warnings] == [
        line for line in offers if "active" in line
    ]
    assert "detect sub 1 with Scott active" in offers


def test_6_2_2_a_launch_is_offered_with_its_load_and_a_hunt_with_its_submarine():
    offers = offered(battle.Act(fight("K-454 C2", "Lira C6", encounter=1).state, "us"))
    assert offers["launch Skids with 2 Mk-46"].remark == "takes Scott's action"
    assert [line for line in offers if line.startswith("hunt")] == ["hunt sub 1 with Skids"]
    assert offers["move away"].warnings == ("ship 1 (Lira) leaves the display",)


def test_4_1_a_purchase_is_offered_with_what_it_spends():
    t = in_port().lead("Ewen").lead("Okafor").set(SCOTT, skill="Brave")
    offers = offered(Outfit(t.state, "us"))
    expected = {
        "arm Scott 2 RGM-84": {"SO": 2},  # though Okafor would pay
        "arm Skids 2 Mk-46": {"SO": 1},
        "buy Truett": {"SO": 11, "new ship": 1, "main": 1},
        "buy Dunker": {"SO": 7, "deck of Spruance": 1, "Dunker": 1},
        "skill Alert Spruance": {"SO": 3, "skill of Spruance": 1},
        "form port Scott": {"form of Scott": 1, "Scott at sea": 1, "ships to spare": 1},
        "form protected Scott": {"form of Scott": 1, "protected": 1, "ships to spare": 1},
        "flagship Scott": {"form of Scott": 1, "flagship": 1},
        "commander Ewen": {"commander": 1},
    }
    assert {line: used(offers[line]) for line in expected} == expected
    assert [use.what for use in offers["arm Skids 2 Mk-46"].uses] == ["SO", "Scott at sea"]
    assert (offers["buy Dunker"].remark, offers["commander Ewen"].remark) == (
        "7 SO, SH-3",
        "Defensive",
    )
    assert offers["buy Truett"].uses[-1].stock == 1
    assert not {"commander Okafor", "flagship Leyte Gulf", "form main Scott"} & offers.keys()


def test_4_1_the_formation_and_the_flagship_have_headings_of_their_own():
    offers = offered(Outfit(in_port().state, "us"))
    assert offers["form main Spruance"].topic == "Change the formation"
    assert offers["flagship Spruance"].topic == "Change the flagship"


def test_2_2_3_the_opening_offers_two_commanders():
    offer = offered(Opening(Scripted().state, "us"))["commander Ewen"]
    assert {("SO", 80), ("commanders", 2)} <= {(use.what, use.stock) for use in offer.uses}


def test_4_1_2_tlams_are_offered_with_the_odds_of_all_that_are_aboard():
    t = in_port(17)
    t.state.loaded = {(SPRUANCE, "TLAM"): 1}
    (odds,) = offered(Outfit(t.state, "us"))[f"arm {LEYTE} 2 TLAM"].odds
    assert table(odds)["no hit"] == Fraction(4, 10) ** 3


def test_4_1_the_form_begins_with_the_force_as_it_stands():
    t = in_port()
    assert Outfit(t.state, "us").template()[:3] == [
        "commander Kinsley",
        "form screen Leyte Gulf Spruance main John Rodgers Scott",
        "flagship Leyte Gulf",
    ]
    t.set(*FORCE, position=0, stress=UNFIT).state.flagship = ""
    assert Outfit(t.state, "us").template()[:2] == ["commander Kinsley", "r&r"]
    assert Outfit(t.set("Kinsley", stress=UNFIT).state, "us").template()[0] == "r&r"
    assert offered(Mission(t.state, "us"))["sail"].warnings


@pytest.mark.parametrize(
    ("drawn", "prompt"),
    [
        ([14], "Attack target 14, or draw `another` card."),
        ([29, 14], "Attack target 29 or 14, or draw `another` card for 3 SO."),
        ([14, 23], "Attack target 23."),
    ],
)
def test_4_1_2_the_choice_of_target_says_what_can_be_drawn(drawn, prompt):
    state = in_port().state
    state.drawn = drawn
    question, more = ChooseTarget(state, "us"), "another" in prompt
    assert (question.prompt(), "# or: another" in question.template()) == (prompt, more)
    assert (question.idle(), next(question.offers()).default) == (not more, True)


def test_6_2_4_5_each_ship_that_can_rescue_is_offered_with_its_ordnance():
    t = fight("Udaloy C4").set(RODGERS, SCOTT, position=0)
    t.state.loaded = {(LEYTE, "SM-2"): 2}
    offers = offered(sinking.Rescue(t.state, "us", SCOTT))
    assert {line: offer.remark for line, offer in offers.items()} == {
        "rescue with Leyte Gulf": "she has 2 SM-2",
        "rescue with Spruance": "she has no ordnance",
        "rescue none": "every ship takes 2 stress",
    }


def test_6_2_2_each_bonus_xp_is_offered_as_one_of_those_there_are():
    _, *ships = aftermath.Award(fight("Udaloy C4").state, "us", 2).offers()
    assert {(o.again, *o.uses[0][1:3]) for o in ships} == {(True, 1, 2)}


def test_a_standard_load_is_not_offered_twice():
    question = Outfit(in_port().state, "us")
    assert "arm standard" in offered(question)
    armed = GAME.language.answer(question, ["arm standard"])
    assert "arm standard" not in [offer.text for offer in question.offers_after(armed)]


def test_2_2_5_a_swap_is_offered_unless_a_newbie_would_go_down():
    question = Opening(Scripted().state, "us")
    bought = GAME.language.answer(question, [f"buy {SCOTT} Newbie", f"buy {SPRUANCE}"])
    swaps = [o.text for o in question.offers_after(bought) if o.text.startswith("swap")]
    assert swaps == [f"swap {SPRUANCE} {SCOTT}"]


def test_an_offer_that_awaits_a_purchase_is_accepted_below_it():
    question = Opening(Scripted(options=["training-focus"]).state, "us")
    givers = {
        use.what: o.text
        for o in question.offers()
        for use in o.uses
        if use.amount < 0 and not o.topic
    }
    by_verb = {offer.text.split()[0]: offer for offer in question.dependent_offers()}
    assert set(by_verb) == {"buy", "focus", "promote", "skill", "swap"}
    for offer in by_verb.values():
        above = [givers[use.what] for use in offer.uses if use.stock < 0]
        assert len(GAME.language.answer(question, [*above, offer.text])) == len(above) + 1


def fits_after(first, second):
    """As the board file reckons it."""
    spent = used(first)
    return all(use.amount <= use.stock - spent.get(use.what, 0) for use in second.uses)


@pytest.mark.parametrize(
    ("step", "first", "second", "fits"),
    [
        ("slow", "detect sub 1 with Scott", "hunt sub 1 with Skids", False),  # She must launch it.
        ("slow", "detect sub 1 with Spruance", "hunt sub 1 with Skids", True),
        ("fast", "detect sub 1 with Leyte Gulf", "redeploy main Spruance", False),
        ("fast", "redeploy main Spruance", "detect sub 1 with Leyte Gulf", True),
        ("fast", "redeploy main Spruance", "detect sub 1 with Spruance", False),  # She is Slow now.
    ],
)
def test_6_2_2_what_an_action_uses_strikes_out_those_that_clash(step, first, second, fits):
    offers = offered(battle.Act(fight("K-454 C2 1", step=step).lead("Kinsley").state, "us"))
    assert fits_after(offers[first], offers[second]) == fits
