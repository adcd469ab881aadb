"""What is written and stands in the hexes.

Every hex has three lines of its own: its number, and two for a counter or a name. Nothing is put
on a line that is taken, so nothing is hidden.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from reportlab.pdfgen.canvas import Canvas

from pbem.core.hexes import Hex, centre, label, neighbours
from pbem.core.views import HexBoard, Place, Point
from pbem.reports import drawing, symbols
from pbem.reports.drawing import AMBER, BOLD, INK, REGULAR, WHITE, Colour
from pbem.reports.hexmap import ground
from pbem.reports.hexmap.coast import Coast
from pbem.reports.hexmap.frame import Frame
from pbem.reports.hexmap.stacks import Stack, livery

# In hex widths: the size of all type, and the height of each line above the hex's centre.
TYPE = 0.275
NUMBER, UPPER, LOWER = 0.28, -0.01, -0.29
HALF_WIDE, HALF_HIGH = 0.47, 0.14  # of one line of a counter
BESIDE = 0.405  # from the middle of a number to a small sign next to it

NUMBERS: Colour = (0.2, 0.28, 0.36)
EAST, WEST = 1, 4  # among a hex's neighbours


class Lettering:
    """Draws in the hexes of one frame, and knows which of their lines are taken."""

    def __init__(self, canvas: Canvas, board: HexBoard, frame: Frame) -> None:
        self.canvas, self.board, self.frame = canvas, board, frame
        self.size = TYPE * frame.scale
        self.taken: set[tuple[Hex, float]] = set()

    def at(self, hex: Hex, line: float, across: float = 0) -> Point:
        x, y = centre(hex)
        return self.frame.place(x + across, y + line)

    def draw(self, stacks: Sequence[Stack]) -> None:
        shown = sorted((s for s in stacks if s.hex in self.frame.hexes), key=lambda s: s.hex)
        places = [place for place in self.board.places if place.hex in self.frame.hexes]
        self._numbers()
        for hex, sharing in groupby(shown, lambda stack: stack.hex):
            self._hex(hex, list(sharing))
        named = [place for place in places if self._place(place)]
        for place in named:
            self.write(place.hex, LOWER, place.name, REGULAR, INK, shorten=True)
        for hex in self.frame.hexes:
            if (word := self.board.terrain[hex]) not in ground.PLAIN:
                self.write(hex, LOWER, ground.water(word)[1], REGULAR, NUMBERS)

    def write(
        self, hex: Hex, line: float, words: str, font: str, colour: Colour, shorten: bool = False
    ) -> bool:
        """The words may run on into the hexes on either side, if that line of them is free."""
        if (hex, line) in self.taken:
            return False
        wide = drawing.width(words, font, TYPE)
        needed = math.ceil(wide - 1)
        west, east = (self._free(hex, line, way, needed) for way in (WEST, EAST))
        room = 1 + len(west) + len(east)
        if wide > room:
            if not shorten:
                return False
            words, wide = drawing.shortened(words, font, TYPE, room), room
        left = min(max(-wide / 2, -0.5 - len(west)), 0.5 + len(east) - wide)
        used = [*west[: math.ceil(-left - 0.51)], hex, *east[: math.ceil(left + wide - 0.51)]]
        self.taken.update((each, line) for each in used)
        drawing.text(
            self.canvas, self.at(hex, line, left + wide / 2), words, font, self.size, colour, 0.5
        )
        return True

    def names(self, coast: Coast) -> None:
        """Of zones and countries, each as near its middle as there is room."""
        waters: dict[str, list[Hex]] = defaultdict(list)
        for hex in self.frame.hexes:
            if self.board.terrain[hex] != "land" and hex in self.board.zones:
                waters[self.board.zones[hex]].append(hex)
        for zone, hexes in waters.items():
            x, y = (sum(axis) / len(hexes) for axis in zip(*map(centre, hexes), strict=True))
            name = f"{coast.zones[zone].upper()} ({zone})" if zone in coast.zones else zone
            self._write_near((x, y), hexes, name, BOLD, ground.ZONE)
        for name, x, y in coast.names:
            middle = x / ground.HEX, y / ground.HEX
            self._write_near(middle, self.frame.hexes, name, REGULAR, ground.FAINT)

    def _write_near(
        self, middle: Point, hexes: Iterable[Hex], words: str, font: str, colour: Colour
    ) -> None:
        for hex in sorted(hexes, key=lambda hex: math.dist(self.frame.hexes[hex], middle))[:30]:
            if self.write(hex, UPPER, words, font, colour):
                return

    def _free(self, hex: Hex, line: float, way: int, most: int) -> list[Hex]:
        found: list[Hex] = []
        while len(found) < most:
            hex = neighbours(hex)[way]
            if hex not in self.frame.hexes or (hex, line) in self.taken:
                break
            found.append(hex)
        return found

    def _numbers(self) -> None:
        """Digits are all of one width, so a row is one line of text with wide spaces."""
        half = drawing.width("00", REGULAR, self.size)
        self.canvas.saveState()
        numbers = self.canvas.beginText()
        numbers.setFont(REGULAR, self.size)
        numbers.setFillColorRGB(*NUMBERS)
        numbers.setWordSpace(self.frame.scale + half - drawing.width("000 000", REGULAR, self.size))
        runs = groupby(
            enumerate(self.frame.hexes.items()), lambda n: (n[1][1][0] - n[0], n[1][1][1])
        )
        for _, run in runs:
            hexes = [hex for _, (hex, _) in run]
            x, y = self.at(hexes[0], NUMBER)
            numbers.setTextOrigin(x - half, y - 0.365 * self.size)
            numbers.textLine(" ".join(map(label, hexes)))
        self.canvas.drawText(numbers)
        self.canvas.restoreState()

    def _hex(self, hex: Hex, sharing: list[Stack]) -> None:
        """One side's counter takes both lines; when two sides share the hex, each has one."""
        forces = [stack for stack in sharing if stack.counters]
        marked = [stack for stack in sharing if stack.markers]
        if len(forces) == 1:
            self._plate(forces[0], UPPER, LOWER)
            name = drawing.shortened(forces[0].counters[0].name, BOLD, TYPE, 2 * HALF_WIDE)
            drawing.text(self.canvas, self.at(hex, UPPER), name, BOLD, self.size, WHITE, 0.5)
            self._strength(forces[0], LOWER)
        else:
            for stack, line in zip(forces, (UPPER, LOWER), strict=False):
                self._plate(stack, line, line)
                self._strength(stack, line)
        if marked and forces:
            symbols.marker(
                self.canvas, self.at(hex, NUMBER, -BESIDE), self.size / 3, marked[0].livery
            )
        elif marked:
            symbols.marker(self.canvas, self.at(hex, UPPER), self.size / 2, marked[0].livery)
            self.taken.add((hex, UPPER))

    def _plate(self, stack: Stack, top: float, bottom: float) -> None:
        left, low = self.at(stack.hex, bottom - HALF_HIGH, -HALF_WIDE)
        right, high = self.at(stack.hex, top + HALF_HIGH, HALF_WIDE)
        corners = [(left, low), (right, low), (right, high), (left, high)]
        rim = (AMBER, self.size / 6) if stack.detected else (WHITE, self.size / 24)
        drawing.shape(self.canvas, corners, stack.livery.colour, *rim)
        self.taken.update([(stack.hex, top), (stack.hex, bottom)])

    def _strength(self, stack: Stack, line: float) -> None:
        """The symbol of each kind with its number, as many numbers as fit, then any damage."""
        size, white = self.size, stack.livery._replace(colour=WHITE)
        step, digit = 0.78 * size, drawing.width("0", BOLD, size)
        counts = {kind: str(count) if count > 1 else "" for kind, count in stack.kinds}
        damaged = any(counter.damaged for counter in stack.counters)
        signs = len(counts) + 1 if damaged else len(counts)
        room = (2 * HALF_WIDE * self.frame.scale - signs * step) / digit
        for kind in reversed(counts):
            if len("".join(counts.values())) > room:
                counts[kind] = ""
        x, y = self.at(stack.hex, line)
        x -= (signs * step + len("".join(counts.values())) * digit) / 2
        for kind, count in counts.items():
            symbols.unit(self.canvas, (x + step / 2, y), 0.27 * size, white, kind)
            drawing.text(self.canvas, (x + step, y), count, BOLD, size, WHITE)
            x += step + len(count) * digit
        if damaged:
            symbols.damage(self.canvas, (x + step / 2, y), 0.38 * size)

    def _place(self, place: Place) -> bool:
        """Draws its symbol, beside the number if a counter is there. Says if the hex is free."""
        free = (place.hex, UPPER) not in self.taken
        at = self.at(place.hex, UPPER) if free else self.at(place.hex, NUMBER, BESIDE)
        size = self.size * (0.5 if free else 0.3)
        if place.side or place.kind or not place.objective:
            kind = place.kind or ("airfield" if self.board.terrain[place.hex] == "land" else "")
            if kind == "both" and not free:
                kind = ""
            symbols.base(self.canvas, at, size, livery(self.board, place.side), kind)
        else:
            symbols.objective(self.canvas, at, 1.2 * size)
        self.taken.add((place.hex, UPPER))
        return free


def trails(canvas: Canvas, board: HexBoard, frame: Frame, weight: float, gap: float) -> None:
    """The latest moves and attacks, as arrows that stop `gap` hex widths short."""
    for trail in sorted(board.trails, key=lambda trail: trail.kind == "attack"):
        if any(hex in frame.hexes for hex in trail.hexes):
            centres = [centre(hex) for hex, _ in groupby(trail.hexes)]
            points = [frame.place(x, y + (UPPER + LOWER) / 2) for x, y in centres]
            if len(points) > 1:
                colours = livery(board, trail.side)
                symbols.trail(canvas, points, weight, colours, trail.kind, gap * frame.scale)


def dots(canvas: Canvas, stacks: Sequence[Stack], frame: Frame, size: float) -> None:
    """Every stack as one small symbol. The two sides stand a little apart."""
    for stack in reversed(stacks):
        x, y = frame.at(stack.hex)
        if stack.counters:
            shared = any(s.hex == stack.hex and s.side != stack.side and s.counters for s in stacks)
            shift = size / 2 if stack.livery == symbols.LIVERIES[0] else -size / 2
            at = (x + shift if shared else x, y)
            symbols.unit(canvas, at, size, stack.livery, stack.counters[0].kind)
        else:
            symbols.marker(canvas, (x, y), size, stack.livery)
