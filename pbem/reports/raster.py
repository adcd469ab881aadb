"""A drawing as a picture for mail: the first page of a PDF as a palette PNG."""

import io

import pypdfium2
from PIL import Image

PIXELS_PER_POINT = 2


def png(pdf: bytes) -> bytes:
    document = pypdfium2.PdfDocument(pdf)
    try:
        bitmap = document[0].render(scale=PIXELS_PER_POINT, rev_byteorder=True, prefer_bgrx=True)
        picture = bitmap.to_pil().convert("RGB").quantize(255, Image.Quantize.FASTOCTREE)
    finally:
        document.close()
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()
