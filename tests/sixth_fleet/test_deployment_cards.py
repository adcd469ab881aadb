"""An owner's deployment cards are checked against the counters."""

import pytest

from pbem.referee import components

HEADER = "nation,group,hex,carrier,low,moderate,high,units\n"


@pytest.mark.parametrize(
    ("units", "cause"),
    [
        ("kirov t16/rcn T26 T26", ""),
        ("Kirov Sovrn", "did you mean Sovrm"),
        ("Nimtz", "SO has no Nimtz"),
        ("T26/RCN", "SO has no T26/RCN"),
        ("T16", "T16/ATK"),
    ],
)
def test_each_name_is_one_counter_of_the_nation(tmp_path, units, cause):
    row = f"SO,99,2245,,start,start,start,{units}\n"
    (tmp_path / "deployments.csv").write_text(HEADER + row, encoding="utf-8")
    errors = components.check("sixth-fleet", tmp_path).errors
    assert [(error.row, cause in str(error)) for error in errors] == [(2, True)] * bool(cause)
