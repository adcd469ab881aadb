"""What the core knows of a game in progress: dice, words, plans and who is waited for."""

from msgspec import Struct

from pbem.core import events as e
from pbem.core.log import dice


class Ledger(Struct):
    created: e.GameCreated
    commitment: e.DiceCommitted | None = None
    chains: int = 0
    key: e.KeyRevealed | None = None
    words: dict[str, str] = {}  # given since the last commitment
    worded: set[str] = set()  # has given its word for what it now owes
    rolls: int = 0
    plans: dict[str, e.Plan] = {}
    waiting: dict[str, str] = {}
    reports: dict[str, list[int]] = {}  # the event each report ends on
    ending: e.GameEnded | e.Conceded | None = None
    barrier: int = 0  # a playing host's last act; the opponent's word must quote a seal past it
    beacon: int = 0  # the drand round that the dice wait for
    disputes: dict[int, e.Disputed] = {}  # still open, by roll
    proposal: e.Proposed | None = None
    rulings: dict[int, e.Ruling] = {}  # by event
    allowed: dict[str, str] = {}  # a side's order that a ruling allows
    reopened: bool = False  # by a ruling in this adjudication, which cancels pending orders
    voids: int = 0
    departed: bool = False

    def enter(self, number: int, event: e.Event) -> None:
        match event:
            case e.Answered():
                self.worded.discard(event.side)
                if event.allowed:
                    self.allowed.pop(event.side, None)
            case e.Rolled():
                self.rolls = max(self.rolls, event.number)
                self.worded.clear()
            case e.Plan():
                self.plans[event.side] = event
            case e.Adjudicated():
                self.waiting, self.reopened = event.waiting, False
                if self.guarded and self.created.free:  # or the host could order in between
                    self.words.clear()
                    self.worded.clear()
                for side in event.reported:
                    self.reports.setdefault(side, []).append(number)
            case e.OrdersArrived() if self.guarded and event.side == self.created.host_plays:
                self._forget_words(number)
            case e.OrdersArrived() if event.word:
                self.words[event.side] = event.word
                self.worded.add(event.side)
            case e.KeyRevealed():
                self.key = event
            case e.DiceCommitted():
                self.commitment, self.key = event, None
                self.chains += 1
                self.departed = False
                self._forget_words(number)
            case e.GameEnded() | e.Conceded():
                self.ending = event
            case e.Voided():
                self.voids += 1
                if isinstance(self.ending, e.GameEnded):
                    self.ending = None
            case e.BeaconNamed():
                self.beacon = event.round
            case e.BeaconDrawn():
                self.beacon, self.words["drand"] = 0, dice.beacon_word(event.signature)
            case e.Disputed():
                self.disputes[event.roll] = event
            case e.Proposed():
                self.proposal = event
            case e.Declined():
                self.proposal = None
            case e.Ruled():
                self._rule(number, event.ruling)
            case e.Departed():
                self.departed = True

    def _forget_words(self, number: int) -> None:
        self.words.clear()
        self.worded.clear()
        self.barrier, self.beacon = number, 0

    def _rule(self, number: int, ruling: e.Ruling) -> None:
        self.rulings[number], self.proposal = ruling, None
        self.reopened |= bool(ruling.first)
        self.disputes.pop(ruling.roll, None)
        if ruling.what == "allow":
            self.allowed[ruling.side] = ruling.text
        if self.guarded:  # the host consented knowing what these words would roll
            self._forget_words(number)

    @property
    def opponents(self) -> list[str]:
        """The sides that face a playing host."""
        host = self.created.host_plays
        return [side for side in self.created.sides if host and side != host]

    @property
    def guarded(self) -> bool:
        """The host plays, and every die waits for something that it cannot foresee."""
        return bool(self.created.dice_from or (self.created.host_plays and self.opponents))

    @property
    def depth(self) -> int:
        """How many links of the current chain are published."""
        return self.key.depth if self.key else 0

    @property
    def wordless(self) -> list[str]:
        """The sides that the dice still wait for."""
        if host := self.created.host_plays:
            return (self.opponents or [host]) if self.guarded and not self.words else []
        if self.created.one_address and self.words:
            return []
        return [side for side in self.created.sides if side not in self.words]

    @property
    def hosts_turn(self) -> bool:
        """A playing host may give orders: nothing waits for anyone else."""
        owing = self.waiting.keys()
        return not self.beacon and owing == (
            set() if self.created.free else {self.created.host_plays}
        )

    def corrections(self, roll: int) -> tuple[e.Modifier, ...]:
        """The modifiers that rulings have added to a roll."""
        return tuple(
            e.Modifier(ruling.modifier, ruling.reason, e.RULING)
            for ruling in self.rulings.values()
            if ruling.roll == roll and ruling.modifier
        )

    def end_of_report(self, side: str, number: int) -> int:
        """The event on which that report of the side's ends; 0 if it has had no such report."""
        ends = self.reports.get(side, [])
        return ends[number - 1] if 1 <= number <= len(ends) else 0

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
