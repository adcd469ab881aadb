"""The events of an encounter."""

from collections import Counter

from pbem.core.events import Play
from pbem.rules.spruance_leader.state import Fight, Phase, State, Turn
from pbem.rules.spruance_leader.units import Enemy


def stand_down(state: State) -> None:
    for ship in state.afloat():
        state.change(ship.name, position=ship.station, ping="", rescuing=False, expended=False)
    state.fight, state.turn, state.sensor, state.event = None, Turn(), "", ""
    for left in (state.enemies, state.contacts, state.conditions):
        left.clear()
    state.buoys, state.neutrals, state.unrescued = [], [], []


class FightBegan(Play, frozen=True):
    topic = "fight.began/1"
    title: str
    encounter: int
    cc: int
    conditions: dict[str, int] = {}

    def apply(self, state: State) -> None:
        state.fight, state.conditions = Fight(self.encounter, self.cc), dict(self.conditions)
        for ship in state.afloat():
            state.change(ship.name, foremost=ship.position)


class EnemyDrawn(Play, frozen=True):
    """A new enemy, or the card that replaces an unknown submarine's counter."""

    topic = "enemy.drawn/1"
    name: str
    card: str
    deck: str
    type: str
    critical: bool

    def apply(self, state: State) -> None:
        state.enemies.setdefault(self.name, Enemy(self.name, self.card))
        state.change(self.name, card=self.card)
        state.used.add((self.deck, self.card))


class SensorDrawn(Play, frozen=True):
    topic = "sensor.drawn/1"
    card: str
    no_aircraft: bool

    def apply(self, state: State) -> None:
        state.sensor = self.card


class EnemyMoved(Play, frozen=True):
    topic = "enemy.moved/1"
    name: str
    cell: str
    ping: bool = False
    snorkel: bool = False
    deep: bool = False

    def apply(self, state: State) -> None:
        state.change(
            self.name, cell=self.cell, ping=self.ping, snorkel=self.snorkel, deep=self.deep
        )


class EventDrawn(Play, frozen=True):
    topic = "event.drawn/1"
    card: str
    title: str
    effects: dict[str, int]
    opening: bool

    def apply(self, state: State) -> None:
        state.used.add(("event", self.card))
        state.event = self.card if self.opening else ""
        for name, value in self.effects.items() if self.opening else ():
            state.conditions[name] = state.conditions.get(name, 0) + value


class CounterSet(Play, frozen=True):
    """The Battle Turn counter is set or lowered, and every action is fresh (6.2.7)."""

    topic = "counter.set/1"
    counter: int

    def apply(self, state: State) -> None:
        assert state.fight
        played = state.fight.played + 1 if state.counter else 0
        state.change_fight(counter=self.counter, played=played)
        state.turn = Turn()


class PhaseOpened(Play, frozen=True):
    topic = "battle.step/1"
    step: Phase
    counter: int  # 0 in an air raid

    def apply(self, state: State) -> None:
        state.change_turn(step=self.step, last="")
        for ship in state.afloat() if self.counter else ():
            if ship.ping == self.step:
                state.change(ship.name, ping="")


class Acted(Play, frozen=True):
    """What an order spends of the ships', the commander's and the helicopters' actions."""

    topic = "actions.spent/1"
    line: str
    ships: tuple[str, ...] = ()
    commands: int = 0
    grants: tuple[str, ...] = ()
    flying: tuple[str, ...] = ()
    target: str = ""

    def apply(self, state: State) -> None:
        turn = state.turn
        state.change_turn(
            acted=turn.acted + self.ships,
            commands=turn.commands + self.commands,
            grants=turn.grants + self.grants,
            flying=turn.flying + self.flying,
            last=self.target or turn.last,
            begun=True,
        )
        if self.commands:
            state.change_fight(commanded=True)


class SkillExpended(Play, frozen=True):
    topic = "skill.expended/1"
    ship: str
    skill: str

    def apply(self, state: State) -> None:
        state.change(self.ship, expended=True)


class Watched(Play, frozen=True):
    topic = "overwatch.used/1"
    ship: str
    line: str

    def apply(self, state: State) -> None:
        state.change_turn(overwatched=(*state.turn.overwatched, self.ship))


class Pinged(Play, frozen=True):
    topic = "ship.pinged/1"
    ship: str

    def apply(self, state: State) -> None:
        state.change(self.ship, ping=state.turn.step)


class Detected(Play, frozen=True):
    topic = "enemy.detected/1"
    name: str
    level: int

    def apply(self, state: State) -> None:
        state.change(self.name, level=self.level)


class Expended(Play, frozen=True):
    topic = "ordnance.expended/1"
    unit: str
    weapon: str
    count: int

    def apply(self, state: State) -> None:
        key = self.unit, self.weapon
        state.fired[key] = state.fired.get(key, 0) + self.count
        if helicopter := state.helicopters.get(self.unit):
            left = Counter(helicopter.load) - Counter({self.weapon: self.count})
            state.change(self.unit, load=tuple(left.elements()))


class EnemyHit(Play, frozen=True):
    topic = "enemy.hit/1"
    name: str
    hits: int  # in all
    of: int

    def apply(self, state: State) -> None:
        state.change(self.name, hits=self.hits)


class EnemyGone(Play, frozen=True):
    topic = "enemy.gone/1"
    name: str
    label: str
    how: str
    costly: bool = False  # the mission fails because it got away

    def apply(self, state: State) -> None:
        if self.how == "neutral":
            state.neutrals.append(state.enemies[self.name].cell)
        state.change(self.name, gone=self.how)
        state.forget(self.name)


class ForceMoved(Play, frozen=True):
    topic = "force.moved/1"
    way: str
    cells: dict[str, str]  # of the enemies and helicopters that stay on the display
    buoys: tuple[tuple[str, bool], ...]
    neutrals: tuple[str, ...]

    def apply(self, state: State) -> None:
        for name, cell in self.cells.items():
            state.change(name, cell=cell)
        state.buoys, state.neutrals = [*self.buoys], [*self.neutrals]
        state.change_turn(moved=True)
        if self.way in ("left", "right"):
            state.change_fight(turned=True)


class TurnClosed(Play, frozen=True):
    topic = "turn.closed/1"

    def apply(self, state: State) -> None:
        state.change_turn(closed=True)


class ContactMade(Play, frozen=True):
    topic = "contact.made/1"
    enemy: str
    unit: str
    level: int

    def apply(self, state: State) -> None:
        state.contacts[self.enemy, self.unit] = self.level


class Faded(Play, frozen=True):
    """Detection levels fall; one that would go below 0 is removed."""

    topic = "detection.faded/1"
    by: int
    both_sides: bool

    def apply(self, state: State) -> None:
        state.contacts = {k: n - self.by for k, n in state.contacts.items() if n >= self.by}
        for enemy in state.present() if self.both_sides else ():
            if enemy.level is not None:
                level = enemy.level - self.by
                state.change(enemy.name, level=level if level >= 0 else None)


class EnemyFired(Play, frozen=True):
    topic = "enemy.fired/1"
    name: str
    label: str
    unit: str
    weapon: str
    rounds: int


class Disengaged(Play, frozen=True):
    topic = "fight.left/1"
    survivors: tuple[str, ...]  # those that the mission needs sunk


class FightOver(Play, frozen=True):
    topic = "fight.over/1"


class FightEnded(Play, frozen=True):
    topic = "fight.ended/1"
    declined: bool = False

    def apply(self, state: State) -> None:
        state.used = {card for card in state.used if card[0] not in ("unknown", "special")}
        state.fought |= not self.declined
        stand_down(state)
