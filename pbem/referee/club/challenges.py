"""Arranging games: challenges, open games, rematches and round-robins."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from itertools import count, permutations

from pbem.core.errors import Illegal, Unreadable
from pbem.core.game import LEVELS
from pbem.core.words import Words
from pbem.referee.club import events as c
from pbem.referee.club import letters, members, terms
from pbem.referee.club.record import MOST_CHALLENGES, Club

LASTS = timedelta(days=14)
MOST_OPEN = 5  # challenges of one member that wait for an answer
MOST_RUNNING = 100  # games of one member
LARGEST_TOURNAMENT = 16


def challenge(club: Club, by: str, words: Words) -> str:
    """`NAME SCENARIO as SIDE ...`, where the name may be `anyone` or a built-in player."""
    to = words.next("whom you challenge").casefold()
    line = terms.read(club.host, words)
    if line.names:
        raise Unreadable("`between` is only for a tournament", fix="leave it out")
    if not (line.side or len(line.sides) == 1):
        raise Unreadable("say which side you take", fix=f"add `as {line.sides[0]}`")
    if len(line.sides) == 1 and to not in LEVELS:
        raise Illegal("that game is for one player", fix="write `challenge built-in ...`")
    return _offer(club, by, to, line.side or line.sides[0], line.terms)


def rematch(club: Club, by: str, game: str) -> str:
    """The same terms against the same opponent, with the sides changed."""
    game = game.casefold() or club.member(by).latest
    noted, pairing = club.noted(game), club.pairing(game)
    if not (noted and pairing and by in noted.players.values()):
        raise Illegal("you have played no such game in the club", fix="write `challenge ...`")
    theirs = {side: name for side, name in noted.players.items() if name != by}
    if not (noted.result and theirs):
        raise Illegal(f"{game} is not over, or you have no opponent in it")
    ((side, opponent),) = theirs.items()
    return _offer(club, by, opponent, side, pairing.terms)


def _offer(club: Club, by: str, to: str, side: str, agreed: c.Terms) -> str:
    lapse(club)
    member, number = club.member(by), club.board.last_challenge + 1
    since = club.host.clock() - timedelta(days=1)
    if sum(datetime.fromisoformat(at) > since for at in member.challenged_at) >= MOST_CHALLENGES:
        raise Illegal(f"the limit is {MOST_CHALLENGES} challenges in a day")
    if sum(each.by == by for each in club.board.challenges.values()) >= MOST_OPEN:
        raise Illegal(f"you have {MOST_OPEN} challenges open", fix="`decline N` withdraws one")
    if to == by:
        raise Illegal("you cannot challenge yourself")
    if to in LEVELS and agreed.table and len(_sides(club, agreed)) > 1:
        raise Illegal("the built-in player cannot see your table")
    if to not in (members.ANYONE, *LEVELS):
        members.reachable(club, to)
    offer = c.Challenged(
        number, by, "" if to == members.ANYONE else to, side, agreed, club.host.now()
    )
    club.record(offer)
    if to in LEVELS:
        return accept(club, to, number)
    if offer.to:
        topic = f"{by} challenges you"
        letters.write(club, to, topic, "challenged", offer, expiry(offer), challenge=number)
    return letters.say(club.host, "offered", offer, expiry(offer))


def accept(club: Club, name: str, number: int) -> str:
    offer = _open(club, number)
    if offer.by == name or offer.to not in ("", name):
        raise Illegal(f"challenge {number} is not for you")
    club.record(c.Closed(number))
    players = {side: offer.by if side == offer.side else name for side in _sides(club, offer.terms)}
    game = pair(club, f"{offer.by}-{'solo' if name in LEVELS else name}", players, offer.terms)
    return f"The game {game} begins. Its first report follows."


def decline(club: Club, name: str, number: int) -> str:
    """The challenger withdraws it, or the challenged member turns it down."""
    offer = _open(club, number)
    if name not in (offer.by, offer.to):
        raise Illegal(f"challenge {number} is not for you")
    club.record(c.Closed(number))
    if other := offer.to if name == offer.by else offer.by:
        letters.write(club, other, f"challenge {number} is off", "called_off", offer, name)
    return f"Challenge {number} is off."


def _open(club: Club, number: int) -> c.Challenged:
    offer = club.board.challenges.get(number)
    if offer is None or expiry(offer) < club.host.clock():
        raise Illegal(f"challenge {number} is not open: it has been answered, or has lapsed")
    return offer


def expiry(offer: c.Challenged) -> datetime:
    return datetime.fromisoformat(offer.at) + LASTS


def lapse(club: Club) -> None:
    for offer in [*club.board.challenges.values()]:
        if expiry(offer) < club.host.clock():
            club.record(c.Closed(offer.number))
            letters.write(club, offer.by, f"challenge {offer.number} has lapsed", "lapsed", offer)


def tournament(club: Club, words: Words) -> str:
    """`NAME SCENARIO [between MEMBERS] ...`: each pair plays twice, once with each side."""
    name, line = members.checked_name(words.next("a name")), terms.read(club.host, words)
    entrants = [*dict.fromkeys(line.names)] or [n for n in club.names if club.member(n).confirmed]
    if len(line.sides) != 2 or not 2 <= len(entrants) <= LARGEST_TOURNAMENT:
        raise Illegal(f"a round-robin needs two sides, and 2 to {LARGEST_TOURNAMENT} members")
    if club.pairing(f"{name}-1"):
        raise Illegal(f"there is already a tournament or game {name}")
    pairs = list(permutations(entrants, 2))
    for two in pairs:
        pair(club, name, dict(zip(line.sides, two, strict=True)), line.terms, name)
    return f"The {len(pairs)} games of {name} begin."


def pair(
    club: Club, stem: str, players: Mapping[str, str], agreed: c.Terms, event: str = ""
) -> str:
    """Put a game down to begin, under the first free name."""
    for name in {*players.values()} - {*LEVELS}:
        if len(members.reachable(club, name).running) >= MOST_RUNNING:
            raise Illegal(f"{name} already has {MOST_RUNNING} games under way")
    names = (f"{stem}-{number}" for number in count(1))
    game = next(n for n in names if not (club.pairing(n) or club.host.store.summary(n)))
    club.record(c.Paired(game, dict(players), agreed, event))
    return game


def _sides(club: Club, agreed: c.Terms) -> tuple[str, ...]:
    return tuple(terms.scenario_of(club.host, agreed).outline.sides)
