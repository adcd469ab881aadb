import pytest

from pbem.referee.club import members
from pbem.referee.club.record import change
from tests.mail.support import no_pictures, open_office


@pytest.fixture
def office(tmp_path):
    with open_office(tmp_path / "home") as office, no_pictures():
        yield office


@pytest.fixture
def club(office):
    for name in ("ann", "bob", "cy"):
        change(
            office.host, lambda club, name=name: members.enrol(club, name, f"{name}@example.org")
        )
    office.deliver()
    return office
