"""Four rising hints for each question, taken from the worked steps wherever those have them."""

from collections.abc import Callable

from cdtutor.course.practice.lookup_tables import ranks_table
from cdtutor.errors import listed
from cdtutor.formulas.expression import Number, equal, words
from cdtutor.formulas.textbook import ALPHA, CHI2, T, p
from cdtutor.formulas.textbook import k as K
from cdtutor.marking.questions import QUESTIONS
from cdtutor.procedures.analysis import Analysis
from cdtutor.stats.tails import chi2_critical
from cdtutor.typeset.blocks import Block, Formula, Paragraph, Tabular
from cdtutor.typeset.numbers import number, p_equals
from cdtutor.words.steps import Step, one_step

LEVELS = ("nudge", "formula", "numbers", "answer")

_NUDGES = {
    "ranks": "Take one dataset at a time. Which method did best on it? That one gets rank 1.",
    "rank_totals": "Work down one method's column of ranks.",
    "avg_ranks": "How many independent datasets went into each total?",
    "chi2": "How far do the average ranks stray from the middle? Start by squaring each.",
    "df": "Once you know all the average ranks but one, the last is fixed.",
    "reject": "Set your χ² beside the critical value for your degrees of freedom and α.",
    "q": "q comes from a table. You need only the number of methods and α.",
    "cd": "Scale q by the typical size of a chance gap, which shrinks as N grows.",
    "significant": "Did Friedman reject? If so, set each gap between average ranks beside the CD.",
    "groups": "Put the methods in order. From each, go on until you would take in a pair that "
    "differs.",
}
_PAIRS_SHOWN = 28

_Three = tuple[list[Block], list[Block], list[Block]]


def hints(key: str, analysis: Analysis) -> list[list[Block]]:
    """A nudge, the formula, the numbers put in, and the answer."""
    return [
        [Paragraph(_NUDGES[key])],
        *_HINTS[key](analysis, one_step(analysis, QUESTIONS[key].step)),
    ]


def _formulas(step: Step) -> list[Formula]:
    return [block for block in step.working if isinstance(block, Formula)]


def _unsolved(formula: Formula, place: int = 0) -> Formula:
    """One statement of the working, without its result."""
    return Formula.of(formula.statements[place].unsolved(), label=formula.label)


def _by_method(analysis: Analysis, values: list[float]) -> list[Block]:
    named = (f"{m} {number(value)}" for m, value in zip(analysis.methods, values, strict=True))
    return [Paragraph(f"{listed(named, len(values))}.")]


def _ranks(analysis: Analysis, step: Step) -> _Three:
    return [step.rule], list(step.working), [ranks_table(analysis)]


def _totals(analysis: Analysis, step: Step) -> _Three:
    sums = [_unsolved(f) for f in _formulas(step)[:-1]]
    formula = Formula.of(equal(T, words("sum of the ranks in column j")))
    return [formula], [*sums], _by_method(analysis, analysis.totals.tolist())


def _averages(analysis: Analysis, step: Step) -> _Three:
    shares = [_unsolved(f, -1) for f in _formulas(step)[:-1]]
    return [step.rule], [*shares], _by_method(analysis, analysis.averages.tolist())


def _chi2(analysis: Analysis, step: Step) -> _Three:
    working = _formulas(step)
    return [step.rule], [_unsolved(working[0])], [*working]


def _df(analysis: Analysis, _: Step) -> _Three:
    df, k = words("df"), analysis.k
    formula, numbers, answer = (Formula.of(equal(df, t)) for t in (K - 1, Number(k) - 1, k - 1))
    return [formula], [numbers], [answer]


def _reject(analysis: Analysis, step: Step) -> _Three:
    test, alpha = analysis.friedman, analysis.alpha
    critical = number(chi2_critical(alpha, test.df))
    figures = f"χ² = {number(test.chi2)}, and the critical value for df = {test.df} is {critical}."
    if test.decided_by != "chi2" and test.p_value != test.chi2_p:
        figures += f" The form that decides for this table gives {p_equals(test.p_value, alpha)}."
    rule = Formula.of(
        equal(CHI2).then("≥", words("critical value")),
        equal(p).then("≤", ALPHA),
        label="Reject when",
    )
    return [rule], [Paragraph(figures)], [Paragraph(step.result)]


def _q(analysis: Analysis, step: Step) -> _Three:
    where = f"In the table of q, look under k = {analysis.k} at {analysis.alpha_equals}."
    return [step.rule], [Paragraph(where)], [_formulas(step)[-2]]


def _cd(analysis: Analysis, step: Step) -> _Three:
    working = _formulas(step)[-1]
    return [step.rule], [_unsolved(working)], [working]


def _pairs(analysis: Analysis, step: Step) -> _Three:
    tested = list(zip(*analysis.tested, strict=True))
    names = [analysis.pair_name(a, b) for a, b in tested]
    rows = [[name, number(gap)] for name, gap in zip(names, analysis.gaps.tolist(), strict=True)]
    cut = f" (the first {_PAIRS_SHOWN})" * (len(rows) > _PAIRS_SHOWN)
    caption = f"CD = {number(analysis.cd or 0)}, and the gaps{cut} are:"
    differing = [name for name, differs in zip(names, analysis.significant, strict=True) if differs]
    answer = f"{listed(differing, len(differing))}." if len(differing) > 10 else step.result
    gaps = Tabular(caption, ["Pair", "Gap"], rows[:_PAIRS_SHOWN])
    return [Paragraph(step.why), step.rule], [gaps], [Paragraph(answer)]


def _groups(analysis: Analysis, step: Step) -> _Three:
    order = listed(analysis.names(analysis.order), analysis.k)
    figures = Paragraph(f"In order: {order}. {one_step(analysis, 5).result}")
    return [Paragraph(step.why)], [figures], [*step.working, Paragraph(step.result)]


_HINTS: dict[str, Callable[[Analysis, Step], _Three]] = {
    "ranks": _ranks,
    "rank_totals": _totals,
    "avg_ranks": _averages,
    "chi2": _chi2,
    "df": _df,
    "reject": _reject,
    "q": _q,
    "cd": _cd,
    "significant": _pairs,
    "groups": _groups,
}
