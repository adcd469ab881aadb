"""A sentence's clauses, each with one verb, and who does what within a clause."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise

from pbem.core.errors import Ambiguous, Unreadable
from pbem.rules.spruance_leader.talk.words import ALL, EVERYONE, SAME, Kind, Token

UNITS: tuple[Kind, ...] = ("ship", "helicopter", "all")
_LEADING = ("commander", "others", "except", "pause", "weak", "a")  # these come before a verb
_PAUSES = ("and", "comma", "then")  # from the weakest
_EXCEPT = Token("except", "except")
_DETECT, _TOGETHER = Token("verb", "detect"), Token("tag", "together")
_SENSORS = tuple(Token("tag", name) for name in ("radar", "sonar", "active", "passive"))
_STEPS = (Token("verb", "fast"), Token("verb", "slow"))


def excepted(name: str) -> Token:
    """No order takes this word, so one that has no use for an exception is refused."""
    return Token("except", f"except {name}")


class Clause(list[Token]):
    def values(self, *kinds: Kind) -> list[str]:
        return [token.value for token in self if token.kind in kinds]

    def without(self, *unwanted: Kind | Token) -> "Clause":
        return Clause(t for t in self if t.kind not in unwanted and t not in unwanted)

    def line(self, *first: str) -> str:
        """An order with every word that is left, so that one out of place is refused."""
        return " ".join((*first, *(token.value for token in self)))

    def counted(self) -> "Clause":
        """`a` is the number 1 before a weapon or a type of helicopter, and otherwise nothing."""
        pairs = pairwise([*self, Token("filler", "")])
        return Clause(
            Token("number", "1") if token.kind == "a" else token
            for token, after in pairs
            if token.kind != "a" or after.kind in ("weapon", "type")
        )

    def everyone(self, units: Sequence[str]) -> list[str]:
        """Those of these units that `all` stands for."""
        return [name for name in units if excepted(name) not in self]

    def with_exceptions(self, busy: Collection[str]) -> "Clause":
        """`the others` are all but the `busy` units, and a name after `except` does not act."""
        found, excepting = Clause(), False
        for token in self:
            excepting = token == _EXCEPT or (excepting and token.kind in ("ship", "helicopter"))
            if token.kind == "others" or (token == EVERYONE and self.values("force")):
                spared = self.values("ship") if token == EVERYONE else busy
                found += [ALL, *(excepted(name) for name in spared)]
            elif excepting and token != _EXCEPT:
                if token in found:
                    raise Ambiguous(f"{token.value} is both named and left out")
                found.append(excepted(token.value))
            elif token.kind != "all" or ALL not in found:
                found.append(ALL if token.kind == "all" else token)
        if EVERYONE in self and found.values("ship") and not self.values("force"):
            fix = "name one enemy, or write `the rest` for your other ships"
            raise Ambiguous("one action cannot be for `all` and for those named", fix=fix)
        for token, after in pairwise([*found, Token("filler", "")]):
            if token == _EXCEPT and not (after.kind == "except" and ALL in found):
                fix = "write, say, `all ships except Scott`"
                raise Unreadable("cannot tell what is to be left out", fix=fix)
        return found.without(_EXCEPT)

    def shares(self) -> Iterator[tuple["Clause", "Clause"]]:
        """Each run of units with the words that go with it: `A and B this, C that`."""
        # Beside names, `each` belongs to them wherever it stands.
        words = self.without("all") if self.values("ship", "helicopter") else self
        if words.values("except") and words.values("all"):
            words = words.without("except")
        runs = [Clause(run) for _, run in groupby(words, lambda token: token.kind in UNITS)]
        units = [Clause(dict.fromkeys(run)) for run in runs if run[0].kind in UNITS]
        others = [run for run in runs if run[0].kind not in UNITS]
        if len(units) <= 1:
            yield Clause(*units), words.without(*UNITS)
        elif len(units) == len(others) - 1 and [t.kind for t in others[0]] == ["weapon"]:
            for names, rest in zip(units, others[1:], strict=True):  # `Harpoons: A 4, B 2`
                yield names, Clause(rest + others[0])
        elif len(units) == len(others):
            weapons = [token for token in others[0] if token.kind == "weapon"]
            for names, rest in zip(units, others, strict=True):  # `4 TLAM for A and 2 for B`
                short = len(weapons) == 1 and [token.kind for token in rest] == ["number"]
                yield names, Clause(rest + weapons) if short else rest
        else:
            raise Ambiguous("it is not clear which unit does what", fix="give each its own line")


def _cut(between: Sequence[Token]) -> int | None:
    """Where the words between two verbs part; None if no pause parts them."""
    start = len(between)
    if between and between[-1].kind == "pause":
        return start - 1
    while start and between[start - 1].kind in (*UNITS, *_LEADING):
        start -= 1
    pauses = [n for n in range(start, len(between)) if between[n].kind == "pause"]
    if not pauses:
        return next((n for n in range(start - 1, -1, -1) if between[n].kind == "pause"), None)
    strongest = max(_PAUSES.index(between[n].value) for n in pauses)
    cuts = [n for n in pauses if between[n].value == _PAUSES[strongest]]
    if pauses[0] == start or len(cuts) == 1:
        return start if pauses[0] == start else cuts[0]
    officers = [n for n, token in enumerate(between) if token.kind == "commander"]
    if officers and officers[0] - 1 == cuts[-1]:  # as in `buy A, B and C, Kinsley in command`
        return cuts[-1]
    raise Ambiguous("it is not clear where one order ends", fix="give each its own line")


def clauses(sentence: list[Token]) -> list[Clause]:
    if sentence[-2:] == [("pause", "and"), ("pause", "then")]:  # `this round and next`
        raise Unreadable("the sentence breaks off", fix="write each order out")
    verbs = [n for n, token in enumerate(sentence) if token.kind in ("verb", "weak", "way")]
    cuts = [
        one + 1 + cut
        for one, other in pairwise(verbs)
        if (cut := _cut(sentence[one + 1 : other])) is not None
    ]
    cuts += [
        n + 1 for n in verbs if sentence[n] in _STEPS and ("pause", "then") in sentence[n:][:2]
    ]
    cuts += [  # `A gets 4 Harpoons, the rest 2`
        n
        for n, (pause, token) in enumerate(pairwise(sentence))
        if pause.kind == "pause" and Clause(sentence[:n]).values("weapon")
        if token.kind == "others" or (token.kind == "ship" and SAME in sentence[n + 2 : n + 3])
    ]
    for first in verbs[:1]:  # `4 Harpoons for A, then sail`
        lead = Clause(sentence[:first])
        if lead.values("weapon") and lead.values(*UNITS) and lead[-1].kind == "pause":
            cuts += [first] if lead[-1].value == "then" or sentence[first].value == "sail" else []
    cuts += [  # `A and B in main, A flag`
        n
        for n in range(len(sentence))
        if [token.value for token in sentence[n : n + 3 : 2]] == ["comma", "flagship"]
        if sentence[n + 1].kind == "ship" and sentence[n + 1] in sentence[:n]
    ]
    cuts += _more_for_one_ship(sentence) + _between_loads(sentence)
    ends = sorted({0, *cuts, len(sentence)})
    parts = (
        Clause(sentence[start:end]).without("pause").counted() for start, end in pairwise(ends)
    )
    return _joined([part for part in parts if part])


def _more_for_one_ship(sentence: list[Token]) -> list[int]:
    """Where the orders part in `buy Scott, main force, 4 Harpoons`."""
    pauses = [n for n, token in enumerate(sentence) if token.kind == "pause"]
    cuts = []
    for start, end in pairwise([*pauses, len(sentence)]):
        before, part = Clause(sentence[:start]), Clause(sentence[start + 1 : end])
        kinds = {token.kind for token in part} - {"number", "a"}
        aboard = [len(before.values(kind)) for kind in ("ship", "helicopter")] == [1, 1]
        gets = Token("verb", "buy") in before or (aboard and not before.values("verb"))
        bought = gets and not before.values("weapon")
        new = (kinds == {"force"} and (bought or before.values("weapon"))) or (
            kinds == {"weapon"} and (bought or before.values("force"))
        )
        fresh = new and not before.values(*kinds) and (aboard or len(before.values(*UNITS)) == 1)
        cuts += [start] if fresh and not Clause(sentence[end:]).values(*UNITS) else []
    return cuts


def _between_loads(sentence: list[Token]) -> list[int]:
    """A comma parts two loads that each name their own unit."""
    whole = Clause(sentence)
    if whole.values("enemy", "cell", "sector") or set(whole.values("verb")) - {"arm", "buy"}:
        return []
    commas = [n for n, token in enumerate(sentence) if token == ("pause", "comma")]
    cuts = [0]
    for start, end in pairwise([*commas, len(sentence)]):
        sides = Clause(sentence[cuts[-1] : start]), Clause(sentence[start:end])
        named = all(side.values("ship", "helicopter") or EVERYONE in side for side in sides)
        if named and all(side.values("weapon") for side in sides):
            cuts.append(start)
    return cuts


def _joined(parts: list[Clause]) -> list[Clause]:
    """Two verbs may give one order: `turn on the radar and look`, `buy Skids and give it to A`."""
    done = parts[:1]
    for part in parts[1:]:
        prepares = not done[-1].without(*UNITS, "it", "weak", _DETECT, *_SENSORS)
        switched = prepares and {_DETECT, *_SENSORS}.intersection(done[-1])
        if switched and part[0].kind in ("verb", "weak") and _looks(part):
            done[-1] = Clause(done[-1].without("it", "weak") + part)
        elif done[-1].without("weak") == [_DETECT, _TOGETHER] and part.values(*UNITS):
            done[-1] = Clause([*part, _TOGETHER, *([] if _DETECT in part else [_DETECT])])
        elif part.values("way", "force") and _is_bare_move(done[-1]):
            done[-1] = part
        elif _is_for_ship(done[-1], part):
            done[-1] = Clause(done[-1] + part.without("it", "weak", "verb"))
        else:
            done.append(part)
    return done


def _is_bare_move(part: Clause) -> bool:
    verbs = part.without(Token("tag", "extra"), Token("weak", "use"))
    return verbs in ([Token("weak", "move")], [Token("verb", "redeploy")])


def _is_for_ship(bought: Clause, part: Clause) -> bool:
    fitting = bought.values("helicopter", "type", "skill", "weapon") and not bought.values("ship")
    placed = [token.kind for token in part] in (["weak", "it", "ship"], ["verb", "it", "ship"])
    gets = {"buy", "take"} & {*bought.values("verb", "weak")}
    return bool(fitting and gets and placed and part[0].value in ("put", "give", "arm"))


def _looks(part: Clause) -> bool:
    return bool({"detect", "search", "ping"} & {*part.values("verb")}) and not part.values(*UNITS)
