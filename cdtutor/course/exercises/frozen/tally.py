"""What the tests find in a candidate table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, permutations
from operator import add

from cdtutor.course.exercises.frozen.limits import CHI2_CRITICAL, nemenyi_cd

Row = tuple[int, ...]


def doubled_ranks(costs: Sequence[int]) -> Row:
    """Twice each rank, so that shared ranks are whole. The lowest cost comes first."""
    return tuple(2 * sum(c < cost for c in costs) + costs.count(cost) + 1 for cost in costs)


def _spread(doubled_totals: Iterable[int], n: int, k: int) -> int:
    return sum((total - n * (k + 1)) ** 2 for total in doubled_totals)


class Tally:
    """Friedman's and Nemenyi's tests on rows of doubled ranks, each with one tied pair at most."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self.n, self.k = n, k = len(rows), len(rows[0])
        doubled = list(map(sum, zip(*rows, strict=True)))
        self.totals = [total / 2 for total in doubled]
        self.averages = [total / n for total in self.totals]
        self.spread = _spread(doubled, n, k)
        self.chi2 = 3 * self.spread / (n * k * (k + 1))
        self.rejects = self.chi2 >= CHI2_CRITICAL[k]
        self.cd = nemenyi_cd(n, k)
        self.gaps = {
            (a, b): abs(self.totals[a] - self.totals[b]) / n for a, b in combinations(range(k), 2)
        }
        self.wide = {pair for pair, gap in self.gaps.items() if gap >= self.cd}
        self.differing = self.wide if self.rejects else set()

    @cached_property
    def tie_factor(self) -> float:
        tied = sum(len(set(row)) < self.k for row in self.rows)
        return 1 - 6 * tied / (self.n * (self.k**3 - self.k))

    @property
    def w(self) -> float:
        return self.chi2 / self.tie_factor / (self.n * (self.k - 1))

    @property
    def groups_overlap(self) -> bool:
        """Whether some method is joined to both methods of a pair that differs."""
        return any(
            all(m != end and (min(m, end), max(m, end)) not in self.differing for end in pair)
            for pair in self.differing
            for m in range(self.k)
        )

    @property
    def rejects_exactly(self) -> bool:
        """Whether at most one in twenty of all shuffles within the rows spreads the totals so."""
        patterns = tuple(sorted(tuple(sorted(row)) for row in self.rows))
        counts = _shuffled_totals(patterns)
        extreme = sum(c for t, c in counts.items() if _spread(t, self.n, self.k) >= self.spread)
        return 20 * extreme <= counts.total()


@lru_cache(maxsize=512)
def _shuffled_totals(patterns: tuple[Row, ...]) -> Counter[Row]:
    """How many shuffles give each sorted row of totals."""
    if len(patterns) == 1:
        return Counter(patterns)
    orders = set(permutations(patterns[-1]))
    counts: Counter[Row] = Counter()
    for totals, count in _shuffled_totals(patterns[:-1]).items():
        for order in orders:
            counts[tuple(sorted(map(add, totals, order)))] += count
    return counts
