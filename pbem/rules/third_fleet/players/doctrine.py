"""3rd Fleet's rules, as the planner needs them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial, reduce
from math import ceil

from pbem.core.hexes import Hex, distance
from pbem.core.questions import AnyQuestion
from pbem.rules.fleet.action.force import FleetActivate
from pbem.rules.fleet.action.movement import CAP_RANGE
from pbem.rules.fleet.air.air_combat import air_losses
from pbem.rules.fleet.charts import AirLoss
from pbem.rules.fleet.combat.targets import Restack
from pbem.rules.fleet.geography import is_within
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.players import planner
from pbem.rules.fleet.players.doctrine import Arm, Doctrine, Dogfight, Goal, Guard, Site
from pbem.rules.fleet.state import STORM, ids
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit, by_hex
from pbem.rules.third_fleet import groups, sites, values, victory
from pbem.rules.third_fleet.action.activation import require_flight_size
from pbem.rules.third_fleet.action.deeds import DOCK, UNLOAD, DeedOrder, read_deed
from pbem.rules.third_fleet.action.force import BOMBER, FIGHTER, Force, sortie_of
from pbem.rules.third_fleet.action.segments import Act
from pbem.rules.third_fleet.advanced.logistics import own_ports
from pbem.rules.third_fleet.air.air_combat import Contest, Wing, jamming, wing_of
from pbem.rules.third_fleet.air.cap_combat import patrol_wing
from pbem.rules.third_fleet.combat import weapons
from pbem.rules.third_fleet.combat.strike import FLAK_DICE, is_shadowed
from pbem.rules.third_fleet.combat.weapons import ASW, BOMB, CLOSE, CRUISE, SSM, TORPEDO, WEAPONS
from pbem.rules.third_fleet.detection import Watch
from pbem.rules.third_fleet.language import LANGUAGE
from pbem.rules.third_fleet.stakes import prize
from pbem.rules.third_fleet.state import AIRFIELD, NARROWS, PORT, WRECKED, State

GROUNDED = 0.15  # the share of an air unit's worth that a day on the ground costs
_FORMATION = {"TF": 2, "TG": 0, "": -4}  # 6.2


class ThirdFleet(Doctrine):
    state: State

    language = LANGUAGE
    act = Act
    flak = dict.fromkeys(FLAK_DICE, 0.5)
    most_hunters = 3
    shares_asw = False
    stacks_per_scout = 1
    sonar = 0.5
    firing_reveals = False
    downs_cruise = False
    cap_supports = True
    mined_waters = ("coast", "restricted", "fjord", "shallow", "shoal")

    def alone(self, units: Sequence[Unit]) -> Force:
        return Force.alone(self.state, units)

    def speed(self, unit: Unit) -> int:
        return values.speed(self.state, unit)

    def defense(self, unit: Unit) -> int:
        return values.defense_of(self.state, unit)

    def arms(self, unit: Unit) -> Iterator[Arm]:
        state, force = self.state, self.alone([unit])
        if unit.base and sites.damage_at(state, unit.base, AIRFIELD):
            return
        for verb, weapon in WEAPONS.items():
            for firer in (
                weapons.able(force, verb) if verb == CRUISE or unit.printed(weapon.value) else ()
            ):
                reach = weapons.range_of(state, verb, unit, firer)
                yield Arm(verb, reach, weapons.share(force, verb, firer).points)

    def score(self, side: str) -> int:
        return victory.score_of(self.state, side)

    def bounty(self, unit: Unit) -> float:
        return victory.bounty(self.state, unit)

    def goals(self, ship: Unit) -> Iterator[Goal]:
        state = self.state
        yield from self.stations(ship)
        places, paid = state.theatre.goals.get(ship.id, {}), state.delivered.get(ship.id, 0)
        for primary in (True, False):
            if hexes := tuple(hex for hex in places if places[hex] == primary):
                name = (
                    state.base_name(hexes[0]) if hexes[0] in state.bases else state.place(hexes[0])
                )
                yield from self.in_time(
                    ship, name, hexes, partial(victory.delivery, state, hex=hexes[0]), paid
                )
        last = ceil(state.turn / 6) * 6  # 16.2: a PC is lost unless it is home on every sixth turn
        ports = own_ports(state, ship) if ship.type == "PC" and state.uses("logistics") else []
        if ports and last <= state.theatre.scenario.turns:
            away = min(distance(ship.hex, port) for port in ports) / self.speed(ship)
            if last - state.turn <= away + 2:
                yield Goal("port", tuple(ports), 3 * self.bounty(ship), last)

    def sites(self, side: str, stake: Mapping[str, float]) -> Iterator[Site]:
        state, enemy = self.state, self.state.enemy(side)
        planes = state.find(enemy, AIR)
        for hex, base in state.bases.items():
            for part in sites.standing(state, base) if state.owner(base) == enemy else ():
                points = victory.site_bounty(state, side, hex)
                based = sum(stake[p.id] for p in planes if p.base == hex and part == AIRFIELD)
                worth = partial(_damage_worth, state, points, based)
                now = sites.damage_at(state, hex, part)
                outcomes = {
                    sites.level_name(levels): (least, worth(now + levels) - worth(now))
                    for levels, least in enumerate(sites.LEVELS, 1)
                }
                if points or based:
                    name, verbs = sites.site_words(base.name, part), (CRUISE, BOMB, CLOSE)
                    yield Site(name, hex, verbs, sites.close_aa(state, base, part), outcomes)

    def _docked(self, unit: Unit, hex: Hex) -> bool:
        return unit.id in self.state.docked and hex == unit.hex

    def sheltered(self, verb: str, attacker: Unit, stack: Sequence[Unit], hex: Hex) -> bool:
        state = self.state
        if self._docked(stack[0], hex) and verb != BOMB:
            return verb != ASW or attacker.kind != SUBMARINE
        if verb == SSM and attacker.kind != AIR and state.terrain(hex) == "restricted":
            return True
        return (verb, attacker.type) == (BOMB, "BMB") or (verb != ASW and state.sky(hex) == STORM)

    def guard(
        self,
        verb: str,
        hex: Hex,
        stack: Sequence[Unit],
        targets: Sequence[Unit],
        attackers: Sequence[Unit],
    ) -> Guard:
        if verb in (ASW, CRUISE):
            return Guard()
        modifier = _FORMATION[groups.title_of(stack)] if stack else 0
        if verb == TORPEDO:
            return Guard(sum(sorted(ship.printed("asw") for ship in stack)[-3:]), modifier)
        modifier -= 2 if any(unit.type == "EW" for unit in attackers) else 0
        masks = NARROWS if verb == BOMB else ("restricted",)
        masked = verb == CLOSE or self.state.terrain(hex) in masks
        area = sum(values.area_aa(self.state, ship) for ship in stack if not masked)
        beneath = {stack[(stack.index(ship) + 1) % len(stack)].id for ship in targets}
        close = sum(s.printed("close_aa") for s in stack if s in targets or s.id in beneath)
        if verb == SSM:
            area //= 2 if attackers[0].counter.has("skimmer") else 1
            close //= 2 if attackers[0].counter.has("fast") else 1
        return Guard(area + close, modifier)

    def shift(self, verb: str, target: Unit | None, hex: Hex, apart: int, spotted: bool) -> int:
        state, water = self.state, self.state.terrain(hex)
        if target is None:
            return -3 if verb == CLOSE else 0
        shift = 2 if state.shadows and is_shadowed(state, target) else 0
        if verb == SSM:
            shift -= 0 if spotted or apart < 2 else apart
            return shift - (4 if water in NARROWS else 2 if water == "coast" else 0)
        if verb == BOMB:
            shift += 6 if self._docked(target, hex) else 4 if water in NARROWS else 0
        if verb == ASW:
            return shift + (
                3 if water in NARROWS or (water == "shallow" and target.type != "SS") else 0
            )
        return shift - (3 if target.type == "PC" and verb != CLOSE else 0)

    def halves(self, verb: str, stack: Sequence[Unit]) -> list[tuple[float, Sequence[Unit]]]:
        """10.4: the targeting die opens either half on four faces in ten."""
        if verb != SSM:
            return [(1, stack)]
        order = self.state.group_with(stack[0].id)
        stack = sorted(stack, key=lambda s: order.index(s.id) if s.id in order else len(order))
        middle = (len(stack) + 1) // 2
        return [(0.4, stack[:middle]), (0.4, stack[middle:])] if stack[1:] else [(0.8, stack)]

    def sees(self, side: str) -> Watch:
        return Watch(self.state, side)

    def marker_lapses(self, unit: Unit) -> bool:
        return super().marker_lapses(unit) or not self.state.is_strategic(unit.id)

    def finds_submarines(self, plane: Unit) -> bool:
        return bool(plane.printed("asw"))

    def dogfight(
        self, patrols: Sequence[tuple[Sequence[Unit], int]], flight: Force, cover: Sequence[Unit]
    ) -> Iterator[Dogfight]:
        """10.8: patrols that engage in one hex combine, and a fresh one helps a weaker flight."""
        state, home, met = self.state, flight.hex, dict[Hex, list[Wing]]()
        for planes, range in patrols:
            # A patrol from an airfield is at full strength at any range, so it engages at once.
            reach = range if planes[0].carrier else CAP_RANGE
            met.setdefault(self._contact(home, planes[0].hex, reach), []).append(
                patrol_wing(state, planes, range)
            )
        raid, stealthy = wing_of(state, flight.units, flight), flight.goes("stealth")
        fresh = by_hex(plane for plane in cover if not (stealthy or plane.id in state.fatigue))
        row: Contest = "stealth" if stealthy else "cap"
        for hex in sorted(met, key=partial(state.span, home)):
            theirs, own = reduce(Wing.beside, met[hex]), raid
            for station in list(fresh) if raid.strength < theirs.strength else ():
                if is_within(station, hex, CAP_RANGE):
                    own = own.beside(patrol_wing(state, fresh.pop(station), distance(station, hex)))
            if not (own.strength or stealthy):
                yield Dogfight([(AirLoss(), AirLoss(sum(p.steps for p in own.units), True))])
                return
            column = state.theatre.air_table.column(row, theirs.strength, own.strength)
            tired = max(state.fatigue.get(plane.id, 0) for plane in theirs.units)
            shift = sum(modifier.value for modifier in jamming(row, theirs, own)) - tired
            screen = raid.fighters if state.uses("immune-support") else own.fighters
            yield Dogfight(air_losses(state, column, shift), screen)

    def _contact(self, home: Hex, station: Hex, reach: int) -> Hex:
        """About where a flight first comes so near the patrol."""
        span, hex = partial(self.state.span, home), station
        if span(station) <= reach:
            return home
        for _ in range(reach):
            hex = min((near for near, _ in self.state.map.air_exits((hex, 0))), key=span)
        return hex

    def flight(self, strikers: Sequence[Unit], escorts: Sequence[Unit], raid: bool) -> Force | None:
        units = [*strikers, *escorts]
        if not passes(require_flight_size, self.state, units):
            return None
        stealthy = raid and len(units) == 1 and units[0].counter.has("stealth")
        roles = [BOMBER] * len(strikers) + [FIGHTER] * len(escorts)
        return Force.of(self.state, sortie_of(units, roles, ("stealth",) if stealthy else ()))

    def may_escort(self, plane: Unit) -> bool:
        return plane.type == "INT"

    def first_use(self, side: str) -> float | None:
        if not values.may_go_nuclear(self.state):
            return None
        return 0 if self.state.first_user else victory.FIRST_USE

    def ports(self, unit: Unit) -> list[Hex]:
        state = self.state
        ports = (hex for hex in state.bases if sites.serves(state, unit.side, hex, PORT))
        return [hex for hex in ports if not sites.damage_at(state, hex, PORT)]

    def stacks(self, question: FleetActivate, kind: str) -> list[list[Unit]]:
        """Until a ship has moved, the groups in a hex can be merged (6.2)."""
        if kind != SURFACE or self.state.sorties:
            return question.forces(kind)
        ready = ids(question.ready(kind))
        return [s for s in groups.stacks(self.state, question.side) if set(ids(s)) <= set(ready)]

    def regroup(self, parties: Sequence[Sequence[Unit]]) -> Iterator[str]:
        state = self.state
        for ships in parties if not state.sorties else ():
            if groups.title_of(ships) and set(state.group_with(ships[0].id)) != set(ids(ships)):
                yield f"group {' '.join(_stacked(state, ships))}"
        for ships in parties if not state.sorties else ():
            for ship in (s for s in ships if not set(state.group_with(s.id)) <= set(ids(ships))):
                yield f"disband {groups.group_name(state, ship.id)}  # its ships part company"

    def chores(self, force: Force, resting: bool) -> Iterator[str]:
        places = self.state.theatre.goals
        late = self.state.turn + 3 > self.state.theatre.scenario.turns
        there = (places.get(ship.id, {}).get(force.hex) for ship in force.units)
        if any(primary or (late and primary is not None) for primary in there):
            yield from [UNLOAD] if passes(read_deed, force, DeedOrder(UNLOAD)) else []
        if resting and passes(read_deed, force, DeedOrder(DOCK)):
            yield DOCK

    def orders(self, question: AnyQuestion) -> Iterable[str]:
        if isinstance(question, groups.SetUpGroups):
            stacks = filter(groups.title_of, groups.stacks(self.state, question.side))
            loose = (s for s in stacks if set(self.state.group_with(s[0].id)) != set(ids(s)))
            return [question.line(_stacked(self.state, ships)) for ships in loose]
        return ()


def _stacked(state: State, ships: Sequence[Unit]) -> tuple[str, ...]:
    """The ships that matter most, each over the best Close AA left."""
    return Restack(state, ships[0].side, ships, "", partial(prize, state)).default()


def _damage_worth(state: State, points: int, based: float, level: int) -> float:
    """Damage scores if it outlasts each Night's repairs (11.3), which more raids may see to."""
    if level >= WRECKED:
        return points * WRECKED + based
    turns = state.theatre.scenario.turns
    nights, days = turns // 3 - (state.turn - 1) // 3, (turns - state.turn) / 3
    lasting = level - min(level, nights) * nights / (1 + nights)
    return points * lasting + based * GROUNDED * min(level, days + 0.2)


orders = partial(planner.orders, ThirdFleet)
