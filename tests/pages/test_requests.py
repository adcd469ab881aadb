"""What `pbem play` answers to each request, with no browser."""

from unittest.mock import Mock

import pytest

from pbem import Host
from pbem.referee.texts import LARGEST_FILE
from pbem.web import advice, lobby, seats
from pbem.web.app import HEADERS, Table
from tests.audit.conftest import DUEL
from tests.pages.test_play import post
from tests.support import start

KEY = "pbem.med.us.1." + "ab" * 10
ME, YOU = f"us{seats.HERE}", f"soviet{seats.HERE}"


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """Shared: only to be looked at."""
    with Host(tmp_path_factory.mktemp("home"), create=True) as host:
        start(host, DUEL, "med")
        start(host, "sixth-fleet", "free", table=True)
        start(host, DUEL, "over").submit("us", "resign", mail=False)
        yield Table(host)


def get(table, path, port=8000):
    return table.app.test_client().get(path, base_url=f"http://127.0.0.1:{port}")


def test_every_answer_forbids_caches_frames_and_referrers_even_a_refusal(table):
    answer = get(table, f"/{table.token[:-1]}/")
    assert answer.status_code == 403
    assert [answer.headers[name] for name in HEADERS] == [
        "no-store",
        "frame-ancestors 'none'",
        "no-referrer",
        "nosniff",
    ]


@pytest.mark.parametrize("path", ["", "over/", "over/replay"])
@pytest.mark.parametrize("port", [80, 8000])
def test_a_table_for_one_game_has_no_other_page(table, path, port):
    own = Table(table.host, "med")
    assert get(own, f"/{own.token}/{path}", port).status_code == 404


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"[" * 100_000, 400), (b"\xff", 400), (b" " * (2 * LARGEST_FILE + 1), 413)],
    ids=["deep", "no text", "large"],
)
def test_a_body_that_is_no_request_is_refused(table, body, status):
    client, path = table.app.test_client(), f"/{table.token}/med/look"
    assert client.post(path, data=body, base_url="http://127.0.0.1:8000").status_code == status


def test_a_fault_is_logged_and_not_shown(table, monkeypatch):
    monkeypatch.setattr(advice, "checked", Mock(side_effect=KeyError("deep inside")))
    monkeypatch.setattr("pbem.web.app.LOG", log := Mock())
    answer = post(table, "med/check", side="us")
    assert (answer.status_code, log.error.call_count) == (500, 1)
    assert "errors.log" in answer.text and "deep inside" not in answer.text


def test_a_pasted_reply_key_is_taken_out_before_the_lines_are_read(table, monkeypatch):
    monkeypatch.setattr(advice, "checked", lambda session, side, text: text)
    assert post(table, "med/check", side="us", text=f"press {KEY}").json == "press [key removed]"


def test_a_page_that_is_up_to_date_is_sent_nothing(table):
    assert post(table, "med/look", side="us", events=table.host.store.length("med")).json is None


@pytest.mark.parametrize(
    ("text", "lines"), [("", []), (" # soon", []), ("\nzzqx", [2]), ("\n" * 2003 + "pass", [0])]
)
def test_an_error_is_shown_at_its_line_and_an_empty_block_is_none(table, text, lines):
    errors = post(table, "med/check", side="us", text=text).json["errors"]
    assert [line for line, _ in errors] == lines


def test_a_table_game_s_lines_are_checked_with_no_board(table):
    found = post(table, "free/check", side="us", text="note hello").json
    assert found == {"errors": [], "warnings": [], "trails": []}


@pytest.mark.parametrize(
    ("game", "text", "level", "offered"),
    [
        ("med", "Press Hello", 0, True),
        ("med", "zzqx", 0, False),
        ("med", "", 3, False),
        ("free", "", 0, False),
        ("over", "", 0, False),
    ],
)
def test_offers_follow_only_sound_lines_in_a_game_under_way(table, game, text, level, offered):
    answer = post(table, f"{game}/offers", side="us", text=text, level=level)
    assert (answer.status_code, bool(answer.json)) == (200, offered)


@pytest.mark.parametrize(
    ("us", "soviet", "here"),
    [(ME, "built-in", ["us"]), ("built-in", "built-in", ["us", "soviet"])],
)
def test_the_built_in_player_s_side_is_shown_and_left_alone_only_if_no_person_plays(
    host, us, soviet, here
):
    game = host.new("g", DUEL, {"us": us, "soviet": soviet}, mail=False)
    seats.play_on(game)
    assert seats.sides_here(game) == list(game.match.ledger.waiting) == here


def test_a_copy_shows_only_its_owner_s_side_and_is_not_played_on(host, tmp_path):
    game = host.new("g", DUEL, {"us": ME, "soviet": "built-in"}, mail=False)
    with Host(tmp_path / "copy", create=True) as other:
        assert seats.sides_here(other.adopt(game.export("soviet"))) == ["soviet"]
    game.depart()
    seats.play_on(game)
    assert "soviet" in game.match.ledger.waiting


@pytest.mark.parametrize(("controls", "mailed"), [([], False), (["watch fan@example.org"], True)])
def test_mail_goes_out_only_if_someone_elsewhere_waits_for_it(host, controls, mailed):
    players, deliver = {"us": "me@example.org", "soviet": YOU}, Mock()
    game = host.new("g", DUEL, players, mail=False, terms=controls)
    seats.submit(game, "us", "press Hello", deliver)
    assert deliver.called == bool(host.store.letters()) == mailed


def test_a_second_game_of_a_scenario_gets_a_name_of_its_own_and_no_deadline(host):
    games = [lobby.start(host, "sixth-fleet/1", ["us", "soviet"], []) for _ in range(2)]
    assert [game.name for game in games] == ["sixth-fleet-1", "sixth-fleet-1-2"]
    assert not games[1].timetable().pace and not host.store.letters()
