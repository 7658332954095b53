"""Markdown tables and LaTeX tabulars, cut into rows of cells."""

import re

from cdtutor.reading.scores import LONGEST_CELL, is_number, plain_text

RULE = re.compile(r"[-=:|+ \t]+")

_COMMENT = re.compile(r"(?<![\\\d])%.*")
_AFTER_A_CAPTION = re.compile(r"\\(?:label|begin|end|centering)\b")
_ARGUMENT = r"\{(?:[^{}]|\{[^{}]*\})*+\}"
_OPENING = re.compile(rf"\\begin\{{(?:tabular[x*y]?|longtable)\}}(?:\[\w\])?(?:{_ARGUMENT})*")
_ROW_END = re.compile(r"\\\\(?:\[[^][]*\])?|\\tabularnewline|\\end\{(?:tabular[x*y]?|longtable)\}")
_LATEX_RULE = re.compile(
    r"\\(?:(?:top|mid|bottom)rule|hline|addlinespace|c(?:line|midrule)(?:\(\w*\))?\{[^{}]*\}|"
    r"rowcolor(?:\[\w+\])?\{[^{}]*\})(?:\[[^][]*\])?"
)
_STACKED = re.compile(
    rf"\\(?:makecell|shortstack|thead)(?:\[\w+\])?(?P<braced>{_ARGUMENT})|"
    rf"\\begin\{{tabular\}}(?:\[\w\])?{_ARGUMENT}(?P<nested>[^&]{{0,300}}?)\\end\{{tabular\}}"
)
_MULTICOLUMN = re.compile(rf"\\multicolumn\{{(\d\d?)\}}{_ARGUMENT}\{{(.*)\}}")
_MACRO = re.compile(r"\\(?!sqrt)[a-zA-Z]+\{(.*)\}|\\(?:[A-Z]|best|hl) (.*)")
_BRACED = re.compile(r"\{([^{}]*)\}")
_SPLIT_DIGITS = re.compile(r"\d(?:<[^<>]*>|[*`}]|\\[a-z]+\{)+\d")


def markdown_rows(lines: list[str]) -> list[list[str]]:
    """Beneath the header, `| - | - |` is a rule. Further down it is a row of missing values."""
    return [
        _markdown_row(line.strip(), is_second="|" in above and "|" not in before)
        for before, above, line in zip(["", "", *lines], ["", *lines], lines, strict=False)
    ]


def _markdown_row(line: str, is_second: bool) -> list[str]:
    if RULE.fullmatch(line) and (is_second or "--" in line or ":" in line or "|-|" in line):
        return []
    if "|" not in line:
        return [line.lstrip("# ")]
    cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
    return [_name_or_number(cell.strip()) for cell in cells]


def latex_rows(lines: list[str]) -> list[list[str]]:
    """A row may run over several lines, and stands at the last of them."""
    lines = [_COMMENT.sub("", line) for line in lines]
    captions = _captions(lines)
    rows: list[list[str]] = []
    begun: list[str] = []
    is_inside = False
    for i, line in enumerate(lines):
        line = _LATEX_RULE.sub("", _STACKED.sub(_on_one_line, line))
        *before, line = _OPENING.split(line)
        if before:
            begun, is_inside = [], True
        found = [[captions[i]]] if i in captions else []
        if (
            "&" in line
            or "\\multicolumn" in line
            or begun
            or (is_inside and not _is_a_setting(line))
        ):
            *ended, rest = _ROW_END.split(line)
            for last in ended:
                found.append(_latex_cells(" ".join([*begun, last])))
                begun = []
            begun += [rest] if rest.strip() and (is_inside or not ended) else []
        is_inside = is_inside and not re.search(r"\\end\{(?:tabular|longtable)", line)
        rows += list(filter(any, found)) or [[]]
    return [*rows, _latex_cells(" ".join(begun))] if begun else rows


def _captions(lines: list[str]) -> dict[int, str]:
    """Each caption at the top of its table, whether it is written above or beneath."""
    captions, opening = {}, None
    for i, line in enumerate(lines):
        if "\\begin{table" in line:
            opening = i
        if "\\caption" in line:
            following = " ".join(lines[i : i + 6]).partition("\\caption")[2][:LONGEST_CELL]
            caption = _AFTER_A_CAPTION.split(following)[0].strip().removeprefix("{")
            captions[i if opening is None else opening] = plain_text(caption.removesuffix("}"))
            opening = None
    return captions


def _on_one_line(stacked: re.Match[str]) -> str:
    text = stacked["braced"][1:-1] if stacked["braced"] else stacked["nested"]
    return text.replace("\\\\", " ")


def _is_a_setting(line: str) -> bool:
    """A line such as \\small or \\endhead, which is no part of a row."""
    return plain_text(line).lstrip().startswith("\\") and not _ROW_END.match(line.lstrip())


def _latex_cells(row: str) -> list[str]:
    cells: list[str] = []
    for cell in map(str.strip, re.split(r"(?<!\\)&", row)):
        span = _MULTICOLUMN.fullmatch(cell)
        cells += [span[2], *[""] * (int(span[1]) - 1)] if span else [cell]
    return [_name_or_number(_without_macro(cell.strip())) for cell in cells]


def _without_macro(cell: str) -> str:
    """The number that an author's own macro marks, as in \\best{0.99}, or siunitx's {name}."""
    if braced := _BRACED.fullmatch(cell):
        return braced[1]
    marked = _MACRO.fullmatch(cell)
    number = (marked[1] or marked[2] or "") if marked else ""
    return number if "}" not in number and is_number(number) else cell


def _name_or_number(cell: str) -> str:
    """A number keeps its marks: without its tags, 0.9<sup>1</sup> would become 0.91."""
    if not re.search(r"[<*_`\[\\&]", cell) or is_number(cell):
        return cell
    plain = plain_text(cell)
    return cell if is_number(plain) and _SPLIT_DIGITS.search(cell) else plain
