"""A board, drawn by whichever renderer knows its kind."""

from pbem.core.hexes import Hex
from pbem.core.views import Board, Diagram
from pbem.reports import diagram, hexmap, raster


def draw(board: Board, png: bool, around: Hex | None = None) -> bytes:
    pdf = diagram.pdf(board) if isinstance(board, Diagram) else hexmap.pdf(board, png, around)
    return raster.png(pdf) if png else pdf
