"""A game, as one record of data and functions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from pbem.core.components import Components
from pbem.core.events import Correction, Event, GameCreated, Ruling
from pbem.core.language import Language
from pbem.core.log.chain import Codec
from pbem.core.questions import AnyQuestion
from pbem.core.state import carry_over
from pbem.core.step import Step
from pbem.core.views import Board, Listing, Motion, Odds, Position, Roster
from pbem.core.words import Words

S = TypeVar("S")

Player = Callable[[AnyQuestion, Random, dict[str, Any]], Iterable[str]]
"""Order lines for a question, best first; the illegal ones are passed over. A `#` adds a reason.

The dictionary is the player's scratch pad for the order set being written.
"""

LEVELS = ("built-in", "built-in-easy")  # of the built-in player, the stronger first
WANTS_TO_SEE = "wants to see"  # set in the scratch pad: order no further segment ahead


class Outline(NamedTuple):
    """What the referee needs to know of a scenario file."""

    title: str
    sides: Mapping[str, str]  # side to its printed name


class Game(Struct, Generic[S], frozen=True, dict=True):
    """`S` is a msgspec Struct whose containers hold only immutable values."""

    title: str  # the name of its entry point; a table game's begins with "table/"
    name: str
    folder: Path  # holds its scenarios/, its tables and events.txt
    rules: int  # raise it when a change makes any step run differently
    events: Sequence[type[Event]]
    language: Language
    outline: Callable[[str], Outline]  # of a scenario file's text; raises `Refused`
    start: Callable[[GameCreated], S]  # runs whenever a game is loaded, so it refuses nothing
    step: Callable[["Step[S]"], None]  # plays the next step, which must record something
    turn: Callable[[S], int]
    position: Callable[[S], Position]
    board: Callable[[S, Sequence[Event]], Board]  # with the latest events, for trails
    roster: Callable[[S, str], Roster]
    players: Mapping[str, Player]  # "built-in", "random" and perhaps "built-in-easy"
    check: Callable[[GameCreated], object] = lambda created: None  # may refuse a new set-up
    skipped_rules: Sequence[int] = ()  # earlier versions that no release had
    options: Mapping[str, str] = {}  # name to what it does
    synonyms: Mapping[str, str] = {}  # other words for sides and options
    odds: Callable[[Words, "Step[S]", str], Sequence[Odds]] | None = None  # for a what-if question
    narration: Sequence[str] = ()  # event templates that it shares with other games
    tables: Callable[[Components, str], Components] = lambda all, scenario_text: all  # to pin
    scripted: bool = False  # a player writes the whole order set; its pad says if it is "strict"
    amend: Callable[[S, S, S], None] = carry_over  # the state, and its start before and after
    read_correction: Callable[[S, str], Correction] | None = None  # raises `OrderError`
    correct: Callable[[S, Ruling], None] = lambda state, ruling: None  # on loading: no checks
    show: Callable[[S, str], Sequence[Listing]] = lambda state, thing: ()  # none if it is unknown
    nations: Mapping[str, str] = {}  # code to name, for events.txt
    charts: Callable[[S], Iterable[str]] = lambda state: ()  # the tables of its play aid
    motion: Callable[[S, S, Sequence[Event]], Motion] | None = None  # from one state to the next

    def player(self, name: str) -> Player:
        """A game whose built-in player has only one level uses it for both."""
        return self.players[LEVELS[0] if name in LEVELS and name not in self.players else name]

    def has_had(self, rules: int) -> bool:
        """Whether any release up to this one has had that version of the rules."""
        return 1 <= rules <= self.rules and rules not in self.skipped_rules

    @cached_property
    def codec(self) -> Codec:
        return Codec(self.events)


AnyGame = Game[Any]
