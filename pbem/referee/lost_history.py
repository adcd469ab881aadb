"""A player answers a report that the host no longer has: it was restored, or rewritten."""

from pbem.core.events import SealMissing
from pbem.referee import seals
from pbem.referee.decide.inputs import LostHistory
from pbem.referee.stored import StoredGame
from pbem.referee.transaction import transact

MOST_QUOTED = 50  # seals looked at in one message; the newest come first


def pause_if_lost(game: StoredGame, side: str, text: str, report: int, code: str) -> bool:
    """Says whether a reply proves that history was lost, which the side has not shown before.

    The proof is a seal that it quotes, or the reply key of a report that the log lacks.
    """
    if game.elsewhere:
        return False
    if seal := _stray_seal(game, text):
        proof = SealMissing(side, str(seal))
    elif report > len(game.match.ledger.reports[side]) and code == game.keys.code(side, report):
        proof = SealMissing(side, "", report)
    else:
        return False
    if proof in game.match.events:
        return False
    transact(game, LostHistory(proof))
    return True


def _stray_seal(game: StoredGame, text: str) -> seals.Seal | None:
    """One that the host signed, but which is not of this log."""
    store, match = game.host.store, game.match
    for seal in dict.fromkeys(seals.found_in(text)[:MOST_QUOTED]):
        head = 0 < seal.length <= len(match.events) and store.head(game.stream, seal.length)
        if head != seal.head and seal.signed_by(match.created.host_key):
            return seal
    return None
