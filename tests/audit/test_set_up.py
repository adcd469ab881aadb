"""A host that writes the first event by hand cannot hide a change in it."""

import csv
import io

import pytest
from msgspec.structs import replace

from pbem.core.components import rows
from pbem.referee.components import differences, shipped
from pbem.referee.declared import declared
from tests.audit.forgery import verdict_on
from tests.support import start


@pytest.fixture
def game(host):
    return start(host, "sixth-fleet/3", "med")


def fault(game, **changes):
    created, *events = game.match.events
    return verdict_on(game, [replace(created, **changes), *events]).first_fault


def masked(created):
    """The US needs 99 points to win, and a key that the rules pass over says that it needs 1."""
    text = created.scenario_text.replace("least = 1,", "least = 99,")
    return text + '["victory levels 1"]\nleast = 1\n'


def test_the_true_set_up_passes(game):
    assert fault(game) is None


def test_no_key_can_pass_for_another(game):
    created = game.match.created
    assert declared(replace(created, scenario_text=masked(created))) == [
        "scenario victory levels 1 least: 1 becomes 99",
        'scenario "victory levels 1" least: absent becomes 1',
    ]


def test_a_scenario_with_a_mistake_fails(game):
    assert "there is no key" in fault(game, scenario_text=masked(game.match.created)).why


def test_a_column_cannot_come_twice(game):
    """In a short row the rules would read the first, and the list of changes the second."""
    tables = game.match.created.components
    units = tables["units"].replace(",source\n", ",source,ssm\n", 1)
    assert "one cell for each column" in fault(game, components=tables | {"units": units}).why


def test_a_table_cannot_be_left_out(game):
    tables = dict(game.match.created.components)
    del tables["random_events"]
    assert "lacks the table random_events" in fault(game, components=tables).why


@pytest.mark.parametrize(
    ("value", "source", "listed"),
    [
        ("20", "owner", ["20"]),
        ("20", "estimate", ["20 but not as the owner's value, so it is unused"]),
        ("12", "owner", ["12 as the owner's value"]),
        ("12", "estimate", []),
    ],
)
def test_a_source_that_the_rules_read_is_compared(value, source, listed):
    """3rd Fleet works out a cruise missile value by rule 10.5, unless an owner has given it."""
    units = rows(shipped("third-fleet"), "units")
    next(row for row in units if row["name"] == "NJrsy").update(cruise=value, source=source)
    writer = csv.DictWriter(text := io.StringIO(), [*units[0]])
    writer.writeheader()
    writer.writerows(units)
    assert [each.new for each in differences("third-fleet", {"units": text.getvalue()})] == listed
