"""What the long soak plays: the scenarios besides the shipped ones, the seeds and the cards."""

from pathlib import Path

from pbem.referee import library

HERE = Path(__file__).parent

# Small and crowded, for the order words that the shipped scenarios seldom or never call for.
EXTRA = {
    "sixth-fleet": [HERE / "melee.toml", HERE / "ambush.toml", HERE / "ferry.toml"],
    "third-fleet": [HERE.parent / "third_fleet" / "melee.toml", HERE / "narrows.toml"],
}

# No shipped card has a text, and only a text calls for `roll` and `continue`.
WORDED_CARDS = HERE / "worded-cards"

CAMPAIGNS = [f"sixth-fleet/{number}" for number in range(9, 15)]

# Played only for as long as some word is unused, so that bad luck does not fail the soak.
SPARE_SEEDS = [(first + 1, first + 2, first + 4, first + 5) for first in range(60, 96, 6)]


def seeds_for(scenario):
    """The seed picks the options and the way of playing, so each scenario begins at another."""
    shipped = library.scenario_ids()
    if scenario not in shipped:
        return [seed for seed in range(18) if seed % 3]  # Many words need an option.
    first = shipped.index(scenario)
    return range(first, first + (1 if scenario in CAMPAIGNS else 3))


def components_for(scenario, players, seed):
    worded = players == "random" and seed % 4 > 1 and str(scenario).startswith("spruance-leader/")
    return WORDED_CARDS if worded else None
