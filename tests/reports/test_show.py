"""Looking things up. The values that are expected are those that the rulebooks give."""

import re

import pypdfium2
import pytest

from pbem import Host
from pbem.core.errors import OrdersRefused, Refused
from pbem.referee import library
from pbem.referee.blanks import blank_roster
from tests.mail.support import Office, files, prose
from tests.support import run, start


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    scenarios = ("sixth-fleet/5", "third-fleet/4", "spruance-leader/north-atlantic-short")
    with Host(tmp_path_factory.mktemp("home"), create=True) as host:
        yield {name[:2]: start(host, name, name[:2]) for name in scenarios}


def pages(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


@pytest.mark.parametrize(
    ("game", "thing", "words"),
    [
        ("si", "texas", ["United States", "Front Damaged", "Second SSM: 8 at range 2"]),
        ("si", "Naples", ["Hex: 1726", "Close Anti-Air", "Nimtz CV"]),
        ("si", "935", ["Terrain: ", "Stark FF"]),
        ("si", "CRT", ["COMBAT RESULTS TABLE: DEFENSE", "9-14", "pbem uses this one"]),
        ("si", "the CAP chart", ["CARRIER CAP CHART", "with AEW"]),
        ("si", "range 1726 to 1730", ["for an SSM: 4 hexes"]),
        ("si", "range Nimtz Naples", ["for an SSM: 0 hexes"]),
        ("si", "score", ["Marginal US victory: from 14", "US SCORE", "the most that it can be"]),
        ("si", "report 1", ["Report 1 for US"]),
        ("si", "", ["range A B", "air_combat"]),
        ("th", "Bergen", ["Port: Close Anti-Air", "Airfield: Close Anti-Air"]),
        ("th", "score", ["SOVIET SCORE"]),
        ("sp", "Kinsley", ["Newbie Green Average Skilled Veteran Warrior", "XP to promote"]),
        ("sp", "alert", ["+4"]),
        ("sp", "target 13", ["ENEMY ASW FORCES", "VP: 6"]),
        ("sp", "score", ["VP: 0"]),
    ],
)
def test_show(games, game, thing, words):
    side = games[game].match.created.sides[0]
    shown = " ".join(games[game].papers.show(side, thing).text.split())
    assert [each for each in words if each not in shown] == []


def test_everything_in_the_box_can_be_shown(games):
    for game in games.values():
        for name in (
            *game.match.created.components,
            *(u["name"] for u in game.papers.status()["units"][::9]),
        ):
            assert any(game.papers.show(None, name)), name


def test_a_slip_is_named(games):
    with pytest.raises(Refused, match="did you mean Kirov"):
        games["si"].papers.show("us", "Kirv")


def test_an_amended_table_is_shown_as_amended(host):
    game = start(host, "sixth-fleet/1")
    game.rule("amend combat attack 9 1-2 7 because the chart says so", mail=False)
    assert "\n  9     7 " in game.papers.show("us", "combat").text


def test_by_mail_a_look_up_brings_its_file_on_the_players_paper_and_holds_up_no_order(tmp_path):
    office = Office(tmp_path)
    with office.host:
        office.start(options=["logistics"])
        office.say("us", "paper letter")
        office.say("us", "show roster soviet", "show 0339", "show Nobody", "pass")
        mail = office.latest["us"]
        assert office.outcome == "accepted" and "nothing called 'Nobody'" in prose(mail)
        roster = pypdfium2.PdfDocument(files(mail)["med-soviet-roster.pdf"])
        assert roster[0].get_size() == (612, 792)
        assert files(mail)["med-map-0339.png"].startswith(b"\x89PNG")


def test_the_command_writes_the_play_aid(games, tmp_path):
    home = games["th"].host.home
    assert "90+" in run(home, "show", "si", "combat").stdout
    assert run(home, "show", "si", "roster").exit_code == 2
    run(home, "show", "th", "charts", "-o", tmp_path / "aid.pdf")
    aid = "".join(pages((tmp_path / "aid.pdf").read_bytes()))
    assert "Combat Results Table" in aid and "Submarine Detection Table" in aid


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_18_1_the_largest_blank_roster_is_two_sheets_with_the_counters_own_names(paper):
    sheets = pages(blank_roster("sixth-fleet/14", "us", ["logistics"], (), paper))
    whole = " ".join(sheets)
    assert len(sheets) <= 4
    assert "PCS1 PC" in whole and "PCS1-" not in whole.partition("Player Record")[0]
    order = [whole.index(name) for name in ("NJrsy BB", "Biddl CG", "Texas CG", "Barny DD")]
    assert order == sorted(order)


def test_4_1_11_a_blank_player_log_has_lines_to_write_on():
    (log,) = pages(blank_roster("spruance-leader/north-atlantic-short", "us", [], (), "a4"))
    assert log.count("Ship") >= 12 and "Target number" in log and "SO remaining" in log


def test_a_title_that_cannot_be_printed_is_refused():
    text = re.sub(r"(?m)^title = .*", 'title = "海戦"', library.scenario("sixth-fleet/1").text)
    with pytest.raises(Refused, match="cannot be printed"):
        library.written(text, "mine", "mine.toml")


def test_a_name_that_cannot_be_printed_is_refused(tmp_path):
    seats = ("--player", "us=me@example.org", "--player", "soviet=me@example.org")
    run(tmp_path, "new", "t", "--table", "--scenario", "sixth-fleet/3", *seats)
    with Host(tmp_path) as host:
        game = host.open("t")
        game.submit("us", "add US Киров DD defense 3 boxes fuel 4", mail=False)
        assert "Киров" in pages(game.papers.roster("us"))[0]
        with pytest.raises(OrdersRefused, match="cannot be printed"):
            game.submit("us", "add US 金剛 DD defense 3 boxes fuel 4", mail=False)
