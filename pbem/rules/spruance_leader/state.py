"""The position, and what can be read off it."""

from typing import Any, Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from pbem.core import step
from pbem.core.events import GameCreated
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.components.box import Box, Option, box_of
from pbem.rules.spruance_leader.units import (
    Commander,
    Enemy,
    Helicopter,
    Ship,
    Squadron,
    Status,
)

Phase = Literal["fast", "enemy", "slow"]
Stage = Literal[
    Phase, "opening", "mission", "target", "assembly", "outfit", "sailing", "transit", "area",
    "closing", "objective", "debriefing", "",
]  # fmt: skip
RANDOM_SHIPS_SO = 8  # 10.1


class Turn(Struct, frozen=True):
    """What has been spent in this battle turn."""

    step: Phase = "fast"
    acted: tuple[str, ...] = ()
    commands: int = 0
    grants: tuple[str, ...] = ()
    flying: tuple[str, ...] = ()  # a helicopter's name, once for each action
    launched: tuple[str, ...] = ()
    overwatched: tuple[str, ...] = ()
    begun: bool = False
    moved: bool = False
    closed: bool = False  # by a Slow redeployment
    bloodied: bool = False  # one of the player's ships has been damaged
    last: str = ""  # the enemy last looked for or fired at


class Fight(Struct, frozen=True):
    encounter: int  # the card's number, or 0 at the target
    cc: int
    counter: int = 0  # the Battle Turn counter
    played: int = 0
    turned: bool = False
    commanded: bool = False


class Entry(Struct, frozen=True):
    """4.1.11 One mission's column of the Player Log."""

    opening: int
    target: int = 0
    units: tuple[str, ...] = ()
    spent: int = 0
    left: int = 0
    result: str = ""
    vp: int = 0


class State(Struct):
    box: Box
    options: tuple[Option, ...]
    so: int
    deck: set[int]  # of targets
    stage: Stage = "opening"
    mission: int = 0
    log: list[Entry] = []
    tracks: dict[str, int] = {}  # spaces moved
    ships: dict[str, Ship] = {}
    helicopters: dict[str, Helicopter] = {}
    commanders: dict[str, Commander] = {}
    slots: list[int] = []  # starting levels taken
    fresh: set[str] = set()  # just acquired, so a promotion can be bought
    limits: set[str] = set()  # what may be done once in this set-up, and has been
    commander: str = ""
    flagship: str = ""
    drawn: list[int] = []
    kept: dict[int, int] = {}  # face-up targets, with a land target's hits
    target: int = 0
    loaded: dict[tuple[str, str], int] = {}  # by unit and weapon
    fired: dict[tuple[str, str], int] = {}
    bought: dict[str, int] = {}  # in this purchase, by weapon
    credit: dict[str, int] = {}  # free SO used, by commander or ship
    area: str = ""
    forces: list[str] = []  # the area of each enemy task force
    fought: bool = False  # since the last chance to resupply
    outcome: str = ""  # of this mission, once it is known
    used: set[tuple[str, str]] = set()  # cards out of their deck until it is shuffled
    under: list[int] = []  # encounter cards put under the deck, the first on top
    fight: Fight | None = None
    turn: Turn = Turn()
    suspended: Turn | None = None  # the surface turn, during an air raid
    conditions: dict[str, int] = {}
    sensor: str = ""
    event: str = ""  # the card whose top half is in force
    enemies: dict[str, Enemy] = {}
    squadrons: dict[str, Squadron] = {}
    contacts: dict[tuple[str, str], int] = {}  # levels, by enemy and own unit
    buoys: list[tuple[str, bool]] = []  # cell, and whether set deep
    neutrals: list[str] = []
    unrescued: list[str] = []
    verdict: str = ""
    adjustments: int = 0  # made by hand

    def unit(self, name: str) -> Ship | Helicopter | Commander:
        return self.ships.get(name) or self.helicopters.get(name) or self.commanders[name]

    def ranked(self, name: str) -> Ship | Commander:
        """A unit that has a level and XP."""
        return self.ships.get(name) or self.commanders[name]

    def hostile(self, name: str) -> Enemy | Squadron:
        return self.enemies.get(name) or self.squadrons[name]

    def host(self, unit: str) -> str:
        """A helicopter's ship. Any other unit stands for itself."""
        return self.helicopters[unit].host if unit in self.helicopters else unit

    def change(self, name: str, **fields: Any) -> None:
        groups: Any = (self.ships, self.helicopters, self.commanders, self.enemies, self.squadrons)
        group = next(group for group in groups if name in group)
        group[name] = replace(group[name], **fields)

    def forget(self, name: str) -> None:
        """Drop the contacts that this unit holds, or that are held on it."""
        self.contacts = {pair: level for pair, level in self.contacts.items() if name not in pair}

    def change_turn(self, **fields: Any) -> None:
        self.turn = replace(self.turn, **fields)

    def change_entry(self, **fields: Any) -> None:
        self.log[-1] = replace(self.log[-1], **fields)

    def change_fight(self, **fields: Any) -> None:
        if self.fight:
            self.fight = replace(self.fight, **fields)

    def group(self) -> list[Ship]:
        """The warships that the player has."""
        return [ship for ship in self.ships.values() if not ship.gone and not ship.support]

    def fit(self) -> list[Ship]:
        return [ship for ship in self.group() if self.status(ship.name) != "Unfit"]

    def officers(self) -> list[str]:
        return [name for name, commander in self.commanders.items() if not commander.gone]

    def fit_officers(self, more: int = 0) -> list[str]:
        """The commanders who could sail, as they are or with `more` stress."""
        return [name for name in self.officers() if self.status(name, more) != "Unfit"]

    def afloat(self) -> list[Ship]:
        """Every ship at sea, by position."""
        at_sea = [ship for ship in self.ships.values() if ship.position and not ship.gone]
        return sorted(at_sea, key=lambda ship: ship.position)

    def warships(self) -> list[Ship]:
        return [ship for ship in self.afloat() if not ship.support]

    def fighting(self) -> list[Ship]:
        """The warships of the Screening and Main Forces."""
        return [ship for ship in self.warships() if ship.force != "protected"]

    def escorting(self, kind: str) -> list[Ship]:
        return [ship for ship in self.afloat() if ship.support == kind]

    def embarked(self) -> list[Helicopter]:
        return [h for h in self.helicopters.values() if not h.gone and self.ships[h.host].position]

    def task_force(self) -> list[str]:
        """The warships and helicopters at sea."""
        return [ship.name for ship in self.warships()] + [h.name for h in self.embarked()]

    def everyone(self) -> list[Ship | Helicopter | Commander]:
        others = map(self.unit, (*self.helicopters, *self.commanders))
        return [*self.group(), *(unit for unit in others if not unit.gone)]

    def present(self, kind: str = "") -> list[Enemy]:
        """Enemies on the display: submarines, then ships, each by number."""
        here = [e for e in self.enemies.values() if not e.gone and kind in ("", e.kind)]
        return sorted(here, key=lambda enemy: enemy.kind == c.SHIP)

    def next_name(self, kind: str) -> str:
        """The name that the next enemy ship or submarine gets."""
        return f"{kind} {sum(enemy.kind == kind for enemy in self.enemies.values()) + 1}"

    def card(self, enemy: Enemy) -> c.EnemyCard:
        return self.box.enemies[enemy.card]

    def range(self, enemy: Enemy | Squadron) -> int:
        return self.box.display.range(enemy.cell)

    def label(self, name: str) -> str:
        """An enemy's number, with its name once that is known."""
        enemy = self.enemies.get(name) or self.squadrons.get(name)
        if enemy is None:
            return name
        unknown = isinstance(enemy, Enemy) and self.card(enemy).kind == "unknown"
        return f"{name} ({'unknown' if unknown else enemy.card})"

    def is_called(self, enemy: Enemy, name: str) -> bool:
        """An enemy answers to its number, and once known to its name, or else to its class."""
        card = self.card(enemy)
        if name == enemy.name or card.kind == "unknown":
            return name == enemy.name
        named = any(other.card == name for other in self.enemies.values())
        return name == card.name or (name == card.row["class"] and not named)

    def level(self, ship: str) -> c.ShipLevel:
        return self.box.ship_levels[ship, self.ships[ship].level]

    def leader(self, name: str = "") -> c.CommanderLevel:
        commander = self.commanders[name or self.commander]
        return self.box.commanders[commander.name, commander.level]

    def commands(self, name: str) -> tuple[int, int]:
        """A commander's Fast and Slow actions in a turn."""
        card = self.leader(name)
        counts = {"Okay": (card.fast, card.slow), "Shaken": (card.shaken_fast, card.shaken_slow)}
        return counts.get(self.status(name), (0, 0))

    def commands_left(self) -> int:
        """A Fast action that was not used can be used later in the turn."""
        if not self.flagship or self.commander not in self.fit_officers():
            return 0
        fast, slow = self.commands(self.commander)
        if "command" in self.box.ships[self.flagship].traits:
            slow += 1
        return max(0, (fast if self.turn.step == "fast" else fast + slow) - self.turn.commands)

    def crew(self, name: str) -> c.Crew:
        if name in self.ships:
            return self.level(name)
        return self.box.helicopters[name] if name in self.helicopters else self.leader(name)

    def status(self, name: str, more: int = 0) -> Status:
        """2.2.1: a crew's status as it is, or as it would be with `more` stress."""
        if name in self.ships and self.ships[name].support:
            return "Okay"
        stress, crew = self.unit(name).stress + more, self.crew(name)
        return "Okay" if stress <= crew.okay else "Shaken" if stress <= crew.shaken else "Unfit"

    def cool(self, name: str) -> int:
        return self.crew(name).cool + self.skill(name, "+1 Cool")

    def promotion_cost(self, name: str) -> int:
        """The XP that the next level takes, or 0 at the highest."""
        if self.ranked(name).level == len(c.LEVELS) - 1:
            return 0
        card = self.level(name) if name in self.ships else self.leader(name)
        return max(1, card.xp - self.skill(name, "Training"))

    def skill(self, name: str, skill: str, invoked: bool = True) -> int:
        """2.2.4: the value of a skill, if this ship has it to use. Expending must be asked for."""
        ship = self.ships.get(name)
        if ship is None or ship.skill != skill:
            return 0
        card = self.box.skills[skill]
        return 0 if card.expend and (ship.expended or not invoked) else card.value or 1

    def special(self, action: str) -> int:
        """The size of a specialised action, if the commander has it and is fit."""
        fit = self.commander and self.status(self.commander) != "Unfit"
        return self.leader().special.get(action, 0) if fit else 0

    def defense(self, name: str, value: str) -> int:
        """A unit's "nm", "td" or "md". The Protected Force adds 1 (4.1.6)."""
        if name in self.helicopters:
            return int(getattr(self.box.helicopters[name], value))
        ship = self.ships[name]
        card = self.box.support[ship.support] if ship.support else self.level(name)
        shaken = self.status(name) != "Okay" and card.row.get(f"shaken_{value}")
        return int(shaken or getattr(card, value)) + (1 if ship.force == "protected" else 0)

    def hull(self, ship: Ship) -> int:
        return (self.box.support[ship.support] if ship.support else self.box.ships[ship.name]).hull

    def suffers(self, name: str, effect: c.Damage) -> int:
        damage = self.ships[name].damage if name in self.ships else ()
        return sum(harm.effects.count(effect) for harm in damage)

    def rounds(self, unit: str, weapon: str) -> int:
        return self.loaded.get((unit, weapon), 0) - self.fired.get((unit, weapon), 0)

    def magazine(self, unit: str) -> dict[str, int]:
        """The rounds left of each weapon that it has."""
        return {weapon: n for weapon in self.box.ordnance if (n := self.rounds(unit, weapon))}

    def hits_needed(self, target: int) -> int:
        """The hits that a land target still needs, after earlier missions."""
        return self.box.targets[target].hits - self.kept.get(target, 0)

    def effect(self, name: c.Effect) -> int:
        """The sum of the campaign's notes, any Improvements, and the encounter's cards."""
        improvements = (self.box.targets[number].improvement_effects for number in self.kept)
        sources = self.box.campaign.rules, self.conditions, *improvements
        return sum(effects.get(name, 0) for effects in sources)

    def track(self, name: str) -> int:
        """2.1.3: a marker stops at its track's last value."""
        values: c.Numbers = getattr(self.box.campaign, name)
        return values[min(self.tracks.get(name, 0), len(values) - 1)]

    @property
    def counter(self) -> int:
        """The Battle Turn counter, or 0 outside a battle."""
        return self.fight.counter if self.fight else 0

    @property
    def vp(self) -> int:
        return sum(entry.vp for entry in self.log)

    @property
    def sensor_card(self) -> c.SensorCard | None:
        return self.box.sensors.get(self.sensor)

    @property
    def decided(self) -> bool:
        """One side has nothing left to fight with."""
        return not self.present() or not self.warships()

    def needed(self, enemy: Enemy) -> bool:
        """Whether the mission fails if this enemy survives (6.2.9)."""
        if not self.fight or self.fight.encounter:
            return self.card(enemy).critical
        target = self.box.targets[self.target]
        sunk = (x for x in self.enemies.values() if x.gone == "sunk" and self._counts(x))
        return self._counts(enemy) and not 0 < target.count <= len(list(sunk))

    def _counts(self, enemy: Enemy) -> bool:
        """Whether the target's Success Criteria are about this enemy."""
        target, card = self.box.targets[self.target], self.card(enemy)
        if target.sink and not card.is_among(target.sink):
            return False
        if target.success == "critical":
            return card.critical
        return target.success in ("all", f"{enemy.kind}s")

    def must_stay(self, enemy: Enemy) -> bool:
        """Whether the mission fails if this enemy is pushed off the display (6.2.2)."""
        spare = self.box.targets[self.target].count
        return self.card(enemy).critical or (self.needed(enemy) and not spare)

    def survivors(self) -> list[Enemy]:
        """The enemies that the mission needs sunk, and that are not."""
        return [x for x in self.enemies.values() if x.gone in ("", "escaped") and self.needed(x)]


Step = step.Step[State]


def start(created: GameCreated) -> State:
    box = box_of(tuple(created.components.items()), created.scenario_text)
    options = cast(tuple[Option, ...], created.options)
    so = box.length.start_so + (RANDOM_SHIPS_SO if "random-ships" in options else 0)
    return State(box, options, so, set(box.sites))
