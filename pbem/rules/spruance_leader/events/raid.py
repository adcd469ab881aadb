"""The events of an air raid."""

from pbem.core.events import Play
from pbem.rules.spruance_leader.events.battle import stand_down
from pbem.rules.spruance_leader.state import State, Turn
from pbem.rules.spruance_leader.units import Squadron


class RaidBegan(Play, frozen=True):
    topic = "raid.began/1"
    aircraft: str
    count: int
    cell: str

    def apply(self, state: State) -> None:
        names = [f"air {n + 1}" for n in range(self.count)]
        state.squadrons = {name: Squadron(name, self.aircraft, self.cell) for name in names}
        state.suspended = state.turn


class RaidCancelled(Play, frozen=True):
    topic = "raid.cancelled/1"
    aircraft: str

    def apply(self, state: State) -> None:
        if not state.fight:
            state.sensor = ""


class RaidAdvanced(Play, frozen=True):
    topic = "raid.advanced/1"
    cell: str
    range: int

    def apply(self, state: State) -> None:
        for name in state.squadrons:
            state.change(name, cell=self.cell)
        state.turn = Turn(bloodied=bool(state.fight) and state.turn.bloodied)


class SquadronAttacked(Play, frozen=True):
    topic = "squadron.attacked/1"
    name: str

    def apply(self, state: State) -> None:
        state.change(self.name, attacked=True)


class SquadronReduced(Play, frozen=True):
    topic = "squadron.reduced/1"
    name: str
    strength: int
    home: bool = False  # it returns to base

    def apply(self, state: State) -> None:
        state.change(self.name, strength=self.strength)
        if self.home or not self.strength:
            del state.squadrons[self.name]


class RaidEnded(Play, frozen=True):
    topic = "raid.ended/1"

    def apply(self, state: State) -> None:
        bloodied = state.turn.bloodied
        state.turn, state.suspended, state.squadrons = state.suspended or Turn(), None, {}
        state.change_turn(bloodied=bloodied or state.turn.bloodied)
        if not state.fight:
            stand_down(state)
