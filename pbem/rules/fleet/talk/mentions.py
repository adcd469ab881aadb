"""What a noun phrase stands for, and which of those units are meant."""

from collections.abc import Collection

from msgspec import Struct

from pbem.core.errors import Ambiguous, Illegal
from pbem.core.hexes import Hex
from pbem.rules.fleet.state import FREE, FleetState
from pbem.rules.fleet.talk.tokens import Noun
from pbem.rules.fleet.units import AIR, KINDS, Unit

NAME_THEM = "name the ones that you mean"
CARGO = ("CR", "SC", "FC", "MP")


class Mention(Struct):
    noun: Noun
    typed: str
    units: list[Unit]  # those that it could mean
    hostile: bool
    amounts: set[str] = set()
    count: int = 0
    role: str = ""
    stack: bool = False  # it means the whole group or stack that the unit is in
    followed: bool = False  # her destination stands for her

    @property
    def is_class(self) -> bool:
        return not self.noun.named

    @property
    def flies(self) -> bool:
        return self.noun.kinds == (AIR,) or {unit.kind for unit in self.units} == {AIR}

    @property
    def many(self) -> bool:
        return not self.count and (self.noun.plural or bool(self.amounts - {"other"}))

    def choose(
        self, state: FleetState, hexes: Collection[Hex], used: Collection[str], later: bool = False
    ) -> list[tuple[str, Unit]]:
        """The units meant, each with the name to write. `hexes` say where they are, if any."""
        pool = [u for u in self.units if not u.gone or (self.many and sets_up(state, u))]
        pool = pool or self.units
        if hexes and (len(pool) > 1 or self.is_class):
            pool = [unit for unit in pool if unit.hex in hexes]
        nation = self.noun.nation and not (self.noun.kinds or self.noun.types)
        if self.noun.kinds == KINDS or nation:  # Aircraft do not go where "everything" does.
            pool = [unit for unit in pool if unit.kind != AIR] or pool
        if self.many and pool and not self.hostile and not later:
            spent = state.activated | state.replenished if state.mover == pool[0].side else ()
            pool = [unit for unit in pool if unit.id not in spent] or pool
        if "other" in self.amounts:
            unused = [unit for unit in pool if unit.id not in used]
            shared = len(pool) > 1 and not (self.many or self.is_class)  # Play takes the next copy.
            pool = unused or (pool if shared else [])
        if not pool:
            where = f" in {' or '.join(map(state.place, hexes))}" if hexes else ""
            raise Illegal(f"{self.typed!r} fits no unit{where}", fix="see `status`")
        count = self.count or (2 if "both" in self.amounts and len(self.units) > 1 else 1)
        alike = len({(unit.counter.name, unit.type) for unit in pool}) == 1
        if self.many and "both" not in self.amounts and (self.is_class or self._one_type(pool)):
            return [(unit.id, unit) for unit in pool]
        if count > len(pool):
            raise Illegal(f"{self.typed!r} fits only {', '.join(unit.id for unit in pool)}")
        if count == len(pool):
            return [(unit.id, unit) for unit in pool]
        name = pool[0].counter.name
        copies = [u for u in state.find(pool[0].side) if u.counter.name == name]
        if not self.many and pool == copies:  # The order words choose among the copies.
            return [(name, unit) for unit in pool[:count]]
        if not self.many and alike and len({unit.hex for unit in pool}) == 1:
            pool.sort(key=lambda unit: (unit.id in used, unit.damaged))
            return [(unit.id, unit) for unit in pool[:count]]
        options = ", ".join(f"{u.id} ({u.type} in {state.place(u.hex)})" for u in pool[:8])
        raise Ambiguous(f"{self.typed} could be {options}", fix=NAME_THEM)

    def _one_type(self, pool: list[Unit]) -> bool:
        return "all" in self.amounts or len({unit.type for unit in pool}) == 1


def sets_up(state: FleetState, unit: Unit) -> bool:
    """It is off the map now, but will be set up before any other order is carried out."""
    due = state.due.get(unit.carrier or unit.id)
    return bool(due and due.how == FREE and state.takes_part(unit.nation))
