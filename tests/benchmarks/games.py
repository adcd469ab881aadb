"""The games to measure, played by the built-in players and kept between runs."""

import hashlib
import re
import shutil
import sys
from functools import partial
from typing import NamedTuple

from pbem import Host
from pbem.core.log.letter import Letter
from pbem.mail import rounds
from pbem.mail.settings import Settings
from pbem.referee import library
from pbem.referee.autoplay import autoplay
from pbem.store.store import Writes
from tests.mail.support import Office, block, files, reply
from tests.support import ROOT, start

CACHE = ROOT / ".benchmark_cache"
KEPT = CACHE / "games"
NAME = "med"
CLUB = 1000
MAILS = 3  # kept of a turn
TRIED = 8

# So that the campaign lasts for all of its turns.
NO_ARMISTICE = "roll,event\n6,none\n7,none\n8,none\n"


class Sample(NamedTuple):
    label: str
    scenario: str
    turns: int
    options: tuple[str, ...] = ()
    political: str = ""

    @property
    def folder(self):
        return KEPT / f"{self.scenario.replace('/', '-')}-{self.turns}"

    @property
    def home(self):
        """With the finished game."""
        return self.folder / "home"

    @property
    def ending(self):
        """The folder of the mail that ends the game, whose reports also bring the replay."""
        return self.folder / "ending"

    def mails(self, turn):
        """Folders, each with an order mail and the home as that mail found it."""
        return sorted(self.folder.glob(f"turn-{turn}-*"))


SAMPLES = (
    Sample("Sixth Fleet 3", "sixth-fleet/3", 6, ("logistics",)),
    Sample("Spruance Leader, long", "spruance-leader/north-atlantic-long", 8),
    Sample("3rd Fleet 6", "third-fleet/6", 36),
    Sample("Sixth Fleet 14", "sixth-fleet/14", 36, ("logistics",), NO_ARMISTICE),
    Sample("3rd Fleet 6, ten times", "third-fleet/6", 360),
)
LONG = tuple(sample for sample in SAMPLES if sample.turns >= 36)


def prepare(samples, clubs=(), stale=False):
    """Play the games again if anything that they depend on has changed, unless `stale` will do."""
    key = _fingerprint()
    jobs = {club(size): partial(_club, size) for size in clubs}
    jobs |= {sample.folder: partial(_play, sample) for sample in samples}
    for folder, job in jobs.items():
        stamp = folder / "key"
        if not stamp.exists() or not (stale or stamp.read_text("utf-8") == key):
            print(f"Playing {folder.name}", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)
            job()
            stamp.write_text(key, "utf-8")


def club(size):
    return KEPT / f"club-{size}"


def _fingerprint():
    digest = hashlib.sha256(sys.version.encode())
    for pattern in ("pbem/**/*", "games/**/*", "tests/**/support.py", "tests/benchmarks/games.py"):
        for file in sorted(ROOT.glob(pattern)):
            if file.is_file() and file.suffix != ".pyc":
                digest.update(bytes(file.relative_to(ROOT)) + file.read_bytes())
    return digest.hexdigest()


def _club(size):
    """Games that wait for orders, each with its deadline running."""
    with Host(club(size), create=True) as host:
        for number in range(size):
            start(host, "sixth-fleet/3", f"game{number}")
            rounds.run(host, Settings("pbem@example.org", ""))


def _play(sample):
    """Of the first seed whose game reaches its last turn."""
    text = library.scenario(sample.scenario).text
    scenario, tables = sample.folder / "scenario.toml", sample.folder / "tables"
    for seed in range(1, 11):
        shutil.rmtree(sample.folder, ignore_errors=True)
        tables.mkdir(parents=True)
        scenario.write_text(re.sub(r"(?m)^turns = \d+", f"turns = {sample.turns}", text), "utf-8")
        (tables / "political.csv").write_text(sample.political, "utf-8")
        office = Office(sample.home)
        with office.host as host:
            components = tables if sample.political else None
            game = start(host, scenario, NAME, seed, options=sample.options, components=components)
            for turn in (2, sample.turns):
                autoplay(game, turns=turn - game.match.turn)
                by_mail(office, sample, turn)
            autoplay(game)
        if sample.mails(sample.turns):
            return
    raise RuntimeError(f"no game of {sample.label} reached turn {sample.turns}")


def by_mail(office, sample, turn):
    """Keep mails of this turn that bring every side a report; first, those with most rosters."""
    game, rosters = office.game(NAME), {}
    reports = game.match.ledger.reports
    office.host.store.commit(Writes(letters=[Letter(NAME, s, len(reports[s])) for s in reports]))
    office.deliver()
    for number in range(TRIED):
        if game.match.turn != turn or game.match.over:
            break
        side, folder = office.owing(NAME), sample.folder / f"turn-{turn}-{number}"
        raw = reply(office.latest[side], block(game.suggest(side))).as_bytes()
        shutil.copytree(office.home, folder / "home", ignore=shutil.ignore_patterns("outbox"))
        (folder / "mail.eml").write_bytes(raw)
        news = office.post(raw)
        if office.game(NAME).match.over:
            folder.rename(sample.ending)
        elif office.outcome == "accepted" and len(news) == len(reports):
            rosters[folder] = sum(name.endswith(".pdf") for m in news for name in files(m))
    for folder in {*sample.mails(turn)} - {*sorted(rosters, key=rosters.get, reverse=True)[:MAILS]}:
        shutil.rmtree(folder)
