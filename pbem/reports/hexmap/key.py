"""Below the map: every counter by side and hex, then what the symbols mean."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from pbem.core.hexes import label
from pbem.core.views import Counter, HexBoard, Point
from pbem.reports import drawing, symbols
from pbem.reports.drawing import BOLD, GREY, INK, REGULAR, Colour, path
from pbem.reports.hexmap import ground
from pbem.reports.hexmap.frame import Frame
from pbem.reports.hexmap.pieces import KINDS, Stack, stacks
from pbem.reports.symbols import NEUTRAL

LEADING = 1.35
INDENT = 4.7  # in type sizes: room for a stack's symbol and hex
SPACE = 0.5


class Word(NamedTuple):
    """Anything that takes up room in a line."""

    wide: float
    draw: Callable[[Canvas, Point], None]


Line = list[tuple[float, Word]]  # each word with its distance from the left margin


class Key:
    """Laid out when made, so that the page can be cut to fit."""

    def __init__(self, board: HexBoard, frame: Frame, wide: float, size: float) -> None:
        self._size, self._wide = size, wide
        count = max(1, round(wide / (25 * size)))
        self._column = (wide + size) / count
        self._names = {place.hex: place.name for place in board.places}
        self._columns = _balance(list(self._entries(board)), count)
        self._small = 0.78 * size
        self._legend = _wrap(list(self._meanings(board, frame)), wide, 0, 1.1 * self._small)
        self._rows = max(map(len, self._columns))
        self.height = (self._rows + len(self._legend) + 1) * LEADING * size

    def draw(self, canvas: Canvas, left: float, top: float) -> None:
        step = LEADING * self._size

        def lines(lines: list[Line], x: float, y: float) -> None:
            for i, line in enumerate(lines):
                for offset, word in line:
                    word.draw(canvas, (x + offset, y - (i + 0.5) * step))

        for i, column in enumerate(self._columns):
            lines(column, left + i * self._column, top - 0.4 * step)
        rule = top - (self._rows + 0.7) * step
        drawing.stroke(canvas, path([(left, rule), (left + self._wide, rule)]), ground.GRID, 0.6)
        lines(self._legend, left, rule - 0.3 * step)

    def _entries(self, board: HexBoard) -> Iterator[list[Line]]:
        """The lines of each stack; a side's first stack brings the heading."""
        size = self._size
        for side, group in groupby(stacks(board), lambda stack: stack.side):
            for i, stack in enumerate(group):
                title = _text(board.sides.get(side or "", "Other"), BOLD, size, stack.livery.colour)
                words = list(self._contents(stack))
                lines = _wrap(words, self._column - size, INDENT * size, SPACE * size)
                hex = _text(label(stack.hex), BOLD, 0.92 * size, stack.livery.colour)
                lines[0][:0] = [(0, self._symbol(stack)), (1.55 * size, hex)]
                yield lines if i else [[(0, title)], *lines]

    def _symbol(self, stack: Stack) -> Word:
        size = self._size
        if not stack.counters:
            return _icon(partial(symbols.marker, size=0.45 * size, livery=stack.livery), 1.1 * size)
        kind = stack.counters[0].kind
        return _icon(partial(symbols.unit, size=0.45 * size, livery=stack.livery, kind=kind), size)

    def _contents(self, stack: Stack) -> Iterator[Word]:
        size = self._size
        for kind in KINDS:
            counters = [counter for counter in stack.counters if counter.kind == kind]
            for type in dict.fromkeys(counter.type for counter in counters):
                same = [counter for counter in counters if counter.type == type]
                first, *rest = map(self._name, same)
                yield _join([_text(type, BOLD, 0.66 * size, GREY), first], 0.2 * size)
                yield from rest
        for marker in stack.markers:
            yield _text(f"[{marker}]", REGULAR, 0.85 * size, stack.livery.colour)
        if name := self._names.get(stack.hex):
            yield _text(f"at {name}", REGULAR, 0.8 * size, GREY)

    def _name(self, counter: Counter) -> Word:
        size = self._size
        name = _text(counter.name, REGULAR, size, INK)
        parts = [_highlighted(name, size) if counter.detected else name]
        if counter.damaged:
            parts.append(_icon(partial(symbols.damage, size=0.42 * size), size))
        return _join(parts, 0.05 * size)

    def _meanings(self, board: HexBoard, frame: Frame) -> Iterator[Word]:
        """Only for what this picture can show."""
        size = self._small

        def meaning(words: str, draw: Callable[[Canvas, Point], None], wide: float = 1.2) -> Word:
            return _join([_icon(draw, wide * size), _text(words, REGULAR, size, GREY)], 0.35 * size)

        def across(at: Point, half: float) -> list[Point]:
            return [(at[0] - half * size, at[1]), (at[0] + half * size, at[1])]

        def rule(canvas: Canvas, at: Point, colour: Colour, dash: tuple[float, ...]) -> None:
            drawing.stroke(canvas, path(across(at, 0.7)), colour, size / (6 if dash else 4), dash)

        def arrow(canvas: Canvas, at: Point, kind: str) -> None:
            symbols.trail(canvas, across(at, 1.5), size / 6, NEUTRAL, kind)

        def swatch(canvas: Canvas, at: Point, word: str) -> None:
            tint, sign = ground.water(word)
            drawing.shape(canvas, drawing.ring(at, [0.8 * size] * 6), tint, ground.GRID, 0.4)
            drawing.text(canvas, at, sign, REGULAR, 0.7 * size, ground.NUMBERS, 0.5)

        def cloud(canvas: Canvas, at: Point, sky: str) -> None:
            canvas.saveState()
            canvas.setFillAlpha(ground.SKIES[sky])
            drawing.fill(canvas, path(drawing.ring(at, [0.8 * size] * 6)), ground.CLOUD)
            canvas.restoreState()

        for kind, words in zip(KINDS, ("ships", "submarines", "aircraft"), strict=True):
            if any(counter.kind == kind for counter in board.counters):
                livery = symbols.LIVERIES[0]
                yield meaning(words, partial(symbols.unit, size=size / 2, livery=livery, kind=kind))
        if any(counter.detected for counter in board.counters):
            ring = _icon(partial(symbols.detection, size=0.55 * size), 1.2 * size)
            yield _join(
                [ring, _highlighted(_text("detected", REGULAR, size, GREY), size)], size / 2
            )
        if any(counter.damaged for counter in board.counters):
            yield meaning("damaged", partial(symbols.damage, size=0.55 * size))
        for kind in sorted({trail.kind for trail in board.trails}, reverse=True):
            yield meaning(
                kind if kind == "attack" else f"{kind} move", partial(arrow, kind=kind), 3.4
            )
        base = partial(symbols.base, size=0.55 * size, livery=NEUTRAL)
        if any(place.kind for place in board.places):
            yield meaning("port", base)
            yield meaning("airfield", partial(base, kind="airfield"))
            yield meaning("coastal defense", partial(base, kind="defense"))
        else:
            yield meaning("base", base)
        if any(place.objective for place in board.places):
            yield meaning("objective", partial(symbols.objective, size=0.6 * size))
        yield meaning("closed to ships", partial(rule, colour=ground.CLOSED, dash=()), 1.7)
        yield meaning("zone border", partial(rule, colour=ground.ZONE, dash=ground.ZONE_DASH), 1.7)
        waters = {word for hex, word in board.terrain.items() if frame.shows(hex)}
        for word in sorted(waters.difference(ground.PLAIN)):
            yield meaning(word, partial(swatch, word=word), 1.5)
        for sky in sorted(set(board.weather.values())):
            zones = " ".join(zone for zone in board.weather if board.weather[zone] == sky)
            yield meaning(f"{sky} in {zones}", partial(cloud, sky=sky), 1.5)
        yield _text("Coasts: Natural Earth", REGULAR, size, ground.FAINT)


def _text(words: str, font: str, size: float, colour: Colour) -> Word:
    draw = partial(drawing.text, words=words, font=font, size=size, colour=colour)
    return Word(drawing.width(words, font, size), draw)


def _highlighted(word: Word, size: float) -> Word:
    def draw(canvas: Canvas, at: Point) -> None:
        symbols.highlight(canvas, at, word.wide, size)
        word.draw(canvas, at)

    return Word(word.wide, draw)


def _icon(draw: Callable[[Canvas, Point], None], wide: float) -> Word:
    return Word(wide, lambda canvas, at: draw(canvas, (at[0] + wide / 2, at[1])))


def _join(words: list[Word], space: float) -> Word:
    """Words that must stay on one line."""
    (line,) = _wrap(words, math.inf, 0, space)

    def draw(canvas: Canvas, at: Point) -> None:
        for offset, word in line:
            word.draw(canvas, (at[0] + offset, at[1]))

    return Word(line[-1][0] + words[-1].wide, draw)


def _wrap(words: list[Word], wide: float, indent: float, space: float) -> list[Line]:
    lines: list[Line] = [[]]
    x = indent
    for word in words:
        if lines[-1] and x + word.wide > wide:
            lines.append([])
            x = indent
        lines[-1].append((x, word))
        x += word.wide + space
    return lines


def _balance(entries: list[list[Line]], count: int) -> list[list[Line]]:
    """Whole entries, in order, in the shortest columns that hold them."""
    height = math.ceil(sum(map(len, entries)) / count)
    while True:
        columns: list[list[Line]] = [[]]
        for entry in entries:
            if columns[-1] and len(columns[-1]) + len(entry) > height:
                columns.append([])
            columns[-1] += entry
        if len(columns) <= count:
            return columns
        height += 1
