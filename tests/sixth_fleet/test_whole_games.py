"""The built-in player does what each scenario is about, in few messages; and the papers."""

import pypdfium2
import pytest

from tests.sixth_fleet.harness import GAME
from tests.soak.playing import play
from tests.support import run


def events(played, name):
    return [event for event in played.match.events if type(event).__name__ == name]


@pytest.mark.soak
def test_scenario_5_takes_five_messages_a_turn_and_far_fewer_than_strict_play(host):
    def messages(strict):
        played = play(host, "sixth-fleet/5", 0, strict=strict)
        state = played.match.state
        assert any(state.zone(unit.hex) == "AG" for unit in state.find("us", "surface"))
        return played.messages / 10

    usual = messages(False)
    assert usual <= 5
    assert messages(True) >= 2.5 * usual  # it is about 3, and varies with the dice


@pytest.mark.soak
@pytest.mark.parametrize("number", [6, 7])
def test_the_built_in_player_raids_bases(host, number):
    played = play(host, f"sixth-fleet/{number}", 1)
    raiders = {s.unit for e in events(played, "AttackDeclared") if e.base for s in e.shares}
    assert {played.match.state.units[id].kind for id in raiders} >= {"air", "surface"}


@pytest.mark.soak
def test_the_built_in_player_aids_its_raids_with_coordination(host):
    rolls = events(play(host, "sixth-fleet/6", 1, turns=3), "Rolled")
    raids = [r for r in rolls if r.purpose.endswith(("on Tripoli", "on Benghazi", "on Darnah"))]
    assert any(modifier.rule == "7.5" for roll in raids for modifier in roll.modifiers)


@pytest.mark.soak
def test_the_built_in_player_brings_ships_to_beirut(host):
    played = play(host, "sixth-fleet/8", 1, turns=4)
    assert "Beirut" in {event.cause for event in events(played, "Lost")}


@pytest.mark.soak
def test_the_built_in_player_sets_up_and_invades(host):
    played = play(host, "sixth-fleet/9", 1, options=["high", "long"], turns=1)
    assert {a.side for a in events(played, "Answered") if a.kind == "place"} == {"us", "soviet"}
    assert "parachutes" in {e.kind for e in events(played, "Invaded")}
    listings = {x.title: x.rows for x in GAME.roster(played.match.state, "us").listings}
    assert listings["Player Record"][0] == ("Game", "long length, high preparedness")
    assert {"Task Force Display", "Victory Points", "Landings and special weapons"} <= set(listings)


def test_a_blank_roster_needs_no_game(tmp_path):
    home, file = tmp_path / "none", tmp_path / "us.pdf"
    command = ["blank-roster", "sixth-fleet/14", "-o", str(file), "--as"]
    assert run(home, *command, "us").exit_code == 0
    text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(file))
    assert all(word in text for word in ("Nimtz", "Foch", "Player Record", "Task Force Display"))
    assert not home.exists()
    assert "no side 'libya'" in run(home, *command, "libya").output
