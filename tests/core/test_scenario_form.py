"""The form of a scenario file, whatever the game."""

import re
from typing import Annotated, Literal

import pytest
from msgspec import Meta

from pbem import Refused
from pbem.core.scenarios import Name, Option, Section, read_scenario, top_word
from pbem.core.toml_lines import lines_of
from pbem.referee import library


class Force(Section, frozen=True):
    aliases = {"ships": "units"}
    units: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=2)]


class Form(Section, frozen=True):
    last_turn: Annotated[int, Meta(ge=1, le=9)] = 1
    points: dict[str, int] = {}
    night: bool | None = None
    side: Literal["soviet", "us"] = "us"
    options: tuple[Option, ...] = ()
    forces: tuple[Force, ...] = ()


def read(text):
    return read_scenario(text, Form, {"ussr": "soviet", "fuel": "logistics"})


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("Last-Turn = 9", "last_turn", 9),
        ('"last turn" = "1"', "last_turn", 1),
        ("points = { a = -1000000, b = 1000000 }", "points", {"a": -(10**6), "b": 10**6}),
        ('night = "Yes"', "night", True),
        ('night = "no"', "night", False),
        ('side = "USSR"', "side", "soviet"),
        ('options = ["Fuel", "Mines"]', "options", ("logistics", "mines")),
        ('options = "mines"', "options", ("mines",)),
    ],
)
def test_a_value_is_read_as_people_write_it(text, field, value):
    assert getattr(read(text), field) == value


def test_a_part_knows_its_lines():
    (force,) = read('night = true\n[[forces]]\n\nships = ["Deyo", 626]').forces
    assert (force.units, force.line(), force.line("units")) == (("Deyo", "626"), 2, 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("last_turn = 0", "must be from 1 to 9, not 0"),
        ("last_turn = 10", "must be from 1 to 9, not 10"),
        ("last_turn = true", "must be a whole number"),
        ("last_turn = [1]", "a whole number, not a list"),
        ("points = { a = 1000001 }", "`a` must be from -1,000,000 to 1,000,000"),
        ("points = { a = -1000001 }", "`a` must be from -1,000,000 to 1,000,000"),
        ("points = 3", "must be keys with values"),
        ("night = 2", "must be true or false"),
        ('side = "allies"', "must be one of soviet, us"),
        ("options = [1.5]", "must be a name, a hex or words in quotes"),
        ('forces = ["Deyo"]', "`forces` must be keys with values"),
        ("forces = [{}]", "this needs `units = ...`"),
        ("forces = [{ units = [] }]", "cannot be used: line 1: `units` is empty"),
        ("forces = [{ units = [1, 2, 3] }]", "over the limit of 2 entries"),
        ("nihgt = true", "did you mean night"),
        ("night = true\nNight = true", "line 2: `Night` says again what line 1 says"),
        ("night = true\nnight = true", "line 2, .* says again what has been said"),
        ("[points]\n[points]", "says again what has been said"),
        ("points = { a = 1, a = 2 }", "says again what has been said"),
        ("night\xa0= true", "a no-break space"),
        ("side = \u201cus\u201d", "use plain quotes"),
        ("side = 0239", "put quotes round a hex"),
        ("points = { a = 1,\nb = 2 }", "keep each { ... } on one line"),
        ("side = us", "put quotes round words"),
        ('options = ["0239" "b"]  # = us', "look for a missing quote"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(Refused, match=cause):
        read(text)


@pytest.mark.parametrize(("count", "said"), [(99, "99"), (101, "100 or more")])
def test_a_hundred_mistakes_are_listed(count, said):
    with pytest.raises(Refused, match=f"has {said} mistakes:\n  line 2: `a0`"):
        read("[points]\n" + "".join(f"a{n} = true\n" for n in range(count)))


def test_a_word_at_the_top_is_found_in_any_letter_case():
    text = "Title = 3\ngame = []"
    assert (top_word(text, "title"), top_word(text, "game", "none")) == ("3", "none")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#" * 200_001, "limit of 200,000 characters"),
        ("\n#" + "." * 31, "line 2 of the scenario is over the limit of 30 dots"),
        ("a = " + "[" * 5000, "nested too deep"),
        ('game = "sixth-fleat"', "did you mean sixth-fleet"),
    ],
    ids=["size", "dots", "depth", "game"],
)
def test_a_file_that_is_no_scenario_is_refused_by_its_name(text, cause):
    with pytest.raises(Refused, match=f"mine.toml: .*{cause}"):
        library.written(text, "mine", "mine.toml")


def test_a_scenario_may_reach_the_limits():
    start = 'game = "sixth-fleet"\n#' + "." * 30
    assert library.written(start.ljust(200_000), "mine", "", table=True).id.endswith("/mine")


def test_a_scenario_of_another_game_is_refused():
    with pytest.raises(Refused, match="sixth-fleet/3 is not a scenario of third-fleet"):
        library.require_title(library.scenario("sixth-fleet/3"), "third-fleet")


def test_every_value_is_found_on_its_line():
    text = '''a = """one
        [two]"""  # [three]
        [[b]]
        [[b]]
        "c".d = [ 1.5, '#',
          { e = "]" } ]
        [b.f]
        g = 1'''
    lines = lines_of(text)
    assert [lines[path] for path in [("a",), ("b", 0), ("b", 1), ("b", 1, "f", "g")]] == [
        1,
        3,
        4,
        8,
    ]
    assert [lines["b", 1, "c", "d", *rest] for rest in [(1,), (2,), (2, "e")]] == [5, 6, 6]


def test_a_title_that_cannot_be_printed_is_refused():
    text = re.sub(r"(?m)^title = .*", 'title = "大和"', library.scenario("sixth-fleet/3").text)
    with pytest.raises(Refused, match=r"mine\.toml: .*cannot be printed"):
        library.written(text, "mine", "mine.toml")
