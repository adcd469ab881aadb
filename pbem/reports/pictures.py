"""A board, drawn by whichever renderer knows its kind."""

from pbem.core.views import Board
from pbem.reports import hexmap


def draw(board: Board, png: bool) -> bytes:
    pdf = hexmap.pdf(board, framed=png)
    if not png:
        return pdf
    from pbem.reports import raster

    return raster.png(pdf)
