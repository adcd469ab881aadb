"""What Windows and unusual folders ask of pbem. `python -m tests.store.wine` is the long run."""

import json
import os
import sqlite3
import sys
from pathlib import Path, PureWindowsPath
from unittest.mock import patch

import pytest

from pbem import Host, Refused
from pbem.cli import default_home, main
from pbem.store import sqlite
from tests.store.kills import SCENARIO
from tests.support import run, start


def notes(home):
    result = run(home, "doctor", "--json")
    assert result.exit_code == 0
    return " ".join(json.loads(result.stdout)["notes"])


def test_orders_that_powershell_has_redirected_to_a_file_are_read(sqlite_host, tmp_path):
    start(sqlite_host, SCENARIO, "med")
    (file := tmp_path / "orders.txt").write_bytes("press Привет\r\n".encode("utf-16"))
    assert run(sqlite_host.home, "submit", "med", "--as", "us", file).exit_code == 0
    assert "Привет" in sqlite_host.open("med").papers.log()


def test_the_reason_that_a_round_failed_is_kept(sqlite_host):
    home = sqlite_host.home
    (settings := home / "mail.toml").write_text("address = ")
    assert run(home, "mail", "run", "--quiet").exit_code == 1
    assert "mail.toml" in (home / "errors.log").read_text("utf-8")
    settings.unlink()
    assert "errors.log" in notes(home)


def test_the_default_home_on_windows_is_local_unless_one_roams_already(tmp_path, monkeypatch):
    monkeypatch.setattr("click.utils.WIN", True)
    monkeypatch.setenv("APPDATA", str(tmp_path / "Roaming"))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "Local"))
    assert default_home() == tmp_path / "Local/pbem"
    (tmp_path / "Roaming/pbem").mkdir(parents=True)
    assert default_home() == tmp_path / "Roaming/pbem"


def test_a_home_on_a_windows_share_is_refused_plainly(tmp_path):
    share = PureWindowsPath(r"\\office\ann\pbem\pbem.db")
    with (
        patch.object(Path, "resolve", return_value=share),
        pytest.raises(Refused, match="is on a network share"),
    ):
        Host(tmp_path, create=True)


def test_arguments_arrive_as_typed_on_windows(tmp_path, monkeypatch):
    url = "postgresql://ann:pa$$%%word@db/pbem?sslmode=require"
    monkeypatch.setattr(sys, "argv", ["pbem", "--home", str(tmp_path), "migrate", url])
    with (
        patch("click.core.os", wraps=os, environ=os.environ) as windows,
        patch("click.core._expand_args", side_effect=AssertionError),
        patch("pbem.store.copying.migrate") as migrate,
    ):
        windows.name = "nt"
        main(standalone_mode=False)
    migrate.assert_called_once_with(tmp_path, url)


@pytest.mark.parametrize(("version", "said"), [((3, 51, 2), True), ((3, 51, 3), False)])
def test_doctor_mentions_the_race_in_older_sqlite(sqlite_host, monkeypatch, version, said):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    assert ("WAL race" in notes(sqlite_host.home)) == said


@pytest.mark.parametrize(
    ("folder", "system", "said"),
    [("OneDrive - Navy", "ext4", True), ("games", "nfs4", True), ("games", "ext4", False)],
)
def test_doctor_mentions_a_synced_or_network_folder(tmp_path, folder, system, said):
    with (
        Host(tmp_path / folder / "pbem", create=True) as host,
        patch.object(sqlite, "_file_system", return_value=system),
    ):
        assert ("seems to be a synced or network folder" in notes(host.home)) == said
