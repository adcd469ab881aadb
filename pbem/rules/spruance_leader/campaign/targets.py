"""4.1.1 and 4.1.2 Mission SO, and choosing a target."""

from collections.abc import Iterator

from pbem.core.errors import Illegal
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.words import Words
from pbem.rules.spruance_leader.campaign import outfit, prospects
from pbem.rules.spruance_leader.campaign.group import afford
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.crews import fund
from pbem.rules.spruance_leader.dice import draw
from pbem.rules.spruance_leader.effects import cards
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.offers import offer
from pbem.rules.spruance_leader.orders.phrases import Phrase
from pbem.rules.spruance_leader.state import Stage, State, Step
from pbem.rules.spruance_leader.views.wording import target_summary

THIRD_CARD_SO = 3
DRAW = 0


class Mission(Question[State, bool]):
    """The answer is True to sail."""

    kind = "mission"
    rule = "4.1.2"
    verbs = ("sail", "rest")
    policies = ("sail unless shaken", "rest if unfit")

    def prompt(self) -> str:
        return (
            f"Mission {self.state.mission}: draw a target, or rest everyone and lose the mission?"
        )

    def default(self) -> bool:
        return True

    def read(self, order: Phrase) -> bool:
        return order.verb == "sail"

    def spell(self, answer: bool) -> tuple[str, ...]:
        return ("sail" if answer else "rest",)

    def template(self) -> list[str]:
        return ["sail", "# or: rest"]

    def offers(self) -> Iterator[Offer]:
        unfit = () if self.state.fit_officers() else ("no commander is fit without `r&r`",)
        yield offer(self, True, "draw a target", warnings=unfit)
        yield offer(self, False, "everyone sheds stress, and the mission earns nothing")

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> str:
        return words.one_of("sail or rest", cls.verbs)

    def follow(self, policy: str) -> bool:
        return policy == "sail"


class ChooseTarget(Question[State, int]):
    """The answer is a target's number, or DRAW."""

    kind = "target"
    rule = "4.1.2"
    verbs = ("attack", "another")
    policies = ("6  (draw a second card unless one is worth 6 VP, then attack the best)",)

    @property
    def red(self) -> list[int]:
        return [number for number in self.state.drawn if number in self.state.box.red]

    @property
    def offered(self) -> list[int]:
        return self.red or list(dict.fromkeys([*self.state.drawn, *self.state.kept]))

    @property
    def may_draw(self) -> bool:
        return not self.red and len(self.state.drawn) < 3 and bool(self.state.deck)

    @property
    def price(self) -> int:
        """The SO that one more card costs."""
        return THIRD_CARD_SO if len(self.state.drawn) == 2 else 0

    def prompt(self) -> str:
        price = f" for {self.price} SO" if self.price else ""
        more = f", or draw `another` card{price}" if self.may_draw else ""
        return f"Attack target {' or '.join(map(str, self.offered))}{more}."

    def default(self) -> int:
        box = self.state.box

        def worth(number: int) -> tuple[float, int]:
            return prospects.worth(self.state, number), -box.distances(box.sites[number])[box.base]

        return max(self.offered, key=worth)

    def read(self, order: Phrase) -> int:
        if order.verb == "another":
            if not self.may_draw:
                raise Illegal("no further card can be drawn", self.rule, "write `attack best`")
            afford(self.state, self.price, "a third card")
            return DRAW
        if order.number and order.number not in self.offered:
            cause = "a red target must be attacked" if self.red else "that target is not face up"
            raise Illegal(cause, self.rule, "write `attack best`, or a number that is offered")
        return order.number or self.default()

    def spell(self, answer: int) -> tuple[str, ...]:
        return ("another" if answer == DRAW else f"attack {answer}",)

    def template(self) -> list[str]:
        return super().template() + (["# or: another"] if self.may_draw else [])

    def offers(self) -> Iterator[Offer]:
        for number in sorted(self.offered, key=lambda number: number != self.default()):
            yield offer(self, number, target_summary(self.state, number), target=str(number))
        if self.may_draw and self.price <= self.state.so:
            yield offer(self, DRAW, f"one more card, for {self.price or 'no'} SO")

    def idle(self) -> bool:
        return len(self.offered) == 1 and not self.may_draw

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> int:
        return words.number("a number of VP")

    def follow(self, policy: int) -> int:
        poor = all(self.state.box.targets[n].vp < policy for n in self.offered)
        return DRAW if poor and self.may_draw and len(self.state.drawn) == 1 else self.default()


def _improvement(step: Step, number: int) -> None:
    card, why = step.state.box.targets[number], f"Improvement on target {number}"
    fund(step, -card.improvement, why)
    cards.apply(step, card.improvement_effects, why)
    cards.show(step, (f"Target {number}", card.text))


def begin_mission(step: Step) -> Stage:
    state, length = step.state, step.state.box.length
    step.record(e.MissionBegan(state.mission + 1, length.missions, length.mission_so))
    cards.apply(step, state.box.campaign.rules, "the campaign's notes")
    cards.show(step, (state.box.campaign.title, state.box.campaign.text))
    for number in list(state.kept):
        _improvement(step, number)
    if not outfit.has_commander(state):
        why = "no commander is fit to sail"
    elif not state.deck and not state.kept:
        why = "no target is left"
    elif step.ask(Mission(state, US)):
        return "target"
    else:
        why = "as ordered"
    step.record(e.MissionDecided("rest", why))
    return "debriefing"


def select(step: Step) -> Stage:
    """Draw a card if there is one, and offer the choice."""
    state, box = step.state, step.state.box
    supposed = bool(state.deck and step.rehearser and not step.tail)
    if state.deck:
        number = draw(step, "a target card", "4.1.2", sorted(state.deck), "target {}".format)
        step.record(
            e.TargetDrawn(number, target_summary(state, number), box.targets[number].improves)
        )
        _improvement(step, number)
    chosen = step.ask(question := ChooseTarget(state, US))
    if chosen == DRAW:
        if question.price:
            step.record(e.CardBought(question.price))
        return "target"
    returned = tuple(n for n in state.drawn if n != chosen and n not in state.kept)
    step.record(e.TargetChosen(chosen, returned, supposed))
    return "assembly"
