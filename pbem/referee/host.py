"""A host's folder, and the games in it."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

from pbem.core.errors import Refused
from pbem.core.events import REFEREE, GameCreated
from pbem.core.log.match import Match
from pbem.referee import audit, declared, library, seals
from pbem.referee.audit import levels
from pbem.referee.components import Packs, pinned, shelf
from pbem.referee.components.scenarios import choose
from pbem.referee.decide import inputs, playing_host
from pbem.referee.home import Home
from pbem.referee.keys import Keys, new_keys
from pbem.referee.session import Session
from pbem.referee.transaction import attempt, commit
from pbem.referee.upkeep import moving
from pbem.store.store import Conflict, Summary

_NAME = r"[a-z0-9][a-z0-9_-]{0,39}"


class Host(Home):
    """
    >>> host = Host("home", create=True)
    >>> game = host.new("med", "sixth-fleet/3", {"us": "a@example.org", "soviet": "b@example.org"})
    >>> game.submit("us", game.suggest("us"))
    """

    _last: Session | None = None

    def open(self, game: str) -> Session:
        """Raises `Refused` if there is no such game."""
        summary = self.summary(game)
        if self._last and self._last.stream == summary.stream:
            self._last.refresh()
        else:
            self._last = Session.load(self, summary.stream)
        return self._last

    def new(
        self,
        game: str,
        scenario: str | Path,
        players: Mapping[str, str],
        *,
        options: Sequence[str] = (),
        components: Packs = None,
        seed: int | None = None,
        dice: Sequence[int] = (),
        host_plays: str = "",
        own: Collection[str] = (),
        dice_from: str = "",
        supersede: bool = False,
        mail: bool = True,
        table: bool = False,
        terms: Sequence[str] = (),
    ) -> Session:
        """Start a game. `seed` or `dice` makes it a practice game.

        `components` is an owner's workbook, folder, zip or installed pack, or a list of them.
        `host_plays` names the host's side, as does a player at one of its `own` addresses.
        That side's dice can come `dice_from` "drand".
        With `supersede`, a practice game of that name gives up the name; its log stays.
        A `table` game keeps only dice and rosters.
        `terms` are the host's controls to begin with, such as `deadline 3 days`.
        """
        packs = shelf.find(components, self.home)
        name, chosen = game.casefold(), choose(scenario, packs, table)
        stream = self._free_stream(name, lambda old: supersede and old.practice)
        rules, sides = chosen.game, tuple(chosen.outline.sides)
        seated = [rules.synonyms.get(word, word) for word in map(str.casefold, players)]
        players = dict(zip(seated, players.values(), strict=True))
        if sorted(seated) != sorted(sides):
            raise Refused(f"{chosen.id} needs one player for each of: {', '.join(sides)}")
        options = library.options_of(rules, options)
        tables = pinned(chosen, packs)
        keys = new_keys(players, seed)
        free = bool(rules.language.free)
        if free and not all(seat.addresses for seat in keys.seats.values()):
            raise Refused("the built-in player cannot see your table; give each side an address")
        addresses = {seat.address.casefold() for seat in keys.seats.values()}
        created = GameCreated(
            game=name,
            title=rules.title,
            scenario=declared.id_of(chosen),
            scenario_text=chosen.text,
            sides=sides,
            rules=rules.rules,
            components=tables,
            at=self.now(),
            options=tuple(options),
            practice=seed is not None or bool(dice),
            scripted_dice=tuple(dice),
            host_key=seals.public_key(keys.signing),
            host_plays=playing_host.seat_of(keys, host_plays, own, dice_from),
            dice_from=dice_from,
            free=free,
            one_address=free and len(addresses) == 1,
            packs=tuple(map(str, packs)),
            referee=REFEREE,
            built_in=keys.built_in,
        )
        rules.check(created)
        session = Session(self, stream, Match.create(rules, created), keys)
        try:
            attempt(session, inputs.Start(tuple(terms)), mail)
        except Conflict:
            raise Refused(f"there is already a game {name!r}") from None
        self._last = session
        return session

    def adopt(self, export: Path | str | bytes, own: Collection[str] = ()) -> Session:
        """Import an export: to play on if it is from `Session.depart`, or else to look at.

        A player at one of the host's `own` addresses cannot take over as host.
        """
        copy = audit.read(export)
        if fault := audit.verify(copy).first_fault:
            raise Refused(f"not imported: the log fails at {fault}")
        match = levels.opened(copy)
        match.unsaved, name = list(copy.records), match.created.game
        # A newer copy, or a game that comes back, takes the place of the one here.
        stream = self._free_stream(name, lambda old: self.open(old.game).elsewhere)
        try:
            if copy.header.secrets is None:
                session = Session(self, stream, match, Keys(b"", {}, signing=b""))
                commit(session, copy.header.seal)
            else:
                session = Session(self, stream, match, moving.keys_of(copy.header.secrets, match))
                attempt(session, inputs.Arrive(tuple(own)))
        except Conflict:
            raise Refused(f"there is already a game {name!r}") from None
        self._last = session
        return session

    def _free_stream(self, name: str, gives_way: Callable[[Summary], bool]) -> str:
        """The name under which a new game's events will be stored."""
        if not re.fullmatch(_NAME, name):
            raise Refused(f"{name!r} cannot name a game; use up to 40 letters, digits, - and _")
        old = self.store.summary(name)
        if old is None:
            return name
        if not gives_way(old):
            raise Refused(f"there is already a game {name!r}")
        return f"{name}~{int(old.stream.partition('~')[2] or 1) + 1}"
