"""A fault on the host's side harms no other game, loses no order, and is named by `doctor`."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from pbem import Host
from pbem.referee import slots
from pbem.referee.schedule.overview import listing
from pbem.resources import TEMPLATES
from pbem.store.location import SETTING
from pbem.store.store import Damaged, Writes
from tests.mail.support import Office, block, prose, reply
from tests.store.kills import SCENARIO
from tests.store.test_backup import restored, saved
from tests.store.test_doctor import execute, faults
from tests.support import run, start


@pytest.fixture
def office(tmp_path):
    """Its clock is right, as the commands' is."""
    office = Office(tmp_path / "home")
    office.now = datetime.now(UTC)
    with office.host:
        yield office


def order(office, *lines):
    return reply(office.latest["us"], block(*lines)).as_bytes()


def written(home):
    return {file.name.split("-")[1] for file in home.glob("outbox/*.eml")}


def alerts(home):
    return (home / "alerts.txt").read_text("utf-8")


def override(home, name, text):
    (file := home / "templates" / name).parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text if isinstance(text, bytes) else text.encode())


def zero_the_page_with(file, mark):
    with closing(sqlite3.connect(file)) as database:
        database.execute("VACUUM")  # which leaves no stale copy of the mark
        [(size,)] = database.execute("PRAGMA page_size")
    with file.open("r+b") as raw:
        raw.seek(raw.read().index(mark) // size * size)
        raw.write(bytes(size))


def test_a_damaged_page_stops_only_its_own_game(tmp_path):
    with Host(home := tmp_path / "home", create=True) as host:
        game = start(host, SCENARIO, "a", mail=True)
        for number in range(30):
            game.submit("us", f"press signal {number}. {'x ' * 200}", mail=False)
        start(host, SCENARIO, "b", mail=True)
        good = (file := saved(host)).read_bytes()
    zero_the_page_with(home / "pbem.db", b"signal 15.")

    assert run(home, "mail", "run").exit_code == 0
    assert written(home) == {"b"}
    assert "trouble with a" in alerts(home)
    assert run(home, "submit", "b", "--as", "us", "-", input="press still here").exit_code == 0
    found = faults(home)
    assert "is damaged" in found["store"]
    assert found["games"].startswith("a: ") and "b: " not in found["games"].split()

    result = run(home, "backup", "-o", file)
    assert (result.exit_code, file.read_bytes()) == (1, good)
    assert "the game a is damaged, and was left out" in result.stderr
    with restored(file.with_stem("backup-2")) as again:
        assert [game.game for game in again.games()] == ["b"]
        assert "still here" in again.open("b").papers.log()
    first = run(home, "backup", "-o", file.with_stem("first"))  # with no older backup to keep
    assert first.exit_code == 1
    assert "was left out" in first.stderr and "was kept" not in first.stderr


def test_events_that_vanish_from_a_log_are_not_passed_over(host):
    """PostgreSQL reads a page of zeros as an empty one."""
    start(host, SCENARIO, "a")
    sqlite = (host.home / "pbem.db").exists()
    execute(
        host,
        "DROP TRIGGER no_delete" if sqlite else "DROP TRIGGER no_change ON stored_events",
        "DELETE FROM stored_events WHERE originator_version = 3",
    )
    with Host(host.home) as other, pytest.raises(Damaged, match="events are missing"):
        other.open("a")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mail/notices.txt", (TEMPLATES / "mail/notices.txt").read_text("utf-8") + "{% if %}"),
        ("mail/notices.txt", "{{ nope }}"),
        ("mail/letter.html", "{{ 1 // 0 }}"),
        ("report.txt", "A report".encode("utf-16")),
        ("report.txt", "{% include 'report.txt' %}"),
        ("events.txt", "{% macro Press(e) %}{{ e.nope }}{% endmacro %}"),
    ],
    ids=["syntax", "undefined", "arithmetic", "encoding", "endless", "one macro"],
)
def test_a_broken_template_gives_way_to_the_shipped_one(office, name, text):
    office.start(scenario=SCENARIO)
    override(office.home, name, text)
    news = [*office.say("us", "press ahoy"), *office.say("us", "nonsense")]
    assert "ahoy" in prose(office.latest["soviet"])
    assert any("orders refused" in message["Subject"] for message in news)
    assert f"templates/{name} is broken" in office.latest["host"]["Subject"]
    assert name in faults(office.home)["templates"]


def test_doctor_finds_a_broken_template_before_it_is_used_and_sees_it_mended(sqlite_host):
    start(sqlite_host, SCENARIO, "med")
    home = sqlite_host.home
    for name, text in {"report.txt": "{{ nope }}", "odds.txt": "\n{% if %}", "log.txt": ""}.items():
        override(home, name, text)
    found = faults(home)["templates"]
    assert "'nope' is undefined" in found and "odds.txt fails (line 2" in found
    assert "log.txt" not in found
    for name in ("report.txt", "odds.txt"):
        override(home, name, "\ufeffAll quiet")
    assert faults(home) == {}
    assert run(home, "report", "med", "--as", "us").stdout == "All quiet"


def test_notices_from_an_older_pbem_need_not_hold_every_macro(office):
    office.start(scenario=SCENARIO)
    override(office.home, "mail/notices.txt", "{% macro restored() %}Back{% endmacro %}")
    assert "orders refused" in office.say("us", "nonsense")[0]["Subject"]
    assert "templates" not in faults(office.home)


def test_orders_that_took_effect_exit_with_0_whatever_the_template(sqlite_host):
    start(sqlite_host, name="med", table=True)
    override(sqlite_host.home, "report.txt", "{{ nope }}")
    result = run(sqlite_host.home, "submit", "med", "--as", "us", "-", input="roll 2d6 for luck")
    assert result.exit_code == 0
    assert "for luck" in result.stdout
    assert result.stderr.count("report.txt") == 1


def test_orders_and_reports_wait_for_lost_secrets(office):
    office.start(scenario=SCENARIO)
    home, store, raw = office.home, office.host.store, order(office, "press kept")
    office.game().submit("soviet", "press waiting")
    keys, waiting = store.get(slots.keys("med")), len(store.letters())
    execute(office.host, "DELETE FROM vault WHERE name = 'keys/med'")
    start(office.host, SCENARIO, "other", mail=True)

    assert run(home, "mail", "ingest", input=raw).exit_code == 75
    assert run(home, "mail", "run").exit_code == 0
    assert "other" in written(home) and "secrets of med" in alerts(home)
    assert len(store.letters()) == waiting > 0
    assert "secrets of med are missing" in run(home, "status", "med").stderr
    assert "secrets of med are missing" in faults(home)["games"]

    store.commit(Writes(entries=[slots.keys("med").holding(keys)]))
    assert run(home, "mail", "run").exit_code == 0
    assert not store.letters()
    assert run(home, "mail", "ingest", input=raw).stdout == "accepted\n"


def test_deadlines_come_back_after_a_clock_that_was_a_year_fast(office):
    def latest_deadline():
        rows = listing(office.host)
        assert all(deadlines.due for _, deadlines in rows)
        times = (time for _, deadlines in rows for time in deadlines.due.values())
        return max(map(datetime.fromisoformat, times))

    office.start("before", SCENARIO)
    office.run()
    office.run(days=365)
    office.start("during", SCENARIO)
    office.now -= timedelta(days=365)
    assert "a round was run at" in faults(office.home)["clock"]

    news = office.run(minutes=5)
    assert any("clock" in message["Subject"] for message in news)
    office.start("after", SCENARIO)
    due = latest_deadline()
    assert timedelta(days=6) < due - office.now <= timedelta(days=7)
    office.run(minutes=5)
    assert latest_deadline() == due


def test_an_emptied_database_is_no_new_host(office):
    office.start(scenario=SCENARIO)
    home, raw, good = office.home, order(office, "pass"), (file := saved(office.host)).read_bytes()
    office.host.store.close()
    (home / "pbem.db").write_bytes(b"")
    assert run(home, "mail", "ingest", input=raw).exit_code == 75
    assert "lost its tables" in faults(home)["store"]
    assert run(home, "backup", "-o", file).exit_code == 1
    assert "lost its tables" in run(home, "demo").stderr
    assert (file.read_bytes(), (home / "pbem.db").read_bytes()) == (good, b"")


def test_a_database_without_tables_is_a_fault(tmp_path, postgres):
    with closing(sqlite3.connect(tmp_path / "pbem.db")) as database:
        database.execute("CREATE TABLE other (x)")
    assert "lost its tables" in faults(tmp_path)["store"]
    (tmp_path / SETTING).write_text(postgres.database())
    assert "database.url" in faults(tmp_path)["store"]
