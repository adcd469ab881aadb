import jinja2
import pytest

from pbem import Host


def pytest_configure(config):
    config.addinivalue_line("markers", "pictures: a test of mail that draws its maps and rosters")


@pytest.fixture(scope="session", autouse=True)
def _compile_each_template_once():
    """Each new home would compile them all again, which costs more than most tests do."""
    compiled, real = {}, jinja2.Environment.compile

    def compile(env, source, name=None, filename=None, **more):
        if more or not filename:
            return real(env, source, name, filename, **more)
        if (key := (source, name, filename)) not in compiled:
            compiled[key] = real(env, source, name, filename)
        return compiled[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jinja2.Environment, "compile", compile)
        yield


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "home", create=True) as host:
        yield host
