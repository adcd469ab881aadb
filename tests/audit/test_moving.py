import json
import shutil

import pytest
from msgspec.structs import replace

from pbem import Host, Refused
from pbem.core.events import Voided
from pbem.mail import rounds
from pbem.referee import audit
from pbem.referee.audit import exports
from pbem.referee.autoplay import autoplay
from tests.audit.conftest import ATTACK
from tests.audit.forgery import resigned, with_event
from tests.audit.postbag import SETTINGS, latest, mail_to, send
from tests.support import run, start


def test_a_player_s_export_opens_as_a_copy_to_look_at(halfway, tmp_path):
    file, home = tmp_path / "us.jsonl", tmp_path / "mine"
    file.write_bytes(halfway.export("us"))
    for _ in range(2):  # a newer copy replaces the last
        assert "as a copy" in run(home, "import", file).stdout
    status = json.loads(run(home, "status", "med", "--as", "us", "--json").stdout)
    assert status == json.loads(json.dumps(halfway.papers.status("us")))
    assert run(home, "report", "med", "--as", "us").stdout == halfway.papers.report("us")
    assert run(home, "verify", "med", "--seal", halfway.seal()).exit_code == 0
    assert "elsewhere" in run(home, "submit", "med", "--as", "us", "-", input="pass").stderr
    with Host(home) as host:
        assert host.open("med").export("us") == halfway.export("us")
        rounds.run(host, SETTINGS)
        assert not mail_to(host, "us") and "trouble" not in latest(host, "referee")
    assert "already a game" in run(halfway.host.home, "import", file).stderr


def test_a_running_game_moves_with_its_secrets(host, duel, tmp_path):
    game, file = duel(mail=True), tmp_path / "moving.jsonl"
    game.submit("soviet", "standing all ask")
    assert run(host.home, "export", "duel", "--move", "-o", file).exit_code == 0
    assert "moving to another host" in latest(host, "us")
    old_report, seal = mail_to(host, "us")[-1], host.open("duel").seal()
    assert send(host, "us", ATTACK).startswith("refused") and "elsewhere" in latest(host, "us")
    assert run(tmp_path / "new", "import", file).exit_code == 0
    with Host(tmp_path / "new") as new:
        moved = new.open("duel")
        assert moved.match.ledger.plan("soviet").standing == ("all ask",)
        assert moved.keys.dice != game.keys.dice
        assert send(new, "us", ATTACK, answering=old_report) == "accepted"
        autoplay(moved)
        verdict = moved.verify(seal)
        assert set(verdict.levels.values()) == {"passed"}
        assert "possible reroll" in verdict.remarks[0][1]


def test_a_playing_host_moves_a_game_only_by_consent(host):
    game = start(host, host_plays="us")
    game.rule("move because my server is closing", "us")
    with pytest.raises(Refused, match="first agree"):
        game.depart()
    game.submit("soviet", "rule accept")
    assert audit.verify(audit.read(game.depart())).ok
    assert game.depart() == game.depart()


def test_an_imported_file_is_not_trusted(host, duel, tmp_path):
    game = duel()
    created, moving = game.match.created, game.depart()

    def with_secrets(**changes):
        copy = audit.read(moving)
        copy.header.secrets |= changes
        return exports.encode(copy)

    def created_with(**changes):
        return resigned(game, with_event(game, 1, replace(created, **changes)))

    seats = {side: {"address": "a@b\nBcc: c@d", "token": "0"} for side in created.sides}
    with Host(tmp_path / "new", create=True) as new:
        for export, cause in (
            (moving.replace(b'"die.rolled/1"', b'"os:system"'), "fails at event"),
            (created_with(title="../../os"), "no game"),
            (created_with(scenario_text="turns = ["), "fails at event 1"),
            (created_with(components={}), "fails at event 1"),
            (created_with(game="../duel"), "fails at event 1|cannot name a game"),
            (with_secrets(signing="A" * 43 + "="), "not those of this game"),
            (resigned(game, [created, *[Voided(1, "")] * 501]), "limit of 500"),
            (with_secrets(dice=3), "cannot be read"),
            (with_secrets(seats=seats), "not an e-mail address"),
        ):
            with pytest.raises(Refused, match=cause):
                new.adopt(export)
        assert not new.games()


def test_a_reply_that_quotes_a_seal_missing_from_the_log_pauses_the_game(host, duel, tmp_path):
    game = duel(mail=True)
    mail_to(host, "us")
    shutil.copytree(host.home, tmp_path / "backup")
    send(host, "us", ATTACK)
    lost = mail_to(host, "soviet")[-1]
    with Host(tmp_path / "backup") as restored:
        assert send(restored, "soviet", "pass", answering=lost).endswith("not in the log")
        again = restored.open("duel")
        assert again.timetable().paused and again.match.ledger.chains == 2
        for person in ("us", "soviet", "referee"):
            assert "not in the host's log" in latest(restored, person)
        verdict = again.verify()
        _, (_, paused), _ = verdict.remarks
        assert verdict.ok and paused == "the host paused the game"
        assert not again.verify(game.seal()).ok
        send(restored, "soviet", "status", answering=lost)
        assert again.match.ledger.chains == 2


def test_observers_do_not_get_the_whole_game_again_from_a_new_host(host, tmp_path):
    game = start(host, name="med")
    run(host.home, "watch", "med", "fan@example.org")
    autoplay(game, turns=2)
    assert len(mail_to(host, "fan")) == 3
    with Host(tmp_path / "new", create=True) as new:
        moved = new.adopt(game.depart())
        assert not mail_to(new, "fan")
        autoplay(moved, turns=1)
        assert len(mail_to(new, "fan")) == 1
