"""What stands on the map: bases, trails, one symbol for each stack, and their labels."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from pbem.core.hexes import Hex, centre, label
from pbem.core.views import Counter, HexBoard, Point
from pbem.reports import drawing, symbols
from pbem.reports.drawing import BOLD, INK, REGULAR, WHITE, path
from pbem.reports.hexmap.frame import Frame
from pbem.reports.hexmap.ground import ZONE, coast
from pbem.reports.symbols import Livery

KINDS = ("surface", "submarine", "air")
FLAGSHIPS = ("CV", "BB", "CG")  # a stack is named for the first of these types that it holds
WAYS = ((0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))  # to try for a label

Box = tuple[float, float, float, float]  # left, bottom, right, top
Lines = list[tuple[str, str, float]]  # words, font and relative size


class Stack(NamedTuple):
    """All that one side, or no side, has in a hex."""

    side: str | None
    hex: Hex
    livery: Livery
    counters: list[Counter]  # ships, then submarines, then aircraft
    markers: list[str]


def livery(board: HexBoard, side: str | None) -> Livery:
    liveries: dict[str | None, Livery] = dict(zip(board.sides, symbols.LIVERIES, strict=False))
    return liveries.get(side, symbols.NEUTRAL)


def stacks(board: HexBoard) -> list[Stack]:
    """By side, then by hex."""
    found: dict[tuple[str | None, Hex], Stack] = {}

    def stack(side: str | None, hex: Hex) -> Stack:
        return found.setdefault((side, hex), Stack(side, hex, livery(board, side), [], []))

    for counter in sorted(board.counters, key=lambda counter: KINDS.index(counter.kind)):
        stack(counter.side, counter.hex).counters.append(counter)
    for marker in board.markers:
        stack(marker.side, marker.hex).markers.append(marker.text)
    order: dict[str | None, int] = {side: i for i, side in enumerate(board.sides)}
    return sorted(
        found.values(), key=lambda s: (order.get(s.side, len(order)), s.side or "", s.hex)
    )


class Labels:
    """Finds each label the nearest free spot. One that finds none is left to the key."""

    def __init__(self, frame: Frame) -> None:
        self._edges = (*frame.origin, *frame.place(frame.east, frame.north))
        self._step = frame.scale
        self._taken: dict[int, list[Box]] = defaultdict(list)  # by bands one hex wide

    def take(self, box: Box) -> None:
        for band in self._bands(box):
            self._taken[band].append(box)

    def take_around(self, at: Point, size: float) -> None:
        self.take((at[0] - size, at[1] - size, at[0] + size, at[1] + size))

    def find(
        self, at: Point, wide: float, high: float, gaps: list[float], ways: Sequence[Point] = WAYS
    ) -> Box | None:
        for gap in gaps:
            for dx, dy in ways:
                x, y = at[0] + dx * (gap + wide / 2), at[1] + dy * (gap + high / 2)
                if dx and dy:
                    x -= dx * gap / 2
                box = (x - wide / 2, y - high / 2, x + wide / 2, y + high / 2)
                if self._free(box):
                    self.take(box)
                    return box
        return None

    def _free(self, box: Box) -> bool:
        left, bottom, right, top = box
        west, south, east, north = self._edges
        if left < west or bottom < south or right > east or top > north:
            return False
        return not any(
            left < other[2] and other[0] < right and bottom < other[3] and other[1] < top
            for band in self._bands(box)
            for other in self._taken[band]
        )

    def _bands(self, box: Box) -> range:
        return range(int(box[0] // self._step), int(box[2] // self._step) + 1)


def draw(canvas: Canvas, board: HexBoard, frame: Frame, type_size: float) -> None:
    labels, size = Labels(frame), min(0.35 * frame.scale, 11.5)
    spots = list(_spots([stack for stack in stacks(board) if frame.shows(stack.hex)], frame, size))
    places = [place for place in board.places if frame.shows(place.hex)]
    occupied = {stack.hex for stack, _, _ in spots}
    for _, at, radius in spots:
        labels.take_around(at, 1.1 * radius)
    for place in places:
        x, y = _middle(frame, place.hex)
        labels.take_around((x, y), 0.6 * size)
        if place.hex not in occupied and (place.side or place.kind or not place.objective):
            kind = place.kind or ("airfield" if board.terrain.get(place.hex) == "land" else "")
            symbols.base(canvas, (x, y), 0.56 * size, livery(board, place.side), kind)
            x += size * place.objective
        elif place.hex in occupied:
            x, y = x - 1.1 * size, y - 0.7 * size
        if place.objective:
            symbols.objective(canvas, (x, y), 0.75 * size)
    _trails(canvas, board, frame, size, labels)

    calls = _call_outs(spots, labels, size, type_size)
    for place in places:
        wide = drawing.width(place.name, REGULAR, 0.8 * type_size) + 2
        near = [0.7 * size, 1.25 * size]
        if place.name and (box := labels.find(_middle(frame, place.hex), wide, type_size, near)):
            _plate(canvas, box, None)
            drawing.text(canvas, _centre(box), place.name, REGULAR, 0.8 * type_size, INK, 0.5)
    _zone_names(canvas, board, frame, labels, 0.85 * type_size)
    for stack, at, box, _ in calls:
        nearest = min(max(at[0], box[0]), box[2]), min(max(at[1], box[1]), box[3])
        drawing.stroke(canvas, path([at, nearest]), stack.livery.colour, type_size / 10)
    for stack, at, radius in spots:
        _stack(canvas, stack, at, radius)
    for stack, _, box, lines in calls:
        _plate(canvas, box, stack.livery)
        for i, (words, font, scale) in enumerate(lines):
            at = _centre(box)[0], box[3] - (0.68 + 1.05 * i) * type_size
            drawing.text(canvas, at, words, font, scale * type_size, stack.livery.colour, 0.5)


def _middle(frame: Frame, hex: Hex) -> Point:
    """Below the hex's number."""
    x, y = frame.at(hex)
    return x, y - 0.16 * frame.scale


def _spots(shown: list[Stack], frame: Frame, size: float) -> Iterator[tuple[Stack, Point, float]]:
    """Where each stack stands, and its size: stacks that share a hex stand side by side."""
    for hex, group in groupby(sorted(shown, key=lambda s: s.hex), lambda s: s.hex):
        sharing, (x, y) = list(group), _middle(frame, hex)
        radius = size if len(sharing) == 1 else 0.75 * size
        for i, stack in enumerate(sharing):
            yield stack, (x + (2 * i + 1 - len(sharing)) * radius, y), radius


def _stack(canvas: Canvas, stack: Stack, at: Point, size: float) -> None:
    if not stack.counters:
        symbols.marker(canvas, at, 0.8 * size, stack.livery)
        return
    x, y = at
    kinds = [(kind, len(list(same))) for kind, same in groupby(c.kind for c in stack.counters)]
    if any(counter.detected for counter in stack.counters):
        symbols.detection(canvas, at, 1.32 * size)
    symbols.unit(canvas, at, 0.88 * size, stack.livery, *kinds[0])
    for kind, _ in kinds[1:]:
        corner = x + 0.92 * size, y + (0.8 if kind == "air" else -0.8) * size
        symbols.unit(canvas, corner, 0.45 * size, stack.livery, kind)
    if any(counter.damaged for counter in stack.counters):
        symbols.damage(canvas, (x - 0.85 * size, y + 0.65 * size), 0.5 * size)


def _trails(canvas: Canvas, board: HexBoard, frame: Frame, size: float, labels: Labels) -> None:
    for trail in sorted(board.trails, key=lambda trail: trail.kind == "attack"):
        points = [_middle(frame, hex) for hex, _ in groupby(trail.hexes)]
        if len(points) > 1:
            colours = livery(board, trail.side)
            symbols.trail(canvas, points, 0.2 * size, colours, trail.kind, gap=1.05 * size)
            for point in symbols.along(points[-3:]):
                labels.take_around(point, 0.2 * size)


def _lines(stack: Stack, with_hex: bool) -> Lines:
    """A stack's label: its leading ship and submarine, then its markers. The key has the rest."""
    lines = []
    for kind in ("surface", "submarine"):
        if vessels := [counter for counter in stack.counters if counter.kind == kind]:
            leaders = (vessel for type in FLAGSHIPS for vessel in vessels if vessel.type == type)
            others = f" +{len(vessels) - 1}" if len(vessels) > 1 else ""
            lines.append((next(leaders, vessels[0]).name + others, BOLD, 0.95))
    if stack.markers:
        more = ", …" if len(stack.markers) > 2 else ""
        lines.append((", ".join(stack.markers[:2]) + more, REGULAR, 0.8))
    if lines and with_hex:
        lines.append((label(stack.hex), REGULAR, 0.8))
    return lines


def _call_outs(
    spots: list[tuple[Stack, Point, float]], labels: Labels, size: float, type_size: float
) -> list[tuple[Stack, Point, Box, Lines]]:
    """Big stacks choose first. A label that cannot touch its stack also names the hex."""
    calls = []
    waiting = sorted(spots, key=lambda spot: -len(spot[0].counters))
    for far, gaps in ((False, [1.25]), (True, [2, 3, 4, 5.5, 7])):
        for spot in [spot for spot in waiting if _lines(spot[0], far)]:
            stack, at, _ = spot
            lines = _lines(stack, far)
            wide = 0.6 + max(drawing.width(*line) for line in lines)
            high = 0.3 + 1.05 * len(lines)
            if box := labels.find(at, wide * type_size, high * type_size, [g * size for g in gaps]):
                calls.append((stack, at, box, lines))
                waiting.remove(spot)
    return calls


def _zone_names(canvas: Canvas, board: HexBoard, frame: Frame, labels: Labels, size: float) -> None:
    """Each name as near as it can get to the middle of the zone's water in view."""
    waters: dict[str, list[Hex]] = defaultdict(list)
    for hex, zone in sorted(board.zones.items()):
        if board.terrain.get(hex, "land") != "land" and frame.shows(hex):
            waters[zone].append(hex)
    for zone, hexes in waters.items():
        words = coast(board.coastline).zones.get(zone, zone).upper().rsplit(" ", 1)
        wide = max(drawing.width(word, BOLD, size) for word in words)
        reach = round(wide / frame.scale / 2)
        beside = (-reach, reach, -100, -100 - reach, -100 + reach)
        roomy = [hex for hex in hexes if all(board.zones.get(hex + d) == zone for d in beside)]
        middle = [sum(axis) / len(hexes) for axis in zip(*map(centre, hexes), strict=True)]
        roomy.sort(key=lambda h: math.dist(centre(h), middle) + 3 * (board.terrain[h] != "sea"))
        for hex in roomy[:30]:
            x, y = _middle(frame, hex)
            step = frame.scale * math.sqrt(3) / 2  # one row, to keep clear of the hex numbers
            if labels.find((x, y + size / 2), wide, size + step * (len(words) - 1), [0], [(0, -1)]):
                for i, word in enumerate(words):
                    drawing.text(canvas, (x, y - i * step), word, BOLD, size, ZONE, 0.5)
                break


def _plate(canvas: Canvas, box: Box, rim: Livery | None) -> None:
    left, bottom, right, top = box
    canvas.saveState()
    canvas.setFillColorRGB(*WHITE, alpha=1 if rim else 0.8)
    if rim:
        canvas.setStrokeColorRGB(*rim.colour)
        canvas.setLineWidth(0.6)
    canvas.roundRect(left, bottom + 0.4, right - left, top - bottom - 0.8, 2, bool(rim), 1)
    canvas.restoreState()


def _centre(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
