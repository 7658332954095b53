"""The table as CSV that a spreadsheet opens safely."""

import csv
from io import StringIO

from cdtutor.data.direction import STATED
from cdtutor.export.saved import given_averages
from cdtutor.procedures.analysis import Analysis

_OPENS_A_FORMULA = tuple("=+-@＝＋－＠")


def to_csv(analysis: Analysis) -> bytes:
    """The table as it was given or, failing that, the average ranks. A missing cell is empty."""
    file = StringIO()
    # Every name is quoted, since in some countries a spreadsheet would split it at a semicolon.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    if analysis.sample is None:
        writer.writerow(["Method", "Average rank"])
        averages = given_averages(analysis)
        writer.writerows(zip(map(as_text, analysis.methods), averages, strict=True))
    else:
        table = analysis.sample.table
        writer.writerow([with_direction("Dataset", analysis), *map(as_text, table.methods)])
        writer.writerows(
            [as_text(name), *(value if value == value else "" for value in row)]
            for name, row in zip(table.datasets, table.rows, strict=True)
        )
    # Without the byte-order mark, Excel would not read the file as UTF-8.
    return file.getvalue().encode("utf-8-sig")


def with_direction(corner: str, analysis: Analysis) -> str:
    """A first cell that makes the file reopen the same way up."""
    direction = analysis.sample and STATED.get(analysis.sample.reading)
    return f"{corner} ({direction})" if direction else corner


def as_text(name: str) -> str:
    """With an apostrophe in front if a spreadsheet would take it for a formula."""
    return "'" + name if name.startswith(_OPENS_A_FORMULA) else name
