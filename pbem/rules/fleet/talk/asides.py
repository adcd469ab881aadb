"""Small words that add nothing in one sentence, and change the order in another.

Each gets a place, or is shown to add nothing where it stands. Otherwise the line is refused.
"""

import re
from itertools import groupby

from msgspec.structs import replace

from pbem.core.errors import Unreadable
from pbem.rules.fleet.talk.actions import WEAPONS
from pbem.rules.fleet.talk.clauses import MISSIONS
from pbem.rules.fleet.talk.forces import Context
from pbem.rules.fleet.talk.openings import is_kind
from pbem.rules.fleet.talk.tokens import Token
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import AIR

_ATTACKS = ("attack", *WEAPONS)
_KEPT = r"(?i)\b(?:back|deck|ground|hangar)\b"
_PLACES = (Part.HEX, Part.ZONE, Part.DIRECTION)


def without_asides(found: list[Token], context: Context) -> list[Token]:
    """The same tokens, with each aside as plain filler or as the words that it stands for."""
    done: list[Token] = []
    seen = 0
    for _, run in groupby(found, lambda token: token.is_a(Part.BREAK, ",", "and", "then")):
        part = list(run)
        seen += len(part)
        for index, token in enumerate(part):
            if token.part is not Part.ASIDE:
                done.append(token)
                continue
            aside = _Aside(context, done, part[:index], part[index + 1 :], found[seen:])
            meanings = aside.meanings(token)
            if meanings is None:
                fix = "write only what is to be done, in the order of play"
                raise Unreadable(f"cannot tell what {token.typed!r} means here", fix=fix)
            meanings = meanings or [(Part.FILLER, "")]
            done += [replace(token, part=kind, value=value) for kind, value in meanings]
    return done


def _has(tokens: list[Token], part: Part, *values: object) -> bool:
    return any(token.is_a(part, *values) for token in tokens)


class _Aside:
    """The company that one keeps: the sentence so far, and its own part between two pauses."""

    def __init__(
        self,
        context: Context,
        sentence: list[Token],
        before: list[Token],
        after: list[Token],
        later: list[Token],
    ) -> None:
        self.later = later  # the parts after its own
        self.context, self.sentence = context, sentence
        self.before, self.after = (
            [token for token in each if token.part not in (Part.FILLER, Part.ASIDE)]
            for each in (before, after)
        )
        self.part = self.before + self.after
        self.kept = _has(before, Part.ASIDE, "keep")
        self.earlier = sentence[: len(sentence) - len(before)]  # the parts before its own

    def meanings(self, token: Token) -> list[tuple[Part, object]] | None:
        """What it stands for, which may be nothing; None if that is not clear."""
        acts = _has(self.part, Part.ACTION) or any(each.part in _PLACES for each in self.part)
        following = self.after[0] if self.after else None
        match token.value:
            case "own" if following and following.part is Part.UNITS and not following.value.named:
                return [(Part.WHOSE, "own")]
            case "back" | "on deck" if not acts and (self.kept or token.value == "on deck"):
                return [(Part.ACTION, "hold")]
            case "on deck" if _has(self.part, Part.ACTION, "hold"):
                return []
            case "with them":
                return self._company(token)
            case "last" if self.before and is_kind(self.before[0]) and not self.context.later:
                plain = all(each.is_a(Part.ACTION, "move", "segment") for each in self.before[1:])
                self.context.last = self.before[0].value.kinds[0]
                return [] if plain and (not following or following.part is Part.BREAK) else None
            case "leave" if following and _has(self.before[-1:], Part.UNITS):
                parts = following.part is Part.UNITS and following.value.group
                sails = following.part is Part.HEX and self.after[1:]
                deed = "activate" if parts else "move" if sails else ""
                return [(Part.ACTION, deed), (Part.PREPOSITION, "from")] if deed else None
            case "same zone":
                zones = [each.value for each in self.sentence if each.part is Part.ZONE]
                zone = zones[-1] if zones else self.context.zone
                return [(Part.ZONE, zone)] if zone else None
            case "same target" if not _has(self.part, Part.ACTION, *_ATTACKS):
                used = [each.value for each in self.sentence if each.is_a(Part.ACTION, *WEAPONS)]
                return [(Part.ACTION, used[-1] if used else self.context.weapon or "attack")]
            case "same target":
                return []
            case "no attack":
                return [(Part.FLAG, "no attack")]
            case "by":
                return None if self._is_enemy(following) else [(Part.PREPOSITION, "with")]
            case "around":
                moves = _has(self.part, Part.ACTION, "move", "chase")
                return None if moves else [(Part.PREPOSITION, "at")]
        return [] if self._adds_nothing(token, acts) else None

    def _company(self, token: Token) -> list[tuple[Part, object]] | None:
        """Vessels that go "with them" do the same. A bomber might strike, or only escort."""
        if self.after:
            goes = [(Part.ACTION, "move")] if token.typed.casefold().startswith("go") else []
            return [*goes, (Part.PREPOSITION, "with")]
        state = self.context.state
        nouns = [each.value for each in self.before if each.part is Part.UNITS]
        types = {
            type for n in nouns for type in (*n.types, *(state.units[id].type for id in n.ids))
        }
        if not (nouns and self.earlier) or len(nouns) < len(self.before) or types & {"ATK", "BMB"}:
            return None
        flies = self._kinds(self.before[-1]) == {AIR}
        return [(Part.ROLE, "support") if flies else (Part.ACTION, "same")]

    def _adds_nothing(self, token: Token, acts: bool) -> bool:
        context, part = self.context, self.part
        match token.value:
            case "back":  # Aircraft come back by themselves. A ship has to be told where to.
                flies = any(self._kinds(each) == {AIR} for each in self.sentence)
                origin = _has(self.after[:1], Part.PREPOSITION, "from")
                return not origin and (acts or bool(self.after) or flies)
            case "keep" if not acts and self.after and self.later:  # The list may go on.
                deed = next((each for each in self.later if each.part is Part.ACTION), None)
                stays = re.search(_KEPT, token.rest)
                return bool(stays or (deed and deed.value in ("hold", "cap", "patrol")))
            case "keep":
                return _has(part, Part.ACTION, "hold") or not _has(part, Part.ACTION, *_ATTACKS)
            case "leave":
                return not self.before and _has(self.after[-1:], Part.ACTION, "hold", "cap")
            case "first":
                last = token.unread == 0 and bool(context.forces) and acts
                return not (last or _has(self.earlier, Part.ACTION) or self._has_moved())
            case "them":
                return bool(self.after) or not _has(self.before[-1:], Part.PREPOSITION, "with")
            case "anything":
                return _has(self.before, Part.FLAG, "no")
            case "seen":  # Only a detected unit can be a target.
                aims = _has(self.before, Part.ACTION, *_ATTACKS)
                return aims and _has(self.after[:1], Part.UNITS)
            case "some":
                return not _has(self.after[:1], Part.UNITS)
            case "slowly":
                return not _has(part, Part.PREPOSITION, "toward")
            case "all day":
                return _has(part, Part.ACTION, "hold", "patrol", "search", *MISSIONS) or _has(
                    part, Part.FLAG, "mission"
                )
            case "tonight" | "this morning" | "this afternoon":
                time = {"tonight": "NIGHT", "this morning": "AM", "this afternoon": "PM"}
                return context.later or context.state.time.upper() == time[token.value]
            case "instead":
                return not (context.forces or self.earlier or token.rest.lower().startswith(" of"))
            case "only":  # No unit acts but those named, and no target but those named is hit.
                return not (_has(part, Part.FLAG, "group") or _has(part, Part.NUMBER))
        return token.is_a(Part.ASIDE, "own")

    def _has_moved(self) -> bool:
        return any(token.part in _PLACES for token in self.earlier)

    def _kinds(self, token: Token) -> set[str]:
        if token.part is not Part.UNITS:
            return set()
        units = self.context.state.units
        return {*token.value.kinds, *(units[id].kind for id in token.value.ids)}

    def _is_enemy(self, token: Token | None) -> bool:
        """As in "Kirov is attacked by Halsy", which is no order."""
        ids = token.value.ids if token and token.part is Part.UNITS else ()
        context = self.context
        return bool(ids) and all(context.state.units[id].side != context.side for id in ids)
