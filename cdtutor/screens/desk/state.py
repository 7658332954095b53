"""One moment in the desk's history, and what can be computed from it."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from cdtutor.data.copies import SHORTEST_BLOCK, ask_about, find_copies
from cdtutor.errors import InputError, probability, shown
from cdtutor.procedures.analysis import Analysis, analyse
from cdtutor.procedures.options import Options
from cdtutor.screens.desk.faults import fault, is_faulty
from cdtutor.screens.desk.sheet import Sheet, cell_text, value_or_nan


@dataclass(frozen=True, eq=False)
class State:
    sheet: Sheet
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
            return analyse(self.sheet.filled.table(), self.options)
        except InputError as error:
            return error.with_traceback(None)

    def with_alpha(self, text: str) -> "State":
        try:
            options = replace(self.options, alpha=value_or_nan(text))
        except InputError:
            options = self.options
        return replace(self, options=options, alpha_draft=text)

    def with_sheet(self, sheet: Sheet, arrived: range = range(0)) -> "State":
        """After an edit. `arrived` are the positions of rows that came in as a block."""
        if sheet.scores is self.sheet.scores is not None:
            sheet = replace(sheet, scores=None)  # The ranks no longer come from those scores.
        options = self._following_control(sheet)
        if options.copies == "count" and (
            len(arrived) >= SHORTEST_BLOCK or _shared_names(sheet) > _shared_names(self.sheet)
        ):
            options = replace(options, copies="auto")  # That answer was about other rows.
        ids = {row.id for row in sheet.rows} - {
            sheet.rows[i].id for i in arrived if len(arrived) > 1
        }
        suspects = {copy: of for copy, of in self.suspects.items() if copy in ids and of in ids}
        state = replace(self, sheet=sheet, options=options, example="", suspects=suspects)
        return state.with_copies_flagged(arrived)

    def with_assigned(self, sheet: Sheet) -> "State":
        """After `rows` was assigned. An answer about copies holds unless rows were added."""
        grew = len(sheet.rows) > len(self.sheet.rows) + 1
        return replace(self, suspects={}).with_sheet(sheet, range(len(sheet.rows) * grew))

    def with_copies_flagged(self, arrived: range = range(0)) -> "State":
        if self.options.copies == "count":
            return self
        sheet = self.sheet
        firsts = {
            row.name: i for i, row in reversed(list(enumerate(sheet.rows))) if row.is_complete
        }
        distinct = sorted(firsts.values())
        for positions in (distinct, [i for i in distinct if i in arrived]):
            found = positions and find_copies(sheet.values[positions], sheet.reading == "ranks")
            if found and not found.certain:
                ids = [sheet.rows[i].id for i in positions]
                flagged = {ids[i]: ids[of] for i, of in enumerate(found.originals) if i != of}
                state = replace(self, suspects=self.suspects | flagged)
                return state.with_copies_named() if self.options.copies == "merge" else state
        return self

    def with_copies_named(self) -> "State":
        """Give each suspect its original's name, which merges them whatever is edited later."""
        names = {row.id: row.name for row in self.sheet.rows}
        for row in self.sheet.rows:
            names[row.id] = names[self.suspects.get(row.id, row.id)]
        sheet = self.sheet.with_rows(replace(row, name=names[row.id]) for row in self.sheet.rows)
        return replace(self, sheet=sheet, options=replace(self.options, copies="auto"), suspects={})

    def _following_control(self, sheet: Sheet) -> Options:
        options = self.options
        if options.control is None or options.control not in self.sheet.methods:
            return options
        control = self.sheet.columns[self.sheet.methods.index(options.control)]
        names = (column.name for column in sheet.columns if column.id == control.id)
        if (name := next(names, None)) is None:
            raise InputError(f"{shown(control.name)} is the control. Choose another one first.")
        return replace(options, control=name)

    def _check(self) -> None:
        sheet = self.sheet.filled
        for row in sheet.rows:
            if is_faulty(sheet, row):
                cause = f"Dataset {row.name} needs mending. {fault(sheet, row)}"
                raise InputError(cause, cause)
        if self.alpha_draft is not None:
            try:
                probability("α", value_or_nan(self.alpha_draft))
            except InputError:
                raise InputError("α must be a number between 0 and 1, such as 0.05.") from None
        if len(sheet.rows) < 2:
            raise InputError(
                "A comparison needs at least two datasets. Add some, or paste a table."
            )
        if self.suspects:
            rows = len({row.name for row in sheet.rows})
            first = next(row.name for row in sheet.rows if row.id in self.suspects)
            seen = f"{len(self.suspects):,} rows, from dataset {first} on, repeat earlier ones."
            distinct = max(2, rows - len(self.suspects))
            raise ask_about(seen, rows, distinct, len(sheet.columns), self.options.alpha)


def _shared_names(sheet: Sheet) -> int:
    return len(sheet.rows) - len({row.name for row in sheet.rows})
