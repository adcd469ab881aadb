import shutil
import threading
import zipfile
from unittest.mock import patch

import pytest

from pbem import Host
from pbem.core.events import DiceCommitted, KeyRevealed
from pbem.referee.autoplay import autoplay
from pbem.referee.upkeep import backup
from pbem.store.database import EVENTS
from pbem.store.sqlite import file_lock
from tests.mail.support import Office, block, prose, reply
from tests.store.kills import SCENARIO
from tests.support import run, start


def keys(session):
    return {event.key for event in session.match.events if isinstance(event, KeyRevealed)}


def saved(host):
    file = host.home.with_name("backup.zip")
    assert run(host.home, "backup", "-o", file).exit_code == 0
    return file


def restored(file, name="again"):
    result = run(file.with_name(name), "restore", file)
    assert result.exit_code == 0, result.output
    return Host(file.with_name(name))


def test_no_published_key_comes_again_however_often_a_backup_is_restored(host):
    game = start(host, "sixth-fleet/1", "med")
    autoplay(game, turns=1)
    file, before = saved(host), keys(game)
    autoplay(game, turns=2)
    futures = [keys(game) - before]
    for name in ("first", "second"):
        with restored(file, name) as again:
            session = again.open("med")
            autoplay(session, turns=2)
            futures.append(keys(session) - before)
            verdict = session.verify()
            assert verdict.ok
            assert ["restore" in remark for _, remark in verdict.remarks] == [True]
            # A key gives away all that come before it in its chain, so the chains must differ.
            chains = [e.commitment for e in session.match.events if isinstance(e, DiceCommitted)]
            assert len(set(chains)) == 2
    assert all(futures)
    assert len(set().union(*futures)) == sum(map(len, futures))


def test_a_finished_game_is_left_alone_until_a_ruling_reopens_it(host):
    game = start(host, SCENARIO, "med")
    autoplay(game)
    file, before, export = saved(host), keys(game), game.export()
    with restored(file) as again:
        twin = again.open("med")
        assert twin.export() == export
        for session in (game, twin):
            session.rule("rewind to roll 1 because we misread the rule")
            autoplay(session)
            assert keys(session) - before
            assert session.verify().ok
        assert keys(game) & keys(twin) == before


def test_players_are_told_and_an_answer_to_a_lost_report_is_not_carried_out(home):
    office = Office(home)
    with office.host:
        office.start()
        file, side = saved(office.host), office.owing()
        office.say(side, "press this report will be lost")
    restored(file).store.close()
    again = Office(file.with_name("again"))
    with again.host:
        news = again.deliver()
        assert ["restored this game from a backup" in prose(each) for each in news] == [True] * 2
        again.post(reply(office.latest[side], block("pass"), quote=False))
        assert again.sealed() == []
        again.move()
        assert len(again.sealed()) == 1


def test_a_backup_is_of_one_moment(host):
    """A worker commits after the events have been read, and before the seals and the index."""
    start(host, name="med")
    dump = host.store.database.dump

    def play():
        with Host(host.home) as other:
            other.open("med").submit("us", "press meanwhile")

    def interrupted(parts):
        for table, rows in dump(parts):
            yield table, rows
            if table == EVENTS:
                (thread := threading.Thread(target=play)).start()
                thread.join()

    with patch.object(host.store.database, "dump", interrupted):
        backup.back_up(host, file := host.home.with_name("backup.zip"), [])
    assert "meanwhile" in host.open("med").papers.log()
    with restored(file) as again:
        assert "meanwhile" not in again.open("med").papers.log()
        assert [letter.report for _, letter in again.store.letters()] == [2, 2]
    assert run(again.home, "doctor").exit_code == 0


def test_settings_passwords_and_templates_come_back_private(host):
    files = {
        "mail.toml": '[smtp]\nserver = "localhost"\nport = 1\npassword_file = "word"\n',
        "word": "secret",
        "templates/mail/mine.txt": "ours",
    }
    (host.home / "templates/mail").mkdir(parents=True)
    for name, text in files.items():
        (host.home / name).write_text(text)
    with restored(file := saved(host)) as again:
        assert {name: (again.home / name).read_text() for name in files} == files
        assert not (again.home / "database.url").exists()  # it must not join the old host
        for path in (file, again.home, again.home / "word", again.home / "pbem.db"):
            assert not path.stat().st_mode & 0o077


def test_nothing_is_overwritten(host):
    start(host, name="med")
    assert "not empty" in run(host.home, "restore", saved(host)).stderr
    own = next(file for file in host.home.iterdir() if file.name in ("pbem.db", "database.url"))
    assert "is no backup" in run(host.home, "backup", "-o", own).stderr
    assert run(host.home, "verify", "med").exit_code == 0


def test_only_a_backup_is_replaced(sqlite_host):
    with zipfile.ZipFile(photos := sqlite_host.home.with_name("photos.zip"), "w") as archive:
        archive.writestr("cat.jpg", "purr")
    before = photos.read_bytes()
    result = run(sqlite_host.home, "backup", "-o", photos)
    assert (result.exit_code, photos.read_bytes()) == (1, before)
    assert "is no backup" in result.stderr


@pytest.mark.parametrize("loss", ["a game", "play", "secrets"])
def test_a_backup_is_never_replaced_with_less(sqlite_host, tmp_path, loss):
    host, other = sqlite_host, tmp_path / "other"
    game = start(host, SCENARIO, "med")
    saved(host)
    shutil.copytree(host.home, other)
    if loss == "a game":
        start(host, SCENARIO, "second")
    elif loss == "play":
        game.submit("us", "press later")
    else:
        with Host(other) as poorer:
            poorer.store.database.write([("DELETE FROM vault WHERE name = 'keys/med'", ())])
    before = (file := saved(host)).read_bytes()
    for _ in range(2):
        result = run(other, "backup", "-o", file)
        assert (result.exit_code, file.read_bytes()) == (1, before)
        assert "backup.zip was kept" in result.stderr
    assert sorted(each.name for each in tmp_path.glob("*.zip")) == ["backup-2.zip", "backup.zip"]


def test_what_a_killed_backup_left_is_cleared_and_nothing_else(sqlite_host, tmp_path):
    left = {".pbem-killed": backup.SNAPSHOT, ".pbem-running": "lock", ".pbem-mine": "notes.txt"}
    for folder, name in left.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).touch()
    with file_lock(tmp_path / ".pbem-running/lock", 0):
        saved(sqlite_host)
    assert {each.name for each in tmp_path.glob(".pbem-*")} == {".pbem-running", ".pbem-mine"}


def test_a_restore_that_is_cut_short_leaves_no_game_to_play(host):
    start(host, name="med")
    file, home = saved(host), host.home.with_name("again")
    with patch.object(backup, "transact", side_effect=KeyboardInterrupt):
        assert run(home, "restore", file).exit_code == 1
    assert "no games in" in run(home, "games").stderr
    restored(file).store.close()


@pytest.mark.parametrize("harm", ["cut", "flipped", "foreign", "no database", "outside"])
def test_a_bad_backup_is_refused(tmp_path, harm):
    with Host(tmp_path / "home", create=True) as host:
        start(host)
        data = (file := saved(host)).read_bytes()
    if harm in ("cut", "flipped"):
        file.write_bytes(data[:2000] + (bytes(50) + data[2050:] if harm == "flipped" else b""))
    else:
        name = {"foreign": "notes.txt", "no database": backup.SNAPSHOT}.get(harm, "../../escaped")
        with zipfile.ZipFile(file, "a" if harm == "outside" else "w") as archive:
            archive.writestr(name, "some text " * 100)
    result = run(tmp_path / "again", "restore", file)
    assert result.exit_code == 1
    assert not any((tmp_path / "again").iterdir())
    assert not (tmp_path / "escaped").exists()
