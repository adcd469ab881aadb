"""The events that every game has. A game adds its own `Play` events."""

from collections.abc import Callable
from typing import Any, ClassVar

from msgspec import Struct

from pbem.core.lines import Line, Note, Run, Scope

REFEREE = 2
"""The version of the rules that all games share. Raise it when an input would give other events."""


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    topic: ClassVar[str]  # the stored name, with a version; it never changes

    def apply(self, state: Any) -> None:
        """Fold this fact into a game's state. Runs no rule and rolls no die."""


class Play(Event, frozen=True):
    """Public, and reproduced by running the rules again."""


class Input(Event, frozen=True):
    """Comes from a player or the host."""


class Secret(Input, frozen=True):
    """Seen by one side only until the game ends."""

    side: str


class Hidden(Input, frozen=True):
    """Stands for the other side's secret in a player's copy."""

    topic = "hidden"
    digest: str


class Change(Input, frozen=True):
    """Takes the place of a ruling while the log is folded. It is never stored."""

    effect: Callable[[Any], None]
    lasting: bool  # it outlives a void of the play around it

    def apply(self, state: Any) -> None:
        self.effect(state)


class GameCreated(Input, frozen=True):
    topic = "game.created/1"
    game: str
    title: str
    scenario: str
    scenario_text: str
    sides: tuple[str, ...]
    rules: int
    components: dict[str, str]
    at: str
    options: tuple[str, ...] = ()
    practice: bool = False
    scripted_dice: tuple[int, ...] = ()
    host_key: str = ""  # the Ed25519 public key that signs this game's seals
    host_plays: str = ""  # the side that the host plays
    dice_from: str = ""  # "drand", in place of the opponent's word
    free: bool = False  # nobody owes orders, and any side may give them at any time
    one_address: bool = False  # it holds every seat of a free game, so one word is enough
    packs: tuple[str, ...] = ()  # the name and fingerprint of each, the lowest first
    referee: int = 1  # the `REFEREE` of the release that began it
    built_in: tuple[str, ...] = ()  # the sides that the built-in player holds


class RulesChanged(Input, frozen=True):
    """The host has upgraded pbem. These versions hold from the adjudication that says so."""

    topic = "rules.changed/1"
    rules: int
    referee: int
    built_in: tuple[str, ...] = ()


class DiceCommitted(Input, frozen=True):
    topic = "dice.committed/1"
    commitment: str
    links: int
    reason: str  # "start", "exhausted", "restore", ...


class KeyRevealed(Input, frozen=True):
    topic = "dice.key/1"
    key: str
    depth: int


class BeaconNamed(Input, frozen=True):
    """The dice wait for this drand round, which lies in the future."""

    topic = "beacon.named/1"
    round: int


class BeaconDrawn(Input, frozen=True):
    topic = "beacon.drawn/1"
    round: int
    signature: str


class OrdersArrived(Input, frozen=True):
    topic = "orders.arrived/1"
    side: str
    at: str
    word: str = ""
    quoted: int = 0  # the event that ends the report which they answer, if they came by mail


class OrdersSealed(Secret, frozen=True):
    topic = "orders.sealed/1"
    text: str
    message_id: str = ""


class Plan(Secret, frozen=True):
    """A side's orders after an adjudication. Every side gets one each time, so none stands out."""

    topic = "orders.plan/1"
    lines: tuple[Line, ...] = ()
    standing: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    held: bool = False  # stopped: running out of orders does not end its segment
    stale: bool = False  # the enemy has acted since these orders were written
    skipped: tuple[Line, ...] = ()  # in this segment, for forces that are not yet spent
    offered: bool = False  # those have been offered back
    kept: tuple[Run, ...] = ()  # in a large plan, the lines that `lines` leaves out
    scopes: tuple[Scope, ...] = ()  # in a large plan, the conditions that its lines leave out


class Requested(Input, frozen=True):
    """The lines that ask for the public acts after it, with any address taken out."""

    topic = "requested/1"
    by: str  # a side, or "host" for the referee
    lines: tuple[str, ...]
    by_host: bool = False  # the host typed them in another's name


class Press(Input, frozen=True):
    topic = "press/1"
    side: str
    text: str


class FileSent(Input, frozen=True):
    """A file has gone to the other side. The log holds only its hash."""

    topic = "file.sent/1"
    side: str
    name: str
    size: int
    sha256: str


class Conceded(Input, frozen=True):
    """The game ended off the board: by resignation, a draw, a forfeit or the referee's word."""

    topic = "game.conceded/1"
    winner: str | None
    result: str


class Arranged(Input, frozen=True):
    """A matter of the table, not the board: deadlines, pauses, seats and offers of a draw."""

    topic = "arranged/1"
    what: str
    by: str  # a side, or "host"
    at: str
    side: str = ""  # whom it concerns
    hours: int = 0
    value: str = ""


class Disputed(Input, frozen=True):
    topic = "roll.disputed/1"
    side: str
    roll: int
    reason: str


class NewCell(Struct, frozen=True):
    table: str
    row: int  # counted from 0, below the header
    column: str
    value: str


class Correction(Struct, frozen=True, omit_defaults=True):
    """What a `correct` ruling does to one unit. The game says what each form means."""

    unit: str
    form: str
    value: int = 0  # a hex, or a number of boxes
    box: str = ""


class Ruling(Struct, frozen=True, omit_defaults=True):
    what: str  # "uphold", "modify", "replay", "rewind", "amend", "correct", "allow" or "move"
    text: str  # what follows that word, as it was read
    reason: str
    roll: int = 0
    first: int = 0  # it voids the play from this event on
    modifier: int = 0
    cells: tuple[NewCell, ...] = ()
    options: tuple[str, ...] | None = None
    side: str = ""  # whose order is allowed
    correction: Correction | None = None  # 0.2.0 stored a correction as text alone


class Proposed(Input, frozen=True):
    """It stands until it is settled or replaced, or play goes on."""

    topic = "ruling.proposed/1"
    side: str
    ruling: Ruling


class Declined(Input, frozen=True):
    topic = "ruling.declined/1"
    side: str


class Ruled(Input, frozen=True):
    topic = "ruling.made/1"
    by: tuple[str, ...]  # the sides whose people agreed; none for the referee
    ruling: Ruling


class SealMissing(Input, frozen=True):
    """A player has answered a true report that is not in this log."""

    topic = "seal.missing/1"
    side: str
    seal: str  # empty if the reply quotes none
    report: int = 0


class Departed(Input, frozen=True):
    """The game has left this host for another."""

    topic = "game.departed/1"


class Voided(Input, frozen=True):
    """The play events from `first` on no longer count. They stay in the log."""

    topic = "play.voided/1"
    first: int
    reason: str
    fresh: bool = False  # a rewind: no answer or die is carried over


class Adjudicated(Input, frozen=True):
    """Ends every transaction."""

    topic = "adjudicated/1"
    at: str
    turn: int
    waiting: dict[str, str]  # side to the kind of choice it owes
    reported: tuple[str, ...]  # the sides that get a report of this
    strict: bool = False  # no standing order acted


class StepBegan(Play, frozen=True):
    topic = "step.began/1"
    rules: int


class Answered(Play, frozen=True):
    """A choice as plain order text, the same whoever or whatever made it."""

    topic = "answered/1"
    side: str
    kind: str
    lines: tuple[str, ...]
    allowed: bool = False  # by a ruling, although the rules forbid it


RULING = "ruling"  # in place of a rule number


class Modifier(Struct, frozen=True):
    value: int
    reason: str
    rule: str


class Rolled(Play, frozen=True):
    topic = "die.rolled/1"
    purpose: str
    side: str | None
    rule: str
    sides: int
    lowest: int
    faces: tuple[str, ...]  # what each face would do, modifiers included
    number: int
    value: int
    modifiers: tuple[Modifier, ...] = ()
    table: str = ""  # the table and column
    source: str = ""  # where the cell that was read comes from
    scores: tuple[int, ...] = ()  # each face's numeric result, the higher the better for `side`
    kept: bool = False  # carried over from a voided roll of the same number

    def asks_for(self, purpose: str, sides: int, lowest: int) -> bool:
        return (self.purpose, self.sides, self.lowest) == (purpose, sides, lowest)

    @property
    def total(self) -> int:
        return self.value + sum(modifier.value for modifier in self.modifiers)

    @property
    def outcome(self) -> str:
        return self.faces[self.value - self.lowest]


class GameEnded(Play, frozen=True):
    topic = "game.ended/1"
    winner: str | None
    result: str


CORE_EVENTS: tuple[type[Event], ...] = (
    Hidden,
    GameCreated,
    RulesChanged,
    DiceCommitted,
    KeyRevealed,
    BeaconNamed,
    BeaconDrawn,
    OrdersArrived,
    OrdersSealed,
    Plan,
    Requested,
    Press,
    FileSent,
    Conceded,
    Arranged,
    Disputed,
    Proposed,
    Declined,
    Ruled,
    SealMissing,
    Departed,
    Voided,
    Adjudicated,
    StepBegan,
    Answered,
    Rolled,
    GameEnded,
)
