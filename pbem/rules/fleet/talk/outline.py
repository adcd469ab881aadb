"""The headings that an order set implies: each activation goes into the segment of its kind."""

from collections.abc import Callable, Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from pbem.core.lines import Line

DEEDS_END = ("segment", "activate", "group", "disband", "done", "pass", "stop")


class _Segment(Struct):
    kind: str  # empty if it cannot be known before play
    heading: Line | None
    blocks: list[list[Line]] = []  # each a force's line, and its deeds

    def lines(self) -> Iterator[Line]:
        lines = [line for block in self.blocks for line in block]
        heading = self.heading
        if heading is None and self.kind:
            heading = replace(lines[0], verb="segment", text=f"segment {self.kind}", implied=True)
        if heading and heading.implied:  # It is needed if any of its lines is.
            shared = (g for g in heading.guards if all(g in line.guards for line in lines))
            heading = replace(heading, guards=tuple(shared), allowed=False)
        yield from [heading, *lines] if heading else lines


class Outline(Struct):
    kind_of: Callable[[Line], str]  # of a heading's units; empty if that cannot be known
    same_force: Callable[[list[Line], Line], bool]  # the line names the force of this block again
    leaves: Callable[[Line, Line], bool]  # the second heading is for some ships of the first
    last: str = ""  # the kind that is to follow the others in the first turn
    segments: list[_Segment] = []
    current: _Segment | None = None
    block: list[Line] | None = None

    def arranged(self, lines: list[Line]) -> Iterator[Line]:
        """`lines` are those carried out in order. None moves past `stop`, `done` or `pass`."""
        for _, turn in groupby(lines, lambda line: line.turn):
            last = []
            for line in turn:
                if line.verb == "pass" and line.implied:
                    last.append(line)
                elif line.verb in ("stop", "done", "pass"):
                    yield from (*self._flush(line.verb == "stop"), line)
                else:
                    self._add(line)
            yield from (*self._flush(False), *last[:1])
            self.last = ""

    def _flush(self, goes_on: bool) -> list[Line]:
        self.segments.sort(key=lambda segment: bool(self.last) and segment.kind == self.last)
        lines = [line for segment in self.segments for line in segment.lines()]
        kind = self.segments[-1].kind if self.segments else ""
        self.segments, self.current, self.block = [], None, None
        if goes_on and kind:
            self.current = _Open(kind, None)
            self.segments.append(self.current)
        return lines

    def _add(self, line: Line) -> None:
        if line.verb == "segment":
            kind, self.block = self.kind_of(line), None
            known = self._segment(kind, line) if line.implied else None
            self.current = known or _Segment(kind, line)
            self.segments += [] if known else [self.current]
        elif line.verb in DEEDS_END:
            self._activate(line)
        else:
            if self.block is None:  # It is for the force that is active now.
                self.block = []
                self._here().blocks.append(self.block)
            self.block.append(line)

    def _here(self) -> _Segment:
        if self.current is None:
            self.current = _Segment("", None)
            self.segments.append(self.current)
        return self.current

    def _segment(self, kind: str, line: Line) -> _Segment | None:
        """The latest of that kind that is sure to be open whenever the line is carried out."""
        for segment in reversed(self.segments):
            guards = (
                segment.heading.guards if segment.heading and not segment.heading.implied else ()
            )
            if segment.kind == kind and set(guards) <= set(line.guards):
                return segment
        return None

    def _activate(self, line: Line) -> None:
        kind, current = self.kind_of(line), self.current
        named = current and current.heading and not current.heading.implied
        # Straight under a heading of another kind, it is a slip for the rules to refuse.
        slip = named and current and not current.blocks and not line.implied
        if (
            kind
            and not slip
            and not (current and (current.kind == kind or (named and not current.kind)))
        ):
            self.current = self._segment(kind, line)
            if self.current is None:
                self.current = _Segment(kind, None)
                self.segments.append(self.current)
        blocks = self._here().blocks
        for block in reversed(blocks) if line.implied else ():
            if set(block[0].guards) <= set(line.guards) and self.same_force(block, line):
                block[0] = replace(block[0], text=max(block[0].text, line.text, key=len))
                self.block = block
                return
        # Ships with an order of their own leave before the rest of their group acts.
        groups = (n for n, block in enumerate(blocks) if self.leaves(block[0], line))
        self.block = [line]
        blocks.insert(next(groups, len(blocks)), self.block)


class _Open(_Segment):
    """A segment that goes on below a `stop`, and so needs no heading."""

    def lines(self) -> Iterator[Line]:
        return (line for block in self.blocks for line in block)
