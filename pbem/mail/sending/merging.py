"""Against the built-in player, a move and its answer go out as one report."""

from contextlib import suppress

from msgspec.structs import replace

from pbem.core.errors import Refused
from pbem.core.log.letter import Letter
from pbem.mail.reply_keys import keys_of
from pbem.referee.answers import DOUBT, without_past_doubts
from pbem.referee.host import Host


def merge_reports(host: Host) -> None:
    """Fold each waiting report into the next for its seat, if no person plays the other side."""
    latest: dict[tuple[str, str], tuple[int, Letter]] = {}
    for number, letter in host.store.letters():
        seat = letter.game, letter.side
        earlier = latest.pop(seat, None)
        if not _is_untried_report(letter):
            continue
        if earlier and _plays_alone(host, letter):
            letter = _merged(_brought_up_to_date(host, earlier[1]), letter)
            host.store.postpone(number, letter)
            host.store.sent(earlier[0])
        latest[seat] = number, letter


def _is_untried_report(letter: Letter) -> bool:
    return bool(letter.report) and not (letter.topic or letter.to or letter.not_before)


def _plays_alone(host: Host, letter: Letter) -> bool:
    keys = keys_of(host, letter.game)
    return bool(keys and letter.side in keys.seats and keys.unopposed(letter.side))


def _brought_up_to_date(host: Host, letter: Letter) -> Letter:
    """A game that cannot be opened still has its reports sent."""
    with suppress(Refused):
        if DOUBT.search(letter.text):
            text = without_past_doubts(letter.text, host.open(letter.game), letter.side)
            return replace(letter, text=text)
    return letter


def _merged(earlier: Letter, later: Letter) -> Letter:
    """What was said of the orders was said before the built-in player had answered them."""
    said = earlier.text
    if said and not earlier.first:
        said = f"As things stood when your message arrived:\n{said}"
    return replace(
        later,
        first=earlier.first or earlier.report,
        text="\n\n".join(filter(None, (said, later.text))),
        files=tuple(dict.fromkeys(earlier.files + later.files)),
        answers=later.answers or earlier.answers,
    )
