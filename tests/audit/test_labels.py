"""What the host only names: a pack, a built-in seat, and the side and report in a reply key."""

import pytest

from pbem import Host
from pbem.mail import saved
from pbem.referee import audit
from pbem.referee.audit.mail import Mail
from pbem.referee.components import differences, shelf, shipped
from pbem.referee.library import scenario
from tests.audit.conftest import DUEL
from tests.audit.postbag import mail_to, send
from tests.mail.support import no_pictures
from tests.support import run

PLAYERS = {"us": "us@example.org", "soviet": "soviet@example.org"}


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "home", create=True) as host, no_pictures():
        yield host


def pack(folder, rows="Drum,6", turns=0):
    folder.mkdir()
    (folder / "units.csv").write_text(f"name,defense\n{rows}\n")
    if turns:
        text = scenario("sixth-fleet/1").text.replace("turns = 9", f"turns = {turns}")
        (folder / "1.toml").write_text(text)
    return folder


def kept(host, folder):
    folder.mkdir(exist_ok=True)
    for number, raw in enumerate(mail_to(host, "us")):
        (folder / f"{number}.eml").write_bytes(raw)
    return saved.read([folder], "med")


def verified(host, **evidence):
    return audit.verify(audit.read(host.open("med").export("us")), **evidence)


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize(
    ("rows", "turns", "outcome", "cause"),
    [
        ("Drum,6\nSumy,5", 8, "verified", ""),
        (
            "Drum,2\nSumy,5",
            8,
            "failed",
            "your pack, first in units US Drum SN defense: 6 becomes 2",
        ),
        ("Drum,6", 8, "failed", "units SO Sumy SN defense: 5 becomes 7"),
        ("Drum,6\nSumy,5", 7, "unchecked", ""),
    ],
)
def test_a_game_is_held_against_the_players_own_pack(
    host, tmp_path, table, rows, turns, outcome, cause
):
    used = pack(tmp_path / "used", rows, turns)
    host.new("med", "sixth-fleet/1", PLAYERS, components=used, table=table)
    verdict = verified(host, packs=shelf.find(pack(tmp_path / "agreed", "Drum,6\nSumy,5", 8)))
    assert verdict.outcome == outcome and cause in str(verdict.first_fault)


def test_a_pack_s_scenario_with_its_keys_in_another_order_is_unchecked(host, tmp_path):
    """Of two spellings of one name, the rules take the later."""
    orders = {"used": 'Rota = "US", rota = "SO"', "agreed": 'rota = "SO", Rota = "US"'}
    for name, keys in orders.items():
        text = f"{DUEL.read_text('utf-8')}rules.bases = {{ {keys} }}\n"
        (pack(tmp_path / name) / "duel.toml").write_text(text)
    host.new("med", "sixth-fleet/duel", PLAYERS, components=tmp_path / "used")
    outcomes = [verified(host, packs=shelf.find(tmp_path / name)).outcome for name in orders]
    assert outcomes == ["verified", "unchecked"]


def test_verify_says_when_a_pack_is_only_named(host, tmp_path):
    agreed, log = pack(tmp_path / "agreed"), tmp_path / "med.jsonl"
    log.write_bytes(host.new("med", "sixth-fleet/1", PLAYERS, components=agreed).export("us"))
    assert "Not shown: that the tables are those of agreed" in run(host.home, "verify", log).stdout
    compared = run(host.home, "verify", log, "--components", agreed).stdout
    assert "began with the tables of your pack" in compared


@pytest.mark.parametrize("columns", [False, True])
def test_a_table_in_another_order_is_declared(columns):
    head, *rows = [line.split(",") for line in shipped("sixth-fleet")["combat"].splitlines()]
    lines = [head, *rows[::-1]]
    if columns:
        lines = [[*row[:2], row[3], row[2], *row[4:]] for row in (head, *rows)]
    found = differences("sixth-fleet", {"combat": "\n".join(map(",".join, lines))})
    assert [*map(str, found)] == ["combat table in another order"]


def test_a_seat_that_was_built_in_from_the_start_is_listed(host):
    host.new("med", "sixth-fleet/1", PLAYERS | {"soviet": "built-in"})
    assert (1, "the built-in player has the seat of soviet") in verified(host).remarks


def test_a_report_cannot_go_out_under_the_key_of_a_later_one(host, tmp_path):
    host.new("med", "sixth-fleet/1", PLAYERS)
    send(host, "soviet", "rule correct Sumy sunk because I say so")
    send(host, "soviet", "rule correct Drum sunk because I say so")
    send(host, "us", "rule accept", keep=tmp_path / "kept")
    send(host, "us", "resend 2", keep=tmp_path / "kept")
    mail = kept(host, tmp_path / "kept")
    assert verified(host, mail=mail).ok
    mail.received = [
        each._replace(report=3) if each.report == 2 else each
        for each in mail.received
        if each.report != 3
    ]
    verdict = verified(host, mail=mail)
    assert not verdict.ok and "report 3 has an older seal" in str(verdict.remarks)


def test_reply_keys_of_another_side_do_not_excuse_forged_orders(host, tmp_path):
    host.new("med", "sixth-fleet/1", PLAYERS)
    send(host, "us", "resign", keep=tmp_path / "kept")
    mail = kept(host, tmp_path / "kept")
    reply = mail.sent[0]._replace(answered=True)
    assert verified(host, mail=Mail(mail.received, [reply._replace(side="soviet")])).not_in_mail

    reports = [each._replace(side="usa") for each in mail.received]
    verdict = verified(host, mail=Mail(reports, [reply._replace(side="usa")]))
    assert not verdict.ok and verdict.missing


def test_lines_for_the_club_are_not_lost_orders(host, tmp_path):
    host.new("med", "sixth-fleet/1", PLAYERS)
    for lines in ("games", "away 3 days"):
        send(host, "us", lines, keep=tmp_path / "kept")
    assert not verified(host, mail=kept(host, tmp_path / "kept")).missing
