"""The source keeps its shape. import-linter holds the layers and forbids cycles."""

import ast

from tests.support import ROOT

MOST_LATE_IMPORTS = 15  # They load a game, an optional extra or a heavy library.


def test_few_imports_stand_below_the_top_of_a_file():
    late = [
        f"{file.relative_to(ROOT)}:{node.lineno}"
        for file in (ROOT / "pbem").rglob("*.py")
        if "cli" not in file.relative_to(ROOT).parts
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom) and node.col_offset
    ]
    assert len(late) <= MOST_LATE_IMPORTS, late
