"""What a game shows of itself. Reports draw these and know nothing of any game."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from pbem.core.hexes import Hex


class UnitView(Struct, frozen=True):
    name: str
    side: str
    type: str
    hex: str | None
    status: str  # "ok", "damaged", "sunk", "destroyed", "removed", ...
    defense: int | None
    notes: tuple[str, ...] = ()  # "detected", "TF 1", "CAP", ...
    values: str = ""  # the counter in brief
    supplies: str = ""
    nation: str = ""
    zone: str = ""
    detected: bool = False
    enemy_range: int | None = None  # in hexes, to the nearest enemy vessel
    xp: int | None = None  # in a game with experience
    xp_needed: int | None = None  # for the next level


class Listing(Struct, frozen=True):
    """A small table for the report: mines, weather, the score."""

    title: str
    rows: tuple[tuple[str, ...], ...]
    header: tuple[str, ...] = ()  # the names of the columns, where they need any
    note: str = ""  # follows the table
    form: bool = False  # on paper it has boxes to write in
    minor: bool = False  # on a large board, a report leaves it to the attached position


class Threat(Struct, frozen=True):
    """An enemy unit that could attack one of the side's when it next acts."""

    side: str
    enemy: str
    target: str
    text: str


class Position(Struct, frozen=True):
    turn: int
    when: str  # "Turn 4 of 6, AM"
    phase: str
    units: tuple[UnitView, ...]
    listings: tuple[Listing, ...] = ()
    score: tuple[tuple[str, int], ...] = ()  # each total, after its name
    threats: tuple[Threat, ...] = ()  # the gravest first
    terms: str = ""  # how the game is won
    leaders: tuple[UnitView, ...] = ()  # for `status --json`; a listing shows them in reports


class Odds(Struct, frozen=True):
    """The exact chance of each outcome of one attack, as numerator and denominator."""

    subject: str
    chances: tuple[tuple[str, int, int], ...]
    question: str = ""  # the what-if that it answers


def percent(ways: int, of: int) -> str:
    """Only what cannot happen is 0%, and only what must happen is 100%."""
    return f"{min(max(round(100 * ways / of), 1), 99) if 0 < ways < of else 100 * ways // of}%"


class Track(Struct, frozen=True):
    """A run of tick boxes, crossed from the left."""

    label: str
    boxes: int
    spent: int
    note: str = ""  # "UNLIM", "(2/8)"
    port_only: bool = False
    nuclear: int = 0  # how many of the last boxes carry an N
    round: bool = False  # circles in place of squares
    shaded: bool = False  # on a grey band


class RosterRow(Struct, frozen=True):
    name: str
    type: str
    tracks: tuple[Track, ...]
    marks: tuple[str, ...] = ()  # "out of fuel", "out of ammo", "damaged"
    lost: str = ""  # "sunk", "removed": the row is struck through


class RosterSection(Struct, frozen=True):
    heading: str  # the nation
    category: str
    rows: tuple[RosterRow, ...]


class Roster(Struct, frozen=True):
    title: str
    subtitle: str
    sections: tuple[RosterSection, ...]
    listings: tuple[Listing, ...] = ()  # printed after the boxes
    footnote: str = ""
    in_use: bool = True  # the game spends its boxes, so it goes with reports


class Counter(Struct, frozen=True):
    name: str
    type: str
    kind: str  # "surface", "submarine" or "air"
    side: str
    hex: Hex
    damaged: bool = False
    detected: bool = False
    duty: str = ""  # "TF1", "CAP": the marker in its hex that applies to it


class Marker(Struct, frozen=True):
    hex: Hex
    text: str  # "TF 1", "CAP", "2 mines"
    side: str | None = None


class Place(Struct, frozen=True):
    hex: Hex
    name: str
    side: str | None = None  # whose base it is
    objective: bool = False
    kind: str = ""  # "port", "airfield", "both" or "defense", where a game tells them apart


class Trail(Struct, frozen=True):
    side: str
    kind: str  # "surface", "submarine", "air" or "attack"
    hexes: tuple[Hex, ...]


class Reach(Struct, frozen=True):
    """The hexes within so many of a unit."""

    side: str
    unit: str
    hex: Hex
    kind: Literal["SSM", "CAP", "detection"]
    hexes: int


class HexBoard(Struct, frozen=True):
    title: str
    coastline: Path  # a coast.json in the game's folder
    sides: dict[str, str]  # side to its printed name; the first is drawn blue, the second red
    terrain: dict[Hex, str]  # "sea", "coast", "land", or a game's own word
    zones: dict[Hex, str]
    closed: tuple[tuple[Hex, Hex], ...]  # hexsides between water hexes that ships cannot cross
    places: tuple[Place, ...]
    counters: tuple[Counter, ...]
    markers: tuple[Marker, ...] = ()
    trails: tuple[Trail, ...] = ()  # the latest moves and attacks
    weather: dict[str, str] = {}  # by zone, where it is not clear: "squall" or "storm"
    reaches: tuple[Reach, ...] = ()  # those that matter, the most pressing first


class Motion(Struct, frozen=True):
    """What some events did on a `HexBoard`. A counter that has left it is None."""

    units: dict[str, UnitView]
    counters: dict[str, Counter | None]
    trails: tuple[Trail, ...]
    weather: dict[str, str] = {}


Point = tuple[float, float]


class Region(Struct, frozen=True):
    """A space on a diagram. Its tokens are spread around `centre`, under its label."""

    outline: tuple[Point, ...]
    centre: Point
    label: str = ""
    notes: tuple[str, ...] = ()
    marked: bool = False
    name: str = ""  # by which offers speak of it


class Token(Struct, frozen=True):
    region: int  # an index into the panel's regions
    text: str
    side: int | None  # 0 is drawn blue and 1 red
    kind: str = "surface"  # or "submarine", "air", "marker"
    ringed: bool = False
    name: str = ""  # by which offers speak of it


class Panel(Struct, frozen=True):
    """A drawing 100 units wide and `height` high, measured from its lower left corner."""

    title: str
    height: float
    regions: tuple[Region, ...]
    tokens: tuple[Token, ...] = ()
    links: tuple[tuple[int, int], ...] = ()  # lines between regions
    labels: tuple[tuple[Point, str], ...] = ()
    key: tuple[str, ...] = ()  # lines of text below it


class Diagram(Struct, frozen=True):
    """A board that has no hexes: panels, one above another."""

    title: str
    panels: tuple[Panel, ...]


Board = HexBoard | Diagram
