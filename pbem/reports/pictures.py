"""A board, drawn by whichever renderer knows its kind."""

from pbem.core.views import Board, Diagram


def draw(board: Board, png: bool) -> bytes:
    if isinstance(board, Diagram):
        from pbem.reports import diagram

        pdf = diagram.pdf(board)
    else:
        from pbem.reports import hexmap

        pdf = hexmap.pdf(board, framed=png)
    if not png:
        return pdf
    from pbem.reports import raster

    return raster.png(pdf)
