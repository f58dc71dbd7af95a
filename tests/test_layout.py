"""Imports point down the package's layers."""

import ast
from pathlib import Path

import nounsense

PACKAGE = Path(nounsense.__file__).parent
# A module may import from its own package, and from those in the rows below.
LAYERS = [
    "__init__ __main__",
    "cli",
    "api client spacy_component",
    "interpreter",
    "calls",
    "documents training",
    "schemas",
    "meanings",
    "relations",
    "senses",
    "reading",
    "networks",
    "lexicon store tables",
    "artifacts numerics processes settings",
    "batching errors",
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer.split()}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_point_down():
    upward = []
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for name in imported(path):
            root, other, *_ = [*name.split("."), ""]
            above = root == "nounsense" and other != own and DEPTH.get(other, 99) <= DEPTH[own]
            if above or root == "scripts":
                upward.append(f"{path.relative_to(PACKAGE)} imports {name}")
    assert not upward
