"""What pbem itself would order is accepted from a reply in plain text."""

import pytest

from tests.mail.support import no_pictures, open_office

MESSAGES = 8


@pytest.mark.soak
@pytest.mark.parametrize(
    "scenario", ["sixth-fleet/5", "third-fleet/2", "spruance-leader/north-atlantic-short"]
)
def test_suggested_orders_are_never_doubted_as_wrapped(tmp_path, scenario):
    with no_pictures(), open_office(tmp_path / "home") as office:
        office.start(scenario=scenario, seed=2)
        for _ in range(MESSAGES):
            side = office.owing()
            lines = office.game().suggest(side).splitlines()
            office.say(side, *lines)
            assert office.outcome == "accepted"
            assert office.sealed()[-1].splitlines() == lines
