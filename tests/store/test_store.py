import threading
from unittest.mock import patch

import pytest

from pbem import Host, Refused
from pbem.core.log.letter import Letter
from pbem.core.step import Step
from pbem.referee.decide import inputs
from pbem.referee.transaction import attempt, transact
from pbem.store.slots import Slot
from pbem.store.sqlite import SQLite
from pbem.store.store import Conflict, Writes
from tests.support import run, start


def test_the_database_itself_refuses_to_change_the_log(host):
    start(host, name="a")
    database, before = host.store.database, host.store.records("a")
    its_own = (
        ["INSERT OR REPLACE INTO stored_events VALUES ('a', 2, 'x', '')"]
        if isinstance(database, SQLite)
        else [
            "TRUNCATE stored_events",
            "SET LOCAL session_replication_role = replica; DELETE FROM stored_events",
        ]
    )
    for statement in [
        "UPDATE stored_events SET topic = 'x'",
        "DELETE FROM stored_events",
        "INSERT INTO stored_events VALUES ('a', 999, 'x', '')",
        "INSERT INTO stored_events VALUES ('b', 2, 'x', '')",
        "INSERT INTO stored_events VALUES ('a', 2, 'x', '')"
        " ON CONFLICT (originator_id, originator_version) DO UPDATE SET topic = 'x'",
        *its_own,
    ]:
        with pytest.raises(Conflict) as refused:
            database.write([(statement, ())])
        assert "append-only" in str(refused.value.__cause__)
    assert host.store.records("a") == before


def test_a_newer_format_is_refused(host):
    host.store.database.write([("INSERT INTO store_format VALUES (99)", ())])
    result = run(host.home, "games")
    assert result.exit_code == 1
    assert "format 99" in result.stderr


def test_a_fault_in_mid_adjudication_leaves_no_event_and_no_letter(host):
    game = start(host)
    game.submit("us", "pass", mail=False)
    before = game.papers.status()
    real = Step.record

    def record(step, event):
        if event.topic == "die.rolled/1":
            raise MemoryError
        real(step, event)

    with patch.object(Step, "record", record), pytest.raises(MemoryError):
        game.submit("soviet", "pass")
    assert game.papers.status() == before
    assert not host.store.letters()


def test_a_clash_beside_the_events_rolls_them_back(host):
    game = start(host)
    transact(game, inputs.Orders("us", "pass"), handled="<once@example.org>")
    length, letters = len(game.match.events), host.store.letters()
    with pytest.raises(Conflict):
        attempt(game, inputs.Orders("us", "press hello"), handled="<once@example.org>")
    assert host.store.length(game.stream) == length
    assert host.store.letters() == letters


def test_a_clash_of_events_rolls_back_what_is_beside_them(host):
    game = start(host)
    with Host(host.home) as other:
        other.open(game.name).submit("us", "press first", mail=False)
    with pytest.raises(Conflict):
        attempt(game, inputs.Orders("us", "press hello"), handled="second")
    assert not host.store.letters()
    assert not host.store.is_handled("second")


def test_a_change_with_no_events_is_written(host):
    letter = Letter("", "host", text="100% ?")
    slot = Slot("a/b", str, text=True)
    entries = [slot.holding("é\0%s")]
    host.store.commit(Writes(letters=[letter], handled="é %s ?", entries=entries))
    assert [found for _, found in host.store.letters()] == [letter]
    assert host.store.is_handled("é %s ?")
    assert host.store.get(slot) == "é\0%s"


def test_the_environment_cannot_choose_a_database_or_code_to_import(host, monkeypatch):
    for name in ("PERSISTENCE_MODULE", "LOGS_MAPPER_TOPIC", "CIPHER_TOPIC", "TRANSCODER_TOPIC"):
        monkeypatch.setenv(name, "no_such_module:Thing")
    monkeypatch.setenv("POSTGRES_ENABLE_DB_FUNCTIONS", "y")
    with Host(host.home) as other:
        name = start(other).name
        other.open(name).submit("us", "press hello")
    assert host.store.length(name) > 1
    assert host.store.letters()


def test_catching_up_gives_only_the_later_events_and_their_head(host):
    match = start(host, name="a").match
    length, codec = len(match.events), match.game.codec
    head = host.store.records("a")[-1].head
    assert host.store.events("a", codec, after=length - 2) == (match.events[-2:], head)
    assert host.store.events("a", codec, after=length)[0] == []


def test_a_lock_has_one_holder(host):
    with Host(host.home) as other:
        with host.store.exclusive("outbox") as first:
            with other.store.exclusive("outbox", 0.05) as second:
                assert (first, second) == (True, False)
            with other.store.exclusive("inbox", 0.05) as another:
                assert another
        with other.store.exclusive("outbox", 5) as later:
            assert later


def test_two_processes_writing_at_once_lose_nothing(host):
    name = start(host).name

    def write(side):
        with Host(host.home) as own:
            for number in range(5):
                own.open(name).submit(side, f"press {side} {number}", mail=False)

    threads = [threading.Thread(target=write, args=[side]) for side in ("us", "soviet")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert host.open(name).papers.log().count("says:") == 10


def test_a_name_is_given_once(host):
    start(host, name="a")
    with pytest.raises(Refused, match="already a game"):
        start(host, name="A")


def test_the_position_at_an_earlier_event_is_what_it_was_then(host):
    game = start(host, options=["logistics"])
    seen = []
    while game.match.turn < 4:
        side = next(iter(game.match.ledger.waiting))
        game.submit(side, game.suggest(side))
        seen.append((game.papers.status(), game.papers.roster("us")))
    for status, roster in seen:
        assert game.papers.status(at=status["events"]) == status
        assert game.papers.roster("us", at=status["events"]) == roster
