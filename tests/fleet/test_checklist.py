"""Every line of each game's rule checklist has a test named for it.

`test_10_4_6_7_and_8_3_1_...` covers lines 6 and 7 of rule 10.4, and line 1 of rule 8.3.
"""

import re

import pytest

from tests.support import ROOT, SHARED


def covered(title):
    for file in (ROOT / "tests" / title.replace("-", "_")).glob("test_*.py"):
        for name in re.findall(r"^def (test\w+)", file.read_text("utf-8"), re.MULTILINE):
            for numbers in re.findall(r"(?:test|and)((?:_\d+){3,})(?=_)", name):
                section, rule, *indexes = numbers[1:].split("_")
                yield from ((f"{section}.{rule}", index) for index in indexes)


@pytest.mark.parametrize("title", ["sixth-fleet", "third-fleet"])
def test_every_checklist_line_has_a_test(title):
    checklist = SHARED / "rules" / title / "checklist.md"
    if not checklist.exists():
        pytest.skip("needs the rule checklist")
    lines = re.findall(r"^(\d+\.\d+)[-/](\d+) \|", checklist.read_text("utf-8"), re.MULTILINE)
    assert lines
    assert sorted(set(lines) ^ set(covered(title))) == []
