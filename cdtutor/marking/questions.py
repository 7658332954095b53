"""What a learner can be asked, and which answers rest on which."""

from typing import NamedTuple

from cdtutor.procedures.analysis import Analysis


class Question(NamedTuple):
    title: str
    noun: str
    """As in "your average ranks"."""
    step: int
    uses: tuple[str, ...]
    """The answers that this one is worked from directly."""
    check: str
    """How to test an answer without knowing the right one."""


QUESTIONS = {
    "ranks": Question(
        "Ranks", "ranks", 1, (),
        "Each row's ranks must add up to k(k+1)/2, with 1 for the best.",
    ),
    "rank_totals": Question(
        "Rank totals", "rank totals", 2, ("ranks",),
        "Add down each column; the totals must add up to N·k(k+1)/2.",
    ),
    "avg_ranks": Question(
        "Average ranks", "average ranks", 2, ("rank_totals",),
        "Divide each total by N; the averages must add up to k(k+1)/2.",
    ),
    "chi2": Question(
        "χ²", "χ²", 3, ("avg_ranks",),
        "Square each average rank before adding; χ² must lie between 0 and N(k−1).",
    ),
    "df": Question(
        "Degrees of freedom", "degrees of freedom", 3, (),
        "Count the average ranks that are free to vary, given that their sum is fixed.",
    ),
    "f": Question(
        "F", "F", 3, ("chi2",),
        "F is (N−1)χ² divided by the whole of N(k−1) − χ².",
    ),
    "p_value": Question(
        "p-value", "p-value", 3, ("chi2", "df", "f"),
        "p is the area to the right of χ², so it is below α just when χ² is above the "
        "critical value.",
    ),
    "reject": Question(
        "Decision", "decision", 3, ("chi2", "df", "f", "p_value"),
        "Reject when χ² is at least the critical value, which is when p is at most α.",
    ),
    "q": Question(
        "q", "q", 4, (),
        "q depends only on the test, the number of methods and α.",
    ),
    "cd": Question(
        "Critical difference", "CD", 4, ("q",),
        "Work out k(k+1)/(6N) first, take its root, and only then multiply by q.",
    ),
    "significant": Question(
        "Pairs", "pairs", 5, ("avg_ranks", "reject", "cd"),
        "A pair differs when Friedman has rejected and the pair passes its own test: with a CD, "
        "a gap at least that wide.",
    ),
    "groups": Question(
        "Groups", "groups", 6, ("significant",),
        "No pair within a group may differ, and each group must be as large as it can be.",
    ),
}  # fmt: skip


def _rests_on(key: str) -> tuple[str, ...]:
    found = {earlier for used in QUESTIONS[key].uses for earlier in (used, *_rests_on(used))}
    return tuple(earlier for earlier in QUESTIONS if earlier in found)


RESTS_ON = {key: _rests_on(key) for key in QUESTIONS}
"""Every answer that each one depends on, however indirectly, in the order of the working."""


def why_not_asked(key: str, analysis: Analysis) -> str | None:
    """Why a question has no answer in this analysis, if it has none."""
    if key == "ranks" and analysis.sample is None:
        return "average ranks do not give the rows"
    if key in ("q", "cd") and analysis.cd is None:
        return f'test="{analysis.options.test}" has no critical difference'
    return None
