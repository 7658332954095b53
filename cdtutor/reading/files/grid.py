"""One table of a file: headed columns of cell texts, whose roles are not yet known."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from cdtutor.data.headings import INDEX, RUN, SUMMARY, Vocabulary, tidy
from cdtutor.data.table import Note
from cdtutor.errors import InputError, shown
from cdtutor.reading.files.request import find, quoted
from cdtutor.reading.numerals import is_number, plain_text, read_numeral

SAMPLE = 200
MOST_COLUMNS = 20_000

FORMULA = re.compile(r"=[-+]?[\w('$].*")
# A score gone wrong, such as "<0.01", "12 ms" or "tensor(0.5)": an error, not a remark.
_NEARLY_A_NUMBER = re.compile(
    r"(?:[<>~≈≤≥] ?|[\w.]{0,12}[(\[]|(?:\\\w++(?:\{\w+\})?[ {]?|[$*]|<[^<>]*>){1,4})?"
    r"[-+]?(\d+[.,]\d+(?![.\d]).*|\d+ ?[a-zµ]{1,3})"
    rf"|{FORMULA.pattern}"
)


@dataclass
class Grid:
    headings: list[str]
    """Empty where a column has no heading."""
    columns: list[Sequence[str]]
    lines: Sequence[int]
    """Each row's number in the file."""
    groups: list[str] = field(default_factory=list)
    """The upper rows of the header, spread over their columns."""
    title: str = ""
    caption: str = ""
    """Text beneath the table."""
    lone_subheading: str = ""
    """Text between the header and the rows, which may say what the rows are."""
    notes: list[Note] = field(default_factory=list)
    index_levels: int = 0
    """How many of the first columns were a frame's index, and so cannot be scores."""

    @cached_property
    def names(self) -> list[str]:
        """What messages and arguments call each column."""
        return [heading or f"column {j}" for j, heading in enumerate(self.headings, 1)]

    @cached_property
    def numeric(self) -> list[bool]:
        """Which columns hold numbers rather than names."""
        numeric = [_holds_numbers(column, j == 0) for j, column in enumerate(self.columns)]
        for j, heading in enumerate(self.headings[: self.index_levels]):
            numeric[j] &= bool(heading) and (heading in INDEX or heading in RUN)
        return numeric

    @property
    def side_notes(self) -> str:
        """Text beside the table: headings over nothing, and the tops of columns without one."""
        tops = zip(self.headings, (column[:5] for column in self.columns), strict=True)
        notes = (" ".join([name, *cells]) for name, cells in tops if not (name and any(cells)))
        return " ".join(notes)[:2000]

    def find(self, name: str) -> int:
        return find(self.names, name, "column")

    def headed(self, vocabulary: Vocabulary, among: Iterable[int]) -> list[int]:
        return [j for j in among if self.headings[j] in vocabulary]

    def labels(self, column: int) -> list[str]:
        """A column read as names."""
        cells = self.columns[column]
        tidied = {cell: label(cell) for cell in set(cells)}
        return list(map(tidied.__getitem__, cells))

    def note(self, kind: str, text: str) -> None:
        self.notes.append(Note(kind, text))

    def only_where(self, conditions: dict[str, str]) -> "Grid":
        """The rows that have the given value in each given column."""
        grid = self
        for name, value in conditions.items():
            column = grid.find(name)
            labels = grid.labels(column)
            values = list(dict.fromkeys(labels))
            kept = _matching(values, value)
            if not kept:
                raise InputError(
                    f"No row has {shown(value)} in column {shown(name)}, only {quoted(values)}."
                )
            grid.note("where", f"Only the rows whose {grid.names[column]} is {value} were read.")
            grid = grid.only_rows([i for i, cell in enumerate(labels) if cell in kept])
        return grid

    def only_rows(self, rows: list[int]) -> "Grid":
        if not rows:
            raise InputError("The table has only summaries, and no rows of results.")
        columns: list[Sequence[str]] = [[column[i] for i in rows] for column in self.columns]
        return replace(self, columns=columns, lines=[self.lines[i] for i in rows])

    def headless(self, column: int) -> InputError:
        """The error for numbers beyond the header, which often means that cells have shifted."""
        row = next(i for i, cell in enumerate(self.columns[column]) if cell.strip())
        return InputError(
            f"Row {self.lines[row]:,} has {shown(self.columns[column][row])} in column "
            f"{column + 1}, which has no heading. Give it one, or look for a separator inside a "
            "name or a number, such as a decimal comma between commas."
        )


def check_width(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(f"There are {columns:,} columns; the limit is {MOST_COLUMNS:,}.")


def why_no_number(cell: str) -> str:
    """What is wrong with a cell that should hold a score."""
    if FORMULA.fullmatch(cell):
        return (
            f"{shown(cell)} is a formula whose value was not saved. Open the file in a "
            "spreadsheet program and save it again."
        )
    if re.search(r"\d\W{0,3} ?/ ?\W{0,3}\d+[.,]\d", cell[:100]):
        return f"{shown(cell)} holds several numbers. Keep one measure in each cell."
    return f"{shown(cell)} is not a number."


def label(cell: str) -> str:
    """A cell read as a name. Bold marks often single out a summary row or the best method."""
    return tidy(plain_text(cell) if "**" in cell or "\\text" in cell else cell)


def carried_on(names: list[str]) -> list[str]:
    """Each empty name replaced by the one before it, which is how merged cells are saved."""
    last = ""
    return [last := name or last for name in names]


def is_summary(name: str) -> bool:
    is_word = name in SUMMARY and not name.startswith("=")  # Odd as a name, but no heading.
    return is_word or re.fullmatch(r"[-+=≈~] ?/ ?[-+=≈~] ?/ ?[-+=≈~]", name) is not None


def _matching(values: list[str], wanted: str) -> set[str]:
    if wanted in values:
        return {wanted}
    number = read_numeral(wanted) if is_number(wanted) else None
    return {
        value
        for value in values
        if value.casefold() == wanted.casefold() or (number and read_numeral(value) == number)
    }


def _holds_numbers(column: Sequence[str], is_first: bool) -> bool:
    numbers = texts = 0
    for cell in islice(filter(None, column), SAMPLE):
        if is_number(cell) or (not is_first and _NEARLY_A_NUMBER.fullmatch(cell.strip())):
            numbers += 1
        elif read_numeral(cell) is None:
            texts += 1
        if numbers == 10 and not texts:
            break
    return numbers > texts or not texts or (not is_first and 4 * numbers >= texts)
