"""Sixth Fleet's rules, as the planner needs them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from pbem.core.hexes import Hex
from pbem.core.questions import AnyQuestion
from pbem.rules.fleet import victory as terms
from pbem.rules.fleet.action.force import Muster
from pbem.rules.fleet.air.air_combat import air_losses
from pbem.rules.fleet.air.missions import COORDINATION, on_mission
from pbem.rules.fleet.charts import AirLoss
from pbem.rules.fleet.combat.targets import MOST_SUPPORT
from pbem.rules.fleet.players import planner
from pbem.rules.fleet.players.doctrine import Arm, Doctrine, Dogfight, Goal, Guard, Site
from pbem.rules.fleet.state import STORM, ids
from pbem.rules.fleet.units import AIR, SUBMARINE, Unit
from pbem.rules.sixth_fleet import values, victory
from pbem.rules.sixth_fleet.action.force import LARGEST_FLIGHT, OVERFLY, Force
from pbem.rules.sixth_fleet.action.segments import Act
from pbem.rules.sixth_fleet.advanced import first_use, neutrality, scoring, straits
from pbem.rules.sixth_fleet.advanced.deployment import FreeSetUp
from pbem.rules.sixth_fleet.advanced.invasions import Invade
from pbem.rules.sixth_fleet.advanced.victory_hexes import controller, hex_value
from pbem.rules.sixth_fleet.air import airfields
from pbem.rules.sixth_fleet.air.cap_combat import flight_wing, patrol_wing
from pbem.rules.sixth_fleet.air.reconnaissance import finds_submarines
from pbem.rules.sixth_fleet.combat import attacks
from pbem.rules.sixth_fleet.combat.defense import MOST_DEFENDERS
from pbem.rules.sixth_fleet.combat.offers import arms_of
from pbem.rules.sixth_fleet.combat.resolution import BASE_HIT, BASE_WRECKED, FLAK_HITS, HIT, WRECKED
from pbem.rules.sixth_fleet.combat.weapons import BOMB, GUNNERY, SSM, TORPEDO, WEAPONS
from pbem.rules.sixth_fleet.detection import Watch
from pbem.rules.sixth_fleet.groups import SMALLEST, FormTaskForces
from pbem.rules.sixth_fleet.language import LANGUAGE
from pbem.rules.sixth_fleet.players.landings import beaches, landings
from pbem.rules.sixth_fleet.scenario import SOVIET
from pbem.rules.sixth_fleet.state import State, nationality

GOOD_ESCORT = 5  # the Anti-Air value at which an ATK unit is worth flying as an interceptor
DENIAL = 2  # about what a Soviet submarine scores at each move of the Armistice marker (22.6)
HITS_A_TURN = 2  # about how many raids on bases succeed
LOST_ALLIES = 3  # first use costs about so many times its penalty, as allies leave the war (19.5)


class SixthFleet(Doctrine):
    state: State

    language = LANGUAGE
    act = Act
    flak = dict.fromkeys(FLAK_HITS, 1.0)
    most_hunters = attacks.MOST_HUNTERS
    shares_asw = True
    stacks_per_scout = 2
    sonar = 1
    firing_reveals = True
    downs_cruise = True
    cap_supports = False
    mined_waters = ("coast",)

    def alone(self, units: Sequence[Unit]) -> Force:
        return Force.alone(self.state, units)

    def speed(self, unit: Unit) -> int:
        return values.speed(self.state, unit)

    def defense(self, unit: Unit) -> int:
        return values.defense_of(self.state, unit)

    def arms(self, unit: Unit) -> Iterator[Arm]:
        force = self.alone([unit])
        verbs = [verb for verb, weapon in WEAPONS.items() if unit.printed(weapon.value)]
        for verb in (*verbs, attacks.CRUISE) if values.cruise_left(self.state, unit) > 0 else verbs:
            yield from (Arm(verb, *arm) for arm in arms_of(force, verb))

    def score(self, side: str) -> int:
        state, points = self.state, victory.score_of(self.state, side)
        if not state.advanced:
            return points
        held = (hex for hex in state.theatre.objectives if controller(state, hex) == side)
        denial = scoring.sea_denial(state, scoring.ARMISTICE) if side == SOVIET else 0
        return points + denial + sum(hex_value(state, hex, side) for hex in held)

    def bounty(self, unit: Unit) -> float:
        state = self.state
        if state.advanced:
            denies = (unit.nation, unit.kind) == ("SO", SUBMARINE)
            scorings = scoring.ARMISTICE - state.armistice
            return scoring.bounty(state, unit) + (DENIAL * scorings if denies else 0)
        earned = terms.worth(state, state.enemy(unit.side), unit, "sunk")
        return earned - terms.worth(state, unit.side, unit, "sunk")

    def goals(self, ship: Unit) -> Iterator[Goal]:
        state, scenario = self.state, self.state.theatre.scenario
        if state.advanced and ship.type in ("AA", "CR") and ship.id not in state.landed:
            yield from beaches(state, ship)
        yield from self.stations(ship)
        for exit in scenario.objectives:
            for hexes in (tuple(map(int, each)) for each in (exit.primary, exit.secondary) if each):
                if state.exit_at(ship, hexes[0]) is exit:
                    pay = partial(terms.objective_worth, state, goal=exit, hex=hexes[0])
                    yield from self.in_time(ship, exit.name, hexes, pay)

    def sites(self, side: str, stake: Mapping[str, float]) -> Iterator[Site]:
        state = self.state
        fields = {plane.base for plane in state.find(state.enemy(side), AIR)}
        scored = sorted({n for award in terms.awards(state, side, "raided") for n in award.bases})
        for hex, base in state.bases.items() if not state.rules.no_base_attacks else ():
            if (hex in fields or base.name in scored) and attacks.is_hostile(state, side, base):
                parked = [stake[p.id] for p in airfields.parked(state, hex) if p.side != side]
                points = self._raid_worth(side, base.name, scored)
                hit, wrecked = points + min(parked, default=0) / 2, points + sum(parked)
                outcomes = {HIT: (BASE_HIT, hit), WRECKED: (BASE_WRECKED, wrecked)}
                verbs = (SSM, BOMB, GUNNERY, attacks.CRUISE)
                if hit:
                    yield Site(base.name, hex, verbs, values.base_close_aa(state, base), outcomes)

    def _raid_worth(self, side: str, name: str, scored: Sequence[str]) -> int:
        """What a hit adds to the final score, if the hits to come are well placed."""
        state = self.state
        more = HITS_A_TURN * min(state.theatre.scenario.turns - state.turn, len(scored))

        def pay(base: str, earlier: Sequence[str]) -> int:
            return victory.raid_worth(state, side, base, earlier)

        def final(*first: str) -> int:
            raids = [*state.raids, *first]
            for _ in range(more):
                raids.append(max(scored, key=lambda base: (pay(base, raids), -raids.count(base))))
            return sum(pay(raids[n], raids[:n]) for n in range(len(state.raids), len(raids)))

        return final(name) - final() if name in scored else 0

    def sheltered(self, verb: str, attacker: Unit, stack: Sequence[Unit], hex: Hex) -> bool:
        state = self.state
        if state.sky(hex) == STORM or straits.sanctuary(state, hex):
            return True
        return verb == TORPEDO and attacks.torpedo_proof(state, hex)

    def guard(
        self,
        verb: str,
        hex: Hex,
        stack: Sequence[Unit],
        targets: Sequence[Unit],
        attackers: Sequence[Unit],
    ) -> Guard:
        state, formed = self.state, 2 if len(stack) >= SMALLEST else 0
        if verb == TORPEDO:
            screen = sorted(values.asw(state, ship) for ship in stack)[-MOST_DEFENDERS:]
            return Guard(sum(screen), formed)
        if verb not in (SSM, BOMB):
            return Guard()
        jamming = any(unit.type == "EW" for unit in attackers)
        area = sum(max(values.area_aa(state, ship) - jamming, 0) for ship in stack)
        cover = sorted((s.printed("close_aa") for s in stack if s not in targets), reverse=True)
        close = sum(ship.printed("close_aa") for ship in targets) + sum(cover[: len(targets)])
        return Guard(area + close, formed)

    def shift(self, verb: str, target: Unit | None, hex: Hex, apart: int, spotted: bool) -> int:
        return -4 if verb == GUNNERY else -2 if verb == SSM and not spotted else 0

    def support(self, side: str, hex: Hex) -> int:
        return len(on_mission(self.state, side, COORDINATION, self.state.zone(hex))[:MOST_SUPPORT])

    def sees(self, side: str) -> Watch:
        return Watch(self.state, side)

    def can_unite(self, ships: Sequence[Unit]) -> bool:
        """6.2: a Task Force acts alone, and takes in more ships only in the morning."""
        state = self.state
        mornings = (state.theatre.scenario.turns - 1) // 3 - (state.turn - 1) // 3
        return bool(mornings) or not any(state.group_of(ship.id) for ship in ships)

    def finds_submarines(self, plane: Unit) -> bool:
        return finds_submarines(plane)

    def dogfight(
        self, patrols: Sequence[tuple[Sequence[Unit], int]], flight: Force, cover: Sequence[Unit]
    ) -> Iterator[Dogfight]:
        state, own = self.state, flight_wing(flight).strength
        for planes, range in patrols:
            theirs = patrol_wing(state, planes, range, flight.jams).strength
            faces = air_losses(state, state.theatre.air_table.column("cap", theirs, own))
            yield Dogfight(faces if flight.fighters else [(AirLoss(), loss) for _, loss in faces])

    def flight(self, strikers: Sequence[Unit], escorts: Sequence[Unit], raid: bool) -> Force | None:
        """Soviet aircraft cannot reach the Mediterranean without crossing a neutral."""
        units = [*strikers, *escorts]
        risks = units[0].side == SOVIET and neutrality.risky(self.state, SOVIET)
        muster = Muster(ids(units), ids(escorts), (OVERFLY,) if risks else ())
        return Force.of(self.state, muster) if len(units) <= LARGEST_FLIGHT else None

    def may_escort(self, plane: Unit) -> bool:
        return plane.type == "INT" or (
            plane.type == "ATK" and plane.printed("anti_air") >= GOOD_ESCORT
        )

    def first_use(self, side: str) -> float | None:
        state = self.state
        if not state.uses("nuclear"):
            return None
        return (
            LOST_ALLIES * first_use.PENALTY[side] if state.advanced and not state.first_user else 0
        )

    def ports(self, unit: Unit) -> list[Hex]:
        state = self.state
        return [
            hex
            for hex, base in state.bases.items()
            if nationality(state.nation_of(base)) == nationality(unit.nation)
            and hex not in state.closed
        ]

    def orders(self, question: AnyQuestion) -> Iterable[str]:
        match question:
            case FreeSetUp():
                return [offer.text for offer in question.offers()][:-1]
            case Invade():
                return landings(question)
            case FormTaskForces():
                return map(question.line, question.possible())
        return ()


orders = partial(planner.orders, SixthFleet)
