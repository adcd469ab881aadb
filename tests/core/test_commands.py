"""The command line, as scripts rely on it."""

import json
import socket
from unittest.mock import Mock

import pytest

from pbem.core.errors import Refused
from pbem.mail import rounds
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
    assert [*listed][:14] == [f"sixth-fleet/{number}" for number in range(1, 15)]
    assert all("/north-atlantic-" in id for id in [*listed][14:17])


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


NEW = ["new", "x", "--scenario", "sixth-fleet/3"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["stauts"], "No such command"),
        ([*NEW, *PLAYERS, "--player", "US=c@example.org"], "once for each side"),
        ([*NEW, *PLAYERS[:2], "--player", "soviet="], "once for each side"),
        ([*NEW, "--player", "a@example.org"], "once for each side"),
        ([*NEW, *PLAYERS, "--dice", "3 six"], "give die faces"),
        ([*NEW, *PLAYERS, "--dice", "1000"], "give die faces"),
        (["play", "--as", "us", "--no-browser"], "--as needs a GAME"),
        (["map", "med", "-o", "a.jpg"], "must end in .png or .pdf"),
        (["autoplay", "med", "--strict", "--ahead"], "cannot go with --ahead"),
        (["autoplay", "med", "--turns", "0"], "--turns"),
        (["mail", "serve", "--every", "0"], "--every"),
    ],
)
def test_a_faulty_command_is_refused_before_any_home_is_made(tmp_path, arguments, cause):
    result = run(tmp_path / "home", *arguments)
    assert result.exit_code == 2 and cause in result.stderr
    assert not (tmp_path / "home").exists()


def test_what_only_looks_or_cannot_be_done_changes_nothing(home, tmp_path):
    before = run(home, "log", "med").stdout
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, status, said in [
            (["show", "med", "Kirov", "-o", tmp_path / "k.pdf"], 2, "comes with no file"),
            (
                ["play", "med", "--no-browser", "--port", taken.getsockname()[1]],
                1,
                "cannot be used",
            ),
            (["mail", "test"], 1, "no mail server is set"),
            (["beacon", "med"], 0, "med is not waiting for a round"),
            (["seats", "med"], 0, "us: us@example.org"),
            (["scenarios"], 0, "(us, soviet)"),
        ]:
            result = run(home, *arguments)
            assert result.exit_code == status and said in result.output, arguments
    assert "Kirov" in run(home, "submit", "med", "--as", "us", "-", input="status").stdout
    assert run(home, "log", "med").stdout == before


def test_orders_stand_though_their_mail_cannot_go(home):
    (home / "mail.toml").write_text("address =", "utf-8")
    result = run(home, "submit", "med", "--as", "us", "-", input="resign")
    assert result.exit_code == 0 and "The mail waits" in result.stderr
    assert value(home, "status", "med")["over"]
    quiet = run(home, "mail", "ingest", "--quiet", input="")
    assert (quiet.exit_code, quiet.output) == (75, "")


def test_a_pasted_reply_key_does_not_reach_the_log(home):
    run(home, "submit", "med", "--as", "us", "-", input="press pbem.med.us.1." + "ab" * 10)
    assert "US says: [key removed]" in run(home, "log", "med").stdout


def test_serve_tells_of_each_spell_of_trouble_once(home, monkeypatch):
    down = Refused("down")
    monkeypatch.setattr(
        rounds, "run", Mock(side_effect=[down, down, 0, 0, down, KeyboardInterrupt])
    )
    monkeypatch.setattr("time.sleep", Mock())
    said = [line[20:] for line in run(home, "mail", "serve").stdout.splitlines()[1:]]
    assert said == ["down; still trying", "working again", "down; still trying", "stopped"]


def test_a_fault_in_showing_a_file_is_the_file_s_and_otherwise_pbem_s(home, tmp_path, monkeypatch):
    run(home, "export", "med", "-o", tmp_path / "med.jsonl")
    monkeypatch.setattr("pbem.cli.audit.luck.report", Mock(side_effect=KeyError("x")))
    assert "the log makes no sense" in run(home, "luck", tmp_path / "med.jsonl").stderr
    assert "pbem has a fault" in run(home, "luck", "med", faulty=True).stderr


def test_a_move_to_a_bad_path_does_not_stop_the_game(home, tmp_path):
    assert run(home, "export", "med", "--move", "-o", tmp_path / "no" / "f").exit_code == 1
    assert run(home, "submit", "med", "--as", "us", "-", input="pass").exit_code == 0


def test_doctor_goes_on_after_a_check_that_stops(home):
    (home / "mail.toml").write_text("address =", "utf-8")
    result = run(home, "doctor", "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["ok"], found["faults"]["clock"]) == (1, False, [])
    assert "the check stopped" in found["faults"]["mail"][0]
