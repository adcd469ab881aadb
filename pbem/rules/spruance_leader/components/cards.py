"""13 The components: one record for each row of a table."""

from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec import Struct

from pbem.core.components import Row, dashed, source_of

LEVELS = ("Newbie", "Green", "Average", "Skilled", "Veteran", "Warrior")
RATINGS = ("Dismal", "Poor", "Adequate", "Good", "Great")
FOCUSES = {"asw": "sub", "asuw": "ship", "aaw": "air"}  # 10.3, with what each is good against
SHIP, SUB, AIR = "ship", "sub", "air"
GUN, NIXIE, SONOBUOY, TLAM = "gun", "Nixie", "Sonobuoy", "TLAM"
MISSILE, TORPEDO = "missile", "torpedo"
AMMUNITION, SWEEPER, CONVOY = "Ammunition", "Mine Countermeasures", "Convoy"

OBJECTIVES = ("land", "convoy", "arrive", "mines", "text")  # the criteria that need no sinking

Damage = Literal["lose-action", "disabled", "radar", "sonar", "weapons", "degraded"]
Condition = Literal[
    "detection", "sub-detection", "attack", "enemy-detection", "enemy-attack", "air-attack", "cc",
    "squadrons",
]  # fmt: skip
Effect = Literal[Condition, "turns", "ships", "subs"]  # those that last for an encounter
Numbers = tuple[int, ...]  # written 4/6/9
Names = tuple[str, ...]
Effects = dict[str, int]  # written "sub-detection+2 cc-1"


def met(ladder: Numbers, total: int) -> int:
    """The detection level or the hits that a modified roll gives (4.1.9.1, 6.2.2)."""
    return sum(total >= number for number in ladder)


def slashed(numbers: Numbers) -> str:
    return "/".join(map(str, numbers))


class Card(Struct, frozen=True):
    row: Row

    @property
    def text(self) -> str:
        """What the card says in words, for the player to apply."""
        return self.row.get("text", "")

    def ladder(self, column: str) -> Numbers:
        """The numbers that a roll must meet, where the column may hold one or several."""
        value: Numbers | int = getattr(self, column)
        return value if isinstance(value, tuple) else (value,)

    def source(self, column: str) -> str:
        return source_of(self.row, column)


class ShipCard(Card, frozen=True):
    name: str
    number: str
    year: int
    theatre: str
    type: str
    cost: int
    hull: int
    radar: Numbers
    radar_reach: int
    passive: Numbers
    passive_reach: int
    active: Numbers
    active_reach: int
    weapons: Names
    vls: Names
    gun: Numbers
    gun_reach: int
    helicopters: Names
    traits: Names

    def serves_in(self, theatre: str) -> bool:
        return self.theatre in (theatre, "Both")


class Crew(Card, frozen=True):
    """`okay` and `shaken` are the highest stress of each band."""

    name: str
    cool: int
    okay: int
    shaken: int


class Fighting(Crew, frozen=True):
    ship: int
    sub: int
    shaken_ship: int
    shaken_sub: int
    nm: int
    md: int


class ShipLevel(Fighting, frozen=True):
    level: str
    xp: int
    td: int
    repair: int
    air: int
    shaken_air: int


class HelicopterCard(Fighting, frozen=True):
    type: str
    year: int
    cost: int
    load: int
    weapons: Names
    mad: Numbers
    dip: Numbers
    buoys: bool
    radar: Numbers
    radar_reach: int


class CommanderLevel(Crew, frozen=True):
    level: str
    focus: str
    xp: int
    fast: int
    slow: int
    shaken_fast: int
    shaken_slow: int
    general: Names
    special: Effects


class Skill(Card, frozen=True):
    name: str
    cost: int
    expend: bool
    value: int
    about: str  # what pbem does with it


class Ordnance(Card, frozen=True):
    name: str
    alias: str
    against: str
    defense: str
    attack: Numbers
    min_range: int
    max_range: int
    search: int
    cost: Fraction


class Support(Card, frozen=True):
    name: str
    cost: int
    hull: int
    nm: int
    td: int
    md: int


class EnemyCard(Card, frozen=True):
    name: str
    type: str
    kind: str  # "ship", "sub" or "unknown"
    nation: str
    year: int
    special: bool
    critical: bool
    placement: int
    movement: int
    cc: int
    contacts: int
    detect: Numbers
    detect_reach: int
    active: Numbers
    active_reach: int
    nm: int
    td: int
    md: int
    damage: int
    damaged_detection: int
    damaged_attack: int
    missile: Numbers
    missile_range: Numbers
    salvo: int
    salvo_on: int  # this roll fires one more
    torpedo: Numbers
    torpedo_range: Numbers
    missile_2: Numbers  # other numbers, for other ranges
    missile_2_range: Numbers
    torpedo_2: Numbers
    torpedo_2_range: Numbers
    gun: Numbers
    gun_range: Numbers
    aircraft: str
    squadrons: int
    launch: int
    nothing: int  # an unknown is nothing up to this roll, then a neutral up to the next
    neutral: int

    def answers_to(self, word: str) -> bool:
        """A target card names a class, or one card with dashes for the spaces in its name."""
        names = (self.row["class"], dashed(self.name))
        return word.casefold() in map(str.casefold, names)

    def is_among(self, words: Names) -> bool:
        """Success Criteria may also name a type, such as SSBN."""
        return any(self.answers_to(word) or word.upper() == self.type for word in words)


class Aircraft(Card, frozen=True):
    name: str
    strength: int
    year: int
    md: int
    reach: int
    initiate: int
    attack: Numbers
    dice: int
    reduction: int
    rtb: int


class Target(Card, frozen=True):
    number: int
    name: str
    success: str  # sink the "ships", "subs", "all" or "critical", or one of OBJECTIVES
    units: Names
    specials: Names
    unknown: int
    hits: int
    convoy: int
    deliver: int
    cc: int
    vp: int
    task_force: int
    activity: int
    war: int
    improvement: int
    penalty: int
    bandit: str
    bandits: int
    sink: Names  # if any: only units of these classes or types count
    count: int  # if not 0: so many of them are enough
    conditions: Effects
    improvement_effects: Effects
    penalty_effects: Effects

    @property
    def improves(self) -> bool:
        return bool(self.improvement or self.improvement_effects)

    @property
    def defended(self) -> bool:
        return any((self.units, self.specials, self.unknown, self.conditions, self.bandit))


class Encounter(Card, frozen=True):
    number: int
    name: str
    intel: str
    low: int
    high: int
    high_ships: int
    low_ships: int
    high_subs: int
    low_subs: int
    high_special: int
    low_special: int
    special: Names  # those of these classes that the enemy's navy has, in turn
    cc: int
    sink_ships: int
    sink_subs: int
    reward: int
    reward_effects: Effects
    conditions: Effects

    @property
    def objective(self) -> str:
        counts = (self.sink_ships, SHIP), (self.sink_subs, SUB)
        aims = [f"{n} {kind}{'s' if n > 1 else ''}" for n, kind in counts if n]
        rewards = [f"{self.reward} SO", *(f"{k} {n:+d}" for k, n in self.reward_effects.items())]
        aim = f"sink {' and '.join(aims)}" if aims else "survive"
        pays = aims or self.reward or self.reward_effects
        return f"{aim} for {', '.join(rewards)}" if pays else "no objective"


class EventCard(Card, frozen=True):
    name: str
    effects: Effects
    closing: str
    closing_effects: Effects
    closing_text: str


def face_for(weapon: str) -> str:
    """6.2.4.5: a gun uses a damage counter's torpedo side."""
    return MISSILE if weapon == MISSILE else TORPEDO


class DamageFace(NamedTuple):
    stress: int
    hull: int
    effect: str
    repairable: bool

    def __str__(self) -> str:
        hits = (f"{n} {what}" for n, what in ((self.stress, "stress"), (self.hull, "hull")) if n)
        return ", ".join(filter(None, (*hits, self.effect))) or "no effect"


class DamageCounter(Card, frozen=True):
    name: str
    count: int
    missile_stress: int
    missile_hull: int
    missile_effect: str
    missile_repairable: bool
    torpedo_stress: int
    torpedo_hull: int
    torpedo_effect: str
    torpedo_repairable: bool

    def face(self, side: str) -> DamageFace:
        """Its missile or its torpedo side."""
        return DamageFace(*(getattr(self, f"{side}_{part}") for part in DamageFace._fields))


class SensorCard(Card, frozen=True):
    name: str
    ship: int
    above: Numbers  # by range, from 1
    towed: Numbers
    layer: int
    deep: int
    ssn: int
    ssbn: int
    ssk: int
    rise: Numbers
    no_aircraft: bool


class Marker(Card, frozen=True):
    name: str
    nm: int
    detection: int
    attack: int


class Campaign(Card, frozen=True):
    campaign: str
    title: str
    year: int
    theatre: str
    enemy: str
    slots: Numbers  # how many units may start at each level
    extra: str
    task_force: Numbers
    activity: Numbers
    war: Numbers
    rules: Effects  # its notes, which override the rulebook


class Length(Card, frozen=True):
    campaign: str
    length: str
    missions: int
    start_so: int
    mission_so: int
    ratings: Numbers


class Area(Card, frozen=True):
    campaign: str
    area: str
    x: int
    y: int
    neighbours: Names
    start: bool
    targets: Names
    red: Names
    rolls: Names
    aircraft: str
    one: int  # the rolls that bring one squadron, two squadrons, and a mine
    two: int
    mines: int
