"""Every line of the rule checklist has a test named for it: test_RULE__LINES__words."""

import re
from pathlib import Path

import pytest

from tests.support import SHARED

CHECKLIST = SHARED / "rules" / "spruance-leader" / "checklist.md"


@pytest.mark.skipif(not CHECKLIST.exists(), reason="the checklist is not beside the checkout")
def test_every_line_has_a_test():
    wanted = set(re.findall(r"^([\d.]+-\d+) \|", CHECKLIST.read_text("utf-8"), re.M))
    named = {
        f"{rule.replace('_', '.')}-{line}"
        for file in Path(__file__).parent.glob("test_*.py")
        for rule, lines in re.findall(
            r"^def test_([\d_]+?)__([\d_]+?)__", file.read_text("utf-8"), re.M
        )
        for line in lines.split("_")
    }
    assert len(wanted) > 300
    assert named == wanted
