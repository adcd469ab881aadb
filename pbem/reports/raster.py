"""A drawing as a picture for mail: the first page of a PDF as a palette PNG."""

import io

import pypdfium2
from PIL import Image

PIXELS_PER_POINT = 2
COLOURS = 128
SAMPLED = 4  # the palette is chosen from one pixel in so many, each way


def png(pdf: bytes) -> bytes:
    document = pypdfium2.PdfDocument(pdf)
    try:
        # Four bytes to a pixel are quicker to draw than three.
        bitmap = document[0].render(PIXELS_PER_POINT, rev_byteorder=True, prefer_bgrx=True)
        picture = bitmap.to_pil().convert("RGB")
    finally:
        document.close()
    few = picture.width // SAMPLED, picture.height // SAMPLED
    sample = picture.resize(few, Image.Resampling.NEAREST)
    palette = sample.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    file = io.BytesIO()
    file.name = "map.png"  # given a format by name, Pillow imports the writers of five
    picture.quantize(palette=palette, dither=Image.Dither.NONE).save(file, compress_level=2)
    return file.getvalue()
