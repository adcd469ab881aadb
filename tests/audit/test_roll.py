import hashlib
import hmac
import json
import re
import subprocess
import sys
import textwrap

import pypdfium2
import pytest
from msgspec.structs import replace

from pbem.core import events as e
from pbem.referee import audit
from pbem.reports import luck
from tests.audit.conftest import ATTACK
from tests.audit.forgery import first, resigned, with_event
from tests.audit.postbag import files, latest, send
from tests.support import ROOT, run


def python(code, folder=None):
    """What the code prints, with nothing but the standard library at hand."""
    command = [sys.executable, "-I", "-S", "-c", code]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def test_the_json_is_enough_to_recompute_a_roll(halfway):
    for number in (1, halfway.match.ledger.rolls):
        roll = json.loads(run(halfway.host.home, "roll", "med", number, "--json").stdout)
        link = key = bytes.fromhex(roll["key"])
        digest = hmac.new(key, roll["message"].encode(), "sha256").hexdigest()
        assert roll["value"] == roll["lowest"] + int(digest, 16) % roll["sides"]
        for _ in range(roll["depth"]):
            link = hashlib.sha256(link).digest()
        assert link.hex() == roll["commitment"] and link.hex() in halfway.papers.report("us", 1)


def test_the_recipe_runs_whatever_the_word(duel):
    game = duel()
    game.submit("us", f"{ATTACK}\nword it's \"é\" \\n')")
    explanation = game.roll(3)
    recipe = textwrap.dedent(explanation.text().partition("IN PYTHON\n")[2])
    commitment = game.match.ledger.commitment.commitment
    assert python(recipe).split() == [commitment, str(explanation.roll.value)]


def test_a_roll_is_traced_from_its_order_line_to_its_effect(duel):
    game = duel(1, 6)
    game.submit("us", ATTACK + "  # a private note")
    text = game.roll(3, "us").text()
    arrived = [event.at for event in game.match.events if isinstance(event, e.OrdersArrived)][-1]
    assert (
        f"by line 3, `ssm 0627: Kirov`, which arrived {arrived[:10]} {arrived[11:19]} UTC" in text
    )
    for part in ("SSM attack on 0627", "defense (10.4)", "Source of that cell", "Kirov is"):
        assert part in text
    assert re.findall(r"(?m)^  [ >] (\d)  \d", text) == list("123456")
    assert "by line" not in game.roll(3, "soviet").text()


def test_a_scripted_die_is_said_not_to_have_been_rolled(host, duel):
    duel()
    assert "It was not rolled" in run(host.home, "roll", "duel", 1).stdout
    assert json.loads(run(host.home, "roll", "duel", 1, "--json").stdout)["scripted"]
    assert "set by the host, not rolled" in run(host.home, "verify", "duel").stdout
    result = run(host.home, "roll", "duel", 2)
    assert result.exit_code == 1 and "rolls 1 to 1" in result.stderr


def test_a_forged_roll_does_not_recompute(halfway, tmp_path):
    number, roll = first(halfway, e.Rolled)
    forged = with_event(halfway, number, replace(roll, value=roll.value % 6 + 1))
    (file := tmp_path / "forged.jsonl").write_bytes(resigned(halfway, forged))
    result = run(tmp_path, "roll", file, 1)
    assert result.exit_code == 1 and "DOES NOT AGREE" in result.stdout


def test_a_player_gets_the_audit_its_page_and_the_log_by_mail(host, duel):
    game = duel(mail=True)
    assert send(host, "us", ATTACK) == "accepted"
    length = len(game.match.events)
    assert send(host, "soviet", "audit 3\nexport\nluck") == "answered"
    text, enclosed = latest(host, "soviet"), files(host, "soviet")
    assert "Roll 3 of duel: SSM on Kirov" in text and "Luck in duel" in text
    (page,) = pypdfium2.PdfDocument(enclosed["duel-roll-3.pdf"])
    assert game.match.ledger.key.key in page.get_textpage().get_text_range()
    copy = audit.read(enclosed["duel-log.jsonl"])
    assert copy.header.side == "soviet" and audit.verify(copy, game.seal()).ok
    assert len(game.match.events) == length
    send(host, "soviet", "audit 1\npress Thanks")
    assert "duel-roll-1.pdf" in files(host, "soviet")
    assert send(host, "soviet", "audit 99") == "refused: faulty orders"


def test_the_documented_format_is_enough_without_pbem(halfway, tmp_path):
    page = (ROOT / "docs" / "log-format.md").read_text("utf-8")
    (script,), (vectors,), (printed,) = (
        re.findall(f"(?s)```{kind}\n(.*?)```", page) for kind in ("python", "jsonl", "text")
    )
    file = tmp_path / "game.jsonl"
    file.write_text(vectors, "utf-8")
    assert python(script, tmp_path) == printed
    levels = audit.verify(audit.read(file)).levels
    assert (levels["chain"], levels["dice"]) == ("passed", "passed")
    file.write_bytes(halfway.export("us"))
    *rolls, head = python(script, tmp_path).splitlines()
    assert len(rolls) == halfway.match.ledger.rolls and head.split()[-1] in halfway.seal()
    file.write_text(vectors.replace('"value":', '"value":1'), "utf-8")
    with pytest.raises(subprocess.CalledProcessError):
        python(script, tmp_path)


def test_luck_has_the_textbook_range():
    """A die has mean 3.5 and variance 35/12, so 100 give 350, give or take 1.96 x 17.08."""
    assert luck.total("", [(6, range(1, 7))] * 100)[1:] == (100, 600, 350, 317, 383)


def test_luck_counts_each_side_s_own_rolls(finished):
    found = json.loads(run(finished.host.home, "luck", "med", "--json").stdout)
    assert [each["side"] for each in found] == ["us", "soviet", None]
    rolls = [event for event in finished.match.events if isinstance(event, e.Rolled)]
    for each in found:
        faces = [roll.value for roll in rolls if roll.side == each["side"]]
        assert (each["pips"][0]["rolls"], each["pips"][0]["total"]) == (len(faces), sum(faces))
        assert each["faces"]["1-6"] == {str(face): faces.count(face) for face in range(1, 7)}
    assert "Attack results" in run(finished.host.home, "luck", "med").stdout
