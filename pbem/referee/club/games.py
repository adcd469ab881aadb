"""Beginning the games that the club has arranged, and keeping its record of them true."""

from collections.abc import Collection
from functools import partial

from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.errors import OrderError, Refused
from pbem.core.game import LEVELS
from pbem.referee.club import challenges, letters, terms
from pbem.referee.club import events as c
from pbem.referee.club.record import BOARD, Club, change
from pbem.referee.host import Host
from pbem.referee.keys import BUILT_IN
from pbem.referee.library import TABLE
from pbem.referee.stored import StoredGame
from pbem.store.store import Unavailable


def tend(host: Host, own: Collection[str] = ()) -> None:
    """Begin what is due, and let old challenges lapse. `own` are the host's addresses."""
    if (board := host.store.get(BOARD)) is None:
        return
    for pairing in board.due.values():
        try:
            if not host.store.summary(pairing.game):
                _begin(host, pairing, own)
        except Unavailable:
            raise
        except (Refused, OrderError) as error:
            if not host.store.summary(pairing.game):  # Another process may have begun it.
                change(host, partial(_cancel, pairing, str(error)))
                continue
        note(host.open(pairing.game))
    if board.challenges:
        change(host, challenges.lapse)


def _begin(host: Host, pairing: c.Paired, own: Collection[str]) -> None:
    club, agreed = Club(host), pairing.terms
    seated = {
        side: club.member(name) for side, name in pairing.players.items() if name not in LEVELS
    }
    preferences = [
        f"{what} {side} {value}"
        for side, member in seated.items()
        for what, value in member.preferences.items()
    ]
    players = pairing.players | {side: member.addresses[0] for side, member in seated.items()}
    # With no handover, no member can have pbem write to a stranger.
    controls = (*agreed.controls, *preferences, "handover off")
    terms.begin(host, pairing.game, replace(agreed, controls=controls), players, own)


def _cancel(pairing: c.Paired, why: str, club: Club) -> None:
    if pairing.game in club.board.due:
        club.record(c.Cancelled(pairing.game))
        for name in sorted({*pairing.players.values()} - {*LEVELS}):
            letters.write(club, name, "the game cannot begin", "cancelled", pairing.game, why)


def note(game: StoredGame) -> None:
    """Copy how the game stands into the club's log, if a member is in it and anything is new."""

    def record(club: Club) -> None:
        if club.length and not game.elsewhere:
            now, before = _standing(club, game), club.noted(game.name)
            if now != before and (before or {*now.players.values()} - {*LEVELS}):
                club.record(now)

    change(game.host, record)


def _standing(club: Club, game: StoredGame) -> c.Noted:
    created, ledger = game.match.created, game.match.ledger
    players = dict.fromkeys(game.keys.built_in, BUILT_IN)
    for side, seat in game.keys.seats.items():
        if member := next(filter(None, map(club.at, seat.addresses)), None):
            players[side] = member.name
    people = {*players.values()} - {*LEVELS}
    counts = len(people) == len(created.sides) == 2 and not created.practice
    running = c.Noted(game.name, created.title.removeprefix(TABLE), players, counts)
    if ledger.ending is None:
        return running
    arranged = {event.what for event in game.match.events if isinstance(event, e.Arranged)}
    grounds = {
        "a ruling": any(
            ruling.what not in ("uphold", "move") for ruling in ledger.rulings.values()
        ),
        "a forfeit": not arranged.isdisjoint({"forfeit", "defaulted"}),
        "a replacement": "replace" in arranged,
    }
    winner = ledger.ending.winner
    return replace(
        running,
        result="none" if "end" in arranged else "won" if winner else "drawn",
        winner=players.get(winner or "", ""),
        rests_on=tuple(ground for ground, holds in grounds.items() if holds),
    )
