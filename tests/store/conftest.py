import os

import pytest

from pbem import Host
from pbem.store.copying import migrate
from tests.mail.support import no_pictures
from tests.store import cluster


@pytest.fixture(autouse=True)
def _no_pictures():
    with no_pictures():
        yield


@pytest.fixture(scope="session")
def postgres():
    if not cluster.AVAILABLE:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs PostgreSQL")
    with cluster.cluster() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def home(request, tmp_path):
    if request.param == "postgresql":
        migrate(tmp_path / "home", request.getfixturevalue("postgres").schema())
    return tmp_path / "home"


@pytest.fixture
def sqlite_host(tmp_path):
    with Host(tmp_path / "home", create=True) as host:
        yield host


@pytest.fixture
def host(home):
    """Every test that takes it runs on both databases."""
    with Host(home, create=True) as host:
        yield host
