"""Table talk in port: buying, arming and forming the task force."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from pbem.core.errors import Ambiguous, Illegal, Unreadable
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk.clauses import Clause
from pbem.rules.spruance_leader.talk.weapons import own_sam
from pbem.rules.spruance_leader.talk.words import ALL, FOR, SAM, WITH, Kind, Token

_ONE, _NIXIE = Token("number", "1"), Token("weapon", "Nixie")
_GOODS: tuple[Kind, ...] = ("ship", "helicopter", "commander", "support", "skill")


def _named(state: State, clause: Clause, owned: set[str]) -> Clause:
    """`both SH-2s` and `an SH-60` become the names of those that are for sale."""
    found = Clause()
    for token in clause:
        if token.kind in _GOODS and found[-1:] == [_ONE]:
            found.pop()
        if token == _ONE and found and found[-1].kind == "level" and token is clause[-1]:
            continue  # `the Skilled one`
        if token.kind != "type":
            found.append(token)
            continue
        cards = state.box.helicopters.values()
        names = [card.name for card in cards if card.type == token.value and card.name not in owned]
        how_many = found.pop() if found and found[-1].kind in ("all", "number") else None
        count = (
            len(names)
            if how_many and how_many.kind == "all"
            else int(how_many.value)
            if how_many
            else 1
        )
        if not 0 < count <= len(names):
            raise Illegal(f"{len(names)} {token.value} are for sale", "2.2.2")
        found += [Token("helicopter", name) for name in names[:count]]
    return found


def _items(clause: Clause) -> list[Clause]:
    """Each thing bought, with its level. Levels all come before their names, or all after."""
    levels = [token for token in clause if token.kind == "level"]
    if ALL in clause and len(levels) == 1 and clause.without("all")[-1:] == levels:  # `both green`
        return [Clause(item + levels) for item in _items(clause.without("all", "level"))]
    if any(one == ALL and other.kind == "level" for one, other in pairwise(clause)):
        fix = "write the level after each name"
        raise Ambiguous("it is not clear which units share that level", fix=fix)
    clause = clause.without("all") if ALL in clause[:1] or len(levels) > 1 else clause
    before, items = clause[0].kind == "level", [Clause()]
    for one, other, level in zip(clause, clause[1:], clause[2:], strict=False):
        listed = one.kind == other.kind and one.kind in ("ship", "commander")
        if listed and level.kind == "level" and not before:
            cause = f"{level.value} could be for {other.value}, or for {one.value} too"
            raise Ambiguous(cause, fix="write a level after each name")
    for token in clause:
        full = items[-1].values(*_GOODS)
        if full and (token.kind in _GOODS or (before and token.kind == "level")):
            items.append(Clause())
        items[-1].append(token)
    return items


def _goes_aboard(state: State, item: Clause, following: Clause) -> bool:
    """A skill or helicopter bought straight after a ship is for that ship, if she can take it.

    If she is bought `with` it, it is for her in any case.
    """
    ships, names = item.values("ship"), following.values("helicopter")
    if following.values("skill"):
        return bool(ships) and not (item.values("skill") or following.values("ship"))
    if item.values("helicopter") or not (ships and names) or following.values("ship"):
        return False
    decks = state.box.ships[ships[0]].helicopters
    return WITH in item or state.box.helicopters[names[0]].type in decks


def buying(state: State, clause: Clause, owned: set[str]) -> Iterator[str]:
    """A helicopter or a skill is for the ship named next to it, if that ship is yours by then."""
    if not clause.without("all", "level"):
        raise Unreadable("it does not say what to buy")
    if ALL in clause[1:] and clause.values("skill") and clause.values("ship")[1:]:
        raise Ambiguous("it is not clear which ships get the skill", fix="give each its own line")
    if not clause.values("type", "level"):  # `both` adds nothing to names.
        clause = clause.without("all")
    items, owned = _items(_named(state, clause, owned)), set(owned)
    while items:
        item = items.pop(0)
        if FOR in item and not (items and owned.intersection(items[0].values("ship"))):
            raise Illegal("that is for a ship that is not yet yours", "2.2.2", "buy her first")
        item = item.without(FOR)
        if items and not items[0].values("level") and not item.values("level"):
            pair = Clause(item + items[0])
            ships, fitting = pair.values("ship"), pair.values("helicopter", "skill")
            if len(ships) == len(fitting) == 1 and ships[0] in owned:
                item = pair
                del items[0]
        elsewhere = len(items) > 1 and owned.intersection(items[1].values("ship"))
        if items and not elsewhere and _goes_aboard(state, item, items[0]):
            items[0] = Clause([*items[0], Token("ship", item.values("ship")[0])])
        item = item.without(WITH)
        if item == [Token("ship", name) for name in owned.intersection(item.values("ship"))]:
            raise Unreadable(f"{item[0].value} is yours already, and is given no order")
        owned.update(item.values("ship"))
        verb = (
            "commander" if item.values("commander") else "skill" if item.values("skill") else "buy"
        )
        yield item.line(verb)


def arming(state: State, verb: str, clause: Clause) -> Iterator[str]:
    if Token("tag", "standard") in clause:
        if clause.values("number", "weapon"):
            raise Ambiguous("a standard load takes no numbers", fix="give each load its own line")
        yield clause.without("all").line(verb)
        return
    kinds = [token.kind for token in clause.without("number")]
    if kinds[:3] == ["weapon", "all", "weapon"] and kinds.count("all") == 1 and "ship" in kinds:
        raise Ambiguous("it is not clear whom `each` is for", fix="give each load its own line")
    for units, load in clause.shares():
        names = units.values("ship", "helicopter")
        if load[-1:] == [_NIXIE] and len(load.values("number")) == len(load.values("weapon")) - 1:
            load.insert(len(load) - 1, _ONE)
        if load != [_ONE, _NIXIE] and len(names) > 1 and not clause.values("all"):
            raise Ambiguous("the rounds could be for each unit or for all", fix="add `each`")
        if not names and units.values("all"):
            weapons = set(load.without(SAM).values("weapon"))
            force = clause.everyone(state.task_force() or [ship.name for ship in state.fit()])
            force = [name for name in force if SAM not in load or name in state.ships]
            names = [u for u in force if weapons <= set(state.box.carries(u))]
            if not names:
                raise Illegal("no unit of the task force can carry all that", "4.1.9.1")
        yield from (own_sam(state, name, load).line(verb, name) for name in names or [""])


def exchanged(state: State, clause: Clause) -> Clause:
    """Each of two ships goes to the other's force."""
    names = [name for name in clause.values("ship") if name in state.ships]
    forces = [state.ships[name].force for name in reversed(names)]
    if len(clause) != 2 or len(set(forces)) != 2:
        raise Unreadable("cannot tell what is to change places", fix="name each force's ships")
    pairs = zip(forces, names, strict=True)
    return Clause(each for f, name in pairs for each in (Token("force", f), Token("ship", name)))


def flagship_in(clause: Clause) -> str:
    """The ship that a formation calls the flagship, as in `Scott in main as flagship`."""
    before = clause[: clause.index(Token("verb", "flagship"))]
    match [token.kind for token in before][-3:]:
        case [*_, "ship"]:
            return before[-1].value
        case ["ship", "force"] | ["force", "ship", "force"] if before[0].kind == "ship":
            return before[-2].value
    raise Ambiguous("it is not clear which ship is the flagship", fix="give that its own line")


def forming(state: State, verb: str, clause: Clause) -> str:
    """A force may come before its ships, or after them."""
    if ALL in clause and (clause.values("except") or not clause.values("ship")):
        ships = clause.everyone([ship.name for ship in state.fit()])
        place = clause.index(ALL)
        clause = Clause([*clause[:place], *(Token("ship", n) for n in ships), *clause[place + 1 :]])
        clause = clause.without("except")
    words = clause.without("all")
    runs = [list(run) for _, run in groupby(words, lambda token: token.kind == "force")]
    if len(runs) % 2 or any(run[0].kind == "force" and len(set(run)) > 1 for run in runs):
        raise Ambiguous(
            "it is not clear which ships go in which force", fix="name each force's ships"
        )
    if runs[0][0].kind != "force":
        runs[::2], runs[1::2] = runs[1::2], runs[::2]
    return Clause(token for run in runs for token in run).line(verb)
