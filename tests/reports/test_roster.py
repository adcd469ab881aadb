"""The roster is read back from its PDF: text by position, boxes from the pixels."""

from itertools import combinations

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfbase.pdfmetrics import stringWidth

from pbem.core.alphabet import printable, unprintable
from pbem.core.views import Listing, Roster, RosterRow, RosterSection, Track
from pbem.reports import drawing, sheet
from pbem.reports.roster import layout, pdf
from pbem.reports.roster.strips import BOX


def roster(*rows, title="Logistics", **more):
    return Roster(title, "Turn 1", (RosterSection("United States", "Surface", rows),), **more)


def ship(name, *tracks, **more):
    return RosterRow(name, "CG", tracks, **more)


def texts(data):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]


def ink(data, name):
    """Where each box on the name's line is, and whether the page has ink in its middle."""
    page = pypdfium2.PdfDocument(data)[0]
    text = page.get_textpage()
    start, length = text.search(f"{name} CG").get_next()
    _, bottom, right, _ = text.get_charbox(start + length - 1)
    scale = 8
    image = page.render(scale=scale, grayscale=True).to_pil()
    base = round((page.get_height() - bottom + 1) * scale)

    def dark(x, up):
        return image.getpixel((round(x), round(base - up * scale))) < 128

    boxes, x = [], round((right + 1) * scale)
    while x < image.width - 9 * scale:
        middle = x + (BOX / 2 + 0.25) * scale
        if dark(x, 3.6) and dark(middle, BOX + 0.1) and dark(x + (BOX + 0.2) * scale, 3.6):
            boxes.append((round(x / scale), dark(middle, BOX / 2)))
            x += round(BOX * scale) - 2
        x += 1
    return boxes


def test_spent_boxes_are_crossed_from_the_left():
    data = pdf(roster(ship("Texas", Track("SSM", 7, 3), Track("ASW", 2, 0))))
    assert [crossed for _, crossed in ink(data, "Texas")] == [True] * 3 + [False] * 6


def test_the_last_boxes_carry_the_n_and_a_star_comes_first():
    data = pdf(roster(ship("Texas", Track("SSM", 4, 0, port_only=True, nuclear=1))))
    assert len(ink(data, "Texas")) == 4 and "Texas CG N" in texts(data)[0]
    assert "nuclear" in texts(data)[0] and "port only" in texts(data)[0]
    assert "spent" not in texts(data)[0]


def test_tracks_line_up_by_label():
    data = pdf(
        roster(
            ship("Voge", Track("ASW", 1, 0), Track("Fuel", 1, 0)),
            ship("Halsy", Track("SSM", 1, 0), Track("Fuel", 1, 0)),
            ship("Mahan", Track("SSM", 3, 0), Track("ASW", 1, 0), Track("Fuel", 1, 0)),
        )
    )
    ssm, _, _, asw, fuel = ink(data, "Mahan")
    assert ink(data, "Voge") == [asw, fuel]
    assert ink(data, "Halsy") == [ssm, fuel]


def test_the_footnote_marks_notes_and_listings_follow_in_order():
    texas = ship("Texas", Track("Fuel", 0, 0, "UNLIM"), marks=("damaged", "out of ammo"))
    score = Listing("Score", (("US", "12"),))
    (page,) = texts(pdf(roster(texas, listings=(score,), footnote="Stand-ins.")))
    places = [
        page.index(t) for t in ("Stand-ins.", "UNLIM", "damaged, out of ammo", "Score", "US 12")
    ]
    assert places == sorted(places)


def test_a_lost_unit_is_marked_with_its_loss_alone():
    (page,) = texts(pdf(roster(ship("Texas", marks=("damaged",), lost="sunk"))))
    assert "SUNK" in page and "damaged" not in page


def test_a_narrow_page_wraps_the_column_that_breaks_fewest_tracks():
    def armed(name, missiles):
        return ship(name, Track("SSM", missiles, 0), Track("Fuel", 20, 0))

    (page,) = layout.pages(roster(armed("A", 33), armed("B", 4), armed("C", 4)), 395, 700)
    runs = [[boxes.length for _, boxes in strip.boxes] for strip in page if strip.boxes]
    assert runs == [[30, 20], [3], [4, 20], [4, 20]]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_every_page_has_its_headings_and_number(paper, size):
    data = pdf(roster(*(ship(f"<{n}>", Track("SSM", 4, n % 5)) for n in range(300))), paper)
    pages = texts(data)
    assert len(pages) > 2
    assert tuple(map(round, pypdfium2.PdfDocument(data)[0].get_size())) == size
    for number, page in enumerate(pages, 1):
        assert "United States" in page and "Surface SSM" in page
        assert f"Page {number} of {len(pages)}" in page
    assert all("".join(pages).count(f"<{n}>") == 1 for n in range(300))


def test_the_same_roster_gives_the_same_bytes():
    first = pdf(roster(ship("Texas", Track("SSM", 4, 1))))
    assert pdf(roster(ship("Texas", Track("SSM", 4, 2)))) != first
    assert pdf(roster(ship("Texas", Track("SSM", 4, 1)))) == first
    assert b"D:2000" in first  # no clock


def test_text_stays_text():
    words = r"<b>&amp;</b> ) Tj \ (é"
    (page,) = texts(pdf(roster(ship(words), ship("Gölcük\nİzmir\0"), title=words)))
    assert page.count(words) == 3
    assert "Gölcük İzmir" in page


NAMES = ("Киров", "Слава", "Błyskawica", "K\u0131l\u0131ç", "Ψαρά", "Přerov", "Kōnō", "Lý Thái Tổ")


def test_latin_greek_and_cyrillic_names_print_from_embedded_fonts():
    for data in (pdf(roster(*map(ship, NAMES))), sheet.pdf("Roll 1\n" + "\n".join(NAMES))):
        assert [name for name in NAMES if name not in texts(data)[0]] == []
        assert data.count(b"/BaseFont") == data.count(b"/FontFile2") > 0


@pytest.mark.parametrize("font", [drawing.REGULAR, drawing.BOLD])
def test_the_fonts_hold_every_letter_that_a_name_may_have(font):
    held = drawing.face(font).face.charToGlyph
    allowed = (printable(f"<{chr(code)}>") for code in range(0x2300))
    assert all(held.get(ord(letter)) for text in allowed for letter in text)


def test_a_name_that_cannot_be_printed_is_told_why():
    assert not any(map(unprintable, NAMES))
    assert "'金' in '金剛' cannot be printed" in unprintable("金剛")


def test_the_second_missile_lies_under_the_first_on_a_grey_band():
    tracks = Track("SSM", 4, 0), Track("SSM2", 2, 0, "(2/8)", shaded=True)
    (page,) = layout.pages(roster(ship("Texas", *tracks)), 500, 700)
    (x, first), (under, second) = (run for strip in page for run in strip.boxes)
    assert (x, first.shaded, second.shaded) == (under, False, True)
    assert "second SSM" in texts(pdf(roster(ship("Texas", *tracks))))[0]


def test_an_unknown_paper_is_named():
    with pytest.raises(ValueError, match="a4 or letter"):
        pdf(roster(), "a3")


WORDS = st.text("Wi ", max_size=60)
TRACKS = st.builds(
    Track,
    st.sampled_from(["SSM", "ASW", "Fuel"]) | WORDS,
    st.integers(0, 12) | st.integers(0, 900),
    st.integers(0, 50),
    WORDS,
    st.booleans(),
    shaded=st.booleans(),
)
ROWS = st.builds(RosterRow, WORDS, WORDS, st.lists(TRACKS, max_size=8), st.lists(WORDS, max_size=3))
SECTIONS = st.builds(RosterSection, WORDS, WORDS, st.lists(ROWS, max_size=4))
LISTINGS = st.builds(Listing, WORDS, st.lists(st.lists(WORDS, max_size=8), max_size=3))


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(SECTIONS, max_size=3), st.lists(LISTINGS, max_size=2), st.sampled_from([265, 543]))
def test_no_box_is_lost_and_nothing_overlaps_or_leaves_the_page(sections, listings, width):
    height = 700
    pages = layout.pages(Roster("Title", "", tuple(sections), tuple(listings)), width, height)
    tracks = [track for section in sections for row in section.rows for track in row.tracks]
    drawn = [boxes for page in pages for strip in page for _, boxes in strip.boxes]
    assert sum(boxes.length for boxes in drawn) == sum(track.boxes for track in tracks)
    assert sum(boxes.spent for boxes in drawn) == sum(min(t.spent, t.boxes) for t in tracks)
    for page in pages:
        assert layout.height_of(page) <= height
        for strip in page:
            spans = [(t.x, t.x + stringWidth(t.text, *t.font)) for t in strip.texts]
            spans += [
                (x - layout.STAR * b.star, x + layout.offset(b.length)) for x, b in strip.boxes
            ]
            assert all(left >= 0 and right <= width + 0.1 for left, right in spans)
            assert all(a[1] <= b[0] + 0.1 for a, b in combinations(sorted(spans), 2))
