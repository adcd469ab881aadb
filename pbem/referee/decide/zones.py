"""The time zone that a player means by a name."""

import re
from functools import cache
from zoneinfo import available_timezones

from pbem.core.errors import Ambiguous, Unreadable, did_you_mean

_PLACES = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific"
_ADVICE = "write a city in your zone, like `timezone London` or `timezone New York`"

# People say EST all year, but the database's zone of that name has no summer time.
_SHORT_NAMES = {
    "UTC": "utc etc/utc z zulu",
    "America/New_York": "est edt et eastern est5edt",
    "America/Chicago": "cdt ct central cst6cdt",
    "America/Denver": "mdt mt mountain mst7mdt",
    "America/Los_Angeles": "pst pdt pt pacific pst8pdt",
    "Europe/London": "bst uk gb",
    "Europe/Lisbon": "wet west",
    "Europe/Paris": "cet cest met",
    "Europe/Athens": "eet eest",
    "Asia/Tokyo": "jst japan",
    "Pacific/Auckland": "nz nzst nzdt",
    "Pacific/Honolulu": "hst",
}
_SEVERAL = {
    "gmt": "London, which has summer time, or UTC, which has none",
    "cst": "Chicago, Mexico City or Shanghai",
    "mst": "Denver, which has summer time, or Phoenix, which has none",
    "ist": "Kolkata, Dublin or Jerusalem",
    "aest": "Sydney, which has summer time, or Brisbane, which has none",
}
_OFFSET = r"(etc/)?(utc|gmt)?_?[-+\N{MINUS SIGN}]_?[0-9:.]+"


def named(text: str) -> str:
    """Raises `OrderError` unless the name means one zone, on every host."""
    name, known = "_".join(text.casefold().split()), _zones()
    if name in _SEVERAL:
        raise Ambiguous(f"{text.strip()} can mean several zones", fix=f"write {_SEVERAL[name]}")
    if re.fullmatch(_OFFSET, name):
        raise Unreadable("a number of hours does not say when your clocks change", fix=_ADVICE)
    if name not in known:
        places = {zone for zone in known.values() if zone.partition("/")[0] in _PLACES.split()}
        raise Unreadable(
            f"no time zone {text[:40]!r}", fix=did_you_mean(name, sorted(places), _ADVICE)
        )
    return known[name]


@cache
def listed() -> frozenset[str]:
    """Every name in the database of zones."""
    return frozenset(available_timezones())


@cache
def _zones() -> dict[str, str]:
    """By name in lower case. A city alone will do: "new_york" is America/New_York."""
    # These stand for the host's own zone, or for none.
    real = listed() - {"localtime", "posixrules", "Factory"}
    zones = sorted(real, key=lambda zone: (zone.count("/") == 1, zone))
    cities = {z.rpartition("/")[2].casefold(): z for z in zones if not z.startswith("Etc/")}
    short = {name: zone for zone, names in _SHORT_NAMES.items() for name in names.split()}
    return cities | {zone.casefold(): zone for zone in zones} | short
