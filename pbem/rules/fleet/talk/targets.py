"""The clauses that say what a force attacks, and with what."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pbem.core.errors import Ambiguous, Unreadable
from pbem.core.hexes import Hex, distance, label
from pbem.rules.fleet.talk.clauses import Clause, misplaced
from pbem.rules.fleet.talk.courses import in_hexes
from pbem.rules.fleet.talk.forces import Context
from pbem.rules.fleet.talk.tokens import Token
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import SURFACE, Unit


def targets(clause: Clause, context: Context, firers: Sequence[Unit]) -> tuple[str, list[Unit]]:
    """What follows an attack's word, and the units that it names."""
    _place_support(clause)
    named = clause.enemies
    if odd := next((t for t in named if t.preposition in ("except", "away", "via")), None):
        raise misplaced(odd)
    hexes = [t for t in clause.places("", "at", "to", "for") if t.part is Part.HEX]
    if len(hexes) > 1 and not all(token.typed[0].isalpha() for token in hexes):
        raise misplaced(hexes[1])
    clause.take(hexes)
    where = [token.value for token in hexes]
    whole = [t for t in named if t.value.stack or t.value.noun.group or _any_ship(t)]
    if len(named) == 1 and not clause.find(Part.NUMBER) and _fills_hex(named[0], context, where):
        whole = named
    twice = named[1:] and named[0].value.units == named[1].value.units and named[1].preposition
    if twice and not whole and len(named[0].value.units) == 1:  # "Minsk, 60 on Minsk and ..."
        clause.take(named[:1])
        named = named[1:]
    kind = named[0].value if named[1:] and named[0].value.is_class else None
    if kind and all(u in kind.units for token in named[1:] for u in token.value.units):
        whole = named[:1]  # As in "the patrol boats, 12 at PCS1 and 12 at PCS3".
    if whole == named[:1] and named[1:] and _picks_from(named[0], named[1:]):
        clause.take(whole)
        whole, named = [], named[1:]
    if whole or not named:
        if hexes and not named:
            return ", ".join(map(context.place, hexes)), []
        if len(named) > 1 or not (named or context.target):
            raise misplaced(named[1]) if named else Unreadable("the target is missing")
        if not named:
            unit = context.state.units.get(context.target)
            return context.target, [unit] if unit else []
        hex = where[0] if where else context.one(named[0]).hex
        return label(hex), [u for u in clause.take(named)[0].value.units if u.hex == hex]
    for mention in (token.value for token in named if token.value.is_class and context.goal):
        there = [unit for unit in mention.units if distance(unit.hex, context.goal) <= 1]
        mention.units = there or mention.units  # As in "flies to 1619 and attacks the sub there".
    for mention in (token.value for token in named if token.value.is_class and not where):
        if context.state.segment and not context.later:  # Only a detected unit can be a target.
            mention.units = [unit for unit in mention.units if unit.detected] or mention.units
    chosen = [[unit for _, unit in t.value.choose(context.state, where, ())] for t in named]
    aims = _shares(clause, named, chosen, firers)
    clause.take(named)
    context.target = chosen[0][0].id
    return (f"{label(where[0])}: " if where else "") + aims, [u for units in chosen for u in units]


def _place_support(clause: Clause) -> None:
    """In "+1 on Kerch" the bonus is for the name after it, which may have been said before."""
    for bonus, aim in pairwise(clause.tokens):
        if bonus.part is Part.SUPPORT and aim in clause.enemies and not aim.after:
            first = next(each for each in clause.enemies if each.value.units == aim.value.units)
            if first is aim and clause.enemies[0] is not aim and not clause.find(Part.NUMBER):
                cause = f"{aim.typed} could be a second choice, or share the attack"
                raise Ambiguous(cause, fix="give each target its points")
            if aim.preposition:
                clause.take([bonus] if first is aim else [bonus, aim])
                clause.tokens.insert(clause.tokens.index(first) + 1, bonus)


def _picks_from(stack: Token, targets: Sequence[Token]) -> bool:
    """As in "attacks TF1, all on Kennedy", where the group only says where its ships are."""
    hexes = {unit.hex for token in (stack, *targets) for unit in token.value.units}
    return len(hexes) == 1 and targets[0].preposition == "at" and targets[0].after in ("", ",", ":")


def _any_ship(token: Token) -> bool:
    mention = token.value
    return bool(mention.is_class and mention.many and not mention.noun.types)


def _fills_hex(token: Token, context: Context, where: Sequence[Hex]) -> bool:
    """As in "the patrol boats at 1538", where no other ship is."""
    mention = token.value
    units = [unit for unit in mention.units if unit.hex in (where or [unit.hex])]
    if not (mention.many and units) or mention.amounts - {"all"}:
        return False
    return units == context.state.find(units[0].side, SURFACE, units[0].hex)


def _counts_rounds(number: Token, firers: Sequence[Unit]) -> bool:
    """Whether "2 SSMs" may be rounds. The force's whole strength can only be points."""
    weapon = re.match(
        r"\s*(ssm|mis|tor|har)\w*( (points|pts|factors|strength))?", number.rest.lower()
    )
    if not weapon or weapon[2]:
        return False
    value = "torpedo" if weapon[1] == "tor" else "ssm"
    return bool(number.value != sum(unit.printed(value) for unit in firers))


def _shares(
    clause: Clause, named: Sequence[Token], chosen: Sequence[Sequence[Unit]], firers: Sequence[Unit]
) -> str:
    """Each target with its number. In "40 on Minsk" the number comes first, and otherwise after."""
    order = [
        t for t in clause.tokens if t.part in (Part.NUMBER, Part.SHARE, Part.SUPPORT) or t in named
    ]
    numbers = [token for token in order if token.part in (Part.NUMBER, Part.SHARE)]
    if far := next((t for t in numbers if t.preposition == "within" or in_hexes(t)), None):
        raise misplaced(far)
    clause.take([token for token in order if token not in named])
    amounts = {*clause.values(Part.AMOUNT, "each", "both", "other", "all")}
    amounts |= {amount for token in named for amount in token.value.amounts}
    others = [t for t in named[1:] if t.value.noun.named and "other" in t.value.amounts]
    if others and not numbers:
        cause = f"{others[0].typed} could be a second choice, or another unit's target"
        raise Ambiguous(cause, fix="give each attack a line of its own")
    beside = next((t for t in named[1:] if t.preposition and not t.after), None)
    if beside and not numbers:  # As in "Kirov near Minsk".
        raise misplaced(beside)
    for number, noun in pairwise(order):
        several = noun in named and noun.value.many and not noun.preposition
        if number.part is Part.NUMBER and several:
            cause = f"{number.typed!r} could count targets or points"
            raise Ambiguous(cause, fix="name each target, with its points after it")
    if numbers[1:] and any(token.after == "or" for token in named[1:]):
        raise Ambiguous("`or` ranks the targets, but the numbers split the attack", fix="keep one")
    if numbers and clause.tokens and _counts_rounds(numbers[0], firers):
        cause = f"{numbers[0].typed!r} could count missiles or points"
        raise Ambiguous(cause, fix="put the points after the target's name, or leave them out")
    points, support = dict.fromkeys(range(len(named)), ""), dict.fromkeys(range(len(named)), "")
    index = -1
    for token in order:
        if token in named:
            index += 1
        elif token.part is Part.SUPPORT:
            support[max(index, 0)] = f" +{token.value}"
        else:
            onto = next(iter(named[index + 1 :]), None)
            leads = order[0] is numbers[0] or bool(
                token.after and onto and onto.preposition and not onto.after
            )
            if points.get(owner := index + 1 if leads else index, "taken"):
                raise misplaced(token)
            points[owner] = f" {token.value}{'%' if token.part is Part.SHARE else ''}"
    if "each" in amounts and len(numbers) == 1:
        points = dict.fromkeys(points, "".join(points.values()))
    aims = [[u.id, points[i], support[i]] for i, units in enumerate(chosen) for u in units]
    if len(aims) > 1 and not aims[0][1] and all(aim[1] for aim in aims[1:]):
        aims.append(aims.pop(0))  # In "Minsk, 20 on Kirov" the first has what is left.
    evenly = clause.flag("split") or bool(amounts & {"both", "each"})
    if evenly and "each" not in amounts and len(numbers) == 1 < len(aims) and order[0] in numbers:
        share, odd = divmod(numbers[0].value, len(aims))  # "24 points equally among three"
        if odd or numbers[0].part is Part.SHARE:
            raise misplaced(numbers[0])
        aims = [[name, f" {share}", bonus] for name, _, bonus in aims]
    if not numbers and len(aims) > 1:
        if evenly or _are_paired(named, chosen):
            for aim in aims[:-1]:
                aim[1] = f" {100 // len(aims)}%"
        elif _could_split(chosen, firers) and (
            len(aims) > len(named) or any(token.after == "and" for token in named[1:])
        ):
            first, second = aims[0][0], aims[1][0]
            raise Ambiguous(
                f"that could split the attack, or take {second} only if {first} cannot be hit",
                fix=f"write `{first} 50%, {second}` or `{first} or {second}`",
            )
    return ", ".join("".join(aim) for aim in aims)


def _are_paired(named: Sequence[Token], chosen: Sequence[Sequence[Unit]]) -> bool:
    """In "bombs Minsk and Azov" both are to be hit, as ships in one hex can be."""
    ships = {(unit.kind, unit.hex) for units in chosen for unit in units}
    listed = named[-1].after == "and" and all(t.after in (",", "and") for t in named[1:])
    single = all(len(units) == 1 for units in chosen)
    return listed and single and ships == {(SURFACE, chosen[0][0].hex)}


def _could_split(chosen: Sequence[Sequence[Unit]], firers: Sequence[Unit]) -> bool:
    """One unit or stack attacks one hex, so targets that are all apart can only be ranked."""
    hexes = [unit.hex for units in chosen for unit in units]
    single = len(firers) < 2 or all(u.kind == SURFACE and u.hex == firers[0].hex for u in firers)
    return not single or len(set(hexes)) < len(hexes)
