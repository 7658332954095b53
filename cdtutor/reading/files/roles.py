"""What each column of a table is for."""

from dataclasses import dataclass, field

from cdtutor.data.headings import MEASURE_COLUMN
from cdtutor.reading.files.grid import Grid


@dataclass
class Roles:
    """Column numbers by role. `rest` holds those that have none yet."""

    rest: list[int]
    dataset: list[int] = field(default_factory=list)
    method: int | None = None
    runs: list[int] = field(default_factory=list)
    index: list[int] = field(default_factory=list)
    fixed: list[int] = field(default_factory=list)
    """Columns that `where` holds to one value."""
    empty: list[int] = field(default_factory=list)

    def take(self, column: int) -> int:
        if column in self.rest:
            self.rest.remove(column)
        return column

    def numbers(self, grid: Grid) -> list[int]:
        return [j for j in self.rest if grid.numeric[j] and j not in self.fixed]

    def texts(self, grid: Grid) -> list[int]:
        return [j for j in self.rest if not grid.numeric[j] and j not in self.fixed]

    def name_column(self, grid: Grid) -> int | None:
        """The column that names the rows, where no heading says so."""
        texts = [j for j in self.texts(grid) if grid.headings[j] not in MEASURE_COLUMN]
        first_score = next(iter(self.numbers(grid)), 0)
        leading = [j for j in texts if j < first_score]
        unique = [j for j in texts if len(set(grid.columns[j]) - {""}) == len(grid.lines)]
        if leading:
            first = leading[0] if len(set(grid.columns[leading[0]])) > 1 else leading[-1]
            return next((j for j in leading if j in unique), first)
        for column in reversed(self.index):
            # pandas numbers rows from 0, and repeats the numbers when frames are joined.
            cells = grid.labels(column)
            counts = cells[:2] in (["0", "1"], ["1", "2"]) or len(set(cells)) < len(cells)
            if not counts or grid.headings[column].lower() == "id":
                return column
        # After the scores, only a column that names every row afresh is more than remarks.
        return unique[0] if unique else None
