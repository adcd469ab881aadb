"""When a log's disagreement with a player's mail, or with a second adjudication, is a fault."""

from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.lines import Note
from pbem.referee.audit import levels, replay
from pbem.referee.audit.mail import Mail, Received, check_sent
from pbem.referee.audit.verdict import Verdict
from tests.audit.logs import NEUTRAL, STEP, end, fault_of, finds
from tests.audit.test_sent_mail import mail

SECRET = e.Hidden("")


def checked(events, sent=(), read=()):
    saved = Mail([Received(side, 1, None) for side in read], [*sent])
    return fault_of(check_sent, None, [NEUTRAL, *events], saved, Verdict(0, created=NEUTRAL))


@pytest.mark.parametrize(
    ("wrote", "read", "cause"),
    [
        (["us"], [], "hides orders of us"),
        (["us"], ["soviet"], "hides orders of us"),
        (["soviet"], ["us"], ""),
        (["us", "soviet"], [], ""),
        ([], ["us"], ""),
    ],
)
def test_a_copy_must_show_the_orders_of_a_side_that_the_player_wrote_for(wrote, read, cause):
    sent = [mail(side=side) for side in wrote]
    assert finds(checked([SECRET, e.Plan("soviet"), end()], sent, read), cause)


def test_a_public_copy_does_not_do_for_a_player_who_also_has_the_other_side_s_reports():
    assert "hides orders of us" in checked([SECRET, SECRET, end()], [mail(side="us")], ["soviet"])


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("by_mail", [False, True])
def test_only_a_player_at_the_keyboard_can_switch_standing_orders_off(strict, by_mail):
    found = checked([replace(end(), strict=strict)], [mail()] * by_mail, ["us"])
    assert finds(found, "switched off" if strict and by_mail else "")


PLAN = e.Plan("us")


@pytest.fixture(autouse=True)
def _no_state(monkeypatch):
    """Only events are compared, so no game is needed."""
    monkeypatch.setattr(replay.Rerun, "refold", lambda *_: None)


def noted(**changes):
    return replace(PLAN, notes=(replace(Note("skipped", "halt", reason="why"), **changes),))


@pytest.mark.parametrize(
    ("logged", "due", "agree"),
    [
        (STEP, STEP, True),
        (STEP, e.StepBegan(2), False),
        (SECRET, PLAN, True),
        (SECRET, e.Hidden("00"), True),
        (SECRET, STEP, False),
        (PLAN, replace(PLAN, held=True), False),
        (noted(reason="reworded"), noted(), True),
        (noted(), noted(reason="reworded"), True),
        (noted(text="sink Kirov"), noted(), False),
        (noted(fate="done"), noted(), False),
        (noted(sent=2), noted(), False),
        (noted(), PLAN, False),
        (PLAN, noted(), False),
        (PLAN, noted(fate="changed"), True),
        (noted(fate="changed"), PLAN, False),
    ],
)
def test_an_event_must_be_the_one_that_is_due_or_a_hidden_secret(logged, due, agree):
    found = fault_of(replay.Rerun(None, [NEUTRAL, logged], 1).append, due)
    assert finds(found, "" if agree else "event 2")


@pytest.mark.parametrize(
    ("log", "given", "cause"),
    [
        ([STEP, end()], 2, ""),
        ([STEP, end()], 1, "event 3: no order or control leads to it"),
        ([STEP, end(), STEP], 3, "event 5: no order or control leads to it"),
        ([STEP, end(), STEP], 2, "event 4: it belongs to no adjudication"),
    ],
)
def test_an_adjudication_gives_its_events_and_no_others(monkeypatch, log, given, cause):
    monkeypatch.setattr(replay, "decide", lambda match, *_: [*map(match.append, log[:given])])
    for name in ("_input", "_keys"):
        monkeypatch.setattr(replay, name, Mock())
    assert finds(fault_of(replay.replay, None, [NEUTRAL, *log], 1, {}), cause)


def test_an_error_counts_against_the_log_only_where_a_game_s_code_runs():
    verdict = Verdict(0)
    for level in ("dice", "rules", "orders"):
        with levels._catching(verdict, level):
            raise KeyError
    with pytest.raises(KeyError), levels._catching(verdict, "chain"):
        raise KeyError
    assert [*verdict.faults] == ["dice", "rules", "orders"]
