"""The lists that an instructor opens in a spreadsheet. Users' text stays text in each."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from cdtutor.classroom.assignment import Assignment
from cdtutor.classroom.roster import Student
from cdtutor.classroom.scoring import Script
from cdtutor.data.table import plain_number
from cdtutor.export.spreadsheet import as_text

Row = Sequence[str | float]


def gradebook(assignment: Assignment, scripts: Mapping[Student, Script | None]) -> list[Row]:
    """Where nothing was marked the cells are empty, which is not 0."""
    rows: list[Row] = [["id", "name", "score", "out_of", *assignment.points]]
    for student, script in scripts.items():
        out_of = plain_number(float(assignment.out_of))
        if script is None:
            rows.append([*student, "", out_of, *[""] * len(assignment.points)])
            continue
        earned = [script.steps[k].points if k in script.steps else 0 for k in assignment.points]
        score, *steps = (plain_number(float(points)) for points in (script.score, *earned))
        name = student.name or "".join(script.hand_in.names[-1:])
        rows.append([student.id, name, score, out_of, *steps])
    return rows


def as_csv(rows: Iterable[Row]) -> bytes:
    """Text is quoted, for spreadsheets that split at semicolons; Excel needs the UTF-8 mark."""
    file = io.StringIO()
    safe = ([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(safe)
    return file.getvalue().encode("utf-8-sig", "replace")


def as_workbook(rows: Iterable[Row]) -> bytes:
    """A CSV has no way to tell Excel that 0042 is text. A workbook has."""
    from openpyxl import Workbook

    book, file = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for i, row in enumerate(rows, 1):
        for j, value in enumerate(row, 1):
            cell = sheet.cell(i, j, None if value == "" else value)
            if isinstance(value, str) and value:
                cell.data_type, cell.number_format = "s", "@"
    sheet.title, sheet.freeze_panes = "Gradebook", "C2"
    sheet.column_dimensions["B"].width = 30
    book.save(file)
    return file.getvalue()
