"""After a ruling, a void answer is kept only while it means what it meant."""

import pytest

from pbem.core.events import Answered
from pbem.core.step import Step, Wait
from pbem.rules.fleet.combat.targets import Restack
from tests.sixth_fleet.harness import GAME, position


class Unanswered(Step):
    def write(self, event):
        pass

    def answers(self, questions):
        raise Wait({})


def asked_again(ships, answer):
    state = position("SO 0628 Kirov Minsk Lazo").state
    step = Unanswered(GAME, state)
    step.carried.append(answer)
    return step.ask(Restack(state, "soviet", state.living(ships), "SSM"))


ANSWER = Answered("soviet", "restack", ("restack Minsk Kirov",))


def test_an_answer_is_kept_for_the_same_question():
    assert asked_again(["Kirov", "Minsk"], ANSWER) == ("Minsk", "Kirov")


@pytest.mark.parametrize(
    ("ships", "answer"),
    [
        (["Kirov", "Minsk", "Lazo"], ANSWER),
        (["Kirov", "Lazo"], ANSWER),
        (["Kirov", "Minsk"], Answered("us", "restack", ANSWER.lines)),
    ],
    ids=["a ship has joined", "a ship has gone", "the other side gave it"],
)
def test_the_player_is_asked_again_when_the_question_has_changed(ships, answer):
    with pytest.raises(Wait):
        asked_again(ships, answer)
