"""4.1.3 to 4.1.11 Fitting out the task force for a mission."""

from pbem.core.errors import Illegal
from pbem.core.state import clone
from pbem.rules.spruance_leader.campaign import forms, group, ordnance
from pbem.rules.spruance_leader.campaign.formation import arrange, layout, vacancy
from pbem.rules.spruance_leader.campaign.forms import Form, Item
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.crews import stressed
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.orders.phrases import Phrase, phrase
from pbem.rules.spruance_leader.state import Stage, State, Step
from pbem.rules.spruance_leader.units import POSITIONS, force_of

REST_SO, REST_STRESS = 10, 2  # 4.1.3


def _rest(state: State, order: Phrase) -> group.Events:
    if "rest" in state.limits:
        raise Illegal("Priority R&R can be bought once a mission", "4.1.3")
    yield e.RestBought(group.afford(state, REST_SO, "Priority R&R"))
    for unit in state.everyone():
        yield from stressed(state, unit.name, -REST_STRESS, "Priority R&R")
    if not state.fighting():
        yield _usual_positions(state)
    if state.status(state.commander) == "Unfit" or not state.flagship:
        yield _usual_command(state)


def has_commander(state: State) -> bool:
    """4.1.3: a commander is fit to sail, or Priority R&R can be bought to make one fit."""
    affordable = state.so >= REST_SO and "rest" not in state.limits
    return bool(state.fit_officers(-REST_STRESS if affordable else 0))


def _command(state: State, order: Phrase) -> group.Events:
    name = order.need("commander")
    if name not in state.officers():
        raise Illegal(f"{name} is not one of your commanders", "4.1.5.2")
    if state.status(name) == "Unfit":
        raise Illegal(f"{name} is Unfit and cannot sail", "4.1.5.2", "send the other, or buy `r&r`")
    if name != state.commander and state.commander in state.credit:
        fix = "name the commander in an earlier line"
        raise Illegal(f"you have used what {state.commander} brings free", "6.2.2", fix)
    yield e.CommandGiven(name, state.flagship)


def _form(state: State, order: Phrase) -> group.Events:
    event = e.Deployed(arrange(state, order.all("tag", "ship"), at_sea=False), "set-up")
    event.apply(after := clone(state))
    if not after.fighting():
        raise Illegal("the flagship must be in the Screening or Main Force", "4.1.7")
    yield event


def _flagship(state: State, order: Phrase) -> group.Events:
    name = order.need("ship")
    if state.ships.get(name) not in state.fighting():
        raise Illegal(f"{name} is not in the Screening or Main Force", "4.1.7", "`form` it there")
    yield e.CommandGiven(state.commander, name)


class Outfit(Form):
    kind = "outfit"
    rule = "4.1"
    handlers = {
        "arm": ordnance.arm,
        "r&r": _rest,
        "commander": _command,
        "form": _form,
        "flagship": _flagship,
    } | forms.PURCHASES
    verbs = tuple(handlers)

    def prompt(self) -> str:
        target = self.state.box.targets[self.state.target]
        return (
            f"Fit out the task force for target {target.number}, {target.name}, with"
            f" {self.state.so} SO. Ordnance that is not fired is lost."
        )

    def add(self, order: Phrase, earlier: tuple[Item, ...]) -> tuple[Item, ...]:
        if order.verb not in ("r&r", "adjust") and not self.after(earlier).fit_officers():
            raise Illegal("no commander is fit to sail", "4.1.5.2", "put a line `r&r` first")
        return super().add(order, earlier)

    def default(self) -> tuple[Item, ...]:
        state = self.state
        worn_out = not state.fit_officers() or not state.fighting()
        helps = any(state.status(ship.name, -REST_STRESS) != "Unfit" for ship in state.group())
        rest = [Phrase("r&r")] if worn_out and helps else []
        free = [phrase("buy", support=c.AMMUNITION)] if group.free_supply_ship(state) else []
        if state.box.targets[state.target].success == "mines":
            free.insert(0, phrase("buy", support=c.SWEEPER))
        return self.armed(self.fill(rest + free))

    def armed(self, items: tuple[Item, ...]) -> tuple[Item, ...]:
        """These items, then a standard load in one order for each unit."""
        for unit, load in ordnance.standard(self.after(items)).items():
            parts = [part for w, n in load for part in (("number", str(n)), ("weapon", w))]
            kind = "ship" if unit in self.state.box.ships else "helicopter"
            items = self.fill([Phrase("arm", ((kind, unit), *parts))], items)
        return items

    def template(self) -> list[str]:
        state = self.state
        now = layout({ship.name: ship.position for ship in state.group()})
        if not state.fit_officers():
            return super().template()
        lines = [f"commander {state.commander}"]
        if state.flagship:
            lines += [" ".join(("form", *now)), f"flagship {state.flagship}"]
        return lines + super().template()


def assemble(step: Step) -> Stage:
    """4.1.5: fitting out starts from every fit ship, placed as before."""
    state = step.state
    for n in range(state.box.targets[state.target].convoy):
        step.record(
            e.SupportJoined(0, f"{c.CONVOY} {n + 1}", c.CONVOY, vacancy(state, "protected"))
        )
    step.record(_usual_positions(state))
    step.record(_usual_command(state))
    return "outfit"


def _usual_positions(state: State) -> e.Deployed:
    fit = state.fit()
    positions = {s.name: s.station for s in fit if force_of(s.station) in ("screen", "main")}
    free = [n for n in POSITIONS["screen"] + POSITIONS["main"] if n not in positions.values()]
    positions |= dict(zip((s.name for s in fit if s.name not in positions), free, strict=False))
    return e.Deployed({ship.name: 0 for ship in state.group()} | positions, "set-up")


def _usual_command(state: State) -> e.CommandGiven:
    commander = min(
        state.officers(), key=lambda n: (state.status(n) == "Unfit", n != state.commander)
    )
    return e.CommandGiven(commander, _default_flagship(state))


def _default_flagship(state: State) -> str:
    """The same ship as before, or else the sturdiest, in the Main Force if there is one."""
    ships = state.fighting()
    ships.sort(key=lambda s: (s.name == state.flagship, s.force == "main", state.hull(s) - s.hull))
    return ships[-1].name if ships else ""


def fit_out(step: Step) -> Stage:
    state = step.state
    if has_commander(state) and forms.carry_out(step, step.ask(Outfit(state, US))):
        return "outfit"
    chosen = f"target {state.target} was already chosen"
    step.lapse(chosen, until=("sail", "rest"), only=("attack", "another"))
    forms.settle_focus(step)
    if not (state.fighting() and state.fit_officers()):
        lacking = "commander" if state.fighting() else "ship"
        step.record(e.MissionDecided("failure", f"no {lacking} is fit to sail"))
        return "debriefing"
    if state.flagship != _default_flagship(state):
        step.record(e.CommandGiven(state.commander, _default_flagship(state)))
    positions = {ship.name: ship.position for ship in state.afloat()}
    armed = bool(state.loaded)
    step.record(e.Sailed(state.box.base, positions, state.commander, state.flagship, armed))
    return "sailing"
