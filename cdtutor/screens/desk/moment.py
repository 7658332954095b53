"""One moment in the desk's history, and what can be computed from it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from cdtutor.data.copies import SHORTEST_BLOCK, ask_about, find_copies
from cdtutor.data.run_names import stems_of_runs
from cdtutor.data.table import Reading
from cdtutor.errors import InputError, probability, shown
from cdtutor.procedures.analysis import Analysis, analyse
from cdtutor.procedures.notation import NOTATIONS
from cdtutor.procedures.options import Options
from cdtutor.screens.desk.grid import DatasetRow, Grid, cell_text, new_id, value_or_nan
from cdtutor.screens.desk.ledger import Ledger, has_held, recorded, repeats
from cdtutor.screens.desk.row_faults import fault, is_faulty


@dataclass(frozen=True, eq=False)
class Moment:
    grid: Grid
    options: Options
    example: str = ""
    alpha_draft: str | None = None
    """α as it is being typed; `options.alpha` is its last valid value."""
    suspects: dict[int, int] = field(default_factory=dict)
    """The ids of rows that may be copies, each with its original's family.

    They stay until the learner answers, or one edited cell would quietly halve the CD.
    """
    ledger: Ledger = field(default_factory=dict)

    @property
    def alpha_text(self) -> str:
        return cell_text(self.options.alpha) if self.alpha_draft is None else self.alpha_draft

    @property
    def smallest_first(self) -> bool:
        """Whether rank 1 goes to the smallest score, whichever way is better."""
        return NOTATIONS[self.options.notation].smallest_first

    @cached_property
    def outcome(self) -> Analysis | InputError:
        """The analysis, or what stands in its way."""
        options = self.options
        if self.grid.filled.has_new_gaps:
            options = replace(options, missing="refuse")  # That answer was about other cells.
        try:
            self._check()
            return analyse(self.grid.filled.table(), options)
        except InputError as error:
            return error.with_traceback(None)

    def emptied(self) -> "Moment":
        """A blank table, of ranks or of scores as this one is. Its direction is yet to be said."""
        reading: Reading = "ranks" if self.grid.reading == "ranks" else "scores"
        old = self.options
        options = Options(alpha=old.alpha, notation=old.notation, nouns=old.nouns)
        return Moment(Grid.blank(reading), options)

    def with_alpha(self, text: str) -> "Moment":
        try:
            options = replace(self.options, alpha=value_or_nan(text))
        except InputError:
            options = self.options
        return replace(self, options=options, alpha_draft=text)

    def with_options(self, options: Options, settles_gaps: bool) -> "Moment":
        grid = self.grid.with_gaps_accepted() if settles_gaps else self.grid
        return replace(self, grid=grid, options=options)

    def with_grid(self, grid: Grid, arrived: range = range(0), are_whole: bool = False) -> "Moment":
        """After an edit. `arrived` are the positions of rows that were pasted, whole or in part."""
        if grid.scores is self.grid.scores is not None:
            grid = replace(grid, scores=None)  # The ranks no longer come from those scores.
        options = self._following_control(grid)
        if options.copies == "count" and _shared_names(grid) > _shared_names(self.grid):
            options = replace(options, copies="named")  # That answer was about other rows.
        moment = replace(self, grid=grid, options=options, example="")
        return moment._with_copies_flagged(arrived, are_whole)._with_copies_named()

    def with_assigned(self, grid: Grid) -> "Moment":
        """After `rows` was assigned. An answer about copies holds unless rows were added."""
        options = self.options
        if len(grid.rows) > len(self.grid.rows) + 1 and options.copies != "merge":
            options = replace(options, copies="auto")
        kept = {
            new.id
            for new, old in zip(grid.rows, self.grid.rows, strict=False)
            if new.checksum == old.checksum
        }
        suspects = {copy: of for copy, of in self.suspects.items() if copy in kept}
        moment = replace(self, options=options, suspects=suspects).with_grid(grid)
        return moment.with_copies_found()._with_copies_named()

    def with_copies_found(self, arrived: range = range(0)) -> "Moment":
        """For a table that came whole. Its names stay as they were given, until it is edited."""
        moment = self._with_copies_flagged(arrived)
        if self.options.copies in ("count", "named"):
            return moment
        moment = moment._with_repeated_values(range(len(self.grid.rows)), True)
        is_answered = self.options.copies == "merge" and moment.suspects
        return moment.with_copies_confirmed() if is_answered else moment

    def _with_copies_flagged(self, arrived: range, are_whole: bool = False) -> "Moment":
        """Look for copies by what happened, and then by the values."""
        found = repeats(self.ledger, self.grid, arrived) if arrived else {}
        is_replacing = are_whole and len(arrived) >= SHORTEST_BLOCK
        moment = (self._releasing(arrived, found) if is_replacing else self)._suspecting(found)
        if self.options.copies in ("auto", "merge"):
            moment = moment._with_repeated_values(range(len(self.grid.rows)), bool(arrived))
        elif arrived:
            moment = moment._with_repeated_values(range(len(self.grid.rows)), True, arrived)
        moment = moment._with_repeated_values(arrived, True)
        pasted = {self.grid.rows[i].id for i in arrived}
        return replace(moment, ledger=recorded(moment.ledger, moment.grid, moment.suspects, pasted))

    def with_copies_confirmed(self) -> "Moment":
        moment = replace(self, grid=self.grid.with_copies(self.suspects), suspects={})
        return moment._with_copies_named()

    def with_copies_denied(self) -> "Moment":
        """The suspects are datasets. Rows that share a name, as known copies do, are still one."""
        stems = stems_of_runs([row.name for row in self.grid.rows])
        grid = self.grid.with_names(stems) if self.options.copies == "merge" else self.grid
        is_merging = self.options.copies != "count" and _shared_names(grid)
        options = replace(self.options, copies="named" if is_merging else "count")
        if stems and self.open_suspects and self.options.copies == "auto":
            options = self.options  # The names raise a question of their own, which comes next.
        entries = recorded(self.ledger, grid, {}, ()).items()
        ledger = {row: entry._replace(was_pasted=False) for row, entry in entries}
        return replace(self, grid=grid, options=options, suspects={}, ledger=ledger)

    def _with_repeated_values(
        self, positions: Sequence[int], are_new: bool, among: Sequence[int] | None = None
    ) -> "Moment":
        """Precise scores prove a copy, but a row that is half typed may only be passing through."""
        rows = self.grid.rows
        firsts = {rows[i].name: i for i in reversed(positions) if rows[i].is_complete}
        distinct = sorted(firsts.values())
        found = distinct and find_copies(self.grid.values[distinct], self.grid.reading == "ranks")
        if not found or (found.certain and not are_new) or (among and not found.certain):
            return self
        copies = {
            rows[i].id: rows[distinct[of]].family
            for i, of in zip(distinct, found.originals.tolist(), strict=True)
            if i != distinct[of] and (among is None or i in among or distinct[of] in among)
        }
        if found.certain:
            return replace(self, grid=self.grid.with_copies(copies))
        return self._suspecting(copies)

    def _releasing(self, arrived: range, found: dict[int, int]) -> "Moment":
        """Other rows have taken these places, so what was known of copies there holds no more."""
        rows, ledger, suspects = list(self.grid.rows), dict(self.ledger), dict(self.suspects)
        sizes = Counter(suspects.get(row.id, row.family) for row in rows)
        bearers = Counter((row.family, row.name) for row in rows)
        names = iter(self.grid.fresh_names(len(arrived)))
        for i in arrived:
            row = rows[i]
            is_involved = row.id in found or sizes[suspects.get(row.id, row.family)] > 1
            if is_involved and row.id in ledger and not has_held(ledger, row.id, row.checksum):
                name = next(names) if bearers[row.family, row.name] > 1 else row.name
                rows[i] = replace(row, name=name, copy_of=new_id())
                ledger[row.id] = ledger[row.id]._replace(dataset=rows[i].family)
                suspects.pop(row.id, None)
        return replace(self, grid=self.grid.with_rows(rows), ledger=ledger, suspects=suspects)

    def _suspecting(self, copies: dict[int, int]) -> "Moment":
        """A row that came with its original's name is merged by that, and needs no question."""
        if not copies:
            return self
        names = {row.id: row.name for row in self.grid.rows}
        named = {(row.family, row.name) for row in self.grid.rows}
        merges = self.options.copies != "count"
        known = {copy: of for copy, of in copies.items() if merges and (of, names[copy]) in named}
        suspects = {copy: of for copy, of in copies.items() if copy not in known}
        return replace(self, grid=self.grid.with_copies(known), suspects=suspects | self.suspects)

    def _with_copies_named(self) -> "Moment":
        """Give each known copy its original's name, which merges them whatever is edited later."""
        grid = self.grid.with_copies_named()
        if grid is self.grid:
            return self
        copies = "named" if self.options.copies == "count" else self.options.copies
        return replace(self, grid=grid, options=replace(self.options, copies=copies))

    @cached_property
    def open_suspects(self) -> list[DatasetRow]:
        """The rows that would stop counting if the suspects were copies."""
        if not self.suspects:
            return []
        grid = self.grid.filled
        merged = grid.with_copies(self.suspects).with_copies_named()
        return [
            row
            for row, as_copy in zip(grid.rows, merged.rows, strict=True)
            if row.name != as_copy.name
        ]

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
        grid, dataset = self.grid.filled, self.options.nouns.dataset
        for row in grid.rows:
            if is_faulty(grid, row):
                cause = f"{dataset.heading} {row.name} needs mending. {fault(grid, row)}"
                raise InputError(cause, cause)
        if self.alpha_draft is not None:
            try:
                probability("α", value_or_nan(self.alpha_draft))
            except InputError:
                raise InputError("α must be a number between 0 and 1, such as 0.05.") from None
        if len(grid.rows) < 2:
            raise InputError(
                f"A comparison needs at least two {dataset.many}. Type them in, or paste a table."
            )
        if suspects := self.open_suspects:
            rows, extra = len({row.name for row in grid.rows}), len({row.name for row in suspects})
            seen = f"{extra:,} rows, from {dataset} {suspects[0].name} on, repeat earlier ones."
            if extra == 1:
                seen = (
                    f"{dataset.heading} {suspects[0].name} came in rows that repeat earlier ones."
                )
            sizes = rows, max(2, rows - extra), len(grid.columns)
            raise ask_about(seen, *sizes, self.options.alpha, dataset)


def _shared_names(grid: Grid) -> int:
    return len(grid.rows) - len({row.name for row in grid.rows})
