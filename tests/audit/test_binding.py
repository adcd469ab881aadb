"""A host must be bound to one history before it has a player's word."""

from unittest.mock import patch

import pytest

from pbem import Host
from pbem.mail import saved
from pbem.referee import audit, seals
from tests.audit.postbag import mail_to, send
from tests.mail.support import block, no_pictures, parse, reply, text

PLAYERS = {"us": "us@example.org", "soviet": "soviet@example.org"}


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "home", create=True) as host, no_pictures():
        yield host


def answered(host, folder, reword):
    """The player answers the last report as the host has reworded it, and then verifies."""
    *earlier, last = mail_to(host, "us")
    report = parse(last)
    words = reword(text(report))
    report.clear_content()
    report.set_content(words)
    with patch("pbem.mail.replies.players.pause_if_lost", return_value=False):
        assert send(host, "us", "roll d6 for luck", report.as_bytes(), keep=folder) == "accepted"
    later = mail_to(host, "us")[len(earlier) + 1 :]
    for number, raw in enumerate([*earlier, report.as_bytes(), *later]):
        (folder / f"{number}.eml").write_bytes(raw)
    return audit.verify(audit.read(host.open("med").export("us")), mail=saved.read([folder], "med"))


@pytest.mark.parametrize(
    ("rivals", "signed", "outcome"),
    [(0, True, "verified"), (1, True, "failed"), (1, False, "unchecked")],
)
def test_a_playing_host_cannot_offer_several_seals(host, tmp_path, rivals, signed, outcome):
    game = host.new("med", "sixth-fleet/3", PLAYERS, table=True, host_plays="soviet")
    game.submit("soviet", "roll d6 for my attack")
    true = seals.read(game.seal())
    offered = [true, *[seals.sign(game.keys.signing, true.length, bytes(32))] * rivals]
    offered = [seal if signed else seal._replace(signature=bytes(64)) for seal in offered]
    foot = "".join(f" Seal: {seal}\n" for seal in offered)
    verdict = answered(host, tmp_path / "kept", lambda words: words.replace("Seal:", f"{foot}Ref"))
    assert verdict.outcome == outcome


@pytest.mark.parametrize(("label", "outcome"), [("Seal:", "verified"), ("Ref", "unchecked")])
def test_a_neutral_host_must_seal_its_dice_before_the_first_word(host, tmp_path, label, outcome):
    host.new("med", "spruance-leader", {"us": PLAYERS["us"]}, table=True)
    verdict = answered(host, tmp_path / "kept", lambda words: words.replace("Seal:", label))
    assert verdict.outcome == outcome


@pytest.mark.parametrize(("gap", "lost"), [([], True), ([""], False)])
def test_wrapped_press_does_not_make_a_check_of_lost_orders(host, tmp_path, gap, lost):
    host.new("med", "sixth-fleet/3", PLAYERS)
    press = "press I have been away for a week and I am sorry about it, so do please"
    mail = reply(parse(mail_to(host, "us")[-1]), block("pass", press, *gap, "check"))
    (tmp_path / "sent.eml").write_bytes(mail.as_bytes())
    copy = audit.read(host.open("med").export("us"))
    assert bool(audit.verify(copy, mail=saved.read([tmp_path / "sent.eml"], "med")).missing) == lost
