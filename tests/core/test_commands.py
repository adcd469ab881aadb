"""The command line, as scripts rely on it."""

import json

import pytest

from tests.support import run

PLAYERS = ["--player", "us=us@example.org", "--player", "soviet=soviet@example.org"]


@pytest.fixture
def home(tmp_path):
    home = tmp_path / "home"
    arguments = ["--scenario", "sixth-fleet/3", "--option", "logistics", "--seed", "1", *PLAYERS]
    assert run(home, "new", "med", *arguments).exit_code == 0
    return home


def value(home, *arguments):
    result = run(home, *arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_scenarios_need_no_home(tmp_path):
    listed = {scenario["id"]: scenario for scenario in value(tmp_path / "none", "scenarios")}
    assert listed["sixth-fleet/3"]["sides"] == ["us", "soviet"]
    assert not (tmp_path / "none").exists()


def test_status_gives_the_set_up_of_15_3(home):
    status = value(home, "status", "med")
    assert (status["turn"], status["over"], status["rolls"]) == (1, False, 0)
    assert status["waiting_for"] == value(home, "games")[0]["waiting_for"] == ["us", "soviet"]
    kirov = next(unit for unit in status["units"] if unit["name"] == "Kirov")
    wanted = {"side": "soviet", "type": "CG", "hex": "0431", "status": "ok", "defense": 6}
    assert kirov.items() >= wanted.items()


def test_suggested_orders_can_be_checked_and_submitted(home):
    orders = run(home, "suggest", "med", "--as", "us").stdout
    before = value(home, "status", "med")
    assert run(home, "check", "med", "--as", "US", "-", input=orders).exit_code == 0
    assert value(home, "status", "med") == before
    assert (
        "Waiting for Soviet" in run(home, "submit", "med", "--as", "us", "-", input=orders).stdout
    )


def test_autoplay_stops_where_told(home):
    assert value(home, "autoplay", "med", "--side", "us")["messages"] == 1
    assert value(home, "autoplay", "med", "--turns", "2")["turns"] == 2
    tally = value(home, "autoplay", "med", "--strict")
    assert (tally["over"], tally["turns"], tally["refused"]) == (True, 4, 0)
    assert "is over" in run(home, "submit", "med", "--as", "us", "-", input="pass").stderr
    turn = run(home, "report", "med", "--as", "us", "--turn", "3").stdout
    assert "Turn 3 Fuel" in turn
    assert "Turn 1 Detection" not in turn


def test_pictures_and_rosters_are_written(home, tmp_path):
    for name, start in [("a.png", b"\x89PNG"), ("a.pdf", b"%PDF")]:
        assert run(home, "map", "med", "-o", tmp_path / name, "--at", "1").exit_code == 0
        assert (tmp_path / name).read_bytes().startswith(start)
    assert run(home, "roster", "med", "--as", "us", "-o", tmp_path / "r.pdf").exit_code == 0


def test_press_stays_text_in_html(home):
    run(home, "submit", "med", "--as", "us", "-", input="press <script>#1</script> {{ 6 * 7 }}")
    page = run(home, "report", "med", "--as", "soviet", "--format", "html").stdout
    assert "&lt;script&gt;#1&lt;/script&gt; {{ 6 * 7 }}" in page
    assert "<script" not in page


def test_a_host_can_override_a_template(home):
    (home / "templates").mkdir()
    (home / "templates" / "status.txt").write_text("turn {{ outlook.position.turn }}", "utf-8")
    assert run(home, "status", "med").stdout == "turn 1"


def test_a_host_can_reword_one_event_and_keep_the_rest(home):
    (home / "templates").mkdir()
    macro = "{% macro Press(e) %}Signal: {{ e.text }}{% endmacro %}"
    (home / "templates" / "events.txt").write_text(macro, "utf-8")
    run(home, "submit", "med", "--as", "us", "-", input="press Ahoy")
    log = run(home, "log", "med").stdout
    assert "Signal: Ahoy" in log and "med begins" in log


def test_resigning_ends_the_game(home):
    run(home, "submit", "med", "--as", "us", "-", input="resign")
    status = value(home, "status", "med")
    assert (status["over"], status["winner"], status["waiting_for"]) == (True, "soviet", [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["status", "mad"], "did you mean med?"),
        (["status", "med", "--at", "999"], "no event 999"),
        (["report", "med", "--as", "ussr"], "no side 'ussr'"),
        (["report", "med", "--as", "us", "--turn", "5"], "no turn 5"),
        (["roster", "med", "--as", "us", "-o", "no/such/folder/r.pdf"], "r.pdf"),
        (["new", "x", "--scenario", "sixth-fleet/99", *PLAYERS], "no scenario"),
        (["new", "x", "--scenario", "sixth-fleet/3", *PLAYERS[:2]], "one player for each"),
        (["new", "../x", "--scenario", "sixth-fleet/3", *PLAYERS], "cannot name a game"),
        (
            ["new", "x", "--scenario", "sixth-fleet/3", "--option", "logistic", *PLAYERS],
            "logistics?",
        ),
    ],
)
def test_bad_input_is_refused_with_its_cause(home, arguments, cause):
    result = run(home, *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
