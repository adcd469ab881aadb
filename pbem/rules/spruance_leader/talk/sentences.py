"""Puts a sentence into order words, knowing what the earlier lines of its set have ordered."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise, product
from typing import Any

from msgspec.structs import replace

from pbem.core.errors import Ambiguous, OrderError, Unreadable
from pbem.core.lines import Line
from pbem.core.second_thoughts import SecondThoughts, Sort
from pbem.core.speech import require_no_question
from pbem.core.talk import Said, Talk
from pbem.core.words import split
from pbem.rules.spruance_leader.actions.costs import is_fast
from pbem.rules.spruance_leader.components.cards import SUB
from pbem.rules.spruance_leader.orders.conditions import CONDITIONS
from pbem.rules.spruance_leader.orders.phrases import ENEMY
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk import outcomes, purchases
from pbem.rules.spruance_leader.talk.actions import TARGET
from pbem.rules.spruance_leader.talk.clauses import UNITS, Clause, clauses, excepted
from pbem.rules.spruance_leader.talk.denials import denial
from pbem.rules.spruance_leader.talk.orders import BARE, Orders, verb_of
from pbem.rules.spruance_leader.talk.steps import IN_BATTLE, battle_turns, with_slow_step
from pbem.rules.spruance_leader.talk.tokens import tokens
from pbem.rules.spruance_leader.talk.words import AIMED, HOLD, LIKE, Kind, Token
from pbem.rules.spruance_leader.units import kind_of

_TOO = re.compile(r"\b(too|as well|also|tries$)\b", re.IGNORECASE)
_OPENING = r"(?i)(?:no|nope|nah|right)[,.!](?! *then)"
_EXTRA, _ONE = Token("tag", "extra"), Token("number", "1")
_THINGS = ("enemy", "weapon", "number", "cell", "area", "commander", "level", "force", "way")
_PERSONS: tuple[Kind, ...] = ("ship", "commander")
_ONCE = ("sail", "rest", "disengage", "done", "launch")
_EMPTY = [[Token("weak", word)] for word in ("take", "use", "put", "give")]
_AIMS: tuple[Kind, ...] = ("enemy", "sector", "cell", "tag")
_LOOKS = ("detect", "dip", "buoy")


def _require_own_subject(clause: Clause) -> None:
    """`Slava fires at Scott` is no order for Scott."""
    kinds = [token.kind for token in clause]
    if kinds[:2] == ["enemy", "verb"] and clause[1].value in AIMED:
        raise Unreadable(f"{clause[0].value} is not yours to order", fix="name your own unit first")


def _sort(token: Token) -> Sort:
    own = token.kind in ("ship", "helicopter")
    kind = "own" if own else token.kind if token.kind in _THINGS else ""
    return Sort(kind, frozenset([token.value]))


class Sentences(Talk):
    def __init__(self, state: State, side: str) -> None:
        super().__init__(state, side)
        self.orders = Orders(state)
        self.thoughts = SecondThoughts(partial(tokens, state), _sort)
        self.numbered = False  # a line `turn N` stands above
        self.enemies: list[str] = []  # those of the latest order that named any
        self.actors: list[str] = []  # the ships of the latest action
        self.aimed = False  # the latest order named an enemy
        self.last = "", Clause()  # the latest verb and its objects, for `Scott too`
        self.model: list[str] = []  # the ships that had that order
        self.subject = Clause()  # of the latest sentence
        self.named = Clause()  # the latest clause of this sentence that `it` could point to
        self.flown = Clause()  # the helicopters of the latest clause
        self.topic: list[Clause] = []  # the remarks since the latest order
        self.looked = False  # the set has a detection attempt, which `if successful` is about
        self.asked = ""  # the latest condition
        self.latest = ""  # the order word of the latest order
        self.busy: dict[str, None] = {}  # the ships that have an action in this step
        self.held: dict[str, None] = {}  # those that are to have none
        self.placed: dict[str, None] = {}  # those that the set has put in a force
        self.armed: dict[str, None] = {}  # those that it has given a load
        self.spoken: set[str] = set()  # the orders that table talk has given

    def _said(self, text: str) -> Clause:
        with suppress(OrderError):
            return Clause(tokens(self.state, text))
        return Clause()

    def heard(self, verb: str, text: str) -> None:
        if verb == "if":
            self.asked = text.casefold()
            words = [word for word in split(text) if word.casefold() not in (*CONDITIONS, "not")]
            self.enemies = self._said(" ".join(words)).values("enemy") or self.enemies
            self.last = ("", Clause()) if self.conditional else self.last
            return
        self.thoughts.orders.append(text)
        if text not in self.spoken:
            self.last = "", Clause()
        orders, said = self.orders, self._said(text.removeprefix("raid "))
        self.latest = next(iter(said.values("verb")), verb) if verb == "try" else verb
        self.looked |= self.latest in _LOOKS
        orders.in_port |= verb in ("sail", "attack")
        self.numbered |= verb == "turn"
        if verb in IN_BATTLE and self.state.fight and self.numbered and not orders.in_port:
            fix = "write `next turn` or `fast` for the next battle turn"
            raise Ambiguous("`turn N` above counts missions, not battle turns", fix=fix)
        if verb in IN_BATTLE:
            orders.at_sea = True
            enemies, self.actors = said.values("enemy"), said.values("ship")
            self.enemies, self.aimed = enemies or self.enemies, bool(enemies)
        if self.latest in _LOOKS:
            present = self.state.present()
            called = product(present, said.values("enemy"))
            sought = [each for each, name in called if self.state.is_called(each, name)]
            orders.sought.update(enemy.name for enemy in sought or present)
        if verb in ("launch", "hunt", "try"):
            orders.launched.update(said.values("helicopter"))
        if verb in ("buy", "commander"):
            orders.bought.update(said.values("ship", "helicopter", "commander"))
        ships = dict.fromkeys(said.values("ship"))
        self.placed |= ships if verb in ("form", "deploy", "redeploy") else {}
        self.armed |= ships if verb in ("arm", "resupply") else {}
        self.busy |= ships if verb in (*IN_BATTLE, "raid") and verb != "redeploy" else {}
        self.busy = {} if verb in ("fast", "next", "turn") else self.busy
        self.held = {} if verb in ("fast", "slow", "next", "turn") else self.held

    def tidy(self, text: str) -> str:
        """Conditions, as in `if she is found`."""
        who, result = outcomes.result(text)
        if result and self.looked and self._is_last_actor(who):
            return result
        return outcomes.as_facts(text, self.looked)

    def _is_last_actor(self, who: str) -> bool:
        pronoun = who.casefold().strip() in ("", "i", "we", "she", "it", "that", "this")
        return pronoun or self._said(who) == [Token("ship", name) for name in self.actors[:1]] != []

    def about_order(self, condition: str) -> str:
        """In `fires at ship 2 if detected`, it is ship 2 that must be detected."""
        fact = re.sub(r"\b(?:is|has|been) ", "", self.tidy(condition).casefold())
        # One looks for an enemy that is not yet detected, and fires at one that is.
        looks = self.latest in _LOOKS and not outcomes.result(condition)[1]
        own = self.aimed and fact in ("present", "not detected" if looks else "detected")
        # `if successful` is about the line above.
        of_attempt = outcomes.OUTCOMES.keys() & split(condition.casefold())
        return f"{self.enemies[0]} {fact}" if own and not of_attempt else condition

    def unit_numbered(self, name: str, number: str) -> str:
        spelling = f"{name} {number}"
        word = name.casefold()
        if ENEMY.fullmatch(f"{word} {number}") or (
            word in ("target", "attack") and self.orders.in_port
        ):
            return spelling
        if word in ("at", "on", "for", "target") or set(self._said(name).values("verb")) & {*AIMED}:
            cause = f"#{number} could be an enemy or begin a comment"
            raise Ambiguous(cause, fix=f"write `ship {number}`, `sub {number}` or `air {number}`")
        return ""

    def rereads(self, verb: str, order: Any) -> bool:
        if verb == "flag":
            return self.orders.in_port and not self.state.fight
        if verb == "search":
            return kind_of(order.target) == SUB
        if verb not in ("buy", "commander", "arm", "skill") or not hasattr(order, "all"):
            return False
        if verb == "buy" and len(order.all("helicopter")) == len(order.all("ship")) == 1:
            return order.one("ship") not in self.orders.owned
        if verb == "arm" and order.all("tag"):
            return False
        return len(order.all("ship", "helicopter", "commander", "support")) > 1

    def read(self, text: str) -> Sequence[Said] | None:
        text, unwanted = self.thoughts.contrasted(text)
        said = self._sentence(text, Clause(self.thoughts.corrected(text)))
        self.thoughts.require_left_out(unwanted, (each.text for each in said or ()))
        return said

    def _sentence(self, text: str, found: Clause) -> list[Said] | None:
        sentence = clauses(found.without("timing"))
        if not sentence:
            return None
        require_no_question(text)
        self._require_in_order(found, text)
        sentence = self._without_opening(sentence, text)
        sentence = [each for each in sentence if each not in _EMPTY] or sentence
        said: list[Said] = []
        self.subject = self.subject if self.otherwise else Clause()
        earlier = Clause() if self.state.area else self.named
        self.named = Clause(dict.fromkeys(token for remark in self.topic for token in remark))
        self.named = (
            self.named if self.named.values("ship", "commander", "enemy", "tag") else earlier
        )
        for index, clause in enumerate(sentence):
            if HOLD in clause or Token("tag", "until") in clause.without(*UNITS)[:1]:
                lines: list[str] | None = self._denial(clause, sentence[index + 1 :], bool(index))
            else:
                lines = self._lines(self._with_receiver(clause), bool(_TOO.search(text)))
            if lines is None and len(sentence) == 1:
                return None
            if lines is None:
                raise Unreadable(f"nothing says what to do with {clause.line()!r}")
            if said and lines == [said[-1].text] and lines[0].split()[0] in _ONCE:
                continue  # `Stand down and rest` is one order, said twice.
            for line in lines:
                self.spoken.add(line)
                self.heard(line.split()[0], line)
                said.append(Said(line, clause=index))
        self.topic = []
        if sum(each.text.startswith("attack") for each in said) > 1:
            raise Ambiguous("a mission has one target", fix="name only that one")
        return said

    def _without_opening(self, sentence: list[Clause], text: str) -> list[Clause]:
        """`No, draw another` is one order. `Right, ...` may be a manner of speaking, or a move."""
        first, rest = sentence[0], sentence[1:]
        other = rest and {"another", "decline"} & set(rest[-1].values("verb"))
        if rest and re.match(_OPENING, text):
            if self.latest or first != [HOLD]:
                raise Ambiguous(
                    f"{split(text)[0]!r} could be an order, or change one", fix="leave it out"
                )
            return rest
        return rest if other and first.without("weak", "it", TARGET) == [HOLD] else sentence

    def _denial(self, clause: Clause, later: list[Clause], follows: bool) -> list[str]:
        """A ship that is held back has no part in what `everyone` does in this step."""
        ships = dict.fromkeys(clause.values("ship"))
        lines = denial(self.state, clause, alone=not (later or follows))
        if lines[:1] == ["try none"] and not (self.later or self.otherwise):
            if twice := next((name for name in ships if name in self.busy), None):
                cause = f"{twice} is held back, but also has an order"
                raise Ambiguous(cause, fix=f"write `all ships except {twice}`, or leave one out")
            self.held |= ships
        self.busy |= ships
        self.subject = Clause(token for token in clause if token.kind in UNITS) or self.subject
        return lines

    def _require_in_order(self, sentence: Clause, text: str) -> None:
        """Orders are carried out as written, so `first` and `instead` can undo none above them."""
        for index, token in enumerate(sentence):
            before, after = Clause(sentence[:index]), Clause(sentence[index:])
            verbs = [n for n, each in enumerate(before) if each.kind == "verb"]
            follows = bool(verbs and Clause(before[verbs[0] :]).values("pause"))
            if token == Token("timing", "first"):
                late = follows or (self.busy and self.state.fight and not after.values("pause"))
            else:
                second = (follows or self.latest) and not (self.later or self.otherwise)
                late = token.kind == "timing" and (second or "instead of" in text.casefold())
            if late:
                fix = "write only the orders that you want, in the order of play"
                raise Unreadable(f"cannot tell what {token.value!r} is to change", fix=fix)

    def _lines(self, clause: Clause, too: bool) -> list[str] | None:
        """The orders of one clause, with what it takes from those before it."""
        state, named = self.state, self.named
        _require_own_subject(clause)
        verb, words = verb_of(clause), clause.without("verb", "weak")
        same = verb == "do-the-same"
        follows = verb in ("take", "use", "") and (
            self.last[0] == "detect" or (too and self.latest == "detect")
        )
        if (
            follows and words.values("enemy") and not words.without(*UNITS, "enemy", _EXTRA, _ONE)
        ):  # `Scott takes ship 2`
            verb, words = "detect", words.without(_ONE)
        if same and words[-2:] == [LIKE, *(Token("ship", name) for name in self.model)]:
            words = Clause(words[:-2])
        repeats = same or (too and verb in ("", self.last[0]))
        if repeats and words and not words.without("ship", "helicopter") and self.last[1]:
            verb, words = self.last[0], Clause(words + self.last[1])
        elif same:
            raise Unreadable("cannot tell what is to be the same", fix="write the order out")
        at_sea = state.fight or state.squadrons or named.values("enemy")
        kind: Kind = "enemy" if at_sea or words.values("enemy") else "ship"
        kind = "commander" if kind == "ship" and not named.values("ship") else kind
        if at_sea and clause[0].kind == "it" and clause[1:] and clause[1].kind == "verb":
            words = Clause([*(self.subject or self._actor()), *words[1:]])  # `then she fires`
        flies = words.values("cell") or verb in ("dip", "hunt")
        if flies and self.flown and not words.values(*UNITS):  # `and send her to D5`
            words = Clause([*self.flown, *words.without("it")])
        self.flown = Clause(token for token in words if token.kind == "helicopter")
        again = too or (verb in ("detect", "search", "ping") and self._has_missed())
        if words.values("it"):  # the enemy just named, or in port the ship
            meant = [] if words.values(kind) else named.values(kind) or self._it(verb, words)
            if not at_sea and meant and words.values("weapon") and named.values("helicopter"):
                meant = self._carriers(named, words)
                kind = "helicopter" if meant[0] in state.box.helicopters else kind
            if len(meant) > 1:
                raise Ambiguous(f"that could be {' or '.join(meant)}", fix="name it")
            words = Clause([*words.without("it"), *(Token(kind, name) for name in meant)])
        elif (verb in AIMED or (verb == "search" and again)) and not words.values(*_AIMS):
            if any(remark.values("enemy", "tag") for remark in self.topic):
                raise Ambiguous("it is not clear which enemy that is for", fix="name it")
            above = self.enemies if again and len(self.enemies) == 1 else []
            words = Clause([*words, *(Token("enemy", n) for n in named.values("enemy") or above)])
        if clause[0].kind in (*UNITS, "others"):
            self.subject = Clause(t for t in clause if t.kind in (*UNITS, "others", "except"))
        elif not (words.values(*UNITS, "others", "way") or verb in (*BARE, "thats-all")):
            fitted = not at_sea and words.values("weapon", "force")  # `buy A, 4 Harpoons`
            names = self._carriers(named, words) if words.values("weapon") else named.values("ship")
            taken = [each for each in named if each.value in names and fitted and len(names) == 1]
            words = Clause((taken or self.subject) + words)
        self.named = words if words.values(kind, *([] if at_sea else _PERSONS)) else named
        placing = words.values("force") or verb in ("sail", "move")
        ordered = self.busy if at_sea else self.placed if placing else self.armed
        if Token("tag", "standard") in words:  # It is for those that have no load yet.
            words = words.without("others")
        words = words.with_exceptions([*ordered, *words.values("ship")])
        if words.values("all") and not words.values("ship", "helicopter", "force", "way"):
            words += [excepted(name) for name in self.held if verb not in BARE]
        earlier = [token for token in self.last[1] if token.kind == "weapon"]
        counted = words[-1:] and words[-1].kind == "number" and not at_sea and len(earlier) == 1
        if words.values("number") and not words.values("weapon"):  # `the rest get 2 each`
            words += earlier if words.values("all") or (counted and words.values("ship")) else []
        if verb == "flagship" and words.values("force"):
            flagship = Clause([Token("ship", purchases.flagship_in(clause))])
            return [*self.orders.of("", words), *self.orders.of(verb, flagship)]
        if verb in ("thats-all", "fight") and self.orders.needs_none(verb, words):
            return []
        goes = verb in ("sail", "move") and not words.without("all", "except")
        if goes and self._fitting_out() and set(words.values("except")) <= self._ashore():
            return [] if self.latest else [f"flagship {state.flagship}"]
        lines = list(self.orders.of(verb, words))
        repeatable = state.fight or words.values("weapon")
        self.model = words.values("ship")
        self.last = verb, words.without(*UNITS, "except") if repeatable else Clause()
        return lines or None

    def _has_missed(self) -> bool:
        """In `if she fails, Scott looks`, Scott looks for the same enemy."""
        denied = self.asked.endswith("not detected")
        return self.later and self.asked.endswith("detected") and denied != self.otherwise

    def _carriers(self, named: Clause, words: Clause) -> list[str]:
        """Of a ship and her helicopter, those that can carry the load."""
        units, load = named.values("ship", "helicopter"), {*words.values("weapon")}
        return [unit for unit in units if load <= {*self.state.box.carries(unit)}] or units

    def _ashore(self) -> set[str]:
        return {excepted(name).value for name in self.placed}

    def _fitting_out(self) -> bool:
        """The task force sails once it is fitted out. `sail` would begin the next mission."""
        ready = self.state.stage == "outfit" or (self.state.stage == "target" and self.latest)
        return bool(ready and not (self.numbered or self.later))

    def _actor(self) -> Clause:
        if len(self.actors) != 1:
            raise Ambiguous("it is not clear which ship has the action", fix="name her")
        return Clause([Token("ship", self.actors[0])])

    def _with_receiver(self, clause: Clause) -> Clause:
        """In `gives her an extra action`, she is the ship that has just acted."""
        for index, pair in enumerate(pairwise(clause), 1):
            if pair == (Token("weak", "give"), Token("it", "it")) and _EXTRA in clause:
                return Clause([*clause[:index], *self._actor(), *clause[index + 1 :]])
        return clause

    def _it(self, verb: str, words: Clause) -> list[str]:
        """The enemy that a line above has named or, failing that, all that could be meant."""
        owned = any(one.kind == "it" and other.kind == "weapon" for one, other in pairwise(words))
        if owned or not (verb in AIMED or words.values("weapon")) or not self.state.fight:
            return []
        present = self.state.present()
        seen = [enemy for enemy in present if enemy.level is not None]
        return self.enemies or [enemy.name for enemy in seen or present]

    def arrange(self, lines: list[Line]) -> list[Line]:
        if self.state.fight and not self.numbered:
            if self.state.stage == "fast":
                lines = with_slow_step(lines, self._must_wait)
            lines = list(battle_turns(lines, self.state.stage))
        return self._with_levels(self._with_one_formation(lines))

    def _with_one_formation(self, lines: list[Line]) -> list[Line]:
        """Sentences that each fill a part of the formation are checked as a whole."""
        done: list[Line] = []
        for before, line in pairwise([*lines[:1], *lines]):
            spoken = {before.text, line.text} <= self.spoken and line.verb in ("form", "deploy")
            alike = (before.verb, before.turn, before.guards) == (line.verb, line.turn, line.guards)
            if done and spoken and alike:
                done[-1] = replace(done[-1], text=done[-1].text + line.text.removeprefix(line.verb))
            else:
                done.append(line)
        return done

    def _must_wait(self, line: Line) -> bool:
        """The sentence is for a Slow ship, or for a commander who has no Fast action left."""
        if line.text not in self.spoken:
            return False
        said = self._said(line.text)
        if line.verb == "move":
            return not self.state.commands_left()
        ships = [name for name in said.values("ship")[:1] if name in self.state.ships]
        own_action = line.verb in ("detect", "fire", "search", "repair") and _EXTRA not in said
        return own_action and any(not is_fast(self.state, name) for name in ships)

    def _with_levels(self, lines: list[Line]) -> list[Line]:
        """Such a level moves up into the line that buys the unit."""
        for name, level in self.orders.levels.items():
            own = [
                line
                for line in lines
                if line.verb in ("buy", "commander")
                and self._said(line.text).values("ship", "helicopter", "commander") == [name]
            ]
            if len(own) == 2 and not self._said(own[0].text).values("level"):
                first = replace(own[0], text=f"{own[0].text} {level}")
                lines = [first if line is own[0] else line for line in lines if line is not own[1]]
        return lines
