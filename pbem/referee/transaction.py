"""The one way in which a game changes: load, decide, append at the expected length, retry."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.core.errors import Refused
from pbem.core.events import DiceCommitted, KeyRevealed
from pbem.core.log.letter import Letter
from pbem.referee import answers, slots, witness
from pbem.referee.answers import Reply
from pbem.referee.audit import exports
from pbem.referee.decide import decide
from pbem.referee.decide.inputs import Input
from pbem.referee.stored import StoredGame
from pbem.store.slots import Entry
from pbem.store.store import Conflict, Unavailable, Writes

ATTEMPTS = 8
LARGEST_GAME = exports.LARGEST_EXPORT - 4_000_000  # bytes of export, with room left for the end


class Repeated(Refused):
    """An input with this mark has already taken effect."""


class Overtaken(Refused):
    """Another process has changed the game since it was looked at."""


def transact(
    game: StoredGame,
    input: Input,
    mail: bool = True,
    handled: str = "",
    length: int | None = None,
    beside: Sequence[Entry] = (),
) -> Reply:
    """Decide an input and commit what follows, again if another process commits first.

    With `mail`, letters go into the outbox. `handled` is a mark that commits with the events, so
    that the input counts only once. With a `length`, the log must still be that long.
    What is `beside` commits with the events too.
    """
    for _ in range(ATTEMPTS):
        game.refresh()
        if game.elsewhere:
            raise Refused(f"{game.name} is hosted elsewhere; here it can only be looked at")
        if handled and game.host.store.is_handled(handled):
            raise Repeated("that message has already been dealt with")
        if length not in (None, len(game.match.events)):
            raise Overtaken(f"{game.name} has moved on")
        try:
            return attempt(game, input, mail, handled, beside)
        except Conflict:
            continue
        finally:
            if game.match.unsaved:  # It failed part-way, and no uncommitted roll may be seen.
                game.refresh()
    raise Unavailable(f"{game.name} is busy; try again")


def attempt(
    game: StoredGame,
    input: Input,
    mail: bool = True,
    handled: str = "",
    beside: Sequence[Entry] = (),
) -> Reply:
    """One try. Raises `Conflict` if another process has committed first."""
    keys = replace(game.keys, restored=True) if witness.copied_back(game) else game.keys
    length = len(game.match.events)
    decision = decide(game.match, input, keys, game.host.clock())
    if not game.match.unsaved:
        return answers.reply(game, decision)
    game.keys = decision.keys
    reply = answers.reply(game, decision)
    letters = answers.letters(game, decision, reply) if mail else ()
    dice = any(isinstance(ev, KeyRevealed | DiceCommitted) for ev in game.match.events[length:])
    entries = [_size(game, game.match.over and not decision.was_over), *beside]
    if dice:
        entries.append(witness.slot(game).holding(()))
    commit(game, game.seal(), letters, handled, entries)
    if dice:
        witness.note(game)
    return reply


def commit(
    game: StoredGame,
    seal: str,
    letters: Sequence[Letter] = (),
    handled: str = "",
    beside: Sequence[Entry] = (),
) -> None:
    """Store the new events together with the keys, the seal, the index line and the letters."""
    match = game.match
    first = len(match.events) - len(match.unsaved) + 1
    entries = [
        slots.keys(game.stream).holding(game.keys),
        slots.seal(game.stream).holding(seal),
        *beside,
    ]
    game.host.store.commit(Writes(game.summary(), first, match.unsaved, letters, handled, entries))
    match.unsaved = []


def _size(game: StoredGame, ends: bool) -> Entry:
    """A game may not grow past what can be verified and moved. It can always be ended."""
    store, slot = game.host.store, slots.size(game.stream)
    size = store.get(slot) or exports.size(store.records(game.stream))
    size += exports.size(game.match.unsaved)
    if size > LARGEST_GAME and not ends:
        raise Refused(
            f"Nothing was carried out. {game.name} has reached the limit of {LARGEST_GAME:,} bytes"
            " for one game. A side can still resign."
        )
    return slot.holding(size)
