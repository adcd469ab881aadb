"""8.2 to 8.5: patrols engage a flight, which may be supported or turned back."""

from collections.abc import Iterable, Sequence
from functools import reduce

from pbem.core.errors import Illegal
from pbem.core.events import Modifier
from pbem.core.hexes import Hex, distance, label
from pbem.core.offers import Offer
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.rules.fleet.action.movement import CAP_RANGE
from pbem.rules.fleet.action.voyage import Divert, homes
from pbem.rules.fleet.air.air_combat import air_losses
from pbem.rules.fleet.air.cap import FleetIntercept, stations
from pbem.rules.fleet.charts import AirLoss
from pbem.rules.fleet.events import CapEngaged, CapTurnedBack, FlightTurnedBack, Remarked, Share
from pbem.rules.fleet.geography import is_within
from pbem.rules.fleet.names import Place, locate
from pbem.rules.fleet.questions import keyword_policy, line_offers, needing_aircraft
from pbem.rules.fleet.state import STORM, ids, patrols
from pbem.rules.fleet.units import Unit
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.action.movement import Passage
from pbem.rules.third_fleet.air.air_combat import Contest, Wing, fight, jamming, wing_of
from pbem.rules.third_fleet.air.airworthy import command_failed
from pbem.rules.third_fleet.combat.damage import land_planes, remove
from pbem.rules.third_fleet.combat.weapons import reach_of
from pbem.rules.third_fleet.events import CapTired
from pbem.rules.third_fleet.state import State


def patrol_wing(state: State, planes: Sequence[Unit], range: int) -> Wing:
    """8.2: a patrol flown only from carriers weakens with range, rounding down to at least 1."""
    wing = wing_of(state, planes)
    if not all(plane.carrier for plane in planes):
        return wing
    radars = {plane.nation for plane in planes if plane.type == "AEW"}
    column = "us_aew" if "US" in radars else "other_aew" if radars else "without_aew"
    divisor = int(state.theatre.cap_chart[max(range, 1)][column])
    change = min(max(wing.strength // divisor, 1) - wing.strength, 0)
    return (
        wing._replace(shares=(*wing.shares, Share(f"1/{divisor} at range {range}", change)))
        if change
        else wing
    )


def hunters(force: Force) -> list[Hex]:
    """The enemy patrols that may attack the flight where it is."""
    found = stations(force) if force.hex not in force.fought else []
    aloft = patrols(force.state, force.enemy) if found else {}
    armed = (hex for hex in found if any(plane.type == "INT" for plane in aloft[hex]))
    return [hex for hex in armed if force.state.sky(hex) != STORM]  # 15.2


class Intercept(FleetIntercept):
    """All the patrols that engage in one hex combine."""

    state: State
    force: Force

    automatic = (
        "engage at full strength or even odds, or sooner if the flight can attack or is leaving;"
        " decline hopeless odds against an escort"
    )

    lacks = needing_aircraft("cap")

    def strength(self, range: int) -> int:
        return patrol_wing(self.state, self.planes, range).strength

    def opposition(self) -> int:
        return wing_of(self.state, self.force.units, self.force).strength

    def reach(self, submarines: bool) -> int:
        return reach_of(self.force, submarines)

    def outcomes(self) -> list[tuple[AirLoss, AirLoss]]:
        """It reckons that every patrol in range would join in."""
        state, force = self.state, self.force
        attacker = reduce(Wing.beside, _wings(force, self.side, hunters(force)))
        defender = wing_of(state, force.units, force)
        column = state.theatre.air_table.column("cap", attacker.strength, defender.strength)
        modifiers = [*jamming("cap", attacker, defender), _fatigue(state, attacker)]
        return air_losses(state, column, sum(modifier.value for modifier in modifiers))

    def ripe(self) -> bool:
        return self.strength(self.range) >= self.opposition() or super().ripe()


class Support(Batch[State, Hex]):
    force: Force
    against: int

    kind = "support"
    rule = "10.8"
    verbs = ("support",)
    automatic = "your CAP in range helps a flight whose own Anti-Air is the weaker"
    policies = ("always", "never")

    policy = keyword_policy
    lacks = needing_aircraft("cap")

    def stations(self) -> list[Hex]:
        state = self.state
        return [
            hex
            for hex, planes in patrols(state, self.side).items()
            if is_within(hex, self.force.hex, CAP_RANGE)
            and not any(plane.id in state.fatigue for plane in planes)
            and not command_failed(state, self.side, hex)
            and state.sky(hex) != STORM
            and not self.force.goes("stealth")
        ]

    def prompt(self) -> str:
        hexes = ", ".join(map(label, self.stations()))
        return f"{self.force} is attacked at {self.against}; your CAP in {hexes} may help."

    def moot(self) -> bool:
        return not self.stations()

    def default(self) -> tuple[Hex, ...]:
        own = wing_of(self.state, self.force.units, self.force).strength
        return self.follow("always" if own < self.against else "never")

    def offers(self) -> list[Offer]:
        return line_offers(self, self.stations(), lambda hex: {"hex": hex})

    def add(self, order: tuple[Place, ...], earlier: tuple[Hex, ...]) -> tuple[Hex, ...]:
        hexes = dict.fromkeys(locate(self.state, place) for place in order)
        if not set(hexes) <= set(self.stations()):
            raise Illegal("no fresh patrol of yours there is in range", self.rule, self.prompt())
        return tuple(hex for hex in hexes if hex not in earlier)

    def line(self, item: Hex) -> str:
        return f"support {label(item)}"

    def follow(self, policy: str) -> tuple[Hex, ...]:
        return tuple(self.stations()) if policy == "always" else ()

    def subjects(self) -> list[str]:
        return homes(self.state, self.force.units)


def run_gauntlet(step: Step[State], force: Force, onward: Sequence[Hex]) -> bool:
    """Give each patrol in range its chance. Returns whether any fought."""
    state, side = step.state, force.enemy
    engaging = [
        hex for hex in hunters(force) if step.ask(Intercept(state, side, force, hex, onward))
    ]
    if engaging:
        _engage(step, force, engaging)
    return bool(engaging)


def _wings(force: Force, side: str, hexes: Iterable[Hex]) -> list[Wing]:
    aloft = patrols(force.state, side)
    return [patrol_wing(force.state, aloft[hex], distance(hex, force.hex)) for hex in hexes]


def _fatigue(state: State, attacker: Wing) -> Modifier:
    tired = max(state.fatigue.get(plane.id, 0) for plane in attacker.units)
    return Modifier(-tired, "earlier attacks", "10.8")


def _engage(step: Step[State], force: Force, hexes: Sequence[Hex]) -> None:
    state, side = step.state, force.enemy
    force.met.update(hexes)
    force.fought.add(force.hex)
    wings = _wings(force, side, hexes)
    for hex, wing in zip(hexes, wings, strict=True):
        step.record(CapEngaged(side, ids(wing.units), hex, force.hex, distance(hex, force.hex)))
    attacker, raid = reduce(Wing.beside, wings), wing_of(state, force.units, force)
    helpers = _wings(
        force, force.side, step.ask(Support(state, force.side, force, attacker.strength))
    )
    defender = reduce(Wing.beside, helpers, raid)
    if state.uses("immune-support"):
        defender = defender._replace(units=raid.units, fighters=raid.fighters)
    modifiers = [_fatigue(state, attacker)]
    for wing in (*wings, *helpers):
        before = max(state.fatigue.get(plane.id, 0) for plane in wing.units)
        step.record(CapTired(ids(wing.units), min(before + 1, 2)))
    if force.goes("stealth"):
        size = 1 if attacker.strength >= 10 else -1 if attacker.strength <= 5 else 0
        modifiers.append(Modifier(size, f"Anti-Air {attacker.strength}", "10.8"))
    elif not defender.strength and step.rehearser == force.side and not step.tail:
        # The patrol may yet decline, so the flight's later orders are tried all the same.
        text = (
            f"{force} has no Anti-Air value, so CAP that engages in {label(force.hex)} destroys it"
        )
        step.record(Remarked(text, "8.2"))
        return
    elif not defender.strength:
        remove(step, force.units, "destroyed", "caught by CAP with no Anti-Air value")
        return
    row: Contest = "stealth" if force.goes("stealth") else "cap"
    homeward = fight(step, row, f"CAP attack in {label(force.hex)}", attacker, defender, modifiers)
    for wing, home in zip((attacker, defender), homeward, strict=True):
        if home and (planes := state.living(id for id in ids(wing.units) if id in state.patrols)):
            step.record(CapTurnedBack(ids(planes)))
    if homeward[1] and force.units:
        _turn_back(step, force)


def _turn_back(step: Step[State], force: Force) -> None:
    """8.4: the flight lands at home or, past half its range, wherever it can reach."""
    state, passage, planes = step.state, Passage(force), force.units
    force.ended = force.turned_back = True
    step.record(FlightTurnedBack(ids(planes)))
    bases = dict.fromkeys(map(state.home_hex, planes))
    early = 2 * (force.moved + force.extra) <= force.allowance
    if early or (len(bases) > 1 and passage.tour() is not None):
        for hex in bases:
            land_planes(step, [plane for plane in planes if state.home_hex(plane) == hex], hex)
    elif able := [hex for hex in passage.landings() if passage.way_to(hex) is not None]:
        land_planes(step, planes, step.ask(Divert(state, force.side, force, able)))
    else:
        remove(step, planes, "destroyed", "out of fuel")
