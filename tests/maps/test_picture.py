import io
import re
from itertools import takewhile

import pypdfium2
import pytest
from msgspec.structs import replace
from PIL import Image

from pbem.core.views import Counter, HexBoard, Marker, Place, Reach, Trail
from pbem.reports import hexmap, raster
from pbem.reports.hexmap import frame
from pbem.resources import GAMES
from tests.reports.support import smallest_type

FLEET = [Counter(f"Ship{n:02}", "DD", "surface", "us", 540) for n in range(15)]
WING = [Counter(f"Wing{n}", "INT", "air", "us", 540) for n in range(8)]
KIROV = Counter("Kirov", "CG", "surface", "soviet", 640)


@pytest.fixture(scope="module")
def board(med):
    return HexBoard(
        title="Turn 1",
        coastline=GAMES / "sixth-fleet/coast.json",
        sides={"us": "United States", "soviet": "Soviet Union"},
        terrain={hex: row["terrain"] for hex, row in med.hexes.items()},
        zones={hex: row["zone"] for hex, row in med.hexes.items()},
        closed=((845, 846),),
        places=tuple(Place(int(base["hex"]), name) for name, base in med.bases.items()),
        counters=(*FLEET, *WING, KIROV, Counter("P3", "RCN", "air", "us", 1603)),
    )


def page(board, framed=True, **more):
    (only,) = pypdfium2.PdfDocument(hexmap.pdf(board, framed, **more))
    return only


def words(board, framed=True, **more):
    return page(board, framed, **more).get_textpage().get_text_bounded()


def picture(board):
    return Image.open(io.BytesIO(raster.png(hexmap.pdf(board, True))))


def test_the_whole_board_names_every_counter_and_numbers_every_hex(board):
    shown = words(board, False)
    assert [counter.name for counter in board.counters if counter.name not in shown] == []
    assert set(map(int, re.findall(r"\d{4}", shown))) >= board.terrain.keys()


def test_a_close_up_names_its_counters_and_every_other_stack_is_listed(board):
    shown = words(board)
    assert [counter.name for counter in board.counters if counter.name not in shown] == []
    assert "Elsewhere 1603 P3" in shown


def test_close_ups_follow_vessels_and_attacks_but_not_parked_aircraft(board):
    assert "0541" in words(board)
    assert "0930" not in words(board) and "1503" not in words(board)
    assert "0930" in words(replace(board, trails=(Trail("us", "attack", (540, 929)),)))
    assert "1503" in words(board, around=1603)


def test_a_sides_main_force_has_a_close_up_however_busy_it_is_elsewhere(board):
    fights = tuple(Trail("soviet", "attack", (hex, hex + 1)) for hex in (725, 1512, 2143))
    counters = (Counter("Nimtz", "CV", "surface", "us", 540),)
    assert "0541" in words(replace(board, counters=counters, trails=fights))


def test_the_close_ups_have_19_rows_in_all(board):
    def rows(*hexes):
        counters = tuple(Counter(f"Ship{hex}", "DD", "surface", "us", hex) for hex in hexes)
        spread = replace(board, counters=counters, trails=())
        frames = frame.close_ups(spread, frame.whole(spread, 390), 390)
        return [len({hex // 100 for hex in each.hexes}) for each in frames]

    assert rows(540, 1512, 1125) == [5, 5, 5]
    assert rows(540, 1140, 1112, 1712, 1125) == [9, 9]


def test_a_close_up_can_be_had_of_every_corner(board):
    for hex in (min(board.terrain), max(board.terrain)):
        assert f"{hex:04d}" in words(board, around=hex)


def test_no_letter_is_small_or_lies_on_another(board):
    crowd = [
        Counter(f"Longname{hex}", "DD", "surface", side, hex, damaged=True)
        for hex in (1725, 1726, 1825, 1625, 1626)
        for side in ("us", "soviet")[: 1 + hex % 2]
    ]
    shown = page(replace(board, counters=(*board.counters, *crowd)))
    assert shown.get_width() == 390 and smallest_type(shown) >= 9
    text = shown.get_textpage()
    boxes = sorted(
        text.get_charbox(n) for n in range(text.count_chars()) if text.get_text_range(n, 1).strip()
    )
    for n, (_, low, right, high) in enumerate(boxes):
        for other in takewhile(lambda box, right=right: box[0] < right - 0.7, boxes[n + 1 :]):
            assert other[1] > high - 0.7 or other[3] < low + 0.7, (boxes[n], other)


def test_the_key_marks_the_units_that_have_a_duty(board):
    wing = [replace(plane, duty="CAP") for plane in WING[:2]] + WING[2:4]
    shown = words(replace(board, counters=(KIROV, *wing), markers=(Marker(540, "CAP", "us"),)))
    assert re.search(r"\[CAP: Wing0 Wing1 ?\] Wing2 Wing3\s+(?!CAP)", shown)


def test_a_reach_is_drawn_and_named(board):
    ringed = replace(board, reaches=(Reach("soviet", "Kirov", 640, "SSM", 2),))
    assert "Kirov SSM 2" in words(ringed)
    assert colour_of(ringed, "0642", east=0.46) != colour_of(board, "0642", east=0.46)


def colour_of(board, number, east=0.0, around=None):
    """Of the close-up, a little below the middle of a hex."""
    shown = page(board, around=around)
    text = shown.get_textpage()
    left, low, _, _ = text.get_charbox(text.search(number).get_next()[0])
    x, y = left + 12 + east * 38.8, low - 10
    return shown.render(scale=2).to_pil().getpixel((2 * x, 2 * (shown.get_height() - y)))


def is_land(board, hex):
    red, _, blue = colour_of(board, f"{hex:04d}", around=hex)[:3]
    return red > blue


def test_the_picture_follows_the_hex_table(board):
    assert (is_land(board, 730), is_land(board, 510)) == (False, True)
    changed = replace(board, terrain=board.terrain | {730: "land", 510: "sea"})
    assert (is_land(changed, 730), is_land(changed, 510)) == (True, False)
    assert "Natural Earth" in words(changed)


def test_another_map_is_drawn_from_its_table_alone(board):
    terrain = {100 * row + n: "sea" for row in range(1, 13) for n in range(1, 13)} | {505: "land"}
    other = replace(board, terrain=terrain, counters=(), places=())
    assert (is_land(other, 505), is_land(other, 506)) == (True, False)
    assert "Natural Earth" not in words(other)


def test_names_print_in_any_alphabet(board):
    names = ("Киров", "Ψαρά", "Gdańsk")
    shown = words(replace(board, counters=tuple(replace(KIROV, name=name) for name in names)))
    assert all(name in shown for name in names)


def test_the_same_board_gives_the_same_bytes(board):
    first = hexmap.pdf(board, True)
    hexmap.pdf(replace(board, title="Zürich"), False)
    shuffled = replace(board, terrain=dict(reversed(board.terrain.items())))
    assert hexmap.pdf(shuffled, True) == first
    assert raster.png(first) == raster.png(first)


def test_the_picture_needs_none_of_the_host_s_fonts(board):
    fonts = re.findall(rb"/BaseFont /(\S+)", hexmap.pdf(board, True))
    assert fonts and all(b"+Roboto" in font for font in fonts)


def test_the_png_is_a_palette_picture_wide_enough_for_a_phone(board):
    image = picture(board)
    assert (image.format, image.mode) == ("PNG", "P")
    assert image.width == 2 * 390


@pytest.mark.parametrize(
    "change", [{"damaged": True}, {"detected": True}, {"kind": "submarine"}, {"side": "us"}]
)
def test_a_counters_state_shows_on_the_map_without_colour(board, change):
    def plot(counter):
        image = picture(replace(board, counters=(counter,))).convert("L")
        return (
            image.crop((0, 440, image.width, 780)).point(lambda grey: 255 * (grey > 170)).tobytes()
        )

    assert plot(replace(KIROV, **change)) != plot(KIROV)


def test_odd_pieces_are_drawn_and_text_stays_text(board):
    odd = replace(
        board,
        title=r"(Q) \ <b>Tj",
        terrain=board.terrain | {541: "reef"},
        markers=(Marker(541, "2 mines"), Marker(540, "TF 1", "us")),
        places=(Place(542, "Cove", "us", True, "both"),),
        trails=(Trail("us", "attack", (540, 540)), Trail("us", "surface", ())),
    )
    shown = words(odd)
    assert all(text in shown for text in (odd.title, "reef", "2 mines", "TF 1", "Cove"))
