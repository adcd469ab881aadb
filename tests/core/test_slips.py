"""Slips that a new player or host makes."""

import shlex
import shutil
import sys

import pytest

from pbem import OrdersRefused
from pbem.cli import main, play
from pbem.core import events as e
from tests.support import run, start


def press(game):
    return [event.text for event in game.match.events if isinstance(event, e.Press)]


@pytest.mark.parametrize("line", ["status", "check", "timezone Paris", "odds ssm Kirov with Wnwrt"])
def test_a_request_can_carry_a_comment(host, line):
    start(host).submit("us", f"{line}  # to see\npass")


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Good luck  # he has not seen Deyo", "Good luck"),
        ("Good luck #he has not seen Deyo", "Good luck"),
        ("We are #1; see example.org/a#b", "We are #1; see example.org/a#b"),
        ("Give up; resign", "Give up; resign"),
        ("Well; move along now", "Well; move along now"),
    ],
)
def test_press_leaves_out_a_comment_and_nothing_else(host, typed, sent):
    game = start(host)
    game.submit("us", f"press {typed}")
    assert press(game) == [sent]


@pytest.mark.parametrize(
    "order", ["activate Deyo", "mission P3 recon CM", "standing cap never", "if night: pass"]
)
def test_an_order_after_press_is_refused_and_never_sent_to_the_enemy(host, order):
    game = start(host)
    with pytest.raises(OrdersRefused, match="a line of its own"):
        game.submit("us", f"press Good luck; {order}")
    assert not press(game)


def test_reports_outlive_the_cache_folder(host):
    game = start(host)
    game.papers.status_text()
    shutil.rmtree(host.home / "cache")
    assert "Report 1" in game.papers.report("us")


def test_closed_standard_input_reads_as_empty(host, monkeypatch, capsys):
    start(host, name="med")
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(SystemExit, match="1"):
        main(["--home", str(host.home), "submit", "med", "--as", "us", "-"])
    assert "there are no orders" in capsys.readouterr().err


def test_the_example_in_the_help_for_odds_runs(host):
    start(host, name="med")
    example = shlex.split(play.odds.help.strip().splitlines()[-1])
    assert run(host.home, *example[1:]).exit_code == 0


def test_new_gives_the_result_if_built_in_players_finish_the_game(tmp_path):
    players = ["--player", "us=built-in", "--player", "soviet=built-in"]
    said = run(tmp_path, "new", "g", "--scenario", "sixth-fleet/1", "--seed", 1, *players).stdout
    assert "victory" in said or "Draw" in said


@pytest.mark.parametrize(
    "order",
    [
        "cap Minsk never",
        "restack Kirov as formed",
        "lose first T16",
        "victims first Kendy",
        "targets Kendy ask",
        "recall first T16",
    ],
)
def test_a_standing_order_for_the_wrong_sides_units_is_refused(host, order):
    with pytest.raises(OrdersRefused, match="illegal"):
        start(host, "sixth-fleet/4").submit("us", f"standing {order}")


def test_a_standing_order_that_covers_all_units_names_none(host):
    with pytest.raises(OrdersRefused, match="covers all your units"):
        start(host, "sixth-fleet/4").submit("us", "standing launch Kendy ask")


def test_a_standing_order_about_targets_names_the_enemy(host):
    game = start(host, "sixth-fleet/4")
    game.submit("us", "standing targets Minsk ask\nstanding victims first Minsk")
    assert game.papers.status("us")["standing"][-2:] == ("targets Minsk ask", "victims first Minsk")


def test_orders_that_name_a_unit_which_changes_sides_do_not_block_the_game(host):
    game = start(host, "sixth-fleet/4", dice=[2, 2])
    game.submit(
        "us",
        "pass\nstanding restack order Towrs\nsegment surface\n"
        "if Kirov in range of Towrs\nactivate Cushg\nendif",
    )
    for state in (game.match.base, game.match.state):
        state.change(["Towrs"], side="soviet")  # as an ally's reinforcements can (19.5)
    game.submit("soviet", "pass")
    assert game.papers.status("us")["standing"] == ()
    assert "- `standing restack order Towrs`: dropped; Towrs is a" in game.papers.report("us")
