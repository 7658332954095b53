"""Whether a table holds ranks or scores, and which way is better."""

import re
from collections.abc import Iterable

import numpy as np

from cdtutor.arrays import Bools, Floats
from cdtutor.data.headings import COSTS
from cdtutor.data.table import Reading, Table
from cdtutor.errors import Choice, InputError, shown
from cdtutor.stats.ranks import rank_rows

LOWER_IS_BETTER = re.compile(
    r"(?:low|small)e(?:r|st)(?:.(?:values?|scores?|numbers?))?,?"
    r"(?:.(?:is|are|the|means?|indicates?|=))?.(?:better|best)|less.is.better|↓",
    re.IGNORECASE,
)
_COST = re.compile(
    rf"(?<![a-z])(?:(?:test|val|train)?(?:losses|(?:{COSTS})s?)|seconds|secs?|cost|regret|"
    r"deviance|distance|divergence|misclassifi(?:cation|ed)|incorrect|mmce|classif.ce|"
    r"pinball|hausdorff|gap|a?rpd|rmse(?:p|cv)|abs.?rel|w.?ql|pehe|davies.?bouldin|"
    r"false.(?:positive|negative|alarm|discovery)s?|fdr|frr|ppl|bpc|bpd|ter|der|ade|fde|epe|"
    rf"kid|brisque|aicc?|bic|kld?|mmd|shd|mad|rae|rrse|sse|rmsd)(?![a-z])|{LOWER_IS_BETTER.pattern}"
)
_FEWEST_ROWS_OF_PLACES = 3


def settle_reading(table: Table, lower_better: bool | None) -> Reading:
    """How to read the table, on the user's word if given. Doubt is an error, never a guess."""
    if lower_better is False:
        return "higher"
    if table.reading == "scores":
        return "lower" if lower_better else "scores"
    if table.reading is not None and not (lower_better and table.reading == "higher"):
        return table.reading
    values = table.values
    if _could_be_ranks(values):
        if _are_ranks(values):
            return "ranks"
        if lower_better is None and (cause := _nearly_ranks(table)):
            raise _direction_error(cause)
    if lower_better:
        return "lower"
    if names_a_cost(table.measure):
        raise _direction_error(
            f"The table says {shown(table.measure)}."
            if LOWER_IS_BETTER.fullmatch(table.measure)
            else f"The score is named {shown(table.measure)}, which suggests that lower is better."
        )
    return "scores"


def names_a_cost(measure: str) -> bool:
    """Whether a score's name says that less of it is better."""
    return bool(costs_in(measure))


def shared_cost(names: Iterable[str]) -> str:
    """A cost that every one of the names mentions, as rfRMSE and svmRMSE do."""
    return min(set.intersection(*map(costs_in, names)), default="")


def costs_in(name: str) -> set[str]:
    """The words of a name, in lower case, that say that less is better."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    is_negated = re.search(r"(?<![a-z])(?<!false.)neg(ative)?(?![a-z])", words)
    return set() if is_negated else set(_COST.findall(words))


def is_ranking(values: Floats) -> Bools:
    """Which rows rank 1 to k, with ties given their mean place, their first, or dense numbers."""
    ordered = np.sort(values, axis=1).clip(0, values.shape[1] + 1)  # No step may overflow.
    places = np.arange(1, values.shape[1] + 1)
    valid: Bools = (ordered == places).all(axis=1)
    if not valid.all():
        rest = ordered[~valid]
        steps = np.diff(rest, axis=1)
        starts_at_one = rest[:, 0] == 1
        first = starts_at_one & ((steps == 0) | (rest == places)[:, 1:]).all(axis=1)
        dense = starts_at_one & ((steps == 0) | (steps == 1)).all(axis=1)
        valid[~valid] = first | dense | (rank_rows(rest, True).ranks == rest).all(axis=1)
    return valid


def _could_be_ranks(values: Floats) -> bool:
    """A quick look that clears most tables of scores."""
    return bool(2 * np.count_nonzero(values >= 1) >= np.count_nonzero(values > 0) > 0)


def _complete_rows(values: Floats) -> Floats:
    """The rows that can show a direction: finite throughout, failing that the least bad."""
    finite = np.isfinite(values)
    return values if finite.all() else values[finite.all(axis=1)]


def _are_ranks(values: Floats) -> bool:
    k = values.shape[1]
    complete = _complete_rows(values)
    if not len(complete) or ((values < 1) | (values > k)).any() or (complete == 1).all():
        return False
    valid = is_ranking(complete)
    if valid.all():
        return True
    # Giving a tie its last place is rare, and small scores often look like it by chance.
    return bool(2 * valid.sum() >= len(valid) and is_ranking(k + 1 - complete[~valid]).all())


def _nearly_ranks(table: Table) -> str | None:
    k = len(table.methods)
    finite = np.isfinite(table.values)
    varied = np.where(finite, table.values, np.inf).min(axis=1) < np.where(
        finite, table.values, -np.inf
    ).max(axis=1)
    rows = np.flatnonzero(varied & finite.all(axis=1))
    values = table.values[rows].clip(-1e9, 1e9)
    if not len(rows):
        values = table.values[varied]
        if len(values) and _are_places(values[np.isfinite(values)], k):
            return "The values look like ranks, but no row is complete."
        return None
    valid = is_ranking(values)
    if 2 * valid.sum() >= len(valid):
        odd = np.flatnonzero(finite.all(axis=1) & ~np.isin(np.arange(len(table)), rows[valid]))
        odd = odd[~is_ranking(table.values[odd])]
        row = int(odd[0] if len(odd) else np.flatnonzero(~finite.all(axis=1))[0])
        cells = shown(", ".join(f"{value:g}" for value in table.values[row])).strip("'")
        return (
            f"Most rows are rankings of 1 to {k}, but row {row + 1} ({cells}) is not. "
            "If that is a typing slip, mend it."
        )
    # Among three or more methods, rows of only 0 and 1 are failures and successes.
    from_zero = is_ranking(values + 1) & ((values.max(axis=1) > 1) | (k == 2))
    if 2 * from_zero.sum() > len(values):
        return f"The rows look like ranks counted from 0 to {k - 1}."
    in_range = values.min() >= 1 and values.max() <= k
    if in_range and (np.abs(values.sum(axis=1) - k * (k + 1) / 2) <= 0.05 * k + 1e-9).all():
        return f"Every row sums to {k * (k + 1) // 2}, as ranks averaged over folds or seeds would."
    if len(values) < _FEWEST_ROWS_OF_PLACES:  # Any few small whole numbers would pass for places.
        return None
    ordered = np.sort(values, axis=1)
    # Two tied ranks end in .5; equal whole numbers are more like ratings.
    like_ranks = ((np.diff(ordered, axis=1) >= 1) | (ordered[:, 1:] % 1 > 0)).all(axis=1)
    if _are_places(values, max(2 * k, k + 3)) and like_ranks.mean() >= 0.75:
        return "The rows look like ranks from a larger table, with some methods removed."
    return None


def _are_places(values: Floats, last: int) -> bool:
    return bool(((values >= 1) & (values <= last) & (values % 0.5 == 0)).all())


def _direction_error(cause: str) -> InputError:
    return InputError(
        f"{cause} Reading it the wrong way up would crown the worst method, so say which it is: "
        "lower_better=True if the lowest value is best, or lower_better=False if the highest is.",
        f"{cause} Which value is best?",
        [
            Choice("The lowest", {"lower_better": True}),
            Choice("The highest", {"lower_better": False}),
        ],
    )
