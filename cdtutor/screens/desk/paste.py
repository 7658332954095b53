"""A pasted block, laid over the grid as a spreadsheet would."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.data.direction import is_ranking
from cdtutor.data.headings import DATASET_LIKE
from cdtutor.data.names import checked_names
from cdtutor.data.table import Reading
from cdtutor.errors import Choice, InputError
from cdtutor.reading.cells import read_block, split_block
from cdtutor.screens.desk.grid import (
    HIGHEST_FIRST,
    MOST_METHODS,
    MOST_ROWS,
    DatasetRow,
    Grid,
    cell_text,
    check_limits,
    ranked,
)
from cdtutor.screens.desk.grid_edits import grown, with_method_names
from cdtutor.screens.desk.ledger import has_held
from cdtutor.screens.desk.moment import Moment
from cdtutor.screens.desk.preview import Preview


class PastedBlock(NamedTuple):
    cells: list[list[str]]
    values: list[list[float | None]]
    is_numbered: bool = False
    """The first column holds the datasets' names, though they look like values."""

    @property
    def has_header(self) -> bool:
        """Whether words come above the first numbers, or a blank corner above names."""
        first = next((i for i, row in enumerate(self.values) if _has_numbers(row)), 0)
        return first > 0 or (
            len(self.cells) > 1 and self.has_corner and self.below_header.has_names
        )

    @property
    def has_corner(self) -> bool:
        return not self.cells[0][0] or self.cells[0][0] in DATASET_LIKE

    @property
    def has_names(self) -> bool:
        if self.is_numbered:
            return True
        return len(self.cells[0]) > 1 and all(row[0] is None for row in self.values)

    @property
    def below_header(self) -> "PastedBlock":
        return PastedBlock(self.cells[1:], self.values[1:])

    @property
    def without_names(self) -> "PastedBlock":
        return PastedBlock([row[1:] for row in self.cells], [row[1:] for row in self.values])

    @property
    def numbers(self) -> list[list[float]]:
        """Without the names; NaN for text."""
        skip = int(self.has_names)
        return [[math.nan if v is None else v for v in row[skip:]] for row in self.values]


def pasted(
    moment: Moment, text: str, row: int | None, column: int | None, answers: dict[str, Any]
) -> Moment | Preview:
    """`row` is None on the methods' names, and `column` on the datasets'.

    A whole table, with its header, is previewed.
    """
    grid = moment.grid
    block = _read(text, grid)
    top = 0 if row is None else grid.row_at(row)
    left = None if column is None else grid.column_at(column)
    is_words = not any(map(_has_numbers, block.values))
    if row is None and left is not None and (len(block.cells) == 1 or is_words):
        names = [name for line in block.cells for name in line]
        return moment.with_grid(_with_names(grid, left, names[int(block.has_corner) :]))
    if not left and not block.has_header and _is_numbered(block, moment):
        block = block._replace(is_numbered=True)
    if block.has_header:
        body = block.below_header
        if (
            body.has_names
            or not (left or len(block.cells[0]) == 1)
            or not _has_numbers(body.values[0])
        ):
            return Preview(text.encode("utf-8-sig"), None)
        grid, block = _with_names(grid, left or 0, block.cells[0]), body
    elif not left and not answers.get("in_place"):
        check_limits(len(block.cells), len(block.numbers[0]))
        reading = answers.get("reading") or _unopposed_reading(grid, block)
        if "reading" in answers or not grid.filled.rows:
            moment = replace(moment, suspects={})
            width = max(2, len(block.numbers[0]))
            grid, top, left = Grid(grid.columns[:width], (), reading), 0, 0
    arrived = range(top, top + len(block.cells))
    others = {row.name: row.id for i, row in enumerate(grid.rows) if i not in arrived}
    numbers = [cells[0] for cells in block.cells] if block.is_numbered else []
    if others.keys() & numbers:
        # A number is no evidence that two rows are runs on one dataset, so these get their own.
        block, left = block.without_names, 0
    after = _with_cells(grid, top, left, block)
    for added, name in zip(after.rows[top:], numbers, strict=False):
        if name in others and has_held(moment.ledger, others[name], added.checksum):
            moment = replace(
                moment, suspects=moment.suspects | {added.id: moment.ledger[others[name]].dataset}
            )
    return moment.with_grid(after, arrived, len(block.numbers[0]) == len(after.columns))


def _is_numbered(block: PastedBlock, moment: Moment) -> bool:
    """Whether the rows begin with numbers for names, as those from Copy table do."""
    grid, values = moment.grid, np.array(block.numbers)
    k, width = len(grid.columns), values.shape[1]
    if block.has_names or width < 3 or (width <= k and (grid.filled.rows or width == k)):
        return False
    if not all(row[0].isdecimal() for row in block.cells):
        return False
    if len(values) >= 3 and (np.diff(values[:, 0]) == 1).all() and not _are_ranks(values):
        return True
    ids = {row.name: row.id for row in grid.rows}
    known = sum(
        cells[0] in ids and has_held(moment.ledger, ids[cells[0]], DatasetRow.of("", rest).checksum)
        for cells, rest in zip(block.cells, values[:, 1:].tolist(), strict=True)
    )
    could_be_ranks = grid.reading == "ranks" and (width == k + 1 or not grid.filled.rows)
    are_ranks = could_be_ranks and _are_ranks(values[:, 1:]) and not _are_ranks(values)
    return 2 * known > len(values) or bool(are_ranks)


def _are_ranks(values: Floats) -> bool:
    return all(tuple(row) == ranked(row) for row in values.tolist())


def _has_numbers(row: list[float | None]) -> bool:
    return any(value is not None and not math.isnan(value) for value in row)


def _read(text: str, grid: Grid) -> PastedBlock:
    if (lines := text.strip().count("\n") + 1) > 2 * MOST_ROWS:
        check_limits(lines, 0)
    cells = split_block(text)
    if not cells:
        raise InputError("There is nothing on the clipboard to paste.")
    if len(cells[0]) > 2 * MOST_METHODS:
        check_limits(0, len(cells[0]))
    return PastedBlock(cells, read_block(cells, "%" in text and grid.holds_fractions()))


def _unopposed_reading(grid: Grid, block: PastedBlock) -> Reading:
    """The grid's direction, unless the block looks like another kind of table altogether."""
    values = np.array(block.numbers)
    values = values[np.isfinite(values).all(axis=1) & (values != values[:, :1]).any(axis=1)]
    if len(values) < 2:
        return grid.reading
    places = max(len(grid.columns), values.shape[1])
    if grid.reading == "ranks" and ((values < 1) | (values > places)).any(axis=1).mean() > 0.5:
        question = "These look like scores, not ranks. Start a new table from them?"
        choices = [Choice(f"Yes, {way} is better", {"reading": way}) for way in ("higher", "lower")]
    elif grid.reading in HIGHEST_FIRST and is_ranking(values).all():
        question = "These look like ranks, not scores. Start a new table from them?"
        choices = [
            Choice("Yes, 1 is best", {"reading": "ranks"}),
            Choice("No, they are scores", {"in_place": True}),
        ]
    else:
        return grid.reading
    raise InputError(question, question, choices)


def _with_names(grid: Grid, left: int, names: list[str]) -> Grid:
    wider = grown(grid, 0, left + len(names))
    return with_method_names(
        wider, [*wider.methods[:left], *names, *wider.methods[left + len(names) :]]
    )


def _with_cells(grid: Grid, top: int, left: int | None, block: PastedBlock) -> Grid:
    """The grid grows to take the block."""
    width = len(block.cells[0])
    # Numbers as wide as the grid, pasted on a name, were meant for the cells beside it.
    named = (block.has_names and not left) or (left is None and width != len(grid.columns))
    left, skip = left or 0, int(named)
    grid = grown(grid, top + len(block.cells), left + width - skip)
    names = checked_names([c[0] for c in block.cells], len(block.cells), "dataset") if named else ()
    rows = list(grid.rows)
    for i, (texts, read) in enumerate(zip(block.cells, block.values, strict=True)):
        values = [math.nan if value is None else value for value in read[skip:]]
        is_whole_row = grid.reading == "ranks" and len(values) == len(grid.columns)
        if is_whole_row and is_ranking(np.array([values]))[0]:
            values = list(ranked(values))
        cells = [
            " ".join(text.split()) if original is None else cell_text(value)
            for text, original, value in zip(texts[skip:], read[skip:], values, strict=True)
        ]
        row = replace(rows[top + i].with_cells(left, cells, values), is_new=False)
        rows[top + i] = replace(row, name=names[i]) if named else row
    return grid.with_rows(rows)
