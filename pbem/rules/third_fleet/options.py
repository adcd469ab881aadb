"""The optional rules, and the other readings of rules that contradict themselves."""

from collections.abc import Collection

from pbem.core.errors import Refused, did_you_mean
from pbem.rules.third_fleet.scenario import Scenario

OPTIONS = {
    "advanced": "darkness, weather, random events, unloading (15, 17, 21); optional rules need it",
    "winter": "advanced, not in the Caribbean: PM turns are dark too (15.1)",
    "summer": "advanced, not in the Caribbean: no turn is dark (15.1)",
    "solitaire": "dice limit one side's strategic missions each day (7.1)",
    "torpedo-damage": "torpedoes slow or stop the ships that they damage (11.4)",
    "logistics": "ammunition, fuel and replenishment (16.0)",
    "aaa-ssm": "with logistics: US ships fire AAA as SSM (16.2)",
    "slow-fuel": "with logistics: a day at two hexes a turn or less burns no fuel (16.5)",
    "nuclear": "with logistics: tactical nuclear weapons (18.0)",
    "deep-mode": "submarines may go deep (19.0)",
    "air-range": "extended and reduced range, refuelling and high profile (20.1)",
    "high-speed": "with logistics: warships may burn fuel for speed (20.2)",
    "close-combat": "guns and short-range missiles (20.3)",
    "carrier-oilers": "with logistics: US carriers and battleships give fuel (20.4)",
    "joint-strikes": "a flight may collect and drop aircraft on its way (20.5)",
    "standoff-asw": "the best US submarines have one long-range ASW shot (20.6)",
    "fostr": "Fostr has Area AA when another ship guides her missiles (20.7)",
    "drift-ice": "ice slows ships and bars full speed (20.8)",
}
_READINGS = {
    "three-strikers": "a flight has at most 3 INT, ATK or BMB, not 4 (4.3)",
    "literal-shoals": "shallows neither bar full speed nor reveal Baltic boats (5.3)",
    "short-rebase": "aircraft that change airfield fly again a turn sooner (5.4)",
    "group-area-aa": "only groups that hold a target give their Area AA (6.1)",
    "damaged-grounded": "damaged aircraft fly no strategic missions (7.1)",
    "grounded-interceptors": "INT on CAP do not screen their airfield (7.4, 9.2)",
    "stacked-firing": "an SN's two modifiers for firing add up (9.2)",
    "noisy-anywhere": "a noisy SN that fires SSM is detected anywhere (9.2)",
    "bracketed-ssm": "carriers have two air SSM shots even with logistics (10.2)",
    "shot-per-attack": "a carrier spends one shot an attack, not one a unit (10.2)",
    "torpedo-coordination": "Tactical Coordination gives torpedoes +1, not +2 (10.3)",
    "literal-fast-ssm": "Close AA beneath a target is x1.5 against fast SSM (10.4)",
    "long-range-x2": "long-range AA is x2, not x6, against adjacent aircraft (10.4)",
    "ssm-into-restricted": "vessels' SSM may enter a restricted target hex (10.4)",
    "halve-path-aa": "sea-skimmers also halve Area AA along their path (10.4)",
    "fjord-masks-ssm": "a fjord cancels Area AA against SSM too (10.4)",
    "ships-attack-docked": "ships may attack docked submarines (10.7)",
    "owner-picks-losses": "each side picks its own losses in air combat (10.8)",
    "immune-support": "CAP that supports a flight takes no losses (10.8)",
    "damaged-side-defense": "torpedo damage rolls against the damaged Defense (11.4)",
    "wiscn-16": "Wiscn is worth 16 points, as NJrsy is (14.0)",
    "williwaw-doubles": "a williwaw's two hits may fall on one unit (15.2)",
    "compulsory-aaa": "Area AA cannot be held back (16.2)",
    "slow-fuel-1": "slow-fuel allows one hex a turn, not two (16.5)",
    "free-supplier": "a supply ship is neither idle nor weakened by giving (16.6)",
    "high-speed-needs-fuel": "ships without Fuel boxes cannot use high speed (20.2)",
}

OPTIONS |= {name: f"reading: {text}" for name, text in _READINGS.items()}
_NEEDS = dict.fromkeys(
    ("aaa-ssm", "slow-fuel", "nuclear", "high-speed", "carrier-oilers"), "logistics"
)
_NEEDS |= {"winter": "advanced", "summer": "advanced", "slow-fuel-1": "slow-fuel"}


# 14.0 and 16.0: a basic scenario has no optional rules but those that it names itself.
_ADVANCED = {"torpedo-damage", "logistics", "deep-mode", "air-range", "close-combat"}
_ADVANCED |= {"joint-strikes", "standoff-asw", "fostr", "drift-ice"}


def check_options(named: Collection[str], scenario: Scenario) -> None:
    options = {*named, *scenario.options}
    for option in sorted(options):
        if option not in OPTIONS:
            raise Refused(
                f"no option {option!r}; {did_you_mean(option, OPTIONS, 'see the manual')}"
            )
        if _NEEDS.get(option, option) not in options:
            raise Refused(f"the option {option} needs {_NEEDS[option]}")
    if "advanced" not in options and (extra := _ADVANCED & options - set(scenario.options)):
        raise Refused(
            f"the option {min(extra)} is for the advanced game (rule 14.0); add the option advanced"
        )
    seasons = options & {"winter", "summer"}
    if seasons and scenario.map == "caribbean":
        raise Refused("the Caribbean has no winter or summer (rule 15.1)")
    if len(seasons) > 1:
        raise Refused("choose winter or summer, not both")
