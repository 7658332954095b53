"""Whether a table holds ranks or scores, and which way is better."""

import re

import numpy as np

from cdtutor.arrays import Bools, Floats
from cdtutor.data.table import Reading, Table
from cdtutor.errors import Choice, InputError, argument, shown
from cdtutor.stats.ranks import rank_rows

LOSSES = (
    r"(?:log ?)?loss|err(?:or)?|n?r?mse|r?msle|w?rmsse|mae|[sw]?mape|mase|nll|brier|perplexity|"
    r"wer|eer|fpr|fid|lpips|[ab]ic|regret|cost|(?:run ?)?time|seconds|duration|latency|memory"
)
"""The usual measures of which less is better. The list need not be whole: a loss that it lacks
is said to be higher, which is true, and never to be better."""

_LOSS = re.compile(rf"(?<![a-z])(?:(?:{LOSSES})(?:e?s)?(?![a-z]|.series)|lower is better)")
_IS_BETTER = r"(?:.(?:values?|scores?))?,?(?:.(?:is|are|the|means?|=))?.(?:better|best)"
_STATEMENTS: dict[Reading, re.Pattern[str]] = {
    "lower": re.compile(rf"(?:(?:low|small)e(?:r|st)|less){_IS_BETTER}|↓", re.IGNORECASE),
    "higher": re.compile(rf"(?:(?:high|larg|bigg)e(?:r|st)|more){_IS_BETTER}|↑", re.IGNORECASE),
}
STATED: dict[Reading, str] = {
    "ranks": "ranks, lower is better",
    "lower": "lower is better",
    "higher": "higher is better",
}
"""How a file says which way it is to be read."""

_FEWEST_ROWS_OF_PLACES = 3


def settle_reading(table: Table, lower_better: bool | None) -> Reading:
    """How to read the table, on the user's word if given. Doubt is an error, never a guess."""
    if lower_better is False:
        return "higher"
    if table.reading == "scores":
        return "lower" if lower_better else "scores"
    if table.reading is not None and not (lower_better and table.reading == "higher"):
        return table.reading
    if are_ranks(table.values):
        return "ranks"
    if lower_better:
        return "lower"
    if _could_be_ranks(table.values) and (cause := _nearly_ranks(table)):
        raise _direction_error(cause)
    if table.measure and loss_in(table.measure):
        raise _direction_error(
            f"The table mentions {shown(table.measure)}, which suggests that lower is better."
        )
    return "scores"


def loss_in(text: str) -> str:
    """The first word that names a loss, in lower case. Negated, as in neg_rmse, it is none."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()
    found = None if re.search(r"(?<![a-z])neg(ative)?(?![a-z])", words) else _LOSS.search(words)
    return found[0] if found else ""


def stated_readings(text: str) -> set[Reading]:
    """Which ways a text says are better, in words or with an arrow."""
    if STATED["ranks"] in text:
        return {"ranks"}
    return {reading for reading, statement in _STATEMENTS.items() if statement.search(text)}


def is_ranking(values: Floats) -> Bools:
    """Which rows rank 1 to k, with ties given their mean place, their first, or dense numbers."""
    ordered = np.sort(values, axis=1).clip(0, values.shape[1] + 1)  # No step may overflow.
    steps = np.diff(ordered, axis=1)
    first = ((steps == 0) | (ordered == np.arange(1, values.shape[1] + 1))[:, 1:]).all(axis=1)
    dense = ((steps == 0) | (steps == 1)).all(axis=1)
    valid: Bools = (ordered[:, 0] == 1) & (first | dense)
    valid[~valid] = _is_true_ranking(ordered[~valid])
    return valid


def _could_be_ranks(values: Floats) -> bool:
    """A quick look that clears most tables of scores."""
    return bool(2 * np.count_nonzero(values >= 1) >= np.count_nonzero(values > 0) > 0)


def _complete_rows(values: Floats) -> Floats:
    """The rows that can show a direction: finite throughout, failing that the least bad."""
    finite = np.isfinite(values)
    return values if finite.all() else values[finite.all(axis=1)]


def are_ranks(values: Floats) -> bool:
    """Whether the rows rank 1 to k. Ratings such as (1, 1, 2) pass only as a few among them."""
    k = values.shape[1]
    if np.count_nonzero(values < 1) or np.count_nonzero(values > k):
        return False
    if not len(complete := _complete_rows(values)):
        return False
    others = complete[~_is_true_ranking(complete)]
    # Counted from the other end, a tie that takes its last place takes its first.
    return 6 * len(others) < len(complete) and bool(
        (is_ranking(others) | is_ranking(k + 1 - others)).all()
    )


def _is_true_ranking(values: Floats) -> Bools:
    """Which rows rank 1 to k, with ties given their mean place."""
    valid: Bools = (np.sort(values, axis=1) == np.arange(1, values.shape[1] + 1)).all(axis=1)
    if not valid.all():
        valid[~valid] = (rank_rows(values[~valid], True).ranks == values[~valid]).all(axis=1)
    return valid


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
    is_tied_somehow = is_ranking(values) | is_ranking(k + 1 - values)
    if 2 * _is_true_ranking(values).sum() >= len(values) or is_ranking(values).all():
        outside = ((table.values < 1) | (table.values > k)).any(axis=1)
        slips = np.union1d(np.flatnonzero(outside), rows[~is_tied_somehow])
        if not len(slips):
            return f"The rows could be rankings with ties, or ratings from 1 to {k}."
        cells = shown(", ".join(f"{value:g}" for value in table.values[slips[0]])).strip("'")
        return (
            f"Most rows are rankings of 1 to {k}, but row {slips[0] + 1} ({cells}) is not. "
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
        f"{argument('lower_better', True)} if the lowest value is best, or "
        f"{argument('lower_better', False)} if the highest is.",
        f"{cause} Which value is best?",
        [
            Choice("The lowest", {"lower_better": True}),
            Choice("The highest", {"lower_better": False}),
        ],
    )
