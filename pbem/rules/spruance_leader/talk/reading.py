"""Reads one order set: its prose, its look-ups and its choice of target, and then its orders."""

import re
from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from pbem.core.errors import Ambiguous, OrderError, Unreadable
from pbem.core.lines import Line
from pbem.core.speech import require_no_question
from pbem.core.talk import Said
from pbem.rules.spruance_leader.campaign.opening import Opening
from pbem.rules.spruance_leader.campaign.outfit import Outfit
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk import prose
from pbem.rules.spruance_leader.talk.choices import Choice, face_up
from pbem.rules.spruance_leader.talk.remarks import sifted
from pbem.rules.spruance_leader.talk.sentences import Sentences
from pbem.rules.spruance_leader.talk.tokens import enemy_numbered, words_of
from pbem.rules.spruance_leader.talk.words import HOLD, Kind, Token

_CARDS: tuple[Kind, ...] = (
    "ship",
    "helicopter",
    "commander",
    "enemy",
    "weapon",
    "skill",
    "support",
)
_CHOICES = ("attack", "another")
_ODDS = r"(?i)\b(?:odds|chances?|likely|probability|range|far)\b"


class SpruanceTalk(Sentences):
    def __init__(self, state: State, side: str) -> None:
        super().__init__(state, side)
        self.chosen: list[str] = []  # what sentences have firmly said of the target cards
        self.undecided = False  # a card has been named, but not chosen
        self.remark = ""  # the latest words that were passed over

    def claims(self, text: str) -> bool:
        """`draw another card` is no offer of a draw, and the 6 of `6. Fife 4 TLAM` is a card."""
        if item := re.match(r"\W*([0-9]+)", text):
            card = int(item[1]) in face_up(self.state) and not self.latest
            self.undecided |= card
            return card and item[1] != "1"
        word, said = text.casefold().split()[0], words_of(self.state, text)
        if word == "show" and re.match(r"(?i)show (?:me|us) ", text) and self._look_up(text):
            return True
        draws = word == "draw" and Token("tag", "target") in said
        another = "another" in said.values("verb") or self._draws(text)
        return draws or (word in ("draw", "show") and another)

    def _draws(self, text: str) -> bool:
        return bool(face_up(self.state)) and prose.DRAWS.found(text)

    def unit_numbered(self, name: str, number: str) -> str:
        if int(number) in face_up(self.state) and not words_of(self.state, name).values(*_CARDS):
            return f"{name} {number}"
        try:
            return super().unit_numbered(name, number)
        except Ambiguous:
            if enemy := enemy_numbered(self.state, number):
                return f"{name} {enemy}"
            raise

    def read(self, text: str) -> Sequence[Said] | None:
        if whole := _request(text) or self._look_up(text) or self._suggested(text):
            return whole
        if re.search(_ODDS, text) and prose.LOOK_UPS.opens(text):
            fix = "write the order, and add a line `check` to see its odds without giving it"
            raise Ambiguous("that asks a question", fix=fix)
        found = sifted(self.state, text)
        if "?" in found.text:
            require_no_question(found.text)
        said = [each for choice in found.choices for each in self._chosen(choice)]
        self.topic = found.topic or self.topic
        self.orders.listing |= text.endswith(":") or prose.HEADINGS.found(text)
        orders = super().read(found.text)
        if orders is None and (
            self._said(found.text).without("pause") or not (said or found.passed)
        ):
            return [] if found.choices and not found.text else None
        self.remark = found.passed[-1] if found.passed else self.remark
        passed = [Said(" ... ".join(found.passed), remark=True)] if found.passed else []
        return [*said, *(orders or ()), *passed]

    def _look_up(self, text: str) -> list[Said]:
        """As in `what is on the Kirov's card?`."""
        if not prose.LOOK_UPS.found(text) or self._draws(text) or re.search(_ODDS, text):
            return []
        words = words_of(self.state, text)
        names = words.values(*_CARDS) or [f"target {n}" for n in words.values("number")]
        asks = "?" in text or prose.LOOK_UPS.opens(text)
        acts = {"buy", "attack", "fire", "detect", "arm"} & {*words.values("verb")}
        return [Said(f"show {name}", request=True) for name in names] if asks and not acts else []

    def _suggested(self, text: str) -> list[Said]:
        """`go with the list that you suggest` gives the orders that the report offers."""
        form = {"opening": Opening, "outfit": Outfit}.get(self.state.stage)
        if not (form and prose.SUGGESTED.found(text)) or self.latest:
            return []
        words = words_of(self.state, text)
        qualified = prose.HEDGES.found(text) or prose.WEIGHTY.found(text) or "?" in text
        if qualified or HOLD in words or words.values(*_CARDS, "number", "except", "level"):
            return []
        return [Said(line) for line in form(self.state, self.side).template()]

    def _chosen(self, choice: Choice) -> list[Said]:
        """A choice that is said twice is one order."""
        self.undecided = True
        if not choice.order or choice.order in self.chosen:
            return []
        self.chosen += [choice.order] if choice.firm else []
        self.heard(choice.order.split()[0], choice.order)
        return [Said(choice.order, implied=not choice.firm)]

    def arrange(self, lines: list[Line]) -> list[Line]:
        """`13 looks good` chooses that card only if no other line makes a choice."""
        choices = [line for line in _this_mission(lines) if line.verb in _CHOICES]
        loose = [line for line in choices if line.implied]
        kept = [] if len(loose) < len(choices) else [*{n.text: n for n in loose}.values()]
        return super().arrange(
            [
                replace(line, implied=False) if line in kept else line
                for line in lines
                if line not in loose or any(line is each for each in kept)
            ]
        )

    def unfinished(self, lines: list[Line]) -> list[OrderError]:
        if self.remark and not lines:
            cause = f"{self.remark[:60]!r} gives no order"
            return [Unreadable(cause, fix=self._choices_open or "send `help` for the list")]
        if self.undecided and not any(line.verb in _CHOICES for line in lines):
            return [Unreadable("cannot tell which target is chosen", fix=self._choices_open)]
        return self._second_targets(lines)

    @property
    def _choices_open(self) -> str:
        orders = [f"`attack {number}`" for number in face_up(self.state)]
        return f"write {' or '.join(orders)}, or `another`" if orders else ""

    def _second_targets(self, lines: list[Line]) -> list[OrderError]:
        """A mission has one target. An order for another would wait, and lapse with the mission."""
        state, errors = self.state, list[OrderError]()
        target = 0 if state.stage in ("opening", "mission", "target") else state.target
        for line in takewhile(lambda line: line.verb not in ("sail", "rest"), lines):
            number = int("".join(re.findall("[0-9]+$", line.text)) or 0)
            if line.verb not in _CHOICES or line.repeat:
                continue
            if state.fight and number and (not line.turn or enemy_numbered(state, str(number))):
                cause = "a number after `attack` is a target card, and this mission has its target"
                error = Ambiguous(cause, fix="write `fire at ship N` or `fire at sub N`")
            elif line.turn or not target or number == target:
                target = target or (0 if line.guards or line.turn else number)
                continue
            elif number or state.stage == "target":
                cause = f"a mission has one target, and this one's is {target}"
                error = Ambiguous(
                    cause, fix="leave one out, or put `sail` above the next mission's"
                )
            else:
                continue
            errors.append(error.at(line.number, line.text))
        return errors


def _request(text: str) -> list[Said]:
    if prose.HELP.found(text):
        return [Said("help", request=True)]
    asks = prose.BOARD.found(text) and re.search(
        r"(?i)\b(?:send|see|have|get|include|attach)", text
    )
    if not asks or prose.RESERVES.found(text) or re.search(r"(?i)n't|\bstop", text):
        return []
    return [Said("board always" if prose.ALWAYS.found(text) else "board", request=True)]


def _this_mission(lines: list[Line]) -> list[Line]:
    return list(takewhile(lambda line: line.verb not in ("sail", "rest") and not line.turn, lines))
