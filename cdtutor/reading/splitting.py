"""Text cut into rows of cells, at whichever separator it uses."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice

from cdtutor.data.table import MOST_CELLS
from cdtutor.errors import InputError
from cdtutor.reading.markup import latex_rows, markdown_rows
from cdtutor.reading.scores import is_number
from cdtutor.reading.spaced import SAMPLE_LINES, WORD, spaced_rows

MOST_FILE_CELLS = 2 * MOST_CELLS
"""Room for the names and the other columns that stand beside the scores."""

_SAMPLE_WIDTH = 2_000
_MARKDOWN_RULE = re.compile(r"^(?=[^\n|]*+\|)[|: \t]*+-[-|:+ \t]*+$", re.MULTILINE)
_BOX_RULE = re.compile(r"^(?:│(?=.* [fiu](?:8|16|32|64) ).*│\n(?=╞)|[ ─-╿]+$)", re.MULTILINE)
_SHORTENED = re.compile(
    r"^[ |]*+(?:(?:\.\.++|…)[ |]*+){2,}$|^ *+--- *+\n *+\d+:|^#.{0,9}\d more (?:row|variable)",
    re.MULTILINE,
)
_WRAPPED = re.compile(r"\S  \\$", re.MULTILINE)


def split_rows(text: str) -> list[list[str]]:
    """One list of cells for each row, empty rows included, so that rows keep their numbers."""
    text = re.sub(r"\r\r?\n", "\n", text.lstrip("\ufeff")).replace("\r", "\n").rstrip("\n")
    text = re.sub(r"\x1b\[[\d;]*m", "", text)  # Colours, in a table saved from a terminal.
    if "│" in text and "─" in text:  # A box, as polars draws. Its types stand above the ╞.
        text = _BOX_RULE.sub(lambda rule: "\n" * rule[0].count("\n"), text)
        text = re.sub("[│┃┆]", "|", text)
        _refuse_broken_printout(text)
    check_cells(max(map(text.count, ",;\t|")) + text.count("\n"))
    if stated := re.match(r'"?sep=([^\w\n"])"?[,;\t]*\n', text):  # Excel's hint.
        return [[], *_delimited(text[stated.end() :], stated[1])]
    sample = [line[:_SAMPLE_WIDTH] for line in islice(_lines(text), SAMPLE_LINES)]
    if "|" in text and _is_markdown(text, sample):
        return markdown_rows(text.split("\n"))
    if "\\begin{tabular" in text or any("&" in line and "\\\\" in line for line in sample):
        return latex_rows(text.split("\n"))
    separator = _separator(sample)
    if separator is None:
        return [[line.strip().strip('"')] for line in text.split("\n")]
    if separator == " ":
        check_cells(sum(1 for _ in islice(re.finditer(r" [^ ]", text), MOST_FILE_CELLS + 1)))
        _refuse_broken_printout(text)
        return _with_corner(spaced_rows(text.split("\n")))
    rows = _delimited(text, separator)
    is_quoted = re.fullmatch(rf'"[^"]*"(?:[{separator}]"[^"]*")+', sample[0])
    return _with_corner(rows, only_if_numbered=not is_quoted)


def check_cells(cells: int) -> None:
    """Refuse a file or a paste with too many cells, before they are made."""
    if cells > MOST_FILE_CELLS:
        raise InputError(f"There are more than {MOST_FILE_CELLS:,} cells, which is the limit.")


def _refuse_broken_printout(text: str) -> None:
    faults = {_SHORTENED: "leaves part of the table out", _WRAPPED: "wraps the table's columns"}
    for sign, fault in faults.items():
        if found := sign.search(text):
            line = text.count("\n", 0, found.start()) + 1
            raise InputError(
                f"Line {line:,} shows that this printout {fault}. Save the whole table as CSV."
            )


def _lines(text: str) -> Iterable[str]:
    return (match[0] for match in re.finditer(r"[^\n]+", text) if match[0].strip(" \t,;"))


def _is_markdown(text: str, sample: list[str]) -> bool:
    opens_with_bar = sum(line.lstrip().startswith("|") for line in sample)
    return 2 * opens_with_bar > len(sample) or bool(_MARKDOWN_RULE.search(text))


def _separator(sample: list[str]) -> str | None:
    """The separator that leaves the most digits inside numbers; None for a single column."""
    present = [mark for mark in "\t;,|" if any(mark in line for line in sample)]
    if present == [","] and _is_one_column(sample):
        return None
    digits = {
        mark: _digits(row for line in sample for row in _delimited(line, mark, strict=False))
        for mark in present
    }
    best = max(digits, key=digits.__getitem__, default=None)
    words = [WORD.findall(line) for line in sample]
    if best and digits[best]:
        commas = [word for line in words for word in line if "," in word]
        if best != "," or not all(map(is_number, commas)) or _digits(words) <= digits[best]:
            return best
    numbers = [sum(map(is_number, line)) for line in words]
    is_long = sum(n > 0 and len(line) > 2 for n, line in zip(numbers, words, strict=True)) > 1
    return " " if "\t" not in present and (max(numbers, default=0) > 1 or is_long) else best


def _is_one_column(sample: list[str]) -> bool:
    """Whether the commas are decimal marks, as in a column copied from a spreadsheet."""
    lines = [line.strip() for line in sample if "," in line]
    if len(lines) > 1 and set(lines) <= {"1,2", "2,1"}:
        return False  # Rankings of two methods.
    return all(
        len(WORD.findall(line)) == 1 and is_number(line) and not re.search(r",\d+,", line)
        for line in lines
    )


def _digits(rows: Iterable[list[str]]) -> int:
    numbers = (cell for row in rows if len(row) > 1 for cell in row if is_number(cell))
    return sum(sum(map(str.isdigit, cell)) for cell in numbers)


def _delimited(text: str, separator: str, strict: bool = True) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = list(reader)
    except csv.Error:
        raise InputError(
            f"Near line {reader.line_num:,}, a cell is far too long. Is a quotation mark unclosed?"
        ) from None
    # An unclosed quotation mark swallows every later row, and `csv` does not complain.
    if strict and rows and rows[-1] and text.count('"') % 2 and "\n" in rows[-1][-1].strip():
        raise InputError(f"Row {len(rows):,} opens a quotation mark that is never closed.")
    return rows


def _with_corner(rows: list[list[str]], only_if_numbered: bool = False) -> list[list[str]]:
    """R and pandas write no heading above the row names, which leaves the header one cell short."""
    head, *body = list(islice((row for row in rows if any(row[1:])), SAMPLE_LINES)) or [[]]
    is_short = body and all(len(row) == len(head) + 1 and row[-1] for row in body)
    if is_short and not any(map(is_number, head)):
        is_numbered = all(row[0].isdigit() and not is_number(row[1]) for row in body)
        if is_numbered or not (only_if_numbered or "data" in head[0].lower()):
            head.insert(0, "")
    return rows
