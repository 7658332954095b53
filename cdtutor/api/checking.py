"""`check`: mark a hand calculation against the analysis of the same table."""

from collections.abc import Iterable
from typing import Any

from cdtutor.api.comparison import analysis_of
from cdtutor.errors import InputError, listed
from cdtutor.marking.marker import mark
from cdtutor.marking.marks import Marks
from cdtutor.marking.questions import QUESTIONS
from cdtutor.procedures.options import OPTION_NAMES


def check(
    data: Any,
    names: Iterable[object] | None = None,
    *,
    ranks: Any = None,
    rank_totals: Any = None,
    avg_ranks: Any = None,
    chi2: Any = None,
    df: Any = None,
    f: Any = None,
    p_value: Any = None,
    reject: Any = None,
    q: Any = None,
    cd: Any = None,
    significant: Any = None,
    groups: Any = None,
    **options: Any,
) -> Marks:
    """Mark any of the steps as "correct", "follows", "wrong" or "invalid", and say why.

    data, names and options: as for `compare`. `data` may also be a Comparison, such as that of
        `from_average_ranks`.
    ranks: one row for each dataset.
    rank_totals, avg_ranks: a list in column order, or {method: value}.
    chi2, df, f, p_value, q, cd: a number, or text such as "1,48", "5/4" or "< 0.001".
    reject: whether Friedman's test rejects the null hypothesis.
    significant: the pairs that differ, as [("A", "C"), ...] or "AC, AD"; [] for none.
    groups: as [["A", "B"], ...] or "AB, BC"; [] for none.
    """
    answers = (
        ranks,
        rank_totals,
        avg_ranks,
        chi2,
        df,
        f,
        p_value,
        reject,
        q,
        cd,
        significant,
        groups,
    )
    given = {key: a for key, a in zip(QUESTIONS, answers, strict=True) if a is not None}
    for name in options:
        if name not in OPTION_NAMES:
            raise InputError(
                f"check() has no argument {name}. The answers are {listed(QUESTIONS, 20)}; the "
                f"options are {listed(OPTION_NAMES, 20)}."
            )
    if not given:
        raise InputError(
            f"Give at least one answer to mark, such as cd=1.05: {listed(QUESTIONS, 20, 'or')}."
        )
    return mark(analysis_of(data, names, **options), given)
