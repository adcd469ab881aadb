"""A strip of open water, on which the full games' combat rules can run without a map."""

from pbem.rules.fleet.geography import Geography, geography

TARGET = 5060
ELSEWHERE = 5090  # every unit that takes no part
ASHORE = 5099  # the airfield of any aircraft that names none
LONGEST_RANGE = 50


def open_sea(terrain: str = "sea") -> Geography:
    """`terrain` is that of the target's hex."""
    hexes = "".join(
        f"{hex},{terrain if hex == TARGET else 'sea'},A,,,\n" for hex in range(5001, ASHORE + 1)
    )
    return geography(
        f"hex,terrain,zone,closed,coasts,country\n{hexes}", "", "zone,name,neighbours\nA,Table,\n"
    )
