"""A quick seeded run. `python -m tests.fuzz` is the long one."""

import pytest

from tests.fuzz.harness import fuzz
from tests.fuzz.targets import TITLES

TRIALS = {"orders": 60, "table-orders": 30, "mail": 25, "tables": 6, "scenarios": 6, "exports": 6}


@pytest.mark.soak
@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("target", TRIALS)
def test_spoiled_input_is_taken_or_refused(host, target, title):
    _, crashes = fuzz(host, target, title, TRIALS[target], seed=1)
    assert not crashes, "\n\n".join(crashes)
