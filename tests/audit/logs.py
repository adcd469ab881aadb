"""Small logs written by hand, for the checks that need no game."""

from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.log.dice import hashed
from pbem.core.log.ledger import Ledger
from pbem.referee.audit.verdict import Fault

NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)
AT = NOON.isoformat()

NEUTRAL = e.GameCreated(
    "g", "sixth-fleet", "duel", "", ("us", "soviet"), 1, {}, AT, scripted_dice=(3,) * 9, referee=2
)
PLAYING = replace(NEUTRAL, host_plays="us")
TABLE = replace(PLAYING, free=True)
DRAND = replace(PLAYING, dice_from="drand")

CHAIN = e.DiceCommitted(hashed(b"seed", 2).hex(), 2, "start")
STEP = e.StepBegan(1)


def after(hours):
    return NOON + timedelta(hours=hours)


def key(depth):
    return e.KeyRevealed(hashed(b"seed", 2 - depth).hex(), depth)


def roll(number, **changes):
    return replace(e.Rolled("luck", "us", "1", 6, 1, tuple("abcdef"), number, 3), **changes)


def answer(side="us", text="pass", **more):
    return e.Answered(side, "segment", (text,), **more)


def arrival(side, word="", quoted=0):
    return e.OrdersArrived(side, AT, word, quoted)


def end(*owing, hours=0):
    return e.Adjudicated(after(hours).isoformat(), 1, dict.fromkeys(owing, "segment"), owing)


def arranged(what, by="host", side="", at=0, **more):
    return e.Arranged(what, by, after(at).isoformat(), side, **more)


def ledger_of(created, *events):
    ledger = Ledger(created)
    for number, event in enumerate(events, 2):
        ledger.enter(number, event)
    return ledger


def fault_of(check, *arguments):
    """What the check finds, as `event N: why`; empty if it finds nothing."""
    try:
        check(*arguments)
    except Fault as fault:
        return str(fault)
    return ""


def finds(found, cause):
    return cause in found if cause else not found
