"""One moment in the desk's history, and what can be computed from it."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from cdtutor.data.copies import SHORTEST_BLOCK, ask_about, find_copies
from cdtutor.errors import InputError, probability, shown
from cdtutor.procedures.analysis import Analysis, analyse
from cdtutor.procedures.options import Options
from cdtutor.screens.desk.grid import Grid, cell_text, value_or_nan
from cdtutor.screens.desk.row_faults import fault, is_faulty


@dataclass(frozen=True, eq=False)
class Moment:
    grid: Grid
    options: Options
    example: str = ""
    alpha_draft: str | None = None
    """α as it is being typed; `options.alpha` is its last valid value."""
    suspects: dict[int, int] = field(default_factory=dict)
    """The ids of rows that may be copies, each with its original's.

    They stay until the learner answers, or one edited cell would quietly halve the CD.
    """

    @property
    def alpha_text(self) -> str:
        return cell_text(self.options.alpha) if self.alpha_draft is None else self.alpha_draft

    @cached_property
    def outcome(self) -> Analysis | InputError:
        """The analysis, or what stands in its way."""
        try:
            self._check()
            return analyse(self.grid.filled.table(), self.options)
        except InputError as error:
            return error.with_traceback(None)

    def with_alpha(self, text: str) -> "Moment":
        try:
            options = replace(self.options, alpha=value_or_nan(text))
        except InputError:
            options = self.options
        return replace(self, options=options, alpha_draft=text)

    def with_grid(self, grid: Grid, arrived: range = range(0)) -> "Moment":
        """After an edit. `arrived` are the positions of rows that came in as a block."""
        if grid.scores is self.grid.scores is not None:
            grid = replace(grid, scores=None)  # The ranks no longer come from those scores.
        options = self._following_control(grid)
        if options.copies == "count" and (
            len(arrived) >= SHORTEST_BLOCK or _shared_names(grid) > _shared_names(self.grid)
        ):
            options = replace(options, copies="auto")  # That answer was about other rows.
        ids = {row.id for row in grid.rows} - {grid.rows[i].id for i in arrived if len(arrived) > 1}
        suspects = {copy: of for copy, of in self.suspects.items() if copy in ids and of in ids}
        moment = replace(self, grid=grid, options=options, example="", suspects=suspects)
        return moment.with_copies_flagged(arrived)

    def with_assigned(self, grid: Grid) -> "Moment":
        """After `rows` was assigned. An answer about copies holds unless rows were added."""
        grew = len(grid.rows) > len(self.grid.rows) + 1
        return replace(self, suspects={}).with_grid(grid, range(len(grid.rows) * grew))

    def with_copies_flagged(self, arrived: range = range(0)) -> "Moment":
        if self.options.copies == "count":
            return self
        grid = self.grid
        firsts = {row.name: i for i, row in reversed(list(enumerate(grid.rows))) if row.is_complete}
        distinct = sorted(firsts.values())
        for positions in (distinct, [i for i in distinct if i in arrived]):
            found = positions and find_copies(grid.values[positions], grid.reading == "ranks")
            if found and not found.certain:
                ids = [grid.rows[i].id for i in positions]
                flagged = {ids[i]: ids[of] for i, of in enumerate(found.originals) if i != of}
                moment = replace(self, suspects=self.suspects | flagged)
                return moment.with_copies_named() if self.options.copies == "merge" else moment
        return self

    def with_copies_named(self) -> "Moment":
        """Give each suspect its original's name, which merges them whatever is edited later."""
        names = {row.id: row.name for row in self.grid.rows}
        for row in self.grid.rows:
            names[row.id] = names[self.suspects.get(row.id, row.id)]
        grid = self.grid.with_rows(replace(row, name=names[row.id]) for row in self.grid.rows)
        return replace(self, grid=grid, options=replace(self.options, copies="auto"), suspects={})

    def _following_control(self, grid: Grid) -> Options:
        options = self.options
        if options.control is None or options.control not in self.grid.methods:
            return options
        control = self.grid.columns[self.grid.methods.index(options.control)]
        names = (column.name for column in grid.columns if column.id == control.id)
        if (name := next(names, None)) is None:
            raise InputError(f"{shown(control.name)} is the control. Choose another one first.")
        return replace(options, control=name)

    def _check(self) -> None:
        grid = self.grid.filled
        for row in grid.rows:
            if is_faulty(grid, row):
                cause = f"Dataset {row.name} needs mending. {fault(grid, row)}"
                raise InputError(cause, cause)
        if self.alpha_draft is not None:
            try:
                probability("α", value_or_nan(self.alpha_draft))
            except InputError:
                raise InputError("α must be a number between 0 and 1, such as 0.05.") from None
        if len(grid.rows) < 2:
            raise InputError(
                "A comparison needs at least two datasets. Add some, or paste a table."
            )
        if self.suspects:
            rows = len({row.name for row in grid.rows})
            first = next(row.name for row in grid.rows if row.id in self.suspects)
            seen = f"{len(self.suspects):,} rows, from dataset {first} on, repeat earlier ones."
            distinct = max(2, rows - len(self.suspects))
            raise ask_about(seen, rows, distinct, len(grid.columns), self.options.alpha)


def _shared_names(grid: Grid) -> int:
    return len(grid.rows) - len({row.name for row in grid.rows})
