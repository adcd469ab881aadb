"""What the core knows of a game in progress: dice, words, plans and who is waited for."""

from collections.abc import Iterable

from msgspec import Struct

from pbem.core import events as e
from pbem.core.log import dice
from pbem.core.log.plans import unpacked

ENTERED = frozenset(e.CORE_EVENTS) - {e.StepBegan}  # the events that the ledger may need


def entries(events: Iterable[e.Event]) -> list[tuple[int, e.Event]]:
    """The core's own events, with their numbers."""
    return [(number, event) for number, event in enumerate(events, 1) if type(event) in ENTERED]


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
    archived: bool = False
    versions: tuple[int, int] = (0, 0)  # of the game's rules and of the referee
    built_in: set[str] = set()  # the sides that the built-in player holds
    standing_in: set[str] = set()  # the late sides that it answers for, until play goes on
    invitations: dict[str, list[e.Arranged]] = {}  # changes of address that nobody has answered
    inviting: set[str] = set()  # the sides whose latest invitation can still be answered
    spent_words: set[str] = set()  # they have rolled dice
    lapsed: e.Proposed | None = None
    draw: str = ""  # the side that offers one
    just_offered: set[type[e.Event]] = set()  # in this adjudication, whose play does not end them
    answered: dict[str, int] = {}  # the end of the newest report that each side has replied to
    written: dict[str, int] = {}  # the bytes that each side has sent

    def __post_init__(self) -> None:
        self.versions = self.created.rules, self.created.referee
        self.built_in = set(self.created.built_in)

    def enter(self, number: int, event: e.Event) -> None:
        if self.standing_in and isinstance(event, e.Play):
            self.standing_in.clear()
        match event:
            case e.Answered():
                self._play_goes_on()
                self.worded.discard(event.side)
                if event.allowed:
                    self.allowed.pop(event.side, None)
            case e.Rolled():
                self._play_goes_on()
                self.rolls = max(self.rolls, event.number)
                self.worded.clear()
            case e.Plan():
                self.plans[event.side] = unpacked(event, self.plan(event.side))
            case e.Adjudicated():
                self.waiting, self.reopened = event.waiting, False
                self.just_offered.clear()
                if self.guarded and self.created.free:  # or the host could order in between
                    self.words.clear()
                    self.worded.clear()
                elif self.guarded and self.knows_seats:  # The host now knows this word's dice.
                    self.worded.clear()
                for side in event.reported:
                    self.reports.setdefault(side, []).append(number)
            case e.OrdersArrived():
                self._arrive(number, event)
            case e.KeyRevealed():
                self.key = event
                self.spent_words.update(self.words.values())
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
                self.proposal, self.lapsed = event, None
                self.just_offered.add(e.Proposed)
            case e.Declined():
                self.proposal = self.lapsed = None
            case e.Ruled():
                self._rule(number, event.ruling)
            case e.Departed():
                self.departed = True
            case e.OrdersSealed(side, text) | e.Press(side, text):
                self.written[side] = self.written.get(side, 0) + len(text.encode())
            case e.Arranged():
                self._arrange(event)
            case e.RulesChanged():
                self.versions, self.built_in = (event.rules, event.referee), set(event.built_in)

    def _arrive(self, number: int, event: e.OrdersArrived) -> None:
        """A move declines a draw, even while it is sealed."""
        self.answered[event.side] = max(self.answered.get(event.side, 0), event.quoted)
        if self.guarded and event.side == self.created.host_plays:
            self._forget_words(number)
            self.draw = ""
        elif event.word:
            self.words[event.side] = event.word
            self.worded.add(event.side)
            self.draw = ""

    def _play_goes_on(self) -> None:
        """Consent must be fresh, so proposals and offers of a draw lapse."""
        if self.proposal and e.Proposed not in self.just_offered:
            self.proposal, self.lapsed = None, self.proposal
        if e.Arranged not in self.just_offered:
            self.draw = ""

    def _arrange(self, event: e.Arranged) -> None:
        match event.what:
            case "draw":
                self.draw = event.by
                self.just_offered.add(e.Arranged)
            case "no draw":
                self.draw = ""
            case "archive":
                self.archived = True
            case "stand-in":
                self.standing_in.add(event.side)
            case "invite":
                self.invitations.setdefault(event.side, []).append(event)
                self.inviting.add(event.side)
            case "key":
                self.inviting.discard(event.side)
            case "address" | "replace":
                self.inviting.discard(event.side)
                self.invitations.pop(event.side, None)
                self.built_in.discard(event.side)
                if event.value:
                    self.built_in.add(event.side)

    def _forget_words(self, number: int) -> None:
        self.words.clear()
        self.worded.clear()
        self.barrier, self.beacon = number, 0

    def _rule(self, number: int, ruling: e.Ruling) -> None:
        self.rulings[number], self.proposal, self.lapsed = ruling, None, None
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
    def knows_seats(self) -> bool:
        """Up to 0.2.0 the log did not say which sides the built-in player held."""
        return self.versions[1] > 1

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

    def built_in_word(self, side: str, quoted: int) -> str:
        """The word of orders that are the built-in player's; empty if they are a person's.

        It is fixed, because a host that could pick it would pick the dice.
        """
        by_program = side in self.built_in or (side in self.standing_in and not quoted)
        return f"built-in {self.rolls}" if by_program and self.knows_seats else ""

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
