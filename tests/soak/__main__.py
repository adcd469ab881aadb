"""The long soak: python -m tests.soak [--seeds N] [PREFIX ...]

Plays every scenario whose id starts with a prefix (end it with $ for just one), with built-in and
with random players, and verifies each game. It prints wins, messages per turn and attacks. It fails
on any fault, and on an order word, attacks included, that no random game of a whole title used.
"""

import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from random import Random
from typing import NamedTuple

import click

from pbem import Host
from pbem.referee import library
from tests.soak.playing import check, options_for, play, unused, usage
from tests.soak.programme import EXTRA, SPARE_SEEDS, components_for, seeds_for

RAREST = 8  # of a title's order words are printed, with the number of games that used each


class Result(NamedTuple):
    winner: str
    messages: int
    turns: int
    attacks: list
    words: Counter
    seconds: float


def game(scenario, players, strict, deep, pinned, same_dice, seed):
    """`strict` of None makes every other game strict. The seeds in `deep` get every check."""
    began = time.process_time()
    with tempfile.TemporaryDirectory() as home, Host(home, create=True) as host:
        options = options_for(host, scenario, seed, pinned)
        strict = seed % 2 == 1 if strict is None else strict
        # Real dice depend on the orders' text. Faces to 30 fall evenly on a d6 or a d10.
        dice = Random(seed).choices(range(1, 31), k=3000) if same_dice else ()
        cards = components_for(scenario, players, seed)
        more = {"watch": seed in deep, "dice": dice, "components": cards}
        try:
            played = play(host, scenario, seed, players, strict, options, **more)
            if seed in deep:
                check(host, [played])
            else:
                verdict = played.session.verify()
                assert verdict.ok, verdict
        except Exception:
            click.echo(
                f"FAULT {scenario} seed {seed} {players} {options}\n{traceback.format_exc()}"
            )
            return None
        winner = played.match.ledger.ending.winner or "neither"
        turns, seconds = played.match.turn, time.process_time() - began
        return Result(winner, played.messages, turns, played.attacks, played.words, seconds)


def describe(games):
    wins = Counter(game.winner for game in games)
    messages = sum(game.messages for game in games) / sum(game.turns for game in games)
    attacks = sum(len(game.attacks) for game in games) / len(games)
    cost = f"{len(games):2} in {sum(game.seconds for game in games):3.0f} s"
    return f"{cost}, {messages:5.2f} messages a turn, {attacks:5.1f} attacks a game, {dict(wins)}"


@click.command()
@click.argument("prefixes", nargs=-1)
@click.option("--seeds", default=0, help="So many for each scenario, and not by its size.")
@click.option("--first", default=0, help="Add this to every seed.")
@click.option("--deep", default=2, help="So many seeds get the report, roster and replay checks.")
@click.option("--strict", is_flag=True, help="Also play with no orders ahead, on the same dice.")
@click.option("--passive", is_flag=True, help="Also play each side against one that only passes.")
@click.option("--players", default="built-in,random")
@click.option("--option", "pinned", multiple=True, help="Use this option in every game.")
@click.option("--extras", is_flag=True, help="Add the crowded test scenarios to part of a title.")
@click.option("--jobs", default=1, help="Games at once.")
def main(prefixes, seeds, first, deep, strict, passive, players, pinned, jobs, extras):
    chosen = [s for s in library.scenario_ids() if f"{s}$".startswith(prefixes or "")]
    faults = 0

    def batch(scenario, label, lineup, mode, deep=0, run=()):
        nonlocal faults
        run = [first + seed for seed in run or range(seeds) or seeds_for(scenario)]
        one = partial(game, scenario, lineup, mode, run[:deep], pinned, strict)
        games = [result for result in pool.map(one, run) if result]
        faults += len(run) - len(games)
        if games:
            click.echo(f"{getattr(scenario, 'name', scenario):40} {label:8} {describe(games)}")
        return games

    with ProcessPoolExecutor(jobs) as pool:
        for title in dict.fromkeys(scenario.partition("/")[0] for scenario in chosen):
            own, randoms = [s for s in chosen if s.startswith(f"{title}/")], []
            whole = f"{title}/".startswith(prefixes or "")
            for scenario in own if "built-in" in players else ():
                batch(scenario, "built-in", "built-in", False, deep)
                if strict:
                    batch(scenario, "strict", "built-in", True)
                sides = list(library.scenario(scenario).outline.sides)
                for side in sides if passive else ():
                    batch(scenario, side, dict.fromkeys(sides, "pass") | {side: "built-in"}, False)
            extra = EXTRA.get(title, ()) if whole or extras else ()
            for scenario in [*own, *extra] if "random" in players else ():
                randoms += batch(scenario, "random", "random", None, deep)
            spares = product(SPARE_SEEDS, extra or own) if randoms and whole and not seeds else ()
            for run, scenario in spares:
                if unused(library.game_of(title), randoms):
                    randoms += batch(scenario, "spare", "random", None, run=run)
            if randoms:
                kinds = Counter(kind for result in randoms for kind in result.attacks)
                missing = unused(library.game_of(title), randoms)
                counts = usage(library.game_of(title), randoms)
                rarest = {word: counts[word] for word in sorted(counts, key=counts.get)[:RAREST]}
                click.echo(f"{title}: attacks {dict(kinds)}; rarest in {len(randoms)}: {rarest}")
                click.echo(f"{title}: never used: {missing or 'none'}")
                faults += len(missing) * whole
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
