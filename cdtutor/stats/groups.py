"""Groups: the maximal sets of methods in which no pair differs."""

from collections.abc import Iterator

import numpy as np

from cdtutor.arrays import Bools

Group = tuple[int, ...]

MOST_GROUPS = 60
"""Past this many groups that are not plain runs, a pair matrix says more than they do."""


def maximal_groups(differs: Bools) -> list[Group] | None:
    """The groups of two or more, for methods listed best first; None if there are too many."""
    # Each method's row as the bits of an int: those that it does not differ from, itself included.
    packed = np.packbits(~differs, axis=1, bitorder="little")
    alike = [int.from_bytes(row, "little") for row in map(bytes, packed)]
    ends = [row.bit_length() - 1 for row in alike]
    # Adding its lowest bit to an unbroken run of bits leaves a single bit.
    if all((row + (row & -row)).bit_count() == 1 for row in alike):
        return [
            tuple(range(start, end + 1))
            for start, end in enumerate(ends)
            if end > start and (start == 0 or end > ends[start - 1])
        ]
    groups = []
    for clique in _cliques([row & ~(1 << m) for m, row in enumerate(alike)]):
        if len(clique) > 1:
            groups.append(clique)
            if len(groups) > MOST_GROUPS:
                return None
    return sorted(groups)


def _cliques(neighbours: list[int]) -> Iterator[Group]:
    """Bron–Kerbosch with a pivot; sets of methods are the bits of an int."""
    stack = [(0, (1 << len(neighbours)) - 1, 0)]
    while stack:
        members, candidates, tried = stack.pop()
        if not candidates:
            if not tried:
                yield tuple(_bits(members))
            continue
        _, pivot = max(
            ((candidates & neighbours[m]).bit_count(), m) for m in _bits(candidates | tried)
        )
        for m in _bits(candidates & ~neighbours[pivot]):
            stack.append((members | 1 << m, candidates & neighbours[m], tried & neighbours[m]))
            candidates &= ~(1 << m)
            tried |= 1 << m


def _bits(number: int) -> Iterator[int]:
    while number:
        lowest = number & -number
        yield lowest.bit_length() - 1
        number ^= lowest
