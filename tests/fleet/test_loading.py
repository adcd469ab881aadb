"""A stored game loads to the same state, whatever becomes of the rules and the checks."""

from pathlib import Path

import pytest
from msgspec.structs import asdict

from pbem import Host
from pbem.core.errors import Refused
from pbem.core.events import Ruling
from pbem.core.log.match import Match
from pbem.core.state import clone
from pbem.rules.fleet import corrections
from pbem.rules.fleet.action import crowds
from tests.fixtures.test_fixtures import unpacked
from tests.sixth_fleet.harness import GAME, position


@pytest.mark.parametrize("name", ["sixth-ruled", "third-ruled"])
def test_a_stricter_rule_or_a_new_grammar_leaves_a_stored_game_as_it_was(
    tmp_path, monkeypatch, name
):
    release = Path(__file__).parents[1] / "fixtures" / "0.2.0"
    with Host(unpacked(release, "pbem.db", tmp_path).parent) as host:
        stored = host.open(name).match
    assert "correct" in [ruling.what for ruling in stored.ledger.rulings.values()]
    monkeypatch.setattr(crowds, "STACKING_LIMIT", 1)
    monkeypatch.setattr(corrections, "Words", None)
    with pytest.raises(Refused, match="the limit is 1"):
        stored.game.check(stored.created)
    loaded = Match(stored.game, stored.events).state
    loaded.theatre = stored.state.theatre
    assert asdict(loaded) == asdict(stored.state)


@pytest.mark.parametrize(
    ("text", "unit", "field", "value"),
    [
        ("KIROV, Dam.", "Kirov", "damaged", True),
        ("nimitz det\u200b", "Nimtz", "detected", True),
        ("f14\u20132 sun", "F14-2", "gone", "destroyed"),
        ("\u201cDeyo\u201d at 627", "Deyo", "hex", 627),
        ("Nimtz at GIBRALTAR", "F14-1", "hex", 1604),
        ("kirov - dete", "Kirov", "detected", True),
    ],
)
def test_a_correction_stored_as_text_means_what_it_meant(text, unit, field, value):
    state = position("US 0626 Deyo Nimtz F14 F14", "SO 0630 Kirov").state
    GAME.correct(state, Ruling("correct", text, "why"))
    assert getattr(state.units[unit], field) == value


def test_a_correction_is_applied_from_its_outcome_and_not_from_its_text():
    state = position("US 0626 Deyo", "SO 0630 Kirov", options=["logistics"]).state
    outcome, from_text = GAME.read_correction(state, "deyo spe +2 fuel"), clone(state)
    GAME.correct(state, Ruling("correct", "words of a later day", "why", correction=outcome))
    GAME.correct(from_text, Ruling("correct", "deyo spe +2 fuel", "why"))
    assert state.spent == from_text.spent == {("Deyo", "Fuel"): 2}
