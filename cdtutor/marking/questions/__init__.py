"""The marked questions, in the order of the working. `check` and Practice follow this list."""

from cdtutor.marking.question import Question
from cdtutor.marking.questions import (
    chi2,
    claims,
    decision,
    differing_pairs,
    grouping,
    other_forms,
    p_value,
    pair_tests,
    quantile,
    row_ranks,
    threshold,
    totals,
)
from cdtutor.procedures.analysis import Analysis

_LISTED = (
    row_ranks.RANKS,
    totals.TOTALS,
    totals.AVERAGES,
    chi2.CHI2,
    chi2.DF,
    other_forms.F,
    p_value.P_VALUE,
    decision.DECISION,
    other_forms.W,
    quantile.Q,
    threshold.CD,
    pair_tests.STATISTICS,
    pair_tests.P_VALUES,
    differing_pairs.PAIRS,
    grouping.GROUPS,
    claims.CLAIMS,
)
QUESTIONS: dict[str, Question] = {question.key: question for question in _LISTED}


def steps_on_paper(analysis: Analysis) -> list[str]:
    """Those that are set, less any whose wording tells the result, and so cannot be printed."""
    return [key for key, q in QUESTIONS.items() if not q.waits_for and q.is_set(analysis)]
