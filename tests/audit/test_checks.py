"""Each check of `verify` by itself, on a small log. An empty cause means that the log is sound."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.log.dice import beacon_round
from pbem.referee.audit import chain, setup
from pbem.referee.audit.acts import check_acts
from pbem.referee.audit.consent import check_rulings
from pbem.referee.audit.dice import DiceCheck
from pbem.referee.audit.effects import as_said
from pbem.referee.audit.remarks import remarks
from pbem.referee.audit.steps import check_steps
from pbem.referee.audit.verdict import Fault, Verdict
from pbem.referee.decide import controls
from tests.audit.logs import (
    CHAIN,
    DRAND,
    NEUTRAL,
    NOON,
    PLAYING,
    STEP,
    TABLE,
    answer,
    arranged,
    arrival,
    end,
    fault_of,
    finds,
    key,
    roll,
)
from tests.core.test_steps import FIRE, GAME, HIT, State

WORDS = CHAIN, arrival("us", "a"), arrival("soviet", "b")
ROLLED = NEUTRAL, *WORDS, STEP, answer(), key(1), roll(1), end()  # The step begins at event 5.
VOID, REWOUND = e.Voided(5, ""), e.Voided(5, "", fresh=True)
NAMED = e.BeaconNamed(beacon_round(NOON) + 1)
EXHAUSTED = replace(CHAIN, reason="exhausted")
BUILT_IN = replace(NEUTRAL, built_in=("us",))


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        (ROLLED, ""),
        ([NEUTRAL, key(1)], "no chain has been committed"),
        ([NEUTRAL, CHAIN, key(1), key(2)], "this is a second"),
        ([NEUTRAL, CHAIN, e.KeyRevealed("no hex", 1)], "makes no sense"),
        ([*ROLLED, key(2), end()], "event 10: this key rolled no die"),
        ([*ROLLED, EXHAUSTED], "not used up"),
        ([*ROLLED, key(2), roll(2), end(), EXHAUSTED], ""),
        ([*ROLLED, replace(CHAIN, reason="restore"), key(1), roll(2)], "did not wait for a word"),
        ([*ROLLED, key(2), roll(3)], "where roll 2 is due"),
        ([*ROLLED, key(2), roll(1)], "where roll 2 is due"),
        ([*ROLLED, key(2), roll(2, value=0)], "no face 0"),
        ([*ROLLED, key(2), roll(2, value=7)], "no face 7"),
        ([*ROLLED, key(2), roll(2, faces=("a",))], "no face 3"),
        ([*ROLLED, roll(1, kept=True)], "continues no void roll"),
        ([*ROLLED, VOID, answer(), roll(1, kept=True)], ""),
        ([*ROLLED, VOID, answer(), key(2), roll(2)], "should have been kept"),
        ([*ROLLED, VOID, answer(), roll(1)], "should have been kept"),
        ([*ROLLED, VOID, answer(), roll(2, kept=True)], "should have been kept"),
        ([*ROLLED, VOID, answer(), roll(1, kept=True, value=4)], "should have been kept"),
        ([*ROLLED, VOID, answer(), key(2), roll(2, purpose="another")], ""),
        ([*ROLLED, VOID, answer(text="another"), key(2), roll(2)], ""),
        ([*ROLLED, VOID, answer(text="another"), roll(1, kept=True)], "continues no void roll"),
        ([*ROLLED, VOID, answer(), end(), roll(1, kept=True)], "continues no void roll"),
        ([*ROLLED, REWOUND, answer(), roll(1, kept=True)], "continues no void roll"),
        ([NEUTRAL, arrival("allies")], "no such side"),
        ([NEUTRAL, *WORDS, arrival("us")], ""),
        ([BUILT_IN, arrival("us")], ""),
        ([BUILT_IN, arrival("us", "built-in 0")], ""),
        ([BUILT_IN, arrival("us", "built-in 1")], "has picked another"),
        ([PLAYING, CHAIN, end("us"), arrival("us")], ""),
        ([PLAYING, CHAIN, end("us", "soviet"), arrival("us")], "out of turn"),
        ([PLAYING, CHAIN, end("us"), arrival("soviet")], ""),
        ([PLAYING, CHAIN, end("us"), arrival("soviet", "b", 3)], "no word was due"),
        ([PLAYING, CHAIN, end("soviet"), arrival("soviet", "b", 2)], ""),
        ([PLAYING, CHAIN, end("soviet"), arrival("soviet", "b", 1)], "does not quote"),
        ([PLAYING, CHAIN, end("soviet"), arrival("soviet", "b", 4)], "does not quote"),
        ([TABLE, CHAIN, end(), arrival("soviet", "b", 3)], ""),
        ([DRAND, CHAIN, NAMED, end("soviet"), arrival("soviet", "b", 4)], "no word was due"),
        ([DRAND, CHAIN, e.BeaconNamed(NAMED.round - 1), end()], "already out"),
        ([DRAND, CHAIN, NAMED, end(), NAMED, end()], "event 5: the dice were not waiting"),
        ([PLAYING, CHAIN, NAMED, end()], "not waiting for a new round"),
        ([DRAND, CHAIN, end("soviet"), arrival("soviet", "b", 3), NAMED], "not waiting"),
        ([DRAND, CHAIN, NAMED, end(), e.BeaconDrawn(5, "")], "not the one that was named"),
    ],
    ids=lambda value: value if isinstance(value, str) else "log",
)
def test_the_dice(events, cause):
    assert finds(fault_of(DiceCheck(events, Verdict(0, created=events[0])).run), cause)


MOVE = e.Ruling("move", "the game", "why")
ALLOW = e.Ruling("allow", "halt", "why", side="us")
REPLAY = e.Ruling("replay", "from roll 1", "why", 1, 5)
REWIND = e.Ruling("rewind", "to event 5", "why", 0, 5)
MODIFY = e.Ruling("modify", "roll 1 by +2", "why", 1, 5, 2)
BOTH = "us", "soviet"
ALLOWED = answer(allowed=True)
PLUS_2 = (e.Modifier(2, "why", e.RULING),)


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([NEUTRAL, e.Ruled((), MOVE)], ""),
        ([PLAYING, e.Ruled((), MOVE)], "cannot rule alone"),
        ([NEUTRAL, e.Proposed("us", MOVE), e.Ruled(BOTH, MOVE)], ""),
        ([NEUTRAL, e.Proposed("us", MOVE), answer(), end(), roll(1), e.Ruled(BOTH, MOVE)], ""),
        ([NEUTRAL, e.Proposed("us", ALLOW), e.Ruled(BOTH, MOVE)], "that was proposed"),
        ([NEUTRAL, e.Proposed("soviet", MOVE), e.Ruled(BOTH, MOVE)], "that was proposed"),
        ([NEUTRAL, e.Proposed("us", MOVE), e.Declined(""), e.Ruled(BOTH, MOVE)], "was proposed"),
        ([NEUTRAL, e.Proposed("us", MOVE), e.Ruled((*BOTH, "allies"), MOVE)], "not every side"),
        ([BUILT_IN, e.Ruled(("soviet",), MOVE)], ""),
        ([BUILT_IN, e.Ruled(("us",), MOVE)], "not every side"),
        ([replace(NEUTRAL, referee=1), e.Ruled(("us",), MOVE)], ""),
        ([replace(NEUTRAL, referee=1), e.Ruled(("us", "us"), MOVE)], "not every side"),
        ([replace(PLAYING, referee=1), e.Ruled(("us",), MOVE)], "not every side"),
        ([NEUTRAL, e.Ruled((), replace(MOVE, first=1))], "other than what its text says"),
        ([NEUTRAL, e.Ruled((), replace(MOVE, what="amend"))], "other than what its text says"),
        ([NEUTRAL, ALLOWED], "no ruling allows"),
        ([NEUTRAL, e.Ruled((), ALLOW), ALLOWED, ALLOWED], ""),
        ([NEUTRAL, e.Ruled((), ALLOW), ALLOWED, STEP, ALLOWED], "event 5: no ruling allows"),
        ([NEUTRAL, e.Ruled((), ALLOW), answer("soviet", allowed=True)], "no ruling allows"),
        ([*ROLLED, e.Ruled((), REPLAY), VOID, STEP, ALLOWED], "no ruling allows"),
        ([*ROLLED, e.Ruled((), ALLOW), ALLOWED, e.Ruled((), REPLAY), VOID, STEP, ALLOWED], ""),
        (
            [*ROLLED, e.Ruled((), ALLOW), ALLOWED, e.Ruled((), REWIND), REWOUND, STEP, ALLOWED],
            "no ruling allows",
        ),
        ([*ROLLED, e.Ruled((), REWIND), REWOUND], ""),
        ([*ROLLED, e.Ruled((), REPLAY), REWOUND], "neither a ruling"),
        ([*ROLLED, e.Ruled((), REWIND), VOID], "neither a ruling"),
        ([*ROLLED, STEP, e.Ruled((), REPLAY), e.Voided(10, "")], "neither a ruling"),
        ([*ROLLED, e.Voided(6, "")], "whole steps"),
        ([*ROLLED, e.Voided(11, ""), STEP], "whole steps"),
        ([*ROLLED, e.Voided(0, ""), STEP], "whole steps"),
        ([*ROLLED, VOID, e.StepBegan(2)], ""),
        ([*ROLLED, VOID, STEP], "neither a ruling"),
        ([*ROLLED, REWOUND, e.StepBegan(2)], "neither a ruling"),
        ([*ROLLED, STEP, VOID, e.StepBegan(2)], "neither a ruling"),
        ([*ROLLED, e.Ruled((), MODIFY), VOID, roll(1, modifiers=PLUS_2), roll(2)], ""),
        ([*ROLLED, e.Ruled((), MODIFY), VOID, roll(1)], "modifiers that rulings gave"),
    ],
    ids=lambda value: value if isinstance(value, str) else "log",
)
def test_consent(events, cause):
    assert finds(fault_of(check_rulings, events, events[0]), cause)


TABLES = replace(
    NEUTRAL,
    options=("mines",),
    components={
        "units": "name,attack,defense,source\nKirov,4,6,estimate\nSlava,,5,estimate\n",
        "hexes": "hex,closed,zone\n0626,NE,CM\n0625,,CM\n0627,,CM\n",
    },
)
DEFENSE = "units Kirov defense to 9 (was 6)"
REEF = "the hexside between 0626 and 0625 to closed"


def amend(text, *cells, options=None):
    cells = tuple(e.NewCell(*cell) for cell in cells)
    return e.Ruling("amend", text, "why", cells=cells, options=options)


@pytest.mark.parametrize(
    ("ruling", "honest"),
    [
        (e.Ruling("uphold", "roll 1", "why", 1), True),
        (e.Ruling("uphold", "roll 1", "why", 2), False),
        (e.Ruling("uphold", "roll 1", "why", 1, modifier=1), False),
        (e.Ruling("overturn", "roll 1", "why"), False),
        (replace(MODIFY, modifier=3), False),
        (replace(MODIFY, what="replay"), False),
        (replace(REPLAY, what="modify"), False),
        (replace(REPLAY, first=10), False),
        (replace(REPLAY, first=-6), False),
        (replace(REPLAY, text="from roll 2", roll=2), False),
        (replace(REPLAY, text="from roll 2", roll=2, first=10), True),
        (replace(REWIND, first=10), False),
        (replace(REWIND, text="to event 5, before roll 1", roll=1), True),
        (replace(REWIND, text="to event 5, before roll 2", roll=2), False),
        (replace(ALLOW, first=5), False),
        (e.Ruling("correct", "Kirov sunk", "why", options=()), False),
        (amend("option fuel on", options=("fuel", "mines")), True),
        (amend("option fuel on", options=("fuel",)), False),
        (amend("option mines off", options=()), True),
        (amend("option mines off", options=("mines",)), False),
        (amend(DEFENSE, ("units", 0, "defense", "9"), ("units", 0, "source", "owner")), True),
        (amend(DEFENSE, ("units", 0, "defense", "9"), ("units", 0, "attack", "9")), False),
        (amend(DEFENSE, ("units", 0, "defense", "8")), False),
        (amend("units Slava attack to 2 (was blank)", ("units", 1, "attack", "2")), True),
        (amend("units Kirov attack to blank (was 4)", ("units", 0, "attack", "")), True),
        (amend(REEF, ("hexes", 0, "closed", "NE W"), ("hexes", 1, "closed", "E")), True),
        (amend(REEF, ("hexes", 0, "closed", "W")), False),
        (amend(REEF, ("hexes", 0, "closed", "NE W"), ("hexes", 1, "closed", "W")), False),
        (amend(REEF, ("hexes", 0, "closed", "NE W"), ("hexes", 0, "zone", "EM")), False),
        (amend(REEF, ("hexes", 2, "closed", "W")), False),
        (amend("the hexside between 0626 and 0625 to open", ("hexes", 1, "closed", "E")), False),
    ],
    ids=lambda value: getattr(value, "text", value),
)
def test_a_ruling_does_what_it_says(ruling, honest):
    assert as_said(ruling, TABLES, [*ROLLED, STEP, roll(2)]) == honest


def sent(text, side="soviet", word="", id=""):
    return arrival(side, word), e.OrdersSealed(side, text, id)


HELLO, DRAWN = e.Press("soviet", "Hello"), e.Conceded(None, "Drawn")
OFFER, INVITE = arranged("draw", "us"), arranged("invite", "soviet", "soviet")


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([*sent("press  hello # aside"), HELLO], ""),
        ([*sent("halt; press Hello"), HELLO], ""),
        ([*sent("press Goodbye # Hello"), HELLO], "no order set of soviet"),
        ([*sent("halt # aside; press Hello"), HELLO], "no order set of soviet"),
        ([*sent("word Hello"), HELLO], "no order set of soviet"),
        ([*sent("press Hello\norders\nhalt\nend"), HELLO], "no order set of soviet"),
        ([*sent("orders\nhalt\nEnd.\npress Hello"), HELLO], "no order set of soviet"),
        ([*sent("press Hello", "us"), HELLO], "no order set of soviet"),
        ([*sent("press Hello"), end(), HELLO], "no order set of soviet"),
        ([arrival("soviet"), e.Hidden(""), HELLO], ""),
        ([arrival("soviet"), e.OrdersSealed("us", "")], "event 3: these are not the orders"),
        ([e.Press("us", "Hello")], ""),
        ([*sent("halt", word="<1>", id="<1>")], ""),
        ([*sent("halt", word="<2>", id="<1>")], "not the one in its message"),
        ([*sent("word a\nword b", word="b", id="<1>")], ""),
        ([*sent("word a\nword b", word="a")], "not the one in its message"),
        ([end("soviet"), *sent("word a")], "left out"),
        ([end("soviet"), *sent("halt")], "left out"),
        ([end("soviet"), *sent("status")], ""),
        ([*sent("dispute 1 because x"), e.Disputed("soviet", 1, "y")], "no order set"),
        ([*sent("amend a b c because why"), e.Proposed("soviet", MOVE)], ""),
        ([*sent("rule move because x"), e.Proposed("soviet", MOVE)], "no order set"),
        ([*sent("rule decline"), e.Declined("soviet")], ""),
        ([*sent("rule accept"), e.Declined("soviet")], "no order set"),
        ([*sent("rule decline"), e.Ruled(BOTH, MOVE)], "no order set"),
        ([e.Conceded("soviet", "US resigned"), e.Declined("soviet")], ""),
        ([*sent("timezone Paris"), arranged("zone", "soviet")], ""),
        ([*sent("timezone Paris"), arranged("pause", "soviet")], "no order set"),
        ([arranged("pause")], ""),
        ([arranged("draw")], "no order set of host"),
        ([arranged("address", "soviet")], "no order set"),
        ([*sent("address a"), INVITE, end(), arranged("address", "soviet")], ""),
        ([OFFER, *sent("draw"), DRAWN], ""),
        ([OFFER, *sent("halt"), DRAWN], "no order set of soviet"),
        ([*sent("draw", "us"), DRAWN], "no order set of soviet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "log",
)
def test_the_acts_of_an_earlier_version(events, cause):
    assert finds(fault_of(check_acts, [PLAYING, *events], PLAYING), cause)


def test_a_neutral_host_of_an_earlier_version_may_enter_only_rulings():
    assert not fault_of(check_acts, [NEUTRAL, e.Proposed("soviet", MOVE)], NEUTRAL)
    assert "no order set" in fault_of(check_acts, [NEUTRAL, HELLO], NEUTRAL)


RULES_2 = SimpleNamespace(
    rules=2,
    has_had=lambda version: version in (1, 2),
    outline=lambda text: SimpleNamespace(sides=BOTH),
    language=SimpleNamespace(free=None),
)
OLD = replace(NEUTRAL, referee=1)


@pytest.mark.parametrize(
    ("created", "cause"),
    [
        (replace(DRAND, built_in=("us",)), ""),
        (replace(NEUTRAL, sides=("soviet", "us")), "not those of its scenario"),
        (TABLE, "mixes the ways"),
        (replace(NEUTRAL, host_plays="allies"), "a side that the game lacks"),
        (replace(PLAYING, built_in=("soviet",)), "faces a playing host"),
        (replace(NEUTRAL, dice_from="drand"), "cannot come from there"),
    ],
    ids=lambda value: value if isinstance(value, str) else "game",
)
def test_the_first_event(created, cause):
    assert finds(fault_of(setup.check_created, RULES_2, replace(created, practice=True)), cause)


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([OLD, end(), e.StepBegan(2)], ""),
        ([NEUTRAL, end(), e.StepBegan(2)], "no announcement"),
        ([NEUTRAL, end(), e.RulesChanged(2, 1)], "go back"),
        ([PLAYING, end(), e.RulesChanged(2, 2, ("us",))], ""),
        ([PLAYING, end(), e.RulesChanged(2, 2, ("soviet",))], "faces a playing host"),
        ([NEUTRAL, end(), e.RulesChanged(2, 2, ("soviet",))], ""),
    ],
    ids=lambda value: value if isinstance(value, str) else "log",
)
def test_the_versions(events, cause):
    assert finds(fault_of(setup.check_versions, RULES_2, events), cause)


def test_the_events_before_an_upgrade_are_an_earlier_version_s():
    events = [OLD, STEP, end(), HELLO, e.RulesChanged(2, 2), end(), e.StepBegan(2), end()]
    assert [setup.check_versions(RULES_2, log) for log in (events, events[:4])] == [3, 4]


SECRET, ENDED = e.Hidden(""), e.GameEnded(None, "")
PLANS = e.Plan("us"), SECRET, end()


@pytest.mark.parametrize(
    ("events", "viewer", "fails"),
    [
        (PLANS, "us", False),
        (PLANS, None, False),
        (PLANS, "soviet", True),
        ([arrival("us"), SECRET], "soviet", False),
        ([arrival("us"), SECRET], "us", True),
        ([*PLANS, ENDED], "us", True),
        ([*PLANS, DRAWN], "us", True),
        ([*PLANS, ENDED, VOID], "us", False),
        ([*PLANS, DRAWN, VOID], "us", True),
    ],
)
def test_only_another_side_s_secret_is_hidden_and_only_until_the_end(events, viewer, fails):
    assert bool(fault_of(chain.check_hidden, [NEUTRAL, *events], BOTH, viewer)) == fails


def logged(*events):
    """The tiny game of the tests of steps, with these events after its start."""
    game = SimpleNamespace(**vars(GAME), rules=2, start=lambda created: State())
    verdict = Verdict(0)
    return fault_of(check_steps, game, [NEUTRAL, *events], {}, verdict), verdict.unchecked


TODAY = e.StepBegan(2)


@pytest.mark.parametrize(
    ("events", "cause", "unchecked"),
    [
        ([TODAY, FIRE, HIT, TODAY, FIRE], "", []),
        ([TODAY, FIRE, e.Voided(2, ""), TODAY], "", []),
        ([HIT, TODAY], "event 2: it belongs to no step", []),
        ([TODAY, FIRE, e.Voided(2, ""), HIT], "event 5: it belongs to no step", []),
        ([TODAY, FIRE, TODAY], "event 4: the step before it was left unfinished", []),
        ([TODAY, FIRE, replace(HIT, rule="3"), HIT], "event 4: it has rule '3'", []),
        ([TODAY, FIRE, HIT, HELLO, HIT], "event 6: the rules end the step", []),
        ([STEP, FIRE, HIT, HIT, TODAY], "", [2]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_step_that_runs_differently_fails_only_under_today_s_rules(events, cause, unchecked):
    found, left_out = logged(*events)
    assert finds(found, cause) and left_out == unchecked


FILE = e.FileSent("us", "map.vlog", 1, "abc")
CROSSING = end(), arrival("us"), end(), arrival("soviet", quoted=2)
AGREED = e.Proposed("us", MOVE), end(), e.Ruled(BOTH, MOVE)


@pytest.mark.parametrize(
    ("events", "remark"),
    [
        ([NEUTRAL, e.Ruled((), MOVE)], "by the referee: move the game"),
        ([NEUTRAL, *AGREED], "by us and soviet: move"),
        ([replace(NEUTRAL, one_address=True), *AGREED], "who are one person"),
        ([NEUTRAL, e.Proposed("us", MOVE), e.Ruled(BOTH, MOVE)], "by us alone"),
        ([DRAND, NAMED, e.BeaconDrawn(1, ""), e.Ruled((), MOVE)], "by the referee"),
        ([NEUTRAL, e.Requested("us", ("rule accept",), True)], "`rule accept` in the name of us"),
        ([NEUTRAL, e.Requested("host", ("rule accept",), True)], ""),
        ([NEUTRAL, e.Requested("us", ("rule accept",))], ""),
        ([NEUTRAL, arranged("replace", side="us")], "host gave the seat of us to a new player"),
        ([NEUTRAL, arranged("replace", side="us", value="built-in")], "to a built-in player"),
        ([NEUTRAL, arranged("address", side="us")], "changed the address or reply key of us"),
        ([NEUTRAL, arranged("address", "us", "us")], "us moved its seat to another address"),
        ([NEUTRAL, arranged("key", "us", "us")], ""),
        ([NEUTRAL, e.Declined("")], "the referee declined a proposed ruling"),
        ([NEUTRAL, e.Declined("us")], ""),
        ([NEUTRAL, end(), arranged("silent", side="us")], "paused the game, as us was late"),
        ([NEUTRAL, end(), arranged("handover", value="off")], "switched off the players' right"),
        ([NEUTRAL, arranged("handover", value="off"), end()], ""),
        ([NEUTRAL, arranged("vacation", side="us", value="2027"), end()], "for us until 2027"),
        ([NEUTRAL, arranged("pause"), end()], "the host paused the game"),
        ([NEUTRAL, arranged("stand-in", side="us")], "answered for us, who was late"),
        ([NEUTRAL, arranged("forfeit", side="us")], "us forfeited, by the referee's word"),
        ([NEUTRAL, arranged("defaulted", side="us")], "us forfeited, for being late"),
        ([NEUTRAL, arranged("end")], "the referee ended the game"),
        ([NEUTRAL, arranged("pace", hours=1), end()], ""),
        ([NEUTRAL, end(), arranged("pace", hours=1)], "each answer to 1 hour"),
        ([NEUTRAL, end(), arranged("pace")], "the host switched off the deadlines"),
        ([NEUTRAL, end(), arranged("grace", hours=2)], "the grace to 2 hours"),
        ([NEUTRAL, end(), arranged("silence", value="forfeit")], "for silence to forfeit"),
        ([NEUTRAL, end(), arranged("allowance")], "vacation to 0 hours"),
        ([NEUTRAL, end(), arranged("allowance", value="unlimited")], "vacation to unlimited"),
        ([NEUTRAL, end(), arranged("extend", side="us", hours=48)], "gave us 48 hours more"),
        ([NEUTRAL, end(), arranged("pause")], "the host paused the game"),
        ([NEUTRAL, end(), arranged("resume")], "the host started the clocks again"),
        ([NEUTRAL, end(), arranged("vacation", side="us", value="2027")], "for us until 2027"),
        ([NEUTRAL, end(), arranged("vacation", side="us")], "the host ended any vacation of us"),
        ([NEUTRAL, end(), arranged("vacation", "us", "us")], ""),
        ([NEUTRAL, roll(1), FILE, roll(1, kept=True), roll(2)], "abc, before roll 2"),
        ([NEUTRAL, roll(1), FILE], "abc, after every roll"),
        ([NEUTRAL, CHAIN, EXHAUSTED], ""),
        ([NEUTRAL, CHAIN, CHAIN], "a new dice chain (start)"),
        ([NEUTRAL, e.RulesChanged(7, 2)], "now have version 7"),
        ([TABLE, *CROSSING], "orders of soviet crossed the host's"),
        ([TABLE, *CROSSING[:-1], arrival("soviet", quoted=4)], ""),
        ([TABLE, *CROSSING[:-1], arrival("soviet")], ""),
        ([TABLE, *CROSSING[:-1], arrival("us", quoted=2)], ""),
        ([PLAYING, *CROSSING], ""),
        ([replace(TABLE, dice_from="drand"), *CROSSING], ""),
    ],
    ids=lambda value: value if isinstance(value, str) else "log",
)
def test_what_rests_on_the_host_s_word_gets_one_remark(events, remark):
    assert [remark in text for _, text in remarks(events, events[0])] == [True] * bool(remark)


def test_every_control_of_the_host_s_is_listed_but_those_that_the_manual_names():
    unlisted = {
        what
        for what in controls._OF_A_SIDE | controls._OF_THE_GAME
        if not [*remarks([NEUTRAL, end(), arranged(what, side="us")], NEUTRAL)]
    }
    assert unlisted == {"zone", "paper", "observer", "archive"}


def test_a_level_keeps_its_earliest_fault_and_stays_failed():
    verdict = Verdict(9)
    assert verdict.outcome == "failed"
    for level, event in [("dice", 7), ("dice", 5), ("dice", 6), ("rules", 4)]:
        verdict.fail(level, Fault(event, "why"))
    verdict.leave_unchecked("dice", 1, "why")
    assert (verdict.faults["dice"].event, verdict.first_fault.event) == (5, 4)
    assert verdict.levels == {"dice": "failed", "rules": "failed"}


def test_a_verdict_says_what_part_the_host_has():
    games = NEUTRAL, PLAYING, replace(PLAYING, sides=("us",))
    assert [Verdict(1, created=game).host for game in games] == ["neutral", "plays", "self-hosted"]
