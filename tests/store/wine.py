"""Plays a game by IMAP and SMTP with pbem on a Windows Python under Wine, then backs it up.

    python -m tests.store.wine FOLDER

FOLDER holds `python.exe`, and this checkout is installed into it. Dovecot and aiosmtpd run outside
Wine, on loopback. docs/operations.md says how to get such a Python.
"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from pbem import Host
from pbem.mail import settings
from tests.mail import servers
from tests.mail.support import block, files, prose, reply
from tests.support import ROOT

SCENARIO = "sixth-fleet/1"
SIDES = ("us", "soviet")
HOME = "C:\\Spiele für Ann\\pbem"
MOST_ROUNDS = 60


def install(python, scratch):
    """Wine 8 lacks what later versions of cryptography, and Python's `_wmi`, need of Windows."""
    pip = [sys.executable, "-m", "pip", "-q"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", scratch, ROOT], check=True)
    version = max(dll.stem.removeprefix("python") for dll in python.glob("python3*.dll"))
    subprocess.run(
        [
            *(*pip, "install", "--upgrade", "--no-compile", "--only-binary=:all:"),
            *("--target", python / "Lib/site-packages"),
            *("--platform", "win_amd64", "--python-version", version),
            *(*scratch.glob("pbem-*.whl"), "colorama", "cryptography==42.0.5"),
        ],
        check=True,
    )
    (python / "DLLs/_wmi.pyd").unlink(missing_ok=True)


class Windows:
    def __init__(self, python, prefix):
        self.python, self.drive = python, prefix / "drive_c"
        self.env = {name: os.environ[name] for name in ("PATH", "HOME")} | {
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=d",
            "WINEPATH": f"Z:{python};Z:{python}/Library/bin",
            "PBEM_MAIL_PASSWORD": servers.PASSWORD,
        }

    def run(self, *command, status=0):
        done = subprocess.run(
            command, env=self.env, cwd=self.python, input=b"", capture_output=True
        )
        printed = (done.stdout + done.stderr).decode("utf-8", "replace")
        assert status in (None, done.returncode), (command, done.returncode, printed)
        return printed

    def pbem(self, *arguments, home=HOME, program="python.exe", status=0):
        chosen = ["--home", home] if home else []
        return self.run("wine", program, "-m", "pbem", *chosen, *arguments, status=status)

    def path(self, name):
        return self.drive / name.removeprefix("C:\\").replace("\\", "/")


@contextmanager
def windows(python, scratch):
    machine = Windows(python, scratch / "wine")
    try:
        # Wine's services start once and stay, away from the pipes that they would hold open.
        machine.drive.parent.mkdir()
        for command in ("wineserver -p", "wine winecfg -v win10"):
            quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
            subprocess.run(command.split(), env=machine.env, check=True, **quiet)
        yield machine
    finally:
        machine.run("wineserver", "-k", status=None)  # of this prefix alone


def play(machine, imap, smtp):
    """Every round is run by `pythonw.exe`, as under Task Scheduler. Says how many orders went."""
    players = [f"--player={side}={side}@example.org" for side in SIDES]
    # A roster is sent again only when it changes, which takes logistics.
    machine.pbem("new", "med", "--scenario", SCENARIO, "--option=logistics", "--seed=1", *players)
    account, sent = imap.account(), 0
    inside = (replace(each, ca_file=f"Z:{each.ca_file}") for each in (account, smtp.settings))
    chosen = settings.Settings("pbem@example.org", "", imap=next(inside), smtp=next(inside))
    settings.save(machine.path(HOME), chosen)
    for side in SIDES:  # The first reports went to the `outbox` folder.
        [file] = machine.path(HOME).glob(f"outbox/*-{side}.eml")
        smtp.accepted.append(servers.parse(file.read_bytes()))
    for _ in range(MOST_ROUNDS):
        with Host(machine.path(HOME)) as host:  # The players think outside Wine, which is quicker.
            game = host.open("med")
            if game.match.over:
                break
            orders = game.suggest(side := next(iter(game.match.ledger.waiting)))
        press = [] if sent else ["press Привет, Ann"]
        imap.put(
            account, reply(smtp.latest(f"{side}@example.org"), block(*press, orders)).as_bytes()
        )
        machine.pbem("mail", "run", "--quiet", program="pythonw.exe")
        sent += 1
    assert json.loads(machine.pbem("status", "med", "--json"))["over"]
    assert not any("refused" in message["Subject"] for message in smtp.accepted)
    assert any("Привет, Ann" in prose(message) for message in smtp.accepted[len(SIDES) :])
    attached = {Path(name).suffix for each in smtp.accepted[len(SIDES) :] for name in files(each)}
    assert {".png", ".pdf"} <= attached
    assert imap.count(account) == 0
    return sent


def look_after(machine):
    machine.pbem("doctor")
    home = machine.path(HOME)
    chosen = settings.load(home)
    machine.path("C:\\windows\\token.cmd").write_text(f"@echo {servers.TOKEN}\r\n", "ascii")
    settings.save(home, replace(chosen, smtp=replace(chosen.smtp, token_command=["token"])))
    machine.pbem("doctor")  # It logs in with what `token.cmd` prints.
    for _ in range(2):  # The second replaces the first.
        machine.pbem("backup", "-o", "C:\\backup.zip")
    assert not list(machine.drive.glob(".pbem-*"))
    machine.pbem("restore", "C:\\backup.zip", home="C:\\again")
    machine.pbem("verify", "med", home="C:\\again")

    machine.path(f"{HOME}\\templates").mkdir()
    machine.path(f"{HOME}\\templates\\log.txt").write_text("{{ nope }}", "utf-8")
    assert "log.txt fails" in machine.pbem("log", "med")

    machine.env["PBEM_MAIL_PASSWORD"] = "wrong"
    machine.pbem("mail", "run", "--quiet", program="pythonw.exe", status=1)
    assert "`pbem mail` failed" in machine.path(f"{HOME}\\errors.log").read_text("utf-8")

    assert "AppData\\Local\\pbem" in machine.pbem("games", home="", status=1)
    assert "'a$$b%%c?'" in machine.pbem("status", "a$$b%%c?", status=1)
    (machine.drive.parent / "dosdevices/unc/office/ann").mkdir(parents=True)  # Wine's own share
    assert "network share" in machine.pbem("demo", home="\\\\office\\ann\\pbem", status=1)


def main(python):
    with tempfile.TemporaryDirectory() as name:
        install(python, scratch := Path(name))
        with (
            windows(python, scratch) as machine,
            servers.dovecot() as imap,
            servers.smtp(scratch) as smtp,
        ):
            print(machine.run("wine", "--version"), machine.run("wine", "python.exe", "-V"))
            sent = play(machine, imap, smtp)
            print(f"{SCENARIO} was played to its end: {sent} orders by IMAP", end=", ")
            print(f"{len(smtp.accepted) - len(SIDES)} reports by SMTP.", flush=True)
            look_after(machine)
    print("Doctor, backup, restore, verify and the checks of Windows' own ways all passed.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
