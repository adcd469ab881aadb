"""The units in play, and where a ship can be."""

from typing import Literal

from msgspec import Struct

Status = Literal["Okay", "Shaken", "Unfit"]
Force = Literal["screen", "main", "protected", "port"]
POSITIONS: dict[Force, tuple[int, ...]] = {
    "screen": (1, 2),
    "main": (3, 4, 5),
    "protected": (6, 7, 8, 9),
}


def force_of(position: int) -> Force:
    return next((force for force, held in POSITIONS.items() if position in held), "port")


class Harm(Struct, frozen=True):
    """A damage counter that stays on a ship."""

    counter: str
    effect: str  # one or several, with spaces between
    repairable: bool

    @property
    def effects(self) -> list[str]:
        return self.effect.split()


class Ship(Struct, frozen=True):
    name: str
    level: int = 0
    support: str = ""  # the kind of a support or convoy ship
    xp: int = 0
    stress: int = 0
    hull: int = 0
    damage: tuple[Harm, ...] = ()
    skill: str = ""
    focus: str = ""
    position: int = 0  # 0 in port
    station: int = 0  # where it goes back to after a fight
    foremost: int = 0  # the lowest position held in this fight
    ping: str = ""  # the step in which it pinged
    rescuing: bool = False
    expended: bool = False  # its skill, in this fight
    gone: str = ""

    @property
    def force(self) -> Force:
        return force_of(self.position)


class Helicopter(Struct, frozen=True):
    name: str
    host: str
    stress: int = 0
    cell: str = ""  # empty on deck
    in_cup: bool = False
    load: tuple[str, ...] = ()  # a name for each weapon that it still has on this sortie
    gone: str = ""


class Commander(Struct, frozen=True):
    name: str
    level: int = 0
    xp: int = 0
    stress: int = 0
    gone: str = ""


def kind_of(name: str) -> str:
    """An enemy's name is its kind and its number: "ship 2", "sub 1", "air 1"."""
    return name.partition(" ")[0]


class Enemy(Struct, frozen=True):
    name: str
    card: str
    cell: str = ""
    hits: int = 0
    level: int | None = None  # None while undetected
    ping: bool = False
    snorkel: bool = False
    deep: bool = False
    drew_blood: bool = False
    gone: str = ""  # "sunk", "escaped", "removed", "nothing" or "neutral"

    @property
    def kind(self) -> str:
        return kind_of(self.name)


class Squadron(Struct, frozen=True):
    name: str
    card: str
    cell: str
    strength: int = 2
    attacked: bool = False
