"""The built-in player against other players: python -m tests.opponent [SCENARIO ...]"""

import click

from pbem.core.game import LEVELS
from pbem.referee import library
from tests.opponent.games import BOMBER, OLD, PASSER, play

TITLES = ["sixth-fleet", "third-fleet"]
BOMBERS_SCENARIO = "sixth-fleet/4"


@click.command()
@click.argument("scenarios", nargs=-1)
@click.option("--against", type=click.Choice([OLD, PASSER, BOMBER, *LEVELS]), multiple=True)
@click.option("--level", type=click.Choice(LEVELS), default=LEVELS[0])
@click.option("--games", default=2, help="For each scenario and side.")
@click.option("--seed", default=900_000, help="The first one.")
@click.option("--option", "options", multiple=True)
def main(scenarios, against, level, games, seed, options):
    """Prints games won, drawn and lost on each side, and the share of the points."""
    for opponent in against or (OLD, PASSER, BOMBER):
        usual = [BOMBERS_SCENARIO] if opponent == BOMBER else library.scenario_ids(TITLES)
        shares = []
        for scenario in scenarios or usual:
            cells, points, refused, slowest = [], [], 0, 0
            for side in list(library.scenario(scenario).outline.sides)[opponent == BOMBER :]:
                players = [opponent, level] if side == "soviet" else [level, opponent]
                earned = []
                for n in range(games):
                    played = play(scenario, seed + n, players, options)
                    earned.append(played.points(side))
                    refused += played.refused[side]
                    slowest = max(slowest, played.slowest[side])
                cells.append(f"{side} " + "-".join(str(earned.count(n)) for n in (1, 0.5, 0)))
                points += earned
            shares.append(sum(points) / len(points))
            cost = f"{refused} refused, slowest order set {slowest:.2f} s"
            click.echo(f"{opponent:14}{scenario:16}{shares[-1]:5.0%}  {', '.join(cells)}; {cost}")
        click.echo(f"{opponent:14}{'mean':16}{sum(shares) / len(shares):5.0%}")


main()
