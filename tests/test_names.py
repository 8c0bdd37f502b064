import ast
from collections import Counter

from helpers import ROOT


def test_no_two_public_classes_share_a_name():
    modules = (ast.parse(file.read_bytes()) for file in (ROOT / "ukx_core").rglob("*.py"))
    classes = (node for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    counts = Counter(node.name for node in classes if not node.name.startswith("_"))
    assert len(counts) > 100
    assert [name for name, count in counts.items() if count > 1] == []
