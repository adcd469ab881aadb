"""The source keeps its shape. import-linter holds the layers."""

import ast
from graphlib import TopologicalSorter

import pytest

from tests.support import ROOT

MOST_LATE_IMPORTS = 15  # They load a game, an optional extra or a heavy library.


@pytest.fixture(scope="module")
def imports():
    """Each module's import statements, wherever they stand in it."""
    return {
        ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): [
            node
            for node in ast.walk(ast.parse(file.read_text("utf-8")))
            if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        for file in (ROOT / "pbem").rglob("*.py")
    }


def test_no_module_imports_itself_by_any_route(imports):
    def imported(node, name):
        if isinstance(node, ast.Import):
            return name
        assert not node.level, "imports are absolute"
        return f"{node.module}.{name}" if f"{node.module}.{name}" in imports else node.module

    graph = {
        module: {imported(node, alias.name) for node in nodes for alias in node.names}
        for module, nodes in imports.items()
    }
    assert "pbem.referee.decide" in graph["pbem.referee.transaction"]
    TopologicalSorter(graph).prepare()  # It raises CycleError.


def test_few_imports_stand_below_the_top_of_a_file(imports):
    late = [
        f"{module}:{node.lineno}"
        for module, nodes in imports.items()
        for node in nodes
        if node.col_offset and not module.startswith("pbem.cli")
    ]
    assert len(late) <= MOST_LATE_IMPORTS, late
