"""The lines that a member can send to the club, in reply to any mail from pbem."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from pbem.core.errors import Illegal, OrderError, Unreadable
from pbem.core.words import Words
from pbem.referee import library
from pbem.referee.club import challenges, letters, members
from pbem.referee.club.record import Club, Member, change
from pbem.referee.club.standings import standings
from pbem.referee.components import shelf
from pbem.referee.host import Host
from pbem.referee.session import Session


class Request(Struct):
    host: Host
    member: Member
    words: Words  # after the first
    mark: str  # so that the line takes effect only once
    challenge: int  # the one that the answered mail told of; 0 if none

    def change(self, act: Callable[[Club], str]) -> str:
        return change(self.host, act, self.mark)

    def rest(self) -> str:
        return " ".join(self.words.rest())

    def seats(self) -> list[tuple[Session, str]]:
        """The member's running games, and the side held in each."""
        club, found = Club(self.host), []
        for game in self.member.running:
            players = noted.players if (noted := club.noted(game)) else {}
            sides = [side for side, name in players.items() if name == self.member.name]
            found += [(self.host.open(game), side) for side in sides]
        return found

    def in_every_game(self, control: str, text: str) -> str:
        outcomes = []
        for session, side in self.seats():
            try:
                session.arrange([f"{control} {side} {text}"], f"{self.mark} {session.name} {side}")
                outcomes.append(f"{session.name}: done.")
            except OrderError as error:
                outcomes.append(f"{session.name}: {error}.")
        return "\n".join(outcomes) or "You have no game under way."


def _games(request: Request) -> str:
    request.words.end()
    rows, name = [], request.member.name
    for session, side in request.seats():
        table, match = session.timetable(), session.match
        due = table.shown(times.late, side) if (times := table.times(side)) else ""
        rows.append((match.created, side, match.turn, match.ledger.waiting, due))
    offers = [
        (offer, challenges.expiry(offer))
        for offer in Club(request.host).board.challenges.values()
        if name == offer.by or offer.to in ("", name)
    ]
    return letters.say(request.host, "games", name, rows, offers)


def _standings(request: Request) -> str:
    return letters.say(request.host, "standings", standings(request.host, request.rest()))


def _members(request: Request) -> str:
    return ", ".join(sorted(Club(request.host).names))


def _scenarios(request: Request) -> str:
    shipped = [(id, library.scenario(id).outline) for id in library.scenario_ids()]
    return letters.say(request.host, "scenarios", shipped, shelf.names(request.host.home))


def _challenge(request: Request) -> str:
    text = request.rest()  # It is read again if another process changes the club meanwhile.
    return request.change(lambda club: challenges.challenge(club, request.member.name, Words(text)))


def _rematch(request: Request) -> str:
    game = request.rest()
    return request.change(lambda club: challenges.rematch(club, request.member.name, game))


def _answer(how: Callable[[Club, str, int], str]) -> Callable[[Request], str]:
    def answer(request: Request) -> str:
        words = request.words
        number = words.number("a challenge's number", 1) if words else request.challenge
        words.end()
        if not number:
            raise Unreadable("which challenge?", fix="add its number, which `games` gives")
        return request.change(lambda club: how(club, request.member.name, number))

    return answer


def _watch(request: Request) -> str:
    game = request.rest().casefold()
    if not Club(request.host).noted(game):
        raise Illegal(f"no member plays a game {game[:40]!r}")
    request.host.open(game).arrange([f"watch {request.member.addresses[0]}"], request.mark)
    return f"You are watching {game}, and will be sent the public view once a turn."


def _away(request: Request) -> str:
    return request.in_every_game("away", request.rest())


def _my(request: Request) -> str:
    text, name = request.rest(), request.member.name
    event = change(request.host, lambda club: members.prefer(club, name, Words(text)), request.mark)
    return f"Your {event.what} is {event.value}.\n{request.in_every_game(event.what, event.value)}"


REQUESTS: dict[str, Callable[[Request], str]] = {
    "games": _games,
    "standings": _standings,
    "ladder": _standings,
    "members": _members,
    "scenarios": _scenarios,
    "challenge": _challenge,
    "rematch": _rematch,
    "accept": _answer(challenges.accept),
    "decline": _answer(challenges.decline),
    "watch": _watch,
    "away": _away,
    "my": _my,
}
QUESTIONS = ("games", "standings", "ladder", "members", "scenarios")  # They change nothing.


def are_for_the_club(lines: Sequence[str]) -> bool:
    """Whether a block holds a member's lines and nothing else."""
    split = [words for line in lines if (words := line.partition("#")[0].casefold().split())]
    return bool(split) and all(map(_is_for_the_club, split))


def _is_for_the_club(words: Sequence[str]) -> bool:
    """A game may have an order of its own that begins with one of these words."""
    if words[0] in ("accept", "decline"):
        return len(words) == 2 and words[1].isdecimal()
    if words[0] == "my":
        return words[1:2] in (["timezone"], ["paper"])
    return words[0] in REQUESTS
