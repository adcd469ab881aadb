"""The choices that are coming a side's way, which it can answer now and so save a message."""

from typing import Any, TypeVar

from pbem.core.events import Plan
from pbem.core.log.match import Match
from pbem.core.play.rehearsal import Rehearsal
from pbem.core.questions import AnyQuestion
from pbem.core.step import Wait

S = TypeVar("S")


def upcoming(match: Match[Any], side: str) -> list[str]:
    """Sample orders for its planned choices between the open question and its next turn to move."""
    scout = _Scout(match, side)
    scout.run()
    return scout.samples


class _Scout(Rehearsal[S]):
    def __init__(self, match: Match[S], side: str) -> None:
        super().__init__(match, Plan(side), sent=-1)
        self.samples: list[str] = []
        self.seen = {match.ledger.waiting.get(side)}
        self.opening = side in match.questions

    def unfinished(self) -> bool:
        return True

    def unsettle(self, enemy_only: bool = False) -> None:
        if not self.tail:  # what follows hangs on a die or a card yet to come
            raise Wait({})

    def answer(self, question: AnyQuestion) -> Any:
        verb = self.game.language.answering(question)
        if question.side == self.rehearser:
            opening, self.opening = self.opening, False
            if not (opening or verb.reaction or question.idle() or question.lapses):
                if verb.level:
                    raise Wait({})
                if question.kind not in self.seen:
                    self.seen.add(question.kind)
                    self.samples += [line.removeprefix("# ") for line in question.template()]
        return question.default()
