"""The choices made of many purchases: the campaign's start and a mission's set-up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from pbem.core.errors import Illegal, OrderError
from pbem.core.events import Play
from pbem.core.game import clone
from pbem.core.questions import Batch
from pbem.rules.spruance_leader import cards as c
from pbem.rules.spruance_leader import events as e
from pbem.rules.spruance_leader import group, ordnance
from pbem.rules.spruance_leader.box import RANDOM_SHIPS, TRAINING_FOCUS, US
from pbem.rules.spruance_leader.crews import stressed
from pbem.rules.spruance_leader.dice import Table
from pbem.rules.spruance_leader.formation import arrange, layout, vacancy
from pbem.rules.spruance_leader.group import Events
from pbem.rules.spruance_leader.phrases import Phrase
from pbem.rules.spruance_leader.state import MAIN, PROTECTED, SCREEN, UNFIT, State, force_of

REST_SO, REST_STRESS = 10, 2  # 4.1.3
USUAL_FOCUS = "asuw"


class Item(NamedTuple):
    order: Phrase
    events: tuple[Play, ...]


def phrase(verb: str, **parts: object) -> Phrase:
    return Phrase(verb, tuple((kind, str(value)) for kind, value in parts.items()))


@dataclass
class Form(Batch[State, Item]):
    """Each line is checked against the position as the lines above it leave it."""

    handlers: ClassVar[dict[str, Callable[[State, Phrase], Iterable[Play]]]]

    def after(self, items: Iterable[Item]) -> State:
        scratch = clone(self.state)
        for item in items:
            for event in item.events:
                event.apply(scratch)
        return scratch

    def add(self, order: Phrase, earlier: tuple[Item, ...]) -> tuple[Item, ...]:
        return (Item(order, tuple(self.handlers[order.verb](self.after(earlier), order))),)

    def line(self, item: Item) -> str:
        return item.order.text

    def fill(self, orders: Iterable[Phrase], earlier: tuple[Item, ...] = ()) -> tuple[Item, ...]:
        """Those of these orders that can be carried out."""
        for order in orders:
            try:
                earlier += self.add(order, earlier)
            except OrderError:
                continue
        return earlier

    def unfocused(self, items: Iterable[Item]) -> list[str]:
        """10.3: lines that offer a focus for each ship that lacks one."""
        ships = self.after(items).group() if TRAINING_FOCUS in self.state.options else []
        return [f"focus {ship.name} {USUAL_FOCUS}" for ship in ships if not ship.focus]

    def template(self) -> list[str]:
        items = self.default()
        return [*self.spell(items), *self.unfocused(items)]


def _recruit(state: State, order: Phrase) -> tuple[()]:
    group.recruits(state, order)
    return ()


_PURCHASES: dict[str, Callable[[State, Phrase], Iterable[Play]]] = {
    "buy": group.buy,
    "recruit": _recruit,
    "skill": group.buy_skill,
    "promote": group.buy_promotion,
    "focus": group.focus,
}


@dataclass
class Opening(Form):
    kind = "opening"
    rule = "2.2"
    handlers = _PURCHASES | {"commander": group.appoint, "swap": group.swap}
    verbs = tuple(handlers)

    def prompt(self) -> str:
        return (
            f"You have {self.state.so} SO for ships, helicopters and skills. Choose them and up to"
            " two commanders, and give each ship and commander a skill level."
        )

    def default(self) -> tuple[Item, ...]:
        state, box = self.state, self.state.box
        if RANDOM_SHIPS in state.options and not state.ships:
            types = ("cruiser", "destroyer", "destroyer", "frigate", "frigate")
            return self.fill(phrase("recruit", tag=type) for type in types)
        items: tuple[Item, ...] = ()
        for type in ("cruiser", "commander", "destroyer", "destroyer", "frigate"):
            offers = [phrase("buy", ship=s.name) for s in box.ships.values() if s.type == type]
            if type == "commander":
                offers = [phrase("commander", commander=name) for name in box.officers]
            items = next((more for o in offers if (more := self.fill([o], items)) != items), items)
        rest = [phrase("commander", commander=name) for name in box.officers]
        rest += [phrase("buy", helicopter=name) for name in box.helicopters]
        return self.fill(rest, items)

    def template(self) -> list[str]:
        return [*super().template(), "sail"]


def _rest(state: State, order: Phrase) -> Events:
    if "rest" in state.limits:
        raise Illegal("Priority R&R can be bought once a mission", "4.1.3")
    yield e.RestBought(group.afford(state, REST_SO, "Priority R&R"))
    for unit in state.everyone():
        yield from stressed(state, unit.name, -REST_STRESS, "Priority R&R")


def _command(state: State, order: Phrase) -> Events:
    name = order.need("commander")
    if name not in state.commanders or state.commanders[name].gone:
        raise Illegal(f"{name} is not one of your commanders", "4.1.5.2")
    if state.status(name) == UNFIT:
        raise Illegal(f"{name} is Unfit and cannot sail", "4.1.5.2", "send the other, or buy `r&r`")
    if name != state.commander and state.commander in state.credit:
        fix = "name the commander in an earlier line"
        raise Illegal(f"you have used what {state.commander} brings free", "6.2.2", fix)
    yield e.CommandGiven(name, state.flagship)


def _form(state: State, order: Phrase) -> Events:
    event = e.Deployed(arrange(state, order.all("tag", "ship"), at_sea=False), "set-up")
    event.apply(after := clone(state))
    if not after.fighting():
        raise Illegal("the flagship must be in the Screening or Main Force", "4.1.7")
    yield event


def _flagship(state: State, order: Phrase) -> Events:
    name = order.need("ship")
    if state.ships.get(name) not in state.fighting():
        raise Illegal(f"{name} is not in the Screening or Main Force", "4.1.7", "`form` it there")
    yield e.CommandGiven(state.commander, name)


def arm(state: State, order: Phrase, units: list[str] | None = None) -> Events:
    if order.all("tag"):
        loads = ordnance.standard(state, list(order.all("ship", "helicopter")) or units)
    else:
        loads = {order.need("ship", "helicopter"): order.load()}
    for unit, load in loads.items():
        if not load:
            raise Illegal("no weapon is named", "4.1.9", f"write `{order.verb} {unit} 4 Harpoon`")
        for weapon, count in load:
            event = ordnance.purchase(state, unit, weapon, count)
            event.apply(state)
            yield event


@dataclass
class Outfit(Form):
    kind = "outfit"
    rule = "4.1"
    handlers = {
        "arm": arm,
        "r&r": _rest,
        "commander": _command,
        "form": _form,
        "flagship": _flagship,
    } | _PURCHASES
    verbs = tuple(handlers)

    def prompt(self) -> str:
        target = self.state.box.targets[self.state.target]
        return (
            f"Fit out the task force for target {target.number}, {target.name}, with"
            f" {self.state.so} SO. Ordnance that is not fired is lost."
        )

    def default(self) -> tuple[Item, ...]:
        return self.armed(self.fill([phrase("buy", support=c.AMMUNITION)] * self._free_ship()))

    def armed(self, items: tuple[Item, ...]) -> tuple[Item, ...]:
        """These items, then a standard load in one order for each unit."""
        for unit, load in ordnance.standard(self.after(items)).items():
            parts = [part for w, n in load for part in (("number", str(n)), ("weapon", w))]
            kind = "ship" if unit in self.state.box.ships else "helicopter"
            items = self.fill([Phrase("arm", ((kind, unit), *parts))], items)
        return items

    def _free_ship(self) -> bool:
        return bool(self.state.special("supply-ship")) and "supply-ship" not in self.state.limits

    def template(self) -> list[str]:
        state = self.state
        now = layout({ship.name: ship.position for ship in state.group()})
        lines = [f"commander {state.commander}"]
        if state.flagship:
            lines += [" ".join(("form", *now)), f"flagship {state.flagship}"]
        return lines + super().template()


def carry_out(step: Table, items: Iterable[Item]) -> bool:
    """Whether a ship was drawn, which is done last; the form is then offered again."""
    for item in (items := list(items)):
        for event in item.events:
            step.record(event)
    drawn = [group.recruit(step, item.order) for item in items if item.order.verb == "recruit"]
    return any(drawn)


def _settle_focus(step: Table) -> None:
    for ship in step.state.group() if TRAINING_FOCUS in step.state.options else ():
        if not ship.focus:
            step.record(e.Focused(ship.name, USUAL_FOCUS))


def opening(step: Table) -> str:
    """2.2. A form with no ship or no commander is completed with the default's."""
    state = step.state
    if carry_out(step, step.ask(Opening(state, US))):
        return "opening"
    if not state.ships and carry_out(step, Opening(state, US).default()):
        return "opening"
    if not state.commanders:
        step.record(e.Appointed(state.box.officers[0], group.starting_level(state, "")))
    _settle_focus(step)
    return "mission"


def assemble(step: Table) -> str:
    """4.1.5: the force that the form starts from, which is every fit ship, placed as before."""
    state = step.state
    for n in range(state.box.targets[state.target].convoy):
        step.record(e.SupportJoined(0, f"{c.CONVOY} {n + 1}", c.CONVOY, vacancy(state, PROTECTED)))
    fit = [ship for ship in state.group() if state.status(ship.name) != UNFIT]
    positions = {s.name: s.station for s in fit if force_of(s.station) in (SCREEN, MAIN)}
    free = [n for n in range(1, 6) if n not in positions.values()]
    positions |= dict(zip((s.name for s in fit if s.name not in positions), free, strict=False))
    step.record(e.Deployed({ship.name: 0 for ship in state.group()} | positions, "set-up"))
    officers = [name for name, officer in state.commanders.items() if not officer.gone]
    officers.sort(key=lambda name: (state.status(name) == UNFIT, name != state.commander))
    step.record(e.CommandGiven(officers[0], _default_flagship(state)))
    return "outfit"


def _default_flagship(state: State) -> str:
    """The same ship as before, or else the sturdiest, in the Main Force if there is one."""
    ships = state.fighting()
    ships.sort(
        key=lambda s: (
            s.name == state.flagship,
            force_of(s.position) == MAIN,
            state.hull(s) - s.hull,
        )
    )
    return ships[-1].name if ships else ""


def outfit(step: Table) -> str:
    """4.1.3 to 4.1.11."""
    state = step.state
    if carry_out(step, step.ask(Outfit(state, US))):
        return "outfit"
    _settle_focus(step)
    if not state.fighting():
        step.record(e.MissionDecided("failure", "no ship is fit to sail"))
        return "debriefing"
    if state.flagship != _default_flagship(state):
        step.record(e.CommandGiven(state.commander, _default_flagship(state)))
    positions = {ship.name: ship.position for ship in state.afloat()}
    armed = bool(state.loaded)
    step.record(e.Sailed(state.box.base, positions, state.commander, state.flagship, armed))
    return "sailing"
