"""The page that checks any export, in a real browser."""

from tests.audit import checker
from tests.audit.forgery import resigned
from tests.audit.postbag import mail_to
from tests.support import run, start


def drop(tab, *files):
    """Choose these files on a fresh page, and give what it then says."""
    tab.open(checker.PAGE.as_uri())
    field = tab.call("Runtime.evaluate", expression="document.getElementById('files')")["result"]
    tab.call("DOM.setFileInputFiles", files=[*map(str, files)], objectId=field["objectId"])
    while (text := tab.run("document.getElementById('verdict').innerText")) in ("", "Checking..."):
        pass
    return text


def test_the_published_page_is_the_one_that_the_command_writes(tmp_path):
    run(tmp_path, "checker", "-o", tmp_path / "checker.html")
    assert (tmp_path / "checker.html").read_bytes() == checker.PAGE.read_bytes()


def test_it_agrees_with_verify_and_says_what_it_has_shown(tab, host, tmp_path):
    game = start(host, "spruance-leader", "g", table=True, mail=True)
    game.submit("us", "roll 2d6 for <img src=x onerror=alert(1)>\nword Zo\u00eb")
    game.submit("us", "roll d10 for luck")
    assert set(checker.compare(tab, [game], 12)) == {"no fault", "chain", "dice"}
    log, report = tmp_path / "g.jsonl", tmp_path / "report.eml"
    log.write_bytes(game.export("us"))
    report.write_bytes(mail_to(host, "us")[-1])
    assert "rewritten would pass" in drop(tab, log)
    assert f"up to event {len(game.match.events)}" in drop(tab, report, log)
    tab.run("number.value = 1; number.dispatchEvent(new Event('input'))")
    assert "<img src=x" in tab.run("roll.innerText") and not tab.run("document.images.length")
    assert len(tab.heard("Network.requestWillBeSent")) == 1
    log.write_bytes(resigned(game, game.match.events))
    assert "two different histories" in drop(tab, report, log)
