"""Spruance Leader's built-in player in the short campaigns: python -m tests.opponent.campaigns"""

from statistics import mean, stdev

from pbem.referee import library
from tests.opponent.games import play

SEEDS = range(900_000, 900_016)

if __name__ == "__main__":
    short = [id for id in library.scenario_ids(["spruance-leader"]) if id.endswith("-short")]
    games = [play(id, seed, ["built-in"]) for id in short for seed in SEEDS]
    states = [game.match.state for game in games]
    points = [state.vp + state.track("war") for state in states]
    messages = sum(len(game.orders) for game in games) / sum(state.mission for state in states)
    error = stdev(points) / len(points) ** 0.5
    print(f"{mean(points):.1f} VP (standard error {error:.1f}), {messages:.1f} messages a mission")
