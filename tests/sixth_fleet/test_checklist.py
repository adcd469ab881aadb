"""Every line of the rule checklist has a test named for it.

`test_10_4_6_7_and_8_3_1_...` covers lines 10.4-6, 10.4-7 and 8.3-1.
"""

import re
from pathlib import Path

import pytest

from tests.support import SHARED

CHECKLIST = SHARED / "rules" / "sixth-fleet" / "checklist.md"

# Sections and lines that wait for the advanced rules.
UNTESTED = {"16", "17", "19", "20", "21", "22", "23"}
UNTESTED |= {"3.0-4", "3.0-6", "5.4-7", "5.4-8", "6.0-4", "14.2-1", "18.0-1", "18.7-12", "18.7-17"}


def covered():
    for file in Path(__file__).parent.rglob("test_*.py"):
        for name in re.findall(r"^def (test\w+)", file.read_text(encoding="utf-8"), re.MULTILINE):
            for numbers in re.findall(r"(?:test|and)((?:_\d+){3,})(?=_)", name):
                section, rule, *indexes = numbers[1:].split("_")
                yield from (f"{section}.{rule}-{index}" for index in indexes)


@pytest.mark.skipif(not CHECKLIST.exists(), reason="needs the rule checklist")
def test_every_checklist_line_has_a_test():
    lines = set(re.findall(r"^(\d+\.\d+-\d+) \|", CHECKLIST.read_text("utf-8"), re.MULTILINE))
    due = {line for line in lines if UNTESTED.isdisjoint([line, line.partition(".")[0]])}
    assert due
    assert sorted(due - set(covered())) == []
    assert sorted(set(covered()) - lines) == []
