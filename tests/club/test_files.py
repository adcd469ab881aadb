"""Files that players send each other."""

import json
from hashlib import sha256
from random import Random

import pytest

from pbem.mail import saved
from pbem.referee import files as stored
from tests.mail.support import block, files, prose, reply
from tests.support import run

LOG = Random(1).randbytes(5_000_000)
PHOTO = Random(2).randbytes(30_000)


@pytest.fixture
def table(office):
    office.start(scenario="sixth-fleet", table=True)
    office.say("soviet", "pass")
    return office


def post(office, typed, **attached):
    """Names have `_` in place of their dot. The US player keeps a copy."""
    message = reply(office.latest["us"], typed)
    for name, data in attached.items():
        message.add_attachment(data, "application", "octet-stream", filename=name.replace("_", "."))
    (office.home / "sent.eml").write_bytes(message.as_bytes())
    return office.post(message)


def test_a_log_a_photo_and_the_note_arrive_and_are_on_the_record_before_the_dice(table):
    typed = f"My move; see #3 and # 4.\n{block('roll d6 for luck')}\n-- \nAnn, 555 0100"
    post(table, typed, Turn1_vlog=LOG, board_jpg=PHOTO)
    got = table.latest["soviet"]
    assert files(got) == {"Turn1.vlog": LOG, "board.jpg": PHOTO}
    assert "US says: My move, see #3 and \uff03 4." in prose(got)
    assert "555 0100" not in prose(got)
    assert not files(table.latest["us"]).keys() & files(got).keys()
    result = run(table.home, "verify", "med", "--json")
    remarks = [remark["text"] for remark in json.loads(result.stdout)["remarks"]]
    assert f"us sent Turn1.vlog, with SHA-256 {sha256(LOG).hexdigest()}, before roll 1" in remarks
    assert run(table.home, "verify", "med", "--mail", table.home / "sent.eml").exit_code == 0


def test_a_file_needs_no_orders_and_a_host_cannot_swap_it(table):
    post(table, "Here it is.", turn_vlog=b"true")
    assert run(table.home, "verify", "med", "--mail", table.home / "sent.eml").exit_code == 0
    report = table.latest["soviet"]
    assert files(report) == {"turn.vlog": b"true"}
    for data, status in ((b"dHJ1ZQ==", 0), (b"ZmFrZQ==", 1)):
        (table.home / "got.eml").write_bytes(report.as_bytes().replace(b"dHJ1ZQ==", data))
        assert (
            run(table.home, "verify", "med", "--mail", table.home / "got.eml").exit_code == status
        )


def test_a_sealed_file_waits_for_the_other_side_s_secret(table):
    post(table, f"I am going north.\n{block('secret plan.vlog')}", plan_vlog=b"north")
    assert "note was not passed on" in prose(table.latest["us"])
    assert "plan.vlog" not in files(table.latest["soviet"])
    assert "north" not in prose(table.latest["soviet"])
    assert sha256(b"north").hexdigest().encode() not in table.game().export("soviet")
    guess = f"file plan.vlog 5 sha256:{sha256(b'north').hexdigest()}"
    table.say("soviet", guess)
    assert "plan.vlog" not in files(table.latest["soviet"])
    table.say("soviet", "secret south")
    assert files(table.latest["soviet"])["plan.vlog"] == b"north"


@pytest.mark.parametrize(
    ("orders", "name", "why"),
    [
        ("note hello", "virus_exe", "passes on only vlog"),
        ("note hello", "med-roll-3_pdf", "one of pbem's own"),
        ("secret paln.vlog", "plan_vlog", "does not name it"),
    ],
)
def test_the_sender_is_told_what_is_not_passed_on(table, orders, name, why):
    post(table, block(orders), **{name: b"data"})
    assert table.outcome == "accepted" and why in prose(table.latest["us"])
    assert b"data" not in files(table.latest["soviet"]).values()


def test_files_have_limits(table, monkeypatch):
    post(table, "Many", **{f"{n}_vlog": b"%d" % n for n in range(11)})
    assert len(files(table.latest["soviet"])) == 10
    assert "10.vlog was not passed on" in prose(table.latest["us"])
    monkeypatch.setattr(stored, "MOST_BYTES", 100)
    (refusal,) = post(table, "One more", big_vlog=bytes(100))
    assert "MB of files in one game" in prose(refusal)


def test_in_other_games_a_file_goes_only_with_press(office):
    office.start()
    post(office, f"Not for them.\n{block('pass')}", board_jpg=PHOTO)
    assert "goes only with a line `press`" in prose(office.latest["us"])
    post(office, f"Not for them.\n{block('press My table')}", board_jpg=PHOTO)
    assert files(office.latest["soviet"])["board.jpg"] == PHOTO
    assert "Not for them" not in prose(office.latest["soviet"])


def test_saved_mail_is_an_order_set_only_if_the_host_could_have_taken_it(table):
    def order_sets(typed, **attached):
        post(table, typed, **attached)
        (report := table.home / "report.eml").write_bytes(table.latest["soviet"].as_bytes())
        return len(saved.read([table.home / "sent.eml", report], "med").sent)

    assert order_sets("Here is my move.", board_jpg=PHOTO) == 1
    assert order_sets("") == 0
    assert order_sets(f"{block('note One')}\n{block('note Two')}", board_jpg=PHOTO) == 0
