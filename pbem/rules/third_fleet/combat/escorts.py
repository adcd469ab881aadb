"""10.3: the units that defend against torpedoes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pbem.core.errors import Illegal
from pbem.core.hexes import Hex, label
from pbem.core.questions import Batch
from pbem.core.words import Words
from pbem.rules.fleet.names import Name, among, listed, pick, read_names
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import Unit
from pbem.rules.third_fleet.state import COMBAT_SHIPS, State


@dataclass
class Defend(Batch[State, str]):
    hex: Hex

    kind = "defend"
    rule = "10.3"
    verbs = ("defend",)
    automatic = "the best ASW values defend against torpedoes"
    policies = ("first UNITS",)

    @property
    def present(self) -> Sequence[Unit]:
        return self.state.vessels(self.side, self.hex)

    @property
    def most(self) -> int:
        return 3 + (sum(unit.type in COMBAT_SHIPS for unit in self.present) >= 8)

    def armed(self) -> tuple[str, ...]:
        """The best first."""
        able = (u for u in self.present if self.state.can_pay(u.id, u.asw_box) and u.printed("asw"))
        return ids(sorted(able, key=lambda unit: -unit.printed("asw")))

    def prompt(self) -> str:
        units = ", ".join(self.armed())
        return f"Torpedoes in {label(self.hex)}: up to {self.most} of {units} may defend."

    def moot(self) -> bool:
        return not self.armed()

    def default(self) -> tuple[str, ...]:
        return self.follow(())

    def add(self, order: tuple[Name, ...], earlier: tuple[str, ...]) -> tuple[str, ...]:
        free = [id for id in self.armed() if id not in earlier]
        units = ids(pick(self.state, order, among(free, "free to defend that hex", self.rule)))
        if len(earlier + units) > self.most:
            raise Illegal(f"at most {self.most} units defend", self.rule, "name fewer")
        return units

    def line(self, item: str) -> str:
        return f"defend {item}"

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[Name, ...]:
        words.one_of("a way to choose", ["first"])
        return read_names(words, state, side)

    def follow(self, policy: Iterable[Name]) -> tuple[str, ...]:
        first = listed(self.state, policy)
        return tuple(sorted(self.armed(), key=lambda id: id not in first)[: self.most])

    def subjects(self) -> tuple[str, ...]:
        return ids(self.present)
