"""A taste of `python -m tests.reports.phone`."""

import pytest

from tests.mail.support import Office, files, html, text
from tests.reports import phone

LINK = "https://example.org/" + "a" * 200


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path / "home")
    with office.host:
        yield office


@pytest.mark.parametrize("scenario", ["third-fleet/4", "spruance-leader/north-atlantic-short"])
def test_a_first_report_fits_a_phone(tab, office, tmp_path, scenario):
    assert phone.faults(tab, next(phone.mailed(office, scenario)), tmp_path) == []


def test_a_long_link_or_a_wide_table_does_not_scroll_sideways(tab, office, tmp_path):
    office.start(scenario="sixth-fleet/5")
    office.say("us", f"press {LINK}", "show combat")
    assert LINK in html(office.latest["us"]) and "90+</th>" in html(office.latest["us"])
    assert phone.faults(tab, office.latest["us"], tmp_path) == []
    (answer,) = office.say("us", "show air", "show Nimtz", "help")
    assert phone.faults(tab, answer, tmp_path, report=False) == []


def test_a_large_board_lists_what_matters_and_attaches_the_rest(tab, office, tmp_path):
    office.start(scenario="sixth-fleet/14", options=["logistics"])
    office.move()
    mail = office.latest[office.owing()]
    lines, block, size = phone.sizes(mail)
    assert lines <= 250 and block <= 60 and size <= 80_000
    names = [unit["name"] for unit in office.game().papers.status()["units"]]
    assert not all(name in text(mail) for name in names)
    assert all(name in files(mail)["position.txt"] for name in names)
    assert phone.faults(tab, mail, tmp_path) == []
