import pytest

from pbem import Host


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "home", create=True) as host:
        yield host
