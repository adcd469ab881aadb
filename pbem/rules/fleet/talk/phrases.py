"""Noun phrases: "both F14s", "the cruiser Kirov", "all other subs", "Nimitz's group"."""

import re
from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from pbem.core.errors import Ambiguous, Illegal, Unreadable
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.talk.ellipsis import with_full_stops, written_out
from pbem.rules.fleet.talk.idioms import AIMING, meaningful
from pbem.rules.fleet.talk.mentions import CARGO, NAME_THEM, Mention, sets_up
from pbem.rules.fleet.talk.nouns import NAVIES
from pbem.rules.fleet.talk.tokens import Noun, Token
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import AIR, SURFACE, Unit

_STRONG = ("toward", "via", "within", "near", "from", "away", "except")  # none stands alone
_SHARED = ("via", "with", "except", "from", "at")  # these govern a whole list
HER = r"(?i)\s*(?:and|with|plus|&|\+) (?:(?:all|both) (?:of )?)?(?:her|its|\w+(?= escorts)) "
_WITH_HER = r"(?i) (?:with|accompanying) (?:it|her)\b"
_DUTIES = ("cap", "recon", "interception", "coordination")
_SEEKING = ("detect", "search", "hunt", "shadow")


def phrases(found: list[Token], state: FleetState, side: str) -> Iterator[Token]:
    """The tokens that carry meaning, each with the small words that led up to it."""
    reader = _Phrases(state, side, any(token.is_a(Part.ACTION, "place") for token in found))
    found = written_out(meaningful(list(with_full_stops(found, state, side))), state, side)
    for token, following in zip(found, [*found[1:], None], strict=False):
        reader.read(token, following)
    reader.flush()
    reader.require_all_named()
    return iter(reader.done)


class _Phrases(Struct):
    state: FleetState
    side: str
    placing: bool  # the sentence sets units up
    done: list[Token] = []
    after: str = ""
    governor: Token | None = None  # a preposition
    waiting: list[Token] = []  # words that describe the next name
    role: str = ""  # of the list in hand, as after "escorted by"
    action: str = ""  # the latest
    promised: list[tuple[int, int, str]] = []  # where a list of names begins, its count and kind

    @property
    def adjacent(self) -> Mention | None:
        """The mention just before, if no word has come between."""
        last = self.done[-1] if self.done and not (self.governor or self.waiting) else None
        return last.value if last and last.part is Part.UNITS else None

    def read(self, token: Token, following: Token | None) -> None:
        before = None if self.after else self.adjacent
        noun = following.value if following and following.part is Part.UNITS else None
        if (
            token.is_a(Part.ROLE, "escort")
            and self.governor
            and not noun
            and self._follows_a_ship()
        ):
            self.governor, self.after = None, "and"  # As in "Nimitz with escorts".
        if token.part is Part.ACTION and self.waiting and not self.done and noun and not noun.named:
            raise Ambiguous(
                f"{token.typed!r} could be an order, or describe the units", fix=NAME_THEM
            )
        if token.is_a(Part.ACTION, *_DUTIES) and self.governor and self.governor.value == "from":
            fix = "name those that fly, or write `no CAP` or `no missions`"
            raise Unreadable("that takes aircraft off a duty", fix=fix)
        if token.part is Part.BREAK:
            self.flush()
            strong = token.value in ("then", "or") and self.after != "or"
            self.after = token.value if strong else self.after or token.value
        elif token.part is Part.PREPOSITION:
            if not (self.governor and self.governor.value in _STRONG) or token.value in _STRONG:
                self.governor = token
        elif token.part is Part.COPIES and before and not token.typed.casefold().endswith("x"):
            before.count = token.value
        elif token.is_a(Part.AMOUNT, "each", "both", "all", "other") and self._trails(token, noun):
            for mention in self._list():
                mention.amounts |= {token.value} - {"both", "all"}
        elif token.part in (Part.AMOUNT, Part.WHOSE) or self._counts(token, noun):
            self.waiting.append(token)
        elif token.part is Part.ROLE:
            self._role(token, before, noun)
        elif (
            token.is_a(Part.FLAG, "group")
            and before
            and before.noun.nation
            and not before.noun.types
        ):
            self._national_group(before)
        elif token.is_a(Part.FLAG, "group") and before and self._leads(before) and not before.stack:
            several = token.typed.casefold().endswith("s")  # As in "the Kirov and Minsk groups".
            for mention in filter(self._leads, self._list()) if several else ():
                mention.stack = True
            before.stack = True
        elif token.part is Part.UNITS:
            self._mention(token)
        elif token.typed.casefold() == "convoy" and self._sought() and not (before or noun):
            self._convoy(token)
        else:
            self._add(token)

    def _national_group(self, mention: Mention) -> None:
        """It is the group that is mostly of that nation or, failing that, all its ships."""
        ships = [unit for unit in mention.units if unit.kind == SURFACE]
        groups = [self.state.living(group) for group in self.state.groups.values()]
        theirs = [group for group in groups if 2 * sum(u in ships for u in group) > len(group)]
        if theirs[1:]:
            raise Ambiguous(f"there are several {mention.typed} groups", fix="give its number")
        if not theirs and len({ship.hex for ship in ships if not ship.gone}) > 1:
            raise Ambiguous(f"the {mention.typed} ships are in several hexes", fix="give the hex")
        mention.units = theirs[0] if theirs else ships
        mention.amounts.add("all")

    def _sought(self) -> bool:
        return self._aimed() or (self.action == "join" and not self.after)

    def _convoy(self, token: Token) -> None:
        """It is the stack that has the cargo ships: the enemy's, unless one is to sail with it."""
        state = self.state
        theirs, ours = (
            [unit for unit in state.find(side) if unit.type in CARGO]
            for side in (state.enemy(self.side), self.side)
        )
        hostile = self.action != "join" and bool(theirs or self.action not in ("", "move", "chase"))
        ships = theirs if hostile else ours
        if ships:
            noun = Noun(named=False, plural=True, kinds=(SURFACE,), types=CARGO)
            token.part, token.value = (
                Part.UNITS,
                Mention(noun, token.typed, ships, hostile, stack=True),
            )
            self.waiting = [each for each in self.waiting if each.part is not Part.WHOSE]
        self._add(token)

    def flush(self) -> None:
        """Words that found nothing to govern or describe stand by themselves."""
        governor, self.governor = self.governor, None
        if governor and governor.value in _STRONG:
            self.done.append(governor)
        self.done += self.waiting
        self.waiting = []

    def require_all_named(self) -> None:
        """After "the four frigates" a list of names must have four."""
        for start, count, kind in self.promised:
            listed = takewhile(lambda token: token.part is Part.UNITS, self.done[start:])
            if sum(token.value.noun.named for token in listed) < count:
                cause = f"fewer than {count} {kind} are named"
                raise Ambiguous(cause, fix="name them all, or leave out the number")

    def _trails(self, token: Token, noun: Noun | None) -> bool:
        """As in "F14-1 and F14-2 each"."""
        before = self.adjacent
        return bool(before and not (self.after or noun or before.hostile))

    def _counts(self, token: Token, noun: Noun | None) -> bool:
        """A number before the enemy's name is points, and before one's own a count."""
        if token.part not in (Part.NUMBER, Part.COPIES) or noun is None:
            return False
        distance = self.governor and self.governor.value == "within"
        return not (distance or self.action == "segment" or self._hostile(noun, ""))

    def _leads(self, mention: Mention) -> bool:
        ships = all(unit.kind == SURFACE for unit in mention.units)
        return (
            ships and (not mention.is_class or bool(mention.noun.types)) and self.action != "form"
        )

    def _list(self) -> Iterator[Mention]:
        for token in reversed(self.done):
            if token.part is not Part.UNITS or token.value.hostile:
                break
            yield token.value

    def _role(self, token: Token, before: Mention | None, noun: Noun | None) -> None:
        last = self.adjacent
        if token.value == "support":  # It goes along with the others, and the word adds no more.
            if before and before.flies and not before.hostile:
                before.role = "escort"
        elif last and token.value != "strike" and not last.hostile and self._leads(last):
            self._escorts(last, noun)
        elif before and re.match("(?i)and |et", token.typed):  # Aircraft sail with no company.
            raise Ambiguous(f"cannot tell who {token.typed!r} are", fix=NAME_THEM)
        elif before and token.value != "escorted" and not before.hostile:
            helpers = self.done[-1].preposition == "with" and self._led_by_actor()
            for each, mention in zip(reversed(self.done), self._list(), strict=False):
                counters = {unit.counter.name for unit in (*mention.units, *before.units)}
                if len(counters) > 1 and not (helpers and each.preposition == "with"):
                    break
                mention.role = mention.role or token.value
            before.role = token.value
        else:
            self.role = "escort" if token.value == "escorted" else token.value
            self.waiting.append(token)

    def _follows_a_ship(self) -> bool:
        last = self.done[-1].value if self.done and self.done[-1].part is Part.UNITS else None
        joins = self.governor is not None and self.governor.value == "with"
        return bool(joins and last and not last.hostile and self._leads(last))

    def _escorts(self, ship: Mention, noun: Noun | None) -> None:
        """What the word adds in "Kirov and her escorts", "Kirov's escorts" and "A escorts B"."""
        if noun and not self._hostile(noun, "") and not self.after:
            self.governor = Token(Part.PREPOSITION, "with", "with", "")
        elif ship.typed.endswith("'s") and not self.after:
            there = self.state.find(self.side, SURFACE, ship.units[0].hex)
            ship.units = [unit for unit in there if unit not in ship.units]
            ship.noun = Noun(named=False, plural=True)
        else:
            ship.stack, self.after = True, ""

    def _led_by_actor(self) -> bool:
        units = [token for token in self.done if token.part is Part.UNITS]
        return any(not (token.value.hostile or token.preposition) for token in units)

    def _hostile(self, noun: Noun, whose: str) -> bool:
        state = self.state
        if noun.group:
            ships = state.groups.get(noun.group)
            return bool(ships and state.units[ships[0]].side != self.side and self._aimed())
        if noun.named:
            return all(state.units[id].side != self.side for id in noun.ids)
        if whose == "own":
            return False
        if whose:
            return whose == "enemy" or (whose == "soviet") != (self.side == "soviet")
        return self._aimed() and noun.kinds != (AIR,)

    def _aimed(self) -> bool:
        """Whether a word here would name a target."""
        governor = self.governor.value if self.governor else ""
        if self.after in (",", "and", "then") and governor == "to":
            return False  # As in "bombs Minsk, then back to the carrier".
        if self.after in (",", "and", "then") and not governor:
            last = self.done[-1] if self.done else None
            return bool(last and last.part is Part.UNITS and last.value.hostile)
        seeks = self.action in (*AIMING, *_SEEKING) and governor != "with"
        return seeks or governor in ("toward", "away")

    def _mention(self, token: Token) -> None:
        noun, state = token.value, self.state
        whose = next((each.value for each in self.waiting if each.part is Part.WHOSE), "")
        before = None if self.after else self.adjacent
        if before and before.hostile and (before.noun.damaged or before.noun.nation):
            whose = "enemy"
        hostile = self._hostile(noun, whose)
        if whose == "enemy" and noun.ids and not hostile:
            raise Ambiguous(f"{token.typed} is your own unit", fix="leave out whose it is")
        side = state.enemy(self.side) if hostile else self.side
        several = noun.plural or any(t.is_a(Part.AMOUNT, "each", "all") for t in self.waiting)
        if noun.named:
            named = (state.units[id] for id in state.groups.get(noun.group, noun.ids))
            units = [unit for unit in named if unit.side == side]
        else:
            units = [
                unit
                for unit in self._candidates(side, several and not hostile)
                if unit.kind in (noun.kinds or [unit.kind])
                and unit.type in (noun.types or [unit.type])
                and noun.nation in ("", unit.nation)
                and (unit.damaged or not noun.damaged)
                and (unit.printed("bombing") or not noun.bombs)
            ]
        for flag in (NAVIES.get(each.typed.casefold()) for each in self.waiting if not hostile):
            units = [unit for unit in units if unit.nation == flag] or units
        if not (noun.named or hostile) and (ship := self._owner(token)):
            units = [unit for unit in units if unit.hex == ship.hex and unit is not ship]
        mention = Mention(noun, token.typed, units, hostile)
        if self._names_it(mention, token):
            self.after = ""
            return
        if self.after in ("", ":") and (before := self.adjacent) and self._refines(before, mention):
            self.after = ""
            return
        for each in self.waiting:
            if each.part is Part.ROLE and hostile and not mention.flies:
                raise Ambiguous(f"cannot tell which ships {each.typed!r} are", fix=NAME_THEM)
            if each.part is Part.AMOUNT:
                mention.amounts.add(each.value)
            elif each.part in (Part.NUMBER, Part.COPIES):
                mention.count = each.value
        if noun.named and mention.count > (1 if noun.group else len(units) or mention.count):
            raise Illegal(f"there are not {mention.count} of {token.typed}", fix="see `status`")
        mention.role, self.waiting = self.role if mention.flies else "", []
        mention.role = mention.role or ("strike" if noun.bombs else "")
        token.value = mention
        self._add(token)

    def _names_it(self, mention: Mention, token: Token) -> bool:
        """As in "one Tomcat, F14-1, flies CAP", where the commas set off its name."""
        first = self.adjacent
        apart = self.after == "," and token.rest.startswith(",") and len(mention.units) == 1
        if not (first and apart and mention.noun.named and mention.units[0] in first.units):
            return False
        if first.many or first.count > 1 or not (first.count or self.done[-1].typed.isalpha()):
            return False
        first.noun, first.units, first.count = mention.noun, mention.units, 0
        return True

    def _owner(self, token: Token) -> Unit | None:
        """The ship in "Slava and her two destroyers", which are those that sail with her."""
        last = self.done[-1] if self.done else None
        if last and last.part is Part.UNITS and len(last.value.units) == 1:
            hers = re.match(HER, last.rest) or re.match(_WITH_HER, token.rest)
            hers = hers or re.match(r"(?i),? with both ", last.rest)
            return last.value.units[0] if hers else None
        return None

    def _candidates(self, side: str, all_own: bool) -> list[Unit]:
        """The units that a word for a class could mean."""
        state = self.state
        due = [u for u in state.units.values() if u.side == self.side and sets_up(state, u)]
        if self.action == "place" or (self.placing and not self.action):
            return [unit for unit in due if not unit.carrier]
        return state.find(side) + (due if all_own else [])

    def _refines(self, first: Mention, second: Mention) -> bool:
        """Two words for the same units become one, as in "P-3 Orion" and "submarine Drum"."""
        if first.noun.group or second.noun.group:
            return self._picks_from_group(first, second)
        common = [unit for unit in first.units if unit in second.units]
        name, other = (second, first) if first.is_class and not second.is_class else (first, second)
        if other.is_class and not name.is_class:
            if not any(unit.kind in (other.noun.kinds or [unit.kind]) for unit in name.units):
                return False
            if not (common or name.flies) and other is second and other.noun.plural:
                cause = f"{name.typed} is not one of the {other.typed}"
                raise Ambiguous(cause, fix=NAME_THEM)
            if not common and name.flies and other is second and other.noun.types:
                name.role = "escort" if other.noun.types == ("INT",) else "strike"
            common = common or name.units
        elif not common or (not other.is_class and not _nickname(first, second)):
            return False
        if name is second and first.count > len(common) == 1:
            self.promised.append((len(self.done) - 1, first.count, first.typed))
            first.count = 0
        plural = name.noun.plural or (second.noun.plural and len(common) > 1)
        describes = first.noun.nation or first.noun.damaged
        noun = replace(second.noun if describes else name.noun, plural=plural)
        first.noun, first.typed, first.units, first.hostile = noun, name.typed, common, name.hostile
        first.role = name.role
        return True

    def _picks_from_group(self, first: Mention, second: Mention) -> bool:
        """As in "the frigates of TF3". Without "of" they only describe the whole group."""
        common = [unit for unit in first.units if unit in second.units]
        kind, group = (first, second) if first.is_class else (second, first)
        if not (common and kind.is_class and (kind.noun.types or kind.noun.nation)):
            return False
        part = first.typed.endswith("'s") or re.match(r"(?i) of\b", self.done[-1].rest)
        first.noun, first.units = (kind.noun, common) if part else (group.noun, group.units)
        return True

    def _add(self, token: Token) -> None:
        last = self.done[-1] if self.done else None
        governor = self.governor.value if self.governor else ""
        if token.part is Part.NUMBER and governor == "within":
            token.preposition, token.after, self.after = governor, self.after, ""
            self.done.append(token)
            return
        if token.part not in (Part.UNITS, Part.HEX, Part.ZONE, Part.DIRECTION, Part.NUMBER):
            if governor in _STRONG and token.part is not Part.ACTION:
                self.done += [*self.waiting, token]  # The preposition waits for what it governs.
                self.waiting = []
                return
            if governor not in ("toward", "from"):
                self.flush()
            self.role = ""
        if not governor and last and last.part is token.part and last.preposition in _SHARED:
            own = token.part is Part.UNITS and not token.value.hostile
            listed = not own or (last.preposition in ("with", "except") and not last.value.hostile)
            governor = last.preposition if listed and self.after != "then" else ""
        token.preposition, token.after = governor, self.after
        self.done += [*self.waiting, token]
        self.after, self.waiting = "", []
        if token.part is Part.ACTION:
            self.action = token.value
            token.preposition = "" if governor in _STRONG else governor
        else:
            self.governor = None


def _nickname(first: Mention, second: Mention) -> bool:
    return first.flies and first.typed.isalpha() != second.typed.isalpha()
