"""`check`: mark a hand calculation against the analysis of the same table."""

from collections.abc import Iterable
from inspect import Parameter, signature
from typing import Any

from cdtutor.api.comparison import Comparison, analysis_of
from cdtutor.data.table import Table
from cdtutor.errors import InputError, listed
from cdtutor.marking.marker import mark
from cdtutor.marking.marks import Marks
from cdtutor.marking.questions import QUESTIONS
from cdtutor.marking.task import Task
from cdtutor.procedures.options import OPTION_NAMES


def check(data: Any, names: Iterable[object] | None = None, **options: Any) -> Marks:
    """Mark any of the steps as "correct", "follows", "wrong" or "invalid", and say why.

    data, names and options: as for `compare`. `data` may also be a Comparison, such as that of
        `from_average_ranks`. Unless `notation` is given, either book's working is correct.
    ranks: one row for each dataset.
    rank_totals, avg_ranks: a list in column order, or {method: value}.
    chi2, df, f, p_value, w, q, cd: a number, or text such as "1,48", "5/4" or "< 0.001".
    reject: whether Friedman's test rejects the null hypothesis.
    pair_statistics, pair_p_values: for a test with a p-value for each pair, as {"A–C": 0.012}.
    significant: the pairs that differ, as [("A", "C"), ...] or "AC, AD"; [] for none.
    groups: as [["A", "B"], ...] or "AB, BC"; "all" for one group, and [] for none.
    claims: the sentences that may be written, by name, as ["some-differ", "ahead"].
    """
    answers = {key: options.pop(key) for key in QUESTIONS if key in options}
    given = {key: answer for key, answer in answers.items() if answer is not None}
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
    analysis = analysis_of(data, names, **options)
    # A Comparison cannot tell whether the usual notation was chosen, or only left alone.
    is_chosen = analysis.notation.in_totals if isinstance(data, Comparison) else False
    is_chosen |= isinstance(data, Table) and "notation" in data.wording
    return mark(Task(analysis, fixes_notation=is_chosen or "notation" in options), given)


# An editor can then offer each listed question as an argument.
*_before, _options = signature(check).parameters.values()
_answers = [Parameter(key, Parameter.KEYWORD_ONLY, default=None) for key in QUESTIONS]
vars(check)["__signature__"] = signature(check).replace(parameters=[*_before, *_answers, _options])
