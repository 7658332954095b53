"""Tables whose cells only spaces divide: printed by pandas or R, typed, or copied from a PDF."""

import re
from bisect import bisect_right
from itertools import dropwhile

from cdtutor.errors import InputError, shown
from cdtutor.reading.markup import RULE
from cdtutor.reading.scores import is_number, is_text

WORD = re.compile(r'"[^"]*"|[^ \t]+(?: ?(?:±|\+/?-|\\pm) ?[^ \t]+| %| \([\d.,± %]+\))*')
"""Text between spaces. A quoted name is one word, and so is a number with its spread."""

SAMPLE_LINES = 60

Span = tuple[int, int]

_PHRASE = re.compile(r"\S+(?: \S+)*")
_NO_CELLS = re.compile(rf"{RULE.pattern}|(?: +<\w+>)+ *")  # A rule, or a tibble's types.


def spaced_rows(lines: list[str]) -> list[list[str]]:
    """Cut by position if the columns line up, failing that at wide gaps, or else at every space."""
    lines = ["" if _NO_CELLS.fullmatch(line) else line for line in lines]
    return _aligned_rows(lines) or _rows_at_gaps(lines) or _rows_of_words(lines)


def _rows_at_gaps(lines: list[str]) -> list[list[str]] | None:
    """None unless that keeps the rows level and the numbers apart."""
    rows = [re.split(r" {2,}", line.strip()) for line in lines]
    widths = {len(row) for row in rows if any(map(is_number, row))}
    sample = (cell for row in rows[:SAMPLE_LINES] for cell in row)
    is_level = len(widths) == 1 and min(widths) > 1
    return rows if is_level and not any(_numbers_in(cell) > 1 for cell in sample) else None


def _rows_of_words(lines: list[str]) -> list[list[str]]:
    rows = [[word.strip('"') for word in WORD.findall(line)] for line in lines]
    sample = [row for row in rows[:SAMPLE_LINES] if row and row[0] != "#"]
    first = next((i for i, row in enumerate(sample) if is_number(row[-1])), 0)
    # A row that ends in a missing value is a failed run, not the header.
    head = next((row for row in reversed(sample[:first]) if is_text(row[-1])), None)
    if head is None:
        return rows
    width = max(len(row) for row in sample[first:] if is_number(row[-1]))
    if len(head) > width:
        head[:] = WORD.findall(re.sub(r"(?i)^data set\b| \[\d+\]", _closed_up, " ".join(head)))
    if len(head) > width > 1:
        raise InputError(
            f"The header {shown(' '.join(head), 80)} has too many words for the columns beneath, "
            "so a heading must have a space in it. Put quotation marks around that one."
        )
    return rows


def _closed_up(words: re.Match[str]) -> str:
    return words[0].replace(" ", "")


def _numbers_in(text: str) -> int:
    return sum(map(is_number, WORD.findall(text)))


def _aligned_rows(lines: list[str]) -> list[list[str]] | None:
    """Each line cut by position; None unless headings and numbers line up on the right."""
    lines = [line.rstrip() for line in lines]
    numbered = [i for i, line in enumerate(lines) if _has_scores(line)]
    if len(numbered) < 2 or any('"' in line for line in lines):
        return None
    first, last, width = numbered[0], numbered[-1], len(lines[numbered[0]])
    header = next((i for i in range(first)[:-4:-1] if len(lines[i]) == width), None)
    if header is None or any(len(line) not in (0, width) for line in lines[first : last + 1]):
        return None
    while last + 1 < len(lines) and len(lines[last + 1]) == width:  # Rows of missing values.
        last += 1
    columns = _columns(lines[first : last + 1], lines[header:first])
    if not _lines_up(columns, lines[header:first], lines[first]):
        return None
    rows = [[line.strip()] if line else [] for line in lines]
    for i in range(first):
        is_a_level = lines[i].startswith(" ") or "  " in lines[i]
        if lines[i] and (i >= header or (is_a_level and all(lines[i:header]))):
            rows[i] = _headings(lines[i], columns)
    for i in range(first, last + 1):
        rows[i] = [lines[i][start:end].strip() for start, end in columns] if lines[i] else []
    return rows


def _has_scores(line: str) -> bool:
    """Whether numbers stand by themselves, as they do not in headings such as "set 1  set 2"."""
    phrases = (WORD.findall(phrase)[-2:] for phrase in reversed(_PHRASE.findall(line)))
    return any(all(map(is_number, words)) for words in phrases)


def _spans(body: list[str]) -> list[Span]:
    """The stretches between the spaces that run through every line."""
    spans: list[Span] = []
    for start, end in sorted({word.span() for line in body for word in WORD.finditer(line)}):
        if spans and start <= spans[-1][1]:
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    return spans


def _columns(body: list[str], heads: list[str]) -> list[Span]:
    """The spans, with the words of names such as "set 1" joined under their one heading."""
    spans = _spans(body)
    headed = [any(cells) for cells in zip(*(_headings(h, spans) for h in heads), strict=True)]
    columns, left_is_headed = spans[:1], headed[0]
    for (start, end), is_headed in zip(spans[1:], headed[1:], strict=True):
        left = slice(*columns[-1])
        if start > left.stop + 1 or (is_headed and left_is_headed) or is_number(body[0][left]):
            joins = False
        elif is_headed:
            joins = all(line[start:end].strip() for line in body if line[left].strip())
        else:
            joins = all(line[left].strip() for line in body if line[start:end].strip())
        joins = joins and not (is_headed and is_number(body[0][start:end]))
        columns.append((columns.pop()[0] if joins else start, end))
        left_is_headed = is_headed or (joins and left_is_headed)
    return columns


def _lines_up(columns: list[Span], heads: list[str], row: str) -> bool:
    """Whether each score has a heading that ends where it does. An index may have none."""
    ends = {word.end() for word in WORD.finditer(heads[0])}
    index_width = max(map(len, heads[1:]), default=0)  # pandas names it on a line of its own.
    counts = {end: _numbers_in(row[start:end]) for start, end in columns}
    scores = dropwhile(lambda end: end not in ends or end <= index_width, counts)
    return max(counts.values()) == 1 and all(end in ends or not counts[end] for end in scores)


def _headings(line: str, columns: list[Span]) -> list[str]:
    """A heading belongs to the column that it starts in, or else to the next on the right."""
    ends = [end for _, end in columns]
    cells: list[list[str]] = [[] for _ in columns]
    for phrase in _PHRASE.finditer(line):
        own = min(bisect_right(ends, phrase.start()), len(ends) - 1)
        reaches_next = own + 1 < len(ends) and phrase.end() > columns[own + 1][0]
        for word in WORD.finditer(line, *phrase.span()):
            column = bisect_right(ends, word.start()) if reaches_next else own
            cells[min(column, len(ends) - 1)].append(word[0])
    return list(map(" ".join, cells))
