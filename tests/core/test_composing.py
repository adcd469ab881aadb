"""What a player function's answers become, and which choices are in sight. It is turn 2, PM."""

from random import Random

import pytest

from pbem import OrdersRefused
from pbem.core.game import WANTS_TO_SEE
from pbem.core.offers import flattened
from pbem.core.play.choices import choices, within
from pbem.core.play.composer import compose
from pbem.rules.fleet.state import REINFORCEMENT, UNPLACED, Due
from tests.sixth_fleet.harness import play, position

SHIPS = "US 0626 Deyo", "US 0326 Drum", "SO 0628 Kirov*"
SAIL = {"segment": ["segment surface", "segment submarine"], "activate": ["activate Deyo"]}


@pytest.fixture(scope="module")
def match():
    """The US is to choose a segment. Shared: only to be looked at."""
    return play(*SHIPS).match


@pytest.fixture(scope="module")
def morning():
    """Both sides owe their missions. Shared: only to be looked at."""
    return (
        position("US 1126 P3 P3", "SO 0640 Kirov", "SO 1128 Minsk", "SO 2245 T16/RCN", turn=4)
        .run()
        .match
    )


@pytest.fixture(scope="module")
def attacked():
    """The Soviet is asked to restack. Shared: only to be looked at."""
    soviet = "standing restack ask; segment surface; activate Kirov; move to 0629"
    us = "segment surface; activate Deyo; ssm Kirov"
    return play("US 0626 Deyo", "SO 0627 Kirov* Slava*", us=us, soviet=soviet).match


def written(match, wishes, side="us", pad=(), **manner):
    def player(question, rng, memo):
        memo.update(pad)
        return wishes.get(question.kind, ())

    return "; ".join(compose(match, side, player, Random(1), **manner))


FIRST = "segment surface;   activate Deyo;     halt"


@pytest.mark.parametrize(
    ("manner", "orders"),
    [
        ({"strict": True}, FIRST),
        ({"pad": {WANTS_TO_SEE: True}}, FIRST),
        ({}, f"{FIRST}; if quiet;   segment submarine; endif"),
        ({"ahead": True}, f"{FIRST}; segment submarine"),
    ],
)
def test_how_far_ahead_a_player_orders(match, manner, orders):
    assert written(match, SAIL | {"act": ["halt"]}, **manner) == orders


def test_only_the_first_legal_wish_is_written_and_its_reason_stands_above_it(match):
    wishes = {"segment": ["segment space", "segment submarine # " + "x " * 23, "segment surface"]}
    assert written(match, wishes, strict=True) == f"# {'x ' * 21}x; # x; segment submarine"


def test_every_legal_wish_is_written_where_a_choice_takes_several(morning):
    flights = ["mission P3-1 recon CM", "mission P3-1 recon EM", "mission P3-2 recon EM"]
    assert written(morning, {"mission": flights}, strict=True) == f"{flights[0]}; {flights[2]}"
    assert written(morning, {}, strict=True) == "mission none"


def test_a_line_that_fails_a_later_question_is_left_out(match):
    wishes = SAIL | {"act": ["ssm 0628: Kirov 99", "halt"]}
    assert "ssm" not in written(match, wishes, strict=True)


def test_a_reaction_is_sent_alone_and_keeps_the_orders_that_are_pending(attacked):
    wishes = SAIL | {"restack": ["restack Slava Kirov"]}
    assert written(attacked, wishes, "soviet") == "restack Slava Kirov"


@pytest.mark.parametrize("strict", [False, True])
def test_a_fresh_plan_withdraws_the_old_one(strict):
    match = play(*SHIPS, us="turn 5; segment air").match
    assert written(match, SAIL, strict=strict).startswith("withdraw") != strict


def test_a_side_that_owes_nothing_does_not_pass(match):
    assert written(match, {}, "soviet", strict=True) == ""


def kinds(found):
    return " ".join(choice.kind + "!" * choice.now for choice in found)


@pytest.mark.parametrize(
    ("side", "given", "few", "in_sight"),
    [
        ("us", "", False, "segment!"),
        ("soviet", "", False, "segment"),
        ("us", "segment surface", False, "activate! segment"),
        ("us", "segment surface\nactivate Deyo", True, "act!"),
    ],
)
def test_the_choices_in_sight_end_at_the_next_segment(match, side, given, few, in_sight):
    assert kinds(choices(match, side, given, moves=False, odds=False, depth=0, few=few)) == in_sight


@pytest.mark.parametrize(("level", "kind"), [(1, None), (2, "activate"), (3, None)])
def test_the_next_choice_is_given_only_if_it_is_of_that_level(match, level, kind):
    assert getattr(within(match, "us", "segment surface", level), "kind", None) == kind


def offers(match, given, **detail):
    return dict(flattened(choices(match, "us", given, **detail)[0].offers))


@pytest.mark.parametrize("depth", [0, 1])
def test_offers_lead_on_only_as_deep_as_is_asked(match, depth):
    texts = offers(match, "", moves=False, odds=False, depth=depth)
    assert max(text.count("\n") for text in texts) == depth


def test_the_hexes_in_reach_are_offered_only_on_request(match):
    brief, full = (offers(match, "activate Deyo", moves=moves, depth=0) for moves in (False, True))
    assert "move to 0625" in full.keys() - brief.keys()


def test_an_answer_that_has_been_begun_is_offered_only_what_adds_to_it(morning):
    texts = offers(morning, "mission P3-1 recon CM", moves=False, depth=0)
    assert {text.split()[1] for text in texts} == {"P3-2"}


def test_no_choices_follow_a_line_that_cannot_be_read(match):
    with pytest.raises(OrdersRefused, match="no order 'frobnicate'"):
        within(match, "us", "frobnicate", 1)


def test_the_choices_start_from_the_present_whatever_is_pending():
    match = play(*SHIPS, soviet="segment surface; activate Kirov; move to 0629").match
    assert kinds(choices(match, "soviet", moves=False, depth=0)) == "segment"


def test_a_routine_choice_that_comes_twice_in_a_turn_is_written_only_for_its_first_time():
    """A new ally and the reinforcements each bring a choice of substitutes (22.2 and 22.4)."""
    units = {name: {"gone": UNPLACED} for name in ("Lupo", "Orsa", "Mahan")}
    state = {"due": {"Lupo": Due("start"), "Mahan": Due(REINFORCEMENT, 4)}, "phase": "Deployment"}
    setting = {"options": ["optional-deployment"], "units": units, "state": state}
    g = position("IT 0626 Lupo Orsa", "US 0630 Deyo Mahan", advanced=9, turn=4, **setting)
    asked = []

    def player(question, rng, memo):
        asked.append(question.kind)
        return ()

    compose(g.match, "us", player, Random(1))
    assert asked.count("substitute") == 1
