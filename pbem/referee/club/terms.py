"""The terms of a game, read from a line of mail. No word of it is ever taken for a file's name."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pbem.core.errors import Illegal, Unreadable, did_you_mean
from pbem.core.words import Words
from pbem.referee import components, library
from pbem.referee.club.events import Terms
from pbem.referee.components import shelf
from pbem.referee.components.packs import Pack
from pbem.referee.components.scenarios import choose, created_from
from pbem.referee.decide.spans import hours_in
from pbem.referee.home import Home
from pbem.referee.host import Host
from pbem.referee.session import Session

_KEYWORDS = ("as", "with", "pack", "table", "deadline", "grace", "silence", "allowance", "between")
_FILLERS = ("and", "the", "to", "at", "in", "scenario")
_ORDINALS = {"6th": "sixth", "3rd": "third"}
_POLICIES = ("pause", "forfeit", "built-in")


class Line(NamedTuple):
    terms: Terms
    sides: tuple[str, ...]
    side: str  # after `as`
    names: tuple[str, ...]  # after `between`


def read(host: Home, words: Words) -> Line:
    """`SCENARIO`, and then clauses in any order. Raises `OrderError` or `Refused`."""
    typed = _phrase(words) or [words.next("a scenario")]
    clauses = _clauses(words)
    pack, table = " ".join(clauses.pop("pack", ())), clauses.pop("table", None) is not None
    scenario = _scenario_id(typed, _packs(host, pack), table)
    chosen = choose(scenario, _packs(host, pack), table)
    game, sides = chosen.game, tuple(chosen.outline.sides)
    options = library.options_of(game, clauses.pop("with", ()))
    created_from(chosen, components.load(game.title, _packs(host, pack)), options)
    side = " ".join(clauses.pop("as", ()))
    if (side := game.synonyms.get(side, side)) not in ("", *sides):
        raise Unreadable(f"{scenario} has no side {side[:40]!r}", fix=f"write {' or '.join(sides)}")
    names = tuple(clauses.pop("between", ()))
    controls = tuple(_control(word, " ".join(rest)) for word, rest in clauses.items())
    return Line(Terms(scenario, options, pack, table, controls), sides, side, names)


def scenario_of(host: Home, terms: Terms) -> library.Scenario:
    packs = _packs(host, terms.pack)
    return choose(_scenario_id([terms.scenario], packs, terms.table), packs, terms.table)


def begin(
    host: Host, game: str, terms: Terms, players: Mapping[str, str], own: Collection[str]
) -> Session:
    """`own` are the host's addresses, by which it is known if the host plays."""
    return host.new(
        game,
        terms.scenario,
        players,
        options=terms.options,
        components=_packs(host, terms.pack),
        table=terms.table,
        own=own,
        terms=terms.controls,
    )


def _packs(host: Home, name: str) -> list[Pack]:
    return [shelf.installed(name, host.home)] if name else []


def _clauses(words: Words) -> dict[str, list[str]]:
    clauses: dict[str, list[str]] = {}
    while words:
        keyword = words.one_of("a term", _KEYWORDS)
        if keyword in clauses:
            raise Unreadable(f"`{keyword}` is given twice")
        clauses[keyword] = [] if keyword == "table" else _phrase(words)
    return clauses


def _phrase(words: Words) -> list[str]:
    """The words up to the next term."""
    found = []
    while words and words.peek() not in _KEYWORDS:
        found.append(words.next("a word").casefold())
    return [word for word in found if word not in _FILLERS]


def _scenario_id(typed: Sequence[str], packs: Sequence[Pack], table: bool) -> str:
    """`Sixth Fleet 3` and `6th fleet scenario 3` are `sixth-fleet/3`."""
    known = library.scenario_ids() + (library.table_titles() if table else [])
    known += [f"{pack.name}/{stem}" for pack in packs for stem in pack.scenarios]
    name = " ".join(typed)
    alike = [id for id in known if _spelling(id) == _spelling(name)]
    if name not in known and len(alike) != 1:
        fix = did_you_mean(name, known, "`scenarios` lists them")
        raise Illegal(f"there is no scenario {name[:60]!r}", fix=fix)
    return name if name in known else alike[0]


def _spelling(name: str) -> list[str]:
    return [_ORDINALS.get(word, word) for word in re.findall(r"\w+", name)]


def _control(word: str, value: str) -> str:
    if word == "silence":
        value = Words(value).one_of("a policy for silence", _POLICIES)
    elif (word, value) not in (("deadline", "off"), ("allowance", "none")):
        hours_in(value)
    return f"{word} {value}"
