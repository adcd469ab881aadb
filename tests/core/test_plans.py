"""Orders ahead, sealed orders and standing orders, in scenario 3 unless said.

Initiative dice: even is the US.
"""

import re
from fractions import Fraction
from random import Random

import pytest

from pbem import Host, OrdersRefused, Refused
from pbem.core import events as e
from pbem.rules.fleet.events import Remarked
from tests.soak.playing import play
from tests.soak.test_soak import MELEE
from tests.support import start


def hex_of(game, name):
    return next(unit["hex"] for unit in game.papers.status()["units"] if unit["name"] == name)


def waiting(game):
    return game.match.ledger.waiting


def notes(game, side):
    return [(note.fate, note.text) for note in game.match.ledger.plan(side).notes]


def opened(host, dice, us="pass", soviet="pass", **more):
    game = start(host, dice=dice, **more)
    game.submit("us", us)
    game.submit("soviet", soviet)
    return game


def test_a_segment_sent_with_the_missions_runs_when_its_time_comes(host):
    game = opened(host, [2, 2], "pass\nsegment surface\nactivate Deyo\nmove to 0339")
    assert hex_of(game, "Deyo") == "0339"
    assert waiting(game) == {"soviet": "segment"}


@pytest.mark.parametrize(("die", "hex"), [(2, "0339"), (1, "0240")])
def test_if_and_else_follow_the_initiative(host, die, hex):
    us = "pass\nsegment surface\nactivate Deyo\nif first: move to 0339\nelse move to 0240"
    assert hex_of(opened(host, [die, 2], us, "pass\nsegment air"), "Deyo") == hex


def test_a_condition_is_not_tested_before_its_line_falls_due(host):
    us = """pass
        segment air
        if not first
          segment surface
          activate Deyo
          move to 0339
        endif"""
    game = opened(host, [2, 1, 1], us, "pass\nsegment air\nsegment surface")
    assert hex_of(game, "Deyo") == "0339"


@pytest.mark.parametrize(("soviet", "hex"), [("", "0339"), ("activate PCS2\nmove to 0940", "0239")])
def test_quiet_holds_until_the_enemy_activates_something(host, soviet, hex):
    us = "pass\nif quiet\nsegment surface\nactivate Deyo\nmove to 0339\nendif"
    assert hex_of(opened(host, [1, 2], us, f"pass\nsegment surface\n{soviet}"), "Deyo") == hex


def test_a_line_that_own_dice_made_impossible_is_skipped_and_the_rest_go_on(host):
    us = """mission P3 recon EM
        segment surface
        activate Deyo
          move to 0639
        activate Halsy
          move to 0639
        next turn
        segment surface
        activate Deyo
          move to 0840
          ssm PCS2
        activate Halsy
          move to 0740
          ssm PCS2
        activate Stark
          move to 1236"""
    game = opened(host, [2, 2, 2, 1, 6, 2], us, "pass\nsegment air\nsegment surface")
    assert hex_of(game, "PCS2") is None
    assert ("skipped", "ssm PCS2") in notes(game, "us")
    assert hex_of(game, "Stark") == "1236"


def test_stop_keeps_the_segment_open_and_done_ends_it(host):
    game = opened(host, [2, 2], "pass\nsegment surface\nactivate Deyo\nmove to 0339\nhalt\nstop")
    assert waiting(game) == {"us": "activate"}
    game.submit("us", "standing cap never\npress thinking")
    assert waiting(game) == {"us": "activate"}
    game.submit("us", "done")
    assert waiting(game) == {"soviet": "segment"}


def test_a_routine_order_repeats_until_withdrawn(host):
    game = start(host)
    game.submit("us", "repeat mission P3 recon CM")
    while game.match.turn < 4:
        game.submit(next(iter(waiting(game))), "pass")
    assert waiting(game) == {"soviet": "mission"}
    assert "repeat mission P3 recon CM" in game.submit("us", "pending").text
    game.submit("us", "withdraw mission")
    assert set(waiting(game)) == {"us", "soviet"}


def test_sealed_orders_are_replaced_as_a_whole_until_the_reveal(host):
    game = start(host, dice=[2])
    game.submit("us", "mission P3 recon CM\nsegment surface\nactivate Deyo\nmove to 0339")
    game.submit("us", "mission P3 recon EM")
    game.submit("soviet", "pass")
    assert game.match.state.missions["P3"].zone == "EM"
    assert hex_of(game, "Deyo") == "0239"


def test_replacing_sealed_orders_does_not_change_the_word(host):
    game = start(host)
    game.submit("us", "pass", message_id="<first@example.org>")
    game.submit("us", "mission P3 recon EM", message_id="<second@example.org>")
    assert game.match.ledger.words["us"] == "<first@example.org>"


def test_pass_is_refused_when_nothing_is_owed(host):
    game = opened(host, [2])
    with pytest.raises(OrdersRefused, match="you owe nothing"):
        game.submit("soviet", "pass")


def test_an_answer_to_a_question_that_nobody_asked_is_refused(host):
    with pytest.raises(OrdersRefused, match=r"line 2.*use `standing`"):
        start(host, "sixth-fleet/4").submit("us", "pass\nengage")


def test_a_refused_set_changes_nothing_and_rolls_nothing(host):
    game = opened(host, [2])
    before = game.papers.status()
    with pytest.raises(OrdersRefused) as refusal:
        game.submit(
            "us",
            "press hello\nsegment surface\nactivate Deyo\nmove to 0339\n"
            "activate Stark\nmove to 0239\nfrobnicate",
        )
    assert [(error.line, error.kind) for error in refusal.value.errors] == [
        (6, "illegal"),
        (7, "unreadable"),
    ]
    assert host.open(game.name).papers.status() == before


def test_a_shared_name_in_several_places_is_ambiguous(host):
    with pytest.raises(OrdersRefused, match="ambiguous: P3 could be P3-1"):
        start(host, "sixth-fleet/1").submit("us", "mission P3 recon WM")


@pytest.mark.parametrize(
    "text",
    [
        "MISSION p3, Recon: cm.",
        "\ufefforders\r\n\r\n  mission\tP-3\u00a0reconnaissance Central Med # x\r\nEnd\r\nsig",
        "Dear referee,\nOrders:\nmission P\u20113 from Maddalena recon in CM\nend",
    ],
)
def test_orders_read_the_same_however_they_are_typed(host, text):
    assert opened(host, [2], text).match.state.missions["P3"][:2] == ("reconnaissance", "CM")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("orders\npass", "close it with a line `end`"),
        ("if first\npass", "never closed"),
        ("if first\npass\nend\npass", "close an `if` with `endif`"),
        ("> pass", "quoted text"),
        ("# nothing", "there are no orders"),
        ("pass\n" * 2003, "the limit is 2,000"),
        ("press " + "x" * 2000, "longer than the limit"),
        ("if first\n" * 11, "nested deeper"),
    ],
)
def test_a_malformed_set_is_refused_with_its_cause(host, text, cause):
    with pytest.raises(Refused, match=cause):
        start(host).submit("us", text)


def test_sealed_orders_leave_no_trace_for_the_other_side(tmp_path):
    def view(home, secret):
        with Host(home, create=True) as host:
            game = start(host, "sixth-fleet/4", "same")
            game.submit("us", secret)
            probe = "mission T16 recon EM\nsegment surface\nactivate 0431\nmove to 0435\nssm Kendy"
            with pytest.raises(OrdersRefused) as refusal:
                game.submit("soviet", f"{probe}\nactivate 0938\nmove to 0239")
            game.submit("soviet", "press hello")
            return [
                game.papers.report("soviet"),
                game.papers.status("soviet"),
                game.papers.status_text(),
                game.check("soviet", probe),
                game.suggest("soviet"),
                str(refusal.value),
                game.papers.roster("us"),
                game.papers.map(),
            ]

    rich = "mission P3 recon CM\ncap F14 F14 E2\nstanding restack order Towrs\nsegment air"
    hashes = re.compile(r"[A-Za-z0-9_+/=:.-]{32,}")
    for one, other in zip(view(tmp_path / "a", "pass"), view(tmp_path / "b", rich), strict=True):
        assert one == other or hashes.sub("", one) == hashes.sub("", other)


def test_the_report_says_which_standing_order_acted_and_only_to_its_owner(host):
    us = "pass\nstanding restack order Towrs"
    soviet = "mission T16 recon EM\nsegment surface\nactivate 0431\nmove to 0435\nssm Kendy"
    game = opened(host, [1, 1, 1], us, soviet, scenario="sixth-fleet/4")
    assert "Standing order `restack order Towrs` acted. SSM on 0239" in game.papers.report("us")
    assert "from the top: Towrs" in game.papers.report("soviet")
    assert "order Towrs" not in game.papers.report("soviet") + game.papers.log("soviet")


def test_targets_stay_secret_until_the_defender_has_restacked(host):
    soviet = "mission T16 recon EM\nsegment surface\nactivate 0431\nmove to 0435\nssm Towrs"
    game = opened(host, [1, 1, 1], "pass\nstanding restack ask", soviet, scenario="sixth-fleet/4")
    assert waiting(game) == {"us": "restack"}
    assert "Towrs" not in game.papers.log("us").partition("answers segment")[2]
    game.submit("us", "pass")
    assert "Targets: Towrs 46" in game.papers.log("us")


def test_printed_odds_equal_the_outcomes_of_real_games_over_every_fall_of_the_dice(host):
    orders = (
        "mission P3 recon CM\ndetect Minsk\nsegment air\nactivate F18 F18 A6\nbomb Ognvy 20, Kirov"
    )
    printed = start(host, "sixth-fleet/4").check("us", orders)
    fates = []
    for defense in range(1, 7):
        for attack in range(1, 7):
            game = opened(host, [2, defense, attack], orders, scenario="sixth-fleet/4")
            ship = game.match.state.units["Ognvy"]
            fates.append("sunk" if ship.gone else "damaged" if ship.damaged else "")
    damaged, sunk = (Fraction(fates.count(fate), 36) for fate in ("damaged", "sunk"))
    assert 0 < sunk < 1
    line = next(line for line in printed.splitlines() if "odds on Ognvy" in line)
    assert f"damaged {damaged.numerator}/{damaged.denominator} " in line
    assert f"sunk {sunk.numerator}/{sunk.denominator} " in line


def test_check_gives_the_path_and_warnings_and_changes_nothing(host):
    game = start(host, "sixth-fleet/4", options=["logistics"])
    text = game.check(
        "soviet",
        "mission T16 recon EM\nsegment surface\nactivate PCS1\nmove to 0537\n"
        "next turn\nsegment surface\nactivate PCS1\nmove 0437 0338 0238\nssm Towrs intensive",
    )
    assert "reads as: move path 0" in text
    assert "warning: this gets PCS1 detected" in text
    assert "warning: last SSM box of PCS1" in text
    assert len(host.open(game.name).match.events) == len(game.match.events)
    assert game.match.ledger.rolls == 0


@pytest.mark.soak
@pytest.mark.parametrize(
    ("scenario", "player", "seed"),
    [
        ("sixth-fleet/4", "built-in", 1),
        ("sixth-fleet/2", "random", 2),
        (MELEE, "random", 3),
        (MELEE, "built-in", 4),
    ],
)
def test_standing_orders_play_the_same_game_as_answers_given_one_at_a_time(
    host, scenario, player, seed
):
    rng = Random(seed)
    dice = [rng.randint(1, 6) for _ in range(999)]
    first = play(host, scenario, seed, player, options=["logistics"], turns=3, dice=dice)
    answers = [event for event in first.match.events if isinstance(event, e.Answered)]
    second = start(host, scenario, dice=dice, options=["logistics"])
    language, messages = second.match.game.language, 0

    def facts(match):
        wording = (e.Answered, Remarked)  # a remark may be on a wish that could not be granted
        return [ev for ev in match.events if isinstance(ev, e.Play) and not isinstance(ev, wording)]

    while (given := sum(isinstance(ev, e.Answered) for ev in second.match.events)) < len(answers):
        side = next(iter(waiting(second)))
        lines = next(answer for answer in answers[given:] if answer.side == side).lines
        pause = ["stop"] if language.level(language.verb_of(lines[0])) else []
        second.submit(side, "\n".join([*lines, *pause]), strict=True, mail=False)
        messages += 1
    shared = len(facts(first.match))
    assert facts(second.match)[:shared] == facts(first.match)
    assert messages > 3 * first.messages


def test_an_order_for_a_phase_with_no_choice_is_still_checked(host):
    with pytest.raises(OrdersRefused, match="only INT, ATK, AEW fly CAP"):
        start(host).submit("us", "pass\ncap P3")


def test_several_orders_may_share_a_line(host):
    us = "pass; segment surface; activate Deyo; if first, move to 0339; press one; pass two"
    game = opened(host, [2, 2], us)
    assert hex_of(game, "Deyo") == "0339"
    assert "says: one; pass two" in game.papers.log()


def test_check_names_every_line_of_a_choice_beside_its_effects(host):
    orders = "mission P3 recon CM\ncap Kendy F14 F14 E2\nmission A6 recon CM"
    first, cap, last = start(host, "sixth-fleet/4").check("us", orders).split("\nLine ")[1:]
    assert "together" not in first + cap
    assert "P3" in last.partition("together with line 1:")[2]
