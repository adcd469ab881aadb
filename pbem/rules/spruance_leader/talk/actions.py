"""Table talk at sea: who looks, fires and flies."""

from collections.abc import Iterator

from pbem.core.errors import Ambiguous, Unreadable
from pbem.rules.spruance_leader.components.cards import SONOBUOY, SUB, TLAM
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk.clauses import UNITS, Clause
from pbem.rules.spruance_leader.talk.weapons import can_fire, can_search, with_rounds
from pbem.rules.spruance_leader.talk.words import SAM, UTMOST, Token
from pbem.rules.spruance_leader.units import kind_of

ACTIVE, TOGETHER = Token("tag", "active"), Token("tag", "together")
TARGET, HELPS = Token("tag", "target"), Token("tag", "helps")
EXTRA = Token("tag", "extra")
TASM = Token("weapon", "RGM-109")
_USING = ("drop", "use", "put", "")
PASSIVE = Token("tag", "passive")
SENSORS = Token("tag", "radar"), Token("tag", "sonar"), PASSIVE


def _verb(state: State, verb: str, clause: Clause) -> str:
    """The order word, where it depends on what else is said."""
    weapons, flown = clause.values("weapon"), clause.values("helicopter")
    if SONOBUOY in weapons and verb in ("drop", "fire", "launch", "use", "deploy", "put"):
        return "buoy"
    if TLAM in weapons:
        return "strike"
    if (
        verb == "launch"
        and not clause.values("sector")
        and (clause.values("enemy") or not flown)
        and weapons
    ):
        return "fire"
    if verb in ("fire", "launch", "search") and clause.values("sector"):
        return "search"
    if verb in ("attack", "engage", "strike") or (verb in _USING and weapons):
        return "fire"
    if verb == "move" and weapons and clause.values("enemy") and not flown:  # `sends 2 Harpoons`
        return "fire"
    if not verb and TARGET in clause and clause.values("enemy"):
        return "fire"
    if verb in ("ping", "use", "detect", "") and ACTIVE in clause and flown:
        return "dip"
    looks = {ACTIVE, *SENSORS}.intersection(clause) and not weapons
    if verb == "ping" or (verb in ("use", "put", "") and looks):
        return "detect"
    if verb == "search" and not weapons:
        subs = any(kind_of(name) == SUB for name in clause.values("enemy"))
        if subs or {ACTIVE, *SENSORS} & {*clause} or not can_search(state, clause):
            return "detect"
        fix = "write `detect` for a look, or `search` and a weapon for a missile search"
        raise Ambiguous("`search` could be a detection attempt or a missile attack", fix=fix)
    return "fly" if verb in ("move", "") and flown else verb


def acting(state: State, said: str, clause: Clause, launched: set[str]) -> Iterator[str]:
    """A helicopter on deck that is sent somewhere takes off first."""
    if said in ("launch", "land") and not clause.without("ship"):  # `Scott launches`
        own = [each.name for each in state.embarked() if each.host in clause.values("ship")]
        clause = Clause([*clause, *(Token("helicopter", name) for name in own)])
    extra = [n for n, token in enumerate(clause) if token == EXTRA]
    if len(clause.values(*UNITS)) == 1:
        clause = Clause(token for n, token in enumerate(clause) if n not in extra[1:])
    cells, flown = clause.values("cell"), clause.values("helicopter")
    if said == "move" and [token.kind for token in clause] == ["helicopter", "ship"]:
        home = [Token("cell", FORCE)] if state.host(flown[0]) == clause[1].value else []
        clause, cells = Clause([*clause, *home]), [token.value for token in home]
    verb = _verb(state, said, clause)
    if verb in ("launch", "buoy", "dip") and flown and cells:
        flight = Clause(token for token in clause if token.kind in ("helicopter", "cell"))
        if verb == "launch":
            yield from _acting(state, said, clause.without("cell"))
            yield from _acting(state, "fly", flight)
            return
        if any(_cell(state, name) != cells[-1] for name in flown):
            yield from acting(state, "fly", flight, launched)
        clause = clause.without("cell")
    if verb == "fly" and FORCE not in cells:
        yield from (f"launch {n}" for n in flown if not (_cell(state, n) or n in launched))
    if clause.values("enemy"):  # The Tomahawk for ships is the TASM.
        clause = Clause(TASM if token == Token("weapon", TLAM) else token for token in clause)
    yield from _acting(state, said, clause)


def _cell(state: State, name: str) -> str:
    """Where the helicopter is; empty if it is on deck."""
    return state.helicopters[name].cell if name in state.helicopters else ""


def _acting(state: State, said: str, clause: Clause) -> Iterator[str]:
    if not (verb := _verb(state, said, clause)):
        return
    if clause.values("enemy") or verb == "strike":
        clause = clause.without(TARGET)
    if HELPS in clause and len(ships := clause.values("ship")) == 2:  # The one helped rolls.
        between = clause.index(HELPS) < clause.index(Token("ship", ships[1]))
        pair = (Token("ship", name) for name in (ships[::-1] if between else ships))
        clause = Clause([*pair, *clause.without("ship", HELPS), TOGETHER])
    if TOGETHER in clause and verb == "detect":
        clause = Clause(sorted(clause, key=lambda token: token.kind != "ship"))
    if PASSIVE in clause and (ACTIVE in clause or verb == "dip" or said == "ping"):
        raise Ambiguous("that could be active or passive sonar", fix="write one of them")
    if verb in ("detect", "dip"):
        clause = clause.without(*SENSORS)
    if verb == "dip":
        clause = clause.without(ACTIVE)
    elif said == "ping" and ACTIVE not in clause:
        clause.append(ACTIVE)
    if verb == "buoy":
        clause = clause.without(Token("weapon", SONOBUOY), Token("number", "1"))
    if verb == "strike":
        yield from _strikes(state, clause)
        return
    if verb in ("launch", "land", "fly", "hunt"):  # Her own ship only says whose she is.
        hosts = {state.host(name) for name in clause.values("helicopter")}
        clause = clause.without(*(Token("ship", host) for host in hosts))
    if [token.kind == "all" for token in clause if token.kind in UNITS] == [False, True]:
        fix = "name one enemy, or give each ship its own line"
        raise Ambiguous("one action cannot be for `all`", fix=fix)
    prefix = "raid " if state.squadrons else ""
    for units, rest in clause.shares():
        names, each = units.values("ship", "helicopter"), bool(clause.values("all"))
        if verb == "detect" and len(names) == 2 and not each:
            if TOGETHER not in rest:
                fix = "add `each` for two attempts, or `together` for a Focus Detect"
                raise Ambiguous("two ships could look apart, or as one", "6.2.2", fix)
            names, rest = [" and ".join(names)], rest.without(TOGETHER, EXTRA)
        if verb == "fire" and names[1:] and rest.values("number") and not each:
            raise Ambiguous("the rounds could be for each unit or for all", fix="add `each`")
        if each and not names:
            flown = verb in ("launch", "land", "hunt", "fly", "dip", "buoy")
            everyone = [unit.name for unit in (state.embarked() if flown else state.fighting())]
            for name in clause.everyone(everyone):
                if verb != "fire" or can_fire(state, name, rest):
                    order = with_rounds(state, name, rest).line(verb)
                    yield f"{prefix or 'try '}{order} with {name}"
        elif verb == "launch":
            yield from (rest.line(verb, name) for name in names)
        else:
            yield from (f"{prefix}{with_rounds(state, n, rest).line(verb)} with {n}" for n in names)
        if not units and UTMOST in rest:
            raise Unreadable("cannot tell whose rounds those are", fix="name the ship")
        if not units:
            yield prefix + rest.without(*[SAM] if prefix else []).line(verb)


def _strikes(state: State, clause: Clause) -> Iterator[str]:
    """With no number, a ship fires every TLAM; with no ship named, each that has some does."""
    for units, rest in clause.without(Token("weapon", TLAM), UTMOST).shares():
        armed = [ship.name for ship in state.fighting() if state.rounds(ship.name, TLAM)]
        whole = not rest or units.values("all")
        names = units.values("ship") or (clause.everyone(armed) if whole else [])
        yield from [f"{rest.line('strike')} with {name}" for name in names] or [rest.line("strike")]
