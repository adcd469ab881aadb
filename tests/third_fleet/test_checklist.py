"""Every line of the rule checklist has a test named for it.

`test_10_4_6_7_and_8_3_1_...` covers lines 10.4/6, 10.4/7 and 8.3/1.
"""

import re
from pathlib import Path

import pytest

from tests.support import SHARED

CHECKLIST = SHARED / "rules" / "third-fleet" / "checklist.md"


@pytest.mark.skipif(not CHECKLIST.exists(), reason="needs the rule checklist")
def test_every_checklist_line_has_a_test():
    source = "".join(file.read_text("utf-8") for file in Path(__file__).parent.glob("test_*.py"))
    names = " ".join(re.findall(r"^def (test\w+)", source, re.MULTILINE))
    found = re.findall(r"(?:test|and)_(\d+)_(\d+)((?:_\d+)+)(?=_)", names)
    covered = {f"{a}.{b}/{index}" for a, b, indexes in found for index in indexes[1:].split("_")}
    lines = set(re.findall(r"^(\d+\.\d+/\d+) \|", CHECKLIST.read_text("utf-8"), re.MULTILINE))
    assert lines
    assert sorted(lines ^ covered) == []
