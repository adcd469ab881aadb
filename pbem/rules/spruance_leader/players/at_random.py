"""A player that gives legal orders at random, to exercise every rule."""

from collections.abc import Callable, Iterator
from itertools import product
from random import Random
from typing import Any

from pbem.core.errors import OrderError
from pbem.core.questions import AnyQuestion
from pbem.core.state import clone
from pbem.rules.spruance_leader.actions import options, procedures
from pbem.rules.spruance_leader.actions.commander import WAYS
from pbem.rules.spruance_leader.campaign.forms import Form
from pbem.rules.spruance_leader.campaign.group import TYPES
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.components.cards import FOCUSES, LEVELS, SUB
from pbem.rules.spruance_leader.encounter import battle
from pbem.rules.spruance_leader.orders.action_orders import GRAMMAR
from pbem.rules.spruance_leader.orders.language import LANGUAGE
from pbem.rules.spruance_leader.state import State, Turn
from pbem.rules.spruance_leader.units import POSITIONS

ASKED = [question.kind for question in LANGUAGE.questions if question.automatic]
# The actions that are seldom legal, and the skills without which some choice never arises.
SELDOM = ("buoy", "calm", "dip", "fly", "land", "launch", "maneuver", "repair", "speech")
SKILLS = ("-2 Stress", "Damage Control", "Overwatch")


def orders(question: AnyQuestion, rng: Random, memo: dict[str, Any]) -> Iterator[str]:
    state = question.state
    if isinstance(question, battle.BeginStep):
        yield from _battle(question, rng, not memo["strict"])
        return
    if isinstance(question, battle.Act):
        yield from _one_action(state, rng)
        return
    lines: list[str] = []
    answer = None

    def so_far() -> Any:
        return question.after(answer or ()) if isinstance(question, Form) else state

    for text in _wishes(question, rng, so_far):
        try:
            answer = question.take(LANGUAGE.parse(text, state, question.side), answer)
        except OrderError:
            continue
        lines.append(text)
        if not question.several:
            break
    if question.kind == "target" and rng.random() < 0.2:
        yield from ("withdraw", f"turn {state.mission}")
    yield from lines or question.spell(question.default())
    if question.kind == "opening":
        yield from (f"standing {kind} ask" for kind in ASKED if rng.random() < 0.4)


def _wishes(question: AnyQuestion, rng: Random, so_far: Callable[[], State]) -> Iterator[str]:
    """Lines, legal or not. `so_far` gives the position as those that were legal leave it."""
    state: State = question.state
    box, pick = state.box, rng.choice

    def ship() -> str:
        return pick([ship.name for ship in so_far().group()] or list(box.ships))

    def rarely(line: str, chance: float = 0.3) -> list[str]:
        return [line] if rng.random() < chance else []

    match question.kind:
        case "opening" | "outfit":
            first = question.kind == "opening"
            if first:
                yield from rarely(f"commander {pick(_showmen(state))}", 0.6)
            yield f"commander {pick(box.officers if first else list(state.commanders))}"
            yield from rarely(f"promote {pick(box.officers)}", 0.9)
            yield from rarely(f"commander {pick(box.officers)} {pick(LEVELS)}", 0.9 if first else 0)
            if first and rng.random() < 0.6:
                yield from _dipping_sonar(state, rng)
            for _ in range(12 if first else 1):
                terms = pick(("", "", "", " on-loan"))
                yield from rarely(f"buy {pick(list(box.ships))}{terms}", 0.6)
                yield from rarely(f"recruit {pick(TYPES)}", 0.2)
                yield from rarely(f"buy {pick(list(box.helicopters))}", 0.6)
                skills = [name for name in box.skills if name in SKILLS or rng.random() < 0.1]
                yield from (f"skill {pick(skills)} for {ship()}" for _ in skills[:1])
                yield from rarely(f"focus {ship()} {pick(list(FOCUSES))}")
            if first:
                yield from (f"swap {ship()} {ship()}" for _ in range(4))
                yield f"promote {pick([ship(), *box.officers])}"
                return
            yield from rarely("r&r", 0.2) + rarely(f"buy {pick(('ammunition', 'mine'))}", 0.4)
            yield f"form {pick([*POSITIONS, 'port'])} {ship()}"
            yield f"flagship {ship()}"
            for unit in state.task_force():
                yield from (
                    f"arm {unit} 2 {w}" for w in state.box.carries(unit) if rng.random() < 0.3
                )
            yield from rarely("arm standard", 0.7)
        case "mission":
            yield "rest" if rng.random() < 0.15 else "sail"
        case "target":
            yield from rarely("another", 0.5)
            yield f"attack {pick(question.offered)}"  # type: ignore[attr-defined]
        case "route":
            yield from (f"route {area}" for area in rng.sample(list(box.areas), len(box.areas)))
        case "events":
            yield f"events {pick(('shuffle', 'keep'))}"
        case "strike":
            yield from (f"strike {pick(('', '1'))} with {ship()}" for _ in range(4))
        case "deploy":
            yield f"deploy {pick(list(POSITIONS))} {ship()}"
        case "resupply":
            yield pick(("resupply standard", f"resupply {ship()} 1 Harpoon"))
        case "encounter":
            yield pick(("fight", "decline"))
        case "raid":
            for verb in ("fire", "fire", "repair", "speech", "calm"):
                yield f"raid {verb} with {ship()} {pick(('', '', 'extra', 'skill', 'bonus'))}"
        case "overwatch":
            yield f"overwatch {pick(('1', '2', 'none'))}"
        case "defense":
            yield f"defend {pick(('none', 'shield', 'nixie', 'commander', 'shield commander'))}"
        case "damage":
            yield f"absorb {pick(('skill', 'commander', 'none'))}"
        case "succession":
            yield f"flag {ship()}"
        case "rescue":
            yield pick(("rescue none", f"rescue with {ship()}"))
        case "award":
            yield f"award {ship()}"
        case "card":
            yield pick(("continue", "roll", _adjustment(state, rng)))


def _showmen(state: State) -> list[str]:
    """The commanders who have an action that is seldom legal, or else all."""
    cards = state.box.commanders.items()
    able = [name for (name, _), card in cards if any(verb in card.special for verb in SELDOM)]
    return able or list(state.box.officers)


def _dipping_sonar(state: State, rng: Random) -> Iterator[str]:
    """A helicopter that has one, and a ship to take it, which few can."""
    box = state.box
    pairs = [
        (ship.name, helicopter.name)
        for ship, helicopter in product(box.ships.values(), box.helicopters.values())
        if helicopter.dip
        and helicopter.type in ship.helicopters
        and ship.serves_in(box.campaign.theatre)
    ]
    yield from (f"buy {name}" for name in (rng.choice(pairs) if pairs else ()))


def _adjustment(state: State, rng: Random) -> str:
    """In battle, mostly harm that calls for a speech, a repair or a new flagship."""
    changes = ["so +1", "stress -1", "war +1"]
    if state.fight and (ships := state.warships()):
        name = rng.choice(ships).name
        shaking = [by for by in range(1, 20) if state.status(name, by) == "Shaken"][:1]
        changes += [f"stress +{by} {name}" for by in shaking] * 4
        changes += [f"radar +1 {name}", f"hull +9 {state.flagship}"]
    return f"adjust {rng.choice(changes)}"


def _one_action(state: State, rng: Random) -> Iterator[str]:
    """A legal action, with the same chance for each order word, and those seldom legal first."""
    legal = options.options(state)
    verbs = sorted({action.verb for action in legal})
    if not verbs:
        yield "done"
        return
    verb = rng.choice([verb for verb in verbs if verb in SELDOM] or verbs)
    yield rng.choice([action.text for action in legal if action.verb == verb])
    yield rng.choice(("stop", "stop", "stop", "done"))


def _battle(question: battle.BeginStep, rng: Random, ahead: bool) -> Iterator[str]:
    if question.may_leave and rng.random() < 0.15:
        yield "disengage"
        return
    if rng.random() < 0.25:  # It is then asked for one action at a time.
        harm = [_adjustment(question.state, rng)] if rng.random() < 0.6 else []
        yield from (question.phase, *harm, "stop")
        return
    phases = [question.phase, "slow" if question.phase == "fast" else "fast"]
    for phase in phases if ahead and rng.random() < 0.8 else phases[:1]:
        yield phase
        # Past the enemy's step, an impossible order is skipped rather than refused.
        careful = "try " if phase in (question.phase, "fast") else ""
        for line in (*_rare(question.state, rng, bool(careful)), *_likely(question.state, rng)):
            guard = rng.choice(("", "", "", "", "if detected: ", "if not clear or not shaken: "))
            yield f"  {guard}{'' if line.startswith('adjust') else careful}{line}"
        if rng.random() < 0.2:
            yield from ("if within 3", "  try move away", "else", "  try move closer", "endif")
        if rng.random() < 0.2:
            yield "  done"


def _rare(state: State, rng: Random, preparing: bool) -> Iterator[str]:
    """Actions that chance alone would seldom set up."""
    for helicopter in state.embarked() if rng.random() < 0.5 else ():
        name = helicopter.name
        if preparing:
            loads = ["", *(f"1 {w}" for w in state.box.helicopters[name].weapons)]
            yield f"launch {name} {rng.choice(loads)}"
        else:
            yield from (f"fly {name} {sub.name}" for sub in state.present(SUB)[:1])
            yield from (f"dip {name}", f"buoy {name}")
    if preparing and rng.random() < 0.1:
        yield rng.choice((_adjustment(state, rng), "adjust attack +1", "adjust turns -1"))


def _likely(state: State, rng: Random) -> Iterator[str]:
    """Mostly actions that would be legal in a fresh Slow step, as things stand."""
    fresh = clone(state)
    fresh.turn = Turn("slow")
    for _ in range(rng.randrange(40)):
        line = _action(state, rng)
        if rng.random() < 0.1 or procedures.possible(fresh, LANGUAGE.parse(line, state, US)):
            yield line


def _action(state: State, rng: Random) -> str:
    pick = rng.choice
    ships, helicopters = [s.name for s in state.warships()], [h.name for h in state.embarked()]
    flown = ("launch", "land", "fly", "dip", "buoy", "hunt")
    verb = pick([v for v in (*GRAMMAR, *["detect", "fire"] * 4) if helicopters or v not in flown])
    tags = [tag for tag in GRAMMAR[verb].keywords.split() if rng.random() < 0.12]
    if verb == "move":
        return f"move {pick(list(WAYS))}"
    if verb == "redeploy":
        return f"redeploy {pick(list(POSITIONS))} {pick(ships)}"
    unit = pick(helicopters if verb in flown else ships)
    words = [] if verb == "maneuver" else [unit]
    if verb == "fly":
        words.append(
            pick(("home", pick(list(state.box.display.cells)), pick(state.present()).name))
        )
    elif verb in ("detect", "fire"):
        words = pick(([], words, [pick(ships + helicopters)], [pick(state.present()).name]))
        partner = pick(ships)
        words += [partner] if verb == "detect" and rng.random() < 0.15 else []
    return " ".join((verb, *words, *tags))
