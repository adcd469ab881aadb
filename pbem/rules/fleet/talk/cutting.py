"""Where one clause ends and the next begins."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from pbem.core.errors import Ambiguous, Illegal, Unreadable
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.talk.actions import WEAPONS
from pbem.rules.fleet.talk.clauses import HEADING, LANDINGS, MISSIONS, SUPPLYING, Clause, is_actor
from pbem.rules.fleet.talk.phrases import phrases
from pbem.rules.fleet.talk.tokens import Token
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import AIR

_FOLLOWING = ("chase", "join", "shadow", "interception", "search", "hunt", "close")
_NOUNS = (Part.UNITS, Part.HEX, Part.ZONE, Part.DIRECTION, Part.NUMBER)
_ONLY = "name only those that you mean"
_GOING = ("chase", "hunt", "join", "close", "course", "return")

# A vague action, and those that can say more exactly what it is.
_NARROWER = {
    "attack": WEAPONS,
    "close": ("guns",),
    "patrol": ("cap", "recon", "interception", "search"),
    "search": ("recon", "detect", "satellite"),
    "hunt": (*WEAPONS, *MISSIONS, "cap"),
    "cover": ("cap", "recon", "interception"),
    "move": (*MISSIONS, *_GOING, "cap", "patrol", "search", "cover", "same"),
    "course": ("move",),
    "hold": ("patrol", "cap", "segment"),
    "land": LANDINGS,
    "return": ("land",),
    "place": ("cap", *MISSIONS),
    "activate": ("segment",),
    "replenish": ("refuel", "rearm"),
    "sweep": ("mine",),
}


def clauses(found: list[Token], state: FleetState, side: str) -> list[Clause]:
    parts = list(phrases(found, state, side))
    done = [Clause()]
    for index, token in enumerate(parts):
        clause = done[-1]
        _require_one_destination(clause, token, parts[index + 1 :])
        _require_no_choice(clause, token)
        if token.preposition == "except" and token.part in _NOUNS and not is_actor(token):
            raise Unreadable(f"cannot tell how to leave out {token.typed!r}", fix=_ONLY)
        _require_own_attack(clause, token)
        if _begins_another(clause, token, parts[index + 1 :]):
            follows = clause.follows or bool(clause.actors)
            done.append(Clause(tokens=list(_handed_on(clause, token)), follows=follows))
            clause = done[-1]
        if token.part is Part.ACTION:
            clause.ahead = clause.ahead if clause.action else len(clause.tokens)
            clause.action = _joined(clause.action, token.value) or token.value
            clause.verb = token.typed
            clause.hunts |= token.value == "hunt"
        else:
            clause.tokens.append(token)
    _gather_flights(done)
    return done


def _gather_flights(sentence: Sequence[Clause]) -> None:
    """In "A6 flies to 1135 and bombs Rogov, with F14 as escort" the escort goes all the way."""
    flight: Clause | None = None
    for clause in sentence:
        actors = clause.actors
        escorts = actors and all(t.value.flies and t.value.role == "escort" for t in actors)
        if flight and escorts and clause.action in ("attack", *WEAPONS):
            flight.tokens[flight.ahead : flight.ahead] = clause.take(actors)
            flight.ahead += len(actors)
        elif actors:
            goes = clause.action in ("", "move", "activate", "close", "chase")
            flight = clause if goes and all(token.value.flies for token in actors) else None


def _require_one_destination(clause: Clause, token: Token, rest: Sequence[Token]) -> None:
    """As in "to 0435 to shadow Kirov", and "Stark to 0934 but Thach to 0933"."""
    purpose = token.preposition == "to" and token.is_a(Part.ACTION, *_FOLLOWING)
    goes_on = any(each.preposition in ("to", "toward") for each in rest[:2])
    aside = is_actor(token) and token.preposition in ("with", "except") and goes_on
    if (purpose or aside) and (goals := clause.places("to", "toward")):
        cause = f"the move could end at {goals[-1].typed}, or go on from there"
        raise Ambiguous(cause, fix="give each force one destination, on a line of its own")


def _require_no_choice(clause: Clause, token: Token) -> None:
    """`or` ranks targets or places. It cannot leave open who acts, or what is done."""
    last = next((t for t in reversed(clause.tokens) if t.part in (Part.HEX, Part.UNITS)), None)
    ranks = all(t and t.part in (Part.HEX, Part.UNITS) and not is_actor(t) for t in (last, token))
    describes = token.part is Part.HEX and token.preposition == "at" and last in clause.enemies
    goes = token.preposition in ("to", "toward") and last and last.preposition != token.preposition
    ranks = ranks and not (describes or goes or (last and last.preposition == "from"))
    again = token.is_a(Part.ACTION, clause.action) and clause.enemies
    if token.after == "or" and not (ranks or again or _denies_a_phase(clause)):
        cause = f"`or` leaves open whether {token.typed!r} is meant"
        raise Ambiguous(cause, fix="choose one, or give each case an `if`")


def _require_own_attack(clause: Clause, token: Token) -> None:
    """Neither "Halsy attacks Kirov" nor "Kirov stops firing" is an order for Kirov to attack."""
    attacks = ("attack", *WEAPONS)
    held = clause.action == "hold" and not re.search("stay|remain|where", clause.verb.casefold())
    if held and token.is_a(Part.ACTION, *attacks) and not token.after:
        raise Ambiguous("that could order the attack, or hold it back", fix="write one of them")
    shirks = held and re.match("sit|skip|stand|pass|stop", clause.verb.casefold())
    apart = token.preposition or any(each.after for each in (*clause.tokens, token))
    if shirks and token.is_a(Part.ACTION, "cap") and not apart:
        raise Ambiguous("that could order CAP, or hold it back", fix="name those that fly")
    subject = clause.tokens[: clause.ahead]
    theirs = len(subject) == 1 and subject == clause.enemies and not subject[0].preposition
    ours = token.part is Part.UNITS and not (token.value.hostile or token.after)
    acts = clause.action in (*attacks, *_FOLLOWING, "move", "detect")
    if acts and theirs and ours and token.preposition in ("", "at", "to", "toward"):
        raise Illegal(f"{subject[0].typed} is not your unit", "4.2")


def _joined(first: str, second: str) -> str:
    """The one action that two words make, as "fires" and "SSMs" do; empty if they make two."""
    if first in ("", second):
        return second
    if (first, second) in (("sweep", "mine"), ("hold", "move")):
        return first
    return next((b for a, b in ((first, second), (second, first)) if b in _NARROWER.get(a, ())), "")


def _begins_another(clause: Clause, token: Token, rest: Sequence[Token]) -> bool:
    if not (clause.action or clause.tokens):
        return False
    ranked = token.part is Part.UNITS and token.value.hostile and not token.preposition
    aimed = token.part is Part.UNITS and token.value.hostile
    if aimed and token.after and rest and all(map(_fires_with, (clause.tokens[-1:], rest[:1]))):
        return bool(clause.enemies)  # As in "bomb Lazo with the A6, and Batum with an F18".
    if token.after == "then" and not (ranked and clause.enemies):
        return True
    if _denies_a_phase(clause) and (token.after or token.is_a(Part.FLAG, "no")):
        return True
    if token.after and token.is_a(Part.FLAG, "no") and _denies_the_rest(clause, rest):
        return True
    idle = not clause.action and clause.tokens == clause.find(Part.FLAG, "no")
    if token.after and idle and token.is_a(Part.ACTION, "hold"):  # As in "no action, pass".
        return clause.tokens[0].typed.casefold() not in ("no", "not")
    if token.after and token.is_a(Part.FLAG, "end", "enough"):
        return True
    if token.part is Part.ACTION:
        # A last word may name the weapon or the mission, as in "strike Minsk, bombing".
        zoned, seeks = clause.find(Part.ZONE), clause.action in ("search", "hunt", "patrol")
        lacks = (zoned and not rest) if seeks or not clause.action else False
        lacks = lacks or (seeks and not zoned and all(each.part is Part.ZONE for each in rest))
        names = _names_the_weapon(clause, token, rest) or (token.value in MISSIONS and lacks)
        return _acts_again(clause, token) and not names
    if token.is_a(Part.AMOUNT, "other") and rest and rest[0].is_a(Part.ACTION, "hold"):
        return clause.has_object or clause.action == "cap"
    if is_actor(token):
        return _heads(clause, token) or _new_actor(clause, token, rest)
    if token.part is Part.ZONE:
        return bool(token.after and clause.find(Part.ZONE))
    leaves = token.after and token.preposition in ("to", "toward") and token.part is Part.HEX
    if leaves and clause.action in ("attack", *WEAPONS) and clause.enemies:
        return True  # As in "attack Kirov, back to 1511".
    if token.is_a(Part.AMOUNT, "both", "all", "each") and clause.places("to", "toward"):
        return bool(rest and rest[0].is_a(Part.ACTION, "attack", *WEAPONS))  # "and both fire"
    onward = rest[1:] if rest and rest[0].is_a(Part.FLAG, "group") else rest
    goes_on = onward and onward[0].preposition in ("to", "toward")
    stack = token.part is Part.HEX and token.after in (",", "and") and goes_on
    return bool(stack and clause.places("to", "toward") and not clause.actors)


def _names_the_weapon(clause: Clause, token: Token, rest: Sequence[Token]) -> bool:
    """The words after it add no force and no other target, as in "strike Minsk, bombs on Minsk"."""
    vague = clause.action == "attack" or (not clause.action and clause.enemies)
    if not (vague and token.value in WEAPONS and token.after == ","):
        return False
    if not clause.action and clause.places("to", "toward", "near", "within"):
        return False
    aims = [each.value for each in clause.enemies]
    hexes = {unit.hex for aim in aims if aim.stack or aim.noun.group for unit in aim.units}
    for each in takewhile(lambda each: each.after != "then", rest):
        if each.part is Part.UNITS and each.value.hostile:
            there = {unit.hex for unit in each.value.units} <= hexes
            if not (there or any(each.value.units == aim.units for aim in aims)):
                return False
        elif each.part is not Part.NUMBER and not _fires_with([each]):
            return False
    return True


def _fires_with(tokens: Sequence[Token]) -> bool:
    return any(is_actor(token) and token.preposition == "with" for token in tokens)


def _denies_a_phase(clause: Clause) -> bool:
    """As "no missions" and "no CAP" do, which are whole orders."""
    phase = clause.action in ("cap", *MISSIONS, *LANDINGS) or clause.find(
        Part.FLAG, "mission", "group"
    )
    return bool(phase and clause.find(Part.FLAG, "no") and not clause.find(Part.UNITS))


def _denies_the_rest(clause: Clause, rest: Sequence[Token]) -> bool:
    """As "other missions" does after "no", and "else" after "nothing"."""
    if rest and rest[0].is_a(Part.ACTION, "cap") and clause.action in (*MISSIONS, "form", "hold"):
        return True
    if len(rest) == 1 and clause.action in ("segment", "cap", *MISSIONS):
        return rest[0].is_a(Part.AMOUNT, "other") or rest[0].is_a(Part.ACTION, "move")
    phase = rest[1:] and (rest[1].is_a(Part.ACTION, "cap") or rest[1].is_a(Part.FLAG, "mission"))
    return bool(phase and rest[0].is_a(Part.AMOUNT, "other"))


def _acts_again(clause: Clause, token: Token) -> bool:
    moves = clause.action in ("", "move") and clause.places("to", "toward", "near", "within")
    if moves and token.value not in ("move", "course", "place", "cap", *MISSIONS, *LANDINGS):
        return True
    if not clause.action and token.value in ("attack", *WEAPONS) and _sails_first(clause):
        return True
    if not clause.action:
        return bool(token.after in (",", "and") and clause.has_object and clause.actors)
    if not _joined(clause.action, token.value) or (clause.action == "hold" and token.after):
        return True
    listed = any(map(is_actor, clause.tokens[clause.ahead :]))
    if clause.action == "cap" and token.value in ("cap", "hold") and listed:
        return True
    if clause.action == "form" and token.after and (clause.actors or clause.has_object):
        return True
    same_breath = clause.action in SUPPLYING or token.preposition == "with"
    same_breath |= token.typed.casefold() == "concentrating"
    return token.after in (",", "and") and clause.has_object and not same_breath


def _sails_first(clause: Clause) -> bool:
    """In "Deyo 2118 2018 ASW Svesa" the hexes are a move, unless they say where Deyo is."""
    units = [unit for token in clause.actors for unit in token.value.units]
    hexes = [token for token in clause.places("") if token.part is Part.HEX]
    if not (units and hexes and is_actor(clause.tokens[0])) or hexes[-1].rest.startswith(")"):
        return False
    return all(unit.kind != AIR and unit.hex != hexes[-1].value for unit in units)


def _new_actor(clause: Clause, token: Token, rest: Sequence[Token]) -> bool:
    if token.preposition or token.value.role == "escort":
        return False
    if clause.tokens and is_actor(clause.tokens[-1]) and len(clause.tokens) > clause.ahead:
        vessel = clause.tokens[-1].value.flies and not token.value.flies
        return bool(vessel and clause.enemies and rest)  # Otherwise the list goes on.
    if clause.action == "form" and not token.after:
        return False
    if clause.action == "segment" and not token.value.is_class:
        return True
    if clause.follows and not clause.actors and Clause(tokens=[token, *rest]).says_too:
        return True
    if clause.action == "hold" and token.after and clause.find(Part.FLAG, "group"):
        return True
    if not clause.actors:
        more = any(not is_actor(each) for each in rest)
        deed = next((each for each in rest if not _describes_actors(each)), None)
        goes = deed and deed.part is Part.HEX and deed.preposition in ("", "to", "toward")
        acts = deed and deed.part is Part.ACTION and (not deed.preposition or deed.value == "cap")
        aimed = clause.action in ("attack", *WEAPONS) and clause.enemies
        if clause.follows and clause.has_object and deed and not deed.after:
            goes = goes or deed.preposition in ("to", "toward", "near", "within")
            return bool(goes or acts or deed.part is Part.DIRECTION or token.after in (",", "and"))
        if aimed and deed and not deed.after:
            return bool(goes or acts or token.after in (",", "and"))  # Two orders run together.
        return bool(token.after in (",", "and") and clause.has_object and more)
    carriers = not any(each.value.flies for each in clause.actors) and token.value.flies
    if carriers and token.after in ("", ":"):
        return False
    if _lists_a_strike(clause, token, rest):
        return False
    acted = clause.action or clause.find(Part.FLAG, "no attack")
    return clause.has_object or bool(acted and token.after in (",", "and"))


def _lists_a_strike(clause: Clause, token: Token, rest: Sequence[Token]) -> bool:
    """In "both F18s from Nimitz and the EA6 bomb" the ship only says whose aircraft they are."""
    others = [each for each in (*clause.tokens, token) if not (is_actor(each) and each.value.flies)]
    if clause.action or len(others) != 1 or not others[0].is_a(Part.UNITS):
        return False
    deed = next((each for each in rest if not is_actor(each)), None)
    attacks = deed and deed.is_a(Part.ACTION, "attack", *WEAPONS)
    return bool(attacks) and others[0].preposition == "from" and len(token.value.units) == 1


def _heads(clause: Clause, token: Token) -> bool:
    """In "ships first, Deyo to 2119" and "subs, Drum to 1129" the class is no part of the force."""
    kind = clause.tokens[0] if len(clause.tokens) == 1 and clause.action in ("", "move") else None
    if not (kind and is_actor(kind) and kind.value.is_class and token.after in (",", ":")):
        return False
    if token.preposition or kind.value.noun.types or kind.value.amounts:
        return False
    units = token.value.units
    covered = units and all(unit in kind.value.units for unit in units)
    return bool(re.match(HEADING, kind.rest) and (covered or not kind.rest.startswith((",", ":"))))


def _describes_actors(token: Token) -> bool:
    """As each word of "the Badgers at Sevastopol" does."""
    return is_actor(token) or (token.part is Part.HEX and token.preposition == "at")


def _handed_on(clause: Clause, token: Token) -> Iterator[Token]:
    """In "CAP F14, P3 recon CM" the last name belongs to the action after it.

    In "no missions or CAP" the denial is for both.
    """
    if token.after == "or" and _denies_a_phase(clause):
        yield replace(clause.find(Part.FLAG, "no")[0])
    if token.after or token.part is not Part.ACTION or clause.action in ("activate", "segment"):
        return
    run = list(takewhile(is_actor, reversed(clause.tokens[clause.ahead :])))[::-1]
    if _attends(clause, run, token):  # As in "S3 recon CM with F14 flying interception".
        if token.value not in ("cap", *MISSIONS) or any(each.after for each in run[1:]):
            cause = f"cannot tell which units {token.typed!r} is for"
            raise Ambiguous(cause, fix="give each order a line of its own")
        yield from (replace(each, preposition="") for each in clause.take(run))
        return
    if not clause.action:
        return
    breaks = [index for index, each in enumerate(run) if index and each.after]
    commas = [index for index in breaks if run[index].after == ","]
    if len(breaks) > 1 and len(commas) != 1:
        name = run[breaks[-2]].typed
        cause = f"{name} could go with {clause.action!r} or with {token.typed!r}"
        raise Ambiguous(cause, fix="give each order a line of its own")
    for each in clause.take(run[(commas or breaks)[0] :]) if breaks else ():
        each.preposition = ""
        yield each


def _attends(clause: Clause, run: Sequence[Token], verb: Token) -> bool:
    """The units after "with" have a verb of their own, and so are no part of the force."""
    if not (run and run[0].preposition == "with" and len(clause.actors) > len(run)):
        return False
    mission = verb.value in ("cap", *MISSIONS) and (verb.preposition or not run[1:])
    participle = verb.typed.casefold().split()[0].endswith("ing")
    return bool(mission or participle or verb.value == "hold") and not any(
        each.after == "," for each in run[1:]
    )
