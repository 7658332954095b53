"""The manual's examples run, its links lead somewhere, and the errors that it quotes exist."""

import ast
import re
import shlex
from inspect import signature
from pathlib import Path

import matplotlib
import pytest

import cdtutor as ct
from cdtutor.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def commands(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    return "".join(blocks).splitlines()


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=name_of)
def test_examples_run(page, tmp_path, monkeypatch):
    """A line that ends in `# -> value` must give that value, to the digits shown.

    A block that opens with ```csv NAME is the file of that name.
    """
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")
    text = page.read_text(encoding="utf-8")
    for name, content in re.findall(r"^```csv (\S+)\n(.*?)^```", text, re.M | re.S):
        Path(name).write_text(content, encoding="utf-8")
    for command in commands(page):
        if re.match("cdtutor (compare|worksheet|grade) ", command):
            assert main(shlex.split(command)[1:]) == 0, command
    scope = {}
    for example in examples(page):
        lines = example.splitlines()
        for statement in ast.parse(example).body:
            _, arrow, promised = lines[statement.end_lineno - 1].partition("# -> ")
            if not arrow:
                exec(ast.unparse(statement), scope)
                continue
            value, expected = eval(ast.unparse(statement), scope), ast.literal_eval(promised)
            if isinstance(expected, float):
                value = round(value, len(promised.partition(".")[2]))
            assert value == expected


def anchors(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)
    headings = re.findall(r"^#+ (.+)", prose, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=name_of)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_commands_can_be_typed_on_windows(page):
    """PowerShell 5 has no &&, cmd.exe has no single quotes, and a backslash joins no lines."""
    assert [line for line in commands(page) if re.search(r"&&|'|~|\\$", line)] == []


def test_the_api_page_has_every_public_name():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    options = signature(ct.compare).parameters.keys() - {"data", "names"}
    names = [*ct.__all__, *options]
    assert [name for name in names if not re.search(rf"`{name}\b", page)] == []


def test_troubleshooting_quotes_real_messages():
    strings = [
        node.value
        for path in (ROOT / "cdtutor").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    strings += [" ".join(path.read_text("utf-8").split()) for path in ROOT.glob("js/shared/*.tsx")]
    page = (ROOT / "docs/troubleshooting.md").read_text(encoding="utf-8")
    quoted = re.findall(r"^\*\*“(.*?)”", page.partition("## From cdtutor")[2], re.M)
    assert len(quoted) > 5
    assert [text for text in quoted if not any(text in string for string in strings)] == []
