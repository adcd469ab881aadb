"""Dice, secrets, bookkeeping and undo."""

import hmac
import json
from contextlib import suppress
from hashlib import sha256
from random import Random

import pytest

from pbem import Host
from pbem.core.errors import OrdersRefused, Refused
from pbem.core.play import rehearsal
from pbem.referee import library
from pbem.rules.table.fleet import counters
from pbem.rules.table.fleet.clauses import Vocabulary
from tests.support import run
from tests.table.support import crossed, refusal, rolls, rows, saw, say, table


def test_three_commands_give_a_roster_and_a_checkable_roll(tmp_path):
    home, pdf = tmp_path / "home", tmp_path / "roster.pdf"
    run(home, "new", "mine", "--table", "--scenario", "sixth-fleet/3", "--player", "me@example.org")
    run(home, "roster", "mine", "--as", "us", "-o", pdf)
    report = run(home, "submit", "mine", "--as", "us", "-", input="roll d6 for initiative").output
    assert pdf.read_bytes().startswith(b"%PDF")
    roll = json.loads(run(home, "roll", "mine", 1, "--json").output)
    key = bytes.fromhex(roll["key"])
    assert sha256(key).hexdigest() == roll["commitment"]
    value = 1 + int.from_bytes(hmac.digest(key, roll["message"].encode(), "sha256")) % 6
    assert f"Roll 1, initiative: [{value}]" in report
    assert roll["key"] in report
    assert json.loads(roll["message"])[2] in report

    status = json.loads(run(home, "status", "mine", "--json").output)
    assert (status["waiting_for"], status["rolls"], status["over"]) == ([], 1, False)
    assert {"name": "Kirov", "hex": None, "status": "ok", "defense": 6}.items() <= next(
        unit for unit in status["units"] if unit["name"] == "Kirov"
    ).items()
    refused = run(home, "map", "mine", "-o", tmp_path / "map.png")
    assert (refused.exit_code, "your own table" in refused.output) == (1, True)
    for command in (["luck"], ["log"], ["verify"], ["replay", "-o", tmp_path / "r.html"]):
        assert run(home, command[0], "mine", *command[1:]).exit_code == 0


@pytest.mark.parametrize("scenario", library.scenario_ids(library.titles()))
def test_every_scenario_can_go_on_a_table(host, scenario):
    game = say(table(host, scenario), "next turn", "next turn", "next turn", "help")
    units = game.papers.status()["units"]
    assert bool(units) != scenario.startswith("spruance")
    assert all(unit["hex"] is None for unit in units)


@pytest.mark.parametrize(
    ("dice", "shown"),
    [
        ("d6", [(6, 1, 3)]),
        ("1D10 + 2", [(10, 1, 5)]),
        ("d0-9-1", [(10, 0, 2)]),
        ("0-9", [(10, 0, 3)]),
        ("d100 +3 -1", [(100, 1, 5)]),
        ("2d6 \u22121", [(6, 1, 3), (6, 1, 5)]),
    ],
)
def test_dice_are_read_as_people_write_them(host, dice, shown):
    game = say(table(host, dice=[3, 5]), f"Roll {dice} FOR Task Force #2")
    assert [(r.sides, r.lowest, r.total) for r in saw(game, "Rolled")] == shown
    assert saw(game, "Rolled")[0].purpose.startswith("Task Force #2")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll 2d6", "needs its purpose"),
        ("roll 2d6 for", "needs its purpose"),
        ("roll 6 for x", "cannot read the dice"),
        ("roll 21d6 for x", "1 to 20 dice"),
        ("move Kirov to 1524", "`note TEXT`"),
        ("spend Kirov 6 ssm", "Kirov has 5 SSM left, so cannot spend 6"),
        ("spend Kirov torp", "Kirov has no torp boxes; it has left: SSM 5/5, ASW 4/4, AAA 8/8"),
        ("spend Kirv ssm", "did you mean Kirov?"),
        ("refill Kirov 1 ssm", "Kirov has spent 0 SSM"),
        ("secret", "the secret is missing"),
        ("ssm Kirov with Deyo", "range is missing"),
        ("ssm Deyo with Stark range 2", "wrong side"),
        ("ssm Kirov 5, Slava 5 with Deyo range 2", "has 8 points"),
        ("add US Nobody DD", "no counter"),
    ],
)
def test_one_bad_line_refuses_the_set_before_any_die(host, line, cause):
    text = refusal(table(host, "sixth-fleet/3"), "roll d6 for x", line)
    assert cause in text
    assert "line 2" in text


def test_twenty_coins_are_summed(host):
    game = say(table(host, dice=[2] * 20), "roll 20d2-3 for x")
    assert [(e.faces, e.modifier) for e in saw(game, "Summed")] == [((2,) * 20, -3)]


def test_undo_reaches_back_50_orders(host):
    game = say(table(host), "next turn", *["note x"] * 50)
    assert "no `next` of yours" in refusal(game, "undo next turn")
    assert say(game, "next turn", *["note x"] * 49, "undo next turn").match.turn == 2


def test_a_unit_that_later_orders_rely_on_is_not_undone(host):
    game = say(table(host), "add Nimtz", "add F14", "set F14 on Nimtz")
    assert "changed again since" in refusal(game, "undo add")
    say(game, "add Kidd")
    say(game, "add Kirov", side="soviet")
    assert "changed again since" in refusal(game, "undo")


def test_spending_counts_the_lines_before(host):
    game = table(host, "sixth-fleet/3")
    assert "Stark has 0 SSM left" in refusal(
        game, "spend Stark 2 ssm", "ssm Kirov with Stark range 2"
    )
    game = say(table(host, "spruance-leader"), "add Scott", "load Scott 2 ASROC")
    assert "Scott has 2 ASROC left, so cannot spend 3" in refusal(game, "spend Scott 3 asroc")


def test_a_roll_waits_for_the_first_word_only_and_orders_queue(host):
    game = say(table(host, "sixth-fleet/3", ""), "roll d6 for first", "spend Deyo ssm")
    say(game, "roll d6 for second")
    assert "roll d6 for first" in game.papers.log()  # public before its die
    assert (rolls(game), game.papers.status()["waiting_for"]) == ([], ["soviet"])
    say(game, "roll d6 for third", side="soviet")
    say(game, "word mine", "roll d6 for fourth")
    assert [r.purpose for r in saw(game, "Rolled")] == ["first", "second", "third", "fourth"]
    assert "mine" in game.match.ledger.message(4)
    assert (crossed(game, "us"), game.match.ledger.waiting) == ({"Deyo": {"SSM": 1}}, {})
    assert say(game, "resign").verify().ok


def test_a_secret_is_replaced_unseen_and_shown_as_typed(host):
    game = say(table(host, address=""), "secret Alpha")
    say(game, "SECRET Bravo  #2, (if Night)", "note hello", "secret: charlie")
    say(game, "note still open", side="soviet")
    seen = game.export("soviet").decode() + game.papers.log("soviet") + game.papers.report("soviet")
    assert not any(word in seen for word in ("Alpha", "Bravo", "charlie"))
    assert len(saw(game, "Sealed")) == 2  # one for each message, however many lines
    say(game, "secret Delta", side="soviet")
    say(game, "secret Echo", side="soviet")
    assert [(e.side, e.text) for e in saw(game, "Shown")] == [
        ("us", "Bravo  #2, (if Night)"),
        ("us", "charlie"),
        ("soviet", "Delta"),
    ]
    say(game, "withdraw secret", side="soviet")
    assert len(saw(say(game, "secret Foxtrot"), "Shown")) == 3
    assert say(game, "resign").verify().ok


def test_undo_takes_back_each_kind_of_bookkeeping(host):
    game = say(table(host, "sixth-fleet/3"), "next turn", "next turn", "spend Deyo 2 asw")
    before = game.papers.status()["units"], rows(game, "us"), game.match.turn
    lines = ["add Nimtz", "add F14 on Nimtz", "set Deyo defense 9 boxes asw 1", "refill Deyo"]
    lines += ["next turn", "damage Kirov", "sink Nimtz", "note x"]
    say(game, *lines)
    assert game.match.state.units["F14"].gone == "destroyed"
    say(game, *["undo"] * len(lines))
    assert (game.papers.status()["units"], rows(game, "us"), game.match.turn) == before
    assert "US undoes `sink Nimtz`" in game.papers.report("us")
    host._last = None
    assert rows(host.open(game.name), "us") == before[1]


def test_a_roll_is_never_undone(host):
    game = say(table(host, "sixth-fleet/3"), "spend Deyo ssm", "spend Stark asw", "roll d6 for x")
    assert "a roll is never undone" in refusal(game, "undo")
    assert "no order of yours" in refusal(game, "undo", side="soviet")
    say(game, "undo spend", "ssm Bedvy with Deyo range 2")
    assert "changed again since" in refusal(game, "undo spend")
    assert "never undone" in refusal(game, "undo ssm")
    assert crossed(game, "us") == {"Deyo": {"SSM": 2}}


@pytest.mark.parametrize(
    ("scenario", "lines", "order"),
    [
        ("spruance-leader", "add Scott\nload Scott 2 Harpoon\nspend Scott Harpoon", "refill"),
        ("sixth-fleet/3", "set Deyo boxes asw 20\nspend Deyo 19 asw", "set"),
    ],
)
def test_undo_cannot_take_back_what_has_been_spent(host, scenario, lines, order):
    game = say(table(host, scenario), lines)
    assert "has since spent" in refusal(game, f"undo {order}")
    assert len(saw(say(game, "undo spend", f"undo {order}"), "Undone")) == 2


def test_another_titles_counters_from_a_spreadsheet(host, tmp_path):
    (folder := tmp_path / "seventh").mkdir()
    units = "nation;name;type;steps;move;defense;torpedo\njp;Yushio;SSK;1;2;4;14\n"
    (folder / "units.csv").write_text(units, "utf-8")
    (folder / "rosters.csv").write_text("nation,name,torp\nJP,Yushio,3\n", "utf-8")
    (file := tmp_path / "pacific.toml").write_text(
        'game = "sixth-fleet"\n'
        'deploy = [{ side = "us", nation = "JP", hex = "9999", units = ["Yushio"] }]\n',
        "utf-8",
    )
    game = say(table(host, file, components=folder), "add Skory", "torpedo Skory with Yushio")
    assert (rolls(game)[-1][1], crossed(game, "us")) == ("Attack 9-14", {"Yushio": {"TORP": 1}})
    with pytest.raises(Refused, match="not one of"):
        host.new("full", "sixth-fleet/3", {"us": "a@b.c", "soviet": "b@b.c"}, components=folder)


def test_a_ruling_rewinds_a_table_game(host):
    game = say(table(host, "sixth-fleet/3"), "spend Deyo ssm")
    mark = len(game.match.events)
    say(game, "spend Stark ssm", "roll d6 for x")
    game.rule(f"rewind event {mark} because we misread", mail=False)
    assert crossed(say(game, "roll d6 for y"), "us") == {"Deyo": {"SSM": 1}}
    assert game.verify().ok


@pytest.mark.soak
def test_muddled_lines_are_refused_or_verify(host):
    """Words of every order, shuffled: never a crash."""
    common = "1 2 -1 +2 999 0 ssm asw boxes on at defense turn except for d6 with range x2 é ="
    own = {
        "sixth-fleet/3": "Kirov Deyo P3 Naples Nimtz A6 US DD ap steps torpedo ssm2",
        "third-fleet/2": "Pogy Osa2 B-52G Gwash A-6 US DD cm salvo air steps torpedo",
        "spruance-leader": "Scott Skids Kinsley ship helicopter Harpoon gun okay hull mission",
    }
    for scenario, names in own.items():
        rng, game = Random(scenario), table(host, scenario, seed=1)
        verbs = list(game.match.game.language.verbs)
        for _ in range(1500):
            words = [rng.choice(verbs), *rng.choices(names.split(), k=rng.randint(0, 1))]
            words += rng.choices(f"{common} {names}".split(), k=rng.randint(0, 3))
            with suppress(OrdersRefused):
                say(game, " ".join(words))
                game.papers.status()
        assert len(saw(game, "Entered")) > 30
        assert game.papers.log()
        assert all(game.papers.roster(side) for side in game.match.created.sides)
        assert say(game, "resign").verify().ok


def test_a_lower_limit_refuses_new_games_and_leaves_stored_ones_alone(host, monkeypatch):
    def new(name):
        return host.new(name, "sixth-fleet/1", {"us": "a@b.c", "soviet": "d@e.f"}, table=True)

    before = new("old").papers.status()
    monkeypatch.setattr(counters, "MOST_UNITS", 2)
    with pytest.raises(Refused, match="limit of 2 units"):
        new("late")
    assert Host(host.home).open("old").papers.status() == before


def test_undo_may_leave_a_unit_with_nothing_but_not_with_less(host):
    game = say(table(host, "spruance-leader"), "add Scott", "load Scott 2 Harpoon")
    say(
        game, "spend Scott 2 Harpoon", "load Scott 2 ASROC", "spend Scott ASROC", "load Scott ASROC"
    )
    assert say(game, "undo refill").match.state.rounds("Scott", "ASROC") == 1
    game = say(table(host), "add Kidd boxes asw 2", "set Kidd boxes asw 5", "spend Kidd 3 asw")
    assert "has since spent" in refusal(game, "undo set")


def test_undo_reaches_past_a_change_to_another_unit(host):
    game = say(table(host, "sixth-fleet/3"), "spend Deyo ssm", "spend Stark ssm", "refill Deyo")
    assert crossed(say(game, "spend Stark asw", "undo refill"), "us")["Deyo"] == {"SSM": 1}


def test_only_an_unreadable_order_is_answered_with_its_forms(host):
    game = table(host, "sixth-fleet/3")
    assert "write `refill" in refusal(game, "refill")
    assert "write `refill" not in refusal(game, "refill Deyo")
    assert "did you mean spend" in refusal(game, "spnd Deyo ssm")
    assert "did you mean" not in refusal(game, "hand-inn")
    assert "no order" in refusal(game, "?!")


def test_the_forms_of_an_attack_have_a_line_for_each_kind_of_clause():
    forms = Vocabulary(lists=("stack", "cap"), numbers=("range",)).forms()
    assert [form.strip() for form in forms] == ["[stack UNITS] [cap UNITS]", "[range N]"]


def test_spruance_leader_next_turn_stays_in_the_mission(host):
    state = say(table(host, "spruance-leader"), "next turn").match.state
    assert (state.mission, state.clock) == (1, 2)


def test_one_message_rolls_only_so_many_dice(host, monkeypatch):
    monkeypatch.setattr(rehearsal, "MOST_AT_A_TABLE", 4)
    game = table(host)
    with pytest.raises(Refused, match="the limit is 4 dice"):
        say(game, "roll 3d6 for x", "roll 2d6 for y")
    assert not saw(game, "Rolled")
    assert saw(say(game, "roll 2d6 for x", "roll 2d6 for y"), "Rolled")
