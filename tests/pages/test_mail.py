import pytest

from pbem.mail import saved
from tests.mail.support import files, no_pictures, open_office, prose, reply


@pytest.fixture
def office(tmp_path):
    with open_office(tmp_path / "home") as office, no_pictures():
        yield office


def pages(mail):
    return {name: page for name, page in files(mail).items() if name.endswith(".html")}


def test_the_first_report_tells_of_the_board_which_comes_on_request(office):
    first = office.start()[0]
    assert "`board`" in prose(first) and "`board always`" in prose(first) and not pages(first)
    length = office.length()
    (answer,) = office.say("us", "board")
    page = pages(answer)["med-board.html"].decode()
    assert '"side":"us"' in page and office.length() == length
    key = answer["Subject"].rpartition("(")[2].rstrip(")")
    assert len(key) > 8 and key not in page and "example.org" not in page


def test_board_always_brings_it_with_each_report_of_that_side_until_off(office):
    def next_reports():
        while len(news := office.move()) < 2:
            pass
        return [set(pages(office.latest[side])) for side in ("us", "soviet")] if news else None

    office.start()
    assert "med-board.html" in pages(office.say("us", "board always")[0])
    assert next_reports() == [{"med-board.html"}, set()]
    assert "`board always`" not in prose(office.latest["us"])
    office.say("us", "board off")
    assert next_reports() == [set(), set()] and office.game().verify().ok


def test_the_replay_comes_on_request_and_with_the_last_report(office):
    office.start()
    assert set(pages(office.say("us", "replay")[0])) == {"med-replay.html"}
    last = office.say("soviet", "resign")
    assert [set(pages(mail)) for mail in last] == [{"med-replay.html"}] * 2
    assert office.game().verify().ok


def test_a_wrong_word_after_board_is_named(office):
    office.start()
    (answer,) = office.say("us", "board allways")
    assert office.outcome != "accepted" and "`always` or `off`" in prose(answer)


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("Board.\n\nSent from my phone", "answered"),
        ("show map Kirov", "answered"),
        ("resign", "refused: no block"),
        ("check", "refused: no block"),
        ("board\npass", "refused: no block"),
        ("Help is at hand while I am away.", "refused: no orders"),
    ],
)
def test_a_short_question_alone_needs_no_markers(office, typed, outcome):
    office.post(reply(office.start()[0], typed))
    assert office.outcome == outcome


def test_a_word_beside_a_file_is_no_question(office):
    message = reply(office.start()[0], "Replay")
    message.add_attachment(b"a move", "application", "octet-stream", filename="a.vlog")
    office.post(message)
    assert office.outcome == "refused: no block"


def test_board_always_with_no_markers_is_found_in_the_player_s_own_mail(office, tmp_path):
    message = reply(office.start()[0], "board always")
    assert pages(office.post(message)[0])
    (tmp_path / "sent.eml").write_bytes(message.as_bytes())
    (sent,) = saved.read([tmp_path / "sent.eml"], "med").sent
    assert sent.says(office.sealed()[-1], True) and not sent.says("resign", False)
