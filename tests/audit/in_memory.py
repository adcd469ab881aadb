"""A copy of a stored game that the referee decides in memory."""

import pytest
from msgspec.structs import replace

from pbem import Refused
from pbem.core.errors import OrderError
from pbem.core.log.match import Match
from pbem.referee.decide import decide, inputs
from tests.audit.logs import NOON


class Game:
    def __init__(self, session, **terms):
        self.session, self.keys, self.now = session, session.keys, NOON
        created, *rest = session.match.events
        self.match = Match(session.match.game, [replace(created, **terms), *rest])

    def take(self, input):
        self.decision = decide(self.match, input, self.keys, self.now)
        self.keys = self.decision.keys
        return self

    def hear(self, *lines):
        """`us: pause` is a side's order set, and a bare line is a control of the host's."""
        for line in lines:
            side, _, text = line.rpartition(": ")
            self.take(inputs.Orders(side, text) if side else inputs.Controls((*text.split("\n"),)))
        return self

    def mail(self, side, text, report=0):
        latest = len(self.match.ledger.reports[side])
        return self.take(inputs.Orders(side, text, report=report or latest))

    def refuses(self, line, cause):
        before = list(self.match.events)
        with pytest.raises((Refused, OrderError), match=cause):
            self.hear(line)
        assert self.match.events == before

    def last(self, kind):
        return next(event for event in reversed(self.match.events) if isinstance(event, kind))

    def letters(self):
        return [(notice.letter.side, notice.letter.to) for notice in self.decision.notices]
