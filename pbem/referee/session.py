"""One open game, as a program sees it."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from random import Random

import msgspec

from pbem.core.errors import Refused
from pbem.core.events import Rolled
from pbem.core.log.letter import HOST
from pbem.core.play.composer import compose
from pbem.referee import answers, audit
from pbem.referee.answers import Reply
from pbem.referee.audit import exports
from pbem.referee.decide import inputs
from pbem.referee.decide.decision import Decision
from pbem.referee.decide.orders import examine
from pbem.referee.stored import StoredGame
from pbem.referee.texts import plain
from pbem.referee.transaction import Repeated, transact
from pbem.reports.explanation import Explanation, explain


class Session(StoredGame):
    def submit(
        self, side: str, text: str, *, message_id: str = "", strict: bool = False, mail: bool = True
    ) -> Reply:
        """Adjudicate an order set. Raises `OrdersRefused`, and then nothing has changed.

        With `strict`, no standing order acts. With `mail`, reports go into the outbox.
        Orders with a `message_id` count only once.
        """
        side = self.match.side(side)
        handled = f"{self.stream} {side} {message_id}" if message_id else ""
        return transact(self, inputs.Orders(side, text, message_id, strict), mail, handled)

    def check(self, side: str, text: str) -> str:
        """How the orders read, and their odds. Changes nothing; raises `OrdersRefused`."""
        self.refresh()
        decision = Decision(self.match, self.keys.copy(), self.host.clock())
        examine(decision, inputs.Orders(self.match.side(side), text), checking=True)
        return answers.reply(self, decision).text

    def suggest(
        self, side: str, player: str = "built-in", strict: bool = False, ahead: bool = False
    ) -> str:
        """What that player would order now, seeing only what the side may see."""
        self.refresh()
        match = self.match
        side = match.side(side)
        if match.over:
            raise Refused(f"{self.name} is over")
        public = sum(event.value for event in match.events[-200:] if isinstance(event, Rolled))
        rng = Random(f"{self.name} {side} {len(match.events)} {public}")
        return "\n".join(compose(match, side, match.game.player(player), rng, strict, ahead))

    def rule(
        self, text: str, side: str | None = None, mail: bool = True, handled: str = ""
    ) -> None:
        """Make a ruling as the referee, or propose, accept or decline one as a side."""
        with suppress(Repeated):
            transact(
                self,
                inputs.Requests(self.match.side(side) if side else HOST, (f"rule {plain(text)}",)),
                mail,
                handled,
            )

    def arrange(self, lines: Sequence[str], handled: str = "", own: Collection[str] = ()) -> None:
        """Carry out the host's controls, such as `deadline 3 days`. Raises `OrderError`.

        Raises `Refused` if they would make a player of the host, whose addresses are `own`.
        """
        with suppress(Repeated):
            transact(self, inputs.Controls(tuple(lines), tuple(own)), handled=handled)

    def export(self, side: str | None = None) -> bytes:
        """The log as JSON lines, with only that side's secrets until the game is over."""
        self.refresh()
        return exports.write(self, side and self.match.side(side))

    def depart(self) -> bytes:
        """Stop the game here, and give the export from which another host carries it on."""
        self.refresh()
        if not (self.match.ledger.departed and self.keys.dice):
            transact(self, inputs.Depart())
        return exports.write(self, None, msgspec.to_builtins(self.keys))

    def verify(self, *seals: str) -> audit.Verdict:
        """Audit the stored log, and that it extends each of these seals."""
        return audit.verify(exports.stored(self.host, self.name), *seals)

    def roll(self, number: int, side: str | None = None) -> Explanation:
        """Roll `number`, explained and recomputed from what that side may see."""
        self.refresh()
        return explain(self.papers, number, side and self.match.side(side))

    def require_view(self, side: str) -> None:
        """Raises `Refused` if the host is not to see or act as this side."""
        match = self.match
        if match.side(side) in match.ledger.opponents and not match.over and self.keys.dice:
            raise Refused(
                f"the host plays {match.created.host_plays} in {self.name}, so it cannot see or"
                f" act as {side} until the game ends; that side plays by mail"
            )
