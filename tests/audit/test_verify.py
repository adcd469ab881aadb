import json
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from pbem import Refused
from pbem.core import events as e
from pbem.core.log import dice
from pbem.core.log.chain import hidden
from pbem.core.play.adjudication import Adjudication
from pbem.core.step import Step
from pbem.referee import audit, library
from pbem.referee.audit import exports
from pbem.referee.autoplay import autoplay
from pbem.referee.decide import inputs
from pbem.referee.transaction import attempt
from pbem.store.store import Writes
from tests.audit import fairness, tampering
from tests.audit.conftest import ATTACK
from tests.audit.forgery import first, lines_of, resigned, verdict_on, with_event
from tests.support import run, start

ALL = dict.fromkeys(("chain", "dice", "rules", "orders"), "passed")


def fails(verdict, level, event, why):
    assert not verdict.ok and verdict.levels[level] == "failed"
    assert verdict.faults[level].event == verdict.first_fault.event == event
    assert why in verdict.faults[level].why


def test_a_file_verifies_with_no_home(halfway, tmp_path):
    file, nowhere = tmp_path / "us.jsonl", tmp_path / "nowhere"
    run(halfway.host.home, "export", "med", "--as", "us", "-o", file)
    found = json.loads(run(nowhere, "verify", file, "--json").stdout)
    status = halfway.papers.status()
    assert (found["ok"], found["first_fault"]) == (True, None)
    assert (found["events"], found["rolls"]) == (status["events"], status["rolls"])
    assert found["levels"] == ALL | {"orders": "sealed"}
    assert "PRACTICE" in run(nowhere, "verify", file).stdout
    assert not nowhere.exists()


def test_an_export_holds_only_its_own_secrets_until_the_end(halfway, finished):
    def owners(export):
        return {line["data"]["side"] for line in lines_of(export) if "salt" in line}

    assert owners(halfway.export()) == set()
    assert owners(halfway.export("us")) == {"us"}
    assert owners(finished.export()) == {"us", "soviet"}
    for secret in (halfway.keys.dice.hex(), *(seat.token for seat in halfway.keys.seats.values())):
        assert secret.encode() not in halfway.export("us")
    assert audit.verify(audit.read(finished.export("us"))).levels == ALL


def test_random_tamperings_are_caught_at_the_right_event(halfway, finished):
    caught = tampering.run([halfway.export("us"), halfway.export(), finished.export()], 60)
    assert len(caught) == 6


def test_a_file_saved_by_another_program_still_verifies(halfway):
    lines = [json.dumps(line) for line in lines_of(halfway.export())]
    assert audit.verify(audit.read("\r\n\r\n".join(lines).encode("utf-8-sig"))).ok


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"format": 2, "new": []}', "format 2"),
        (b"", "not a pbem export"),
        (b"\x89PNG\xff", "not a pbem export"),
        (b'{"format":1,"x":' + b"[" * 100_000, "not a pbem export"),
    ],
    ids=["newer", "empty", "binary", "nested"],
)
def test_what_is_no_export_is_refused(tmp_path, content, cause):
    (file := tmp_path / "x.jsonl").write_bytes(content)
    for command in (["verify", file], ["roll", file, 1], ["import", file]):
        result = run(tmp_path / "home", *command)
        assert result.exit_code == 1 and cause in result.stderr


def test_a_file_over_the_limit_is_refused(halfway, monkeypatch):
    monkeypatch.setattr(exports, "LARGEST_EXPORT", 1000)
    with pytest.raises(Refused, match="limit of 1,000 bytes"):
        audit.read(halfway.export())


@pytest.mark.parametrize(
    ("damage", "event"),
    [
        ("UPDATE stored_events SET topic = 'press/1' WHERE originator_version = 20", 20),
        ("DELETE FROM stored_events WHERE originator_version = 20", 20),
        ("DELETE FROM stored_events WHERE originator_version > 8", 9),
    ],
)
def test_a_damaged_database_fails_at_its_event(host, duel, damage, event):
    duel()
    with closing(sqlite3.connect(host.home / "pbem.db")) as database:
        database.executescript(f"DROP TRIGGER no_update; DROP TRIGGER no_delete; {damage}")
    result = run(host.home, "verify", "duel", "--json")
    assert result.exit_code == 1 and json.loads(result.stdout)["first_fault"] == event


def test_an_event_slipped_into_the_database_after_the_seal_is_caught(host, duel):
    game = duel()
    game.match.append(e.Press("us", "I resign"))
    host.store.commit(Writes(game.summary(), len(game.match.events), game.match.unsaved))
    fails(game.verify(), "chain", len(game.match.events), "added after the log was sealed")


def test_json_is_one_value_even_when_the_command_fails(halfway, tmp_path):
    headless = tmp_path / "headless.jsonl"
    headless.write_bytes(halfway.export().partition(b"\n")[2])
    home = halfway.host.home
    for arguments in ([headless], [tmp_path / "none.jsonl"], ["mde"], ["med", "--seal", "x"]):
        result = run(home, "verify", *arguments, "--json")
        found = json.loads(result.stdout)
        assert (result.exit_code, found["ok"], found["events"], found["rolls"]) == (1, False, 0, 0)
        assert found["first_fault"] is None and found["why"] in result.stderr
    for arguments in (["status", "mde"], ["roll", "med", 9999], ["luck", headless]):
        result = run(home, *arguments, "--json")
        assert result.exit_code == 1 and json.loads(result.stdout)["why"] in result.stderr
    assert run(home, "verify", headless).stdout == ""


def test_an_export_extends_the_seal_in_every_report(halfway):
    key = halfway.match.created.host_key
    assert f"Host key: {key}" in halfway.papers.report("us", 1)
    reports = [halfway.papers.report("us", n) for n in (1, 2, None)]
    seals = [report.partition("Seal: ")[2].split()[0] for report in reports]
    assert seals[0] in halfway.papers.report("us", 1, html=True)
    wrapped = f"Seal: {seals[1][:70]}\n> {seals[1][70:].upper()}"
    verdict = audit.verify(audit.read(halfway.export("us")), *seals, wrapped)
    assert verdict.ok and verdict.seals == 3


def test_two_conflicting_seals_prove_that_history_was_rewritten(halfway, tmp_path):
    end = halfway.match.ledger.reports["us"][2]
    file = tmp_path / "forged.jsonl"
    file.write_bytes(resigned(halfway, halfway.match.events))
    assert run(tmp_path, "verify", file).exit_code == 0
    result = run(tmp_path, "verify", file, "--seal", halfway.seal(end))
    assert result.exit_code == 1
    assert f"event {end}: the host signed two different histories" in result.stderr


def test_an_old_export_or_a_strange_seal_is_not_called_a_rewrite(host, duel):
    game = duel()
    old = audit.read(game.export())
    game.submit("us", "press Hello")
    fails(audit.verify(old, game.seal()), "chain", len(old.records) + 1, "newer export")
    fails(game.verify(start(host).seal()), "chain", 1, "another game")
    with pytest.raises(Refused, match="not a seal"):
        game.verify("12-abc")


def test_a_chain_rebuilt_without_the_host_key_fails(halfway):
    copy = audit.read(resigned(halfway, halfway.match.events))
    copy.header.seal = halfway.seal()
    fails(audit.verify(copy), "chain", len(copy.records), "rebuilt")


def test_nothing_public_can_be_passed_off_as_a_secret(halfway):
    number, _ = first(halfway, e.Press)
    copy = audit.read(halfway.export())
    copy.records[number - 1] = hidden(copy.records[number - 1])
    fails(audit.verify(copy), "chain", number, "no secret")


def test_a_host_that_rerolls_is_caught(halfway):
    number, roll = first(halfway, e.Rolled, lambda roll: roll.table)
    forged = with_event(halfway, number, replace(roll, value=roll.value % 6 + 1))
    verdict = verdict_on(halfway, forged)
    fails(verdict, "dice", number, f"its key and words give {roll.value}")
    assert verdict.levels["chain"] == "passed"


def cheat_at(duel, method, cheat):
    """The verdict on a game whose attack was run by a host with that change in its code."""
    game = duel()
    before = len(game.match.events)
    with patch.object(Adjudication, method, cheat):
        game.submit("us", ATTACK)
    return game, game.verify(), before


def test_a_host_that_skips_a_link_is_caught(duel):
    reveal = Adjudication.reveal
    game, verdict, _ = cheat_at(duel, "reveal", lambda a, depth, links: reveal(a, depth + 1, links))
    fails(verdict, "dice", first(game, e.KeyRevealed, lambda k: k.depth == 3)[0], "2 is due")


def test_a_host_that_hides_a_skipped_link_is_caught(duel):
    reveal = Adjudication.reveal
    game, verdict, _ = cheat_at(duel, "reveal", lambda a, depth, links: reveal(a, depth, links - 1))
    fails(verdict, "dice", first(game, e.KeyRevealed, lambda k: k.depth == 2)[0], "not the next")


def test_a_host_that_reuses_a_link_is_caught(duel):
    game, verdict, _ = cheat_at(duel, "reveal", lambda *_: None)
    fails(verdict, "dice", first(game, e.Rolled, lambda roll: roll.number == 2)[0], "reuses")


def test_a_host_that_misapplies_a_modifier_is_caught(duel):
    def roll(step, *about, modifiers=(), **more):
        return Step.roll(step, *about, modifiers=[e.Modifier(3, "surprise", "10.1")], **more)

    game, verdict, _ = cheat_at(duel, "roll", roll)
    number, _ = first(game, e.Rolled, lambda roll: roll.number == 2)
    fails(verdict, "rules", number, "+3 surprise (10.1); the rules give none")
    assert (verdict.levels["chain"], verdict.levels["dice"]) == ("passed", "passed")


def test_any_play_forged_into_a_finished_game_is_caught_there(finished):
    events = finished.match.events
    played = [n for n, event in enumerate(events, 1) if isinstance(event, e.Play)]
    stranger = next(event for event in events if event.topic == "units.detected/1")
    for number in played[5::37]:
        if not isinstance(events[number - 1], e.Rolled):
            verdict = verdict_on(
                finished, with_event(finished, number, replace(stranger, cause=""))
            )
            assert (verdict.levels["rules"], verdict.first_fault.event) == ("failed", number)


def test_a_host_cannot_call_its_own_modifier_a_ruling(halfway):
    number, roll = first(halfway, e.Rolled)
    forged = replace(roll, modifiers=(e.Modifier(2, "why not", e.RULING),))
    fails(verdict_on(halfway, with_event(halfway, number, forged)), "rules", number, "rulings")


def test_a_host_that_voids_play_without_a_ruling_is_caught(duel):
    game = duel()
    game.submit("us", ATTACK)
    game.match.append(e.Voided(game.match.step_start, "no reason", fresh=True))
    attempt(game, inputs.Controls(()))
    fails(game.verify(), "rules", first(game, e.Voided)[0], "neither a ruling")


def test_a_choice_that_the_orders_did_not_make_is_caught_when_they_are_opened(duel):
    game = duel()
    game.submit("us", ATTACK)
    game.submit("soviet", "resign")
    assert game.verify().levels == ALL
    number, sealed = first(game, e.OrdersSealed, lambda orders: orders.text == ATTACK)
    forged = with_event(game, number, replace(sealed, text=ATTACK.replace(" Wnwrt", "")))
    chosen, _ = first(game, e.Answered, lambda answer: answer.kind == "activate")
    fails(verdict_on(game, forged), "orders", chosen, "the orders of us give `activate Deyo`")


@pytest.fixture
def upgrade(monkeypatch):
    """Rules of the next version, in which SSM attacks have another modifier."""

    def roll(step, purpose, *about, modifiers=(), **more):
        extra = [e.Modifier(1, "erratum", "10.4")] * purpose.startswith("SSM")
        return honest(step, purpose, *about, modifiers=[*modifiers, *extra], **more)

    def install(host):
        old = library.game_of("sixth-fleet")
        new = replace(old, rules=old.rules + 1)
        monkeypatch.setattr(library, "game_of", lambda title: new)
        monkeypatch.setattr(Step, "roll", roll)
        host._last = None
        return host.open("duel")

    honest = Step.roll
    return install


def test_steps_that_newer_rules_run_differently_are_unchecked(host, duel, upgrade):
    duel().submit("us", ATTACK)
    game = upgrade(host)
    autoplay(game)
    verdict = game.verify()
    assert verdict.outcome == "unchecked" and len(verdict.unchecked) == 1
    assert verdict.levels == ALL | {"rules": "unchecked", "orders": "unchecked"}
    text = run(host.home, "verify", "duel").stdout
    assert "Verified" not in text
    assert f"under version {game.match.created.rules} of the rules, now run differently" in text


def test_an_open_step_restarts_under_newer_rules_and_keeps_its_dice(host, duel, upgrade):
    duel().submit("us", f"{ATTACK}\nstop")
    game = upgrade(host)
    game.submit("us", "pass")
    rolls = [event for event in game.match.events if isinstance(event, e.Rolled)][1:]
    assert [(roll.number, roll.kept) for roll in rolls] == [
        *[(2, False), (3, False)],
        *[(2, True), (3, True)],
    ]
    assert (rolls[3].value, rolls[3].total) == (rolls[1].value, rolls[1].total + 1)
    assert game.verify().outcome == "unchecked"


def test_a_used_up_chain_is_followed_by_a_new_one(host, monkeypatch):
    monkeypatch.setattr(dice, "LINKS", 2)
    game = start(host)
    autoplay(game)
    verdict = game.verify()
    assert game.match.ledger.chains > 2
    assert verdict.levels == ALL and not verdict.remarks


@pytest.mark.parametrize("sides", [6, 10])
def test_the_dice_pass_a_chi_squared_test_that_loaded_dice_fail(sides):
    faces = fairness.rolled(sides, 30_000)
    assert fairness.chi_squared(faces, sides) < fairness.CRITICAL[sides]
    assert fairness.chi_squared([*faces, *[1] * 600], sides) > fairness.CRITICAL[sides]
