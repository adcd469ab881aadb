"""Sentences mean what they say, or are refused with the cause."""

from pathlib import Path
from random import Random

import pytest

from pbem.core.errors import OrderError
from pbem.core.orders.reader import read_orders
from pbem.rules.spruance_leader.game import GAME
from pbem.rules.spruance_leader.talk.tokens import words_of
from tests.spruance_leader.support import Scripted, fight, in_port
from tests.support import with_a_word_more


def spelled(line):
    guards = "".join(f"if {guard.condition}: " for guard in line.guards)
    return (f"mission {line.turn}: " if line.turn else "") + guards + line.text


def choosing(*drawn):
    state = in_port().state
    state.stage, state.drawn, state.target = "target", list(drawn), 0
    return state


def phrasings(file="phrasings.txt"):
    outfit = in_port().state
    outfit.stage = "outfit"
    states = {
        "[one card]": choosing(13),
        "[three cards]": choosing(16, 22, 17),
        "[outfit]": outfit,
        "[opening]": Scripted().state,
        "[port]": in_port().state,
        "[fight]": fight("Udaloy C3", "Slava C4", "K-454 C2").state,
    }
    for line in (Path(__file__).parent / file).read_text("utf-8").splitlines()[1:]:
        if line in states:
            state = states[line]
        else:
            typed, meaning = line.split(" => ")
            yield state, typed.replace(" | ", "\n"), meaning


def reading(state, typed):
    orders = read_orders(typed, GAME.language, state, "us", 1)
    if orders.errors:
        return f"!{orders.errors[0]}"
    said = [each for line in orders.paraphrases.values() for each in line.orders]
    more = [each for each in said if each.startswith(("(passed", "standing", "show", "board"))]
    return "; ".join([*map(spelled, orders.lines), *more]).replace("passed over: ", "")


@pytest.mark.soak
def test_no_word_with_a_meaning_is_lost():
    rng = Random(1)
    lost = [
        changed
        for state, typed, meaning in phrasings()
        for changed in with_a_word_more(rng, typed)
        if reading(state, changed) == meaning
        if not ("17" in changed and "Spruance" in changed and not state.ships)  # her price
    ]
    assert not lost, "\n".join(lost)


@pytest.mark.soak
@pytest.mark.parametrize("file", ["phrasings.txt", "prose.txt"])
def test_every_card_and_number_that_a_line_names_changes_its_reading(file):
    """Or the line is refused, or the name is shown among the words that are passed over."""
    rng, lost = Random(2), []
    names = ["Moinester", "Osprey", "Okafor", "Vengeful", "Kashin", "RIM-7", "Veteran", "9"]
    for state, typed, meaning in phrasings(file):
        words = typed.split(" ")
        for name in () if meaning[0] == "!" or "#" in typed else rng.sample(names, 3):
            place = rng.randrange(len(words) + 1)
            changed = " ".join([*words[:place], name, *words[place:]])
            lost += [changed] if reading(state, changed) == meaning else []
    assert not lost, "\n".join(lost)


def test_no_card_is_taken_for_another_kind_of_word():
    state = in_port().state
    box = state.box
    names = [*box.ships, *box.helicopters, *box.officers, *box.ordnance, *box.skills]
    hidden = [name for name in names if [t.value for t in words_of(state, name)] != [name]]
    assert hidden == ["On Loan"]  # It is a keyword of `buy`.


@pytest.mark.parametrize("file", ["phrasings.txt", "prose.txt"])
def test_phrasings_mean_what_they_say_or_are_refused_with_the_cause(file):
    wrong = []
    for state, typed, meaning in phrasings(file):
        found = reading(state, typed)
        if found != meaning and not (found[:1] == meaning[0] == "!" and meaning[1:] in found):
            wrong.append(f"{typed!r}\n    is {found}\n    not {meaning}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("Scott fires at Slava", "fast; slow; fire Slava with Scott"),
        (
            "Scott fires at Slava\nSpruance detects Slava\nslow\nRodgers fires at Slava",
            "detect Slava with Spruance; slow; fire Slava with Scott; fire Slava with John Rodgers",
        ),
        ("Scott fires again at Slava", "fire extra Slava with Scott"),
        ("fire at Slava with Scott", "fire at Slava with Scott"),
        ("hold everything till the slow phase", "done"),
        ("fast\nScott fires at Slava", "fast; fire Slava with Scott"),
    ],
)
def test_a_sentence_for_a_slow_ship_waits_for_the_slow_step(typed, meaning):
    state = fight("Slava C4", step="fast").state
    state.stage = "fast"
    orders = read_orders(typed, GAME.language, state, "us", 1)
    assert "; ".join(map(spelled, orders.lines)) == meaning


@pytest.mark.parametrize("typed", ["draw another card", "draw a second target", "show me another"])
def test_drawing_a_card_is_no_offer_of_a_draw(typed):
    orders = read_orders(typed, GAME.language, in_port().state, "us", 1, ("draw", "show"))
    assert ([line.text for line in orders.lines], orders.requests) == (["another"], [])


@pytest.mark.parametrize(
    ("drawn", "typed", "meaning"),
    [
        ([16, 22], "go for the convoy", "attack 22"),
        ([16, 22], "attack the enemy carrier group", "attack 16"),
        ([39], "take on the destroyers", "attack 39"),
        ([1, 22], "go for the convoy", "could be target 1 or target 22"),
        ([16], "go for the convoy", "cannot read 'convoy'"),
    ],
)
def test_a_target_may_be_called_by_its_title(drawn, typed, meaning):
    orders = read_orders(typed, GAME.language, choosing(*drawn), "us", 1)
    assert meaning in str(orders.errors[0] if orders.errors else orders.lines[0].text)


def test_a_number_in_press_is_not_taken_for_an_enemy():
    state = fight("Slava C4").state
    orders = read_orders("press fire at #2", GAME.language, state, "us", 1, ("press",))
    assert [request.text for request in orders.requests] == ["fire at #2"]


@pytest.mark.parametrize(("sought", "holds"), [("Udaloy", False), ("Slava", True)])
def test_a_condition_with_no_name_is_about_the_enemy_last_looked_for(sought, holds):
    game = fight("Udaloy C3", "Slava C4").set("ship 1", level=None).set("ship 2", level=1)
    game.do(f"detect {sought} with Spruance", 1)
    assert GAME.language.condition("detected", game.state, "us")(game) is holds


def test_a_weapon_with_two_names_is_refused_with_that_cause():
    with pytest.raises(OrderError, match="name each weapon once"):
        in_port().run("outfit", "load 6 Tomahawks (TLAM) on Leyte Gulf")
