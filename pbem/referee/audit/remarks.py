"""What is lawful in a log, but rests on the host's word and is worth a look."""

from collections.abc import Iterator, Sequence

from pbem.core import events as e
from pbem.core.log.letter import HOST


def remarks(events: Sequence[e.Event], created: e.GameCreated) -> Iterator[tuple[int, str]]:
    for number, event in enumerate(events, 1):
        match event:
            case e.Ruled(by, ruling):
                # Up to 0.2.0 the built-in player was said to agree, right after the proposal.
                alone = len(by) == 1 or isinstance(events[number - 2], e.Proposed)
                who = f"{by[0]} alone" if by and alone else " and ".join(by) or "the referee"
                if len(by) > 1 and created.one_address:
                    who += ", who are one person"
                yield number, f"a ruling by {who}: {ruling.what} {ruling.text}"
            case e.Requested(by, lines, True) if by != HOST:
                yield number, f"the host entered `{'; '.join(lines)}` in the name of {by}"
            case e.Arranged("replace", by, _, side, _, value):
                yield number, f"{by} gave the seat of {side} to a {value or 'new'} player"
            case e.Arranged("address", by, _, side) if by == HOST:
                yield number, f"the host changed the address or reply key of {side}"
            case e.Arranged("stand-in", _, _, side):
                yield number, f"the built-in player answered for {side}, who was late"
            case e.SealMissing(side):
                yield number, f"{side} held a report of another history"
            case e.DiceCommitted(_, _, reason) if number > 2 and reason != "exhausted":
                yield number, f"a new dice chain ({reason}): a possible reroll"
            case e.RulesChanged(rules):
                yield number, f"the host upgraded pbem, and the rules now have version {rules}"
