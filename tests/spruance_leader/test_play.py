"""Whole campaigns, and orders as a player sends them."""

import itertools
import json
import re
from collections import Counter
from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest

from pbem import Host, OrdersRefused, Refused
from pbem.core.events import Rolled
from pbem.core.orders.reader import read_orders
from pbem.referee import components, library
from pbem.referee.autoplay import autoplay
from pbem.rules.spruance_leader.components import box
from pbem.rules.spruance_leader.events.battle import Acted
from pbem.rules.spruance_leader.events.campaign import Deployed
from tests.mail.support import Office, files, prose
from tests.soak.playing import check, options_for, play
from tests.support import ROOT, run, start

SHORT = "spruance-leader/north-atlantic-short"
FORM = "buy Leyte average\nbuy Spruance average\nbuy Scott green\ncommander Kinsley skilled\nsail"
LOAD = "attack 14\narm Leyte Gulf 4 TASM 4 Harpoon\narm Spruance 4 Harpoon\narm Scott 2 Harpoon"
# Target 14; three forces off the route; Udaloy and Tributs; all at range 4; Fighter Cover.
DICE = (3, 1, 1, 1, 1, 1, *(1, 5) * 3, 5, 5, 1)


def engaged(host, *dice):
    session = start(host, SHORT, dice=[*DICE, *dice])
    session.submit("us", FORM)
    session.submit("us", LOAD)
    assert session.match.ledger.waiting == {"us": "actions"}
    return session


def test_there_are_three_campaigns_in_three_lengths():
    lengths = Counter(name.rpartition("-")[2] for name in library.scenario_ids(["spruance-leader"]))
    assert lengths == {"short": 3, "medium": 3, "long": 3}


@pytest.mark.soak
def test_the_built_in_player_needs_few_messages_and_earns_several_grades(host):
    games = [play(host, SHORT, seed) for seed in range(8)]
    assert sum(game.messages for game in games) <= 12 * 4 * len(games)
    assert len({game.match.state.verdict for game in games}) >= 3


@pytest.mark.soak
@pytest.mark.parametrize("campaign", ["north-atlantic", "northwest-pacific", "south-atlantic"])
def test_a_campaign_finishes_and_verifies(host, campaign):
    scenario = f"spruance-leader/{campaign}-short"
    options = options_for(host, scenario, 1)
    check(host, [play(host, scenario, 1, "random", options=options, watch=True)])


def test_autoplay_counts_missions(host):
    start(host, SHORT, "solo")
    tally = json.loads(run(host.home, "autoplay", "solo", "--json").output)
    assert (tally["over"], tally["turns"], tally["refused"]) == (True, 4, 0)


def test_a_campaign_with_no_standing_orders(host):
    assert autoplay(start(host, SHORT), strict=True)[::3] == (True, 0)


@pytest.mark.parametrize(("die", "fired"), [(10, 2), (1, 0)])
def test_fire_only_if_detected(host, die, fired):
    session = engaged(host, die)
    session.submit("us", "detect ship 2 with Spruance\nif detected: fire 2 Harpoons")
    assert sum(session.match.state.fired.values()) == fired


def test_one_message_covers_a_slow_step_and_the_next_fast_one(host):
    session = engaged(host, *[1] * 40)
    session.submit("us", "fast")
    session.submit("us", "slow\n  detect ship 2 with Scott\nfast\n  detect ship 3 with Spruance")
    looks = [e.purpose for e in session.match.events if isinstance(e, Rolled) and e.side == "us"]
    assert [purpose.split()[0] for purpose in looks] == ["Scott", "Spruance"]
    assert (session.match.state.stage, session.match.state.fight.counter) == ("slow", 4)


def test_stop_hands_back_control_in_mid_step(host):
    session = engaged(host, 1, 1)
    session.submit("us", "detect ship 2 with Spruance\nstop if not detected\nfire")
    assert session.match.ledger.waiting == {"us": "action"}
    session.submit("us", "detect ship 2 with Leyte Gulf")
    assert session.match.state.stage == "slow"


def test_orders_left_over_do_not_reach_the_next_encounter(host):
    session = engaged(host, *[1] * 40)
    session.submit("us", "fast\nslow\ndisengage\nfast\n  move away")
    assert not session.match.ledger.plan("us").lines
    assert "unneeded; the encounter was over" in session.papers.report("us")


def test_knowable_errors_refuse_everything_with_rule_and_fix(host):
    session = engaged(host)
    rolls = session.match.ledger.rolls
    with pytest.raises(OrdersRefused) as refusal:
        session.submit("us", "detect ship 2 with Spruance\nfire with Spruance\ndetect with Scott")
    assert [error.line for error in refusal.value.errors] == [2, 3]
    assert "Scott is Slow (rule 4.1.6); order it under `slow`" in str(refusal.value)
    assert session.match.ledger.rolls == rolls
    for text, said in (
        ("detect with Spruanse", "did you mean Spruance"),
        ("if detected fier", "did you mean fire"),
        ("slow", "the Fast step comes next"),
        ("fire 0 Harpoons", "not a number from 1"),
    ):
        with pytest.raises(OrdersRefused, match=said):
            session.submit("us", text)


def test_the_work_on_a_form_grows_only_with_its_length(host):
    session = start(host, SHORT, dice=DICE)
    session.submit("us", FORM)
    with patch.object(Deployed, "apply", autospec=True, side_effect=Deployed.apply) as applied:
        session.submit("us", "attack 14\n" + "form main Scott\n" * 100)
    assert 100 < applied.call_count < 2000


def test_odds_are_exact(host):
    session = engaged(host)
    # Udaloy at range 4: +1 crew, +1 screening, -1 NM on 5/8.
    assert "not detected 3/10 (30%), level 1 3/10 (30%), level 2 2/5 (40%)" in " ".join(
        session.check("us", "detect ship 2 with Spruance").split()
    )
    # One Harpoon on 6/10 at +1 crew, -1 MD, +2 level; Udaloy takes two hits.
    said = session.submit("us", "odds fire 1 Harpoon at ship 2 with Spruance level 2").text
    assert "no hit 3/10 (30%), 1 hit 2/5 (40%), destroyed 3/10 (30%)" in said


def test_nothing_shown_depends_on_a_draw_to_come(tmp_path):
    shown = []
    for seed in (1, 2):
        with Host(tmp_path / str(seed), create=True) as host:
            session = start(host, SHORT, "same", seed)
            shown.append(
                (session.check("us", f"{FORM}\nanother\narm standard"), session.suggest("us"))
            )
            assert "attack 12" not in session.papers.report("us")
    assert shown[0] == shown[1]


def test_no_check_suggestion_or_refusal_in_a_fight_depends_on_the_next_dice(tmp_path):
    orders = "detect ship 2 with Spruance\nfire 2 Harpoons at ship 2 with Leyte"
    shown = []
    for die in (1, 10):
        with Host(tmp_path / str(die), create=True) as host:
            session = engaged(host, die)
            with pytest.raises(OrdersRefused) as refusal:
                session.submit("us", f"{orders}\ndetect with Scott")
            shown.append((str(refusal.value), session.check("us", orders), session.suggest("us")))
            session.submit("us", orders)
            assert bool(session.match.state.fired) == (die == 10)
    assert shown[0] == shown[1]


def test_an_owners_values_are_played(host, tmp_path):
    (tmp_path / "ships.csv").write_text("name;cost;radar\nspruance;5;'3/6\n", "utf-8")
    session = start(host, SHORT, components=tmp_path)
    session.submit("us", "buy Spruance\nsail")
    assert session.match.state.so in (80 - 5 + 22, 80 - 5 + 22 - 4)  # target 15 takes 4
    assert session.match.state.box.ships["Spruance"].radar == (3, 6)


def test_the_export_reads_back_and_a_broken_table_is_refused(host, tmp_path):
    folder = tmp_path / "mine"
    components.export("spruance-leader", folder)
    assert components.load("spruance-leader", folder) == components.shipped("spruance-leader")
    (folder / "targets.csv").write_text("number,units\n14,Slave\n", "utf-8")
    with pytest.raises(Refused, match="no class Slave for target 14"):
        start(host, SHORT, components=folder)


def test_the_player_log_crosses_off_what_is_fired(host):
    session = engaged(host, 10, 1, 1)
    session.submit("us", "detect ship 2 with Spruance\nfire 2 Harpoons with Leyte Gulf")
    row = session.match.game.roster(session.match.state, "us").sections[-1].rows[0]
    assert [(t.boxes, t.spent) for t in row.tracks if t.label == "RGM-84"] == [(4, 2)]
    assert session.papers.roster("us").startswith(b"%PDF")
    assert session.papers.map().startswith(b"\x89PNG")


@pytest.mark.soak
def test_a_campaign_by_mail_with_two_people_in_the_seat(tmp_path):
    office = Office(tmp_path)
    office.start("solo", SHORT, {"us": "ann@example.org,bo@example.org"})
    for who in itertools.cycle(("ann", "bo")):
        if office.game("solo").match.over:
            break
        office.say(who, office.game("solo").suggest("us"))
        assert office.outcome == "accepted"
    assert office.game("solo").verify().ok
    for who in ("ann", "bo"):
        assert "Evaluation:" in prose(office.latest[who])
        assert {name[-4:] for name in files(office.latest[who])} >= {".png", ".pdf"}
    office.host.store.close()


@pytest.mark.soak
def test_any_words_at_any_moment_are_read_or_refused(host):
    rng, language = Random(1), library.game_of("spruance-leader").language
    session = start(host, SHORT, options=["sensor-cards", "training-focus"])
    box = session.match.state.box
    nouns = [*box.ships, *box.helicopters, *box.ordnance, *box.officers, *box.skills, *box.areas]
    nouns += ["ship 1", "sub 1", "air 1", "gun", "C", "D", "C4", "home", "2", "none", "level"] * 6
    accepted = 0
    while not session.match.over:
        own = [unit.name for unit in session.match.state.everyone()]
        for verb in rng.sample(list(language.verbs), 20):
            keywords = re.findall(r"[a-z][a-z-]*", " ".join(language.verbs[verb].forms))
            words = [
                rng.choice(rng.choice((nouns, own or nouns, keywords)))
                for _ in range(rng.randrange(4))
            ]
            lead = rng.choice(("", "", "", "odds ", "raid ", "if held: ", "if within 2 sub 1: "))
            with suppress(OrdersRefused):
                accepted += bool(session.check("us", f"{lead}{verb} {' '.join(words)}"))
        session.submit("us", session.suggest("us"))
    assert accepted > 20


@pytest.mark.soak
def test_every_moment_of_a_campaign_can_be_shown(host):
    match = play(host, SHORT, 3, "random", options=["sensor-cards"]).match
    state = match.game.start(match.created)
    for event in match.events:
        event.apply(state)
        names = {row.name for part in match.game.roster(state, "us").sections for row in part.rows}
        assert names >= {ship.name for ship in state.group()}
        assert len(match.game.position(state).units) == len(state.ships) + len(state.helicopters)
        assert match.game.board(state, []).panels


def test_the_manuals_orders_are_accepted(host):
    page = (ROOT / "docs" / "spruance-leader.md").read_text("utf-8")
    _, talk, opening, mission, encounter = re.findall(r"(?:^    .+\n)+", page, re.M)
    session = start(host, SHORT, dice=[2])  # target 13
    assert not read_orders(talk, session.match.game.language, session.match.state, "us", 1).errors
    session.submit("us", opening)
    assert "sails from UK" in session.check("us", mission)
    assert not read_orders(
        encounter, session.match.game.language, session.match.state, "us", 1
    ).errors


@pytest.mark.parametrize("table", [False, True])
def test_a_stricter_check_refuses_new_games_and_leaves_stored_ones_alone(host, monkeypatch, table):
    def new(name):
        return host.new(name, "spruance-leader/north-atlantic-short", {"us": "a@b.c"}, table=table)

    def stricter(box):
        raise Refused("too few cards")

    new("old").submit("us", "add Spruance" if table else "buy Spruance")
    before = Host(host.home).open("old").papers.status()
    monkeypatch.setattr(box.Box, "check", stricter)
    box.box_of.cache_clear()
    with pytest.raises(Refused, match="too few cards"):
        new("late")
    assert Host(host.home).open("old").papers.status() == before
    assert "DD-963" in str(before)


def scripted(host, seed, dice):
    return host.new(
        "G", "spruance-leader/north-atlantic-short", {"us": "a@b.c"}, seed=seed, dice=dice
    )


@pytest.mark.parametrize("late", ["attack best", "another"])
def test_a_late_target_order_lapses_with_its_mission(host, late):
    game = scripted(host, 2, [8, 7, 7, 7])  # the first card is red
    game.submit("us", "buy Leyte Gulf; buy Spruance; commander Kinsley; sail")
    game.submit("us", f"{late}; arm standard")
    game.submit("us", "fast; slow; disengage")
    assert not game.match.ledger.plan("us").lines


def test_orders_for_the_next_mission_outlast_this_one(host):
    game = scripted(host, 2, [8, 7, 7, 7])
    game.submit("us", "buy Leyte Gulf; buy Spruance; commander Kinsley; sail; arm standard")
    game.submit("us", "fast; slow; disengage; sail; attack best")
    assert (game.match.turn, game.match.ledger.waiting) == (2, {"us": "outfit"})


def test_a_line_that_ran_gets_no_warning(host):
    reply = scripted(host, 1, [3]).submit("us", "buy Spruance; commander Kinsley; sail; attack 14")
    assert reply.text == ""


def test_check_warns_that_disengaging_loses_the_mission(host):
    game = scripted(host, 2, [8, 7, 7, 7])
    game.submit("us", "buy Leyte Gulf; buy Spruance; commander Kinsley; sail; arm standard")
    assert "warning: disengaging loses the mission" in game.check("us", "fast; slow; disengage")


def test_the_story_tells_a_launch_from_a_shot(host):
    papers = start(host, "spruance-leader/north-atlantic-short").papers
    for line, told in [("2 Mk-46 with Skids", "Skids, carrying 2 Mk-46"), ("with Skids", "Skids")]:
        acted = Acted(f"launch {line}", ("Spruance",), flying=("Skids",))
        assert papers.narrator.say(acted) == f"Action: launch {told}."
