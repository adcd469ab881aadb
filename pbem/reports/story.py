"""Events told as a story, in which each combat is headed by its outcome."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from pbem.core.events import Event
from pbem.reports.narration import Entry, Narrator

STAND_IN = "†"
LONGEST = 24_000  # characters that a story may take up in a mail's HTML
MARKUP = 30  # around each of its lines


class Passage(NamedTuple):
    style: str  # that of an entry, or "combat"
    text: str
    details: tuple[str, ...] = ()  # of a combat: its forces, values and rolls


class _Combat(Struct):
    title: str
    opener: str  # the kind of event that began it
    entries: list[Entry] = []
    outcomes: list[str] = []
    length: int = 0  # how many of the entries lie before its last roll or outcome

    @property
    def rolled(self) -> bool:
        return any(entry.style == "roll" for entry in self.entries)

    def add(self, entry: Entry | None, outcome: str) -> None:
        if outcome:
            self.outcomes.append(outcome)
        elif entry and entry.text.removesuffix(".") != self.title:
            self.entries.append(entry)
        if outcome or (entry and entry.style == "roll"):
            self.length = len(self.entries)

    def passages(self, finished: bool) -> list[Passage]:
        """An unfinished combat waits for a player's choice, so it may yet have an effect."""
        length = self.length or len(self.entries)
        details: list[str] = []  # each roll, and between them the rest run together
        for rolls, run in groupby(self.entries[:length], lambda entry: entry.style == "roll"):
            texts = [entry.text for entry in run]
            details += texts if rolls else [" ".join(texts)]
        mark = STAND_IN if any(STAND_IN in text for text in details) else ""
        outcome = "\n".join(self.outcomes) or ("no effect." if finished else "no effect so far.")
        plain = tuple(text.replace(STAND_IN, "") for text in details)
        combat = Passage("combat", f"{self.title}: {outcome}{mark}", plain)
        return [combat, *map(_passage, self.entries[length:])]


def story(
    narrator: Narrator, events: Iterable[tuple[int, Event]], entries: Sequence[Entry], settled: bool
) -> list[Passage]:
    """`entries` are the words of these events. `settled` says that no combat is left open."""
    told, passages = {entry.number: entry for entry in entries}, list[Passage]()
    combat: _Combat | None = None
    for number, event in events:
        entry, title = told.get(number), narrator.aside(event, "opens_")
        heads = entry is not None and entry.style in ("phase", "heading")
        if combat and (combat.rolled if title else heads or narrator.has(event, "closes_")):
            passages += combat.passages(finished=True)
            combat = None
        if title and not combat:
            combat = _Combat(title, type(event).__name__)
        if combat and not narrator.has(event, "apart_"):
            alert = entry.text if entry and entry.style == "alert" else ""
            beside = narrator.has(event, f"beside_{combat.opener}_")
            combat.add(entry, "" if beside else narrator.aside(event, "outcome_") or alert)
        elif entry:
            passages.append(_passage(entry))
    if combat:
        passages += combat.passages(finished=settled)
    return _run_together(passages)


def _run_together(passages: list[Passage]) -> list[Passage]:
    """What a force does without a die follows on from its heading."""
    joined: list[Passage] = []
    for each in passages:
        if joined and each.style == "plain" and joined[-1].style == "heading":
            text = joined[-1].text
            stop = "" if text.endswith((".", STAND_IN)) else "."
            joined[-1] = joined[-1]._replace(text=f"{text}{stop} {each.text}")
        else:
            joined.append(each)
    return joined


def abridged(passages: list[Passage]) -> list[Passage]:
    """Short enough for a mail program to show: without the rolls, or else with only the results."""
    if _size(passages) > LONGEST:
        passages = [each._replace(details=()) for each in passages if each.style != "roll"]
    if _size(passages) > LONGEST:
        passages = [each for each in passages if each.style in ("phase", "combat", "alert")]
    while _size(passages) > LONGEST:
        passages = passages[len(passages) // 4 + 1 :]
    return passages


def _size(passages: Iterable[Passage]) -> int:
    return sum(len(text) + MARKUP for each in passages for text in (each.text, *each.details))


def _passage(entry: Entry) -> Passage:
    """With one mark at its end, however many of its numbers are stand-ins."""
    text = entry.text
    return Passage(entry.style, text.replace(STAND_IN, "") + STAND_IN if STAND_IN in text else text)
