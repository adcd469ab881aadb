"""Each refusal of an order set, beside the nearest set that is accepted. It is turn 2."""

import pytest
from msgspec.structs import replace

from pbem.core.errors import Ambiguous, OrderError, Refused, Unreadable
from pbem.core.events import Plan
from pbem.core.language import Language, Verb
from pbem.core.orders.intake import receive
from pbem.core.orders.planner import Planner
from pbem.core.orders.reader import read_orders
from pbem.core.orders.text import numbered
from pbem.core.scenarios import Mistakes, read_what_is_sound
from pbem.core.second_thoughts import SecondThoughts, Sort
from pbem.core.talk import Said, Talk
from pbem.core.words import Words
from tests.core.test_scenario_form import Force
from tests.core.test_sequence import COUNT, Pick, Sail
from tests.core.test_steps import LANGUAGE, Salvo, State

OWNERS = {"deyo": "us", "kidd": "us", "kirov": "soviet", "malta": None}


class Guarding(Salvo):
    kind, verbs = "guard", ("guard",)

    def subjects(self):
        return ()


class Aiming(Guarding):
    kind, verbs, about_enemy = "aim", ("aim",), True


class Mining(Salvo):
    kind, verbs, several = "mine", ("mine",), True

    @classmethod
    def lacks(cls, state):
        return "" if state.night else "darkness"


class Slang(Talk):
    def read(self, text):
        return [Said("standing salvo auto")] if text == "weapons free" else None


GAME = Language(
    {
        "pick": Verb(COUNT, (), 2),
        "sail": Verb(COUNT, (), 3),
        "fire": Verb(COUNT, (), reaction=True),
        **dict.fromkeys(("guard", "aim", "mine"), Verb(COUNT, ())),
    },
    [Pick, Sail, Salvo, Guarding, Aiming, Mining],
    LANGUAGE.conditions,
    aliases={"lay": "mine"},
    named=lambda state, word: [word] if word in OWNERS else [],
    owner=lambda state, unit: OWNERS[unit],
    talk=Slang,
)


def read(text, night=False):
    return read_orders(text, GAME, State(night), "us", 2, ["press"])


def faults(text, night=False):
    return "\n".join(map(str, read(text, night).errors))


@pytest.mark.parametrize(
    ("accepted", "refused", "cause"),
    [
        ("lay none", "lay 1", "`mine` needs darkness"),
        ("mine none", "mine", "`mine` needs darkness"),
        ("guard 1", "salvo 1", "no order 'salvo'"),
        ("guard 1", "guard 1 2", "cannot read '2'"),
        ("guard 1", "guard none", "'none' is not a count"),
        ("repeat guard 1", "repeat fire 1", "`fire` cannot repeat"),
        ("pick 1\nfire 1", "repeat pick 1", "`pick` cannot repeat"),
        ("turn 2", "turn 1", "turn 1 is past"),
        ("turn 4\nturn 4", "turn 4\nturn 3", "turn 3 is past"),
        ("next turn\nturn 3", "next turn\nturn 2", "turn 2 is past"),
        ("standing salvo auto", "standing salvo Deyo auto", "covers all your units"),
        ("standing all Deyo Kirov ask", "standing salvo Deyo Kidd ask", "covers all your units"),
        ("standing guard Deyo Kirov ask", "standing guard Kirov ask", "about your own units"),
        ("standing guard Malta ask", "standing aim Deyo Kidd ask", "about the enemy's units"),
        ("standing aim Malta Deyo ask", "standing aim Deyo ask", "about the enemy's units"),
        ("standing aim Kirov ask", "standing aim Kirov ask if dawn", "is not a condition"),
        ("if night\nendif\nwithdraw", "if night\nif quiet\nendif\nwithdraw\nendif", "at once"),
        ("if night\nelse\nendif", "if night\nendif\nelse", "`else` has no `if`"),
        ("if night\nendif", "if night: guard 1\nendif", "`endif` has no `if`"),
        (
            "if night\nelse\nif quiet\nelse\nendif\nendif",
            "if night\nif quiet\nelse\nelse\nendif\nendif",
            "already has an `else`",
        ),
        ("if night: guard 1\nelse aim 1", "if night\nelse\nelse aim 1\nendif", "already has"),
        ("press 3 > 2", "> guard 1", "quoted text"),
        ("# > guard 1", "  >guard 1 # as before", "quoted text"),
        ("press Well; pass", "press Well; guard 1", "'guard 1' reads as an order"),
        ("press Well; good luck", "press Well; good luck; aim 2", "'aim 2' reads as an order"),
        ("press guard 1; good luck", "press Well; standing all ask", "reads as an order"),
        ("press Well # then; guard 1", "press Well; withdraw all", "reads as an order"),
        ("guard 1 if night, aim 1", "guard 1 if night aim 1", "the order before it"),
        ("guard 1, if night", "guard 1, if night, aim 1", "the order before it"),
        ("guard 1, if night aim 1", "guard 1, unless night aim 1", "the order before it"),
        ("guard 1 if night, else aim 1", "guard 1 if night, else aim 1, then aim 2", "both cases"),
        ("weapons free\nguard 1 if night", "weapons free if night", "takes effect at once"),
        ("guard 1\nwithdraw aim", "guard 1\nwithdraw aim if night", "takes effect at once"),
    ],
)
def test_a_line_is_refused_for_the_one_thing_that_is_wrong(accepted, refused, cause):
    assert not faults(accepted)
    assert cause in faults(refused)


def test_an_order_is_accepted_once_the_game_has_what_it_needs():
    assert not faults("mine 1", night=True)


def test_a_sentence_that_gives_a_standing_order_beside_a_line_takes_no_condition():
    class Both(Talk):
        def read(self, text):
            return [Said("standing salvo auto"), Said("guard 1")] if text == "stand to" else None

    orders = read_orders("stand to if night", replace(GAME, talk=Both), State(), "us", 2)
    assert ([error.cause for error in orders.errors], orders.lines) == (
        ["that takes effect at once"],
        [],
    )


@pytest.mark.parametrize(
    ("text", "read_as"),
    [("PASS", []), ("Pass until turn 3", []), ("pass turn", ["pass until turn 3"])],
)
def test_only_a_pass_in_other_words_is_spelled_out(text, read_as):
    assert [order for each in read(text).paraphrases.values() for order in each.orders] == read_as


@pytest.mark.parametrize("word", ["please", "stop", "withdraw", "turn", "next"])
def test_no_word_is_passed_over_in_a_line_that_must_be_exact(word):
    class Lax(Talk):
        def essence(self, text):
            return [Said("guard 1")], [word]

    orders = read_orders(f"{word} do guard", replace(GAME, talk=Lax), State(), "us", 2)
    assert (len(orders.lines), len(orders.errors)) == ((1, 0) if word == "please" else (0, 1))


def clauses(count, *joints):
    return "if night" + "".join(f" {joints[n % len(joints)]} night" for n in range(count - 1))


LINES = {
    "limit of 12": lambda more: clauses(12 + more, "and") + ": pass",
    "the limit of 12": lambda more: clauses(12 + more, "OR", "And") + ": pass",
    "limit of 200": lambda more: "if " + "not".ljust(195 + more) + "night: pass",
    "limit of 1000": lambda more: "guard".ljust(999 + more) + "1",
    "limit of 10$": lambda more: "if night\n" * (10 + more) + "endif\n" * 10,
}


@pytest.mark.parametrize("cause", LINES)
def test_a_line_may_reach_each_limit_and_no_more(cause):
    assert not faults(LINES[cause](0))
    with pytest.raises(Unreadable, match=cause):
        raise read(LINES[cause](1)).errors[0]


def test_a_condition_far_past_the_limit_of_clauses_is_refused():
    assert "limit of 12" in faults(clauses(15, "or") + ": pass")


def test_conditions_that_are_closed_do_not_count_as_nested():
    assert not faults("if night\nendif\n" * 11)


SETS = {
    "2,003 lines": lambda more: "orders\n" + "\n" * (2000 + more) + "end",
    "line 2 is longer": lambda more: "\n" + "#" * (2000 + more),
    "line 1 is longer": lambda more: "\ufeff" + " " * (2000 + more) + "\n" + " " * 1000,
    "64,001 bytes": lambda more: (" " * 999 + "\n") * 63 + "#\xe9".ljust(999 + more),
    "201 standing": lambda more: "standing all ask\n" * (200 + more),
    "and 1 more": lambda more: "endif\n" * (40 + more),
}


@pytest.mark.parametrize("cause", SETS)
def test_a_set_may_reach_each_limit_and_no_more(cause):
    read(SETS[cause](0))
    with pytest.raises(Refused, match=cause):
        read(SETS[cause](1))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Hello\norders\npass\nend\nRegards", ["pass"]),
        ("end\norders\npass\nend", ["pass"]),
        ("orders\nend", []),
        ("pass\nend\n \n  # sent from the train", ["pass"]),
        ("pass\npass", ["pass", "pass"]),
    ],
)
def test_the_lines_between_the_markers(text, lines):
    assert [line for _, line in numbered(text)] == lines


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("orders\norders\npass\nend", "line 2, .*a second block"),
        ("orders\nend\norders\norders", "line 3, .*a second block"),
        ("orders", "line 1, .*cut short"),
        ("end\norders\npass", "line 2, .*cut short"),
        ("pass\nend\npass", "line 2, .*orders after `end`"),
        ("end\n\npass # later\n# a comment", "line 1, .*orders after `end`"),
    ],
)
def test_markers_that_leave_a_doubt(text, cause):
    with pytest.raises(Refused, match=cause):
        numbered(text)


@pytest.mark.parametrize(
    ("text", "asked", "owed", "refused"),
    [
        ("pass", False, False, True),
        ("guard 1\npass", False, False, True),
        ("pass", False, True, False),  # Only its word for the dice is owed.
        ("pass", True, False, False),  # Its sealed answer can be replaced.
        ("pass turn", False, False, False),
        ("turn 3\npass", False, False, False),
        ("if night: pass", False, False, False),
        ("pick 1\npass", False, False, False),
    ],
)
def test_a_plain_pass_needs_something_to_pass(text, asked, owed, refused):
    orders, question = read(text), Salvo(State(), "us") if asked else None
    receive(Planner(GAME, Plan("us")), orders, State(), question, owed, 1)
    assert [error.cause for error in orders.errors] == ["you owe nothing now"] * refused


def test_every_line_of_a_logged_answer_must_be_to_its_question():
    question = Guarding(State(), "us")
    assert GAME.answer(question, ["guard 0"]) == 0
    with pytest.raises(Unreadable, match="'aim 1' does not answer guard"):
        GAME.answer(question, ["guard 1", "aim 1"])


@pytest.mark.parametrize("other", [0, 2])
def test_a_start_is_ambiguous_if_any_keyword_that_has_it_means_something_else(other):
    keywords = {"subs": 1, "submarine": 1, "subsonic": other}
    with pytest.raises(Ambiguous):
        Words("sub").choose("a kind", keywords)
    assert Words("sub").choose("a kind", keywords | {"subsonic": 1}) == 1


def sort(word):
    kind = "hex" if word.isdigit() else "ship" if word.istitle() else ""
    return Sort(kind, frozenset([word]))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Deyo to 0336, I mean 0337", "Deyo to 0337"),
        ("Deyo to 0336, I mean Kidd to 0337", "Kidd to 0337"),
        ("Deyo to 0336, I mean to", ""),
        ("Deyo to 0336, I mean 0337 0338", ""),
        ("Deyo to 0335 0336, I mean 0337", ""),
        ("Deyo to 0336, I mean past 0337", ""),
        ("Deyo too to 0336, I mean Kidd too", ""),
    ],
)
def test_a_correction_replaces_the_only_thing_of_its_kind(text, meant):
    thoughts = SecondThoughts(str.split, sort)
    if meant:
        assert thoughts.corrected(text) == meant.split()
    else:
        with pytest.raises(Unreadable, match="cannot tell what is corrected"):
            thoughts.corrected(text)


@pytest.mark.parametrize(
    ("earlier", "said", "clear"),
    [
        ([], "ssm Minsk", True),
        (["ssm Kiev"], "ssm Minsk", True),
        ([], "move 0336", False),
        (["ssm Kiev"], "move 0336", False),
        (["ssm Kirov"], "ssm Minsk", False),
    ],
)
def test_a_thing_is_left_out_only_if_another_takes_its_place(earlier, said, clear):
    thoughts = SecondThoughts(str.split, sort)
    thoughts.orders = [*earlier, said]
    try:
        thoughts.require_left_out("Kirov", [said])
    except OrderError as error:
        assert not clear and "leave out 'Kirov'" in error.cause
    else:
        assert clear


def test_a_scenario_that_lacks_what_it_needs_is_refused_at_once():
    with pytest.raises(Refused, match="it needs `units ="):
        read_what_is_sound("", Force, {}, Mistakes())
    mistakes = Mistakes()
    assert read_what_is_sound("units = 1\nunit = 2", Force, {}, mistakes).units == ("1",)
    assert len(mistakes.found) == 1
