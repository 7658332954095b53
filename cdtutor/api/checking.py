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
    ranks: one row for each dataset, as lists, an array, a frame, {method: column} or lines of text.
    rank_totals, avg_ranks: a list in column order, {method: value}, or "1,25; 2; 2,75; 4".
    chi2, w: Friedman's χ² and Kendall's W, with or without the correction for ties.
    df: one number for χ², or two for F.
    f: Iman and Davenport's F, which may be "∞".
    p_value: that of either χ² or of F, or the exact probability. Bounds such as "< 0.001" or
        "0.01 < p < 0.025" will do, if they show which side of α it lies on.
    reject: True, False, "reject" or "do not reject".
    q, cd: for a test that has one threshold. `cd` may be between average ranks or rank sums.
    pair_statistics, pair_p_values: for a test with a p-value for each pair, as {"A–C": 0.012} or a
        list in the order A–B, A–C, ...
    significant: the pairs that differ, as [("A", "C"), ...] or "AC, AD"; [] or "none" for none.
    groups: as [["A", "B"], ...] or "AB, BC"; "all" for one group, and [] or "none" for none. When
        Friedman's test does not reject, both "all" and "none" are correct.
    claims: the sentences that may be written, by name, as ["some-differ", "ahead"].

    A number may be text, such as "1,48", "5/4", "2½", "1.02×10^-10" or "CD = 1.05". Text is never
    run as code.

    Two decimals are enough for average ranks, W, q and the CD. Three significant digits are enough
    for χ², F and a threshold above 10, and two for p (one, below 0.1). With fewer, you are asked
    for more if a known mistake would round to your answer too, or if it is as coarse as 3 or 0.8.

    Your first answer among the ranks, totals and averages settles where rank 1 goes. It may go to
    the best or to the smallest, or to either end if nobody gave a direction. The undivided
    Studentized range is correct as q when it goes with 12 under the root: that is, in rank sums, or
    when the CD, pairs or groups given with it show no harm.

    A pair's statistic is z or t for the z and Conover tests. For the sign test it is the wins, the
    losses or z, and for Wilcoxon's it is either sum of ranks, or z. A pair's p-value may be its own
    or the adjusted one. It may be exact, from a table that ignores ties, or from the normal
    approximation with or without its corrections. Zeros and tied rows must be dropped, not shared
    between the two sides.

    These are the sentences, as they read on the example "twenty":
    "some-differ", "none-shown": the Friedman test finds a difference, or does not separate the
        methods. Choose the one that agrees with your decision.
    "ahead": A ranks better than D. It may be written if the widest pair differs.
    "not-separated": this analysis does not separate A and B. It may be written if the closest pair
        does not differ.
    "best": A is the best. It may be written if A differs from every other method.
    "all-alike", "equal", "by-how-much": there is no difference; A and B are equally good; A is 2.75
        better than D. These may never be written.

    The result maps each answer's name to its mark. Its `correct` speaks of the answers that were
    given. `complete` asks about the whole calculation, and `unanswered` names the steps that it
    still needs. The whole does not need W, nor q and the CD once Friedman's test has not rejected.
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
