"""Deaths and a full disk. `python -m tests.mail.kills` is the long run."""

import os
from datetime import UTC, datetime

import pytest

from pbem import Host
from tests.mail.kills import soak, story, victim
from tests.mail.support import block, reply
from tests.support import run, start


@pytest.mark.soak
def test_kills_through_a_pipe(tmp_path, smtp):
    assert soak(tmp_path, smtp, None, kills=3, seed=1)["kills"] == 3


@pytest.mark.soak
def test_kills_through_a_mailbox(tmp_path, smtp, dovecot):
    assert soak(tmp_path, smtp, dovecot, kills=4, seed=2)["kills"] == 4


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_full_disk(office, tmp_path):
    office.now = datetime.now(UTC)  # as for the other processes
    office.start()
    side = office.owing()
    text = office.game().suggest(side)
    raw = reply(office.latest[side], block(text), Message_ID="<1@example.org>").as_bytes()
    office.host.store.close()  # the last to close empties the write-ahead file
    runs = [
        victim(office.home, "disk", n, "mail", "ingest", input=raw) for n in (0, 33_000, 150_000)
    ]
    assert [done.returncode for done in runs] == [75, 75, 0]
    assert b"The mail waits" in runs[2].stderr
    assert not any(b"Traceback" in done.stderr for done in runs)
    assert office.news() == []
    run(office.home, "mail", "ingest", input=raw)
    with Host(office.home) as host, Host(tmp_path / "calm", create=True) as calm:
        twin = start(calm, name="med")
        twin.submit(side, text, message_id="<1@example.org>")
        assert story(host.open("med")) == story(twin)
        assert len(office.news()) == len(calm.store.letters())
