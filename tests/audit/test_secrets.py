"""Reply keys, seals and files, and the secrets that come with a game from another host."""

import msgspec
import pytest
from msgspec.structs import replace

from pbem import Host, Refused
from pbem.core import events as e
from pbem.core.log.match import Match
from pbem.referee import audit, files, seals, texts
from pbem.referee.audit import chain, exports
from pbem.referee.decide.playing_host import seat_of
from pbem.referee.keys import Keys, Seat, checked_address, new_keys, new_seat
from pbem.referee.lost_history import pause_if_lost
from pbem.referee.upkeep.moving import keys_of
from pbem.store.store import Writes
from tests.audit.conftest import DUEL
from tests.audit.logs import CHAIN, end
from tests.support import start

PEOPLE = {"us": "a@example.org", "soviet": "b@example.org"}


@pytest.mark.parametrize(
    ("bare_reports", "report", "proves"),
    [(None, 9, True), (2, 1, True), (2, 2, True), (2, 3, False), (2, 0, False), (0, 1, False)],
)
def test_a_bare_token_counts_only_for_the_reports_that_held_it(bare_reports, report, proves):
    keys = Keys(b"", {"us": Seat("a@example.org", "token", bare_reports)})
    assert keys.proves("us", report, "token") == proves
    assert keys.proves("us", report, keys.code("us", report))


def test_each_chain_and_each_word_is_its_own():
    keys = new_keys(PEOPLE, seed=0)
    assert keys.dice == new_keys(PEOPLE, seed=0).dice != new_keys(PEOPLE, seed=1).dice
    assert keys.link(1, 0, 2) != keys.link(2, 0, 2)
    assert len({keys.word("us", 1), keys.word("us", 2), keys.word("soviet", 1)}) == 3


@pytest.mark.parametrize(
    "address", ["a", "a@", "a b@c", "a@b..c", "a@b\n", "\xe9@b", "a" * 65 + "@b", "a@" + "b" * 64]
)
def test_the_whole_of_an_address_is_checked(address):
    with pytest.raises(Refused, match="not an e-mail address"):
        checked_address(address)


def test_a_seat_has_each_address_once_or_a_level_of_the_built_in_player():
    shared, easy = new_seat("a@b,c@d , a@b"), new_seat(" Built-In-Easy ")
    assert (shared.addresses, shared.player) == (["a@b", "c@d"], "built-in")
    assert (easy.addresses, easy.player) == ([], "built-in-easy")


@pytest.mark.parametrize(
    ("soviet", "named", "side"),
    [("b@example.org", "", "us"), ("b@example.org", "US", "us"), ("built-in", "", "")],
)
def test_the_host_is_taken_to_play_only_against_a_person(soviet, named, side):
    keys = new_keys(PEOPLE | {"soviet": soviet}, None)
    assert seat_of(keys, named, ["A@example.org"], "") == side


def test_a_seal_binds_its_length_and_head_and_is_read_only_at_the_foot():
    seal, key = seals.sign(bytes(32), 3, bytes(32)), seals.public_key(bytes(32))
    others = seal._replace(length=4), seal._replace(head=b"1" * 32)
    assert [each.signed_by(key) for each in (seal, *others)] == [True, False, False]
    assert not seal.signed_by("no key")
    assert seals.at_foot(f"Seal: {others[0]}\nSeal: {seal}") == seal
    assert seals.at_foot(f"US says: Seal: {seal}") is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    data = "press Tr\xe8s bien".encode(encoding)
    assert texts.decoded(data, "f", len(data)) == "press Tr\xe8s bien"
    with pytest.raises(Refused, match="larger than the limit"):
        texts.decoded(data, "f", len(data) - 1)


def test_invisible_characters_are_dropped_but_an_emoji_keeps_its_joiner():
    family = "\U0001f468\u200d\U0001f467"
    typed = f"a\u200b\x1b\u202eb\ufe0f\xa0\xe9\u200d\x85{family}"
    assert texts.plain(typed) == f"ab \xe9 {family}"


def test_each_side_has_its_own_limit_of_files(host, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 5)
    game = start(host, DUEL)
    for side, data in [("us", b"123"), ("us", b"45"), ("soviet", b"12345")]:
        host.store.commit(Writes(entries=files.keep(game, side, {"hash": data})))
    with pytest.raises(Refused, match="MB of files"):
        files.keep(game, "us", {"hash": b"6"})


def test_only_the_other_side_s_files_are_passed_on_and_none_hides_another(host):
    game = start(host, DUEL)
    for digit in "12":
        host.store.commit(Writes(entries=files.keep(game, "us", {digit * 64: digit.encode()})))
        game.submit("us", f"file map 1 sha256:{digit * 64}", mail=False)
    assert files.passed_on(game, "soviet", 2, 3) == {"map": b"1", "22222222-map": b"2"}
    assert files.passed_on(game, "soviet", 3, 3) == {"map": b"2"}
    assert files.passed_on(game, "us", 2, 3) == {}


def test_only_what_the_host_wrote_can_show_that_history_was_lost(host):
    game = start(host, DUEL)
    stranger, own = seals.sign(bytes(32), 3, bytes(32)), seals.sign(game.keys.signing, 3, bytes(32))
    for text, report, code in [
        (f"Seal: {stranger}", 1, ""),
        (f"Seal: {game.seal()}", 1, game.keys.code("us", 1)),
        ("", 2, game.keys.code("soviet", 2)),
    ]:
        assert not pause_if_lost(game, "us", text, report, code)
    assert [pause_if_lost(game, "us", f"Seal: {own}", 1, "") for _ in range(2)] == [True, False]
    game.depart()
    assert not pause_if_lost(game, "soviet", f"Seal: {own}", 1, "")


@pytest.fixture(scope="module")
def left(tmp_path_factory):
    """A game that has left its host. It is only to be looked at."""
    with Host(tmp_path_factory.mktemp("home"), create=True) as host:
        (game := start(host, DUEL)).depart()
        yield game


@pytest.mark.parametrize(
    "changes",
    [
        {"dice": b"short"},
        {"seats": {"us": Seat("a@b", "token")}},
        *({"observers": {"fan": Seat("a@b", token)}} for token in ("a.b", "\xe9", "a" * 65)),
    ],
    ids=str,
)
def test_secrets_of_the_wrong_form_are_not_imported(left, changes):
    with pytest.raises(Refused, match="not those of this game"):
        keys_of(msgspec.to_builtins(replace(left.keys, **changes)), left.match)


def test_only_a_whole_game_that_has_left_its_host_is_played_on(left):
    secrets, events = msgspec.to_builtins(left.keys), left.match.events
    assert keys_of(secrets, left.match) == left.keys
    for log in (events[: events.index(e.Departed())], [*events, e.Hidden("")]):
        with pytest.raises(Refused, match="not those of this game"):
            keys_of(secrets, Match(left.match.game, log))
    assert not left.summary().waiting and not left.timetable().clocks


@pytest.mark.parametrize("ending", [b"\n", b"\r"])
def test_an_export_s_lines_are_limited(left, monkeypatch, ending):
    export = left.export().replace(b"\n", ending)
    lines = export.splitlines()
    for limit, amount in [("MOST_LINES", len(lines)), ("LONGEST_LINE", max(map(len, lines)))]:
        monkeypatch.setattr(exports, limit, amount - 1)
        with pytest.raises(Refused, match=f"limit of {amount - 1:,}"):
            audit.read(export)
        monkeypatch.setattr(exports, limit, amount)
        assert len(audit.read(export).records) == len(left.match.events)


def test_a_log_with_no_seal_or_no_events_fails(left):
    copy = audit.read(left.export())
    copy.header.seal = ""
    assert audit.verify(copy).first_fault.why == "the log has no seal"
    assert "the log is empty" in audit.verify(audit.Copy(copy.header)).first_fault.why


@pytest.mark.parametrize("field", ["salt", "payload"])
def test_nothing_can_be_slipped_into_a_hidden_event(left, field):
    copy = audit.read(left.export())
    at, record = next((n, each) for n, each in enumerate(copy.records) if each.topic == "hidden")
    more = {"salt": b"1" * 16, "payload": record.payload.replace(b"}", b',"x":1}')}
    copy.records[at] = record._replace(**{field: more[field]})
    assert "holds only its digest" in audit.verify(copy).first_fault.why


@pytest.mark.parametrize(
    ("reason", "length", "own", "undone"),
    [("restore", 3, True, True), ("restore", 2, True, False), ("restore", 3, False, False),
     ("exhausted", 3, True, False)],
)  # fmt: skip
def test_a_restore_excuses_only_the_host_s_later_seals(left, reason, length, own, undone):
    events = [left.match.created, end(), replace(CHAIN, reason=reason), end()]
    seal = seals.sign(left.keys.signing if own else bytes(32), length, bytes(32))
    copy = audit.read(left.export())
    assert chain.was_undone(copy, events, seal) == undone
    assert not chain.was_undone(copy, events, seals.read(left.seal()))
