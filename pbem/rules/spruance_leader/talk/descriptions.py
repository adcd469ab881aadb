"""What is described and not named: `the sub`, `the nearest frigate`, `both helos`, `a Knox`."""

from itertools import takewhile

from pbem.core.errors import Ambiguous, Unreadable
from pbem.rules.spruance_leader.actions.costs import is_fast
from pbem.rules.spruance_leader.campaign.group import TYPES
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk.words import (
    AIMED,
    ALL,
    ENEMY_TYPES,
    EVERYONE,
    HELICOPTER,
    OWN,
    UTMOST,
    Token,
)
from pbem.rules.spruance_leader.units import Enemy

_FLAGSHIP = Token("verb", "flagship")
_SHIP = Token("any", "ship")
_COUNTED = {_SHIP: "ship", HELICOPTER: "helicopter", Token("verb", "commander"): "commander"}
_BOTH = Token("all", "both")
_OTHER = Token("which", "other")
_GETTING = ("recruit", "buy", "take")  # After these, a type is of a ship that is not yet yours.
_SHIP_TYPES = {*TYPES, *ENEMY_TYPES}


def named(state: State, words: list[Token]) -> list[Token]:
    """The same words, with a name for each description."""
    done: list[Token] = []
    words = _without_headings(state, words)
    skip = 0  # the cell that has said which enemy is meant
    for index, token in enumerate(words):
        after = words[index + 1 :]
        if index == skip > 0 or _needless(state, words, index):
            continue
        if token.kind == "type" and state.fight and not any(t.kind == "helicopter" for t in words):
            done += _described(state, HELICOPTER, done, after, token.value)
        elif token.kind == "cell" and _is_aimed_at(state, done, words):
            done.append(_enemy(state, "enemy", state.present(), done, [token]))
        elif token.kind == "class" or (
            _is_type(token) and state.stage == "opening" and not state.ships and _counted(done)
        ):
            done += _of_kind(state, token.value, done, words)
        elif token.kind == "force" and state.fight and _is_subject(after):
            ships = [ship.name for ship in state.fighting() if ship.force == token.value]
            done += [ALL, *(Token("ship", name) for name in ships)]
            skip = index + 1 if after[0] == _SHIP else 0
        elif token.kind == "any" or (state.fight and _is_type(token)):
            done += _described(state, token, done, after)
            skip = index + 1 if done[-1].kind == "enemy" and _cell(after) else 0
        elif token == ALL and after[1:2] == [_SHIP] and _needless(state, words, index + 1):
            done.append(EVERYONE)
        elif token == _BOTH:
            done.append(Token("number", "2") if after and after[0].kind == "weapon" else ALL)
        elif token == _OTHER and after[:1] and after[0].kind == "number" and state.ships:
            done.append(Token("others", "the-rest"))
            skip = index + 1
            _require_count(state, words, int(after[0].value))
        elif token == ALL and state.area and _counts_rounds(done, after):
            done.append(UTMOST)
        elif token == _FLAGSHIP and state.fight and _acts(done, after):
            done.append(Token("ship", state.flagship))
        elif token == Token("verb", "rest") and _leads_to_a_force(done, after):
            done.append(Token("others", "the-rest"))
        elif _is_type(token) and state.ships and not _is_purchase(words):
            done += _own(state, token.value, done)
        else:
            done.append(token)
    return [token for token in done if token != OWN]


def _is_purchase(words: list[Token]) -> bool:
    """Of a ship, and not of something for one."""
    fitting = any(t.kind in ("weapon", "helicopter", "type", "skill", "force") for t in words)
    return not fitting and any(token.value in _GETTING for token in words)


def _is_aimed_at(state: State, before: list[Token], words: list[Token]) -> bool:
    """As in `Scott detects E5`. For a helicopter, the cell is where it flies."""
    flown = any(
        token.kind in ("helicopter", "type", "enemy") or token == HELICOPTER for token in words
    )
    return bool(state.fight and not flown) and any(t.value in (*AIMED, "radar") for t in before)


def _without_headings(state: State, words: list[Token]) -> list[Token]:
    """In `two cruisers, A and B`, the names say it all."""
    for index, token in enumerate(words):
        if not (_is_type(token) and words[index - 1 : index] == [ALL]):
            continue
        start = index - 1 - (index > 1 and words[index - 2].kind in ("number", "all"))
        listed = list(takewhile(lambda t: t.kind in ("ship", "pause"), words[index + 1 :]))
        ships = [each for each in listed if each.kind == "ship"]
        counted = words[start].kind != "number" or int(words[start].value) == len(ships)
        alike = len(ships) > 1 and all(_is_a(state, each, token.value) for each in ships)
        if counted and alike and listed[0] != Token("pause", "and"):
            return words[:start] + words[index + 1 + (listed[0].kind == "pause") :]
    return words


def _counted(before: list[Token]) -> bool:
    """As in `all three destroyers`. A plural by itself does not say how many."""
    return len(before) > 1 and before[-1] == ALL and before[-2].kind in ("all", "number")


def _is_subject(after: list[Token]) -> bool:
    """As in `the screen fires` and `my screening ships look`."""
    return any(t.value in (*AIMED, "radar") for t in [t for t in after if t != _SHIP][:1])


def _of_kind(state: State, name: str, before: list[Token], words: list[Token]) -> list[Token]:
    """`both Knoxes` are those that you have or, in a purchase, those that are for sale."""
    campaign = state.box.campaign
    cards = [card for card in state.box.ships.values() if name in (card.row["class"], card.type)]
    names = [card.name for card in cards if card.name in state.ships]
    if state.stage == "opening" or _is_purchase(words):
        served = (c for c in cards if c.serves_in(campaign.theatre) and c.year <= campaign.year)
        names = [card.name for card in served if card.name not in state.ships]
    amounts = [*takewhile(lambda t: t.kind in ("all", "number") or t == OWN, reversed(before))]
    counts = [token for token in amounts if token.kind == "number"]
    every = counts == [Token("number", str(len(names)))] or (ALL in amounts and not counts)
    every &= not (_BOTH in words and len(names) != 2) and bool(counts or {ALL, _BOTH} & {*words})
    if every and counts:
        before.remove(counts[0])
    if any(Token("ship", each) in words for each in names):
        return []  # The sentence also names the ship.
    return [Token("ship", each) for each in (names if every else [_only(f"{name} class", names)])]


def _require_count(state: State, words: list[Token], count: int) -> None:
    """`the other two` are the rest only if the sentence names all but two."""
    ships = state.fighting() if state.area else state.fit()
    if sum(Token("ship", ship.name) not in words for ship in ships) != count:
        raise Ambiguous(f"cannot tell which {count} are meant", fix="name them")


def _is_type(token: Token) -> bool:
    return token.kind == "tag" and token.value in _SHIP_TYPES


def _cell(after: list[Token]) -> str:
    return after[0].value if after and after[0].kind == "cell" else ""


def _counts_rounds(before: list[Token], after: list[Token]) -> bool:
    """As in `fires all Harpoons` and `fires everything at Slava`, but not `at all ships`."""
    fires = any(token.value in ("fire", "launch") for token in before[-1:])
    return fires and bool(after) and after[0].kind in ("weapon", "enemy")


def _acts(before: list[Token], after: list[Token]) -> bool:
    """As in `the flagship fires`, where the word is no order to move the flag."""
    first = not before or before[-1].kind == "pause"
    return before[-1:] == [OWN] or (first and bool(after) and after[0].kind == "verb")


def _leads_to_a_force(before: list[Token], after: list[Token]) -> bool:
    """As in `rest in the main body`."""
    force = next((token for token in after if token.kind == "force"), None)
    return bool(force or (before and before[-1].kind == "force" and before[-1].value != "port"))


def _needless(state: State, words: list[Token], index: int) -> bool:
    """A word that only describes what the sentence also names, as in `the destroyer Spruance`."""
    token, kinds = words[index], {each.kind for each in words}
    before, after = words[:index][-1:], words[index + 1 : index + 2]
    if token == HELICOPTER:
        return bool(kinds & {"helicopter", "type"})
    if token.kind == "type" and not state.fight:  # `an SH-60 (Talon)`
        beside = [each.value for each in (*before, *after) if each.kind == "helicopter"]
        alike = {card.name for card in state.box.helicopters.values() if card.type == token.value}
        return bool(alike & {*beside}) or alike <= {each.value for each in words}
    if token == Token("any", "enemy"):  # By itself it leaves the choice to pbem.
        noun = after and (after[0].kind in ("any", "enemy") or _is_type(after[0]))
        return bool(noun) or not (_cell(after) or any(t.kind == "which" for t in before))
    if (
        token.kind == "any"
        and token.value != "air"
        and any(t.kind == "enemy" for t in (*before, *after))
    ):
        return True  # `the Victor sub`
    if token == Token("any", "ship") and not state.fight:
        return bool(kinds & {"ship", "support", "class", "force", "level"})
    if token.kind == "number" and before == [ALL] and after == [_SHIP]:  # `all four ships`
        return int(token.value) == len(state.fighting() if state.area else state.fit())
    if token == _SHIP and ALL in words[:index][-2:] and before[0].kind == "number":
        return True
    if token.kind == "number" and _is_price(state, words, index):
        return True
    if token.kind == "number" and after and after[0] in _COUNTED:  # `my two commanders`
        return token.value == str(len({each for each in words if each.kind == _COUNTED[after[0]]}))
    if token == Token("verb", "commander") and after and after[0].kind == "skill":
        return True  # The rulebook calls them Commander Skills.
    if _is_type(token):
        # In a fight, the word after a ship's name may be her target.
        near = after + (before if not state.fight or (after and after[0].kind == "verb") else [])
        return any(_is_a(state, each, token.value) for each in near)
    if token == Token("verb", "commander") and state.fight and not index:  # `the commander moves`
        return True
    if token == Token("commander", state.commander):  # every order in a fight is the commander's
        _require_plain_payer(state, [*takewhile(lambda t: t.kind != "pause", words[index:])])
        return bool(state.fight or state.squadrons)
    return False


def _require_plain_payer(state: State, part: list[Token]) -> None:
    """A commander who sets a Slow ship to work in the Fast step may mean to pay for it."""
    ships = [token.value for token in part if token.kind == "ship" and token.value in state.ships]
    said = any(
        t.value in ("extra", "together", "helps", "slow") or t.kind in ("way", "force")
        for t in part
    )
    acts = any(token.kind in ("enemy", "tag", "any", "it") for token in part)
    if state.stage == "fast" and ships and acts and not (said or is_fast(state, ships[0])):
        fix = "add `extra` to spend the commander's action now, or leave out the commander"
        raise Ambiguous(f"{ships[0]} could act now, or in the Slow step", fix=fix)


def _is_price(state: State, words: list[Token], index: int) -> bool:
    """As in `Spruance for 17`, if that is what she costs."""
    if state.area or any(token.kind == "weapon" for token in words):
        return False
    box = state.box
    costs = {name: card.cost for name, card in box.ships.items()}
    costs |= {name: card.cost for name, card in box.helicopters.items()}
    near = words[max(index - 1, 0) : index + 2]
    priced = any(str(costs.get(token.value)) == words[index].value for token in near)
    return priced and (state.stage == "opening" or Token("verb", "buy") in words)


def _is_a(state: State, token: Token, type: str) -> bool:
    if token.kind == "ship":
        return state.box.ships[token.value].type == type
    called = (enemy for enemy in state.present() if state.is_called(enemy, token.value))
    codes = ENEMY_TYPES.get(type, "").split()
    return token.kind == "enemy" and any(state.card(e).row["type"] in codes for e in called)


def _described(
    state: State, token: Token, before: list[Token], after: list[Token], type: str = ""
) -> list[Token]:
    """`the sub` is the one submarine on the display, and `both helos` are all that there are.

    `the frigate` is yours where she acts, and the enemy's where she is aimed at.
    """
    what = token.value
    if token == HELICOPTER:
        ashore = [each for each in state.helicopters.values() if not (each.gone or state.area)]
        names = [helicopter.name for helicopter in state.embarked() or ashore]
        names = [name for name in names if type in ("", state.box.helicopters[name].type)]
        ships = [each.value for each in (*before, *after[:2]) if each.kind == "ship"]
        if len(ships) == 1:  # `Spruance launches her helo`
            names = [name for name in names if state.host(name) in ships]
        every = names and ([t for t in before if t != OWN][-1:] == [ALL] or after[-1:] == [ALL])
        return [Token("helicopter", name) for name in (names if every else [_only(what, names)])]
    if what == "air" or (what == "enemy" and state.squadrons):
        return [Token("enemy", _only(what, [*state.squadrons]))]
    if token.kind == "any":
        return [_enemy(state, what, state.present("" if what == "enemy" else what), before, after)]
    clause = list(takewhile(lambda each: each.kind != "pause", reversed(before)))
    subject = set(clause) <= {ALL} and after and after[0].kind in ("verb", "weak")
    if subject or clause[:1] in ([OWN], [Token("weak", "use")]):
        return _own(state, what, before)
    aims = (*AIMED, "search", "radar", "target", "closer", "away", "take")
    if not any(each.kind == "weapon" or each.value in aims for each in clause):
        raise Unreadable(f"cannot tell which {what} is meant", fix="name it")
    alike = [e for e in state.present() if _is_a(state, Token("enemy", e.name), what)]
    return [_enemy(state, what, alike, before, after)]


def _own(state: State, type: str, before: list[Token]) -> list[Token]:
    """`the cruiser` is your one cruiser, and `each destroyer` all that you have."""
    ships = state.fighting() if state.area else state.fit()
    names = [ship.name for ship in ships if state.box.ships[ship.name].type == type]
    every = names and [token for token in before if token != OWN][-1:] == [ALL]
    return [Token("ship", name) for name in (names if every else [_only(type, names)])]


def _enemy(
    state: State, what: str, enemies: list[Enemy], before: list[Token], after: list[Token]
) -> Token:
    """The one that fits the words round it, as in `the nearest ship` or `the sub in C3`."""
    if cell := _cell(after):
        enemies, what = [enemy for enemy in enemies if enemy.cell == cell], f"{what} in {cell}"
    while before and before[-1].kind == "which":
        which = before.pop().value
        enemies = [enemy for enemy in enemies if _is(state, enemy, which, enemies)]
        what = f"{which} {what}"
    return Token("enemy", _only(what, [enemy.name for enemy in enemies]))


def _is(state: State, enemy: Enemy, which: str, among: list[Enemy]) -> bool:
    """A word that the position cannot settle, such as `other`, rules out none."""
    ranges = [state.range(each) for each in among]
    return {
        "nearest": state.range(enemy) == min(ranges),
        "farthest": state.range(enemy) == max(ranges),
        "detected": enemy.level is not None,
        "undetected": enemy.level is None,
        "unknown": state.card(enemy).kind == "unknown" or enemy.level is None,
        "damaged": enemy.hits > 0,
        "second": enemy.name.endswith(" 2"),
        "third": enemy.name.endswith(" 3"),
    }.get(which, True)


def _only(what: str, names: list[str]) -> str:
    if len(names) > 1:
        raise Ambiguous(f"the {what} could be {' or '.join(names)}", fix="name it")
    if not names:
        raise Unreadable(f"there is no {what} in sight")
    return names[0]
