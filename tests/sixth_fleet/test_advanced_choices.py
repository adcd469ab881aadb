"""The advanced game's choices: by default, by hand and by standing order."""

from random import Random

import pytest

from pbem import OrdersRefused
from pbem.rules.fleet.state import UNPLACED, Due
from tests.sixth_fleet.harness import GAME, play
from tests.support import start

NUCLEAR = ["nuclear"]


def overhead(standing):
    hexes = ("US 0626 Deyo", "SO 0636 Kirov", "SO 0640 Sumy", "SO 0642 Lisa")
    return play(*hexes, us=standing, turn=4, options=["satellites"], faces={"16.3": 2})


def off_malta(standing):
    state = {"markers": {("us", "parachutes"): 1}}
    return play("US 0926 Guam", "US 1126 F16", us=standing, turn=4, advanced=9, state=state)


def arriving(standing, how="reinforcement", options=()):
    units = {"Deyo": {"gone": UNPLACED}} if how == "reinforcement" else {"F14": {"gone": UNPLACED}}
    state = {"due": dict.fromkeys(units, Due(how, 4))}
    hexes = ("US 0626 Deyo", "US 1126 F14", "US 0640 Voge")
    return play(*hexes, us=standing, turn=4, advanced=9, units=units, state=state, options=options)


def returning(standing):
    return arriving(f"{standing}; segment air", "survivor", ["long"])


def relieving(standing):
    return arriving(standing, options=["optional-deployment"])


def defending(standing, attack="ssm Biddl", first_user=""):
    hexes = ("US 0626 Biddl*", "SO 0628 Kirov")
    setting = {"turn": 5, "options": NUCLEAR, "state": {"first_user": first_user}}
    return play(*hexes, us=standing, first="soviet", **setting).soviet(f"activate Kirov; {attack}")


def guest(standing, weapon=""):
    hexes = ("US 1126 F18", "IS 0549", "SO 0546 Lisa*")
    setting = {"options": ["logistics", "allied-bases", "nuclear"], "state": {"basing": {"IS"}}}
    g = play(
        *hexes, us=standing, advanced=9, turn=5, units={"F18": {"hex": 348, "base": 348}}, **setting
    )
    return g.us(f"activate F18; bomb Lisa {weapon}")


def minelaying(standing):
    hexes = ("US 0626 Deyo", "SO 0926 Sumy")
    return play(*hexes, soviet=standing, turn=4, options=["submarine-mines"])


CHOICES = [
    (overhead, "satellite", "satellite Kirov", "satellite Sumy"),
    (off_malta, "invade", "marines none", "marines Malta with Guam"),
    (arriving, "reinforce", "reinforce none", "withhold Deyo"),
    (returning, "rebase", "rebase none", "rebase F14 at 1603"),
    (relieving, "substitute", "substitute none", "substitute Kidd for Deyo"),
    (defending, "warheads", "warheads none", "warheads Biddl"),
    (guest, "pay", "pay Naples", "pay Rota"),
    (minelaying, "seamine", "seamine none", "seamine 1025"),
]


@pytest.mark.parametrize(("situation", "kind", "default", "other"), CHOICES)
def test_a_choice_by_default_and_by_hand(situation, kind, default, other):
    assert situation("").answers(kind)[0] == default
    g = situation(f"standing {kind} ask")
    ((side, asked),) = g.asked.items()
    assert asked == kind
    assert getattr(g, side)(other).answers(kind)[0] == other


@pytest.mark.parametrize(
    ("situation", "standing", "answers"),
    [
        (overhead, "satellite first Lisa", ["satellite Lisa"]),
        (overhead, "satellite submarines", ["satellite Sumy"]),
        (off_malta, "invade always", ["marines Malta with Guam"]),
        (off_malta, "invade at Malta", ["marines Malta with Guam", "drop Malta 1 with F16"]),
        (defending, "warheads always", ["warheads Biddl"]),
        (defending, "warheads second", ["warheads none"]),
        (minelaying, "seamine first 1726 1025", ["seamine 1025"]),
    ],
)
def test_a_standing_order(situation, standing, answers):
    g = situation(f"standing {standing}")
    assert g.answers(standing.split()[0])[: len(answers)] == answers


def test_20_9_the_player_names_the_base_that_pays_and_a_warhead_comes_from_the_units_own():
    assert guest("standing pay first Haifa Rota").spent["Rota AP"] == 1
    g = guest("standing pay first Rota", "nuclear")
    assert (g.spent, g.state.warheads_used["Sigonella", "AP"]) == ({"Sigonella AP": 1}, 1)


def test_20_9_a_guest_at_annaba_draws_nothing_from_algeria():
    hexes = ("US 1218 F18", "AL 0626", "SO 1420 Lisa*")
    g = play(*hexes, advanced=9, options=["logistics", "allied-bases"], state={"basing": {"AL"}})
    assert [box for box in g.us("activate F18; bomb Lisa").spent if "AP" in box] == ["Naples AP"]


def test_the_random_player_rebases_survivors():
    g = returning("standing rebase ask")
    lines = GAME.players["random"](g.match.questions["us"], Random(1), {})
    assert g.us("; ".join(lines)).answers("rebase") != ["rebase none"]


def test_nuclear_area_aa_answers_a_nuclear_attack_unless_forbidden():
    assert defending("", "ssm Biddl nuclear").answers("warheads") == ["warheads Biddl"]
    g = defending("standing warheads never", "ssm Biddl nuclear")
    assert g.answers("warheads") == ["warheads none"]
    g = defending("standing warheads second", first_user="soviet")
    assert g.answers("warheads") == ["warheads Biddl"]


@pytest.mark.parametrize(("attack", "top"), [("ssm", "Voge"), ("bomb", "Deyo")])
def test_a_stack_can_be_ordered_one_way_for_missiles_and_another_for_bombs(attack, top):
    orders = "standing restack order Voge if missiles; standing restack order Deyo if bombs"
    g = play("US 0626 Nimtz* Deyo* Voge*", "SO 0431 T22", us=orders, first="soviet")
    assert g.soviet(f"activate T22; {attack} Nimtz").events("Restacked")[0].ships[0] == top


@pytest.mark.parametrize(("book", "used"), [(False, 0), (True, 1)])
def test_coordination_is_spent_sparingly_only_where_it_can_matter(book, used):
    orders = "mission P3 coordination CM; standing coordinate use 1 sparingly"
    g = play("US 0626 Deyo", "US 1126 P3", "SO 0627 Sumy*", us=orders, turn=4, book=book)
    assert g.us("activate Deyo; asw Sumy").answers("coordinate") == [f"coordinate {used}"]


ADVANCED_KINDS = ("replenish", "warheads", "invade", "satellite", "seamine", "rebase", "pay")


def test_a_game_lists_only_the_choices_that_can_arise_in_it(host):
    options = ["logistics", "nuclear", "submarine-mines", "long", "allied-bases"]
    basic = start(host, "sixth-fleet/1", "basic").papers
    advanced = start(host, "sixth-fleet/9", "advanced", options=options).papers
    for papers, listed in ((basic, False), (advanced, True)):
        report, help = papers.report("us", 1), papers.help(())
        assert {f"standing {kind} " in report for kind in ADVANCED_KINDS} == {listed}
        assert {word in help for word in (*ADVANCED_KINDS, "marines PLACE")} == {listed}
        assert "standing restack " in report


@pytest.mark.parametrize(
    ("order", "cause"),
    [("replenish Deyo", "needs the logistics option"), ("marines 1025", "an advanced scenario")],
)
def test_an_order_that_the_game_has_no_use_for_is_refused_with_the_cause(order, cause):
    with pytest.raises(OrdersRefused, match=cause):
        play("US 0626 Deyo").us(order)


@pytest.mark.parametrize(
    ("situation", "kind", "order", "rule", "cause"),
    [
        (guest, "pay", "pay Haifa", "20.9", "cannot pay"),
        (relieving, "substitute", "substitute Deyo for Deyo", "22.4", "not another US DD"),
        (relieving, "substitute", "substitute Stark for Voge", "22.4", "not one vessel"),
        (arriving, "reinforce", "reinforce Voge at 0626", "22.4", "not waiting"),
        (arriving, "reinforce", "reinforce Deyo at 0626; withhold Deyo", "22.4", "not waiting"),
        (arriving, "reinforce", "reinforce Deyo at 0424", "22.4", "is land"),
        (arriving, "reinforce", "reinforce Deyo at Benghazi", "22.4", "the enemy holds"),
        (returning, "rebase", "rebase F14 at Benghazi", "5.4", "cannot enter play"),
    ],
)
def test_a_faulty_answer_is_told_why(situation, kind, order, rule, cause):
    situation(f"standing {kind} ask").us.refused(order, rule, cause)
