"""What an `if` can test. An enemy left unnamed is the one last looked for or fired at."""

from collections.abc import Callable

from pbem.core.errors import Unreadable
from pbem.core.language import Test
from pbem.core.words import Words
from pbem.rules.spruance_leader.orders import phrases
from pbem.rules.spruance_leader.orders.phrases import Phrase
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import Enemy

Condition = Callable[[Words, State, str], Test]


def _condition(kinds: str, holds: Callable[[State, Phrase], object], *required: str) -> Condition:
    def read(words: Words, state: State, side: str) -> Test:
        try:
            phrase = phrases.read("if", words, state.box, kinds, ("level", "range", "left"))
        except Unreadable as error:
            hint = "an order on the same line follows a colon: `if detected: fire`"
            error.fix = f"{error.fix} Or {hint}" if error.fix else hint
            raise
        if len(phrase.all("number")) > 1:
            raise Unreadable("a condition takes one number")
        for kind in required:
            phrase.need(kind)
        return lambda question: bool(holds(question.state, phrase))

    return read


def _enemy(holds: Callable[[State, Enemy, int], object], *required: str) -> Condition:
    def test(state: State, phrase: Phrase) -> bool:
        names = phrase.all("enemy") or (state.turn.last,)
        return any(
            holds(state, enemy, phrase.number)
            for enemy in state.enemies.values()
            for name in names
            if state.is_called(enemy, name)
        )

    return _condition("enemy number", test, *required)


def _own(holds: Callable[[State, str], object]) -> Condition:
    """True of any unit named; with a number instead, of that many ships; with neither, of one."""

    def test(state: State, phrase: Phrase) -> bool:
        names = phrase.all("ship", "helicopter", "commander")
        own = [unit.name for unit in state.everyone()]
        ships = [ship.name for ship in state.warships() or state.group()]
        count = sum(bool(holds(state, name)) for name in names or ships if name in own)
        return count >= (phrase.number or 1)

    return _condition("ship helicopter commander number", test)


def _rounds(state: State, phrase: Phrase) -> bool:
    units = phrase.all("ship", "helicopter") or {unit for unit, _ in state.loaded}
    return sum(state.rounds(unit, phrase.need("weapon")) for unit in units) >= (phrase.number or 1)


def _damaged(state: State, name: str) -> object:
    return name in state.ships and (state.ships[name].hull or state.ships[name].damage)


def _sinking(state: State, name: str) -> bool:
    """One more hull hit would sink it."""
    return name in state.ships and state.ships[name].hull == state.hull(state.ships[name]) - 1


CONDITIONS: dict[str, Condition] = {
    "detected": _enemy(lambda _, x, level: not x.gone and x.level is not None and x.level >= level),
    "sunk": _enemy(lambda _, x, n: x.gone == "sunk"),
    "present": _enemy(lambda _, x, n: not x.gone),
    "within": _enemy(lambda state, x, n: not x.gone and x.cell and state.range(x) <= n, "number"),
    "clear": _condition("", lambda state, _: not any(map(state.needed, state.present()))),
    "shaken": _own(lambda state, name: state.status(name) != "Okay"),
    "unfit": _own(lambda state, name: state.status(name) == "Unfit"),
    "damaged": _own(_damaged),
    "sinking": _own(_sinking),
    "held": _own(lambda state, name: any(unit == name for _, unit in state.contacts)),
    "rounds": _condition("ship helicopter weapon number", _rounds, "weapon"),
}
