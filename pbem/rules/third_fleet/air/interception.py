"""7.2 The Interception and Bounce Segments."""

from pbem.core.step import Step
from pbem.rules.fleet.air.missions import INTERCEPTION, MISSIONS, contests, on_mission, send_home
from pbem.rules.fleet.questions import YesOrNo, needing_aircraft
from pbem.rules.fleet.state import ids
from pbem.rules.third_fleet.air.air_combat import Wing, fight, wing_of
from pbem.rules.third_fleet.state import State


def interception_segment(step: Step[State]) -> None:
    for zone, attackers, defenders in contests(step):
        wings = wing_of(step.state, attackers), wing_of(step.state, defenders)
        homeward = fight(step, "interception", f"interception in {zone}", *wings)
        beaten = [wing for wing, home in zip(wings, homeward, strict=True) if home]
        send_home(step, [plane for wing in beaten for plane in wing.units])


class Bounce(YesOrNo):
    zone: str

    kind = "bounce"
    rule = "7.2"
    verbs = ("bounce",)
    automatic = "interceptors always bounce, since they risk nothing"
    policies = ("never",)

    lacks = needing_aircraft(INTERCEPTION)

    def wings(self) -> tuple[Wing, Wing]:
        state, enemy = self.state, self.state.enemy(self.side)
        prey = [
            plane for kind in MISSIONS[1:] for plane in on_mission(state, enemy, kind, self.zone)
        ]
        interceptors = on_mission(state, self.side, INTERCEPTION, self.zone)
        return wing_of(state, interceptors), wing_of(state, prey)

    def prompt(self) -> str:
        return (
            f"In {self.zone} your interceptors may bounce {', '.join(ids(self.wings()[1].units))}."
        )

    def default(self) -> bool:
        interceptors, prey = self.wings()
        return bool(interceptors.strength and prey.units)  # an N cannot attack by itself (10.8)


def bounce_segment(step: Step[State]) -> None:
    state = step.state
    for side in state.sides:
        for zone in state.map.zone_names:
            if step.ask(question := Bounce(state, side, zone)):
                attacker, prey = question.wings()
                if fight(step, "bounce", f"bounce in {zone}", attacker, prey)[1]:
                    send_home(step, prey.units)
        send_home(step, on_mission(state, side, INTERCEPTION))
