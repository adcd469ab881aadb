"""The events of a helicopter's sortie."""

from pbem.core.events import Play
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.state import State


class Launched(Play, frozen=True):
    topic = "helicopter.launched/1"
    name: str
    load: tuple[str, ...]
    in_cup: bool

    def apply(self, state: State) -> None:
        state.change_turn(launched=(*state.turn.launched, self.name))
        state.change(self.name, cell=FORCE, load=self.load, in_cup=self.in_cup)


class Flew(Play, frozen=True):
    """A helicopter moves, or lands (to no cell)."""

    topic = "helicopter.flew/1"
    name: str
    cell: str

    def apply(self, state: State) -> None:
        state.change(self.name, cell=self.cell)
        if not self.cell:
            state.change(self.name, load=(), in_cup=False)
            state.forget(self.name)


class BuoyLaid(Play, frozen=True):
    topic = "buoy.laid/1"
    cell: str
    deep: bool

    def apply(self, state: State) -> None:
        state.buoys.append((self.cell, self.deep))
