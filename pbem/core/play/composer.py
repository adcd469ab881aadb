"""Turn a player function into an order set, by letting it answer questions in a rehearsal.

So a built-in player sees only what its side may see, and what it writes is legal.
"""

from random import Random
from textwrap import wrap
from typing import Any, TypeVar

from pbem.core.errors import OrderError
from pbem.core.events import Plan
from pbem.core.game import WANTS_TO_SEE, Player
from pbem.core.lines import Line
from pbem.core.log.match import Match
from pbem.core.play.rehearsal import Rehearsal
from pbem.core.questions import AnyQuestion
from pbem.core.step import Wait

S = TypeVar("S")

AHEAD = 1  # segments ordered ahead, each on condition that the enemy has done nothing since
REASON_WIDTH = 44  # a longer comment could pass for a line that a mail program has wrapped


def compose(
    match: Match[Any],
    side: str,
    player: Player,
    rng: Random,
    strict: bool = False,
    ahead: bool = False,
) -> list[str]:
    """Orders for what the side owes and, unless `strict`, for what it can foresee.

    With `ahead` they cover the rest of the turn, whatever the enemy does in between.
    """
    if match.game.scripted:
        question = match.questions.get(side)
        return [*(player(question, rng, {"strict": strict}) if question else ())] or ["pass"]
    banned: set[str] = set()
    while True:  # a line can pass its first question and fail a later one: write again without it
        composer = _Composer(match, side, player, rng, strict, ahead, banned)
        failed = {line.text for line in composer.run().failed if not line.sent and not line.rider}
        if failed <= banned:
            break
        banned |= failed
    lines = composer.text + ["endif"] * composer.open_if
    if not composer.answered:
        lines.insert(0, "pass")
    return ["withdraw", *lines] if composer.withdraws else lines


class _Composer(Rehearsal[S]):
    def __init__(
        self,
        match: Match[S],
        side: str,
        player: Player,
        rng: Random,
        strict: bool,
        whole_turn: bool,
        banned: set[str],
    ) -> None:
        plan = match.ledger.plan(side)
        question = match.questions.get(side)
        self.language = match.game.language
        self.reacting = bool(question and self.language.answering(question).reaction)
        self.withdraws = bool(plan.lines) and not self.reacting and not strict
        kept = Plan(side, () if self.withdraws else plan.lines, plan.standing)
        super().__init__(match, kept, sent=-1)
        self.player, self.rng, self.strict, self.banned = player, rng, strict, banned
        self.whole_turn = whole_turn
        self.memo: dict[str, Any] = {}
        self.text: list[str] = []
        self.met: set[tuple[str, int]] = set()  # its kinds of question, with their turns
        # What is owed now has a line, or nothing is owed.
        self.answered = question is None and side not in match.ledger.waiting
        self.opening = question is not None  # the next own question is the open one
        self.turn, self.ahead, self.open_if = match.turn, 0, False

    def unfinished(self) -> bool:
        return True

    def answer(self, question: AnyQuestion) -> Any:
        if question.side != self.rehearser:
            return super().answer(question)
        opening, self.opening = self.opening, False
        verb = self.language.answering(question)
        # A routine choice takes all of its turn's lines, so its second time can have none.
        occasion = question.kind, self.game.turn(self.state)
        again = question.several and occasion in self.met
        self.met.add(occasion)
        if not opening:
            if self.reacting or (self.strict and verb.level < 2 and not verb.reaction):
                raise Wait({})
            if verb.reaction or again or self._pending(question) or question.idle():
                return super().answer(question)
        if self.whole_turn:
            if not opening and self.game.turn(self.state) > self.match.turn:
                raise Wait({})
        elif verb.level == 1 and not opening:
            self.ahead += 1
            if self.ahead > AHEAD or self.memo.get(WANTS_TO_SEE):
                raise Wait({})
        lines = self._legal(question)
        if not lines and (
            opening or verb.level == 1 or not (question.lapses or question.automatic)
        ):
            lines = list(question.spell(question.default()))
        if lines:
            self._write(lines, verb.level)
            self.answered |= opening
        return super().answer(question)

    def _pending(self, question: AnyQuestion) -> bool:
        return any(line.verb in question.verbs and not line.rider for line in self.critic.lines)

    def _legal(self, question: AnyQuestion) -> list[str]:
        lines, answer = [], None
        for text in self.player(question, self.rng, self.memo):
            if _bare(text) in self.banned:
                continue
            try:
                order = self.language.parse(_bare(text), self.state, question.side)
                answer = question.take(order, answer)
            except OrderError:
                continue
            lines.append(text)
            if not question.several:
                break
        return lines

    def _write(self, lines: list[str], level: int) -> None:
        turn = self.game.turn(self.state)
        if self.open_if and (level <= 1 or turn != self.turn):
            self.text.append("endif")
            self.open_if = False
        if turn != self.turn:
            self.text.append(f"turn {turn}")
            self.turn = turn
        if level == 1 and self.ahead:
            self.text.append("if quiet")
            self.open_if = True
        indent = "  " * (max(level - 1, 0) + self.open_if)
        for text in lines:
            reason = wrap(text.partition("#")[2].strip(), REASON_WIDTH)
            self.text += [*(f"{indent}# {part}" for part in reason), indent + _bare(text)]
        self.critic.lines += [Line(0, self.language.verb_of(t), t) for t in map(_bare, lines)]


def _bare(text: str) -> str:
    """The order without its comment."""
    return text.partition("#")[0].strip()
