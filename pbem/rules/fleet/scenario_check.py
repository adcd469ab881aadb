"""What a scenario must get right. It is checked when a game is made, and never on loading."""

from collections.abc import Callable, Collection, Iterable, Sequence

from pbem.core.errors import Refused, did_you_mean
from pbem.core.hexes import label
from pbem.core.scenarios import Mistakes, Section
from pbem.rules.fleet.action.crowds import overstack
from pbem.rules.fleet.geography import is_off_map
from pbem.rules.fleet.names import fold
from pbem.rules.fleet.scenario import Award, Deployment
from pbem.rules.fleet.setup import deployments
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.units import AIR, Unit, by_hex


class Inspection:
    """Adds the mistakes in a starting position to those found in reading its scenario."""

    def __init__(self, state: FleetState, read: Mistakes, counters: Collection[str]) -> None:
        """`counters` are the names and types that the scenario's rules may speak of."""
        self.state, self.scenario, self.counters = state, state.theatre.scenario, counters
        self.mistakes = Mistakes(read.found)
        entries = deployments(self.scenario, state.theatre.options)
        self.entries: dict[str, Deployment] = dict(zip(state.units, entries, strict=False))
        self.units = [u for u in state.units.values() if not u.gone or u.id in state.due]
        self.bases = {base.name for base in state.bases.values()}
        self.nations = {base.nation for base in state.map.bases}
        self.nations |= {unit.nation for unit in state.units.values()}

    def note(self, unit: Unit, cause: str, key: str = "at") -> None:
        entry = self.entries.get(unit.id)
        self.mistakes.add(entry.line(key) if entry else 0, cause)

    def known(self, part: Section, key: str, words: Iterable[str], known: Collection[str]) -> None:
        for word in words:
            if word and word not in known and not self.mistakes.full:
                fix = did_you_mean(word, known, "it is not in this game")
                self.mistakes.add(part.line(key), f"`{key}` names {word[:40]!r}; {fix}")

    def options(self, check: Callable[[], None]) -> None:
        """A fault in the options given to `new` is no fault of the scenario's."""
        try:
            check()
        except Refused as error:
            if not (self.scenario.options or self.mistakes.found):
                raise
            self.mistakes.add(self.scenario.lines.get("options", 0), str(error))

    def shared_terms(self, limited: Collection[str]) -> None:
        """`limited` are the types that count towards the stacking limit."""
        if "turns" not in self.scenario.lines:
            self.mistakes.add(0, "it needs `turns = ...`")
        self._places()
        self._stacks(limited)
        self._rules()
        for goal in self.scenario.objectives:
            self.known(goal, "units", goal.units, self.counters)
            self._water(goal, "primary", goal.hexes)
        for award in self.scenario.victory.awards:
            self._award(award)

    def _places(self) -> None:
        sides: dict[str, str] = {}
        for unit in self.units:
            if cause := self._misplaced(unit):
                self.note(unit, cause)
            if (entry := self.entries.get(unit.id)) is None:
                continue
            if 0 < self.scenario.turns < entry.turn:
                last = self.scenario.turns
                self.note(unit, f"turn {entry.turn} is after the last turn, {last}", "turn")
            die = self.state.theatre.die
            if entry.roll and (entry.turn < 2 or not set(entry.roll) <= set(die)):
                cause = (
                    f"`roll` needs a `turn` after the first, and faces from {die[0]} to {die[-1]}"
                )
                self.note(unit, cause, "roll")
            if sides.setdefault(unit.nation, unit.side) != unit.side:
                self.note(unit, f"{unit.nation} is on both sides", "side")

    def _misplaced(self, unit: Unit) -> str:
        state, chart, hex = self.state, self.state.map, label(unit.hex)
        due = state.due.get(unit.id)
        if unit.carrier:
            deployed = state.theatre.names.get(fold(unit.carrier)) == (unit.carrier,)
            if not deployed:
                return f"{unit.id} is on {unit.carrier!r}, which is not deployed"
            if (due and due.turn) != ((own := state.due.get(unit.carrier)) and own.turn):
                return f"{unit.id} must arrive with {unit.carrier}; leave out its `turn`"
            return ""
        if unit.hex not in chart.terrain and not (is_off_map(unit.hex) and unit.hex in state.bases):
            ends = " to ".join(label(end(chart.terrain)) for end in (min, max))
            return f"hex {hex} is not on the map, which runs from {ends}; see docs/maps.md"
        if unit.kind == AIR and due and due.has_area:
            return f"{unit.id} is an air unit, so it needs an airfield and no `within` or `zone`"
        if unit.kind == AIR:
            return "" if unit.base in state.bases else f"{unit.id} is in {hex}, which is not a base"
        if due and due.has_area:
            wet = any(chart.is_water(h) and due.allows(unit, h, chart) for h in chart.terrain)
            return "" if wet else f"the area for {unit.id} has no water"
        return "" if chart.is_water(unit.hex) else f"{unit.id} is in {hex}, which is not water"

    def _stacks(self, limited: Collection[str]) -> None:
        standing = by_hex(unit for unit in self.units if unit.kind != AIR and not unit.gone)
        for hex, (first, *others) in standing.items():
            if ship := next((ship for ship in others if ship.side != first.side), None):
                self.note(ship, f"{ship.id} starts with its enemy {first.id} in {label(hex)}")
            if crowd := overstack(standing, hex, limited):
                self.note(others[-1], crowd.cause)

    def _rules(self) -> None:
        rules = self.scenario.rules
        self.known(rules, "bases", rules.bases, self.bases)
        self.known(rules, "bases", rules.bases.values(), self.nations)
        self.known(rules, "cruise", rules.cruise, self.counters)
        self.known(rules, "airfields", rules.airfields, self.counters)
        self.known(rules, "open_airfields", rules.open_airfields, self.nations)
        for places in rules.airfields.values():
            self.known(rules, "airfields", places, self.bases | self.nations)

    def _water(self, part: Section, key: str, hexes: Sequence[str]) -> None:
        for hex in hexes:
            if not self.state.map.is_water(self.state.map.named(hex)):
                self.mistakes.add(part.line(key), f"the objective {hex} is not water on the map")

    def _award(self, award: Award) -> None:
        goals = [goal for goal in self.scenario.objectives if goal.side == award.side]
        self.known(award, "units", award.units, self.counters)
        self.known(award, "bases", award.bases, self.bases)
        if award.objective.casefold() not in {goal.name.casefold() for goal in goals}:
            self.known(award, "objective", [award.objective], [goal.name for goal in goals])
        if award.hexes:
            self.known(award, "hexes", award.hexes, list(map(label, self.state.map.terrain)))
        needs = {
            "reached": (goals, "an entry for its side in `objectives`"),
            "stationed": (award.hexes or "zone" in award.lines, "its `zone`, `hexes` or `at`"),
            "raided": (award.bases, "its `bases`"),
        }
        given, what = needs.get(award.when, (True, ""))
        if not given:
            self.mistakes.add(award.line(), f"an award for `{award.when}` needs {what}")
        if award.when in ("stationed", "raided") and (award.since or award.until):
            cause = f"an award for `{award.when}` cannot depend on the turn"
            self.mistakes.add(award.line(), cause)
        if award.when in ("sunk", "damaged") and (award.hexes or award.zone or award.objective):
            cause = 'an award for a place needs when = "reached" or when = "stationed"'
            self.mistakes.add(award.line(), cause)
