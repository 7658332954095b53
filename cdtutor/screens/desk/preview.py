"""A file or a pasted table, shown as it is before it replaces the grid.

Its whole state is the arguments of `read_table`, so whatever a click can do, a call can repeat.
"""

import json
from contextlib import suppress
from typing import Any

import numpy as np

from cdtutor.data.deciding import merged, merges_by_name
from cdtutor.data.direction import settle_reading
from cdtutor.data.table import Reading, Table
from cdtutor.errors import InputError, arguments
from cdtutor.reading.columns import Cells
from cdtutor.reading.layout import Layout
from cdtutor.reading.propose import propose
from cdtutor.reading.read import Offer, offers_for, read
from cdtutor.reading.request import Request
from cdtutor.reading.sources import File
from cdtutor.screens.desk import actions
from cdtutor.screens.desk.grid import MOST_ROWS, check_limits

ONLY = "only "
"""Begins the role of a column that keeps just the rows with one value."""

_PLACE = ("sheet", "table")
_ROLES = ("dataset", "method", "runs", "score", "methods", "datasets", "transpose", "where")


class Preview:
    def __init__(self, content: bytes, filename: str | None) -> None:
        """A pasted table has no name."""
        self.file, self.filename = File(content, filename or ""), filename
        self.chosen_reading: Reading | None = None
        self.first_row = 1
        self.code = self.problem = ""
        self._before_role: tuple[int, dict[int, str], dict[str, Any]] | None = None
        self.roles: dict[int, str] = {}
        self._start({})
        if self.cells is None and not self.settings():
            raise InputError(self.problem)

    def _start(self, given: dict[str, Any]) -> None:
        """Begin on a sheet and a table. Their menus choose among those, and the offers do not."""
        self._propose(given)
        if (
            self.file.workbook
            and "sheet" not in self.arguments
            and len(self.file.workbook.titles) > 1
        ):
            given = given | {"sheet": self.file.workbook.with_numbers[0]}
        place = {name: self.arguments[name] for name in _PLACE if name in self.arguments}
        if (given := given | place) != self.given:
            self._propose(given)
        self.first_row = (
            min([*self.cells.header, *self.cells.lines[:1].tolist()]) if self.cells else 1
        )
        self.first_row = 1 if self.first_row < 5 else self.first_row - 1

    def _propose(self, given: dict[str, Any]) -> None:
        self.given, self.question, self.offers, failure = given, "", list[Offer](), ""
        try:
            self.question, self.offers = offers_for(self.file, given)
        except InputError as error:
            failure = error.question or str(error)
        self._take(0)
        self.problem = failure or self.problem

    def _take(self, offer: int) -> None:
        self.offer, self.problem = offer, ""
        self.arguments = self.given | (self.offers[offer].arguments if self.offers else {})
        self.cells: Cells | None = None
        self.layout: Layout | None = None
        self.table: Table | None = None
        request = Request.of(self.arguments)
        try:
            self.cells = self.file.cells(request)
            self.layout = propose(self.cells, request)
            self.roles = {j: self.layout.role(j) for j in range(len(self.cells.columns))}
            self.roles |= {self.cells.find(name): ONLY + v for name, v in request.where.items()}
            self.table = read(self.file, self.arguments) if self.offers else None
        except InputError as error:
            self.problem = error.question or str(error)

    def act(self, action: actions.PreviewChange) -> None:
        self.code, before_role, self._before_role = "", self._before_role, None
        match action:
            case actions.ChooseLayout(number) if 0 <= number < len(self.offers):
                self._take(number)
            case actions.ChooseRole(column, role) if self.cells and column in self.roles:
                # The arrow keys pass through other roles on the way, which must leave no trace.
                if not before_role or before_role[0] != column:
                    before_role = column, self.roles, self.arguments
                self._before_role = before_role
                _, roles, self.arguments = before_role
                self._give_roles(_with_role(roles, column, role))
            case actions.SwapRoles() if self.cells:
                swapped = {"dataset": "method", "method": "dataset"}
                roles = {j: swapped.get(role, role) for j, role in self.roles.items()}
                is_turned = bool(self.layout and self.layout.across == "datasets")
                self._give_roles(roles, transpose=roles == self.roles and not is_turned)
            case actions.ChooseRowUse(number, use) if self.cells:
                self._use_row(self.cells, number, use)
            case actions.ChooseSource(name, value) if (
                value in self.settings().get(name, ("", {}))[1]
            ):
                kept = {"sheet": self.given["sheet"]} if "sheet" in self.given else {}
                kept |= {"encoding": self.given["encoding"]} if "encoding" in self.given else {}
                self._start(kept | {name: int(value) if name == "table" else value})
            case actions.ChooseDirection(value):
                self.chosen_reading = value
            case actions.ShowRows(first):
                self.first_row = max(1, first)
            case actions.CopyReading():
                self.code = self._python()

    def settings(self) -> dict[actions.SourceSetting, tuple[str, dict[str, str]]]:
        """The choices that there are about the file itself, each with its present value."""
        file, found = self.file, dict[actions.SourceSetting, tuple[str, dict[str, str]]]()
        if file.workbook and len(file.workbook.titles) > 1:
            found["sheet"] = self.arguments.get("sheet", ""), {t: t for t in file.workbook.titles}
        if self.cells and len(file.tables) > 1:
            tables = {str(number): title for number, title in enumerate(file.tables, 1)}
            found["table"] = str(self.arguments.get("table", 1)), tables
        if self.filename and not file.workbook and not file.encoding.startswith("utf"):
            found["encoding"] = file.encoding, _ENCODINGS
        return found

    def _give_roles(self, roles: dict[int, str], transpose: bool = False) -> None:
        assert self.cells is not None
        names = self.cells.names
        dataset, method, runs, scores = (
            [names[j] for j in roles if roles[j] == role]
            for role in ("dataset", "method", "run", "score")
        )
        given: dict[str, Any] = {"dataset": dataset, "method": method, "runs": runs}
        given["where"] = {names[j]: r[len(ONLY) :] for j, r in roles.items() if r.startswith(ONLY)}
        if method and (dataset or (runs and len(scores) == 1)):
            given["score"] = scores if len(scores) == 1 else None
        else:
            given["datasets" if method or transpose else "methods"] = scores or None
        given["transpose"] = transpose or None
        self.roles = roles
        kept = {name: value for name, value in self.arguments.items() if name not in _ROLES}
        self._propose(kept | {name: value for name, value in given.items() if value is not None})

    def _use_row(self, cells: Cells, number: int, use: actions.RowUse) -> None:
        given, header = dict(self.arguments), set(cells.header)
        is_in_body = number in cells.lines
        if use == "header" or number in header:
            is_beside = bool(header & {number - 1, number + 1})
            header = (
                header - {number} if use != "header" else {number, *(header if is_beside else ())}
            )
            given = {name: value for name, value in given.items() if name not in _ROLES}
            given["header"] = sorted(header) or False
        elif not is_in_body and use == "results" and header:  # The table goes on beneath a gap.
            given |= {"header": sorted(header), "table": None}
        if is_in_body or (use == "left out" and not header):
            skipped = set(given.get("skip_rows") or (self.layout.skipped if self.layout else ()))
            given["skip_rows"] = sorted(
                skipped | {number} if use == "left out" else skipped - {number}
            )
        self._propose({name: value for name, value in given.items() if value is not None})

    def direction(self) -> tuple[Reading | None, str]:
        """What the numbers are; or None, with the reason why the user must say."""
        try:
            own = (
                settle_reading(self.table, None) if self.table and not self.chosen_reading else None
            )
        except InputError as error:
            return None, error.question
        return self.chosen_reading or own, ""

    def outcome(self) -> tuple[Table, str]:
        """The table for the grid, and anything that was done to make it fit."""
        reading, question = self.direction()
        if self.table is None or reading is None:
            raise InputError(self.problem or question)
        table, remark = self.table.replace(reading=reading), ""
        is_whole = table.absent is None and not np.isnan(table.values).any()
        if len(table) > MOST_ROWS >= len(set(table.datasets)) and is_whole and reading != "ranks":
            values, rows, _ = merged(table, merges_by_name(table.datasets))
            remark = f"The grid holds {MOST_ROWS:,} rows, so it gets each dataset's mean."
            table = table.replace(values=values, datasets=[table.datasets[i] for i in rows])
        check_limits(*table.values.shape)
        return table, remark

    def _python(self) -> str:
        """The call that reads the same table, with no more arguments than it needs."""
        if self.table is None:
            raise InputError(self.problem)
        given = dict(self.arguments)
        for name in reversed(self.arguments):
            fewer = {other: value for other, value in given.items() if other != name}
            with suppress(InputError):
                if read(self.file, fewer) == self.table:
                    given = fewer
        lines, source = ["import cdtutor as ct", ""], json.dumps(self.filename, ensure_ascii=False)
        if self.filename is None:
            lines = ["import io", "", *lines, f"text = {self.file.content.decode('utf-8-sig')!r}"]
            source = "io.StringIO(text)"
        one = {
            n: v[0] if n in _ROLES[:4] and isinstance(v, list) and len(v) == 1 else v
            for n, v in given.items()
        }
        lines.append(f"table = ct.read_table({', '.join(filter(None, [source, arguments(one)]))})")
        return "\n".join([*lines, f"ct.compare({self._table_as_read(self.table)})", ""])

    def _table_as_read(self, table: Table) -> str:
        for lower_better in (None, True, False):
            with suppress(InputError):
                if self.chosen_reading in (None, settle_reading(table, lower_better)):
                    return "table" + f", lower_better={lower_better}" * (lower_better is not None)
        return f"table.replace(reading={self.chosen_reading!r})" if self.chosen_reading else "table"


_ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}


def _with_role(roles: dict[int, str], column: int, role: str) -> dict[int, str]:
    """One column names the datasets and one the methods, and a long table has one of scores."""
    is_long = {"dataset", "method"} <= {own for j, own in roles.items() if j != column}
    is_single = role in ("dataset", "method") or (role == "score" and is_long)
    in_return = roles[column] if roles[column] in ("dataset", "method") else "left out"
    return {j: in_return if is_single and own == role else own for j, own in roles.items()} | {
        column: role
    }
