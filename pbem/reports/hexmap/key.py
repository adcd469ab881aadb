"""Below a map: the counters by side and hex, and what the symbols mean."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from pbem.core.hexes import Hex, label
from pbem.core.views import Counter, HexBoard, Point, Reach
from pbem.reports import drawing, symbols
from pbem.reports.drawing import BOLD, GREY, INK, REGULAR, Colour, path
from pbem.reports.hexmap import ground
from pbem.reports.hexmap.coast import Coast
from pbem.reports.hexmap.frame import Frame
from pbem.reports.hexmap.stacks import KINDS, Stack, livery
from pbem.reports.symbols import NEUTRAL

LEADING = 1.27
INDENT = 3.9  # in type sizes: room for a stack's symbol and hex
SPACE = 0.45
COLUMN = 30  # the least width of one, in type sizes


class Word(NamedTuple):
    """Anything that takes up room in a line."""

    wide: float
    draw: Callable[[Canvas, Point], None]


Line = list[tuple[float, Word]]  # each word with its distance from the left margin


class Key:
    """It is laid out before it is drawn, so that the page can be cut to fit."""

    def __init__(self, board: HexBoard, wide: float, size: float) -> None:
        self._board, self._size, self._wide = board, size, wide
        self._lines: list[Line] = []

    @property
    def height(self) -> float:
        return (len(self._lines) + 0.6) * LEADING * self._size

    def draw(self, canvas: Canvas, left: float, top: float) -> None:
        for n, line in enumerate(self._lines):
            for offset, word in line:
                word.draw(canvas, (left + offset, top - (n + 0.8) * LEADING * self._size))

    def contents(self, stacks: Sequence[Stack]) -> None:
        """Every counter of these stacks."""
        size, count = self._size, max(1, int(self._wide / (COLUMN * self._size)))
        column = (self._wide + size) / count
        entries = []
        for stack in stacks:
            lines = _wrap(list(self._contents(stack)), column - size, INDENT * size, SPACE * size)
            lines[0].insert(0, (0, self._hex(stack)))
            entries.append(lines)
        for row in zip_longest(*_balance(entries, count), fillvalue=[]):
            self._lines.append([(n * column + x, w) for n, line in enumerate(row) for x, w in line])

    def reaches(self, shown: Sequence[Reach]) -> None:
        words = []
        for reach in shown:
            colour, dash = livery(self._board, reach.side).colour, ground.REACH_DASHES[reach.kind]
            sample = _icon(partial(self._rule, colour=colour, dash=dash), 1.6 * self._size)
            said = _text(f"{reach.unit} {reach.kind} {reach.hexes}", REGULAR, self._size, colour)
            words.append(_join([sample, said], 0.2 * self._size))
        self._flow(words)

    def elsewhere(self, stacks: Sequence[Stack]) -> None:
        """The stacks that no close-up shows, each by its leading counter."""
        size, words = self._size, []
        for stack in stacks:
            parts = [self._hex(stack), *map(self._name, stack.counters[:1])]
            more = [f"+{len(stack.counters) - 1}"] if stack.counters[1:] else []
            parts += [_text(each, REGULAR, size, GREY) for each in (*more, *stack.markers)]
            words.append(_join(parts, 0.25 * size))
        self._flow([_text("Elsewhere", BOLD, size, INK), *words] if words else [])
        self._flow([_text("For a close-up of any place, send: show map HEX", REGULAR, size, GREY)])

    def meanings(self, coast: Coast, frames: Sequence[Frame]) -> None:
        rule = [(0.0, Word(self._wide, self._divider))]
        self._lines.append(rule)
        self._flow(list(self._meanings(coast, {hex for each in frames for hex in each.hexes})))

    def _flow(self, words: list[Word]) -> None:
        self._lines += _wrap(words, self._wide, 0, 0.8 * self._size) if words else []

    def _divider(self, canvas: Canvas, at: Point) -> None:
        drawing.stroke(canvas, path([at, (at[0] + self._wide, at[1])]), ground.GRID, 0.6)

    def _rule(self, canvas: Canvas, at: Point, colour: Colour, dash: tuple[float, ...]) -> None:
        ends = [(at[0] + way * 0.7 * self._size, at[1]) for way in (-1, 1)]
        drawing.stroke(canvas, path(ends), colour, self._size / 6, dash)

    def _hex(self, stack: Stack) -> Word:
        size, small = self._size, 0.42 * self._size
        symbol = partial(symbols.marker, size=small, livery=stack.livery)
        if stack.counters:
            kind = stack.counters[0].kind
            symbol = partial(symbols.unit, size=small, livery=stack.livery, kind=kind)
        number = _text(label(stack.hex), BOLD, size, stack.livery.colour)
        return _join([_icon(symbol, size), number], 0.15 * size)

    def _contents(self, stack: Stack) -> Iterator[Word]:
        """Counters that share a duty stand in one pair of brackets."""
        size, colour = self._size, stack.livery.colour
        for duty in dict.fromkeys(counter.duty for counter in stack.counters):
            names = [self._name(counter) for counter in stack.counters if counter.duty == duty]
            if duty:
                names[0] = _join([_text(f"[{duty}:", BOLD, size, colour), names[0]], SPACE * size)
                names[-1] = _join([names[-1], _text("]", BOLD, size, colour)], 0.1 * size)
            yield from names
        for marker in stack.markers:
            yield _text(marker, BOLD, size, colour)
        for place in self._board.places:
            if place.hex == stack.hex:
                yield _text(f"({place.name})", REGULAR, size, GREY)

    def _name(self, counter: Counter) -> Word:
        size = self._size
        name = _text(counter.name, REGULAR, size, INK)
        if counter.detected:
            name = _highlighted(name, size)
        if counter.damaged:
            return _join([name, _icon(partial(symbols.damage, size=0.42 * size), size)], 0)
        return name

    def _meanings(self, coast: Coast, shown: set[Hex]) -> Iterator[Word]:
        """Only for what these hexes show."""
        board, size = self._board, self._size
        places = [place for place in board.places if place.hex in shown]

        def meaning(words: str, draw: Callable[[Canvas, Point], None], wide: float = 1.2) -> Word:
            return _join([_icon(draw, wide * size), _text(words, REGULAR, size, GREY)], 0.35 * size)

        def arrow(canvas: Canvas, at: Point, kind: str) -> None:
            ends = [(at[0] + way * size, at[1]) for way in (-1, 1)]
            symbols.trail(canvas, ends, size / 8, NEUTRAL, kind)

        def swatch(canvas: Canvas, at: Point, tint: Colour, sign: str = "") -> None:
            drawing.shape(canvas, drawing.ring(at, [0.62 * size] * 6), tint, ground.GRID, 0.4)
            drawing.text(canvas, at, sign, REGULAR, size, INK, 0.5)

        def cloud(canvas: Canvas, at: Point, sky: str) -> None:
            canvas.saveState()
            canvas.setFillAlpha(ground.SKIES[sky])
            drawing.fill(canvas, path(drawing.ring(at, [0.62 * size] * 6)), ground.CLOUD)
            canvas.restoreState()

        for kind, words in zip(KINDS, ("ships", "submarines", "aircraft"), strict=True):
            if any(counter.kind == kind for counter in board.counters):
                livery = symbols.LIVERIES[0]
                yield meaning(words, partial(symbols.unit, size=size / 2, livery=livery, kind=kind))
        if any(counter.detected for counter in board.counters):
            yield _highlighted(_text("detected", REGULAR, size, GREY), size)
        if any(counter.damaged for counter in board.counters):
            yield meaning("damaged", partial(symbols.damage, size=0.55 * size))
        for kind in sorted({trail.kind for trail in board.trails}, reverse=True):
            words = kind if kind == "attack" else f"{kind} move"
            yield meaning(words, partial(arrow, kind=kind), 2.4)
        base = partial(symbols.base, size=0.5 * size, livery=NEUTRAL)
        if any(place.kind for place in places):
            yield meaning("port", base)
            yield meaning("airfield", partial(base, kind="airfield"))
            yield meaning("coastal defense", partial(base, kind="defense"))
        elif places:
            yield meaning("base", base)
        if any(place.objective for place in places):
            yield meaning("objective", partial(self._rule, colour=drawing.AMBER, dash=()), 1.6)
        if any(hex in shown for hex, _ in board.closed):
            yield meaning(
                "closed to ships", partial(self._rule, colour=ground.CLOSED, dash=()), 1.6
            )
        border = partial(self._rule, colour=ground.ZONE, dash=ground.ZONE_DASH)
        yield meaning("zone border", border, 1.6)
        if "coast" in coast.repainted.values():
            yield meaning("coast", partial(swatch, tint=ground.REPAINTED["coast"]))
        for word in sorted({board.terrain[hex] for hex in shown}.difference(ground.PLAIN)):
            tint, sign = ground.water(word)
            yield meaning(word, partial(swatch, tint=tint, sign=sign))
        for sky in sorted(set(board.weather.values())):
            zones = " ".join(zone for zone in board.weather if board.weather[zone] == sky)
            yield meaning(f"{sky} in {zones}", partial(cloud, sky=sky))
        if coast.land:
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
