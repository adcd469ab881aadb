"""What is lawful in a log, but rests on the host's word and is worth a look."""

from collections.abc import Iterator, Sequence

from pbem.core import events as e
from pbem.core.log.ledger import entries
from pbem.core.log.letter import HOST

# The terms of a game. The first report gives them, so only a later change is listed.
_TERMS = {
    "pace": "set the time for each answer to {span}",
    "grace": "set the grace to {span}",
    "silence": "set the policy for silence to {value}",
    "allowance": "set the allowance of pauses and vacation to {span}",
    "handover": "switched {value} the players' right to move a seat",
}
_CONTROLS = _TERMS | {
    "extend": "gave {side} {span} more",
    "pause": "paused the game",
    "resume": "started the clocks again",
    "vacation": "entered a vacation for {side} until {value}",
    "silent": "paused the game, as {side} was late",
}


def remarks(events: Sequence[e.Event], created: e.GameCreated) -> Iterator[tuple[int, str]]:
    for seat in created.built_in:
        yield 1, f"the built-in player has the seat of {seat}"
    awaited = False  # a drand round
    begun = False  # the first reports, which give the terms, have gone out
    for number, event in entries(events):
        match event:
            case e.Answered():  # Most events are these, so they are not tried against the rest.
                pass
            case e.Adjudicated():
                begun = True
            case e.Arranged(what, by) if by == HOST and what in _CONTROLS:
                if begun or what not in _TERMS:
                    yield number, f"the host {_change(event)}"
            case e.BeaconNamed() | e.BeaconDrawn():
                awaited = isinstance(event, e.BeaconNamed)
            case e.Ruled(by, ruling):
                # Up to 0.2.0 the built-in player was said to agree, right after the proposal.
                alone = len(by) == 1 or isinstance(events[number - 2], e.Proposed)
                who = f"{by[0]} alone" if by and alone else " and ".join(by) or "the referee"
                if len(by) > 1 and created.one_address:
                    who += ", who are one person"
                said = " ".join(filter(None, (ruling.what, ruling.side, ruling.text)))
                yield number, f"a ruling by {who}: {said}"
                if awaited:
                    yield number, "that ruling cancelled a drand round: a possible reroll"
                awaited = False
            case e.Declined(""):
                yield number, "the referee declined a proposed ruling"
            case e.Requested(by, lines, True) if by != HOST:
                yield number, f"the host entered `{'; '.join(lines)}` in the name of {by}"
            case e.Arranged("replace", by, _, side, _, value):
                yield number, f"{by} gave the seat of {side} to a {value or 'new'} player"
            case e.Arranged("address", by, _, side) if by == HOST:
                yield number, f"the host changed the address or reply key of {side}"
            case e.Arranged("address", _, _, side):
                yield number, f"{side} moved its seat to another address"
            case e.Arranged("stand-in", _, _, side):
                yield number, f"the built-in player answered for {side}, who was late"
            case e.Arranged("forfeit" | "defaulted" as what, _, _, side):
                why = "by the referee's word" if what == "forfeit" else "for being late"
                yield number, f"{side} forfeited, {why}"
            case e.Arranged("end"):
                yield number, "the referee ended the game"
            case e.FileSent(side, name, _, digest):
                later = (ev for ev in events[number:] if isinstance(ev, e.Rolled) and not ev.kept)
                when = (
                    f"before roll {roll.number}"
                    if (roll := next(later, None))
                    else "after every roll"
                )
                yield number, f"{side} sent {name}, with SHA-256 {digest}, {when}"
            case e.OrdersArrived(side, _, "", quoted) if quoted and _crossed(
                events, quoted, number, side
            ):
                yield (
                    number,
                    f"orders of {side} crossed the host's: a possible reroll of any dice in them",
                )
            case e.SealMissing(side):
                yield number, f"{side} held a report of another history"
            case e.DiceCommitted(_, _, reason) if number > 2 and reason != "exhausted":
                yield number, f"a new dice chain ({reason}): a possible reroll"
            case e.RulesChanged(rules):
                yield number, f"the host upgraded pbem, and the rules now have version {rules}"


def _change(event: e.Arranged) -> str:
    if event.what == "vacation" and not event.value:
        return f"ended any vacation of {event.side}"
    if event.what == "pace" and not event.hours:
        return "switched off the deadlines"
    span = event.value or f"{event.hours} hour{'s' * (event.hours != 1)}"
    return _CONTROLS[event.what].format(span=span, side=event.side, value=event.value)


def _crossed(events: Sequence[e.Event], quoted: int, number: int, side: str) -> bool:
    """At a table, a playing host who has read a reply could order or accept a ruling first."""
    created = events[0]
    assert isinstance(created, e.GameCreated)
    if not created.free or created.dice_from or created.host_plays in ("", side):
        return False
    return any(
        isinstance(ev, e.Ruled) or (isinstance(ev, e.OrdersArrived) and ev.side != side)
        for ev in events[quoted:number]
    )
