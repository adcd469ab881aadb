"""A player quotes a seal of events that the host no longer has: it was restored, or rewritten."""

from pbem.core.events import SealMissing
from pbem.referee import seals
from pbem.referee.decide.inputs import StraySeal
from pbem.referee.stored import StoredGame
from pbem.referee.transaction import transact

MOST_QUOTED = 50  # seals looked at in one message; the newest come first


def pause_if_quoted(game: StoredGame, side: str, text: str) -> bool:
    """Says whether the text holds such a seal, which the side has not shown before."""
    seal = None if game.elsewhere else _stray_seal(game, text)
    if seal is None or SealMissing(side, str(seal)) in game.match.events:
        return False
    transact(game, StraySeal(side, str(seal)))
    return True


def _stray_seal(game: StoredGame, text: str) -> seals.Seal | None:
    """One that the host signed, but which is not of this log."""
    store, match = game.host.store, game.match
    for seal in dict.fromkeys(seals.found_in(text)[:MOST_QUOTED]):
        head = 0 < seal.length <= len(match.events) and store.head(game.stream, seal.length)
        if head != seal.head and seal.signed_by(match.created.host_key):
            return seal
    return None
