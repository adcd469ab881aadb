"""Input past each stated limit, given to the real command under a memory cap.

`python -m tests.fuzz.limits` prints the time that each refusal takes.
"""

import os
import tempfile
import time
import zipfile
from pathlib import Path

from pbem import Host
from pbem.cli import main
from pbem.mail.reply_keys import ReplyKey
from tests.fuzz.targets import resigned
from tests.processes import FRESH
from tests.support import start

CAP = 1_000_000_000
PLAYERS = ["--player", "us=a@example.org", "--player", "soviet=b@example.org"]
COMMANDS = {
    "orders": ["submit", "med", "--as", "us", "input"],
    "mail": ["mail", "ingest", "input"],
    "table": ["components", "check", "tables", "--title", "sixth-fleet"],
    "scenario": ["new", "other", "--scenario", "input", *PLAYERS],
    "export": ["verify", "input"],
    "backup": ["--home", "again", "restore", "input"],
}
HUGE = 4 * CAP  # as a sparse file


def mail(head, body):
    def write(game, path):
        key = ReplyKey(game.name, "us", 1, game.keys.code("us", 1))
        path.write_text(f"From: us@example.org\nSubject: {key}\n{head()}\n{body()}", "utf-8")

    return write


def parts(depth):
    nest = '--b{0}\nContent-Type: multipart/mixed; boundary="b{1}"\n\n'
    return "".join(nest.format(n, n + 1) for n in range(depth))


def many_files(game, path):
    for number in range(201):
        path.with_name(f"{number}.csv").touch()


def many_members(game, path):
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(1001):
            archive.writestr(str(number), "")


def scenario_in_export(game, path):
    first, *rest = game.host.store.records(game.stream)
    bomb = b'"scenario_text":"' + b"a." * 90_000 + b"a = 1\\n"
    first = first._replace(payload=first.payload.replace(b'"scenario_text":"', bomb))
    path.write_bytes(resigned(game, [first, *rest]))


def text(*pieces):
    """Each piece is a string, or a string and how often it stands."""

    def write(game, path):
        whole = "".join(p if isinstance(p, str) else p[0] * p[1] for p in pieces)
        path.write_text(whole, "utf-8")

    return write


def huge(game, path):
    path.touch()
    os.truncate(path, HUGE)


def huge_mail(game, path):
    mail(str, str)(game, path)
    os.truncate(path, HUGE)


MIXED = 'Content-Type: multipart/mixed; boundary="b0"\n'.format
HTML = "Content-Type: text/html\n".format
HEADER = '{"format":1,"game":"a","side":null,"events":1,"seal":""}\n'
UNITS = 'deploy = [{ side = "us", nation = "US", hex = "0626", units = ['
DRAW = 'game = "sixth-fleet"\ntitle = "x"\nturns = 1\nvictory.levels = [{ result = "Draw" }]\n'
THIRD = 'game = "third-fleet"\ntitle = "x"\nmap = "pacific"\nturns = 1\ndeploy = ['
SQUADRONS = '{ side = "allied", nation = "US", at = "Adak", units = [' + '"P3",' * 100 + "] },"

# Each case: how it is written, and the words of its refusal.
CASES = {
    "orders: size": (huge, "1,000,000 bytes"),
    "orders: lines": (text(("pass\n", 199_000)), "2,000"),
    "orders: a line": (text("press ", ("a ", 400_000)), "2,000 characters"),
    "orders: nesting": (text(("if quiet\n", 1999)), "limit of 10"),
    "orders: questions": (text(("resend\n", 2000)), "50 questions"),
    "mail: size": (huge_mail, "refused: too large"),
    "mail: headers": (mail(lambda: "X: y\n" * 1_000_000, str), "refused: too large"),
    "mail: text": (mail(str, lambda: "a" * 9_000_000), "refused: too much text"),
    "mail: lines": (mail(str, lambda: "\n" * 9_000_000 + "a"), "refused: too much text"),
    "mail: tags": (mail(HTML, lambda: "<b>" * 600_000), "refused: too much text"),
    "mail: parts": (mail(MIXED, lambda: "--b0\n\n" * 100_000), "refused: too deep"),
    "mail: nesting": (mail(MIXED, lambda: parts(50_000)), "refused: too deep"),
    "mail: block": (mail(str, lambda: "orders\n" + "pass\n" * 40_000 + "end"), "too long"),
    "table: size": (huge, "10 MB"),
    "table: rows": (text("nation,name,type\n", ("a\n", 900_000)), "20000 rows"),
    "table: columns": (text("nation,name,type", (",a", 900_000)), "200 columns"),
    "table: a cell": (text("nation,name,type,defense\nUS,Deyo,DD,", ("9", 100_000)), "500 char"),
    "table: files": (many_files, "200 files"),
    "scenario: size": (huge, "1,000,000 bytes"),
    "scenario: text": (text(("[[a]]\n", 160_000)), "200,000 characters"),
    "scenario: a dotted key": (text(("a.", 90_000), "a = 1"), "30 dots"),
    "scenario: nesting": (text("a = ", ("[", 190_000)), "too deep"),
    "scenario: units": (text(DRAW, UNITS, ('"P3",', 30_000), "] }]"), "1000 units"),
    "scenario: 3rd Fleet units": (text(THIRD, (SQUADRONS, 300), "]"), "1000 units"),
    "export: size": (huge, "64,000,000 bytes"),
    "export: lines": (text(HEADER, ("\n", 63_000_000)), "1,000,000 lines"),
    "export: a line": (text(HEADER, '{"data":{"a":[', ("{},", 21_000_000)), "8,000,000 bytes"),
    "export: nesting": (text(HEADER, '{"data":{"a":', ("[", 7_000_000)), "cannot be read"),
    "export: its scenario": (scenario_in_export, "30 dots"),
    "backup: files": (many_members, "1,000 files"),
}


def capped(folder, arguments):
    """Run the command, and keep all that it prints in the file `said`."""
    import resource  # Windows has none

    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
    os.chdir(folder)
    with open("said", "wb") as said:
        os.dup2(said.fileno(), 1)
        os.dup2(said.fileno(), 2)
    main(["--home", "home", *arguments])


def refuse(folder, case):
    """Gives the seconds that the refusal took, once the command had started."""
    (write, words), kind = CASES[case], case.partition(":")[0]
    (folder / "tables").mkdir()
    with Host(folder / "home", create=True) as host:
        game = start(host, "sixth-fleet/1", "med")
        write(game, folder / ("tables/units.csv" if kind == "table" else "input"))
        process = FRESH.Process(target=capped, args=(folder, COMMANDS[kind]))
        process.start()
        began = time.monotonic()
        process.join()
        elapsed, said = time.monotonic() - began, (folder / "said").read_text("utf-8")
        assert words in said and "Traceback" not in said, f"{case}: {said[-500:]}"
        assert process.exitcode == (kind != "mail")
        assert [host.store.length(s) for s in host.store.streams()] == [len(game.match.events)]
    for file in folder.glob("input"):
        file.unlink()
    return elapsed


if __name__ == "__main__":
    for case in CASES:
        with tempfile.TemporaryDirectory() as name:
            elapsed = refuse(Path(name), case)
        print(f"{case:<24} {elapsed:5.2f} s")
