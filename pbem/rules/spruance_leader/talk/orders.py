"""Which order a clause gives: its verb and the kinds of its other words decide."""

from collections.abc import Iterator
from itertools import product

from msgspec import Struct

from pbem.core.errors import Ambiguous, Illegal, Unreadable
from pbem.rules.spruance_leader.campaign.outfit import REST_SO
from pbem.rules.spruance_leader.components.cards import FOCUSES, LEVELS
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk import actions, purchases
from pbem.rules.spruance_leader.talk.actions import TARGET
from pbem.rules.spruance_leader.talk.clauses import Clause
from pbem.rules.spruance_leader.talk.tokens import tokens
from pbem.rules.spruance_leader.talk.weapons import can_search
from pbem.rules.spruance_leader.talk.words import WITH, Kind, Token

BARE = ("sail", "rest", "r&r", "fight", "decline", "disengage", "fast", "slow", "done", "another")
_AS_SAID = ("promote", "flagship", "rescue", "recruit", "award")
_GETTING = ("buy", "take", "give", "put", "draw")
_LISTED: tuple[Kind, ...] = ("ship", "helicopter", "type", "commander")
_TRAINING = ("train", "use", "")
_CHOOSING = ("attack", "take", "move", "strike", "engage", "keep", "")  # a target card
# The verbs that add nothing to an area, a force or a way to move.
_PLAIN = ("", "take", "put", "keep", "give", "move", "use", "sail", "route", "fly", "drop")
_FORMING = ("form", "deploy", "redeploy")
# Each of these verbs, and those that say no more than it does when they stand beside it.
_COVERS = {
    "hunt": "launch fly search",
    "detect": "launch fly search",
    "dip": "launch fly detect search ping",
    "ping": "detect search",
    "search": "fire launch attack",
    "attack": "launch fly sail",
    "fire": "launch attack engage strike",
    "strike": "launch",
    "land": "fly",
    "another": "buy",
    "r&r": "buy rest",
    "flagship": "commander sail fly",
    "commander": "buy sail fly",
    "route": "sail",
    "exchange": "form redeploy",
    "resupply": "buy arm",
    "arm": "buy",
    "fight": "engage",
}
_NIXIE, _PORT, _ONE = Token("weapon", "Nixie"), Token("force", "port"), Token("number", "1")


def verb_of(clause: Clause) -> str:
    """A weak verb such as `take` gives way to any other, and `launch` to `hunt`."""
    if "keep" in clause.values("weak") and {"fire", "attack", "launch"} & {*clause.values("verb")}:
        raise _two_orders()
    verbs = clause.values("verb") or clause.values("weak")[-1:] or [""]
    for verb in verbs:
        if set(verbs) <= {verb, *_COVERS.get(verb, "").split()}:
            return verb
    raise _two_orders()


def _two_orders() -> Unreadable:
    return Unreadable("there are two orders in one", fix="give each its own line")


class Orders(Struct, dict=True):
    """Each order has every word of its clause that is not shown to add nothing."""

    state: State
    bought: set[str] = set()  # by this set
    launched: set[str] = set()  # by this set
    sought: set[str] = set()  # the enemies that it has looked for
    at_sea: bool = False  # the set has given orders for an encounter
    listing: bool = False  # a heading has opened a list of things to buy
    levels: dict[str, str] = {}  # given below the line that buys the unit

    def __post_init__(self) -> None:
        self.in_port = not self.state.area

    @property
    def owned(self) -> set[str]:
        return {*self.state.ships, *self.state.helicopters, *self.state.commanders, *self.bought}

    def needs_none(self, verb: str, words: Clause) -> bool:
        """In port, `that's all` only ends the list. A battle goes on unless it is broken off."""
        state = self.state
        return not words and (
            state.stage in ("fast", "slow") if verb == "fight" else not state.fight
        )

    def of(self, verb: str, words: Clause) -> Iterator[str]:
        has = words.values
        buys = self._buys(verb, words) or (has("level") and not verb)
        words = words if buys else words.without(WITH)
        words = words.without(TARGET) if verb == "commander" else words  # `commands this one`
        if self.in_port and has("ship") and (has("cell") == [FORCE] or verb == "rest"):
            verb = "" if verb == "rest" else verb  # `Scott stays home`, `rest Scott`
            words = Clause([*words.without("cell", _PORT), _PORT])
        if verb == "exchange":
            verb, words = "", purchases.exchanged(self.state, words)
        if self.in_port and has("commander") and _PORT in words and len(words) == 2:
            if not (self.bought - {*has("commander")}) & self.state.commanders.keys():
                raise Unreadable("it does not say who commands", fix="name that commander first")
        elif words.values("area", "force", "way"):
            if verb not in (*_PLAIN, *_FORMING):
                raise _two_orders()
            yield self._placing(verb, words)
        elif answer := self._target(verb, words) or self._answer(verb, words):
            yield answer
        else:
            yield from self._with_units(verb, words)

    def _placing(self, verb: str, words: Clause) -> str:
        if words.values("area"):
            return words.line("route")
        if words.values("force"):
            usual = "form" if self.in_port else "redeploy" if self.state.fight else "deploy"
            words = words if self.in_port else words.without(actions.EXTRA)
            return purchases.forming(self.state, verb if verb in _FORMING else usual, words)
        if verb == "keep":
            raise Ambiguous("that could be a move, or none", fix="write `move`, or leave it out")
        if words.values("ship"):
            raise Illegal("the task force moves as one", "6.2.2", "leave out the ship")
        # A move brings every counter nearer or takes it further, whichever one is named.
        if words.values("way")[0] in ("closer", "away"):
            seen = product(self.state.present(), words.values("enemy"))
            here = (Token("enemy", name) for each, name in seen if self.state.is_called(each, name))
            words = words.without("cell", *here)
        return Clause(dict.fromkeys(words.without("all", _ONE, actions.EXTRA))).line("move")

    def _target(self, verb: str, words: Clause) -> str:
        """The choice of a target card; empty if the clause is about something else."""
        state, choosing = self.state, self.state.stage == "target"
        if verb == "draw" and not words.without(TARGET):
            return "sail" if state.stage in ("opening", "mission") else "another"
        if words.without(TARGET, "number", Token("tag", "best")) or state.fight:
            return ""
        verbs = (*_CHOOSING, *(("fire", "hunt") if choosing else ()))
        ahead = state.ships or verb == "attack" or TARGET in words
        if verb not in verbs or not (choosing or (words and (verb or TARGET in words) and ahead)):
            return ""
        if not words.without(TARGET) and len(offered := {*state.drawn, *state.kept}) > 1:
            options = " or ".join(map(str, sorted(offered)))
            raise Ambiguous(f"that could be target {options}", fix="give its number")
        return Clause(dict.fromkeys(words.without(TARGET))).line("attack")

    def _answer(self, verb: str, words: Clause) -> str:
        """An order that names no unit; empty if the clause is not one."""
        state = self.state
        if verb == "next-mission":
            return words.line("sail")
        if verb in BARE:
            obvious = {"sail": state.mission or 1, "r&r": REST_SO}.get(verb)
            return words.without("all", TARGET, Token("number", str(obvious))).line(verb)
        if verb == "defend":
            return words.without(_ONE).line("defend shield")
        if verb in ("use", "launch", "drop") and words.without(_ONE) == [_NIXIE]:
            return "defend nixie"
        if verb == "engage" and not words.without(TARGET):
            return "fight"
        if verb == "move" and not (words or state.area or state.drawn):
            return "sail"
        plain = {"thats-all": "done", "absorb": "absorb none", "shuffle": "events shuffle"}
        return words.line(plain[verb]) if verb in plain else ""

    def _with_units(self, verb: str, words: Clause) -> Iterator[str]:
        state, has = self.state, words.values
        fighting = state.fight or state.squadrons
        loads = has("weapon") or Token("tag", "standard") in words
        if verb == "flagship" and state.fight:
            yield words.line("flag")
        elif has("commander") and (verb == "flagship" or self._goes_aboard(verb, words)):
            yield from (f"commander {name}" for name in has("commander"))
            yield words.without("commander").line("flagship")
        elif verb == "promote" and has("level") == self._next_levels(words):
            yield words.without("level").line(verb)
        elif verb in _AS_SAID:
            yield words.line(verb)
        elif (
            FOCUSES.keys() & set(has("tag"))
            and has("ship")
            and self.in_port
            and verb in (*_GETTING, *_TRAINING)
        ):
            yield from (rest.line("focus", *units.values("ship")) for units, rest in words.shares())
        elif verb == "arm" and has("helicopter", "type", "skill") and has("ship") and not loads:
            yield from purchases.buying(state, words, self.owned)
        elif verb in ("arm", "resupply") or (
            loads
            and not fighting
            and (verb in (*_GETTING, "") or (verb in _PLAIN and not has("weapon")))
        ):
            yield from purchases.arming(state, "arm" if self.in_port else "resupply", words)
        elif verb == "borrow":
            yield words.line("buy on-loan")
        elif self._gives_level(verb, words):
            yield from self._levels(words)
        elif self._buys(verb, words):
            yield from purchases.buying(state, words, self.owned)
        elif verb == "take" and has("helicopter") and has("cell"):
            yield from actions.acting(state, "fly", words, self.launched)
        elif fighting and verb in ("take", "give", "use", "put", "") and self._only_look(words):
            yield from actions.acting(state, "detect", words, self.launched)
        elif verb in ("keep", "give", "take") or (
            verb and not (state.area or self.at_sea or has("enemy", "weapon"))
        ):
            raise Unreadable("cannot tell which order that is", fix="see `help`")
        elif verb or has("weapon", "cell", "tag"):
            yield from actions.acting(state, verb, words, self.launched)

    def _gives_level(self, verb: str, words: Clause) -> bool:
        names = words.values("ship", "commander")
        again = verb in ("put", "give") and names and self.bought.issuperset(names)
        return bool(words.values("level") and (again or (verb in ("", "use") and words[0] != _ONE)))

    def _only_look(self, words: Clause) -> bool:
        """A ship and an enemy that nobody has found, or looked for: she can do nothing but look."""
        names, state = words.values("enemy"), self.state
        meant = [each for each in state.present() for name in names if state.is_called(each, name)]
        hidden = meant and all(
            each.level is None and each.name not in self.sought for each in meant
        )
        plain = not words.without("ship", "all", "enemy", Token("tag", "extra"), actions.TOGETHER)
        return bool(hidden and plain and words.values("ship") and not can_search(state, words))

    def _goes_aboard(self, verb: str, words: Clause) -> bool:
        """As in `Kinsley commands from Scott`."""
        ships = words.values("ship")
        aboard = verb in ("commander", "put", "move", "") and self.state.stage != "opening"
        return aboard and len(words) == 2 and bool(ships) and ships[0] in self.owned

    def _next_levels(self, words: Clause) -> list[str]:
        ranked = {*self.state.ships, *self.state.commanders}
        levels = [
            self.state.ranked(n).level for n in words.values("ship", "commander") if n in ranked
        ]
        joined = [name for name in words.values("ship") if name in self.bought - ranked]
        levels += [0 for _ in joined if self.state.mission]  # 4.1.4.1: she joins as a Newbie.
        return [name for level in levels for name in LEVELS[level + 1 : level + 2]]

    def _buys(self, verb: str, words: Clause) -> bool:
        """With no verb, only a list or a skill is a purchase. A name by itself may be prose."""
        has = words.values
        if verb in ("buy", "commander") or not self.in_port:
            return verb in ("buy", "commander")
        if verb:
            aboard = verb == "move" and has("ship") and has("helicopter", "type")
            hired = verb == "use" and (has("commander") or self.state.stage == "opening")
            return verb in _GETTING or bool(aboard or hired)
        counted = words[:1] == [_ONE] and has("ship", "type", "helicopter")
        listed = self.state.stage == "opening" and len(has(*_LISTED)) > (not self.listing)
        fitted = has("ship") and not self.owned.issuperset(has("helicopter", "type"))
        plain = has("skill", "support", "commander") or Token("tag", "on-loan") in words
        return bool(counted or listed or fitted or plain)

    def _levels(self, words: Clause) -> Iterator[str]:
        """`Virginia skilled` gives a level to a unit that the set has bought, or buys it."""
        for line in purchases.buying(self.state, words, set()):
            said = Clause(tokens(self.state, line))
            if not said.values("level") and said.values("helicopter", "skill"):
                yield line
                continue
            names, levels = said.values("ship", "commander"), said.values("level")
            for_sale = self.state.stage == "opening" and (self.owned - self.bought).isdisjoint(
                names
            )
            if len(names) != 1 or len(levels) != 1 or not (for_sale or names[0] in self.bought):
                raise Illegal(
                    "a level is given as a unit is bought", "2.2.5", "write `buy SHIP LEVEL`"
                )
            if names[0] in self.bought:
                self.levels[names[0]] = levels[0]
            yield line
