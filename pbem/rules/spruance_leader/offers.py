"""The offer of one answer to a question."""

from typing import Any, TypeVar

from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.rules.spruance_leader.state import State

A = TypeVar("A")


def offer(question: Question[State, A], answer: A, remark: str = "", **more: Any) -> Offer:
    return Offer(
        question.spell(answer), remark=remark, default=answer == question.default(), **more
    )
