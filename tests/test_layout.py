"""The shape of the code, where import-linter's layers don't reach."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("rules", "campaigns", "characters", "sessions", "tableside")
    for path in (ROOT / package).rglob("*.py")
}
TREES = {module: ast.parse(path.read_text()) for module, path in MODULES.items()}


def imported_by(module):
    """Wherever it says so: in a function, or only for the type checker."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.ImportFrom):
            for name in node.names:
                inner = f"{node.module}.{name.name}"
                yield inner if inner in MODULES else node.module


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: set(imported_by(module)) & MODULES.keys() for module in MODULES}
    assert set(TopologicalSorter(graph).static_order()) == MODULES.keys()


def test_no_function_fills_a_global():
    filling = [
        module
        for module, tree in TREES.items()
        if any(isinstance(node, ast.Global) for node in ast.walk(tree))
    ]
    assert filling == []
