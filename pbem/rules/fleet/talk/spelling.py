"""Names as the game spells them, in a line that is otherwise in the order words."""

from functools import partial

from pbem.core.errors import Unreadable, did_you_mean
from pbem.core.speech import is_slip
from pbem.core.words import split
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.talk.facts import about_a_unit, cases
from pbem.rules.fleet.talk.listening import Listening
from pbem.rules.fleet.talk.nearness import any_in_range
from pbem.rules.fleet.talk.tokens import Token, tokens
from pbem.rules.fleet.talk.vocabulary import Part, vocabulary

_ARTICLES = ("the", "my", "our", "uss", "hms", "please", "hex", "still")
_LATER = ("next", "turn", "tomorrow", "tonight")
_VAGUE = ("whichever", "whatever", "nearest", "closest", "anything", "surviving")


class Spelling(Listening):
    def _unknown(self, token: Token) -> Unreadable:
        names = [
            name for unit in self.state.units.values() for name in (unit.id, unit.counter.name)
        ]
        names += [base.name for base in self.state.bases.values()]
        verbs = (word for word, (part, _) in vocabulary().items() if part is Part.ACTION)
        hint = (
            did_you_mean(token.typed, names) if not token.typed.islower() or token.typed[4:] else ""
        )
        hint = hint or did_you_mean(token.typed, filter(partial(is_slip, token.typed), verbs))
        if token.typed.casefold() == "if":
            hint = "put `if CONDITION:` before the order that it is for, and `else` before another"
        elif token.typed.casefold() in _VAGUE:
            hint = "rank the targets, as in `A or B`; the first that can be hit is attacked"
        elif token.typed.casefold() in _LATER:
            hint = "put a line `next turn` or `turn N` above the orders for that turn"
        elif token.typed.casefold() == "away":
            hint = "write `within 2 of UNIT` to stop short of it, or `away from UNIT` to withdraw"
        error = Unreadable(f"cannot read {token.typed[:40]!r}", fix=hint)
        error.unread = token.unread
        return error

    def _borrowed(self, text: str) -> str:
        words = split(text)
        for start, own in self.dialect.borrowed.items():
            if split(text.casefold())[: len(start.split())] == start.split():
                return " ".join([own, *words[len(start.split()) :]])
        return text

    def tidy(self, text: str) -> str:
        text, target = self._borrowed(text), self.context.target
        forces = self.context.forces
        if condition := about_a_unit(text):
            name, fact = condition
            if fact == "within 1 of" and forces and forces[-1].units:
                fact += f" {forces[-1].units[0].id}"
            if name or target:
                text = f"{name or target} {fact}"
        words = []
        for token in tokens(text, self.state):
            if token.part is Part.UNITS and token.value.named:
                words.append(self._spelled(token))
            elif token.part is Part.ZONE:
                words.append(token.value)
            elif token.part is Part.HEX:
                words.append(self.context.place(token))
            elif token.typed.casefold() not in (*_ARTICLES, ","):
                words.append(token.typed)
        return " ".join(words)

    def cases(self, text: str) -> tuple[str, str] | None:
        return any_in_range(text, self.unread) or cases(text, self.state, self.side)

    def unit_numbered(self, name: str, number: str) -> str:
        found = tokens(spelling := f"{name}-{number}", self.state)
        nouns = [token.value for token in found if token.part is Part.UNITS]
        one = len(found) == len(nouns) == 1 and (nouns[0].group or len(nouns[0].ids) == 1)
        named = [token.value for token in tokens(name, self.state) if token.part is Part.UNITS]
        if not one and named and len(named[0].ids) > 1:
            raise Unreadable(f"there is no {name} #{number}", fix="see `status`")
        return spelling if one else ""

    def _spelled(self, token: Token) -> str:
        noun = token.value
        counters = {self.state.units[id].counter.name for id in noun.ids}
        if noun.group:
            return " ".join(ids(self.context.to_form(noun.group))) or self.group_name(noun.group)
        if noun.plural or len(noun.ids) == 1:
            return " ".join(noun.ids)
        return str(counters.pop() if len(counters) == 1 else token.typed)
