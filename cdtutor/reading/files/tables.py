"""Finding the tables among a file's rows: past titles and footnotes, each with its header."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from cdtutor.errors import Choice, InputError, shown
from cdtutor.reading.files.grid import FORMULA, Grid, is_summary, label, why_no_number
from cdtutor.reading.files.headers import (
    Row,
    filled,
    is_corner,
    is_header,
    is_remark,
    is_text,
    names_the_index,
    read_headings,
)
from cdtutor.reading.files.request import Request, ask, quoted
from cdtutor.reading.numerals import is_number
from cdtutor.reading.splitting import check_cells

_MOST_TABLES = 100
_MOST_BLOCKS = 1_000
_MOST_TEXT_ROWS = 20_000
_SPREAD_ALONE = re.compile(r" *(?:\(±? ?[\d.,]+\)|(?:±|\$?\\pm\$?) ?[\d.,]+\$?) *")
_REMARK = re.compile(r"#|\*|†|(notes?|sources?)\b", re.IGNORECASE)


@dataclass
class _Block:
    """Rows of text, and the rows of results beneath them."""

    heads: list[Row]
    rows: list[Row] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    asides: list[tuple[int, str]] = field(default_factory=list)
    """Lone texts among the results, each after so many rows."""
    caption: str = ""
    """The first lines of text beneath the file's last table."""

    @property
    def width(self) -> int:
        return max(len(filled(row)) for row in self.rows[:20])


def choose_table(rows: list[Row], request: Request) -> Grid:
    """The file's one table, or the one asked for."""
    blocks = _blocks(rows)
    if not blocks:
        if any(map(_has_number, rows)):
            raise InputError(
                "The file has one column of numbers, and a comparison needs one for each method. "
                "If a comma separates two columns, add a header such as A,B."
            )
        if any(filled(row) for row in rows):
            for cell in (cell for row in rows[:100] if len(row) > 1 for cell in row):
                if re.match(r"\W*\d+[.,]\d", cell) or FORMULA.fullmatch(cell):
                    raise InputError(f"The file has no rows of numbers: {why_no_number(cell)}")
            raise InputError("The file has no rows of numbers, so it holds no results.")
        raise InputError("The file is empty.")
    # Pairs such as "Seed, 42" above a table describe it; they are no table themselves.
    first = next((i for i, block in enumerate(blocks) if block.width > 2), 0)
    blocks = [block for i, block in enumerate(blocks) if i >= first or len(block.rows) > 10]
    tables = [table for block in blocks for part in _sections(block) for table in _abreast(part)]
    if request.table is None and len(tables) > 1:
        names = [f"{i}: {_described(table)}" for i, table in enumerate(tables[:_MOST_TABLES], 1)]
        raise ask(
            f"There are {len(tables):,} tables. Which holds the results? {'; '.join(names[:12])}.",
            "Give its number, as in table=1.",
            (Choice(name, {"table": i}) for i, name in enumerate(names, 1)),
        )
    if (request.table or 1) > len(tables):
        raise InputError(f"There is no table {request.table}: the file has {len(tables)}.")
    return _grid(tables[(request.table or 1) - 1], request.header)


def _has_number(row: Row) -> bool:
    if row and row[-1].replace(".", "", 1).isdecimal():
        return True
    return any(is_number(cell) for cell in reversed(row) if cell)


def _blocks(rows: list[Row]) -> list[_Block]:
    blocks: list[_Block] = []
    waiting: dict[int, Row] = {}
    block, after_gap = None, False
    for line, row in enumerate(rows, 1):
        if not row:
            after_gap = True
            continue
        is_result = _has_number(row) and (len(row) > 1 or not (block is None or after_gap))
        if is_result and block and not waiting and not after_gap:
            block.rows.append(row)
            block.lines.append(line)
            continue
        cells = filled(row)
        if not cells or (block is None and not row[0] and set(cells) == {"-"}):
            after_gap = True
            continue
        if block and not waiting and row in block.heads[-2:] and not after_gap:
            continue  # Files were joined, each with its header.
        if block and not row[0].strip() and all(map(_SPREAD_ALONE.fullmatch, cells)):
            continue
        if not is_result:
            is_result = len(cells) > 1 and _is_failed_run(row, block, bool(waiting) or after_gap)
        if not is_result:
            waiting[line] = row
            if len(waiting) > _MOST_TEXT_ROWS:
                raise InputError(
                    f"From row {min(waiting):,} on, more than {_MOST_TEXT_ROWS:,} rows hold no "
                    "numbers, so this is not a table of results."
                )
            continue
        is_new = any(len(filled(head)) > 1 for head in waiting.values())
        if block is None or is_new or ((after_gap or waiting) and _heads_another(row, block)):
            block = _opened(waiting, rows[line - 1 : line + 200])
            blocks.append(block)
            if len(blocks) > _MOST_BLOCKS:
                raise InputError(f"The file has more than {_MOST_BLOCKS:,} tables, the limit.")
        else:
            block.asides += [(len(block.rows), filled(head)[0]) for head in waiting.values()]
        block.rows.append(row)
        block.lines.append(line)
        waiting, after_gap = {}, False
    if block:
        block.caption = " ".join(cell for row in list(waiting.values())[:2] for cell in row)
        footnotes = [row for row in waiting.values() if not after_gap or len(filled(row)) > 2]
        block.asides += [(len(block.rows), " ".join(filled(row))) for row in footnotes]
    return blocks


def _opened(texts: dict[int, Row], following: list[Row]) -> _Block:
    """A new table. Its first runs may have failed, and must not be taken for its header."""
    lines, rows = list(texts), list(texts.values())
    names = {(j, cell) for row in following for j, cell in enumerate(row[:8]) if cell.strip()}
    width = max(j for j, cell in enumerate(following[0]) if cell.strip()) + 1
    for i, (above, row) in enumerate(pairwise(rows), 1):
        if len(filled(above)) >= width - 1 > 0 and len(filled(row)) > 1:
            has_known_name = any(item in names for item in enumerate(row[:8]))
            is_headed = len(filled(above)) >= width and any(map(is_corner, above))
            if (has_known_name or (is_headed and row[0])) and not any(map(is_corner, row)):
                kept = [n for n in range(i, len(rows)) if len(filled(rows[n])) > 1]
                return _Block(rows[:i], [rows[n] for n in kept], [lines[n] for n in kept])
    return _Block(rows)


def _is_failed_run(row: Row, block: _Block | None, is_apart: bool) -> bool:
    """Whether a row without numbers belongs to the results all the same."""
    marks = [cell for cell in filled(row) if not is_text(cell)]
    if block is None or block.width <= 2 < len(filled(row)):
        return 2 * len(marks) >= len(filled(row)) or (bool(marks) and _says_failed(row[-1]))
    beneath_numbers = (
        cell for cell, above in zip(row, block.rows[-1], strict=False) if is_number(above)
    )
    if not any(map(is_text, beneath_numbers)) and not _REMARK.match(row[0]):
        return bool(marks) or len(row) >= len(block.rows[-1])
    return not is_apart and not _REMARK.match(row[0])


def _says_failed(cell: str) -> bool:
    """Missing, and not a word such as None that could name a method."""
    return bool(cell.strip()) and not is_text(cell) and cell.strip().lower() != "none"


def _heads_another(row: Row, block: _Block) -> bool:
    """Whether a row with numbers, after a gap, starts a new table."""
    return is_corner(row[0]) or (block.width <= 2 < len(filled(row)) and not block.heads[1:2])


def _sections(block: _Block) -> list[_Block]:
    """Subheadings over the same row names mark separate tables, such as one for each measure."""
    starts = {start: text for start, text in block.asides if start < len(block.rows)}
    spans = list(pairwise([0, *starts, len(block.rows)]))
    if len(spans) == 1:
        return [block]
    names = [{row[0] for row in block.rows[a:b] if is_text(row[0])} for a, b in spans]
    if not any(not is_summary(name) for a, b in pairwise(names) for name in a & b):
        return [block]
    header = [row for row in block.heads if len(filled(row)) > 1]
    return [
        _Block([[starts[a]], *header] if a else block.heads, block.rows[a:b], block.lines[a:b])
        for a, b in spans
    ]


def _abreast(block: _Block) -> list[_Block]:
    """Tables side by side: an empty column, then names and numbers or the same headings again."""
    first = block.rows[0]
    headers = [row for row in block.heads if len(filled(row)) > 1]
    header = headers[0] if len(headers) == 1 else []
    cuts = [
        j
        for j in range(2, min(len(first) - 1, 2000))
        if not first[j - 1]
        and is_number(first[j - 2])
        and ((is_text(first[j]) and j + 2 < len(first)) or _is_repeated(header, j))
        and is_number(first[j + 1])
        and not any(any(row[j - 1 : j]) for row in block.rows)
    ][:_MOST_TABLES]
    if not cuts:
        return [block]
    tables = []
    for a, b in pairwise([0, *cuts, max(map(len, block.rows))]):
        kept = [i for i, row in enumerate(block.rows) if any(row[a:b])]
        rows, lines = [block.rows[i][a:b] for i in kept], [block.lines[i] for i in kept]
        tables.append(_Block([row[a:b] for row in block.heads if any(row[a:b])], rows, lines))
    return tables


def _is_repeated(header: Row, column: int) -> bool:
    return column < len(header) and bool(header[column]) and header[column] in header[:column]


def _described(block: _Block) -> str:
    titles = [cells[0] for row in block.heads if len(cells := filled(row)) == 1]
    header = filled((block.heads or block.rows)[-1])
    text = titles[-1] if titles else ", ".join(header[:4])
    return f"{shown(label(text), 40)}, from row {block.lines[0]:,}"


def _grid(block: _Block, header: bool | None) -> Grid:
    heads, rows, lines, asides = block.heads, block.rows, block.lines, block.asides
    has_subheadings = any(1 < start < len(rows) for start, _ in asides)
    index_names: Row = []
    if len(heads) > 1 and not has_subheadings and names_the_index(heads[-1], heads[-2]):
        heads, index_names = heads[:-1], filled(heads[-1])
    spanning = [i for i, row in enumerate(heads) if filled(row[1:]) and not is_remark(row, rows)]
    above = [heads[i] for i in spanning[-2:] if i >= spanning[-1] - 1]
    if len(above) == 2 and spanning[-1] - 2 in spanning and not heads[spanning[-1] - 2][0].strip():
        above.insert(0, heads[spanning[-1] - 2])
    if header is None:
        header = is_header(rows, lines[0], above[-1] if above else None)
    elif above:
        if not header:
            raise InputError(f"header=False does not fit: {quoted(filled(above[-1]), 3)} is text.")
        header = is_header(rows, lines[0], above[-1])
    if header:
        above, rows, lines = [*above[-1:], rows[0]], rows[1:], lines[1:]
        if asides and asides[0][0] == 1 and not has_subheadings and is_corner(asides[0][1]):
            index_names, asides = [asides[0][1]], asides[1:]
        if is_corner(above[-1][0]) and above[-1] in rows:  # Files were joined.
            lines = [line for line, row in zip(lines, rows, strict=True) if row != above[-1]]
            rows = [row for row in rows if row != above[-1]]
    if not rows:
        raise InputError("The table has a header, but no rows of results.")
    width = max(map(len, [*rows, *above]))
    check_cells(width * len(rows))
    columns = list(zip_longest(*rows, fillvalue=""))
    if len(above) == 1 and above[-1][0].strip() == "#" and len(above[-1]) == len(columns) + 1:
        above[-1], width = above[-1][1:], width - 1  # numpy writes its header as a comment.
    columns += [("",) * len(rows)] * (width - len(columns))
    headings, groups = read_headings(above, width)
    headings[: len(index_names)] = map(label, index_names[:width])
    titles = [" ".join(filled(row)) for row in heads[-9:] if row not in above]
    corners = [row[0] for row in above[:-1]]  # Where Excel's pivots say "Average of RMSE".
    title = " ".join(titles[-3:] + corners)
    grid = Grid(headings, list(columns), lines, groups, title, block.caption)
    below = [cell for row in heads[spanning[-1] + 1 :] for cell in filled(row)] if spanning else []
    if len(below) == 1 and not has_subheadings:
        grid.lone_subheading = label(below[0])
    texts = [text for text in below if label(text) != headings[0]] + [t for _, t in asides]
    if texts := [label(text) for text in texts if not text.startswith("```")]:
        grid.note("text-rows", f"Rows without results were left out: {quoted(texts, 4)}.")
    return grid
