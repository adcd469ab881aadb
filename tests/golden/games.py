"""The golden games: scenario, player, seed and last turn. The seed also picks the options."""

from pathlib import Path

TESTS = Path(__file__).parent.parent

GAMES = {
    "sixth-fleet-5": ("sixth-fleet/5", "built-in", 3, None),
    "sixth-fleet-8": ("sixth-fleet/8", "built-in", 1, 6),
    "sixth-fleet-12": ("sixth-fleet/12", "built-in", 1, 4),
    "sixth-fleet-melee": (TESTS / "soak/melee.toml", "random", 1, None),
    "third-fleet-2": ("third-fleet/2", "built-in", 3, None),
    "third-fleet-4": ("third-fleet/4", "built-in", 1, 6),
    "third-fleet-melee": (TESTS / "third_fleet/melee.toml", "random", 1, None),
    "spruance-leader-atlantic": ("spruance-leader/north-atlantic-medium", "built-in", 3, None),
    "spruance-leader-pacific": ("spruance-leader/northwest-pacific-short", "random", 1, None),
}


def file_of(name):
    return TESTS / "golden" / f"{name}.jsonl.xz"
