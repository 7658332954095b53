"""One call a step, under the names that users of CD-diagram libraries know."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from cdtutor.api.comparison import analysis_of, checked_seed, compare
from cdtutor.api.pairs import Pairs, all_pairs
from cdtutor.arrays import Floats
from cdtutor.data.table import MOST_METHODS, Table, is_row
from cdtutor.errors import InputError, one_of, probability, real_number, whole_number
from cdtutor.export.reopen import reopens_saved
from cdtutor.procedures.analysis import ranked_sample
from cdtutor.procedures.listed import DEFAULT, PROCEDURES
from cdtutor.procedures.options import Options
from cdtutor.reading.convert import as_table
from cdtutor.stats import critical, simulation
from cdtutor.stats.friedman import Friedman

Names = Iterable[object] | None


def compute_ranks(
    scores: Any,
    names: Names = None,
    *,
    lower_better: bool | None = None,
    missing: str = "refuse",
    copies: str = "auto",
    notation: str = "averages",
) -> Floats:
    """Each dataset's ranks, as `compare` finds them. A flat list gives a flat array."""
    is_flat = (
        is_row(scores)
        and not isinstance(scores, Mapping | Table)
        and not hasattr(scores, "columns")
        and getattr(getattr(scores, "index", None), "nlevels", 1) == 1  # Not a grouped Series.
        and isinstance(next(iter(scores), None), Real | np.bool_)
    )
    options = Options(lower_better, missing=missing, copies=copies, notation=notation)
    table = as_table([list(scores)] if is_flat else scores, names)
    ranks = ranked_sample(table, options, fewest=1)[1].ranks
    return ranks.ravel() if is_flat else ranks


def critical_difference(
    n_datasets: int, n_algorithms: int, alpha: float = 0.05, test: str = "nemenyi"
) -> float:
    """The CD of the "nemenyi" or the "bonferroni-dunn" test."""
    n = whole_number("n_datasets", n_datasets, 2)
    k = whole_number("n_algorithms", n_algorithms, 2, MOST_METHODS)
    return _q(test, k, alpha) * critical.standard_error(n, k)


def _q(test: str, k: int, alpha: float) -> float:
    """For the tests whose CD follows from N, k and α alone."""
    fixed = [key for key, p in PROCEDURES.items() if p.needs == "averages" and not p.corrections]
    chosen = {"test": one_of("For a critical difference, test", test, fixed)}
    q = Options(alpha=alpha).changed(chosen, default_control="any").q(2, k)
    assert q is not None
    return q


@reopens_saved
def friedman_test(
    scores: Any,
    names: Names = None,
    *,
    lower_better: bool | None = None,
    alpha: float = 0.05,
    omnibus: str = "auto",
    missing: str = "refuse",
    copies: str = "auto",
) -> Friedman:
    """The same as `compare(...).friedman`."""
    options: dict[str, Any] = {"omnibus": omnibus, "missing": missing, "copies": copies}
    return compare(scores, names, lower_better=lower_better, alpha=alpha, **options).friedman


@reopens_saved
def nemenyi_post_hoc(
    scores: Any,
    names: Names = None,
    *,
    lower_better: bool | None = None,
    alpha: float = 0.05,
    omnibus: str = "auto",
    missing: str = "refuse",
    copies: str = "auto",
) -> Pairs:
    """The same as `compare(...).pairs`."""
    options: dict[str, Any] = {"omnibus": omnibus, "missing": missing, "copies": copies}
    analysis = analysis_of(scores, names, lower_better=lower_better, alpha=alpha, **options)
    if analysis.procedure is not DEFAULT:  # A saved file may hold another test.
        analysis = analysis.with_options(test=DEFAULT.key)
    return all_pairs(analysis)


def datasets_needed(gap: float, k: int, alpha: float = 0.05, test: str = "nemenyi") -> int:
    """The smallest N at which this gap between average ranks reaches the CD.

    A new study of that size would reach it only about half the time; see `Comparison.power`.
    """
    k, gap = whole_number("k", k, 2, MOST_METHODS), real_number("gap", gap)
    if not 1e-6 <= gap <= k - 1:
        raise InputError(
            f"gap must lie between 0.000001 and {k - 1}, the widest that {k} methods allow, "
            f"not {gap:g}."
        )
    return critical.datasets_for_gap(gap, k, alpha, _q(test, k, alpha))


def false_positive_rate(
    n: int,
    k: int,
    copies: int = 1,
    seed: int = 0,
    *,
    alpha: float = 0.05,
    likeness: float = 1.0,
    studies: int = simulation.STUDIES,
) -> float:
    """How often some pair crosses the CD when no method differs.

    Each of the n datasets is counted `copies` times. `likeness` is the correlation between the
    scores of its copies: 1 for identical rows, 0 for what are really new datasets.

    No Friedman test stands in front of the CD. Here, as in `power` and `permutation_test`, a seed
    gives the same result under one release of numpy, and a call that would take more than about 300
    million steps is refused at once.
    """
    if not 0 <= real_number("likeness", likeness) <= 1:
        raise InputError(f"likeness must lie between 0 and 1, not {likeness:g}.")
    return simulation.crossing_rate(
        whole_number("n", n, 2),
        whole_number("k", k, 2, MOST_METHODS),
        whole_number("copies", copies, 1),
        float(likeness),
        probability("alpha", alpha),
        whole_number("studies", studies, 1, simulation.MOST_STUDIES),
        checked_seed(seed),
    )
