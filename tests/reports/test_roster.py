"""The roster is read back from its PDF: text by position, boxes from the pixels."""

from itertools import combinations, groupby

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfbase.pdfmetrics import stringWidth

from pbem.core.views import Listing, Roster, RosterRow, RosterSection, Track
from pbem.reports.roster import layout, pdf


def roster(*rows, title="Logistics", **more):
    return Roster(title, "Turn 1", (RosterSection("United States", "Surface", rows),), **more)


def ship(name, *tracks, **more):
    return RosterRow(name, "CG", tracks, **more)


def texts(data):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]


def ink(data, name, scale=8):
    """The left edge of each mark after the name on its line, and whether its middle is inked."""
    page = pypdfium2.PdfDocument(data)[0]
    text = page.get_textpage()
    start, length = text.search(f"{name} CG").get_next()
    _, bottom, right, _ = text.get_charbox(start + length - 1)
    image = page.render(scale=scale, grayscale=True).to_pil()
    base = round((page.get_height() - bottom) * scale)
    line = image.crop((0, base - 7 * scale, image.width, base + 1 * scale))
    inked = [line.crop((x, 0, x + 1, line.height)).getextrema()[0] < 128 for x in range(line.width)]
    marks = []
    for dark, run in groupby(range(round((right + 2) * scale), line.width), inked.__getitem__):
        if dark:
            first, *_, last = run
            middle = (first + last) // 2
            centre = line.crop((middle - 3, 3 * scale, middle + 3, 5 * scale))
            marks.append((round(first / scale), centre.getextrema()[0] < 128))
    return marks


@pytest.mark.parametrize("round", [False, True])
def test_spent_boxes_are_crossed_from_the_left(round):
    data = pdf(roster(ship("Texas", Track("SSM", 7, 3, round=round), Track("ASW", 2, 0))))
    assert [crossed for _, crossed in ink(data, "Texas")] == [True] * 3 + [False] * 6


def test_the_last_boxes_carry_the_n_and_a_star_comes_first():
    data = pdf(roster(ship("Texas", Track("SSM", 4, 0, port_only=True, nuclear=1))))
    assert [inked for _, inked in ink(data, "Texas")] == [True, False, False, False, True]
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


def test_marks_notes_listings_and_footnote_follow_in_order():
    texas = ship("Texas", Track("Fuel", 0, 0, "UNLIM"), marks=("damaged", "out of ammo"))
    score = Listing("Score", (("US", "12"),))
    (page,) = texts(pdf(roster(texas, listings=(score,), footnote="Stand-ins.")))
    places = [
        page.index(t) for t in ("UNLIM", "damaged, out of ammo", "Score", "US 12", "Stand-ins.")
    ]
    assert places == sorted(places)


def test_a_lost_unit_is_marked_with_its_loss_alone():
    (page,) = texts(pdf(roster(ship("Texas", marks=("damaged",), lost="sunk"))))
    assert "SUNK" in page and "damaged" not in page


def test_a_narrow_page_wraps_the_column_that_breaks_fewest_tracks():
    def armed(name, missiles):
        return ship(name, Track("SSM", missiles, 0), Track("Fuel", 20, 0))

    (page,) = layout.pages(roster(armed("A", 18), armed("B", 4), armed("C", 4)), 490, 700)
    runs = [[boxes.length for _, boxes in strip.boxes] for strip in page if strip.boxes]
    assert runs == [[15, 20], [3], [4, 20], [4, 20]]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_every_page_has_its_headings_and_number(paper, size):
    data = pdf(roster(*(ship(f"<{n}>", Track("SSM", 4, n % 5)) for n in range(150))), paper)
    pages = texts(data)
    assert len(pages) > 2
    assert tuple(map(round, pypdfium2.PdfDocument(data)[0].get_size())) == size
    for number, page in enumerate(pages, 1):
        assert "United States" in page and "Surface SSM" in page
        assert f"Page {number} of {len(pages)}" in page
    assert all("".join(pages).count(f"<{n}>") == 1 for n in range(150))


def test_the_same_roster_gives_the_same_bytes():
    first = pdf(roster(ship("Texas", Track("SSM", 4, 1))))
    assert pdf(roster(ship("Texas", Track("SSM", 4, 2)))) != first
    assert pdf(roster(ship("Texas", Track("SSM", 4, 1)))) == first
    assert b"D:2000" in first  # no clock


def test_text_stays_text():
    words = r"<b>&amp;</b> ) Tj \ (é"
    (page,) = texts(pdf(roster(ship(words), ship("Gölcük\nİzmir\0"), title=words)))
    assert page.count(words) == 3
    assert "Gölcük Izmir" in page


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
)
ROWS = st.builds(RosterRow, WORDS, WORDS, st.lists(TRACKS, max_size=8), st.lists(WORDS, max_size=3))
SECTIONS = st.builds(RosterSection, WORDS, WORDS, st.lists(ROWS, max_size=4))
LISTINGS = st.builds(Listing, WORDS, st.lists(st.lists(WORDS, max_size=8), max_size=3))


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(SECTIONS, max_size=3), st.lists(LISTINGS, max_size=2))
def test_no_box_is_lost_and_nothing_overlaps_or_leaves_the_page(sections, listings):
    width, height = 531, 700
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
