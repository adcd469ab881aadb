import pytest

from pbem.referee.club import members
from pbem.referee.club.record import change
from tests.mail.support import Office, no_pictures


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path / "home")
    with office.host, no_pictures():
        yield office


@pytest.fixture
def club(office):
    for name in ("ann", "bob", "cy"):
        change(
            office.host, lambda club, name=name: members.enrol(club, name, f"{name}@example.org")
        )
    office.deliver()
    return office
