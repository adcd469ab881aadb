"""What a host's library, store and backups refuse, from both sides of each edge."""

import os
import sys
import zipfile
from contextlib import closing
from datetime import timedelta
from io import BytesIO
from unittest.mock import Mock
from urllib.error import HTTPError

import msgspec
import pytest
from msgspec.structs import replace

from pbem import Host
from pbem.core.log.dice import beacon_time
from pbem.referee import blanks, drand, files, library, seals, slots, texts, transaction
from pbem.referee.decide.inputs import Orders
from pbem.referee.keys import Seat, checked_address, new_seat
from pbem.referee.lost_history import pause_if_lost
from pbem.referee.upkeep import backup, health
from pbem.referee.upkeep.moving import keys_of
from pbem.store import copying, location
from pbem.store.database import Damaged, Unreadable
from pbem.store.sqlite import SQLite
from pbem.store.store import Writes
from tests.audit.conftest import DUEL
from tests.audit.logs import NOON
from tests.audit.test_whose_limits import refusal
from tests.store.test_doctor import execute
from tests.support import start

SCENARIO = DUEL.read_text("utf-8")


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "home", create=True, clock=lambda: NOON) as host:
        yield host


@pytest.fixture
def game(host):
    return start(host, "sixth-fleet", "g", table=True)


@pytest.fixture
def saved(host, game, tmp_path):
    return backup.back_up(host, tmp_path / "backup.zip", []).file


@pytest.mark.parametrize("name", ["a" * 40, "7", "A_b-"])
def test_a_game_s_name_has_up_to_40_letters_digits_and_dashes(host, name):
    assert start(host, "sixth-fleet", name, table=True).name == name.casefold()


def test_a_practice_game_keeps_its_name_unless_asked_and_always_against_an_import(host, game):
    for take in (lambda: start(host, DUEL, "g"), lambda: host.adopt(game.export())):
        with refusal("already a game 'g'"):
            take()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x" * 200_000, ""),
        ("x" * 200_001, "200,000 characters"),
        (f"{'.' * 30}\n{'.' * 30}", ""),
        (f"\n{'.' * 31}\n", "line 2 .* 30 dots"),
    ],
    ids=["longest", "too long", "most dots", "too many dots"],
)
def test_the_limits_of_a_scenario(text, cause):
    with refusal(cause):
        library.limit_scenario(text)


@pytest.mark.parametrize(
    ("title", "side", "cause"),
    [("A\nduel", "US", ""), ("A\x1bduel", "US", "own.toml: "), ("A duel", "U\nS", "own.toml: ")],
)
def test_a_scenario_s_title_and_sides_can_be_printed(monkeypatch, title, side, cause):
    rules = Mock(outline=lambda text: Mock(title=title, sides={"us": side}))
    monkeypatch.setattr(library, "game_of", lambda title: rules)
    with refusal(cause):
        library.written(SCENARIO, "own", "own.toml")


def test_a_game_with_no_table_form_is_told_from_one_that_does_not_exist(monkeypatch):
    monkeypatch.setattr(library, "titles", lambda: ["chess"])
    for title, cause in [("table/chess", "cannot be played as a table"), ("table/go", "no game")]:
        with refusal(cause):
            library.game_of(title)


def test_a_title_alone_or_a_folder_is_no_scenario_and_every_option_is_checked(tmp_path):
    for name in ("sixth-fleet", tmp_path):
        with refusal("no scenario or file"):
            library.scenario(name)
    with refusal("no option 'zzqx'"):
        library.options_of(library.game_of("sixth-fleet"), ["Logistics", "zzqx"])


def test_a_blank_roster_is_for_one_of_the_scenario_s_sides():
    with refusal("no side 'u'; there are: us, soviet"):
        blanks.blank_roster("sixth-fleet/3", "U", (), None, "a4")


def test_a_file_is_refused_and_not_cut_short_one_byte_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(texts, "decoded", lambda data, name: len(data))
    (file := tmp_path / "orders.txt").write_bytes(bytes(2 * texts.LARGEST_FILE))
    assert texts.read_text(file) > texts.LARGEST_FILE


def test_the_longest_address_and_the_largest_seat():
    longest = f"{'a' * 64}@{'b' * 63}{'.c' * 8}"
    assert checked_address(longest) == longest
    with refusal("not an e-mail address"):
        checked_address(f"{longest}.c")
    assert len(new_seat(",".join(f"p{n % 8}@b" for n in range(9))).addresses) == 8


def test_a_seal_that_is_cut_short_is_no_seal(game):
    with refusal("is not a seal"):
        seals.read(game.seal()[:-1])


def test_the_files_of_one_message_count_together(game, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 5)
    with refusal("MB of files"):
        files.keep(game, "us", {"a": b"123", "b": b"456"})


def test_a_lost_report_is_shown_by_its_own_key_and_no_other(game):
    assert not pause_if_lost(game, "us", "", 2, game.keys.code("us", 1))
    assert pause_if_lost(game, "us", "", 2, game.keys.code("us", 2))


@pytest.mark.parametrize("beyond", [0, 1])
def test_another_seal_of_the_last_event_or_the_next_shows_a_loss(game, beyond):
    lost = seals.sign(game.keys.signing, len(game.match.events) + beyond, bytes(32))
    assert pause_if_lost(game, "us", f"Seal: {game.seal()}\nSeal: {lost}", 1, "")


def test_a_copy_of_a_playing_host_s_game_may_be_seen_as_its_opponent(host):
    game = start(host, "sixth-fleet", table=True, host_plays="us")
    game.require_view("us")
    with refusal("cannot see or act as Soviet"):
        game.require_view("Soviet")
    game.keys = replace(game.keys, dice=b"")
    game.require_view("soviet")


def test_an_input_needs_the_very_length_that_it_was_made_for(game):
    length = len(game.match.events)
    for wrong in (0, length + 1):
        with pytest.raises(transaction.Overtaken):
            transaction.transact(game, Orders("us", "press Hello"), length=wrong)
    assert transaction.transact(game, Orders("us", "press Hello"), length=length).report


def test_a_game_may_reach_its_limit_and_pass_it_only_to_end(game, monkeypatch):
    monkeypatch.setattr(transaction.exports, "size", lambda records: 1)
    full = game.host.store.get(slots.size("g")) + 1
    monkeypatch.setattr(transaction, "LARGEST_GAME", full)
    for text, cause in [
        ("press A", ""),
        ("press B", "limit"),
        ("resign", ""),
        ("press C", "limit"),
    ]:
        with refusal(cause):
            game.submit("us", text, mail=False)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"observers": {"fan": Seat("a@b", "a" * 64)}}, ""),
        ({"observers": {"fan": Seat("a@b", "")}}, "not those"),
        ({"observers": {"a": Seat("a@b", "a.b"), "b": Seat("a@b", "ab")}}, "not those"),
        ({"observers": {"fan": Seat("a@b, nobody", "ab")}}, "not an e-mail address"),
        ({"dice": bytes(33)}, "not those"),
        ({"seats": dict.fromkeys(["us", "french"], Seat("a@b", "ab"))}, "not those"),
        ({"seats": dict.fromkeys(["us", "soviet", "french"], Seat("a@b", "ab"))}, "not those"),
    ],
)
def test_every_secret_of_a_game_that_moves_is_checked(game, changes, cause):
    game.depart()
    with refusal(cause):
        keys_of(msgspec.to_builtins(replace(game.keys, **changes)), game.match)


@pytest.mark.parametrize(
    ("statuses", "seconds", "cause"),
    [
        ([404, 404], 299, ""),
        ([425, 500], 299, ""),
        ([425, 425], 300, "cannot get drand round"),
        ([500, 403], 0, "cannot get drand round"),
    ],
)
def test_not_yet_from_any_relay_is_believed_for_five_minutes(monkeypatch, statuses, seconds, cause):
    answers = [HTTPError("", status, "", {}, BytesIO()) for status in statuses]
    monkeypatch.delenv("PBEM_DRAND", raising=False)
    monkeypatch.setattr(drand, "urlopen", Mock(side_effect=answers))
    with refusal(cause):
        assert drand.fetch(123, beacon_time(123) + timedelta(seconds=seconds)) is None


def test_a_signing_key_that_does_not_fit_is_found(host, game):
    host.store.commit(
        Writes(entries=[slots.keys("g").holding(replace(game.keys, signing=bytes(32)))])
    )
    assert "secrets do not fit" in " ".join(health.games(host))


@pytest.mark.parametrize("mode", [0o700, 0o710, 0o720, 0o740, 0o701, 0o702, 0o704])
def test_any_right_that_others_have_to_the_home_is_found(host, mode):
    if os.name != "posix":
        pytest.skip("needs permission bits")
    host.home.chmod(mode)
    assert ("chmod 700" in " ".join(health.permissions(host))) == (mode != 0o700)


@pytest.mark.parametrize(("seconds", "faults"), [(-61, 1), (-60, 0), (60, 0), (61, 1)])
def test_the_database_s_clock_may_be_a_minute_off_either_way(host, seconds, faults):
    host.store.database.clock = lambda: NOON + timedelta(seconds=seconds)
    assert len([*health.clock(host)]) == faults


@pytest.mark.parametrize(
    ("files_short", "bytes_short", "cause"),
    [(0, 0, ""), (1, 0, "over the limit"), (0, 1, "over the limit")],
)
def test_a_backup_may_reach_its_limits_with_all_its_files_together(
    saved, tmp_path, monkeypatch, files_short, bytes_short, cause
):
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("home/notes.txt", "x" * 100)
        size = archive.getinfo(backup.SNAPSHOT).file_size + 100
    monkeypatch.setattr(backup, "MOST_FILES", 2 - files_short)
    monkeypatch.setattr(backup, "LARGEST_BACKUP", size - bytes_short)
    with refusal(cause):
        backup.restore(saved, tmp_path / "again")


def test_a_backup_s_file_does_not_land_beside_the_folder_that_it_is_unpacked_in(saved, tmp_path):
    with zipfile.ZipFile(saved, "a") as archive:
        archive.writestr("home/../restoring-not/notes.txt", "")
    with refusal("outside the home"):
        backup.restore(saved, tmp_path / "again")


@pytest.mark.parametrize(
    ("names", "cause"), [([], ""), (["restoring"], ""), (["restoring", "mine"], "is not empty")]
)
def test_a_restore_clears_only_what_an_earlier_one_left(saved, tmp_path, names, cause):
    (home := tmp_path / "again").mkdir()
    for name in names:
        (home / name).mkdir()
    with refusal(cause):
        backup.restore(saved, home)


def test_a_backup_that_has_been_added_to_is_not_replaced(host, saved):
    with zipfile.ZipFile(saved, "a") as archive:
        archive.writestr("cat.jpg", "purr")
    with refusal("is no backup"):
        backup.back_up(host, saved, [])


def test_a_backup_gives_way_to_more_play_but_not_to_other_play(host, game, saved, tmp_path):
    game.submit("us", "press Later", mail=False)
    assert backup.back_up(host, saved, []).file == saved
    with Host(tmp_path / "other", create=True) as other:
        start(other, "sixth-fleet", "g", table=True).submit("us", "press Other", mail=False)
        assert backup.back_up(other, saved, []).lacks == "play in the game g"


def test_a_folder_that_holds_more_than_a_backup_leaves_is_not_cleared(host, tmp_path):
    (folder := tmp_path / ".pbem-mine").mkdir()
    for name in ("draft", "notes.txt"):
        (folder / name).touch()
    backup.back_up(host, tmp_path / "backup.zip", [])
    assert (folder / "notes.txt").exists()


def test_a_gap_counts_only_among_the_events_that_are_read(host, game):
    database, length = host.store.database, len(game.match.events)
    gap = "DELETE FROM stored_events WHERE originator_version = 2"
    execute(host, "DROP TRIGGER no_delete", gap)
    assert len(database.select_events("g", gt=2)) == length - 2
    with pytest.raises(Unreadable):
        database.select_events("g", gt=1)


def test_an_event_that_cannot_be_read_is_its_game_s_fault(host, game):
    garble = "UPDATE stored_events SET state = x'00' WHERE originator_version = 2"
    execute(host, "DROP TRIGGER no_update", garble)
    with pytest.raises(Damaged, match="the log of g is damaged"):
        host.store.events("g", game.match.game.codec, after=1)


def test_a_lost_guard_is_found_though_another_trigger_has_come(host):
    other = "CREATE TRIGGER other AFTER INSERT ON handled BEGIN SELECT 1; END"
    execute(host, "DROP TRIGGER only_next", other)
    assert host.store.database.faults() == ["the trigger only_next no longer guards the log"]


def test_a_database_with_as_many_rows_but_other_ones_is_not_moved_to(host, tmp_path, monkeypatch):
    host.store.commit(Writes(handled="ours"))
    with closing(SQLite(tmp_path / "theirs.db", create=True)) as theirs:
        theirs.write([("INSERT INTO handled VALUES ('theirs')", ())])
    monkeypatch.setattr(copying, "server", lambda url, create: SQLite(tmp_path / "theirs.db"))
    with refusal("holds other data"):
        copying.migrate(host.home, "")
    assert not host.store.database.frozen and not (host.home / location.SETTING).exists()


@pytest.mark.parametrize("url", ["postgresql:/x", "postgres", "x postgresql://", ""])
def test_the_whole_scheme_of_a_database_s_address_is_needed(monkeypatch, url):
    monkeypatch.setitem(sys.modules, "pbem.store.postgres", None)
    with refusal("must begin with"):
        location.server(url, create=False)


@pytest.mark.parametrize(("before", "lost"), [(49, True), (50, False)])
def test_fifty_seals_of_one_message_are_looked_at(game, before, lost):
    stray = seals.sign(game.keys.signing, 1, bytes(32))
    text = f"Seal: {game.seal()}\n" * before + f"Seal: {stray}"
    assert pause_if_lost(game, "us", text, 1, "") == lost


def test_a_message_counts_once_for_each_side(game):
    for side, cause in [("us", ""), ("soviet", ""), ("US", "already been dealt with")]:
        with refusal(cause):
            game.submit(side, "press Hello", message_id="<1@example.org>", mail=False)
