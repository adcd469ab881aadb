"""What a side can do now, from the offers: tables of its options, and a block of orders to edit.

Working out an attack's odds takes time, so only the forces nearest to the enemy are looked into.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Any

from msgspec import Struct

from pbem.core.errors import OrdersRefused
from pbem.core.log.match import Match
from pbem.core.offers import Choice, Offer
from pbem.core.play.choices import choices
from pbem.core.views import Listing, Odds, Position, percent

MOST_FORCES = 16  # that are looked into
MOST_ATTACKS = 14  # after so many, no further force is
MOST_ROWS = 12  # in one table
MOST_ALTERNATIVES = 5  # in a block, for one choice
MOST_IDLE = 4  # forces with no attack, in a block
WORTH_TRYING = 0.25  # the chance of a hit at which a block has the attack
LONGEST_LINE = 60  # with its comment; mail programs break longer ones
MOST_TRIES = 3
FAR = 99


class Force(Struct):
    segment: Offer | None  # None within a segment that has begun
    offer: Offer
    attacks: Sequence[Offer] | None = None  # None if it was not looked into

    @property
    def advisable(self) -> Offer | None:
        sound = (each for each in self.attacks or () if not each.rash)
        return next((each for each in sound if _hits(each) >= WORTH_TRYING), None)


class Options(Struct, dict=True):
    match: Match[Any]
    side: str
    position: Position

    @cached_property
    def block(self) -> list[str]:
        """Orders that can be sent as they stand, with others beside them as comments."""
        question, lines = self.match.questions.get(self.side), []
        if question is None:
            lines = ["pass"]
        elif self.match.game.scripted or not self._open:
            lines = question.template()
        elif self._open.offers[0].kind in ("segment", "force"):
            lines = self._activations()
        else:
            lines = self._accepted(self._answers(self._open))
        if question and self.match.game.language.answering(question).reaction:
            return lines
        ahead = [line for each in self._coming for line in _ahead(self._answers(each))]
        ahead = [line for line in ahead if line.split("#")[1].strip() not in lines]
        return (
            [*lines, "# Coming up. To order these now, remove the #:", *ahead] if ahead else lines
        )

    @cached_property
    def tables(self) -> list[Listing]:
        if not self._open:
            return []
        tables = []
        for segment in self._segments:
            forces = [force for force in self._forces if force.segment is segment]
            title = f"What you can do: {segment.text}" if segment else "What you can do"
            if forces:
                tables.append(_table_of(title, forces))
            elif rows := _rows(self._within(segment)):
                tables.append(Listing(title, rows))
        return tables

    @cached_property
    def _choices(self) -> list[Choice]:
        return self._after("")

    @cached_property
    def _open(self) -> Choice | None:
        return next((each for each in self._choices if each.now and each.offers), None)

    @property
    def _coming(self) -> list[Choice]:
        """Those that can be answered ahead with a line or two."""
        later = (each for each in self._choices if not each.now and each.offers)
        return [each for each in later if all(offer.kind == "answer" for offer in each.offers)]

    @cached_property
    def _segments(self) -> list[Offer | None]:
        offers = self._open.offers if self._open else ()
        return [offer for offer in offers if offer.kind == "segment"] or [None]

    def _after(self, given: str) -> list[Choice]:
        """Nothing, if the side's pending or standing orders clash with these lines."""
        try:
            return choices(self.match, self.side, given, moves=False, depth=0, few=True)
        except OrdersRefused:
            return []

    def _within(self, segment: Offer | None) -> Sequence[Offer]:
        if segment is None:
            return self._open.offers if self._open else ()
        if segment.text not in self._inside:
            found = self._after(segment.text)
            self._inside[segment.text] = found[0].offers if found else ()
        return [offer for offer in self._inside[segment.text] if offer.kind != "segment"]

    @cached_property
    def _inside(self) -> dict[str, Sequence[Offer]]:
        return {}

    @cached_property
    def _forces(self) -> list[Force]:
        """Each unit in one force. The segments take turns to have a force looked into."""
        ranges = {unit.name: unit.enemy_range for unit in self.position.units}

        def gap(force: Force) -> int:
            known = (ranges.get(name) for name in force.offer.units)
            return min((each for each in known if each is not None), default=FAR)

        segments = [
            sorted((Force(segment, o) for o in _apart(self._within(segment), "force")), key=gap)
            for segment in self._segments
        ]
        forces = [force for turn in zip_longest(*segments) for force in turn if force]
        found = 0
        for force in forces[:MOST_FORCES]:
            if found < MOST_ATTACKS:
                given = "\n".join(each.text for each in (force.segment, force.offer) if each)
                offers = (offer for each in self._after(given)[:1] for offer in each.offers)
                force.attacks = [offer for offer in offers if offer.kind == "attack"]
                found += len(force.attacks)
        return forces

    def _activations(self) -> list[str]:
        """The segment whose attacks promise most, with those attacks."""

        def promise(segment: Offer | None) -> tuple[float, bool]:
            own = [force.advisable for force in self._forces if force.segment is segment]
            return sum(_hits(each) for each in own if each), bool(own)

        segment = max(self._segments, key=promise)
        usable = [each for each in self._segments if each is not segment and promise(each)[1]]
        others = [each.text for each in usable if each]
        parts = (
            [[_remarked(segment.text, f"or {', '.join(others)}" if others else "")]]
            if segment
            else []
        )
        idle = []
        own = (force for force in self._forces if force.segment is segment)
        for force in sorted(own, key=lambda force: self._within(segment).index(force.offer)):
            if best := force.advisable:
                parts.append([force.offer.text, *(f"  {line}" for line in best.lines)])
            else:
                idle += [f"# {force.offer.text}", _remarked("#   move to HEX", force.offer.remark)]
        return [*self._accepted(parts), *idle[: 2 * MOST_IDLE], *([] if segment else ["done"])]

    def _answers(self, choice: Choice) -> list[list[str]]:
        """The default; or, where the player is always asked, the suggestions that go together."""
        chosen = [offer for offer in choice.offers if offer.default]
        question = self.match.game.language.choices.get(choice.kind)
        if (
            choice.several
            and question
            and not question.automatic
            and sum(len(o.lines) for o in chosen) < 2
        ):
            chosen = list(_apart(choice.offers, "answer")) or chosen
        chosen = chosen or list(choice.offers[:1])
        others = [o for o in _affordable(choice.offers) if o not in chosen][:MOST_ALTERNATIVES]
        return [_lines(offer) for offer in chosen] + [_commented(_lines(offer)) for offer in others]

    def _accepted(self, parts: list[list[str]]) -> list[str]:
        """Each is legal by itself. One that clashes with those above it becomes a comment."""
        for _ in range(MOST_TRIES if len(parts) > 1 else 0):
            owners = [n for n, part in enumerate(parts) for _ in part]
            try:
                text = "\n".join(line for part in parts for line in part)
                choices(self.match, self.side, text, moves=False, odds=False, depth=0, few=True)
                break
            except OrdersRefused as refusal:
                for n in {owners[error.line - 1] for error in refusal.errors if error.line}:
                    parts[n] = _commented(parts[n])
        return [line for part in parts for line in part]


def _apart(offers: Sequence[Offer], kind: str) -> Iterator[Offer]:
    """The first offers of that kind that have no unit in common."""
    used: set[str] = set()
    for offer in offers:
        if offer.kind == kind and offer.units and used.isdisjoint(offer.units):
            used.update(offer.units)
            yield offer


def _affordable(offers: Sequence[Offer]) -> Iterator[Offer]:
    """The first offers that the side's markers would pay for together."""
    spent = Counter[str]()
    for offer in offers:
        if all(spent[use.what] + use.amount <= use.stock for use in offer.uses if use.shown):
            spent.update({use.what: use.amount for use in offer.uses})
            yield offer


def _ahead(parts: list[list[str]]) -> list[str]:
    """Without `VERB none`, which would only say what happens anyway."""
    wanted = [part for part in parts if not part[0].endswith(" none")]
    chosen = [part for part in wanted if not part[0].startswith("#")]
    return [line for part in chosen or wanted for line in _commented(part)]


def _commented(lines: list[str]) -> list[str]:
    return [line if line.startswith("#") else f"# {line}" for line in lines]


def _lines(offer: Offer) -> list[str]:
    *first, last = offer.lines
    return [*first, last if first else _remarked(last, offer.remark)]


def _remarked(line: str, remark: str) -> str:
    return f"{line}  # {remark}" if remark and len(line + remark) + 4 <= LONGEST_LINE else line


def _hits(attack: Offer) -> float:
    """How many of its targets it can be expected to harm."""
    return sum(ways / of for odds in attack.odds for _, ways, of in odds.chances)


def _table_of(title: str, forces: Sequence[Force]) -> Listing:
    rows, idle, rest = [], [], []
    for force in forces:
        name = force.offer.text.removeprefix("activate ")
        if force.attacks is None:
            rest.append(name)
        elif not force.attacks:
            idle.append(name)
        attacks = force.attacks or ()
        rows += [(name, _described(each)) for each in [*filter(_hits, attacks)] or attacks[:1]]
    rows += [("No target", "; ".join(idle))] if idle else []
    rows += [("Also ready", "; ".join(rest))] if rest else []
    return Listing(title, tuple(rows))


def _described(attack: Offer) -> str:
    return f"`{'; '.join(attack.lines)}`, {_about(attack)}"


def _rows(offers: Sequence[Offer]) -> tuple[tuple[str, str], ...]:
    """Only offers that say more than the block does."""
    telling = [offer for offer in offers if offer.odds or offer.warnings]
    if len(offers) <= MOST_ROWS and any(o.remark not in _lines(o)[-1] for o in offers):
        telling = [offer for offer in offers if _about(offer)]
    telling = [offer for offer in telling if len(offer.lines) < 3]
    return tuple((f"`{'; '.join(o.lines)}`", _about(o)) for o in telling[:MOST_ROWS])


def _about(offer: Offer) -> str:
    said = "; ".join(filter(None, (offer.remark, *map(_chances, offer.odds))))
    more = f", and {len(offer.warnings) - 1} more" if offer.warnings[1:] else ""
    return f"{said}; but {offer.warnings[0]}{more}".removeprefix("; ") if offer.warnings else said


def _chances(odds: Odds) -> str:
    likely = [f"{percent(ways, of)} {what}" for what, ways, of in odds.chances if ways]
    return f"{odds.subject.partition(' with ')[0]}: {', '.join(likely) or 'cannot be harmed'}"
