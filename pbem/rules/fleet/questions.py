"""Parts that many of the Fleet games' questions are made of."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from pbem.core.language import Parser
from pbem.core.offers import Offer
from pbem.core.questions import AnyQuestion, Batch, Question
from pbem.core.step import Step
from pbem.core.words import Words

Q = TypeVar("Q", bound=AnyQuestion)

T = TypeVar("T")


def needing(*options: str) -> Any:
    """`Question.lacks`, for a question that arises only with one of these options."""
    return staticmethod(lambda state: state.lacks(*options))


def needing_aircraft(*duties: str) -> Any:
    return staticmethod(lambda state: state.lacks_aircraft(*duties))


def _read_keyword(question: type[AnyQuestion], words: Words, state: Any, side: str) -> str:
    return words.one_of(f"a standing order for {question.kind}", question.policies)


keyword_policy: Any = classmethod(_read_keyword)
"""`Question.policy`, where a standing order is just one of the question's `policies`."""


def ranking_policy(read: Parser, word: str = "first") -> Any:
    """`Question.policy`, where a standing order is a word and then a list."""

    def policy(words: Words, state: Any, side: str) -> Any:
        words.one_of("a way to choose", [word])
        return read(words, state, side)

    return staticmethod(policy)


class YesOrNo(Question[Any, bool]):
    """Answered by its verb alone, or by `VERB none`. The default is yes, where it is possible."""

    policy = keyword_policy

    def moot(self) -> bool:
        return not self.default()

    def offers(self) -> list[Offer]:
        return answer_offers(self, False)

    def read(self, order: bool) -> bool:
        return order

    def spell(self, answer: bool) -> tuple[str, ...]:
        return (self.verbs[0] if answer else f"{self.verbs[0]} none",)

    def follow(self, policy: str) -> bool:
        return policy == "always"


def ask_both(step: Step[Any], question: Callable[[Any, str], Q]) -> Iterator[tuple[Q, Any]]:
    """Each side's question with its answer. Neither sees the other's answer first."""
    asked = [question(step.state, side) for side in step.state.sides]
    return zip(asked, step.ask_all(asked), strict=True)


def answer_offers(question: AnyQuestion, *answers: Any) -> list[Offer]:
    """The default, and then these other answers."""
    usual, *others = dict.fromkeys(map(question.spell, (question.default(), *answers)))
    return [Offer(usual, default=True), *map(Offer, others)]


def line_offers(
    question: Batch[Any, T], items: Iterable[T], about: Callable[[T], dict[str, Any]] = lambda _: {}
) -> list[Offer]:
    """A line for each thing that the default chooses, then for these others, then for nothing.

    `about` gives the other fields of an item's offer.
    """
    usual = question.default()
    found = {
        (line := question.line(item)): Offer((line,), default=item in usual, **about(item))
        for item in (*usual, *items)
    }
    return [*found.values(), Offer(question.spell(()), default=not usual, whole=True)]
