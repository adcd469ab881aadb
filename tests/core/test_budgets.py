"""One order set costs little to read, play and store. `tests.fuzz.costly` measures the worst."""

from random import Random

import pytest
from msgspec import json

from pbem import OrdersRefused, Refused
from pbem.core import events as e
from pbem.core.lines import Guard, Line
from pbem.core.log.plans import packed, unpacked
from pbem.core.orders import planner
from tests.support import start

LONG = " and ".join(["not Kirov is sunk"] * 9)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (f"pass # {'x' * 1900}\n" * 40, "limit is 64,000"),
        (f"press {'x' * 1900}\n" * 9, "limit is 16,000"),
        (f"pass # {'é' * 1000}\n" * 9, "limit is 16,000"),
        (f"if {'not ' * 60}night: pass", "limit of 200"),
        (f"if {' or '.join(['night'] * 13)}: pass", "limit of 12"),
        (f"if {LONG}: pass\n" * 50, "limit is 8,000"),
        ("".join(f"standing cap never if {LONG} or Deyo within {n} of 0339\n" for n in range(60)),
         "limit is 8,000"),
        ("activate " + "Deyo " * 250, "limit of 1000"),
        ("turn 3\n" + "activate Deyo\nmove to 0949\n" * 400, "limit of 6,000 steps"),
    ],
    ids=range(9),
)  # fmt: skip
def test_a_set_past_a_limit_is_refused_briefly_with_the_limit(host, text, limit):
    with pytest.raises(Refused, match=limit) as refusal:
        start(host).check("us", text)
    assert len(str(refusal.value)) < 2000


@pytest.mark.parametrize("line", ["roll 20d100 for luck\n" * 16, "note x\n" * 301])
def test_a_table_message_has_a_limit_of_dice_and_orders(host, line):
    with pytest.raises(Refused, match="limit is 300"):
        start(host, table=True).check("us", line)


def test_a_refusal_lists_only_its_first_errors(host):
    with pytest.raises(OrdersRefused) as refusal:
        start(host).check("us", "zzqx\n" * 1000)
    assert len(str(refusal.value).splitlines()) < 50


def test_a_large_plan_is_stored_once_and_its_conditions_once(host):
    game = start(host)
    game.submit("us", "pass\n" + f"if {LONG}\n" * 10 + "turn 6\n" + "pass\n" * 780 + "endif\n" * 10)
    plan = game.match.ledger.plan("us")
    game.submit("soviet", "press hello")
    stored = [len(json.encode(ev)) for ev in game.match.events if type(ev) is e.Plan]
    assert sum(stored) < 70_000
    assert max(stored[-2:]) < 4000
    assert host.open(game.name).match.ledger.plan("us").lines == plan.lines
    assert [len(line.guards) for line in plan.lines[-780:]] == [10] * 780
    assert game.verify().ok


def test_any_plan_comes_back_from_its_difference():
    rng, earlier = Random(1), e.Plan("us")
    guards = [Guard(key, f"condition {key}", key % 2 == 0) for key in range(4)]
    for _ in range(60):
        lines = [line for line in earlier.lines if rng.random() < 0.8]
        for _ in range(rng.randrange(40)):
            line = Line(
                rng.randrange(9), "pass", "pass", guards=(*rng.sample(guards, rng.randrange(3)),)
            )
            lines.insert(rng.randint(0, len(lines)), line)
        plan = e.Plan("us", tuple(lines))
        assert unpacked(packed(plan, earlier), earlier) == plan
        earlier = plan
    assert packed(plan, earlier).kept


def test_orders_that_cost_too_much_in_play_hand_control_back(host, monkeypatch):
    game = start(host, dice=[2, 2])
    game.submit("us", "mission none\nDeyo to 0339\nStark to 1236")
    monkeypatch.setattr(planner, "MOST_EFFORT", 12)
    game.submit("soviet", "pass")
    assert game.match.ledger.waiting == {"us": "act"}
    assert "steps of play in one message" in " ".join(game.papers.report("us").split())
