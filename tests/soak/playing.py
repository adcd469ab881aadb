"""Play whole games of any scenario, and hold each to what must be true of every game."""

from collections import Counter
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from random import Random
from unittest.mock import patch

from msgspec.structs import replace

from pbem import OrdersRefused, Refused
from pbem.core import events as e
from pbem.core.orders.order_set import CONTROL_WORDS
from pbem.core.play.adjudication import Adjudication
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.referee import library
from tests.processes import in_a_fresh_process
from tests.soak.states import fingerprint, replayed
from tests.support import start

LONGEST = 400_000  # events; a game this long is going round in circles


@dataclass
class Played:
    session: object
    messages: int = 0
    states: dict = field(default_factory=dict)
    words: Counter = field(default_factory=Counter)

    @property
    def match(self):
        return self.session.match

    @property
    def attacks(self):
        return [
            event.kind for event in self.match.events if event.topic.startswith("attack.declared")
        ]


def options_for(host, scenario, seed, pinned=()):
    """None for every third seed, all for the next, and a random half for the third.

    Of options that exclude each other, the seed picks one.
    """
    rng, chosen = Random(seed), list(pinned)
    found = library.scenario(scenario)
    wanted = [
        name for name in found.game.options if seed % 3 == 1 or (seed % 3 and rng.random() < 0.5)
    ]
    rng.shuffle(wanted)
    base = start(host, scenario).match.created
    for name in wanted * 2:  # twice, since one option may need another
        if name not in chosen:
            with suppress(Refused):
                found.game.check(replace(base, options=tuple(sorted({*chosen, name}))))
                chosen.append(name)
    return sorted(set(chosen))


@contextmanager
def watching(states):
    def record(step, event):
        new = not step.tail
        Step.record(step, event)
        if new:
            states[len(step.match.events)] = fingerprint(step.state)

    with patch.object(Adjudication, "record", record):
        yield


def embellish(text, language, rng):
    """Work the order words that every game has into a random player's orders."""
    lines = text.splitlines()
    routine = [
        i
        for i, line in enumerate(lines)
        if (verb := language.verbs.get(language.verb_of(line)))
        and not (verb.level or verb.reaction)
    ]
    twist = rng.randrange(12)
    if twist == 0:
        lines.append(f"standing {rng.choice(list(language.choices))} {rng.choice(['ask', 'auto'])}")
    elif twist == 1 and "endif" in lines:
        lines[lines.index("endif")] = "else\nstop\nendif"
    elif twist == 2:
        lines.insert(rng.randint(1, len(lines)), rng.choice(["stop", "stop if not quiet"]))
    elif twist == 3 and routine:
        index = rng.choice(routine)
        lines[index] = f"repeat {lines[index]}"
    elif twist == 4 and routine:
        lines += ["next turn", lines[rng.choice(routine)]]
    elif twist == 5:
        lines = ["pass"]
    return "\n".join(lines)


def inquisitive(match, rng):
    """Standing orders to be asked most of the choices that pbem would make by itself."""
    choices = match.game.language.choices.items()
    kinds = [kind for kind, asked in choices if asked.automatic and not asked.lacks(match.state)]
    return [f"standing {kind} ask" for kind in kinds if rng.random() < 0.7]


def play(
    host,
    scenario,
    seed,
    players="built-in",
    strict=False,
    options=(),
    turns=None,
    watch=False,
    **more,
):
    """`players` names a player, or maps each side to one; "pass" only passes."""
    states, rng, begun = {}, Random(seed), set()
    with watching(states) if watch else nullcontext():
        name = f"s{seed}-{len(host.games())}"
        session = start(host, scenario, name, seed, options=options, **more)
        played, language = Played(session, states=states), session.match.game.language
        while not session.match.over and (turns is None or session.match.turn <= turns):
            assert session.match.ledger.waiting, "a dead end: nobody owes anything"
            assert len(session.match.events) < LONGEST
            side = next(iter(session.match.ledger.waiting))
            player = players if isinstance(players, str) else players[side]
            text = plain = "pass" if player == "pass" else session.suggest(side, player, strict)
            if player == "random" and not strict:
                asking = [] if side in begun else inquisitive(session.match, rng)
                text = "\n".join([embellish(plain, language, rng), *asking])
            try:
                session.submit(side, text, strict=strict, mail=False)
                begun.add(side)
            except OrdersRefused as refusal:
                assert text != plain, f"{scenario}, seed {seed}, {side}:\n{text}\n{refusal}"
                session.submit(side, text := plain, strict=strict, mail=False)
            played.messages += 1
            played.words.update(
                w for line in text.splitlines() if (w := Words(line).peek()) in CONTROL_WORDS
            )
    for event in session.match.events:
        if isinstance(event, e.Plan):
            played.words.update(language.verb_of(n.text) for n in event.notes if n.fate == "done")
    return played


def check_reports(played):
    """Every event that a side may see is in one of its reports, or is bookkeeping for `log`."""
    papers, match = played.session.papers, played.match
    for side, ends in match.ledger.reports.items():
        covered = 0
        for number, end in enumerate(ends, 1):
            report = papers.numbered(side, number)
            report.outlook.template = []  # Working out the options is slow, and tells no event.
            text = "".join(papers.page(report).replace("†", "").split())
            for event in match.events[covered:end]:
                if match.shows(event, side):
                    words = papers.narrator.say(event).lstrip("#! ")
                    assert "".join(words.replace("†", "").rstrip(".").split()) in text, event
                    assert words or papers.narrator.say(event, "log_"), event
            covered = end
        assert not any(isinstance(event, e.Play) for event in match.events[covered:])


def _tracks(match, state, holders):
    """Each track with its holder. A Fleet unit that is alone of its name in its nation is listed
    by its counter's name, without the number that tells it from other nations' units."""
    rosters = [match.game.roster(state, side) for side in match.created.sides]
    rows = [(s.heading, row) for roster in rosters for s in roster.sections for row in s.rows]
    numbered = [state.units[holder] for holder in holders - {row.name for _, row in rows}]
    ids = {(match.game.nations[unit.nation], unit.counter.name): unit.id for unit in numbered}
    return [(ids.get((nation, r.name), r.name), track) for nation, r in rows for track in r.tracks]


def check_rosters(played):
    """At every event that touches a box, the roster shows what the log has spent."""
    match, spent = played.match, Counter()
    state = match.game.start(match.created)
    for event in match.events:
        event.apply(state)
        if event.topic == "boxes.spent/1":
            spent.update({(holder, event.box): n for holder, n in event.counts.items()})
        elif event.topic == "boxes.refilled/1":
            spent.subtract({(event.holder, box): n for box, n in event.counts.items()})
        else:
            continue
        tracks = _tracks(match, state, {holder for holder, _ in spent})
        assert all(0 <= track.spent <= track.boxes for _, track in tracks)
        crossed = Counter()
        for name, track in tracks:
            crossed[name] += track.spent
        owed = Counter()
        for (holder, _), count in spent.items():
            owed[holder] += count
        assert +crossed == +owed
        assert all(
            t.spent == spent[name, t.label] for name, t in tracks if (name, t.label) in spent
        )


def check_replay(host, games):
    """A fresh process, folding the stored log, passes through the same states as live play."""
    found = in_a_fresh_process(replayed, host.home, [played.session.name for played in games])
    for played, states in zip(games, found, strict=True):
        assert played.states
        assert states == played.states


def check(host, games):
    for played in games:
        check_reports(played)
        check_rosters(played)
        verdict = played.session.verify()
        assert verdict.ok, verdict
    check_replay(host, games)


def usage(game, games):
    """For each order word, how many of these games, all of one title, carried it out."""
    words = (*game.language.verbs, *CONTROL_WORDS)
    return {word: sum(word in played.words for played in games) for word in words}


def unused(game, games):
    return sorted(word for word, count in usage(game, games).items() if not count)
