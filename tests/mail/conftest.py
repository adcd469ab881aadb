import os
from contextlib import nullcontext

import pytest

from tests.mail import servers
from tests.mail.support import no_pictures, open_office


@pytest.fixture(autouse=True)
def _pictures(request):
    """Only a test with the mark `pictures` has its maps and rosters drawn."""
    with nullcontext() if request.node.get_closest_marker("pictures") else no_pictures():
        yield


@pytest.fixture
def office(tmp_path):
    with open_office(tmp_path / "home") as office:
        yield office


@pytest.fixture(scope="session")
def dovecot():
    if not servers.DOVECOT:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Dovecot is not installed")
    with servers.dovecot() as server:
        yield server


@pytest.fixture
def smtp(tmp_path, monkeypatch):
    monkeypatch.setenv("PBEM_MAIL_PASSWORD", servers.PASSWORD)
    with servers.smtp(tmp_path) as server:
        yield server
