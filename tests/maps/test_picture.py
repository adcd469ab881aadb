import io
import re

import pypdfium2
import pytest
from msgspec.structs import replace
from PIL import Image

from pbem.core.views import Counter, HexBoard, Marker, Place, Trail
from pbem.reports import hexmap, raster
from pbem.resources import GAMES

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


def words(board, framed=True):
    (page,) = pypdfium2.PdfDocument(hexmap.pdf(board, framed))
    return page.get_textpage().get_text_bounded()


def picture(board):
    return Image.open(io.BytesIO(raster.png(hexmap.pdf(board, True))))


@pytest.mark.parametrize("framed", [True, False])
def test_every_counter_is_named_however_crowded_or_far_away(board, framed):
    shown = words(board, framed)
    assert [counter.name for counter in board.counters if counter.name not in shown] == []


def test_the_whole_board_numbers_every_hex(board):
    assert set(map(int, re.findall(r"\d{4}", words(board, False)))) >= board.terrain.keys()


def test_the_frame_follows_vessels_and_trails_but_not_parked_aircraft(board):
    assert "0541" in words(board)
    assert "0930" not in words(board) and "1503" not in words(board)
    assert "0930" in words(replace(board, trails=(Trail("us", "air", (929, 540)),)))


def test_a_board_with_no_action_is_shown_whole(board):
    shown = words(replace(board, counters=()))
    assert "Rota" in shown and "Odessa" in shown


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
    assert image.width >= 1080


@pytest.mark.parametrize(
    "change", [{"damaged": True}, {"detected": True}, {"kind": "submarine"}, {"side": "us"}]
)
def test_a_counters_state_shows_on_the_map_without_colour(board, change):
    def plot(counter):
        image = picture(replace(board, counters=(counter,))).convert("L")
        return image.crop((0, 0, image.width, 700)).point(lambda grey: 255 * (grey > 170)).tobytes()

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
