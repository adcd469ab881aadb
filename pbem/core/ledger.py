"""What the core knows of a game in progress: dice, words, plans and who is waited for."""

from dataclasses import dataclass, field

from pbem.core import dice
from pbem.core import events as e


@dataclass
class Ledger:
    created: e.GameCreated
    commitment: e.DiceCommitted | None = None
    chains: int = 0
    key: e.KeyRevealed | None = None
    words: dict[str, str] = field(default_factory=dict)  # given since the last commitment
    worded: set[str] = field(default_factory=set)  # has given its word for what it now owes
    rolls: int = 0
    plans: dict[str, e.Plan] = field(default_factory=dict)
    waiting: dict[str, str] = field(default_factory=dict)
    reports: dict[str, list[int]] = field(default_factory=dict)  # the event each report ends on
    ending: e.GameEnded | e.Conceded | None = None

    def enter(self, number: int, event: e.Event) -> None:
        match event:
            case e.Rolled():
                self.rolls = max(self.rolls, event.number)
                self.worded.clear()
            case e.Answered():
                self.worded.discard(event.side)
            case e.Plan():
                self.plans[event.side] = event
            case e.Adjudicated():
                self.waiting = event.waiting
                for side in event.reported:
                    self.reports.setdefault(side, []).append(number)
            case e.OrdersArrived() if event.word:
                self.words[event.side] = event.word
                self.worded.add(event.side)
            case e.KeyRevealed():
                self.key = event
            case e.DiceCommitted():
                self.commitment, self.key = event, None
                self.chains += 1
                self.words.clear()
                self.worded.clear()
            case e.GameEnded() | e.Conceded():
                self.ending = event
            case e.Voided() if isinstance(self.ending, e.GameEnded):
                self.ending = None

    @property
    def depth(self) -> int:
        """How many links of the current chain are published."""
        return self.key.depth if self.key else 0

    @property
    def wordless(self) -> list[str]:
        """The sides that the dice still wait for."""
        return [side for side in self.created.sides if side not in self.words]

    def plan(self, side: str) -> e.Plan:
        return self.plans.get(side) or e.Plan(side)

    def message(self, number: int) -> str:
        return dice.message(self.created.game, number, self.words)

    def face(self, number: int, sides: int, lowest: int) -> int:
        """Roll `number`, from the key and words now in force."""
        scripted = self.created.scripted_dice
        if number <= len(scripted):
            return lowest + (scripted[number - 1] - lowest) % sides
        assert self.key
        return dice.face(bytes.fromhex(self.key.key), self.message(number), sides, lowest)
