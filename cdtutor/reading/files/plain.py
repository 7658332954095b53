"""The short way through the reader, for a frame in which it would find nothing to remark on."""

import re
from functools import lru_cache

import numpy as np

from cdtutor.data import headings
from cdtutor.data.direction import names_a_cost
from cdtutor.data.headings import any_of, words
from cdtutor.data.run_names import numbered_runs
from cdtutor.data.table import MOST_METHODS, Table, check_size
from cdtutor.reading.files.frames import Frame
from cdtutor.reading.files.grid import SAMPLE, is_summary, label
from cdtutor.reading.files.headers import tuple_parts
from cdtutor.reading.files.measures import has_a_measure, stated_direction
from cdtutor.reading.files.orientation import NAMES_SAMPLED
from cdtutor.reading.files.selection import MARGIN
from cdtutor.reading.files.suspects import odd_rows, oddly_valued, sampled

_TELLING_HEADING = any_of(
    headings.DATASET_LIKE,
    headings.METHOD,
    headings.RUN,
    headings.ONE_RUN,
    headings.INDEX,
    headings.IDENTIFIER,
    headings.MEASURE_COLUMN,
    headings.MEASURE,
    headings.SPREAD,
    headings.ATTRIBUTE,
    headings.ASIDE,
    headings.BOUND,
    headings.KNOWN_DATASET,
)
_TELLING_ROW = any_of(headings.KNOWN_METHOD, headings.MEASURE, headings.METHOD_ATTRIBUTE)


def plain_table(frame: Frame) -> Table | None:
    """The table, if the frame is only scores under methods' names, and perhaps datasets' names."""
    keys, scores = list(frame.index), list(frame.columns)
    if not keys and isinstance(scores[0][1], list):
        keys.append(scores.pop(0))
        if not all(isinstance(cell, str) and cell[:1].isalpha() for cell in keys[0][1]):
            return None
    if len(keys) > 1 or not 1 < len(scores) <= MOST_METHODS:
        return None
    if not all(isinstance(cells, np.ndarray) and _is_ordinary(name) for name, cells in scores):
        return None
    if len({cells.dtype.kind == "b" for _, cells in scores}) > 1:
        return None
    datasets = None
    if keys and (datasets := _dataset_names(*keys[0])) is None:
        return None
    methods = [name for name, _ in scores]
    check_size(len(scores[0][1]), len(scores))
    table = Table(np.array([cells for _, cells in scores]).T, methods, datasets)
    values = table.values
    if oddly_valued(list(table.methods), sampled(values)).any():
        return None
    if datasets and len(values) <= SAMPLE and odd_rows(values[:, :20]):
        return None
    has_a_blank = np.isnan(values[0]).any() and np.isnan(values).all(axis=0).any()
    return None if has_a_blank and not frame.is_declared else table


@lru_cache(maxsize=2**12)
def _is_ordinary(heading: object) -> bool:
    """Whether a heading gives the reader no reason to think that it is anything but a method."""
    name = headings.tidy(heading)
    return not (
        isinstance(heading, tuple)
        or name in _TELLING_HEADING
        or is_summary(name)
        or has_a_measure(name)
        or names_a_cost(name)
        or numbered_runs([name])
    )


def _dataset_names(heading: object, cells: list[object]) -> list[str] | None:
    if heading is not None and str(heading) not in headings.DATASET_LIKE:
        return None
    if not all(isinstance(cell, str | int) for cell in cells):
        return None
    labels = {cell: label(str(cell)) for cell in cells}
    names = list(labels.values())
    if tuple_parts(names[0]) or names[-1] == MARGIN:
        return None
    # The reader looks at the first and the last names, and between them at those without a digit.
    looked_at = names[:NAMES_SAMPLED] + names[NAMES_SAMPLED:][-SAMPLE:]
    looked_at += [name for name in names[NAMES_SAMPLED:-SAMPLE] if not re.search(r"\d", name)]
    return [labels[cell] for cell in cells] if all(map(_is_a_dataset, looked_at)) else None


@lru_cache(maxsize=2**12)
def _is_a_dataset(name: str) -> bool:
    is_an_average = words(name).partition(" ")[0] in headings.STATISTIC
    is_telling = name in _TELLING_ROW or has_a_measure(name) or stated_direction(name)
    return bool(name) and not (is_telling or is_summary(name) or is_an_average)
