"""Parts that many of the Fleet games' questions are made of."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from pbem.core.language import Parser
from pbem.core.questions import AnyQuestion, Question
from pbem.core.step import Step
from pbem.core.words import Words

Q = TypeVar("Q", bound=AnyQuestion)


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
