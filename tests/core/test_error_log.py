"""An unexpected error is told in one line, and its traceback is kept in the home."""

from pbem.referee.schedule import timers
from pbem.reports.papers import Papers
from tests.support import run, start


def broken(*arguments, **named):
    raise ZeroDivisionError("deep inside")


def test_a_command_keeps_the_traceback(host, monkeypatch):
    name = start(host).name
    monkeypatch.setattr(Papers, "log", broken)
    result = run(host.home, "log", name, faulty=True)
    assert result.exit_code == 1
    assert "errors.log" in result.stderr and "Traceback" not in result.stderr
    assert "in broken" in (host.home / "errors.log").read_text("utf-8")


def test_a_round_keeps_the_traceback(host, monkeypatch):
    name = start(host).name
    monkeypatch.setattr(timers, "tell_observers", broken)
    timers.tend(host)
    kept = (host.home / "errors.log").read_text("utf-8")
    assert f"trouble with {name}" in kept and "in broken" in kept


def test_a_refusal_is_no_error(host):
    assert run(host.home, "log", "nothing").exit_code == 1
    assert not (host.home / "errors.log").exists()
