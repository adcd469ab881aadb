import pytest

from tests.pages.player import Player


@pytest.fixture
def player(tab):
    """Whatever a test does, the page must not fail, nor fetch from anywhere but its own address."""
    tab.screen(1000, 640)
    yield Player(tab)
    tab.run("localStorage.clear()")
    asked = [each["request"]["url"] for each in tab.heard("Network.requestWillBeSent")]
    served = asked[0].startswith("http")
    own = "/".join(asked[0].split("/")[:4]) if served else asked[0].partition("#")[0]
    assert not [url for url in asked if not url.startswith((own, "data:"))]
    assert not tab.heard("Runtime.exceptionThrown")
