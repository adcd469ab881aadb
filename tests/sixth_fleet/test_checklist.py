"""Every line of the rule checklist has a test named for it.

`test_10_4_6_7_and_8_3_1_...` covers lines 10.4-6, 10.4-7 and 8.3-1.
"""

import re
from pathlib import Path

import pytest

from tests.support import SHARED

CHECKLIST = SHARED / "rules" / "sixth-fleet" / "checklist.md"


def covered():
    for file in Path(__file__).parent.rglob("test_*.py"):
        for name in re.findall(r"^def (test\w+)", file.read_text(encoding="utf-8"), re.MULTILINE):
            for numbers in re.findall(r"(?:test|and)((?:_\d+){3,})(?=_)", name):
                section, rule, *indexes = numbers[1:].split("_")
                yield from (f"{section}.{rule}-{index}" for index in indexes)


@pytest.mark.skipif(not CHECKLIST.exists(), reason="needs the rule checklist")
def test_every_checklist_line_has_a_test():
    lines = set(re.findall(r"^(\d+\.\d+-\d+) \|", CHECKLIST.read_text("utf-8"), re.MULTILINE))
    assert lines
    assert sorted(lines - set(covered())) == []
    assert sorted(set(covered()) - lines) == []
