"""Reading words and numbers, and saying what is wrong with them."""

import pytest

from pbem.core.alphabet import printable, unprintable
from pbem.core.components import is_stand_in, joined, rows, source_of
from pbem.core.errors import Ambiguous, Illegal, OrdersRefused, Unreadable, did_you_mean
from pbem.core.words import Words, split

SEGMENTS = {"surface": 1, "surf": 1, "sub": 2, "submarine": 2, "subsonic": 3}


def test_punctuation_and_odd_forms_of_letters_do_not_matter():
    typed = "\u201cP\u20113\u201d, (\uff21\uff16): x.y. - ; z..."
    assert split(typed) == ["P-3", "A6", "x.y", "z"]


@pytest.mark.parametrize(("word", "meant"), [("SUR", 1), ("sub", 2), ("subm", 2), ("subs", 3)])
def test_three_letters_of_a_keyword_will_do(word, meant):
    assert Words(word).choose("a segment", SEGMENTS) == meant


@pytest.mark.parametrize(
    ("word", "error", "cause"),
    [
        ("", Unreadable, "a verb is missing"),
        ("mo", Unreadable, "is not a verb"),
        ("halt", Unreadable, "write one of: rewind, rewrite, move"),
        ("rewnid", Unreadable, "did you mean rewind"),
        ("rew", Ambiguous, "could be rewind or rewrite"),
    ],
)
def test_a_keyword_is_never_guessed(word, error, cause):
    with pytest.raises(error, match=cause):
        Words(word).one_of("a verb", ["rewind", "rewrite", "move"])


def test_a_number_may_have_a_sign_and_six_digits():
    words = Words("+0 999999 -2")
    assert [words.number("a number", least) for least in (0, 0, -2)] == [0, 999_999, -2]


@pytest.mark.parametrize("word", ["-1", "1000000", "1.5", "3x", "\u0663"])
def test_what_is_no_count_is_refused(word):
    with pytest.raises(Unreadable, match="a whole number from 0"):
        Words(word).number("a count")


def test_words_that_are_put_back_come_next_in_their_order():
    words = Words("c")
    words.restore(["A", "b"])
    assert (words.peek(), words.rest(), len(words)) == ("a", ["A", "b", "c"], 0)


@pytest.mark.parametrize(
    ("word", "meant"),
    [("KIRVO", "Kirov"), ("Cirov", "Kirov"), ("irov", ""), ("Kiev", ""), ("F15", "F14")],
)
def test_only_a_small_slip_gets_a_suggestion(word, meant):
    assert did_you_mean(word, ["Kirov", "F14"]) == (meant and f"did you mean {meant}?")


@pytest.mark.parametrize(("count", "last"), [(40, "line 40,"), (41, "and 1 more")])
def test_a_refusal_lists_forty_errors_in_the_order_of_their_lines(count, last):
    errors = [Illegal("no").at(line, "halt") for line in range(count, 0, -1)]
    _, *lines = str(OrdersRefused(errors)).splitlines()
    assert len(lines) == count and last in lines[-1]


def test_an_error_gives_its_rule_and_fix_and_is_cut_short():
    error = Illegal("too far", "5.1", "stop sooner").at(3, "x" * 121)
    assert str(error) == f'line 3, "{"x" * 120}": illegal: too far (rule 5.1); stop sooner'
    assert len(str(OrdersRefused([Illegal("x" * 2000)])).splitlines()[1]) == 1000


def test_only_latin_greek_and_cyrillic_letters_are_printed():
    assert not unprintable("Lo\u0308w \u03a8 \u042f")
    assert "'\u4e2d' in" in unprintable("a\u4e2d")
    assert printable("Lo\u0308w\n\u4e2d\x1b") == "L\xf6w ?" and printable("a\x1b") == "a"


def test_a_cell_has_its_row_s_source_unless_it_is_excepted():
    table = "name,source\n\nKirov,estimate; rulebook 10.3: defense asw; derived: move\n"
    (row,) = rows({"units": table}, "units")
    sources = [(source_of(row, name), is_stand_in(row, name)) for name in ("as", "asw", "move")]
    assert sources == [("estimate", True), ("rulebook 10.3", False), ("derived", True)]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("North Sea east", "North-Sea east"),
        ("north sea coast", "north-sea-coast"),
        ("east west", "east west"),
    ],
)
def test_the_words_of_one_name_are_joined(typed, read):
    known = {"north", "north-sea", "north-sea-coast", "east", "west", "east-west"}
    assert joined(typed.split(), known) == read.split()
