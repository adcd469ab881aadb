"""The options that a game can be started with, and which of them fit a scenario."""

from collections.abc import Iterable

from pbem.core.errors import Refused
from pbem.rules.sixth_fleet.scenario import Scenario

LENGTHS = ("medium", "short", "long")  # the first of each is the default
PREPAREDNESS = ("moderate", "low", "high")

_ANYWHERE = {
    "logistics": "ammunition, fuel and replenishment (18.0)",
    "slow-fuel": "with logistics: a day at one hex a turn or less burns no fuel (18.5)",
    "weather": "squalls and storms (16.1); always on in the advanced game",
    "command-control": "lost strategic missions (16.2); always on in the advanced game",
    "satellites": "satellite reconnaissance (16.3); always on in the advanced game",
    "nuclear": "tactical nuclear warfare (19.0); the advanced game needs logistics for it",
    "cruise": "one cruise missile attack on a base for each vessel that carries them (20.1)",
    "b52": "a B-52 may join the US at Rota (20.2)",
    "heavy-wing": "one US carrier may trade its A7 and F18 for a second A6 (20.3)",
    "burke": "Burke may replace a US DD at the start (20.4)",
    "submarine-mines": "Soviet submarines may lay a mine each day (20.5)",
    "high-speed": "with logistics: one more hex for a Fuel box (20.7)",
    "long-range": "extended range and, with logistics, mid-air refueling (20.8)",
    "sweep-against-mines": "a low sweep roll clears the mines less the die (against ruling R6)",
    "cheap-sea-fuel": "with logistics: 1 FP fills a BB or CV at sea (against ruling R8)",
    "coordinate-all-rolls": "a coordination unit aids the whole combat (against ruling R53)",
    "no-bomber-mining": "no ATK unit flies Mining, not even a heavy bomber (against ruling R54)",
    "strict-carrier-return": "a carrier flight turned back past half range is lost (against R60)",
    "single-hex-asw": "only one hex's ASW detects a moving submarine (against ruling R64)",
    "defended-path": "missiles take the shortest path with most Area AA (against ruling R65)",
    "cruise-blocked": "land blocks cruise missiles (against ruling R66)",
    "always-defend": "a defense of 0 rolls on the lowest column (against ruling R71)",
    "freeze-suppliers": "with logistics: a supply ship is frozen too (against ruling R87)",
}
_ADVANCED = {
    "short": "+2 on political rolls (22.1)",
    "medium": "+1 on political rolls (22.1); the default",
    "long": "no modifier on political rolls (22.1)",
    "low": "Low preparedness (22.3)",
    "moderate": "Moderate preparedness (22.3); the default",
    "high": "High preparedness, with no reinforcements (22.3)",
    "optional-deployment": "any vessel may replace another of its type (22.3)",
    "tattletales": "US ships are detected for three turns (20.6)",
    "allied-bases": "the firmest allies grant air basing rights (20.9)",
    "third-at-begin": "Negotiations Begin pays 1/3, not 1/5 (against ruling R1)",
    "double-is-decisive": "exactly double wins decisively (against ruling R3)",
    "hexes-at-end": "victory hexes pay only at the end (against ruling R16)",
    "straits-combined": "Istanbul and Lemnos add up to 20 (against ruling R95)",
    "no-final-scoring": "turn 36 pays no hexes or sea denial (against ruling R98)",
}
_VARIANTS = {
    "printed-lemnos": "scenario 5: the hexes around Lemnos as printed (against ruling R5)",
    "no-way-back": "scenarios 1 and 6: a unit that leaves a barred zone stays out (against R26)",
    "convoys-as-listed": "scenario 4: assault ships in 1040, cargo in 0932 (against ruling R30)",
    "leave-foreign-ports": "scenarios 3 to 7: an activated ship quits a closed port (against R36)",
    "free-nimitz": "scenario 5: Nimtz is not held to her passage (against ruling R37)",
    "hexless-with-next": "scenarios 5 to 7: hexless units join the next entry (against R34/38/41)",
    "printed-convoys": "scenario 8: the convoys where the set-up prints them (against ruling R43)",
    "raids-need-aircraft": "scenarios 6 and 7: only a hit on aircraft scores (against ruling R39)",
}

OPTIONS = _ANYWHERE | {k: f"advanced game: {v}" for k, v in _ADVANCED.items()} | _VARIANTS

_NEED_LOGISTICS = ("slow-fuel", "high-speed", "cheap-sea-fuel", "freeze-suppliers")


def options_of(named: Iterable[str], scenario: Scenario) -> frozenset[str]:
    """The options in force: those named, the scenario's own, and the advanced game's."""
    options = {*named, *scenario.options}
    if scenario.advanced:
        options |= {"weather", "command-control", "satellites"}
        options |= {group[0] for group in (LENGTHS, PREPAREDNESS) if options.isdisjoint(group)}
    return frozenset(options)


def check_options(named: Iterable[str], scenario: Scenario) -> None:
    options = {*named, *scenario.options}
    entries = (*scenario.deploy, *scenario.rules.passages, *scenario.victory.awards)
    switches = {name for entry in entries for name in (entry.option, entry.unless) if name}
    if any(award.when == "raided" for award in scenario.victory.awards):
        switches.add("raids-need-aircraft")
    if scenario.rules.barred_zones:
        switches.add("no-way-back")
    if scenario.rules.open_ports:
        switches.add("leave-foreign-ports")
    if unknown := (options | switches) - OPTIONS.keys():
        raise Refused(f"the scenario names an option {min(unknown)!r} that there is not")
    for option in sorted(options):
        if option in _ADVANCED and not scenario.advanced:
            raise Refused(f"the option {option} is for the advanced game, scenarios 9 to 14")
        if option in _VARIANTS and option not in switches:
            raise Refused(f"the option {option} does not fit here; it is for {OPTIONS[option]}")
        needs = option in _NEED_LOGISTICS or (option == "nuclear" and scenario.advanced)
        if needs and "logistics" not in options:
            raise Refused(f"the option {option} needs logistics")
    for group in (LENGTHS, PREPAREDNESS):
        if len(chosen := [name for name in group if name in options]) > 1:
            raise Refused(f"choose only one of the options {' and '.join(chosen)}")
