"""Consent must be fresh, a reply key holds for one report, and dice stay unforeseen."""

import re
import shutil
from datetime import timedelta

import pytest

from pbem import Host, OrdersRefused, Refused
from pbem.core import events as e
from pbem.referee import transaction
from pbem.referee.autoplay import autoplay
from pbem.referee.decide import inputs, limits
from pbem.referee.keys import INVITED
from tests.audit.conftest import ATTACK, DUEL
from tests.audit.forgery import first
from tests.audit.postbag import latest, mail_to, send
from tests.support import run, start

KEY = re.compile(rb"pbem\.g\.us\.([0-9]+)\.[0-9a-f]{20}")


@pytest.fixture
def table(host):
    """Its reports have no map, so they are quick to send."""
    return start(host, "sixth-fleet", "g", seed=None, table=True, mail=True)


def subject_only(report, sender="us"):
    """All that someone needs who has seen a report's subject line."""
    head = b"From: pbem@example.org\r\nMessage-ID: <x@example.org>\r\nDate: now\r\nSubject: "
    return head + KEY.search(report)[0] + f"\r\nTo: {sender}@example.org\r\n\r\nHello".encode()


def by_mail(game, side, text):
    report = len(game.match.ledger.reports[side])
    transaction.transact(game, inputs.Orders(side, text, report=report), mail=False)


def test_a_proposal_lapses_when_play_goes_on(duel):
    game = duel()
    game.submit("soviet", "rule rewind to roll 1 because I sneezed")
    game.submit("us", ATTACK)
    assert "awaits an answer" not in game.papers.report("us")
    with pytest.raises(OrdersRefused, match="lapsed when play went on"):
        game.submit("us", "rule accept")


def test_a_proposal_or_a_draw_sent_with_a_move_stands(duel):
    game = duel()
    game.submit("us", f"{ATTACK}\nrule uphold 1 because it was fair\ndraw")
    game.submit("soviet", "rule accept\ndraw")
    assert game.match.ledger.rulings and game.match.over and game.verify().ok


def test_a_playing_host_s_move_declines_a_draw(host):
    game = start(host, host_plays="us")
    by_mail(game, "soviet", "draw")
    game.submit("us", "pass")
    game.submit("us", "draw")
    assert not game.match.over and game.match.ledger.draw == "us"


def test_an_offer_of_a_draw_lapses_when_its_own_side_moves(duel):
    game = duel()
    game.submit("us", "draw")
    game.submit("us", ATTACK)
    game.submit("soviet", "draw")
    assert not game.match.over


def test_a_new_address_gets_no_secret_until_it_answers(host, table):
    send(host, "us", "secret my ambush")
    assert send(host, "us", "address typo@example.org") == "accepted"
    (invitation,) = mail_to(host, "typo")
    assert b"ambush" not in invitation and not KEY.search(invitation)
    assert send(host, "us", "address ann@example.org") == "accepted"
    assert send(host, "typo", "confirm") != "accepted"
    assert send(host, "us", "note I still play") == "accepted"
    old = mail_to(host, "us")[-1]
    assert send(host, "ann", "resign") == "accepted" and not table.match.over
    assert table.keys.seats["us"].address == "ann@example.org"
    assert "now goes to another address" in latest(host, "us")
    assert send(host, "us", "note Too late", answering=old) != "accepted"
    assert send(host, "ann", "note Here I am") == "accepted"
    assert b"ann@" not in table.export("soviet") and table.verify().ok


def test_an_answer_to_an_invitation_that_is_overtaken_as_it_is_read_gives_no_seat(host):
    game = start(host)
    with pytest.raises(Refused, match="no change of address is waiting"):
        transaction.transact(game, inputs.Confirm("us"))
    game.submit("us", "address typo@example.org")
    answer = inputs.Confirm("us", game.keys.code(INVITED + "us", 0))
    game.submit("us", "address ann@example.org")
    with pytest.raises(Refused, match="another address has been named since"):
        transaction.transact(game, answer)
    assert game.keys.seats["us"].address == "us@example.org"


def test_a_sharer_changes_only_their_own_address(host, table):
    table.arrange(["address us us@example.org, pal@example.org"])
    for text in ("address us@example.org, a@example.org", "replace built-in"):
        assert send(host, "us", text) == "refused: faulty orders"
    send(host, "us", "address ann@example.org")
    send(host, "ann", "confirm")
    assert table.keys.seats["us"].addresses == ["pal@example.org", "ann@example.org"]


def test_a_player_cannot_have_strangers_mailed_at_will(host, table):
    outcomes = [send(host, "us", f"address stranger{n}@example.org") for n in range(4)]
    assert outcomes == [*["accepted"] * 3, "refused: faulty orders"]
    assert not mail_to(host, "stranger3")
    later = host.clock() + timedelta(days=31)
    host.clock = lambda: later
    two = "address a@example.org\naddress b@example.org"
    assert send(host, "us", two) == "refused: faulty orders"
    assert send(host, "us", "address a@example.org") == "accepted"


def test_handing_a_seat_to_oneself_does_not_move_the_deadline(host):
    game = start(host)
    due, later = game.timetable().times("us"), host.clock() + timedelta(days=6)
    host.clock = lambda: later
    game.submit("us", "replace us@example.org")
    transaction.transact(game, inputs.Confirm("us"))
    assert game.timetable().times("us") == due and game.verify().ok


def test_a_reply_key_proves_which_report_it_came_from(host, table):
    old = subject_only(mail_to(host, "us")[0])
    send(host, "us", "note One")
    assert send(host, "us", "note Two", old.replace(b".us.1.", b".us.2.")).endswith("reply key")
    bare = KEY.sub(f"pbem.g.us.2.{table.keys.seats['us'].token}".encode(), old)
    assert send(host, "us", "note Two", bare).endswith("reply key")


def test_an_old_key_gives_no_orders_at_a_table_once_a_newer_one_has(host, table):
    old = subject_only(mail_to(host, "us")[0])
    assert [send(host, "us", f"note {n}", old) for n in "ab"] == ["accepted"] * 2
    send(host, "us", "note c")
    assert send(host, "us", "roll d6 for mischief", old) == "refused: out of date"


@pytest.mark.parametrize(
    "act", ["resign", "draw", "replace a@example.org", "amend option nuclear on because x"]
)
def test_what_cannot_be_undone_needs_the_latest_report(host, table, act):
    old = subject_only(mail_to(host, "us")[0])
    table.submit("soviet", "press Hello")
    assert send(host, "us", act, old) == "refused: out of date"


def test_a_ruling_that_one_person_made_says_so(host):
    players = {"us": "us@example.org", "soviet": "built-in"}
    game = host.new("med", DUEL, players, mail=False)
    game.submit("us", "rule correct Kirov sunk because I can", mail=False)
    assert "Ruling by US alone" in game.papers.report("us")
    assert "a ruling by us alone" in run(host.home, "verify", "med").stdout


def test_orders_that_the_end_opened_do_not_outlive_a_rewind(duel):
    game = duel()
    game.submit("soviet", "standing restack ask")
    autoplay(game)
    game.rule("rewind to roll 1 because we go again")
    assert not game.match.ledger.plan("soviet").standing
    assert "could see it once the game had ended" in " ".join(game.papers.report("soviet").split())
    assert game.verify().ok


def test_equal_orders_give_different_words(table):
    for _ in range(2):
        table.submit("soviet", "pass")
        table.submit("us", "roll d6 for luck")
    words = [event.word for event in table.match.events if isinstance(event, e.OrdersArrived)]
    assert len(set(words)) == len(words) == 4


def test_no_word_rolls_twice_but_a_lost_one_can_be_sent_again(table):
    table.submit("us", "roll d6 for luck\nword same")
    table.submit("us", "note Did that arrive?\nword same")
    table.submit("soviet", "pass")
    with pytest.raises(Refused, match="has already rolled dice"):
        table.submit("us", "roll d6 for more\nword same")


@pytest.mark.parametrize("what", ["the home", "its files", "the database"])
def test_a_copy_put_back_is_noticed_before_a_key_is_used_again(tmp_path, what):
    def roll():
        with Host(home) as host:
            for text in ("roll d6 for luck", "pass"):  # A new chain waits for a new word.
                host.open("g").submit("us", text, mail=False)
            return host.open("g").match.ledger.key.key, host.open("g").verify()

    home, copy = tmp_path / "home", tmp_path / "copy"
    with Host(home, create=True) as host:
        host.new("g", "spruance-leader", {"us": "us@example.org"}, table=True, mail=False)
    assert not roll()[1].remarks
    shutil.copytree(home, copy)
    published, verdict = roll()
    assert not verdict.remarks
    if what == "the home":
        shutil.rmtree(home)
    if what == "the database":
        shutil.copy2(copy / "pbem.db", home)
    else:
        shutil.copytree(copy, home, dirs_exist_ok=True)
    key, verdict = roll()
    with Host(home) as host:
        assert published not in [getattr(event, "key", "") for event in host.open("g").match.events]
    assert key != published and verdict.ok and "new dice chain" in verdict.remarks[0][1]


def test_a_reply_to_a_report_that_the_log_lacks_shows_that_history_was_lost(host, table):
    lost = KEY.sub(f"pbem.g.us.7.{table.keys.code('us', 7)}".encode(), mail_to(host, "us")[0])
    assert send(host, "us", "roll d6 for luck", subject_only(lost)).endswith("not in the log")
    assert table.match.ledger.chains == 2 and first(table, e.SealMissing)[1].report == 7
    assert "has answered a report 7" in latest(host, "soviet") and table.verify().ok


def test_one_side_cannot_fill_the_log(host, monkeypatch):
    monkeypatch.setattr(limits, "SHARE", 2000)
    game, chatter = start(host), "press " + "talk " * 300
    game.submit("us", chatter)
    for text in ("press More", "pass\n#" + "talk " * 300):
        with pytest.raises(Refused, match="limit of 2,000 bytes"):
            game.submit("us", text)
    game.submit("soviet", chatter)
    game.submit("us", "pass")
    game.submit("us", "resign")


def test_a_game_cannot_outgrow_its_export_and_can_always_end(table, monkeypatch):
    monkeypatch.setattr(transaction, "LARGEST_GAME", limit := len(table.export()) + 9000)
    with pytest.raises(Refused, match="can still resign"):
        for _ in range(20):
            table.submit("us", "note A little more")
    assert len(table.match.events) > 20 and len(table.export("us")) < limit
    monkeypatch.setattr(transaction, "LARGEST_GAME", 1)
    with pytest.raises(Refused, match="limit"):
        table.depart()
    assert not table.elsewhere
    table.submit("us", "resign")
