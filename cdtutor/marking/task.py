"""What was set: a table with its options, and how much it leaves to the learner's own book."""

from typing import NamedTuple

from cdtutor.procedures.analysis import Analysis


class Task(NamedTuple):
    analysis: Analysis
    fixes_notation: bool = False
    """Whether it says where rank 1 goes. If not, the answers show which book they follow."""
    prints_copies: bool = False
    """Whether it puts every row before the learner to be ranked, copies and all."""
    needs_all: bool = False
    """Whether no step may be left out, as on a class's sheet, where each earns points."""

    def say(self, template: str) -> str:
        """Our own words, with this task's in place of {dataset}, {method} and so on."""
        dataset, method = self.analysis.nouns
        notation = self.analysis.notation
        total = "sum" if notation.in_totals else "total"
        return template.format(
            dataset=dataset,
            method=method,
            quantity=notation.quantity,
            total=f"rank {total}",
            Total=f"Rank {total}",
        )

    @property
    def first_place(self) -> str:
        """Which score gets rank 1."""
        if self.analysis.notation.smallest_first and self.analysis.reading != "ranks":
            return "the smallest"
        return "the highest" if self.analysis.reading == "scores" else "the best"

    @property
    def dataset_of_row(self) -> list[int] | None:
        """The dataset in each row of the table, if it has copies that can be ranked as they are."""
        sample = self.analysis.sample
        if sample is None or len(sample.table) == self.analysis.n or sample.dropped:
            return None
        owners = {row: dataset for dataset, row in enumerate(sample.rows.tolist())}
        for merge in reversed(sample.merges):
            owners |= {row: owners[rows[0]] for rows in merge.sets for row in rows}
        datasets = [owners[row] for row in range(len(sample.table))]
        return datasets if (sample.values[datasets] == sample.table.values).all() else None
