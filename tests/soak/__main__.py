"""The long soak: python -m tests.soak [--seeds N] [PREFIX ...]

Plays every scenario whose id starts with a prefix, with built-in and with random players, checks
each game, and prints wins, messages per turn and attacks. It fails on an order word or a kind of
combat that no random game of a title used.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import click

from pbem import Host
from pbem.referee import library
from tests.soak.playing import check, options_for, play, unused

EXTRA = {"sixth-fleet": [Path(__file__).with_name("melee.toml")]}
EXTRA["third-fleet"] = [Path(__file__).parent.parent / "third_fleet" / "melee.toml"]


def batch(scenario, seeds, players, strict=None, deep=0):
    """`strict` of None makes every other game strict. The first `deep` get every check."""
    with tempfile.TemporaryDirectory() as home, Host(home, create=True) as host:
        games = []
        for seed in range(seeds):
            mode = seed % 2 == 1 if strict is None else strict
            options = options_for(host, scenario, seed)
            games.append(play(host, scenario, seed, players, mode, options, watch=seed < deep))
            if seed >= deep:
                verdict = games[-1].session.verify()
                assert verdict.ok, (scenario, seed, verdict)
        if deep:
            check(host, games[:deep])
        return games


def describe(games):
    wins = Counter(game.match.ledger.ending.winner or "neither" for game in games)
    messages = sum(game.messages for game in games) / sum(game.match.turn for game in games)
    attacks = sum(len(game.attacks) for game in games) / len(games)
    return f"{messages:5.2f} messages a turn, {attacks:5.1f} attacks a game, wins {dict(wins)}"


@click.command()
@click.argument("prefixes", nargs=-1)
@click.option("--seeds", default=20)
@click.option(
    "--deep", default=2, help="How many seeds also get the report, roster and replay checks."
)
@click.option("--strict", is_flag=True, help="Also measure built-in players with no orders ahead.")
@click.option("--passive", is_flag=True, help="Also play each side against one that only passes.")
@click.option("--players", default="built-in,random")
def main(prefixes, seeds, deep, strict, passive, players):
    chosen = [
        s
        for s in library.scenario_ids()
        if not prefixes or any(f"{s}$".startswith(p) for p in prefixes)
    ]
    faults = 0
    for title in dict.fromkeys(scenario.partition("/")[0] for scenario in chosen):
        own, randoms = [s for s in chosen if s.startswith(f"{title}/")], []
        for scenario in own if "built-in" in players else ():
            games = batch(scenario, seeds, "built-in", False, deep)
            click.echo(f"{scenario:32} built-in {describe(games)}")
            if strict:
                click.echo(
                    f"{scenario:32} strict   {describe(batch(scenario, seeds, 'built-in', True))}"
                )
            sides = list(library.scenario(scenario).outline.sides)
            for side in sides if passive else ():
                lineup = dict.fromkeys(sides, "pass") | {side: "built-in"}
                click.echo(
                    f"{scenario:32} {side:8} {describe(batch(scenario, seeds, lineup, False))}"
                )
        for scenario in [*own, *EXTRA.get(title, ())] if "random" in players else ():
            games = batch(scenario, seeds, "random", deep=deep)
            click.echo(f"{getattr(scenario, 'name', scenario):32} random   {describe(games)}")
            randoms += games
        if randoms:
            kinds = Counter(kind for game in randoms for kind in game.attacks)
            click.echo(f"{title}: attacks {dict(kinds)}; never used: {unused(randoms) or 'none'}")
            faults += len(unused(randoms))
    sys.exit(bool(faults))


main()
