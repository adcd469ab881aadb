"""Sentences mean what they say, or are refused with the cause."""

from pathlib import Path

from pbem.core.orders.reader import read_orders
from pbem.rules.spruance_leader.game import GAME
from tests.spruance_leader.support import Scripted, fight, in_port


def spelled(line):
    guards = "".join(f"if {guard.condition}: " for guard in line.guards)
    return (f"mission {line.turn}: " if line.turn else "") + guards + line.text


def test_phrasings_mean_what_they_say_or_are_refused_with_the_cause():
    states = {
        "[opening]": Scripted().state,
        "[port]": in_port().state,
        "[fight]": fight("Udaloy C3", "Slava C4", "K-454 C2").state,
    }
    wrong = []
    for line in (Path(__file__).parent / "phrasings.txt").read_text("utf-8").splitlines()[1:]:
        if line in states:
            state = states[line]
            continue
        typed, meaning = line.split(" => ")
        orders = read_orders(typed.replace(" | ", "\n"), GAME.language, state, "us", 1)
        found = f"!{orders.errors[0]}" if orders.errors else "; ".join(map(spelled, orders.lines))
        if found != meaning and not (found[:1] == meaning[0] == "!" and meaning[1:] in found):
            wrong.append(f"{typed!r}\n    is {found}\n    not {meaning}")
    assert not wrong, "\n".join(wrong)
