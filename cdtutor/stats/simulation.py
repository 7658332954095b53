"""Studies in which no method differs, drawn in batches so that memory stays flat."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cdtutor.arrays import Floats
from cdtutor.errors import InputError
from cdtutor.stats.critical import critical_difference
from cdtutor.stats.exact import can_enumerate, exact_p_value, null_distribution, spread_of_totals
from cdtutor.stats.ranks import NOISE

STUDIES = 20_000
MOST_STUDIES = 2_000_000
MOST_DRAWS = 300_000_000
"""Random numbers that one call may draw, or like work: a few seconds."""

_DRAWS_AT_ONCE = 250_000


@dataclass(frozen=True)
class Permutation:
    """The test and the CD found by shuffling the ranks within each row."""

    p_value: float
    cd: float
    """The smallest gap that chance reaches, in any pair, with probability α or less."""
    textbook_cd_error_rate: float
    """How often chance takes some pair past the Nemenyi CD, which aims at α."""
    exact: bool
    error: float
    """The Monte Carlo standard error of `p_value`; 0 when exact."""
    shuffles: int | None


def batch_sizes(studies: int, draws_each: int) -> list[int]:
    """Split a job into batches, or refuse it."""
    if studies * draws_each > MOST_DRAWS:
        most = MOST_DRAWS // draws_each
        limit = f"{most:,} repetitions, not {studies:,}" if most else "passed by one repetition"
        raise InputError(
            f"This simulation would take too long: for a table of this size the limit is {limit}. "
            f"Ask for {'fewer, or for ' * (most > 0)}a smaller table."
        )
    size = max(1, _DRAWS_AT_ONCE // draws_each)
    return [min(size, studies - done) for done in range(0, studies, size)]


def shuffled(ranks: Floats, studies: int, rng: np.random.Generator) -> Floats:
    """Tables, stacked along the first axis, with the ranks shuffled within each row."""
    tables = np.repeat(ranks[None], studies, axis=0)
    return rng.permuted(tables, axis=2, out=tables)


def shuffled_totals(ranks: Floats, studies: int, rng: np.random.Generator) -> Iterator[Floats]:
    """The rank totals of shuffled tables, in batches."""
    for size in batch_sizes(studies, ranks.size):
        yield np.einsum("snk->sk", shuffled(ranks, size, rng))


def null_runs(
    n: int, k: int, copies: int, likeness: float, studies: int, rng: np.random.Generator
) -> Floats:
    """Scores [study, run, dataset, method] whose runs on a dataset correlate by `likeness`."""
    shared = math.sqrt(likeness) * rng.standard_normal((studies, 1, n, k))
    if likeness == 1:
        return np.broadcast_to(shared, (studies, copies, n, k))
    return shared + math.sqrt(1 - likeness) * rng.standard_normal((studies, copies, n, k))


def untied_ranks(scores: Floats) -> Floats:
    """Ranks along the last axis of continuous scores, which never tie."""
    return np.asarray(scores.argsort(axis=-1).argsort(axis=-1) + 1.0)


def null_averages(
    n: int, k: int, copies: int, likeness: float, studies: int, rng: np.random.Generator
) -> Iterator[Floats]:
    """Average ranks, in batches, of studies that count each run on n datasets as a dataset."""
    if likeness == 1 or copies == 1:
        batch_sizes(studies, n * k)  # Refuse before building even one table.
        for totals in shuffled_totals(np.tile(np.arange(1.0, k + 1), (n, 1)), studies, rng):
            yield totals / n
        return
    for size in batch_sizes(studies, 4 * n * k * copies):
        ranks = untied_ranks(null_runs(n, k, copies, likeness, size, rng))
        yield np.einsum("srnk->sk", ranks) / (n * copies)


def widest_gaps(averages: Floats) -> Floats:
    """The largest gap between two methods in each study."""
    return np.asarray(averages.max(axis=-1) - averages.min(axis=-1))


def crossing_rate(
    n: int, k: int, copies: int, likeness: float, alpha: float, studies: int, seed: int
) -> float:
    """How often some pair reaches the CD for n × copies datasets, when no method differs."""
    cd = critical_difference(n * copies, k, alpha)
    batches = null_averages(n, k, copies, likeness, studies, np.random.default_rng(seed))
    return sum(int((widest_gaps(batch) >= cd).sum()) for batch in batches) / studies


def monte_carlo_error(rate: float, studies: int) -> float:
    """The standard error of a simulated rate."""
    return math.sqrt(rate * (1 - rate) / studies)


def monte_carlo_p(as_extreme: int, shuffles: int) -> float:
    """The observed table counts as one of the shuffles, so the p-value is never 0."""
    return (as_extreme + 1) / (shuffles + 1)


def permutation_test(ranks: Floats, alpha: float, shuffles: int | None, seed: int) -> Permutation:
    """Enumerate every shuffle where that is quick and no number was asked for; else sample."""
    n, k = ranks.shape
    if shuffles is None and can_enumerate(ranks):
        _, gaps, weights = null_distribution(ranks)
        p_value, error = exact_p_value(ranks), 0.0
    else:
        shuffles = shuffles or max(1000, min(STUDIES, MOST_DRAWS // 3 // ranks.size))
        observed, as_extreme, parts = spread_of_totals(ranks.sum(axis=0), n), 0, []
        for totals in shuffled_totals(ranks, shuffles, np.random.default_rng(seed)):
            as_extreme += int((spread_of_totals(totals, n) >= observed).sum())
            parts.append(widest_gaps(totals))
        gaps, weights = np.concatenate(parts), np.full(shuffles, 1 / shuffles)
        p_value = monte_carlo_p(as_extreme, shuffles)
        error = monte_carlo_error(p_value, shuffles)
    distinct, which = np.unique(gaps / n, return_inverse=True)
    tails = np.bincount(which, weights)[::-1].cumsum()[::-1]
    rare = distinct[tails <= alpha * (1 + NOISE)]
    textbook_cd = critical_difference(n, k, alpha)
    return Permutation(
        p_value=p_value,
        cd=float(rare[0]) if len(rare) else math.inf,
        textbook_cd_error_rate=float(weights[gaps / n >= textbook_cd].sum()),
        exact=shuffles is None,
        error=error,
        shuffles=shuffles,
    )
