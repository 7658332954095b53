"""Rules of the design that no linter checks."""

import ast
import re
from collections import Counter
from pathlib import Path

from cdtutor.procedures.listed import PROCEDURES

ROOT = Path(__file__).parents[1]
PYTHON = sorted((ROOT / "cdtutor").rglob("*.py"))
TYPESCRIPT = [path for path in ROOT.glob("js/*/*.ts*") if "node_modules" not in path.parts]


def test_nothing_branches_on_a_tests_name():
    keys = "|".join(map(re.escape, PROCEDURES))
    branch = re.compile(rf"""(test|procedure.key)\W* (===?|!==?|in|not in) \W*["']({keys})["']""")
    assert branch.search('if options.test == "wilcoxon":')
    files = [*PYTHON, *TYPESCRIPT]
    assert [path.name for path in files if branch.search(path.read_text(encoding="utf-8"))] == []


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name
        for path in PYTHON
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_no_two_modules_share_a_name():
    names = Counter(path.name for path in PYTHON if path.name != "__init__.py")
    assert [name for name, count in names.items() if count > 1] == []
