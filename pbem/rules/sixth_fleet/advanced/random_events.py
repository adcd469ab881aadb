"""16.0 Random Events: weather, command-control and satellites."""

from pbem.core.errors import NoGround
from pbem.core.offers import Offer
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.rules.fleet.air.missions import quarry_of
from pbem.rules.fleet.dice import look_up
from pbem.rules.fleet.names import Place
from pbem.rules.fleet.questions import line_offers, needing
from pbem.rules.fleet.readers import Search
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.advanced.events import (
    CommandLost,
    WeatherSet,
)
from pbem.rules.sixth_fleet.air.reconnaissance import Reconnoitre
from pbem.rules.sixth_fleet.detection import detect, lose_in_storm
from pbem.rules.sixth_fleet.state import State

OPTIONS = ("weather", "command-control", "satellites")


def _happening(
    step: Step[State], column: str, what: str, rule: str, calm: str
) -> tuple[str, tuple[str, ...]]:
    """The result and, from a second roll, the zones that it strikes."""
    chart = step.state.theatre.charts["random_events"]
    if (result := look_up(step, chart, column, what, rule, calm)) == calm:
        return result, ()
    return result, tuple(look_up(step, chart, f"{column}_zones", f"{what} zones", rule, "").split())


class Satellites(Batch[State, str]):
    """Targets are ranked, so that the order can be sent before the roll."""

    count: int
    ahead: bool = False  # the die is yet to be rolled, so that the choice is in sight

    kind = "satellite"
    rule = "16.3"
    verbs = ("satellite",)
    automatic = "satellites mark the largest and nearest unseen stacks, then submarines"
    policies = Reconnoitre.policies

    policy = Reconnoitre.policy
    lacks = needing("satellites")

    @property
    def search(self) -> Reconnoitre:
        return Reconnoitre(self.state, self.side)

    def prompt(self) -> str:
        most = "as many as the die gives of the" if self.ahead else f"up to {self.count}"
        return (
            f"Satellites mark {most} unseen stacks or submarines that you list, in clear weather."
        )

    def idle(self) -> bool:
        return not (self.default() or (self.ahead and self.search.ranked()))

    def default(self) -> tuple[str, ...]:
        return self._mark(self.search.ranked(), ())

    def offers(self) -> list[Offer]:
        clear = (unit for unit in self.search.ranked() if not self.state.sky(unit.hex))
        visible = dict.fromkeys(quarry_of(self.state, unit)[0].id for unit in clear)
        return line_offers(
            self, visible, lambda id: {"target": id, "hex": self.state.units[id].hex}
        )

    def _mark(self, ranked: list[Unit], earlier: tuple[str, ...]) -> tuple[str, ...]:
        marked = self.state.living(earlier)
        for unit in ranked:
            if len(marked) >= self.count:
                break
            seen = unit.detected or any(u in marked for u in quarry_of(self.state, unit))
            if not seen and not self.state.sky(unit.hex):
                marked.append(unit)
        return tuple(unit.id for unit in marked[len(earlier) :])

    def add(self, order: Search, earlier: tuple[str, ...]) -> tuple[str, ...]:
        named = self.search.named(order.targets)
        if not order.others and all(self.state.sky(unit.hex) for unit in named):
            raise NoGround("that names no enemy vessel in clear weather", self.rule)
        return self._mark([*named, *(self.search.ranked() if order.others else ())], earlier)

    def line(self, item: str) -> str:
        return f"satellite {item}"

    def follow(self, policy: tuple[Place, ...]) -> tuple[str, ...]:
        return self._mark(self.search.preferred(policy), ())


def random_events_phase(step: Step[State]) -> None:
    state = step.state
    if state.uses("weather"):
        step.record(WeatherSet(*_happening(step, "weather", "weather", "16.1", "clear")))
        lose_in_storm(step, state.living(state.units))
    if state.uses("command-control"):
        step.record(CommandLost(*_happening(step, "command", "command-control", "16.2", "none")))
    for side in state.sides if state.uses("satellites") else ():
        ahead = step.rehearser == side and not step.tail
        count = look_up(
            step,
            state.theatre.charts["random_events"],
            f"{side}_satellites",
            "satellites",
            "16.3",
            "0",
            side,
        )
        marked = step.ask(Satellites(state, side, int(count), ahead))
        detect(step, state.living(marked), "by satellite", "16.3")
