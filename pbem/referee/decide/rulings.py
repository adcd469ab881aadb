"""Rulings: made by the referee, or by all sides in agreement. Nothing is ever erased."""

import re
from collections.abc import Callable
from functools import reduce
from typing import Any

from pbem.core import events as e
from pbem.core.errors import Illegal, OrderError, Refused, Unreadable
from pbem.core.log.amendment import amended
from pbem.core.log.match import Match, carried_over
from pbem.core.play.rehearsal import Rehearsal
from pbem.core.words import Words
from pbem.referee.decide import amending
from pbem.referee.keys import Keys

LONGEST_REASON = 500
LARGEST_MODIFIER = 20
MOST_RULINGS = 500  # in one game; each makes it a little slower to open

_BECAUSE = re.compile(r"[\s,]*\bbecause\b", re.IGNORECASE)


def reasoned(text: str) -> tuple[str, str]:
    """What is asked for, and why."""
    asked, reason = [*_BECAUSE.split(text, maxsplit=1), ""][:2]
    reason = " ".join(reason.split()).rstrip(".")
    if not reason:
        raise Unreadable("the reason is missing", fix="end with `because ...`")
    if len(reason) > LONGEST_REASON or not reason.isprintable():
        raise Unreadable(f"a reason is plain text of at most {LONGEST_REASON} characters")
    return " ".join(asked.split()), reason


def rule(match: Match[Any], keys: Keys, side: str | None, text: str) -> list[e.Input]:
    """The events that follow from a side's or, for None, the referee's `rule TEXT`.

    A side that faces nobody but the built-in player rules alone.
    """
    words = Words(text)
    if side is None and match.ledger.opponents:
        raise Illegal(
            "the host plays, so a ruling needs both players",
            fix=f"propose it with `--as {match.created.host_plays}`",
        )
    unopposed = side is None or keys.unopposed(side)
    answer = words.accept("accept", "decline")
    if answer:
        words.end()
        if (proposal := match.ledger.proposal) is None:
            if match.ledger.lapsed:
                raise Illegal("the proposal lapsed when play went on", fix="propose it again")
            raise Illegal("no ruling has been proposed")
        if answer == "decline":
            return [e.Declined(side or "")]
        if side == proposal.side and not unopposed:
            raise Illegal("the other side has to accept it", fix="to withdraw it, `rule decline`")
    else:
        proposal = e.Proposed(side or "", read(match, side, text))
    ruling = proposal.ruling
    agreed = dict.fromkeys([side] if unopposed else [proposal.side, side])
    made: list[e.Input] = [e.Ruled(tuple(filter(None, agreed)), ruling)]
    if ruling.first:
        made.append(e.Voided(ruling.first, "by that ruling", fresh=ruling.what == "rewind"))
    _try_out(match, ruling, made)
    return made if answer or unopposed else [proposal]


def read(match: Match[Any], side: str | None, text: str) -> e.Ruling:
    first, _, rest = " ".join(text.split()).partition(" ")
    reader = Words(first).choose("a ruling", _READERS)
    return reader(match, side, *reasoned(rest))


def roll_event(match: Match[Any], number: int) -> int:
    """Where that roll stands in the log."""
    for at in range(len(match.events), 0, -1):
        event = match.events[at - 1]
        if isinstance(event, e.Rolled) and event.number == number:
            if at in match.void:
                raise Illegal(f"roll {number} is already void")
            return at
    raise Illegal(f"there is no roll {number}", fix=f"there have been {match.ledger.rolls}")


def read_roll(match: Match[Any], words: Words) -> tuple[int, int]:
    """A roll's number, and the event at which its step began."""
    words.accept("roll")
    number = words.number("a roll's number", 1)
    return number, _step_of(match, roll_event(match, number))


def _step_of(match: Match[Any], event: int) -> int:
    for at in range(event, 0, -1):
        if isinstance(match.events[at - 1], e.StepBegan) and at not in match.void:
            return at
    raise Illegal(f"play had not begun at event {event}")


def _uphold(match: Match[Any], side: str | None, text: str, reason: str) -> e.Ruling:
    words = Words(text)
    roll, _ = read_roll(match, words)
    words.end()
    return e.Ruling("uphold", f"roll {roll}", reason, roll)


def _modify(match: Match[Any], side: str | None, text: str, reason: str) -> e.Ruling:
    words = Words(text)
    roll, first = read_roll(match, words)
    words.accept("by")
    modifier = words.number("a modifier such as +1", -LARGEST_MODIFIER)
    words.end()
    if not 0 < abs(modifier) <= LARGEST_MODIFIER:
        raise Illegal(f"a modifier is from 1 to {LARGEST_MODIFIER}, up or down")
    rolled = match.events[roll_event(match, roll) - 1]
    if isinstance(rolled, e.Rolled) and not (rolled.table or rolled.modifiers or rolled.scores):
        raise Illegal(f"roll {roll} is a draw or toss that takes no modifier", fix="use `rewind`")
    return e.Ruling("modify", f"roll {roll} by {modifier:+d}", reason, roll, first, modifier)


def _replay(match: Match[Any], side: str | None, text: str, reason: str) -> e.Ruling:
    words = Words(text)
    words.accept("from")
    roll, first = read_roll(match, words)
    words.end()
    return e.Ruling("replay", f"from roll {roll}", reason, roll, first)


def _rewind(match: Match[Any], side: str | None, text: str, reason: str) -> e.Ruling:
    words = Words(text)
    words.accept("to")
    if words.one_of("`roll` or `event`", ["roll", "event"]) == "roll":
        roll, first = read_roll(match, words)
    else:
        event = words.number("an event's number", 1)
        if event > len(match.events):
            raise Illegal(f"there is no event {event}", fix=f"the last is {len(match.events)}")
        roll, first = 0, _step_of(match, event)
    words.end()
    said = f"to event {first}, before roll {roll}" if roll else f"to event {first}"
    return e.Ruling("rewind", said, reason, roll, first)


def _amend(match: Match[Any], side: str | None, text: str, reason: str) -> e.Ruling:
    return amending.read(match, text, reason)


def _correct(match: Match[Any], side: str | None, text: str, reason: str) -> e.Ruling:
    words = Words(text)
    if words.accept("roll") or words.at_number():
        return _modify(match, side, text, reason)
    if match.game.read_correction is None:
        raise Illegal("this game cannot correct a unit", fix="`rewind` or `amend` instead")
    return e.Ruling(
        "correct", text, reason, correction=match.game.read_correction(match.state, text)
    )


def _allow(match: Match[Any], side: str | None, text: str, reason: str) -> e.Ruling:
    first, _, rest = text.partition(" ")
    if first.casefold().rstrip(":") in match.created.sides:
        side, text = first.casefold().rstrip(":"), rest
    if side is None:
        raise Unreadable("whose order is it?", fix="write `allow SIDE ORDER`")
    match.game.language.parse(text, match.state, side)
    return e.Ruling("allow", text, reason, side=side)


def _move(match: Match[Any], side: str | None, text: str, reason: str) -> e.Ruling:
    return e.Ruling("move", "the game, with its secrets, to another host", reason)


_READERS: dict[str, Callable[[Match[Any], str | None, str, str], e.Ruling]] = {
    "uphold": _uphold,
    "modify": _modify,
    "replay": _replay,
    "rewind": _rewind,
    "amend": _amend,
    "correct": _correct,
    "allow": _allow,
    "move": _move,
}


class _Trial(Rehearsal[Any]):
    """Plays through whatever a ruling carries over, and to the end of the step after it."""

    def __init__(self, match: Match[Any], horizon: int) -> None:
        super().__init__(match, e.Plan(match.created.sides[0]), 0)
        self.horizon = horizon
        if match.ledger.reopened:
            self.carried.extend(carried_over(match.events, match.ledger))

    def unfinished(self) -> bool:
        return bool(self.carried)


def _try_out(match: Match[Any], ruling: e.Ruling, events: list[e.Input]) -> None:
    """Refuse a ruling that the game could not go on from. No die is rolled."""
    if len(match.ledger.rulings) >= MOST_RULINGS:
        raise Illegal(f"the limit is {MOST_RULINGS} rulings in a game")
    reopens = ruling.first and isinstance(match.ledger.ending, e.GameEnded)
    if match.over and ruling.what != "uphold" and not reopens:
        raise Illegal("the game is over")
    if ruling.first in match.void:
        raise Illegal("that play is already void")
    corrected = [n for n, r in match.ledger.rulings.items() if r.what == "correct"]
    if ruling.what in ("modify", "replay") and any(
        n > ruling.first and n not in match.void for n in corrected
    ):
        raise Illegal("a unit has been corrected since", fix="`correct` the result, or `rewind`")
    try:
        if ruling.what == "amend":
            rulings = [*match.ledger.rulings.values(), ruling]
            match.game.check(reduce(amended, rulings, match.created))
        trial = Match(match.game, [*match.events, *events])
        trial.game.position(trial.state)
        trial.game.board(trial.state, [])
        if not trial.over:
            _Trial(trial, match.turn).run()
    except OrderError:
        raise
    except Refused as error:
        raise Illegal(str(error)) from error
    except Exception as error:  # a ruling can make a position that the rules never would
        raise Illegal(
            "play could not go on from there", fix="finish the action under way, or `rewind`"
        ) from error
