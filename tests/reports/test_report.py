"""What a report says, and in what order."""

import pytest
from msgspec.structs import replace

from pbem import Host
from pbem.core.lines import Note
from pbem.core.views import Listing, Position, Threat, UnitView, percent
from pbem.reports import tables
from pbem.reports.report import build, news
from pbem.reports.story import LONGEST, Passage, abridged, story
from pbem.reports.summary import changes
from pbem.rules.fleet.events import MinesChanged
from pbem.rules.sixth_fleet.advanced.events import Aligned
from pbem.rules.spruance_leader.events.losses import Damaged
from tests.audit.conftest import ATTACK, DUEL
from tests.mail.support import Office, files, html, prose, text
from tests.sixth_fleet.harness import play
from tests.support import run, start

SIDES = {"us": "US", "soviet": "Soviet"}


def duel(host, *dice):
    """Deyo and Wnwrt lie next to Kirov, and the US is to move."""
    game = start(host, DUEL, "duel", dice=(2, *dice))
    for side in SIDES:
        game.submit(side, "pass", mail=False)
    return game


@pytest.fixture(scope="module")
def fought(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("home"), create=True) as host:
        game = duel(host, 1, 6)
        game.submit("us", f"press `<b>`\n{ATTACK}", mail=False)
        yield game


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path / "home")
    with office.host:
        yield office


def test_the_parts_come_in_the_order_in_which_they_are_needed(fought):
    report = fought.papers.report("soviet")
    parts = ("orders are due", "To answer", "WHAT CHANGED", "\norders\n", "WHAT HAPPENED", "UNITS")
    places = [report.index(part) for part in parts]
    assert places == sorted(places)
    assert "Your losses: Kirov damaged" in report
    assert "Soviet losses: Kirov damaged" in fought.papers.report("us")


def test_a_combat_is_headed_by_its_outcome_and_marked_once(fought):
    (combat,) = (each for each in fought.papers.numbered("us").story if each.style == "combat")
    assert combat.text == "SSM attack on 0627: Kirov is damaged.†"
    assert sum(detail.startswith("Roll ") for detail in combat.details) == 2
    assert "†" not in "".join(combat.details)


def test_a_combat_that_does_nothing_says_so(host):
    game = duel(host, 6, 1)
    game.submit("us", ATTACK, mail=False)
    assert "SSM attack on 0627: no effect." in game.papers.report("us")


def test_a_page_holds_its_map_and_a_players_words_stay_text(fought):
    page = fought.papers.report("soviet", html=True)
    assert 'src="data:image/png;base64,' in page
    assert "&lt;b&gt;" in page and "`" not in page


def test_the_block_has_an_attack_that_can_be_sent_and_the_table_its_odds(host):
    game = duel(host)
    outlook = game.papers.numbered("us").outlook
    said = " ".join(cell for table in outlook.options for row in table.rows for cell in row)
    assert "ssm Kirov`" in said and "at range 1; Kirov: " in said and "% damaged" in said
    assert "  ssm Kirov" in outlook.template
    assert "odds on Kirov" in game.check("us", "\n".join(outlook.template))


@pytest.mark.parametrize("scenario", ["sixth-fleet/4", "third-fleet/2"])
def test_every_sample_block_is_accepted_as_it_stands(host, scenario):
    game = start(host, scenario)
    for _ in range(8):
        side = next(iter(game.match.ledger.waiting))
        block = game.papers.numbered(side).outlook.template
        assert game.submit(side, "\n".join(block), mail=False).report


def test_each_what_if_is_answered_under_its_question(host):
    answer = start(host, "sixth-fleet/4").check(
        "us", "odds bomb Svir with A6\nodds bomb Megra with A6"
    )
    assert (
        "odds bomb Svir with A6\n  Svir " in answer
        and "odds bomb Megra with A6\n  Megra " in answer
    )
    assert "(0%)" not in answer and answer.count("odds bomb") == 2


@pytest.mark.parametrize(
    ("ways", "shown"), [(0, "0%"), (1, "1%"), (125, "50%"), (249, "99%"), (250, "100%")]
)
def test_a_chance_is_never_rounded_to_a_certainty(ways, shown):
    assert percent(ways, 250) == shown


def test_only_what_is_new_is_in_the_summary():
    def position(status, detected, score, *threats):
        own = UnitView("Deyo", "us", "DD", "0339", status, 3)
        enemy = UnitView("Kirov", "soviet", "CG", "0340", "ok", 6, detected=detected)
        found = tuple(Threat("us", name, "Deyo", f"{name} is near.") for name in threats)
        return Position(1, "", "", (own, enemy), (), (("US", score),), found)

    before, now = position("ok", False, 2, "Slava"), position("damaged", True, 5, "Slava", "Kirov")
    assert [change[:2] for change in changes(before, now, [], "us", SIDES)] == [
        ("Your losses", "Deyo damaged"),
        ("Score", "US 5 (+3)"),
        ("New contacts", "Kirov (0340)"),
        ("Threat", "Kirov is near."),
    ]
    arrival = changes(replace(before, units=before.units[:1]), now, [], "us", SIDES)
    assert ("New contacts", "Kirov (0340)") in [change[:2] for change in arrival]
    newcomer = changes(replace(before, units=before.units[1:]), now, [], "us", SIDES)
    assert newcomer[0][:2] == ("Your losses", "Deyo damaged")
    assert [change.label for change in changes(now, now, [], "us", SIDES)] == ["Score"]


def test_the_summary_lists_every_new_ally_and_every_mine(host):
    narrator = start(host, "sixth-fleet/14").papers.narrator
    events = [Aligned(nation, "us", False) for nation in "ABCDEFG"] + [
        MinesChanged("soviet", 1520, 1)
    ]
    now = Position(1, "", "", (), (), (), ())
    found = changes(now, now, news(narrator, [*enumerate(events)], []), "us", SIDES)
    assert [change[:2] for change in found] == [
        ("New US allies", "A, B, C, D, E, F, G"),
        ("Soviet mines laid", "1520"),
    ]


def test_a_pass_for_the_rest_of_the_game_draws_no_warning(host):
    game = start(host, "sixth-fleet/1")
    assert "in sight" not in game.check("us", "pass turn\npass for the rest of the game")


def test_a_pass_whose_turn_has_come_is_not_pending(host):
    game = start(host, "sixth-fleet/1", dice=(1,) * 40)
    game.submit("us", "pass until turn 2", mail=False)
    assert "pass until turn 2" in game.papers.pending("us")
    game.submit("soviet", "pass until turn 2", mail=False)
    assert game.match.turn == 2 and game.match.ledger.plan("us").lines
    assert "pass until" not in game.papers.pending("us")
    assert "PENDING" not in game.papers.report("us")


def test_a_finished_game_has_no_threats(host):
    game = duel(host)

    def labels():
        return [change.label for change in build(game.match, "us", 1, game.papers.narrator).changes]

    assert "Threat" in labels()
    game.submit("soviet", "resign", mail=False)
    assert game.match.over and "Threat" not in labels()


def test_a_sentence_that_is_not_tried_is_told_so_once(host):
    answer = start(host).check("us", "if Kirov is sunk Deyo to 0339")
    assert answer.count("not tried") == 1


def test_a_run_of_unneeded_lines_is_told_as_one(fought):
    report = fought.papers.numbered("us")
    report.notes = [Note("unneeded", f"move {n}", number=n, reason="why") for n in range(1, 9)]
    report.notes += [Note("skipped", f"fire {n}", number=n, reason="why") for n in range(9, 14)]
    page = fought.papers.page(report)
    assert "So were the 7 lines after it" in page and "`move 2`" not in page
    assert all(f"fire {n}" in page for n in range(9, 14))
    assert page.index("Not done: Line 9, `fire 9`") < page.index("WHAT HAPPENED")
    assert page.index("`fire 13`") < page.index("`move 1`")


def test_a_long_story_loses_its_rolls_first_and_always_fits():
    combat = Passage("combat", "SSM attack: no effect.", ("Roll 1 " * 30,))
    assert abridged([combat] * 10) == [combat] * 10
    assert abridged([combat] * 300) == [combat._replace(details=())] * 300
    assert 0 < sum(len(each.text) for each in abridged([combat] * 9000)) <= LONGEST


def test_a_table_in_text_can_be_read_back_for_html():
    listing = Listing("CAP", (("1", "", "two words"), ("10", "x", "")), ("range", "a b", "c"))
    words = "\n".join(["Before", "", "CAP", *tables.lines(listing), "", "After"])
    assert list(tables.blocks(words)) == ["Before", listing, "\nAfter"]


def test_a_move_and_the_built_in_players_answer_are_one_report(office):
    office.start(players={"us": "us@example.org", "soviet": "built-in"})
    reports = []
    for _ in range(3):
        (mail,) = office.say("us", office.game().suggest("us"))
        assert "Your orders are due" in prose(mail) and "YOUR LAST ORDERS" in text(mail)
        reports.append(text(mail))
    assert any("Soviet orders arrive" in report for report in reports)


def test_submit_prints_the_position_after_the_built_in_players_answer(tmp_path):
    seats = ("--player", "us=us@example.org", "--player", "soviet=built-in")
    run(tmp_path, "new", "g", "--scenario", "sixth-fleet/1", "--seed", 1, *seats)
    printed = run(tmp_path, "submit", "g", "--as", "us", "-", input="pass").stdout
    assert "Your orders are due" in printed and "Waiting for" not in printed


def test_one_roll_at_a_table_is_a_few_lines(tmp_path):
    seats = ("--player", "us=me@example.org", "--player", "soviet=me@example.org")
    run(tmp_path, "new", "t", "--table", "--scenario", "sixth-fleet/3", *seats)
    printed = run(tmp_path, "submit", "t", "--as", "us", "-", input="roll 1d6 for weather").stdout
    assert "Roll 1, weather" in printed and "Seal: " in printed
    assert len(printed.splitlines()) <= 22


def test_the_first_report_has_a_play_aid_and_a_roster_only_with_logistics(office):
    plain, _ = office.start("plain")
    assert set(files(plain)) == {"map.png", "plain-play-aid.pdf"}
    counted, _ = office.start("counted", options=["logistics"])
    assert "counted-us-roster-1.pdf" in files(counted)
    assert "Please answer by" in html(counted).partition("What changed")[0]


@pytest.mark.parametrize(
    ("hull", "headline"),
    [(0, "Scott is hit, with no harm to her hull."), (1, "Hull hits on Scott: 1 of 3.")],
)
def test_a_headline_counts_hull_hits_only_if_there_are_any(host, hull, headline):
    narrator = start(host, "spruance-leader/north-atlantic-short").papers.narrator
    hit = Damaged(ship="Scott", by="a missile", hull=hull, of=3, harm=None)
    assert narrator.aside(hit, "news_") == headline


def test_the_orders_as_read_have_their_corrections_in_place(host):
    game = start(host, "sixth-fleet/5")
    game.submit("us", "no missions\nDeyo to 9999\nline 2: Deyo to 2118", mail=False)
    assert game.papers.numbered("us").orders == ["no missions\nDeyo to 2118"]


def test_the_summary_puts_a_skipped_attack_before_routine_orders_and_has_a_line_once(fought):
    notes = [
        Note("skipped", text, number=number)
        for number, text in [(1, "detect Kirov"), (2, "ssm Kirov"), (2, "activate Deyo")]
    ]
    report = replace(fought.papers.numbered("us"), notes=notes)
    assert [note.text for note in report.gravest] == ["ssm Kirov", "detect Kirov"]


def test_a_coordination_unit_that_goes_home_is_not_the_outcome_of_an_attack(host):
    us = "mission P3 coordination CM; standing coordinate use 1"
    g = play("US 0626 Deyo", "US 1126 P3", "SO 0627 Kirov*", turn=1, us=us)
    events = list(enumerate(g.us("activate Deyo; ssm Kirov").match.events))
    narrator = duel(host).papers.narrator
    told = story(narrator, events[1:], list(narrator.tell(events[1:])), settled=True)
    assert g.events("MissionsDone")
    assert [each.text for each in told if each.style == "combat"] == [
        "SSM attack on 0627: no effect.†"
    ]


def test_a_sample_block_has_one_drop_when_that_takes_every_marker(host):
    game = start(host, "sixth-fleet/14")
    for side in SIDES:
        game.submit(side, "pass", mail=False)
    assert sum("drop " in line for line in game.papers.numbered("us").outlook.template) == 1
