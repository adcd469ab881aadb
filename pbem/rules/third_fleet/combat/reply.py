"""20.3: which ships return fire in Close Combat, and how."""

from dataclasses import dataclass

from pbem.core.questions import Question
from pbem.core.words import Words
from pbem.rules.fleet.combat.attacks import AttackOrder
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.names import Name, read_names
from pbem.rules.fleet.state import ids
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.combat.attacks import choose_firers
from pbem.rules.third_fleet.combat.weapons import CLOSE, Firer, spell_firers
from pbem.rules.third_fleet.state import State

Clauses = dict[str, tuple[Name, ...]]
_CLAUSES = ("with", "intensive", "maximum", "guns")


def read_reply(words: Words, state: State, side: str) -> Clauses:
    if words.accept("none"):
        return {"none": ()}
    words.accept("normal")
    clauses: Clauses = {}
    while clause := words.accept(*_CLAUSES):
        listed = clause == "with" or (words and words.peek() not in _CLAUSES)
        clauses[clause] = read_names(words, state, side, _CLAUSES) if listed else ()
    return clauses


@dataclass
class Reply(Question[State, tuple[Firer, ...]]):
    force: Force  # the ships under attack

    kind = "reply"
    rule = "20.3"
    verbs = ("reply",)
    automatic = "return fire in Close Combat at normal strength"
    policies = ("normal", *_CLAUSES[1:], "none")

    @classmethod
    def lacks(cls, state: State) -> str:
        return state.lacks("close-combat")

    def prompt(self) -> str:
        return f"{self.force} may return fire in Close Combat."

    def moot(self) -> bool:
        return not self.default()

    def default(self) -> tuple[Firer, ...]:
        return self.follow({}) or ()

    def read(self, order: Clauses) -> tuple[Firer, ...]:
        if "none" in order:
            return ()
        return choose_firers(self.force, AttackOrder(CLOSE, None, (), order, ()))

    def spell(self, answer: tuple[Firer, ...]) -> tuple[str, ...]:
        return (f"reply {spell_firers(answer) if answer else 'none'}",)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> Clauses:
        return read_reply(words, state, side)

    def follow(self, policy: Clauses) -> tuple[Firer, ...] | None:
        return self.read(policy) if passes(self.read, policy) else None

    def subjects(self) -> tuple[str, ...]:
        return ids(self.force.units)
