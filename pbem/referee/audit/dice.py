"""Level 2: every die comes from the committed chain and the players' words. It runs no rule."""

from collections import deque
from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256

from pbem.core import events as e
from pbem.core.log.dice import beacon_time
from pbem.core.log.ledger import Ledger, entries
from pbem.core.log.match import carried_over
from pbem.referee.audit.verdict import Fault, Verdict


class DiceCheck:
    def __init__(self, events: Sequence[e.Event], verdict: Verdict) -> None:
        assert verdict.created
        self.events, self.verdict, self.ledger = events, verdict, Ledger(verdict.created)
        self.key_at = 0  # the event that revealed this adjudication's key
        self.rolled = False  # with that key
        self.trusted = 0  # a drand round whose signature could not be checked
        self.earlier: deque[e.Answered | e.Rolled] = deque()  # void, and to be carried over

    def run(self) -> None:
        for number, event in entries(self.events):
            try:
                if why := self.objection(number, event):
                    raise Fault(number, why)
                self.ledger.enter(number, event)
            except (ValueError, OverflowError) as error:
                raise Fault(number, f"it makes no sense ({error!s:.100})") from error
        if self.trusted:
            remark = 'drand\'s signatures need an extra to check: pip install ".[drand]"'
            self.verdict.remarks.append((self.trusted, remark))
            self.verdict.incomplete.add("dice")

    def objection(self, number: int, event: e.Event) -> str | None:
        match event:
            case e.Answered() if self.earlier and self.earlier.popleft() != event:
                self.earlier.clear()
            case e.Rolled():
                return self.roll(event)
            case e.OrdersArrived():
                return self.arrival(number, event)
            case e.KeyRevealed():
                return self.key(number, event)
            case e.BeaconNamed() | e.BeaconDrawn():
                return self.beacon(number, event)
            case e.DiceCommitted():
                return self.commitment(number, event)
            case e.Voided():
                self.earlier = deque(carried_over(self.events[:number], self.ledger))
            case e.Adjudicated():
                if self.key_at and not self.rolled:
                    raise Fault(self.key_at, "this key rolled no die, so a link was skipped")
                self.key_at, self.rolled = 0, False
                self.earlier.clear()
        return None

    def arrival(self, number: int, event: e.OrdersArrived) -> str | None:
        ledger = self.ledger
        if event.side not in ledger.created.sides:
            return "the game has no such side"
        if event.word and event.side in self.ledger.worded:
            return f"{event.side} had already given its word, which cannot be exchanged"
        fixed = ledger.built_in_word(event.side, event.quoted)
        if fixed and event.word not in ("", fixed):
            return f"the built-in player's word is {fixed!r}, and the host has picked another"
        if not ledger.guarded:
            return None
        if event.side == ledger.created.host_plays:
            return None if ledger.hosts_turn else "the playing host gave orders out of turn"
        if event.word and (
            ledger.beacon or not (event.side in ledger.waiting or ledger.created.free)
        ):
            return "no word was due"
        if event.word and not ledger.barrier <= event.quoted < number:
            return "this word does not quote a seal of the playing host's last orders"
        return None

    def beacon(self, number: int, event: e.BeaconNamed | e.BeaconDrawn) -> str | None:
        ledger = self.ledger
        if isinstance(event, e.BeaconNamed):
            if ledger.beacon or not (ledger.created.dice_from and ledger.wordless):
                return "the dice were not waiting for a new round"
            later = (self.events[n] for n in range(number, len(self.events)))
            at = next(end.at for end in later if isinstance(end, e.Adjudicated))
            past = beacon_time(event.round) <= datetime.fromisoformat(at)
            return "that round was already out" if past else None
        if event.round != ledger.beacon:
            return f"round {event.round} is not the one that was named"
        from pbem.referee.drand import genuine  # It is an optional extra.

        try:
            return None if genuine(event.round, event.signature) else "drand did not sign this"
        except ImportError:
            self.trusted = number
            return None

    def commitment(self, number: int, event: e.DiceCommitted) -> str | None:
        old = self.ledger.commitment
        if old and event.reason == "exhausted":
            return None if self.ledger.depth == old.links else "the old chain was not used up"
        return None

    def key(self, number: int, event: e.KeyRevealed) -> str | None:
        ledger = self.ledger
        if ledger.commitment is None:
            return "no chain has been committed"
        if self.key_at:
            return "one adjudication has one key, and this is a second"
        if event.depth != ledger.depth + 1:
            return f"it is link {event.depth} of the dice chain, where {ledger.depth + 1} is due"
        previous = ledger.key.key if ledger.key else ledger.commitment.commitment
        if sha256(bytes.fromhex(event.key)).hexdigest() != previous:
            return "the key is not the next link of the committed chain"
        self.key_at = number
        return None

    def roll(self, roll: e.Rolled) -> str | None:
        ledger = self.ledger
        if not 0 <= roll.value - roll.lowest < roll.sides == len(roll.faces):
            return f"the die has no face {roll.value}"
        old = self.earlier.popleft() if self.earlier else None
        if isinstance(old, e.Rolled) and old.asks_for(roll.purpose, roll.sides, roll.lowest):
            if (roll.kept, roll.number, roll.value) != (True, old.number, old.value):
                return f"roll {old.number} should have been kept, and was rolled again"
            return None
        self.earlier.clear()
        if roll.kept:
            return f"roll {roll.number} is marked as kept, but continues no void roll"
        if roll.number != ledger.rolls + 1:
            return f"it is roll {roll.number}, where roll {ledger.rolls + 1} is due"
        if not self.key_at:
            return f"roll {roll.number} reuses a key that was already published"
        if ledger.wordless:
            return f"roll {roll.number} did not wait for a word from {ledger.wordless[0]}"
        self.rolled = True
        value = ledger.face(roll.number, roll.sides, roll.lowest)
        if value != roll.value:
            return f"roll {roll.number} shows {roll.value}, but its key and words give {value}"
        return None
