"""Spruance Leader on a table: the Player Log, and attacks."""

from collections.abc import Callable, Iterable
from copy import copy

from msgspec.structs import asdict, replace

from pbem.core import views
from pbem.core.errors import Illegal, Unreadable
from pbem.core.events import GameCreated, Play
from pbem.core.game import Outline
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.names import fold
from pbem.rules.spruance_leader import crews
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.encounter.sinking import lose
from pbem.rules.spruance_leader.events import battle as b
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.game import GAME as FULL
from pbem.rules.spruance_leader.state import Entry, State
from pbem.rules.table.game import PHASE, read_setup, table_game
from pbem.rules.table.journal import Journal
from pbem.rules.table.orders import Action, Order, Rules, recording, worded
from pbem.rules.table.spruance_attack import Struck, read_attack
from pbem.rules.table.spruance_words import (
    LARGEST,
    find_name,
    read_armed,
    read_name,
    read_number,
    read_rounds,
    read_unit,
    require_left,
)

WHY = "play on the table"

_NO_CAMPAIGN = 'game = ""\ntitle = ""\ncampaign = "north-atlantic"\nlength = "long"\n'
_LEVELS = {level.casefold(): n for n, level in enumerate(c.LEVELS)}
_SKILLS = ("ship", "sub", "air", "shaken_ship", "shaken_sub", "shaken_air")
_VALUES = ("okay", "shaken", "cool", "xp", "hull", *_SKILLS)


class TableState(State):
    clock: int = 1  # turns, counted through the whole campaign
    journal: Journal = Journal()


class TurnPassed(Play, frozen=True):
    topic = "table.turn/1"
    turn: int

    def apply(self, state: TableState) -> None:
        state.clock = self.turn


class CardSet(Play, frozen=True):
    """Values from the players' own card, for every level. A new card starts as a copy."""

    topic = "table.card/1"
    name: str
    like: str
    values: dict[str, int]

    def apply(self, state: TableState) -> None:
        box = state.box = copy(state.box)
        for shelf in ("ships", "ship_levels", "commanders", "helicopters"):
            cards = dict(getattr(box, shelf))
            for key, card in list(cards.items()):
                if card.name == self.like:
                    values = {**self.values, **({"number": ""} if self.name != self.like else {})}
                    own = {k: v for k, v in values.items() if k in card.__struct_fields__}
                    key = self.name if isinstance(key, str) else (self.name, key[1])
                    cards[key] = replace(card, name=self.name, **own)
            setattr(box, shelf, cards)


def _start(created: GameCreated) -> TableState:
    campaign = read_setup(created.scenario_text).campaign
    state = FULL.start(created if campaign else replace(created, scenario_text=_NO_CAMPAIGN))
    so = state.so if campaign else 0
    return replace(TableState(**asdict(state)), so=so, mission=1, log=[Entry(so)], stage="")


def _why(words: Words) -> str:
    words.accept("for")
    return " ".join(words.rest()) or WHY


def _values(words: Words) -> dict[str, int]:
    found, known = {}, {name.replace("_", "-"): name for name in _VALUES}
    while words:
        value = words.choose("a value on the card", known)
        found[value] = words.number(f"a number for {value}", -9 if value in _SKILLS else 0)
        if found[value] > 29:
            raise Illegal(f"{value} can be at most 29")
    return found


def _add(state: State, side: str, words: Words) -> Action:
    box = state.box
    shelves: dict[str, Iterable[str]] = {
        "ship": box.ships,
        "helicopter": box.helicopters,
        "commander": box.officers,
    }
    cards = [name for shelf in shelves.values() for name in shelf]
    if kind := words.accept(*shelves):
        name = find_name(words, cards) or words.next("its name")[:20]
        like = name if name in cards else next(iter(shelves[kind]))
    else:
        fix = "for your own card, write `add ship NAME okay N shaken N hull N`"
        name = like = read_name(words, cards, "a card", fix)
    if fold(name) in map(fold, (*state.ships, *state.helicopters, *state.commanders)):
        raise Illegal(f"{name} is on the log already")
    level = _LEVELS[words.accept(*_LEVELS) or "average"]
    joins: Play = e.Appointed(name, level) if like in box.officers else e.ShipBought(0, name, level)
    if like in box.helicopters:
        words.one_of("`on` and its ship", ["on"])
        joins = e.HelicopterBought(0, name, read_unit(state, words, state.ships, what="your ship"))
    values = _values(words)
    return recording(*[CardSet(name, like, values)] * bool(values or name != like), joins)


def _set(state: State, side: str, words: Words) -> Action:
    name = read_unit(state, words)
    if name not in state.helicopters and (level := words.accept(*_LEVELS)):
        return recording(e.Swapped({name: _LEVELS[level]}))
    if not words:
        raise Unreadable("there is nothing to set")
    return recording(CardSet(name, name, _values(words)))


def _stress(state: State, side: str, words: Words) -> Action:
    name, change, why = read_unit(state, words), read_number(words, "the stress"), _why(words)
    return lambda step: crews.stress(step, name, change, why)


def _xp(state: State, side: str, words: Words) -> Action:
    name = read_unit(state, words, state.ships, state.commanders, what="your ship or commander")
    gain, why = read_number(words, "the experience"), _why(words)
    return lambda step: crews.learn(step, name, gain, why)


def _promote(state: State, side: str, words: Words) -> Action:
    name = read_unit(state, words, state.ships, state.commanders, what="your ship or commander")
    unit, cost = state.ships.get(name) or state.commanders[name], state.promotion_cost(name)
    if not 0 < cost <= unit.xp:
        cause = f"has {unit.xp} XP of the {cost} needed" if cost else "is at the highest level"
        raise Illegal(f"{name} {cause}", "6.3.6")
    return recording(e.Promoted(name, unit.level + 1, unit.xp - cost))


def _so(state: State, side: str, words: Words) -> Action:
    if not words.peek().startswith(("+", "-")):
        raise Unreadable("the SO need a sign")
    change, why = read_number(words, "the SO", -10 * LARGEST), _why(words)
    if state.so + change < 0:
        raise Illegal(f"you have {state.so} SO left, so cannot spend {-change}")
    return lambda step: crews.fund(step, change, why)


def _ordnance(event: Callable[[State, str, str, int], Play]) -> Callable[..., Action]:
    def read(state: State, side: str, words: Words) -> Action:
        unit, due = read_armed(state, words), dict[str, int]()
        while words or not due:
            weapon, count = read_rounds(state, words)
            if weapon == c.GUN:
                raise Illegal("a gun's ammunition is not counted", "6.2.2")
            due[weapon] = due.get(weapon, 0) + (count or 1)
        return recording(*(event(state, unit, weapon, count) for weapon, count in due.items()))

    return worded(read)


def _loaded(state: State, unit: str, weapon: str, count: int) -> Play:
    if state.loaded.get((unit, weapon), 0) + count > LARGEST:
        raise Illegal(f"a unit's log holds at most {LARGEST} of one weapon")
    return e.Armed(0, unit, weapon, count)


def _spent(state: State, unit: str, weapon: str, count: int) -> Play:
    require_left(state, unit, weapon, count)
    return b.Expended(unit, weapon, count)


def _damage(state: State, side: str, words: Words) -> Action:
    ship = state.ships[read_unit(state, words, state.ships, what="your ship")]
    hull = ship.hull + (read_number(words, "the hull hits") if words else 1)
    if hull < 0:
        raise Illegal(f"{ship.name} has only {ship.hull} hull hits")

    def perform(step: Step[State]) -> None:
        step.record(b.Damaged(ship.name, "", hull, state.hull(ship)))
        if hull >= state.hull(ship):
            lose(step, ship.name, "sunk")

    return perform


def _sink(state: State, side: str, words: Words) -> Action:
    name = read_unit(state, words)
    return lambda step: lose(step, name, "sunk" if name in state.ships else "lost")


def _next(state: TableState, side: str, words: Words) -> Action:
    turn = TurnPassed(state.clock + 1)
    if words.one_of("`turn` or `mission`", ("turn", "mission")) == "turn":
        return recording(turn)
    return recording(e.MissionEnded(), e.MissionBegan(state.mission + 1, 0, 0), turn)


def _when(state: TableState) -> str:
    return f"Mission {state.mission}, turn {state.clock}"


def _position(state: TableState) -> views.Position:
    full = FULL.position(state)
    listings = [listing for listing in full.listings if listing.title == "Commanders"]
    listings.append(views.Listing("Campaign", (("SO", str(state.so)),)))
    units = tuple(replace(unit, hex=None) for unit in full.units)
    return views.Position(state.clock, _when(state), PHASE, units, tuple(listings))


def _log(state: TableState, side: str) -> views.Roster:
    missions = [
        (str(n), str(entry.opening), str(entry.left if n < state.mission else state.so))
        for n, entry in enumerate(state.log, 1)
    ]
    listing = views.Listing("Missions", (("Mission", "Starting SO", "SO left"), *missions))
    log = FULL.roster(state, side)
    return replace(log, title="Player Log", subtitle=_when(state), listings=(listing,))


RULES = Rules(
    {
        "add": Order(
            worded(_add),
            (
                "add CARD [LEVEL] [on SHIP] [VALUE N ...]",
                "add ship|helicopter|commander NAME [LEVEL] [on SHIP] VALUE N ...",
            ),
        ),
        "set": Order(worded(_set), ("set UNIT LEVEL", "set UNIT VALUE N ...")),
        "refill": Order(_ordnance(_loaded), ("refill UNIT [N] WEAPON ...",)),
        "spend": Order(_ordnance(_spent), ("spend UNIT [N] WEAPON ...",)),
        "stress": Order(worded(_stress), ("stress UNIT +N|-N [for TEXT]",)),
        "xp": Order(worded(_xp), ("xp UNIT +N [for TEXT]",)),
        "promote": Order(worded(_promote), ("promote UNIT",)),
        "so": Order(worded(_so), ("so +N|-N [for TEXT]",)),
        "damage": Order(worded(_damage), ("damage SHIP [HULL HITS]",)),
        "sink": Order(worded(_sink), ("sink UNIT",)),
        "next": Order(worded(_next), ("next turn", "next mission")),
        "attack": Order(
            worded(read_attack),
            ("attack ENEMY with UNIT [N] WEAPON range N level N [hits N] [modifier N]",),
            "dice",
        ),
    },
    {"load": "refill", "experience": "xp", "fire": "attack"},
)

GAME = table_game(
    FULL,
    RULES,
    (TurnPassed, CardSet, Struck),
    outline=lambda text: Outline(read_setup(text).title, {US: "US"}),
    start=_start,
    step=lambda step: RULES.play(step, {US: "US"}),
    turn=lambda state: state.clock,
    position=_position,
    roster=_log,
)
