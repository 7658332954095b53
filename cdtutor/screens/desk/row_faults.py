"""What is wrong with a row, and the one-click ways to mend it."""

from collections import Counter
from typing import NamedTuple

from cdtutor.errors import listed
from cdtutor.screens.desk.grid import DatasetRow, Grid, ranked
from cdtutor.typeset.numbers import number


class Repair(NamedTuple):
    label: str
    values: tuple[float, ...]


def is_faulty(grid: Grid, row: DatasetRow) -> bool:
    """Empty cells are no fault of the row: the table as a whole asks what to do about them."""
    if row.is_complete:
        return grid.reading == "ranks" and row.values != row.rising_ranks
    return bool(row.unreadable or (grid.reading == "ranks" and _out_of_range(row)))


def faulty_cells(row: DatasetRow) -> list[int]:
    if cells := list(row.unreadable) or _out_of_range(row):
        return cells
    return _sharing_a_rank(row) or [j for j, v in enumerate(row.values) if v != row.rising_ranks[j]]


def fault(grid: Grid, row: DatasetRow) -> str:
    """Why a faulty row cannot be used."""
    k, methods = len(row.values), grid.methods
    for position, reason in row.unreadable.items():
        return f"{methods[position]}: {reason}"
    for position in _out_of_range(row):
        return (
            f"{methods[position]} has {number(row.values[position])}, but ranks run from 1 to {k}."
        )
    if sharing := _sharing_a_rank(row):
        names = listed((methods[j] for j in sharing), 4)
        rank = number(row.values[sharing[0]])
        return f"{names} {'both' if len(sharing) == 2 else 'all'} have rank {rank}."
    return f"This is not a ranking of 1 to {k}: ties share the mean of their places, such as 1.5."


def repairs(grid: Grid, row: DatasetRow) -> list[Repair]:
    if grid.reading != "ranks" or not row.is_complete or not is_faulty(grid, row):
        return []
    values, k, methods = row.values, len(row.values), grid.methods
    sharing = _sharing_a_rank(row)
    typed = row.typed if row.typed is not None else sharing[-1] if sharing else None
    offers = []
    if typed is not None and not _out_of_range(row):
        rivals = [j for j in range(k) if j != typed and values[j] == values[typed]]
        for rival in rivals[:3]:
            # The rival takes the one rank that makes the row sum as it should.
            swapped = list(values)
            swapped[rival] += k * (k + 1) / 2 - sum(values)
            if tuple(swapped) == ranked(swapped):
                offers.append(Repair(f"Swap with {methods[rival]}", tuple(swapped)))
        near = rivals or [j for j in range(k) if 0 < abs(values[j] - values[typed]) <= 0.5][:1]
        if near:
            tied = [values[near[0]] if j == typed else value for j, value in enumerate(values)]
            offers.append(Repair(f"Tie with {listed((methods[j] for j in near), 2)}", ranked(tied)))
    if all(offer.values != row.rising_ranks for offer in offers):
        offers.append(Repair("Rank in this order", row.rising_ranks))
    return offers


def _out_of_range(row: DatasetRow) -> list[int]:
    return [j for j, value in enumerate(row.values) if value < 1 or value > len(row.values)]


def _sharing_a_rank(row: DatasetRow) -> list[int]:
    """The methods that share a rank which is not the mean of their places."""
    counts = Counter(row.values)
    wrong = [j for j, v in enumerate(row.values) if counts[v] > 1 and v != row.rising_ranks[j]]
    if row.typed is not None and counts[row.values[row.typed]] > 1:
        wrong = [row.typed]
    return [j for j, value in enumerate(row.values) if wrong and value == row.values[wrong[0]]]
