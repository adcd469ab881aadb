"""Reads one order set: its prose, its look-ups and its choice of target, and then its orders."""

import re
from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from pbem.core.errors import Ambiguous, OrderError, Unreadable
from pbem.core.lines import Line
from pbem.core.speech import require_no_question
from pbem.core.talk import Said
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk import prose
from pbem.rules.spruance_leader.talk.choices import Choice, face_up
from pbem.rules.spruance_leader.talk.remarks import sifted
from pbem.rules.spruance_leader.talk.requests import CARDS, overridden, requests, suggested
from pbem.rules.spruance_leader.talk.sentences import Sentences
from pbem.rules.spruance_leader.talk.tokens import enemy_numbered, words_of
from pbem.rules.spruance_leader.talk.words import Token

_CHOICES = ("attack", "another")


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
        if re.match(r"(?i)show (?:me|us) |help (?:me|please)", text) and requests(self.state, text):
            return True
        draws = word == "draw" and Token("tag", "target") in said
        another = "another" in said.values("verb") or self._draws(text)
        return draws or (word in ("draw", "show") and another)

    def _draws(self, text: str) -> bool:
        return bool(face_up(self.state)) and prose.DRAWS.found(text)

    def unit_numbered(self, name: str, number: str) -> str:
        if int(number) in face_up(self.state) and not words_of(self.state, name).values(*CARDS):
            return f"{name} {number}"
        try:
            return super().unit_numbered(name, number)
        except Ambiguous:
            if enemy := enemy_numbered(self.state, number):
                return f"{name} {enemy}"
            raise

    def read(self, text: str) -> Sequence[Said] | None:
        if asked := requests(self.state, text):
            return asked
        lines, change = ([], "") if self.latest else suggested(self.state, text)
        if lines:
            return self._amended(lines, change)
        found = sifted(self.state, text)
        if "?" in found.text or any(choice.order[:6] == "attack" for choice in found.choices):
            require_no_question(found.text if "?" in found.text else text.partition("?")[0])
        said = [each for choice in found.choices for each in self._chosen(choice)]
        self.topic = found.topic or self.topic
        self.orders.listing |= ":" in text or prose.HEADINGS.found(text)
        self.orders.listing |= bool(
            re.search(r"(?i)\b(?:have|need|please|ship|helo|helicopter)\b", text)
        )
        orders = super().read(found.text)
        if orders is None and (
            self._said(found.text).without("pause") or not (said or found.passed)
        ):
            return [] if found.choices and not found.text else None
        given = [*said, *(orders or ())]
        if "another" in self.chosen and any(
            e.text[:6] == "attack" and not e.implied for e in given
        ):
            raise Ambiguous("that could be a draw, or an attack", fix=self._choices_open)
        if {"another", "rest"} <= {each.text for each in given}:
            raise Ambiguous("that could be a draw, or only a rest", fix="write `another` or `rest`")
        self.remark = found.passed[-1] if found.passed else self.remark
        passed = [Said(" ... ".join(found.passed), remark=True)] if found.passed else []
        return [*given, *passed]

    def _amended(self, lines: list[str], change: str) -> list[Said] | None:
        """The suggested orders, and then the player's own. `sail` stays last."""
        own = self.read(change) if change else []
        if own is None:
            return None
        orders = [each.text for each in own if not each.remark]
        said = [Said(line) for line in lines if not overridden(self.state, line, orders)]
        return sorted([*said, *own], key=lambda each: each.text == "sail")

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


def _this_mission(lines: list[Line]) -> list[Line]:
    return list(takewhile(lambda line: line.verb not in ("sail", "rest") and not line.turn, lines))
