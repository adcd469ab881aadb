"""A host that holds the signing key forges every kind of event, and signs the log again.

python -m tests.audit.dishonest_host [COUNT]

The players' sent mail is the only evidence. Their reports are left out on purpose: the seals in
those would catch any change at once, and a host that cheats as it goes sends seals that fit.
"""

import csv
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from pbem import Host, Refused
from pbem.core import events as e
from pbem.core.errors import OrderError
from pbem.mail import rounds, saved
from pbem.referee import audit, library, seals
from pbem.referee.audit.mail import Mail
from pbem.referee.upkeep import backup
from tests.audit.conftest import DUEL
from tests.audit.forgery import resigned
from tests.audit.postbag import SETTINGS, send
from tests.fixtures.games import TABLE_ORDERS
from tests.support import start

# Forging these changes no play, no result and nothing that a player is said to have done.
HARMLESS = {
    ("game.created/1", "at"),
    ("adjudicated/1", "at"),  # The host's clock is its own word, and is shown in reports.
    (
        "dice.committed/1",
        "commitment",
    ),  # Until it has rolled a die, one chain is as good as another.
    ("arranged/1", "hours"),  # A referee may set any terms.
    ("arranged/1", "value"),
    ("arranged/1", "side"),
}


def honest_game(host, scenario, name, messages, table=False, **more):
    """A game played by mail, with talk, rulings and controls. Gives it, and the sent mail."""
    game = start(host, scenario, name, seed=None, mail=True, table=table, **more)
    sides, plays = game.match.created.sides, game.match.created.host_plays
    folder = host.home / f"sent-{name}"

    def say(side, orders):
        if side == plays:
            game.submit(side, orders)
        else:
            assert send(host, side, orders, keep=folder) == "accepted", orders

    game.arrange(["deadline 5 days"])
    say(sides[-1], "press Good luck; you will need it\ntimezone Paris")
    for orders in TABLE_ORDERS[scenario] if table else ():
        say(sides[0], orders)
        say(sides[-1], "pass")
    for _ in range(messages):
        if side := next(iter(game.match.ledger.waiting), None):
            say(side, game.suggest(side))
    roll = game.match.ledger.rolls
    say(sides[-1], f"dispute {roll} because it looked odd")
    say(sides[-1], f"rule replay {roll} because we want to see")
    if len(sides) > 1:
        say(sides[0], "rule accept")
        say(sides[0], "rule rewind to roll 1 because we began badly\ndraw")
        say(sides[-1], "rule decline")
    if not game.match.ledger.opponents:
        status = game.papers.status()
        if not table and (ship := next((u for u in status["units"] if u["defense"]), None)):
            with suppress(OrderError):  # Spruance Leader has neither.
                game.rule(f"amend units {ship['name']} defense 17 because it is printed so")
                game.rule(f"correct {ship['name']} detected because she was seen")
        game.rule(f"uphold {roll} because it was right")
    if not game.match.over:
        say(sides[-1], "resign")
    return game, Mail(sent=saved.read([folder], name).sent)


def travelled_game(home):
    """A game with a file, a restore and a move, which the built-in player joins and finishes."""
    first, folder = Host(home / "first", create=True), home / "sent"
    start(first, DUEL, "g", seed=None, mail=True)
    assert send(first, "soviet", "pass\npress My map", keep=folder, file="map.vlog") == "accepted"
    backup.back_up(first, home / "backup.zip", [])
    backup.restore(home / "backup.zip", home / "restored")
    host, restored = Host(home / "last", create=True), Host(home / "restored")
    rounds.run(restored, SETTINGS)
    game = host.adopt(restored.open("g").depart())
    game.arrange(["replace us built-in"])
    rounds.run(host, SETTINGS)
    while not (game := host.open("g")).match.over:
        assert send(host, "soviet", game.suggest("soviet"), keep=folder) == "accepted"
        rounds.run(host, SETTINGS)
    return game, Mail(sent=saved.read([folder], "g").sent)


def other(value, rng, words):
    """A different value of the same type, as plausible as can be made."""
    match value:
        case bool():
            return not value
        case int():
            return value + rng.choice([-1, 1, 2])
        case str() if value in words[0]:
            return rng.choice([side for side in (*words[0], "host") if side != value])
        case str() if any(map(str.isdigit, value)):
            at = rng.choice([n for n, char in enumerate(value) if char.isdigit()])
            return f"{value[:at]}{(int(value[at]) + 1) % 10}{value[at + 1 :]}"
        case str():
            return rng.choice([word for word in [*words[1], value + "x"] if word != value])
        case Struct():
            name = rng.choice(value.__struct_fields__)
            return replace(value, **{name: other(getattr(value, name), rng, words)})
        case tuple() if value and rng.random() < 0.7:
            at = rng.randrange(len(value))
            return (*value[:at], other(value[at], rng, words), *value[at + 1 :])
        case tuple():
            return value[:-1] or (rng.choice([1, *words[0]]),)
        case dict() if value:
            key = rng.choice(list(value))
            return value | {key: other(value[key], rng, words)}
    return rng.choice([1, *words[0]])


def forged(events, number, field, rng):
    """The log with one event changed, dropped or repeated. Half stop with that adjudication."""
    event, events = events[number - 1], list(events)
    if rng.random() < 0.5:
        ends = (n for n, end in enumerate(events, 1) if isinstance(end, e.Adjudicated))
        del events[next(n for n in ends if n >= number) :]
    if field in ("dropped", "repeated"):
        events[number - 1 : number] = [] if field == "dropped" else [event, event]
        return events
    seen = [getattr(each, field) for each in events if type(each) is type(event)]
    words = events[0].sides, [value for value in seen if isinstance(value, str)]
    events[number - 1] = replace(event, **{field: other(getattr(event, field), rng, words)})
    return events


def verdict_on(game, copy, mail):
    """The replies quote the seals that a host would have sent, had this been its log."""

    def fitted(seal):
        return seals.sign(game.keys.signing, seal.length, copy.records[seal.length - 1].head)

    sent = [
        each._replace(seals={fitted(s) for s in each.seals if s.length <= len(copy.records)})
        for each in mail.sent
    ]
    return audit.verify(copy, mail=Mail(sent=sent))


def shown(verdict):
    """What `verify` tells a player of a log in which it finds no fault."""
    created = replace(verdict.created, at="", scenario_text="", components={})
    return created, verdict.changed, [text for _, text in verdict.remarks], verdict.outcome


def run(games, count, seed=1):
    """Each topic and field takes its turn. Raises if a forgery that matters gets through."""
    rng, places, outcomes = Random(seed), defaultdict(list), Counter()
    for game, mail in games:
        # Signing again must not be a fault in itself, or every forgery would count as caught.
        verdict = verdict_on(game, audit.read(resigned(game, game.match.events)), mail)
        assert verdict.ok and verdict.matched and not verdict.missing, verdict.first_fault
        for number, event in enumerate(game.match.events, 1):
            for field in (*event.__struct_fields__, "dropped", "repeated"):
                places[event.topic, field].append((game, mail, number))
    kinds = rng.sample(sorted(places), len(places))
    for trial in range(count * 10):
        if outcomes.total() == count:
            break
        topic, field = kind = kinds[trial % len(kinds)]
        game, mail, number = rng.choice(places[kind])
        events = forged(game.match.events, number, field, rng)
        try:
            copy = audit.read(resigned(game, events))
        except (TypeError, ValueError):  # The log's own types have no room for this value.
            continue
        outcomes[judged(game, copy, events, mail, kind)] += 1
        assert "missed" not in outcomes, (game.name, number, topic, field, events[number - 1])
    return outcomes, len(kinds)


def judged(game, copy, events, mail, kind):
    try:
        verdict = verdict_on(game, copy, mail)
    except Refused:
        return "caught"
    if verdict.first_fault:
        return "caught"
    honest = audit.read(resigned(game, game.match.events[: len(events)]))
    if events == game.match.events[: len(events)] or kind in HARMLESS:
        return "harmless"
    if kind == ("orders.plan/1", "notes") and all(
        map(_same_but_reasons, events, game.match.events)
    ):
        return "harmless"
    wording = kind in (("orders.sealed/1", "text"), ("orders.sealed/1", "message_id"))
    if wording and _only_the_hosts_own(game, events, mail):
        return "harmless"
    if kind == ("game.created/1", "components") and _values(events[0]) == _values(
        game.match.created
    ):
        return "harmless"  # Only the rule that a value cites has changed.
    unplayed = not any(isinstance(event, e.OrdersSealed) for event in events)
    if kind == ("game.created/1", "scenario_text") and unplayed and _is_own(events[0]):
        return "harmless"  # It is only another scenario of the host's, which nobody has played.
    return "declared" if shown(verdict) != shown(verdict_on(game, honest, mail)) else "missed"


def _same_but_reasons(*events):
    """The last note can also be left out, if it only remarks on a change."""
    new, old = ([replace(n, reason="") for n in getattr(ev, "notes", ())] for ev in events)
    return new == old or (new == old[:-1] and old[-1].fate == "changed")


def _values(created):
    return {
        name: [row | {"source": ""} for row in csv.DictReader(text.splitlines())]
        for name, text in created.components.items()
    }


def _is_own(created):
    return created.scenario not in library.scenario_ids()


def _only_the_hosts_own(game, events, mail):
    """A host can reword its own or the built-in player's orders, if they give the same play.

    Their Message-ID is no word for the dice.
    """
    changed = (new for old, new in zip(game.match.events, events, strict=False) if old != new)
    return {event.side for event in changed}.isdisjoint(sent.side for sent in mail.sent)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        setups = [
            (DUEL, 4, {}),
            ("sixth-fleet/4", 8, {"host_plays": "us"}),
            ("third-fleet/2", 6, {}),
            ("spruance-leader/north-atlantic-short", 8, {}),
            *((title, 0, {"table": True}) for title in TABLE_ORDERS),
        ]
        games = [
            honest_game(Host(Path(folder, str(n)), create=True), scenario, "g", messages, **more)
            for n, (scenario, messages, more) in enumerate(setups)
        ]
        games.append(travelled_game(Path(folder, "travelled")))
        outcomes, kinds = run(games, int((sys.argv[1:] or [1000])[0]))
        print(f"{outcomes.total()} forgeries of {kinds} kinds:", dict(outcomes))
