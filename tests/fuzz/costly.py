"""The costliest legal message of each kind: python -m tests.fuzz.costly [KIND ...]

Each kind starts past the limits and shrinks until it is accepted. Every try, and the opponent's
next message, goes through the mail with its reports and maps, under a cap on memory.
"""

import resource
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from tests.fuzz.limits import CAP
from tests.mail.support import Office

MOST_SECONDS, MOST_STORED = 5, 2_000_000
MOST_MAILED = 3_000_000  # The reports that end a game each bring its replay.
SHRINK = 0.7


class Kind(NamedTuple):
    lines: object  # gives them, for a size
    size: int
    scenario: str = "sixth-fleet/5"
    table: bool = False
    before: tuple = ()  # each side and its message, in turn
    answer: str = "pass"  # the opponent's


def nested(condition, lines):
    return [f"if {condition}"] * 10 + lines + ["endif"] * 10


def turns(count, lines):
    return [line for turn in range(1, count + 1) for line in (f"turn {turn}", *lines)]


def unlike(clause, count):
    """Conditions that all differ, and so are all tested."""
    return [" or ".join([*[clause] * 8, f"enemy within {n} of 0101"]) for n in range(count)]


def some(lines, count):
    return list(islice(cycle(lines), count))


LONG = " and ".join(["not Kirov is sunk"] * 9)
ZIGZAG = " ".join(["0949", "1603"] * 90)
TOUR = " ".join(["1725", "1726"] * 12)
LAST = "pass until turn 99"
PATROLLED = (("soviet", "cap Y36"),)
SET_UP = (("us", "pass"), ("soviet", "pass")) * 2
KINDS = {
    "pending lines": Kind(lambda n: nested(LONG, ["turn 6", *["pass"] * n]), 1970),
    "false conditions": Kind(lambda n: nested("not " + LONG, ["pass"] * n), 1970),
    "conditions": Kind(
        lambda n: ["pass", *(f"if {c}: repeat cap none" for c in unlike("Svesa in range", n))], 60
    ),
    "repeats": Kind(
        lambda n: ["pass", *nested("not Kirov in range", ["repeat cap none"] * n), LAST],
        1970,
        answer=LAST,
    ),
    "standing orders": Kind(
        lambda n: [*(f"standing launch best if {c}" for c in unlike("Svesa in range", n)), LAST],
        60,
        answer=LAST,
    ),
    "moves": Kind(
        lambda n: turns(n, ["all ships toward 0949", "all subs toward 0949", "pass turn"]),
        12,
        answer=LAST,
    ),
    "far moves": Kind(lambda n: ["turn 3", *["activate Deyo", "move to 0949"] * n], 990),
    "flights": Kind(lambda n: ["pass", "activate P3-1", *[f"move to 1726 via {TOUR}"] * n], 400),
    "far flights": Kind(
        lambda n: ["turn 3", *["activate P3-1", f"move to 2347 via {ZIGZAG}"] * n], 66
    ),
    "ranked targets": Kind(
        lambda n: ["turn 3", *["activate A6", "bomb " + "Kirov Minsk Sevastopol " * 40] * n], 66
    ),
    "flights with no way back": Kind(
        lambda n: ["turn 3", *["activate A6", "move to 0335"] * n], 990, before=PATROLLED
    ),
    "flights round patrols": Kind(
        lambda n: turns(n, ["all P3s each to 0435", "S3 to 1330", "pass turn"]),
        12,
        before=PATROLLED,
        answer=LAST,
    ),
    "a large fleet": Kind(
        lambda n: ["all ships patrol 0949 1603", "all subs patrol 0949 1603", f"pass {n} turns"],
        36,
        "sixth-fleet/14",
        before=SET_UP,
        answer=LAST,
    ),
    "a large fleet's conditions": Kind(
        lambda n: [*(f"if {c}: repeat cap none" for c in unlike("Minsk in range", n)), LAST],
        60,
        "sixth-fleet/14",
        before=SET_UP,
        answer=LAST,
    ),
    "odds of attacks": Kind(
        lambda n: ["check", "turn 2", *["A6 F18-1 F18-2 EA6 bomb Benghazi", "next turn"] * n], 11
    ),
    "table talk": Kind(lambda n: ["turn 3", *["all subs each toward 0949, " * 30] * n], 75),
    "courses": Kind(
        lambda n: [*some(["all ships patrol 0949 1603", "all subs patrol 0949 1603"], n), LAST],
        300,
        answer=LAST,
    ),
    "a whole game passed": Kind(lambda n: ["pass"] * n + [LAST], 1, "sixth-fleet/14", answer=LAST),
    "bad lines": Kind(lambda n: ["Kirvo Nimitzz zzqx " * 100] * n or ["pass"], 33),
    "press": Kind(lambda n: ["press " + "Deyo to;P3 b;" * 150] * n, 32),
    "comments": Kind(lambda n: ["pass", *["# " + "\U0001f6a2" * 1900] * n], 33),
    "questions": Kind(lambda n: ["pass", *some(["resend", "status", "pending", "help"], n)], 50),
    "table dice": Kind(lambda n: ["roll 20d100 for luck"] * n, 2000, table=True, answer="note x"),
    "table notes": Kind(
        lambda n: ["note " + "\U0001f6a2" * 200] * n, 2000, table=True, answer="note x"
    ),
    "campaign": Kind(
        lambda n: [
            *("buy Spruance", "commander Kinsley", "standing mission sail", "standing outfit auto"),
            *("standing target auto", "sail"),
            *some(["fast", "try fire", "try detect", "slow", "try fire", "try detect"], n),
        ],
        1990,
        "spruance-leader/north-atlantic-long",
    ),
}


def cost(office, who, lines):
    """The seconds on the processor, and the bytes that were stored and that were mailed."""

    def size(mail):
        files = (f for f in office.home.rglob("*") if f.is_file() and "cache" not in f.parts)
        kept = (f for f in files if not f.name.endswith("-shm") and (f.suffix == ".eml") == mail)
        return sum(file.stat().st_size for file in kept)

    stored, mailed, began = size(mail=False), size(mail=True), time.process_time()
    office.say(who, *lines)
    return time.process_time() - began, size(mail=False) - stored, size(mail=True) - mailed


def search(home, kind):
    """The size that was accepted, and the worst cost of any try or of the next message."""
    office = Office(home)
    office.start("med", kind.scenario, table=kind.table)
    for who, line in kind.before:
        office.say(who, line)
    size, costs = kind.size, []
    while True:
        costs.append(cost(office, "us", kind.lines(size)))
        if not office.outcome.startswith("refused") or not size:
            break
        size = int(size * SHRINK)
    outcome = office.outcome
    if "soviet" in office.latest:
        costs.append(cost(office, "soviet", [kind.answer]))
    outcome += f" to turn {office.game().match.turn}"
    office.host.store.close()
    return size, outcome, *map(max, zip(*costs, strict=True))


def main(*names):
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    over = False
    for name in names or KINDS:
        with tempfile.TemporaryDirectory() as folder:
            size, outcome, seconds, stored, mailed = search(Path(folder) / "home", KINDS[name])
        sizes = f"{stored / 1e6:4.2f} MB stored, {mailed / 1e6:4.2f} MB mailed"
        print(f"{name:<26} {outcome} at {size:>4}: {seconds:4.1f} s, {sizes}", flush=True)
        over |= seconds > MOST_SECONDS or stored > MOST_STORED or mailed > MOST_MAILED
    return over


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
