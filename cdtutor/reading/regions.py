"""Finding the tables among a file's rows: past titles and footnotes, each with its header."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise, zip_longest

import numpy as np

from cdtutor.data.headings import KEY, RUN, SUMMARY
from cdtutor.errors import Choice, InputError, argument, listed, shown
from cdtutor.reading.columns import Cells, Column, Doubt, carried_on, check_shape, label
from cdtutor.reading.request import Request
from cdtutor.reading.scores import is_number, is_text

Row = list[str]

_MOST_TABLES = 1_000
_MOST_TEXT_ROWS = 20_000
_REMARK = re.compile(r"\s*(?:[#*†]|(?:notes?|sources?)\b)", re.IGNORECASE)
_TALLY_OR_SPREAD = re.compile(r"\W*\d+(?: ?/ ?\d+)+\W*|\W*(?:\(|±|\\pm)[ ±$]*[\d.,]+\W*")
_TUPLE = re.compile(r"\((?:'[^']*', ){1,2}'[^']*'\)")


@dataclass
class Region:
    """Rows of text, and the rows of results beneath them, by their places in the file."""

    heads: list[int]
    body: list[int] = field(default_factory=list)
    asides: list[int] = field(default_factory=list)
    """Rows of text among the results, or just beneath them."""
    start: int = 0
    stop: int | None = None


def cells_of(rows: list[Row], request: Request) -> tuple[Cells, list[str]]:
    """The cells of the file's one table, or of the one asked for, and what each table is called."""
    regions = _regions(rows)
    if not regions:
        raise _no_table(rows)
    titles = [f"{i}: {_title(rows, region)}" for i, region in enumerate(regions, 1)]
    if (request.table or 1) > len(regions):
        raise InputError(f"There is no table {request.table}: the file has {len(regions)}.")
    region, doubts = regions[(request.table or 1) - 1], []
    if isinstance(request.header, tuple) and request.header:
        region = _beneath(rows, request.header, region if request.table else None)
    elif request.table is None and len(regions) > 1:
        answers = [Choice(f"Table {title}", {"table": i}) for i, title in enumerate(titles, 1)]
        doubts.append(
            Doubt(f"There are {len(regions):,} tables. Which holds the results?", answers)
        )
    if region.start or region.stop:
        rows = [row[region.start : region.stop] for row in rows]
        region = replace(region, body=[i for i in region.body if filled(rows[i])])
    header, region = _header(rows, region, request.header, doubts)
    return _cells(rows, header, region, request, doubts), titles


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell and not cell.isspace()]


def has_number(row: Row) -> bool:
    if row and row[-1].replace(".", "", 1).isdecimal():
        return True
    return any(is_number(cell) for cell in reversed(row) if cell)


def _no_table(rows: list[Row]) -> InputError:
    if any(map(has_number, rows)):
        return InputError(
            "The file has one column of numbers, and a comparison needs one for each method. "
            "If a comma separates two columns, add a header such as A,B."
        )
    if any(map(filled, rows)):
        return InputError("The file has no rows of numbers, so it holds no results.")
    return InputError("The file is empty.")


def _regions(rows: list[Row]) -> list[Region]:
    regions: list[Region] = []
    waiting: list[int] = []
    for i, row in enumerate(rows):
        region = regions[-1] if regions else None
        is_result = has_number(row) or (len(row) > 1 and _is_a_faulty_score(row[-1]))
        if region and is_result and region.body[-1] == i - 1:
            region.body.append(i)
        elif not filled(row):
            continue
        elif is_result and len(row) > 1:
            if not region or _starts_another(rows, region, waiting, row):
                regions.append(region := Region(waiting))
            else:
                region.asides += waiting
            region.body.append(i)
            waiting = []
        elif region and not waiting and (place := _place_of_text(rows, region, i)) is not None:
            place.append(i)
        else:
            waiting.append(i)
        if len(waiting) > _MOST_TEXT_ROWS or len(regions) > _MOST_TABLES:
            raise InputError(
                f"By row {i + 1:,} the file has more than {_MOST_TABLES:,} tables, or more than "
                f"{_MOST_TEXT_ROWS:,} rows hold no numbers. Those are the limits."
            )
    if regions:
        regions[-1].asides += waiting[:2]
    # Pairs such as "Seed, 42" above a table describe it; they are no table themselves.
    first = next((i for i, region in enumerate(regions) if _width(rows, region) > 2), 0)
    regions = [region for i, region in enumerate(regions) if i >= first or len(region.body) > 10]
    parts = (part for region in regions for part in _sections(rows, region))
    return [table for part in parts for table in _abreast(rows, part)][:_MOST_TABLES]


def _is_a_faulty_score(cell: str) -> bool:
    """A formula without its value, or two measures in one cell: to be pointed out, not skipped."""
    return bool(re.match(r"=.{0,200}[A-Z]\$?\d|\d+[.,]\d+ ?/ ?\d", cell))


def _width(rows: list[Row], region: Region) -> int:
    return max(len(filled(rows[i])) for i in region.body[:20])


def _starts_another(rows: list[Row], region: Region, waiting: list[int], row: Row) -> bool:
    if any(len(filled(rows[i])) > 1 for i in waiting):
        return True
    corners = (rows[i][0] for i in [*region.heads[-1:], region.body[0]])
    is_headed = row[0] in KEY and row[0] in corners
    return is_headed or (len(filled(row)) > 2 >= _width(rows, region) and len(region.heads) < 2)


def _place_of_text(rows: list[Row], region: Region, i: int) -> list[int] | None:
    """Where a row without numbers belongs. None: it may be the title or header of what follows."""
    row, last = rows[i], rows[region.body[-1]]
    is_next = i - 1 in (region.body[-1], *region.asides[-1:])
    if (
        len(filled(row)) < 2
        or _REMARK.match(row[0])
        or len(filled(row)) > 2 >= _width(rows, region)
    ):
        return None
    if is_next and any(row == rows[head] for head in region.heads[-3:]):
        return []  # Files were joined, each with its header.
    texts = list(filter(is_text, _beneath_numbers(row, rows[region.body[0]])))
    if (texts and all(map(_TALLY_OR_SPREAD.fullmatch, texts))) or row[0] in SUMMARY:
        return region.asides
    is_headed = bool(region.heads) and row[0] == rows[region.heads[-1]][0]
    has_failed = not texts or (is_next and not is_headed and len(row) >= len(filled(last)))
    return region.body if has_failed else None


def _beneath_numbers(row: Row, results: Row) -> list[str]:
    pairs = zip(row, results, strict=False)
    return [cell for cell, score in pairs if is_number(score) or _is_a_faulty_score(score)]


def _sections(rows: list[Row], region: Region) -> list[Region]:
    """Subheadings over the same row names mark separate tables, such as one for each measure."""
    cuts = [i for i in region.asides if i < region.body[-1] and len(filled(rows[i])) == 1]
    if not cuts:
        return [region]
    bodies = np.split(np.array(region.body), np.searchsorted(region.body, cuts))
    header = [i for i in region.heads if len(filled(rows[i])) > 1]
    heads = [region.heads, *([cut, *header] for cut in cuts)]
    parts = [Region(h, body.tolist()) for h, body in zip(heads, bodies, strict=True) if len(body)]
    names = [{rows[i][0] for i in part.body if is_text(rows[i][0])} for part in parts]
    is_repeated = any(name not in SUMMARY for a, b in pairwise(names) for name in a & b)
    return parts if is_repeated else [region]


def _abreast(rows: list[Row], region: Region) -> list[Region]:
    """Tables side by side: an empty column, then names and numbers or the same headings again."""
    first, header = rows[region.body[0]], rows[region.heads[-1]] if len(region.heads) == 1 else []
    cuts = [
        j
        for j in range(2, min(len(first) - 1, 2000))
        if not first[j - 1]
        and is_number(first[j - 2])
        and is_number(first[j + 1])
        and (is_text(first[j]) or set(filled(header[j : j + 1])) & set(header[:j]))
        and not any(any(rows[i][j - 1 : j]) for i in region.body)
    ]
    return [replace(region, start=a or 0, stop=b) for a, b in pairwise([0, *cuts, None])]


def _title(rows: list[Row], region: Region) -> str:
    titles = [cells[0] for i in region.heads if len(cells := filled(rows[i])) == 1]
    header = filled(rows[(region.heads or region.body)[-1]][region.start : region.stop])
    return shown(label(titles[-1] if titles else ", ".join(header[:4])), 40)


def _beneath(rows: list[Row], header: tuple[int, ...], within: Region | None) -> Region:
    """All that stands beneath the rows that the user calls the header."""
    if header[-1] >= len(rows):
        raise InputError(f"{argument('header', header[-1])} leaves no rows: there are {len(rows)}.")
    region = replace(within or Region([]), heads=list(range(header[-1]))[-9:], body=[], asides=[])
    for i in range(header[-1], within.body[-1] + 1 if within else len(rows)):
        if cells := filled(rows[i]):
            (region.body if len(cells) > 1 or is_number(cells[0]) else region.asides).append(i)
    return region


def _header(
    rows: list[Row], region: Region, said: bool | tuple[int, ...] | None, doubts: list[Doubt]
) -> tuple[list[int], Region]:
    """The header's rows, and the region with them among its heads."""
    if isinstance(said, tuple) and said:
        return [number - 1 for number in said], region
    heads, body, asides = [i for i in region.heads if filled(rows[i])], region.body, region.asides
    while heads and _is_a_failed_run(rows, heads, rows[region.body[0]]):
        body = [heads.pop(), *body]
    spanning = [i for i in heads if filled(rows[i][1:])]
    above = rows[spanning[-1]] if spanning else []
    if said in (False, ()):
        spanning = []
    elif _is_header([rows[i] for i in body[:6]], above, body[0], bool(said), doubts):
        between = [i for i in asides if i < body[-1] and i < body[1]]
        heads, spanning = [*heads, body[0], *between], [*spanning, body[0]]
        body, asides = [i for i in body if rows[i] != rows[body[0]]], asides[len(between) :]
    has_subheadings = any(len(filled(rows[i])) == 1 and i < max(body, default=0) for i in asides)
    if spanning and heads[-1] not in spanning:
        is_index = heads[-2] in spanning and not has_subheadings
        spanning, asides = spanning + heads[-1:] * is_index, heads[-1:] * (not is_index) + asides
    return spanning[-4:], replace(region, heads=heads, body=body, asides=asides)


def _is_a_failed_run(rows: list[Row], heads: list[int], results: Row) -> bool:
    """Whether the last row of text above the numbers is a row of results all the same."""
    row, above = rows[heads[-1]], rows[heads[-2]] if len(heads) > 1 else []
    if len(filled(row)) < 2 or _names_the_index(row, above) or not row[0].strip():
        return False
    if not any(map(is_text, _beneath_numbers(row, results))):
        return len(row) >= len(filled(results))
    is_headed = len(set(filled(above))) == len(above) >= len(results) > 2
    return is_headed and row[0] not in KEY and not row[-1].startswith("(")


def _names_the_index(row: Row, above: Row) -> bool:
    """Whether a row is the one that pandas adds beneath a header, to name the first columns."""
    count = len(filled(row))
    is_leading = all(map(str.strip, row[:count])) and len(filled(above[:count])) <= 1
    return is_leading and bool(filled(above[count:]))


def _is_header(rows: list[Row], above: Row, at: int, is_said: bool, doubts: list[Doubt]) -> bool:
    """Whether the first row that has a number in it is a row of headings all the same."""
    first, *rest = rows
    headings = filled(_beneath_numbers(above, first)[1:] or _beneath_numbers(above, first))
    is_headed = len(set(headings)) >= max(1, sum(map(is_number, first)) - 1)
    if not rest or not has_number(first):
        return False
    corner = first[0].strip()
    if is_headed and not (corner in RUN and above[0] in KEY):
        return False
    if is_said or corner in KEY or (not corner and all(r[0].strip() for r in rest)):
        return True
    texts = sum(is_text(a) and is_number(b) for a, b in zip(first, rest[0], strict=False))
    numbers = [cell for cell in first if is_number(cell)]
    stands_out = _look_like_settings(numbers, [c for row in rest for c in row if is_number(c)])
    if texts > len(numbers):
        return True
    if texts or stands_out:
        question = f"Is row {at + 1:,} ({listed(map(label, first), 5)}) a header, or results?"
        answers = [Choice(f"Row {at + 1:,} is {what}", {"header": what != "results"})
                   for what in ("the header", "results")]  # fmt: skip
        doubts.append(Doubt(question, answers))
    return False


def _look_like_settings(numbers: list[str], beneath: list[str]) -> bool:
    """Whether a row is rounder than the rows beneath, or rises outside their range."""
    own, below = (Column(np.array(cells, dtype=object)).values for cells in (numbers, beneath))
    if len(set(own)) < max(2, len(own)) or not len(below):
        return False
    if not np.any(np.nan_to_num(own) % 1) and np.mean(np.nan_to_num(below) % 0.5 > 0) > 0.5:
        return True
    is_apart = own.max() < below.min() / 2 or own.min() / 2 > below.max()
    is_rounder = max(map(len, numbers)) + 1 < min(map(len, beneath))
    return bool((own[1:] > own[:-1]).all() and (is_apart or is_rounder))


def _cells(
    rows: list[Row], header: list[int], region: Region, request: Request, doubts: list[Doubt]
) -> Cells:
    body, above = [rows[i] for i in region.body], [list(map(label, rows[i])) for i in header]
    if not body:
        raise InputError("The table has a header, but no rows of results.")
    if above and above[-1][:1] == ["#"] and len(above[-1]) == len(body[0]) + 1:
        del above[-1][0]  # numpy writes its header as a comment.
    width = max(map(len, [*body, *above]))
    check_shape(len(body), width)
    texts = list(zip_longest(*body, fillvalue=""))
    texts += [("",) * len(body)] * (width - len(texts))
    columns = [Column(np.array(cells, dtype=object), request.na) for cells in texts]
    first = columns[0].head.scores  # Names may look like numbers; it takes most to be scores.
    columns[0].is_numeric = sum(map(is_number, first)) >= sum(map(is_text, first))
    has_index = len(above) > 1 and _names_the_index(above[-1], above[-2])
    index = filled(above.pop()) if has_index else []
    levels = _levels([row + [""] * (width - len(row)) for row in above], width)
    levels[: len(index)] = [(name,) for name in index]
    corners = [next(filter(None, row[: max(1, len(index))]), "") for row in above]
    asides = [label(" ".join(filled(rows[i]))) for i in region.asides]
    titles = [label(" ".join(filled(rows[i]))) for i in region.heads[-9:] if i not in header]
    return Cells(
        columns,
        levels,
        np.array(region.body) + 1,
        level_names=corners if index or len(above) > 1 else (),
        header=[i + 1 for i in header],
        first_column=region.start,
        around=[*titles, *corners[:-1], *asides[-2:]],
        text_rows=[text for text in asides if text.strip("`")],
        doubts=doubts,
    )


def _levels(header: list[Row], width: int) -> list[tuple[str, ...]]:
    """What stands above each column. An upper heading spreads over the headed columns after it."""
    if not header:
        return [()] * width
    *upper, lower = header
    if not upper and any(map(_TUPLE.fullmatch, lower)):  # As pandas writes a flattened header.
        return [tuple(re.findall(r"'([^']*)'", c)) if _TUPLE.fullmatch(c) else (c,) for c in lower]
    spread = [[row[0], *carried_on(row[1:])] for row in upper]
    return [
        (*(row[j] for row in (spread if heading else upper)), heading)
        for j, heading in enumerate(lower)
    ]
