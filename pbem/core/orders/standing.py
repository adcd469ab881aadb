"""One side's standing orders, answering the questions that its pending orders do not."""

from contextlib import suppress
from typing import Any

from pbem.core.errors import OrderError
from pbem.core.events import Plan
from pbem.core.language import ASK, AUTO, Language, Standing
from pbem.core.lines import Line, Note
from pbem.core.orders.limits import MOST_EFFORT
from pbem.core.orders.pending import Pending
from pbem.core.questions import AnyQuestion


class StandingOrders(Pending):
    def __init__(self, language: Language, plan: Plan, strict: bool = False) -> None:
        super().__init__(language, plan)
        self.strict = strict  # no standing order acts
        self._read: dict[str, Standing] = {}

    def stand(self, text: str, state: Any) -> None:
        """A standing order replaces those that it would always overrule."""
        new = self._reading(text, state)

        def overruled(old: Standing) -> bool:
            same_case = not new.condition or new[3:] == old[3:]
            same_kind = new.kind == old.kind or (new.kind == "all" and not self._is_habit(old))
            within = self._is_habit(old) and old.scope and old.scope <= new.scope
            return same_kind and (old.scope == new.scope or bool(within)) and same_case

        kept = {old: order for old, order in self.in_force(state).items() if not overruled(order)}
        cancels = self._is_habit(new) and new.policy is None
        needed = not cancels or any(
            o.kind == new.kind and o.scope & new.scope for o in kept.values()
        )
        self.standing = (*kept, text) if needed else tuple(kept)

    def in_force(self, state: Any) -> dict[str, Standing]:
        """By their text. One that no longer reads, as when a unit has changed sides, is dropped."""
        found = {}
        for text in self.standing:
            try:
                found[text] = self._reading(text, state)
            except OrderError as error:
                self.cancel(text, "dropped", error.reason)
        return found

    def without_habit(self, text: str, state: Any) -> set[str]:
        """Those of the units in a text such as `course Drum` that have no such habit."""
        wanted = self._reading(f"{text} none", state)
        lacking = set(wanted.scope)
        for order in self.in_force(state).values():
            if order.kind == wanted.kind and order.policy is None:
                lacking |= wanted.scope & order.scope
            elif order.kind == wanted.kind:
                lacking -= order.scope
        return lacking

    def update_habits(self, state: Any) -> None:
        """Rewrite each habit whose words play has outdated."""
        for text in self.standing:
            habit = self.language.habits.get(text.partition(" ")[0].casefold())
            if habit and habit.updated:
                with suppress(OrderError):
                    order = self._reading(text, state)
                    if found := order.policy and habit.updated(order.policy, order.scope, state):
                        new, cause = found
                        self.standing = tuple(new if t == text else t for t in self.standing)
                        reason = f"{cause}, so it became `standing {new}`"
                        self.note("changed", Line(0, "standing", f"standing {text}"), reason)

    def cancel(self, text: str, fate: str, reason: str) -> None:
        self.standing = tuple(other for other in self.standing if other != text)
        self.note(fate, Line(0, "standing", f"standing {text}"), reason)

    def of_kind(self, kind: str, state: Any) -> dict[str, Standing]:
        if self.strict:
            return {}
        return {text: order for text, order in self.in_force(state).items() if order.kind == kind}

    def by_standing(self, question: AnyQuestion) -> Any | None:
        if self.strict or question.kind not in self.language.choices:
            return None
        for text, order in reversed(self.in_force(question.state).items()):
            if order.kind not in (question.kind, "all"):
                continue
            if order.scope and order.scope.isdisjoint(question.subjects()):
                continue
            if order.condition and self.effort > MOST_EFFORT:
                return None
            if order.condition and self.holds(order.condition, question) == order.unless:
                found = question.refrain() if order.unless and order.policy != ASK else None
            elif order.policy == ASK:
                return None
            elif order.policy == AUTO:
                if order.kind == "all":
                    break
                found = question.default()
            else:
                found = question.follow(order.policy)
            if found is not None:
                return self._acted(text, question, found)
        if question.automatic:
            return self._acted(f"{question.kind} auto", question, question.default())
        return None

    def _is_habit(self, order: Standing) -> bool:
        return order.kind in self.language.habits

    def _reading(self, text: str, state: Any) -> Standing:
        if text not in self._read:
            self._read[text] = self.language.standing(text, state, self.side)
        return self._read[text]

    def _acted(self, text: str, question: AnyQuestion, answer: Any) -> Any:
        if answer:
            reason = f"{question.prompt()} Answer: {'; '.join(question.spell(answer))}"
            self.notes.append(Note("standing", text, self.event, reason=reason))
        return answer
