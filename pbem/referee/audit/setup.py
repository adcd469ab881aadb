"""The first event and the versions of the rules must be ones that pbem could have written."""

import csv
import io
import tomllib
from collections.abc import Sequence
from contextlib import suppress

from pbem.core import events as e
from pbem.core.components import Components
from pbem.core.errors import OrderError, Refused
from pbem.core.game import AnyGame
from pbem.referee import declared, library
from pbem.referee.audit.verdict import Fault, Verdict
from pbem.referee.components import differences, shipped
from pbem.referee.components.packs import Pack
from pbem.referee.components.scenarios import choose


def check_created(game: AnyGame, created: e.GameCreated) -> None:
    sides, plays = created.sides, created.host_plays
    objections = {
        "the host set the first dice, but the game is not marked as practice": (
            created.scripted_dice and not created.practice
        ),
        "its sides are not those of its scenario": (
            sides != tuple(game.outline(created.scenario_text).sides)
        ),
        "it mixes the ways of a table game and a full one": (
            created.free != bool(game.language.free) or (created.one_address and not created.free)
        ),
        "it names a side that the game lacks": not {*created.built_in, plays} <= {*sides, ""},
        "a built-in player faces a playing host": plays and set(created.built_in) - {plays},
        "its dice cannot come from there": created.dice_from not in ("", "drand" if plays else ""),
    }
    for why, holds in objections.items():
        if holds:
            raise Fault(1, why)


def check_set_up(game: AnyGame, created: e.GameCreated) -> None:
    """The rules pass over a faulty part of a table or scenario, so it could hide a change."""
    for name, text in created.components.items():
        header, *rows = [*csv.reader(io.StringIO(text))] or [[]]
        if len({*header}) < len(header) or any(len(row) != len(header) for row in rows):
            raise Fault(1, f"its table {name} does not have one cell for each column")
    if (created.rules, created.referee) != (game.rules, e.REFEREE):
        return
    try:
        needed = game.tables(shipped(created.title), created.scenario_text)
        if lacking := sorted(needed.keys() - created.components.keys()):
            raise Refused(f"it lacks the table {lacking[0]}")
        game.check(created)
    except (Refused, OrderError) as error:
        raise Fault(1, f"pbem would not have begun this game ({error!s:.300})") from None


def check_packs(
    game: AnyGame, created: e.GameCreated, packs: Sequence[Pack], own: Components, verdict: Verdict
) -> None:
    """The packs that a game names are the host's word. Only a player's own copies can test it."""
    tables = dict(game.tables(own, created.scenario_text))
    if lacking := sorted(tables.keys() - created.components.keys()):
        raise Fault(1, f"it lacks your pack's table {lacking[0]}")
    if found := differences(created.title, created.components, tables):
        raise Fault(1, f"it differs from your pack, first in {found[0]}")
    name = created.scenario.removeprefix(library.TABLE).removesuffix(declared.EDITED)
    verdict.packs_compared = True
    title = created.title.removeprefix(library.TABLE)
    known = {title, *library.scenario_ids(), *(f"{title}/{s}" for p in packs for s in p.scenarios)}
    with suppress(Refused):
        # Any other name could be taken for a path, and a log must not choose a file to read.
        if name in known:
            text = choose(name, packs, created.free).text
            # The order of keys counts, as the rules take the later of two spellings of a name.
            if repr(tomllib.loads(text)) == repr(tomllib.loads(created.scenario_text)):
                return
    verdict.leave_unchecked("rules", 1, "the scenario is neither your pack's nor a shipped one")


_Versioned = e.GameCreated | e.RulesChanged | e.StepBegan


def check_versions(game: AnyGame, events: Sequence[e.Event]) -> int:
    """Gives the number of events that an earlier version wrote."""
    rules, referee, earlier, last_end = 0, 0, len(events), 0
    for number, event in enumerate(events, 1):
        if type(event) is e.Adjudicated:
            last_end = number
        if not isinstance(event, _Versioned):
            continue
        if isinstance(event, e.RulesChanged):
            _check_upgrade(events, number, event, last_end)
        version = referee if isinstance(event, e.StepBegan) else event.referee
        if not (game.has_had(event.rules) and 1 <= version <= e.REFEREE):
            raise Fault(
                number,
                f"no release up to this one has had version {event.rules}.{version} of the rules;"
                " if the host's pbem is newer than yours, upgrade and verify again",
            )
        if event.rules < rules or version < referee:
            raise Fault(number, f"the rules go back from version {rules} to {event.rules}")
        if event.rules > rules and isinstance(event, e.StepBegan) and referee > 1:
            raise Fault(number, "the rules change with no announcement")
        rules, referee = event.rules, version
        if (rules, referee) == (game.rules, e.REFEREE):
            earlier = min(earlier, last_end)
    return earlier


def _check_upgrade(
    events: Sequence[e.Event], number: int, upgrade: e.RulesChanged, last_end: int
) -> None:
    """An upgrade names the built-in player's seats, on the host's word alone."""
    created = events[0]
    assert isinstance(created, e.GameCreated)
    if not last_end:
        raise Fault(number, "a game cannot begin with an upgrade")
    if created.host_plays and set(upgrade.built_in) - {created.host_plays}:
        raise Fault(number, "a built-in player faces a playing host")
