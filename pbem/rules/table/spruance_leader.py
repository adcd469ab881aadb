"""Spruance Leader on a table: the Player Log, and attacks."""

from collections.abc import Callable, Iterable
from copy import copy

from msgspec.structs import asdict, replace

from pbem.core import views
from pbem.core.errors import Illegal, Unreadable, did_you_mean
from pbem.core.events import GameCreated, Play
from pbem.core.game import Outline, clone
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.names import fold
from pbem.rules.spruance_leader import attacks, crews
from pbem.rules.spruance_leader import battle_events as b
from pbem.rules.spruance_leader import cards as c
from pbem.rules.spruance_leader import events as e
from pbem.rules.spruance_leader.box import US
from pbem.rules.spruance_leader.deeds import Deed
from pbem.rules.spruance_leader.display import FORCE
from pbem.rules.spruance_leader.game import GAME as FULL
from pbem.rules.spruance_leader.state import Enemy, Entry, Squadron, State
from pbem.rules.table.arena import Arena
from pbem.rules.table.game import PHASE, read_setup, table_game
from pbem.rules.table.journal import Journal
from pbem.rules.table.orders import Action, Order, Rules, recording, worded

LARGEST = 99
WHY = "play on the table"

_NO_CAMPAIGN = 'game = ""\ntitle = ""\ncampaign = "north-atlantic"\nlength = "long"\n'
_LEVELS = {level.casefold(): n for n, level in enumerate(c.LEVELS)}
_SKILLS = ("ship", "sub", "air", "shaken_ship", "shaken_sub", "shaken_air")
_VALUES = ("okay", "shaken", "cool", "xp", "hull", *_SKILLS)
_KEPT = (b.Expended, e.Learned)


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


class Struck(Play, frozen=True):
    topic = "table.struck/1"
    target: str
    hits: int
    destroyed: bool


def _start(created: GameCreated) -> TableState:
    campaign = read_setup(created.scenario_text).campaign
    state = FULL.start(created if campaign else replace(created, scenario_text=_NO_CAMPAIGN))
    so = state.so if campaign else 0
    return replace(TableState(**asdict(state)), so=so, mission=1, log=[Entry(so)], stage="")


def _find(words: Words, names: Iterable[str]) -> str | None:
    """Take the longest of these names that the next words spell."""
    known, typed = {fold(name): name for name in names}, words.rest()
    cut = next(
        (n for n in range(min(len(typed), 5), 0, -1) if fold("".join(typed[:n])) in known), 0
    )
    words.restore(typed[cut:])
    return known[fold("".join(typed[:cut]))] if cut else None


def _name(words: Words, names: Iterable[str], what: str, otherwise: str = "") -> str:
    names = list(names)
    if found := _find(words, names):
        return found
    word = words.next(what)
    raise Unreadable(f"{word[:40]!r} is not {what}", fix=did_you_mean(word, names, otherwise))


def _unit(
    state: State, words: Words, *among: Iterable[str], what: str = "one of your units"
) -> str:
    groups = among or (state.ships, state.helicopters, state.commanders)
    name = _name(words, (name for group in groups for name in group), what, "`add` it first")
    if gone := state.unit(name).gone:
        raise Illegal(f"{name} is {gone}")
    return name


def _armed(state: State, words: Words) -> str:
    return _unit(state, words, state.ships, state.helicopters, what="your ship or helicopter")


def _number(words: Words, what: str, least: int = -LARGEST) -> int:
    if (number := words.number(what, least)) > 10 * LARGEST:
        raise Illegal(f"the limit is {10 * LARGEST}")
    return number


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
        name = _find(words, cards) or words.next("its name")[:20]
        like = name if name in cards else next(iter(shelves[kind]))
    else:
        fix = "for your own card, write `add ship NAME okay N shaken N hull N`"
        name = like = _name(words, cards, "a card", fix)
    if fold(name) in map(fold, (*state.ships, *state.helicopters, *state.commanders)):
        raise Illegal(f"{name} is on the log already")
    level = _LEVELS[words.accept(*_LEVELS) or "average"]
    joins: Play = e.Appointed(name, level) if like in box.officers else e.ShipBought(0, name, level)
    if like in box.helicopters:
        words.one_of("`on` and its ship", ["on"])
        joins = e.HelicopterBought(0, name, _unit(state, words, state.ships, what="your ship"))
    values = _values(words)
    return recording(*[CardSet(name, like, values)] * bool(values or name != like), joins)


def _set(state: State, side: str, words: Words) -> Action:
    name = _unit(state, words)
    if name not in state.helicopters and (level := words.accept(*_LEVELS)):
        return recording(e.Swapped({name: _LEVELS[level]}))
    if not words:
        raise Unreadable("there is nothing to set")
    return recording(CardSet(name, name, _values(words)))


def _stress(state: State, side: str, words: Words) -> Action:
    name, change, why = _unit(state, words), _number(words, "the stress"), _why(words)
    return lambda step: crews.stress(step, name, change, why)


def _xp(state: State, side: str, words: Words) -> Action:
    name = _unit(state, words, state.ships, state.commanders, what="your ship or commander")
    gain, why = _number(words, "the experience"), _why(words)
    return lambda step: crews.learn(step, name, gain, why)


def _promote(state: State, side: str, words: Words) -> Action:
    name = _unit(state, words, state.ships, state.commanders, what="your ship or commander")
    unit, cost = state.ships.get(name) or state.commanders[name], crews.promotion_cost(state, name)
    if not 0 < cost <= unit.xp:
        cause = f"has {unit.xp} XP of the {cost} needed" if cost else "is at the highest level"
        raise Illegal(f"{name} {cause}", "6.3.6")
    return recording(e.Promoted(name, unit.level + 1, unit.xp - cost))


def _so(state: State, side: str, words: Words) -> Action:
    if not words.peek().startswith(("+", "-")):
        raise Unreadable("the SO need a sign")
    change, why = _number(words, "the SO", -10 * LARGEST), _why(words)
    if state.so + change < 0:
        raise Illegal(f"you have {state.so} SO left, so cannot spend {-change}")
    return lambda step: crews.fund(step, change, why)


def _rounds(state: State, words: Words) -> tuple[str, int]:
    """`2 Harpoon` or `Harpoon 2`; the count is 0 if none is given."""
    names = {
        name: w.name for w in state.box.ordnance.values() for name in (w.name, w.alias) if name
    }
    count = _number(words, "a count", 1) if words.at_number() else 0
    weapon = (names | {c.GUN: c.GUN})[_name(words, [*names, c.GUN], "a weapon")]
    return weapon, count or (_number(words, "a count", 1) if words.at_number() else 0)


def _require_left(state: State, unit: str, weapon: str, count: int) -> None:
    if count > (left := state.rounds(unit, weapon)):
        load = (f"{n} {w}" for w in state.box.ordnance if (n := state.rounds(unit, w)))
        fix = f"in all it has left: {', '.join(load) or 'nothing'}"
        raise Illegal(f"{unit} has {left} {weapon} left, so cannot spend {count}", fix=fix)


def _ordnance(event: Callable[[State, str, str, int], Play]) -> Callable[..., Action]:
    def read(state: State, side: str, words: Words) -> Action:
        unit, due = _armed(state, words), dict[str, int]()
        while words or not due:
            weapon, count = _rounds(state, words)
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
    _require_left(state, unit, weapon, count)
    return b.Expended(unit, weapon, count)


def _damage(state: State, side: str, words: Words) -> Action:
    ship = state.ships[_unit(state, words, state.ships, what="your ship")]
    hull = ship.hull + (_number(words, "the hull hits") if words else 1)
    if hull < 0:
        raise Illegal(f"{ship.name} has only {ship.hull} hull hits")
    hit = b.Damaged(ship.name, "", hull, state.hull(ship))
    return recording(hit, *_losses(state, ship.name) * (hull >= state.hull(ship)))


def _losses(state: State, name: str) -> list[Play]:
    return [b.Lost(name, "sunk" if name in state.ships else "lost")]


def _next(state: TableState, side: str, words: Words) -> Action:
    turn = TurnPassed(state.clock + 1)
    if words.one_of("`turn` or `mission`", ("turn", "mission")) == "turn":
        return recording(turn)
    return recording(e.MissionEnded(), e.MissionBegan(state.mission + 1, 0, 0), turn)


def _attack(state: State, side: str, words: Words) -> Action:
    """6.2.2 and 7.2.2, against a card set out at the range given."""
    box, facts = state.box, dict[str, int]()
    cards = [name for name, card in box.enemies.items() if card.kind != "unknown"]
    card = _name(words, [*cards, *(name for name, _ in box.aircraft)], "an enemy card")
    words.one_of("`with` and the attacker", ["with"])
    unit = _armed(state, words)
    weapon, count = _rounds(state, words)
    while words:
        fact = words.one_of("part of an attack", ("range", "level", "hits", "modifier"))
        facts[fact] = _number(words, f"the {fact}", -20 if fact == "modifier" else 0)
    flying, count, hits = card not in cards, count or 1, facts.get("hits", 0)
    kind = c.AIR if flying else box.enemies[card].kind
    for fact in {"range"} | ({"level"} if not flying else set()):
        if fact not in facts:
            raise Unreadable(f"the {'detection ' * (fact == 'level')}{fact} is missing")
    if kind != (c.SHIP if weapon == c.GUN else box.ordnance[weapon].against):
        raise Illegal(f"{weapon} cannot be used against {card}", "4.1.9.1")
    if weapon == c.GUN and not (unit in state.ships and box.ships[unit].gun):
        raise Illegal(f"{unit} has no gun", "4.1.9.1")
    if count > (most := 1 if weapon == c.GUN else attacks.VLS_SALVO):
        raise Illegal(f"one attack fires at most {most} {weapon}", "6.2.2")
    if hits >= (2 if flying else box.enemies[card].damage):
        raise Illegal(f"{card} would be destroyed already with {hits} hits")
    if weapon != c.GUN:
        _require_left(state, unit, weapon, count)
    display = box.display
    cell = next(
        (cell for cell in (FORCE, *display.cells) if display.range(cell) == facts["range"]), None
    )
    if cell is None or not (facts["range"] or unit in state.helicopters):
        raise Illegal(f"the range is from 1 to {display.edge}, or 0 for a helicopter")
    name = f"{kind} 1"

    def perform(step: Step[State]) -> None:
        arena = clone(step.state)
        if flying:
            arena.squadrons = {name: Squadron(name, card, cell, 2 - hits)}
        else:
            arena.enemies = {name: Enemy(name, card, cell, hits, facts["level"])}
        if unit in arena.helicopters:
            arena.change(unit, cell=FORCE)
        arena.conditions = {"attack": facts.get("modifier", 0) - arena.effect("attack")}
        attacks.perform(Arena(step, arena, _KEPT), Deed("attack", unit, name, weapon, count))
        if enemy := arena.enemies.get(name):
            step.record(Struck(card, enemy.hits, bool(enemy.gone)))
        else:
            left = arena.squadrons[name].strength if name in arena.squadrons else 0
            step.record(Struck(card, 2 - left, not left))

    return perform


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
        "sink": Order(
            worded(lambda state, side, words: recording(*_losses(state, _unit(state, words)))),
            ("sink UNIT",),
        ),
        "next": Order(worded(_next), ("next turn", "next mission")),
        "attack": Order(
            worded(_attack),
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
