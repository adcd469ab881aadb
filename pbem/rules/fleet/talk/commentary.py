"""What a line says besides its orders: reasons, remarks, and words that only lend colour.

These are passed over, and the answer shows them. A unit is passed over only in a reason or a
remark about it, and a hex never is.
"""

import re
from itertools import pairwise

from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.talk import chatter
from pbem.rules.fleet.talk.colour import colour, has_any, may_be_name, stems
from pbem.rules.fleet.talk.sayings import in_plain_words
from pbem.rules.fleet.talk.shapes import Shape
from pbem.rules.fleet.talk.tokens import Token, normalised, tokens
from pbem.rules.fleet.talk.vocabulary import Part

LONGEST = 400  # characters in a line that is sorted
MOST_PAUSES = 16
MOST_EFFORT = 60_000  # characters looked at, for one order set

_PAUSE = r"((?:[,;:()]|(?<!\bvs)[.!]+(?=\s|$)|\s-+\s)[\s,;:()]*|\s(?=(?:so|but|though)\s))"
_RESUMES = r"(?i)\s(?:and|then|while|but|(?<!see )(?:only )?if|unless)\s"
_PRONOUN = (
    r"(?i)\b(?:she|he|they|it|him|them"
    r"|her(?= (?:to|back|with|from|at|out|off|up|down|away)\b|\W*$))(?:'ll|'s|'re)?(?![\w'])"
)
_SHOULD = r"(?i)(^|[.;] )should (\S+) (?:survive|still be afloat|stay afloat),"

# Every word counts in a condition, and where it may say how long a pass lasts.
_EXACT = r"(?i)(?<!see )\b(?:if|unless)\b|^\s*pass\b|\bpass\b.*\b(?:turns?|game)\b"

_FIGURES = "HEX|NUMBER|SHARE|SUPPORT|COPIES"
_ORDERS = "UNITS|ACTION|ZONE|DIRECTION|MODE|WAY|ROLE|=no|=group|=enough|=end|=lasting"
_SEEKS = "=search|=detect|=recon|=shadow|=interception|=cover|=chase|=join"
_NO_REASON = (
    "HEX|SHARE|SUPPORT|COPIES",
    "OWN ACTION|=to|=toward",
    "NUMBER =at FOE",
    "=no|=except UNITS",
)
_CHOICES = ("^ =to? =move|=activate? =with? CLASS", "=segment|=hold|=no|=cap|=mission|=form")


class Commentary:
    """Sorts one line, stretch by stretch. It changes nothing unless an order is left."""

    def __init__(self, state: FleetState, side: str) -> None:
        self.state, self.side = state, side
        self.passed: list[str] = []
        self.shapes: dict[str, Shape] = {}

    def gist(self, text: str) -> str:
        typed, plain = normalised(text), re.sub(chatter.ASIDES, self._pass, normalised(text))
        plain = re.sub(_SHOULD, r"\1If \2 survives,", plain)
        plain = re.sub(chatter.FAVOUR, r"Please \1.", plain)
        if asked := re.fullmatch(chatter.REQUEST, plain):
            plain = asked[1]
            self.passed.append(asked[2])
        pieces = re.split(_PAUSE, plain)
        denies = any(piece.strip().casefold() in ("no", "not", "nope") for piece in pieces[1:])
        if denies or len(pieces) > 2 * MOST_PAUSES:  # A lone "no" may take back what went before.
            self.passed = []
            return text
        for index in range(0, len(pieces), 2):
            before, after = "".join(pieces[:index]), "".join(pieces[index + 1 :])
            stretch = pieces[index]
            if re.search(_EXACT, stretch):
                continue
            if self._is_remark(stretch, before, after):
                self.passed.append(stretch.strip())
                pieces[index] = ""
                self._hand_on_name(stretch, pieces, index)
            else:
                pieces[index] = self._without_colour(self._without_reason(stretch, before), before)
        changed = self._join_halves(pieces) or self.passed or plain != typed
        if changed and self._shape(gist := _joined(pieces)).fits("UNITS|ACTION|FLAG"):
            return gist
        self.passed = []
        return text

    def _join_halves(self, pieces: list[str]) -> bool:
        """One attack may be spread over sentences, as in "A6 against Minsk. Bombs only."."""
        ends = [n for n in range(1, len(pieces), 2) if re.search("[.;]", pieces[n])]
        bounds, joined = [-1, *ends, len(pieces)], False
        for start, end, stop in zip(bounds, bounds[1:], bounds[2:], strict=False):
            first = self._shape("".join(pieces[start + 1 : end]))
            second = self._shape("".join(pieces[end + 1 : stop]))
            aimed = first.fits("FOE", "=at HEX") and not first.fits("WEAPON|=to|=toward|=move")
            armed = first.fits("OWN") and not second.fits("OWN|CLASS|=to|=then")
            manned = not (first.fits("OWN|CLASS|=group") or second.fits("FOE|HEX"))
            if aimed and second.fits("WEAPON") and (armed or (manned and second.fits("OWN"))):
                pieces[end], joined = ", ", True
        return joined

    def _pass(self, found: re.Match[str]) -> str:
        self.passed.append(found[0].strip())
        return " "

    def _shape(self, text: str) -> Shape:
        if text not in self.shapes:
            self.shapes[text] = in_plain_words(tokens(text, self.state), self.state, self.side)
        return self.shapes[text]

    def _hides_a_name(self, shape: Shape) -> bool:
        """Whether a misspelled unit might have an order in it."""
        unknown = (token for token in shape.tokens if token.part is Part.UNKNOWN)
        if not shape.fits("UNKNOWN ACTION|ROLE|DIRECTION|=to|=toward|=and|$"):
            return False
        return any(may_be_name(t.typed, t is shape.tokens[0], self.state) for t in unknown)

    def _is_remark(self, stretch: str, before: str, after: str) -> bool:
        """Whether all the words between two pauses give no order."""
        plain, leads = stretch.casefold().strip(), not re.search(r"\w", before)
        if not plain or not re.search(r"\w", before + after):
            return False
        if re.match(r"don'?t|do not|never", plain):  # It may forbid what follows.
            return False
        opens = leads or before.rstrip()[-1] in ".!"
        if re.fullmatch(chatter.OPENERS, plain):
            return opens or not re.search(r"\w", after.split(".")[0])
        shape = self._shape(stretch)
        if re.fullmatch(chatter.GREETING, plain):
            return not shape.fits("UNITS|HEX")
        whole = opens and after[:1] in ".!:"  # It is a sentence, or the heading of one.
        if all(token.part is Part.FILLER for token in shape.tokens):
            return whole and bool(shape.tokens)
        if leads and shape.fits("^ bombers|fighters|frigates|carriers $"):
            return after.startswith(".") or bool(re.match(r"(?i), i think\.", after))
        explains = re.match(chatter.EXPLAINS, plain) or (opens and re.match(r"\W*so\b", after))
        states = explains or re.match(chatter.STATEMENT, plain)
        rouses = leads and whole and re.match(chatter.ROUSING, plain)
        known = rouses or re.match(chatter.BECAUSE, plain) or re.search(chatter.STATES, plain)
        if not (shape.fits("UNKNOWN") or ((states or rouses) and known)):
            return False
        guarded = stems(chatter.GUARDED) - (stems(chatter.DENIALS) if states else frozenset())
        if explains and not re.search(r"\w\W+\w", plain):  # One word is no reason.
            return False
        if explains or (leads and whole):  # It cannot bear on a part of an order, only on all.
            guarded = stems(chatter.CONDITIONS if explains or rouses else chatter.FRAMES)
        if has_any(stretch, guarded) or (not explains and self._hides_a_name(shape)):
            return False
        if shape.fits("HEX" if explains else _FIGURES, "OWN ACTION|ROLE|=to|=toward"):
            return False
        others = self._shape(f"{before} {after}")
        if leads and after.startswith("!") and not shape.fits("ACTION|=to|=toward|DIRECTION|CLASS"):
            return others.fits("OWN") and not re.search(_PRONOUN, after)  # "Revenge for Halsy!"
        if not leads and shape.fits("^ UNKNOWN off? that|this|it $"):  # As in "bin that".
            return False
        threatens = shape.fits("ATTACK|FOE") and not (known or explains or shape.fits("=no"))
        if threatens and not leads:
            return False  # As in "Deyo is going to get it", which may order an attack.
        if not (states or rouses or shape.fits(_ORDERS)):
            return not shape.fits("AMOUNT") or whole
        if not states:
            mute = leads and whole and others.fits("OWN|=group|CLASS ACTION|HEX|PREPOSITION|STOP")
            if not mute or shape.fits(*_CHOICES, "ZONE|DIRECTION|MODE|WAY", "^ AMOUNT? CLASS"):
                return False
        elif not explains and shape.fits("CLASS|=group ACTION|ROLE", "MODE|WAY") and not whole:
            return False
        return self._can_spare(_new_names(shape, others), shape, others, after, bool(states))

    def _can_spare(
        self, names: list[Token], remark: Shape, others: Shape, after: str, states: bool
    ) -> bool:
        """Whether the orders are the same without these names, or will take them over."""
        if not names:
            return True
        own = remark.fits("OWN")
        if own and remark.fits("CLASS|=group|ROLE"):  # The pronoun stands for more than her.
            return False
        wanted = re.search(_PRONOUN, after) or (not own and self._shape(after).fits("ATTACK"))
        if wanted and len(names) == 1 and not others.fits("OWN" if own else "FOE"):
            return True
        return states and not own and (not others.fits("ATTACK") or self._shape(after).fits("FOE"))

    def _hand_on_name(self, remark: str, pieces: list[str], index: int) -> None:
        """In "Svesa is spotted, so she runs" the order takes its name from the remark."""
        shape, after = self._shape(remark), self._shape("".join(pieces[index + 1 :]))
        nouns = [token for token in shape.tokens if token.part is Part.UNITS]
        names = [token.typed for token in nouns if token.value.named]
        own = shape.fits("OWN")
        if not names and shape.fits("only|=own NUMBER? CLASS"):  # "I have only the one plane"
            names, own = [f"the {token.typed}" for token in nouns], True
        if len(names) != 1 or after.fits("OWN|CLASS" if own else "FOE"):
            return
        name = names[0].removesuffix("'s")
        for later in range(index + 2, len(pieces), 2):
            stretch = self._shape(pieces[later])
            if own or stretch.fits("ATTACK|=hunt|=chase|=away|=toward"):
                pieces[later], done = re.subn(_PRONOUN, name, pieces[later], count=1)
                if not (done or own) and stretch.fits("ATTACK away? $"):
                    pieces[later] += f" at {name}"
                if done or not own:
                    return

    def _without_reason(self, stretch: str, before: str) -> str:
        """A reason runs to the next pause, or to a word that takes up the orders again."""
        for found in re.finditer(chatter.REASON, stretch):
            head, tail = stretch[: found.start()], stretch[found.start() :]
            links = (link.start() for link in re.finditer(_RESUMES, tail))
            ends = (n for n in links if self._shape(tail[n:]).fits("OWN|HEX|ACTION|if|unless"))
            end = next(ends, len(tail))
            reason, words = self._shape(tail[:end]), tail[:end]
            if reason.fits(*_NO_REASON):
                continue
            aims = found["aim"] or found["manner"]
            if has_any(words, stems(chatter.RETRACTIONS)) or self._hides_a_name(reason):
                continue
            if _may_order_an_attack(reason, words) or re.search(r"(?i)\blong as\b", stretch):
                continue
            if not aims or _is_purpose(reason, self._shape(before + head)):
                self.passed.append(words.strip())
                return head + self._without_reason(tail[end:], before + head)
        return stretch

    def _without_colour(self, stretch: str, before: str) -> str:
        opens = not re.search(r"[^.!:\s]\s*$", before)
        for token in colour(self._shape(stretch), opens):
            stretch = stretch.removesuffix(token.typed + token.rest) + token.rest
            self.passed.append(token.typed)
        return stretch


def _new_names(remark: Shape, others: Shape) -> list[Token]:
    """The units that only the remark names."""
    nouns = [token.value for token in others.tokens if token.part is Part.UNITS]
    names = (t for t in remark.tokens if t.part is Part.UNITS and t.value.named)
    return [token for token in names if token.value not in nouns]


def _may_order_an_attack(reason: Shape, text: str) -> bool:
    """As "so that she can fire at Deyo" may."""
    return reason.fits("ATTACK") and not re.search(chatter.NOT_NOW, text.casefold())


def _is_purpose(reason: Shape, order: Shape) -> bool:
    """It must follow an order that is whole without it, and add no deed of its own."""
    if reason.fits("NUMBER|ZONE|MODE|=via|=except|=dock|=mine|=form|=dive|=hunt"):
        return False
    seeks = reason.fits(_SEEKS)
    if not reason.fits("UNITS|HEX") and order.fits("PLANE") and order.state.phase == "CAP":
        return True
    if order.fits("ACTION|=to|=toward|VESSEL HEX|DIRECTION =,? $", "DIRECTION NUMBER|HEX? =,? $"):
        return not (seeks and order.fits("PLANE"))
    if order.fits("=cap|=hold =at? UNITS|HEX|=port|=and|=,* $"):
        return True
    if order.fits("=recon|=interception|=coordination"):
        return order.fits("ZONE") and not (seeks and reason.fits("FOE"))
    return order.fits("ATTACK") and order.fits("FOE") and not reason.fits("=move|=close|=return")


def _joined(pieces: list[str]) -> str:
    """Where a stretch has gone, the stronger of the pauses around it is kept."""
    text, pause = "", ""
    for mark, stretch in list(pairwise(["", *pieces]))[::2]:
        pause = mark if not pause or re.search(r"[.!;]", mark) else pause
        if stretch.strip():
            words = stretch.strip()
            words = words[0].upper() + words[1:] if "." in pause else words
            text, pause = f"{text}{pause.rstrip() if text else ''} {words}", ""
    return text.strip() + (")" if text.count("(") > text.count(")") else "")
