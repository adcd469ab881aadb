"""Measuring what is drawn."""

import pypdfium2.raw


def smallest_type(page):
    """The size in points of the smallest letter on a page of a PDF."""
    text = page.get_textpage()
    letters = (n for n in range(text.count_chars()) if text.get_text_range(n, 1).strip())
    return min(pypdfium2.raw.FPDFText_GetFontSize(text, n) for n in letters)
