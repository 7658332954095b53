"""The front end's types follow Python's, and its styles, being global, keep to their widget."""

import re
from pathlib import Path

from tools.write_contract import CONTRACT, contract

ROOT = Path(__file__).parents[1]


def test_the_typescript_types_are_current():
    assert CONTRACT.read_text("utf-8") == contract(), "Run: python -m tools.write_contract"


def classes(*patterns):
    paths = (path for pattern in patterns for path in ROOT.glob(pattern))
    return {name for path in paths for name in re.findall(r"cdt-[\w-]+", path.read_text("utf-8"))}


def test_practice_shares_no_class_with_the_other_widgets():
    common = classes("js/shared/*.css", "cdtutor/assets/*.css")
    others = classes("js/desk/*.css", "js/tutor/*.css", "js/lesson/*.css")
    assert classes("js/practice/*") & others <= common


def test_every_selector_is_scoped():
    sheets = {*ROOT.glob("js/*/*.css"), *ROOT.glob("cdtutor/assets/*.css")}
    for path in sheets - {ROOT / "js/site/site.css"}:  # The site has its page to itself.
        css = re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.S)
        css = re.sub(r"\((?:[^()]|\([^()]*\))*\)", "", css)
        rules = (rule for rule in re.findall(r"([^{}]+)\{", css) if "@" not in rule)
        selectors = [selector.strip() for rule in rules for selector in rule.split(",")]
        assert [selector for selector in selectors if not selector.startswith(".cdt")] == []
