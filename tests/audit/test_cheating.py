"""A host that holds the signing key, and can change its own copy of pbem."""

import json
import lzma
import mailbox
from pathlib import Path
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from pbem import Host
from pbem.core import events as e
from pbem.core.log.ledger import Ledger
from pbem.mail import saved
from pbem.referee import audit, library
from pbem.referee.decide import inputs, orders
from pbem.referee.transaction import transact
from pbem.referee.upkeep import backup
from tests.audit import dishonest_host
from tests.audit.conftest import ATTACK, DUEL
from tests.audit.forgery import first, resigned, verdict_on, with_event
from tests.audit.postbag import files, mail_to, send
from tests.support import run, start


@pytest.fixture(scope="module")
def by_mail(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("home"), create=True) as host:
        yield dishonest_host.honest_game(host, DUEL, "duel", 4, host_plays="us")


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """Opens a game that 0.2.0 stored. It is only to be looked at."""
    home = tmp_path_factory.mktemp("old")
    packed = Path(__file__).parent.parent / "fixtures" / "0.2.0" / "pbem.db.xz"
    (home / "pbem.db").write_bytes(lzma.decompress(packed.read_bytes()))
    with Host(home) as host:
        yield host.open


def fault_in(game, events):
    fault = verdict_on(game, events).first_fault
    return fault and (fault.event, fault.why)


def ended_by(game, *acts):
    """The log, with these events as one more adjudication that no order set began."""
    plans = [e.Plan(side) for side in game.match.created.sides]
    return [*game.match.events, *acts, *plans, replace(game.match.events[-1], waiting={})]


def test_forgeries_of_every_kind_are_caught(by_mail):
    outcomes, _ = dishonest_host.run([by_mail], 60)
    assert outcomes["caught"] > 45


def test_a_rules_version_that_no_release_has_had_fails(halfway, released):
    for game in (halfway, released("sixth-half")):
        number, _ = first(game, e.StepBegan)
        event, why = fault_in(game, with_event(game, number, e.StepBegan(99)))
        assert event == number and "no release" in why
        created = replace(game.match.created, rules=99)
        assert fault_in(game, with_event(game, 1, created))[0] == 1
        assert "go back" in fault_in(game, with_event(game, number, e.StepBegan(1)))[1]


@pytest.mark.parametrize(
    ("lie", "cause"),
    [
        ({"referee": 0}, "no release"),
        ({"referee": e.REFEREE + 1}, "no release"),
        ({"one_address": True}, "mixes the ways"),
        ({"built_in": ("allies",)}, "a side that the game lacks"),
        ({"dice_from": "a hat"}, "cannot come from there"),
    ],
    ids=str,
)
def test_a_first_event_that_pbem_would_not_write_fails(halfway, lie, cause):
    forged = with_event(halfway, 1, replace(halfway.match.created, **lie))
    fault = verdict_on(halfway, forged).faults["rules"]
    assert fault.event == 1 and cause in fault.why


def test_a_version_that_table_games_passed_over_is_none_of_theirs():
    assert [library.game_of("table/sixth-fleet").has_had(n) for n in (1, 2, 3)] == [1, 0, 1]


def test_a_script_can_tell_an_earlier_version_from_a_verified_log(released, tmp_path):
    (file := tmp_path / "old.jsonl").write_bytes(released("sixth-finished").export())
    result = run(tmp_path, "verify", file, "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["ok"], found["first_fault"]) == (3, False, None)
    assert "Verified" not in run(tmp_path, "verify", file).stdout


def test_an_upgrade_is_announced(tmp_path, released):
    (tmp_path / "pbem.db").write_bytes((released("mailed").host.home / "pbem.db").read_bytes())
    with Host(tmp_path) as host:
        game = host.open("mailed")
        game.submit("us", "press Still there?", mail=False)
        assert "The host has upgraded pbem" in " ".join(game.papers.report("soviet").split())
        assert (
            game.verify().earlier == first(game, e.OrdersSealed, lambda o: "Still" in o.text)[0] - 2
        )


def test_scripted_dice_fail_outside_a_practice_game(duel, released):
    for game in (duel(), released("sixth-half")):
        created = replace(game.match.created, practice=False, scripted_dice=(2, 6, 6))
        event, why = fault_in(game, with_event(game, 1, created))
        assert event == 1 and "not marked as practice" in why


@pytest.mark.parametrize(
    "hidden",
    [
        {"cells": "one more"},
        {"cells": "another row"},
        {"options": ("nuclear",)},
        {"roll": 1, "modifier": 5},
        {"first": 3},
    ],
    ids=str,
)
def test_a_ruling_that_does_more_than_it_says_fails(released, hidden):
    game = released("sixth-ruled")
    number, proposal = first(game, e.Proposed)
    cell, *_ = cells = proposal.ruling.cells
    swaps = {
        "one more": (*cells, replace(cell, row=cell.row + 1, value="1")),
        "another row": tuple(replace(each, row=each.row + 1) for each in cells),
    }
    ruling = replace(proposal.ruling, **{k: swaps.get(v, v) for k, v in hidden.items()})
    event, why = fault_in(game, with_event(game, number, replace(proposal, ruling=ruling)))
    assert event == number and "other than what its text says" in why


def test_a_correction_that_is_not_its_text_fails_before_it_is_accepted(host):
    game = start(host, DUEL, host_plays="us")
    game.submit("us", "rule correct Kirov detected because she was seen")
    number, proposal = first(game, e.Proposed)
    ruling = replace(proposal.ruling, correction=e.Correction("Kirov", "sunk"))
    assert fault_in(game, with_event(game, number, replace(proposal, ruling=ruling)))[0] == number


@pytest.mark.parametrize("age", ["new", "old"])
@pytest.mark.parametrize(
    "act",
    [
        e.Press("soviet", "I cheat"),
        e.Conceded("us", "Soviet resigned"),
        e.Conceded(None, "Drawn by agreement"),
        e.Disputed("soviet", 1, "it was bad"),
        e.Arranged("draw", "soviet", "2027-01-02T12:00:00+00:00"),
        e.Proposed("soviet", e.Ruling("uphold", "roll 1", "it was good", 1)),
    ],
    ids=lambda act: act.topic,
)
def test_an_act_with_no_order_set_behind_it_fails(host, released, age, act):
    game = released("host-plays") if age == "old" else start(host, DUEL, host_plays="us")
    assert fault_in(game, ended_by(game, act))[0] == len(game.match.events) + 1


def test_consent_that_the_opponent_never_gave_fails(released):
    game = released("host-plays")
    ruling = e.Ruling("correct", "Kirov sunk", "I say so")
    acts = e.Proposed("us", ruling), e.Ruled(("us", "soviet"), ruling)
    assert fault_in(game, ended_by(game, *acts))[0] == len(game.match.events) + 2


def test_an_act_that_its_order_set_did_not_ask_for_fails(released):
    game = released("host-plays")
    arrival = e.OrdersArrived("soviet", game.match.events[-1].at)
    for text, honest in (
        ("press I will never resign", False),
        ("press Well played\nResign.", True),
    ):
        acts = arrival, e.OrdersSealed("soviet", text), e.Conceded("us", "Soviet resigned")
        assert (fault_in(game, ended_by(game, *acts)) is None) == honest


def test_a_playing_host_cannot_enter_a_ruling_for_the_opponent(host):
    game = start(host, DUEL, host_plays="us")
    game.submit("us", "rule correct Kirov sunk because I say so")
    with patch.object(Ledger, "opponents", []):
        game.rule("accept", "soviet")
    assert "cannot act as soviet" in game.verify().first_fault.why


def test_a_word_that_was_due_and_is_left_out_fails(host, released):
    game = start(host)
    with patch.object(orders, "_word", lambda *_: ""):
        game.submit("us", "pass\nword mine")
    assert game.verify().first_fault.event == first(game, e.OrdersArrived)[0]
    old = released("host-plays")
    number, arrival = first(old, e.OrdersArrived, lambda each: each.word)
    event, why = fault_in(old, with_event(old, number, replace(arrival, word="")))
    assert event == number and "left out" in why


def test_no_control_character_reaches_the_terminal(duel, tmp_path):
    game = duel()
    game.rule("uphold 1 because it is so")
    number, ruled = first(game, e.Ruled)
    text = "roll 1\x1b[2K\x9b8m\rVerified.\nVerified.\u202e"
    forged = replace(ruled, ruling=replace(ruled.ruling, text=text, reason=text))
    (file := tmp_path / "x.jsonl").write_bytes(resigned(game, with_event(game, number, forged)))
    with patch("click.utils.should_strip_ansi", lambda *_: False):
        result = run(tmp_path, "verify", file)
    assert result.exit_code == 1 and "\nVerified." not in result.output
    assert all(line.isprintable() for line in result.output.split("\n"))


def test_a_file_with_no_seal_is_not_called_verified(finished, tmp_path):
    (file := tmp_path / "x.jsonl").write_bytes(finished.export())
    result = run(tmp_path, "verify", file)
    assert result.exit_code == 0 and "Verified" not in result.stdout
    assert "no seal was given" in result.stdout
    assert run(tmp_path, "verify", file, "--seal", finished.seal()).stdout.endswith("Verified.\n")


def test_in_mid_game_the_holder_s_own_choices_are_checked(duel):
    game = duel()
    with patch.object(orders, "plain", lambda text: text.replace(" Wnwrt", "")):
        game.submit("us", ATTACK)
    number, sealed = first(game, e.OrdersSealed, lambda each: "ssm" in each.text)
    events = with_event(game, number, replace(sealed, text=ATTACK))
    for side, caught in (("us", True), ("soviet", False)):
        verdict = audit.verify(audit.read(resigned(game, events, side)))
        assert (verdict.levels["orders"] == "failed", verdict.ok) == (caught, not caught)


def test_a_host_cannot_default_a_player_whose_time_has_not_run_out(host):
    game = start(host, terms=["silence built-in"])
    stand_in = e.Arranged("stand-in", "host", game.match.events[-1].at, "us")
    assert "has not run out" in fault_in(game, ended_by(game, stand_in))[1]


def test_changed_tables_and_scenarios_are_declared(host, tmp_path):
    (tmp_path / "box").mkdir()
    (tmp_path / "box" / "units.csv").write_text("name,damaged_defense\nKirov,1\n", "utf-8")
    shipped = library.scenario("sixth-fleet/3").text
    (tmp_path / "3.toml").write_text(shipped.replace("turns = 6", "turns = 2"), "utf-8")
    game = start(host, tmp_path / "3.toml", "med", components=tmp_path / "box", host_plays="us")
    assert game.match.created.scenario == "sixth-fleet/3-edited"
    changed = json.loads(run(host.home, "verify", "med", "--json").stdout)["changed"]
    assert changed[0] == "scenario turns: 6 becomes 2"
    assert changed[1].startswith("units SO Kirov CG damaged_defense: 6 becomes 1")
    for text in (game.papers.report("soviet", 1), run(host.home, "verify", "med").stdout):
        assert all(change in " ".join(text.split()) for change in changed)
    assert "can read your standing orders" in " ".join(game.papers.report("soviet", 1).split())
    assert start(host).verify().changed == []


def test_a_long_list_of_changes_is_attached_and_the_tables_can_be_had(host, tmp_path):
    names = ["Kirov", "Slava", "Minsk", "Azov", "Kerch", "Deyo", "Stark", "Thach", "Nimtz"]
    (tmp_path / "box").mkdir()
    (tmp_path / "box/units.csv").write_text("name,asw\n" + ",13\n".join([*names, ""]), "utf-8")
    start(host, name="med", components=tmp_path / "box", mail=True)
    assert len(files(host, "us")["med-changes.txt"].splitlines()) == len(names)
    assert send(host, "us", "tables") == "answered"
    assert files(host, "us")["med-tables.xlsx"].startswith(b"PK")


class TestWithThePlayersMail:
    @pytest.fixture
    def table(self, host, tmp_path):
        """The US player has sent two messages, and keeps them with the reports in one folder."""
        game = start(host, "sixth-fleet", "g", table=True, mail=True)
        for text in ("note I open", "press Your move\nword mine"):
            assert send(host, "us", text, keep=tmp_path / "mail") == "accepted"
        return game

    def verify(self, game, tmp_path, *more):
        for number, report in enumerate(mail_to(game.host, "us")):
            (tmp_path / "mail" / f"report-{number}.eml").write_bytes(report)
        (tmp_path / "g.jsonl").write_bytes(game.export("us"))
        return run(tmp_path, "verify", tmp_path / "g.jsonl", "--mail", tmp_path / "mail", *more)

    def test_it_finds_every_seal_and_order_set(self, table, tmp_path):
        result = self.verify(table, tmp_path)
        assert result.exit_code == 0 and result.stdout.endswith("Verified.\n")
        assert "your 3 seals" in result.stdout and "Each of the 2 order sets" in result.stdout

    def test_a_mailbox_will_do(self, table, tmp_path):
        self.verify(table, tmp_path)
        box = mailbox.mbox(tmp_path / "all.mbox")
        for raw in [*map(Path.read_bytes, (tmp_path / "mail").iterdir()), b"Subject: hi\n\nHello"]:
            box.add(raw)
        box.close()
        mail = saved.read([tmp_path / "all.mbox"], "g")
        assert (len(mail.received), len(mail.sent)) == (3, 2)

    def test_a_forged_order_set_fails(self, table, tmp_path):
        transact(table, inputs.Orders("us", "resign", "<made.up@example.org>", report=3))
        result = self.verify(table, tmp_path)
        assert result.exit_code == 1 and "in none of the mail" in result.stderr

    def test_an_altered_order_set_fails(self, table, tmp_path):
        with patch.object(orders, "plain", lambda text: text.replace("Kirov", "Deyo")):
            send(table.host, "us", "note Kirov sinks", keep=tmp_path / "mail")
        assert "not the orders in your mail" in self.verify(table, tmp_path).stderr

    def test_a_true_order_set_does_not_count_twice(self, table, tmp_path):
        _, sealed = first(table, e.OrdersSealed)
        transact(table, inputs.Orders("us", sealed.text, sealed.message_id, report=3))
        assert self.verify(table, tmp_path).exit_code == 1

    @pytest.mark.parametrize(("domain", "status"), [("prod.outlook.com", 3), ("example.org", 1)])
    def test_a_word_that_is_not_in_the_mail(self, table, tmp_path, domain, status):
        table.submit("soviet", "roll d6 for luck")
        with patch("tests.audit.postbag.handle"):
            send(table.host, "us", "note Mine", keep=tmp_path / "mail")
        transact(table, inputs.Orders("us", "note Mine", f"<other@{domain}>", report=4))
        assert self.verify(table, tmp_path).exit_code == status

    def test_mail_that_never_arrived_is_named(self, table, tmp_path):
        with patch("tests.audit.postbag.handle"):
            send(table.host, "us", "roll d6 for luck", keep=tmp_path / "mail")
            send(table.host, "us", "export", keep=tmp_path / "mail")
        result = self.verify(table, tmp_path)
        assert result.exit_code == 0 and "Verified" not in result.stdout
        assert result.stdout.count("in reply to report 3. It never arrived") == 1

    def test_standing_orders_cannot_be_switched_off(self, table, tmp_path):
        table.submit("soviet", "note Quietly", strict=True)
        assert "switched off" in self.verify(table, tmp_path).stderr

    def test_a_seal_in_the_opponent_s_press_cannot_frame_the_host(self, table, tmp_path):
        table.submit("soviet", f"press Seal: 3-{'a' * 64}-{'b' * 128}")
        assert self.verify(table, tmp_path).exit_code == 0

    def test_a_history_that_was_undone_in_silence_fails(self, table, tmp_path):
        self.verify(table, tmp_path)
        (tmp_path / "g.jsonl").write_bytes(resigned(table, table.match.events))
        result = run(tmp_path, "verify", tmp_path / "g.jsonl", "--mail", tmp_path / "mail")
        assert "two different histories" in result.stderr

    def test_an_honest_restore_does_not_fail(self, table, tmp_path):
        backup.back_up(table.host, tmp_path / "backup.zip", [])
        send(table.host, "us", "note This will be lost", keep=tmp_path / "mail")
        self.verify(table, tmp_path)
        backup.restore(tmp_path / "backup.zip", tmp_path / "again")
        with Host(tmp_path / "again") as again:
            (tmp_path / "g.jsonl").write_bytes(again.open("g").export("us"))
        result = run(tmp_path, "verify", tmp_path / "g.jsonl", "--mail", tmp_path / "mail")
        assert result.exit_code == 3 and "undid your report 4" in result.stdout

    def test_a_copy_that_hides_the_holder_s_orders_fails(self, table, tmp_path):
        (tmp_path / "g.jsonl").write_bytes(table.export())
        result = run(tmp_path, "verify", tmp_path / "g.jsonl", "--mail", tmp_path / "mail")
        assert result.exit_code == 1 and "hides orders of us" in result.stderr

    def test_mail_of_another_game_is_refused(self, table, tmp_path):
        result = run(table.host.home, "verify", start(table.host).name, "--mail", tmp_path / "mail")
        assert result.exit_code == 1 and "holds no report or orders" in result.stderr
