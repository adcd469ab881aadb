"""What `pbem play` and the commands around it refuse, with no browser and no server."""

from unittest.mock import Mock

import pytest

from pbem import Host
from pbem.cli import audit
from pbem.web import lobby
from pbem.web.app import Table
from tests.audit.conftest import DUEL
from tests.audit.test_whose_limits import refusal
from tests.support import run, start

OWN = "127.0.0.1:5000"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """Shared, as a refusal changes nothing."""
    with Host(tmp_path_factory.mktemp("home"), create=True) as host:
        start(host, DUEL, "med")
        start(host, "sixth-fleet", "mine", table=True, host_plays="us")
        yield host


def post(table, path, token=None, name=OWN, **body):
    return table.app.test_client().post(
        f"/{table.token if token is None else token}/{path}",
        json=body,
        headers={"Host": name},
        environ_overrides={"SERVER_PORT": "5000"},
    )


@pytest.mark.parametrize("name", [OWN, "127.0.0.1", "127.0.0.1:500", f"{OWN}0", "localhost:5000"])
def test_only_the_printed_name_and_port_are_served(host, name):
    answer = post(Table(host), "med/check", name=name, side="us")
    assert answer.status_code == (200 if name == OWN else 403)


def test_the_whole_token_is_needed_and_no_more(host):
    token = (table := Table(host)).token
    for wrong in (f"{token}x", f"{token[:-1]}!", f"!{token[1:]}", token.swapcase(), f"x/{token}"):
        assert post(table, "med/check", wrong, side="us").status_code == 403


@pytest.mark.parametrize(
    ("only", "game", "side", "status"),
    [
        (("med", "US"), "med", "us", 200),
        (("med", "US"), "med", "soviet", 403),
        (("med",), "me", "us", 404),
        ((), "med", "", 403),
        ((), "mine", "us", 200),
        ((), "mine", "soviet", 403),
        (("mine", "soviet"), "mine", "soviet", 422),
    ],
)
def test_a_side_is_served_only_if_it_is_played_here(host, only, game, side, status):
    assert post(Table(host, *only), f"{game}/check", side=side).status_code == status


@pytest.mark.parametrize("off", [-1, 1])
def test_orders_from_a_page_of_any_other_moment_are_refused(host, off):
    length = host.store.length("med")
    answer = post(Table(host), "med/submit", side="us", text="resign", events=length + off)
    assert answer.status_code == 422 and "has moved on" in answer.text
    assert host.store.length("med") == length


def test_a_table_for_one_game_starts_no_other(host):
    answer = post(Table(host, "med"), "start", scenario="sixth-fleet/1", people=["us"])
    assert answer.status_code == 404


@pytest.mark.parametrize(
    ("scenario", "people", "cause"),
    [
        (str(DUEL), ["us"], "no scenario"),
        ("sixth-fleet/1", [], "choose who plays"),
        ("sixth-fleet/1", ["french"], "choose who plays"),
        ("sixth-fleet/1", ["us", "french"], "choose who plays"),
    ],
    ids=["a file", "nobody", "a stranger", "a stranger too"],
)
def test_the_lobby_starts_a_listed_scenario_for_some_of_its_sides(host, scenario, people, cause):
    with refusal(cause):
        lobby.start(host, scenario, people, [])


def test_a_file_is_told_from_a_game_by_being_there_or_by_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "saved").touch()
    (tmp_path / "med").mkdir()
    assert [*map(audit._is_file, ["saved", "a.jsonl", "a/b", "med"])] == [True] * 3 + [False]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("play nothing --as us --no-browser", "no game 'nothing'"),
        ("show med map", "that is a file: add -o"),
        ("map nothing -o a.PNG", "no game 'nothing'"),
        ("map med -o png", "must end in"),
        ("new x --scenario none --player us=a@b --dice 999,1", "no scenario"),
        ("new x --scenario none --player us=a@b --dice 3,-1", "give die faces"),
        ("new x --scenario none --table --player a@b --player c@d", "once for each side"),
        ("autoplay nothing --ahead", "no game 'nothing'"),
    ],
)
def test_a_command_is_refused_for_its_own_fault_and_no_other(host, arguments, said):
    result = run(host.home, *arguments.split())
    assert result.exit_code and said in result.stderr


def test_playing_a_game_that_is_not_there_makes_no_home(tmp_path):
    assert "no games in" in run(tmp_path / "none", "play", "med", "--no-browser").stderr
    assert not (tmp_path / "none").exists()


def test_a_fault_with_no_home_to_note_it_in_is_raised_as_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr("pbem.referee.library.scenario_ids", Mock(side_effect=KeyError("x")))
    with pytest.raises(KeyError):
        run(tmp_path / "none", "scenarios")
    assert "no games in" in run(tmp_path / "none", "backup", "-o", tmp_path / "b.zip").stderr
    assert not (tmp_path / "none").exists()


def test_a_demonstration_that_is_not_wholly_verified_fails(host, monkeypatch):
    played = Mock()
    played.session.verify.return_value = Mock(ok=False, first_fault=None)
    monkeypatch.setattr("pbem.cli.demo.play", lambda host, seed: played)
    result = run(host.home, "demo")
    assert result.exit_code == 1 and "Verified" not in result.stdout


def test_a_roll_that_does_not_follow_from_its_key_fails_in_every_form(host, tmp_path, monkeypatch):
    false = Mock(sound=False, text=str, pdf=bytes, as_json=dict)
    monkeypatch.setattr(audit, "explain", lambda *_: false)
    for form in ([], ["--json"], ["-o", tmp_path / "roll.pdf"]):
        result = run(host.home, "roll", "med", 1, *form)
        assert result.exit_code == 1 and "does not follow from its key" in result.stderr


@pytest.mark.parametrize(
    ("job", "outcome", "arguments"),
    [
        ("index.rebuild", (1, {"med": "why"}), ["reindex"]),
        ("backup.restore", (1, [], {"med": "why"}), ["restore", DUEL]),
    ],
)
def test_one_game_that_cannot_be_opened_fails_the_command(
    host, monkeypatch, job, outcome, arguments
):
    monkeypatch.setattr(f"pbem.referee.upkeep.{job}", lambda *_: outcome)
    result = run(host.home, *arguments)
    assert result.exit_code == 1 and "cannot be opened:\n  med: why" in result.stderr
