"""A game's order words, conditions and standing orders, and how one line of each is read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct

from pbem.core.errors import Illegal, OrderError, Unreadable, did_you_mean, waiving
from pbem.core.lines import Line
from pbem.core.questions import NOTHING, AnyQuestion, Question
from pbem.core.talk import Talk
from pbem.core.words import Words, split

Parser = Callable[[Words, Any, str], Any]
"""Reads the rest of a line, given the state and the side. It checks names, not legality."""

Test = Callable[[AnyQuestion], bool]

ASK, AUTO, NEVER = "ask", "auto", "never"
SKIPPED = "skipped"  # the kind of standing order that says when skipped lines are offered back
NEWS = "something happens"
MOST_CLAUSES = 12
_FILLER = {"is", "are", "the", "has", "have", "been", "i", "am", "in", "of", "a", "any"}


class Verb(Struct, frozen=True):
    parse: Parser
    forms: tuple[str, ...]  # for `help` and for error messages
    level: int = 0  # from 1: carried out in the order written, and owns the deeper lines under it
    reaction: bool = False  # answers a question that is open now, so cannot be sent ahead


class Standing(NamedTuple):
    kind: str
    scope: frozenset[str]
    policy: Any
    condition: str
    unless: bool


class Habit(NamedTuple):
    """A kind of standing order that answers no question of its own."""

    read: Callable[[Words, Any, str], tuple[Iterable[str], Any]]  # its units, and a policy or None
    forms: tuple[str, ...]
    # Given the policy, its units and the state: its new text and the cause, if it needs one.
    updated: Callable[[Any, frozenset[str], Any], tuple[str, str] | None] | None = None


OFFERING_BACK = Habit(
    lambda words, state, side: ((), words.one_of("a way to offer them", (ASK, AUTO, NEVER))),
    ("ask|auto|never",),
)


class Language(Struct, frozen=True, dict=True):
    verbs: Mapping[str, Verb]
    questions: Sequence[type[AnyQuestion]]
    conditions: Mapping[str, Callable[[Words, Any, str], Test]] = {}
    aliases: Mapping[str, str] = {}
    named: Callable[[Any, str], Sequence[str]] = lambda state, word: ()  # units that a word names
    owner: Callable[[Any, str], str | None] = lambda state, unit: None  # the side of one of those

    useful: Callable[[Any, str], bool] = lambda state, form: True  # whether `help` lists a form
    # For a free game, whose orders queue as typed: the lines so far, with one more line read.
    free: Callable[[list[Line], int, str], list[Line]] | None = None
    orphaned: str = "what it belonged to had ended"  # why a line under a heading was skipped
    talk: Callable[[Any, str], Talk] = Talk
    habits: Mapping[str, Habit] = {}
    news: Callable[[Any, str], Sequence[str]] = lambda state, side: ()  # facts that end a `pass`

    @cached_property
    def sequenced(self) -> frozenset[str]:
        """The words of the orders that are carried out in the order written."""
        return frozenset(("pass", "stop", *(name for name in self.verbs if self.level(name))))

    @cached_property
    def reactions(self) -> frozenset[str]:
        """The words of the orders that answer only a question that is open now."""
        return frozenset(name for name, verb in self.verbs.items() if verb.reaction)

    @cached_property
    def choices(self) -> dict[str, type[AnyQuestion]]:
        """The questions that a standing order can answer."""
        return {q.kind: q for q in self.questions if not q.lapses and not self.answering(q).level}

    @cached_property
    def _batch_verbs(self) -> set[str]:
        return {verb for q in self.questions if q.several for verb in q.verbs}

    @cached_property
    def _answered_by(self) -> dict[str, list[type[AnyQuestion]]]:
        return {verb: [q for q in self.questions if verb in q.verbs] for verb in self.verbs}

    def lacks(self, verb: str, state: Any) -> str:
        """What this game would need for the order to be of any use; empty if it is."""
        needs = [question.lacks(state) for question in self._answered_by[verb]]
        return needs[0] if needs and all(needs) else ""

    def forms(self, verb: str, state: Any) -> tuple[str, ...]:
        """The forms of the order that this game has a use for."""
        forms = () if self.lacks(verb, state) else self.verbs[verb].forms
        return tuple(form for form in forms if self.useful(state, form))

    def level(self, verb: str) -> int:
        return self.verbs[verb].level if verb in self.verbs else 0

    def answering(self, question: AnyQuestion | type[AnyQuestion]) -> Verb:
        """The question's first verb, which says how its answers are ordered."""
        return self.verbs[question.verbs[0]]

    def verb_of(self, text: str) -> str:
        word = Words(text).peek()
        return self.aliases.get(word, word)

    def parse(self, text: str, state: Any, side: str) -> Any:
        words = Words(text)
        first = words.next("an order")
        name = self.aliases.get(first.casefold(), first.casefold())
        if name not in self.verbs:
            fix = did_you_mean(first, self.verbs, "send `help` for the list")
            raise Unreadable(f"no order {first[:40]!r}", fix=fix)
        if words.peek() != "none" and (needed := self.lacks(name, state)):
            rule = self._answered_by[name][0].rule
            raise Illegal(f"`{name}` needs {needed}, which this game lacks", rule, "leave it out")
        verb = self.verbs[name]
        try:
            nothing = name in self._batch_verbs and words.accept("none")
            order = NOTHING if nothing else verb.parse(words, state, side)
            words.end()
        except OrderError as error:
            error.unread = error.unread or len(words)
            error.fix = error.fix or "write " + " or ".join(f"`{form}`" for form in verb.forms)
            raise
        return order

    def answer(self, question: AnyQuestion, lines: Sequence[str], allowed: bool = False) -> Any:
        """The answer that these lines spell. A ruling may have `allowed` it."""
        answer = None
        for text in lines:
            if self.verb_of(text) not in question.verbs:
                raise Unreadable(f"{text!r} does not answer {question.kind}")
            with waiving(allowed):
                answer = question.take(self.parse(text, question.state, question.side), answer)
        if answer is None:
            raise Unreadable(f"no answer to {question.kind}")
        return answer

    def condition(self, text: str, state: Any, side: str, quiet: bool = True) -> Test:
        """`or` binds more loosely than `and`. `quiet`: the enemy has not acted in between."""
        if sum(word in ("and", "or") for word in split(text.casefold())) >= MOST_CLAUSES:
            raise Unreadable(f"a condition has more clauses than the limit of {MOST_CLAUSES}")
        clauses = [
            [self._test(words, state, side, quiet) for words in _divide(clause, "and")]
            for clause in _divide(split(text), "or")
        ]
        return lambda question: any(all(test(question) for test in tests) for tests in clauses)

    def _test(self, typed: list[str], state: Any, side: str, quiet: bool) -> Test:
        # The keyword may stand anywhere: "detected Kirov" and "Kirov is detected" both read.
        folded = [word.casefold() for word in typed]
        known = [*self.conditions, "quiet"]
        keyword = next((word for word in folded if word in known), None)
        if keyword is None:
            raise Unreadable(
                f"{' '.join(typed)[:80]!r} is not a condition",
                fix="use one of: " + ", ".join(known),
            )
        rest = Words(" ".join(w for w in typed if w.casefold() not in {*_FILLER, "not", keyword}))
        test = (
            (lambda _: quiet) if keyword == "quiet" else self.conditions[keyword](rest, state, side)
        )
        rest.end()
        wanted = folded.count("not") % 2 == 0
        return lambda question: test(question) == wanted

    def standing(self, text: str, state: Any, side: str) -> Standing:
        """`KIND [UNITS] POLICY [if|unless CONDITION]`, where KIND may be `all`."""
        words = Words(text)
        if kind := words.accept(*self.habits):
            try:
                names, policy = self.habits[kind].read(words, state, side)
                words.end()
            except OrderError as error:
                forms = (f"`standing {kind} {form}`" for form in self.habits[kind].forms)
                error.fix = error.fix or f"write {' or '.join(forms)}"
                raise
            return Standing(kind, frozenset(names), policy, "", False)
        typed = split(text)
        folded = [word.casefold() for word in typed]
        cut = next((i for i, word in enumerate(folded) if word in ("if", "unless")), len(typed))
        condition = " ".join(typed[cut + 1 :])
        if cut < len(typed):
            self.condition(condition, state, side)
        words = Words(" ".join(typed[:cut]))
        kind = words.one_of("a kind of standing order", [*self.choices, "all"])
        scope: set[str] = set()
        while units := self.named(state, words.peek()):
            scope.update(units)
            words.next("a unit")
        if scope and kind != "all" and self.choices[kind].subjects is Question.subjects:
            raise Unreadable(f"`standing {kind}` covers all your units", fix="leave out the names")
        if scope and kind != "all":
            self._require_fit(self.choices[kind], scope, state, side)
        if kind == "all" or words.peek() in (ASK, AUTO):
            policy = words.one_of("ask or auto", (ASK, AUTO))
            words.accept("me")
        else:
            policy = self.choices[kind].policy(words, state, side)
        words.end()
        return Standing(
            kind, frozenset(scope), policy, condition, "unless" in folded[cut : cut + 1]
        )

    def _require_fit(
        self, choice: type[AnyQuestion], scope: set[str], state: Any, side: str
    ) -> None:
        """An order for the wrong side's units would never act."""
        owners = [self.owner(state, unit) for unit in scope]
        if all(owner and (owner == side) == choice.about_enemy for owner in owners):
            whose = "the enemy's" if choice.about_enemy else "your own"
            raise Illegal(
                f"`standing {choice.kind}` is about {whose} units", fix="name those, or none"
            )


def _divide(words: list[str], by: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for word in words:
        if word.casefold() == by:
            parts.append([])
        else:
            parts[-1].append(word)
    return parts
