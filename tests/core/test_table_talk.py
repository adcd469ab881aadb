"""Orders as a player would say them mean what they say, or are refused."""

import re
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from pbem import Host, OrdersRefused
from pbem.core.orders.reader import read_orders, reads_as_order
from pbem.core.play.adjudication import planner_of, take_in
from pbem.core.play.rehearsal import Rehearsal
from pbem.core.state import clone
from pbem.mail.reading.grammar import players_grammar
from pbem.mail.reading.wrapping import Mender
from pbem.rules.fleet.events import Flight, MissionsEnded, MissionsFlown
from pbem.rules.fleet.talk.tokens import tokens
from tests.support import start, with_a_word_more

HERE = Path(__file__).parent
SETS = tomllib.loads((HERE / "table-talk.toml").read_text("utf-8"))["case"]

SCENARIOS = {"sixth-fleet": (14,), "third-fleet": range(1, 7)}  # those with the most counters


def phrasings():
    for line in (HERE / "phrasings.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            scenario, side, *options = line.strip("[]").split()
        elif line and not line.startswith("#"):
            typed, meaning = line.split(" => ")
            yield scenario, side, tuple(options), typed.replace(" | ", "\n"), meaning


@pytest.fixture(scope="module")
def opening(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("talk") / "home", create=True) as host:
        yield cache(lambda scenario, options=(): start(host, scenario, options=options))


def read(match, side, text):
    return read_orders(text, match.game.language, match.state, side, match.turn)


def meaning_of(orders):
    def spelled(line):
        guards = (f"{'if' if g.wanted else 'unless'} {g.condition}: " for g in line.guards)
        return "".join([*guards, "repeat " if line.repeat else "", line.text])

    lines = [spelled(n) for n in orders.lines if not (n.implied and n.verb == "segment")]
    lines += [f"standing {text}" for text in orders.standing]
    return "; ".join(lines).replace("activate ", "@")


def test_phrasings_mean_what_they_say_or_are_refused_with_the_cause(opening):
    wrong = []
    for scenario, side, options, typed, meaning in phrasings():
        orders = read(opening(scenario, options).match, side, typed)
        found = f"!{orders.errors[0]}" if orders.errors else meaning_of(orders)
        if found != meaning and not (found[:1] == meaning[0] == "!" and meaning[1:] in found):
            wrong.append(f"{typed!r}\n    is {found}\n    not {meaning}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.soak
def test_any_jumble_of_its_words_is_read_or_refused(opening):
    rng, rows = Random(1), list(phrasings())
    for _ in range(400):
        scenario, side, options, typed, _ = rng.choice(rows)
        words = typed.split(" ") + rng.choice(rows)[3].split(" ")[: rng.randrange(4)]
        for _ in range(rng.randrange(3)):
            words.insert(rng.randrange(len(words)), words.pop(rng.randrange(len(words))))
        with suppress(OrdersRefused):
            read(opening(scenario, options).match, side, " ".join(words[rng.randrange(2) :]))


def in_a_remark(orders, typed):
    """Whether the words passed over are those of a remark that the line had, and one more."""
    passed = [words.split() for line in orders.paraphrases.values() for words in line.passed]
    return any(len(words) > 3 and " ".join(words) not in typed for words in passed)


@pytest.mark.soak
def test_no_word_with_a_meaning_is_lost(opening):
    lost = []
    for scenario, side, options, typed, meaning in phrasings():
        match = opening(scenario, options).match
        for changed in with_a_word_more(Random(typed), typed, 2) if meaning[:1] not in "!" else ():
            orders = read(match, side, changed)
            same = not orders.errors and meaning_of(orders) == meaning
            if same and not in_a_remark(orders, typed):
                lost.append(changed)
    assert not lost, "\n".join(lost)


@pytest.mark.soak
def test_every_unit_hex_and_number_that_a_line_names_counts(opening):
    """With another in its place, the line means something else or is refused."""
    others = {"Texas": "Calif", "Mahan": "Barny", "Nimitz": "Deyo", "Stark": "Deyo"}
    others |= {"Minsk": "Kirov", "F14-1": "F14-2", "A6": "F18-2", "P3-3": "P3-2"}
    lost, left_out = [], r"^1\.|#|I mean|away from|keep .* back|stays home|line 1:|yesterday"
    for scenario, side, options, typed, meaning in phrasings():
        if (scenario, side) != ("sixth-fleet/5", "us") or meaning[:1] in "!":
            continue
        if re.search(left_out, typed):  # These words say that the thing is no part of the order.
            continue
        for found in re.finditer(rf"\b(?:{'|'.join(others)}|(?<![-.])[0-9]+(?![-.]))\b", typed):
            word = found[0]
            other = others.get(word) or f"{int(word) - 1:0{len(word)}}"
            changed = typed[: found.start()] + other + typed[found.end() :]
            orders = read(opening(scenario, options).match, side, changed)
            if not orders.errors and meaning_of(orders) == meaning:
                lost.append(changed)
    assert not lost, "\n".join(lost)


@pytest.mark.soak
def test_no_negation_is_dropped_from_an_order(opening):
    for scenario, side, options, typed, meaning in phrasings():
        if meaning.startswith("@") and "\n" not in typed and "first." not in typed:
            orders = read(opening(scenario, options).match, side, f"don't {typed}")
            assert orders.errors, typed


class Played(Rehearsal):
    def write(self, event):
        self.events.append(event)


def played(match, side, text):
    orders, planner = read(match, side, text), planner_of(match, side)
    sent = take_in(match, planner, orders)
    rehearsal = Played(match, planner.plan(), sent)
    rehearsal.events = []
    assert [str(error) for error in orders.errors + rehearsal.run().errors] == []
    return rehearsal.events


@pytest.mark.parametrize("case", SETS, ids=lambda case: case["typed"][:30])
def test_a_set_plays_as_the_same_set_in_order_words(opening, case):
    match = opening(case["scenario"], tuple(case["options"])).match
    assert played(match, case["side"], case["typed"]) == played(match, case["side"], case["means"])


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("Boston moves to 1720 and hunts Svesa", "@Bostn; move to 1720; asw Svesa"),
        ("Boston moves to 1720. She hunts Svesa", "@Bostn; move to 1720; asw Svesa"),
        ("Drum to 1129, Boston hunts Svesa", "@Drum; move to 1129; @Bostn; asw Svesa"),
        (
            "Boston hunts Svesa and Drum attacks Ibres",
            "@Bostn; move within 1 of Svesa; asw Svesa; @Drum; asw Ibres",
        ),
    ],
)
def test_a_hunt_for_a_detected_enemy_is_an_attack_whatever_else_is_said(host, typed, meaning):
    match = start(host, "sixth-fleet/5").match
    units = match.state.units
    units["Bostn"] = replace(units["Bostn"], hex=1722)
    units["Svesa"] = replace(units["Svesa"], hex=1719, detected=True)
    assert meaning_of(read(match, "us", typed)) == meaning


def test_the_answer_shows_how_each_line_was_read(host):
    game = start(host)
    assert "means: segment surface; activate Deyo; move to 0339" in game.check("us", "Deyo > 0339")
    reply = game.submit("us", "P3 recon Central Med\nsegment air")
    assert " 1| P3 recon Central Med\n    mission P3 recon CM" in reply.text
    assert "2|" not in reply.text


def test_the_answer_shows_what_was_passed_over(host):
    game, typed = start(host), "Deyo waddles to 0339 to keep out of trouble"
    for answer in (game.check("us", typed), game.submit("us", typed).text):
        assert "passed over: waddles" in answer
        assert "passed over: to keep out of trouble" in answer


def test_holding_speaks_of_a_standing_order_only_if_it_ends_one(host):
    game = start(host)
    assert "course" not in game.check("us", "Deyo stays in port")
    game.submit("us", "Deyo sets course for 1030")
    assert "course Deyo none" in game.check("us", "Deyo stays in port")


@pytest.mark.parametrize("mission", ["P3 rekon CM", "mission P3 recon XX", "mission Deyo recon CM"])
def test_one_bad_line_causes_no_other_errors(opening, mission):
    with pytest.raises(OrdersRefused) as refusal:
        opening("sixth-fleet/3").check("us", f"{mission}\ndetect Kirov\nDeyo to 0339\nssm Kirov")
    assert [error.line for error in refusal.value.errors] == [1]


def test_an_activation_straight_under_the_wrong_segment_is_refused(opening):
    with pytest.raises(OrdersRefused, match="put `segment surface` above it"):
        opening("sixth-fleet/3").check("us", "segment air\nactivate Deyo\nmove to 0339")


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("Deyo to 0339", True),
        ("P3 recon CM", True),
        ("and then I will sink Kirov, you know", False),
        ("Deyo", False),
        ("Good luck!", False),
    ],
)
def test_prose_is_told_from_an_order(opening, line, order):
    match = opening("sixth-fleet/3").match
    assert reads_as_order(line, match.game.language, match.state, "us") == order


def test_table_talk_after_press_is_never_sent_to_the_enemy(opening):
    with pytest.raises(OrdersRefused, match="a line of its own"):
        opening("sixth-fleet/3").check("us", "press Good luck; Deyo to 0339")


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("Baltimore hunts Sumy", "@Baltm; move within 1 of Sumy; asw Sumy"),
        ("Baltimore attacks the sub", "@Baltm; move within 1 of Sumy; asw Sumy"),
        ("Drum hunts Sumy", "@Drum; move toward Sumy; if Sumy in range: asw Sumy"),
        ("Baltimore hunts Drabv", "@Baltm; move toward Drabv; if Drabv in range: asw Drabv"),
        ("P3-2 goes after Sumy", "@P3-2; asw Sumy"),
    ],
)
def test_a_hunt_is_an_attack_where_the_prey_is_seen_and_can_be_reached(host, typed, meaning):
    game = start(host, "sixth-fleet/1")
    game.submit("us", "mission none")
    game.submit("soviet", "mission none")
    game.match.state.change(["Sumy"], detected=True, hex=1622)
    assert meaning_of(read(game.match, "us", typed)) == meaning


def test_the_lines_below_a_set_up_see_the_units_where_it_puts_them(host):
    game = start(host, "sixth-fleet/14")
    game.submit("us", "pass")
    game.submit("soviet", "pass")
    said = game.check("us", "place Kendy Halsy Deyo Semms at 0842\nForm a task force at 0842")
    assert "means: taskforce Kendy Halsy Deyo Semms" in said
    assert game.match.state.units["Kendy"].gone


def test_a_set_up_refusal_tells_real_errors_from_those_that_follow_an_unread_line(host):
    game = start(host, "sixth-fleet/14")
    game.submit("us", "pass")
    game.submit("soviet", "pass")
    lines = "Put Kennedy, Halsey, Deyo and Xyzzy in 0930", "Baltimore sets up in 0848"
    with pytest.raises(OrdersRefused) as refusal:
        game.check("us", "\n".join([*lines, "Form a task force at 0930"]))
    assert [error.line for error in refusal.value.errors] == [1, 2]
    assert "line 3" in str(refusal.value).partition("would then be refused")[2]


@pytest.mark.parametrize("title", ["sixth-fleet", "third-fleet"])
def test_every_vessel_answers_to_her_full_name(opening, title):
    unknown = set()
    for scenario in SCENARIOS[title]:
        state = opening(f"{title}/{scenario}").match.state
        for unit in (unit for unit in state.units.values() if unit.kind != "air"):
            name = unit.counter.row["full_name"]
            if [unit.id in getattr(t.value, "ids", ()) for t in tokens(name, state)] != [True]:
                unknown.add(name)
    assert not unknown


@pytest.mark.parametrize(
    ("word", "ids"),
    [
        ("Yildiray", ("Yildr",)),
        ("Tombazis", ("Tombz",)),
        ("Baleares", ("Belrs",)),
        ("Glafkos", ("Glauk",)),
        ("orange", ()),
        ("Forrestall", ()),
    ],
)
def test_a_foreign_name_may_be_spelled_another_way(opening, word, ids):
    (token,) = tokens(word, opening("sixth-fleet/14").match.state)
    assert getattr(token.value, "ids", ()) == ids


def test_an_unreadable_condition_is_not_also_called_unclosed(opening):
    match = opening("sixth-fleet/3").match
    assert len(read(match, "us", "if the omens are good Deyo to 0339").errors) == 1


def test_standing_orders_for_units_that_the_scenario_lacks_are_not_listed(opening):
    report = opening("sixth-fleet/3").papers.report("us")
    assert "standing airsweep" in report
    assert "standing sweep" not in report and "standing helicopters" not in report


@pytest.fixture
def grouped(host):
    """Scenario 5 with Nimitz's ships in TF1, and Svesa detected beside Boston."""
    game = start(host, "sixth-fleet/5")
    game.submit("us", "mission none\ntaskforce Nimtz Texas Calif Barny Mahan DeGrs")
    game.submit("soviet", "mission none")
    state = game.match.state
    state.change(["Svesa"], detected=True, hex=state.units["Bostn"].hex + 1)
    state.change(["Kirov"], detected=True, hex=state.units["Texas"].hex + 1)
    return game.match


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("Texas shoots at Kirov", "@TF1; ssm Kirov with Texas"),
        ("Detach Texas\nTexas shoots at Kirov", "@Texas; ssm Kirov"),
        ("Drop Texas from TF1", "@Texas"),
        ("all task forces carry on", ""),
        ("Texas leaves TF1 and goes to 1725", "@Texas; move to 1725"),
        (
            "TF1 leaves Texas and Mahan behind and goes to 1725",
            "@Nimtz Calif Barny DeGrs; move to 1725",
        ),
        ("the cruisers of TF1 to 1725", "@Texas Calif; move to 1725"),
        (
            "Drop Texas from TF1\nTF1 heads for 1030\nTexas follows Nimitz",
            "@Texas; move toward 1030; @TF1; move toward 1030",
        ),
        ("Boston hunts Svesa", "@Bostn; move within 1 of Svesa; asw Svesa"),
    ],
)
def test_a_group_parts_only_when_told_and_a_hunter_follows_her_prey(grouped, typed, meaning):
    assert meaning_of(read(grouped, "us", typed)) == meaning


@pytest.mark.parametrize(
    ("hex", "typed", "meaning"),
    [
        (446, "Baltimore attacks Rezky", "@Baltm; torpedo Rezky"),  # 24 points against 8
        (448, "Baltimore attacks Rezky", "@Baltm; ssm Rezky"),
        (448, "Baltimore to 0447 and fires at Rezky", "@Baltm; move to 0447; torpedo Rezky"),
        (448, "Baltimore to 0447\nBaltimore attacks Rezky", "@Baltm; move to 0447; torpedo Rezky"),
    ],
)
def test_an_attack_that_names_no_weapon_takes_the_best_in_reach(opening, hex, typed, meaning):
    match = opening("sixth-fleet/5").match
    state = clone(match.state)
    state.change(["Rezky"], hex=hex)
    orders = read_orders(typed, match.game.language, state, "us", 1)
    assert meaning_of(orders) == meaning


def test_the_same_missions_are_the_sides_own_of_the_day_before(opening):
    match = opening("sixth-fleet/5").match
    state = clone(match.state)
    for side, plane in (("us", "P3-3"), ("soviet", "T16-3")):
        MissionsFlown(side, (Flight(plane, "reconnaissance", "CM", "CM"),)).apply(state)
    MissionsEnded().apply(state)
    orders = read_orders("Same missions as yesterday", match.game.language, state, "us", 4)
    assert meaning_of(orders) == "mission P3-3 reconnaissance CM"


@pytest.mark.parametrize(
    ("above", "below", "doubted"),
    [
        ("P3-1 recon Tyrrhenian Sea, P3-2 recon Western Med", "press good luck", False),
        ("Stark and Thach fire at Minsk or Azov", "standing course Drum to 1030", False),
        ("Stark to 0934 to keep out of the way and not", "press good luck", True),
        ("Stark to 0934 to keep out of the way of the Minsk group", "press Your move", True),
    ],
)
def test_an_order_word_that_the_line_above_cannot_use_begins_a_line(opening, above, below, doubted):
    mender = Mender(players_grammar(opening("sixth-fleet/5").match, "us"))
    mender.mend([f"{above} ", below])
    assert (bool(mender.doubts) or mender.lines != [above, below]) == doubted


def test_two_orders_that_do_the_same_when_joined_are_not_doubted_as_wrapped(opening):
    lines = ["Put Kennedy, Yorktown and the frigate Stark in 0733", "place Baltimore at 0630"]
    mender = Mender(players_grammar(opening("sixth-fleet/14").match, "us"))
    mender.mend([f"{lines[0]} ", lines[1]])
    assert mender.finished() == lines
