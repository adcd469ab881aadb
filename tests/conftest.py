import gc
import os
import shutil
import sys
import tempfile
from email.headerregistry import HeaderRegistry
from functools import lru_cache
from pathlib import Path

import jinja2
import pytest

from pbem import Host
from tests.audit import chromium
from tests.support import needs, number_games_for

RAM_DISK = Path("/dev/shm")


def pytest_configure(config):
    config.addinivalue_line("markers", "pictures: a test of mail that draws its maps and rosters")
    # Games make many small objects and few cycles, so frequent collections find little.
    gc.set_threshold(50_000, 20, 100)
    # Without stored bytecode, each process that a test starts compiles the package again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    # Every commit waits for the disk, unless the temporary folder is in memory.
    if os.access(RAM_DISK, os.W_OK) and shutil.disk_usage(RAM_DISK).free > 2**31:
        tempfile.tempdir = os.environ.setdefault("TMPDIR", str(RAM_DISK))


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef, request):
    number_games_for(f"{request.node.nodeid} {fixturedef.argname} {request.param_index}")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    number_games_for(item.nodeid)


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


@pytest.fixture(scope="session", autouse=True)
def _parse_each_header_once():
    """The `email` package parses a header at every look, and what it gives cannot be changed."""
    real = HeaderRegistry.__call__
    remembered = lru_cache(4096)(real)

    def parse(registry, name, value):
        return (remembered if type(value) is str else real)(registry, name, value)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(HeaderRegistry, "__call__", parse)
        yield


@pytest.fixture(scope="session")
def tab(tmp_path_factory):
    needs("chromium")
    with chromium.tab(tmp_path_factory.mktemp("profile")) as tab:
        yield tab


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "home", create=True) as host:
        yield host
