"""The events of damage to the task force, and of what follows a loss."""

from msgspec.structs import replace

from pbem.core.events import Play
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import Commander, Harm


class Damaged(Play, frozen=True):
    topic = "ship.damaged/1"
    ship: str
    by: str
    hull: int  # in all
    of: int
    harm: Harm | None = None

    def apply(self, state: State) -> None:
        kept = (self.harm,) if self.harm else ()
        state.change(self.ship, hull=self.hull, damage=state.ships[self.ship].damage + kept)
        state.change_turn(bloodied=True)
        if self.by in state.enemies:
            state.change(self.by, drew_blood=True)


class Mended(Play, frozen=True):
    topic = "ship.mended/1"
    ship: str
    harm: Harm

    def apply(self, state: State) -> None:
        damage = list(state.ships[self.ship].damage)
        damage.remove(self.harm)
        state.change(self.ship, damage=tuple(damage))


class ActionLost(Mended, frozen=True):
    topic = "action.lost/1"

    def apply(self, state: State) -> None:
        super().apply(state)
        state.change_turn(acted=(*state.turn.acted, self.ship))


class Lost(Play, frozen=True):
    topic = "unit.lost/1"
    name: str
    how: str

    def apply(self, state: State) -> None:
        state.change(self.name, gone=self.how)
        state.forget(self.name)
        if self.name in state.ships:
            state.change(self.name, position=0, damage=())
            if self.how == "sunk" and (state.fight or state.suspended):
                state.unrescued.append(self.name)


class Succeeded(Play, frozen=True):
    topic = "commander.succeeded/1"
    commander: str

    def apply(self, state: State) -> None:
        state.commanders[self.commander] = Commander(self.commander)
        state.commander = self.commander
        state.change_turn(commands=0)
        state.suspended = state.suspended and replace(state.suspended, commands=0)
        state.change_fight(commanded=False)


class FlagShifted(Play, frozen=True):
    topic = "flag.shifted/1"
    flagship: str

    def apply(self, state: State) -> None:
        state.flagship = self.flagship


class CrewSettled(Play, frozen=True):
    topic = "crew.settled/1"
    of: str
    by: str = ""

    def apply(self, state: State) -> None:
        state.unrescued.remove(self.of)
