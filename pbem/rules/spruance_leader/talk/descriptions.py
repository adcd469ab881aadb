"""What is described and not named: `the sub`, `the nearest frigate`, `both helos`, `the convoy`."""

import re
from itertools import takewhile

from pbem.core.errors import Ambiguous, Unreadable
from pbem.rules.spruance_leader.campaign.group import TYPES
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk.words import AIMED, ENEMY_TYPES, OWN, Token

_NEAREST = Token("nearest", "nearest")
_ALL = Token("all", "all")
_GETTING = ("recruit", "buy", "take")  # After these, a type is of a ship that is not yet yours.
_SHIP_TYPES = {*TYPES, *ENEMY_TYPES}
_GENERAL = re.compile(r"^(?:enemy|allied) | (?:group|forces?)$")


def with_target_numbers(state: State, text: str) -> str:
    """A target card that lies face up may be called by its title. `text` is in lower case."""
    titles: dict[str, list[int]] = {}
    for number in dict.fromkeys([*state.drawn, *state.kept]) if state.stage == "target" else ():
        title = _GENERAL.sub("", state.box.targets[number].name.casefold())
        titles.setdefault(title, []).append(number)
    for title, numbers in titles.items():
        name = rf"(?:enemy |allied )?{re.escape(title)}(?: group| forces?)?"
        text, said = re.subn(rf"\bthe {name}(?= *(?:[,.]|$))", f"target {numbers[0]}", text)
        if said:
            _only(title, [f"target {number}" for number in numbers])
    return text


def named(state: State, sentence: list[Token]) -> list[Token]:
    """The same words without filler, and with a name for each description."""
    if any(token.kind == "force" for token in sentence):  # `rest in the main body`
        rest = Token("verb", "rest")
        sentence = [Token("others", "the-rest") if t == rest else t for t in sentence]
    words = [token for token in sentence if token.kind != "filler" or token == OWN]
    done: list[Token] = []
    for index, token in enumerate(words):
        if _needless(state, words, index):
            continue
        if token.kind == "any":
            done += _of_kind(state, token.value, done)
        elif token == Token("all", "both"):
            rounds = any(after.kind == "weapon" for after in words[index + 1 : index + 2])
            done.append(Token("number", "2") if rounds else _ALL)
        elif token.kind != "tag" or token.value not in _SHIP_TYPES:
            done.append(token)
        elif state.fight:
            done += _of_type(state, token, done, words[index + 1 :])
        elif state.ships and not any(each.value in _GETTING for each in words):
            done += _own(state, token.value, done)
        else:
            done.append(token)
    return [token for token in done if token != OWN]


def _needless(state: State, words: list[Token], index: int) -> bool:
    """A word that only describes what the sentence also names, as in `the destroyer Spruance`."""
    token, kinds = words[index], {each.kind for each in words}
    if token == Token("any", "helicopter"):
        return bool(kinds & {"helicopter", "type"})
    if token == Token("any", "ship") and not state.fight:
        return bool(kinds & {"ship", "support"})
    if token.kind == "tag" and token.value in _SHIP_TYPES:
        # In a fight, the word after a ship's name may be her target.
        near = words[index + 1 : index + 2]
        near += words[:index][-1:] if not state.fight or (near and near[0].kind == "verb") else []
        return any(_is_a(state, each, token.value) for each in near)
    if token == Token("commander", state.commander):  # every order in a fight is the commander's
        return bool(state.fight or state.squadrons)
    return False


def _is_a(state: State, token: Token, type: str) -> bool:
    if token.kind == "ship":
        return state.box.ships[token.value].type == type
    called = (enemy for enemy in state.present() if state.is_called(enemy, token.value))
    codes = ENEMY_TYPES.get(type, "").split()
    return token.kind == "enemy" and any(state.card(e).row["type"] in codes for e in called)


def _of_kind(state: State, kind: str, before: list[Token]) -> list[Token]:
    """`the sub` is the one submarine on the display, and `both helos` are all that there are."""
    if kind == "helicopter":
        names = [helicopter.name for helicopter in state.embarked()]
        every = names and [t for t in before if t != OWN][-1:] == [_ALL]
        return [Token("helicopter", name) for name in (names if every else [_only(kind, names)])]
    if kind == "air":
        return [Token("enemy", _only(kind, [*state.squadrons]))]
    return [_enemy(state, kind, [enemy.name for enemy in state.present(kind)], before)]


def _of_type(state: State, token: Token, before: list[Token], after: list[Token]) -> list[Token]:
    """`the frigate` is yours where she acts, and the enemy's where she is aimed at."""
    clause = list(takewhile(lambda each: each.kind != "pause", reversed(before)))
    subject = clause in ([], [_ALL]) and after and after[0].kind in ("verb", "weak")
    if subject or clause[:1] in ([OWN], [Token("weak", "use")]):
        return _own(state, token.value, before)
    if not any(t.kind == "weapon" or t.value in (*AIMED, "search", "radar") for t in clause):
        raise Unreadable(f"cannot tell which {token.value} is meant", fix="name it")
    names = [e.name for e in state.present() if _is_a(state, Token("enemy", e.name), token.value)]
    return [_enemy(state, token.value, names, before)]


def _own(state: State, type: str, before: list[Token]) -> list[Token]:
    """`the cruiser` is your one cruiser, and `each destroyer` all that you have."""
    ships = state.fighting() if state.area else state.fit()
    names = [ship.name for ship in ships if state.box.ships[ship.name].type == type]
    every = names and before[-1:] == [_ALL]
    return [Token("ship", name) for name in (names if every else [_only(type, names)])]


def _enemy(state: State, what: str, names: list[str], before: list[Token]) -> Token:
    if names and before[-1:] == [_NEAREST]:
        before.pop()
        ranges = {name: state.range(state.hostile(name)) for name in names}
        names = [name for name in names if ranges[name] == min(ranges.values())]
    return Token("enemy", _only(what, names))


def _only(what: str, names: list[str]) -> str:
    if len(names) > 1:
        raise Ambiguous(f"the {what} could be {' or '.join(names)}", fix="name it")
    if not names:
        raise Unreadable(f"there is no {what} in sight")
    return names[0]
